// Images that exist, but that cannot be used. Each is decoded, because a file that was cut short has a sound header.
#include "base/limits.h"
#include "base/thread.h"
#include "check/run.h"
#include "image/image.h"
#include "scene/lightmaps.h"

#include <stdatomic.h>

typedef struct {
    bool reached;
    char *failure;
    const char *stock_fault;
    size_t bytes; ///< when decoded
} verdict;

struct bw_image_check_cache {
    bw_string_map by_path;
    BW_ARRAY(verdict) list;
    bw_arena paths;
};

typedef struct {
    const bw_file *file;
    bw_site site;
    uint32_t verdict;
} suspect;

typedef struct {
    bw_inquiry *inquiry;
    bw_image_check_cache *verdicts;
    BW_ARRAY(suspect) suspects;
    bw_string_map seen;
    _Atomic uint64_t bytes;
} trial;

bw_image_check_cache *bw_image_check_cache_create(void)
{
    return BW_NEW(bw_image_check_cache, 1);
}

void bw_image_check_cache_destroy(bw_image_check_cache *verdicts)
{
    if (!verdicts)
        return;
    for (uint32_t i = 0; i < verdicts->list.count; i++)
        free(verdicts->list.items[i].failure);
    free(verdicts->list.items);
    bw_string_map_free(&verdicts->by_path);
    bw_arena_free(&verdicts->paths);
    free(verdicts);
}

static void add_suspect(trial *court, const bw_file *file, bw_site site)
{
    uint32_t *seen = bw_string_map_slot(&court->seen, bw_text_of(file->name));
    if (*seen != BW_NONE)
        return;
    *seen = court->suspects.count;
    bw_image_check_cache *verdicts = court->verdicts;
    bw_text path = bw_text_of(bw_file_phrase(court->inquiry, file));
    uint32_t index = bw_string_map_find(&verdicts->by_path, path);
    if (index == BW_NONE) {
        index = verdicts->list.count;
        *bw_string_map_slot(&verdicts->by_path, bw_text_of(bw_arena_text(&verdicts->paths, path))) = index;
        BW_PUSH(verdicts->list, (verdict){0});
    }
    BW_PUSH(court->suspects, (suspect){file, site, index});
}

static void add_images(trial *court, const bw_material_use *use, const bw_image_use *images, uint32_t count)
{
    const bw_material *material = use->material;
    const char *user =
        material->definition_count
            ? bw_phrase(court->inquiry, "%s:%u: %s", bw_file_phrase(court->inquiry, material->definitions->script),
                        material->definitions->line, material->name)
            : "the map";
    for (const bw_image_use *image = images; image < images + count; image++) {
        if (!image->file)
            continue;
        bw_check_case(court->inquiry, image->name, image->file, user, use->site);
        add_suspect(court, image->file, use->site);
    }
}

static void add_material(trial *court, const bw_material_use *use)
{
    const bw_material *material = use->material;
    for (uint32_t i = 0; i < material->stage_count; i++)
        if (material->stages[i].source == BW_IMAGE_FILES)
            add_images(court, use, material->stages[i].frames, material->stages[i].frame_count);
    if (material->has_sky_box)
        add_images(court, use, material->sky_box, BW_COUNT(material->sky_box));
}

static void add_external_pages(trial *court)
{
    const bw_level *level = court->inquiry->level;
    bool *seen = BW_NEW(bool, BW_MAX_EXTERNAL_PAGES);
    for (uint32_t i = 0; i < level->bsp.face_count; i++) {
        const bw_face *face = &level->bsp.faces[i];
        if (face->lightmap < 0 || face->lightmap >= BW_MAX_EXTERNAL_PAGES || seen[face->lightmap] ||
            !bw_face_is_drawn(&level->bsp, face))
            continue;
        seen[face->lightmap] = true;
        const bw_file *file = bw_external_page(level, (uint32_t)face->lightmap);
        const char *name = bw_phrase(court->inquiry, "maps/%s/lm_%04d", level->name, face->lightmap);
        if (file)
            add_suspect(court, file, (bw_site){.face = face});
        else
            bw_find_fault(court->inquiry, (bw_fault){BW_ERROR, "missing-image", name, .site.face = face},
                          "the lightmap %s is missing", name);
    }
    free(seen);
}

// For an image that decodes here. Quake III goes by a file's name, where this program goes by its contents.
static const char *stock_fault(const bw_file *file, bw_bytes bytes)
{
    enum { TRUE_COLOUR = 2, GREY = 3, PACKED_TRUE_COLOUR = 10, TOP_DOWN = 0x20 };
    static const struct {
        const char *extension, *signature;
    } formats[] = {
        {".jpg", "\xff\xd8"}, {".jpeg", "\xff\xd8"}, {".png", "\x89PNG"}, {".bmp", "BM"}, {".pcx", "\x0a\x05"}};
    bool has_signature = false, named_rightly = false, is_tga = bw_text_ends(bw_text_of(file->name), ".tga");
    for (size_t i = 0; i < BW_COUNT(formats); i++) {
        bool matches = bw_text_starts(bw_text_of_bytes(bytes), formats[i].signature);
        has_signature |= matches;
        named_rightly |= matches && bw_text_ends(bw_text_of(file->name), formats[i].extension);
    }
    if (has_signature ? !named_rightly : !is_tga)
        return "is not in the format that its name says, so Quake III would refuse it";
    if (!is_tga)
        return NULL;
    uint8_t type = bytes.data[2], bits = bytes.data[16];
    bool in_colour = type == TRUE_COLOUR || type == PACKED_TRUE_COLOUR;
    if (bytes.data[1] || !(in_colour ? bits >= 24 : type == GREY && bits == 8))
        return "is a kind of TGA that Quake III would refuse; save it with 24 or 32 bits and no palette";
    return bytes.data[17] & TOP_DOWN ? "is stored from the top down, so Quake III would show it upside down" : NULL;
}

static void reach_verdict(bw_files *files, const bw_file *file, verdict *result)
{
    bw_bytes bytes;
    bw_image image;
    bw_error error;
    result->reached = true;
    if (!bw_files_read(files, file, BW_LIMIT_FILE_BYTES, &bytes, &error)) {
        result->failure = bw_format("%s", error.message);
        return;
    }
    if (bw_image_decode(bytes, false, &image, &error)) {
        result->bytes = (size_t)4 * image.width * image.height;
        result->stock_fault = stock_fault(file, bytes);
    } else {
        char *path = bw_file_describe(file);
        result->failure = bw_format("%s: %s", path, error.message);
        free(path);
    }
    bw_files_count_decoded(files, (size_t)4 * image.width * image.height);
    free(image.pixels);
    free(bytes.data);
}

static void try_suspect(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    trial *court = context;
    const suspect *next = &court->suspects.items[index];
    verdict *result = &court->verdicts->list.items[next->verdict];
    if (!result->reached && atomic_load(&court->bytes) <= court->inquiry->checker->most_image_bytes)
        reach_verdict(court->inquiry->level->files, next->file, result);
    atomic_fetch_add(&court->bytes, result->bytes);
}

static void report_verdicts(trial *court)
{
    bw_inquiry *inquiry = court->inquiry;
    for (uint32_t i = 0; i < court->suspects.count; i++) {
        const suspect *each = &court->suspects.items[i];
        const verdict *result = &court->verdicts->list.items[each->verdict];
        const char *name = each->file->name;
        if (result->failure)
            bw_find_fault(inquiry, (bw_fault){BW_ERROR, "bad-image", name, each->site, NULL}, "%s", result->failure);
        if (result->stock_fault)
            bw_find_fault(inquiry, (bw_fault){bw_stock_severity(inquiry), "stock-image", name, each->site, NULL},
                          "%s %s", bw_file_phrase(inquiry, each->file), result->stock_fault);
    }
    if (court->bytes > inquiry->checker->most_image_bytes)
        bw_find_fault(inquiry, (bw_fault){BW_ERROR, "texture-limit", .subject = inquiry->level->name},
                      "the level's images pass the limit of %u MiB, so not all are read",
                      (unsigned)(inquiry->checker->most_image_bytes >> 20));
}

void bw_check_images(bw_inquiry *inquiry)
{
    const bw_checker *checker = inquiry->checker;
    trial court = {.inquiry = inquiry,
                   .verdicts = checker->verdicts ? checker->verdicts : bw_image_check_cache_create()};
    for (uint32_t i = 0; i < checker->materials.count; i++)
        add_material(&court, &checker->materials.items[i]);
    if (bw_has_external_light(inquiry->level))
        add_external_pages(&court);
    bw_parallel_for(court.suspects.count, try_suspect, &court);
    report_verdicts(&court);

    if (!checker->verdicts)
        bw_image_check_cache_destroy(court.verdicts);
    free(court.suspects.items);
    bw_string_map_free(&court.seen);
}
