/// The verbs (subcommands), and what they share.
#pragma once

#include "app/load.h"
#include "app/report.h"
#include "json/values.h"

#include <stdio.h>

extern const bw_verb bw_verb_walk, bw_verb_shot, bw_verb_info, bw_verb_areas, bw_verb_order, bw_verb_check,
    bw_verb_compile, bw_verb_pack, bw_verb_trace, bw_verb_replay, bw_verb_reach, bw_verb_bench, bw_verb_film,
    bw_verb_export, bw_verb_maps;
/// All of them, grouped by job, and then NULL.
extern const bw_verb *const bw_verbs[];
/// The heading of the group that starts with this verb, or NULL.
const char *bw_verb_heading(const bw_verb *verb);

/// `--game` with `--profile`; `--game` alone; and `--json`.
extern const bw_option bw_game_options[], bw_game_folder_options[], bw_json_options[];

/// Runs a whole command line, and returns the exit code.
int bw_run(int argc, char *const *argv);

/// Adds the maps that each operand stands for. What cannot be read is reported, and gives the exit code returned.
int bw_collect_maps(bw_map_list *maps, const bw_args *args);

/// Prints a line that may hold text from a file, with control characters replaced.
void bw_print_line(FILE *stream, const char *format, ...) BW_PRINTF(2, 3);

/// Writes the document to standard output, and frees it.
void bw_print_json(json_t *document);
