/// The definitions in the shader scripts of a search path, by name. Each mount's scripts are read and split once, for
/// all the levels that use it.
#pragma once

#include "files/files.h"
#include "material/script.h"

typedef struct {
    const bw_file *file;
    bw_bytes bytes;
    bw_script_outline outline;
    bw_script_outline commented_out; ///< what an unclosed comment hides
    char *failure;                   ///< why it could not be read
} bw_script;

typedef struct {
    const bw_script *script;
    const bw_script_entry *entry;
} bw_indexed_definition;

typedef BW_ARRAY(bw_indexed_definition) bw_definition_list;

typedef struct {
    bw_files *files;
    BW_ARRAY(const struct bw_mount_scripts *) mounts; ///< the last wins; free its `items`
} bw_script_index;

bw_script_index bw_script_index_create(bw_files *files);

/// Without any `/` or `./` in front.
bw_text bw_strip_leading_slash(bw_text name);

/// The definition that wins, or NULLs.
bw_indexed_definition bw_winning_definition(const bw_script_index *index, bw_text name);
/// That, and then those that it overrides. Free the `items` of these two.
bw_definition_list bw_definitions_named(const bw_script_index *index, bw_text name);
/// Every definition, overridden or not.
bw_definition_list bw_all_definitions(const bw_script_index *index);

/// A script in which an unclosed comment hides a definition of the name, or NULL.
const bw_script *bw_script_hiding(const bw_script_index *index, bw_text name);
/// Adds a warning for each script that could not be read.
void bw_report_unread_scripts(const bw_script_index *index, bw_notes *notes);
