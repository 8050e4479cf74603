// Where Unix systems keep the user's files (the XDG base directories), games and fonts.
#include "base/os.h"

const char *const bw_system_font_folders[] = {
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/dejavu-sans-mono-fonts",
    "/usr/share/fonts/dejavu",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/truetype",
    "/usr/local/share/fonts/dejavu",
    NULL,
};

char *bw_os_user_folder(bw_user_folder folder)
{
    static const struct {
        const char *variable, *below_home;
    } folders[] = {
        [BW_FOLDER_HOME] = {"HOME", ""},
        [BW_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", "/.config"},
        [BW_FOLDER_CACHE] = {"XDG_CACHE_HOME", "/.cache"},
        [BW_FOLDER_DATA] = {"XDG_DATA_HOME", "/.local/share"},
        [BW_FOLDER_PICTURES] = {NULL, "/Pictures"},
        [BW_FOLDER_DOCUMENTS] = {NULL, "/Documents"},
        [BW_FOLDER_APP_DATA] = {NULL, "/Library/Application Support"},
    };
    const char *chosen = folders[folder].variable ? getenv(folders[folder].variable) : NULL, *home = getenv("HOME");
    if (chosen && *chosen)
        return bw_format("%s", chosen);
    return home && *home ? bw_format("%s%s", home, folders[folder].below_home) : NULL;
}

static bw_strings paths_below(const char *root, const char *const *paths, size_t count)
{
    bw_strings joined = {0};
    for (size_t i = 0; root && i < count; i++)
        BW_PUSH(joined, bw_format("%s/%s", root, paths[i]));
    return joined;
}

bw_strings bw_os_install_folders(void)
{
    static const char *const paths[] = {
        "usr/local/games", "usr/local/share/games", "usr/local/share", "opt", "usr/share/games", "usr/share"};
    const char *root = getenv("BSPWALK_SYSTEM_ROOT");
    return paths_below(root ? root : "", paths, BW_COUNT(paths));
}

static void add_below_data(bw_strings *folders, const char *path)
{
    char *data = bw_os_user_folder(BW_FOLDER_DATA);
    if (data)
        BW_PUSH(*folders, bw_format("%s/%s", data, path));
    free(data);
}

bw_strings bw_os_flatpak_folders(void)
{
    bw_strings folders = {0};
    const char *root = getenv("BSPWALK_SYSTEM_ROOT");
    add_below_data(&folders, "flatpak/app");
    BW_PUSH(folders, bw_format("%s/var/lib/flatpak/app", root ? root : ""));
    return folders;
}

bw_strings bw_os_steam_folders(void)
{
    static const char *const paths[] = {".steam/steam", ".local/share/Steam",
                                        ".var/app/com.valvesoftware.Steam/.local/share/Steam",
                                        "snap/steam/common/.local/share/Steam", "Library/Application Support/Steam"};
    const char *home = getenv("HOME");
    bw_strings folders = paths_below(home && *home ? home : NULL, paths, BW_COUNT(paths));
    add_below_data(&folders, "Steam");
    return folders;
}
