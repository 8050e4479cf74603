// Gathers fog from the BSP's fog records, from shaders and from entities. shaders/surface.glsl has the curves.
#include "base/lexer.h"
#include "bsp/locate.h"
#include "scene/scene.h"

#include <bspwalk/flags.h>

#define LINEAR_GAIN 1.06f         // Enemy Territory's fog is opaque a little before its distance
#define DARKPLACES_DENSITY 0.004f // for each unit of length and of worldspawn's density
#define LEAST_DENSITY 1e-9f

static bw_fog_volume fog_everywhere(bw_vec3 colour, bw_fog_curve curve, float start, float distance)
{
    return (bw_fog_volume){.colour = colour,
                           .distance = fmaxf(distance, 0.01f),
                           .depth.distance = -1,
                           .curve = curve,
                           .start = start,
                           .most = 1};
}

static bw_fog_volume from_fog_parms(const bw_material *material, bw_fog_curve curve)
{
    if (material->fog_distance == 0)
        return (bw_fog_volume){0};
    float distance = material->fog_distance - material->fog_clear_distance;
    return fog_everywhere(material->fog_colour, curve, material->fog_clear_distance,
                          curve == BW_FOG_LINEAR ? distance / LINEAR_GAIN : distance);
}

static bw_fog_volume from_brush(const bw_level *level, const bw_fog *fog)
{
    const bw_bsp *bsp = &level->bsp;
    if (fog->brush < 0 || bsp->brushes[fog->brush].side_count < 6)
        return (bw_fog_volume){0};
    bw_fog_curve curve = bsp->profile->light.global_fog == BW_FOG_LINEAR ? BW_FOG_LINEAR : BW_FOG_SQUARE_ROOT;
    bw_fog_volume volume = from_fog_parms(bw_material_named(level->materials, fog->shader), curve);
    volume.bounds = bw_brush_box(bsp, &bsp->brushes[fog->brush]);
    if (fog->side >= 0) {
        bw_plane surface = bsp->planes[bsp->sides[bsp->brushes[fog->brush].first_side + (uint32_t)fog->side].plane];
        volume.depth = (bw_plane){bw_scale(surface.normal, -1), -surface.distance};
    }
    return volume;
}

void bw_scene_build_fog_volumes(bw_scene *scene)
{
    const bw_bsp *bsp = &scene->level->bsp;
    scene->fogs = BW_NEW(bw_fog_volume, bsp->fog_count + BW_VIEW_FOG_COUNT);
    for (uint32_t i = 0; i < bsp->fog_count; i++)
        scene->fogs[i] = from_brush(scene->level, &bsp->fogs[i]);
}

// DarkPlaces: `density r g b alpha start`, of which the later may be left out.
static bw_fog_volume from_worldspawn(const bw_entity *world)
{
    const char *text = bw_entity_value(world, "fog");
    float numbers[6] = {0, 0, 0, 0, 1, 0};
    bw_lexer lexer = bw_lexer_start(bw_text_of(text ? text : ""), (bw_syntax){0});
    bw_token token;
    for (size_t i = 0; i < BW_COUNT(numbers) && bw_lex(&lexer, &token); i++)
        numbers[i] = bw_leading_number(token.text);
    if (numbers[0] < LEAST_DENSITY)
        return (bw_fog_volume){0};
    bw_fog_volume fog = fog_everywhere((bw_vec3){numbers[1], numbers[2], numbers[3]}, BW_FOG_EXP, fmaxf(numbers[5], 0),
                                       1 / (DARKPLACES_DENSITY * numbers[0]));
    fog.most = bw_clamp(numbers[4], 0, 1);
    fog.radial = true;
    return fog;
}

static bw_fog_volume from_records(const bw_level *level)
{
    const bw_bsp *bsp = &level->bsp;
    // For DarkPlaces' maps q3map2 writes worldspawn's numbers in place of a shader's name.
    for (uint32_t i = 0; i < bsp->fog_count; i++)
        if (bsp->fogs[i].brush < 0 && bw_material_exists(level->materials, bsp->fogs[i].shader))
            return from_fog_parms(bw_material_named(level->materials, bsp->fogs[i].shader),
                                  bsp->profile->light.global_fog);
    return (bw_fog_volume){0};
}

static void take_fog_vars(bw_fog_volume *fog, bw_fog_vars vars)
{
    if (fog->distance > 0 || vars.amount < LEAST_DENSITY)
        return;
    *fog = vars.amount > 1 ? fog_everywhere(vars.colour, BW_FOG_LINEAR, 0, vars.amount)
                           : fog_everywhere(vars.colour, BW_FOG_EXP, 0, 1 / vars.amount);
}

static bw_fog_volume from_sky_portal(const bw_entity *portal)
{
    if (!portal || (!bw_entity_value(portal, "fogcolor") && !bw_entity_value(portal, "fognear") &&
                    !bw_entity_value(portal, "fogfar")))
        return (bw_fog_volume){0};
    float start = bw_entity_number(portal, "fognear", 0);
    return fog_everywhere(bw_entity_vector(portal, "fogcolor", (bw_vec3){0}), BW_FOG_LINEAR, start,
                          bw_entity_number(portal, "fogfar", 300) - start);
}

void bw_scene_build_view_fogs(bw_scene *scene)
{
    const bw_level *level = scene->level;
    bw_fog_volume *fogs = scene->fogs + level->bsp.fog_count;
    fogs[BW_GLOBAL_FOG] = level->bsp.profile->dialects & BW_DIALECT_DARKPLACES
                              ? from_worldspawn(bw_worldspawn(&level->entities))
                              : from_records(level);
    fogs[BW_SKY_PORTAL_FOG] = from_sky_portal(scene->sky_portal.entity);
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        bw_batch *batch = &scene->batches.items[i];
        const bw_material *material = batch->material.key.material;
        take_fog_vars(&fogs[BW_GLOBAL_FOG], material->map_fog);
        take_fog_vars(&fogs[BW_WATER_FOG], material->water_fog);
        take_fog_vars(&fogs[BW_SKY_FOG], material->sky_fog);
        if (material->is_sky && material->sky_fog.amount > 0)
            batch->fog = bw_view_fog_index(scene, BW_SKY_FOG);
    }
    for (uint32_t i = 0; i < level->bsp.fog_count + BW_VIEW_FOG_COUNT; i++) {
        const bw_fog_volume *fog = &scene->fogs[i];
        scene->has_view_fog |= fog->distance > 0 && i >= level->bsp.fog_count;
        scene->pass_builder.fog_curves |= fog->curve != BW_FOG_SQUARE_ROOT || fog->start > 0;
    }
    scene->pass_builder.fog_curves |= scene->has_view_fog;
}

int32_t bw_view_fog_index(const bw_scene *scene, bw_view_fog kind)
{
    uint32_t index = scene->level->bsp.fog_count + kind;
    return scene->fogs[index].distance > 0 ? (int32_t)index : -1;
}

// A level that is only drawn has no collision to ask.
static bool is_in_water(const bw_bsp *bsp, bw_vec3 point)
{
    const bw_leaf *leaf = &bsp->leaves[bw_leaf_at(bsp, point)];
    for (uint32_t i = 0; i < leaf->brush_count; i++) {
        const bw_brush *brush = &bsp->brushes[bsp->leaf_brushes[leaf->first_brush + i]];
        bool inside = bsp->shaders[brush->shader].contents & BW_CONTENTS_WATER;
        for (uint32_t side = 0; inside && side < brush->side_count; side++)
            inside = bw_plane_distance(bsp->planes[bsp->sides[brush->first_side + side].plane], point) <= 0;
        if (inside)
            return true;
    }
    return false;
}

int32_t bw_fog_round_eye(const bw_scene *scene, bw_vec3 eye)
{
    int32_t water = bw_view_fog_index(scene, BW_WATER_FOG);
    return water >= 0 && is_in_water(&scene->level->bsp, eye) ? water : bw_view_fog_index(scene, BW_GLOBAL_FOG);
}
