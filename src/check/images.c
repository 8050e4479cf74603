// Images that exist, but that cannot be used. Each is decoded, because a file that was cut short has a valid header.
#include "base/limits.h"
#include "base/thread.h"
#include "check/run.h"
#include "image/image.h"
#include "scene/light_pages.h"
#include "scene/scene.h"

#include <stdatomic.h>

typedef struct {
    bool checked, unsupported, stops_stock;
    char *failure;
    const char *stock_fault;
    size_t bytes; ///< when decoded
} image_result;

struct bw_image_check_cache {
    bw_string_map by_path;
    BW_ARRAY(image_result) list;
    bw_arena paths;
};

typedef struct {
    const bw_file *file;
    bw_site site;
    uint32_t result; ///< in the cache
} image_job;

typedef struct {
    bw_check_run *run;
    bw_image_check_cache *image_cache;
    BW_ARRAY(image_job) jobs;
    bw_string_map seen;
    _Atomic uint64_t bytes;
} image_check;

bw_image_check_cache *bw_image_check_cache_create(void)
{
    return BW_NEW(bw_image_check_cache, 1);
}

void bw_image_check_cache_destroy(bw_image_check_cache *image_cache)
{
    if (!image_cache)
        return;
    for (uint32_t i = 0; i < image_cache->list.count; i++)
        free(image_cache->list.items[i].failure);
    free(image_cache->list.items);
    bw_string_map_free(&image_cache->by_path);
    bw_arena_free(&image_cache->paths);
    free(image_cache);
}

static void add_job(image_check *check, const bw_file *file, bw_site site)
{
    uint32_t *seen = bw_string_map_slot(&check->seen, bw_text_of(file->name));
    if (*seen != BW_NONE)
        return;
    *seen = check->jobs.count;
    bw_image_check_cache *image_cache = check->image_cache;
    bw_text path = bw_text_of(bw_run_format(check->run, "%s:%s", file->pack, file->name));
    uint32_t index = bw_string_map_find(&image_cache->by_path, path);
    if (index == BW_NONE) {
        index = image_cache->list.count;
        *bw_string_map_slot(&image_cache->by_path, bw_text_of(bw_arena_text(&image_cache->paths, path))) = index;
        BW_PUSH(image_cache->list, (image_result){0});
    }
    BW_PUSH(check->jobs, (image_job){file, site, index});
}

static void add_images(image_check *check, const bw_material_use *use, const bw_image_use *images, uint32_t count)
{
    const bw_material *material = use->material;
    const bw_file *script = material->definition_count ? material->definitions->script : NULL;
    const char *user = script ? bw_run_format(check->run, "%s:%u: %s", bw_run_file_name(check->run, script),
                                              material->definitions->line, material->name)
                              : "the map";
    for (const bw_image_use *image = images; image < images + count; image++) {
        if (!image->file)
            continue;
        bw_check_case(check->run, image->name, image->file, user, script, use->site);
        if (!script || !bw_is_outside(check->run, script) || !bw_shipped_definition(check->run, material))
            bw_check_shipped_image(check->run, image->file, user, use->site);
        add_job(check, image->file, use->site);
        const bw_file *alpha = bw_image_alpha_file(check->run->level->files, image->file);
        if (alpha) {
            bw_check_shipped(check->run, alpha, user, use->site);
            add_job(check, alpha, use->site);
        }
    }
}

static void add_material(image_check *check, const bw_material_use *use)
{
    const bw_material *material = use->material;
    for (uint32_t i = 0; i < material->stage_count; i++)
        if (material->stages[i].source == BW_IMAGE_FILES)
            add_images(check, use, material->stages[i].frames, material->stages[i].frame_count);
    if (material->has_sky_box)
        add_images(check, use, material->sky_box, BW_COUNT(material->sky_box));
}

static void add_world_sky_box(image_check *check, const char *name)
{
    bw_check_run *run = check->run;
    bw_material box = {0};
    if (!bw_find_sky_box(run->level->files, &run->scratch, bw_text_of(name), &box)) {
        bw_report_fault(run, (bw_fault){BW_WARNING, "missing-sky-box", .subject = name},
                        "the sky box %s is missing; it is named by worldspawn", name);
        return;
    }
    add_material(check, &(bw_material_use){.material = &box});
    for (const bw_image_use *side = box.sky_box; side < box.sky_box + BW_COUNT(box.sky_box); side++)
        if (!side->file)
            bw_report_fault(run, (bw_fault){BW_ERROR, "missing-image", .subject = side->name},
                            "the image %s is missing; it is a side of worldspawn's sky box", side->name);
}

static void add_external_pages(image_check *check)
{
    const bw_level *level = check->run->level;
    bw_light_pages pages = bw_light_pages_find(level);
    bool *seen = BW_NEW(bool, pages.count);
    for (uint32_t i = 0; i < level->bsp.face_count; i++) {
        const bw_face *face = &level->bsp.faces[i];
        if (face->lightmap < (int64_t)level->bsp.lightmap_count || face->lightmap >= (int64_t)pages.count ||
            seen[face->lightmap] || !bw_face_is_drawn(&level->bsp, face))
            continue;
        seen[face->lightmap] = true;
        const bw_file *file = pages.items[face->lightmap].file;
        const char *name = bw_run_format(check->run, "maps/%s/lm_%04d", level->name, face->lightmap);
        if (file) {
            bw_check_shipped_image(check->run, file, "the map", (bw_site){.face = face});
            add_job(check, file, (bw_site){.face = face});
        } else {
            bw_report_fault(check->run, (bw_fault){BW_ERROR, "missing-image", name, .site.face = face},
                            "the lightmap %s is missing", name);
        }
    }
    free(pages.items);
    free(seen);
}

static const char upside_down[] = "is stored from the top down, so Quake III would show it upside down";

// Why Quake III would refuse or misread an image that decodes here. It picks the decoder by the file's
// extension, where this program goes by the contents.
static const char *stock_fault(const bw_file *file, bw_bytes bytes)
{
    enum { TRUE_COLOUR = 2, GREY = 3, PACKED_TRUE_COLOUR = 10, TOP_DOWN = 0x20 };
    static const struct {
        const char *extension, *signature;
    } formats[] = {{".jpg", "\xff\xd8"}, {".jpeg", "\xff\xd8"}, {".png", "\x89PNG"}, {".bmp", "BM"},
                   {".pcx", "\x0a\x05"}, {".webp", "RIFF"},     {".dds", "DDS "},    {".ktx", "\xabKTX"}};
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
    return bytes.data[17] & TOP_DOWN ? upside_down : NULL;
}

static void check_image(bw_files *files, const bw_file *file, image_result *result)
{
    bw_bytes bytes;
    bw_image image;
    bw_error error;
    result->checked = true;
    if (!bw_files_read(files, file, BW_LIMIT_FILE_BYTES, &bytes, &error)) {
        result->failure = bw_format("%s", error.message);
        return;
    }
    if (bw_image_decode(bytes, false, &image, &error)) {
        result->bytes = (size_t)4 * image.width * image.height;
        result->stock_fault = stock_fault(file, bytes);
        result->stops_stock = result->stock_fault != upside_down && bw_text_ends(bw_text_of(file->name), ".tga");
    } else {
        char *path = bw_file_describe(file);
        result->unsupported = error.status == BW_UNSUPPORTED;
        result->failure = bw_format("%s: %s", path, error.message);
        free(path);
    }
    bw_files_count_decoded(files, (size_t)4 * image.width * image.height);
    free(image.pixels);
    free(bytes.data);
}

static void run_job(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    image_check *check = context;
    if (bw_cancelled(check->run->level->cancel))
        return;
    const image_job *job = &check->jobs.items[index];
    image_result *result = &check->image_cache->list.items[job->result];
    if (!result->checked && atomic_load(&check->bytes) <= check->run->checker->max_image_bytes)
        check_image(check->run->level->files, job->file, result);
    atomic_fetch_add(&check->bytes, result->bytes);
}

static void report_result(bw_check_run *run, const image_job *job, const image_result *result)
{
    const char *name = bw_run_file_name(run, job->file), *extension = bw_image_extension(job->file->name);
    bw_fault fault = {bw_stock_severity(run), "stock-image", job->file->name, job->site,
                      .minor = bw_is_stock_file(run, job->file)};
    if (extension && !bw_names_hold(bw_files_profile(run->level->files)->files.image_extensions, extension))
        bw_report_fault(run, fault, "%s is in a format that the game does not read", name);
    if (result->stock_fault)
        bw_report_fault(run, fault, "%s %s", name, result->stock_fault);
    if (result->stock_fault && result->stops_stock && !fault.minor)
        bw_report_refusal(run, job->file->name, job->site,
                          bw_run_format(run, "it cannot decode %s; save it as a 24- or 32-bit TGA", name));
    if (!result->failure)
        return;
    fault =
        (bw_fault){result->unsupported ? BW_WARNING : BW_ERROR, result->unsupported ? "unsupported-image" : "bad-image",
                   job->file->name, job->site, .minor = bw_is_stock_file(run, job->file)};
    bw_report_fault(run, fault, "%s", bw_run_shorten(run, result->failure, job->file));
}

static void report_results(image_check *check)
{
    bw_check_run *run = check->run;
    for (uint32_t i = 0; i < check->jobs.count; i++)
        report_result(run, &check->jobs.items[i], &check->image_cache->list.items[check->jobs.items[i].result]);
    if (check->bytes > run->checker->max_image_bytes)
        bw_report_fault(run, (bw_fault){BW_ERROR, "texture-limit", .subject = run->level->name},
                        "the level's images pass the limit of %u MiB, so not all are read",
                        (unsigned)(run->checker->max_image_bytes >> 20));
}

void bw_check_images(bw_check_run *run)
{
    const bw_checker *checker = run->checker;
    image_check check = {.run = run,
                         .image_cache = checker->image_cache ? checker->image_cache : bw_image_check_cache_create()};
    for (uint32_t i = 0; i < checker->materials.count; i++)
        add_material(&check, &checker->materials.items[i]);
    const char *sky_box = bw_world_sky_box(run->level);
    if (sky_box)
        add_world_sky_box(&check, sky_box);
    if (bw_has_external_light(run->level))
        add_external_pages(&check);
    bw_parallel_for(check.jobs.count, run_job, &check);
    if (!bw_cancelled(run->level->cancel))
        report_results(&check);

    if (!checker->image_cache)
        bw_image_check_cache_destroy(check.image_cache);
    free(check.jobs.items);
    bw_string_map_free(&check.seen);
}
