#include "ui/search_box.h"

#include "base/vec.h"
#include "ui/match.h"

enum { WIDTH = 700, HEAD = 48, MAX_ROWS = 12, DETAIL_LINES = 3, DETAIL_LINE = BW_LINE - 2 };
enum { FOOT = DETAIL_LINES * DETAIL_LINE + BW_LINE + 4 * BW_GAP };

struct bw_ranked_choice {
    uint32_t choice;
    float score;
};

static const char *keep(bw_finder *finder, const char *text)
{
    char safe[600];
    bw_printable(safe, sizeof safe, bw_text_of(text ? text : ""));
    return bw_arena_text(&finder->texts, bw_text_of(safe));
}

void bw_finder_add(bw_finder *finder, bw_search_item choice)
{
    choice.text = keep(finder, choice.text);
    choice.tag = keep(finder, choice.tag);
    choice.detail = keep(finder, choice.detail);
    BW_PUSH(finder->choices, choice);
}

static int compare_ranked(const void *first, const void *second)
{
    const struct bw_ranked_choice *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->choice > b->choice) - (a->choice < b->choice);
}

void bw_finder_rank(bw_finder *finder)
{
    finder->ranking.count = 0;
    for (uint32_t i = 0; i < finder->choices.count; i++) {
        float score = bw_match(finder->typed, finder->choices.items[i].text, finder->choices.items[i].tag);
        if (score > 0)
            BW_PUSH(finder->ranking, (struct bw_ranked_choice){i, score});
    }
    bw_sort(finder->ranking.items, finder->ranking.count, sizeof *finder->ranking.items, compare_ranked);
    bw_finder_move(finder, 0);
}

void bw_finder_clear(bw_finder *finder)
{
    free(finder->choices.items);
    free(finder->ranking.items);
    bw_arena_free(&finder->texts);
    bw_finder emptied = {.menu = finder->menu};
    memcpy(emptied.typed, finder->typed, sizeof emptied.typed);
    *finder = emptied;
}

void bw_finder_type(bw_finder *finder, const char *text)
{
    size_t length = strlen(finder->typed);
    bw_printable(finder->typed + length, sizeof finder->typed - length, bw_text_of(text));
    finder->menu.chosen = 0;
    bw_finder_rank(finder);
}

void bw_finder_erase(bw_finder *finder, bool whole_word)
{
    char *start = finder->typed, *end = start + strlen(start);
    while (end > start) {
        end--;
        bool within_character = ((uint8_t)*end & 0xc0) == 0x80;
        if (!within_character && (!whole_word || (end > start && end[-1] == ' ' && *end != ' ')))
            break;
    }
    *end = '\0';
    bw_finder_type(finder, "");
}

void bw_finder_move(bw_finder *finder, int rows)
{
    int64_t row = BW_MIN((int64_t)finder->menu.chosen + rows, (int64_t)finder->ranking.count - 1);
    finder->menu.chosen = (uint32_t)BW_MAX(row, 0);
}

static const bw_search_item *choice_at(const bw_finder *finder, uint32_t row)
{
    return row < finder->ranking.count ? &finder->choices.items[finder->ranking.items[row].choice] : NULL;
}

const bw_search_item *bw_finder_chosen(const bw_finder *finder)
{
    return choice_at(finder, finder->menu.chosen);
}

static void draw_field(bw_canvas *canvas, bw_rect rect, const char *typed, const char *prompt)
{
    bw_text text = bw_text_of(typed);
    while (text.length && bw_canvas_measure(canvas, BW_FONT_TITLE, text) > rect.width - BW_GAP)
        bw_next_character(&text);
    bw_canvas_text(canvas, rect, 0, BW_PEN_TITLE, text);
    bw_rect_take_left(&rect, bw_canvas_measure(canvas, BW_FONT_TITLE, text) + 1);
    bw_canvas_box(canvas, bw_rect_centred(bw_rect_take_left(&rect, 2), 2, BW_LINE), 0, BW_COLOUR_ACCENT);
    if (!*typed)
        bw_canvas_text(canvas, bw_rect_inset(rect, BW_GAP, 0), 0, BW_PEN_QUIET, bw_text_of(prompt));
}

static void draw_choice(bw_canvas *canvas, bw_rect line, const bw_search_item *choice, bool chosen)
{
    if (chosen)
        bw_canvas_box(canvas, bw_rect_inset(line, -BW_MARGIN, 1), BW_RADIUS, BW_COLOUR_RAISED);
    bw_text tag = bw_text_of(choice->tag);
    float tag_width = fminf(bw_canvas_measure(canvas, BW_FONT_BODY, tag) + BW_PADDING, line.width / 2);
    bw_pen tag_pen = {BW_FONT_BODY, choice->tag_colour.alpha ? choice->tag_colour : BW_COLOUR_QUIET};
    bw_canvas_text(canvas, bw_rect_take_right(&line, tag_width), 1, tag_pen, tag);
    bw_canvas_text(canvas, line, 0, (bw_pen){BW_FONT_BODY, chosen ? BW_COLOUR_ACCENT : BW_COLOUR_TEXT},
                   bw_text_of(choice->text));
}

static void draw_foot(bw_canvas *canvas, bw_rect foot, const bw_finder *finder, const char *action)
{
    const bw_search_item *chosen = bw_finder_chosen(finder);
    bw_rect_take_top(&foot, BW_GAP);
    bw_canvas_box(canvas, bw_rect_take_top(&foot, 1), 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&foot, BW_GAP);
    bw_text detail = bw_text_of(chosen ? chosen->detail : "");
    for (int i = 1; i <= DETAIL_LINES; i++)
        bw_canvas_text(canvas, bw_rect_take_top(&foot, DETAIL_LINE), 0, BW_PEN_QUIET,
                       i < DETAIL_LINES ? bw_canvas_wrap(canvas, BW_FONT_BODY, foot.width, &detail) : detail);
    bw_rect line = bw_rect_take_top(&foot, BW_LINE);
    const bw_key_tip tips[] = {{"Esc", "close"}, {"Enter", action}};
    for (size_t i = 0; i < (chosen ? BW_COUNT(tips) : 1); i++) {
        bw_draw_tip(canvas, bw_rect_take_right(&line, bw_measure_tip(canvas, tips[i])), tips[i]);
        bw_rect_take_right(&line, BW_PADDING);
    }
    char *count = bw_format("%u of %u", finder->menu.chosen + 1, finder->ranking.count);
    bw_canvas_text(canvas, line, 0, BW_PEN_QUIET, bw_text_of(chosen ? count : ""));
    free(count);
}

// The game stretches a levelshot over its 4:3 screen, whatever shape the file is.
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

void bw_draw_finder(bw_canvas *canvas, bw_finder *finder, const bw_finder_look *look)
{
    bw_rect screen = bw_screen_rect(canvas);
    bw_menu *menu = &finder->menu;
    uint32_t rows = (uint32_t)bw_clamp((screen.height - HEAD - BW_GAP - FOOT) / BW_MENU_ROW, 1, MAX_ROWS);
    bw_menu_scroll(menu, finder->ranking.count, rows);
    float height = (float)(rows * BW_MENU_ROW);
    menu->panel = bw_rect_centred(screen, fminf(WIDTH, screen.width), HEAD + BW_GAP + height + FOOT);
    bw_canvas_box(canvas, menu->panel, 10, BW_COLOUR_PANEL);

    bw_rect inside = bw_rect_inset(menu->panel, BW_PANEL_SIDES / 2.0f, 0);
    draw_field(canvas, bw_rect_take_top(&inside, HEAD), finder->typed, look->prompt);
    bw_canvas_box(canvas, (bw_rect){inside.x, inside.y, inside.width, 1}, 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&inside, BW_GAP);
    bw_rect list = bw_rect_take_top(&inside, height);
    if (!menu->shown)
        bw_canvas_text(canvas, list, 0.5f, BW_PEN_QUIET,
                       bw_text_of(finder->choices.count ? "Nothing matches" : look->empty));
    else if (look->with_picture)
        draw_preview(canvas, &list, look->picture);
    menu->list = (bw_rect){list.x, list.y, list.width, (float)(menu->shown * BW_MENU_ROW)};
    for (uint32_t i = menu->first; i < menu->first + menu->shown; i++)
        draw_choice(canvas, bw_rect_take_top(&list, BW_MENU_ROW), choice_at(finder, i), i == menu->chosen);
    draw_foot(canvas, inside, finder, look->action);
}
