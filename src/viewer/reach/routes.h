/// `reach` in the window: travel times on the floor (times.c), and running to a chosen place (trip.c, destinations.c).
#pragma once

#include "scene/frame.h"
#include "ui/search_box.h"
#include "viewer/actions.h"
#include "viewer/reach/job.h"

#include <SDL.h>

#define BW_TRAP_COLOUR 0xff5a3cffU
#define BW_ESCAPE_COLOUR 0xff7ae6ffU

typedef enum { BW_TIMES_OFF, BW_TIMES_FROM_SPAWNS, BW_TIMES_FROM_HERE, BW_TIMES_MODES } bw_times_mode;

/// Off when zeroed.
typedef struct {
    bw_times_mode mode;
    bw_reach_job *results[BW_TIMES_MODES]; ///< the last finished search of each mode, or NULL
    bw_reach_job *search;                  ///< the one under way, or NULL
    double still_since;                    ///< when the player last moved
    bw_vec3 last_origin;

    bw_reach_job *trip; ///< the search for a route to run, or NULL. The game waits for it
    char destination[96];
} bw_routes;

// times.c

void bw_next_times_mode(bw_viewer *viewer);
bool bw_times_are_shown(const bw_viewer *viewer);
const char *bw_times_mode_name(const bw_viewer *viewer);
/// Once a step: starts the searches that are wanted, and takes in those that have ended.
void bw_update_routes(bw_viewer *viewer);
/// Before the session on screen is closed.
void bw_forget_routes(bw_viewer *viewer);
/// Adds the floor's colours, the marks and their legend to the frame.
void bw_outline_times(bw_viewer *viewer, const bw_frame *frame);
/// Cards for the times and for a trip, cut from the top of `room`.
void bw_draw_route_cards(bw_viewer *viewer, bw_rect *room);

// trip.c

/// These two find a route from where the player is, and then run it.
void bw_run_to_item(bw_viewer *viewer, uint32_t entity);
void bw_run_to_point(bw_viewer *viewer, bw_vec3 origin);
/// Runs the route to a node of a finished search, from where that search began.
void bw_run_route(bw_viewer *viewer, const bw_reach_job *job, uint32_t node, const char *destination);
void bw_update_trip(bw_viewer *viewer);
/// Sees every event, and consumes none. Any key or button ends the trip.
void bw_interrupt_trip(bw_viewer *viewer, const SDL_Event *event);
void bw_draw_trip_card(bw_viewer *viewer, bw_rect *room);

// destinations.c

/// The items of the "take me there" panel, and what choosing one does.
void bw_list_destinations(bw_viewer *viewer);
void bw_choose_destination(bw_viewer *viewer, bw_search_item item);
