#include "ui/match.h"

#include "base/text.h"

#include <math.h>

enum { SLIP = 20, ABBREVIATION = 30, INSIDE = 45, WORD_START = 70, BONUS = 10, SHORTEST_WITH_SLIP = 4 };

static int kind_of(char c)
{
    c = bw_fold_case(c);
    return c >= '0' && c <= '9' ? 1 : (c >= 'a' && c <= 'z') || (uint8_t)c >= 0x80 ? 2 : 0;
}

static bool is_word_edge(const char *name, const char *at)
{
    return at == name || kind_of(at[-1]) != kind_of(*at);
}

static size_t common_length(bw_text word, const char *at)
{
    size_t length = 0;
    while (length < word.length && bw_fold_case(word.start[length]) == bw_fold_case(at[length]))
        length++;
    return length;
}

static bool has_tail(bw_text word, size_t from, const char *at)
{
    return common_length((bw_text){word.start + from, word.length - from}, at) == word.length - from;
}

// Edit distance 1 (Damerau-Levenshtein): a letter added, missing, wrong, or swapped with the next.
static bool matches_with_typo(bw_text word, const char *at)
{
    size_t good = common_length(word, at);
    if (word.length < SHORTEST_WITH_SLIP || !good || kind_of(word.start[good]) == 1)
        return false;
    at += good;
    bool swapped = *at && good + 1 < word.length && bw_fold_case(word.start[good]) == bw_fold_case(at[1]) &&
                   bw_fold_case(word.start[good + 1]) == bw_fold_case(*at) && has_tail(word, good + 2, at + 2);
    return swapped || has_tail(word, good + 1, at) ||
           (*at && (has_tail(word, good + 1, at + 1) || has_tail(word, good, at + 1)));
}

// Subsequence match. Skipping to the start of a word costs little, and any other skip costs more.
static float abbreviation_score(bw_text word, const char *name, const char *at, bool only_to_starts)
{
    float score = ABBREVIATION + BONUS;
    for (size_t i = 0; i < word.length; i++, at++) {
        const char *next = at;
        while (*at && (bw_fold_case(*at) != bw_fold_case(word.start[i]) ||
                       (only_to_starts && at != next && !is_word_edge(name, at))))
            at++;
        if (!*at || (i == 0 && at != next))
            return 0;
        if (at != next)
            score -= is_word_edge(name, at) ? 2 : 4 + 3 * (float)(at - next);
    }
    return score < SLIP ? 0 : score;
}

static float word_score(bw_text word, const char *name, bool allow_typos)
{
    const char *base = bw_path_base(bw_text_of(name)).start;
    float best = 0;
    for (const char *at = name; *at; at++) {
        bool starts = is_word_edge(name, at);
        if (has_tail(word, 0, at)) {
            // A level has many more paths than plain names, so a plain name gets a small bonus.
            int bonuses = (at == base) + is_word_edge(name, at + word.length) + (at >= base) - (base != name);
            best = fmaxf(best, starts ? (float)(WORD_START + BONUS * bonuses) : INSIDE);
        } else if (starts && allow_typos) {
            best =
                fmaxf(best, fmaxf(abbreviation_score(word, name, at, true), abbreviation_score(word, name, at, false)));
            best = fmaxf(best, matches_with_typo(word, at) ? SLIP : 0);
        }
    }
    return best;
}

float bw_fuzzy_match(const char *query, const char *name, const char *keywords)
{
    float total = 0;
    for (query += strspn(query, " "); *query; query += strspn(query, " ")) {
        bw_text word = {query, strcspn(query, " ")};
        float score = fmaxf(word_score(word, name, true), word_score(word, keywords, false) / 2);
        if (score == 0)
            return 0;
        total += score;
        query += word.length;
    }
    // Of equal matches, the shorter name wins.
    return total == 0 ? 1 : total + 1 / (float)(strlen(name) + 1);
}
