/// The text of a one-line field, with its caret and selection. bw_text_field draws it.
#pragma once

#include "base/text.h"

/// Empty when zeroed.
typedef struct {
    char text[1024];        ///< printable UTF-8
    uint32_t caret, anchor; ///< in bytes; what lies between them is selected
} bw_field;

typedef enum { BW_BY_CHARACTER, BW_BY_WORD, BW_BY_LINE } bw_field_step;

/// Replaces the selection. What does not fit is dropped.
void bw_field_type(bw_field *field, const char *text);
/// Replaces all of it, and puts the caret at the end.
void bw_field_set(bw_field *field, const char *text);

/// `direction` is 1 or -1. With `selecting`, the anchor stays where it is.
void bw_field_move(bw_field *field, int direction, bw_field_step step, bool selecting);
/// Erases the selection, or else one step from the caret.
void bw_field_erase(bw_field *field, int direction, bw_field_step step);

void bw_field_select_all(bw_field *field);
bw_text bw_field_selection(const bw_field *field);
