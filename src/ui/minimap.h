/// What is drawn over the overview to make it a minimap: icons, labels, a legend and a scale bar.
#pragma once

#include "scene/scene.h"
#include "ui/theme.h"

typedef struct {
    const bw_level *level;
    bw_camera camera;           ///< orthographic; what is above its eye gets no icon
    bw_bounds played;           ///< scenery outside this is dimmed
    const bw_debug_draw *debug; ///< the overlays' captions and legend
    bool icons;
} bw_minimap;

/// The legend and the scale bar go in the bottom corners of `room`.
void bw_draw_minimap(bw_canvas *canvas, bw_rect room, const bw_minimap *minimap);

/// The entity whose icon is at a point of the canvas, or NULL.
const bw_entity *bw_minimap_entity_at(const bw_canvas *canvas, const bw_minimap *minimap, float x, float y);

/// The longest power of two that is no more than `units`, since levels are built on such a grid.
float bw_scale_bar_units(float units);
