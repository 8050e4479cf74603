// Ogg Vorbis, through stb_vorbis. The library trusts the pages and the lengths in the comment header, so those are
// checked first (RFC 3533, and section 5 of the Vorbis I specification).
#include "base/little_endian.h"
#include "sound/clip.h"

#include <string.h>

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#ifdef __clang_analyzer__
#define STB_VORBIS_HEADER_ONLY
#endif
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_vorbis.h>
#pragma GCC diagnostic pop

enum { PAGE_HEADER = 27, CHECKSUM_AT = 22, FULL_SEGMENT = 255, PACKET_MAGIC = 7, CHUNK_SAMPLES = 8192 };

static uint32_t page_checksum(const uint8_t *page, size_t size)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= i >= CHECKSUM_AT && i < CHECKSUM_AT + 4 ? 0 : (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> 31) * 0x04c11db7U;
    }
    return sum;
}

// 0 if no whole, undamaged page starts there.
static size_t page_size(const uint8_t *page, size_t room)
{
    if (room < PAGE_HEADER || memcmp(page, "OggS", 4) != 0)
        return 0;
    size_t segments = page[PAGE_HEADER - 1], size = PAGE_HEADER + segments;
    for (size_t i = 0; i < segments && size <= room; i++)
        size += page[PAGE_HEADER + i];
    return size <= room && page_checksum(page, size) == bw_read_32(page + CHECKSUM_AT) ? size : 0;
}

// Checks the pages of the first stream, and gathers its second packet. Returns its size in bytes, or 0.
static size_t read_pages(bw_bytes bytes, const atomic_bool *cancel, bw_buffer *comments)
{
    const uint8_t last_page = 4;
    size_t at = 0;
    for (uint32_t packet = 0; at < bytes.size;) {
        const uint8_t *page = bytes.data + at;
        size_t size = page_size(page, bytes.size - at);
        if (!size || bw_cancelled(cancel))
            return 0;
        const uint8_t *lengths = page + PAGE_HEADER, *data = lengths + lengths[-1];
        for (uint32_t i = 0; i < lengths[-1] && packet < 2; data += lengths[i++]) {
            if (packet == 1)
                bw_buffer_add(comments, data, lengths[i]);
            packet += lengths[i] < FULL_SEGMENT;
        }
        at += size;
        if (page[5] & last_page) // a tag may follow
            break;
    }
    return at;
}

static bool skip_string(const bw_buffer *packet, size_t *at)
{
    if (*at + 4 > packet->count)
        return false;
    size_t length = bw_read_32((const uint8_t *)packet->items + *at);
    bool fits = length <= packet->count - *at - 4;
    *at += 4 + length;
    return fits;
}

static bool comments_fit(const bw_buffer *packet)
{
    size_t at = PACKET_MAGIC;
    if (!skip_string(packet, &at) || at + 4 > packet->count)
        return false;
    uint32_t left = bw_read_32((const uint8_t *)packet->items + at);
    for (at += 4; left && skip_string(packet, &at);)
        left--;
    return !left;
}

static void read_samples(stb_vorbis *stream, size_t limit, const atomic_bool *cancel, bw_clip *clip)
{
    stb_vorbis_info info = stb_vorbis_get_info(stream);
    *clip = (bw_clip){.channels = info.channels > 1 ? 2 : 1, .rate = info.sample_rate};
    BW_ARRAY(int16_t) samples = {0};
    for (int frames = 1; frames > 0 && bw_clip_bytes(clip) <= limit && !bw_cancelled(cancel);) {
        BW_RESERVE(samples, CHUNK_SAMPLES);
        frames = stb_vorbis_get_samples_short_interleaved(stream, (int)clip->channels, samples.items + samples.count,
                                                          CHUNK_SAMPLES);
        clip->frames += (uint32_t)frames;
        samples.count = clip->frames * clip->channels;
    }
    clip->samples = samples.items;
}

bool bw_decode_vorbis(bw_bytes bytes, size_t limit, const atomic_bool *cancel, bw_clip *clip, bw_error *error)
{
    bw_buffer comments = {0};
    size_t size = read_pages(bytes, cancel, &comments);
    bool has_headers = comments_fit(&comments);
    free(comments.items);
    if (!size)
        return bw_fail(error, BW_CORRUPT, "the Ogg is damaged or cut short");
    stb_vorbis *stream = has_headers ? stb_vorbis_open_memory(bytes.data, (int)size, NULL, NULL) : NULL;
    if (!stream)
        return bw_fail(error, BW_CORRUPT, "the Ogg holds no Vorbis stream that can be read");
    read_samples(stream, limit, cancel, clip);
    stb_vorbis_close(stream);
    return true;
}
