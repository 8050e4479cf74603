/// A panel that lists keys under headings, in as many columns and pages as the screen calls for.
#pragma once

#include "ui/widgets.h"

typedef struct {
    const char *heading; ///< neighbours with the same heading stay together where they can
    const char *text;
    char keys[64]; ///< separated by spaces
} bw_key_help_row;

/// `page` wraps round, and a button or the wheel turns it. Returns how many pages there are.
uint32_t bw_draw_key_help(bw_widgets *widgets, const char *title, const bw_key_help_row *rows, uint32_t count,
                          uint32_t *page, bool *closed);
