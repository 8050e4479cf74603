// Light that comes straight from lamps and suns.
#include "bsp/locate.h"
#include "compile/light/baker.h"

#define NEAREST 16.0f   // a point lamp gets no brighter within this
#define SPOT_EDGE 32.0f // the width of a spot's soft rim
#define NEAR_PANEL 3.0f // within this many times its radius, a panel's shape matters
#define FAINT 3.0f      // a lamp that gives a tile less is shadowed by a few rays, if they agree
#define MIN_SUN_SPREAD 0.5f

enum { MAX_CLUSTERS = 32, PROBES = 5 };

/// Where each phase aims within a source's width. No two share a row or a column, so a straight shadow gets four steps.
static const float aims[4][2] = {{-0.75f, -0.25f}, {0.25f, -0.75f}, {-0.25f, 0.75f}, {0.75f, 0.25f}};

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

static bool reaches(const bw_lamp *lamp, bw_bounds box)
{
    bw_vec3 gap = bw_sub(bw_vec_max(bw_vec_min(lamp->position, box.max), box.min), lamp->position);
    if (bw_dot(gap, gap) >= lamp->range * lamp->range)
        return false;
    bw_vec3 way = lamp->direction;
    bw_vec3 foremost = bw_bounds_corner(box, (way.x > 0) | (way.y > 0) << 1 | (way.z > 0) << 2);
    return lamp->kind == BW_LAMP_POINT || bw_dot(bw_sub(foremost, lamp->position), way) > 0;
}

bool bw_lamps_near(const bw_light_baker *lighting, bw_bounds box, bw_lamp_list *lamps)
{
    cluster_set set = {.bsp = lighting->bsp};
    bw_leaves_in_box(lighting->bsp, box, add_cluster, &set);
    lamps->count = 0;
    for (uint32_t i = 0; i < lighting->lamps.count && set.count; i++) {
        const bw_lamp *lamp = &lighting->lamps.items[i];
        if (!reaches(lamp, box))
            continue;
        bool seen = set.count > MAX_CLUSTERS;
        for (uint32_t k = 0; k < set.count && !seen; k++)
            seen = bw_cluster_visible(lighting->bsp, lamp->cluster, set.clusters[k]);
        if (seen)
            BW_PUSH(*lamps, i);
    }
    return set.count > 0;
}

/// A vector whose part along a normal is the share of that surface's view which the panel fills (Lambert's formula).
static bw_vec3 view_of_panel(const bw_lamp *panel, bw_vec3 offset)
{
    bw_vec3 corners[4], sum = {0};
    for (int i = 0; i < 4; i++) {
        bw_vec3 edge = bw_add_scaled(offset, panel->halves[0], i == 1 || i == 2 ? 1 : -1);
        corners[i] = bw_add_scaled(edge, panel->halves[1], i < 2 ? 1 : -1);
    }
    for (int i = 0; i < 4; i++) {
        bw_vec3 a = corners[i], b = corners[(i + 1) % 4], square = bw_cross(a, b);
        float sine = bw_length(square) + 1e-12f;
        sum = bw_add_scaled(sum, square, atan2f(sine, bw_dot(a, b)) / sine);
    }
    return bw_scale(sum, (float)(0.5 / BW_PI));
}

/// What a lamp would give with nothing in the way, and from which direction.
static inline float amount_from(const bw_lamp *lamp, const bw_sample *sample, bool in_air, bw_vec3 *direction)
{
    bw_vec3 offset = bw_sub(lamp->position, sample->position);
    float squared = bw_dot(offset, offset) + 1e-6f, fade = 2 - 2 * squared / (lamp->range * lamp->range);
    float ahead = -bw_dot(offset, lamp->direction);
    if (fade <= 0 || (lamp->kind != BW_LAMP_POINT && ahead <= 0))
        return 0;
    float distance = sqrtf(squared), amount;
    *direction = bw_scale(offset, 1 / distance);
    if (lamp->kind == BW_LAMP_PANEL) {
        float length = bw_dot(lamp->halves[0], lamp->halves[0]), width = bw_dot(lamp->halves[1], lamp->halves[1]);
        amount = lamp->power * ahead / (distance * squared);
        if (squared < NEAR_PANEL * NEAR_PANEL * (length + width)) {
            bw_vec3 view = view_of_panel(lamp, offset);
            amount = bw_length(view) * lamp->power * (float)BW_PI / (4 * sqrtf(length * width));
            *direction = bw_normalize(view);
        }
    } else {
        amount = lamp->linear ? lamp->power - distance : lamp->power / BW_MAX(squared, NEAREST * NEAREST);
    }
    if (lamp->kind == BW_LAMP_SPOT)
        amount *= bw_clamp((ahead * lamp->cone - sqrtf(fabsf(squared - ahead * ahead))) / SPOT_EDGE, 0, 1);
    float facing = in_air ? 1 : bw_dot(*direction, sample->normal);
    return amount * (lamp->linear ? 1 : BW_MIN(fade, 1)) * (lamp->ignores_angle && facing > 0 ? 1 : facing);
}

/// One lamp's light on a tile, before shadows.
typedef struct {
    const bw_light_baker *lighting;
    const bw_lamp *lamp;
    const bw_sample *samples;
    uint32_t blocker;
    uint32_t count; ///< of the samples that it would light
    uint8_t lit[BW_TILE];
    float amounts[BW_TILE], peak;
    bw_vec3 directions[BW_TILE];
} beam;

static bw_vec3 passes_to(beam *light, uint32_t index)
{
    const bw_sample *sample = &light->samples[light->lit[index]];
    const bw_lamp *lamp = light->lamp;
    bw_vec3 aim = lamp->position;
    for (int way = 0; way < 2 && !light->lighting->options->fast; way++)
        aim = bw_add_scaled(aim, lamp->halves[way], aims[sample->phase][way]);
    // Stopping short lets a lamp shine that stands right on a wall.
    aim = bw_add_scaled(aim, light->directions[index], -BW_LIFT / 4);
    return bw_shadow_ray(light->lighting->occluders, sample->position, aim, &light->blocker);
}

/// Whether the middle and the four corners of what the beam lights are all shadowed alike.
static bool is_even(beam *light, uint32_t row_length, bw_vec3 *passes)
{
    uint32_t probes[PROBES] = {light->count / 2};
    int32_t best[PROBES] = {0, INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN};
    for (uint32_t i = 0, row_start = 0, row = 0; i < light->count; i++) {
        for (; light->lit[i] >= row_start + row_length; row++)
            row_start += row_length;
        int32_t x = (int32_t)(light->lit[i] - row_start), y = (int32_t)row;
        const int32_t reach[PROBES] = {0, x + y, x - y, y - x, -x - y};
        for (int k = 1; k < PROBES; k++) {
            probes[k] = reach[k] > best[k] ? i : probes[k];
            best[k] = BW_MAX(reach[k], best[k]);
        }
    }
    *passes = passes_to(light, probes[0]);
    for (int k = 1; k < PROBES; k++) {
        bw_vec3 change = bw_sub(passes_to(light, probes[k]), *passes);
        if (bw_dot(change, change) > 1e-6f)
            return false;
    }
    return true;
}

static void shine_lamp(beam *light, uint32_t count, uint32_t row_length, bw_irradiance *arrivals)
{
    light->count = 0;
    light->peak = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bw_sample *sample = &light->samples[i];
        bool in_air = bw_dot(sample->normal, sample->normal) == 0;
        float amount = sample->buried ? 0 : amount_from(light->lamp, sample, in_air, &light->directions[light->count]);
        light->lit[light->count] = (uint8_t)i;
        light->amounts[light->count] = amount;
        light->count += amount > 0;
        light->peak = BW_MAX(light->peak, amount);
    }
    bw_vec3 passes = {0};
    bool even = row_length && light->peak < FAINT && light->count > 2 * PROBES && is_even(light, row_length, &passes);
    if (even && bw_strongest(passes) <= 0)
        return;
    for (uint32_t i = 0; i < light->count; i++) {
        bw_vec3 colour = bw_multiply(light->lamp->colour, even ? passes : passes_to(light, i));
        bw_arrive(&arrivals[light->lit[i]], bw_scale(colour, light->amounts[i]), light->directions[i]);
    }
}

static void shine_sun(const bw_light_baker *lighting, const bw_sun *sun, const bw_sample *samples, uint32_t count,
                      bw_irradiance *arrivals)
{
    bw_vec3 tangents[2];
    bw_tangents(sun->direction, tangents);
    float spread = lighting->options->fast ? 0 : bw_clamp(sun->spread, MIN_SUN_SPREAD, 45);
    for (uint32_t i = 0; i < count; i++) {
        const bw_sample *sample = &samples[i];
        float facing = bw_dot(sample->normal, sample->normal) == 0 ? 1 : bw_dot(sample->normal, sun->direction);
        if (sample->buried || facing <= 0)
            continue;
        bw_vec3 aim = sun->direction;
        for (int way = 0; way < 2; way++)
            aim = bw_add_scaled(aim, tangents[way], aims[sample->phase][way] * spread * (float)BW_RADIANS_PER_DEGREE);
        bw_vec3 far = bw_add_scaled(sample->position, aim, lighting->across);
        bw_ray_hit sight = bw_ray_first_hit(lighting->occluders, sample->position, far);
        if (sight.shader != BW_NONE && lighting->finishes[sight.shader].is_sky)
            bw_arrive(&arrivals[i], bw_scale(bw_multiply(sun->colour, sight.transmittance), facing), sun->direction);
    }
}

void bw_shine(const bw_light_baker *lighting, const bw_lamp_list *lamps, const bw_sample *samples, uint32_t count,
              uint32_t row_length, bw_irradiance *arrivals)
{
    bw_bounds box = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        if (!samples[i].buried)
            box = bw_bounds_add_point(box, samples[i].position);
    if (box.min.x > box.max.x)
        return;
    beam light = {.lighting = lighting, .samples = samples, .blocker = BW_NONE};
    for (uint32_t i = 0; i < lamps->count; i++) {
        light.lamp = &lighting->lamps.items[lamps->items[i]];
        if (reaches(light.lamp, box))
            shine_lamp(&light, count, row_length, arrivals);
    }
    for (uint32_t i = 0; i < lighting->suns.count; i++)
        shine_sun(lighting, &lighting->suns.items[i], samples, count, arrivals);
}
