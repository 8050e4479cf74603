// Indexes that search paths share through their mounts.
#include "files/index.h"
#include "support/pk3.h"
#include "support/test.h"

static void *count_files(bw_files *files, bw_file_list list, void *context)
{
    (void)files;
    ++*(uint32_t *)context;
    return bw_duplicate(&list.count, 1, sizeof list.count);
}

static uint32_t scripts_in(bw_files *files, uint32_t position, uint32_t *made)
{
    static const bw_index_kind kind = {".shader", count_files, free};
    return *(const uint32_t *)bw_files_index(files, position, &kind, "scripts", made);
}

TEST(a_mount_is_indexed_once_unless_a_path_excludes_part_of_it)
{
    const char *folder = scratch_folder();
    write_pk3(folder, "a.pk3", PACKED(TEXT_FILE("scripts/a.shader", ""), TEXT_FILE("scripts/a.arena", "")));
    const char *second = write_pk3(folder, "b.pk3", PACKED(TEXT_FILE("scripts/b.shader", "")));
    bw_files *first = bw_files_create(NULL), *sharing = bw_files_create(NULL), *partial = bw_files_create(NULL);
    bw_files_add_folder(first, folder);
    assert_true(bw_files_add_archive(sharing, second, NULL));
    bw_files_add_shared(sharing, first);
    bw_files_add_shared(partial, first);
    bw_files_exclude(partial, second);

    uint32_t made = 0;
    assert_int_equal(scripts_in(first, 0, &made), 2);
    assert_true(bw_file_is_hidden(sharing, bw_files_find(first, "scripts/b.shader")));
    assert_false(bw_file_is_hidden(sharing, bw_files_find(first, "scripts/a.shader")));
    bw_files_destroy(first);
    assert_int_equal(scripts_in(sharing, 1, &made), 2);
    assert_int_equal(made, 1);
    assert_int_equal(scripts_in(partial, 0, &made), 1);
    bw_files_destroy(sharing);
    bw_files_destroy(partial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_mount_is_indexed_once_unless_a_path_excludes_part_of_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
