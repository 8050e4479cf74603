#include "level/compile_map.h"

#include "base/limits.h"
#include "level/map_location.h"

static bool read_source(const char *path, bw_map_file *source, bw_error *error)
{
    bw_bytes bytes;
    if (bw_os_stat(path).kind == BW_PATH_OTHER)
        return bw_fail(error, BW_UNSUPPORTED, "%s: not an ordinary file", path);
    if (!bw_os_read(path, BW_LIMIT_TEXT_BYTES, &bytes, error))
        return false;
    bw_decode_text(&bytes);
    bool done = bw_map_file_read(source, bw_text_of_bytes(bytes), error);
    free(bytes.data);
    return done || bw_fail_in(error, "%s", path);
}

bool bw_compile_at(bw_level *level, const bw_map_location *location, const bw_profile *profile,
                   bw_compile_settings settings, bw_compiled *result, bw_error *error)
{
    bw_map_file source;
    if (!read_source(location->path, &source, error))
        return false;
    if (!bw_cancelled(settings.cancel))
        bw_find_assets(level, location, &source, &(bw_level_request){.profile = profile, .with_materials = true});
    if (!bw_cancelled(settings.cancel)) {
        level->materials = bw_materials_create(level->files, level->notes);
        bw_materials_suggest_names(level->materials);
    }
    bw_compile_options options = {location->path, level->files, level->materials, level->notes, settings};
    bool done = bw_compile(&source, &options, result, error);
    bw_map_file_free(&source);
    return done || bw_fail_in(error, "%s", location->path);
}

bool bw_compile_file(const bw_level_request *request, bw_compile_settings settings, bw_notes *notes,
                     bw_compiled *result, bw_error *error)
{
    *result = (bw_compiled){0};
    bw_search_paths paths;
    if (!bw_search_paths_init(&paths, request->games, request->game_count, error))
        return false;
    bw_level *level = BW_NEW(bw_level, 1);
    level->name = bw_text_copy(bw_path_stem(bw_path_base(bw_text_of(request->map))));
    level->notes = notes;
    level->files = bw_files_create(notes);
    bw_map_location location = {&paths, BW_FROM_FILE, request->map, .map = {level->name, NULL, request->map}};
    bool done = bw_compile_at(level, &location, request->profile, settings, result, error);
    level->notes = NULL;
    bw_level_close(level);
    bw_search_paths_free(&paths);
    return done;
}
