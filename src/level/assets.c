// Builds the search path for a level's assets. From the highest priority down: the map's own archive, the folder that
// it is in, and a game. If the user named no game, it is the one that the map lies in, or else the installed game that
// has most of the map's materials.
#include "base/bitset.h"
#include "level/map_location.h"

/// The directories around a map that was given by its path.
typedef struct {
    char *pack;   ///< its own archive or NAME.pk3dir, or NULL
    char *folder; ///< the one that holds its maps/ or its pack
} map_dirs;

static char *folder_of(const char *path)
{
    bw_text folder = bw_path_folder(bw_text_of(path));
    return folder.length ? bw_text_copy(folder) : bw_format(".");
}

// If `match` accepts the name of `*folder` or of its real path, returns that path and moves `*folder` to its parent.
static char *go_up_if(char **folder, bool (*match)(bw_text name, const char *pattern), const char *pattern)
{
    char *left =
        match(bw_path_base(bw_text_of(*folder)), pattern) ? bw_format("%s", *folder) : bw_os_real_path(*folder);
    if (!left || !match(bw_path_base(bw_text_of(left)), pattern)) {
        free(left);
        return NULL;
    }
    free(*folder);
    *folder = folder_of(left);
    return left;
}

static map_dirs find_map_dirs(const bw_map_location *location)
{
    if (location->kind == BW_FROM_FOLDER)
        return (map_dirs){NULL, bw_format("%s", location->path)};
    map_dirs found = {NULL, folder_of(location->path)};
    if (location->kind == BW_FROM_ARCHIVE) {
        found.pack = bw_format("%s", location->path);
    } else {
        free(go_up_if(&found.folder, bw_text_is, "maps"));
        found.pack = go_up_if(&found.folder, bw_text_ends, ".pk3dir");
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

typedef BW_ARRAY(const char *) name_list;

static name_list drawn_names(const bw_bsp *bsp)
{
    name_list names = {0};
    uint64_t *seen = BW_NEW(uint64_t, bw_bitset_words(bsp->shader_count));
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_face *face = &bsp->faces[i];
        const bw_shader *shader = &bsp->shaders[face->shader];
        if (face->type != BW_FACE_FLARE && !(shader->surface_flags & BW_SURFACE_NO_DRAW) &&
            !bw_bit_test(seen, face->shader)) {
            bw_bit_set(seen, face->shader);
            BW_PUSH(names, shader->name);
        }
    }
    free(seen);
    return names;
}

static name_list source_names(const bw_map_file *source)
{
    name_list names = {0};
    for (uint32_t i = 0; i < source->materials.count; i++)
        if (!bw_text_starts(bw_text_of(source->materials.items[i]), "textures/common/"))
            BW_PUSH(names, source->materials.items[i]);
    return names;
}

static uint32_t count_resolved(const bw_files *own, const bw_files *game, name_list names)
{
    bw_files *files = bw_files_create(NULL);
    bw_files_add_shared(files, own);
    bw_files_add_shared(files, game);
    bw_materials *materials = bw_materials_create(files, NULL);
    uint32_t count = 0;
    for (uint32_t i = 0; i < names.count; i++)
        count += bw_material_named(materials, names.items[i])->kind != BW_MATERIAL_FALLBACK;
    bw_materials_destroy(materials);
    bw_files_destroy(files);
    return count;
}

// Whether the folder is named as the game's own is, as a copy or a folder of links would be. "data" says too little.
static bool is_named_for(const bw_game_data *game, const char *folder)
{
    char *real = bw_os_real_path(folder);
    bw_text name = bw_path_base(bw_text_of(real ? real : folder));
    bool is_named = false;
    for (uint32_t i = 0; i < game->folders.count && !bw_text_is(name, "data"); i++)
        is_named |= bw_text_equal(name, bw_path_base(bw_text_of(game->folders.items[i])));
    free(real);
    return is_named;
}

// The one installed game that the folder is named for, or BW_NONE.
static uint32_t game_named_like(bw_search_paths *paths, const char *folder)
{
    uint32_t found = BW_NONE, count = 0;
    for (uint32_t game = 0; game < bw_search_paths_game_count(paths); game++)
        if (is_named_for(&paths->games.items[game], folder))
            found = game, count++;
    return count == 1 ? found : BW_NONE;
}

// The installed game that resolves most of the map's names, the earliest of equals; BW_NONE if there is no game.
static uint32_t choose_game(bw_level *level, bw_search_paths *paths, const bw_map_file *source)
{
    uint32_t games = bw_search_paths_game_count(paths), best = games ? 0 : BW_NONE, most = 0;
    if (games == 1)
        bw_notes_add(level->notes, BW_NOTE, "game-chosen", paths->games.items[0].name,
                     "%s takes its assets from %s, the only game found", level->name, paths->games.items[0].name);
    if (games < 2)
        return best;
    name_list names = source ? source_names(source) : drawn_names(&level->bsp);
    for (uint32_t game = 0; game < games && most < names.count; game++) {
        uint32_t resolved = count_resolved(level->files, bw_files_of_game(paths, game), names);
        if (resolved > most)
            best = game, most = resolved;
    }
    const char *name = paths->games.items[best].name;
    bw_notes_add(level->notes, BW_NOTE, "game-chosen", name,
                 "%s takes its assets from %s, with which %u of its %u materials are found", level->name, name, most,
                 names.count);
    free(names.items);
    return best;
}

// Returns the one installed game to add below, or BW_NONE.
static uint32_t add_own_files(bw_level *level, const bw_map_location *location, const bw_map_file *source)
{
    if (location->kind == BW_FROM_GAME)
        return location->game;
    bw_search_paths *paths = location->paths;
    map_dirs dirs = find_map_dirs(location);
    uint32_t game = paths->given ? BW_NONE : bw_search_paths_game_at(paths, dirs.folder);
    // A game does not read a zip in its folder, so that is added all the same.
    if (game == BW_NONE || (dirs.pack && bw_text_ends(bw_text_of(dirs.pack), ".zip")))
        add_map_dirs(level->files, location, dirs);
    if (game == BW_NONE && !paths->given)
        game = game_named_like(paths, dirs.folder);
    free(dirs.pack);
    free(dirs.folder);
    return game != BW_NONE || paths->given ? game : choose_game(level, paths, source);
}

static void add_own_files_and_games(bw_level *level, const bw_map_location *location, const bw_map_file *source)
{
    bw_search_paths *paths = location->paths;
    uint32_t game = add_own_files(level, location, source);
    if (paths->given) {
        for (uint32_t i = 0; i < paths->games.count; i++)
            bw_files_add_shared(level->files, bw_files_of_game(paths, i));
        game = 0;
    } else if (game != BW_NONE) {
        bw_files_add_shared(level->files, bw_files_of_game(paths, game));
    }
    if (!level->game && game != BW_NONE)
        level->game = bw_format("%s", paths->games.items[game].name);
}

void bw_find_assets(bw_level *level, const bw_map_location *location, const bw_map_file *source)
{
    if (location->kind == BW_FROM_BUILTIN)
        bw_files_add_shared(level->files, bw_files_of_location(location, NULL));
    else
        add_own_files_and_games(level, location, source);
    level->materials = bw_materials_create(level->files, level->notes);
}
