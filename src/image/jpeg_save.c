#include "base/os.h"
#include "image/image.h"

#include <turbojpeg.h>

enum { QUALITY = 90 };

bool bw_jpeg_save(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels,
                  bw_error *error)
{
    tjhandle encoder = tjInitCompress();
    if (!encoder)
        return bw_fail(error, BW_LIMIT, "%s: no memory to compress the picture", path);
    unsigned char *jpeg = NULL;
    unsigned long length = 0;
    bool saved = tjCompress2(encoder, pixels, (int)width, 0, (int)height, channels == 4 ? TJPF_RGBA : TJPF_RGB, &jpeg,
                             &length, TJSAMP_444, QUALITY, 0) == 0
                     ? bw_os_write(path, jpeg, length, error)
                     : bw_fail(error, BW_IO, "%s: %s", path, tjGetErrorStr2(encoder));
    tjFree(jpeg);
    tjDestroy(encoder);
    return saved;
}
