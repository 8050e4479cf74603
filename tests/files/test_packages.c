// Links inside archives, and dpk packages.
#include "base/limits.h"
#include "files/files.h"
#include "files/package_name.h"
#include "support/pk3.h"
#include "support/test.h"

// The contents of a file and then the notes, or why it cannot be read. `pack` is the map's, or NULL.
static const char *contents(const char *folder, const char *pack, const char *name)
{
    bw_notes *notes = bw_notes_create();
    bw_files *files = bw_files_create(notes);
    bw_files_add_folder(files, folder);
    bw_files_set_profile(files, bw_profile_named(pack ? "unvanquished" : "quake3"));
    bw_files_select_packages(files, pack);
    const bw_file *file = bw_files_find(files, name);
    bw_bytes bytes;
    bw_error error;
    const char *text = "absent";
    if (file)
        text = bw_files_read(files, file, 100, &bytes, &error) ? keep(bytes.data) : text_of("%s", error.message);
    for (uint32_t i = 0; i < bw_notes_count(notes); i++)
        text = text_of("%s; %s", text, bw_notes_get(notes, i).message);
    bw_files_destroy(files);
    bw_notes_destroy(notes);
    return text;
}

TEST(links_lead_to_their_own_archive_first)
{
    const char *folder = scratch_folder();
    write_pk3(folder, "a.pk3",
              PACKED(TEXT_FILE("t/real", "own"), LINK_FILE("t/near", "real"), LINK_FILE("u/v/far", "../.././t//near"),
                     LINK_FILE("across", "t/other")));
    write_pk3(folder, "b.pk3", PACKED(TEXT_FILE("t/real", "newer"), TEXT_FILE("t/other", "other")));
    assert_string_equal(contents(folder, NULL, "t/near"), "own");
    assert_string_equal(contents(folder, NULL, "u/v/far"), "own");
    assert_string_equal(contents(folder, NULL, "across"), "other");
}

TEST(links_stay_on_the_search_path_and_loops_end)
{
    const char *root = scratch_folder(), *folder = path_in(root, "game"),
               *outside = strchr(write_text(root, "outside", "no"), '/');
    write_pk3(folder, "a.pk3",
              PACKED(LINK_FILE("t/up", "../../outside"), LINK_FILE("absolute", outside), LINK_FILE("a", "b"),
                     LINK_FILE("b", "a"), LINK_FILE("dangling", "nothing"), LINK_FILE("empty", ""),
                     LINK_FILE("long", text_of("%*s", BW_LIMIT_LINK_BYTES + 1, "a"))));
    assert_contains(contents(folder, NULL, "t/up"), "a.pk3:t/up: a link to \"../../outside\", which is outside");
    assert_contains(contents(folder, NULL, "absolute"), "which is outside the search path");
    assert_contains(contents(folder, NULL, "a"), "a.pk3:a: its links form a loop");
    assert_contains(contents(folder, NULL, "dangling"), "\"nothing\", which is missing");
    assert_contains(contents(folder, NULL, "empty"), "which is missing");
    assert_contains(contents(folder, NULL, "long"), "larger than the limit");
}

TEST(versions_are_in_debians_order)
{
    static const char *const rising[] = {
        "0.9", "1~~", "1~a", "1", "1a", "1+b", "1.2", "1.010", "1.99999999999999999999", "2", "src"};
    for (size_t i = 0; i + 1 < BW_COUNT(rising); i++) {
        bw_package_name older = bw_package_name_of(text_of("x_y/a_%s.dpk", rising[i]));
        bw_package_name newer = bw_package_name_of(text_of("a_%s_0123abcd.dpkdir", rising[i + 1]));
        assert_true(bw_compare_packages(older, newer) < 0);
        assert_true(bw_compare_packages(newer, older) > 0);
    }
}

static const char *texture_packages(void)
{
    const char *folder = scratch_folder();
    write_pk3(folder, "tex_1.9.dpk", PACKED(TEXT_FILE("probe", "old"), TEXT_FILE("gone", "kept")));
    write_pk3(folder, "tex_1.10.dpk", PACKED(TEXT_FILE("probe", "new")));
    return folder;
}

static const char *map_needing(const char *folder, const char *deps)
{
    return write_pk3(folder, "map-a_1.dpk", PACKED(TEXT_FILE("DEPS", deps), TEXT_FILE("own", "map")));
}

TEST(only_what_deps_reaches_is_loaded)
{
    const char *folder = texture_packages();
    assert_string_equal(contents(folder, map_needing(folder, "tex"), "probe"), "new");
    assert_string_equal(contents(folder, map_needing(folder, "tex"), "gone"), "absent");
    assert_string_equal(contents(folder, map_needing(folder, "\xef\xbb\xbf\r\n tex\t1.9 \r\n"), "probe"), "old");
    assert_string_equal(contents(folder, map_needing(folder, ""), "probe"), "absent");
    assert_string_equal(contents(folder, NULL, "probe"), "absent");
}

TEST(the_base_package_and_then_the_depth_first_win)
{
    const char *folder = texture_packages(), *map = map_needing(folder, "first\nsecond\n");
    write_text(folder, "first_src.dpkdir/DEPS", "map-a\nfirst\ntex\n");
    write_text(folder, "second_src.dpkdir/probe", "second");
    write_text(folder, "second_src.dpkdir/own", "second");
    assert_string_equal(contents(folder, map, "probe"), "new");
    assert_string_equal(contents(folder, map, "own"), "map");
    write_text(folder, "unvanquished_1.dpkdir/own", "base");
    assert_string_equal(contents(folder, map, "own"), "base");
}

TEST(deleted_hides_files_of_dependencies)
{
    const char *folder = texture_packages(), *map = map_needing(folder, "tex");
    write_text(folder, "tex_2.dpkdir/DEPS", "tex 1.9");
    write_text(folder, "tex_2.dpkdir/probe", "newest");
    write_text(folder, "tex_2.dpkdir/DELETED", "other gone\ntex probe\n");
    assert_string_equal(contents(folder, map, "gone"), "kept");
    assert_string_equal(contents(folder, map, "probe"), "newest");
    write_text(folder, "tex_2.dpkdir/DELETED", "tex gone\n");
    assert_string_equal(contents(folder, map, "gone"), "absent");
}

TEST(a_cut_deps_names_what_is_missing)
{
    const char *folder = texture_packages();
    assert_contains(contents(folder, map_needing(folder, "\nte"), "own"),
                    "map-a_1.dpk/DEPS:2: the package te is missing");
    assert_contains(contents(folder, map_needing(folder, "tex 1."), "own"), "the package tex, version 1. is missing");
}

TEST(packages_and_their_lists_are_limited)
{
    const char *folder = scratch_folder();
    for (int i = 0; i <= BW_LIMIT_PACKAGES; i++)
        write_text(folder, text_of("p%d_1.dpkdir/DEPS", i), text_of("p%d", i + 1));
    assert_contains(contents(folder, map_needing(folder, "p0"), "own"), "the limit of 256 packages");
    folder = texture_packages();
    bw_buffer lines = {0};
    for (int i = 0; i <= BW_LIMIT_PACKAGE_LIST_LINES; i++)
        bw_buffer_print(&lines, "tex\n");
    assert_contains(contents(folder, map_needing(folder, keep(lines.items)), "own"), "the limit of 16384 lines");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_lead_to_their_own_archive_first),
        cmocka_unit_test(links_stay_on_the_search_path_and_loops_end),
        cmocka_unit_test(versions_are_in_debians_order),
        cmocka_unit_test(only_what_deps_reaches_is_loaded),
        cmocka_unit_test(the_base_package_and_then_the_depth_first_win),
        cmocka_unit_test(deleted_hides_files_of_dependencies),
        cmocka_unit_test(a_cut_deps_names_what_is_missing),
        cmocka_unit_test(packages_and_their_lists_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
