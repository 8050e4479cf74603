#include "level/search_paths.h"

#include "level/level.h"

bool bw_search_paths_init(bw_search_paths *paths, const char *const *folders, uint32_t count, bw_error *error)
{
    *paths = (bw_search_paths){.given = count > 0, .games_known = count > 0};
    for (uint32_t i = 0; i < count; i++) {
        if (!bw_os_check_access(folders[i], error))
            return false;
        bw_path_kind kind = bw_os_stat(folders[i]).kind;
        if (kind != BW_PATH_FOLDER)
            return bw_fail(error, BW_NOT_FOUND, "%s: %s", folders[i],
                           kind == BW_PATH_MISSING ? "no such game folder" : "a game must be a folder, not a file");
    }
    for (uint32_t i = count; i--;) {
        bw_game_data game = {0};
        BW_PUSH(game.folders, bw_format("%s", folders[i]));
        game.name = game.folders.items[0];
        BW_PUSH(paths->games, game);
    }
    return true;
}

static void evict(bw_cached_path *cached)
{
    free(cached->path);
    bw_files_destroy(cached->files);
    *cached = (bw_cached_path){0};
}

void bw_search_paths_free(bw_search_paths *paths)
{
    bw_game_data_list_free(&paths->games);
    evict(&paths->folder);
    evict(&paths->archive);
}

uint32_t bw_search_paths_game_count(bw_search_paths *paths)
{
    if (!paths->games_known)
        paths->games = bw_find_installed_games();
    paths->games_known = true;
    return paths->games.count;
}

bw_files *bw_files_of_game(bw_search_paths *paths, uint32_t game)
{
    bw_game_data *chosen = &paths->games.items[game];
    if (!chosen->files) {
        chosen->files = bw_files_create(NULL);
        for (uint32_t i = 0; i < chosen->folders.count; i++)
            bw_files_add_folder(chosen->files, chosen->folders.items[i]);
    }
    return chosen->files;
}

uint32_t bw_search_paths_game_at(bw_search_paths *paths, const char *folder)
{
    bw_path_state state = bw_os_stat(folder);
    for (uint32_t game = 0; game < bw_search_paths_game_count(paths); game++) {
        bw_strings folders = paths->games.items[game].folders;
        for (uint32_t i = 0; i < folders.count; i++)
            if (bw_same_state(state, bw_os_stat(folders.items[i])))
                return game;
    }
    return BW_NONE;
}

static bool is_cached(const bw_cached_path *cached, const char *path)
{
    return cached->path && strcmp(cached->path, path) == 0;
}

bw_files *bw_files_of_folder(bw_search_paths *paths, const char *folder)
{
    if (is_cached(&paths->folder, folder))
        return paths->folder.files;
    uint32_t game = bw_search_paths_game_at(paths, folder);
    if (game != BW_NONE && paths->games.items[game].folders.count == 1)
        return bw_files_of_game(paths, game);
    evict(&paths->folder);
    paths->folder = (bw_cached_path){bw_format("%s", folder), bw_files_create(NULL)};
    bw_files_add_folder(paths->folder.files, folder);
    return paths->folder.files;
}

bw_files *bw_files_of_archive(bw_search_paths *paths, const char *path, bw_error *error)
{
    if (!is_cached(&paths->archive, path)) {
        evict(&paths->archive);
        paths->archive = (bw_cached_path){bw_format("%s", path), bw_files_create(NULL)};
        bool mounted = strcmp(path, BW_BUILTIN) == 0
                           ? bw_files_add_embedded(paths->archive.files, paths->builtin, error)
                           : bw_files_add_archive(paths->archive.files, path, error);
        if (!mounted)
            evict(&paths->archive);
    }
    return paths->archive.files;
}
