// What a MAP argument means.
#include "level/map_list.h"

#include "base/arena.h"
#include "base/string_map.h"
#include "base/suggest.h"
#include "level/map_location.h"

struct bw_map_list {
    bw_library library;
    bw_arena strings;
    bw_notes *notes;
    BW_ARRAY(bw_origin) origins;
};

bw_map_list *bw_map_list_create(const char *const *games, uint32_t game_count, bw_error *error)
{
    bw_library library;
    if (!bw_library_open(&library, games, game_count, error))
        return NULL;
    bw_map_list *collection = BW_NEW(bw_map_list, 1);
    collection->library = library;
    collection->notes = bw_notes_create();
    return collection;
}

void bw_map_list_destroy(bw_map_list *collection)
{
    if (!collection)
        return;
    bw_library_close(&collection->library);
    bw_arena_free(&collection->strings);
    bw_notes_destroy(collection->notes);
    free(collection->origins.items);
    free(collection);
}

static const char *keep(bw_map_list *collection, bw_text text)
{
    return bw_arena_text(&collection->strings, text);
}

static bw_text map_name(const char *path)
{
    return bw_path_stem(bw_path_base(bw_text_of(path)));
}

static void add_file(bw_map_list *collection, const char *path)
{
    path = keep(collection, bw_text_of(path));
    bw_map_entry map = {keep(collection, map_name(path)), NULL, path};
    BW_PUSH(collection->origins, (bw_origin){.map = map, .kind = BW_FROM_FILE, .path = path});
}

static void add_member(bw_map_list *collection, bw_origin origin, const bw_file *file)
{
    char *source = bw_file_describe(file);
    origin.member = keep(collection, bw_text_of(file->name));
    origin.map = (bw_map_entry){keep(collection, map_name(file->name)), NULL, keep(collection, bw_text_of(source))};
    if (origin.kind == BW_FROM_GAME)
        origin.map.game = collection->library.games.items[origin.game].name;
    BW_PUSH(collection->origins, origin);
    free(source);
}

// The game offers only what is directly in maps/. An archive with nothing there may have its maps anywhere.
static bool add_members(bw_map_list *collection, bw_origin origin, bw_error *error)
{
    bw_files *files = bw_origin_files(&collection->library, &origin, error);
    if (!files)
        return false;
    bw_files_report(files, collection->notes);
    uint32_t first = collection->origins.count;
    bw_file_list list = bw_files_list(files, "maps", ".bsp");
    for (uint32_t i = 0; i < list.count; i++)
        if (bw_text_is(bw_path_folder(bw_text_of(list.items[i]->name)), "maps"))
            add_member(collection, origin, list.items[i]);
    free(list.items);
    if (origin.kind == BW_FROM_ARCHIVE && collection->origins.count == first) {
        list = bw_files_list(files, "", ".bsp");
        for (uint32_t i = 0; i < list.count; i++)
            add_member(collection, origin, list.items[i]);
        free(list.items);
    }
    return true;
}

static int compare_names(const void *a, const void *b)
{
    const char *first = ((const bw_origin *)a)->map.name, *second = ((const bw_origin *)b)->map.name;
    while (*first && bw_fold_case(*first) == bw_fold_case(*second))
        first++, second++;
    return (uint8_t)bw_fold_case(*first) - (uint8_t)bw_fold_case(*second);
}

// Of the maps from `first` on, keeps the earliest of each name, and sorts them.
static void keep_winners(bw_map_list *collection, uint32_t first)
{
    bw_string_map seen = {0};
    bw_origin *origins = collection->origins.items;
    uint32_t end = first;
    for (uint32_t i = first; i < collection->origins.count; i++) {
        uint32_t *slot = bw_string_map_slot(&seen, bw_text_of(origins[i].map.name));
        if (*slot == BW_NONE) {
            *slot = end;
            origins[end++] = origins[i];
        }
    }
    bw_string_map_free(&seen);
    collection->origins.count = end;
    if (end > first)
        bw_sort(origins + first, end - first, sizeof *origins, compare_names);
}

static bw_origin origin_at(bw_map_list *collection, bw_origin_kind kind, bw_text path)
{
    return (bw_origin){.kind = kind, .path = keep(collection, path)};
}

// A folder of downloads also has files that a game would pass over: a bare map outranks the rest, and a zip is last.
static void add_downloads(bw_map_list *collection, const char *folder, const char *extension)
{
    bw_strings names = bw_os_list(folder);
    for (uint32_t i = 0; i < names.count; i++) {
        bw_text name = bw_text_of(names.items[i]);
        if (!bw_text_ends(name, extension) || bw_text_starts(name, "._"))
            continue;
        char *path = bw_format("%s%s%s", folder, bw_text_ends(bw_text_of(folder), "/") ? "" : "/", names.items[i]);
        bw_error error;
        if (bw_text_ends(name, ".bsp"))
            add_file(collection, path);
        else if (!add_members(collection, origin_at(collection, BW_FROM_ARCHIVE, bw_text_of(path)), &error))
            bw_notes_add(collection->notes, BW_WARNING, "bad-archive", path, "%s", error.message);
        free(path);
    }
    bw_strings_free(&names);
}

// The likely reason why a map was not found, to end a message with. Free it.
static char *unread_archive(const bw_map_list *collection, uint32_t first_note)
{
    if (bw_notes_count(collection->notes) == first_note)
        return bw_format("%s", "");
    return bw_format(" (%s)", bw_notes_get(collection->notes, first_note).message);
}

static bool add_all_in(bw_map_list *collection, bw_origin_kind kind, const char *path, bw_error *error)
{
    uint32_t first = collection->origins.count, first_note = bw_notes_count(collection->notes);
    if (kind == BW_FROM_FOLDER)
        add_downloads(collection, path, ".bsp");
    if (!add_members(collection, origin_at(collection, kind, bw_text_of(path)), error))
        return false;
    if (kind == BW_FROM_FOLDER)
        add_downloads(collection, path, ".zip");
    keep_winners(collection, first);
    if (collection->origins.count > first)
        return true;
    char *reason = unread_archive(collection, first_note);
    bw_error_set(error, BW_NOT_FOUND, "%s: the %s holds no map%s", path, kind == BW_FROM_FOLDER ? "folder" : "archive",
                 reason);
    free(reason);
    return false;
}

void bw_map_list_add_games(bw_map_list *collection)
{
    // Given games are one search path, in which a name has one winner.
    uint32_t first = collection->origins.count;
    for (uint32_t game = 0; game < bw_library_game_count(&collection->library); game++) {
        if (!collection->library.given)
            first = collection->origins.count;
        add_members(collection, (bw_origin){.kind = BW_FROM_GAME, .game = game}, NULL);
        keep_winners(collection, first);
    }
}

// Drops the maps from `first` on, and suggests those of them that are near `name`. Free the result.
static char *suggest_and_drop(bw_map_list *collection, uint32_t first, const char *name)
{
    bw_suggestions near = {.typed = name};
    for (uint32_t i = first; i < collection->origins.count; i++)
        bw_suggestions_add(&near, collection->origins.items[i].map.name);
    collection->origins.count = first;
    return bw_suggestions_text(&near);
}

static bool add_by_name(bw_map_list *collection, bw_origin origin, bw_files *files, const char *name)
{
    char *member = bw_format("maps/%s.bsp", name);
    const bw_file *file = bw_files_find(files, member);
    free(member);
    if (file)
        add_member(collection, origin, file);
    return file != NULL;
}

static bool add_from_games(bw_map_list *collection, const char *name, bw_error *error)
{
    bw_library *library = &collection->library;
    uint32_t first = collection->origins.count, first_note = bw_notes_count(collection->notes);
    if (!bw_library_game_count(library))
        return bw_fail(error, BW_NOT_FOUND,
                       "%s: no such file, and no installed game to seek it in; name a game's folder with --game", name);
    for (bw_origin origin = {.kind = BW_FROM_GAME}; origin.game < library->games.count; origin.game++)
        if (add_by_name(collection, origin, bw_library_game(library, origin.game), name))
            return true;

    bw_buffer games = {0};
    for (uint32_t i = 0; i < library->games.count; i++)
        bw_buffer_print(&games, "%s%s", i ? " or " : "", library->games.items[i].name);
    bw_map_list_add_games(collection);
    char *question = suggest_and_drop(collection, first, name), *reason = unread_archive(collection, first_note);
    bw_error_set(error, BW_NOT_FOUND, "%s: no such file, and no such map in %s%s%s", name, games.items, reason,
                 question);
    free(games.items);
    free(question);
    free(reason);
    return false;
}

// NAME in FILE.pk3:NAME is a map's name, or its path in the archive as messages write it.
static bool add_from_archive(bw_map_list *collection, bw_text path, const char *name, bw_error *error)
{
    bw_origin origin = origin_at(collection, BW_FROM_ARCHIVE, path);
    bw_files *files = bw_origin_files(&collection->library, &origin, error);
    if (!files)
        return false;
    if (add_by_name(collection, origin, files, name))
        return true;
    bw_text wanted = bw_text_ends(bw_text_of(name), ".bsp") ? map_name(name) : bw_text_of(name);
    uint32_t first = collection->origins.count;
    add_members(collection, origin, NULL);
    for (uint32_t i = first; i < collection->origins.count; i++) {
        bw_origin found = collection->origins.items[i];
        if (bw_text_is(wanted, found.map.name)) {
            collection->origins.count = first;
            BW_PUSH(collection->origins, found);
            return true;
        }
    }
    char *question = suggest_and_drop(collection, first, name);
    bw_error_set(error, BW_NOT_FOUND, "%s: the archive has no map named %s%s", origin.path, name, question);
    free(question);
    return false;
}

static bool is_archive(bw_text path)
{
    return bw_text_ends(path, ".pk3") || bw_text_ends(path, ".zip");
}

static bool is_bare_name(bw_text argument)
{
    return bw_path_base(argument).length == argument.length && !is_archive(argument) &&
           !bw_text_ends(argument, ".bsp") && !bw_text_ends(argument, ".map");
}

static bool add_folder(bw_map_list *collection, const char *path, bw_error *error)
{
    if (!is_bare_name(bw_text_of(path)))
        return add_all_in(collection, BW_FROM_FOLDER, path, error);
    // A folder that is named after a map, for its pictures say, should not hide the map.
    return add_all_in(collection, BW_FROM_FOLDER, path, error) || add_from_games(collection, path, NULL);
}

void bw_map_list_set_builtin(bw_map_list *collection, const bw_embedded *archive)
{
    collection->library.builtin = archive;
}

static bool add_builtin(bw_map_list *collection, bw_error *error)
{
    if (!collection->library.builtin)
        return bw_fail(error, BW_NOT_FOUND, BW_BUILTIN ": only the bspwalk program has the built-in level");
    bw_map_entry map = {"builtin", NULL, BW_BUILTIN};
    BW_PUSH(collection->origins, (bw_origin){.map = map, .kind = BW_FROM_BUILTIN, .member = "maps/builtin.bsp"});
    return true;
}

bool bw_map_list_add(bw_map_list *collection, const char *argument, bw_error *error)
{
    bw_text whole = bw_text_of(argument);
    bw_path_kind kind = bw_os_stat(argument).kind;
    if (!whole.length)
        return bw_fail(error, BW_USAGE, "the map's name is empty");
    if (strcmp(argument, BW_BUILTIN) == 0)
        return add_builtin(collection, error);
    // A bare name is sought in the games even from a working folder that is closed.
    if ((kind != BW_PATH_MISSING || !is_bare_name(whole)) && !bw_os_check_access(argument, error))
        return false;
    if (kind == BW_PATH_OTHER)
        return bw_fail(error, BW_UNSUPPORTED, "%s: not an ordinary file", argument);
    if (kind == BW_PATH_FOLDER)
        return add_folder(collection, argument, error);
    if (kind == BW_PATH_FILE && is_archive(whole))
        return add_all_in(collection, BW_FROM_ARCHIVE, argument, error);
    if (kind == BW_PATH_FILE) {
        add_file(collection, argument);
        return true;
    }
    for (const char *colon = strchr(argument, ':'); colon; colon = strchr(colon + 1, ':')) {
        bw_text before = {argument, (size_t)(colon - argument)};
        if (is_archive(before))
            return add_from_archive(collection, before, colon + 1, error);
    }
    if (is_bare_name(whole))
        return add_from_games(collection, argument, error);
    return bw_fail(error, BW_NOT_FOUND, "%s: no such file", argument);
}

uint32_t bw_map_list_count(const bw_map_list *collection)
{
    return collection->origins.count;
}

bw_map_entry bw_map_list_entry(const bw_map_list *collection, uint32_t index)
{
    return collection->origins.items[index].map;
}

bw_files *bw_map_list_files(bw_map_list *collection, uint32_t index)
{
    const bw_origin *origin = &collection->origins.items[index];
    return origin->kind == BW_FROM_FILE ? NULL : bw_origin_files(&collection->library, origin, NULL);
}

const bw_notes *bw_map_list_notes(const bw_map_list *collection)
{
    return collection->notes;
}

bw_level *bw_map_list_load(bw_map_list *collection, uint32_t index, const bw_level_request *request, bw_error *error)
{
    return bw_origin_load(&collection->library, &collection->origins.items[index], request, error);
}
