#include "fuzz/fuzz.h"

#include "base/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

#define PICK(array, random) (array)[bw_random_below(random, BW_COUNT(array))]

static void change_word(bw_bytes input, bw_random *random)
{
    static const int32_t wholes[] = {0, 1, 2, 3, 5, -1, -2, -3, 255, 65535, 1 << 20, 1 << 24, INT32_MAX, INT32_MIN};
    static const float reals[] = {0,     1,        -1,        0.5f,  1e-30f,   1e-6f,    1e5f,
                                  -1e5f, 16777216, -16777216, 1e30f, -FLT_MAX, INFINITY, NAN};
    if (input.size < 4)
        return;
    uint8_t *word = input.data + (size_t)4 * bw_random_below(random, (uint32_t)(input.size / 4));
    if (bw_random_below(random, 2))
        memcpy(word, &PICK(wholes, random), 4);
    else
        memcpy(word, &PICK(reals, random), 4);
}

static bool in_word(uint8_t c)
{
    return c > ' ' && c != '"';
}

// The first word from a random place on, or the first number. It is empty at the end of the text.
static bw_text some_word(bw_bytes input, bool number, bw_random *random)
{
    size_t start = bw_random_below(random, (uint32_t)input.size);
    while (start < input.size && !(number ? isdigit(input.data[start]) : in_word(input.data[start])))
        start++;
    size_t end = start;
    while (start && in_word(input.data[start - 1]))
        start--;
    while (end < input.size && in_word(input.data[end]))
        end++;
    return (bw_text){(const char *)input.data + start, end - start};
}

size_t fuzz_mutate(bw_bytes input, size_t room, bool is_text, bw_random *random)
{
    static const char *const numbers[] = {"0",     "1",     "-1",         "0.001",      "1e-30",    "1e-42",
                                          "3",     "255",   "4096",       "-1e5",       "16777216", "1e38",
                                          "-1e38", "1e300", "2147483648", "4294967296", "nan"};
    if (!is_text) {
        change_word(input, random);
        return input.size;
    }
    bool number = bw_random_below(random, 4);
    bw_text old = some_word(input, number, random);
    bw_text new = number ? bw_text_of(PICK(numbers, random)) : some_word(input, false, random);
    size_t before = (size_t)(old.start - (const char *)input.data), size = input.size - old.length + new.length;
    if (size > room)
        return input.size;
    void *word = bw_duplicate(new.start, new.length, 1);
    memmove(input.data + before + new.length, old.start + old.length, input.size - before - old.length);
    memcpy(input.data + before, word, new.length);
    free(word);
    return size;
}
