// Fonts and the canvas, judged by the pixels that their quads would cover.
#include "support/test.h"
#include "ui/canvas.h"

static const bw_colour white = {255, 255, 255, 255};

static bw_canvas open_canvas(bool system_fonts, float scale)
{
    bw_canvas canvas = {.font = bw_font_create(system_fonts)};
    bw_canvas_begin(&canvas, 800, 600, scale);
    return canvas;
}

static void close_canvas(bw_canvas *canvas)
{
    bw_font_destroy(canvas->font);
    free(canvas->quads.items);
}

// The sum over all quads, so 255 means covered exactly once.
static int coverage_at(const bw_canvas *canvas, int x, int y)
{
    int sum = 0;
    for (uint32_t i = 0; i < canvas->quads.count; i++) {
        bw_quad quad = canvas->quads.items[i];
        if (x < quad.x || y < quad.y || x >= quad.x + quad.width || y >= quad.y + quad.height)
            continue;
        int u = quad.u + (x - quad.x) * quad.atlas_width / quad.width;
        int v = quad.v + (y - quad.y) * quad.atlas_height / quad.height;
        sum += bw_font_atlas(canvas->font).texels[v * BW_ATLAS_SIDE + u];
    }
    return sum;
}

static bw_rect inked_bounds(const bw_canvas *canvas)
{
    int left = 800, top = 600, right = 0, bottom = 0;
    for (int y = 0; y < 120; y++) {
        for (int x = 0; x < 400; x++) {
            if (coverage_at(canvas, x, y) > 64) {
                left = BW_MIN(left, x);
                top = BW_MIN(top, y);
                right = BW_MAX(right, x + 1);
                bottom = BW_MAX(bottom, y + 1);
            }
        }
    }
    return (bw_rect){(float)left, (float)top, (float)(right - left), (float)(bottom - top)};
}

TEST(a_rounded_box_covers_each_pixel_once)
{
    bw_canvas canvas = open_canvas(false, 1.5f);
    bw_canvas_box(&canvas, (bw_rect){10, 10, 40, 20}, 6, white);
    for (int x = 10; x < 80; x++)
        assert_int_equal(coverage_at(&canvas, x, 30), x >= 15 && x < 75 ? 255 : 0);
    for (int y = 10; y < 50; y++)
        assert_int_equal(coverage_at(&canvas, 24, y), y >= 15 && y < 45 ? 255 : 0);
    assert_int_equal(coverage_at(&canvas, 15, 15), 0);
    assert_int_equal(coverage_at(&canvas, 74, 44), 0);
    assert_int_equal(coverage_at(&canvas, 20, 20), 255);
    close_canvas(&canvas);
}

TEST(capitals_are_centred_with_either_font_at_any_scale)
{
    for (int i = 0; i < 4; i++) {
        float scale = i & 1 ? 2 : 1;
        bw_canvas canvas = open_canvas(i & 2, scale);
        bw_canvas_text(&canvas, (bw_rect){0, 10, 200, 40}, 0.5f, (bw_pen){BW_FONT_BODY, white}, bw_text_of("HELM"));
        bw_rect ink = inked_bounds(&canvas);
        assert_near(ink.x + ink.width / 2, 100 * scale, 1.5 * scale);
        assert_near(ink.y + ink.height / 2, 30 * scale, 1);
        assert_near(ink.height, 8 * scale, 2 * scale);
        close_canvas(&canvas);
    }
}

TEST(long_text_is_cut_to_its_box)
{
    bw_canvas canvas = open_canvas(true, 1);
    bw_canvas_text(&canvas, (bw_rect){20, 0, 100, 20}, 0, (bw_pen){BW_FONT_BODY, white},
                   bw_text_of("textures/gothic_block/blocks18c_3 and more"));
    bw_rect ink = inked_bounds(&canvas);
    assert_in_range((int)(ink.x + ink.width), 105, 120);
    close_canvas(&canvas);
}

TEST(wrapping_breaks_at_spaces_and_slashes_and_always_ends)
{
    bw_canvas canvas = open_canvas(true, 1);
    float width = bw_canvas_measure(&canvas, BW_FONT_BODY, bw_text_of("one two thr"));
    bw_text text = bw_text_of("one two three/fourteen");
    assert_true(bw_text_is(bw_canvas_wrap(&canvas, BW_FONT_BODY, width, &text), "one two"));
    assert_true(bw_text_is(bw_canvas_wrap(&canvas, BW_FONT_BODY, width, &text), "three/"));
    assert_true(bw_text_is(bw_canvas_wrap(&canvas, BW_FONT_BODY, width, &text), "fourteen"));
    text = bw_text_of("\xc3\xa9t\xc3\xa9");
    assert_true(bw_text_is(bw_canvas_wrap(&canvas, BW_FONT_BODY, 0, &text), "\xc3\xa9"));
    close_canvas(&canvas);
}

TEST(a_full_atlas_recovers_on_the_next_frame)
{
    bw_canvas canvas = open_canvas(true, 4);
    for (uint32_t character = 0x100; character < 0x1000; character++) {
        bw_glyph glyph = bw_font_glyph(canvas.font, BW_FONT_TITLE, character, 0);
        assert_true(glyph.u + glyph.width <= BW_ATLAS_SIDE);
        assert_true(glyph.v + glyph.height <= BW_ATLAS_SIDE);
    }
    assert_int_equal(bw_font_glyph(canvas.font, BW_FONT_BODY, 'A', 0).width, 0);
    bw_canvas_begin(&canvas, 800, 600, 4);
    assert_true(bw_font_glyph(canvas.font, BW_FONT_BODY, 'A', 0).width > 0);
    close_canvas(&canvas);
}

TEST(the_scale_follows_density_and_size)
{
    assert_near(bw_canvas_natural_scale(320, 200, 1), 1, 0);
    assert_near(bw_canvas_natural_scale(1600, 1200, 2), 2, 0);
    assert_near(bw_canvas_natural_scale(2560, 1440, 1), 1.5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rounded_box_covers_each_pixel_once),
        cmocka_unit_test(capitals_are_centred_with_either_font_at_any_scale),
        cmocka_unit_test(long_text_is_cut_to_its_box),
        cmocka_unit_test(wrapping_breaks_at_spaces_and_slashes_and_always_ends),
        cmocka_unit_test(a_full_atlas_recovers_on_the_next_frame),
        cmocka_unit_test(the_scale_follows_density_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
