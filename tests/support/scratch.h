/// Files for a test to work on. Every folder, string and byte that these return is removed when the test program
/// ends, so nothing needs freeing. A failure fails the test. For the main thread only.
#pragma once

#include "base/memory.h"

/// Takes over a block from malloc, and returns it.
void *keep(void *block);
/// Like sprintf.
const char *text_of(const char *format, ...) BW_PRINTF(1, 2);

/// A new, empty folder.
const char *scratch_folder(void);
const char *path_in(const char *folder, const char *name);

/// These make any folders that `name` has, and return the file's path.
const char *write_bytes(const char *folder, const char *name, bw_bytes bytes);
const char *write_text(const char *folder, const char *name, const char *text);
bw_bytes read_bytes(const char *path);

/// A 32-bit TGA file. `pixels` are 0xRRGGBBAA, with the top row first.
bw_bytes tga_bytes(uint32_t width, uint32_t height, const uint32_t *pixels);
/// Writes a small TGA file of one colour.
const char *write_plain_tga(const char *folder, const char *name, uint32_t colour);

/// From now on, this program and those that it runs find no installed game but those that a test makes below the
/// returned folder, which stands for both the user's home and the system's root.
const char *hide_installed_games(void);

/// OpenArena's baseoa. Without it the test is skipped, or fails if CI is "true".
const char *openarena_folder(void);
