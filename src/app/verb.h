/// The verbs, and what they share.
#pragma once

#include "app/args.h"
#include "level/collection.h"

#include <jansson.h>

extern const bw_verb bw_verb_walk, bw_verb_shot, bw_verb_info, bw_verb_areas, bw_verb_order, bw_verb_check,
    bw_verb_compile, bw_verb_trace, bw_verb_replay, bw_verb_bench, bw_verb_maps;
/// All of them, and then NULL.
extern const bw_verb *const bw_verbs[];

/// `--game`, and `--json`.
extern const bw_option bw_game_options[], bw_json_options[];

/// Runs a whole command line, and returns the exit code.
int bw_run(int count, char *const *words);

/// Prints the error, and returns its exit code.
int bw_report(const bw_error *error);

/// A missing or bad asset spoils only part of a picture, so only `check` calls it an error. A leak always is one.
bw_severity bw_severity_outside_check(bw_note note);

/// Prints the notes from `*printed` on to standard error, and moves it past them.
void bw_print_notes(const bw_notes *notes, uint32_t *printed);

/// Each `--game` in order. Free its `items`.
bw_words bw_game_folders(const bw_args *args);

/// The built-in level, which the build makes from assets/builtin.
extern const bw_embedded bw_builtin_archive;

/// An empty collection that knows each `--game` and the built-in level. NULL on failure.
bw_collection *bw_start_collection(const bw_args *args, bw_error *error);

/// bw_level_load, with the request's games taken from `--game`, and with the built-in level.
bw_level *bw_load_level(const bw_args *args, bw_level_request request, bw_error *error);

/// Adds the maps that each operand stands for. What cannot be read is reported, and gives the exit code returned.
int bw_collect_maps(bw_collection *maps, const bw_args *args);

/// A JSON string from text in any encoding.
json_t *bw_json_text(const char *text);
json_t *bw_json_vector(bw_vec3 vector);
/// Writes the document to standard output, and frees it.
void bw_print_json(json_t *document);
