/// Writing zip archives. As in scratch.h, nothing needs freeing.
#pragma once

#include "support/scratch.h"

/// A list of these ends with a NULL name.
typedef struct {
    const char *name;
    const char *text; ///< the contents, or NULL to use `bytes`
    bw_bytes bytes;
    bool is_link;
} packed_file;

/// A list from its items: PACKED(TEXT_FILE("scripts/a.shader", "..."), BYTES_FILE("maps/a.bsp", bytes)).
#define PACKED(...) ((const packed_file[]){__VA_ARGS__, {0}})
#define TEXT_FILE(file_name, contents) ((packed_file){.name = (file_name), .text = (contents)})
#define LINK_FILE(file_name, target) ((packed_file){.name = (file_name), .text = (target), .is_link = true})
#define BYTES_FILE(file_name, contents) ((packed_file){.name = (file_name), .bytes = (contents)})

enum { ZIP_STORED = 1, ZIP_DATA_DESCRIPTORS = 2, ZIP_64 = 4 };

/// `manner` is a set of the flags above; with 0, a plain deflated archive.
bw_bytes pk3_bytes(const packed_file *files, unsigned manner);

/// Returns the archive's path.
const char *write_pk3(const char *folder, const char *name, const packed_file *files);
