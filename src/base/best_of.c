#include "base/best_of.h"

#include "base/memory.h"
#include "base/thread.h"

typedef struct {
    const bw_best_of_job *tries;
    uint64_t *costs;
    bw_mutex *mutex; ///< guards what follows
    void *best;
    uint32_t best_index;
} contest;

static void make_try(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    contest *c = context;
    bw_random random = {bw_hash64(bw_hash64(c->tries->seed) + index)};
    void *result = c->tries->make(c->tries->context, random, &c->costs[index]);
    bw_mutex_lock(c->mutex);
    if (c->best_index == BW_NONE || c->costs[index] < c->costs[c->best_index] ||
        (c->costs[index] == c->costs[c->best_index] && index < c->best_index)) {
        void *beaten = c->best;
        c->best = result;
        c->best_index = index;
        result = beaten;
    }
    bw_mutex_unlock(c->mutex);
    if (result)
        c->tries->discard(result);
}

void *bw_best_of(const bw_best_of_job *tries, uint64_t *costs)
{
    contest c = {tries, BW_NEW(uint64_t, tries->count), bw_mutex_create(), NULL, BW_NONE};
    bw_parallel_for(tries->count, make_try, &c);
    for (uint32_t i = 0; costs && i < tries->count; i++)
        costs[i] = c.costs[i];
    bw_mutex_destroy(c.mutex);
    free(c.costs);
    return c.best;
}
