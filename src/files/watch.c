#include "files/watch.h"

#include "base/arena.h"
#include "base/string_map.h"
#include "base/thread.h"

#include <math.h>

#define SHORTEST_PERIOD 0.04
#define LONGEST_PERIOD 1.0
#define SHARE_OF_TIME 0.005 // that polling may take
#define DEBOUNCE_SECONDS 0.04
#define EMPTY_DEBOUNCE_SECONDS 0.5 // a writer often removes or empties a file well before it fills it
#define LONGEST_HOLD_SECONDS 1.0   // that a finished file waits for others, one of which may be a long download

typedef struct {
    const char *path;
    bw_path_state known, latest;
    double since; ///< when `latest` was first seen
} watched_path;

typedef struct {
    BW_ARRAY(watched_path) list;
    bw_string_map by_path;
} watched_paths;

struct bw_watch {
    bw_mutex *mutex;
    bw_arena arena;
    watched_paths files, folders;
    bw_string_map missing;
    double next_poll, last_cost;
};

bw_watch *bw_watch_create(void)
{
    bw_watch *watch = BW_NEW(bw_watch, 1);
    watch->mutex = bw_mutex_create();
    return watch;
}

void bw_watch_destroy(bw_watch *watch)
{
    if (!watch)
        return;
    free(watch->files.list.items);
    free(watch->folders.list.items);
    bw_string_map_free(&watch->files.by_path);
    bw_string_map_free(&watch->folders.by_path);
    bw_string_map_free(&watch->missing);
    bw_arena_free(&watch->arena);
    bw_mutex_destroy(watch->mutex);
    free(watch);
}

static void add_path(bw_watch *watch, watched_paths *paths, const char *path, bw_path_state state)
{
    // The table ignores case, and the disk may not.
    uint32_t same_name = bw_string_map_find(&paths->by_path, bw_text_of(path));
    for (uint32_t i = same_name; i < paths->list.count; i++)
        if (strcmp(paths->list.items[i].path, path) == 0)
            return;
    path = bw_arena_text(&watch->arena, bw_text_of(path));
    if (same_name == BW_NONE)
        *bw_string_map_slot(&paths->by_path, bw_text_of(path)) = paths->list.count;
    BW_PUSH(paths->list, (watched_path){path, state, state, 0});
}

void bw_watch_file(bw_watch *watch, const char *path, bw_path_state state)
{
    if (!watch)
        return;
    bw_mutex_lock(watch->mutex);
    add_path(watch, &watch->files, path, state);
    bw_mutex_unlock(watch->mutex);
}

void bw_watch_missing(bw_watch *watch, const char *folder, bw_path_state state, bw_text name)
{
    if (!watch)
        return;
    char *path = bw_format("%s/%.*s", folder, BW_TEXT_ARGS(name));
    bw_mutex_lock(watch->mutex);
    add_path(watch, &watch->folders, folder, state);
    if (bw_string_map_find(&watch->missing, bw_text_of(path)) == BW_NONE)
        *bw_string_map_slot(&watch->missing, bw_text_of(bw_arena_text(&watch->arena, bw_text_of(path)))) = 0;
    bw_mutex_unlock(watch->mutex);
    free(path);
}

static void find_new_files(bw_watch *watch, const char *folder)
{
    bw_strings names = bw_os_list(folder);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *extension = name + bw_path_stem(bw_text_of(name)).length;
        char *path = bw_format("%s/%s", folder, name), *pattern = bw_format("%s/*%s", folder, extension);
        // Editors' locks and backups start with a dot.
        if (bw_string_map_find(&watch->missing, bw_text_of(path)) != BW_NONE ||
            (name[0] != '.' && bw_string_map_find(&watch->missing, bw_text_of(pattern)) != BW_NONE))
            add_path(watch, &watch->files, path, (bw_path_state){0});
        free(path);
        free(pattern);
    }
    bw_strings_free(&names);
}

// For a folder, only its existence counts.
static bool is_same(bw_path_state a, bw_path_state b)
{
    return a.kind == b.kind && (a.kind != BW_PATH_FILE || bw_same_state(a, b));
}

// Returns whether a writer may still be at work.
static bool poll_paths(bw_watch *watch, double now)
{
    for (uint32_t i = 0; i < watch->folders.list.count; i++) {
        watched_path *folder = &watch->folders.list.items[i];
        bw_path_state state = bw_os_stat(folder->path);
        if (!bw_same_state(state, folder->latest))
            folder->since = now;
        // A file system's clock is coarse, so a second change may leave no sign.
        if (now <= folder->since + 2 * SHORTEST_PERIOD)
            find_new_files(watch, folder->path);
        folder->latest = state;
    }
    bool unsettled = false;
    for (uint32_t i = 0; i < watch->files.list.count; i++) {
        watched_path *file = &watch->files.list.items[i];
        bw_path_state state = bw_os_stat(file->path);
        if (!is_same(state, file->latest))
            file->since = now;
        file->latest = state;
        unsettled |= !is_same(state, file->known) &&
                     now < file->since + (state.size ? DEBOUNCE_SECONDS : EMPTY_DEBOUNCE_SECONDS);
    }
    return unsettled;
}

bw_strings bw_watch_changes(bw_watch *watch, double now)
{
    bw_strings changes = {0};
    bw_mutex_lock(watch->mutex);
    if (now >= watch->next_poll) {
        double start = bw_os_seconds();
        bool unsettled = poll_paths(watch, now);
        // One slow poll says only that the machine was busy.
        double cost = bw_os_seconds() - start;
        double period = fmin(fmin(cost, watch->last_cost) / SHARE_OF_TIME, LONGEST_PERIOD);
        watch->last_cost = cost;
        watch->next_poll = now + (unsettled ? DEBOUNCE_SECONDS : fmax(period, SHORTEST_PERIOD));
        for (uint32_t i = 0; i < watch->files.list.count; i++) {
            watched_path *file = &watch->files.list.items[i];
            if (unsettled && now < file->since + LONGEST_HOLD_SECONDS)
                continue;
            if (!is_same(file->latest, file->known))
                BW_PUSH(changes, bw_format("%s", file->path));
            file->known = file->latest;
        }
    }
    bw_mutex_unlock(watch->mutex);
    return changes;
}
