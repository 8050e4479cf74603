// `shot` and `bench --views`, as a script runs them.
#include "support/app/picture.h"
#include "support/app/program.h"
#include "support/pk3.h"
#include "support/test.h"

// Red ahead and green behind.
static const char *write_map(const char *folder, const char *name)
{
    write_plain_tga(folder, "red.tga", 0xff0000ff);
    write_plain_tga(folder, "green.tga", 0x00ff00ff);
    builder *level = builder_create();
    add_screen(level, 100, 2, STYLE(.shader = "red"));
    add_screen(level, -100, 2, STYLE(.shader = "green"));
    add_entity(level, "classname", "info_player_intermission", "origin", "0 0 0", "angle", "180");
    return write_level(folder, name, level);
}

TEST(views_become_numbered_pictures)
{
    const char *folder = scratch_folder(), *map = write_map(folder, "maps/a.bsp"), *out = path_in(folder, "new/out");
    const char *views = write_text(folder, "views.txt", "# two views\r\n0 0 0 0 0\r\n\r\n0 0 0 0 180 2.5 # behind");
    assert_exit(RUN("shot", map, "--views", views, "--size", "40x30", "--out", out), 0);
    picture ahead = read_picture(path_in(out, "0000.png"));
    assert_int_equal(ahead.width, 40);
    assert_int_equal(ahead.height, 30);
    assert_colour(ahead, 0.5f, 0.5f, 255, 0, 0);
    assert_colour(read_picture(path_in(out, "0001.png")), 0.5f, 0.5f, 0, 255, 0);
    assert_exit(RUN("shot", map, "--views", views, "--out", path_in(folder, "one.png")), 2);
}

TEST(one_picture_is_written_in_the_format_that_its_name_says)
{
    const char *folder = scratch_folder(), *map = write_map(folder, "maps/a.bsp"), *out = path_in(folder, "a.JPG");
    assert_exit(RUN("shot", map, "--size", "16x16", "--out", out), 0);
    assert_memory_equal(read_bytes(out).data, "\xff\xd8", 2);
    assert_colour(read_picture(out), 0.5f, 0.5f, 0, 255, 0);
    run_result result = RUN("shot", map, "--out", path_in(folder, "a.tga"));
    assert_exit(result, 2);
    assert_contains(result.err, "a.tga: --out must name a .png, a .jpg or a folder");
}

TEST(a_camera_that_faces_darkness_gives_way_to_a_spawn_point)
{
    const char *folder = scratch_folder(), *out = path_in(folder, "out.png");
    write_plain_tga(folder, "red.tga", 0xff0000ff);
    write_plain_tga(folder, "green.tga", 0x00ff00ff);
    for (int lit = 0; lit < 2; lit++) {
        builder *level = builder_create();
        for (int x = -8; x < 8; x++) {
            for (int z = -4; z < 4; z++) {
                bw_vec3 at = AT((float)(64 * x), 0, (float)(64 * z));
                add_box(level, bw_bounds_translate(BOX(0, 500, 0, 64, 516, 64), at), STYLE(.shader = "green"));
                add_box(level, bw_bounds_translate(BOX(0, -516, 0, 64, -500, 64), at),
                        STYLE(.shader = "red", .light = lit ? 0x202020 : 1));
            }
        }
        add_entity(level, "classname", "info_player_intermission", "origin", "0 0 0", "angle", "-90");
        add_entity(level, "classname", "info_player_deathmatch", "origin", "0 0 0", "angle", "90");
        assert_exit(RUN("shot", write_level(folder, "a.bsp", level), "--size", "40x30", "--out", out), 0);
        assert_colour(read_picture(out), 0.5f, 0.5f, lit ? 128 : 0, lit ? 0 : 255, 0);
    }
}

TEST(a_bad_map_in_a_folder_does_not_stop_the_rest)
{
    const char *folder = scratch_folder(), *out = scratch_folder();
    write_text(folder, "maps/a.bsp", "not a map");
    write_map(folder, "maps/b.bsp");
    run_result result = RUN("shot", folder, "--size", "16x16", "--out", out);
    assert_exit(result, 3);
    assert_contains(result.err, "a.bsp");
    assert_colour(read_picture(path_in(out, "b.png")), 0.5f, 0.5f, 0, 255, 0);
}

TEST(maps_of_one_name_each_get_a_picture)
{
    const char *out = scratch_folder();
    run_result result = RUN("shot", write_map(scratch_folder(), "maps/a.bsp"),
                            write_map(scratch_folder(), "maps/a.bsp"), "--size", "16x16", "--out", out);
    assert_exit(result, 0);
    assert_contains(result.err, "a~2");
    assert_colour(read_picture(path_in(out, "a.png")), 0.5f, 0.5f, 0, 255, 0);
    assert_colour(read_picture(path_in(out, "a~2.png")), 0.5f, 0.5f, 0, 255, 0);
}

TEST(bad_views_and_options_are_named)
{
    const char *folder = scratch_folder(), *map = write_map(folder, "maps/a.bsp");
    run_result result = RUN("shot", map, "--views", write_text(folder, "views.txt", "0 0 0 0 0\n0 0 x 0 0\n"));
    assert_exit(result, 3);
    assert_contains(result.err, "views.txt:2: \"x\" is not a number");
    assert_exit(RUN("shot", map, "--size", "0x4"), 2);
    assert_exit(RUN("shot", map, "--at", "1 2 3"), 2);
    assert_contains(RUN("shot", path_in(folder, "absent.bsp"), "--out", "").err, "--out needs a value");
    assert_contains(RUN("shot", map, "--mode", "shiny").err, "lit, lightmap");
    result = RUN("shot", map, "--size", "8x8", "--out", path_in(map, "x.png"));
    assert_exit(result, 3);
    assert_contains(result.err, "a.bsp");
}

TEST(bench_counts_what_it_draws)
{
    const char *folder = scratch_folder(), *map = write_map(folder, "maps/a.bsp");
    json_t *report = json_output(RUN_WITH_INPUT("0 0 0 0 0\n", "bench", map, "--views", "-", "--rounds", "2", "--size",
                                                "16x16", "--occlusion", "off", "--json"));
    double mean, median, p99, faces, triangles, calls;
    int total;
    assert_int_equal(json_unpack(report, "{s{sFsFsF}sFsisFsF}", "frame_ms", "mean", &mean, "median", &median, "p99",
                                 &p99, "faces_drawn", &faces, "faces_total", &total, "triangles_drawn", &triangles,
                                 "draw_calls", &calls),
                     0);
    assert_true(p99 >= median);
    assert_int_equal(total, 2);
    assert_true(triangles == 2 * faces);
    assert_true(faces >= 1);
    assert_true(calls >= faces);
    json_decref(report);
}

static double bench_figure(const char *occlusion, const char *name)
{
    json_t *report = json_output(RUN("bench", "oa_dm1", "--game", openarena_folder(), "--rounds", "1", "--size",
                                     "160x90", "--no-pvs", "--occlusion", occlusion, "--json"));
    double figure = json_real_value(json_object_get(report, name));
    json_decref(report);
    return figure;
}

TEST(occlusion_drops_most_of_a_real_map_and_leaves_its_counts)
{
    double triangles = bench_figure("off", "triangles_drawn");
    assert_near(bench_figure("on", "triangles_drawn"), triangles, 0);
    assert_true(bench_figure("on", "triangles_hidden") > triangles / 2);
    assert_near(bench_figure("off", "triangles_hidden"), 0, 0);
    assert_exit(RUN("bench", "@builtin", "--occlusion", "sometimes"), 2);
}

// Mesa leaks a byte when it is given a name.
static int allow_renaming(void **state)
{
    (void)state;
    return setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
}

static int end_renaming(void **state)
{
    (void)state;
    return unsetenv("force_gl_renderer") | unsetenv("LSAN_OPTIONS");
}

// Mesa takes any name for itself, and by that name bspwalk chooses its occlusion and its programs' text.
TEST(a_gpu_gets_every_triangle_and_gives_the_same_picture)
{
    const char *folder = scratch_folder(), *paths[] = {path_in(folder, "software.png"), path_in(folder, "gpu.png")};
    setenv("force_gl_renderer", "Some card", 1);
    bool is_mesa = strstr(RUN("bench", write_map(folder, "maps/a.bsp"), "--size", "1x1").out, "Some card");
    if (!is_mesa)
        skip();
    double hidden[2];
    for (int i = 0; i < 2; i++) {
        setenv("force_gl_renderer", i ? "Some card" : "llvmpipe", 1);
        hidden[i] = bench_figure("auto", "triangles_hidden");
        assert_exit(RUN("shot", "oa_dm1", "--game", openarena_folder(), "--size", "160x90", "--out", paths[i]), 0);
    }
    assert_true(hidden[0] > 0);
    assert_true(hidden[1] == 0);
    assert_near(share_changed(read_picture(paths[0]), read_picture(paths[1])), 0, 0.001);
}

TEST(a_real_map_gives_the_same_pixels_each_time_and_nearly_without_the_pvs)
{
    const char *folder = scratch_folder(), *game = openarena_folder();
    const char *paths[] = {path_in(folder, "a.png"), path_in(folder, "b.png"), path_in(folder, "c.png")};
    for (int i = 0; i < 3; i++)
        assert_exit(RUN("shot", "oa_dm1", "--game", game, "--size", "160x90", "--out", paths[i],
                        i == 2 ? "--no-pvs" : "--fov=90"),
                    0);
    picture first = read_picture(paths[0]);
    assert_near(share_changed(first, read_picture(paths[1])), 0, 0);
    assert_near(share_changed(first, read_picture(paths[2])), 0, 0.01);
    picture black = {.rgb = keep(bw_alloc((size_t)160 * 90, 3)), .width = 160, .height = 90};
    assert_true(share_changed(first, black) > 0.8);
}

TEST(no_name_in_an_archive_leads_out_of_the_folder_or_stops_the_rest)
{
    const char *outer = scratch_folder(), *out = path_in(outer, "a/b");
    bw_bytes map = read_bytes(write_map(scratch_folder(), "maps/a.bsp"));
    const char *pack =
        write_pk3(scratch_folder(), "p.pk3",
                  PACKED(BYTES_FILE("../up.bsp", map), BYTES_FILE("..\\..\\up.bsp", map), BYTES_FILE("...bsp", map),
                         BYTES_FILE(text_of("%s/rooted.bsp", outer), map), BYTES_FILE(text_of("%0300d.bsp", 0), map)));
    assert_exit(RUN("shot", pack, "--size", "8x8", "--out", out), 0);
    bw_strings top = bw_os_list(outer), middle = bw_os_list(path_in(outer, "a")), pictures = bw_os_list(out);
    assert_int_equal(top.count + middle.count, 2);
    assert_int_equal(pictures.count, 3);
    assert_string_equal(pictures.items[2], "rooted.png");
    bw_strings_free(&top);
    bw_strings_free(&middle);
    bw_strings_free(&pictures);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_become_numbered_pictures),
        cmocka_unit_test(one_picture_is_written_in_the_format_that_its_name_says),
        cmocka_unit_test(a_camera_that_faces_darkness_gives_way_to_a_spawn_point),
        cmocka_unit_test(a_bad_map_in_a_folder_does_not_stop_the_rest),
        cmocka_unit_test(maps_of_one_name_each_get_a_picture),
        cmocka_unit_test(bad_views_and_options_are_named),
        cmocka_unit_test(bench_counts_what_it_draws),
        cmocka_unit_test(occlusion_drops_most_of_a_real_map_and_leaves_its_counts),
        cmocka_unit_test_setup_teardown(a_gpu_gets_every_triangle_and_gives_the_same_picture, allow_renaming,
                                        end_renaming),
        cmocka_unit_test(a_real_map_gives_the_same_pixels_each_time_and_nearly_without_the_pvs),
        cmocka_unit_test(no_name_in_an_archive_leads_out_of_the_folder_or_stops_the_rest),
    };
    hide_installed_games();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
