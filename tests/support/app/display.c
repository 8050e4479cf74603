#include "support/app/display.h"

#include "app/view_options.h"
#include "support/scratch.h"
#include "support/test.h"

enum { MAX_SECONDS = 60, CANNOT_START = 127 };

void be_patient(double start, const char *awaited)
{
    if (bw_os_seconds() - start > MAX_SECONDS)
        fail_msg("gave up waiting for: %s", awaited);
    bw_os_sleep(0.005);
}

static const char *text_in(const char *path)
{
    return (const char *)read_bytes(path).data;
}

#ifdef _WIN32

const char *use_display(void)
{
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    return hide_installed_games();
}

// Tests that send the window events from inside its process run here too.
#define FROM_OUTSIDE "xdotool works only X11's windows"

const char *run_xdotool(const char *const *words)
{
    NEEDS_POSIX(FROM_OUTSIDE);
    return words[0];
}

open_window start_window(const char *const *words)
{
    NEEDS_POSIX(FROM_OUTSIDE);
    return (open_window){.id = words[0]};
}

void quit_window(open_window *window)
{
    (void)window;
    NEEDS_POSIX(FROM_OUTSIDE);
}

static void keep_waiting(const open_window *window, double start, const char *awaited)
{
    (void)window;
    be_patient(start, awaited);
}

#else

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// Both of its outputs go to one file. It ends with the test program, even if that crashes.
static pid_t start_process(const char *const *words, const char *output)
{
    size_t count = 0;
    while (words[count])
        count++;
    char **line = keep(bw_duplicate(words, count + 1, sizeof *words));
    pid_t child = fork();
    if (child == 0) {
        int file = open(output, O_WRONLY | O_APPEND | O_CLOEXEC);
        if (prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0)
            execvp(line[0], line);
        _exit(CANNOT_START);
    }
    assert_true(child > 0);
    return child;
}

static const char *empty_file(void)
{
    return write_text(scratch_folder(), "output", "");
}

static bool has_ended(pid_t process)
{
    return waitpid(process, NULL, WNOHANG) != 0;
}

static void await_success(pid_t process, const char *name, const char *output)
{
    int status = 0;
    for (double start = bw_os_seconds(); waitpid(process, &status, WNOHANG) == 0;)
        be_patient(start, name);
    if (status != 0)
        fail_msg("%s ended with status %#x:\n%s", name, (unsigned)status, text_in(output));
}

// The display's name, or NULL if there is no Xvfb to run.
static const char *start_server(void)
{
    // Xvfb picks a free number, and writes it to the pipe once it is listening.
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    start_process((const char *const[]){"Xvfb", "-displayfd", text_of("%d", ends[1]), "-screen", "0", "800x600x24",
                                        "-nolisten", "tcp", "-noreset", NULL},
                  empty_file());
    close(ends[1]);
    char number[16] = "";
    size_t length = 0;
    while (length + 1 < sizeof number && read(ends[0], number + length, 1) == 1 && number[length] != '\n')
        length++;
    close(ends[0]);
    return length ? text_of(":%.*s", (int)length, number) : NULL;
}

const char *use_display(void)
{
    static const char *display;
    if (!display)
        display = start_server();
    if (!display) {
        const char *ci = getenv("CI");
        if (ci && strcmp(ci, "true") == 0)
            fail_msg("Xvfb cannot be started");
        skip();
        return "";
    }
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    return hide_installed_games();
}

const char *run_xdotool(const char *const *words)
{
    const char *output = empty_file();
    await_success(start_process(words, output), "xdotool", output);
    return keep(bw_text_copy(bw_text_trimmed(bw_text_of(text_in(output)))));
}

void use_keyboard_layout(const char *layout)
{
    const char *output = empty_file();
    await_success(start_process((const char *const[]){"setxkbmap", layout, NULL}, output), "setxkbmap", output);
}

static void keep_waiting(const open_window *window, double start, const char *awaited)
{
    if (has_ended(window->process))
        fail_msg("bspwalk ended before \"%s\":\n%s", awaited, text_in(window->log));
    be_patient(start, awaited);
}

open_window start_window(const char *const *words)
{
    open_window window = {.log = empty_file()};
    window.process = start_process(words, window.log);
    // The title gains the map's name when the level is shown.
    const char *const search[] = {"xdotool", "search",      "--all", "--pid", text_of("%d", window.process),
                                  "--name",  " - bspwalk$", NULL};
    for (double start = bw_os_seconds(); !window.id; keep_waiting(&window, start, "a window")) {
        const char *output = empty_file();
        int status = 1;
        if (waitpid(start_process(search, output), &status, 0) > 0 && status == 0)
            window.id = text_of("%lu", strtoul(text_in(output), NULL, 10));
    }
    XDOTOOL("windowfocus", "--sync", window.id, "mousemove", "--window", window.id, "100", "100");
    return window;
}

void quit_window(open_window *window)
{
    XDOTOOL("key", "ctrl+q");
    await_success(window->process, "bspwalk", window->log);
}

#endif

const char *await_log(open_window *window, const char *text)
{
    for (double start = bw_os_seconds();; keep_waiting(window, start, text)) {
        const char *log = text_in(window->log), *found = strstr(log + window->log_read, text);
        const char *end = found ? strchr(found, '\n') : NULL;
        if (end) {
            window->log_read = (size_t)(end - log);
            found += strlen(text);
            return text_of("%.*s", (int)(end - found), found);
        }
    }
}

const char *copied_text(open_window *window)
{
    XDOTOOL("key", "ctrl+c");
    return await_log(window, "Copied ");
}

bw_view copied_view(open_window *window)
{
    bw_view view = {0};
    assert_true(bw_parse_view("the log", copied_text(window), &view, NULL));
    return view;
}

const char *take_screenshot(open_window *window)
{
    XDOTOOL("key", "F12");
    return await_log(window, "Saved ");
}
