/// Names that someone may have meant.
#pragma once

#include "base/text.h"

enum { BW_NEAR_NAMES = 3 };

/// The best of those offered so far. Set `typed` and zero the rest.
typedef struct {
    const char *typed;
    uint32_t count;
    struct {
        const char *name;
        uint32_t distance;
    } best[BW_NEAR_NAMES];
} bw_near_names;

/// Keeps `name` itself, if it is near enough.
void bw_near_names_offer(bw_near_names *near, const char *name);

/// "; did you mean a, b or c?", or "" if none was near. Free it.
char *bw_near_names_question(const bw_near_names *near);
