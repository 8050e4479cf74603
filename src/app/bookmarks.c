#include "app/bookmarks.h"

#include "app/config_file.h"
#include "app/view_options.h"

static const char template_text[] = "# Saved views of one map, as NAME = x y z pitch yaw [time].\n"
                                    "version = 1\n";

char *bw_escaped_map_name(const char *map)
{
    enum { LONGEST = 200 };
    bw_buffer name = {0};
    bw_buffer_add(&name, "", 0);
    for (const char *at = map; *at && name.count < LONGEST; at++) {
        char c = bw_fold_case(*at);
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || strchr("_-+@", c) || (c == '.' && at > map))
            bw_buffer_add(&name, &c, 1);
        else
            bw_buffer_print(&name, "%%%02X", (unsigned)(uint8_t)c);
    }
    return name.items;
}

static char *path_of(const char *map)
{
    char *stem = bw_escaped_map_name(map), *name = bw_format("bookmarks/%s.txt", stem), *path = bw_config_path(name);
    free(name);
    free(stem);
    return path;
}

static bool read_bookmark(void *context, bw_config_entry entry, bw_error *error)
{
    bw_bookmarks *bookmarks = context;
    bw_bookmark bookmark;
    bw_printable(bookmark.name, sizeof bookmark.name, entry.name);
    char *text = bw_text_copy(entry.value);
    bool read = bw_parse_view("a bookmark", text, &bookmark.view, error);
    free(text);
    if (read)
        BW_PUSH(*bookmarks, bookmark);
    return read;
}

bw_bookmarks bw_bookmarks_read(const char *map, bw_notes *notes)
{
    bw_bookmarks bookmarks = {0};
    char *path = path_of(map);
    bw_config_read(path, read_bookmark, &bookmarks, notes);
    free(path);
    return bookmarks;
}

bool bw_bookmark_find(const char *map, const char *name, bw_view *view, bw_notes *notes)
{
    bw_bookmarks bookmarks = bw_bookmarks_read(map, notes);
    bool found = false;
    for (uint32_t i = 0; i < bookmarks.count; i++) {
        if (bw_text_is(bw_text_of(bookmarks.items[i].name), name)) {
            *view = bookmarks.items[i].view;
            found = true;
        }
    }
    free(bookmarks.items);
    return found;
}

bool bw_bookmark_save(const char *map, const char *name, bw_view view, bw_error *error)
{
    char *path = path_of(map), *text = bw_format_view(view);
    bool saved = bw_config_write(path, template_text, name, text, error);
    free(text);
    free(path);
    return saved;
}
