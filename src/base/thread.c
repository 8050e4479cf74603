// A parallel for loop. Workers claim indices from one atomic counter, which balances jobs of uneven size.
#include "base/thread.h"

#include "base/memory.h"

#include <stdatomic.h>

typedef struct {
    void (*work)(void *context, uint32_t index, uint32_t worker);
    void *context;
    uint32_t count;
    atomic_uint next_index, next_worker;
} parallel_loop;

static void run_jobs(parallel_loop *loop, uint32_t worker)
{
    for (uint32_t index; (index = atomic_fetch_add(&loop->next_index, 1)) < loop->count;)
        loop->work(loop->context, index, worker);
}

static void worker_main(void *context)
{
    parallel_loop *loop = context;
    run_jobs(loop, atomic_fetch_add(&loop->next_worker, 1));
}

void bw_parallel_for(uint32_t count, void (*work)(void *context, uint32_t index, uint32_t worker), void *context)
{
    parallel_loop loop = {work, context, count, 0, 1};
    bw_thread *threads[BW_MAX_WORKERS];
    uint32_t cores = bw_worker_count(), workers = BW_MIN(cores, count);
    for (uint32_t i = 1; i < workers; i++)
        threads[i] = bw_thread_start(worker_main, &loop);
    run_jobs(&loop, 0);
    for (uint32_t i = 1; i < workers; i++)
        bw_thread_join(threads[i]);
}
