/// A sky's faces are not drawn. They choose cells of a cube round the eye, which carries the box and the clouds.
#pragma once

#include "scene/scene.h"

enum { BW_SKY_SIDES = 6, BW_SKY_CELLS = 8 };

/// Adds the cube to the mesh, and gives each sky batch its six finishes.
void bw_sky_build(bw_scene *scene);

/// What of each side some faces cover, from -1 to 1.
typedef struct {
    bw_vec3 eye;
    unsigned sides_in_view; ///< a bit for each
    bw_ndc_rect covered[BW_SKY_SIDES];
} bw_sky_cover;

bw_sky_cover bw_sky_cover_start(const bw_camera *camera);
void bw_sky_cover_add(bw_sky_cover *cover, const bw_mesh *mesh, uint32_t first_index, uint32_t index_count);
/// Covers the whole of each side that is in view.
void bw_sky_cover_all(bw_sky_cover *cover);

/// The smallest rectangle of whole cells that holds what is covered of one side, as a run of indices for each row.
typedef struct {
    uint32_t first_index, index_count, row_step, row_count;
} bw_sky_cells;

bw_sky_cells bw_sky_cells_of(const bw_sky_cover *cover, bw_mesh_part cube, uint32_t side);
