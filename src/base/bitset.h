/// A bitset: a set of small integers, as an array of 64-bit words.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t bw_bitset_words(size_t bits)
{
    return (bits + 63) / 64;
}

static inline void bw_bit_set(uint64_t *words, uint32_t bit)
{
    words[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static inline bool bw_bit_test(const uint64_t *words, uint32_t bit)
{
    return words[bit / 64] >> (bit % 64) & 1;
}

/// The first bit in `from`..`end` that equals `value`, or `end`.
static inline uint32_t bw_bit_find(const uint64_t *words, uint32_t from, uint32_t end, bool value)
{
    while (from < end) {
        uint64_t word = (value ? words[from / 64] : ~words[from / 64]) >> (from % 64);
        if (word) {
            from += (uint32_t)__builtin_ctzll(word);
            break;
        }
        from = (from | 63) + 1;
    }
    return from < end ? from : end;
}
