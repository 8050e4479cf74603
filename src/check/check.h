/// What is wrong with a level, and where it draws most, as data.
///
/// Threads: bw_checker_create and bw_scene_create use the level's materials, so call them where nothing else is doing
/// so. They are quick. The slow calls, bw_checker_run and bw_find_hotspots, only read the level, and may run on any
/// thread while it is drawn and played. The level must outlive them. Its `cancel` flag ends them early, with results
/// that mean nothing.
#pragma once

#include "base/view.h"
#include "level/level.h"
#include "scene/scene.h"

/// Its strings are single lines of UTF-8, safe to show.
typedef struct {
    const char *code; ///< a stable name for the kind, such as "missing-image"
    bw_severity severity;
    const char *subject; ///< the file, material or entity that it is about
    const char *message; ///< what is wrong and where; it makes sense without the subject
    bool has_view;
    bw_view view;  ///< in open space, looking at the fault; there may be no floor to stand on
    uint32_t line; ///< in a .map, of the entity or brush; else 0
} bw_finding;

/// Errors, then warnings, then notes; within those, by code. Empty when zeroed, and it may outlive the level.
typedef struct {
    bw_finding *items;
    uint32_t count;
    uint32_t left_out; ///< those that only bw_checker_report_all gives
    bw_arena arena;
} bw_findings;

typedef struct bw_checker bw_checker;

/// Parses the materials and models that the level uses. `level` needs its materials and collision.
bw_checker *bw_checker_create(bw_level *level);
void bw_checker_destroy(bw_checker *checker);
/// Also reports what is not the map's to fix: faults in the game's own files, and wrong case inside an archive.
void bw_checker_report_all(bw_checker *checker);
/// Also searches for routes, which takes seconds, and reports items with none, traps and escapes.
void bw_checker_add_reach(bw_checker *checker);

/// The results for images, so that maps which share one decode it once. For one bw_checker_run at a time, and for
/// only as long as the files stay as they are.
typedef struct bw_image_check_cache bw_image_check_cache;

bw_image_check_cache *bw_image_check_cache_create(void);
void bw_image_check_cache_destroy(bw_image_check_cache *image_cache);
void bw_checker_set_image_cache(bw_checker *checker, bw_image_check_cache *image_cache);

/// Reads the level's images, sounds and entities, and finds a view of each fault.
bw_findings bw_checker_run(const bw_checker *checker);
void bw_findings_free(bw_findings *findings);

/// Whether a map whose worst finding is this can be released, and what to do first.
const char *bw_verdict(bw_severity worst);

/// "note", "warning" or "error".
const char *bw_severity_name(bw_severity severity);

typedef struct {
    bw_view view; ///< of a standing player
    uint32_t triangles;
} bw_hotspot;

enum { BW_MAX_HOTSPOTS = 10 };

/// Worst first.
typedef struct {
    bw_hotspot items[BW_MAX_HOTSPOTS];
    uint32_t count;
} bw_hotspots;

/// The places to stand that draw most triangles, well apart from each other, counted without entities in a 16:9
/// picture 90 degrees across. It only reads `scene`, which may be drawn meanwhile.
/// Its level needs collision.
bw_hotspots bw_find_hotspots(const bw_scene *scene);

/// From behind the entity that leaks, along the leak's line. Like the next, it needs the level's collision.
bw_view bw_view_of_leak(const bw_level *level);
/// Looks at the entity from open space, or from just beside it if there is none near.
bw_view bw_view_of_entity(const bw_level *level, const bw_entity *entity);
