#include "render/program_source.h"

#include "render/gl.h"

// Few recipes need more varyings than this.
enum { USUAL_FLOATS = 12 };

typedef struct {
    bw_buffer shared, vertex, fragment;
    bw_buffer carried; ///< the sum of the layers' and the fog's varyings
    uint32_t carried_floats;
    bool padded;
} program_text;

// Declares a varying.
static void carry(program_text *text, uint32_t floats, const char *name, uint32_t number)
{
    bw_buffer_print(&text->shared, "VARYING vec%u %s%u;\n", floats, name, number);
    bw_buffer_print(&text->carried, " + length(%s%u)", name, number);
    text->carried_floats += floats;
}

// llvmpipe takes five times as long over each new layout of varyings as over a program, and caches none. So all get
// one layout. They count as used by going to an output with no buffer, which the driver then drops.
static void pad_varyings(program_text *text)
{
    while (!text->carried_floats || text->carried_floats % USUAL_FLOATS) {
        bw_buffer_print(&text->vertex, "spare%u = gl_Position.xy + %u.0;\n", text->carried_floats,
                        text->carried_floats);
        carry(text, 2, "spare", text->carried_floats);
    }
    bw_buffer_print(&text->shared, "#ifdef FRAGMENT\nlayout(location = 1) out float unused;\n#endif\n");
    bw_buffer_print(&text->fragment, "unused = 0.0%s;\n", text->carried.items);
}

static void write_deforms(program_text *text, const bw_program_key *program_key)
{
    static const char *const deforms[] = {
        [BW_DEFORM_WAVE] = "wave",     [BW_DEFORM_MOVE] = "move",         [BW_DEFORM_BULGE] = "bulge",
        [BW_DEFORM_NORMAL] = "normal", [BW_DEFORM_AUTOSPRITE] = "sprite", [BW_DEFORM_AUTOSPRITE2] = "long_sprite",
    };
    static const char *const waves[] = {
        [BW_WAVE_SIN] = "sine",
        [BW_WAVE_TRIANGLE] = "triangle",
        [BW_WAVE_SQUARE] = "square",
        [BW_WAVE_SAWTOOTH] = "sawtooth",
        [BW_WAVE_INVERSE_SAWTOOTH] = "inverse_sawtooth",
        [BW_WAVE_NOISE] = "sine",
    };
    for (uint32_t i = 0; i < program_key->deform_count; i++)
        bw_buffer_print(&text->vertex, "deform_%s(numbers[%u], %s);\n", deforms[program_key->deforms[i].kind], i,
                        waves[program_key->deforms[i].wave]);
}

static void write_texture(program_text *text, const bw_stage_key *layer, uint32_t number, uint32_t slot)
{
    static const char *const sources[] = {
        [BW_TCGEN_TEXTURE] = "stored_uv",
        [BW_TCGEN_ENVIRONMENT] = "reflection_uv()",
        [BW_TCGEN_VECTOR] = "vec4(position, 0.0)",
    };
    if (layer->shared_sample) {
        bw_buffer_print(&text->fragment, "layer *= texel%u;\n", number - layer->shared_sample);
        return;
    }
    carry(text, 2, "uv", number);
    bw_buffer_print(&text->shared, "uniform sampler2D image%u;\n", number);
    bw_buffer_print(&text->vertex, "uv%u = map_uv(%s, numbers[%u], numbers[%u], numbers[%u]);\n", number,
                    sources[layer->uv], slot + BW_SLOT_S, slot + BW_SLOT_T, slot + BW_SLOT_OFFSET);
    for (uint32_t i = 0, at = slot + BW_SLOT_TURBULENCE; i < layer->turbulences; i++, at += 2)
        bw_buffer_print(&text->vertex, "uv%u += turbulence(numbers[%u], numbers[%u]);\n", number, at, at + 1);
    bw_buffer_print(&text->fragment, "vec4 texel%u = texture(image%u, uv%u);\nlayer *= texel%u;\n", number, number,
                    number, number);
}

static void write_tint(program_text *text, const bw_stage_key *layer, uint32_t number, uint32_t slot)
{
    static const char *const rgbs[] = {
        [BW_GENERATE_CONSTANT] = "vec3(1.0)",
        [BW_GENERATE_VERTEX] = "colour.rgb",
        [BW_GENERATE_ONE_MINUS_VERTEX] = "1.0 - colour.rgb",
        [BW_GENERATE_DIFFUSE] = "diffuse()",
    };
    static const char *const alphas[] = {
        [BW_GENERATE_CONSTANT] = "1.0",
        [BW_GENERATE_VERTEX] = "colour.a",
        [BW_GENERATE_ONE_MINUS_VERTEX] = "1.0 - colour.a",
        [BW_GENERATE_SPECULAR] = "specular()",
        [BW_GENERATE_PORTAL] = "portal_fade(offset)",
    };
    static const char *const faded[] = {
        [BW_FADE_RGB] = "rgb", [BW_FADE_ALPHA] = "a", [BW_FADE_RGB | BW_FADE_ALPHA] = "rgba"};
    if (layer->rgb == BW_GENERATE_CONSTANT && layer->alpha == BW_GENERATE_CONSTANT && !layer->fade) {
        if (layer->tinted)
            bw_buffer_print(&text->fragment, "layer = numbers[%u];\n", slot + BW_SLOT_TINT);
        else
            bw_buffer_print(&text->fragment, "layer = vec4(1.0);\n");
        return;
    }
    carry(text, 4, "tint", number);
    bw_buffer_print(&text->vertex, "offset = numbers[%u];\ntint%u = numbers[%u] * vec4(%s, %s);\n",
                    slot + BW_SLOT_OFFSET, number, slot + BW_SLOT_TINT, rgbs[layer->rgb], alphas[layer->alpha]);
    // Or the linker would take out a channel that is the same at every vertex.
    if (text->padded)
        bw_buffer_print(&text->vertex, "tint%u *= float(gl_VertexID >= 0);\n", number);
    if (layer->fade)
        bw_buffer_print(&text->vertex, "tint%u.%s *= 1.0 - fog_opacity(fog_path());\n", number, faded[layer->fade]);
    bw_buffer_print(&text->fragment, "layer = tint%u;\n", number);
}

static void write_blend(program_text *text, const bw_stage_key *layer, bool first)
{
    static const char *const tests[] = {
        [BW_ALPHA_ABOVE_ZERO] = "layer.a > 0.0",
        [BW_ALPHA_BELOW_HALF] = "layer.a < 0.5",
        [BW_ALPHA_FROM_HALF] = "layer.a >= 0.5",
    };
    static const char *const factors[] = {
        [BW_BLEND_ONE] = "1.0",
        [BW_BLEND_ZERO] = "0.0",
        [BW_BLEND_SOURCE_COLOUR] = "layer.rgb",
        [BW_BLEND_ONE_MINUS_SOURCE_COLOUR] = "(1.0 - layer.rgb)",
        [BW_BLEND_SOURCE_ALPHA] = "layer.a",
        [BW_BLEND_ONE_MINUS_SOURCE_ALPHA] = "(1.0 - layer.a)",
        [BW_BLEND_DESTINATION_COLOUR] = "result.rgb",
        [BW_BLEND_ONE_MINUS_DESTINATION_COLOUR] = "(1.0 - result.rgb)",
    };
    if (layer->alpha_test != BW_ALPHA_TEST_NONE)
        bw_buffer_print(&text->fragment, first ? "if (!(%s)) discard;\n" : "if (%s) ", tests[layer->alpha_test]);
    if (first)
        bw_buffer_print(&text->fragment, "result = layer;\n");
    else if (layer->target == BW_BLEND_ZERO)
        bw_buffer_print(&text->fragment, "result.rgb = layer.rgb * %s;\n", factors[layer->source]);
    else // The game's frame buffer clamps after every stage.
        bw_buffer_print(&text->fragment, "result.rgb = min(layer.rgb * %s + result.rgb * %s, 1.0);\n",
                        factors[layer->source], factors[layer->target]);
}

static void write_paint(program_text *text, const bw_program_key *program_key)
{
    static const struct {
        const char *shared, *vertex, *fragment;
    } paints[] = {
        [BW_SOURCE_STAGES] = {"", "vec4 offset;", "vec4 layer;"},
        [BW_SOURCE_FOG] = {"", "", "result = vec4(FOG_COLOUR, fog_opacity(fog0));"},
        [BW_SOURCE_FACE] = {"flat VARYING vec4 label;", "label = face_colour;", "result = label;"},
        [BW_SOURCE_CUTS] = {"flat VARYING vec4 label; VARYING vec3 edges, cuts;",
                            "label = face_colour; edges = stored_normal; cuts = pivot;",
                            "result = mix(mix(label, 0.45 * label, on_edge(edges)), vec4(1.0), on_edge(cuts));"},
        [BW_SOURCE_NORMAL] = {"VARYING vec3 facing, place;", "facing = normal; place = position;",
                              "result = normal_colour(facing, place);"},
        [BW_SOURCE_CLUSTER] = {"flat VARYING vec4 label;",
                               "label = cluster_colour * (0.75 + 0.25 * dot(normal, vec3(0.3, 0.5, 0.8)));",
                               "result = label;"},
        [BW_SOURCE_OVERDRAW] = {"", "", "result = vec4(48.0, 24.0, 12.0, 255.0) / 255.0;"},
        [BW_SOURCE_CULLED] = {"VARYING float shade;", "shade = 0.7 + 0.3 * dot(normal, vec3(0.3, 0.5, 0.8));",
                              "result = vec4(vec3(0.27, 0.31, 0.37) * shade, 0.25);"},
        [BW_SOURCE_EDGE] = {"", "", "result = vec4(0.55, 1.0, 0.8, 1.0);"},
    };
    bw_buffer_print(&text->shared, "%s\n", paints[program_key->colour_source].shared);
    bw_buffer_print(&text->vertex, "place_vertex();\n%s\n", paints[program_key->colour_source].vertex);
    bw_buffer_print(&text->fragment, "%s\n", paints[program_key->colour_source].fragment);
}

char *bw_program_source(const bw_program_key *program_key, bool padded)
{
    program_text text = {.padded = padded};
    write_deforms(&text, program_key);
    write_paint(&text, program_key);
    for (uint32_t i = 0; i < program_key->stage_count; i++) {
        write_tint(&text, &program_key->stages[i], i, bw_stage_slot(program_key, i));
        if (program_key->stages[i].textured)
            write_texture(&text, &program_key->stages[i], i, bw_stage_slot(program_key, i));
        write_blend(&text, &program_key->stages[i], i == 0);
    }
    // Layers are joined only where nothing blends by their alpha, and this lets a covered one be dropped.
    if (program_key->stage_count > 1)
        bw_buffer_print(&text.fragment, "result.a = 1.0;\n");
    if (program_key->fogged) {
        carry(&text, 2, "fog", 0);
        bw_buffer_print(&text.vertex, "fog0 = fog_path();\n");
        if (program_key->colour_source == BW_SOURCE_STAGES)
            bw_buffer_print(&text.fragment, "result.rgb = mix(result.rgb, FOG_COLOUR, fog_opacity(fog0));\n");
    }
    if (padded)
        pad_varyings(&text);
    char *source = bw_format(
        "#define SLOT_COUNT %u\n%s%s"
        "void main()\n{\n#ifdef VERTEX\nposition = stored_position;\nnormal = stored_normal;\n%s#else\n%s#endif\n}\n",
        BW_MAX(bw_stage_slot(program_key, program_key->stage_count), 1), bw_gl_source("surface.glsl"),
        text.shared.items, text.vertex.items, text.fragment.items);
    free(text.shared.items);
    free(text.carried.items);
    free(text.vertex.items);
    free(text.fragment.items);
    return source;
}
