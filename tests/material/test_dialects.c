// The other games' dialects of shader script.
#include "scripts.h"

#include <bspwalk/flags.h>

static const bw_material *parse_as(void **state, const char *profile, const char *body)
{
    game *in = *state;
    in->profile = profile;
    return parse_body(state, body);
}

TEST(a_material_is_lit_and_has_its_decal)
{
    const bw_material *wall = parse_as(state, "warsow", "{ material a $blankBumpImage 2 - b }");
    assert_int_equal(wall->stage_count, 3);
    assert_true(wall->stages[1].lights_previous);
    assert_string_equal(wall->stages[2].frames->name, "b");
    assert_int_equal(wall->stages[2].blend.destination, BW_BLEND_ONE);
    assert_no_notes(state);
}

TEST(conditions_nest_and_join_left_to_right)
{
    const bw_material *wall = parse_as(state, "warsow",
                                       "if ! deluxe\nif deluxe\nendif\n{ map a }\nendif\n"
                                       "if deluxe || GLSL && GLSL\n{ map a }\nendif\nif deluxe >= 1\n{ map b }\nendif");
    assert_int_equal(wall->stage_count, 1);
    assert_string_equal(wall->stages->frames->name, "b");
    assert_no_notes(state);
    parse_body(state, "if GLSL\n{ map a }");
    assert_one_note(state, "broken-script", "no endif");
}

TEST(templates_take_arguments_and_loops_end)
{
    const bw_material *wall = parse_as(state, "warsow", "template base b jpg\n{ map a }\n}\nbase\n{\n{ map $1.$2 }");
    assert_int_equal(wall->stage_count, 1);
    assert_string_equal(wall->stages->frames->name, "b.jpg");
    assert_int_equal(parse_body(state, "template wall")->kind, BW_MATERIAL_FALLBACK);
    assert_one_note(state, "broken-script", "limit");
}

TEST(built_in_images_and_ramps)
{
    const bw_material *wall = parse_as(state, "warsow",
                                       "deformVertexes bulge 4 7 1 1\n{ map *black }\n{ cubeMap c }\n"
                                       "{ map a\nalphaGen wave distanceRamp 0 1 80 300 }");
    assert_int_equal(wall->stage_count, 2);
    assert_near(wall->stages->constant[0], 0, 0);
    assert_int_equal(wall->stages[1].alpha, BW_GENERATE_RAMP);
    assert_no_notes(state);
}

TEST(sky_sides_may_repeat)
{
    const bw_material *sky = parse_as(state, "warsow", "skyParmsSides a b rt rt bk rt - -");
    assert_string_equal(sky->sky_box[1].name, "a");
    assert_string_equal(sky->sky_box[2].name, "b");
    assert_string_equal(sky->sky_box[4].name, "b");
    assert_no_notes(state);
}

TEST(a_glow_goes_over_its_diffuse_map)
{
    const bw_material *wall = parse_as(state, "unvanquished", "glowMap b\ndiffuseMap a\n{ stage normalMap\nmap n }");
    assert_int_equal(wall->stage_count, 3);
    assert_string_equal(wall->stages[2].frames->name, "b");
    assert_no_notes(state);
}

TEST(a_glow_needs_no_script)
{
    add_file(state, "a_glow.tga", "");
    parse_as(state, "xonotic", "{ map b }");
    const game *in = *state;
    const bw_material *image = bw_material_named(in->materials, "a");
    assert_int_equal(image->stage_count, 3);
    assert_string_equal(image->stages[2].frames->name, "a_glow");
}

TEST(keywords_belong_to_their_game)
{
    const char *body = "surfaceparm ladder\n{ oneshotAnimMap 2 a b\ndepthFunc disable }\n{ map b\nsurfaceSprites x }";
    const bw_material *wall = parse_as(state, "jedi", body);
    assert_int_equal(wall->stage_count, 1);
    assert_true(wall->stages->plays_once);
    assert_true(wall->stages->depth_off);
    assert_int_equal(wall->contents, BW_CONTENTS_LADDER);
    assert_no_notes(state);
    assert_true(parse_as(state, "wolfenstein", "implicitBlend a")->stages->blended);
    parse_as(state, "quake3", "endif\n{ map a }");
    assert_one_note(state, "broken-script", "endif");
}

TEST(an_unclosed_comment_is_reported_at_its_line)
{
    game *in = load_script(state, "q1/*water { { map b } }\n\n/* old\na { { map b } }\n");
    assert_true(bw_material_exists(in->materials, "q1/*water"));
    bw_material_named(in->materials, "a");
    assert_one_note(state, "broken-script", "test.shader:3: this /* has no */");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(a_material_is_lit_and_has_its_decal),
        SCRIPT_TEST(conditions_nest_and_join_left_to_right),
        SCRIPT_TEST(templates_take_arguments_and_loops_end),
        SCRIPT_TEST(built_in_images_and_ramps),
        SCRIPT_TEST(sky_sides_may_repeat),
        SCRIPT_TEST(a_glow_goes_over_its_diffuse_map),
        SCRIPT_TEST(a_glow_needs_no_script),
        SCRIPT_TEST(keywords_belong_to_their_game),
        SCRIPT_TEST(an_unclosed_comment_is_reported_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
