/// Diagnostics as data, since the library prints nothing. Any thread may add or read.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct bw_notes bw_notes;

bw_notes *bw_notes_create(void);
void bw_notes_destroy(bw_notes *notes);

/// Does nothing if `notes` is NULL or already has this message. `code` must be a literal.
void bw_notes_add(bw_notes *notes, bw_severity severity, const char *code, const char *subject, const char *format, ...)
    BW_PRINTF(5, 6);

uint32_t bw_notes_count(const bw_notes *notes);
/// Its strings last as long as `notes`.
bw_note bw_notes_get(const bw_notes *notes, uint32_t index);
