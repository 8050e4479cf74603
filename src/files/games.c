#include "files/games.h"

#include "base/lexer.h"
#include "base/limits.h"

typedef struct {
    const char *name;
    const char *data_folder;
    const char *in_home[4];   ///< where the game keeps downloads, or is unpacked
    const char *in_steam;     ///< below steamapps/common
    const char *in_system[3]; ///< below each of bw_os_install_folders()
} known_game;

static const known_game known_games[] = {
    {"Quake III",
     "baseq3",
     {".q3a", ".local/share/Quake3", "ioquake3"},
     "Quake 3 Arena",
     {"quake3", "quake3-data", "ioquake3"}},
    {"Quake Live", "baseq3", {".quakelive/quakelive"}, "Quake Live", {NULL}},
    {"OpenArena", "baseoa", {".openarena", ".var/app/ws.openarena.OpenArena/.openarena"}, NULL, {"openarena"}},
    {"Nexuiz", "data", {".nexuiz", "Nexuiz"}, NULL, {"nexuiz"}},
    {"Xonotic", "data", {".xonotic", ".var/app/org.xonotic.Xonotic/.xonotic", "Xonotic"}, NULL, {"xonotic"}},
};

// Takes over `path`. Links often give one folder several names.
static void add_folder(bw_strings *folders, char *path)
{
    char *real = bw_os_stat(path).kind == BW_PATH_FOLDER ? bw_os_real_path(path) : NULL;
    free(path);
    bool wanted = real != NULL;
    for (uint32_t i = 0; wanted && i < folders->count; i++)
        wanted = strcmp(folders->items[i], real) != 0;
    if (wanted)
        BW_PUSH(*folders, real);
    else
        free(real);
}

// Steam lists its folders on other disks as `"path" "/mnt/games"`.
static void add_other_libraries(bw_strings *libraries, const char *steam)
{
    char *path = bw_format("%s/steamapps/libraryfolders.vdf", steam);
    bw_bytes text;
    if (bw_os_read(path, BW_LIMIT_TEXT_BYTES, &text, NULL)) {
        bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(text), (bw_syntax){0});
        for (bw_token token; bw_lex(&lexer, &token);)
            if (bw_text_is(token.text, "path") && bw_lex_on_line(&lexer, &token))
                add_folder(libraries, bw_text_copy(token.text));
        free(text.data);
    }
    free(path);
}

static bw_strings find_steam_libraries(void)
{
    bw_strings libraries = {0}, candidates = bw_os_steam_folders();
    for (uint32_t i = 0; i < candidates.count; i++)
        add_folder(&libraries, candidates.items[i]);
    free(candidates.items);
    for (uint32_t i = 0, homes = libraries.count; i < homes; i++)
        add_other_libraries(&libraries, libraries.items[i]);
    return libraries;
}

static bw_strings find_folders(const known_game *game, const char *home, bw_strings steam, bw_strings roots)
{
    bw_strings folders = {0};
    for (size_t i = 0; home && i < BW_COUNT(game->in_home) && game->in_home[i]; i++)
        add_folder(&folders, bw_format("%s/%s/%s", home, game->in_home[i], game->data_folder));
    for (uint32_t i = 0; game->in_steam && i < steam.count; i++)
        add_folder(&folders, bw_format("%s/steamapps/common/%s/%s", steam.items[i], game->in_steam, game->data_folder));
    for (size_t i = 0; i < BW_COUNT(game->in_system) && game->in_system[i]; i++)
        for (uint32_t j = 0; j < roots.count; j++)
            add_folder(&folders, bw_format("%s/%s/%s", roots.items[j], game->in_system[i], game->data_folder));
    return folders;
}

bw_game_data_list bw_find_installed_games(void)
{
    bw_game_data_list games = {0};
    char *home = bw_os_user_folder(BW_FOLDER_HOME);
    bw_strings steam = find_steam_libraries(), roots = bw_os_install_folders();
    for (size_t i = 0; i < BW_COUNT(known_games); i++) {
        bw_game_data game = {known_games[i].name, find_folders(&known_games[i], home, steam, roots), NULL};
        if (game.folders.count)
            BW_PUSH(games, game);
    }
    bw_strings_free(&steam);
    bw_strings_free(&roots);
    free(home);
    return games;
}

void bw_game_data_list_free(bw_game_data_list *games)
{
    for (uint32_t i = 0; i < games->count; i++) {
        bw_strings_free(&games->items[i].folders);
        bw_files_destroy(games->items[i].files);
    }
    free(games->items);
    *games = (bw_game_data_list){0};
}
