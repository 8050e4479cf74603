// The table of targets, and those that need no level.
#include "app/bookmarks.h"
#include "app/view_options.h"
#include "base/limits.h"
#include "base/os.h"
#include "cli/replay_script.h"
#include "cli/trace_queries.h"
#include "fuzz/fuzz.h"
#include "image/image.h"
#include "material/model_file.h"
#include "painter/cache.h"
#include "sound/clip.h"
#include "support/wav.h"
#include "support/windows.h"
#include "viewer/config/settings.h"

enum { TRIANGLE_COUNT = 8 };

static const char *folder;

void fuzz_start(void)
{
    folder = hide_installed_games();
    setenv("XDG_CONFIG_HOME", folder, 1);
    write_text(folder, "bspwalk/bookmarks/input.txt", "");
    write_bytes(folder, "maps/input.bsp", bsp_seeds()[0]);
    write_bytes(folder, "scripts/a.shader", shader_seeds()[0]);
    write_bytes(folder, "models/thing.md3", md3_seeds()[0]);
    write_plain_tga(folder, "textures/a.tga", 0x80604080);
    write_text(folder, "pkg/map-a_1.dpkdir/DEPS", "");
    write_text(folder, "pkg/tex-a_1.10.dpkdir/DEPS", "map-a\ntex-a 1.2~b\n");
    write_text(folder, "pkg/tex-a_1.2~b.dpkdir/textures/a.tga", "");
}

const char *fuzz_folder(void)
{
    return folder;
}

const char *fuzz_write(const char *name, bw_bytes bytes)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0)
        abort();
    return path;
}

static bool fuzz_image(bw_bytes input)
{
    bw_image image;
    bool accepted = bw_image_decode(input, true, &image, NULL);
    free(image.pixels);
    return accepted;
}

static bool fuzz_sound(bw_bytes input)
{
    bw_clip clip;
    bool accepted = bw_clip_decode(input, BW_LIMIT_SAMPLE_BYTES, NULL, &clip, NULL);
    free(clip.samples);
    return accepted;
}

static seed_list sound_seeds(void)
{
    bw_bytes *seeds = keep(BW_NEW(bw_bytes, 4));
    for (uint32_t i = 1; i <= 3; i++)
        seeds[i - 1] = wav_bytes((float[12]){0.5f, -0.5f}, 12, i, 8 * i, 22050);
    return seeds;
}

static bool use_model(bw_md3 *model)
{
    for (const bw_md3_surface *surface = model->surfaces; surface < model->surfaces + model->surface_count; surface++)
        for (uint32_t i = 0; i < surface->index_count; i++)
            if (surface->indices[i] >= surface->vertex_count ||
                !isfinite(surface->vertices[surface->indices[i]].texture[0]))
                abort();
    bw_md3_free(model);
    return true;
}

static bool fuzz_md3(bw_bytes input)
{
    bw_md3 model;
    return bw_md3_read(&model, input.data, input.size, NULL) && use_model(&model);
}

// The same text is read as the model and as its MTL file.
static bool fuzz_obj(bw_bytes input)
{
    fuzz_write("models/square.mtl", input);
    bw_files *files = bw_files_create(NULL);
    bw_files_add_folder(files, folder);
    bw_md3 model;
    bool read = bw_obj_read(&model, bw_text_of_bytes(input), "models/square.obj", files, NULL);
    bw_files_destroy(files);
    return read && use_model(&model);
}

static bool fuzz_ase(bw_bytes input)
{
    bw_md3 model;
    return bw_ase_read(&model, bw_text_of_bytes(input), "models/square.ase", NULL) && use_model(&model);
}

static bool fuzz_archive(bw_bytes input)
{
    bw_files *files = bw_files_create(NULL);
    const char *path = fuzz_write("input.zip", input);
    bool accepted = bw_files_add_archive(files, path, NULL);
    bw_file_list list = bw_files_list(files, "scripts", ".shader");
    for (uint32_t i = 0; i < list.count; i++) {
        bw_bytes bytes;
        if (bw_files_read(files, list.items[i], BW_LIMIT_TEXT_BYTES, &bytes, NULL))
            free(bytes.data);
    }
    free(list.items);
    bw_files_destroy(files);
    return accepted;
}

// The same text is a package's DEPS and its DELETED.
static bool fuzz_packages(bw_bytes input)
{
    fuzz_write("pkg/map-a_1.dpkdir/DEPS", input);
    fuzz_write("pkg/map-a_1.dpkdir/DELETED", input);
    char *packages = bw_format("%s/pkg", folder), *pack = bw_format("%s/map-a_1.dpkdir", packages);
    bw_notes *notes = bw_notes_create();
    bw_files *files = bw_files_create(notes);
    bw_files_add_folder(files, packages);
    bw_files_select_packages(files, pack);
    bool accepted = bw_files_find(files, "textures/a.tga") != NULL;
    bw_files_destroy(files);
    bw_notes_destroy(notes);
    free(packages);
    free(pack);
    return accepted;
}

static seed_list package_seeds(void)
{
    static const char text[] = "tex-a 1.2~b\r\ntex-a\nmap-a\n\ntex-a textures/b.tga\n";
    bw_bytes *seeds = keep(BW_NEW(bw_bytes, 2));
    seeds[0] = (bw_bytes){keep(bw_duplicate(text, sizeof text, 1)), sizeof text - 1};
    return seeds;
}

static bw_triangles crossing_triangles(bw_triangle triangles[TRIANGLE_COUNT])
{
    bw_random random = {1};
    for (int i = 0; i < TRIANGLE_COUNT; i++)
        for (int corner = 0; corner < 3; corner++)
            triangles[i].corners[corner] =
                (bw_vec3){bw_random_between(&random, 0, 99), bw_random_between(&random, 0, 99),
                          bw_random_between(&random, 0, 99)};
    return (bw_triangles){triangles, TRIANGLE_COUNT};
}

static seed_list order_seeds(void)
{
    bw_triangles input = crossing_triangles((bw_triangle[TRIANGLE_COUNT]){0});
    bw_painter_tree *order = bw_painter_tree_build(input, 1, 1, NULL, NULL);
    bw_bytes *seeds = keep(BW_NEW(bw_bytes, 2));
    seeds[0] = bw_painter_cache_encode(order, input);
    keep(seeds[0].data);
    bw_painter_tree_destroy(order);
    return seeds;
}

static void count_polygon(void *context, const bw_painter_polygon *polygon)
{
    *(uint32_t *)context += !polygon->moving;
}

static bool fuzz_order(bw_bytes input)
{
    enum { HEADER_BYTES = 24 };
    bw_triangles triangles = crossing_triangles((bw_triangle[TRIANGLE_COUNT]){0});
    bw_painter_tree *order = bw_painter_cache_decode(input, triangles);
    // The checksum stops nearly every change, but someone could forge it.
    if (!order && input.size > HEADER_BYTES) {
        size_t count = (input.size - HEADER_BYTES) / sizeof(bw_dplane);
        bw_dplane *planes = bw_duplicate(input.data + HEADER_BYTES, count, sizeof *planes);
        order = bw_painter_tree_rebuild(triangles, planes, (uint32_t)count);
        free(planes);
    }
    if (!order)
        return false;
    uint32_t painted = 0;
    bw_walk_back_to_front(order, (bw_dvec3){50, 50, 50}, (bw_triangles){triangles.triangles, 1}, count_polygon,
                          &painted);
    if (painted != order->fragments.count)
        abort();
    bw_painter_tree_destroy(order);
    return true;
}

// The same text is read as the settings and as bookmarks, and then rewritten.
static bool fuzz_settings(bw_bytes input)
{
    bw_notes *notes = bw_notes_create();
    bw_settings settings = bw_settings_read(bw_format("%s", fuzz_write("bspwalk/bookmarks/input.txt", input)), notes);
    for (int i = 0; i < BW_SETTING_COUNT; i++)
        if (!(settings.values[i] >= bw_setting_defs[i].low && settings.values[i] <= bw_setting_defs[i].high))
            abort();
    bw_settings_free(&settings);
    bw_view view;
    bool saved = bw_bookmark_save("input", "1", (bw_view){.yaw = 45}, NULL);
    if (saved && !(bw_bookmark_find("input", "1", &view, notes) && view.yaw == 45))
        abort();
    bw_notes_destroy(notes);
    return saved;
}

static bool read_replay_script(const char *path)
{
    bw_lines lines;
    bool fine = bw_lines_open(&lines, path, NULL);
    while (fine && bw_lines_next(&lines))
        fine = bw_read_replay_step(&lines, &(bw_replay_step){0}, NULL);
    bw_lines_close(&lines);
    return fine;
}

static bool fuzz_lines(bw_bytes input)
{
    const char *path = fuzz_write("input.txt", input);
    char *text = bw_text_copy(bw_text_of_bytes(input));
    bw_views views;
    bw_trace_queries queries = {0};
    int accepted = bw_read_views(path, &views, NULL) + bw_read_trace_queries(path, &queries, NULL) +
                   read_replay_script(path) + bw_parse_view("a view", text, &(bw_view){0}, NULL);
    for (uint32_t i = 0; i < views.count; i++)
        free(bw_format_view(views.items[i]));
    free(views.items);
    free(queries.items);
    free(text);
    return accepted;
}

const fuzz_target fuzz_targets[] = {
    {"bsp", fuzz_bsp, bsp_seeds, false},
    {"entities", fuzz_entities, entity_seeds, true},
    {"shader", fuzz_shader, shader_seeds, true},
    {"map", fuzz_map, map_seeds, true},
    {"image", fuzz_image, image_seeds, false},
    {"dds", fuzz_image, dds_seeds, false},
    {"ktx", fuzz_image, ktx_seeds, false},
    {"sound", fuzz_sound, sound_seeds, false},
    {"md3", fuzz_md3, md3_seeds, false},
    {"obj", fuzz_obj, obj_seeds, true},
    {"ase", fuzz_ase, ase_seeds, true},
    {"archive", fuzz_archive, archive_seeds, false},
    {"packages", fuzz_packages, package_seeds, true},
    {"order", fuzz_order, order_seeds, false},
    {"settings", fuzz_settings, settings_seeds, true},
    {"lines", fuzz_lines, line_seeds, true},
    {0},
};
