// Files, threads and memory.
#include "base/arena.h"
#include "base/os.h"
#include "base/thread.h"
#include "support/scratch.h"
#include "support/test.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#endif

TEST(reading_names_the_file_and_the_cause)
{
    const char *folder = scratch_folder(), *path = write_text(folder, "a", "12345");
    bw_bytes bytes;
    bw_error error;
    assert_true(bw_os_read(path, 5, &bytes, &error));
    assert_string_equal(keep(bytes.data), "12345");
    assert_false(bw_os_read(path, 4, &bytes, &error));
    assert_int_equal(error.status, BW_LIMIT);
#ifndef _WIN32 // it has no endless file
    assert_false(bw_os_read("/dev/zero", 10000, &bytes, &error));
    assert_int_equal(error.status, BW_LIMIT);
#endif
    assert_false(bw_os_read(folder, 5, &bytes, &error));
    assert_int_equal(error.status, BW_IO);
    assert_false(bw_os_read(path_in(folder, "b"), 5, &bytes, &error));
    assert_int_equal(error.status, BW_NOT_FOUND);
    assert_contains(error.message, path_in(folder, "b"));
}

TEST(a_failed_write_leaves_the_earlier_file)
{
    const char *folder = scratch_folder(), *path = write_text(folder, "a", "old");
    bw_error error;
#ifdef _WIN32
    FILE *held = fopen(path, "rb");
    bool done = bw_os_write(path, "new text", 8, &error);
    fclose(held);
#else
    struct rlimit before;
    bw_os_init_process(0, NULL);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    bool done = bw_os_write(path, "new text", 8, &error);
    setrlimit(RLIMIT_FSIZE, &before);
#endif
    assert_false(done);
    assert_contains(error.message, path);
    assert_string_equal(read_bytes(path).data, "old");
    bw_strings names = bw_os_list(folder);
    assert_int_equal(names.count, 1);
    bw_strings_free(&names);
}

TEST(a_write_goes_through_a_link)
{
    const char *folder = scratch_folder(), *target = write_text(folder, "target", "old");
    assert_int_equal(symlink(target, path_in(folder, "link")), 0);
    bw_path_state before = bw_os_stat(target);
    assert_true(bw_same_state(before, bw_os_stat(path_in(folder, "link"))));
    write_text(folder, "link", "new");
    assert_string_equal(read_bytes(target).data, "new");
    assert_false(bw_same_state(before, bw_os_stat(target)));
}

TEST(folders_are_made_and_listed)
{
    const char *folder = scratch_folder();
    bw_error error;
    assert_true(bw_os_make_folder(path_in(folder, "b/c/"), &error));
    write_text(folder, "a", "");
    assert_false(bw_os_make_folder(path_in(folder, "a/d"), &error));
    bw_strings names = bw_os_list(folder);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "a");
    assert_int_equal(bw_os_stat(path_in(folder, "b/c")).kind, BW_PATH_FOLDER);
    bw_strings_free(&names);
}

TEST(user_folders_follow_the_environment)
{
    setenv("HOME", "/home/a", 1);
    setenv("XDG_CONFIG_HOME", "", 1);
    setenv("XDG_CACHE_HOME", "/cache", 1);
    assert_string_equal(keep(bw_os_user_folder(BW_FOLDER_CONFIG)), "/home/a/.config");
    assert_string_equal(keep(bw_os_user_folder(BW_FOLDER_CACHE)), "/cache");
    unsetenv("HOME");
    assert_null(bw_os_user_folder(BW_FOLDER_CONFIG));
}

#ifndef _WIN32 // Windows is asked for these folders, and has no such file
static const char *folder_with(bw_user_folder folder, const char *text)
{
    const char *config = scratch_folder();
    write_text(config, "user-dirs.dirs", text);
    setenv("HOME", "/home/a", 1);
    setenv("XDG_CONFIG_HOME", config, 1);
    return keep(bw_os_user_folder(folder));
}

TEST(user_dirs_names_the_folder)
{
    static const char *const cases[][2] = {
        {"# XDG_PICTURES_DIR=\"/no\"\nXDG_MUSIC_DIR=\"$HOME/M\"\nXDG_PICTURES_DIR=\"$HOME/画像\"\n", "/home/a/画像"},
        {"XDG_PICTURES_DIR=\"/disk/My #1 \\$=\" # moved", "/disk/My #1 $="},
        {"\xef\xbb\xbfXDG_PICTURES_DIR = $HOME/Bilder\r\n", "/home/a/Bilder"},
        {"XDG_PICTURES_DIR=\"/first\"\nXDG_PICTURES_DIR=\"/last\"\n", "/last"},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++)
        assert_string_equal(folder_with(BW_FOLDER_PICTURES, cases[i][0]), cases[i][1]);
    assert_string_equal(folder_with(BW_FOLDER_DOCUMENTS, "XDG_DOCUMENTS_DIR=\"$HOME/Akten\""), "/home/a/Akten");
}

TEST(user_dirs_without_a_folder_leaves_the_default)
{
    static const char *const values[] = {"",           "=",           "=\n\"/next\"", "=\"\"",
                                         "=\"$HOME\"", "=\"$HOME/\"", "=\"relative\""};
    for (size_t i = 0; i < BW_COUNT(values); i++)
        assert_string_equal(folder_with(BW_FOLDER_PICTURES, text_of("XDG_PICTURES_DIR%s", values[i])),
                            "/home/a/Pictures");
}

TEST(user_dirs_is_in_dot_config_by_default)
{
    const char *home = scratch_folder();
    write_text(home, ".config/user-dirs.dirs", "XDG_PICTURES_DIR=\"$HOME/Images\"\n");
    setenv("HOME", home, 1);
    unsetenv("XDG_CONFIG_HOME");
    assert_string_equal(keep(bw_os_user_folder(BW_FOLDER_PICTURES)), path_in(home, "Images"));
}
#endif

enum { JOBS = 5000, WORKERS = 5 };

static void count_visit(void *context, uint32_t index, uint32_t worker)
{
    atomic_fetch_add((atomic_int *)context + index, worker < WORKERS ? 1 : 100);
}

TEST(a_parallel_loop_visits_each_index_once)
{
    setenv("BSPWALK_THREADS", "5", 1);
    assert_int_equal(bw_worker_count(), WORKERS);
    atomic_int *visits = keep(BW_NEW(atomic_int, JOBS));
    bw_parallel_for(0, count_visit, visits);
    bw_parallel_for(JOBS, count_visit, visits);
    for (int i = 0; i < JOBS; i++)
        assert_int_equal(visits[i], 1);
}

typedef struct {
    bw_mutex *mutex;
    int value;
} mailbox;

static void post(void *context)
{
    mailbox *box = context;
    bw_mutex_lock(box->mutex);
    box->value = 7;
    bw_mutex_broadcast(box->mutex);
    bw_mutex_unlock(box->mutex);
}

TEST(a_waiting_thread_is_woken)
{
    mailbox box = {bw_mutex_create(), 0};
    bw_mutex_lock(box.mutex);
    bw_thread *thread = bw_thread_start(post, &box);
    while (!box.value)
        bw_mutex_wait(box.mutex);
    bw_mutex_unlock(box.mutex);
    bw_thread_join(thread);
    bw_mutex_destroy(box.mutex);
    assert_int_equal(box.value, 7);
}

TEST(arena_blocks_are_aligned_zeroed_and_apart)
{
    bw_arena arena = {0};
    for (size_t size = 1; size < 4 << 20; size = size * 3 + 1) {
        uint8_t *block = bw_arena_alloc(&arena, size, 1);
        assert_int_equal((uintptr_t)block % _Alignof(max_align_t), 0);
        assert_int_equal(block[0] | block[size - 1], 0);
        memset(block, 0xff, size);
    }
    bw_arena_free(&arena);
}

TEST(the_longest_name_can_be_written)
{
    const char *path = path_in(scratch_folder(), text_of("%0255d", 0));
    assert_true(bw_os_write_durably(path, "text", 4, NULL));
    assert_string_equal(read_bytes(path).data, "text");
}

TEST(a_full_device_is_named)
{
    NEEDS_POSIX("there is no device that is always full");
    bw_error error;
    assert_false(bw_os_write("/dev/full", "text", 4, &error));
    assert_contains(error.message, "/dev/full: cannot write: No space");
}

TEST(a_kill_in_mid_write_leaves_the_earlier_file)
{
    NEEDS_POSIX("the kill is a signal");
#ifndef _WIN32
    const char *path = write_text(scratch_folder(), "a", "old");
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        _exit(bw_os_write(path, "new text", 8, NULL));
    }
    int status = 0;
    assert_true(child > 0);
    assert_true(waitpid(child, &status, 0) == child);
    assert_true(WIFSIGNALED(status));
    assert_string_equal(read_bytes(path).data, "old");
#endif
}

TEST(paths_may_be_long_and_in_any_script)
{
    const char *name = text_of("K\u00e4rt \u5730\u56fe/%0200d/%0200d/\u043a.bsp", 1, 2), *folder = scratch_folder();
    const char *path = write_text(folder, name, "text");
    assert_string_equal(read_bytes(path).data, "text");
    assert_string_equal(keep(bw_os_real_path(path)), path);
    bw_strings names = bw_os_list(folder);
    assert_string_equal(names.items[0], "K\u00e4rt \u5730\u56fe");
    bw_strings_free(&names);
    bw_os_remove(path);
    assert_int_equal(bw_os_stat(path).kind, BW_PATH_MISSING);
}

#ifndef _WIN32 // Mesa maps its cache only on POSIX systems
TEST(the_shader_cache_is_turned_off_on_a_full_disk)
{
    if (bw_os_stat("/proc/self").kind != BW_PATH_FOLDER)
        skip();
    unsetenv("MESA_SHADER_CACHE_DISABLE");
    setenv("MESA_SHADER_CACHE_DIR", scratch_folder(), 1);
    bw_os_init_process(0, NULL);
    assert_null(getenv("MESA_SHADER_CACHE_DISABLE"));
    setenv("MESA_SHADER_CACHE_DIR", "/proc/cache", 1); // which has no free blocks
    bw_os_init_process(0, NULL);
    assert_non_null(getenv("MESA_SHADER_CACHE_DISABLE"));
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_names_the_file_and_the_cause),
        cmocka_unit_test(a_failed_write_leaves_the_earlier_file),
        cmocka_unit_test(a_write_goes_through_a_link),
        cmocka_unit_test(folders_are_made_and_listed),
        cmocka_unit_test(user_folders_follow_the_environment),
#ifndef _WIN32
        cmocka_unit_test(user_dirs_names_the_folder),
        cmocka_unit_test(user_dirs_without_a_folder_leaves_the_default),
        cmocka_unit_test(user_dirs_is_in_dot_config_by_default),
#endif
        cmocka_unit_test(a_parallel_loop_visits_each_index_once),
        cmocka_unit_test(a_waiting_thread_is_woken),
        cmocka_unit_test(arena_blocks_are_aligned_zeroed_and_apart),
        cmocka_unit_test(the_longest_name_can_be_written),
        cmocka_unit_test(paths_may_be_long_and_in_any_script),
        cmocka_unit_test(a_full_device_is_named),
        cmocka_unit_test(a_kill_in_mid_write_leaves_the_earlier_file),
#ifndef _WIN32
        cmocka_unit_test(the_shader_cache_is_turned_off_on_a_full_disk),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
