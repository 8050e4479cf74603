#include "browse/finder.h"

#include "base/limits.h"
#include "base/os.h"
#include "level/map_list.h"

static bool is_archive(bw_text name)
{
    return bw_text_ends(name, ".pk3") || bw_text_ends(name, ".dpk") || bw_text_ends(name, ".zip");
}

bool bw_may_hold_maps(bw_text name)
{
    return is_archive(name) || bw_text_ends(name, ".bsp") || bw_text_ends(name, ".map");
}

char *bw_path_in(const char *folder, const char *name)
{
    return bw_format("%s%s%s", folder, bw_text_ends(bw_text_of(folder), "/") ? "" : "/", name);
}

void bw_finder_add(bw_map_finder *finder, const char *path)
{
    BW_PUSH(finder->queue, bw_format("%s", path));
    finder->root_count++;
}

static bool is_first_visit(bw_map_finder *finder, const char *folder)
{
    // The table ignores case, so the identity tells "Maps" from "maps".
    char *real = bw_os_real_path(folder);
    char *key = bw_format("%llu %s", (unsigned long long)bw_os_stat(folder).identity, real ? real : folder);
    free(real);
    BW_PUSH(finder->folders, key);
    uint32_t *slot = bw_string_map_slot(&finder->listed, bw_text_of(key));
    bool is_first = *slot == BW_NONE;
    *slot = 0;
    return is_first;
}

static void list_folder(bw_map_finder *finder, const char *folder)
{
    bw_error error;
    if (!is_first_visit(finder, folder))
        return;
    if (!bw_os_check_access(folder, &error))
        bw_notes_add(finder->notes, BW_WARNING, "unreadable-file", folder, "%s", error.message);
    bw_strings names = bw_os_list(folder);
    for (uint32_t i = 0; i < names.count && finder->queue.count < BW_LIMIT_LOOSE_FILES; i++)
        if (names.items[i][0] != '.')
            BW_PUSH(finder->queue, bw_path_in(folder, names.items[i]));
    if (finder->queue.count >= BW_LIMIT_LOOSE_FILES)
        bw_notes_add(finder->notes, BW_WARNING, "file-limit", finder->queue.items[0],
                     "%s: only the first %d files were looked at", finder->queue.items[0], BW_LIMIT_LOOSE_FILES);
    bw_strings_free(&names);
}

// What comes before the colon in FILE.pk3:NAME, or else all of it.
static char *file_of(const char *argument)
{
    for (const char *colon = strchr(argument, ':'); colon; colon = strchr(colon + 1, ':')) {
        bw_text before = {argument, (size_t)(colon - argument)};
        if (is_archive(before) && bw_os_stat(argument).kind == BW_PATH_MISSING)
            return bw_text_copy(before);
    }
    return bw_format("%s", argument);
}

static void list_file(bw_map_finder *finder, const char *argument, bw_found_maps *found)
{
    bw_error error;
    bw_map_list *maps = bw_map_list_create(NULL, 0, NULL);
    // An archive with no map, such as one of textures, is no fault.
    if (!bw_map_list_add(maps, argument, &error) && error.status != BW_NOT_FOUND)
        bw_notes_add(finder->notes, BW_WARNING, "bad-archive", argument, "%s", error.message);
    for (uint32_t i = 0; i < bw_map_list_count(maps); i++) {
        bw_map_entry map = bw_map_list_entry(maps, i);
        BW_PUSH(*found, (bw_found_map){bw_format("%s", map.name), bw_format("%s", map.source), file_of(argument)});
    }
    bw_map_list_destroy(maps);
}

bool bw_finder_step(bw_map_finder *finder, bw_found_maps *maps)
{
    if (finder->next == finder->queue.count)
        return false;
    bool is_root = finder->next < finder->root_count;
    const char *path = finder->queue.items[finder->next++];
    if (bw_os_stat(path).kind == BW_PATH_FOLDER) {
        if (is_root || !finder->skip_subfolders)
            list_folder(finder, path);
    } else if (is_root || bw_may_hold_maps(bw_text_of(path))) {
        list_file(finder, path, maps);
    }
    return true;
}

void bw_finder_free(bw_map_finder *finder)
{
    bw_strings_free(&finder->queue);
    bw_strings_free(&finder->folders);
    bw_string_map_free(&finder->listed);
}

void bw_found_map_free(bw_found_map *map)
{
    free(map->name);
    free(map->source);
    free(map->path);
}

void bw_found_maps_free(bw_found_maps *maps)
{
    for (uint32_t i = 0; i < maps->count; i++)
        bw_found_map_free(&maps->items[i]);
    free(maps->items);
    *maps = (bw_found_maps){0};
}

int bw_compare_found_maps(const bw_found_map *a, const bw_found_map *b)
{
    for (const char *first = a->name, *second = b->name; *first || *second; first++, second++) {
        size_t first_digits = strspn(first, "0123456789"), second_digits = strspn(second, "0123456789");
        if (first_digits && second_digits && first_digits != second_digits)
            return first_digits < second_digits ? -1 : 1;
        if (bw_fold_case(*first) != bw_fold_case(*second))
            return (uint8_t)bw_fold_case(*first) - (uint8_t)bw_fold_case(*second);
    }
    return strcmp(a->source, b->source);
}

bool bw_needs_browsing(const char *argument)
{
    bw_path_kind kind = bw_os_stat(argument).kind;
    if (kind != BW_PATH_FOLDER && !(kind == BW_PATH_FILE && is_archive(bw_text_of(argument))))
        return false;
    uint32_t needed = kind == BW_PATH_FOLDER && !bw_is_unpacked_archive(bw_text_of(argument)) ? 1 : 2;
    bw_map_finder finder = {0};
    bw_found_maps maps = {0};
    bw_finder_add(&finder, argument);
    while (maps.count < needed && bw_finder_step(&finder, &maps))
        continue;
    bool enough = maps.count >= needed;
    bw_found_maps_free(&maps);
    bw_finder_free(&finder);
    return enough;
}
