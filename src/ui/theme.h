/// The UI's colours and sizes, and the parts of a panel that take no input.
#pragma once

#include "ui/canvas.h"

#define BW_COLOUR_BACKDROP ((bw_colour){32, 37, 46, 255})
#define BW_COLOUR_CARD ((bw_colour){17, 20, 26, 230})
#define BW_COLOUR_PANEL ((bw_colour){17, 20, 26, 250})
#define BW_COLOUR_RAISED ((bw_colour){255, 255, 255, 26}) ///< key caps, tracks, rules and the selected row
#define BW_COLOUR_TEXT ((bw_colour){236, 239, 244, 255})
#define BW_COLOUR_QUIET ((bw_colour){158, 168, 183, 255})
#define BW_COLOUR_ACCENT ((bw_colour){94, 214, 190, 255})
#define BW_COLOUR_FROZEN ((bw_colour){134, 196, 255, 255})
#define BW_COLOUR_WARNING ((bw_colour){255, 190, 92, 255})
#define BW_COLOUR_ERROR ((bw_colour){255, 116, 108, 255})

#define BW_PEN_BODY ((bw_pen){BW_FONT_BODY, BW_COLOUR_TEXT})
#define BW_PEN_QUIET ((bw_pen){BW_FONT_BODY, BW_COLOUR_QUIET})
#define BW_PEN_STRONG ((bw_pen){BW_FONT_BOLD, BW_COLOUR_TEXT})
#define BW_PEN_HEADING ((bw_pen){BW_FONT_BOLD, BW_COLOUR_ACCENT})
#define BW_PEN_FIGURES ((bw_pen){BW_FONT_MONO, BW_COLOUR_TEXT})
#define BW_PEN_TITLE ((bw_pen){BW_FONT_TITLE, BW_COLOUR_TEXT})

/// In points.
enum { BW_MARGIN = 10, BW_GAP = 6, BW_PADDING = 12, BW_RADIUS = 6, BW_LINE = 20, BW_BAR = 26 };

/// What a panel's border and title take from its width and height.
enum { BW_PANEL_SIDES = 40, BW_PANEL_ENDS = 72, BW_PANEL_HEAD = 48 };

/// Keys, separated by spaces, and what they do.
typedef struct {
    const char *keys, *text;
} bw_key_tip;

/// The canvas, less the menu bar and a margin.
bw_rect bw_screen_rect(const bw_canvas *canvas);

/// Draws a panel in the middle of the screen, with a title and a tip at its head. Returns the room inside, which is
/// `width` by `height` unless the screen is too small.
bw_rect bw_draw_panel(bw_canvas *canvas, float width, float height, const char *title, bw_key_tip tip);

/// Each word of `keys` on a cap of its own, from the left of `rect`. Those that do not fit are left out.
void bw_draw_keys(bw_canvas *canvas, bw_rect rect, const char *keys);
float bw_measure_keys(bw_canvas *canvas, const char *keys);

void bw_draw_tip(bw_canvas *canvas, bw_rect rect, bw_key_tip tip);
float bw_measure_tip(bw_canvas *canvas, bw_key_tip tip);

/// The image in its own shape, as large as fits in `rect`.
void bw_draw_picture(bw_canvas *canvas, bw_rect rect, bw_image image);

/// A thin track through the middle of `rect`, filled from `from` to `to` of its length.
void bw_draw_track(bw_canvas *canvas, bw_rect rect, float from, float to, bw_colour colour);
