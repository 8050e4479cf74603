#include "ui/font.h"

#include "base/limits.h"
#include "base/os.h"
#include "base/random.h"
#include "base/vec.h"

#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#include <stb_truetype.h>

enum { SLOT_COUNT = 4096, SHIFT_STEPS = 3, PLAIN_CAP_HEIGHT = 7, PLAIN_HEIGHT = 10, DISC = BW_FONT_STYLES };

static const struct {
    bw_font_face face;
    float points;
} styles[BW_FONT_STYLES] = {
    [BW_FONT_BODY] = {BW_FONT_FACE_REGULAR, 12.4f},
    [BW_FONT_BOLD] = {BW_FONT_FACE_BOLD, 12.4f},
    [BW_FONT_MONO] = {BW_FONT_FACE_MONO, 12.4f},
    [BW_FONT_TITLE] = {BW_FONT_FACE_BOLD, 17.8f},
};

typedef struct {
    bw_bytes file; // empty if the face is not installed
    stbtt_fontinfo info;
} typeface;

typedef struct {
    uint32_t key; // 0 while the slot is free
    bw_glyph glyph;
} glyph_slot;

struct bw_font {
    typeface faces[BW_FONT_FACES];
    float scale;
    glyph_slot slots[SLOT_COUNT];
    uint32_t slots_used, revision;
    int shelf_x, shelf_y, shelf_height;
    bool full;
    uint8_t texels[BW_ATLAS_SIDE * BW_ATLAS_SIDE];
};

static void load_face(typeface *face, bw_font_face kind)
{
    char *path = bw_os_font(kind);
    if (path && bw_os_read(path, BW_LIMIT_TEXT_BYTES, &face->file, NULL) &&
        (face->file.size < 1024 || stbtt_GetFontOffsetForIndex(face->file.data, 0) != 0 ||
         !stbtt_InitFont(&face->info, face->file.data, 0))) {
        free(face->file.data);
        face->file = (bw_bytes){0};
    }
    free(path);
}

bw_font *bw_font_create(bool system_fonts)
{
    bw_font *font = BW_NEW(bw_font, 1);
    for (bw_font_face face = 0; system_fonts && face < BW_FONT_FACES; face++)
        load_face(&font->faces[face], face);
    bw_font_begin(font, 1);
    return font;
}

void bw_font_destroy(bw_font *font)
{
    for (int face = 0; font && face < BW_FONT_FACES; face++)
        free(font->faces[face].file.data);
    free(font);
}

bw_atlas bw_font_atlas(const bw_font *font)
{
    return (bw_atlas){font->texels, (uint32_t)(font->shelf_y + font->shelf_height), font->revision};
}

void bw_font_begin(bw_font *font, float scale)
{
    if (scale == font->scale && !font->full)
        return;
    memset(font->texels, 0, (size_t)bw_font_atlas(font).rows * BW_ATLAS_SIDE);
    memset(font->slots, 0, sizeof font->slots);
    font->texels[0] = UINT8_MAX;
    font->shelf_x = font->shelf_height = 1;
    font->shelf_y = 0;
    font->slots_used = 0;
    font->full = false;
    font->scale = scale;
    font->revision++;
}

// Finds the glyph a place in the atlas and returns its first texel, or else empties the glyph.
static uint8_t *reserve(bw_font *font, bw_glyph *glyph)
{
    if (font->shelf_x + glyph->width > BW_ATLAS_SIDE) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    font->full |= glyph->width > BW_ATLAS_SIDE || font->shelf_y + glyph->height > BW_ATLAS_SIDE;
    if (font->full) {
        glyph->width = glyph->height = 0;
    } else {
        glyph->u = font->shelf_x;
        glyph->v = font->shelf_y;
        font->shelf_x += glyph->width;
        font->shelf_height = BW_MAX(font->shelf_height, glyph->height);
        font->revision++;
    }
    return &font->texels[glyph->v * BW_ATLAS_SIDE + glyph->u];
}

static const stbtt_fontinfo *face_of(const bw_font *font, bw_font_style style)
{
    const typeface *face = &font->faces[styles[style].face];
    if (!face->file.data)
        face = &font->faces[BW_FONT_FACE_REGULAR];
    return face->file.data ? &face->info : NULL;
}

static int fallback_zoom(const bw_font *font, bw_font_style style)
{
    return (int)fmaxf(1, floorf(styles[style].points * font->scale / 9));
}

float bw_font_cap_height(const bw_font *font, bw_font_style style)
{
    const float dejavu_caps_per_em = 0.729f;
    return face_of(font, style) ? roundf(styles[style].points * font->scale * dejavu_caps_per_em)
                                : (float)(PLAIN_CAP_HEIGHT * fallback_zoom(font, style));
}

static bw_glyph draw_outline(bw_font *font, bw_font_style style, uint32_t character, float shift)
{
    const stbtt_fontinfo *face = face_of(font, style);
    float size = stbtt_ScaleForMappingEmToPixels(face, styles[style].points * font->scale);
    int index = stbtt_FindGlyphIndex(face, (int)character), advance, right, bottom;
    stbtt_GetGlyphHMetrics(face, index, &advance, NULL);
    bw_glyph glyph = {.advance = (float)advance * size};
    stbtt_GetGlyphBitmapBoxSubpixel(face, index, size, size, shift, 0, &glyph.left, &glyph.top, &right, &bottom);
    glyph.width = right - glyph.left;
    glyph.height = bottom - glyph.top;
    uint8_t *texels = reserve(font, &glyph);
    stbtt_MakeGlyphBitmapSubpixel(face, texels, glyph.width, glyph.height, BW_ATLAS_SIDE, size, size, shift, 0, index);
    return glyph;
}

static bw_glyph draw_fallback(bw_font *font, bw_font_style style, uint32_t character)
{
    char text[2] = {(char)(character >= ' ' && character <= '~' ? character : '?')};
    struct {
        float x, y, z;
        uint8_t colour[4];
    } strokes[32][4];
    int zoom = fallback_zoom(font, style), width = stb_easy_font_width(text) * zoom;
    int count = stb_easy_font_print(0, 0, text, NULL, strokes, sizeof strokes);
    bw_glyph glyph = {
        .width = width, .height = PLAIN_HEIGHT * zoom, .top = -PLAIN_CAP_HEIGHT * zoom, .advance = (float)width};
    uint8_t *texels = reserve(font, &glyph);
    for (int i = 0; i < count; i++)
        for (int y = (int)strokes[i][0].y * zoom; y < BW_MIN((int)strokes[i][2].y * zoom, glyph.height); y++)
            for (int x = (int)strokes[i][0].x * zoom; x < BW_MIN((int)strokes[i][2].x * zoom, glyph.width); x++)
                texels[y * BW_ATLAS_SIDE + x] = UINT8_MAX;
    return glyph;
}

static bw_glyph draw_disc(bw_font *font, int radius)
{
    bw_glyph glyph = {.width = 2 * radius, .height = 2 * radius};
    uint8_t *texels = reserve(font, &glyph);
    for (int y = 0; y < glyph.height; y++) {
        for (int x = 0; x < glyph.width; x++) {
            float inside = (float)radius - hypotf((float)(x - radius) + 0.5f, (float)(y - radius) + 0.5f);
            texels[y * BW_ATLAS_SIDE + x] = (uint8_t)(bw_clamp(inside + 0.5f, 0, 1) * UINT8_MAX);
        }
    }
    return glyph;
}

// `kind` is a style, or DISC with the radius as its character.
static bw_glyph cached(bw_font *font, uint32_t kind, uint32_t character, uint32_t step)
{
    uint32_t key = character << 8 | kind << 4 | (step + 1), at = (uint32_t)bw_hash64(key) % SLOT_COUNT;
    for (; font->slots[at].key; at = (at + 1) % SLOT_COUNT)
        if (font->slots[at].key == key)
            return font->slots[at].glyph;

    bw_glyph glyph = kind == DISC          ? draw_disc(font, (int)character)
                     : face_of(font, kind) ? draw_outline(font, kind, character, (float)step / SHIFT_STEPS)
                                           : draw_fallback(font, kind, character);
    if (!font->full) {
        font->slots[at] = (glyph_slot){key, glyph};
        font->full = ++font->slots_used > SLOT_COUNT / 2;
    }
    return glyph;
}

bw_glyph bw_font_glyph(bw_font *font, bw_font_style style, uint32_t character, float shift)
{
    // Large letters are evenly spaced without shifted copies, which would crowd the atlas.
    float step = font->scale < 2 ? bw_clamp(shift * SHIFT_STEPS, 0, SHIFT_STEPS - 1) : 0;
    return cached(font, style, character, (uint32_t)step);
}

bw_glyph bw_font_disc(bw_font *font, int radius)
{
    return cached(font, DISC, (uint32_t)radius, 0);
}
