#include "support/app/program.h"

#include "support/scratch.h"
#include "support/test.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { MAX_SECONDS = 120, CANNOT_START = 127 };

#ifdef _WIN32

static wchar_t *wide(const char *text)
{
    wchar_t *converted = keep(BW_NEW(wchar_t, strlen(text) + 1));
    MultiByteToWideChar(CP_UTF8, 0, text, -1, converted, (int)strlen(text) + 1);
    return converted;
}

/// Returns the exit code, or -1 after a crash.
static int run_to_end(const char *const streams[3], char *const *argv)
{
    bw_buffer line = {0};
    for (; *argv; argv++) {
        bw_buffer_print(&line, "\"");
        for (const char *at = *argv; *at; at++)
            bw_buffer_print(&line, *at == '"' ? "\\%c" : "%c", *at);
        bw_buffer_print(&line, "\" ");
    }
    HANDLE files[3];
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    for (int i = 0; i < 3; i++)
        files[i] = CreateFileW(wide(streams[i]), i ? GENERIC_WRITE : GENERIC_READ, 0, &inherited, OPEN_ALWAYS, 0, NULL);
    STARTUPINFOW start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = files[0], .hStdOutput = files[1],
                          .hStdError = files[2]};
    PROCESS_INFORMATION child;
    assert_true(CreateProcessW(NULL, wide(keep(line.items)), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child));
    if (WaitForSingleObject(child.hProcess, MAX_SECONDS * 1000) != WAIT_OBJECT_0)
        TerminateProcess(child.hProcess, UINT32_MAX);
    DWORD code = UINT32_MAX;
    GetExitCodeProcess(child.hProcess, &code);
    for (int i = 0; i < 3; i++)
        CloseHandle(files[i]);
    return code < CANNOT_START ? (int)code : -1;
}

#else

static _Noreturn void become_program(const char *const streams[3], char *const *argv)
{
    for (int stream = 0; stream < 3; stream++) {
        int file = open(streams[stream], (stream ? O_WRONLY | O_CREAT : O_RDONLY) | O_CLOEXEC, 0600);
        if (file < 0 || dup2(file, stream) < 0)
            _exit(CANNOT_START);
    }
    alarm(MAX_SECONDS);
    execv(argv[0], argv);
    _exit(CANNOT_START);
}

/// Returns the exit code, or -1 after a crash.
static int run_to_end(const char *const streams[3], char *const *argv)
{
    pid_t child = fork();
    if (child == 0)
        become_program(streams, argv);
    int status = 0;
    assert_true(child > 0);
    assert_true(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif

run_result run_program(const char *input, const char *const *argv)
{
    const char *folder = scratch_folder();
    const char *streams[] = {write_text(folder, "in", input), path_in(folder, "out"), path_in(folder, "err")};
    size_t count = 0;
    while (argv[count])
        count++;
    char **line = keep(BW_NEW(char *, count + 2));
    for (size_t i = 0; i <= count; i++)
        line[i] = keep(bw_format("%s", i ? argv[i - 1] : BW_PROGRAM));

    int code = run_to_end(streams, line);
    run_result result = {code, (const char *)read_bytes(streams[1]).data, (const char *)read_bytes(streams[2]).data};
    if (code < 0)
        fail_msg("bspwalk crashed, or took too long:\n%s", result.err);
    // A sanitizer exits with 1, which a test may expect for another reason.
    if (strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error:"))
        fail_msg("%s", result.err);
    return result;
}

void check_exit(run_result result, int wanted, const char *file, int line)
{
    if (result.code == wanted)
        return;
    print_error("bspwalk exited with %d, not %d:\n%s\n", result.code, wanted, result.err);
    _fail(file, line);
}

json_t *json_output(run_result result)
{
    json_error_t error;
    json_t *document = json_loads(result.out, 0, &error);
    if (!document)
        fail_msg("the output is not JSON (%s):\n%s%s", error.text, result.out, result.err);
    return document;
}
