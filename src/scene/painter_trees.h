/// A scene's two polygon trees: of the whole world, and of its see-through surfaces.
#pragma once

#include "painter/tree.h"
#include "scene/scene.h"

typedef enum { BW_PAINTER_ALL, BW_PAINTER_BLENDED, BW_PAINTER_SETS } bw_painter_set;

/// Where a triangle is in the scene.
typedef struct {
    uint32_t first_index, surface, batch;
} bw_triangle_source;

typedef struct {
    bool tried;
    bw_painter_tree *tree; ///< NULL if the map is past a limit
    BW_ARRAY(bw_triangle) triangles;
    BW_ARRAY(bw_triangle_source) sources;
} bw_scene_painter;

/// Whether `--blend exact` takes the material out of the game's order. Decals stay, since they lie on solid walls.
bool bw_is_ordered(const bw_material *material);

/// The triangles alone, with no tree.
bw_scene_painter bw_gather_triangles(const bw_scene *scene, bw_painter_set kind);
void bw_scene_painter_free(bw_scene_painter *order);

/// Made when it is first needed. The whole world's is read from the cache, or else built and stored there.
const bw_scene_painter *bw_scene_painter_of(bw_scene *scene, bw_painter_set kind);
