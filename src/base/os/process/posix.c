// Signals and child processes on POSIX systems.
#define _GNU_SOURCE
#include "base/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

typedef struct {
    sigset_t signals;
    void (*clean_up)(void *context); ///< if NULL, `caught` is set and the process has `seconds` to end
    void *context;
    double seconds;
    atomic_bool caught;
} interrupt_watch;

static void *await_interrupt(void *context)
{
    interrupt_watch *watch = context;
    int number;
    while (sigwait(&watch->signals, &number) != 0)
        continue;
    if (watch->clean_up) {
        watch->clean_up(watch->context);
        signal(number, SIG_DFL);
        pthread_sigmask(SIG_UNBLOCK, &watch->signals, NULL);
        raise(number);
        _Exit(128 + number); // a container's first process is not ended by its own signal
    }
    watch->caught = true;
    bw_os_sleep(watch->seconds);
    _Exit(0);
}

/// Takes over `watch`. `numbers` ends with 0.
static bool start_watch(interrupt_watch *watch, const int *numbers)
{
    sigemptyset(&watch->signals);
    for (; *numbers; numbers++) {
        // A shell has its background jobs ignore SIGINT.
        struct sigaction action;
        if (sigaction(*numbers, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&watch->signals, *numbers);
    }
    // Every later thread inherits the mask, so only this one takes the signals.
    pthread_sigmask(SIG_BLOCK, &watch->signals, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, await_interrupt, watch) == 0) {
        pthread_detach(thread);
        return true;
    }
    pthread_sigmask(SIG_UNBLOCK, &watch->signals, NULL);
    free(watch);
    return false;
}

const atomic_bool *bw_os_catch_interrupts(double seconds)
{
    interrupt_watch *watch = BW_NEW(interrupt_watch, 1);
    watch->seconds = seconds;
    return start_watch(watch, (const int[]){SIGINT, SIGTERM, 0}) ? &watch->caught : NULL;
}

void bw_os_on_interrupt(void (*clean_up)(void *context), void *context)
{
    interrupt_watch *watch = BW_NEW(interrupt_watch, 1);
    watch->clean_up = clean_up;
    watch->context = context;
    start_watch(watch, (const int[]){SIGINT, SIGTERM, SIGHUP, 0});
}

struct bw_process {
    _Atomic pid_t id; ///< 0 once it has ended
    atomic_int input; ///< -1 once that is closed
};

/// Returns 0, or the cause.
static int spawn(pid_t *id, char *const *arguments, int input)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    // It would inherit the signals that start_watch has blocked.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int cause = posix_spawnp(id, arguments[0], &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

bw_process *bw_os_process_start(char *const *arguments, bw_error *error)
{
    signal(SIGCHLD, SIG_DFL); // if our starter ignored it, the exit code would be lost
    int ends[2] = {-1, -1};
    pid_t id = 0;
    int cause = pipe(ends) == 0 ? 0 : errno;
    if (!cause) {
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        cause = spawn(&id, arguments, ends[0]);
        close(ends[0]);
    }
    if (cause) {
        if (ends[1] >= 0)
            close(ends[1]);
        bw_error_set(error, cause == ENOENT ? BW_NOT_FOUND : BW_IO, "cannot run %s: %s", arguments[0], strerror(cause));
        return NULL;
    }
    bw_process *process = BW_NEW(bw_process, 1);
    process->id = id;
    process->input = ends[1];
    return process;
}

bool bw_os_process_write(bw_process *process, const void *data, size_t size)
{
    return bw_write_fully(process->input, data, size);
}

bool bw_os_process_wait(bw_process *process)
{
    int input = atomic_exchange(&process->input, -1), status = -1;
    if (input >= 0)
        close(input);
    pid_t id = process->id;
    while (id && waitpid(id, &status, 0) < 0 && errno == EINTR)
        continue;
    process->id = 0;
    return status == 0;
}

void bw_os_process_kill(bw_process *process)
{
    pid_t id = process->id;
    if (id)
        kill(id, SIGKILL);
    bw_os_process_wait(process);
}
