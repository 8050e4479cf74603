// Quitting without waiting for long work.
#include "viewer/viewer.h"

#include "base/os.h"

void bw_viewer_save(bw_viewer *viewer)
{
    bw_finish_screenshot(viewer, true);
    bw_save_last_view(viewer);
}

bool bw_quit_is_pending(const bw_viewer *viewer)
{
    SDL_PumpEvents();
    SDL_Event events[256];
    int count = SDL_PeepEvents(events, BW_COUNT(events), SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
    for (int i = 0; i < count; i++) {
        bw_key_event key_event;
        const bw_binding *binding =
            bw_to_key_event(&events[i], &key_event) ? bw_find_binding(&viewer->settings.bindings, key_event) : NULL;
        if (binding && strcmp(binding->action->name, "quit") == 0)
            return true;
    }
    return SDL_HasEvent(SDL_QUIT) || bw_cancelled(viewer->platform.interrupted);
}

typedef struct {
    void (*work)(void *context);
    void *context;
    atomic_bool done;
} job;

static void run_job(void *context)
{
    job *running = context;
    running->work(running->context);
    running->done = true;
}

void bw_run_unless_quit(bw_viewer *viewer, void (*work)(void *context), void *context)
{
    const double poll_period = 0.001;
    job running = {work, context, false};
    bw_thread *thread = bw_thread_start(run_job, &running);
    for (bw_os_sleep(poll_period); !running.done; bw_os_sleep(poll_period)) {
        if (bw_quit_is_pending(viewer)) {
            bw_viewer_save(viewer);
            _Exit(BW_EXIT_DONE);
        }
    }
    bw_thread_join(thread);
}
