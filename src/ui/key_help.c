#include "ui/key_help.h"

#include "base/vec.h"

enum { WIDEST = 320, NARROWEST = 228, COLUMN_GAP = 26, ROW = BW_LINE, HEADING = BW_LINE + 10, MAX_COLUMNS = 3 };

static bool starts_group(const bw_key_help_row *rows, uint32_t row)
{
    return row == 0 || strcmp(rows[row].heading, rows[row - 1].heading) != 0;
}

// The row after the last of a column that starts at `first`. Only a group that is taller than a column is split.
static uint32_t column_end(const bw_key_help_row *rows, uint32_t count, uint32_t first, float height)
{
    uint32_t last_group = first;
    height -= HEADING + ROW;
    for (uint32_t row = first + 1; row < count; row++) {
        if (starts_group(rows, row))
            last_group = row;
        height -= (float)(last_group == row ? HEADING + ROW : ROW);
        if (height < 0)
            return last_group > first ? last_group : row;
    }
    return count;
}

static uint32_t count_columns(const bw_key_help_row *rows, uint32_t count, float height)
{
    uint32_t columns = 0;
    for (uint32_t row = 0; row < count; row = column_end(rows, count, row, height))
        columns++;
    return columns;
}

static float tallest_group(const bw_key_help_row *rows, uint32_t count)
{
    uint32_t most = 0;
    for (uint32_t row = 0, run = 0; row < count; row++) {
        run = starts_group(rows, row) ? 1 : run + 1;
        most = BW_MAX(most, run);
    }
    return (float)(HEADING + most * ROW);
}

static void draw_column(bw_canvas *canvas, bw_rect column, const bw_key_help_row *rows, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (starts_group(rows, i)) {
            bw_rect heading = bw_rect_take_top(&column, HEADING);
            bw_canvas_text(canvas, bw_rect_take_bottom(&heading, BW_LINE + 4), 0, BW_PEN_HEADING,
                           bw_text_of(rows[i].heading));
        }
        bw_rect line = bw_rect_take_top(&column, ROW);
        // Drop keys from the end until the text fits, but keep the first.
        char keys[sizeof rows[i].keys];
        memcpy(keys, rows[i].keys, sizeof keys);
        float room = line.width - BW_GAP - bw_canvas_measure(canvas, BW_FONT_BODY, bw_text_of(rows[i].text));
        for (char *space; bw_measure_keys(canvas, keys) > room && (space = strrchr(keys, ' '));)
            *space = '\0';
        bw_draw_keys(canvas, bw_rect_take_right(&line, fminf(bw_measure_keys(canvas, keys), line.width)), keys);
        bw_canvas_text(canvas, line, 0, BW_PEN_QUIET, bw_text_of(rows[i].text));
    }
}

uint32_t bw_draw_key_help(bw_widgets *widgets, const char *title, const bw_key_help_row *rows, uint32_t count,
                          uint32_t *page, bool *closed)
{
    bw_canvas *canvas = widgets->canvas;
    bw_rect screen = bw_screen_rect(canvas);
    float fitting = (screen.width - BW_PANEL_SIDES + COLUMN_GAP) / (NARROWEST + COLUMN_GAP);
    uint32_t across = (uint32_t)bw_clamp(fitting, 1, MAX_COLUMNS);
    float height = screen.height - BW_PANEL_ENDS;
    uint32_t pages = BW_MAX((count_columns(rows, count, height) + across - 1) / across, 1);
    // The shortest panel that needs no more pages has the most even columns.
    float shortest = tallest_group(rows, count);
    while (height - 4 >= shortest && count_columns(rows, count, height - 4) <= pages * across)
        height -= 4;
    across = BW_MIN(across, BW_MAX(count_columns(rows, count, height), 1));
    *page = (*page + (widgets->input.wheel > 0 ? pages - 1 : widgets->input.wheel < 0)) % pages;

    char *heading = pages > 1 ? bw_format("%s %u/%u", title, *page + 1, pages) : bw_format("%s", title);
    bw_rect inside = bw_dialog(widgets, (float)(across * (WIDEST + COLUMN_GAP) - COLUMN_GAP), height, heading, closed);
    bw_rect more = {inside.x + bw_canvas_measure(canvas, BW_FONT_TITLE, bw_text_of(heading)) + BW_PADDING,
                    inside.y - 45, bw_button_width(widgets, "More"), BW_ROW - 4};
    bool turned = pages > 1 && bw_button(widgets, more, "More");
    free(heading);
    float width = (inside.width + COLUMN_GAP) / (float)across - COLUMN_GAP;
    for (uint32_t column = 0, row = 0; row < count; column++) {
        uint32_t end = column_end(rows, count, row, height);
        if (column / across == *page) {
            draw_column(canvas, bw_rect_take_left(&inside, width), rows + row, end - row);
            bw_rect_take_left(&inside, COLUMN_GAP);
        }
        row = end;
    }
    *page += turned;
    return pages;
}
