#include "scripts.h"

#include <bspwalk/flags.h>

TEST(sorts_follow_the_games_defaults)
{
    static const struct {
        const char *body;
        float sort;
    } cases[] = {
        {"{ map a\nalphaFunc GE128 }", 3},
        {"{ map a }\n{ map b blendFunc add }", 3},
        {"{ map a blendFunc add }", 9},
        {"{ map a blendFunc add depthWrite }", 5},
        {"polygonOffset\n{ map a blendFunc add }", 4},
        {"polygonOffset\nsort Additive\n{ map a }", 10},
        {"sort 6.5\n{ map a }", 6.5f},
        {"portal\n{ map a }", 1},
        {"sort nearest\nsurfaceparm fog", 7},
        {"sort nearest\nskyParms - - -", 2},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        assert_near(parse_body(state, cases[i].body)->sort, cases[i].sort, 0);
        assert_no_notes(state);
    }
}

TEST(sides_time_and_mipmaps)
{
    assert_int_equal(parse_body(state, "{ map a }")->sides, BW_DRAW_FRONT);
    assert_int_equal(parse_body(state, "cull disable { map a }")->sides, BW_DRAW_BOTH);
    assert_int_equal(parse_body(state, "CULL backSided { map a }")->sides, BW_DRAW_BACK);
    const bw_material *material = parse_body(state, "clampTime 3 nopicmip\n{ map a }\nnomipmaps\n{ map b }");
    assert_near(material->clamp_time, 3, 0);
    assert_true(material->stages[0].frames->mipmapped);
    assert_false(material->stages[1].frames->mipmapped);
    assert_no_notes(state);
}

TEST(deforms)
{
    const bw_material *material = parse_body(state, "deformVertexes wave 8 triangle 1 2 3 4\n"
                                                    "deformVertexes move 1 2 3 sawtooth 4 5 6 7\n"
                                                    "deformVertexes bulge 7 8 9\n"
                                                    "deformVertexes autosprite\n{ map a }");
    assert_int_equal(material->deform_count, 3);
    assert_int_equal(material->deforms[0].kind, BW_DEFORM_WAVE);
    assert_near(material->deforms[0].numbers.x, 0.125, 0);
    assert_wave(material->deforms[0].wave, BW_WAVE_TRIANGLE, 1, 2, 3, 4);
    assert_vec3_near(material->deforms[1].numbers, 1, 2, 3, 0);
    assert_wave(material->deforms[1].wave, BW_WAVE_SAWTOOTH, 4, 5, 6, 7);
    assert_vec3_near(material->deforms[2].numbers, 7, 8, 9, 0);
    assert_one_note(state, "broken-script", "test.shader:6: wall: only the first 3 deforms");

    material =
        parse_body(state, "deformVertexes text0\ndeformVertexes normal 2 3\ndeformVertexes autoSprite2\n{ map a }");
    assert_int_equal(material->deform_count, 2);
    assert_wave(material->deforms[0].wave, .amplitude = 2, .frequency = 3);
    assert_int_equal(material->deforms[1].kind, BW_DEFORM_AUTOSPRITE2);

    assert_near(parse_body(state, "deformVertexes wave 0 sin 0 1 0 1 { map a }")->deforms->numbers.x, 100, 0);
    assert_near(parse_body(state, "deformVertexes wave 8 sin 0 1 0 0 { map a }")->deforms->numbers.x, 0, 0);
    assert_int_equal(parse_body(state, "deformVertexes wave 8 sin 0 { map a }")->deform_count, 0);
}

TEST(a_sky_box_has_six_sides)
{
    static const char *const sides[] = {"env/s_rt.jpg", "env/s_lf.tga", "env/s_bk.png", "env/s_ft.jpg", "env/s_up.jpg"};
    for (size_t i = 0; i < BW_COUNT(sides); i++)
        add_file(state, sides[i], "");
    const bw_material *sky = parse_body(state, "skyParms env/s 300 -");
    assert_int_equal(sky->kind, BW_MATERIAL_SCRIPTED);
    assert_true(sky->is_sky);
    assert_true(sky->has_sky_box);
    assert_true(sky->sky_box->clamped);
    assert_near(sky->cloud_height, 300, 0);
    for (size_t i = 0; i < BW_COUNT(sides); i++)
        assert_string_equal(sky->sky_box[i].file->name, sides[i]);
    assert_null(sky->sky_box[5].file);
    assert_string_equal(assert_one_note(state, "missing-image", "test.shader:3").subject, "env/s_dn.tga");
}

TEST(a_sky_needs_no_box)
{
    const bw_material *sky = parse_body(state, "skyParms full - -\n{ map a }");
    assert_true(sky->is_sky);
    assert_false(sky->has_sky_box);
    assert_near(sky->cloud_height, 512, 0);
    assert_no_notes(state);
    assert_false(parse_body(state, "skyParms env/lost - -")->has_sky_box);
    assert_int_equal(assert_one_note(state, "missing-sky-box", "env/lost").severity, BW_WARNING);
    assert_false(parse_body(state, "surfaceparm sky\n{ map a }")->is_sky);
}

TEST(fog)
{
    const bw_material *material = parse_body(state, "surfaceparm fog\nfogParms ( 1 .5 .25 ) 800 ignored");
    assert_int_equal(material->stage_count, 0);
    assert_vec3_near(material->fog_colour, 1, 0.5, 0.25, 0);
    assert_near(material->fog_distance, 800, 0);
    assert_no_notes(state);
    assert_near(parse_body(state, "fogParms (1 1 1) 0\n{ map a }")->fog_distance, 1, 0);
    assert_int_equal(parse_body(state, "surfaceparm fog\nfogParms ( 1 1 ) 800")->kind, BW_MATERIAL_FALLBACK);
}

TEST(a_missing_image_gives_the_fallback_and_keeps_the_flags)
{
    const bw_material *material =
        parse_body(state, "cull none\n{ map a }\n{ map lost.blend.tga }\nsurfaceparm slick\nq3map_surfacelight 40");
    assert_int_equal(material->kind, BW_MATERIAL_FALLBACK);
    assert_int_equal(material->stage_count, 1);
    assert_null(material->stages->frames->file);
    assert_int_equal(material->sides, BW_DRAW_FRONT);
    assert_int_equal(material->definition_count, 1);
    assert_int_equal(material->surface_flags, BW_SURFACE_SLICK);
    assert_near(material->hints.surface_light, 40, 0);
    bw_note note = assert_one_note(state, "missing-image", "test.shader:5");
    assert_string_equal(note.subject, "lost.blend.tga");
    assert_int_equal(note.severity, BW_ERROR);
}

TEST(stage_counts)
{
    assert_int_equal(parse_body(state, "{ map a }\n{ blendFunc add }\n{ map b }")->stage_count, 1);
    assert_one_note(state, "broken-script", "test.shader:4: wall: a stage names no image");
    assert_int_equal(parse_body(state, "{map a}{map a}{map a}{map a}{map a}{map a}{map a}{map a}")->stage_count, 8);
    assert_int_equal(parse_body(state, "{map a}{map a}{map a}{map a}{map a}{map a}{map a}{map a}{map a}")->kind,
                     BW_MATERIAL_FALLBACK);
    assert_one_note(state, "broken-script", "more than 8 stages");
    assert_int_equal(parse_body(state, "cull none")->kind, BW_MATERIAL_FALLBACK);
    assert_one_note(state, "broken-script", "test.shader:1: wall: it has no stages");
}

TEST(surface_parameters_decide_solidity)
{
    static const struct {
        const char *word;
        uint32_t contents, surface_flags;
    } cases[] = {
        {"unheard_of", 0x1, 0},     {"trans", 0x20000001, 0},  {"water", 0x20, 0},     {"nonsolid", 0, 0x4000},
        {"PlayerClip", 0x10000, 0}, {"areaportal", 0x8000, 0}, {"nodamage", 0x1, 0x1}, {"alphashadow", 0x1, 0x10000},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        const char *body = text_of("surfaceparm nodraw\nsurfaceparm %s", cases[i].word);
        const bw_material *material = parse_body(state, body);
        assert_int_equal(material->contents, cases[i].contents);
        assert_int_equal(material->surface_flags, cases[i].surface_flags | BW_SURFACE_NO_DRAW);
        assert_no_notes(state);
    }
}

TEST(hints_for_a_compiler)
{
    const bw_material *material =
        parse_body(state, "qer_editorimage e.tga\nq3map_lightImage l.tga\ntessSize 64\n"
                          "q3map_skylight 80 3\nq3map_lightRGB 1 .5 0\n"
                          "q3map_sun 1 2 3 100 90 30\nq3map_sunExt 1 1 1 5 0 90 2 16\n{ map a }");
    bw_compile_hints hints = material->hints;
    assert_string_equal(hints.editor_image, "e.tga");
    assert_string_equal(hints.light_image, "l.tga");
    assert_near(hints.tessellation, 64, 0);
    assert_near(hints.sky_light, 80, 0);
    assert_vec3_near(hints.light_colour, 1, 0.5, 0, 0);
    assert_int_equal(hints.sun_count, 2);
    assert_vec3_near(hints.suns[0].colour, 1, 2, 3, 0);
    assert_near(hints.suns[0].intensity, 100, 0);
    assert_vec3_near(hints.suns[0].direction, 0, 0.8660254f, 0.5, 1e-6);
    assert_vec3_near(hints.suns[1].direction, 0, 0, 1, 1e-6);
    assert_near(hints.suns[1].spread, 2, 0);
    assert_no_notes(state);
}

TEST(other_engines_keywords_pass_silently)
{
    assert_int_equal(parse_body(state, "dp_water 1 2 3\ndistanceCull 9\nq3map_new x\n{ map a\nglow\n}")->stage_count,
                     1);
    assert_no_notes(state);
}

TEST(other_engines_implicit_images)
{
    add_file(state, "wall.png", "");
    const bw_material *material = parse_body(state, "implicitMap -");
    assert_int_equal(material->kind, BW_MATERIAL_IMAGE);
    assert_string_equal(material->stages->frames->file->name, "wall.png");

    material = parse_body(state, "implicitMask a");
    assert_int_equal(material->stages->alpha_test, BW_ALPHA_FROM_HALF);
    assert_int_equal(material->sides, BW_DRAW_BOTH);

    material = parse_body(state, "{\nmaterial b b_norm\n}");
    assert_int_equal(material->kind, BW_MATERIAL_IMAGE);
    assert_string_equal(material->stages->frames->file->name, "b.jpg");
    assert_no_notes(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(sorts_follow_the_games_defaults),
        SCRIPT_TEST(sides_time_and_mipmaps),
        SCRIPT_TEST(deforms),
        SCRIPT_TEST(a_sky_box_has_six_sides),
        SCRIPT_TEST(a_sky_needs_no_box),
        SCRIPT_TEST(fog),
        SCRIPT_TEST(a_missing_image_gives_the_fallback_and_keeps_the_flags),
        SCRIPT_TEST(stage_counts),
        SCRIPT_TEST(surface_parameters_decide_solidity),
        SCRIPT_TEST(hints_for_a_compiler),
        SCRIPT_TEST(other_engines_keywords_pass_silently),
        SCRIPT_TEST(other_engines_implicit_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
