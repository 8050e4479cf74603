// The light grid (Quake III: R_SetupEntityLightingGrid).
//
// The compiler stores an ambient colour, a directed colour and a direction at each point of a coarse grid. The light at
// a place is a trilinear blend of the eight points round it, without those that are inside walls.
#include "bsp/light_grid.h"

#define AMBIENT_SHARE 0.6f
#define MIN_AMBIENT (32.0f / 255)
#define WITHOUT_GRID (150.0f / 255)

bw_grid_layout bw_grid_layout_of(bw_bounds world, const bw_entity *worldspawn)
{
    const bw_vec3 usual = {64, 64, 128};
    bw_grid_layout layout = {.spacing = bw_entity_vector(worldspawn, "gridsize", usual)};
    if (layout.spacing.x < 1 || layout.spacing.y < 1 || layout.spacing.z < 1)
        layout.spacing = usual;
    // In floats, as the map's compiler worked: doubles can give another count.
    for (int axis = 0; axis < 3; axis++) {
        float spacing = bw_component(layout.spacing, axis);
        float first = ceilf(bw_component(world.min, axis) / spacing),
              last = floorf(bw_component(world.max, axis) / spacing);
        layout.origin = bw_add(layout.origin, bw_axis_vector(axis, first * spacing));
        layout.counts[axis] = (uint32_t)bw_clamp(last - first + 1, 0, 1 << 21);
    }
    return layout;
}

static bw_vec3 colour_of(const uint8_t stored[3], bw_brightness brightness)
{
    uint8_t shown[3];
    bw_brighten(stored, brightness.shift, brightness.scale, shown);
    return bw_scale((bw_vec3){shown[0], shown[1], shown[2]}, 1.0f / 255);
}

static bw_vec3 direction_of(const bw_grid_cell *cell)
{
    const float step = (float)(2 * BW_PI / 256);
    float polar = (float)cell->polar * step, azimuth = (float)cell->azimuth * step;
    return (bw_vec3){cosf(azimuth) * sinf(polar), sinf(azimuth) * sinf(polar), cosf(polar)};
}

// One of the eight cells round the point, or NULL if it is off the grid or in a wall.
static const bw_grid_cell *corner_cell(const bw_bsp *bsp, const bw_grid_layout *layout, bw_vec3 point, int corner,
                                       float *weight)
{
    uint32_t index = 0;
    *weight = 1;
    for (int axis = 2; axis >= 0; axis--) {
        float place = bw_component(bw_sub(point, layout->origin), axis) / bw_component(layout->spacing, axis);
        uint32_t upper = (uint32_t)corner >> axis & 1, count = layout->counts[axis];
        uint32_t step = (uint32_t)bw_clamp(floorf(place), 0, (float)count - 1) + upper;
        if (step >= count)
            return NULL;
        *weight *= upper ? place - floorf(place) : 1 - (place - floorf(place));
        index = index * count + step;
    }
    const bw_grid_cell *cell = &bsp->grid[index];
    return cell->ambient[0] || cell->ambient[1] || cell->ambient[2] ? cell : NULL;
}

static bw_grid_light sample(const bw_bsp *bsp, const bw_grid_layout *layout, bw_brightness brightness, bw_vec3 point)
{
    bw_grid_light sum = {0};
    float total = 0;
    for (int corner = 0; corner < 8; corner++) {
        float weight;
        const bw_grid_cell *cell = corner_cell(bsp, layout, point, corner, &weight);
        if (!cell)
            continue;
        total += weight;
        sum.ambient = bw_add_scaled(sum.ambient, colour_of(cell->ambient, brightness), weight);
        sum.directed = bw_add_scaled(sum.directed, colour_of(cell->directed, brightness), weight);
        sum.direction = bw_add_scaled(sum.direction, direction_of(cell), weight);
    }
    float scale = total > 0 && total < 0.99f ? 1 / total : 1;
    return (bw_grid_light){bw_scale(sum.ambient, AMBIENT_SHARE * scale), bw_scale(sum.directed, scale), sum.direction};
}

bw_grid_light bw_grid_light_at(const bw_bsp *bsp, const bw_grid_layout *layout, bw_brightness brightness, bw_vec3 point)
{
    const bw_vec3 white = {1, 1, 1};
    bw_grid_light light = {bw_scale(white, WITHOUT_GRID), bw_scale(white, WITHOUT_GRID), {0.45f, 0.3f, 0.9f}};
    if (bsp->grid_count && (uint64_t)layout->counts[0] * layout->counts[1] * layout->counts[2] == bsp->grid_count)
        light = sample(bsp, layout, brightness, point);
    light.ambient = bw_vec_min(bw_add_scaled(light.ambient, white, MIN_AMBIENT), white);
    light.direction = bw_normalize(light.direction);
    return light;
}
