// paint_textures FOLDER writes the built-in level's images to FOLDER/textures/builtin.
#include "base/os.h"
#include "base/thread.h"
#include "image/image.h"
#include "painters.h"

typedef struct {
    const char *name; ///< only a PNG keeps its alpha
    uint32_t size;
    painter *paint;
} picture;

static const picture pictures[] = {
    {"sky_rt.jpg", 512, paint_east},       {"sky_lf.jpg", 512, paint_west},     {"sky_bk.jpg", 512, paint_north},
    {"sky_ft.jpg", 512, paint_south},      {"sky_up.jpg", 256, paint_zenith},   {"sky_dn.jpg", 256, paint_nadir},
    {"ashlar.jpg", 512, paint_ashlar},     {"rustic.jpg", 512, paint_rustic},   {"rock.jpg", 256, paint_rock},
    {"paving.jpg", 512, paint_paving},     {"marble.jpg", 512, paint_marble},   {"compass.jpg", 512, paint_compass},
    {"plaster.jpg", 256, paint_plaster},   {"stone.jpg", 256, paint_stone},     {"voussoirs.jpg", 256, paint_voussoirs},
    {"dentils.jpg", 64, paint_dentils},    {"riser.jpg", 64, paint_riser},      {"coffer.jpg", 256, paint_coffer},
    {"roof.jpg", 256, paint_roof},         {"wood.jpg", 256, paint_wood},       {"bronze.jpg", 128, paint_bronze},
    {"copper.jpg", 256, paint_copper},     {"mosaic.jpg", 256, paint_mosaic},   {"stars.jpg", 256, paint_stars},
    {"door.jpg", 512, paint_door},         {"railing.png", 128, paint_railing}, {"leading.png", 256, paint_leading},
    {"pane.png", 128, paint_pane},         {"enamel.jpg", 64, paint_enamel},    {"hedge.jpg", 256, paint_hedge},
    {"leaves.png", 256, paint_leaves},     {"creeper.png", 256, paint_creeper}, {"water.jpg", 256, paint_water},
    {"caustics.jpg", 256, paint_caustics}, {"lantern.jpg", 64, paint_lantern},  {"halo.png", 64, paint_halo},
    {"swirl.jpg", 256, paint_swirl},
};

typedef struct {
    const char *folder;
    bw_error errors[BW_COUNT(pictures)];
    bool saved[BW_COUNT(pictures)];
} job;

static uint8_t byte_of(float value)
{
    return (uint8_t)(255 * bw_clamp(value, 0, 1) + 0.5f);
}

// RGBA, with the relief shaded. Free it.
static uint8_t *render(const picture *wanted)
{
    uint32_t size = wanted->size;
    float side = (float)size;
    texel *texels = BW_NEW(texel, size * size);
    for (uint32_t y = 0; y < size; y++)
        for (uint32_t x = 0; x < size; x++)
            texels[y * size + x] = wanted->paint(((float)x + 0.5f) / side, ((float)y + 0.5f) / side);

    uint8_t *pixels = bw_alloc(size * size, 4);
    for (uint32_t y = 0; y < size; y++) {
        for (uint32_t x = 0; x < size; x++) {
            texel here = texels[y * size + x];
            float rightward = texels[y * size + (x + 1) % size].height - here.height;
            float downward = texels[(y + 1) % size * size + x].height - here.height;
            float light = 1 + bw_clamp(side * (0.12f * rightward + 0.3f * downward), -0.4f, 0.2f);
            bw_vec3 colour = bw_scale(here.colour, light);
            uint8_t rgba[] = {byte_of(colour.x), byte_of(colour.y), byte_of(colour.z), byte_of(1 - here.clear)};
            memcpy(pixels + 4 * (y * size + x), rgba, sizeof rgba);
        }
    }
    free(texels);
    return pixels;
}

static void make_picture(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    job *all = context;
    const picture *wanted = &pictures[index];
    char *path = bw_format("%s/%s", all->folder, wanted->name);
    uint8_t *pixels = render(wanted);
    all->saved[index] = bw_text_ends(bw_text_of(path), ".png")
                            ? bw_png_save(path, pixels, wanted->size, wanted->size, 4, &all->errors[index])
                            : bw_jpeg_save(path, pixels, wanted->size, wanted->size, 4, &all->errors[index]);
    free(pixels);
    free(path);
}

static bool make_pictures(const char *folder, bw_error *error)
{
    if (!bw_os_make_folder(folder, error))
        return false;
    job all = {.folder = folder};
    bw_parallel_for(BW_COUNT(pictures), make_picture, &all);
    for (size_t i = 0; i < BW_COUNT(pictures); i++) {
        if (!all.saved[i]) {
            *error = all.errors[i];
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: paint_textures FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    bw_error error;
    char *folder = bw_format("%s/textures/builtin", argv[1]);
    bool made = make_pictures(folder, &error);
    free(folder);
    if (!made)
        fprintf(stderr, "paint_textures: %s\n", error.message);
    return made ? EXIT_SUCCESS : EXIT_FAILURE;
}
