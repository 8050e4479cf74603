/// "Did you mean" suggestions, ranked by edit distance.
#pragma once

#include "base/text.h"

enum { BW_MAX_SUGGESTIONS = 3 };

/// Levenshtein distance, ignoring case. `b` has at most 64 bytes.
uint32_t bw_edit_distance(bw_text a, bw_text b);

/// The closest candidates so far. Set `typed` and zero the rest.
typedef struct {
    const char *typed;
    uint32_t count;
    struct {
        const char *name;
        uint32_t distance;
    } best[BW_MAX_SUGGESTIONS];
} bw_suggestions;

/// Adds a candidate if it is close enough. Keeps `name` itself, not a copy.
void bw_suggestions_add(bw_suggestions *suggestions, const char *name);

/// "; did you mean a, b or c?", or "" if none was close. Free it.
char *bw_suggestions_text(const bw_suggestions *suggestions);
