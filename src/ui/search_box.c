#include "ui/search_box.h"

#include "base/vec.h"
#include "ui/match.h"

enum { WIDTH = 700, HEAD = 48, MAX_ROWS = 12, DETAIL_LINES = 3, DETAIL_LINE = BW_LINE - 2 };
enum { FOOT = DETAIL_LINES * DETAIL_LINE + BW_LINE + 4 * BW_GAP };

struct bw_ranked_item {
    uint32_t item;
    float score;
};

static const char *copy_text(bw_search_box *box, const char *text)
{
    char safe[600];
    bw_printable(safe, sizeof safe, bw_text_of(text ? text : ""));
    return bw_arena_text(&box->texts, bw_text_of(safe));
}

void bw_search_box_add(bw_search_box *box, bw_search_item item)
{
    item.text = copy_text(box, item.text);
    item.tag = copy_text(box, item.tag);
    item.detail = copy_text(box, item.detail);
    BW_PUSH(box->entries, item);
}

static int compare_ranked(const void *first, const void *second)
{
    const struct bw_ranked_item *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

void bw_search_box_rank(bw_search_box *box)
{
    box->ranking.count = 0;
    for (uint32_t i = 0; i < box->entries.count; i++) {
        float score = bw_fuzzy_match(box->query, box->entries.items[i].text, box->entries.items[i].tag);
        if (score > 0)
            BW_PUSH(box->ranking, (struct bw_ranked_item){i, score});
    }
    bw_sort(box->ranking.items, box->ranking.count, sizeof *box->ranking.items, compare_ranked);
    bw_search_box_move(box, 0);
}

void bw_search_box_clear(bw_search_box *box)
{
    free(box->entries.items);
    free(box->ranking.items);
    bw_arena_free(&box->texts);
    bw_search_box emptied = {.menu = box->menu};
    memcpy(emptied.query, box->query, sizeof emptied.query);
    *box = emptied;
}

void bw_search_box_type(bw_search_box *box, const char *text)
{
    size_t length = strlen(box->query);
    bw_printable(box->query + length, sizeof box->query - length, bw_text_of(text));
    box->menu.selected = 0;
    bw_search_box_rank(box);
}

void bw_search_box_erase(bw_search_box *box, bool whole_word)
{
    char *start = box->query, *end = start + strlen(start);
    while (end > start) {
        end--;
        bool within_character = ((uint8_t)*end & 0xc0) == 0x80;
        if (!within_character && (!whole_word || (end > start && end[-1] == ' ' && *end != ' ')))
            break;
    }
    *end = '\0';
    bw_search_box_type(box, "");
}

void bw_search_box_move(bw_search_box *box, int rows)
{
    int64_t row = BW_MIN((int64_t)box->menu.selected + rows, (int64_t)box->ranking.count - 1);
    box->menu.selected = (uint32_t)BW_MAX(row, 0);
}

static const bw_search_item *item_at(const bw_search_box *box, uint32_t row)
{
    return row < box->ranking.count ? &box->entries.items[box->ranking.items[row].item] : NULL;
}

const bw_search_item *bw_search_box_selected(const bw_search_box *box)
{
    return item_at(box, box->menu.selected);
}

static void draw_field(bw_canvas *canvas, bw_rect rect, const char *query, const char *prompt)
{
    bw_text text = bw_text_of(query);
    while (text.length && bw_canvas_measure(canvas, BW_FONT_TITLE, text) > rect.width - BW_GAP)
        bw_next_character(&text);
    bw_canvas_text(canvas, rect, 0, BW_PEN_TITLE, text);
    bw_rect_take_left(&rect, bw_canvas_measure(canvas, BW_FONT_TITLE, text) + 1);
    bw_canvas_box(canvas, bw_rect_centred(bw_rect_take_left(&rect, 2), 2, BW_LINE), 0, BW_COLOUR_ACCENT);
    if (!*query)
        bw_canvas_text(canvas, bw_rect_inset(rect, BW_GAP, 0), 0, BW_PEN_QUIET, bw_text_of(prompt));
}

static void draw_item(bw_canvas *canvas, bw_rect line, const bw_search_item *item, bool selected)
{
    if (selected)
        bw_canvas_box(canvas, bw_rect_inset(line, -BW_MARGIN, 1), BW_RADIUS, BW_COLOUR_RAISED);
    bw_text tag = bw_text_of(item->tag);
    float tag_width = fminf(bw_canvas_measure(canvas, BW_FONT_BODY, tag) + BW_PADDING, line.width / 2);
    bw_pen tag_pen = {BW_FONT_BODY, item->tag_colour.alpha ? item->tag_colour : BW_COLOUR_QUIET};
    bw_canvas_text(canvas, bw_rect_take_right(&line, tag_width), 1, tag_pen, tag);
    bw_canvas_text(canvas, line, 0, (bw_pen){BW_FONT_BODY, selected ? BW_COLOUR_ACCENT : BW_COLOUR_TEXT},
                   bw_text_of(item->text));
}

static void draw_footer(bw_canvas *canvas, bw_rect footer, const bw_search_box *box, const char *action)
{
    const bw_search_item *selected = bw_search_box_selected(box);
    bw_rect_take_top(&footer, BW_GAP);
    bw_canvas_box(canvas, bw_rect_take_top(&footer, 1), 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&footer, BW_GAP);
    bw_text detail = bw_text_of(selected ? selected->detail : "");
    for (int i = 1; i <= DETAIL_LINES; i++)
        bw_canvas_text(canvas, bw_rect_take_top(&footer, DETAIL_LINE), 0, BW_PEN_QUIET,
                       i < DETAIL_LINES ? bw_canvas_wrap(canvas, BW_FONT_BODY, footer.width, &detail) : detail);
    bw_rect line = bw_rect_take_top(&footer, BW_LINE);
    const bw_key_tip tips[] = {{"Esc", "close"}, {"Enter", action}};
    for (size_t i = 0; i < (selected ? BW_COUNT(tips) : 1); i++) {
        bw_draw_tip(canvas, bw_rect_take_right(&line, bw_measure_tip(canvas, tips[i])), tips[i]);
        bw_rect_take_right(&line, BW_PADDING);
    }
    char *count = bw_format("%u of %u", box->menu.selected + 1, box->ranking.count);
    bw_canvas_text(canvas, line, 0, BW_PEN_QUIET, bw_text_of(selected ? count : ""));
    free(count);
}

// Quake III stretches a levelshot over its 4:3 screen, whatever shape the file is.
static void draw_preview(bw_canvas *canvas, bw_rect *list, bw_image picture)
{
    bw_rect side = bw_rect_take_right(list, fminf(list->width / 2, list->height * 4 / 3));
    bw_rect_take_right(list, 2 * BW_MARGIN);
    side = bw_rect_centred(side, side.width, side.width * 3 / 4);
    if (picture.pixels) {
        bw_canvas_picture(canvas, side, picture);
    } else {
        bw_canvas_box(canvas, side, BW_RADIUS, BW_COLOUR_RAISED);
        bw_canvas_text(canvas, side, 0.5f, BW_PEN_QUIET, bw_text_of("No levelshot"));
    }
}

void bw_draw_search_box(bw_canvas *canvas, bw_search_box *box, const bw_search_box_desc *desc)
{
    bw_rect screen = bw_screen_rect(canvas);
    bw_menu *menu = &box->menu;
    uint32_t rows = (uint32_t)bw_clamp((screen.height - HEAD - BW_GAP - FOOT) / BW_MENU_ROW, 1, MAX_ROWS);
    bw_menu_scroll(menu, box->ranking.count, rows);
    float height = (float)(rows * BW_MENU_ROW);
    menu->panel = bw_rect_centred(screen, fminf(WIDTH, screen.width), HEAD + BW_GAP + height + FOOT);
    bw_canvas_box(canvas, menu->panel, 10, BW_COLOUR_PANEL);

    bw_rect inside = bw_rect_inset(menu->panel, BW_PANEL_SIDES / 2.0f, 0);
    draw_field(canvas, bw_rect_take_top(&inside, HEAD), box->query, desc->prompt);
    bw_canvas_box(canvas, (bw_rect){inside.x, inside.y, inside.width, 1}, 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&inside, BW_GAP);
    bw_rect list = bw_rect_take_top(&inside, height);
    if (!menu->shown)
        bw_canvas_text(canvas, list, 0.5f, BW_PEN_QUIET,
                       bw_text_of(box->entries.count ? "Nothing matches" : desc->empty));
    else if (desc->with_picture)
        draw_preview(canvas, &list, desc->picture);
    menu->list = (bw_rect){list.x, list.y, list.width, (float)(menu->shown * BW_MENU_ROW)};
    for (uint32_t i = menu->first; i < menu->first + menu->shown; i++)
        draw_item(canvas, bw_rect_take_top(&list, BW_MENU_ROW), item_at(box, i), i == menu->selected);
    draw_footer(canvas, inside, box, desc->action);
}
