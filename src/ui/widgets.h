/// Immediate-mode widgets: one call draws a widget, and says what the pointer did to it since the last frame.
///
///     if (bw_button(widgets, rect, "Save"))
///         save();
///
/// A widget acts when the left button goes down, and the first to be drawn under the pointer takes that press. Each
/// covers its rectangle, and the window sends clicks and the wheel there to the widgets alone. Keys act as they come,
/// not once a frame: see bw_field and bw_list_move.
#pragma once

#include "ui/field.h"
#include "ui/theme.h"

enum { BW_ROW = 28 }; ///< the height of a button, or of a row in a list

/// The pointer, in points. The window fills it in.
typedef struct {
    float x, y;
    bool present; ///< it is free, and in the window
    bool down;    ///< the left button is held, after a press on something covered
    // Since the last frame:
    bool moved, pressed;
    float wheel; ///< notches, positive away from the user
} bw_widget_input;

/// Set `canvas`, and zero the rest. Free `covered.items`.
typedef struct {
    bw_canvas *canvas;
    bw_widget_input input;
    bool inert;         ///< what is drawn now lies under something else, and ignores the pointer
    const void *active; ///< the slider or scroll bar that is being dragged
    float grip;         ///< where the scroll bar's thumb is held
    BW_ARRAY(bw_rect) covered;
    char tooltip[256];
} bw_widgets;

/// A scrolling list or grid. Starts zeroed.
typedef struct {
    float scroll;      ///< points from the top
    uint32_t selected; ///< follows the pointer when it moves
    bool reveal;       ///< scroll to the selected item in the next frame

    // Set by bw_list_begin.
    uint32_t first, end;    ///< the items in sight
    uint32_t columns, page; ///< how many items there are in a row, and in the rows that fit whole
    bw_rect area, outer_clip;
    float row_height;
} bw_list;

/// Call these round a frame's widgets. The end draws the tooltip, and forgets the input that was not used.
void bw_widgets_begin(bw_widgets *widgets);
void bw_widgets_end(bw_widgets *widgets);

/// Keeps clicks and the wheel within `rect` from what is behind it: for the background of a card.
void bw_cover(bw_widgets *widgets, bw_rect rect);
/// Whether the last frame covered the place where the pointer is.
bool bw_pointer_is_covered(const bw_widgets *widgets);

bool bw_hovered(const bw_widgets *widgets, bw_rect rect);
/// A button that draws nothing.
bool bw_clicked(bw_widgets *widgets, bw_rect rect);
/// Shown beside the pointer while it is in `rect`.
void bw_tooltip(bw_widgets *widgets, bw_rect rect, const char *text);

float bw_button_width(bw_widgets *widgets, const char *text);
bool bw_button(bw_widgets *widgets, bw_rect rect, const char *text);
/// A button that is lit while `on`: a tab, or one choice of several.
bool bw_choice(bw_widgets *widgets, bw_rect rect, const char *text, bool on);
/// Text at the left of `rect`, in the accent colour.
bool bw_link(bw_widgets *widgets, bw_rect rect, const char *text);
/// A label, with a switch at the right. True if it flipped `on`.
bool bw_toggle(bw_widgets *widgets, bw_rect rect, const char *text, bool *on);
/// `fraction` runs from 0 to 1. `id` is any address that is this slider's alone. True while it is held.
bool bw_slider(bw_widgets *widgets, bw_rect rect, const void *id, float *fraction);
/// One line of text, with `prompt` in its place while it is empty. A click moves the caret.
void bw_text_field(bw_widgets *widgets, bw_rect rect, bw_font_style style, bw_field *field, const char *prompt);

/// Scrolls by the wheel and a bar, and clips to `rect` until bw_list_end. Draw the items from `first` up to `end`.
void bw_list_begin(bw_widgets *widgets, bw_list *list, bw_rect rect, uint32_t count, uint32_t columns,
                   float row_height);
bw_rect bw_list_rect(const bw_list *list, uint32_t item);
/// Draws the item's highlight, and selects it if the pointer moves there. True if it was clicked.
bool bw_list_item(bw_widgets *widgets, bw_list *list, uint32_t item);
void bw_list_end(bw_widgets *widgets, const bw_list *list);
/// Moves the selection, no further than either end, and scrolls to it.
void bw_list_move(bw_list *list, uint32_t count, int items);

/// As bw_draw_panel, but covered, and with a button that sets `closed`.
bw_rect bw_dialog(bw_widgets *widgets, float width, float height, const char *title, bool *closed);
/// "Esc close", as a button cut from the right of `line`.
bool bw_close_button(bw_widgets *widgets, bw_rect *line);
