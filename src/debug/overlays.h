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
