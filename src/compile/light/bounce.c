// Soft light: a fan of rays finds the sky, and what other surfaces reflect. That is kept as one colour for each cube
// of space and each of six directions, so a ray needs only the point and the normal of what it meets.
#include "base/random.h"
#include "compile/light/baker.h"

#define CRUMB_SIZE 16.0f
#define GOLDEN_ANGLE 2.399963229728653

enum { PHASES = 4 };

typedef struct {
    uint64_t key; ///< 0 if the slot is free
    bw_vec3 sum;
    float area;
} cube;

struct bw_bounce {
    cube *slots;
    uint32_t capacity, count; ///< the capacity is a power of two
    float cubes_per_unit;
};

bw_fan bw_fan_of(uint32_t count, bool for_surfaces)
{
    // One spiral is dealt out to the phases in turn, so each is even and so are all four together.
    bw_fan fan = {BW_NEW(bw_vec3, PHASES * count), count};
    for (uint32_t i = 0; i < PHASES * count; i++) {
        double share = (i + 0.5) / (PHASES * count), height = for_surfaces ? sqrt(1 - share) : 1 - 2 * share;
        uint32_t phase = i % PHASES, step = i / PHASES;
        double radius = sqrt(1 - height * height), angle = step * GOLDEN_ANGLE + phase * (2 * BW_PI / PHASES);
        fan.directions[phase * count + step] =
            (bw_vec3){(float)(radius * cos(angle)), (float)(radius * sin(angle)), (float)height};
    }
    return fan;
}

static uint64_t key_of(const bw_bounce *bounce, bw_vec3 point, bw_vec3 normal)
{
    uint64_t key = bw_main_way(normal) + 1;
    // The offset keeps walls, which stand at round numbers, away from the cubes' sides.
    for (int axis = 0; axis < 3; axis++)
        key = key << 20 |
              ((uint64_t)(int64_t)((bw_component(point, axis) * (double)bounce->cubes_per_unit) + 0x1p30 + 0.137) &
               0xfffff);
    return key;
}

static cube *slot_for(const bw_bounce *bounce, uint64_t key)
{
    uint64_t slot = bw_hash64(key);
    for (;; slot++) {
        cube *found = &bounce->slots[slot & (bounce->capacity - 1)];
        if (found->key == key || !found->key)
            return found;
    }
}

static void grow(bw_bounce *bounce)
{
    cube *old = bounce->slots;
    uint32_t old_capacity = bounce->capacity;
    bounce->capacity = BW_MAX(2 * old_capacity, 1024);
    bounce->slots = BW_NEW(cube, bounce->capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *slot_for(bounce, old[i].key) = old[i];
    free(old);
}

typedef struct {
    bw_bounce *bounce;
    const bw_sheet *sheet;
    bw_vec3 reflects;
} reflector;

static void reflect_crumb(void *context, const bw_crumb *crumb)
{
    const reflector *from = context;
    bw_bounce *bounce = from->bounce;
    if (2 * bounce->count >= bounce->capacity)
        grow(bounce);
    uint64_t key = key_of(bounce, crumb->middle, crumb->normal);
    cube *slot = slot_for(bounce, key);
    bw_vec3 light = bw_storable(bw_sheet_light_at(from->sheet, crumb->place[0], crumb->place[1]));
    bounce->count += !slot->key;
    *slot = (cube){key, bw_add_scaled(slot->sum, bw_multiply(light, from->reflects), crumb->area),
                   slot->area + crumb->area};
}

void bw_reflect(bw_light_baker *lighting)
{
    float size = bw_crumb_size(lighting, CRUMB_SIZE);
    bw_bounce_destroy(lighting->bounce);
    lighting->bounce = BW_NEW(bw_bounce, 1);
    lighting->bounce->cubes_per_unit = 0.5f / size;
    grow(lighting->bounce);
    for (uint32_t i = 0; i < lighting->bsp->face_count; i++) {
        reflector from = {lighting->bounce, &lighting->sheets[i],
                          lighting->finishes[lighting->bsp->faces[i].shader].reflects};
        if (from.sheet->lit && !from.sheet->model && bw_strongest(from.reflects) > 0)
            bw_crumble(from.sheet, size, reflect_crumb, &from);
    }
}

void bw_bounce_destroy(bw_bounce *bounce)
{
    if (bounce)
        free(bounce->slots);
    free(bounce);
}

static bw_vec3 light_seen(const bw_light_baker *lighting, bw_vec3 from, bw_vec3 direction)
{
    bw_ray_hit sight = bw_ray_first_hit(lighting->occluders, from, bw_add_scaled(from, direction, lighting->across));
    if (sight.shader == BW_NONE)
        return (bw_vec3){0};
    if (lighting->finishes[sight.shader].is_sky)
        return bw_multiply(lighting->finishes[sight.shader].glow, sight.transmittance);
    if (!lighting->bounce || bw_dot(sight.normal, direction) > 0)
        return (bw_vec3){0};
    const cube *met = slot_for(lighting->bounce, key_of(lighting->bounce, sight.point, sight.normal));
    return met->area > 0 ? bw_scale(bw_multiply(met->sum, sight.transmittance), 1 / met->area) : (bw_vec3){0};
}

void bw_gather(const bw_light_baker *lighting, const bw_fan *fan, const bw_sample *sample, bw_irradiance *arrival)
{
    if (sample->buried)
        return;
    bw_axes frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    // In the air, the whole sphere counts in full: four times what a surface gets from its half.
    float weight = 4 / (float)fan->count;
    if (bw_dot(sample->normal, sample->normal) > 0) {
        bw_vec3 tangents[2];
        bw_tangents(sample->normal, tangents);
        frame = (bw_axes){tangents[0], tangents[1], sample->normal};
        weight /= 4;
    }
    for (uint32_t i = 0; i < fan->count; i++) {
        bw_vec3 direction = bw_rotate(frame, fan->directions[sample->phase * fan->count + i]);
        bw_arrive(arrival, bw_scale(light_seen(lighting, sample->position, direction), weight), direction);
    }
}
