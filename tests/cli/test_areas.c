// `areas`, `--goto`, `--show` and `--overview`, as a script runs them.
#include "support/app/picture.h"
#include "support/app/program.h"
#include "support/test.h"

// A room whose half beyond x = 0 is area 1, with a clip, a trigger and a steep ramp there.
static const char *two_areas(void)
{
    builder *level = plain_room();
    add_box(level, BOX(100, 60, 0, 140, 100, 128),
            STYLE(.contents = BW_CONTENTS_PLAYER_CLIP, .surface_flags = BW_SURFACE_NO_DRAW));
    add_brush(level, BOX(200, -30, 0, 256, 30, 128), &(bw_plane){{-2, 0, 1}, -400}, 1, PLAIN);
    add_box(level, BOX(60, -20, 90, 70, 20, 120),
            STYLE(.contents = BW_CONTENTS_CLUSTER_PORTAL, .surface_flags = BW_SURFACE_NO_DRAW | BW_SURFACE_HINT));
    begin_model(level, "classname", "trigger_hurt");
    add_box(level, BOX(100, -100, 0, 140, -60, 128),
            STYLE(.contents = BW_CONTENTS_TRIGGER, .surface_flags = BW_SURFACE_NO_DRAW));
    end_model(level);
    add_split(level, (bw_plane){{1, 0, 0}, 0});
    bw_bsp bsp = builder_finish(level);
    set_area(&bsp, AT(1, 0, 0), 1);
    const char *path = write_bytes(scratch_folder(), "two.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    return path;
}

static void assert_json(run_result result, const char *wanted)
{
    json_t *document = json_output(result);
    assert_string_equal(keep(json_dumps(document, JSON_COMPACT)), wanted);
    json_decref(document);
}

TEST(points_boxes_and_lines_are_placed)
{
    const char *map = two_areas();
    assert_contains(RUN("areas", map, "--at", "5 0 9").out, "area 1");
    assert_json(RUN("areas", map, "--in", "5 0 9 -5 1 1", "--json"), "{\"areas\":[0,1]}");
    assert_json(RUN("areas", map, "--along", "30 0 9 -10 0 9", "--json"),
                "{\"spans\":[{\"from\":0.0,\"to\":0.75,\"area\":1},{\"from\":0.75,\"to\":1.0,\"area\":0}]}");
    assert_exit(RUN("areas", map, "--at", "1 2"), 2);
    assert_exit(RUN("areas", map, "--at", "1 2 3", "--clusters"), 2);
    assert_contains(RUN("areas", map, "--places").out, "spawn:0");
}

TEST(a_real_maps_standing_spots_fit_a_player)
{
    const char *game = openarena_folder();
    json_t *report = json_output(RUN("areas", "oa_dm5", "--game", game, "--json")), *area;
    size_t index, stands = 0;
    json_array_foreach(json_object_get(report, "areas"), index, area)
    {
        double x, y, z;
        if (json_unpack(area, "{s[FFF]}", "stand", &x, &y, &z) != 0)
            continue;
        const char *out = RUN_WITH_INPUT(text_of("start %.9g %.9g %.9g\n200 0 0 0 0 0\n", x, y, z), "replay", "oa_dm5",
                                         "--game", game)
                              .out;
        char *next = strchr(out, '\n');
        const double wanted[] = {x, y, z, 0, 0, 0, 1};
        for (size_t i = 0; i < BW_COUNT(wanted); i++)
            assert_near(strtod(next, &next), wanted[i], 0.01);
        stands++;
    }
    assert_true(stands >= 2);
    json_decref(report);
}

static picture shoot(const char *map, const char *option, const char *value)
{
    const char *path = path_in(scratch_folder(), "picture.png");
    assert_exit(RUN("shot", map, "--size", "64x64", "--mode", "flat", "--out", path, option, value), 0);
    return read_picture(path);
}

TEST(goto_moves_the_camera_or_names_the_range)
{
    const char *map = two_areas();
    assert_near(share_changed(shoot(map, "--goto", "spawn:0"), shoot(map, "--fov", "90")), 0, 0);
    run_result result = RUN("shot", map, "--goto", "area:2");
    assert_exit(result, 2);
    assert_contains(result.err, "its areas are 0 to 1");
    assert_exit(RUN("shot", map, "--show", "leaves,walls"), 2);
}

TEST(each_overlay_marks_its_own_part)
{
    const char *map = two_areas();
    bw_frame frame = {.view.eye = {-10, 0, 64}, .mode = BW_MODE_FLAT};
    picture plain = draw_map(map, frame);
    static const float places[BW_SHOW_COUNT] = {
        [BW_SHOW_CLIPS] = 0.2f, [BW_SHOW_TRIGGERS] = 0.8f, [BW_SHOW_SLOPES] = 0.5f};
    for (int show = 0; show < BW_SHOW_COUNT; show++) {
        frame.overlays = 1U << show;
        picture marked = draw_map(map, frame);
        assert_true(share_changed(plain, marked) > 0.01);
        for (int other = 0; places[show] > 0 && other < BW_SHOW_COUNT; other++)
            if (places[other] > 0)
                assert_int_equal(bw_length(bw_sub(colour_at(plain, places[other], 0.5f),
                                                  colour_at(marked, places[other], 0.5f))) > 5,
                                 other == show);
    }
}

TEST(an_overview_fits_the_floor_and_cuts_the_roof)
{
    const char *map = two_areas();
    picture plan = shoot(map, "--overview", "--no-pvs");
    bw_vec3 floor =
        colour_at(draw_map(map, (bw_frame){.view = {{0, 0, 64}, 90, 0, 0}, .mode = BW_MODE_FLAT}), 0.5f, 0.5f);
    assert_colour(plan, 0.1f, 0.1f, floor.x, floor.y, floor.z);
    assert_colour(plan, 0.9f, 0.9f, floor.x, floor.y, floor.z);
    assert_colour(plan, 0.001f, 0.5f, 0, 0, 0);
}

TEST(a_minimap_has_icons_below_the_cut_and_ignores_an_item_in_the_void)
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, 0, 256, 256, 256), PLAIN);
    add_entity(level, "classname", "info_player_deathmatch", "origin", "-200 -200 24");
    add_entity(level, "classname", "info_player_deathmatch", "origin", "200 200 24");
    add_entity(level, "classname", "ammo_shells", "origin", "0 0 100");
    add_entity(level, "classname", "item_quad", "origin", "0 -9000 24");
    const char *map = write_level(scratch_folder(), "icons.bsp", level);
    assert_colour(shoot(map, "--minimap", "--no-pvs"), 0.5f, 0.5f, 0xa0, 0x82, 0x5a);
    assert_true(colour_at(shoot(map, "--minimap", "--cut=64"), 0.5f, 0.5f).x != 0xa0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_boxes_and_lines_are_placed),
        cmocka_unit_test(a_real_maps_standing_spots_fit_a_player),
        cmocka_unit_test(goto_moves_the_camera_or_names_the_range),
        cmocka_unit_test(each_overlay_marks_its_own_part),
        cmocka_unit_test(an_overview_fits_the_floor_and_cuts_the_roof),
        cmocka_unit_test(a_minimap_has_icons_below_the_cut_and_ignores_an_item_in_the_void),
    };
    return cmocka_run_group_tests(tests, open_pictures, close_pictures);
}
