#include "base/suggest.h"

enum { LONGEST_NAME = 64, SHORTEST_PART = 3 };

// The fewest letters to add, drop or change, case aside.
static uint32_t edit_distance(bw_text a, bw_text b)
{
    uint32_t row[LONGEST_NAME + 1] = {0};
    for (uint32_t j = 0; j <= b.length; j++)
        row[j] = j;
    for (uint32_t i = 0; i < a.length; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 1; j <= b.length; j++) {
            uint32_t changed = diagonal + (bw_fold_case(a.start[i]) != bw_fold_case(b.start[j - 1]));
            uint32_t skipped = BW_MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = BW_MIN(changed, skipped);
        }
    }
    return row[b.length];
}

static bool contains(bw_text whole, bw_text part)
{
    for (size_t at = 0; at + part.length <= whole.length; at++)
        if (bw_text_equal((bw_text){whole.start + at, part.length}, part))
            return true;
    return false;
}

void bw_suggestions_add(bw_suggestions *near, const char *name)
{
    bw_text typed = bw_text_of(near->typed), offered = bw_text_of(name);
    if (typed.length > LONGEST_NAME || offered.length > LONGEST_NAME)
        return;
    uint32_t distance = edit_distance(typed, offered);
    if (distance > (typed.length + 1) / 3 && !(typed.length >= SHORTEST_PART && contains(offered, typed)))
        return;
    uint32_t place = 0;
    for (; place < near->count && near->best[place].distance <= distance; place++)
        if (bw_text_is(offered, near->best[place].name))
            return;
    if (place == BW_MAX_SUGGESTIONS)
        return;
    near->count += near->count < BW_MAX_SUGGESTIONS;
    for (uint32_t i = near->count - 1; i > place; i--)
        near->best[i] = near->best[i - 1];
    near->best[place].name = name;
    near->best[place].distance = distance;
}

char *bw_suggestions_text(const bw_suggestions *near)
{
    bw_buffer question = {0};
    for (uint32_t i = 0; i < near->count; i++) {
        const char *before = !i ? "; did you mean " : i + 1 < near->count ? ", " : " or ";
        bw_buffer_print(&question, "%s%s", before, near->best[i].name);
    }
    bw_buffer_print(&question, "%s", near->count ? "?" : "");
    return question.items;
}
