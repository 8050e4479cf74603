// The search path: order, names, and archives as people make them.
#include "base/limits.h"
#include "base/os.h"
#include "base/random.h"
#include "base/thread.h"
#include "files/files.h"
#include "support/pk3.h"
#include "support/test.h"

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

enum { LIMIT = 1 << 20 };

static bw_files *files_of(const char *folder)
{
    bw_files *files = bw_files_create(NULL);
    bw_files_add_folder(files, folder);
    return files;
}

// The contents, or the error's message.
static const char *contents(bw_files *files, const bw_file *file)
{
    bw_bytes bytes;
    bw_error error;
    return bw_files_read(files, file, LIMIT, &bytes, &error) ? keep(bytes.data) : text_of("%s", error.message);
}

// The contents of every copy, from the winner down.
static const char *copies(bw_files *files, const char *name)
{
    const char *all = "";
    for (const bw_file *file = bw_files_find(files, name); file; file = bw_files_overridden_by(files, file))
        all = text_of("%s%s%s", all, *all ? " " : "", contents(files, file));
    return all;
}

static const char *listing(bw_files *files, const char *folder, const char *extension)
{
    bw_file_list list = bw_files_list(files, folder, extension);
    const char *all = "";
    for (uint32_t i = 0; i < list.count; i++)
        all = text_of("%s%s%s", all, i ? " " : "", list.items[i]->name);
    free(list.items);
    return all;
}

TEST(copies_rank_as_in_quake_3)
{
    const char *mod = scratch_folder(), *base = scratch_folder();
    write_pk3(mod, "a.pk3", PACKED(TEXT_FILE("x", "mod")));
    write_text(base, "X", "loose");
    write_pk3(base, "_.pk3", PACKED(TEXT_FILE("x", "underscore")));
    write_pk3(base, "Z.PK3", PACKED(TEXT_FILE("x", "earlier"), TEXT_FILE("X", "Z")));
    write_text(base, "m.pk3dir/x", "m");
    write_pk3(base, "a.pk3", PACKED(TEXT_FILE("x", "a")));
    write_pk3(base, "b.zip", PACKED(TEXT_FILE("x", "zip")));
    bw_files *files = files_of(mod);
    bw_files_add_folder(files, base);
    bw_files_add_folder(files, path_in(mod, "."));
    assert_string_equal(copies(files, "x"), "mod loose underscore Z m a");
    bw_files_destroy(files);
}

TEST(an_archive_above_its_folder_does_not_hide_itself)
{
    const char *folder = scratch_folder(), *path = write_pk3(folder, "a.pk3", PACKED(TEXT_FILE("x", "a")));
    write_pk3(folder, "b.pk3", PACKED(TEXT_FILE("x", "b")));
    bw_files *files = bw_files_create(NULL), *shared = files_of(folder);
    assert_true(bw_files_add_archive(files, path, NULL));
    bw_files_add_shared(files, shared);
    bw_files_destroy(shared);
    assert_string_equal(copies(files, "x"), "a b");
    bw_files_destroy(files);
}

TEST(names_ignore_case_and_are_normalized)
{
    const char *folder = scratch_folder(), *loose = write_text(folder, "Textures/Base/A.tga", "a");
    write_text(folder, "textures/base/b.tga", "b");
    const char *pack =
        write_pk3(folder, "p.pk3", PACKED(TEXT_FILE(".\\TEXTURES\\c.tga", "c"), TEXT_FILE("empty/", "")));
    bw_files *files = files_of(text_of("%s/", folder));
    assert_string_equal(copies(files, "./textures\\BASE//a.TGA"), "a");
    assert_string_equal(copies(files, "/TEXTURES/base/b.tga"), "b");
    assert_string_equal(keep(bw_file_describe(bw_files_find(files, "textures/base/a.tga"))), loose);
    const bw_file *packed = bw_files_find(files, "textures/c.tga");
    assert_string_equal(keep(bw_file_describe(packed)), text_of("%s:TEXTURES/c.tga", pack));
    assert_string_equal(keep(bw_file_disk_path(packed)), pack);
    assert_null(bw_files_find(files, "textures/base"));
    assert_null(bw_files_find(files, "empty"));
    assert_null(bw_files_find(files, ""));
    bw_files_destroy(files);
}

TEST(no_name_leads_outside_and_no_link_or_pipe_hangs)
{
    const char *outer = scratch_folder(), *secret = write_text(outer, "secret", "s"), *game = path_in(outer, "game");
    write_pk3(game, "p.pk3", PACKED(TEXT_FILE("../secret", "p"), TEXT_FILE("maps/../../b.bsp", "p")));
    write_text(game, "maps/a.bsp", "a");
    assert_int_equal(symlink(".", path_in(game, "maps/loop")), 0);
    assert_int_equal(symlink("..", path_in(game, "maps/up")), 0);
    assert_int_equal(mkfifo(path_in(game, "maps/pipe.bsp"), 0600), 0);
    assert_int_equal(mkfifo(path_in(game, "pipe.pk3"), 0600), 0);
    bw_files *files = files_of(game);
    assert_null(bw_files_find(files, "../secret"));
    assert_null(bw_files_find(files, "maps\\..\\..\\secret"));
    assert_null(bw_files_find(files, secret));
    assert_null(bw_files_find(files, "maps/pipe.bsp"));
    assert_string_equal(listing(files, "maps", ".bsp"), "maps/a.bsp");
    assert_string_equal(listing(files, "..", ""), "");
    bw_files_destroy(files);
}

TEST(lists_go_pack_by_pack_in_directory_order)
{
    const char *folder = scratch_folder();
    write_text(folder, "Scripts/deep/l.shader", "");
    write_pk3(folder, "b.pk3", PACKED(TEXT_FILE("scripts/z.shader", ""), TEXT_FILE("scripts/both.SHADER", "")));
    write_pk3(folder, "a.pk3",
              PACKED(TEXT_FILE("scripts/both.shader", ""), TEXT_FILE("scripts/a.shader", ""),
                     TEXT_FILE("scripts2/no.shader", ""), TEXT_FILE("scripts/no.txt", "")));
    bw_files *files = files_of(folder);
    assert_string_equal(listing(files, "scripts/", ".shader"),
                        "Scripts/deep/l.shader scripts/z.shader scripts/both.SHADER scripts/a.shader");
    bw_files_destroy(files);
}

static bw_files *files_of_archive(bw_bytes archive)
{
    bw_files *files = bw_files_create(NULL);
    bw_error error;
    if (!bw_files_add_archive(files, write_bytes(scratch_folder(), "a.zip", archive), &error))
        fail_msg("%s", error.message);
    return files;
}

TEST(every_manner_of_zip_is_read)
{
    for (unsigned manner = 0; manner <= (ZIP_STORED | ZIP_DATA_DESCRIPTORS | ZIP_64); manner++) {
        bw_files *files = files_of_archive(pk3_bytes(PACKED(TEXT_FILE("none", ""), TEXT_FILE("x", "text")), manner));
        assert_string_equal(copies(files, "x"), "text");
        assert_string_equal(contents(files, bw_files_find(files, "none")), "");
        bw_files_destroy(files);
    }
}

TEST(a_wrapping_folder_and_resource_forks_are_dropped)
{
    bw_files *files = files_of_archive(
        pk3_bytes(PACKED(TEXT_FILE("readme", ""), TEXT_FILE("__MACOSX/maps/a.bsp", ""),
                         TEXT_FILE("My Map/baseq3/models/a/textures/t", ""), TEXT_FILE("My Map/baseq3/maps/a.bsp", ""),
                         TEXT_FILE("My Map/baseq3/maps/._a.bsp", "")),
                  0));
    assert_string_equal(listing(files, "", ""), "readme models/a/textures/t maps/a.bsp");
    bw_files_destroy(files);
    files = files_of_archive(pk3_bytes(PACKED(TEXT_FILE("old/maps/a.bsp", ""), TEXT_FILE("maps/a.bsp", "")), 0));
    assert_string_equal(listing(files, "", ""), "old/maps/a.bsp maps/a.bsp");
    bw_files_destroy(files);
}

TEST(a_zip_may_hold_pk3s_but_no_deeper)
{
    bw_bytes deepest = pk3_bytes(PACKED(TEXT_FILE("x", "deep")), 0);
    bw_bytes first = pk3_bytes(PACKED(TEXT_FILE("x", "1"), BYTES_FILE("again.pk3", deepest)), 0);
    bw_bytes second = pk3_bytes(PACKED(TEXT_FILE("x", "2")), 0);
    bw_files *files = files_of_archive(
        pk3_bytes(PACKED(BYTES_FILE("d/1.pk3", first), TEXT_FILE("bad.pk3", ""), BYTES_FILE("d/2.pk3", second)), 0));
    assert_string_equal(copies(files, "x"), "2 1");
    assert_contains(keep(bw_file_describe(bw_files_find(files, "x"))), "a.zip:d/2.pk3:x");
    assert_int_equal(bw_os_stat(keep(bw_file_disk_path(bw_files_find(files, "x")))).kind, BW_PATH_FILE);
    bw_files_destroy(files);
}

TEST(a_corrupt_archive_costs_only_itself)
{
    const char *folder = scratch_folder(), *bad = write_text(folder, "b.pk3", "<html>Not found</html>");
    write_pk3(folder, "a.pk3", PACKED(TEXT_FILE("x", "a")));
    bw_notes *notes = bw_notes_create();
    bw_files *files = bw_files_create(notes);
    bw_files_add_folder(files, folder);
    assert_string_equal(copies(files, "x"), "a");
    assert_int_equal(bw_notes_count(notes), 1);
    assert_string_equal(bw_notes_get(notes, 0).subject, bad);
    assert_contains(bw_notes_get(notes, 0).message, "not a zip archive");
    bw_files_destroy(files);
    bw_notes_destroy(notes);
}

TEST(a_damaged_entry_names_its_fault)
{
    static const struct {
        size_t offset; ///< in the directory's record
        uint8_t value;
        const char *cause;
    } cases[] = {{8, 1, "encrypted"},           {10, 12, "method 12"}, {16, 0, "wrong checksum"},
                 {24, 9, "cannot be inflated"}, {26, 8, "impossible"}, {27, 0x70, "limit of 1 MiB"}};
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_bytes archive = pk3_bytes(PACKED(TEXT_FILE("x", "text")), 0);
        ((uint8_t *)memmem(archive.data, archive.size, "PK\1\2", 4))[cases[i].offset] = cases[i].value;
        bw_files *files = files_of_archive(archive);
        assert_contains(copies(files, "x"), "a.zip:x: ");
        assert_contains(copies(files, "x"), cases[i].cause);
        bw_files_destroy(files);
    }
}

TEST(a_mutated_archive_never_gives_wrong_bytes)
{
    const char *folder = scratch_folder(), *text = "some text, some text, some text, some text, some text, some text";
    bw_random random = {2};
    uint32_t whole = 0, rounds = 600;
    for (uint32_t round = 0; round < rounds; round++) {
        bw_bytes archive = pk3_bytes(PACKED(TEXT_FILE("x", text)), round % 8), bytes;
        archive.data[bw_random_below(&random, (uint32_t)archive.size)] = (uint8_t)bw_random_next(&random);
        bw_files *files = bw_files_create(NULL);
        bw_files_add_archive(files, write_bytes(folder, text_of("%u.pk3", round), archive), NULL);
        const bw_file *file = bw_files_find(files, "x");
        if (file && bw_files_read(files, file, LIMIT, &bytes, NULL)) {
            assert_string_equal(keep(bytes.data), text);
            whole++;
        }
        bw_files_destroy(files);
    }
    assert_in_range(whole, 1, rounds - 1);
}

enum { ARCHIVES = 300 };

static const char *folder_of_many(void)
{
    const char *folder = scratch_folder();
    for (int i = 0; i < ARCHIVES; i++)
        write_pk3(folder, text_of("%03d.pk3", i), PACKED(TEXT_FILE(text_of("%d", i), text_of("%d", i))));
    return folder;
}

typedef struct {
    bw_files *files;
    atomic_int right;
} reading;

static void read_own_name(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    reading *all = context;
    char *name = bw_format("%u", index * 7 % ARCHIVES);
    const bw_file *file = bw_files_find(all->files, name);
    bw_bytes bytes = {0};
    if (file && bw_files_read(all->files, file, LIMIT, &bytes, NULL) && strcmp((char *)bytes.data, name) == 0)
        all->right++;
    free(bytes.data);
    free(name);
}

TEST(threads_read_more_archives_than_there_are_descriptors)
{
    const char *folder = folder_of_many();
#ifndef _WIN32 // it has no limit to lower
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, before.rlim_max});
#endif
    setenv("BSPWALK_THREADS", "4", 1);
    reading all = {.files = files_of(folder)};
    bw_parallel_for(2 * ARCHIVES, read_own_name, &all);
    bw_files_destroy(all.files);
#ifndef _WIN32
    setrlimit(RLIMIT_NOFILE, &before);
#endif
    assert_int_equal(all.right, 2 * ARCHIVES);
}

TEST(an_archive_in_use_can_be_replaced)
{
    const char *folder = scratch_folder(), *path = write_pk3(folder, "a.pk3", PACKED(TEXT_FILE("a", "old")));
    bw_files *files = files_of(folder);
    assert_string_equal(copies(files, "a"), "old");
    assert_true(bw_os_write(path, "new", 3, NULL));
    bw_files_destroy(files);
}

TEST(a_replaced_archive_gives_the_old_bytes_or_says_so)
{
    const char *folder = folder_of_many();
    bw_files *files = files_of(folder);
    write_pk3(folder, "299.pk3", PACKED(TEXT_FILE("299", "new")));
    if (!bw_os_open_files_are_locked)
        assert_string_equal(copies(files, "299"), "299"); // it is still open
    write_pk3(folder, "000.pk3", PACKED(TEXT_FILE("0", "new")));
    assert_contains(copies(files, "0"), "000.pk3:0: the archive has changed");
    bw_files_destroy(files);

    bw_bytes large = {keep(bw_alloc(LIMIT, 1)), LIMIT}; // more than the C library keeps in its buffer
    files = files_of_archive(pk3_bytes(PACKED(BYTES_FILE("x", large)), ZIP_STORED));
    assert_int_equal(truncate(bw_files_find(files, "x")->pack, 100), 0);
    assert_contains(copies(files, "x"), "the archive has changed");
    bw_files_destroy(files);
}

TEST(failed_reads_count_against_the_levels_byte_limit)
{
    bw_bytes archive = pk3_bytes(PACKED(TEXT_FILE("bad", "text"), TEXT_FILE("good", "fine")), ZIP_STORED);
    *(char *)memmem(archive.data, archive.size, "text", 4) = 'n';
    bw_files *files = files_of_archive(archive), *next = bw_files_create(NULL);
    bw_files_count_decoded(files, BW_LIMIT_LEVEL_BYTES - 7);
    assert_string_equal(copies(files, "good"), "fine");
    assert_contains(copies(files, "bad"), "wrong checksum");
    assert_contains(copies(files, "good"), "a.zip:good: not read: the level's files pass the limit of 16 GiB");
    bw_files_add_shared(next, files);
    assert_string_equal(copies(next, "good"), "fine");
    bw_files_destroy(next);
    bw_files_destroy(files);
}

TEST(a_download_that_is_no_zip_is_named_for_what_it_is)
{
    static const char *const cases[][2] = {{"Rar!\x1a\7", "this is a RAR archive"},
                                           {"<!DOCTYPE html><title>Not found</title>", "this is a web page"},
                                           {"PK\3\4", "cut short"}};
    bw_files *files = bw_files_create(NULL);
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_error error;
        assert_false(bw_files_add_archive(files, write_text(scratch_folder(), "a.pk3", cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
    bw_files_destroy(files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_rank_as_in_quake_3),
        cmocka_unit_test(an_archive_above_its_folder_does_not_hide_itself),
        cmocka_unit_test(names_ignore_case_and_are_normalized),
        cmocka_unit_test(no_name_leads_outside_and_no_link_or_pipe_hangs),
        cmocka_unit_test(lists_go_pack_by_pack_in_directory_order),
        cmocka_unit_test(every_manner_of_zip_is_read),
        cmocka_unit_test(a_wrapping_folder_and_resource_forks_are_dropped),
        cmocka_unit_test(a_zip_may_hold_pk3s_but_no_deeper),
        cmocka_unit_test(a_corrupt_archive_costs_only_itself),
        cmocka_unit_test(a_damaged_entry_names_its_fault),
        cmocka_unit_test(a_mutated_archive_never_gives_wrong_bytes),
        cmocka_unit_test(an_archive_in_use_can_be_replaced),
        cmocka_unit_test(threads_read_more_archives_than_there_are_descriptors),
        cmocka_unit_test(a_replaced_archive_gives_the_old_bytes_or_says_so),
        cmocka_unit_test(failed_reads_count_against_the_levels_byte_limit),
        cmocka_unit_test(a_download_that_is_no_zip_is_named_for_what_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
