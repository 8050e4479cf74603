#include "base/best_of.h"

#include "base/memory.h"
#include "base/thread.h"

typedef struct {
    const bw_best_of_job *job;
    uint64_t *costs;
    bw_mutex *mutex; ///< guards what follows
    void *best;
    uint32_t best_index;
} best_of_state;

static void run_attempt(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    best_of_state *state = context;
    bw_random random = {bw_hash64(bw_hash64(state->job->seed) + index)};
    void *result = state->job->make(state->job->context, random, &state->costs[index]);
    bw_mutex_lock(state->mutex);
    if (state->best_index == BW_NONE || state->costs[index] < state->costs[state->best_index] ||
        (state->costs[index] == state->costs[state->best_index] && index < state->best_index)) {
        void *previous = state->best;
        state->best = result;
        state->best_index = index;
        result = previous;
    }
    bw_mutex_unlock(state->mutex);
    if (result)
        state->job->discard(result);
}

void *bw_best_of(const bw_best_of_job *job, uint64_t *costs)
{
    best_of_state state = {job, BW_NEW(uint64_t, job->count), bw_mutex_create(), NULL, BW_NONE};
    bw_parallel_for(job->count, run_attempt, &state);
    for (uint32_t i = 0; costs && i < job->count; i++)
        costs[i] = state.costs[i];
    bw_mutex_destroy(state.mutex);
    free(state.costs);
    return state.best;
}
