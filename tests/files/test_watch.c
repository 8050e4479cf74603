// The watch, on a clock of the test's own.
#include "files/files.h"
#include "support/pk3.h"
#include "support/test.h"

typedef struct {
    const char *folder;
    bw_watch *watch;
    double now;
} desk;

static desk watch_searches(void)
{
    desk made = {scratch_folder(), bw_watch_create(), 100};
    write_text(made.folder, "textures/read.tga", "1");
    write_text(made.folder, "textures/unread.tga", "1");
    write_text(made.folder, "scripts/old.shader", "1");
    write_text(made.folder, "mine.pk3dir/readme", "1");
    write_pk3(made.folder, "pak0.pk3", PACKED(TEXT_FILE("textures/packed.tga", "1")));
    bw_files *files = bw_files_create(NULL);
    bw_files_set_watch(files, made.watch);
    bw_files_add_folder(files, made.folder);
    bw_bytes bytes;
    assert_true(bw_files_read(files, bw_files_find(files, "textures/read.tga"), 100, &bytes, NULL));
    assert_non_null(bw_files_find(files, "textures/packed.tga"));
    assert_null(bw_files_find(files, "models/deep/absent.md3"));
    free(bw_files_list(files, "scripts", ".shader").items);
    free(bytes.data);
    bw_files_destroy(files);
    return made;
}

// The one change after so many seconds, without the folder; or "".
static const char *change_after(desk *at, double seconds)
{
    bw_strings changes = bw_watch_changes(at->watch, at->now += seconds);
    assert_true(changes.count < 2);
    const char *name = text_of("%s", changes.count ? changes.items[0] + strlen(at->folder) + 1 : "");
    bw_strings_free(&changes);
    return name;
}

TEST(only_what_would_change_an_answer_is_reported_and_only_once)
{
    static const char *const cases[][2] = {
        {"textures/read.tga", "textures/read.tga"},
        {"textures/unread.tga", ""},
        {"textures/read.tga~", ""},
        {"textures/PACKED.tga", "textures/PACKED.tga"},
        {"scripts/new.shader", "scripts/new.shader"},
        {"scripts/.#old.shader", ""},
        {"scripts/notes.txt", ""},
        {"pak0.pk3", "pak0.pk3"},
        {"pak1.pk3", "pak1.pk3"},
        {"screenshots/a.png", ""},
        {"models/deep/absent.md3", "models"},
        {"mine.pk3dir/textures/packed.tga", "mine.pk3dir/textures"},
    };
    desk at = watch_searches();
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        write_text(at.folder, cases[i][0], "changed");
        const char *at_once = change_after(&at, 2);
        assert_string_equal(at_once, "");
        assert_string_equal(change_after(&at, 2), cases[i][1]);
        assert_string_equal(change_after(&at, 2), "");
    }
    bw_watch_destroy(at.watch);
}

TEST(a_file_that_is_growing_or_briefly_gone_is_waited_for)
{
    desk at = watch_searches();
    assert_int_equal(remove(path_in(at.folder, "textures/read.tga")), 0);
    assert_string_equal(change_after(&at, 2), "");
    assert_string_equal(change_after(&at, 0.2), "");
    for (int size = 2; size < 6; size++) {
        write_text(at.folder, "textures/read.tga", text_of("%*d", size, 0));
        assert_string_equal(change_after(&at, 2), "");
    }
    assert_string_equal(change_after(&at, 0.2), "textures/read.tga");
    bw_watch_destroy(at.watch);
}

TEST(a_long_download_does_not_hold_back_a_finished_file)
{
    desk at = watch_searches();
    write_text(at.folder, "pak0.pk3", "changed");
    write_text(at.folder, "download.pk3", "1");
    assert_string_equal(change_after(&at, 2), "");
    write_text(at.folder, "download.pk3", "12");
    assert_string_equal(change_after(&at, 2), "pak0.pk3");
    assert_string_equal(change_after(&at, 2), "download.pk3");
    bw_watch_destroy(at.watch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_would_change_an_answer_is_reported_and_only_once),
        cmocka_unit_test(a_file_that_is_growing_or_briefly_gone_is_waited_for),
        cmocka_unit_test(a_long_download_does_not_hold_back_a_finished_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
