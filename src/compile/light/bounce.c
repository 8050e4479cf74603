// Indirect light: radiosity by gathering (q3map2's -bounce does the same job by turning lit faces into lights).
//
// Each sample casts a fixed set of rays over its hemisphere, and averages what they hit: the sky, or the light that a
// surface reflected in the last pass. That light is cached in a spatial hash, as one colour for each voxel and each of
// six directions, so a ray needs only the point and the normal of its hit.
#include "base/random.h"
#include "compile/light/lights.h"

#define PATCH_SIZE 16.0f
#define GOLDEN_ANGLE 2.399963229728653

enum { PHASES = 4 };

typedef struct bw_voxel {
    uint64_t key; ///< 0 if the slot is free
    bw_vec3 sum;
    float area;
} voxel;

bw_ray_set bw_make_ray_set(uint32_t count, bool for_surfaces)
{
    // One Fibonacci spiral is dealt out to the phases in turn, so each is even and so are all four together.
    bw_ray_set ray_set = {BW_NEW(bw_vec3, PHASES * count), count};
    for (uint32_t i = 0; i < PHASES * count; i++) {
        double share = (i + 0.5) / (PHASES * count), height = for_surfaces ? sqrt(1 - share) : 1 - 2 * share;
        uint32_t phase = i % PHASES, step = i / PHASES;
        double radius = sqrt(1 - height * height), angle = step * GOLDEN_ANGLE + phase * (2 * BW_PI / PHASES);
        ray_set.directions[phase * count + step] =
            (bw_vec3){(float)(radius * cos(angle)), (float)(radius * sin(angle)), (float)height};
    }
    return ray_set;
}

static uint64_t key_of(const bw_radiosity_cache *cache, bw_vec3 point, bw_vec3 normal)
{
    uint64_t key = bw_major_direction(normal) + 1;
    // The offset keeps walls, which stand at round numbers, away from the voxels' sides.
    for (int axis = 0; axis < 3; axis++)
        key = key << 20 |
              ((uint64_t)(int64_t)((bw_component(point, axis) * (double)cache->voxels_per_unit) + 0x1p30 + 0.137) &
               0xfffff);
    return key;
}

static voxel *find_slot(const bw_radiosity_cache *cache, uint64_t key)
{
    uint64_t slot = bw_hash64(key);
    for (;; slot++) {
        voxel *found = &cache->slots[slot & (cache->capacity - 1)];
        if (found->key == key || !found->key)
            return found;
    }
}

static void grow(bw_radiosity_cache *cache)
{
    voxel *old = cache->slots;
    uint32_t old_capacity = cache->capacity;
    cache->capacity = BW_MAX(2 * old_capacity, 1024);
    cache->slots = BW_NEW(voxel, cache->capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *find_slot(cache, old[i].key) = old[i];
    free(old);
}

typedef struct {
    bw_radiosity_cache *cache;
    const bw_chart *chart;
    bw_vec3 albedo;
} reflector;

static void cache_patch(void *context, const bw_radiosity_patch *patch)
{
    const reflector *from = context;
    bw_radiosity_cache *cache = from->cache;
    if (2 * cache->count >= cache->capacity)
        grow(cache);
    uint64_t key = key_of(cache, patch->centre, patch->normal);
    voxel *slot = find_slot(cache, key);
    bw_vec3 light = bw_clamp_colour(bw_chart_light_at(from->chart, patch->uv[0], patch->uv[1]));
    cache->count += !slot->key;
    *slot =
        (voxel){key, bw_add_scaled(slot->sum, bw_multiply(light, from->albedo), patch->area), slot->area + patch->area};
}

void bw_cache_radiosity(bw_light_baker *baker)
{
    float size = bw_radiosity_patch_size(baker, PATCH_SIZE);
    free(baker->cache.slots);
    baker->cache = (bw_radiosity_cache){.voxels_per_unit = 0.5f / size};
    grow(&baker->cache);
    for (uint32_t i = 0; i < baker->bsp->face_count; i++) {
        reflector from = {&baker->cache, &baker->charts[i], baker->materials[baker->bsp->faces[i].shader].albedo};
        if (from.chart->lit && !from.chart->model && bw_max_channel(from.albedo) > 0)
            bw_subdivide_chart(from.chart, size, cache_patch, &from);
    }
}

static bw_vec3 radiance_along(const bw_light_baker *baker, bw_vec3 from, bw_vec3 direction)
{
    bw_ray_hit hit = bw_ray_first_hit(baker->shadows, from, bw_add_scaled(from, direction, baker->world_diameter));
    if (hit.shader == BW_NONE)
        return (bw_vec3){0};
    if (baker->materials[hit.shader].is_sky)
        return bw_multiply(baker->materials[hit.shader].emission, hit.transmittance);
    if (!baker->cache.slots || bw_dot(hit.normal, direction) > 0)
        return (bw_vec3){0};
    const voxel *cached = find_slot(&baker->cache, key_of(&baker->cache, hit.point, hit.normal));
    return cached->area > 0 ? bw_scale(bw_multiply(cached->sum, hit.transmittance), 1 / cached->area) : (bw_vec3){0};
}

void bw_add_indirect_light(const bw_light_baker *baker, const bw_sample *sample, bw_irradiance *irradiance)
{
    if (sample->occluded || bw_cancelled(baker->options->settings.cancel))
        return;
    bw_axes frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    // With no normal, the whole sphere counts in full: four times what a surface gets from its half.
    float weight = 4 / (float)baker->rays.count;
    if (bw_dot(sample->normal, sample->normal) > 0) {
        bw_vec3 tangents[2];
        bw_tangents(sample->normal, tangents);
        frame = (bw_axes){tangents[0], tangents[1], sample->normal};
        weight /= 4;
    }
    for (uint32_t i = 0; i < baker->rays.count; i++) {
        bw_vec3 direction = bw_rotate(frame, baker->rays.directions[sample->phase * baker->rays.count + i]);
        bw_add_irradiance(irradiance, bw_scale(radiance_along(baker, sample->position, direction), weight), direction);
    }
}
