// JPEG, through libturbojpeg (Quake III: R_LoadJPG).
#include "image/decoders.h"

#include <turbojpeg.h>

// Image editors store CMYK inverted, so that 255 is no ink.
static void cmyk_to_rgba(bw_image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *texel = image->pixels + 4 * i;
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)((texel[channel] * texel[3] + 127) / 255);
        texel[3] = 255;
    }
}

// The library reports its warnings as failures, and its code for them also hides any real error that follows one. So
// the message is all that tells a slightly odd file, which Quake III shows, from a damaged one.
static bool succeeded(tjhandle decoder, int result, bw_error *error)
{
    static const char *const harmless[] = {"extraneous bytes", "JFIF revision", "Adobe color", "SOS parameters"};
    if (result == 0)
        return true;
    const char *cause = tjGetErrorStr2(decoder);
    for (size_t i = 0; i < BW_COUNT(harmless); i++)
        if (strstr(cause, harmless[i]))
            return true;
    return bw_fail(error, BW_CORRUPT, "the JPEG is damaged or cut short: %s", cause);
}

static bool decode(tjhandle decoder, bw_bytes bytes, bw_image *image, bw_error *error)
{
    int width = 0, height = 0, sampling = 0, colours = 0;
    int result =
        tjDecompressHeader3(decoder, bytes.data, (unsigned long)bytes.size, &width, &height, &sampling, &colours);
    // An unusual chroma sampling fails here, though it decodes.
    if (width <= 0 && !succeeded(decoder, result, error))
        return false;
    if (!bw_image_allocate(image, (uint32_t)width, (uint32_t)height, error))
        return false;
    bool cmyk = colours == TJCS_CMYK || colours == TJCS_YCCK;
    result = tjDecompress2(decoder, bytes.data, (unsigned long)bytes.size, image->pixels, width, 0, height,
                           cmyk ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS);
    if (!succeeded(decoder, result, error))
        return false;
    if (cmyk)
        cmyk_to_rgba(image);
    return true;
}

bool bw_decode_jpeg(bw_bytes bytes, bw_image *image, bw_error *error)
{
    tjhandle decoder = tjInitDecompress();
    if (!decoder)
        return bw_fail(error, BW_LIMIT, "no memory for a JPEG decoder");
    // A file that lacks only its end marker is whole. With one added, a file that lacks more fails in its last scan.
    bw_buffer ended = {0};
    if (memcmp(bytes.data + bytes.size - 2, "\xff\xd9", 2) != 0) {
        bw_buffer_add(&ended, bytes.data, bytes.size);
        bw_buffer_add(&ended, "\xff\xd9", 2);
        bytes = (bw_bytes){(uint8_t *)ended.items, ended.count};
    }
    bool decoded = decode(decoder, bytes, image, error);
    free(ended.items);
    tjDestroy(decoder);
    return decoded;
}
