/// Files, folders and clocks. Errors name the path.
///
/// Every system call, and every folder that belongs to the system, is in base/os/: posix.c or windows.c, the same pair
/// in process/, and files.c for what they share. Paths are UTF-8. Threads, SDL and libzip reach the system by
/// themselves.
#pragma once

#include "base/text.h"

#include <stdatomic.h>
#include <stdio.h>

typedef enum { BW_PATH_MISSING, BW_PATH_FILE, BW_PATH_FOLDER, BW_PATH_OTHER } bw_path_kind;

/// Differs when a file has been rewritten or replaced. Links are followed.
typedef struct {
    bw_path_kind kind;
    uint64_t size, identity;
    int64_t changed_nanoseconds;
    int64_t written_nanoseconds; ///< the date that a file manager shows, which a move keeps
} bw_path_state;

/// Whether they are one file, unchanged.
static inline bool bw_same_state(bw_path_state a, bw_path_state b)
{
    return a.identity == b.identity && a.size == b.size && a.changed_nanoseconds == b.changed_nanoseconds;
}

bw_path_state bw_os_stat(const char *path);

/// Fails with the cause if this user may not read the path, or its links form a loop. One that is merely missing
/// passes.
bool bw_os_check_access(const char *path, bw_error *error);

/// Fails with the cause if the path exists and may not be written.
bool bw_os_check_writable(const char *path, bw_error *error);

/// For before long work: fails with the cause unless files can be made in the folder, once it has been made. Leaves
/// nothing behind.
bool bw_os_check_output_folder(const char *folder, bw_error *error);
/// The same for writing one file.
bool bw_os_check_output(const char *path, bw_error *error);

/// Whether a file that is open cannot be replaced by another program, as on Windows.
extern const bool bw_os_open_files_are_locked;
/// For reading from `offset` on. NULL on failure, with errno set.
FILE *bw_os_open_at(const char *path, uint64_t offset);

/// Refuses more than `limit` bytes. A NULL path means standard input.
bool bw_os_read(const char *path, size_t limit, bw_bytes *bytes, bw_error *error);

/// Waits for standard input, and takes what has come, up to `room` bytes. `size` is 0 at its end.
bool bw_os_read_some(void *data, size_t room, size_t *size, bw_error *error);

/// Atomic: writes beside `path` and renames, so that a failure or a kill leaves any earlier file whole. A NULL path
/// means `stdout`, whose errors are left for the program to find when it flushes that.
bool bw_os_write(const char *path, const void *data, size_t size, bw_error *error);
/// The same, but it waits for the disk, so that this holds after a power cut too. For what cannot be made again.
bool bw_os_write_durably(const char *path, const void *data, size_t size, bw_error *error);

/// For a file that another program writes: a name beside `path` for it to use meanwhile (free it), and then the step
/// that puts that file in place.
char *bw_os_temporary_for(const char *path);
bool bw_os_replace(const char *temporary, const char *path, bw_error *error);

/// Deletes a file, if it can.
void bw_os_remove(const char *path);

/// Makes its parents too.
bool bw_os_make_folder(const char *path, bw_error *error);
/// The same for the folder that a file is to be in.
bool bw_os_make_folder_for(const char *file, bw_error *error);

/// The names in a folder, sorted by their bytes; none if it cannot be read.
bw_strings bw_os_list(const char *folder);

/// The absolute path with links resolved, or NULL if there is no such file.
char *bw_os_real_path(const char *path);

typedef enum {
    BW_FOLDER_HOME,
    BW_FOLDER_CONFIG,
    BW_FOLDER_CACHE,
    BW_FOLDER_DATA,
    BW_FOLDER_PICTURES,
    BW_FOLDER_DOCUMENTS,
    BW_FOLDER_APP_DATA, ///< %APPDATA% on Windows, and Application Support on macOS
} bw_user_folder;

/// The user's own folder of that kind, or NULL if there is none.
char *bw_os_user_folder(bw_user_folder folder);

/// Where games are installed for all users. They need not exist. If BSPWALK_SYSTEM_ROOT is set, they are below it.
bw_strings bw_os_install_folders(void);
/// Where Flatpak keeps its applications.
bw_strings bw_os_flatpak_folders(void);
/// Where Steam may be installed.
bw_strings bw_os_steam_folders(void);

typedef enum { BW_FONT_FACE_REGULAR, BW_FONT_FACE_BOLD, BW_FONT_FACE_MONO, BW_FONT_FACES } bw_font_face;

/// The path of one of the system's TrueType fonts, or NULL.
char *bw_os_font(bw_font_face face);

/// The cores that this process may use.
uint32_t bw_os_core_count(void);

/// Writes to standard error; on Windows after a double-click, which leaves no console, it shows a box.
void bw_os_show_error(const char *message);

bool bw_os_is_terminal(FILE *stream);

/// From a clock that never goes back.
double bw_os_seconds(void);
void bw_os_sleep(double seconds);

/// The nearest double to a well-formed decimal number, in any locale.
double bw_os_read_decimal(bw_text digits);

typedef struct {
    int count;
    char **items; ///< UTF-8
} bw_arguments;

/// For a program to call first, before it starts a thread: a closed pipe becomes a write error instead of a signal,
/// archives are listed faster, and Mesa keeps no shader cache on a full disk.
bw_arguments bw_os_init_process(int argc, char **argv);

/// For a program to call before it starts a thread. SIGINT and SIGTERM then set the returned flag, and end the process
/// with code 0 if it is still there after `seconds`. NULL where signals are left as they were, as on Windows.
const atomic_bool *bw_os_catch_interrupts(double seconds);

/// Instead of that: SIGINT, SIGTERM and SIGHUP call `clean_up` on a thread, and then end the process as they would
/// have. This does nothing on Windows, where Ctrl+C ends a running bw_process, and its starter sees that fail.
void bw_os_on_interrupt(void (*clean_up)(void *context), void *context);

/// Another program, which reads what this one writes. All that it prints goes to standard error.
typedef struct bw_process bw_process;

/// The first argument is sought in PATH, and the last is NULL. No shell sees them. NULL on failure; else free the
/// result after one of the last two calls.
bw_process *bw_os_process_start(char *const *arguments, bw_error *error);
/// False if it has stopped reading.
bool bw_os_process_write(bw_process *process, const void *data, size_t size);
/// Ends its input, waits for it, and says whether it succeeded.
bool bw_os_process_wait(bw_process *process);
/// Ends it if it still runs, and waits for that. An interrupt's `clean_up` may call this during the two above.
void bw_os_process_kill(bw_process *process);

/// For a program that is about to draw a level, before it starts a thread. Page faults are a fifth of the time to the
/// first frame, so this keeps freed memory for reuse, in huge pages where the system has them.
void bw_os_tune_heap(void);
