/// Numbers as image and model files store them, at any alignment.
#pragma once

#include <stdint.h>

static inline uint32_t bw_read_16(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8;
}

static inline uint32_t bw_read_32(const uint8_t *at)
{
    return bw_read_16(at) | bw_read_16(at + 2) << 16;
}
