/// Best-of-N: runs a randomised algorithm with several seeds, on every core, and keeps the cheapest result.
#pragma once

#include "base/random.h"

typedef struct {
    uint32_t count;
    uint64_t seed;
    /// Makes one result, and sets its cost. Several run at once, each with random numbers of its own.
    void *(*make)(void *context, bw_random random, uint64_t *cost);
    void (*discard)(void *result);
    void *context;
} bw_best_of_job;

/// The cheapest result, and the earliest of equals, so that the number of threads makes no difference. The result
/// for each index depends only on the seed. `costs`, which may be NULL, gets the cost of each.
void *bw_best_of(const bw_best_of_job *job, uint64_t *costs);
