// `film`, as a script runs it. tests/project/test_film.sh has what needs ffmpeg.
#include "app/bookmarks.h"
#include "base/os.h"
#include "support/app/picture.h"
#include "support/app/program.h"
#include "support/test.h"

// Red ahead and green behind.
static const char *write_map(const char *folder)
{
    write_plain_tga(folder, "red.tga", 0xff0000ff);
    write_plain_tga(folder, "green.tga", 0x00ff00ff);
    builder *level = builder_create();
    add_screen(level, 100, 2, STYLE(.shader = "red"));
    add_screen(level, -100, 2, STYLE(.shader = "green"));
    return write_level(folder, "maps/a.bsp", level);
}

static double view_number(const json_t *document, size_t frame, size_t column)
{
    return json_number_value(json_array_get(json_array_get(json_object_get(document, "views"), frame), column));
}

TEST(timed_views_become_frames)
{
    const char *folder = scratch_folder(), *out = path_in(folder, "new/frames");
    const char *views = write_text(folder, "views.txt", "0 0 0 0 0\n0 8 0 0 179 2\n");
    run_result result =
        RUN("film", write_map(folder), "--views", views, "--fps", "2", "--size", "32x16", "--out", out, "--json");
    assert_exit(result, 0);
    json_t *document = json_output(result);
    assert_int_equal(json_array_size(json_object_get(document, "views")), 5);
    assert_near(view_number(document, 2, 1), 4, 1e-3);
    assert_near(view_number(document, 2, 5), 1, 1e-6);
    json_decref(document);
    assert_colour(read_picture(path_in(out, "0000.png")), 0.5f, 0.5f, 255, 0, 0);
    assert_colour(read_picture(path_in(out, "0004.png")), 0.5f, 0.5f, 0, 255, 0);
    assert_int_equal(bw_os_stat(path_in(out, "0005.png")).kind, BW_PATH_MISSING);
}

TEST(bookmarks_are_visited_in_the_order_given)
{
    const char *folder = scratch_folder(), *map = write_map(folder), *out = path_in(folder, "frames");
    setenv("XDG_CONFIG_HOME", folder, 1);
    setenv("XDG_DATA_HOME", folder, 1);
    assert_true(bw_bookmark_save("a", "1", (bw_view){.time = 50}, NULL));
    assert_true(bw_bookmark_save("a", "2", (bw_view){.yaw = 180, .time = 70}, NULL));
    assert_exit(RUN("film", map, "--bookmarks", "2,1", "--seconds", "1", "--fps", "3", "--size", "16x16",
                    "--supersample", "2", "--out", out),
                0);
    assert_colour(read_picture(path_in(out, "0000.png")), 0.5f, 0.5f, 0, 255, 0);
    assert_colour(read_picture(path_in(out, "0002.png")), 0.5f, 0.5f, 255, 0, 0);
    run_result result = RUN("film", map, "--bookmarks", "1,7", "--out", out);
    assert_exit(result, 3);
    assert_contains(result.err, "a has no bookmark \"7\"");
}

TEST(with_no_views_it_films_the_tour)
{
    const char *out = scratch_folder();
    run_result result =
        RUN("film", "@builtin", "--seconds", "2", "--fps", "1", "--size", "32x16", "--out", out, "--json");
    assert_exit(result, 0);
    json_t *document = json_output(result);
    assert_int_equal(json_array_size(json_object_get(document, "views")), 2);
    assert_true(view_number(document, 1, 1) > view_number(document, 0, 1) + 10);
    json_decref(document);
    assert_true(share_changed(read_picture(path_in(out, "0000.png")), read_picture(path_in(out, "0001.png"))) > 0.5);
}

TEST(bad_requests_are_refused_before_any_frame)
{
    const char *folder = scratch_folder(), *map = write_map(folder), *out = path_in(folder, "frames");
    assert_exit(RUN("film", map), 2);
    assert_exit(RUN("film", map, "--out", path_in(folder, "a.avi")), 2);
    assert_exit(RUN("film", map, "--out", path_in(map, "a.mp4")), 3);
    run_result result = RUN("film", map, "--at", "0 0 0 0 0", "--seconds", "100000", "--out", out);
    assert_exit(result, 2);
    assert_contains(result.err, "the limit is 262144");
    assert_int_equal(bw_os_stat(out).kind, BW_PATH_MISSING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timed_views_become_frames),
        cmocka_unit_test(bookmarks_are_visited_in_the_order_given),
        cmocka_unit_test(with_no_views_it_films_the_tour),
        cmocka_unit_test(bad_requests_are_refused_before_any_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
