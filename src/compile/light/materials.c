// What each shader emits, reflects and lets through, and so which brushes and triangles cast shadows (q3map2:
// LoadShaderImages, SetupTraceNodes). A texture counts only by its mean colour.
#include "base/limits.h"
#include "compile/light/charts.h"
#include "image/image.h"

/// Stored light for each unit of q3map_surfaceLight and q3map_skyLight, where the surface fills the whole view.
#define SURFACE_SCALE 0.75f
#define SKY_SCALE 0.5f

/// Of a texture's mean colour. More washes out maps that were lit with no bounce in mind.
#define BOUNCE_SCALE 0.6f

typedef struct {
    bw_vec3 colour;
    float alpha;
} mean_texel;

static const bw_file *image_of(bw_files *files, const bw_material *material, bool for_emission)
{
    const char *names[] = {for_emission ? material->hints.light_image : NULL, material->hints.editor_image,
                           material->name};
    for (size_t i = 0; i < BW_COUNT(names); i++) {
        const bw_file *file = names[i] ? bw_image_find(files, names[i]) : NULL;
        if (file)
            return file;
    }
    for (uint32_t i = 0; i < material->stage_count; i++)
        if (material->stages[i].source == BW_IMAGE_FILES && material->stages[i].frame_count)
            return material->stages[i].frames[0].file;
    return NULL;
}

/// An image that is missing or broken counts as grey. The loader reports it.
static mean_texel mean_of(bw_files *files, const bw_material *material, bool for_emission)
{
    const bw_file *file = image_of(files, material, for_emission);
    bw_image image;
    if (!file || !bw_image_load(files, file, false, &image, NULL))
        return (mean_texel){{0.3f, 0.3f, 0.3f}, 0.5f};
    uint64_t sums[4] = {0}, count = (uint64_t)image.width * image.height;
    for (uint64_t i = 0; i < count; i++)
        for (uint32_t channel = 0; channel < 4; channel++)
            sums[channel] += image.pixels[4 * i + channel];
    free(image.pixels);
    float scale = 1 / (255 * (float)count);
    return (mean_texel){bw_scale((bw_vec3){(float)sums[0], (float)sums[1], (float)sums[2]}, scale),
                        (float)sums[3] * scale};
}

static void choose_storage(bw_light_material *info, uint32_t flags)
{
    const bw_material *material = info->material;
    bool lightmap = material->kind != BW_MATERIAL_SCRIPTED, vertices = lightmap;
    for (uint32_t i = 0; i < material->stage_count; i++) {
        const bw_stage *stage = &material->stages[i];
        lightmap |= stage->source == BW_IMAGE_LIGHTMAP;
        vertices |=
            stage->lights_previous || stage->rgb == BW_GENERATE_VERTEX || stage->rgb == BW_GENERATE_ONE_MINUS_VERTEX;
    }
    info->wants_lightmap = lightmap && !(flags & (BW_SURFACE_NO_LIGHTMAP | BW_SURFACE_POINT_LIGHT));
    info->shows_no_light = info->is_sky || (flags & BW_SURFACE_NO_LIGHTMAP && !vertices);
}

static bw_vec3 emission_of(bw_files *files, const bw_light_material *info)
{
    const bw_compile_hints *hints = &info->material->hints;
    float strength = bw_clamp(hints->surface_light, 0, BW_LIMIT_COORDINATE) * SURFACE_SCALE;
    if (info->is_sky)
        strength += bw_clamp(hints->sky_light, 0, BW_LIMIT_COORDINATE) * SKY_SCALE;
    if (strength <= 0)
        return (bw_vec3){0};
    bool given = bw_max_channel(hints->light_colour) > 0;
    return bw_scale(bw_normalize_colour(given ? hints->light_colour : mean_of(files, info->material, true).colour),
                    strength);
}

static void describe_shader(void *context, uint32_t shader)
{
    const bw_light_baker *baker = context;
    bw_light_material *info = &baker->materials[shader];
    const bw_material *material = info->material;
    uint32_t flags = baker->bsp->shaders[shader].surface_flags, contents = baker->bsp->shaders[shader].contents;
    bool filters = flags & BW_SURFACE_LIGHT_FILTER, has_holes = flags & BW_SURFACE_ALPHA_SHADOW;
    bool see_through = filters || has_holes || contents & BW_CONTENTS_TRANSLUCENT || material->sort > BW_SORT_OPAQUE;

    info->is_sky = flags & BW_SURFACE_SKY || material->is_sky;
    info->is_opaque = info->is_sky || (!see_through && contents & BW_CONTENTS_SOLID);
    info->casts_shadow = info->is_opaque || filters || has_holes;
    choose_storage(info, flags);
    info->emission = emission_of(baker->options->files, info);
    if (!info->casts_shadow || info->is_sky || flags & BW_SURFACE_NO_DRAW ||
        (info->is_opaque && baker->options->settings.fast))
        return;
    mean_texel mean = mean_of(baker->options->files, material, false);
    float scale = bw_entity_number(bw_worldspawn(baker->entities), "_bouncescale", 1);
    if (info->is_opaque)
        info->albedo = bw_scale(mean.colour, BOUNCE_SCALE * bw_clamp(scale, 0, 16));
    else
        info->transmittance = bw_scale(filters ? mean.colour : (bw_vec3){1, 1, 1}, has_holes ? 1 - mean.alpha : 1);
}

void bw_load_light_materials(bw_light_baker *baker)
{
    const bw_bsp *bsp = baker->bsp;
    baker->materials = BW_NEW(bw_light_material, bsp->shader_count);
    bool *drawn = BW_NEW(bool, bsp->shader_count);
    for (uint32_t i = 0; i < bsp->face_count; i++)
        drawn[bsp->faces[i].shader] = true;
    // Asking for a material that no face shows would warn of images that nobody misses.
    static const bw_material unseen = {.name = "", .sort = BW_SORT_OPAQUE};
    for (uint32_t i = 0; i < bsp->shader_count; i++)
        baker->materials[i].material =
            drawn[i] ? bw_material_named(baker->options->materials, bsp->shaders[i].name) : &unseen;
    free(drawn);
    bw_bake_parallel(baker, "colours", bsp->shader_count, describe_shader, baker);
}

/// Light must be able to reach the sky and to end there. Any other brush is transparent if one drawn side is.
static bool blocks_light(const bw_light_baker *baker, const bw_brush *brush)
{
    const bw_bsp *bsp = baker->bsp;
    bool opaque = baker->materials[brush->shader].is_opaque;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        uint32_t shader = bsp->sides[brush->first_side + i].shader;
        if (baker->materials[shader].is_sky)
            return true;
        opaque &= baker->materials[shader].is_opaque || bsp->shaders[shader].surface_flags & BW_SURFACE_NO_DRAW;
    }
    return opaque;
}

void bw_find_shadow_casters(bw_light_baker *baker)
{
    const bw_bsp *bsp = baker->bsp;
    const bw_model *world = &bsp->models[0];
    BW_ARRAY(uint32_t) brushes = {0};
    for (uint32_t i = world->first_brush; i < world->first_brush + world->brush_count; i++)
        if (blocks_light(baker, &bsp->brushes[i]))
            BW_PUSH(brushes, i);

    BW_ARRAY(bw_shadow_triangle) triangles = {0};
    for (uint32_t i = world->first_face; i < world->first_face + world->face_count; i++) {
        const bw_face *face = &bsp->faces[i];
        const bw_light_material *info = &baker->materials[face->shader];
        const bw_chart *chart = &baker->charts[i];
        if (!info->casts_shadow || (face->type == BW_FACE_POLYGON && info->is_opaque))
            continue;
        for (uint32_t first = 0; first + 2 < chart->index_count; first += 3) {
            bw_shadow_triangle triangle = {.transmittance = info->transmittance, .shader = face->shader};
            for (uint32_t corner = 0; corner < 3; corner++)
                triangle.corners[corner] = chart->vertices[chart->indices[first + corner]].position;
            BW_PUSH(triangles, triangle);
        }
    }
    baker->shadows = bw_shadow_world_create(bsp, brushes.items, brushes.count, triangles.items, triangles.count);
    baker->world_diameter = bw_length(bw_sub(world->bounds.max, world->bounds.min)) + 64;
    free(brushes.items);
    free(triangles.items);
}
