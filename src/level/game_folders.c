#include "level/game_folders.h"

#include "files/games.h"

bool bw_library_open(bw_library *library, const char *const *folders, uint32_t count, bw_error *error)
{
    *library = (bw_library){.given = count > 0, .sought = count > 0};
    for (uint32_t i = 0; i < count; i++) {
        if (!bw_os_check_access(folders[i], error))
            return false;
        bw_path_kind kind = bw_os_stat(folders[i]).kind;
        if (kind != BW_PATH_FOLDER)
            return bw_fail(error, BW_NOT_FOUND, "%s: %s", folders[i],
                           kind == BW_PATH_MISSING ? "no such game folder" : "a game must be a folder, not a file");
    }
    for (uint32_t i = count; i--;) {
        bw_game_data game = {.name = bw_format("%s", folders[i])};
        BW_PUSH(game.folders, bw_format("%s", folders[i]));
        BW_PUSH(library->games, game);
    }
    return true;
}

static void forget(bw_opened_path *opened)
{
    free(opened->path);
    bw_files_destroy(opened->files);
    *opened = (bw_opened_path){0};
}

void bw_library_close(bw_library *library)
{
    for (uint32_t i = 0; i < library->games.count; i++) {
        bw_game_data *game = &library->games.items[i];
        free(game->name);
        bw_strings_free(&game->folders);
        bw_files_destroy(game->files);
    }
    free(library->games.items);
    forget(&library->folder);
    forget(&library->archive);
    bw_files_destroy(library->builtin_files);
}

uint32_t bw_library_game_count(bw_library *library)
{
    if (!library->sought) {
        bw_installed_games found = bw_installed_games_find();
        for (uint32_t i = 0; i < found.count; i++) {
            BW_PUSH(library->games, (bw_game_data){bw_format("%s", found.items[i].name), found.items[i].folders, NULL});
            found.items[i].folders = (bw_strings){0};
        }
        bw_installed_games_free(&found);
        library->sought = true;
    }
    return library->games.count;
}

bw_files *bw_library_game(bw_library *library, uint32_t game)
{
    bw_game_data *chosen = &library->games.items[game];
    if (!chosen->files) {
        chosen->files = bw_files_create(NULL);
        for (uint32_t i = 0; i < chosen->folders.count; i++)
            bw_files_add_folder(chosen->files, chosen->folders.items[i]);
    }
    return chosen->files;
}

uint32_t bw_library_game_at(bw_library *library, const char *folder)
{
    bw_path_state state = bw_os_stat(folder);
    for (uint32_t game = 0; game < bw_library_game_count(library); game++) {
        bw_strings folders = library->games.items[game].folders;
        for (uint32_t i = 0; i < folders.count; i++)
            if (bw_same_state(state, bw_os_stat(folders.items[i])))
                return game;
    }
    return BW_NONE;
}

static bool holds(const bw_opened_path *opened, const char *path)
{
    return opened->path && strcmp(opened->path, path) == 0;
}

bw_files *bw_library_folder(bw_library *library, const char *folder)
{
    if (holds(&library->folder, folder))
        return library->folder.files;
    uint32_t game = bw_library_game_at(library, folder);
    if (game != BW_NONE && library->games.items[game].folders.count == 1)
        return bw_library_game(library, game);
    forget(&library->folder);
    library->folder = (bw_opened_path){bw_format("%s", folder), bw_files_create(NULL)};
    bw_files_add_folder(library->folder.files, folder);
    return library->folder.files;
}

bw_files *bw_library_archive(bw_library *library, const char *path, bw_error *error)
{
    if (!holds(&library->archive, path)) {
        forget(&library->archive);
        library->archive = (bw_opened_path){bw_format("%s", path), bw_files_create(NULL)};
        if (!bw_files_add_archive(library->archive.files, path, error))
            forget(&library->archive);
    }
    return library->archive.files;
}

bw_files *bw_library_builtin(bw_library *library, bw_error *error)
{
    if (!library->builtin_files) {
        library->builtin_files = bw_files_create(NULL);
        if (!bw_files_add_embedded(library->builtin_files, library->builtin, error)) {
            bw_files_destroy(library->builtin_files);
            library->builtin_files = NULL;
        }
    }
    return library->builtin_files;
}
