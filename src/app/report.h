/// Errors and notes on standard error.
#pragma once

#include "base/notes.h"

/// Prints the error, and returns its exit code.
int bw_report(const bw_error *error);

/// A missing or bad asset spoils only part of a picture, so only `check` calls it an error. A leak always is one.
bw_severity bw_severity_outside_check(bw_note note);

/// Prints the notes from `*printed` on to standard error, and moves it past them.
void bw_print_notes(const bw_notes *notes, uint32_t *printed);
void bw_print_note(bw_note note);
