// `check`, as a script runs it.
#include "check/planted.h"
#include "support/app/program.h"

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

TEST(exit_codes_tell_errors_from_unread_maps)
{
    const char *folder = sound_folder();
    run_result result = RUN("check", write_level(folder, "maps/dim.bsp", plain_room()), "--game", folder);
    assert_exit(result, 0);
    assert_contains(result.out, "  warning: no-light-grid\n");
    assert_contains(result.out, "\n1 map checked: 0 errors, 1 warning, 3 notes\nPlayable, but ");

    write_level(folder, "maps/bare.bsp", sound_room("gone"));
    result = RUN("check", folder, "--game", folder);
    assert_exit(result, 1);
    assert_contains(result.out, "see it with --at \"");

    write_text(folder, "maps/a_cut.bsp", "IBSP");
    result = RUN("check", folder, "--game", folder);
    assert_exit(result, 3);
    assert_contains(result.err, "a_cut.bsp");
    assert_contains(result.out, "2 maps checked, 1 with errors: 1 error, 1 warning, 6 notes; 1 more could not be read");
    assert_contains(result.out, "Not ready to release");
    assert_exit(RUN("check"), 2);
}

TEST(json_has_every_field)
{
    const char *folder = sound_folder();
    builder *level = plain_room();
    add_box(level, PILLAR, STYLE(.shader = "caf\xe9"));
    run_result result = RUN("check", write_level(folder, "maps/bare.bsp", level), "--game", folder, "--json");
    assert_exit(result, 1);
    json_t *report = json_loads(result.out, 0, NULL);
    const char *map, *code, *severity, *subject, *message;
    double view[5];
    assert_int_equal(json_unpack(report, "{s[{sss[{sssssssss[fffff!]!}{sn}]!}!]!}", "maps", "map", &map, "findings",
                                 "code", &code, "severity", &severity, "subject", &subject, "message", &message, "view",
                                 view, view + 1, view + 2, view + 3, view + 4, "view"),
                     0);
    assert_string_equal(text_of("%s %s %s %s", map, code, severity, subject), "bare missing-image error caf\xc3\xa9");
    json_decref(report);
}

TEST(a_real_maps_missing_images_are_found)
{
    run_result result = RUN("check", "oa_spirit3", "oa_bases3p3ta", "--game", openarena_folder(), "--json", "--all");
    json_t *report = json_loads(result.out, 0, NULL), *maps = json_object_get(report, "maps");
    const char *found = "";
    for (size_t map = 0; map < json_array_size(maps); map++) {
        json_t *findings = json_object_get(json_array_get(maps, map), "findings");
        for (size_t i = 0; i < json_array_size(findings); i++)
            if (strcmp(text_at(json_array_get(findings, i), "code"), "missing-image") == 0)
                found = text_of("%s%s %s ", found, text_at(json_array_get(findings, i), "severity"),
                                text_at(json_array_get(findings, i), "subject"));
    }
    assert_string_equal(
        found, "note textures/dsi/cretebase note textures/spirit3ctfduel1_ctf/c_redlines "
               "note textures/spirit3ctfduel1_ctf/c_bluelines error textures/evil8_lights/e8tinylight.blend.tga ");
    json_decref(report);
}

TEST(the_built_in_level_is_sound)
{
    hide_installed_games();
    run_result result = RUN("check", "@builtin");
    assert_exit(result, 0);
    assert_contains(result.out, "1 map checked: 0 errors, 0 warnings, 0 notes\nReady to release.\n");
}

TEST(a_hotspot_has_the_triangles_that_bench_counts)
{
    const char *folder = sound_folder(), *map = write_level(folder, "maps/room.bsp", sound_room(NULL));
    json_t *report = json_output(RUN("check", map, "--game", folder, "--hotspots", "--json"));
    double view[5];
    int triangles = 0;
    assert_int_equal(json_unpack(report, "{s[{s[{s[fffff]si}]}]}", "maps", "hotspots", "view", view, view + 1, view + 2,
                                 view + 3, view + 4, "triangles", &triangles),
                     0);
    const char *at = text_of("%g %g %g %g %g", view[0], view[1], view[2], view[3], view[4]);
    json_t *bench =
        json_output(RUN("bench", map, "--game", folder, "--at", at, "--no-entities", "--rounds", "1", "--json"));
    assert_true(triangles > 0);
    assert_near(json_number_value(json_object_get(bench, "triangles_drawn")), triangles, 0);
    json_decref(bench);
    json_decref(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exit_codes_tell_errors_from_unread_maps),
        cmocka_unit_test(json_has_every_field),
        cmocka_unit_test(a_real_maps_missing_images_are_found),
        cmocka_unit_test(a_hotspot_has_the_triangles_that_bench_counts),
        cmocka_unit_test(the_built_in_level_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
