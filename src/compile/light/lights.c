// Collects the light sources: light entities, emissive faces, the sky's suns, and the worldspawn's ambient light
// (q3map2: CreateEntityLights, CreateSurfaceLights).
#include "compile/light/lights.h"
#include "base/limits.h"
#include "bsp/locate.h"

/// Stored light at a distance of 1, for each unit of `intensity`.
#define POINT_SCALE 7500.0f
/// A linear light loses 1 for each unit, and starts with this much for each unit of `intensity`.
#define LINEAR_SCALE (POINT_SCALE / 8000)
/// A light has faded out where it would give this much.
#define CUTOFF 1.0f

#define DEFAULT_INTENSITY 300.0f
#define DEFAULT_RADIUS 64.0f
#define SPOT_MARGIN 16.0f
#define FALLBACK_AMBIENT 48.0f

enum { LINEAR_FLAG = 1, NO_ANGLE_FLAG = 2, MAX_SUNS = 16 };

static void aim_spot(const bw_light_baker *baker, const bw_entity *entity, bw_light *light)
{
    const bw_entities *entities = baker->entities;
    const char *name = bw_entity_value(entity, "target");
    if (!name)
        return;
    uint32_t target = bw_entities_find(entities, 0, "targetname", name);
    if (target == BW_NONE) {
        bw_notes_add(baker->options->notes, BW_WARNING, "missing-target", "light",
                     "the light at %g %g %g targets \"%s\", which does not exist, so it shines all round",
                     (double)light->position.x, (double)light->position.y, (double)light->position.z, name);
        return;
    }
    bw_vec3 to_target = bw_sub(bw_entity_vector(&entities->items[target], "origin", (bw_vec3){0}), light->position);
    if (bw_length(to_target) < 0.01f)
        return;
    float radius = bw_entity_number(entity, "radius", 0);
    light->kind = BW_EMIT_SPOT;
    light->direction = bw_normalize(to_target);
    light->cone = ((radius > 0 ? radius : DEFAULT_RADIUS) + SPOT_MARGIN) / bw_length(to_target);
}

static void add_entity_light(bw_light_baker *baker, const bw_entity *entity)
{
    float intensity = bw_entity_number(entity, "_light", bw_entity_number(entity, "light", 0));
    float scale = bw_entity_number(entity, "scale", 0);
    intensity = (intensity != 0 ? intensity : DEFAULT_INTENSITY) * (scale != 0 ? scale : 1);
    uint32_t flags = bw_entity_flags(entity);
    bw_light light = {
        .position = bw_entity_vector(entity, "origin", (bw_vec3){0}),
        .colour =
            bw_scale(bw_normalize_colour(bw_entity_vector(entity, "_color", (bw_vec3){0})), intensity < 0 ? -1 : 1),
        .power = fabsf(intensity) * (flags & LINEAR_FLAG ? LINEAR_SCALE : POINT_SCALE),
        .linear = flags & LINEAR_FLAG,
        .ignores_angle = flags & (LINEAR_FLAG | NO_ANGLE_FLAG),
    };
    light.range = light.linear ? light.power : sqrtf(light.power / CUTOFF);
    aim_spot(baker, entity, &light);
    BW_PUSH(baker->lights, light);
}

static void add_suns(bw_light_baker *baker, const bw_compile_hints *hints)
{
    for (uint32_t i = 0; i < hints->sun_count && baker->suns.count < MAX_SUNS; i++) {
        bw_sun sun = hints->suns[i];
        // A sun's colour has a length of 1, unlike a light's.
        sun.colour =
            bw_scale(bw_normalize(bw_normalize_colour(sun.colour)), bw_clamp(sun.intensity, 0, BW_LIMIT_COORDINATE));
        if (bw_max_channel(sun.colour) > 0 && bw_finite(sun.direction))
            BW_PUSH(baker->suns, sun);
    }
}

static void add_skies(bw_light_baker *baker)
{
    for (uint32_t i = 0; i < baker->bsp->shader_count; i++) {
        const bw_light_material *info = &baker->materials[i];
        bool repeated = false;
        for (uint32_t k = 0; k < i && info->is_sky; k++)
            repeated |= baker->materials[k].material == info->material;
        if (!info->is_sky || repeated)
            continue;
        baker->sky_emits |= bw_max_channel(info->emission) > 0;
        add_suns(baker, &info->material->hints);
    }
}

void bw_find_lights(bw_light_baker *baker)
{
    const bw_bsp *bsp = baker->bsp;
    const bw_entities *entities = baker->entities;
    for (uint32_t i = 0; i < entities->count; i++)
        if (bw_text_is(bw_text_of(entities->items[i].class_name), "light"))
            add_entity_light(baker, &entities->items[i]);
    float min_size = bw_radiosity_patch_size(baker, 1);
    for (uint32_t i = 0; i < bsp->face_count; i++)
        bw_add_area_lights(baker, i, min_size);
    for (uint32_t i = 0; i < baker->lights.count; i++)
        baker->lights.items[i].cluster = bsp->leaves[bw_leaf_at(bsp, baker->lights.items[i].position)].cluster;
    add_skies(baker);

    const bw_entity *world = bw_worldspawn(entities);
    bw_vec3 colour = bw_world_colour(baker);
    float ambient = bw_entity_number(world, "_ambient", bw_entity_number(world, "ambient", 0));
    if (!baker->lights.count && !baker->suns.count && !baker->sky_emits && ambient <= 0 &&
        bw_max_channel(bw_min_light(baker, "_minlight")) <= 0) {
        bw_notes_add(baker->options->notes, BW_NOTE, "no-lamps", "worldspawn",
                     "the map has no source of light, so it is lit evenly");
        ambient = FALLBACK_AMBIENT;
        colour = bw_normalize_colour(colour);
    }
    baker->ambient = bw_scale(colour, ambient);
}
