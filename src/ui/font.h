/// A glyph cache: glyphs and discs are rasterised into one atlas when first needed.
#pragma once

#include "base/os.h"

typedef enum { BW_FONT_BODY, BW_FONT_BOLD, BW_FONT_MONO, BW_FONT_TITLE, BW_FONT_STYLES } bw_font_style;

enum { BW_ATLAS_SIDE = 1024 };

/// One byte of coverage for each texel. The texel at 0,0 is solid.
typedef struct {
    const uint8_t *texels;
    uint32_t rows;     ///< how many are in use
    uint32_t revision; ///< changes whenever the texels do, and is never 0
} bw_atlas;

/// In pixels. `left` and `top` lead from the pen, on the baseline, to the corner.
typedef struct {
    int u, v, width, height, left, top;
    float advance;
} bw_glyph;

typedef struct bw_font bw_font;

/// Without the system's fonts, or where it has none, text is drawn in a plain one that is built in.
bw_font *bw_font_create(bool system_fonts);
void bw_font_destroy(bw_font *font);

/// Starts a frame with `scale` pixels to a point. Glyphs from earlier frames become invalid.
void bw_font_begin(bw_font *font, float scale);

/// `shift`, from 0 to 1, is the pen's subpixel offset. With the atlas full, a glyph is empty for one frame.
bw_glyph bw_font_glyph(bw_font *font, bw_font_style style, uint32_t character, float shift);
bw_glyph bw_font_disc(bw_font *font, int radius);

/// The height of a capital letter, in pixels.
float bw_font_cap_height(const bw_font *font, bw_font_style style);

bw_atlas bw_font_atlas(const bw_font *font);
