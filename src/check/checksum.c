// MD4, as RFC 1320 defines it.
#include "check/checksum.h"

#include "base/little_endian.h"

#include <string.h>

enum { BLOCK = 64, LENGTH_BYTES = 8 };

static void add_block(uint32_t state[4], const uint8_t *block)
{
    static const uint8_t words[48] = {0, 1, 2, 3,  4, 5,  6, 7,  8, 9, 10, 11, 12, 13, 14, 15,
                                      0, 4, 8, 12, 1, 5,  9, 13, 2, 6, 10, 14, 3,  7,  11, 15,
                                      0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5,  13, 3,  11, 7,  15};
    static const uint8_t shifts[3][4] = {{3, 7, 11, 19}, {3, 5, 9, 13}, {3, 9, 11, 15}};
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
#pragma GCC unroll 48
    for (size_t step = 0; step < BW_COUNT(words); step++) {
        uint32_t mixed = step < 16   ? (b & c) | (~b & d)
                         : step < 32 ? ((b & c) | (b & d) | (c & d)) + 0x5a827999U
                                     : (b ^ c ^ d) + 0x6ed9eba1U;
        uint32_t sum = a + mixed + bw_read_32(block + sizeof(uint32_t) * words[step]);
        uint32_t shift = shifts[step / 16][step % 4];
        a = d;
        d = c;
        c = b;
        b = sum << shift | sum >> (32 - shift);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

uint32_t bw_block_checksum(bw_bytes bytes)
{
    uint32_t state[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    size_t rest = bytes.size % BLOCK, whole = bytes.size - rest;
    for (size_t at = 0; at < whole; at += BLOCK)
        add_block(state, bytes.data + at);
    uint8_t tail[2 * BLOCK] = {0};
    memcpy(tail, bytes.data + whole, rest);
    tail[rest] = 0x80;
    size_t end = rest < BLOCK - LENGTH_BYTES ? BLOCK : sizeof tail;
    for (size_t i = 0; i < LENGTH_BYTES; i++)
        tail[end - LENGTH_BYTES + i] = (uint8_t)((uint64_t)bytes.size * 8 >> 8 * i);
    for (size_t at = 0; at < end; at += BLOCK)
        add_block(state, tail + at);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}
