#include "base/os.h"
#include "image/image.h"

#include <turbojpeg.h>

enum { QUALITY = 90 };

bw_bytes bw_jpeg_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels)
{
    tjhandle encoder = tjInitCompress();
    unsigned char *jpeg = NULL;
    unsigned long length = 0;
    // No picture here is too large for the format, so only memory can run out.
    if (!encoder || tjCompress2(encoder, pixels, (int)width, 0, (int)height, channels == 4 ? TJPF_RGBA : TJPF_RGB,
                                &jpeg, &length, TJSAMP_444, QUALITY, 0) != 0)
        bw_out_of_memory((size_t)width * height, channels);
    bw_bytes file = {bw_alloc((size_t)length + 1, 1), length};
    memcpy(file.data, jpeg, length);
    tjFree(jpeg);
    tjDestroy(encoder);
    return file;
}

bool bw_jpeg_save(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels,
                  bw_error *error)
{
    bw_bytes file = bw_jpeg_encode(pixels, width, height, channels);
    bool written = bw_os_write(path, file.data, file.size, error);
    free(file.data);
    return written;
}
