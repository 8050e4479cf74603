/// The map browser: what it lists (browser.c), its panel (panel.c), and going to the next map (stepping.c).
#pragma once

#include "browse/scan.h"
#include "ui/widgets.h"
#include "viewer/actions.h"

typedef enum {
    BW_BROWSE_UNCHOSEN,
    BW_BROWSE_RECENT,
    BW_BROWSE_GAMES,
    BW_BROWSE_NEARBY, ///< the folder of the open map, without its subfolders
    BW_BROWSE_PATH,   ///< a folder or an archive
} bw_browse_kind;

/// The list that the next and previous map are taken from.
typedef struct {
    bw_strings maps;
    uint32_t at;       ///< the one last asked for
    char *from;        ///< the map that was on screen then, which stays there if that one is broken
    bw_map_scan *scan; ///< while the open map's neighbours are being listed
    int steps;         ///< to take when they have been
} bw_playlist;

typedef struct {
    bw_browse_kind kind;
    char *path;            ///< the folder or archive that was last visited
    bw_strings subfolders; ///< of that
    bw_map_scan *scan;     ///< NULL while the panel is closed
    bw_map_records shown;  ///< those that match the query, in order
    bool seeks_open_map;   ///< select it once all are listed
    bw_field query;
    bw_list grid, folder_list;
    bw_playlist playlist;
} bw_browser;

void bw_browser_free(bw_browser *browser);

/// Opens a MAP argument, or the browser if it is a folder or an archive with several maps.
void bw_open_or_browse(bw_viewer *viewer, const char *argument);
/// Shows these maps, and opens the panel if need be. `path` is for BW_BROWSE_PATH.
void bw_browse(bw_viewer *viewer, bw_browse_kind kind, const char *path);
/// Lists what was shown last, or at first what suits the open map.
void bw_resume_browsing(bw_viewer *viewer);
/// Call on each step. Takes in the worker's results, and cancels it once the panel has closed.
void bw_update_browser(bw_viewer *viewer);
/// Call when the query has changed.
void bw_filter_maps(bw_browser *browser);
/// The query as a path, with ~ expanded, if it is written as one; else NULL. Free it.
char *bw_typed_path(const bw_browser *browser);

/// Opens `shown` map number `index`, and makes those that are shown the playlist.
void bw_open_shown_map(bw_viewer *viewer, uint32_t index);
void bw_step_map(bw_viewer *viewer, int direction);
void bw_update_playlist(bw_viewer *viewer);
void bw_playlist_free(bw_playlist *playlist);

/// The open map's source, with its folder's real path; NULL if it is not a file. Free it.
char *bw_open_map_source(const bw_viewer *viewer);
/// A finder of the maps in the open map's folder.
bw_map_finder bw_find_neighbours(const bw_viewer *viewer);
/// Puts the open map first among the recent ones.
void bw_remember_map(bw_viewer *viewer);
