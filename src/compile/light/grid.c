// The light grid, which lights players, items and anything else that has no lightmap.
#include "base/limits.h"
#include "bsp/light_grid.h"
#include "bsp/locate.h"
#include "compile/light/baker.h"

#define NUDGE 0.25f // of the spacing
#define AMBIENT_SHARE 0.18f

enum { BLOCK_SIDE = 4, DRAFT_RAYS = 12, FINAL_RAYS = 48 };

typedef struct {
    const bw_light_baker *lighting;
    bw_grid_layout layout;
    uint32_t blocks[3];
    bw_fan fan;
    float least;
} volume;

static bool is_open(const bw_light_baker *lighting, bw_vec3 point)
{
    uint32_t blocker = BW_NONE;
    return lighting->bsp->leaves[bw_leaf_at(lighting->bsp, point)].cluster >= 0 &&
           !bw_ray_hits_brush(lighting->occluders, point, point, &blocker);
}

/// Floors and walls often stand right on the grid, and a corridor could be left with no point at all.
static bw_sample sample_near(const volume *grid, bw_vec3 point)
{
    bw_sample sample = {.position = point, .buried = !is_open(grid->lighting, point)};
    bw_vec3 reach = bw_scale(grid->layout.spacing, NUDGE);
    for (int corner = 7; corner >= 0 && sample.buried; corner--) {
        sample.position = bw_bounds_corner((bw_bounds){bw_sub(point, reach), bw_add(point, reach)}, corner);
        sample.buried = !is_open(grid->lighting, sample.position);
    }
    return sample;
}

static uint8_t angle_byte(float radians)
{
    return (uint8_t)(lrintf(radians * (float)(128 / BW_PI)) & 255);
}

static bw_grid_cell cell_of(const volume *grid, const bw_irradiance *arrival)
{
    bw_vec3 colour = arrival->colour, direction = bw_normalize(arrival->towards);
    // 1 if all the light comes from one side, and 0 if it comes evenly from all round.
    float focus = bw_clamp(bw_length(arrival->towards) / (colour.x + colour.y + colour.z + 1e-6f), 0, 1);
    float directed = focus + (1 - focus) / 4;
    bw_grid_cell cell = {.polar = angle_byte(acosf(bw_clamp(direction.z, -1, 1))),
                         .azimuth = angle_byte(atan2f(direction.y, direction.x))};
    // No ambient light at all would mark the cell as being in a wall.
    bw_store_colour(bw_add_scaled(grid->lighting->ambient, colour, AMBIENT_SHARE), fmaxf(grid->least, 1), cell.ambient);
    bw_store_colour(bw_scale(colour, directed), 0, cell.directed);
    return cell;
}

static bw_vec3 point_at(const bw_grid_layout *layout, uint32_t x, uint32_t y, uint32_t z)
{
    return bw_add(layout->origin, bw_multiply((bw_vec3){(float)x, (float)y, (float)z}, layout->spacing));
}

static void light_block(void *context, uint32_t block)
{
    const volume *grid = context;
    const bw_grid_layout *layout = &grid->layout;
    uint32_t first[3], end[3];
    for (int axis = 0; axis < 3; block /= grid->blocks[axis++]) {
        first[axis] = block % grid->blocks[axis] * BLOCK_SIDE;
        end[axis] = BW_MIN(first[axis] + BLOCK_SIDE, layout->counts[axis]);
    }
    bw_bounds box = {point_at(layout, first[0], first[1], first[2]),
                     point_at(layout, end[0] - 1, end[1] - 1, end[2] - 1)};
    bw_lamp_list lamps = {0};
    if (!bw_lamps_near(grid->lighting, bw_bounds_expand(box, bw_strongest(layout->spacing) * NUDGE), &lamps))
        return;
    bw_sample samples[BW_TILE];
    uint32_t cells[BW_TILE], count = 0;
    for (uint32_t z = first[2]; z < end[2]; z++) {
        for (uint32_t y = first[1]; y < end[1]; y++) {
            for (uint32_t x = first[0]; x < end[0]; x++) {
                samples[count] = sample_near(grid, point_at(layout, x, y, z));
                cells[count] = x + layout->counts[0] * (y + layout->counts[1] * z);
                count += !samples[count].buried;
            }
        }
    }
    bw_irradiance arrivals[BW_TILE] = {0};
    bw_shine(grid->lighting, &lamps, samples, count, 0, arrivals);
    for (uint32_t i = 0; i < count; i++) {
        if (grid->lighting->sky_glows || grid->lighting->bounce)
            bw_gather(grid->lighting, &grid->fan, &samples[i], &arrivals[i]);
        grid->lighting->bsp->grid[cells[i]] = cell_of(grid, &arrivals[i]);
    }
    free(lamps.items);
}

void bw_make_light_grid(bw_light_baker *lighting)
{
    bw_bsp *bsp = lighting->bsp;
    const bw_light_options *options = lighting->options;
    volume grid = {.lighting = lighting,
                   .layout = bw_grid_layout_of(bsp->models[0].bounds, bw_worldspawn(options->entities)),
                   .least = bw_least_light(lighting, "_mingridlight")};
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        count *= grid.layout.counts[axis];
        grid.blocks[axis] = (grid.layout.counts[axis] + BLOCK_SIDE - 1) / BLOCK_SIDE;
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
    grid.fan = bw_fan_of(options->fast ? DRAFT_RAYS : FINAL_RAYS, false);
    bw_light_each(lighting, "light grid", grid.blocks[0] * grid.blocks[1] * grid.blocks[2], light_block, &grid);
    free(grid.fan.directions);
}
