/// A scene's two polygon trees: of the whole world, and of its see-through surfaces.
#pragma once

#include "material/material.h"
#include "painter/tree.h"

struct bw_scene;

typedef enum { BW_PAINTER_ALL, BW_PAINTER_BLENDED, BW_PAINTER_SETS } bw_painter_set;

/// Where a triangle is in the scene.
typedef struct {
    uint32_t first_index, surface, batch;
} bw_triangle_source;

typedef struct {
    bw_painter_set set;
    bool tried;
    bw_painter_tree *tree; ///< NULL if the map is past a limit
    BW_ARRAY(bw_triangle) triangles;
    BW_ARRAY(bw_triangle_source) sources;
} bw_scene_painter;

/// Whether the set has the material's surfaces. BW_PAINTER_BLENDED leaves out decals, since they lie on solid walls.
bool bw_painter_set_holds(bw_painter_set set, const bw_material *material);

/// The triangles alone, with no tree.
bw_scene_painter bw_gather_triangles(const struct bw_scene *scene, bw_painter_set set);
void bw_scene_painter_free(bw_scene_painter *painter);

/// Fills in `scene->painters[set]`, once. The whole world's tree is read from the cache, or else built and stored
/// there.
void bw_scene_build_painter(struct bw_scene *scene, bw_painter_set set);
