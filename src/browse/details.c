#include "browse/details.h"

#include "base/limits.h"
#include "browse/cache.h"
#include "level/map_location.h"
#include "level/recognise.h"

/// A level that has only its name and its own files, until read_bsp.
typedef struct {
    bw_level level;
    const bw_file *member; ///< NULL for a loose map
    char *folder;          ///< the data folder that it lies in
    uint32_t game;         ///< the game that has that folder, or BW_NONE
} opened_map;

bw_map_reader bw_map_reader_create(const char *const *games, uint32_t game_count, bool cached)
{
    bw_map_reader reader = {.cache = cached ? bw_thumbnail_folder() : NULL};
    bw_search_paths_init(&reader.paths, games, game_count, NULL);
    return reader;
}

void bw_map_reader_free(bw_map_reader *reader)
{
    bw_search_paths_free(&reader->paths);
    free(reader->cache);
}

static bool is_source(const bw_found_map *map)
{
    return bw_text_ends(bw_text_of(map->path), ".map");
}

static const bw_file *find_member(bw_files *files, const char *source)
{
    const bw_file *member = NULL;
    bw_file_list list = bw_files_list(files, "", ".bsp");
    for (uint32_t i = 0; i < list.count && !member; i++) {
        char *described = bw_file_describe(list.items[i]);
        member = strcmp(described, source) == 0 ? list.items[i] : NULL;
        free(described);
    }
    free(list.items);
    return member;
}

static char *data_folder_of(const char *path)
{
    static const char *const below[] = {"mp", "maps"};
    char *folder = bw_folder_of(path);
    for (size_t i = 0; i < BW_COUNT(below); i++) {
        if (bw_text_is(bw_path_base(bw_text_of(folder)), below[i])) {
            char *parent = bw_folder_of(folder);
            free(folder);
            folder = parent;
        }
    }
    return folder;
}

// The archives beside a download are left out, since there may be thousands. Call close_map even after a failure.
static bool open_map(bw_map_reader *reader, const bw_found_map *map, opened_map *opened, bw_error *error)
{
    bool is_loose = strcmp(map->path, map->source) == 0;
    *opened = (opened_map){.level = {.name = map->name, .files = bw_files_create(NULL)},
                           .folder = is_loose ? data_folder_of(map->path) : bw_folder_of(map->path)};
    opened->game = bw_search_paths_game_at(&reader->paths, opened->folder);
    bw_files *own = is_loose ? bw_files_of_folder(&reader->paths, opened->folder)
                             : bw_files_of_archive(&reader->paths, map->path, error);
    if (!own)
        return false;
    bw_files_add_shared(opened->level.files, own);
    opened->member = is_loose ? NULL : find_member(own, map->source);
    if (opened->game != BW_NONE)
        bw_files_add_shared(opened->level.files, bw_files_of_game(&reader->paths, opened->game));
    return is_loose || opened->member || bw_fail(error, BW_NOT_FOUND, "%s: the map is no longer there", map->source);
}

static void close_map(opened_map *opened)
{
    bw_entities_free(&opened->level.entities);
    bw_bsp_free(&opened->level.bsp);
    bw_files_destroy(opened->level.files);
    free(opened->folder);
}

static bool read_bsp(const bw_found_map *map, opened_map *opened, bw_error *error)
{
    bw_level *level = &opened->level;
    bw_bytes bytes;
    if (opened->member ? !bw_files_read(level->files, opened->member, BW_LIMIT_FILE_BYTES, &bytes, error)
                       : !bw_os_read(map->path, BW_LIMIT_FILE_BYTES, &bytes, error))
        return false;
    bool done = bw_bsp_read(&level->bsp, bytes.data, bytes.size, error) &&
                bw_entities_parse(&level->entities, level->bsp.entity_text, level->bsp.model_count, error);
    free(bytes.data);
    return done || bw_fail_in(error, "%s", map->source);
}

static const bw_profile *recognise(const bw_map_reader *reader, const opened_map *opened)
{
    bw_map_evidence evidence = {
        .level = &opened->level,
        .pack = opened->member ? opened->member->pack : NULL,
        .folder = opened->folder,
        .installed = opened->game == BW_NONE ? NULL : reader->paths.games.items[opened->game].profile,
    };
    return bw_settle_profile(bw_recognise_game(&evidence), &opened->level.bsp);
}

bw_map_details bw_read_map_details(bw_map_reader *reader, const bw_found_map *map)
{
    bw_map_details details = {0};
    if (is_source(map))
        return (bw_map_details){.game = "Map source"};
    if (bw_cache_read_details(reader->cache, map, &details))
        return details;
    bw_path_state state = bw_os_stat(map->path);
    opened_map opened;
    bw_error error;
    if (open_map(reader, map, &opened, &error) && read_bsp(map, &opened, &error)) {
        bw_printable(details.game, sizeof details.game, bw_text_of(recognise(reader, &opened)->title));
        bw_describe_level(&opened.level, opened.member ? opened.member->pack : NULL, &details);
        bw_cache_write_details(reader->cache, map, state, &details);
    } else {
        bw_printable(details.problem, sizeof details.problem, bw_text_of(error.message));
    }
    close_map(&opened);
    return details;
}

// A box filter. Games stretch a levelshot over the screen, so its own shape is not kept.
static bw_image resample(bw_image image)
{
    bw_image small = {bw_alloc((size_t)BW_PREVIEW_WIDTH * BW_PREVIEW_HEIGHT, 4), BW_PREVIEW_WIDTH, BW_PREVIEW_HEIGHT,
                      1};
    uint8_t *out = small.pixels;
    for (uint32_t y = 0; y < small.height; y++) {
        uint32_t top = y * image.height / small.height, rows = BW_MAX((y + 1) * image.height / small.height - top, 1);
        for (uint32_t x = 0; x < small.width; x++, out += 4) {
            uint32_t left = x * image.width / small.width, sums[3] = {0};
            uint32_t columns = BW_MAX((x + 1) * image.width / small.width - left, 1);
            for (uint32_t row = top; row < top + rows; row++)
                for (uint32_t column = left; column < left + columns; column++)
                    for (size_t channel = 0; channel < 3; channel++)
                        sums[channel] += image.pixels[4 * ((size_t)row * image.width + column) + channel];
            for (size_t channel = 0; channel < 3; channel++)
                out[channel] = (uint8_t)(sums[channel] / (rows * columns));
            out[3] = UINT8_MAX;
        }
    }
    return small;
}

static bool read_levelshot(const bw_level *level, bw_image *preview)
{
    // Quake III, DarkPlaces, Quake Live and Daemon.
    static const char *const folders[] = {"levelshots", "maps", "levelshots/preview", NULL};
    for (size_t i = 0; i < BW_COUNT(folders); i++) {
        char *name = folders[i] ? bw_format("%s/%s.jpg", folders[i], level->name)
                                : bw_format("meta/%s/%s.jpg", level->name, level->name);
        const bw_file *file = bw_image_find(level->files, name);
        free(name);
        bw_image image;
        if (file && bw_image_load(level->files, file, false, &image, NULL)) {
            *preview = resample(image);
            free(image.pixels);
            return true;
        }
    }
    return false;
}

bw_image bw_read_map_preview(bw_map_reader *reader, const bw_found_map *map)
{
    bw_image preview = {0};
    opened_map opened;
    if (open_map(reader, map, &opened, NULL) && !read_levelshot(&opened.level, &preview) && !is_source(map) &&
        !bw_cache_read_plan(reader->cache, map, &preview) && read_bsp(map, &opened, NULL)) {
        bw_bsp_set_profile(&opened.level.bsp, recognise(reader, &opened));
        preview = bw_draw_plan(&opened.level.bsp);
        bw_cache_write_plan(reader->cache, map, preview);
    }
    close_map(&opened);
    return preview;
}
