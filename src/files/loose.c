#include "files/loose.h"

#include "base/arena.h"
#include "base/limits.h"
#include "base/string_map.h"
#include "base/thread.h"

/// A name from a listing: a file, a folder or neither.
typedef struct node {
    bw_entry entry;
    struct node *parent, *children;
    struct node *same_name; ///< the next node whose name differs only in case
    uint32_t child_count;
    bool has_state, listed;
    bw_path_state state;
} node;

struct bw_loose {
    bw_mutex *mutex;
    bw_arena arena;
    node root;
    bw_string_map by_name; ///< into `winners`
    BW_ARRAY(node *) winners;
    uint32_t node_count;
};

bw_loose *bw_loose_create(const char *folder)
{
    bw_loose *loose = BW_NEW(bw_loose, 1);
    loose->mutex = bw_mutex_create();
    loose->root.entry.file = (bw_file){"", bw_arena_text(&loose->arena, bw_text_of(folder)), true};
    return loose;
}

void bw_loose_destroy(bw_loose *loose)
{
    if (!loose)
        return;
    bw_mutex_destroy(loose->mutex);
    bw_arena_free(&loose->arena);
    bw_string_map_free(&loose->by_name);
    free(loose->winners.items);
    free(loose);
}

static bw_path_kind kind_of(node *item)
{
    if (!item->has_state) {
        char *path = bw_file_describe(&item->entry.file);
        item->state = bw_os_stat(path);
        item->has_state = true;
        free(path);
    }
    return item->state.kind;
}

static bool links_to_ancestor(const node *folder)
{
    for (const node *above = folder->parent; above; above = above->parent)
        if (bw_same_state(above->state, folder->state))
            return true;
    return false;
}

static void add_child(bw_loose *loose, node *folder, const char *base)
{
    node *child = &folder->children[folder->child_count++];
    char *name = bw_format("%s%s%s", folder->entry.file.name, folder->parent ? "/" : "", base);
    child->entry.file = (bw_file){bw_arena_text(&loose->arena, bw_text_of(name)), folder->entry.file.pack, true};
    child->parent = folder;
    free(name);

    uint32_t *slot = bw_string_map_slot(&loose->by_name, bw_text_of(child->entry.file.name));
    if (*slot == BW_NONE) {
        *slot = loose->winners.count;
        BW_PUSH(loose->winners, child);
    } else {
        // Listings are sorted, so the spelling with the most lower case comes last and wins.
        child->same_name = loose->winners.items[*slot];
        loose->winners.items[*slot] = child;
    }
}

static void list_children(bw_loose *loose, node *folder)
{
    if (folder->listed)
        return;
    folder->listed = true;
    if (loose->node_count > BW_LIMIT_LOOSE_FILES || kind_of(folder) != BW_PATH_FOLDER || links_to_ancestor(folder))
        return;
    char *path = bw_file_describe(&folder->entry.file);
    bw_strings names = bw_os_list(path);
    folder->children = bw_arena_alloc(&loose->arena, names.count, sizeof(node));
    for (uint32_t i = 0; i < names.count; i++)
        if (!bw_text_starts(bw_text_of(names.items[i]), "._"))
            add_child(loose, folder, names.items[i]);
    loose->node_count += names.count;
    bw_strings_free(&names);
    free(path);
}

// The winning node with this name in any case, or NULL.
static node *find_node(bw_loose *loose, bw_text name)
{
    node *found = &loose->root;
    for (size_t end = 1; found && end <= name.length; end++) {
        if (end < name.length && name.start[end] != '/')
            continue;
        for (node *folder = found; folder; folder = folder->same_name)
            list_children(loose, folder);
        uint32_t index = bw_string_map_find(&loose->by_name, (bw_text){name.start, end});
        found = index == BW_NONE ? NULL : loose->winners.items[index];
    }
    return found;
}

const bw_entry *bw_loose_find(bw_loose *loose, const char *name)
{
    bw_mutex_lock(loose->mutex);
    node *found = find_node(loose, bw_text_of(name));
    while (found && kind_of(found) != BW_PATH_FILE)
        found = found->same_name;
    bw_mutex_unlock(loose->mutex);
    return found ? &found->entry : NULL;
}

void bw_loose_watch(bw_loose *loose, const char *name, bw_watch *watch)
{
    bw_mutex_lock(loose->mutex);
    node *folder = &loose->root;
    for (size_t start = 0; folder && name[start];) {
        size_t end = start + strcspn(name + start, "/");
        node *next = find_node(loose, (bw_text){name, end});
        for (; !next && folder; folder = folder->same_name) {
            const bw_file *file = &folder->entry.file;
            char *path = folder->parent ? bw_file_describe(file) : bw_format("%s", file->pack);
            bw_watch_missing(watch, path, folder->state, (bw_text){name + start, end - start});
            free(path);
        }
        folder = next;
        start = end + (name[end] == '/');
    }
    bw_mutex_unlock(loose->mutex);
}

// The system's limit on a path's length bounds the depth.
static void list_below(bw_loose *loose, node *folder, const char *extension, bw_entry_list *list)
{
    list_children(loose, folder);
    for (uint32_t i = 0; i < folder->child_count; i++) {
        node *child = &folder->children[i];
        if (kind_of(child) == BW_PATH_FOLDER)
            list_below(loose, child, extension, list);
        else if (kind_of(child) == BW_PATH_FILE && bw_text_ends(bw_text_of(child->entry.file.name), extension))
            BW_PUSH(*list, &child->entry);
    }
}

void bw_loose_list(bw_loose *loose, bw_text folder, const char *extension, bw_entry_list *list)
{
    bw_mutex_lock(loose->mutex);
    for (node *found = find_node(loose, folder); found; found = found->same_name)
        list_below(loose, found, extension, list);
    bw_mutex_unlock(loose->mutex);
}
