// WebP, through libwebp.
#include "image/decoders.h"

#include <webp/decode.h>

bool bw_decode_webp(bw_bytes bytes, bw_image *image, bw_error *error)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes.data, bytes.size, &features) != VP8_STATUS_OK)
        return bw_fail(error, BW_CORRUPT, "the WebP's header is damaged or cut short");
    if (features.has_animation)
        return bw_fail(error, BW_UNSUPPORTED, "an animated WebP cannot be decoded");
    if (!bw_image_allocate(image, (uint32_t)features.width, (uint32_t)features.height, error))
        return false;
    size_t size = (size_t)4 * image->width * image->height;
    return WebPDecodeRGBAInto(bytes.data, bytes.size, image->pixels, size, 4 * features.width) ||
           bw_fail(error, BW_CORRUPT, "the WebP is damaged or cut short");
}
