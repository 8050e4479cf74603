// Threads and mutexes on pthreads, which MinGW has for Windows too.
#include "base/thread.h"

#include "base/os.h"

#include <pthread.h>

// Tree walks recurse, and some systems give threads very little stack.
enum { STACK_BYTES = 8 << 20 };

struct bw_thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

struct bw_mutex {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void *run_thread(void *argument)
{
    bw_thread *thread = argument;
    thread->work(thread->context);
    return NULL;
}

bw_thread *bw_thread_start(void (*work)(void *context), void *context)
{
    bw_thread *thread = BW_NEW(bw_thread, 1);
    thread->work = work;
    thread->context = context;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    if (!failure)
        return thread;
    free(thread);
    work(context);
    return NULL;
}

void bw_thread_join(bw_thread *thread)
{
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}

typedef struct {
    double seconds;
    int code;
} exit_timer;

static void *run_exit_timer(void *context)
{
    const exit_timer *timer = context;
    bw_os_sleep(timer->seconds);
    _Exit(timer->code);
}

void bw_exit_after(double seconds, int code)
{
    exit_timer *timer = bw_duplicate(&(exit_timer){seconds, code}, 1, sizeof *timer);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_exit_timer, timer) == 0)
        pthread_detach(thread);
    else
        free(timer);
}

bw_mutex *bw_mutex_create(void)
{
    bw_mutex *mutex = BW_NEW(bw_mutex, 1);
    pthread_mutex_init(&mutex->lock, NULL);
    pthread_cond_init(&mutex->changed, NULL);
    return mutex;
}

void bw_mutex_destroy(bw_mutex *mutex)
{
    if (!mutex)
        return;
    pthread_mutex_destroy(&mutex->lock);
    pthread_cond_destroy(&mutex->changed);
    free(mutex);
}

void bw_mutex_lock(bw_mutex *mutex)
{
    pthread_mutex_lock(&mutex->lock);
}

void bw_mutex_unlock(bw_mutex *mutex)
{
    pthread_mutex_unlock(&mutex->lock);
}

void bw_mutex_wait(bw_mutex *mutex)
{
    pthread_cond_wait(&mutex->changed, &mutex->lock);
}

void bw_mutex_broadcast(bw_mutex *mutex)
{
    pthread_cond_broadcast(&mutex->changed);
}

uint32_t bw_worker_count(void)
{
    const char *wanted = getenv("BSPWALK_THREADS");
    long count = wanted ? strtol(wanted, NULL, 10) : 0;
    if (count < 1)
        count = (long)bw_os_core_count();
    return (uint32_t)BW_MIN(BW_MAX(count, 1), BW_MAX_WORKERS);
}
