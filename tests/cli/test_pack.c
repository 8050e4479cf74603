// `pack`, as a script runs it.
#include "base/os.h"
#include "support/app/program.h"
#include "support/builder.h"
#include "support/test.h"

#include <utime.h>

static void assert_same_bytes(const char *one, const char *other)
{
    bw_bytes a = read_bytes(one), b = read_bytes(other);
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
}

static const char *picture_of(const char *map)
{
    const char *path = path_in(scratch_folder(), "shot.png");
    assert_exit(RUN("shot", map, "--size", "64x48", "--out", path), 0);
    return path;
}

TEST(a_release_is_repeatable_and_draws_the_same)
{
    const char *folder = scratch_folder(), *map = write_level(folder, "maps/a.bsp", plain_room());
    const char *first = path_in(scratch_folder(), "a.pk3"), *second = path_in(scratch_folder(), "b.pk3");
    write_plain_tga(folder, "textures/test/plain.tga", 0x2080c0ff);
    json_t *listed = json_output(RUN("pack", map, "--out", first, "--list", "--json"));
    assert_int_equal(bw_os_stat(first).kind, BW_PATH_MISSING);
    json_t *written = json_output(RUN("pack", map, "--out", first, "--json"));
    assert_true(json_equal(json_object_get(listed, "files"), json_object_get(written, "files")));
    const char *levelshot, *from;
    int bytes;
    assert_int_equal(json_unpack(written, "{s[{sssssi!}]s[!]s[!]}", "files", "path", &levelshot, "from", &from, "bytes",
                                 &bytes, "stock", "missing"),
                     0);
    assert_string_equal(text_of("%s %s", levelshot, from), "levelshots/a.jpg generated");
    json_decref(listed);
    json_decref(written);

    setenv("TZ", "XXX-13", 1);
    assert_contains(RUN("pack", map, "--out", second).out, "Checked with the base game alone: ");
    assert_same_bytes(first, second);
    assert_same_bytes(picture_of(map), picture_of(first));
    assert_exit(RUN("pack", first, "--out", first), 2);
    assert_same_bytes(first, second);
}

TEST(a_missing_picture_needs_force)
{
    const char *folder = scratch_folder(), *map = write_level(folder, "maps/a.bsp", plain_room()),
               *out = path_in(folder, "a.pk3");
    write_plain_tga(folder, "levelshots/a.tga", 0);
    run_result result = RUN("pack", map, "--out", out);
    assert_exit(result, 1);
    assert_contains(result.err, "textures/test/plain is missing");
    assert_int_equal(bw_os_stat(out).kind, BW_PATH_MISSING);
    assert_contains(RUN("pack", map, "--list").out, "\nmissing textures/test/plain ");
    result = RUN("pack", map, "--out", out, "--force");
    assert_exit(result, 0);
    assert_contains(result.out, "error: missing-image");
}

TEST(a_source_stands_for_the_bsp_beside_it)
{
    const char *folder = scratch_folder(), *source = write_text(folder, "maps/a.map", "");
    write_plain_tga(folder, "levelshots/a.tga", 0);
    run_result result = RUN("pack", source, "--list");
    assert_exit(result, 3);
    assert_contains(result.err, "a.map first");
    const char *map = write_level(folder, "maps/a.bsp", plain_room());
    assert_null(strstr(RUN("pack", source, "--list").err, "older"));
    assert_int_equal(utime(map, &(struct utimbuf){1000000000, 1000000000}), 0);
    assert_contains(RUN("pack", source, "--list").err, "a.bsp is older than");
}

TEST(the_output_is_checked_first)
{
    assert_exit(RUN("pack", "gone.bsp"), 2);
    assert_exit(RUN("pack", "gone.bsp", "--out", "a.bsp"), 2);
    run_result result = RUN("pack", "gone.bsp", "--out", path_in(write_text(scratch_folder(), "file", ""), "a.pk3"));
    assert_exit(result, 3);
    assert_contains(result.err, "cannot write");
}

int main(void)
{
    hide_installed_games();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_release_is_repeatable_and_draws_the_same),
        cmocka_unit_test(a_missing_picture_needs_force),
        cmocka_unit_test(a_source_stands_for_the_bsp_beside_it),
        cmocka_unit_test(the_output_is_checked_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
