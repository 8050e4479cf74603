// Ctrl+C and child processes on Windows.
#include "base/os/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>

const atomic_bool *bw_os_catch_interrupts(double seconds)
{
    (void)seconds;
    return NULL;
}

void bw_os_on_interrupt(void (*clean_up)(void *context), void *context)
{
    (void)clean_up;
    (void)context;
}

struct bw_process {
    HANDLE handle; ///< NULL once it has ended
    int input;
};

// A program splits its own command line. Within quotes, backslashes are doubled only where a quote follows them.
static wchar_t *command_line(char *const *arguments)
{
    bw_buffer line = {0};
    for (; *arguments; arguments++) {
        bw_buffer_print(&line, "%s\"", line.count ? " " : "");
        for (const char *at = *arguments; *at; at++) {
            char next = at[strspn(at, "\\")];
            bw_buffer_print(&line, "%s%c", next == '"' || !next ? "\\" : "", *at);
        }
        bw_buffer_print(&line, "\"");
    }
    wchar_t *wide = bw_to_wide(line.items);
    free(line.items);
    return wide;
}

/// NULL on failure.
static HANDLE spawn(const wchar_t *program, char *const *arguments, HANDLE input)
{
    HANDLE messages = GetStdHandle(STD_ERROR_HANDLE);
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = messages,
                          .hStdError = messages};
    PROCESS_INFORMATION child;
    wchar_t *line = command_line(arguments);
    bool started = CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child);
    free(line);
    if (started)
        CloseHandle(child.hThread);
    return started ? child.hProcess : NULL;
}

bw_process *bw_os_process_start(char *const *arguments, bw_error *error)
{
    enum { LONGEST_PATH = 4096, PIPE_BYTES = 1 << 20 };
    // Left to itself, CreateProcess would look in the current folder too, which may hold anything that came with a map.
    wchar_t *name = bw_to_wide(arguments[0]), program[LONGEST_PATH];
    const wchar_t *folders = _wgetenv(L"PATH");
    DWORD length = folders && *folders ? SearchPathW(folders, name, L".exe", LONGEST_PATH, program, NULL) : 0;
    free(name);
    if (!length || length >= LONGEST_PATH) {
        bw_error_set(error, BW_NOT_FOUND, "cannot run %s: it is not in PATH", arguments[0]);
        return NULL;
    }
    HANDLE reading, writing, handle = NULL;
    if (CreatePipe(&reading, &writing, NULL, PIPE_BYTES)) {
        handle = spawn(program, arguments, reading);
        CloseHandle(reading);
        if (!handle)
            CloseHandle(writing);
    }
    if (!handle) {
        bw_error_set(error, BW_IO, "cannot run %s: Windows did not start it", arguments[0]);
        return NULL;
    }
    SetConsoleCtrlHandler(NULL, TRUE); // Ctrl+C is now for the child alone
    bw_process *process = BW_NEW(bw_process, 1);
    *process = (bw_process){handle, _open_osfhandle((intptr_t)writing, _O_BINARY | _O_NOINHERIT)};
    return process;
}

bool bw_os_process_write(bw_process *process, const void *data, size_t size)
{
    return bw_write_fully(process->input, data, size);
}

bool bw_os_process_wait(bw_process *process)
{
    DWORD code = 1;
    if (process->handle) {
        _close(process->input);
        WaitForSingleObject(process->handle, INFINITE);
        GetExitCodeProcess(process->handle, &code);
        CloseHandle(process->handle);
        SetConsoleCtrlHandler(NULL, FALSE);
    }
    process->handle = NULL;
    return code == 0;
}

void bw_os_process_kill(bw_process *process)
{
    if (process->handle)
        TerminateProcess(process->handle, 1);
    bw_os_process_wait(process);
}
