/// Files, folders and clocks. Errors name the path.
///
/// Every system call, and every folder that belongs to the system, is in base/os/, behind this header and thread.h.
/// A port rewrites only that folder. SDL and libzip reach the system by themselves.
#pragma once

#include "base/text.h"

#include <stdio.h>

typedef enum { BW_PATH_MISSING, BW_PATH_FILE, BW_PATH_FOLDER, BW_PATH_OTHER } bw_path_kind;

/// Differs when a file has been rewritten or replaced. Links are followed.
typedef struct {
    bw_path_kind kind;
    uint64_t size, identity;
    int64_t changed_nanoseconds;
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

/// Refuses more than `limit` bytes. A NULL path means standard input.
bool bw_os_read(const char *path, size_t limit, bw_bytes *bytes, bw_error *error);

/// Atomic: writes beside `path` and renames, so that a failure or a kill leaves any earlier file whole.
bool bw_os_write(const char *path, const void *data, size_t size, bw_error *error);
/// The same, but it waits for the disk, so that this holds after a power cut too. For what cannot be made again.
bool bw_os_write_durably(const char *path, const void *data, size_t size, bw_error *error);

/// Deletes a file, if it can.
void bw_os_remove(const char *path);

/// Makes its parents too.
bool bw_os_make_folder(const char *path, bw_error *error);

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
/// Where the DejaVu fonts may be installed. The list ends with NULL.
extern const char *const bw_system_font_folders[];

bool bw_os_is_terminal(FILE *stream);

/// From a clock that never goes back.
double bw_os_seconds(void);
void bw_os_sleep(double seconds);

/// The nearest double to a well-formed decimal number, in any locale.
double bw_os_read_decimal(bw_text digits);

/// For a program to call first, before it starts a thread: a closed pipe becomes a write error instead of a signal,
/// and archives are listed faster.
void bw_os_init_process(void);

/// For a program that is about to draw a level, before it starts a thread. Page faults are a fifth of the time to the
/// first frame, so this keeps freed memory for reuse, in huge pages where the system has them.
void bw_os_tune_heap(void);
