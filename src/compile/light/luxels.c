// From samples to a chart's luxels (q3map2: IlluminateRawLightmap).
//
// Direct light is sampled at each luxel, or supersampled four times and then filtered. Indirect light changes slowly,
// so it is sampled on a coarser lattice, filtered and interpolated, but never across a wall. Luxels that lie in solid
// are filled from their neighbours (dilation).
#include "compile/light/lights.h"

/// In luxels.
#define FINE_STEP 0.5f
#define DRAFT_GATHER_STEP 2.0f
#define FINE_GATHER_STEP 3.0f

enum { DILATE_PASSES = 2 };

typedef struct {
    bw_lattice lattice;
    bw_sample *samples;
    bw_vec3 *colours;
} sample_grid;

typedef struct {
    bw_vec3 sum;
    float weight;
} weighted_sum;

static void accumulate(weighted_sum *mean, bw_vec3 colour, float weight)
{
    mean->sum = bw_add_scaled(mean->sum, colour, weight);
    mean->weight += weight;
}

static bw_vec3 weighted_mean(weighted_sum mean)
{
    return mean.weight > 0 ? bw_scale(mean.sum, 1 / mean.weight) : mean.sum;
}

static sample_grid create_grid(const bw_light_baker *baker, const bw_chart *chart, bw_lattice lattice)
{
    return (sample_grid){lattice, bw_map_samples(baker, chart, &lattice), BW_NEW(bw_vec3, bw_lattice_count(&lattice))};
}

static void free_grid(sample_grid *grid)
{
    free(grid->samples);
    free(grid->colours);
}

/// Whether light may be shared between two samples. One face can run under a wall and into the next room.
static bool can_share_light(const bw_shadow_world *shadows, const bw_sample *one, const bw_sample *other)
{
    uint32_t blocker = BW_NONE;
    return !other->occluded &&
           (!shadows || one == other || !bw_ray_hits_brush(shadows, one->position, other->position, &blocker));
}

/// A point that is not on the border, blended with its eight neighbours. Each phase gets a quarter of the weight.
static bw_vec3 tent_filter(const sample_grid *grid, const bw_shadow_world *shadows, uint32_t column, uint32_t row)
{
    weighted_sum mean = {0};
    uint32_t width = grid->lattice.size[0];
    for (uint32_t y = row - 1; y <= row + 1; y++)
        for (uint32_t x = column - 1; x <= column + 1; x++)
            if (can_share_light(shadows, &grid->samples[row * width + column], &grid->samples[y * width + x]))
                accumulate(&mean, grid->colours[y * width + x], (x == column ? 2.0f : 1) * (y == row ? 2.0f : 1));
    return weighted_mean(mean);
}

/// Gives occluded luxels their neighbours' light, or they would show as a dark fringe along the foot of a wall.
static void dilate_into_occluded(bw_chart *chart)
{
    uint32_t width = chart->luxels.size[0], height = chart->luxels.size[1], count = width * height;
    uint8_t *depths = BW_NEW(uint8_t, count); // the pass that filled each
    weighted_sum whole = {0};
    for (uint32_t i = 0; i < count; i++) {
        depths[i] = chart->samples[i].occluded ? UINT8_MAX : 0;
        accumulate(&whole, chart->lit[i], !depths[i]);
    }
    for (uint32_t pass = 1; pass <= DILATE_PASSES; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            if (depths[i] < pass)
                continue;
            weighted_sum near = {0};
            uint32_t column = i % width, row = i / width;
            for (uint32_t y = row - (row > 0); y <= row + 1 && y < height && chart->unwrapped; y++)
                for (uint32_t x = column - (column > 0); x <= column + 1 && x < width; x++)
                    if (depths[y * width + x] < pass)
                        accumulate(&near, chart->lit[y * width + x], x == column || y == row ? 4 : 1);
            depths[i] = near.weight > 0 ? (uint8_t)pass : UINT8_MAX;
            chart->lit[i] = weighted_mean(near.weight > 0 ? near : whole);
        }
    }
    free(depths);
}

static void sample_direct_light(const bw_light_baker *baker, sample_grid *grid, bool in_rows)
{
    uint32_t width = grid->lattice.size[0], height = grid->lattice.size[1];
    bw_bounds box = bw_bounds_empty();
    for (uint32_t i = 0; i < width * height; i++)
        box = bw_bounds_add_point(box, grid->samples[i].position);
    bw_indices lights = {0};
    bw_cull_lights(baker, box, &lights);
    uint32_t tile_width = in_rows ? BW_TILE_SIDE : BW_TILE;
    for (uint32_t top = 0; top < height; top += BW_TILE_SIDE) {
        for (uint32_t left = 0; left < width; left += tile_width) {
            uint32_t columns = BW_MIN(tile_width, width - left), count = columns * BW_MIN(BW_TILE_SIDE, height - top);
            bw_sample samples[BW_TILE];
            bw_irradiance irradiance[BW_TILE] = {0};
            for (uint32_t i = 0; i < count; i++)
                samples[i] = grid->samples[(top + i / columns) * width + left + i % columns];
            bw_add_direct_light(baker, &lights, samples, count, in_rows ? columns : 0, irradiance);
            // Clamp before filtering, which would otherwise spread a very bright sample in steps.
            for (uint32_t i = 0; i < count; i++)
                grid->colours[(top + i / columns) * width + left + i % columns] =
                    bw_clamp_colour(bw_add(irradiance[i].colour, baker->ambient));
        }
    }
    free(lights.items);
}

void bw_light_chart_direct(void *context, uint32_t face)
{
    const bw_light_baker *baker = context;
    bw_chart *chart = &baker->charts[face];
    uint32_t width = chart->luxels.size[0], count = bw_lattice_count(&chart->luxels);
    if (!count)
        return;
    bool fine = chart->has_lightmap && !baker->options->settings.fast;
    sample_grid grid = create_grid(baker, chart, fine ? bw_lattice_over(chart, FINE_STEP, 1) : chart->luxels);
    sample_direct_light(baker, &grid, chart->unwrapped);
    if (fine) {
        chart->samples = BW_NEW(bw_sample, count);
        chart->direct = BW_NEW(bw_vec3, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t column = 2 * (i % width) + 1, row = 2 * (i / width) + 1;
            chart->samples[i] = grid.samples[row * grid.lattice.size[0] + column];
            chart->direct[i] = tent_filter(&grid, NULL, column, row);
        }
        free_grid(&grid);
    } else {
        chart->samples = grid.samples;
        chart->direct = grid.colours;
    }
    chart->lit = bw_duplicate(chart->direct, count, sizeof *chart->lit);
    dilate_into_occluded(chart);
}

/// One of the four lattice points round `uv`, and its weight.
static uint32_t bilinear_corner(const bw_lattice *lattice, const float uv[2], uint32_t corner, float *weight)
{
    uint32_t steps[2];
    *weight = 1;
    for (uint32_t dim = 0; dim < 2; dim++) {
        float at = bw_clamp(uv[dim], 0, (float)(lattice->size[dim] - 1)), fraction = at - (float)(uint32_t)at;
        steps[dim] = BW_MIN((uint32_t)at + (corner >> dim & 1), lattice->size[dim] - 1);
        *weight *= corner >> dim & 1 ? fraction : 1 - fraction;
    }
    return steps[1] * lattice->size[0] + steps[0];
}

bw_vec3 bw_chart_light_at(const bw_chart *chart, float column, float row)
{
    bw_vec3 sum = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        float weight;
        uint32_t index = bilinear_corner(&chart->luxels, (float[]){column, row}, corner, &weight);
        sum = bw_add_scaled(sum, chart->lit[index], weight);
    }
    return sum;
}

/// Interpolates among the points that a luxel can see. If there are none, the result has no weight.
static weighted_sum interpolate(const sample_grid *grid, const bw_shadow_world *shadows, const bw_sample *luxel,
                                const float uv[2])
{
    weighted_sum mean = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        float weight;
        uint32_t index = bilinear_corner(&grid->lattice, uv, corner, &weight);
        if (weight > 0 && can_share_light(shadows, luxel, &grid->samples[index]))
            accumulate(&mean, grid->colours[index], weight);
    }
    return mean;
}

static bw_vec3 indirect_at(const bw_light_baker *baker, const bw_sample *sample)
{
    bw_irradiance irradiance = {0};
    bw_add_indirect_light(baker, sample, &irradiance);
    return irradiance.colour;
}

/// The light on a coarse lattice, smoothed but for its border. Returns whether there is any.
static bool sample_indirect_light(const bw_light_baker *baker, sample_grid *grid)
{
    uint32_t width = grid->lattice.size[0], height = grid->lattice.size[1];
    float brightest = 0;
    for (uint32_t i = 0; i < width * height; i++) {
        grid->colours[i] = indirect_at(baker, &grid->samples[i]);
        brightest = fmaxf(brightest, bw_max_channel(grid->colours[i]));
    }
    if (brightest <= 0)
        return false;
    bw_vec3 *smooth = bw_duplicate(grid->colours, width * height, sizeof *smooth);
    for (uint32_t row = 1; row + 1 < height; row++)
        for (uint32_t column = 1; column + 1 < width; column++)
            smooth[row * width + column] = tent_filter(grid, baker->shadows, column, row);
    free(grid->colours);
    grid->colours = smooth;
    return true;
}

static void add_interpolated(const bw_light_baker *baker, bw_chart *chart)
{
    float step = baker->options->settings.fast ? DRAFT_GATHER_STEP : FINE_GATHER_STEP;
    sample_grid grid = create_grid(baker, chart, bw_lattice_over(chart, step, 1));
    const bw_lattice *luxels = &chart->luxels;
    uint32_t count = sample_indirect_light(baker, &grid) ? bw_lattice_count(luxels) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const bw_sample *luxel = &chart->samples[i];
        if (luxel->occluded)
            continue;
        const uint32_t steps[2] = {i % luxels->size[0], i / luxels->size[0]};
        float uv[2];
        for (int dim = 0; dim < 2; dim++)
            uv[dim] = (float)((luxels->first[dim] + (double)steps[dim]) / step - grid.lattice.first[dim]);
        weighted_sum mean = interpolate(&grid, baker->shadows, luxel, uv);
        chart->lit[i] = bw_add(chart->lit[i], mean.weight > 0 ? weighted_mean(mean) : indirect_at(baker, luxel));
    }
    free_grid(&grid);
}

void bw_light_chart_indirect(void *context, uint32_t face)
{
    const bw_light_baker *baker = context;
    bw_chart *chart = &baker->charts[face];
    uint32_t count = bw_lattice_count(&chart->luxels);
    if (!count)
        return;
    memcpy(chart->lit, chart->direct, count * sizeof *chart->lit);
    if (chart->unwrapped)
        add_interpolated(baker, chart);
    else
        for (uint32_t i = 0; i < count; i++)
            chart->lit[i] = bw_add(chart->lit[i], indirect_at(baker, &chart->samples[i]));
    dilate_into_occluded(chart);
}
