// Reads a material's stages from the passes that the renderer would draw, so that each game's rules are already
// applied.
#include "export/layers.h"

static bool is_by_vertex(bw_generator generator)
{
    return generator == BW_GENERATE_VERTEX || generator == BW_GENERATE_ONE_MINUS_VERTEX ||
           generator == BW_GENERATE_DIFFUSE;
}

static bool has_lightmap(const bw_pass *pass, uint32_t index)
{
    return pass->stages[index].source == BW_IMAGE_LIGHTMAP && pass->textures[index];
}

static bw_layer_stage stage_of(const bw_pass *pass, uint32_t index)
{
    const bw_stage *stage = &pass->stages[index];
    float(*slots)[4] = (float(*)[4])pass->uniforms + bw_stage_slot(pass->program_key, index);
    bw_layer_stage result = {
        .stage = stage,
        .texture = stage->source == BW_IMAGE_FILES ? pass->textures[index] : NULL,
        .rgb = stage->rgb,
        .alpha = (bw_generator)pass->program_key->stages[index].alpha, // a constant, where nothing reads it
        .lit = has_lightmap(pass, index) || is_by_vertex(stage->rgb),
    };
    memcpy(result.tint, slots[BW_SLOT_TINT], sizeof result.tint);
    for (int axis = 0; axis < 2; axis++) {
        memcpy(result.rows[axis], slots[BW_SLOT_S + axis], sizeof result.rows[axis]);
        result.rows[axis][3] = slots[BW_SLOT_OFFSET][axis];
    }
    return result;
}

static bool adds(const bw_stage *stage)
{
    return stage->blended && stage->blend.destination == BW_BLEND_ONE;
}

static bool moves(const bw_stage *stage)
{
    bool moving = stage->frame_count > 1;
    for (uint32_t i = 0; i < stage->tcmod_count; i++)
        moving |= stage->tcmods[i].kind != BW_TCMOD_SCALE && stage->tcmods[i].kind != BW_TCMOD_TRANSFORM;
    return moving;
}

// The main stage is the first of the best: a still picture comes before an effect, and that before a reflection.
static int main_stage_rank(const bw_layer_stage *candidate)
{
    const bw_stage *stage = candidate->stage;
    if (!candidate->texture || (stage->tcgen != BW_TCGEN_TEXTURE && stage->tcgen != BW_TCGEN_VECTOR))
        return 0;
    return 1 + 4 * !moves(stage) + 2 * !adds(stage) + !stage->tcmod_count;
}

static void finish_layer(bw_layer *layer, bool lacks_light)
{
    const bw_layer_stage *first = &layer->stages[0];
    bool is_cut_out = first->stage->alpha_test != BW_ALPHA_TEST_NONE && main_stage_rank(first);
    for (uint32_t i = 0; i < layer->stage_count; i++) {
        bw_layer_stage *next = &layer->stages[i];
        const bw_stage *stage = next->stage;
        layer->has_lightmap |= next->lit && stage->source == BW_IMAGE_LIGHTMAP && !is_by_vertex(next->rgb);
        layer->rgb = is_by_vertex(next->rgb) ? next->rgb : layer->rgb;
        if (!is_cut_out && main_stage_rank(next) > main_stage_rank(&layer->stages[layer->main]))
            layer->main = i;
        // With no light of the map's own, all but glows is left for the viewer to light.
        bool filters = stage->blend.source == BW_BLEND_DESTINATION_COLOUR || stage->blend.source == BW_BLEND_ZERO;
        next->lit |= lacks_light && !adds(stage) && !(stage->blended && filters);
    }
    if (layer->has_lightmap)
        layer->rgb = layer->stages[layer->main].rgb;
    layer->rgb = is_by_vertex(layer->rgb) ? layer->rgb : BW_GENERATE_CONSTANT;
    layer->alpha = is_by_vertex(first->alpha) ? first->alpha : BW_GENERATE_CONSTANT;
}

static bool is_fully_opaque(const bw_scene *scene, const bw_batch *batch)
{
    for (uint32_t i = 0; i < batch->surface_count; i++) {
        bw_mesh_part part = scene->surfaces.items[batch->first_surface + i].part;
        for (uint32_t vertex = part.first_vertex; vertex < part.first_vertex + part.vertex_count; vertex++)
            if (scene->mesh.vertices.items[vertex].colour[3] != 255)
                return false;
    }
    return true;
}

uint32_t bw_layers_of(bw_scene *scene, const bw_batch *batch, bw_layer layers[BW_MAX_PASS_STAGES])
{
    bw_material_key key = batch->material.key;
    if (key.material->is_sky || key.material->surface_flags & (BW_SURFACE_SKY | BW_SURFACE_NO_DRAW))
        return 0;
    const bw_pass_list *passes = bw_build_passes(&scene->pass_builder, key, false, BW_MODE_LIT);
    bool opaque_vertices = is_fully_opaque(scene, batch);
    uint32_t count = 0;
    for (const bw_pass *pass = passes->items; pass < passes->items + passes->count; pass++) {
        for (uint32_t i = 0; i < pass->program_key->stage_count; i++) {
            bw_layer_stage next = stage_of(pass, i);
            if (opaque_vertices && is_by_vertex(next.alpha)) {
                next.tint[3] = next.alpha == BW_GENERATE_VERTEX ? 1 : 0;
                next.alpha = BW_GENERATE_CONSTANT;
            }
            bool starts = !count || (next.texture && is_by_vertex(next.alpha) && !adds(next.stage));
            if (starts)
                layers[count++] = (bw_layer){0};
            // A later stage, such as the lightmap, applies to every layer that is there.
            bool is_for_top = starts || next.stage->lights_previous;
            for (bw_layer *layer = is_for_top ? &layers[count - 1] : layers; layer < layers + count; layer++)
                layer->stages[layer->stage_count++] = next;
        }
    }
    bool is_missing = key.material->kind == BW_MATERIAL_FALLBACK && !scene->pass_builder.mostly_missing;
    for (uint32_t i = 0; i < count; i++)
        finish_layer(&layers[i], scene->lightmaps.unlit || is_missing);
    return count;
}

bool bw_is_sprite(const bw_material *material)
{
    for (uint32_t i = 0; i < material->deform_count; i++)
        if (material->deforms[i].kind == BW_DEFORM_AUTOSPRITE || material->deforms[i].kind == BW_DEFORM_AUTOSPRITE2)
            return true;
    return false;
}
