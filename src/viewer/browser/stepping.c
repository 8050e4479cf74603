// The next and previous map. They are those of the browser if the open map was chosen there, and else its neighbours.
#include "viewer/viewer.h"

void bw_playlist_free(bw_playlist *playlist)
{
    bw_scan_destroy(playlist->scan);
    bw_strings_free(&playlist->maps);
    free(playlist->from);
    *playlist = (bw_playlist){0};
}

static void play(bw_viewer *viewer, uint32_t index)
{
    bw_playlist *playlist = &viewer->ui.browser.playlist;
    playlist->at = index;
    free(playlist->from);
    playlist->from = bw_format("%s", viewer->session ? viewer->session->map_name : "");
    bw_request_map(viewer, playlist->maps.items[index]);
}

static void take_steps(bw_viewer *viewer, int steps)
{
    const bw_playlist *playlist = &viewer->ui.browser.playlist;
    int count = (int)playlist->maps.count;
    if (count < 2)
        bw_show_toast(viewer, "There is no other map beside this one");
    else
        play(viewer, (uint32_t)(((int)playlist->at + steps % count + count) % count));
}

static void set_playlist(bw_playlist *playlist, bw_map_records records)
{
    bw_strings maps = {0};
    for (uint32_t i = 0; i < records.count; i++)
        BW_PUSH(maps, bw_format("%s", records.items[i]->map.source));
    bw_playlist_free(playlist);
    playlist->maps = maps;
}

void bw_open_shown_map(bw_viewer *viewer, uint32_t index)
{
    set_playlist(&viewer->ui.browser.playlist, viewer->ui.browser.shown);
    bw_close_panel(viewer);
    play(viewer, index);
}

void bw_step_map(bw_viewer *viewer, int direction)
{
    bw_playlist *playlist = &viewer->ui.browser.playlist;
    const char *open = viewer->session->map_name;
    if (playlist->maps.count > 1 && (viewer->loader.pending || strcmp(open, playlist->from) == 0 ||
                                     strcmp(open, playlist->maps.items[playlist->at]) == 0)) {
        take_steps(viewer, direction);
        return;
    }
    if (!playlist->scan) {
        bw_playlist_free(playlist);
        playlist->scan = bw_scan_start(bw_find_neighbours(viewer), bw_map_reader_create(NULL, 0, false), true);
    }
    playlist->steps += direction;
}

static int compare_records(const void *a, const void *b)
{
    return bw_compare_found_maps(&(*(bw_map_record *const *)a)->map, &(*(bw_map_record *const *)b)->map);
}

void bw_update_playlist(bw_viewer *viewer)
{
    bw_playlist *playlist = &viewer->ui.browser.playlist;
    if (!playlist->scan)
        return;
    bw_scan_update(playlist->scan);
    if (!playlist->scan->listed)
        return;
    int steps = playlist->steps;
    bw_map_records records = playlist->scan->records;
    bw_sort((void *)records.items, records.count, sizeof(bw_map_record *), compare_records);
    set_playlist(playlist, records);
    char *source = bw_open_map_source(viewer);
    for (uint32_t i = 0; source && i < playlist->maps.count; i++)
        if (strcmp(playlist->maps.items[i], source) == 0)
            playlist->at = i;
    free(source);
    take_steps(viewer, steps);
}
