// The light grid, which lights players, items and anything else that has no lightmap (q3map2: TraceGrid).
//
// Each point takes light from every direction, and stores it as an ambient colour, and a directed colour with its mean
// direction. Points are lit in blocks of 4 x 4 x 4, which share one list of lights.
#include "base/limits.h"
#include "bsp/light_grid.h"
#include "bsp/locate.h"
#include "compile/light/lights.h"

#define NUDGE 0.25f // of the spacing
#define AMBIENT_SHARE 0.18f

enum { BLOCK_SIDE = 4, DRAFT_RAYS = 12, FINAL_RAYS = 48 };
_Static_assert(BLOCK_SIDE *BLOCK_SIDE *BLOCK_SIDE <= BW_TILE, "a block is lit as one tile");

typedef struct {
    const bw_light_baker *baker;
    bw_grid_layout layout;
    uint32_t blocks[3];
    bw_vec3 minimum;
} grid_job;

static bool is_open(const bw_light_baker *baker, bw_vec3 point)
{
    uint32_t blocker = BW_NONE;
    return baker->bsp->leaves[bw_leaf_at(baker->bsp, point)].cluster >= 0 &&
           !bw_ray_hits_brush(baker->shadows, point, point, &blocker);
}

/// Floors and walls often stand right on the grid, and a corridor could be left with no point at all.
static bw_sample sample_near(const grid_job *job, bw_vec3 point)
{
    bw_sample sample = {.position = point, .occluded = !is_open(job->baker, point)};
    bw_vec3 reach = bw_scale(job->layout.spacing, NUDGE);
    for (int corner = 7; corner >= 0 && sample.occluded; corner--) {
        sample.position = bw_bounds_corner((bw_bounds){bw_sub(point, reach), bw_add(point, reach)}, corner);
        sample.occluded = !is_open(job->baker, sample.position);
    }
    return sample;
}

static uint8_t angle_byte(float radians)
{
    return (uint8_t)(lrintf(radians * (float)(128 / BW_PI)) & 255);
}

static bw_grid_cell encode_cell(const grid_job *job, const bw_irradiance *irradiance)
{
    bw_vec3 colour = irradiance->colour, direction = bw_normalize(irradiance->direction);
    // 1 if all the light comes from one side, and 0 if it comes evenly from all round.
    float focus = bw_clamp(bw_length(irradiance->direction) / (colour.x + colour.y + colour.z + 1e-6f), 0, 1);
    float directed = focus + (1 - focus) / 4;
    bw_grid_cell cell = {.polar = angle_byte(acosf(bw_clamp(direction.z, -1, 1))),
                         .azimuth = angle_byte(atan2f(direction.y, direction.x))};
    // No ambient light at all would mark the cell as being in a wall.
    bw_store_colour(bw_add_scaled(job->baker->ambient, colour, AMBIENT_SHARE),
                    bw_vec_max(job->minimum, (bw_vec3){1, 1, 1}), cell.ambient);
    bw_store_colour(bw_scale(colour, directed), (bw_vec3){0}, cell.directed);
    return cell;
}

static bw_vec3 point_at(const bw_grid_layout *layout, uint32_t x, uint32_t y, uint32_t z)
{
    return bw_add(layout->origin, bw_multiply((bw_vec3){(float)x, (float)y, (float)z}, layout->spacing));
}

static void light_block(void *context, uint32_t block)
{
    const grid_job *job = context;
    const bw_grid_layout *layout = &job->layout;
    uint32_t first[3], end[3];
    for (int axis = 0; axis < 3; block /= job->blocks[axis++]) {
        first[axis] = block % job->blocks[axis] * BLOCK_SIDE;
        end[axis] = BW_MIN(first[axis] + BLOCK_SIDE, layout->counts[axis]);
    }
    bw_bounds box = {point_at(layout, first[0], first[1], first[2]),
                     point_at(layout, end[0] - 1, end[1] - 1, end[2] - 1)};
    bw_indices lights = {0};
    if (!bw_cull_lights(job->baker, bw_bounds_expand(box, bw_max_channel(layout->spacing) * NUDGE), &lights))
        return;
    bw_sample samples[BW_TILE];
    uint32_t cells[BW_TILE], count = 0;
    for (uint32_t z = first[2]; z < end[2]; z++) {
        for (uint32_t y = first[1]; y < end[1]; y++) {
            for (uint32_t x = first[0]; x < end[0]; x++) {
                samples[count] = sample_near(job, point_at(layout, x, y, z));
                cells[count] = x + layout->counts[0] * (y + layout->counts[1] * z);
                count += !samples[count].occluded;
            }
        }
    }
    bw_irradiance irradiance[BW_TILE] = {0};
    bw_add_direct_light(job->baker, &lights, samples, count, 0, irradiance);
    for (uint32_t i = 0; i < count; i++) {
        if (job->baker->sky_emits || job->baker->cache.slots)
            bw_add_indirect_light(job->baker, &samples[i], &irradiance[i]);
        job->baker->bsp->grid[cells[i]] = encode_cell(job, &irradiance[i]);
    }
    free(lights.items);
}

void bw_make_light_grid(bw_light_baker *baker)
{
    bw_bsp *bsp = baker->bsp;
    const bw_compile_options *options = baker->options;
    grid_job job = {.baker = baker,
                    .layout = bw_grid_layout_of(bsp->models[0].bounds, bw_worldspawn(baker->entities)),
                    .minimum = bw_min_light(baker, "_mingridlight")};
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        count *= job.layout.counts[axis];
        job.blocks[axis] = (job.layout.counts[axis] + BLOCK_SIDE - 1) / BLOCK_SIDE;
    }
    if (count > BW_LIMIT_LIGHT_GRID) {
        bw_notes_add(options->notes, BW_WARNING, "no-light-grid", "worldspawn",
                     "the light grid is left out, since it is past the limit of %d cells; set a larger gridsize",
                     BW_LIMIT_LIGHT_GRID);
        return;
    }
    free(bsp->grid);
    bsp->grid_count = (uint32_t)count;
    bsp->grid = BW_NEW(bw_grid_cell, count);
    baker->rays = bw_make_ray_set(options->settings.fast ? DRAFT_RAYS : FINAL_RAYS, false);
    bw_bake_parallel(baker, "light grid", job.blocks[0] * job.blocks[1] * job.blocks[2], light_block, &job);
    free(baker->rays.directions);
}
