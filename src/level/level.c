#include "level/level.h"

#include "base/limits.h"
#include "base/thread.h"
#include "collision/collision.h"
#include "level/map_location.h"
#include "places/places.h"

enum { MAX_NAMES_SHOWN = 8 };

bw_files *bw_origin_files(bw_library *library, const bw_origin *origin, bw_error *error)
{
    if (origin->kind == BW_FROM_ARCHIVE)
        return bw_library_archive(library, origin->path, error);
    if (origin->kind == BW_FROM_BUILTIN)
        return bw_library_builtin(library, error);
    if (origin->kind == BW_FROM_FOLDER)
        return bw_library_folder(library, origin->path);
    return bw_library_game(library, origin->game);
}

static bool compile_map(bw_level *level, bw_library *library, const bw_origin *origin, bw_bytes *bytes, bw_error *error)
{
    bw_compiled result;
    if (!bw_origin_compile(level, library, origin, (bw_compile_settings){.fast = true}, &result, error))
        return false;
    level->leak = result.leak;
    *bytes = result.file;
    return true;
}

// The bytes of a BSP file. Sets the level's `path`.
static bool fetch_map(bw_level *level, bw_library *library, const bw_origin *origin, bw_bytes *bytes, bw_error *error)
{
    if (origin->kind == BW_FROM_FILE) {
        level->path = bw_format("%s", origin->path);
        if (bw_text_ends(bw_text_of(origin->path), ".map"))
            return compile_map(level, library, origin, bytes, error);
        if (bw_os_stat(origin->path).kind == BW_PATH_OTHER)
            return bw_fail(error, BW_UNSUPPORTED, "%s: not an ordinary file", origin->path);
        return bw_os_read(origin->path, BW_LIMIT_FILE_BYTES, bytes, error);
    }
    bw_files *files = bw_origin_files(library, origin, error);
    if (!files)
        return false;
    const bw_file *file = bw_files_find(files, origin->member);
    if (!file)
        return bw_fail(error, BW_NOT_FOUND, "%s: the map is no longer there", origin->map.source);
    level->path = bw_file_disk_path(file);
    bw_files_report(files, level->notes);
    return bw_files_read(level->files, file, BW_LIMIT_FILE_BYTES, bytes, error);
}

static bool read_map(bw_level *level, bw_library *library, const bw_origin *origin, bw_error *error)
{
    bw_bytes bytes;
    if (!fetch_map(level, library, origin, &bytes, error))
        return false;
    bool done = bw_bsp_read(&level->bsp, bytes.data, bytes.size, error) &&
                bw_entities_parse(&level->entities, level->bsp.entity_text, level->bsp.model_count, error);
    free(bytes.data);
    return done || bw_fail_in(error, "%s", level->source);
}

typedef struct {
    bw_level *level;
    bw_error *error;
} collision_job;

static void build_collision(void *context)
{
    collision_job *job = context;
    bw_level *level = job->level;
    level->collision = bw_collision_create(&level->bsp, job->error);
    if (!level->collision)
        return;
    level->places = bw_places_create(&level->bsp, &level->entities, level->collision);
    uint32_t left_out = bw_places_standing(level->places)->movers_left_out;
    if (left_out)
        bw_notes_add(level->notes, BW_WARNING, "mover-limit", level->name,
                     "%s: has %u solid models; those after the first %d are left out", level->source,
                     BW_LIMIT_MOVERS + left_out, BW_LIMIT_MOVERS);
}

// Collision and assets need only the map, so they are prepared side by side.
static bool prepare(bw_level *level, bw_library *library, const bw_origin *origin, const bw_level_request *request,
                    bw_error *error)
{
    collision_job job = {level, error};
    bw_thread *thread = NULL;
    if (request->with_collision && request->with_materials)
        thread = bw_thread_start(build_collision, &job);
    else if (request->with_collision)
        build_collision(&job);
    if (request->with_materials && !level->materials)
        bw_find_assets(level, library, origin, NULL);
    bw_thread_join(thread);
    return !request->with_collision || level->collision || bw_fail_in(error, "%s", level->source);
}

static void watch_map(bw_library *library, const bw_origin *origin, bw_watch *watch)
{
    if (origin->kind == BW_FROM_FILE) {
        bw_watch_file(watch, origin->path, bw_os_stat(origin->path));
        return;
    }
    // Seeking it through a watched path also watches for a copy that would outrank it.
    bw_files *files = bw_files_create(NULL), *home = bw_origin_files(library, origin, NULL);
    bw_files_set_watch(files, watch);
    if (home)
        bw_files_add_shared(files, home);
    const bw_file *file = bw_files_find(files, origin->member);
    char *path = file ? bw_file_disk_path(file) : NULL;
    if (path)
        bw_watch_file(watch, path, bw_os_stat(path));
    free(path);
    bw_files_destroy(files);
}

bw_level *bw_origin_load(bw_library *library, const bw_origin *origin, const bw_level_request *request, bw_error *error)
{
    bw_level *level = BW_NEW(bw_level, 1);
    level->name = bw_format("%s", origin->map.name);
    level->source = bw_format("%s", origin->map.source);
    level->notes = bw_notes_create();
    level->files = bw_files_create(level->notes);
    bw_files_set_watch(level->files, request->watch);
    if (request->watch)
        watch_map(library, origin, request->watch);
    if (origin->kind == BW_FROM_GAME) {
        level->game = bw_format("%s", origin->map.game);
        if (!library->given)
            bw_notes_add(level->notes, BW_NOTE, "game-chosen", level->game, "%s is from %s (%s)", level->name,
                         level->game, level->source);
    }
    if (read_map(level, library, origin, error) && prepare(level, library, origin, request, error)) {
        level->loading_note_count = bw_notes_count(level->notes);
        return level;
    }
    bw_level_close(level);
    return NULL;
}

static bool check_one_map(const bw_map_list *collection, const char *argument, bw_error *error)
{
    uint32_t count = bw_map_list_count(collection);
    if (count == 1)
        return true;
    bw_buffer names = {0};
    for (uint32_t i = 0; i < BW_MIN(count, MAX_NAMES_SHOWN); i++)
        bw_buffer_print(&names, "%s%s", i ? ", " : "", bw_map_list_entry(collection, i).name);
    const char *example = bw_map_list_entry(collection, 0).name, *more = count > MAX_NAMES_SHOWN ? "..." : "";
    if (bw_os_stat(argument).kind == BW_PATH_FOLDER)
        bw_error_set(error, BW_USAGE, "%s: the folder holds %u maps (%s%s); choose one, as in %s", argument, count,
                     names.items, more, bw_map_list_entry(collection, 0).source);
    else
        bw_error_set(error, BW_USAGE, "%s: the archive holds %u maps (%s%s); choose one, as in %s:%s", argument, count,
                     names.items, more, argument, example);
    free(names.items);
    return false;
}

bw_level *bw_level_load(const bw_level_request *request, bw_error *error)
{
    bw_level *level = NULL;
    bw_map_list *collection = bw_map_list_create(request->games, request->game_count, error);
    if (collection)
        bw_map_list_set_builtin(collection, request->builtin);
    if (collection && bw_map_list_add(collection, request->map, error) &&
        check_one_map(collection, request->map, error))
        level = bw_map_list_load(collection, 0, request, error);
    bw_map_list_destroy(collection);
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
    bw_bsp_free(&level->bsp);
    free(level->leak.points);
    free(level->name);
    free(level->source);
    free(level->path);
    free(level->game);
    free(level);
}
