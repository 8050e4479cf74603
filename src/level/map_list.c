// Resolves a MAP argument to locations. bw_map_list_add tries, in order: the built-in level, a folder, an archive,
// a file, FILE.pk3:NAME, and a bare name in each game.
#include "level/map_list.h"

#include "base/string_map.h"
#include "base/suggest.h"
#include "level/map_location.h"

enum { MAX_NAMES_SHOWN = 8 };

bw_map_list *bw_map_list_create(const char *const *games, uint32_t game_count, bw_error *error)
{
    bw_search_paths paths;
    if (!bw_search_paths_init(&paths, games, game_count, error))
        return NULL;
    bw_map_list *maps = BW_NEW(bw_map_list, 1);
    maps->paths = paths;
    maps->notes = bw_notes_create();
    return maps;
}

void bw_map_list_destroy(bw_map_list *maps)
{
    if (!maps)
        return;
    bw_search_paths_free(&maps->paths);
    bw_arena_free(&maps->strings);
    bw_notes_destroy(maps->notes);
    free(maps->locations.items);
    free(maps);
}

bw_files *bw_files_of_location(const bw_map_location *location, bw_error *error)
{
    if (location->kind == BW_FROM_GAME)
        return bw_files_of_game(location->paths, location->game);
    if (location->kind == BW_FROM_FOLDER)
        return bw_files_of_folder(location->paths, location->path);
    return bw_files_of_archive(location->paths, location->path, error);
}

static const char *copy_string(bw_map_list *maps, bw_text text)
{
    return bw_arena_text(&maps->strings, text);
}

// Jedi Academy keeps its multiplayer maps in maps/mp/, and names them mp/NAME.
static bool is_multiplayer_folder(bw_text folder)
{
    return bw_text_is(folder, "maps/mp") || bw_text_ends(folder, "/maps/mp");
}

static const char *map_name(bw_map_list *maps, bw_text folder, const char *path)
{
    bw_text stem = bw_path_stem(bw_path_base(bw_text_of(path)));
    char *name = bw_format("%s%.*s", is_multiplayer_folder(folder) ? "mp/" : "", (int)stem.length, stem.start);
    const char *copy = copy_string(maps, bw_text_of(name));
    free(name);
    return copy;
}

static void add_file(bw_map_list *maps, const char *path)
{
    path = copy_string(maps, bw_text_of(path));
    char *folder = bw_folder_of(path), *real = bw_os_real_path(folder);
    bw_map_entry map = {map_name(maps, bw_text_of(real ? real : folder), path), NULL, path};
    free(folder);
    free(real);
    BW_PUSH(maps->locations, (bw_map_location){&maps->paths, BW_FROM_FILE, path, .map = map});
}

static void add_member(bw_map_list *maps, bw_map_location location, const bw_file *file)
{
    char *source = bw_file_describe(file);
    location.member = copy_string(maps, bw_text_of(file->name));
    location.map = (bw_map_entry){map_name(maps, bw_path_folder(bw_text_of(file->name)), file->name), NULL,
                                  copy_string(maps, bw_text_of(source))};
    if (location.kind == BW_FROM_GAME)
        location.map.game = maps->paths.games.items[location.game].name;
    BW_PUSH(maps->locations, location);
    free(source);
}

// Games offer only what is directly in maps/ or maps/mp/. An archive with nothing there may have its maps anywhere.
static bool add_members(bw_map_list *maps, bw_map_location location, bw_error *error)
{
    bw_files *files = bw_files_of_location(&location, error);
    if (!files)
        return false;
    bw_files_report(files, maps->notes);
    uint32_t first = maps->locations.count;
    bw_file_list list = bw_files_list(files, "maps", ".bsp");
    for (uint32_t i = 0; i < list.count; i++) {
        bw_text folder = bw_path_folder(bw_text_of(list.items[i]->name));
        if (bw_text_is(folder, "maps") || bw_text_is(folder, "maps/mp"))
            add_member(maps, location, list.items[i]);
    }
    free(list.items);
    if (location.kind == BW_FROM_ARCHIVE && maps->locations.count == first) {
        list = bw_files_list(files, "", ".bsp");
        for (uint32_t i = 0; i < list.count; i++)
            add_member(maps, location, list.items[i]);
        free(list.items);
    }
    return true;
}

static int compare_names(const void *a, const void *b)
{
    const char *first = ((const bw_map_location *)a)->map.name, *second = ((const bw_map_location *)b)->map.name;
    while (*first && bw_fold_case(*first) == bw_fold_case(*second))
        first++, second++;
    return (uint8_t)bw_fold_case(*first) - (uint8_t)bw_fold_case(*second);
}

// Of the maps from `first` on, keeps the earliest of each name, and sorts them.
static void keep_winners(bw_map_list *maps, uint32_t first)
{
    bw_string_map seen = {0};
    bw_map_location *locations = maps->locations.items;
    uint32_t end = first;
    for (uint32_t i = first; i < maps->locations.count; i++) {
        uint32_t *slot = bw_string_map_slot(&seen, bw_text_of(locations[i].map.name));
        if (*slot == BW_NONE) {
            *slot = end;
            locations[end++] = locations[i];
        }
    }
    bw_string_map_free(&seen);
    maps->locations.count = end;
    if (end > first)
        bw_sort(locations + first, end - first, sizeof *locations, compare_names);
}

static bw_map_location location_at(bw_map_list *maps, bw_map_location_kind kind, bw_text path)
{
    return (bw_map_location){&maps->paths, kind, .path = copy_string(maps, path)};
}

// A folder of downloads also has files that a game would ignore: a bare map outranks the rest, and a zip is last.
static void add_downloads(bw_map_list *maps, const char *folder, const char *extension)
{
    bw_strings names = bw_os_list(folder);
    for (uint32_t i = 0; i < names.count; i++) {
        bw_text name = bw_text_of(names.items[i]);
        if (!bw_text_ends(name, extension) || bw_text_starts(name, "._"))
            continue;
        char *path = bw_format("%s%s%s", folder, bw_text_ends(bw_text_of(folder), "/") ? "" : "/", names.items[i]);
        bw_error error;
        if (bw_text_ends(name, ".bsp"))
            add_file(maps, path);
        else if (!add_members(maps, location_at(maps, BW_FROM_ARCHIVE, bw_text_of(path)), &error))
            bw_notes_add(maps->notes, BW_WARNING, "bad-archive", path, "%s", error.message);
        free(path);
    }
    bw_strings_free(&names);
}

// The likely reason why a map was not found, to end a message with. Free it.
static char *unread_archive(const bw_map_list *maps, uint32_t first_note)
{
    if (bw_notes_count(maps->notes) == first_note)
        return bw_format("%s", "");
    return bw_format(" (%s)", bw_notes_get(maps->notes, first_note).message);
}

static bool add_all_in(bw_map_list *maps, bw_map_location_kind kind, const char *path, bw_error *error)
{
    uint32_t first = maps->locations.count, first_note = bw_notes_count(maps->notes);
    if (kind == BW_FROM_FOLDER)
        add_downloads(maps, path, ".bsp");
    if (!add_members(maps, location_at(maps, kind, bw_text_of(path)), error))
        return false;
    if (kind == BW_FROM_FOLDER)
        add_downloads(maps, path, ".zip");
    keep_winners(maps, first);
    if (maps->locations.count > first)
        return true;
    char *reason = unread_archive(maps, first_note);
    bw_error_set(error, BW_NOT_FOUND, "%s: the %s holds no map%s", path, kind == BW_FROM_FOLDER ? "folder" : "archive",
                 reason);
    free(reason);
    return false;
}

void bw_map_list_add_games(bw_map_list *maps)
{
    // Given games are one search path, in which a name has one winner.
    uint32_t first = maps->locations.count;
    for (uint32_t game = 0; game < bw_search_paths_game_count(&maps->paths); game++) {
        if (!maps->paths.given)
            first = maps->locations.count;
        add_members(maps, (bw_map_location){&maps->paths, BW_FROM_GAME, .game = game}, NULL);
        keep_winners(maps, first);
    }
}

// Drops the maps from `first` on, and suggests those of them that are near `name`. Free the result.
static char *suggest_and_drop(bw_map_list *maps, uint32_t first, const char *name)
{
    bw_suggestions suggestions = {.typed = name};
    for (uint32_t i = first; i < maps->locations.count; i++)
        bw_suggestions_add(&suggestions, maps->locations.items[i].map.name);
    maps->locations.count = first;
    return bw_suggestions_text(&suggestions);
}

static bool add_by_name(bw_map_list *maps, bw_map_location location, bw_files *files, const char *name)
{
    char *member = bw_format("maps/%s.bsp", name), *multiplayer = bw_format("maps/mp/%s.bsp", name);
    const bw_file *file = bw_files_find(files, member);
    file = file ? file : bw_files_find(files, multiplayer);
    free(member);
    free(multiplayer);
    if (file)
        add_member(maps, location, file);
    return file != NULL;
}

static bool add_from_games(bw_map_list *maps, const char *name, bw_error *error)
{
    bw_search_paths *paths = &maps->paths;
    uint32_t first = maps->locations.count, first_note = bw_notes_count(maps->notes);
    if (!bw_search_paths_game_count(paths))
        return bw_fail(error, BW_NOT_FOUND,
                       "%s: no such file, and no installed game to seek it in; name a game's folder with --game", name);
    for (bw_map_location location = {paths, .kind = BW_FROM_GAME}; location.game < paths->games.count; location.game++)
        if (add_by_name(maps, location, bw_files_of_game(paths, location.game), name))
            return true;

    bw_buffer games = {0};
    for (uint32_t i = 0; i < paths->games.count; i++)
        bw_buffer_print(&games, "%s%s", i ? " or " : "", paths->games.items[i].name);
    bw_map_list_add_games(maps);
    char *hint = suggest_and_drop(maps, first, name), *reason = unread_archive(maps, first_note);
    bw_error_set(error, BW_NOT_FOUND, "%s: no such file, and no such map in %s%s%s", name, games.items, reason, hint);
    free(games.items);
    free(hint);
    free(reason);
    return false;
}

// NAME in FILE.pk3:NAME is a map's name, or its path in the archive as messages write it.
static bool add_from_archive(bw_map_list *maps, bw_text path, const char *name, bw_error *error)
{
    bw_map_location location = location_at(maps, BW_FROM_ARCHIVE, path);
    bw_files *files = bw_files_of_location(&location, error);
    if (!files)
        return false;
    if (add_by_name(maps, location, files, name))
        return true;
    bw_text wanted = bw_text_of(name);
    if (bw_text_ends(wanted, ".bsp"))
        wanted = bw_text_of(map_name(maps, bw_path_folder(wanted), name));
    uint32_t first = maps->locations.count;
    add_members(maps, location, NULL);
    for (uint32_t i = first; i < maps->locations.count; i++) {
        bw_map_location found = maps->locations.items[i];
        if (bw_text_is(wanted, found.map.name)) {
            maps->locations.count = first;
            BW_PUSH(maps->locations, found);
            return true;
        }
    }
    char *hint = suggest_and_drop(maps, first, name);
    bw_error_set(error, BW_NOT_FOUND, "%s: the archive has no map named %s%s", location.path, name, hint);
    free(hint);
    return false;
}

static bool is_archive(bw_text path)
{
    return bw_text_ends(path, ".pk3") || bw_text_ends(path, ".dpk") || bw_text_ends(path, ".zip");
}

static bool is_bare_name(bw_text argument)
{
    bw_text folder = bw_path_folder(argument);
    return (bw_path_base(argument).length == argument.length || bw_text_is(folder, "mp")) && !is_archive(argument) &&
           !bw_text_ends(argument, ".bsp") && !bw_text_ends(argument, ".map");
}

static bool add_folder(bw_map_list *maps, const char *path, bw_error *error)
{
    if (!is_bare_name(bw_text_of(path)))
        return add_all_in(maps, BW_FROM_FOLDER, path, error);
    // A folder that is named after a map, for its pictures say, should not hide the map.
    return add_all_in(maps, BW_FROM_FOLDER, path, error) || add_from_games(maps, path, NULL);
}

void bw_map_list_set_builtin(bw_map_list *maps, const bw_embedded *archive)
{
    maps->paths.builtin = archive;
}

static bool add_builtin(bw_map_list *maps, bw_error *error)
{
    if (!maps->paths.builtin)
        return bw_fail(error, BW_NOT_FOUND, BW_BUILTIN ": only the bspwalk program has the built-in level");
    bw_map_entry map = {"builtin", NULL, BW_BUILTIN};
    BW_PUSH(maps->locations,
            (bw_map_location){&maps->paths, BW_FROM_BUILTIN, BW_BUILTIN, "maps/builtin.bsp", .map = map});
    return true;
}

bool bw_map_list_add(bw_map_list *maps, const char *argument, bw_error *error)
{
    bw_text whole = bw_text_of(argument);
    bw_path_kind kind = bw_os_stat(argument).kind;
    if (!whole.length)
        return bw_fail(error, BW_USAGE, "the map's name is empty");
    if (strcmp(argument, BW_BUILTIN) == 0)
        return add_builtin(maps, error);
    // A bare name is looked up in the games even if the working folder may not be read.
    if ((kind != BW_PATH_MISSING || !is_bare_name(whole)) && !bw_os_check_access(argument, error))
        return false;
    if (kind == BW_PATH_OTHER)
        return bw_fail(error, BW_UNSUPPORTED, "%s: not an ordinary file", argument);
    if (kind == BW_PATH_FOLDER)
        return add_folder(maps, argument, error);
    if (kind == BW_PATH_FILE && is_archive(whole))
        return add_all_in(maps, BW_FROM_ARCHIVE, argument, error);
    if (kind == BW_PATH_FILE) {
        add_file(maps, argument);
        return true;
    }
    for (const char *colon = strchr(argument, ':'); colon; colon = strchr(colon + 1, ':')) {
        bw_text before = {argument, (size_t)(colon - argument)};
        if (is_archive(before))
            return add_from_archive(maps, before, colon + 1, error);
    }
    if (is_bare_name(whole))
        return add_from_games(maps, argument, error);
    return bw_fail(error, BW_NOT_FOUND, "%s: no such file", argument);
}

bool bw_map_list_add_one(bw_map_list *maps, const char *argument, bw_error *error)
{
    if (!bw_map_list_add(maps, argument, error))
        return false;
    uint32_t count = bw_map_list_count(maps);
    if (count == 1)
        return true;
    bw_buffer names = {0};
    for (uint32_t i = 0; i < BW_MIN(count, MAX_NAMES_SHOWN); i++)
        bw_buffer_print(&names, "%s%s", i ? ", " : "", bw_map_list_entry(maps, i).name);
    const char *example = bw_map_list_entry(maps, 0).name, *more = count > MAX_NAMES_SHOWN ? "..." : "";
    if (bw_os_stat(argument).kind == BW_PATH_FOLDER)
        bw_error_set(error, BW_USAGE, "%s: the folder holds %u maps (%s%s); choose one, as in %s", argument, count,
                     names.items, more, bw_map_list_entry(maps, 0).source);
    else
        bw_error_set(error, BW_USAGE, "%s: the archive holds %u maps (%s%s); choose one, as in %s:%s", argument, count,
                     names.items, more, argument, example);
    free(names.items);
    return false;
}

uint32_t bw_map_list_count(const bw_map_list *maps)
{
    return maps->locations.count;
}

bw_map_entry bw_map_list_entry(const bw_map_list *maps, uint32_t index)
{
    return maps->locations.items[index].map;
}

const bw_notes *bw_map_list_notes(const bw_map_list *maps)
{
    return maps->notes;
}
