// The sky cube's mesh and materials (Quake III: R_InitSkyTexCoords). draw/sky.c chooses the cells to draw.
#include "scene/scene.h"

#include <assert.h>
#include <bspwalk/flags.h>

#define PLANET_RADIUS 4096.0
enum { CORNERS = BW_SKY_CELLS + 1, BOTTOM = 5 };

const bw_axes bw_sky_sides[BW_SKY_SIDES] = {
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
    uint32_t indices[BW_SKY_SIDES * BW_SKY_CELLS * BW_SKY_ROW_INDICES], *next = indices;
    for (uint32_t i = 0; i < BW_COUNT(vertices); i++) {
        uint32_t column = i % CORNERS, row = i / CORNERS % CORNERS, below = i + CORNERS;
        vertices[i] = cube_corner(&bw_sky_sides[i / (CORNERS * CORNERS)], (float)column / BW_SKY_CELLS,
                                  (float)row / BW_SKY_CELLS, cloud_height);
        if (column < BW_SKY_CELLS && row < BW_SKY_CELLS) {
            memcpy(next, (uint32_t[]){i, i + 1, below + 1, i, below + 1, below}, 6 * sizeof *next);
            next += 6;
        }
    }
    return bw_mesh_add(mesh, vertices, BW_COUNT(vertices), indices, BW_COUNT(indices));
}

static bw_stage box_stage(const bw_material *sky, int side)
{
    // From a side's own coordinates to those of the same direction in an OpenGL cube map.
    static const float to_cube_map[BW_SKY_SIDES][6] = {
        {0, 1, 1, 0, 0, 0},  {0, -1, -1, 0, 1, 1}, {1, 0, 0, -1, 0, 1},
        {-1, 0, 0, 1, 1, 0}, {0, 1, 1, 0, 0, 0},   {0, 1, 1, 0, 0, 0},
    };
    bw_stage stage = {.frames = &sky->sky_box[side],
                      .frame_count = 1,
                      .depth_write = true,
                      .constant = {1, 1, 1, 1},
                      .tcgen = BW_TCGEN_LIGHTMAP};
    if (sky->sky_box_is_cube_map) {
        stage.tcmods[stage.tcmod_count++].kind = BW_TCMOD_TRANSFORM;
        memcpy(stage.tcmods->numbers, to_cube_map[side], sizeof *to_cube_map);
    }
    return stage;
}

// DarkPlaces lets worldspawn's box replace every sky's own, and needs no skyParms for it.
static const bw_material *with_box(bw_arena *arena, const bw_material *material, const bw_material *box)
{
    bw_material *sky = bw_arena_copy(arena, material, 1, sizeof *material);
    memcpy(sky->sky_box, box->sky_box, sizeof sky->sky_box);
    sky->sky_box_is_cube_map = box->sky_box_is_cube_map;
    sky->is_sky = sky->has_sky_box = true;
    sky->stage_count = 0;
    return sky;
}

const char *bw_world_sky_box(const bw_level *level)
{
    const char *name = bw_entity_value(bw_worldspawn(&level->entities), "sky");
    return level->bsp.profile->dialects & BW_DIALECT_DARKPLACES && name && *name ? name : NULL;
}

// The side's box image becomes a first stage, so that the clouds fold into one pass with it.
static const bw_material *side_material(bw_arena *arena, const bw_material *sky, int side)
{
    bw_material *material = bw_arena_copy(arena, sky, 1, sizeof *sky);
    bw_stage *stages = bw_arena_alloc(arena, BW_MAX_PASS_STAGES, sizeof *stages);
    assert(sky->stage_count < BW_MAX_PASS_STAGES);
    material->stages = stages;
    material->stage_count = material->deform_count = 0;
    material->sides = BW_DRAW_BOTH;
    material->polygon_offset = false;
    if (sky->has_sky_box && sky->sky_box[side].file)
        stages[material->stage_count++] = box_stage(sky, side);
    for (uint32_t i = 0; side != BOTTOM && i < sky->stage_count; i++)
        stages[material->stage_count++] = sky->stages[i];
    // Fog lies on the clouds, so a bare box has none but the sky's own.
    if ((side == BOTTOM || !sky->stage_count) && sky->sky_fog.amount == 0)
        material->sort = BW_SORT_BLENDED;
    return material;
}

void bw_scene_build_sky(bw_scene *scene)
{
    const bw_material *last = NULL;
    bw_material_instance *side_materials = NULL;
    bw_arena *arena = &scene->pass_builder.arena;
    bw_material world = {0};
    const char *world_box = bw_world_sky_box(scene->level);
    if (world_box)
        bw_find_sky_box(scene->level->files, arena, bw_text_of(world_box), &world);
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        bw_batch *batch = &scene->batches.items[i];
        const bw_material *material = batch->material.key.material;
        if (!material->is_sky && !(world.has_sky_box && material->surface_flags & BW_SURFACE_SKY))
            continue;
        if (material != last) {
            const bw_material *sky = world.has_sky_box ? with_box(arena, material, &world) : material;
            side_materials = bw_arena_alloc(arena, BW_SKY_SIDES, sizeof *side_materials);
            for (int side = 0; side < BW_SKY_SIDES; side++)
                side_materials[side].key.material = side_material(arena, sky, side);
        }
        batch->sky = side_materials;
        last = material;
    }
    // Quake III keeps one cloud table, from the last sky that it loads.
    if (last)
        scene->sky_cube = add_cube(&scene->mesh, last->cloud_height);
}
