#include "inspect/thumbnails.h"

static bw_thumbnail shrink(bw_image image, uint32_t side)
{
    bw_image small = {image.pixels, image.width, image.height, 1};
    while (BW_MAX(small.width, small.height) > side) {
        small.pixels += (size_t)4 * small.width * small.height;
        small.width = BW_MAX(small.width / 2, 1);
        small.height = BW_MAX(small.height / 2, 1);
    }
    small.pixels = bw_duplicate(small.pixels, (size_t)small.width * small.height, 4);
    free(image.pixels);
    return (bw_thumbnail){small, image.width, image.height};
}

bw_thumbnail bw_thumbnail_of(bw_thumbnails *thumbnails, bw_files *files, const bw_file *file, uint32_t side)
{
    uint32_t slot = 0;
    for (uint32_t i = 1; i < BW_MAX_THUMBNAILS && thumbnails->files[slot] != file; i++)
        if (thumbnails->files[i] == file || thumbnails->last_used[i] < thumbnails->last_used[slot])
            slot = i;
    thumbnails->last_used[slot] = ++thumbnails->clock;
    if (thumbnails->files[slot] == file)
        return thumbnails->items[slot];
    free(thumbnails->items[slot].image.pixels);
    bw_image image;
    thumbnails->files[slot] = file;
    thumbnails->items[slot] = bw_image_load(files, file, true, &image, NULL) ? shrink(image, side) : (bw_thumbnail){0};
    return thumbnails->items[slot];
}

void bw_thumbnails_free(bw_thumbnails *thumbnails)
{
    for (uint32_t i = 0; i < BW_MAX_THUMBNAILS; i++)
        free(thumbnails->items[i].image.pixels);
    *thumbnails = (bw_thumbnails){0};
}
