// Generates a GLSL program for one pass, in place of Quake III's fixed-function stages (RB_IterateStagesGeneric).
//
// The vertex shader deforms the vertex and computes each stage's texture coordinates and colour. The fragment shader
// samples each stage and blends it over the last, as the frame buffer would have. The steps are in surface.glsl.
#include "render/program_source.h"

#include "render/general.h"

// Few programs need more varyings than this.
enum { USUAL_FLOATS = 12 };

typedef struct {
    bw_buffer shared, vertex, fragment;
    bw_buffer varying_sum; ///< an expression that reads every varying, for pad_varyings
    uint32_t varying_floats;
} program_text;

static void declare_varying(program_text *text, uint32_t floats, const char *name, uint32_t number)
{
    bw_buffer_print(&text->shared, "VARYING vec%u %s%u;\n", floats, name, number);
    bw_buffer_print(&text->varying_sum, " + length(%s%u)", name, number);
    text->varying_floats += floats;
}

static bool has_varying_tint(const bw_stage_key *stage)
{
    return stage->rgb != BW_GENERATE_CONSTANT || stage->alpha != BW_GENERATE_CONSTANT || stage->fade;
}

static void write_deforms(program_text *text, const bw_program_key *key)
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
    for (uint32_t i = 0; i < key->deform_count; i++)
        bw_buffer_print(&text->vertex, "deform_%s(uniforms[%u], %s);\n", deforms[key->deforms[i].kind], i,
                        waves[key->deforms[i].wave]);
}

// Sums the light of every style but the first, and the vertex colours of all.
static void write_light_mix(program_text *text, const bw_program_key *key)
{
    uint32_t pages = bw_mix_slot(key) + BW_SLOT_PAGE_FACTORS;
    uint32_t colours = bw_mix_slot(key) + BW_SLOT_COLOUR_FACTORS;
    bw_buffer_print(&text->vertex, "vec3 mixed_colour = colour.rgb * uniforms[%u].x;\n", colours);
    for (uint32_t i = 1; i < key->style_count; i++)
        bw_buffer_print(&text->vertex, "mixed_colour += style_colours[%u].rgb * uniforms[%u][%u];\n", i - 1, colours,
                        i);
    bw_buffer_print(&text->fragment, "float first_factor = uniforms[%u].x;\nvec3 further_light = vec3(0.0);\n", pages);
    for (uint32_t i = 0, unit = key->stage_count; i < key->further_pages; i++, unit++) {
        declare_varying(text, 2, "uv", unit);
        bw_buffer_print(&text->shared, "uniform sampler2D image%u;\n", unit);
        bw_buffer_print(&text->vertex, "uv%u = style_uvs[%u];\n", unit, i);
        bw_buffer_print(&text->fragment, "further_light += texture(image%u, uv%u).rgb * uniforms[%u][%u];\n", unit,
                        unit, pages, i + 1);
    }
}

static void write_texture(program_text *text, const bw_stage_key *stage, uint32_t number, uint32_t slot)
{
    static const char *const sources[] = {
        [BW_TCGEN_TEXTURE] = "stored_uv",
        [BW_TCGEN_ENVIRONMENT] = "reflection_uv()",
        [BW_TCGEN_VECTOR] = "vec4(position, 0.0)",
    };
    if (stage->shared_sample) {
        bw_buffer_print(&text->fragment, "stage *= texel%u;\n", number - stage->shared_sample);
        return;
    }
    declare_varying(text, 2, "uv", number);
    bw_buffer_print(&text->shared, "uniform sampler2D image%u;\n", number);
    bw_buffer_print(&text->vertex, "uv%u = map_uv(%s, uniforms[%u], uniforms[%u], uniforms[%u]);\n", number,
                    sources[stage->uv], slot + BW_SLOT_S, slot + BW_SLOT_T, slot + BW_SLOT_OFFSET);
    for (uint32_t i = 0, at = slot + BW_SLOT_TURBULENCE; i < stage->turbulences; i++, at += 2)
        bw_buffer_print(&text->vertex, "uv%u += turbulence(uniforms[%u], uniforms[%u]);\n", number, at, at + 1);
    bw_buffer_print(&text->fragment, "vec4 texel%u = texture(image%u, uv%u);\n", number, number, number);
    if (stage->mixes_pages)
        bw_buffer_print(&text->fragment, "texel%u.rgb = texel%u.rgb * first_factor + further_light;\n", number, number);
    bw_buffer_print(&text->fragment, "stage *= texel%u;\n", number);
}

static void write_tint(program_text *text, const bw_stage_key *stage, uint32_t number, uint32_t slot)
{
    static const char *const rgbs[] = {
        [BW_GENERATE_CONSTANT] = "vec3(1.0)",
        [BW_GENERATE_VERTEX] = "colour.rgb",
        [BW_GENERATE_ONE_MINUS_VERTEX] = "1.0 - colour.rgb",
        [BW_GENERATE_DIFFUSE] = "diffuse()",
        [BW_GENERATE_RAMP] = "vec3(ramp(rgb_ramp))",
    };
    static const char *const alphas[] = {
        [BW_GENERATE_CONSTANT] = "1.0",
        [BW_GENERATE_VERTEX] = "vertex_alpha",
        [BW_GENERATE_ONE_MINUS_VERTEX] = "1.0 - vertex_alpha",
        [BW_GENERATE_SPECULAR] = "specular()",
        [BW_GENERATE_PORTAL] = "portal_fade(offset)",
        [BW_GENERATE_RAMP] = "ramp(alpha_ramp)",
    };
    static const char *const faded[] = {
        [BW_FADE_RGB] = "rgb", [BW_FADE_ALPHA] = "a", [BW_FADE_RGB | BW_FADE_ALPHA] = "rgba"};
    if (!has_varying_tint(stage)) {
        if (stage->tinted)
            bw_buffer_print(&text->fragment, "stage = uniforms[%u];\n", slot + BW_SLOT_TINT);
        else
            bw_buffer_print(&text->fragment, "stage = vec4(1.0);\n");
        return;
    }
    declare_varying(text, 4, "tint", number);
    uint32_t ramps = slot + BW_SLOT_TURBULENCE + 2U * stage->turbulences;
    if (stage->ramped)
        bw_buffer_print(&text->vertex, "rgb_ramp = uniforms[%u];\nalpha_ramp = uniforms[%u];\n", ramps, ramps + 1);
    bw_buffer_print(&text->vertex, "offset = uniforms[%u];\ntint%u = uniforms[%u] * vec4(%s, %s);\n",
                    slot + BW_SLOT_OFFSET, number, slot + BW_SLOT_TINT,
                    stage->mixes_colours ? "mixed_colour" : rgbs[stage->rgb], alphas[stage->alpha]);
    if (stage->fade)
        bw_buffer_print(&text->vertex, "tint%u.%s *= 1.0 - fog_opacity(fog_path());\n", number, faded[stage->fade]);
    bw_buffer_print(&text->fragment, "stage = tint%u;\n", number);
}

static void write_blend(program_text *text, const bw_stage_key *stage, bool first)
{
    static const char *const tests[] = {
        [BW_ALPHA_ABOVE_ZERO] = "stage.a > 0.0",
        [BW_ALPHA_BELOW_HALF] = "stage.a < 0.5",
        [BW_ALPHA_FROM_HALF] = "stage.a >= 0.5",
    };
    static const char *const factors[] = {
        [BW_BLEND_ONE] = "1.0",
        [BW_BLEND_ZERO] = "0.0",
        [BW_BLEND_SOURCE_COLOUR] = "stage.rgb",
        [BW_BLEND_ONE_MINUS_SOURCE_COLOUR] = "(1.0 - stage.rgb)",
        [BW_BLEND_SOURCE_ALPHA] = "stage.a",
        [BW_BLEND_ONE_MINUS_SOURCE_ALPHA] = "(1.0 - stage.a)",
        [BW_BLEND_DESTINATION_COLOUR] = "result.rgb",
        [BW_BLEND_ONE_MINUS_DESTINATION_COLOUR] = "(1.0 - result.rgb)",
    };
    if (stage->alpha_test != BW_ALPHA_TEST_NONE)
        bw_buffer_print(&text->fragment, first ? "if (!(%s)) discard;\n" : "if (%s) ", tests[stage->alpha_test]);
    if (first)
        bw_buffer_print(&text->fragment, "result = stage;\n");
    else if (stage->target == BW_BLEND_ZERO)
        bw_buffer_print(&text->fragment, "result.rgb = stage.rgb * %s;\n", factors[stage->source]);
    else // Quake III's frame buffer clamps after every stage.
        bw_buffer_print(&text->fragment, "result.rgb = min(stage.rgb * %s + result.rgb * %s, 1.0);\n",
                        factors[stage->source], factors[stage->target]);
}

static void write_colour_source(program_text *text, const bw_program_key *key)
{
    static const struct {
        const char *shared, *vertex, *fragment;
    } sources[] = {
        [BW_SOURCE_STAGES] = {"", "vec4 offset, rgb_ramp, alpha_ramp;", "vec4 stage;"},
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
    bw_buffer_print(&text->shared, "%s\n", sources[key->colour_source].shared);
    bw_buffer_print(&text->vertex, "transform_vertex();\n%s\n", sources[key->colour_source].vertex);
    bw_buffer_print(&text->fragment, "%s\n", sources[key->colour_source].fragment);
}

// Only for software drivers; the picture is the same.
// llvmpipe takes five times as long over each new layout of varyings as over a program, and caches none. So all get
// one layout. They count as used by going to an output with no buffer, which the driver then drops.
static void pad_varyings(program_text *text, const bw_program_key *key)
{
    // Or the linker would take out a channel that is the same at every vertex.
    for (uint32_t i = 0; i < key->stage_count; i++)
        if (has_varying_tint(&key->stages[i]))
            bw_buffer_print(&text->vertex, "tint%u *= float(gl_VertexID >= 0);\n", i);
    while (!text->varying_floats || text->varying_floats % USUAL_FLOATS) {
        bw_buffer_print(&text->vertex, "spare%u = gl_Position.xy + %u.0;\n", text->varying_floats,
                        text->varying_floats);
        declare_varying(text, 2, "spare", text->varying_floats);
    }
    bw_buffer_print(&text->shared, "#ifdef FRAGMENT\nlayout(location = 1) out float unused;\n#endif\n");
    bw_buffer_print(&text->fragment, "unused = 0.0%s;\n", text->varying_sum.items);
}

char *bw_program_source(const bw_program_key *key, bool padded)
{
    const char *curves = key->fog_curves ? "#define FOG_CURVES\n" : "";
    if (key->colour_source == BW_SOURCE_GENERAL)
        return bw_format("#define SLOT_COUNT %u\n%s%s%s", (unsigned)(sizeof(bw_general_uniforms) / sizeof(float[4])),
                         curves, bw_gl_source("surface.glsl"), bw_gl_source("general.glsl"));
    program_text text = {0};
    write_deforms(&text, key);
    write_colour_source(&text, key);
    if (key->culls_foliage)
        bw_buffer_print(&text.vertex, "cull_foliage(uniforms[%u]);\n", key->deform_count);
    if (key->style_count)
        write_light_mix(&text, key);
    for (uint32_t i = 0; i < key->stage_count; i++) {
        write_tint(&text, &key->stages[i], i, bw_stage_slot(key, i));
        if (key->stages[i].textured)
            write_texture(&text, &key->stages[i], i, bw_stage_slot(key, i));
        write_blend(&text, &key->stages[i], i == 0);
        // Mixed light may pass white, until an image has been multiplied by it.
        if (key->style_count && (i + 1 == key->stage_count || key->stages[i + 1].target != BW_BLEND_ZERO))
            bw_buffer_print(&text.fragment, "result = min(result, 1.0);\n");
    }
    // Stages are collapsed only where nothing blends by their alpha, and this lets a covered one be dropped.
    if (key->stage_count > 1)
        bw_buffer_print(&text.fragment, "result.a = 1.0;\n");
    if (key->fogged) {
        declare_varying(&text, key->fog_curves ? 4 : 2, "fog", 0);
        bw_buffer_print(&text.vertex, "fog0 = fog_path();\n");
        if (key->colour_source == BW_SOURCE_STAGES)
            bw_buffer_print(&text.fragment, "result.rgb = mix(result.rgb, FOG_COLOUR, fog_opacity(fog0));\n");
    }
    if (padded)
        pad_varyings(&text, key);
    char *source = bw_format("#define SLOT_COUNT %u\n%s%s%s"
                             "void main()\n{\n#ifdef VERTEX\nposition = stored_position;\nnormal = stored_normal;\n"
                             "vertex_alpha = colour.a;\n%s#else\n%s#endif\n}\n",
                             BW_MAX(bw_stage_slot(key, key->stage_count), 1), curves, bw_gl_source("surface.glsl"),
                             text.shared.items, text.vertex.items, text.fragment.items);
    free(text.shared.items);
    free(text.varying_sum.items);
    free(text.vertex.items);
    free(text.fragment.items);
    return source;
}
