// From samples to a sheet's texels. Direct light is measured at each texel, or four times as densely and then
// smoothed. Gathered light changes slowly, so it is measured on a coarser lattice, smoothed and interpolated.
#include "compile/light/baker.h"

#include <string.h>

/// In texels.
#define FINE_STEP 0.5f
#define DRAFT_GATHER_STEP 2.0f
#define FINE_GATHER_STEP 3.0f

enum { FILL_PASSES = 2 };

typedef struct {
    bw_lattice lattice;
    bw_sample *samples;
    bw_vec3 *colours;
} field;

typedef struct {
    bw_vec3 sum;
    float weight;
} average;

static void include(average *mean, bw_vec3 colour, float weight)
{
    mean->sum = bw_add_scaled(mean->sum, colour, weight);
    mean->weight += weight;
}

static bw_vec3 result_of(average mean)
{
    return mean.weight > 0 ? bw_scale(mean.sum, 1 / mean.weight) : mean.sum;
}

static field field_over(const bw_light_baker *lighting, const bw_sheet *sheet, bw_lattice lattice)
{
    return (field){lattice, bw_place_samples(lighting, sheet, &lattice), BW_NEW(bw_vec3, bw_lattice_count(&lattice))};
}

static void free_field(field *light)
{
    free(light->samples);
    free(light->colours);
}

/// Whether light may be shared between two samples. One face can run under a wall and into the next room.
static bool are_joined(const bw_shadow_world *walls, const bw_sample *one, const bw_sample *other)
{
    uint32_t blocker = BW_NONE;
    return !other->buried &&
           (!walls || one == other || !bw_ray_hits_brush(walls, one->position, other->position, &blocker));
}

/// A point that is not on the border, blended with its eight neighbours. Each phase gets a quarter of the weight.
static bw_vec3 smoothed(const field *light, const bw_shadow_world *walls, uint32_t column, uint32_t row)
{
    average mean = {0};
    uint32_t width = light->lattice.size[0];
    for (uint32_t y = row - 1; y <= row + 1; y++)
        for (uint32_t x = column - 1; x <= column + 1; x++)
            if (are_joined(walls, &light->samples[row * width + column], &light->samples[y * width + x]))
                include(&mean, light->colours[y * width + x], (x == column ? 2.0f : 1) * (y == row ? 2.0f : 1));
    return result_of(mean);
}

/// Gives buried texels their neighbours' light, or they would show as a dark fringe along the foot of a wall.
static void fill_buried(bw_sheet *sheet)
{
    uint32_t width = sheet->texels.size[0], height = sheet->texels.size[1], count = width * height;
    uint8_t *depths = BW_NEW(uint8_t, count); // the pass that filled each
    average whole = {0};
    for (uint32_t i = 0; i < count; i++) {
        depths[i] = sheet->samples[i].buried ? UINT8_MAX : 0;
        include(&whole, sheet->lit[i], !depths[i]);
    }
    for (uint32_t pass = 1; pass <= FILL_PASSES; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            if (depths[i] < pass)
                continue;
            average near = {0};
            uint32_t column = i % width, row = i / width;
            for (uint32_t y = row - (row > 0); y <= row + 1 && y < height && sheet->charted; y++)
                for (uint32_t x = column - (column > 0); x <= column + 1 && x < width; x++)
                    if (depths[y * width + x] < pass)
                        include(&near, sheet->lit[y * width + x], x == column || y == row ? 4 : 1);
            depths[i] = near.weight > 0 ? (uint8_t)pass : UINT8_MAX;
            sheet->lit[i] = result_of(near.weight > 0 ? near : whole);
        }
    }
    free(depths);
}

static void shine_on_field(const bw_light_baker *lighting, field *light, bool in_rows)
{
    uint32_t width = light->lattice.size[0], height = light->lattice.size[1];
    bw_bounds box = bw_bounds_empty();
    for (uint32_t i = 0; i < width * height; i++)
        box = bw_bounds_add_point(box, light->samples[i].position);
    bw_lamp_list lamps = {0};
    bw_lamps_near(lighting, box, &lamps);
    uint32_t tile_width = in_rows ? BW_TILE_SIDE : BW_TILE;
    for (uint32_t top = 0; top < height; top += BW_TILE_SIDE) {
        for (uint32_t left = 0; left < width; left += tile_width) {
            uint32_t columns = BW_MIN(tile_width, width - left), count = columns * BW_MIN(BW_TILE_SIDE, height - top);
            bw_sample samples[BW_TILE];
            bw_irradiance arrivals[BW_TILE] = {0};
            for (uint32_t i = 0; i < count; i++)
                samples[i] = light->samples[(top + i / columns) * width + left + i % columns];
            bw_shine(lighting, &lamps, samples, count, in_rows ? columns : 0, arrivals);
            // A glare is cut down before smoothing, which would otherwise spread it in steps.
            for (uint32_t i = 0; i < count; i++)
                light->colours[(top + i / columns) * width + left + i % columns] =
                    bw_storable(bw_add(arrivals[i].colour, lighting->ambient));
        }
    }
    free(lamps.items);
}

void bw_shine_on_sheet(const bw_light_baker *lighting, bw_sheet *sheet)
{
    uint32_t width = sheet->texels.size[0], count = bw_lattice_count(&sheet->texels);
    if (!count)
        return;
    bool fine = sheet->stored && !lighting->options->fast;
    field light = field_over(lighting, sheet, fine ? bw_lattice_over(sheet, FINE_STEP, 1) : sheet->texels);
    shine_on_field(lighting, &light, sheet->charted);
    if (fine) {
        sheet->samples = BW_NEW(bw_sample, count);
        sheet->direct = BW_NEW(bw_vec3, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t column = 2 * (i % width) + 1, row = 2 * (i / width) + 1;
            sheet->samples[i] = light.samples[row * light.lattice.size[0] + column];
            sheet->direct[i] = smoothed(&light, NULL, column, row);
        }
        free_field(&light);
    } else {
        sheet->samples = light.samples;
        sheet->direct = light.colours;
    }
    sheet->lit = bw_duplicate(sheet->direct, count, sizeof *sheet->lit);
    fill_buried(sheet);
}

/// One of the four lattice points round a place, and its weight.
static uint32_t corner_near(const bw_lattice *lattice, const float place[2], uint32_t corner, float *weight)
{
    uint32_t steps[2];
    *weight = 1;
    for (uint32_t way = 0; way < 2; way++) {
        float at = bw_clamp(place[way], 0, (float)(lattice->size[way] - 1)), through = at - (float)(uint32_t)at;
        steps[way] = BW_MIN((uint32_t)at + (corner >> way & 1), lattice->size[way] - 1);
        *weight *= corner >> way & 1 ? through : 1 - through;
    }
    return steps[1] * lattice->size[0] + steps[0];
}

bw_vec3 bw_sheet_light_at(const bw_sheet *sheet, float column, float row)
{
    bw_vec3 sum = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        float weight;
        uint32_t index = corner_near(&sheet->texels, (float[]){column, row}, corner, &weight);
        sum = bw_add_scaled(sum, sheet->lit[index], weight);
    }
    return sum;
}

/// Interpolates among the points that a texel can see. If there are none, the result has no weight.
static average interpolate(const field *light, const bw_shadow_world *walls, const bw_sample *texel,
                           const float place[2])
{
    average mean = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        float weight;
        uint32_t index = corner_near(&light->lattice, place, corner, &weight);
        if (weight > 0 && are_joined(walls, texel, &light->samples[index]))
            include(&mean, light->colours[index], weight);
    }
    return mean;
}

static bw_vec3 gathered_at(const bw_light_baker *lighting, const bw_fan *fan, const bw_sample *sample)
{
    bw_irradiance arrival = {0};
    bw_gather(lighting, fan, sample, &arrival);
    return arrival.colour;
}

/// The light on a coarse lattice, smoothed but for its border. Returns whether there is any.
static bool gather_on_field(const bw_light_baker *lighting, const bw_fan *fan, const bw_shadow_world *walls,
                            field *light)
{
    uint32_t width = light->lattice.size[0], height = light->lattice.size[1];
    float most = 0;
    for (uint32_t i = 0; i < width * height; i++) {
        light->colours[i] = gathered_at(lighting, fan, &light->samples[i]);
        most = fmaxf(most, bw_strongest(light->colours[i]));
    }
    if (most <= 0)
        return false;
    bw_vec3 *smooth = bw_duplicate(light->colours, width * height, sizeof *smooth);
    for (uint32_t row = 1; row + 1 < height; row++)
        for (uint32_t column = 1; column + 1 < width; column++)
            smooth[row * width + column] = smoothed(light, walls, column, row);
    free(light->colours);
    light->colours = smooth;
    return true;
}

static void add_interpolated(const bw_light_baker *lighting, const bw_fan *fan, bw_sheet *sheet)
{
    float step = lighting->options->fast ? DRAFT_GATHER_STEP : FINE_GATHER_STEP;
    field light = field_over(lighting, sheet, bw_lattice_over(sheet, step, 1));
    const bw_lattice *texels = &sheet->texels;
    uint32_t count = gather_on_field(lighting, fan, lighting->occluders, &light) ? bw_lattice_count(texels) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const bw_sample *texel = &sheet->samples[i];
        if (texel->buried)
            continue;
        const uint32_t steps[2] = {i % texels->size[0], i / texels->size[0]};
        float place[2];
        for (int way = 0; way < 2; way++)
            place[way] = (float)((texels->first[way] + (double)steps[way]) / step - light.lattice.first[way]);
        average mean = interpolate(&light, lighting->occluders, texel, place);
        sheet->lit[i] = bw_add(sheet->lit[i], mean.weight > 0 ? result_of(mean) : gathered_at(lighting, fan, texel));
    }
    free_field(&light);
}

void bw_gather_on_sheet(const bw_light_baker *lighting, const bw_fan *fan, bw_sheet *sheet)
{
    uint32_t count = bw_lattice_count(&sheet->texels);
    if (!count)
        return;
    memcpy(sheet->lit, sheet->direct, count * sizeof *sheet->lit);
    if (sheet->charted)
        add_interpolated(lighting, fan, sheet);
    else
        for (uint32_t i = 0; i < count; i++)
            sheet->lit[i] = bw_add(sheet->lit[i], gathered_at(lighting, fan, &sheet->samples[i]));
    fill_buried(sheet);
}
