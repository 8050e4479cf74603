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

static bool is_asked_for(const bw_search_item *item, const char *query)
{
    for (; item->only_for && *query; query++)
        if (bw_text_starts(bw_text_of(query), item->only_for))
            return true;
    return !item->only_for;
}

void bw_search_box_rank(bw_search_box *box)
{
    box->ranking.count = 0;
    for (uint32_t i = 0; i < box->entries.count; i++) {
        float score = bw_fuzzy_match(box->query.text, box->entries.items[i].text, box->entries.items[i].tag);
        if (score > 0 && is_asked_for(&box->entries.items[i], box->query.text))
            BW_PUSH(box->ranking, (struct bw_ranked_item){i, score});
    }
    bw_sort(box->ranking.items, box->ranking.count, sizeof *box->ranking.items, compare_ranked);
    box->list.selected = BW_MIN(box->list.selected, BW_MAX(box->ranking.count, 1) - 1);
}

void bw_search_box_clear(bw_search_box *box)
{
    free(box->entries.items);
    free(box->ranking.items);
    bw_arena_free(&box->texts);
    *box = (bw_search_box){.query = box->query, .list = box->list};
}

void bw_search_box_requery(bw_search_box *box)
{
    box->list.selected = 0;
    box->list.scroll = 0;
    bw_search_box_rank(box);
}

static const bw_search_item *item_at(const bw_search_box *box, uint32_t row)
{
    return row < box->ranking.count ? &box->entries.items[box->ranking.items[row].item] : NULL;
}

const bw_search_item *bw_search_box_selected(const bw_search_box *box)
{
    return item_at(box, box->list.selected);
}

static void draw_item(bw_canvas *canvas, bw_rect line, const bw_search_item *item, bool selected)
{
    bw_text tag = bw_text_of(item->tag);
    float tag_width = fminf(bw_canvas_measure(canvas, BW_FONT_BODY, tag) + BW_PADDING, line.width / 2);
    bw_pen tag_pen = {BW_FONT_BODY, item->tag_colour.alpha ? item->tag_colour : BW_COLOUR_QUIET};
    bw_canvas_text(canvas, bw_rect_take_right(&line, tag_width), 1, tag_pen, tag);
    bw_canvas_text(canvas, line, 0, (bw_pen){BW_FONT_BODY, selected ? BW_COLOUR_ACCENT : BW_COLOUR_TEXT},
                   bw_text_of(item->text));
}

// True if the close button was clicked.
static bool draw_footer(bw_widgets *widgets, bw_rect footer, const bw_search_box *box, const char *action)
{
    bw_canvas *canvas = widgets->canvas;
    const bw_search_item *selected = bw_search_box_selected(box);
    bw_rect_take_top(&footer, BW_GAP);
    bw_canvas_box(canvas, bw_rect_take_top(&footer, 1), 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&footer, BW_GAP);
    bw_text detail = bw_text_of(selected ? selected->detail : "");
    for (int i = 1; i <= DETAIL_LINES; i++)
        bw_canvas_text(canvas, bw_rect_take_top(&footer, DETAIL_LINE), 0, BW_PEN_QUIET,
                       i < DETAIL_LINES ? bw_canvas_wrap(canvas, BW_FONT_BODY, footer.width, &detail) : detail);
    bw_rect line = bw_rect_take_top(&footer, BW_LINE);
    bool closed = bw_close_button(widgets, &line);
    bw_key_tip tip = {"Enter", action};
    if (selected)
        bw_draw_tip(canvas, bw_rect_take_right(&line, bw_measure_tip(canvas, tip)), tip);
    char *count = bw_format("%u of %u", box->list.selected + 1, box->ranking.count);
    bw_canvas_text(canvas, line, 0, BW_PEN_QUIET, bw_text_of(selected ? count : ""));
    free(count);
    return closed;
}

bw_search_result bw_draw_search_box(bw_widgets *widgets, bw_search_box *box, const bw_search_box_desc *desc)
{
    bw_canvas *canvas = widgets->canvas;
    bw_rect screen = bw_screen_rect(canvas);
    float height = BW_ROW * floorf(bw_clamp((screen.height - HEAD - BW_GAP - FOOT) / BW_ROW, 1, MAX_ROWS));
    bw_rect panel = bw_rect_centred(screen, fminf(WIDTH, screen.width), HEAD + BW_GAP + height + FOOT);
    bw_canvas_box(canvas, panel, 10, BW_COLOUR_PANEL);
    bw_cover(widgets, panel);

    bw_rect inside = bw_rect_inset(panel, BW_PANEL_SIDES / 2.0f, 0);
    bw_text_field(widgets, bw_rect_take_top(&inside, HEAD), BW_FONT_TITLE, &box->query, desc->prompt);
    bw_canvas_box(canvas, (bw_rect){inside.x, inside.y, inside.width, 1}, 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&inside, BW_GAP);
    bw_rect list = bw_rect_take_top(&inside, height);
    if (!box->ranking.count)
        bw_canvas_text(canvas, list, 0.5f, BW_PEN_QUIET,
                       bw_text_of(box->entries.count ? "Nothing matches" : desc->empty));
    bw_search_result result = BW_SEARCH_OPEN;
    bw_list_begin(widgets, &box->list, bw_rect_inset(list, -BW_MARGIN, 0), box->ranking.count, 1, BW_ROW);
    for (uint32_t i = box->list.first; i < box->list.end; i++) {
        if (bw_list_item(widgets, &box->list, i))
            result = BW_SEARCH_CHOSEN;
        draw_item(canvas, bw_rect_inset(bw_list_rect(&box->list, i), BW_MARGIN, 0), item_at(box, i),
                  i == box->list.selected);
    }
    bw_list_end(widgets, &box->list);
    return draw_footer(widgets, inside, box, desc->action) ? BW_SEARCH_CLOSED : result;
}
