/// A scene's two polygon trees: of the whole world, and of its see-through surfaces.
#pragma once

#include "painter/tree.h"
#include "scene/scene.h"

typedef enum { BW_ORDER_ALL, BW_ORDER_BLENDED, BW_ORDER_KINDS } bw_order_kind;

/// Where a triangle is in the scene.
typedef struct {
    uint32_t first_index, surface, batch;
} bw_triangle_source;

typedef struct {
    bool tried;
    bw_order *tree; ///< NULL if the map is past a limit
    BW_ARRAY(bw_triangle) triangles;
    BW_ARRAY(bw_triangle_source) sources;
} bw_scene_order;

/// Whether `--blend exact` takes the material out of the game's order. Decals stay, since they lie on solid walls.
bool bw_is_ordered(const bw_material *material);

/// The triangles alone, with no tree.
bw_scene_order bw_gather_triangles(const bw_scene *scene, bw_order_kind kind);
void bw_scene_order_free(bw_scene_order *order);

/// Made when it is first needed. The whole world's is read from the cache, or else built and stored there.
const bw_scene_order *bw_order_of(bw_scene *scene, bw_order_kind kind);
