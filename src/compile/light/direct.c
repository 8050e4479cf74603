// Direct light from point lights, spotlights, area lights and suns (q3map2: LightContributionToSample).
//
// Lights are culled for each face by range and by the PVS, and again for each tile of 8 x 8 samples. A light's
// contribution falls with the square of the distance and the cosine of the angle, and a shadow ray then tests it.
// Neighbouring samples aim at different parts of the light, which gives soft shadows after filtering.
#include "bsp/locate.h"
#include "compile/light/lights.h"

#include <assert.h>

#define MIN_DISTANCE 16.0f   // a point light gets no brighter within this
#define SPOT_EDGE 32.0f      // the width of a spot's soft rim
#define NEAR_AREA_LIGHT 3.0f // within this many times its radius, an area light's shape matters
#define FAINT 3.0f           // a light that gives a tile less is shadowed by a few rays, if they agree
#define MIN_SUN_SPREAD 0.5f

enum { MAX_CLUSTERS = 32, PROBES = 5 };

/// Where each phase aims within a source's width. No two share a row or a column, so a straight shadow gets four steps.
static const float jitter[4][2] = {{-0.75f, -0.25f}, {0.25f, -0.75f}, {-0.25f, 0.75f}, {0.75f, 0.25f}};

typedef struct {
    const bw_bsp *bsp;
    int32_t clusters[MAX_CLUSTERS];
    uint32_t count; ///< past MAX_CLUSTERS, there were too many to list
} cluster_set;

static void add_cluster(void *context, uint32_t leaf)
{
    cluster_set *set = context;
    int32_t cluster = set->bsp->leaves[leaf].cluster;
    if (cluster >= 0 && set->count++ < MAX_CLUSTERS)
        set->clusters[set->count - 1] = cluster;
}

static bool reaches(const bw_light *light, bw_bounds box)
{
    bw_vec3 gap = bw_sub(bw_vec_max(bw_vec_min(light->position, box.max), box.min), light->position);
    if (bw_dot(gap, gap) >= light->range * light->range)
        return false;
    bw_vec3 forward = light->direction;
    bw_vec3 foremost = bw_bounds_corner(box, (forward.x > 0) | (forward.y > 0) << 1 | (forward.z > 0) << 2);
    return light->kind == BW_EMIT_POINT || bw_dot(bw_sub(foremost, light->position), forward) > 0;
}

bool bw_cull_lights(const bw_light_baker *baker, bw_bounds box, bw_indices *lights)
{
    cluster_set set = {.bsp = baker->bsp};
    bw_leaves_in_box(baker->bsp, box, add_cluster, &set);
    lights->count = 0;
    for (uint32_t i = 0; i < baker->lights.count && set.count; i++) {
        const bw_light *light = &baker->lights.items[i];
        if (!reaches(light, box))
            continue;
        bool seen = set.count > MAX_CLUSTERS;
        for (uint32_t k = 0; k < set.count && !seen; k++)
            seen = bw_cluster_visible(baker->bsp, light->cluster, set.clusters[k]);
        if (seen)
            BW_PUSH(*lights, i);
    }
    return set.count > 0;
}

/// A vector whose component along a normal is the form factor from that surface to the area light (Lambert's formula).
static bw_vec3 form_factor_vector(const bw_light *light, bw_vec3 offset)
{
    bw_vec3 corners[4], sum = {0};
    for (int i = 0; i < 4; i++) {
        bw_vec3 edge = bw_add_scaled(offset, light->half_axes[0], i == 1 || i == 2 ? 1 : -1);
        corners[i] = bw_add_scaled(edge, light->half_axes[1], i < 2 ? 1 : -1);
    }
    for (int i = 0; i < 4; i++) {
        bw_vec3 a = corners[i], b = corners[(i + 1) % 4], normal = bw_cross(a, b);
        float sine = bw_length(normal) + 1e-12f;
        sum = bw_add_scaled(sum, normal, atan2f(sine, bw_dot(a, b)) / sine);
    }
    return bw_scale(sum, (float)(0.5 / BW_PI));
}

/// What a light would give with nothing in the way, and from which direction.
static inline float unshadowed_light(const bw_light *light, const bw_sample *sample, bool omnidirectional,
                                     bw_vec3 *direction)
{
    bw_vec3 offset = bw_sub(light->position, sample->position);
    float squared = bw_dot(offset, offset) + 1e-6f, fade = 2 - 2 * squared / (light->range * light->range);
    float ahead = -bw_dot(offset, light->direction);
    if (fade <= 0 || (light->kind != BW_EMIT_POINT && ahead <= 0))
        return 0;
    float distance = sqrtf(squared), amount;
    *direction = bw_scale(offset, 1 / distance);
    if (light->kind == BW_EMIT_AREA) {
        float length = bw_dot(light->half_axes[0], light->half_axes[0]),
              width = bw_dot(light->half_axes[1], light->half_axes[1]);
        amount = light->power * ahead / (distance * squared);
        if (squared < NEAR_AREA_LIGHT * NEAR_AREA_LIGHT * (length + width)) {
            bw_vec3 view = form_factor_vector(light, offset);
            amount = bw_length(view) * light->power * (float)BW_PI / (4 * sqrtf(length * width));
            *direction = bw_normalize(view);
        }
    } else {
        amount = light->linear ? light->power - distance : light->power / BW_MAX(squared, MIN_DISTANCE * MIN_DISTANCE);
    }
    if (light->kind == BW_EMIT_SPOT)
        amount *= bw_clamp((ahead * light->cone - sqrtf(fabsf(squared - ahead * ahead))) / SPOT_EDGE, 0, 1);
    float facing = omnidirectional ? 1 : bw_dot(*direction, sample->normal);
    return amount * (light->linear ? 1 : BW_MIN(fade, 1)) * (light->ignores_angle && facing > 0 ? 1 : facing);
}

/// One light's light on a tile, before shadows.
typedef struct {
    const bw_light_baker *baker;
    const bw_light *light;
    const bw_sample *samples;
    uint32_t blocker;
    uint32_t count; ///< of the samples that it would light
    uint8_t lit[BW_TILE];
    float amounts[BW_TILE], peak;
    bw_vec3 directions[BW_TILE];
} tile_light;

static bw_vec3 trace_shadow(tile_light *tile, uint32_t index)
{
    const bw_sample *sample = &tile->samples[tile->lit[index]];
    const bw_light *light = tile->light;
    bw_vec3 aim = light->position;
    for (int dim = 0; dim < 2 && !tile->baker->options->settings.fast; dim++)
        aim = bw_add_scaled(aim, light->half_axes[dim], jitter[sample->phase][dim]);
    // Stopping short lets a light shine that stands right on a wall.
    aim = bw_add_scaled(aim, tile->directions[index], -BW_SAMPLE_LIFT / 4);
    return bw_shadow_ray(tile->baker->shadows, sample->position, aim, &tile->blocker);
}

/// Whether the middle and the four corners of the lit samples are all shadowed alike.
static bool is_shadow_uniform(tile_light *tile, uint32_t row_length, bw_vec3 *transmittance)
{
    uint32_t probes[PROBES] = {tile->count / 2};
    int32_t best[PROBES] = {0, INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN};
    for (uint32_t i = 0, row_start = 0, row = 0; i < tile->count; i++) {
        for (; tile->lit[i] >= row_start + row_length; row++)
            row_start += row_length;
        int32_t x = (int32_t)(tile->lit[i] - row_start), y = (int32_t)row;
        const int32_t reach[PROBES] = {0, x + y, x - y, y - x, -x - y};
        for (int k = 1; k < PROBES; k++) {
            probes[k] = reach[k] > best[k] ? i : probes[k];
            best[k] = BW_MAX(reach[k], best[k]);
        }
    }
    *transmittance = trace_shadow(tile, probes[0]);
    for (int k = 1; k < PROBES; k++) {
        bw_vec3 change = bw_sub(trace_shadow(tile, probes[k]), *transmittance);
        if (bw_dot(change, change) > 1e-6f)
            return false;
    }
    return true;
}

static void add_light(tile_light *tile, uint32_t count, uint32_t row_length, bw_irradiance *irradiance)
{
    tile->count = 0;
    tile->peak = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bw_sample *sample = &tile->samples[i];
        bool omnidirectional = bw_dot(sample->normal, sample->normal) == 0;
        float amount = sample->occluded
                           ? 0
                           : unshadowed_light(tile->light, sample, omnidirectional, &tile->directions[tile->count]);
        tile->lit[tile->count] = (uint8_t)i;
        tile->amounts[tile->count] = amount;
        tile->count += amount > 0;
        tile->peak = BW_MAX(tile->peak, amount);
    }
    bw_vec3 transmittance = {0};
    bool uniform = row_length && tile->peak < FAINT && tile->count > 2 * PROBES &&
                   is_shadow_uniform(tile, row_length, &transmittance);
    if (uniform && bw_max_channel(transmittance) <= 0)
        return;
    for (uint32_t i = 0; i < tile->count; i++) {
        bw_vec3 colour = bw_multiply(tile->light->colour, uniform ? transmittance : trace_shadow(tile, i));
        bw_add_irradiance(&irradiance[tile->lit[i]], bw_scale(colour, tile->amounts[i]), tile->directions[i]);
    }
}

static void add_sun(const bw_light_baker *baker, const bw_sun *sun, const bw_sample *samples, uint32_t count,
                    bw_irradiance *irradiance)
{
    bw_vec3 tangents[2];
    bw_tangents(sun->direction, tangents);
    float spread = baker->options->settings.fast ? 0 : bw_clamp(sun->spread, MIN_SUN_SPREAD, 45);
    for (uint32_t i = 0; i < count; i++) {
        const bw_sample *sample = &samples[i];
        float facing = bw_dot(sample->normal, sample->normal) == 0 ? 1 : bw_dot(sample->normal, sun->direction);
        if (sample->occluded || facing <= 0)
            continue;
        bw_vec3 aim = sun->direction;
        for (int dim = 0; dim < 2; dim++)
            aim = bw_add_scaled(aim, tangents[dim], jitter[sample->phase][dim] * spread * (float)BW_RADIANS_PER_DEGREE);
        bw_vec3 far = bw_add_scaled(sample->position, aim, baker->world_diameter);
        bw_ray_hit hit = bw_ray_first_hit(baker->shadows, sample->position, far);
        if (hit.shader != BW_NONE && baker->materials[hit.shader].is_sky)
            bw_add_irradiance(&irradiance[i], bw_scale(bw_multiply(sun->colour, hit.transmittance), facing),
                              sun->direction);
    }
}

void bw_add_direct_light(const bw_light_baker *baker, const bw_indices *lights, const bw_sample *samples,
                         uint32_t count, uint32_t row_length, bw_irradiance *irradiance)
{
    assert(count <= BW_TILE);
    bw_bounds box = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        if (!samples[i].occluded)
            box = bw_bounds_add_point(box, samples[i].position);
    if (box.min.x > box.max.x || bw_cancelled(baker->options->settings.cancel))
        return;
    tile_light tile = {.baker = baker, .samples = samples, .blocker = BW_NONE};
    for (uint32_t i = 0; i < lights->count; i++) {
        tile.light = &baker->lights.items[lights->items[i]];
        if (reaches(tile.light, box))
            add_light(&tile, count, row_length, irradiance);
    }
    for (uint32_t i = 0; i < baker->suns.count; i++)
        add_sun(baker, &baker->suns.items[i], samples, count, irradiance);
}
