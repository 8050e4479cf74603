#include "support/app/program.h"

#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SECONDS = 120, CANNOT_START = 127 };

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

    pid_t child = fork();
    if (child == 0)
        become_program(streams, line);
    int status = 0;
    assert_true(child > 0);
    assert_true(waitpid(child, &status, 0) == child);
    run_result result = {WEXITSTATUS(status), (const char *)read_bytes(streams[1]).data,
                         (const char *)read_bytes(streams[2]).data};
    if (!WIFEXITED(status))
        fail_msg("bspwalk was ended by signal %d:\n%s", WTERMSIG(status), result.err);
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
