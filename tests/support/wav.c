#include "support/wav.h"

#include <math.h>

static void add_number(bw_buffer *file, uint32_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        bw_buffer_add(file, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

bw_bytes wav_bytes(const float *samples, uint32_t count, uint32_t channels, uint32_t bits, uint32_t rate)
{
    uint32_t size = bits / 8, frame = size * channels;
    const uint32_t format[] = {16, 1 | channels << 16, rate, rate * frame, frame | bits << 16};
    bw_buffer file = {0};
    bw_buffer_print(&file, "RIFF");
    add_number(&file, 36 + size * count, 4);
    bw_buffer_print(&file, "WAVEfmt ");
    for (size_t i = 0; i < BW_COUNT(format); i++)
        add_number(&file, format[i], 4);
    bw_buffer_print(&file, "data");
    add_number(&file, size * count, 4);
    for (uint32_t i = 0; i < count; i++)
        add_number(&file, (uint32_t)lroundf(ldexpf(samples[i], (int)bits - 1)) + (bits == 8 ? 128 : 0), size);
    return (bw_bytes){keep(file.items), file.count};
}

bw_bytes steady_wav(float level, uint32_t frames, uint32_t rate)
{
    float *samples = keep(BW_NEW(float, frames));
    for (uint32_t i = 0; i < frames; i++)
        samples[i] = level;
    return wav_bytes(samples, frames, 1, 16, rate);
}
