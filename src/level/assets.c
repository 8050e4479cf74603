// Builds a level's search path, and settles its profile. From the highest priority down, the path has the map's own
// archive, the folder that it is in, and a game. If the user named no game, it is the one that the map lies in, or else
// an installed one that choose_game.c picks.
#include "base/limits.h"
#include "files/stock.h"
#include "level/choose_game.h"
#include "level/map_location.h"

/// The directories around a map.
typedef struct {
    char *pack;   ///< its own archive or unpacked archive, or NULL
    char *folder; ///< the one that holds its maps/ or its pack
} map_dirs;

char *bw_folder_of(const char *path)
{
    bw_text folder = bw_path_folder(bw_text_of(path));
    return folder.length ? bw_text_copy(folder) : bw_format(".");
}

// If `match` accepts the name of `*folder` or of its real path, returns that path and moves `*folder` to its parent.
static char *go_up_if(char **folder, bool (*match)(bw_text name))
{
    char *left = match(bw_path_base(bw_text_of(*folder))) ? bw_format("%s", *folder) : bw_os_real_path(*folder);
    if (!left || !match(bw_path_base(bw_text_of(left)))) {
        free(left);
        return NULL;
    }
    free(*folder);
    *folder = bw_folder_of(left);
    return left;
}

static bool is_maps_folder(bw_text name)
{
    return bw_text_is(name, "maps");
}

static bool is_multiplayer_folder(bw_text name)
{
    return bw_text_is(name, "mp");
}

static map_dirs find_map_dirs(const bw_map_location *location)
{
    if (location->kind == BW_FROM_GAME)
        return (map_dirs){NULL, bw_format("%s", location->paths->games.items[location->game].folders.items[0])};
    if (location->kind == BW_FROM_FOLDER) {
        char *folder = bw_format("%s", location->path), *pack = go_up_if(&folder, bw_is_package);
        return (map_dirs){pack, folder};
    }
    map_dirs found = {NULL, bw_folder_of(location->path)};
    if (location->kind == BW_FROM_ARCHIVE) {
        found.pack = bw_format("%s", location->path);
    } else {
        if (bw_text_starts(bw_text_of(location->map.name), "mp/"))
            free(go_up_if(&found.folder, is_multiplayer_folder));
        free(go_up_if(&found.folder, is_maps_folder));
        found.pack = go_up_if(&found.folder, bw_is_unpacked_archive);
    }
    return found;
}

static void add_map_dirs(bw_files *files, const bw_map_location *location, map_dirs dirs)
{
    const bw_files *archive = location->kind == BW_FROM_ARCHIVE ? bw_files_of_location(location, NULL) : NULL;
    if (archive)
        bw_files_add_shared(files, archive);
    else if (dirs.pack)
        bw_files_add_folder(files, dirs.pack);
    bw_files_add_shared(files, bw_files_of_folder(location->paths, dirs.folder));
}

// The real pack of a map that was found on a search path, which may be an archive inside the one that was named.
static const char *pack_of(const bw_map_location *location, map_dirs dirs)
{
    bw_files *files = location->member ? bw_files_of_location(location, NULL) : NULL;
    const bw_file *file = files ? bw_files_find(files, location->member) : NULL;
    return file && !(file->loose && dirs.pack) ? file->pack : dirs.pack;
}

// Adds all that needs no guess. Returns the installed game that the map lies in, or BW_NONE.
static uint32_t add_known_files(bw_level *level, const bw_map_location *location, map_dirs dirs)
{
    bw_search_paths *paths = location->paths;
    uint32_t game = paths->given ? BW_NONE : bw_search_paths_game_at(paths, dirs.folder);
    // A game does not read a zip in its folder, so that is added all the same.
    if (location->kind != BW_FROM_GAME &&
        (game == BW_NONE || (dirs.pack && bw_text_ends(bw_text_of(dirs.pack), ".zip"))))
        add_map_dirs(level->files, location, dirs);
    if (location->kind == BW_FROM_GAME && !paths->given)
        game = location->game;
    for (uint32_t i = 0; i < paths->games.count; i++)
        if (paths->given || i == game)
            bw_files_add_shared(level->files, bw_files_of_game(paths, i));
    return game;
}

// Returns the installed game whose files are still to be added, if there is one.
static bw_game_choice recognise(bw_level *level, const bw_map_location *location, map_dirs dirs, const char *pack,
                                const bw_map_file *source, const bw_level_request *request)
{
    bw_search_paths *paths = location->paths;
    uint32_t home = add_known_files(level, location, dirs);
    bw_map_evidence evidence = {level,
                                source,
                                pack,
                                dirs.folder,
                                home == BW_NONE ? NULL : paths->games.items[home].profile,
                                paths->given ? &paths->games : NULL};
    const bw_profile *profile = request->profile ? request->profile : bw_recognise_game(&evidence);

    // Without other signs the assets tell the game, so they are compared even if they are not wanted.
    bw_game_choice choice = {.game = BW_NONE};
    if (home == BW_NONE && !paths->given && (request->with_materials || !profile))
        choice = bw_choose_game(&evidence, paths, profile, request->with_materials ? level->notes : NULL);
    if (!profile && choice.related)
        profile = paths->games.items[choice.game].profile;
    bw_files_set_profile(level->files, request->profile ? profile : bw_settle_profile(profile, &level->bsp));

    uint32_t game = paths->given ? 0 : home != BW_NONE ? home : choice.game;
    if (!level->game && game != BW_NONE)
        level->game = bw_format("%s", paths->games.items[game].name);
    return choice;
}

// Of the packages, only the map's own is sure to be loaded: another may be another version of the map.
static const bw_file *find_entity_file(const bw_level *level, const char *pack)
{
    char *name = bw_format("maps/%s.ent", level->name);
    bw_text own = bw_path_base(bw_text_of(pack ? pack : ""));
    const bw_file *file = bw_files_find(level->files, name);
    while (file && bw_is_package(bw_text_of(file->pack)) && !bw_text_equal(bw_path_base(bw_text_of(file->pack)), own))
        file = bw_files_overridden_by(level->files, file);
    free(name);
    return file;
}

static bool read_entity_file(bw_level *level, const bw_file *file, bw_entities *entities, bw_error *error)
{
    bw_bytes bytes;
    if (!bw_files_read(level->files, file, BW_LIMIT_ENTITY_BYTES, &bytes, error))
        return false;
    bw_decode_text(&bytes);
    bool done = bw_entities_parse(entities, (const char *)bytes.data, level->bsp.model_count, error);
    free(bytes.data);
    if (done && !bw_worldspawn(entities)->pair_count) {
        bw_entities_free(entities);
        done = bw_fail(error, BW_CORRUPT, "it has no worldspawn");
    }
    char *path = bw_file_describe(file);
    if (!done)
        bw_error_prefix(error, "%s", path);
    free(path);
    return done;
}

static void replace_entities(bw_level *level, const char *pack)
{
    const bw_file *file = find_entity_file(level, pack);
    bw_entities entities;
    bw_error error;
    if (file && read_entity_file(level, file, &entities, &error)) {
        bw_entities_free(&level->entities);
        level->entities = entities;
    } else if (file) {
        bw_notes_add(level->notes, BW_WARNING, "bad-entity-file", file->name, "%s; the map's own entities are used",
                     error.message);
    }
}

static void locate_stock(bw_files *files, bw_search_paths *paths, const char *folder, const char *pack, uint32_t chosen)
{
    uint32_t game = paths->given ? 0 : chosen != BW_NONE ? chosen : bw_search_paths_game_at(paths, folder);
    uint32_t count = paths->given ? paths->games.count : game != BW_NONE;
    bw_files_locate_stock(files, count ? &paths->games.items[game] : NULL, count, folder, pack);
}

void bw_find_assets(bw_level *level, const bw_map_location *location, const bw_map_file *source,
                    const bw_level_request *request)
{
    if (location->kind == BW_FROM_BUILTIN) {
        bw_files_add_shared(level->files, bw_files_of_location(location, NULL));
        bw_files_set_profile(level->files, request->profile ? request->profile : BW_DEFAULT_PROFILE);
        return;
    }
    if (request->base_game) {
        bw_files_add_shared(level->files, bw_files_of_location(location, NULL));
        bw_files_add_stock(level->files, request->base_game, location->path);
        if (bw_files_profile(level->files)->files.entity_files)
            replace_entities(level, location->path);
        return;
    }
    map_dirs dirs = find_map_dirs(location);
    // Mounting the map's folder may drop the search path that this name belongs to.
    const char *found = pack_of(location, dirs);
    char *pack = found ? bw_format("%s", found) : NULL;
    bw_game_choice choice = recognise(level, location, dirs, pack, source, request);
    if (!source && bw_files_profile(level->files)->files.entity_files)
        replace_entities(level, pack);
    if (request->with_materials) {
        if (choice.game != BW_NONE && choice.related)
            bw_files_add_shared(level->files, bw_files_of_game(location->paths, choice.game));
        else if (choice.game != BW_NONE)
            bw_files_add_fallback(level->files, bw_files_of_game(location->paths, choice.game));
        bw_files_select_packages(level->files, pack);
        locate_stock(level->files, location->paths, dirs.folder, pack, choice.game);
    }
    free(pack);
    free(dirs.pack);
    free(dirs.folder);
}
