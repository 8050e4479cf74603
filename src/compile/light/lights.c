// Reads the light entities, the worldspawn and the sky.
#include "base/limits.h"
#include "bsp/locate.h"
#include "compile/light/baker.h"

/// Stored light at a distance of 1, for each unit of `light`.
#define POINT_SCALE 7500.0f
/// A linear lamp loses 1 for each unit, and starts with this much for each unit of `light`.
#define LINEAR_SCALE (POINT_SCALE / 8000)
/// A lamp has faded out where it would give this much.
#define FAINTEST 1.0f

#define USUAL_LIGHT 300.0f
#define USUAL_RADIUS 64.0f
#define SPOT_MARGIN 16.0f
#define WITHOUT_LAMPS 48.0f

enum { LINEAR_FLAG = 1, NO_ANGLE_FLAG = 2, MAX_SUNS = 16 };

static void aim_spot(const bw_light_baker *lighting, const bw_entity *entity, bw_lamp *lamp)
{
    const bw_entities *entities = lighting->options->entities;
    const char *name = bw_entity_value(entity, "target");
    if (!name)
        return;
    uint32_t target = bw_entities_find(entities, 0, "targetname", name);
    if (target == BW_NONE) {
        bw_notes_add(lighting->options->notes, BW_WARNING, "missing-target", "light",
                     "the light at %g %g %g targets \"%s\", which does not exist, so it shines all round",
                     (double)lamp->position.x, (double)lamp->position.y, (double)lamp->position.z, name);
        return;
    }
    bw_vec3 way = bw_sub(bw_entity_vector(&entities->items[target], "origin", (bw_vec3){0}), lamp->position);
    if (bw_length(way) < 0.01f)
        return;
    float radius = bw_entity_number(entity, "radius", 0);
    lamp->kind = BW_LAMP_SPOT;
    lamp->direction = bw_normalize(way);
    lamp->cone = ((radius > 0 ? radius : USUAL_RADIUS) + SPOT_MARGIN) / bw_length(way);
}

static void add_entity_lamp(bw_light_baker *lighting, const bw_entity *entity)
{
    float light = bw_entity_number(entity, "_light", bw_entity_number(entity, "light", 0));
    float scale = bw_entity_number(entity, "scale", 0);
    light = (light != 0 ? light : USUAL_LIGHT) * (scale != 0 ? scale : 1);
    uint32_t flags = bw_entity_flags(entity);
    bw_lamp lamp = {
        .position = bw_entity_vector(entity, "origin", (bw_vec3){0}),
        .colour = bw_scale(bw_hue(bw_entity_vector(entity, "_color", (bw_vec3){0})), light < 0 ? -1 : 1),
        .power = fabsf(light) * (flags & LINEAR_FLAG ? LINEAR_SCALE : POINT_SCALE),
        .linear = flags & LINEAR_FLAG,
        .ignores_angle = flags & (LINEAR_FLAG | NO_ANGLE_FLAG),
    };
    lamp.range = lamp.linear ? lamp.power : sqrtf(lamp.power / FAINTEST);
    aim_spot(lighting, entity, &lamp);
    BW_PUSH(lighting->lamps, lamp);
}

static void add_suns(bw_light_baker *lighting, const bw_compile_hints *hints)
{
    for (uint32_t i = 0; i < hints->sun_count && lighting->suns.count < MAX_SUNS; i++) {
        bw_sun sun = hints->suns[i];
        // A sun's colour has a length of 1, unlike a lamp's.
        sun.colour = bw_scale(bw_normalize(bw_hue(sun.colour)), bw_clamp(sun.intensity, 0, BW_LIMIT_COORDINATE));
        if (bw_strongest(sun.colour) > 0 && bw_finite(sun.direction))
            BW_PUSH(lighting->suns, sun);
    }
}

static void add_skies(bw_light_baker *lighting)
{
    for (uint32_t i = 0; i < lighting->bsp->shader_count; i++) {
        const bw_light_material *finish = &lighting->finishes[i];
        bool repeated = false;
        for (uint32_t k = 0; k < i && finish->is_sky; k++)
            repeated |= lighting->finishes[k].material == finish->material;
        if (!finish->is_sky || repeated)
            continue;
        lighting->sky_glows |= bw_strongest(finish->glow) > 0;
        add_suns(lighting, &finish->material->hints);
    }
}

void bw_find_lamps(bw_light_baker *lighting)
{
    const bw_bsp *bsp = lighting->bsp;
    const bw_entities *entities = lighting->options->entities;
    for (uint32_t i = 0; i < entities->count; i++)
        if (bw_text_is(bw_text_of(entities->items[i].class_name), "light"))
            add_entity_lamp(lighting, &entities->items[i]);
    float least_size = bw_crumb_size(lighting, 1);
    for (uint32_t i = 0; i < bsp->face_count; i++)
        bw_add_glow(lighting, i, least_size);
    for (uint32_t i = 0; i < lighting->lamps.count; i++)
        lighting->lamps.items[i].cluster = bsp->leaves[bw_leaf_at(bsp, lighting->lamps.items[i].position)].cluster;
    add_skies(lighting);

    const bw_entity *world = bw_worldspawn(entities);
    float ambient = bw_entity_number(world, "_ambient", bw_entity_number(world, "ambient", 0));
    if (!lighting->lamps.count && !lighting->suns.count && !lighting->sky_glows && ambient <= 0 &&
        bw_least_light(lighting, "_minlight") <= 0) {
        bw_notes_add(lighting->options->notes, BW_NOTE, "no-lamps", "worldspawn",
                     "the map has no source of light, so it is lit evenly");
        ambient = WITHOUT_LAMPS;
    }
    lighting->ambient = bw_scale(bw_hue(bw_entity_vector(world, "_color", (bw_vec3){0})), ambient);
}
