/// Identifies a file by its magic number, for the error when it is not what its name says.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// What people take for a Quake 3 map or a pk3, by how it starts, such as "a RAR archive". NULL if it is none of them.
const char *bw_file_kind(const uint8_t *data, size_t size);
