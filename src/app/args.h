/// Verbs (subcommands), and parsing their options and operands.
#pragma once

#include "base/memory.h"
#include "profile/profile.h"

enum { BW_EXIT_DONE = 0, BW_EXIT_MAP_ERRORS = 1, BW_EXIT_USAGE = 2, BW_EXIT_FILE = 3, BW_EXIT_DISPLAY = 4 };

/// A list of these ends with a NULL name.
typedef struct {
    const char *name;  ///< such as "--size"
    const char *value; ///< what follows it, such as "WxH"; NULL for a flag
    const char *help;
} bw_option;

typedef BW_ARRAY(const char *) bw_string_list;

typedef struct {
    bw_string_list operands;
    bw_string_list names, values; ///< the options, in the order given
    bw_string_list games;         ///< the value of each `--game`
    const bw_profile *profile;    ///< from `--profile`, or NULL
} bw_args;

typedef struct {
    const char *name, *operands, *summary;
    const char *details; ///< for --help: whole lines, which end with examples
    uint32_t min_operands, max_operands;
    const bw_option *options[4];
    /// Returns the exit code, which bw_report gives for an error.
    int (*run)(const bw_args *args);
} bw_verb;

/// Takes `--name value` and `--name=value`, anywhere among the operands; `--` ends the options.
bool bw_args_parse(bw_args *args, const bw_verb *verb, int argc, char *const *argv, bw_error *error);
void bw_args_free(bw_args *args);

bool bw_args_has(const bw_args *args, const char *name);
/// The last value given, or NULL.
const char *bw_args_value(const bw_args *args, const char *name);

/// These leave their result as it was if the option is absent.
bool bw_args_number(const bw_args *args, const char *name, double low, double high, double *number, bw_error *error);
bool bw_args_count(const bw_args *args, const char *name, uint32_t low, uint32_t high, uint32_t *count,
                   bw_error *error);
/// `choices` ends with NULL.
bool bw_args_choice(const bw_args *args, const char *name, const char *const *choices, uint32_t *choice,
                    bw_error *error);
