/// Reporting bad input to the caller.
#pragma once

#include <bspwalk/types.h>
#include <stdbool.h>

#ifdef __MINGW32__
#define BW_PRINTF(format_at, arguments_at) __attribute__((format(gnu_printf, format_at, arguments_at)))
#else
#define BW_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#endif

void bw_error_set(bw_error *error, bw_status status, const char *format, ...) BW_PRINTF(3, 4);

/// Puts "CONTEXT: " before the message, so that a parser need not know its file's name.
void bw_error_prefix(bw_error *error, const char *format, ...) BW_PRINTF(2, 3);

/// These are the two calls above as expressions that are false, for `return bw_fail(...)`. `error` may be NULL.
#define bw_fail(...) (bw_error_set(__VA_ARGS__), false)
#define bw_fail_in(...) (bw_error_prefix(__VA_ARGS__), false)
