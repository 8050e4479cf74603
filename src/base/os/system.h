/// What files.c needs from each system's file. All of these set errno when they fail.
#pragma once

#include "base/os.h"

typedef enum { BW_OPEN_READ, BW_OPEN_DEVICE, BW_OPEN_NEW } bw_open_mode;

/// A binary descriptor that child processes do not get, or -1. The last two modes are for writing.
int bw_system_open(const char *path, bw_open_mode mode);
/// Whether this user may read the path, or write it.
bool bw_system_may(const char *path, bool write);
/// Waits until the file is on the disk.
bool bw_system_sync(int file);
/// Puts one file in the place of another, in one step. It keeps the other's permissions.
bool bw_system_replace(const char *from, const char *to);
bool bw_system_make_folder(const char *path);
/// In any order, and with "." and "..".
bw_strings bw_system_list(const char *folder);

#ifdef _WIN32
/// From windows.c: UTF-8 as UTF-16. Free it.
wchar_t *bw_to_wide(const char *text);
#endif

/// From files.c: writes all of it.
bool bw_write_fully(int file, const void *data, size_t size);
/// From files.c: the path, or else the nearest folder above it that exists. Free it.
char *bw_existing_part(const char *path);
