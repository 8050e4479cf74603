#include "base/suggest.h"

#include <assert.h>

enum { LONGEST_NAME = 64, SHORTEST_PART = 3 };

// One row of the table is kept.
uint32_t bw_edit_distance(bw_text a, bw_text b)
{
    assert(b.length <= LONGEST_NAME);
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

void bw_suggestions_add(bw_suggestions *suggestions, const char *name)
{
    bw_text typed = bw_text_of(suggestions->typed), candidate = bw_text_of(name);
    if (typed.length > LONGEST_NAME || candidate.length > LONGEST_NAME)
        return;
    uint32_t distance = bw_edit_distance(typed, candidate);
    if (distance > (typed.length + 1) / 3 && !(typed.length >= SHORTEST_PART && contains(candidate, typed)))
        return;
    uint32_t rank = 0;
    for (; rank < suggestions->count && suggestions->best[rank].distance <= distance; rank++)
        if (bw_text_is(candidate, suggestions->best[rank].name))
            return;
    if (rank == BW_MAX_SUGGESTIONS)
        return;
    suggestions->count += suggestions->count < BW_MAX_SUGGESTIONS;
    for (uint32_t i = suggestions->count - 1; i > rank; i--)
        suggestions->best[i] = suggestions->best[i - 1];
    suggestions->best[rank].name = name;
    suggestions->best[rank].distance = distance;
}

char *bw_suggestions_text(const bw_suggestions *suggestions)
{
    bw_buffer text = {0};
    for (uint32_t i = 0; i < suggestions->count; i++) {
        const char *before = !i ? "; did you mean " : i + 1 < suggestions->count ? ", " : " or ";
        bw_buffer_print(&text, "%s%s", before, suggestions->best[i].name);
    }
    bw_buffer_print(&text, "%s", suggestions->count ? "?" : "");
    return text.items;
}
