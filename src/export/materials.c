// glTF materials and their textures. Layers are baked and compressed on all cores, a few at a time.
#include "base/limits.h"
#include "base/thread.h"
#include "export/exporter.h"

enum { LAYERS_FOR_EACH_WORKER = 4 };

typedef struct {
    const bw_material *material;
    bw_layer_coverage coverage;
    bw_bytes base, emission; ///< files; there is no emission without a glow, and no base if that would be black
    int base_texture, emission_texture;
} layer_textures;

typedef struct {
    int colour, occlusion;
    bool added;
} lightmap_textures;

typedef struct {
    bw_exporter *exporter;
    bw_image *images;                  ///< for each of the scene's textures
    lightmap_textures *lightmaps;      ///< the same
    BW_ARRAY(layer_textures) textures; ///< for each layer
    uint32_t first_to_bake;
} material_builder;

static bool same_layer(const bw_layer *a, const bw_layer *b)
{
    bool same = a->stage_count == b->stage_count && a->has_lightmap == b->has_lightmap && a->rgb == b->rgb &&
                a->alpha == b->alpha;
    for (uint32_t i = 0; same && i < a->stage_count; i++)
        same = a->stages[i].texture == b->stages[i].texture && a->stages[i].lit == b->stages[i].lit &&
               a->stages[i].tint[3] == b->stages[i].tint[3] && a->stages[i].rows[0][0] == b->stages[i].rows[0][0];
    return same;
}

// Batches come sorted by material, so only the latest layers can match.
static uint32_t find_or_add_layer(material_builder *builder, const bw_material *material, const bw_layer *layer)
{
    bw_exporter *exporter = builder->exporter;
    for (uint32_t i = builder->textures.count; i-- && builder->textures.items[i].material == material;)
        if (same_layer(&exporter->layers.items[i], layer))
            return i;
    for (uint32_t i = 0; i < layer->stage_count; i++)
        if (layer->stages[i].texture)
            bw_texture_request(exporter->scene->textures, layer->stages[i].texture);
    BW_PUSH(exporter->layers, *layer);
    BW_PUSH(builder->textures, (layer_textures){.material = material});
    return exporter->layers.count - 1;
}

static bw_texture *lightmap_of(const bw_exporter *exporter, const bw_export_primitive *primitive)
{
    return exporter->layers.items[primitive->layer].has_lightmap ? primitive->batch->material.key.lightmap : NULL;
}

static void gather_layers(material_builder *builder)
{
    bw_exporter *exporter = builder->exporter;
    bw_scene *scene = exporter->scene;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        const bw_batch *batch = &scene->batches.items[i];
        bw_layer layers[BW_MAX_PASS_STAGES];
        for (uint32_t count = bw_layers_of(scene, batch, layers), height = 0; height < count; height++) {
            uint32_t layer = find_or_add_layer(builder, batch->material.key.material, &layers[height]);
            BW_PUSH(exporter->primitives, (bw_export_primitive){batch, layer, height, -1});
            if (layers[height].has_lightmap)
                bw_texture_request(scene->textures, batch->material.key.lightmap);
        }
    }
    builder->images = BW_NEW(bw_image, bw_texture_count(scene->textures));
    builder->lightmaps = BW_NEW(lightmap_textures, bw_texture_count(scene->textures));
    bw_image image;
    for (const bw_texture *texture; (texture = bw_textures_take(scene->textures, true, &image));)
        builder->images[texture->number] = image;
}

/// Drops the alpha in place, if it is not wanted.
static bw_bytes encode(bw_image image, bool with_alpha, bool lossy)
{
    for (size_t i = 0; !with_alpha && i < (size_t)image.width * image.height; i++)
        memmove(image.pixels + 3 * i, image.pixels + 4 * i, 3);
    return (lossy && !with_alpha ? bw_jpeg_encode : bw_png_encode)(image.pixels, image.width, image.height,
                                                                   with_alpha ? 4 : 3);
}

static void bake(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    material_builder *builder = context;
    const bw_layer *layer = &builder->exporter->layers.items[builder->first_to_bake + index];
    layer_textures *result = &builder->textures.items[builder->first_to_bake + index];
    const bw_texture *picture = layer->stages[layer->main].texture;
    bool lossy = picture && picture->file && bw_text_ends(bw_text_of(picture->file->name), ".jpg"), is_lit = false;
    for (uint32_t i = 0; i < layer->stage_count; i++)
        is_lit |= layer->stages[i].lit;
    bw_baked_layer baked = bw_bake_layer(layer, builder->images);
    bool with_alpha = baked.coverage != BW_LAYER_OPAQUE;
    result->coverage = baked.coverage;
    if (is_lit)
        result->base = encode(baked.base, with_alpha, lossy);
    if (baked.glows || !is_lit)
        result->emission = encode(baked.emission, with_alpha && !is_lit, lossy);
    free(baked.base.pixels);
    free(baked.emission.pixels);
}

static void add_layer_textures(bw_gltf *gltf, const bw_layer *layer, layer_textures *textures)
{
    const bw_texture *picture = layer->stages[layer->main].texture;
    bool clamped = picture && picture->clamped, shows = textures->coverage != BW_LAYER_INVISIBLE;
    char *glow = bw_format("%s glow", textures->material->name);
    if (shows && textures->base.size)
        textures->base_texture = bw_gltf_add_texture(gltf, textures->base, textures->material->name, clamped, true);
    if (shows && textures->emission.size)
        textures->emission_texture = bw_gltf_add_texture(gltf, textures->emission, glow, clamped, true);
    free(glow);
    free(textures->base.data);
    free(textures->emission.data);
}

static bool bake_layers(material_builder *builder, bw_error *error)
{
    bw_exporter *exporter = builder->exporter;
    uint32_t count = builder->textures.count, group = LAYERS_FOR_EACH_WORKER * bw_worker_count();
    uint64_t work = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bw_layer *layer = &exporter->layers.items[i];
        const bw_texture *picture = layer->stages[layer->main].texture;
        work += picture ? (uint64_t)picture->bytes / 4 * layer->stage_count : 0;
    }
    if (work > BW_LIMIT_EXPORT_TEXELS)
        return bw_fail(error, BW_LIMIT, "its materials' stages pass the limit of %d texels", BW_LIMIT_EXPORT_TEXELS);
    for (uint32_t first = 0; first < count; first += group) {
        if (exporter->settings.progress)
            exporter->settings.progress(exporter->scene->level->name, first, count);
        builder->first_to_bake = first;
        bw_parallel_for(BW_MIN(group, count - first), bake, builder);
        for (uint32_t i = first; i < BW_MIN(first + group, count); i++)
            add_layer_textures(&exporter->gltf, &exporter->layers.items[i], &builder->textures.items[i]);
    }
    return true;
}

// Occlusion is one linear channel, so it gets a picture of its own, with the light's luminance.
static lightmap_textures add_lightmap(bw_gltf *gltf, bw_image image)
{
    size_t count = (size_t)image.width * image.height;
    uint8_t *grey = bw_alloc(count, 1);
    float linear[256];
    for (int i = 0; i < 256; i++)
        linear[i] = 255 * bw_gltf_linear((float)i / 255);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = image.pixels + 4 * i;
        grey[i] = (uint8_t)(0.2126f * linear[rgb[0]] + 0.7152f * linear[rgb[1]] + 0.0722f * linear[rgb[2]] + 0.5f);
    }
    bw_bytes occlusion = bw_png_encode(grey, image.width, image.height, 1), colour = encode(image, false, false);
    lightmap_textures added = {.added = true};
    added.colour = bw_gltf_add_texture(gltf, colour, "lightmap", true, false);
    added.occlusion = bw_gltf_add_texture(gltf, occlusion, "lightmap occlusion", true, false);
    bw_gltf_use_extension(gltf, "MOZ_lightmap");
    free(grey);
    free(occlusion.data);
    free(colour.data);
    return added;
}

static void add_light(material_builder *builder, json_t *material, const bw_texture *lightmap)
{
    lightmap_textures *light = &builder->lightmaps[lightmap->number];
    if (!light->added)
        *light = add_lightmap(&builder->exporter->gltf, builder->images[lightmap->number]);
    double intensity = bw_gltf_linear(builder->exporter->scene->lightmaps.brightness.scale);
    json_object_set_new(material, "occlusionTexture", json_pack("{sisi}", "index", light->occlusion, "texCoord", 1));
    json_object_set_new(json_object_get(material, "extensions"), "MOZ_lightmap",
                        json_pack("{sisisf}", "index", light->colour, "texCoord", 1, "intensity", intensity));
}

static int add_material(material_builder *builder, const bw_export_primitive *primitive)
{
    static const char *const modes[] = {
        [BW_LAYER_OPAQUE] = "OPAQUE", [BW_LAYER_MASKED] = "MASK", [BW_LAYER_BLENDED] = "BLEND"};
    const layer_textures *textures = &builder->textures.items[primitive->layer];
    const bw_texture *lightmap = lightmap_of(builder->exporter, primitive);
    if (textures->coverage == BW_LAYER_INVISIBLE)
        return -1;
    // What no light touches is all emission. Its picture is the base texture too, which is where alpha comes from.
    double shade = textures->base.size ? 1 : 0;
    json_t *item = json_pack("{sos{s{si}s[ffff]sfsf}sssb}", "name", bw_json_text(textures->material->name),
                             "pbrMetallicRoughness", "baseColorTexture", "index",
                             textures->base.size ? textures->base_texture : textures->emission_texture,
                             "baseColorFactor", shade, shade, shade, 1.0, "metallicFactor", 0.0, "roughnessFactor", 1.0,
                             "alphaMode", modes[textures->coverage], "doubleSided",
                             textures->material->sides == BW_DRAW_BOTH || bw_is_sprite(textures->material));
    if (textures->emission.size)
        json_object_update_new(item, json_pack("{s{si}s[fff]}", "emissiveTexture", "index", textures->emission_texture,
                                               "emissiveFactor", 1.0, 1.0, 1.0));
    // glTF's default highlight would lay a grey haze over a dark texture.
    json_object_set_new(item, "extensions", json_pack("{s{sf}}", "KHR_materials_specular", "specularFactor", 0.0));
    bw_gltf_use_extension(&builder->exporter->gltf, "KHR_materials_specular");
    if (lightmap)
        add_light(builder, item, lightmap);
    return bw_gltf_add(&builder->exporter->gltf, "materials", item);
}

// One for each pair of a layer and a lightmap.
static void add_materials(material_builder *builder)
{
    bw_exporter *exporter = builder->exporter;
    json_t *known = json_object();
    for (uint32_t i = 0; i < exporter->primitives.count; i++) {
        bw_export_primitive *primitive = &exporter->primitives.items[i];
        const bw_texture *lightmap = lightmap_of(exporter, primitive);
        char *key = bw_format("%u %u", primitive->layer, lightmap ? lightmap->number : BW_NONE);
        if (!json_object_get(known, key))
            json_object_set_new(known, key, json_integer(add_material(builder, primitive)));
        primitive->material = (int)json_integer_value(json_object_get(known, key));
        free(key);
    }
    json_decref(known);
}

bool bw_export_materials(bw_exporter *exporter, bw_error *error)
{
    material_builder builder = {.exporter = exporter};
    BW_RESERVE(builder.textures, 0);
    gather_layers(&builder);
    bool baked = bake_layers(&builder, error);
    if (baked)
        add_materials(&builder);
    for (uint32_t i = 0; i < bw_texture_count(exporter->scene->textures); i++)
        free(builder.images[i].pixels);
    free(builder.images);
    free(builder.lightmaps);
    free(builder.textures.items);
    return baked;
}
