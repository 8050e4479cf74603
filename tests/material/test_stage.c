#include "scripts.h"

// A stage with the image `a`, and `lines` from line 4 on.
static const bw_stage *parse_stage(void **state, const char *lines)
{
    const char *body = text_of("{ map a\n%s\n}", lines);
    const bw_material *material = parse_body(state, body);
    assert_int_equal(material->kind, BW_MATERIAL_SCRIPTED);
    assert_int_equal(material->stage_count, 1);
    return material->stages;
}

TEST(a_bare_stage_is_opaque_and_white)
{
    const bw_stage *stage = parse_stage(state, "detail");
    assert_int_equal(stage->source, BW_IMAGE_FILES);
    assert_int_equal(stage->frame_count, 1);
    assert_string_equal(stage->frames->file->name, "a.tga");
    assert_true(stage->frames->mipmapped);
    assert_false(stage->frames->clamped);
    assert_true(stage->depth_write);
    assert_false(stage->blended);
    assert_false(stage->depth_equal);
    assert_int_equal(stage->rgb, BW_GENERATE_CONSTANT);
    assert_int_equal(stage->alpha, BW_GENERATE_CONSTANT);
    assert_memory_equal(stage->constant, ((float[]){1, 1, 1, 1}), sizeof stage->constant);
    assert_int_equal(stage->tcgen, BW_TCGEN_TEXTURE);
    assert_no_notes(state);
}

TEST(image_sources)
{
    const bw_stage *stage = parse_stage(state, "clampMap \"B.tga\"");
    assert_string_equal(stage->frames->name, "B.tga");
    assert_string_equal(stage->frames->file->name, "b.jpg");
    assert_true(stage->frames->clamped);

    assert_int_equal(parse_stage(state, "map $WhiteImage")->source, BW_IMAGE_WHITE);
    stage = parse_stage(state, "map $lightmap");
    assert_int_equal(stage->source, BW_IMAGE_LIGHTMAP);
    assert_int_equal(stage->tcgen, BW_TCGEN_LIGHTMAP);
    assert_int_equal(parse_stage(state, "tcGen base\nmap $lightmap")->tcgen, BW_TCGEN_TEXTURE);

    assert_null(parse_stage(state, "videoMap intro.roq")->frames->file);
    assert_one_note(state, "unsupported-video", "intro.roq");
}

TEST(an_animation_may_have_over_eight_frames)
{
    const bw_stage *stage = parse_stage(state, "animMap 2.5 a a a a a a a a a b");
    assert_near(stage->frames_per_second, 2.5, 0);
    assert_int_equal(stage->frame_count, 10);
    assert_string_equal(stage->frames[9].file->name, "b.jpg");
    assert_true(parse_stage(state, "clampAnimMap 1 a b")->frames[1].clamped);
}

TEST(blends_and_their_depth_writes)
{
    static const struct {
        const char *lines;
        bw_blend blend;
        bool blended, depth_write;
    } cases[] = {
        {"blendFunc add", {BW_BLEND_ONE, BW_BLEND_ONE}, true, false},
        {"blendFunc Filter", {BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO}, true, false},
        {"depthWrite\nblendFunc blend", {BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA}, true, true},
        {"blendFunc gl_one gl_zero", {BW_BLEND_ONE, BW_BLEND_ZERO}, false, true},
        {"blendFunc GL_DST_ALPHA GL_ZERO", {BW_BLEND_ONE, BW_BLEND_ZERO}, true, false},
        {"blendFunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA", {BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO}, true, false},
        {"blendFunc GL_ZERO GL_ONE_MINUS_SRC_COLOR", {BW_BLEND_ZERO, BW_BLEND_ONE_MINUS_SOURCE_COLOUR}, true, false},
        {"blendFunc GL_SRC_COLOR GL_DST_COLOR", {BW_BLEND_ONE, BW_BLEND_ONE}, true, false},
        {"blendFunc add\nblendFunc GL_ZERO", {BW_BLEND_ONE, BW_BLEND_ONE}, true, false},
        {"blendFunc addd", {BW_BLEND_ONE, BW_BLEND_ZERO}, false, true},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        const bw_stage *stage = parse_stage(state, cases[i].lines);
        assert_memory_equal(&stage->blend, &cases[i].blend, sizeof(bw_blend));
        assert_int_equal(stage->blended, cases[i].blended);
        assert_int_equal(stage->depth_write, cases[i].depth_write);
    }
}

TEST(alpha_and_depth_tests)
{
    assert_int_equal(parse_stage(state, "alphaFunc GT0")->alpha_test, BW_ALPHA_ABOVE_ZERO);
    assert_int_equal(parse_stage(state, "alphaFunc lt128")->alpha_test, BW_ALPHA_BELOW_HALF);
    assert_int_equal(parse_stage(state, "alphaFunc GE128")->alpha_test, BW_ALPHA_FROM_HALF);
    assert_true(parse_stage(state, "depthFunc equal")->depth_equal);
    assert_int_equal(parse_stage(state, "alphaFunc GE64")->alpha_test, BW_ALPHA_TEST_NONE);
    assert_one_note(state, "broken-script", "test.shader:4: wall: alphaFunc does not take \"GE64\"");
}

TEST(colour_generators)
{
    static const struct {
        const char *lines;
        bw_generator rgb, alpha;
        float constant[4];
    } cases[] = {
        {"rgbGen const ( .25 0.5 2 ) alphaGen const 0.75", .constant = {0.25f, 0.5f, 1, 0.75f}},
        {"rgbGen const (.25 0.5 0)", .constant = {0.25f, 0.5f, 0, 1}},
        {"rgbGen entity\nalphaGen entity", .constant = {0, 0, 0, 0}},
        {"rgbGen oneMinusEntity\nalphaGen oneMinusEntity", .constant = {1, 1, 1, 1}},
        {"rgbGen vertex", BW_GENERATE_VERTEX, BW_GENERATE_VERTEX, {1, 1, 1, 1}},
        {"rgbGen vertex\nalphaGen identity", BW_GENERATE_VERTEX, BW_GENERATE_VERTEX, {1, 1, 1, 1}},
        {"alphaGen const 0\nrgbGen vertex", BW_GENERATE_VERTEX, BW_GENERATE_CONSTANT, {1, 1, 1, 0}},
        {"rgbGen exactVertex", BW_GENERATE_VERTEX, BW_GENERATE_CONSTANT, {1, 1, 1, 1}},
        {"rgbGen oneMinusVertex", BW_GENERATE_ONE_MINUS_VERTEX, BW_GENERATE_CONSTANT, {1, 1, 1, 1}},
        {"rgbGen lightingDiffuse alphaGen lightingSpecular", BW_GENERATE_DIFFUSE, BW_GENERATE_SPECULAR, {1, 1, 1, 1}},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        const bw_stage *stage = parse_stage(state, cases[i].lines);
        assert_int_equal(stage->rgb, cases[i].rgb);
        assert_int_equal(stage->alpha, cases[i].alpha);
        assert_memory_equal(stage->constant, cases[i].constant, sizeof stage->constant);
        assert_no_notes(state);
    }
}

TEST(waves)
{
    const bw_stage *stage = parse_stage(state, "rgbGen wave noise 1 2 3 4\nalphaGen wave InverseSawtooth -1 .5 x 2f");
    assert_int_equal(stage->rgb, BW_GENERATE_WAVE);
    assert_wave(stage->rgb_wave, BW_WAVE_NOISE, 1, 2, 3, 4);
    assert_int_equal(stage->alpha, BW_GENERATE_WAVE);
    assert_wave(stage->alpha_wave, BW_WAVE_INVERSE_SAWTOOTH, -1, 0.5f, 0, 2);
    assert_wave(parse_stage(state, "rgbGen wave sine 1 2 3 4")->rgb_wave, BW_WAVE_SIN, 1, 2, 3, 4);
    assert_one_note(state, "broken-script", "\"sine\"");
}

TEST(a_portal_has_a_range)
{
    assert_near(parse_body(state, "{ map a\nalphaGen portal 100\n}")->portal_range, 100, 0);
    assert_near(parse_body(state, "{ map a\nalphaGen portal }")->portal_range, 256, 0);
    assert_near(parse_body(state, "{ map a }")->portal_range, 0, 0);
}

TEST(uv_sources)
{
    assert_int_equal(parse_stage(state, "texGen environment")->tcgen, BW_TCGEN_ENVIRONMENT);
    const bw_stage *stage = parse_stage(state, "tcGen vector ( 1 2 3 )(4 5 6)");
    assert_int_equal(stage->tcgen, BW_TCGEN_VECTOR);
    assert_vec3_near(stage->tcgen_vectors[0], 1, 2, 3, 0);
    assert_vec3_near(stage->tcgen_vectors[1], 4, 5, 6, 0);
    assert_no_notes(state);
}

TEST(uv_modifiers_keep_their_order)
{
    const bw_stage *stage = parse_stage(state, "tcMod transform 1 2 3 4 5 6\ntcMod entityTranslate\ntcMod rotate -9\n"
                                               "tcMod stretch square 1 2 3 4\ntcMod turb sin 1 2 3\ntcMod scale 1 1");
    assert_int_equal(stage->tcmod_count, 4);
    assert_int_equal(stage->tcmods[0].kind, BW_TCMOD_TRANSFORM);
    assert_memory_equal(stage->tcmods[0].numbers, ((float[]){1, 2, 3, 4, 5, 6}), sizeof(float[6]));
    assert_int_equal(stage->tcmods[1].kind, BW_TCMOD_ROTATE);
    assert_near(stage->tcmods[1].numbers[0], -9, 0);
    assert_wave(stage->tcmods[2].wave, BW_WAVE_SQUARE, 1, 2, 3, 4);
    assert_wave(stage->tcmods[3].wave, BW_WAVE_SIN, 0, 1, 2, 3);
    assert_one_note(state, "broken-script", "test.shader:9: wall: a stage has over 4 tcMods");
}

TEST(a_uv_modifier_takes_its_whole_line)
{
    assert_int_equal(parse_stage(state, "tcMod scale 2 3 alphaGen vertex")->alpha, BW_GENERATE_CONSTANT);
    assert_int_equal(parse_stage(state, "tcMod scale 2 3\ralphaGen vertex")->alpha, BW_GENERATE_VERTEX);
}

TEST(a_bad_uv_modifier_ends_the_list)
{
    assert_int_equal(parse_stage(state, "tcMod scale 2 3\ntcMod scroll 1\ntcMod rotate 5")->tcmod_count, 1);
    assert_one_note(state, "broken-script", "test.shader:5: wall: tcMod has too few arguments");
    assert_int_equal(parse_stage(state, "tcMod spin 2\ntcMod rotate 5")->tcmod_count, 0);
}

TEST(an_unknown_keyword_costs_its_line)
{
    const bw_stage *stage = parse_stage(state, "blendfuns add alphaFunc GT0\ndepthFunc equal");
    assert_true(stage->depth_equal);
    assert_false(stage->blended);
    assert_false(stage->alpha_test);
    assert_one_note(state, "broken-script", "test.shader:4: wall: skipped the unknown keyword \"blendfuns\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(a_bare_stage_is_opaque_and_white),
        SCRIPT_TEST(image_sources),
        SCRIPT_TEST(an_animation_may_have_over_eight_frames),
        SCRIPT_TEST(blends_and_their_depth_writes),
        SCRIPT_TEST(alpha_and_depth_tests),
        SCRIPT_TEST(colour_generators),
        SCRIPT_TEST(waves),
        SCRIPT_TEST(a_portal_has_a_range),
        SCRIPT_TEST(uv_sources),
        SCRIPT_TEST(uv_modifiers_keep_their_order),
        SCRIPT_TEST(a_uv_modifier_takes_its_whole_line),
        SCRIPT_TEST(a_bad_uv_modifier_ends_the_list),
        SCRIPT_TEST(an_unknown_keyword_costs_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
