// Loading a level (Quake III: CM_LoadMap and RE_LoadWorldMap). Read from bw_level_load, at the bottom:
//
// 1. Find: map_list.c turns the MAP argument into a location, which is a file or a member of a search path.
// 2. Read: read_bsp parses the lumps and the entities. A .map is compiled first.
// 3. Recognise: assets.c makes the search path, and settles which game's profile holds.
// 4. Build: collision, and at the same time the materials.
#include "level/level.h"

#include "base/limits.h"
#include "base/thread.h"
#include "collision/collision.h"
#include "level/map_location.h"
#include "places/places.h"

static bool is_source(const bw_map_location *location)
{
    return location->kind == BW_FROM_FILE && bw_text_ends(bw_text_of(location->path), ".map");
}

// The bytes of a BSP file. Sets the level's `path`.
static bool read_bsp_bytes(bw_level *level, const bw_map_location *location, const bw_profile *profile, bw_bytes *bytes,
                           bw_error *error)
{
    if (location->kind == BW_FROM_FILE) {
        level->path = bw_format("%s", location->path);
        if (is_source(location)) {
            bw_compiled result = {0};
            if (!bw_compile_at(level, location, profile, (bw_compile_settings){.fast = true, .cancel = level->cancel},
                               &result, error))
                return false;
            level->leak = result.leak;
            level->sources = result.sources;
            *bytes = result.file;
            return true;
        }
        if (bw_os_stat(location->path).kind == BW_PATH_OTHER)
            return bw_fail(error, BW_UNSUPPORTED, "%s: not an ordinary file", location->path);
        return bw_os_read(location->path, BW_LIMIT_FILE_BYTES, bytes, error);
    }
    bw_files *files = bw_files_of_location(location, error);
    if (!files)
        return false;
    const bw_file *file = bw_files_find(files, location->member);
    if (!file)
        return bw_fail(error, BW_NOT_FOUND, "%s: the map is no longer there", location->map.source);
    level->path = bw_file_disk_path(file);
    bw_files_report(files, level->notes);
    file = bw_files_follow_links(files, file, error);
    return file && bw_files_read(level->files, file, BW_LIMIT_FILE_BYTES, bytes, error);
}

// If they pass a limit together, the level does without those that were dropped.
static void parse_source_entities(bw_level *level)
{
    char *text = bw_format("%s%s", level->bsp.entity_text, level->sources.dropped_entities);
    bw_entities_parse(&level->source_entities, text, level->bsp.model_count, NULL);
    free(text);
}

static bool read_bsp(bw_level *level, const bw_map_location *location, const bw_level_request *request, bw_error *error)
{
    bw_bytes bytes;
    if (!read_bsp_bytes(level, location, request->profile, &bytes, error))
        return false;
    bool done = bw_bsp_read(&level->bsp, bytes.data, bytes.size, error) &&
                bw_entities_parse(&level->entities, level->bsp.entity_text, level->bsp.model_count, error);
    if (request->with_file)
        level->file = bytes;
    else
        free(bytes.data);
    if (!done)
        return bw_fail_in(error, "%s", level->source);
    if (is_source(location))
        parse_source_entities(level);
    else
        bw_find_assets(level, location, NULL, request);
    bw_entities_set_play_mode(&level->entities, request->play_mode);
    bw_entities_set_play_mode(&level->source_entities, request->play_mode);
    bw_bsp_set_profile(&level->bsp, bw_files_profile(level->files));
    return true;
}

typedef struct {
    bw_level *level;
    bool plain;
    bw_error *error;
} collision_job;

static void build_collision(void *context)
{
    collision_job *job = context;
    bw_level *level = job->level;
    level->collision = bw_collision_create(&level->bsp, job->error);
    if (!level->collision)
        return;
    if (job->plain)
        bw_collision_use_plain_trace(level->collision);
    level->places = bw_places_create(&level->bsp, &level->entities, level->collision);
    uint32_t left_out = bw_places_standing(level->places)->movers_left_out;
    if (left_out)
        bw_notes_add(level->notes, BW_WARNING, "mover-limit", level->name,
                     "%s: has %u solid models; those after the first %d are left out", level->source,
                     BW_LIMIT_MOVERS + left_out, BW_LIMIT_MOVERS);
}

// Collision and materials need nothing of each other, so they are prepared in parallel.
static bool build_collision_and_materials(bw_level *level, const bw_level_request *request, bw_error *error)
{
    collision_job job = {level, request->plain, error};
    bw_thread *thread = NULL;
    if (request->with_collision && request->with_materials)
        thread = bw_thread_start(build_collision, &job);
    else if (request->with_collision)
        build_collision(&job);
    if (request->with_materials && !level->materials)
        level->materials = bw_materials_create(level->files, level->notes);
    bw_thread_join(thread);
    return !request->with_collision || level->collision || bw_fail_in(error, "%s", level->source);
}

static void watch_map(const bw_map_location *location, bw_watch *watch)
{
    if (location->kind == BW_FROM_FILE) {
        bw_watch_file(watch, location->path, bw_os_stat(location->path));
        return;
    }
    // Looking it up through a watched path also watches for a copy that would outrank it.
    bw_files *files = bw_files_create(NULL), *containing = bw_files_of_location(location, NULL);
    bw_files_set_watch(files, watch);
    if (containing)
        bw_files_add_shared(files, containing);
    const bw_file *file = bw_files_find(files, location->member);
    char *path = file ? bw_file_disk_path(file) : NULL;
    if (path)
        bw_watch_file(watch, path, bw_os_stat(path));
    free(path);
    bw_files_destroy(files);
}

bw_level *bw_map_list_load(bw_map_list *maps, uint32_t index, const bw_level_request *request, bw_error *error)
{
    const bw_map_location *location = &maps->locations.items[index];
    bw_level *level = BW_NEW(bw_level, 1);
    level->name = bw_format("%s", location->map.name);
    level->source = bw_format("%s", location->map.source);
    level->notes = bw_notes_create();
    level->cancel = request->cancel;
    // Broken archives beside the map matter only to one who wants their assets.
    level->files = bw_files_create(request->with_materials || is_source(location) ? level->notes : NULL);
    bw_files_set_watch(level->files, request->watch);
    if (request->excluded_archive)
        bw_files_exclude(level->files, request->excluded_archive);
    if (request->watch)
        watch_map(location, request->watch);
    if (location->kind == BW_FROM_GAME) {
        level->game = bw_format("%s", location->map.game);
        if (!maps->paths.given)
            bw_notes_add(level->notes, BW_NOTE, "game-chosen", level->game, "%s is from %s (%s)", level->name,
                         level->game, level->source);
    }
    if (read_bsp(level, location, request, error) && build_collision_and_materials(level, request, error)) {
        level->loading_note_count = bw_notes_count(level->notes);
        return level;
    }
    bw_level_close(level);
    return NULL;
}

bw_level *bw_level_load(const bw_level_request *request, bw_error *error)
{
    bw_map_list *maps = bw_map_list_create(request->games, request->game_count, error);
    if (!maps)
        return NULL;
    bw_map_list_set_builtin(maps, request->builtin);
    bool found = bw_map_list_add_one(maps, request->map, error);
    bw_level *level = found ? bw_map_list_load(maps, 0, request, error) : NULL;
    bw_map_list_destroy(maps);
    return level;
}

void bw_level_close(bw_level *level)
{
    if (!level)
        return;
    bw_places_destroy(level->places);
    bw_collision_destroy(level->collision);
    if (level->materials)
        bw_materials_destroy(level->materials);
    bw_files_destroy(level->files);
    bw_notes_destroy(level->notes);
    bw_entities_free(&level->entities);
    bw_entities_free(&level->source_entities);
    bw_source_map_free(&level->sources);
    bw_bsp_free(&level->bsp);
    free(level->leak.points);
    free(level->file.data);
    free(level->name);
    free(level->source);
    free(level->path);
    free(level->game);
    free(level);
}
