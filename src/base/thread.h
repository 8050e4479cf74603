/// Threads, locks, and a loop that runs on every core.
#pragma once

#include <stdint.h>

typedef struct bw_thread bw_thread;
typedef struct bw_mutex bw_mutex;

/// If the system has no thread to give, `work` runs before this returns. So it must not wait for its starter.
bw_thread *bw_thread_start(void (*work)(void *context), void *context);
/// Waits for the work and frees the thread. NULL is ignored.
void bw_thread_join(bw_thread *thread);

/// Returns at once. If the process is still there after `seconds`, it ends with `code`, whatever its threads are doing.
void bw_exit_after(double seconds, int code);

bw_mutex *bw_mutex_create(void);
void bw_mutex_destroy(bw_mutex *mutex);
void bw_mutex_lock(bw_mutex *mutex);
void bw_mutex_unlock(bw_mutex *mutex);
/// Each mutex has a condition variable. Waiting releases the held mutex until some thread broadcasts. It may wake
/// spuriously, so call it in a loop.
void bw_mutex_wait(bw_mutex *mutex);
void bw_mutex_broadcast(bw_mutex *mutex);

enum { BW_MAX_WORKERS = 64 };

/// The usable cores, or BSPWALK_THREADS if that is set; at most BW_MAX_WORKERS.
uint32_t bw_worker_count(void);

/// Calls `work` once for each index below `count`, and returns when all are done. `worker` is below
/// bw_worker_count(), for scratch space; the calling thread is worker 0.
void bw_parallel_for(uint32_t count, void (*work)(void *context, uint32_t index, uint32_t worker), void *context);
