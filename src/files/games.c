#include "files/games.h"

#include "base/lexer.h"
#include "base/limits.h"

/// The folders that places are relative to, on this system.
typedef struct {
    bw_strings steam, system, flatpak;
    char *home;
} system_roots;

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

// The user's folders that a place's first part stands for. A Flatpak has its own, below ~/.var/app/ID.
static void add_user_roots(bw_strings *found, bw_text name, const bw_profile_install *game, const char *home)
{
    static const struct {
        const char *name;
        bw_user_folder folder;
        const char *in_flatpak;
    } roots[] = {
        {"HOME", BW_FOLDER_HOME, ""},
        {"DATA", BW_FOLDER_DATA, "/data"},
        {"APPDATA", BW_FOLDER_APP_DATA, NULL},
        {"DOCUMENTS", BW_FOLDER_DOCUMENTS, NULL},
    };
    for (size_t i = 0; i < BW_COUNT(roots); i++) {
        char *folder = bw_text_is(name, roots[i].name) ? bw_os_user_folder(roots[i].folder) : NULL;
        if (folder)
            BW_PUSH(*found, folder);
        if (folder && home && game->flatpak && roots[i].in_flatpak)
            BW_PUSH(*found, bw_format("%s/.var/app/%s%s", home, game->flatpak, roots[i].in_flatpak));
    }
}

static bw_strings roots_named(bw_text name, const bw_profile_install *game, const system_roots *roots)
{
    bw_strings found = {0};
    add_user_roots(&found, name, game, roots->home);
    for (uint32_t i = 0; bw_text_is(name, "STEAM") && i < roots->steam.count; i++)
        BW_PUSH(found, bw_format("%s/steamapps/common", roots->steam.items[i]));
    for (uint32_t i = 0; bw_text_is(name, "SYSTEM") && i < roots->system.count; i++)
        BW_PUSH(found, bw_format("%s", roots->system.items[i]));
    for (uint32_t i = 0; bw_text_is(name, "SYSTEM") && game->flatpak && i < roots->flatpak.count; i++)
        BW_PUSH(found, bw_format("%s/%s/current/active/files/share", roots->flatpak.items[i], game->flatpak));
    return found;
}

static void add_workshop_items(bw_strings *folders, const char *library, const char *game_id)
{
    char *content = bw_format("%s/steamapps/workshop/content/%s", library, game_id);
    bw_strings items = bw_os_list(content);
    for (uint32_t i = 0; i < items.count; i++)
        add_folder(folders, bw_format("%s/%s", content, items.items[i]));
    bw_strings_free(&items);
    free(content);
}

static bw_strings find_folders(const bw_profile_install *game, const system_roots *roots)
{
    bw_strings folders = {0};
    for (const char *const *place = game->places; *place; place++) {
        size_t root_length = strcspn(*place, "/");
        bw_strings starts = roots_named((bw_text){*place, root_length}, game, roots);
        for (uint32_t i = 0; i < starts.count; i++)
            for (const char *const *data = game->data_folders; *data; data++)
                add_folder(&folders, bw_format("%s%s/%s", starts.items[i], *place + root_length, *data));
        bw_strings_free(&starts);
    }
    for (uint32_t i = 0; game->workshop && i < roots->steam.count; i++)
        add_workshop_items(&folders, roots->steam.items[i], game->workshop);
    return folders;
}

bw_game_data_list bw_find_installed_games(void)
{
    bw_game_data_list games = {0};
    system_roots roots = {find_steam_libraries(), bw_os_install_folders(), bw_os_flatpak_folders(),
                          bw_os_user_folder(BW_FOLDER_HOME)};
    for (const bw_profile *profile = bw_profiles; profile->name; profile++) {
        for (const bw_profile_install *install = profile->installs; install->title; install++) {
            bw_game_data game = {install->title, find_folders(install, &roots), .profile = profile};
            if (game.folders.count)
                BW_PUSH(games, game);
        }
    }
    bw_strings_free(&roots.steam);
    bw_strings_free(&roots.system);
    bw_strings_free(&roots.flatpak);
    free(roots.home);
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
