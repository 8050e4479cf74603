#include "scene/sky.h"

#include "base/polygon.h"

#define PLANET_RADIUS 4096.0
enum {
    CORNERS = BW_SKY_CELLS + 1,
    ROW_INDICES = 6 * BW_SKY_CELLS,
    SIDE_INDICES = ROW_INDICES * BW_SKY_CELLS,
    BOTTOM = 5
};

/// Each side as its image is seen from within.
static const bw_axes sides[BW_SKY_SIDES] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}, {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}, {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},  {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
};

// Clouds lie on a sphere round a small planet, and take their coordinates from the angles to its centre.
static bw_vertex cube_corner(const bw_axes *side, float u, float v, double height)
{
    bw_vec3 position = bw_rotate(*side, (bw_vec3){1, 1 - 2 * u, 1 - 2 * v});
    bw_dvec3 direction = bw_dnormalize(bw_to_dvec3(position));
    double rise = PLANET_RADIUS * direction.z,
           reach = sqrt(fmax(rise * rise + height * (2 * PLANET_RADIUS + height), 0)) - rise;
    bw_dvec3 out = bw_dnormalize(bw_dadd_scaled((bw_dvec3){0, 0, PLANET_RADIUS}, direction, reach));
    return (bw_vertex){position, {(float)acos(out.x), (float)acos(out.y)}, {u, v}, .colour = {255, 255, 255, 255}};
}

static bw_mesh_part add_cube(bw_mesh *mesh, double cloud_height)
{
    bw_vertex vertices[BW_SKY_SIDES * CORNERS * CORNERS];
    uint32_t indices[BW_SKY_SIDES * SIDE_INDICES], *next = indices;
    for (uint32_t i = 0; i < BW_COUNT(vertices); i++) {
        uint32_t column = i % CORNERS, row = i / CORNERS % CORNERS, below = i + CORNERS;
        vertices[i] = cube_corner(&sides[i / (CORNERS * CORNERS)], (float)column / BW_SKY_CELLS,
                                  (float)row / BW_SKY_CELLS, cloud_height);
        if (column < BW_SKY_CELLS && row < BW_SKY_CELLS) {
            memcpy(next, (uint32_t[]){i, i + 1, below + 1, i, below + 1, below}, 6 * sizeof *next);
            next += 6;
        }
    }
    return bw_mesh_add(mesh, vertices, BW_COUNT(vertices), indices, BW_COUNT(indices));
}

// The side's box image becomes a first stage, so that the clouds fold into one pass with it.
static const bw_material *side_material(bw_arena *arena, const bw_material *sky, int side)
{
    bw_material *material = bw_arena_copy(arena, sky, 1, sizeof *sky);
    bw_stage *stages = bw_arena_alloc(arena, BW_MAX_PASS_STAGES, sizeof *stages);
    material->stages = stages;
    material->stage_count = material->deform_count = 0;
    material->sides = BW_DRAW_BOTH;
    material->polygon_offset = false;
    if (sky->has_sky_box && sky->sky_box[side].file)
        stages[material->stage_count++] = (bw_stage){.frames = &sky->sky_box[side],
                                                     .frame_count = 1,
                                                     .depth_write = true,
                                                     .constant = {1, 1, 1, 1},
                                                     .tcgen = BW_TCGEN_LIGHTMAP};
    for (uint32_t i = 0; side != BOTTOM && i < sky->stage_count; i++)
        stages[material->stage_count++] = sky->stages[i];
    // Fog lies on the clouds, so a bare box has none.
    if (side == BOTTOM || !sky->stage_count)
        material->sort = BW_SORT_BLENDED;
    return material;
}

void bw_sky_build(bw_scene *scene)
{
    const bw_material *last = NULL;
    bw_material_instance *side_materials = NULL;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        bw_batch *batch = &scene->batches.items[i];
        const bw_material *material = batch->material.key.material;
        if (!material->is_sky)
            continue;
        if (material != last) {
            side_materials = bw_arena_alloc(&scene->pass_builder.arena, BW_SKY_SIDES, sizeof *side_materials);
            for (int side = 0; side < BW_SKY_SIDES; side++)
                side_materials[side].key.material = side_material(&scene->pass_builder.arena, material, side);
        }
        batch->sky = side_materials;
        last = material;
    }
    // The game keeps one cloud table, from the last sky that it loads.
    if (last)
        scene->sky_cube = add_cube(&scene->mesh, last->cloud_height);
}

static bool side_in_view(const bw_axes *side, const bw_frustum *frustum)
{
    for (int i = 0; i < 4; i++) {
        bw_vec3 normal = bw_rotate_inverse(*side, frustum->planes[i].normal);
        if (normal.x + fabsf(normal.y) + fabsf(normal.z) < 0)
            return false;
    }
    return true;
}

bw_sky_cover bw_sky_cover_start(const bw_camera *camera)
{
    bw_sky_cover cover = {.eye = camera->eye};
    bw_frustum frustum = bw_camera_frustum(camera);
    for (int side = 0; side < BW_SKY_SIDES; side++) {
        cover.sides_in_view |= (unsigned)side_in_view(&sides[side], &frustum) << side;
        cover.covered[side] = (bw_ndc_rect){1, -1, 1, -1};
    }
    return cover;
}

// Points are in a side's own axes: ahead, left and up.
static void cover_point(bw_ndc_rect *covered, bw_vec3 point)
{
    if (point.x < 0.001f)
        return;
    float right = -point.y / point.x, up = point.z / point.x;
    *covered = (bw_ndc_rect){BW_MIN(covered->left, right), BW_MAX(covered->right, right), BW_MIN(covered->bottom, up),
                             BW_MAX(covered->top, up)};
}

static void cover_triangle(bw_ndc_rect *covered, const bw_axes *side, const bw_vec3 corners[3])
{
    static const bw_dvec3 edges[4] = {{-1, 1, 0}, {-1, -1, 0}, {-1, 0, 1}, {-1, 0, -1}};
    bw_polygon polygon;
    polygon.count = 3;
    unsigned any_outside = 0, all_outside = 15;
    for (int i = 0; i < 3; i++) {
        bw_vec3 p = bw_rotate_inverse(*side, corners[i]);
        unsigned outside = (unsigned)((p.y > p.x) | (-p.y > p.x) << 1 | (p.z > p.x) << 2 | (-p.z > p.x) << 3);
        any_outside |= outside;
        all_outside &= outside;
        polygon.points[i] = bw_to_dvec3(p);
    }
    if (all_outside)
        return;
    for (int i = 0; i < 4; i++)
        if (any_outside >> i & 1)
            bw_polygon_clip(&polygon, (bw_dplane){bw_dnormalize(edges[i]), 0}, 0.1);
    for (uint32_t i = 0; i < polygon.count; i++)
        cover_point(covered, bw_to_vec3(polygon.points[i]));
}

void bw_sky_cover_add(bw_sky_cover *cover, const bw_mesh *mesh, uint32_t first_index, uint32_t index_count)
{
    for (const uint32_t *index = mesh->indices.items + first_index, *end = index + index_count; index < end;
         index += 3) {
        bw_vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = bw_sub(mesh->vertices.items[index[i]].position, cover->eye);
        if (bw_dot(bw_cross(bw_sub(corners[1], corners[0]), bw_sub(corners[2], corners[0])), corners[0]) < 0)
            continue;
        for (int side = 0; side < BW_SKY_SIDES; side++)
            if (cover->sides_in_view >> side & 1)
                cover_triangle(&cover->covered[side], &sides[side], corners);
    }
}

void bw_sky_cover_all(bw_sky_cover *cover)
{
    for (int side = 0; side < BW_SKY_SIDES; side++)
        if (cover->sides_in_view >> side & 1)
            cover->covered[side] = (bw_ndc_rect){-1, 1, -1, 1};
}

static uint32_t cell_line(float coordinate, float (*round_to_line)(float))
{
    return (uint32_t)bw_clamp(round_to_line((coordinate + 1) * BW_SKY_CELLS / 2), 0, BW_SKY_CELLS);
}

bw_sky_cells bw_sky_cells_of(const bw_sky_cover *cover, bw_mesh_part cube, uint32_t side)
{
    bw_ndc_rect covered = cover->covered[side];
    if (covered.left >= covered.right || covered.bottom >= covered.top)
        return (bw_sky_cells){0};
    uint32_t left = cell_line(covered.left, floorf), right = cell_line(covered.right, ceilf);
    uint32_t top = cell_line(-covered.top, floorf), bottom = cell_line(-covered.bottom, ceilf);
    return (bw_sky_cells){cube.first_index + side * SIDE_INDICES + top * ROW_INDICES + 6 * left, 6 * (right - left),
                          ROW_INDICES, bottom - top};
}
