#include "viewer/viewer.h"

#include "app/recent_maps.h"
#include "level/map_location.h"
#include "ui/match.h"

static void stop_scan(bw_browser *browser)
{
    bw_scan_destroy(browser->scan);
    browser->scan = NULL;
    browser->shown.count = 0;
}

void bw_browser_free(bw_browser *browser)
{
    stop_scan(browser);
    bw_playlist_free(&browser->playlist);
    bw_strings_free(&browser->subfolders);
    free(browser->shown.items);
    free(browser->path);
}

// Only the folder's links are resolved: a file that is a link has its neighbours where the link is.
static char *real_folder_of(const char *path)
{
    char *folder = bw_folder_of(path), *real = bw_os_real_path(folder);
    free(folder);
    return real;
}

static char *folder_of_open_map(const bw_viewer *viewer)
{
    const char *path = viewer->session ? viewer->session->map.level->path : NULL;
    return path && strcmp(path, BW_BUILTIN) != 0 ? real_folder_of(path) : NULL;
}

char *bw_open_map_source(const bw_viewer *viewer)
{
    char *folder = folder_of_open_map(viewer);
    if (!folder)
        return NULL;
    const bw_level *level = viewer->session->map.level;
    bw_text path = bw_text_of(level->path);
    size_t skipped = path.length - bw_path_base(path).length;
    char *source = bw_path_in(folder, level->source + BW_MIN(skipped, strlen(level->source)));
    free(folder);
    return source;
}

bw_map_finder bw_find_neighbours(const bw_viewer *viewer)
{
    bw_map_finder finder = {.skip_subfolders = true};
    char *folder = folder_of_open_map(viewer);
    if (folder)
        bw_finder_add(&finder, folder);
    free(folder);
    return finder;
}

void bw_remember_map(bw_viewer *viewer)
{
    bw_error error;
    char *source = bw_open_map_source(viewer);
    if (source && !bw_recent_maps_add(source, &error))
        bw_notes_add(viewer->notes, BW_WARNING, "unwritable-file", source, "%s", error.message);
    free(source);
}

static void add_games(bw_map_finder *finder, bw_search_paths *paths)
{
    for (uint32_t game = 0; game < bw_search_paths_game_count(paths); game++) {
        bw_strings folders = paths->games.items[game].folders;
        for (uint32_t i = 0; i < folders.count; i++) {
            char *real = bw_os_real_path(folders.items[i]);
            bw_finder_add(finder, real ? real : folders.items[i]);
            free(real);
        }
    }
}

static void start_scan(bw_viewer *viewer)
{
    bw_browser *browser = &viewer->ui.browser;
    stop_scan(browser);
    bw_map_reader reader = bw_map_reader_create(viewer->args->games.items, viewer->args->games.count, true);
    bw_map_finder finder = {0};
    if (browser->kind == BW_BROWSE_NEARBY) {
        finder = bw_find_neighbours(viewer);
    } else if (browser->kind == BW_BROWSE_GAMES) {
        add_games(&finder, &reader.paths);
    } else if (browser->kind == BW_BROWSE_PATH) {
        bw_finder_add(&finder, browser->path);
    } else {
        bw_remember_map(viewer);
        bw_strings recent = bw_recent_maps_read(viewer->notes);
        for (uint32_t i = 0; i < recent.count; i++)
            bw_finder_add(&finder, recent.items[i]);
        bw_strings_free(&recent);
    }
    browser->scan = bw_scan_start(finder, reader, false);
    browser->grid = (bw_list){0};
}

// Takes over `path`, which may be NULL.
static void visit(bw_browser *browser, char *path)
{
    if (!path)
        return;
    free(browser->path);
    browser->path = path;
    browser->folder_list = (bw_list){0};
    bw_strings_free(&browser->subfolders);
    bw_strings names = bw_os_list(path);
    browser->subfolders = (bw_strings){0};
    for (uint32_t i = 0; i < names.count; i++) {
        char *inner = bw_path_in(path, names.items[i]);
        if (names.items[i][0] != '.' && !bw_may_hold_maps(bw_text_of(inner)) &&
            bw_os_stat(inner).kind == BW_PATH_FOLDER)
            BW_PUSH(browser->subfolders, inner);
        else
            free(inner);
    }
    bw_strings_free(&names);
}

void bw_resume_browsing(bw_viewer *viewer)
{
    bw_browser *browser = &viewer->ui.browser;
    char *folder = folder_of_open_map(viewer);
    if (browser->kind == BW_BROWSE_UNCHOSEN) {
        bool by_path =
            folder && bw_text_starts(bw_text_of(viewer->session->map_name), viewer->session->map.level->path);
        browser->kind = by_path ? BW_BROWSE_NEARBY : BW_BROWSE_GAMES;
    }
    if (folder && browser->kind == BW_BROWSE_NEARBY)
        visit(browser, folder);
    else
        free(folder);
    if (!browser->path)
        visit(browser, bw_os_real_path("."));
    bw_field_select_all(&browser->query);
    browser->seeks_open_map = true;
    start_scan(viewer);
}

void bw_browse(bw_viewer *viewer, bw_browse_kind kind, const char *path)
{
    bw_browser *browser = &viewer->ui.browser;
    if (kind == BW_BROWSE_PATH) {
        char *real = bw_os_real_path(path);
        visit(browser, real ? real : bw_format("%s", path));
    }
    browser->kind = kind;
    bw_field_set(&browser->query, "");
    if (viewer->ui.panel == &bw_maps_panel)
        bw_resume_browsing(viewer);
    else
        bw_toggle_panel(viewer, &bw_maps_panel);
}

void bw_open_or_browse(bw_viewer *viewer, const char *argument)
{
    if (bw_needs_browsing(argument)) {
        bw_browse(viewer, BW_BROWSE_PATH, argument);
        return;
    }
    if (viewer->ui.panel == &bw_maps_panel)
        bw_close_panel(viewer);
    bw_request_map(viewer, argument);
}

char *bw_typed_path(const bw_browser *browser)
{
    bw_text typed = bw_text_trimmed(bw_text_of(browser->query.text));
    if (typed.length > 2 && typed.start[0] == '"' && typed.start[typed.length - 1] == '"') // as Explorer copies it
        typed = (bw_text){typed.start + 1, typed.length - 2};
    if (bw_text_is(typed, "~") || bw_text_starts(typed, "~/")) {
        char *home = bw_os_user_folder(BW_FOLDER_HOME);
        char *path = home ? bw_format("%s%.*s", home, (int)typed.length - 1, typed.start + 1) : NULL;
        free(home);
        return path;
    }
    char *path = bw_text_copy(typed);
    bool has_folder = bw_path_base(typed).length < typed.length;
    if (bw_text_starts(typed, "/") || (has_folder && (path[1] == ':' || bw_os_stat(path).kind != BW_PATH_MISSING)))
        return path;
    free(path);
    return NULL;
}

typedef struct {
    bw_map_record *record;
    float score;
} ranked_map;

static int compare_ranked(const void *a, const void *b)
{
    const ranked_map *first = a, *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return bw_compare_found_maps(&first->record->map, &second->record->map);
}

static float score_of(const char *query, const bw_map_record *record)
{
    if (!*query)
        return 1;
    const bw_map_details *details = record->has_details ? &record->details : &(bw_map_details){0};
    char *keywords = bw_format("%s %s %s %s %s", details->title, details->author, details->game, details->modes,
                               bw_path_base(bw_text_of(record->map.path)).start);
    float score = bw_fuzzy_match(query, record->map.name, keywords);
    free(keywords);
    return floorf(score); // the fraction favours short names, which would shuffle a numbered series
}

void bw_filter_maps(bw_browser *browser)
{
    bw_map_records all = browser->scan->records;
    ranked_map *ranked = BW_NEW(ranked_map, all.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        ranked[count] = (ranked_map){all.items[i], score_of(browser->query.text, all.items[i])};
        count += ranked[count].score > 0;
    }
    if (browser->kind != BW_BROWSE_RECENT || *browser->query.text)
        bw_sort(ranked, count, sizeof *ranked, compare_ranked);
    browser->shown.count = 0;
    for (uint32_t i = 0; i < count; i++)
        BW_PUSH(browser->shown, ranked[i].record);
    free(ranked);
}

static void select_open_map(bw_viewer *viewer)
{
    bw_browser *browser = &viewer->ui.browser;
    char *source = bw_open_map_source(viewer);
    for (uint32_t i = 0; source && browser->grid.scroll == 0 && i < browser->shown.count; i++) {
        if (strcmp(browser->shown.items[i]->map.source, source) == 0) {
            browser->grid.selected = i;
            browser->grid.reveal = true;
        }
    }
    free(source);
    browser->seeks_open_map = false;
}

void bw_update_browser(bw_viewer *viewer)
{
    bw_browser *browser = &viewer->ui.browser;
    bw_update_playlist(viewer);
    if (viewer->ui.panel != &bw_maps_panel) {
        stop_scan(browser);
        return;
    }
    uint32_t known = browser->scan->records.count;
    if (browser->scan->busy)
        viewer->platform.last_event = viewer->platform.now; // so that a window without the focus fills in too
    if (bw_scan_update(browser->scan) && (*browser->query.text || browser->scan->records.count > known))
        bw_filter_maps(browser);
    if (browser->seeks_open_map && browser->scan->listed)
        select_open_map(viewer);
}
