// Finds an image under any extension, picks a decoder by its signature, and makes mipmaps with a 2 x 2 box filter
// (Quake III: R_LoadImage, R_MipMap).
#include "image/image.h"

#include "base/limits.h"
#include "image/decoders.h"

// Any that the game does not list are tried after its own. CRN is found so that it can be named.
static const char *const extensions[] = {"tga", "jpg", "jpeg", "png", "pcx", "bmp", "webp", "dds", "ktx", "crn", NULL};

static const bw_file *find_named(bw_files *files, const char *folder, bw_text stem, const char *extension)
{
    char *name = bw_format("%s%.*s.%s", folder, BW_TEXT_ARGS(stem), extension);
    const bw_file *file = bw_files_find(files, name);
    free(name);
    return file;
}

// DarkPlaces keeps its DDS files in a tree of their own.
static const bw_file *find_as(bw_files *files, bw_text stem, const char *extension)
{
    const bw_file *file = strcmp(extension, "dds") == 0 ? find_named(files, "dds/", stem, extension) : NULL;
    return file ? file : find_named(files, "", stem, extension);
}

static const bw_file *find_in_own_formats(bw_files *files, const bw_profile_files *rules, bw_text stem)
{
    const bw_file *best = NULL;
    for (const char *const *own = rules->image_extensions; *own && (!best || rules->images_by_package); own++) {
        const bw_file *file = find_as(files, stem, *own);
        if (file && (!best || bw_files_rank(files, file) < bw_files_rank(files, best)))
            best = file;
    }
    return best;
}

const char *bw_image_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && bw_names_hold(extensions, dot + 1) ? dot + 1 : NULL;
}

const bw_file *bw_image_find(bw_files *files, const char *name)
{
    const bw_profile_files *rules = &bw_files_profile(files)->files;
    const char *written = bw_image_extension(name);
    bw_text stem = written ? (bw_text){name, (size_t)(written - 1 - name)} : bw_text_of(name);
    const bw_file *file = written && !rules->ignores_image_extension ? bw_files_find(files, name) : NULL;
    if (!file)
        file = find_in_own_formats(files, rules, stem);
    for (const char *const *other = extensions; *other && !file; other++)
        if (!bw_names_hold(rules->image_extensions, *other))
            file = find_as(files, stem, *other);
    return file;
}

bw_text bw_image_stem(const bw_file *file)
{
    bw_text stem = bw_path_stem(bw_text_of(file->name));
    if (bw_text_starts(stem, "dds/") && bw_text_ends(bw_text_of(file->name), ".dds"))
        stem = (bw_text){stem.start + strlen("dds/"), stem.length - strlen("dds/")};
    return stem;
}

bw_file_list bw_image_alternatives(bw_files *files, const bw_file *file)
{
    bw_text stem = bw_image_stem(file);
    bw_file_list list = {0};
    for (const char *const *extension = extensions; *extension; extension++)
        for (const bw_file *copy = find_as(files, stem, *extension); copy; copy = bw_files_overridden_by(files, copy))
            BW_PUSH(list, copy);
    return list;
}

static uint32_t halved(uint32_t side)
{
    return BW_MAX(side / 2, 1);
}

bool bw_image_allocate(bw_image *image, uint32_t width, uint32_t height, bw_error *error)
{
    if (!width || !height)
        return bw_fail(error, BW_CORRUPT, "the image has no pixels");
    if (width > BW_LIMIT_IMAGE_SIDE || height > BW_LIMIT_IMAGE_SIDE)
        return bw_fail(error, BW_LIMIT, "the image is %u x %u, past the limit of %d a side", width, height,
                       BW_LIMIT_IMAGE_SIDE);
    size_t texels = 1;
    for (uint32_t across = width, down = height; across > 1 || down > 1; across = halved(across), down = halved(down))
        texels += (size_t)across * down;
    *image = (bw_image){bw_alloc(texels, 4), width, height, 1};
    return true;
}

// Two channels at a time, in a form that compilers turn into vector instructions. It rounds down, as Quake III does:
// rounding to nearest brightens distant additive layers.
static inline uint32_t mean_texel(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t mask = 0x00ff00ff;
    uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask);
    uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask);
    return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

static void downsample_row(uint32_t *restrict out, const uint32_t *upper, const uint32_t *lower, size_t width)
{
    if (width == 1)
        *out = mean_texel(*upper, *upper, *lower, *lower);
    for (size_t x = 0; x < width / 2; x++)
        out[x] = mean_texel(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
}

static void make_mipmaps(bw_image *image)
{
    uint32_t *level = (void *)image->pixels;
    for (uint32_t width = image->width, height = image->height; width > 1 || height > 1; image->levels++) {
        uint32_t *next = level + (size_t)width * height;
        for (size_t y = 0; y < halved(height); y++) {
            const uint32_t *upper = level + 2 * y * width;
            downsample_row(next + y * halved(width), upper, height > 1 ? upper + width : upper, width);
        }
        level = next;
        width = halved(width);
        height = halved(height);
    }
}

bool bw_image_decode(bw_bytes bytes, bool mipmaps, bw_image *image, bw_error *error)
{
    // TGA has no signature, so it comes last.
    static const struct {
        const char *signature;
        bool (*decode)(bw_bytes bytes, bw_image *image, bw_error *error);
        const char *unsupported; ///< the format's name, if it has no decoder
    } formats[] = {
        {"\xff\xd8\xff", bw_decode_jpeg, NULL}, {"\x89PNG", bw_decode_png_or_bmp, NULL},
        {"BM", bw_decode_png_or_bmp, NULL},     {"\x0a\x05\x01", bw_decode_pcx, NULL},
        {"RIFF", bw_decode_webp, NULL},         {"DDS ", bw_decode_dds, NULL},
        {"\xabKTX 11", bw_decode_ktx, NULL},    {"\xabKTX 20", NULL, "KTX 2"},
        {"Hx", NULL, "CRN (Crunch)"},           {"", bw_decode_tga, NULL},
    };
    *image = (bw_image){0};
    if (!bytes.size)
        return bw_fail(error, BW_CORRUPT, "the file is empty");
    size_t format = 0;
    while (bytes.size < strlen(formats[format].signature) ||
           memcmp(bytes.data, formats[format].signature, strlen(formats[format].signature)) != 0)
        format++;
    if (!formats[format].decode)
        return bw_fail(error, BW_UNSUPPORTED, "the format %s cannot be decoded", formats[format].unsupported);
    if (!formats[format].decode(bytes, image, error)) {
        free(image->pixels);
        image->pixels = NULL;
        return false;
    }
    if (mipmaps)
        make_mipmaps(image);
    return true;
}

static bool load_file(bw_files *files, const bw_file *file, bw_image *image, bw_error *error)
{
    *image = (bw_image){0};
    bw_bytes bytes;
    if (!bw_files_read(files, file, BW_LIMIT_FILE_BYTES, &bytes, error))
        return false;
    bool decoded = bw_image_decode(bytes, false, image, error);
    bw_files_count_decoded(files, (size_t)4 * image->width * image->height);
    free(bytes.data);
    if (!decoded) {
        *image = (bw_image){0};
        char *path = bw_file_describe(file);
        bw_error_prefix(error, "%s", path);
        free(path);
    }
    return decoded;
}

const bw_file *bw_image_alpha_file(bw_files *files, const bw_file *file)
{
    bw_text name = bw_text_of(file->name);
    if (!bw_files_profile(files)->files.jpeg_alpha || !bw_text_ends(name, ".jpg"))
        return NULL;
    char *alpha_name = bw_format("%.*s_alpha.jpg", BW_TEXT_ARGS(bw_path_stem(name)));
    const bw_file *alpha = bw_files_find(files, alpha_name);
    free(alpha_name);
    return alpha;
}

// The mask's blue channel is the alpha. If the sizes differ, the nearest texel is taken.
static bool load_alpha(bw_files *files, const bw_file *file, bw_image *image, bw_error *error)
{
    bw_image mask;
    if (!load_file(files, file, &mask, error))
        return false;
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *row = mask.pixels + y * mask.height / image->height * mask.width * 4;
        for (size_t x = 0; x < image->width; x++)
            image->pixels[4 * (y * image->width + x) + 3] = row[x * mask.width / image->width * 4 + 2];
    }
    free(mask.pixels);
    return true;
}

bool bw_image_load(bw_files *files, const bw_file *file, bool mipmaps, bw_image *image, bw_error *error)
{
    if (!load_file(files, file, image, error))
        return false;
    const bw_file *alpha = bw_image_alpha_file(files, file);
    if (alpha && !load_alpha(files, alpha, image, error)) {
        free(image->pixels);
        *image = (bw_image){0};
        return false;
    }
    if (mipmaps)
        make_mipmaps(image);
    return true;
}

bw_image bw_image_placeholder(void)
{
    enum { SIDE = 16 };
    bw_image image = {0};
    bw_image_allocate(&image, SIDE, SIDE, NULL);
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            bool border = x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1;
            uint8_t *texel = image.pixels + 4 * (y * SIDE + x);
            memset(texel, border ? 255 : 32, 3);
            texel[3] = 255;
        }
    }
    make_mipmaps(&image);
    return image;
}
