#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void bw_error_set(bw_error *error, bw_status status, const char *format, ...)
{
    if (!error)
        return;
    char raw[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    error->status = status;
    bw_printable(error->message, sizeof error->message, bw_text_of(raw));
}

void bw_error_prefix(bw_error *error, const char *format, ...)
{
    if (!error)
        return;
    char context[sizeof error->message / 2]; // so that no name is long enough to push the cause out
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    bw_error_set(error, error->status, "%s: %s", context, error->message);
}
