/// What the files of this folder share. Each checks one aspect of a level, and reports faults to a bw_check_run.
#pragma once

#include "base/limits.h"
#include "base/string_map.h"
#include "check/check.h"
#include "game/entity_defs.h"

/// Where a fault can be seen: on a material's faces, on one face, or at an entity. At most one of the
/// three is set.
typedef struct {
    const bw_material *material;
    const bw_face *face;
    const bw_entity *entity;
    const bw_view *view; ///< if one is known already
    uint32_t line;       ///< likewise, in a .map
} bw_site;

/// A material that the level draws.
typedef struct {
    const bw_material *material;
    uint32_t face_count;
    bool on_model;
    bw_site site;
} bw_material_use;

/// A model file that an entity shows.
typedef struct {
    const bw_entity *entity;
    const char *name;
    const bw_file *file; ///< NULL if it is missing
    const char *failure; ///< why it cannot be read, or NULL
    const char *format;  ///< if it is in another game's format, which is not read; else NULL
} bw_model_use;

struct bw_checker {
    const bw_level *level;
    const bw_material **shader_materials; ///< for each shader; NULL unless a face draws it
    BW_ARRAY(bw_material_use) materials;
    BW_ARRAY(bw_model_use) models;
    uint64_t max_image_bytes;
    bool reports_all, with_reach;
    bw_image_check_cache *image_cache; ///< may be NULL
    bw_arena arena;
};

/// Whether a view of a fault was found. A covered face lies behind a brush, and its view shows the brush.
typedef enum { BW_VIEW_NONE, BW_VIEW_COVERED, BW_VIEW_CLEAR } bw_view_result;

typedef struct {
    bw_finding finding;
    bw_view_result view_result;
    uint32_t order, repeats;
    bool left_out;
} bw_finding_entry;

/// One run of a checker.
typedef struct {
    const bw_checker *checker;
    const bw_level *level;
    bw_game_defs defs;
    const bw_game_mode *modes; ///< the game's, or Quake III's if those are not known
    uint32_t *modes_of;        ///< for each entity, a bit for each of those that keeps it
    const bw_file *map_file;   ///< the map as maps/NAME.bsp on its search path, or NULL
    BW_ARRAY(bw_finding_entry) entries;
    bw_string_map by_key; ///< into `entries`
    uint32_t view_searches;
    struct bw_sight *sight;
    bw_arena scratch;
} bw_check_run;

/// Faults with one code and subject make one finding, which counts the rest, unless their `detail` differs.
typedef struct {
    bw_severity severity;
    const char *code, *subject;
    bw_site site;
    const char *detail; ///< may be NULL
    bool minor;         ///< see bw_checker_report_all
} bw_fault;

/// Returns the finding, which holds until the next call.
bw_finding *bw_report_fault(bw_check_run *run, bw_fault fault, const char *format, ...) BW_PRINTF(3, 4);

/// Reports that a game with Quake III's engine would stop with an error. `cause` ends with what to do.
void bw_report_refusal(bw_check_run *run, const char *subject, bw_site site, const char *cause);

/// These make text that lasts as long as the run.
const char *bw_run_format(bw_check_run *run, const char *format, ...) BW_PRINTF(2, 3);
/// "pak0.pk3:scripts/a.shader", or for a loose file "scripts/a.shader".
const char *bw_run_file_name(bw_check_run *run, const bw_file *file);
/// The message, with that name for the whole path of `file` if it starts with it. `file` may be NULL.
const char *bw_run_shorten(bw_check_run *run, const char *message, const bw_file *file);
/// "item_quad (entity 7, at 0 64 24)"; in a .map, with the editor's number and the line.
const char *bw_run_entity_name(bw_check_run *run, const bw_entity *entity);

static inline const bw_profile *bw_run_profile(const bw_check_run *run)
{
    return run->level->bsp.profile;
}

/// If Quake III cannot even open the map, its other limits are beside the point.
static inline bool bw_stock_opens(const bw_check_run *run)
{
    return run->level->bsp.format == BW_DEFAULT_PROFILE->signs.format;
}

/// "Stock" means unmodified Quake III. What it would refuse matters less in a map that was not made for it.
static inline bw_severity bw_stock_severity(const bw_check_run *run)
{
    return bw_run_profile(run)->stock ? BW_WARNING : BW_NOTE;
}

static inline bool bw_is_world(const bw_entity *entity)
{
    return bw_text_is(bw_text_of(entity->class_name), "worldspawn");
}

static inline bool bw_is_class(const bw_entity *entity, const char *name)
{
    return strcmp(entity->class_name, name) == 0;
}

/// True of any name if the game's classes are not known.
bool bw_game_has_class(const bw_check_run *run, const char *name);

/// Its origin, or the middle of its inline model.
bw_vec3 bw_entity_centre(const bw_bsp *bsp, const bw_entity *entity);
/// A view is printed in whole units, and must be the one that was tested.
bw_vec3 bw_whole_units(bw_vec3 point);
/// Whether it is inside the map, with room for the near plane.
bool bw_has_room_for_eye(const bw_check_run *run, bw_vec3 eye);
/// With whole angles.
bw_view bw_view_towards(bw_vec3 eye, bw_vec3 aim);
/// A view from open space. An empty site has none.
bw_view_result bw_view_of_site(const bw_check_run *run, bw_site site, bw_view *view);

/// Whether its lightmaps are images beside it.
bool bw_has_external_light(const bw_level *level);

/// Fills in the checker's materials and models.
void bw_gather_uses(bw_checker *checker, bw_materials *materials);

/// Reports a file that was found only by ignoring case. `user` says who names it, and `script` where; it may be NULL.
void bw_check_case(bw_check_run *run, const char *name, const bw_file *file, const char *user, const bw_file *script,
                   bw_site site);

/// Reports a script that bspwalk reads and the game cannot.
void bw_check_encoding(bw_check_run *run, const bw_file *script);

const bw_file *bw_find_map_file(const bw_level *level);
/// False for NULL.
bool bw_is_stock_file(const bw_check_run *run, const bw_file *file);
/// Whether the map is in an archive of its own, and this copy is neither in that nor in the game.
bool bw_is_outside(const bw_check_run *run, const bw_file *file);
/// Whether it, or a copy that it overrides, is not outside. False for NULL.
bool bw_is_shipped(const bw_check_run *run, const bw_file *file);
/// The first of the material's definitions that is not outside, or NULL.
const bw_definition *bw_shipped_definition(const bw_check_run *run, const bw_material *material);
void bw_report_outside(bw_check_run *run, const bw_file *file, const char *user, bw_site site);
/// These report a file that is not shipped. An image may be shipped in another format.
void bw_check_shipped(bw_check_run *run, const bw_file *file, const char *user, bw_site site);
void bw_check_shipped_image(bw_check_run *run, const bw_file *file, const char *user, bw_site site);

void bw_check_scripts(bw_check_run *run);
void bw_check_images(bw_check_run *run);
void bw_check_models_and_sounds(bw_check_run *run);
void bw_check_entities(bw_check_run *run);
void bw_check_keys(bw_check_run *run);
void bw_check_placement(bw_check_run *run);
void bw_check_firing(bw_check_run *run);
void bw_check_startup(bw_check_run *run);
void bw_check_lumps(bw_check_run *run);
void bw_check_reach(bw_check_run *run);
void bw_check_overlaps(bw_check_run *run);
void bw_check_caulk(bw_check_run *run);
void bw_check_release(bw_check_run *run);
