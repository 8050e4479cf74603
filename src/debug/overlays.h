/// Debug overlays: what Quake III does not show, such as clip brushes, triggers, entities, leaves and areas.
#pragma once

#include "debug/draw.h"
#include "level/level.h"
#include "visibility/pvs.h"

typedef enum {
    BW_SHOW_CLIPS,
    BW_SHOW_TRIGGERS,
    BW_SHOW_ENTITIES,
    BW_SHOW_LEAVES,
    BW_SHOW_AREAS,
    BW_SHOW_SLOPES,
    BW_SHOW_DETAIL,
    BW_SHOW_HINTS,
    BW_SHOW_PORTALS,
    BW_SHOW_COUNT
} bw_show;

/// As the command line spells them. Ends with NULL.
extern const char *const bw_show_names[];

typedef struct {
    uint32_t shown; ///< a bit for each bw_show
    const bw_camera *camera;
    const bw_camera *frozen;  ///< or NULL
    const bw_cull_view *view; ///< the frozen camera's, if there is one
} bw_overlay_request;

/// Keeps each overlay's shapes from the first time that it is shown.
typedef struct bw_overlays bw_overlays;

/// The level must outlive it. Without its collision, there is little to show.
bw_overlays *bw_overlays_create(const bw_level *level);
void bw_overlays_destroy(bw_overlays *overlays);

/// Builds the shapes of the overlays that have a bit in `shown`, unless that has been done.
void bw_overlays_prepare(bw_overlays *overlays, uint32_t shown);

/// Replaces what `debug` holds with the prepared shapes that are in view.
/// A level's leak, and a frozen frustum, are always drawn.
void bw_overlays_draw(const bw_overlays *overlays, const bw_overlay_request *request, bw_debug_draw *debug);

/// What a shape stands for: an entity, or else one of the world's brushes or patch facets.
typedef struct {
    uint32_t entity;                     ///< in bw_all_entities, or BW_NONE
    uint32_t first_convex, convex_count; ///< of the collision world; with none, it is the entity's box
} bw_overlay_subject;

typedef struct {
    bw_overlay_subject subject;
    float distance;
} bw_overlay_hit;

typedef BW_ARRAY(bw_overlay_hit) bw_overlay_hits;

/// The prepared shapes of `shown` that a ray enters within `reach`, in no order. Free its `items`.
bw_overlay_hits bw_overlays_pick(const bw_overlays *overlays, uint32_t shown, bw_vec3 from, bw_vec3 direction,
                                 float reach);

/// Outlines the subject, through walls too. The level needs its collision.
void bw_debug_subject(bw_debug_draw *debug, const bw_level *level, bw_overlay_subject subject, bw_rgba colour);

/// The box that the overlay draws for an entity.
bw_bounds bw_entity_box(const bw_level *level, const bw_entity *entity);
