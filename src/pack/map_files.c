// The files that belong to a map by their names or their place, and that nothing in it refers to.
#include "base/lexer.h"
#include "base/limits.h"
#include "base/os.h"
#include "files/stock.h"
#include "image/image.h"
#include "pack/collector.h"
#include "scene/light_pages.h"

// What games read as maps/NAME.EXTENSION: bots' routes, entities, lights, scripts and descriptions.
static const char *const side_extensions[] = {
    "aas",    "ent",     "mapinfo", "rtlights", "lights", "waypoints", "waypoints.cache", "waypoints.hardwired",
    "script", "objdata", "nav",     "tex",      "ai",     NULL};

const char *bw_levelshot_name(bw_release *release)
{
    const char *name = release->level->name;
    uint32_t dialects = release->level->bsp.profile->dialects;
    if (dialects & BW_DIALECT_DAEMON)
        return bw_release_format(release, "meta/%s/%s", name, name);
    return bw_release_format(release, "%s/%s", dialects & BW_DIALECT_DARKPLACES ? "maps" : "levelshots", name);
}

static void collect_pictures(bw_collector *collector)
{
    bw_release *release = collector->release;
    bw_files *files = collector->level->files;
    const char *name = collector->level->name;
    const bw_file *levelshot = bw_image_find(files, bw_levelshot_name(release));
    release->needs_levelshot = !levelshot;
    bw_collect_file(collector, levelshot);
    // The plans of Xonotic, Enemy Territory and Unvanquished.
    bw_collect_image(collector, bw_image_find(files, bw_release_format(release, "gfx/%s_mini", name)));
    bw_collect_image(collector, bw_image_find(files, bw_release_format(release, "levelshots/%s_cc", name)));
    bw_collect_image(collector, bw_image_find(files, bw_release_format(release, "minimaps/%s", name)));
    bw_collect_file(collector, bw_files_find(files, bw_release_format(release, "minimaps/%s.minimap", name)));
}

// Engines number the pages by counting them, so deluxe maps and unused pages must go in too.
static void collect_lightmaps(bw_collector *collector)
{
    const bw_level *level = collector->level;
    bw_light_pages pages = bw_light_pages_find(level);
    const char *folder = bw_release_format(collector->release, "maps/%s", level->name);
    for (uint32_t page = level->bsp.lightmap_count; pages.file_count && page < pages.count; page++)
        if (pages.items[page].used && !pages.items[page].file)
            bw_collect_missing(collector, bw_release_format(collector->release, "%s/lm_%04u", folder, page),
                               "the map's faces", true);
    bw_file_list list = pages.file_count ? bw_files_list(level->files, folder, "") : (bw_file_list){0};
    for (uint32_t i = 0; i < list.count; i++) {
        const char *name = list.items[i]->name;
        if (bw_image_extension(name) &&
            (level->bsp.profile->light.page_extensions || bw_text_starts(bw_path_base(bw_text_of(name)), "lm_")))
            bw_collect_file(collector, list.items[i]);
    }
    for (uint32_t page = 0; page < pages.count; page++)
        bw_collect_file(collector, pages.items[page].file);
    free(list.items);
    free(pages.items);
}

// What follows "NAME." in a file's name, or NULL.
static const char *extension_after_map_name(const bw_collector *collector, const char *base)
{
    size_t length = strlen(collector->bare_name);
    return bw_text_starts(bw_text_of(base), collector->bare_name) && base[length] == '.' ? base + length + 1 : NULL;
}

static bool is_side_file(const bw_collector *collector, const char *base)
{
    const char *extension = extension_after_map_name(collector, base);
    return extension && bw_names_hold(side_extensions, extension);
}

// NAME.txt, NAME.readme, or such as "README.md", "COPYING" and "pack-license.txt".
static bool is_document(const bw_collector *collector, const char *base)
{
    static const char *const words[] = {"readme", "license", "licence", "copying", "copyright", "credits", NULL};
    static const char *const formats[] = {"txt", "md", "html", "htm", "rtf", "pdf", NULL};
    const char *extension = extension_after_map_name(collector, base);
    if (extension)
        return bw_names_hold(formats, extension) || bw_names_hold(words, extension);
    bw_text stem = bw_path_stem(bw_text_of(base));
    bool named = false;
    for (const char *const *word = words; *word; word++)
        named |= bw_text_starts(stem, *word) || bw_text_ends(stem, *word);
    return named && (!base[stem.length] || bw_names_hold(formats, base + stem.length + 1));
}

// Where a file that lies beside the map, or in the folder above, goes in the pk3; NULL if it stays out.
static const char *path_in_release(bw_collector *collector, const char *base, bool beside_map)
{
    bw_release *release = collector->release;
    if (beside_map && is_side_file(collector, base))
        return bw_release_format(release, "maps/%s%s", collector->level->name, base + strlen(collector->bare_name));
    if (!is_document(collector, base))
        return NULL;
    // The game has a licence of its own, and the map may have one in each folder.
    const char *path = bw_release_format(release, "%s", base);
    while (bw_files_find(release->base_game, path) ||
           bw_string_map_find(&collector->packed, bw_text_of(path)) != BW_NONE)
        path = bw_release_format(release, "%s-%s", collector->bare_name, path);
    return path;
}

static void collect_from_folder(bw_collector *collector, bw_text folder, bool beside_map)
{
    const char *prefix = bw_release_format(collector->release, "%.*s/", (int)folder.length, folder.start);
    bw_strings names = bw_os_list(prefix);
    for (uint32_t i = 0; i < names.count && !bw_collector_stopped(collector); i++) {
        const char *path = *names.items[i] == '.' ? NULL : path_in_release(collector, names.items[i], beside_map);
        const char *from = path ? bw_release_format(collector->release, "%s%s", prefix, names.items[i]) : NULL;
        bw_bytes bytes;
        if (from && bw_os_stat(from).kind == BW_PATH_FILE &&
            bw_os_read(from, BW_LIMIT_FILE_BYTES, &bytes, &collector->error))
            bw_collect_bytes(collector, path, from, bytes);
    }
    bw_strings_free(&names);
}

// A loose map need not be in a maps/ folder, so this does without the search path.
static void collect_beside_loose_map(bw_collector *collector)
{
    bw_text given = bw_path_folder(bw_text_of(collector->level->path));
    char *real = bw_os_real_path(given.length ? bw_arena_text(&collector->release->arena, given) : ".");
    bw_text folder = real ? bw_text_of(real) : given;
    collect_from_folder(collector, folder, true);
    if (strchr(collector->level->name, '/'))
        folder = bw_path_folder(folder);
    if (bw_text_is(bw_path_base(folder), "maps"))
        collect_from_folder(collector, bw_path_folder(folder), false);
    free(real);
}

static void collect_beside_packed_map(bw_collector *collector)
{
    bw_files *archive = bw_files_create(NULL);
    if (!bw_collector_stopped(collector))
        bw_files_add_archive(archive, collector->level->path, &collector->error);
    bw_file_list list = bw_files_list(archive, "", "");
    for (uint32_t i = 0; i < list.count; i++) {
        bw_text name = bw_text_of(list.items[i]->name), folder = bw_path_folder(name);
        bool beside_map = !folder.length || bw_text_is(folder, "maps") || bw_text_is(folder, "maps/mp");
        const char *path = beside_map ? path_in_release(collector, bw_path_base(name).start, true) : NULL;
        bw_bytes bytes;
        if (path && !bw_collector_stopped(collector) &&
            bw_files_read(archive, list.items[i], BW_LIMIT_FILE_BYTES, &bytes, &collector->error))
            bw_collect_bytes(collector, path, bw_release_describe(collector->release, list.items[i]), bytes);
    }
    free(list.items);
    bw_files_destroy(archive);
}

// DarkPlaces games name their music in a line of the .mapinfo file.
static void collect_cd_track(bw_collector *collector, bw_bytes mapinfo)
{
    bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(mapinfo), (bw_syntax){.slash_comments = true});
    for (bw_token key, track; bw_lex(&lexer, &key);) {
        if (!bw_token_is(key, "cdtrack") || !bw_lex_on_line(&lexer, &track))
            continue;
        const char *name = bw_release_format(collector->release, "sound/cdtracks/%.*s", BW_TEXT_ARGS(track.text));
        bw_collect_sound(collector, bw_text_of(name), NULL);
    }
}

// Those that are elsewhere on the search path, as a bot file that was released later is.
static void collect_other_side_files(bw_collector *collector)
{
    const bw_level *level = collector->level;
    bw_release *release = collector->release;
    for (const char *const *extension = side_extensions; *extension; extension++)
        bw_collect_file(collector,
                        bw_files_find(level->files, bw_release_format(release, "maps/%s.%s", level->name, *extension)));
    for (uint32_t i = 0; i < release->files.count; i++)
        if (bw_text_ends(bw_text_of(release->files.items[i].path), ".mapinfo"))
            collect_cd_track(collector, release->files.items[i].bytes);
    // A dpk package lists the others that it needs.
    const bw_file *needs = level->bsp.profile->files.base_package ? bw_files_find(level->files, "DEPS") : NULL;
    while (needs && bw_files_origin(level->files, needs) != BW_ORIGIN_OWN)
        needs = bw_files_overridden_by(level->files, needs);
    bw_bytes bytes;
    if (needs && bw_collector_read(collector, needs, &bytes))
        bw_collect_bytes(collector, needs->name, bw_release_describe(release, needs), bytes);
}

void bw_collect_map_files(bw_collector *collector)
{
    const bw_level *level = collector->level;
    if (strcmp(level->path, level->source) != 0)
        collect_beside_packed_map(collector);
    else if (strcmp(level->path, BW_BUILTIN) != 0)
        collect_beside_loose_map(collector);
    collect_other_side_files(collector);
    collect_pictures(collector);
    collect_lightmaps(collector);
}
