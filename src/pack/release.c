// Loads a map, separates its base game from the rest of its search path, and runs each part of the collection.
#include "base/os.h"
#include "files/stock.h"
#include "image/image.h"
#include "pack/collector.h"

// The .bsp beside a .map, or else `map` itself. NULL on failure.
static const char *compiled_map(bw_release *release, const char *map, bw_error *error)
{
    bw_path_state source = bw_os_stat(map);
    if (!bw_text_ends(bw_text_of(map), ".map") || source.kind != BW_PATH_FILE)
        return map;
    const char *path = bw_release_format(release, "%.*s.bsp", (int)bw_path_stem(bw_text_of(map)).length, map);
    bw_path_state compiled = bw_os_stat(path);
    if (compiled.kind == BW_PATH_MISSING) {
        bw_error_set(error, BW_NOT_FOUND, "%s: no such file; compile %s first", path, map);
        return NULL;
    }
    if (compiled.written_nanoseconds < source.written_nanoseconds)
        bw_notes_add(release->notes, BW_WARNING, "stale-map", path,
                     "%s is older than %s; compile it again to pack the latest changes", path, map);
    return path;
}

static bool check_not_source(const bw_level *level, const char *out, bw_error *error)
{
    return !out || bw_os_stat(out).kind != BW_PATH_FILE || !bw_same_state(bw_os_stat(out), bw_os_stat(level->path)) ||
           bw_fail(error, BW_USAGE, "%s: the map is read from this archive; write to another", out);
}

// In a mod's folder every archive counts as stock, but one that holds this map is an earlier release of it.
static bw_files *create_base_game(const bw_level *level, const char *map_path)
{
    bw_files *game = bw_files_create_stock(level->files);
    bw_file_list releases = {0};
    for (const bw_file *copy = bw_files_find(game, map_path); copy; copy = bw_files_overridden_by(game, copy))
        if (!copy->loose &&
            !bw_names_hold(level->bsp.profile->stock_archives, bw_path_base(bw_text_of(copy->pack)).start))
            BW_PUSH(releases, copy);
    for (uint32_t i = 0; i < releases.count; i++)
        bw_files_exclude(game, releases.items[i]->pack);
    free(releases.items);
    return game;
}

static void collect_map(bw_collector *collector, const char *path)
{
    bw_level *level = collector->level;
    const bw_file *stock = bw_files_find(collector->release->base_game, path);
    if (stock)
        bw_notes_add(collector->release->notes, BW_WARNING, "overrides-stock", path,
                     "the game has a map named %s, and one will override the other; rename it", level->name);
    bw_collect_bytes(collector, path, level->source, level->file);
    level->file = (bw_bytes){0};
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const bw_release_file *)a)->path, ((const bw_release_file *)b)->path);
}

static void sort_files(bw_release_files files)
{
    bw_sort(files.items, files.count, sizeof *files.items, compare_paths);
}

static bool collect(bw_release *release, bw_error *error)
{
    bw_level *level = release->level;
    const char *map_path = bw_release_format(release, "maps/%s.bsp", level->name);
    release->base_game = create_base_game(level, map_path);
    bw_collector collector = {release, level, bw_path_base(bw_text_of(level->name)).start,
                              .stock_materials = bw_materials_create(release->base_game, NULL)};
    collect_map(&collector, map_path);
    bw_collect_surfaces(&collector);
    bw_collect_entities(&collector);
    bw_collect_map_files(&collector);
    bw_collect_arena_entry(&collector);
    if (collector.script.count)
        bw_collect_script(&collector, level->bsp.profile->files.scripts, "shader",
                          bw_release_format(release, "%s", collector.script_sources.items),
                          (bw_text){collector.script.items, collector.script.count});
    sort_files(release->files);
    sort_files(release->stock);
    sort_files(release->missing);

    bw_string_map *sets[] = {&collector.packed,      &collector.stock,  &collector.missing,     &collector.materials,
                             &collector.definitions, &collector.models, &collector.seen_sources};
    for (size_t i = 0; i < BW_COUNT(sets); i++)
        bw_string_map_free(sets[i]);
    free(collector.script.items);
    free(collector.script_sources.items);
    bw_materials_destroy(collector.stock_materials);
    return !bw_collector_stopped(&collector) || bw_fail(error, collector.error.status, "%s", collector.error.message);
}

// The game that was chosen decides what is stock, and an unreadable archive or script may explain what is missing.
static void repeat_loading_notes(bw_release *release)
{
    static const char *const codes[] = {"game-chosen", "bad-archive", "broken-script", "bad-entity-file", NULL};
    for (uint32_t i = 0; i < release->level->loading_note_count; i++) {
        bw_note note = bw_notes_get(release->level->notes, i);
        if (bw_names_hold(codes, note.code))
            bw_notes_add(release->notes, note.severity, note.code, note.subject, "%s", note.message);
    }
}

bw_release *bw_release_collect(bw_level_request request, const char *out, bw_error *error)
{
    bw_release *release = BW_NEW(bw_release, 1);
    release->notes = bw_notes_create();
    release->out = out ? bw_release_format(release, "%s", out) : NULL;
    request.map = compiled_map(release, request.map, error);
    request.with_materials = request.with_collision = request.with_file = true;
    request.excluded_archive = out;
    release->level = request.map ? bw_level_load(&request, error) : NULL;
    if (release->level)
        repeat_loading_notes(release);
    if (release->level && check_not_source(release->level, out, error) && collect(release, error))
        return release;
    bw_release_destroy(release);
    return NULL;
}

void bw_release_destroy(bw_release *release)
{
    if (!release)
        return;
    for (uint32_t i = 0; i < release->files.count; i++)
        free(release->files.items[i].bytes.data);
    free(release->files.items);
    free(release->stock.items);
    free(release->missing.items);
    bw_notes_destroy(release->notes);
    bw_files_destroy(release->base_game);
    bw_level_close(release->level);
    bw_arena_free(&release->arena);
    free(release);
}

void bw_release_add_levelshot(bw_release *release, const uint8_t *rgb)
{
    bw_release_file file = {bw_release_format(release, "%s.jpg", bw_levelshot_name(release)), BW_GENERATED,
                            bw_jpeg_encode(rgb, BW_LEVELSHOT_WIDTH, BW_LEVELSHOT_HEIGHT, 3)};
    BW_PUSH(release->files, file);
    sort_files(release->files);
    release->needs_levelshot = false;
}

bool bw_release_check(const bw_release *release, bw_findings *findings, bw_error *error)
{
    bw_level_request request = {.map = release->out,
                                .base_game = release->base_game,
                                .with_materials = true,
                                .with_collision = true,
                                .cancel = release->level->cancel};
    bw_level *level = bw_level_load(&request, error);
    if (!level)
        return false;
    bw_checker *checker = bw_checker_create(level);
    *findings = bw_checker_run(checker);
    bw_checker_destroy(checker);
    bw_level_close(level);
    return true;
}
