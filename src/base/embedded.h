/// Files that the build compiles into the program (bw_embed in tools/cmake/folders.cmake).
#pragma once

#include <stddef.h>
#include <stdint.h>

/// A table of these ends with a NULL name. A NUL follows each file's data.
typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
} bw_embedded;
