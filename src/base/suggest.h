/// Names that someone may have meant.
#pragma once

#include "base/text.h"

enum { BW_MAX_SUGGESTIONS = 3 };

/// The best of those offered so far. Set `typed` and zero the rest.
typedef struct {
    const char *typed;
    uint32_t count;
    struct {
        const char *name;
        uint32_t distance;
    } best[BW_MAX_SUGGESTIONS];
} bw_suggestions;

/// Keeps `name` itself, if it is near enough.
void bw_suggestions_add(bw_suggestions *near, const char *name);

/// "; did you mean a, b or c?", or "" if none was near. Free it.
char *bw_suggestions_text(const bw_suggestions *near);
