/// Config files, with a `name = value` on each line. People edit them, so a change rewrites one line and
/// keeps all the others, and a bad line is skipped with a warning.
#pragma once

#include "base/notes.h"
#include "base/text.h"

/// Every file states `version = 1`. One from a later release is read as far as it can be, and never written.
enum { BW_CONFIG_VERSION = 1 };

typedef struct {
    bw_text name, value;
    uint32_t line;
} bw_config_entry;

/// If this fails, its message becomes a warning with the file and the line's number.
typedef bool bw_config_reader(void *context, bw_config_entry entry, bw_error *error);

/// A path below the program's folder among the user's settings, or NULL if there is no such place. Free it.
char *bw_config_path(const char *name);

/// Hands over each entry in order. A file that is missing, or a NULL `path`, has none.
void bw_config_read(const char *path, bw_config_reader *read, void *context, bw_notes *notes);

/// Sets one entry in the file as it is now, atomically. A missing file is first given `template_text`.
/// With a NULL `name`, that is all that is done.
bool bw_config_write(const char *path, const char *template_text, const char *name, const char *value, bw_error *error);
