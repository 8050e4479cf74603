/// Running the bspwalk program. As in scratch.h, nothing needs freeing.
#pragma once

#include <jansson.h>

typedef struct {
    int code; ///< the exit code
    const char *out, *err;
} run_result;

/// RUN("info", path, "--json"), with nothing on standard input.
#define RUN(...) RUN_WITH_INPUT("", __VA_ARGS__)
#define RUN_WITH_INPUT(input, ...) run_program(input, (const char *const[]){__VA_ARGS__, NULL})

/// `argv` ends with NULL. A crash, or a run of over two minutes, fails the test.
run_result run_program(const char *input, const char *const *argv);

/// Like assert_int_equal on the code, but shows standard error.
#define assert_exit(result, wanted) check_exit(result, wanted, __FILE__, __LINE__)
void check_exit(run_result result, int wanted, const char *file, int line);

/// Standard output, which must be one JSON document. Release it with json_decref.
json_t *json_output(run_result result);
