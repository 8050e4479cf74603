/// A panel of rows to choose from, each with a value and a control. It scrolls to keep the selected row in sight.
#pragma once

#include "ui/theme.h"

typedef struct {
    const char *text;
    const char *detail; ///< shown at the foot while the row is selected
    char value[32];
    bool is_switch; ///< else its control is a slider
    float fraction; ///< where the control stands, from 0 to 1
} bw_menu_row;

/// Starts zeroed.
typedef struct {
    uint32_t selected;
    bool dragging; ///< the pointer holds the selected row's slider

    // Kept up to date by drawing.
    uint32_t first, shown;
    bw_rect panel, list;
} bw_menu;

enum { BW_MENU_ROW = 28 };

/// Sets `first` and `shown` so that the selected row is in sight, with room for `room` of the `count` rows.
void bw_menu_scroll(bw_menu *menu, uint32_t count, uint32_t room);

void bw_draw_menu(bw_canvas *canvas, bw_menu *menu, const char *title, const bw_menu_row *rows, uint32_t count);

/// The row that was drawn at a point, or BW_NONE.
uint32_t bw_menu_row_at(const bw_menu *menu, float x, float y);
/// How far along the sliders `x` is: 0 at their left end and 1 at their right.
float bw_menu_fraction_at(const bw_menu *menu, float x);
