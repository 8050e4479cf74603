/// What the files of this folder share. Each looks into one side of a level, and reports what it finds.
#pragma once

#include "base/string_map.h"
#include "check/check.h"
#include "game/entity_defs.h"

/// Where a fault can be seen: on a material's faces, on one face, or at an entity. At most one is set.
typedef struct {
    const bw_material *material;
    const bw_face *face;
    const bw_entity *entity;
} bw_site;

/// A material that the level draws.
typedef struct {
    const bw_material *material;
    uint32_t face_count;
    bw_site site;
} bw_material_use;

/// A model file that an entity shows.
typedef struct {
    const bw_entity *entity;
    const char *name;
    const bw_file *file; ///< NULL if it is missing
    const char *failure; ///< why it cannot be read, or NULL
} bw_model_use;

struct bw_checker {
    const bw_level *level;
    bool foreign;                         ///< the map is plainly for another engine than Quake III's
    const bw_material **shader_materials; ///< for each shader; NULL unless a face draws it
    BW_ARRAY(bw_material_use) materials;
    BW_ARRAY(bw_model_use) models;
    uint64_t most_image_bytes;
    bw_image_check_cache *verdicts; ///< may be NULL
    bw_arena arena;
};

/// A covered face lies behind a brush, and its view looks at that.
typedef enum { BW_UNSEEN, BW_SEEN_COVERED, BW_SEEN } bw_visibility;

typedef struct {
    bw_finding finding;
    bw_visibility visibility;
    uint32_t order, repeats;
} bw_entry_found;

/// One run of a checker.
typedef struct {
    const bw_checker *checker;
    const bw_level *level;
    bw_game_defs cast;
    BW_ARRAY(bw_entry_found) found;
    bw_string_map by_key; ///< into `found`
    uint32_t views_sought;
    bw_arena scratch;
} bw_inquiry;

/// Faults with one code and subject make one finding, which counts the rest, unless their `detail` differs.
typedef struct {
    bw_severity severity;
    const char *code, *subject;
    bw_site site;
    const char *detail; ///< may be NULL
} bw_fault;

/// Returns the finding, which holds until the next call.
bw_finding *bw_find_fault(bw_inquiry *inquiry, bw_fault fault, const char *format, ...) BW_PRINTF(3, 4);

/// These make text that lasts as long as the inquiry.
const char *bw_phrase(bw_inquiry *inquiry, const char *format, ...) BW_PRINTF(2, 3);
/// "pak0.pk3:scripts/a.shader", with the archive's whole path.
const char *bw_file_phrase(bw_inquiry *inquiry, const bw_file *file);
/// "item_quad (entity 7, at 0 64 24)".
const char *bw_entity_phrase(bw_inquiry *inquiry, const bw_entity *entity);

/// What Quake III would refuse matters less in a map that was not made for it.
static inline bw_severity bw_stock_severity(const bw_inquiry *inquiry)
{
    return inquiry->checker->foreign ? BW_NOTE : BW_WARNING;
}

static inline bool bw_is_world(const bw_entity *entity)
{
    return bw_text_is(bw_text_of(entity->class_name), "worldspawn");
}

/// Its origin, or the middle of its inline model.
bw_vec3 bw_entity_middle(const bw_bsp *bsp, const bw_entity *entity);
/// A view from open space. An empty site is unseen.
bw_visibility bw_view_of_site(const bw_inquiry *inquiry, bw_site site, bw_view *view);
/// From behind the entity that leaks, along the leak's line.
bw_view bw_view_of_leak(const bw_level *level);

/// Whether its lightmaps are images beside it.
bool bw_has_external_light(const bw_level *level);

/// Fills in the checker's materials and models.
void bw_gather_uses(bw_checker *checker, bw_materials *materials);

/// Reports a file that was found only by ignoring case. `user` says who names it.
void bw_check_case(bw_inquiry *inquiry, const char *name, const bw_file *file, const char *user, bw_site site);

void bw_check_scripts(bw_inquiry *inquiry);
void bw_check_images(bw_inquiry *inquiry);
void bw_check_models_and_sounds(bw_inquiry *inquiry);
void bw_check_entities(bw_inquiry *inquiry);
void bw_check_lumps(bw_inquiry *inquiry);
