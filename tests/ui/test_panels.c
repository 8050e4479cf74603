// Panels and the parts round the picture: where they land, and how much they cover.
#include "support/test.h"
#include "ui/hud.h"
#include "ui/key_help.h"
#include "ui/toasts.h"

static const uint32_t sizes[][2] = {{320, 240}, {800, 600}, {2560, 1440}};

static int make_canvas(void **state)
{
    bw_canvas *canvas = *state = BW_NEW(bw_canvas, 1);
    canvas->font = bw_font_create(true);
    return 0;
}

static int free_canvas(void **state)
{
    bw_canvas *canvas = *state;
    bw_font_destroy(canvas->font);
    free(canvas->quads.items);
    free(canvas);
    return 0;
}

static void begin(bw_canvas *canvas, const uint32_t size[2])
{
    bw_canvas_begin(canvas, size[0], size[1], bw_canvas_natural_scale(size[0], size[1], 1));
}

// Returns how many pixels are filled, counting each as often as it is.
static int assert_on_screen(const bw_canvas *canvas)
{
    int filled = 0;
    for (uint32_t i = 0; i < canvas->quads.count; i++) {
        bw_quad quad = canvas->quads.items[i];
        assert_true(quad.x >= 0);
        assert_true(quad.x + quad.width <= (int)canvas->pixel_width);
        assert_true(quad.y >= 0);
        assert_true(quad.y + quad.height <= (int)canvas->pixel_height);
        filled += quad.width * quad.height;
    }
    return filled;
}

TEST(the_status_line_fills_little)
{
    bw_canvas *canvas = *state;
    bw_labels labels = {0};
    bw_labels_add(&labels, BW_PEN_STRONG, "oa_dm1");
    bw_labels_add(&labels, BW_PEN_FIGURES, "-1024 2048 128");
    bw_canvas_begin(canvas, 1280, 720, 1);
    bw_rect room = bw_screen_rect(canvas);
    bw_draw_status(canvas, &room, &labels, (bw_key_tip){"F1", "keys"});
    assert_in_range(assert_on_screen(canvas), 1000, 1280 * 720 / 50);
    assert_true(room.y + room.height <= 720 - BW_MARGIN - BW_BAR);
    free(labels.items);
}

TEST(crowded_edges_stay_on_screen)
{
    bw_canvas *canvas = *state;
    bw_labels labels = {0};
    bw_frame_times history = {0};
    bw_toasts toasts = {0};
    for (int i = 0; i < 200; i++) {
        char *text = bw_format("%0300d", i);
        bw_toasts_add(&toasts, BW_WARNING, text, 0);
        bw_frame_times_add(&history, (float)(i * i));
        free(text);
    }
    for (int i = 0; i < 6; i++)
        bw_labels_add(&labels, BW_PEN_BODY, "a label, number %d", i);
    for (size_t i = 0; i < BW_COUNT(sizes); i++) {
        begin(canvas, sizes[i]);
        bw_rect room = bw_screen_rect(canvas);
        bw_draw_status(canvas, &room, &labels, (bw_key_tip){"F1", "keys"});
        bw_rect corners = room;
        bw_draw_statistics(canvas, &corners, &history, &labels);
        bw_draw_badges(canvas, &corners, &labels);
        bw_draw_progress(canvas, &room, "Loading", -1, 1.2);
        bw_draw_toasts(canvas, &room, &toasts, 0);
        assert_true(assert_on_screen(canvas) > 0);
    }
    free(labels.items);
}

static uint32_t quads_on_all_pages(bw_canvas *canvas, const uint32_t size[2], const bw_key_help_row *rows,
                                   uint32_t count)
{
    uint32_t quads = 0, pages = 1;
    for (uint32_t page = 0; page < pages; page++) {
        begin(canvas, size);
        bw_widgets widgets = {.canvas = canvas};
        pages = bw_draw_key_help(&widgets, "Keys", rows, count, &page, &(bool){false});
        free(widgets.covered.items);
        assert_on_screen(canvas);
        quads += canvas->quads.count;
    }
    assert_int_equal(pages == 1, size[0] == 2560);
    return quads;
}

// One more letter in a row adds a quad for each time that the row is drawn.
TEST(key_help_shows_every_row_on_exactly_one_page)
{
    bw_key_help_row rows[60];
    for (int i = 0; i < 60; i++)
        rows[i] = (bw_key_help_row){i < 30 ? "Long" : i < 35 ? "Short" : "Rest", "x", "K"};
    for (size_t i = 0; i < BW_COUNT(sizes); i++) {
        uint32_t quads = quads_on_all_pages(*state, sizes[i], rows, BW_COUNT(rows));
        for (size_t row = 0; row < BW_COUNT(rows); row++) {
            rows[row].text = "xx";
            assert_int_equal(quads_on_all_pages(*state, sizes[i], rows, BW_COUNT(rows)), quads + 1);
            rows[row].text = "x";
        }
    }
}

// Returns the item that was clicked, or BW_NONE.
static uint32_t draw_grid(bw_widgets *widgets, bw_list *list, bw_widget_input input)
{
    uint32_t clicked = BW_NONE;
    begin(widgets->canvas, sizes[1]);
    widgets->input = input;
    bw_widgets_begin(widgets);
    bw_list_begin(widgets, list, (bw_rect){0, 100, 200, 100}, 80, 2, 30);
    for (uint32_t i = list->first; i < list->end; i++)
        if (bw_list_item(widgets, list, i))
            clicked = i;
    bw_list_end(widgets, list);
    bw_widgets_end(widgets);
    return clicked;
}

TEST(a_list_scrolls_and_clips_both_its_drawing_and_its_clicks)
{
    bw_widgets widgets = {.canvas = *state};
    bw_list list = {0};
    bw_list_move(&list, 80, 1000);
    assert_int_equal(draw_grid(&widgets, &list, (bw_widget_input){150, 199, true, .pressed = true}), 79);
    assert_int_equal(draw_grid(&widgets, &list, (bw_widget_input){10, 99, true, .pressed = true}), BW_NONE);
    assert_int_equal(draw_grid(&widgets, &list, (bw_widget_input){10, 101, true, .pressed = true}), 72);
    for (uint32_t i = 0; i < widgets.canvas->quads.count; i++)
        assert_true(widgets.canvas->quads.items[i].y + widgets.canvas->quads.items[i].trim.top >= 100);

    draw_grid(&widgets, &list, (bw_widget_input){10, 150, true, .wheel = 100});
    assert_int_equal(list.first, 0);
    draw_grid(&widgets, &list, (bw_widget_input){195, 105, true, .down = true, .pressed = true});
    assert_int_equal(list.first, 0);
    draw_grid(&widgets, &list, (bw_widget_input){400, 500, true, .down = true});
    assert_int_equal(list.end, 80);
    free(widgets.covered.items);
}

TEST(notes_replace_each_other_and_warnings_outlast_them)
{
    bw_toasts toasts = {0};
    bw_toasts_add(&toasts, BW_WARNING, "bad\033[0m", 0);
    bw_toasts_add(&toasts, BW_NOTE, "first", 0);
    bw_toasts_add(&toasts, BW_NOTE, "second", 0);
    assert_int_equal(toasts.count, 2);
    assert_string_equal(toasts.items[0].text, "second");
    assert_true(bw_toasts_update(&toasts, 0.1));
    assert_false(bw_toasts_update(&toasts, 0.2));
    assert_true(bw_toasts_update(&toasts, 3));
    assert_int_equal(toasts.count, 1);
    assert_string_equal(toasts.items[0].text, "bad?[0m");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_status_line_fills_little),
        cmocka_unit_test(crowded_edges_stay_on_screen),
        cmocka_unit_test(key_help_shows_every_row_on_exactly_one_page),
        cmocka_unit_test(a_list_scrolls_and_clips_both_its_drawing_and_its_clicks),
        cmocka_unit_test(notes_replace_each_other_and_warnings_outlast_them),
    };
    return cmocka_run_group_tests(tests, make_canvas, free_canvas);
}
