/// One take of a tour, and the steps that make it.
#pragma once

#include "reach/reach.h"
#include "tour/tour.h"

enum { BW_TAKE_KEYS = 25, BW_TAKE_TICKS = 336 };

typedef struct bw_take {
    bw_saved_game *start;
    bw_command commands[BW_TAKE_TICKS];
    uint32_t tick_count;
    bw_view keys[BW_TAKE_KEYS]; ///< evenly spaced, with times from 0 to 1
    float score;
} bw_take;

// take.c

/// `fraction` runs from 0 to 1.
bw_view bw_take_play(const bw_take *take, bw_tour_player *player, double fraction);

/// Fills in the commands and the keys' eyes from the route's beginning. False if it is too short.
bool bw_take_follow(bw_take *take, bw_game *game, const bw_route *route);
/// The same for a camera that flies straight ahead, as far as there is room, while the player waits.
void bw_take_fly(bw_take *take, const bw_collision *world, bw_view view);

/// From 0 to 1: how far and how evenly the camera moves.
float bw_take_motion_score(const bw_take *take);

/// Whether the camera keeps clear of walls, movers, lava and slime from start to end.
bool bw_take_is_clear(const bw_take *take, bw_game *game);

// sights.c

/// What is worth seeing in a level, and what a tour has shown already.
typedef struct bw_sights bw_sights;

/// `game` supplies the movers, and must outlive the result. Free it with free().
bw_sights *bw_sights_create(const bw_level *level, const bw_game *game);

/// Scores run from 0 to about 1.
float bw_view_score(const bw_sights *sights, bw_view view);
float bw_best_view_score(const bw_sights *sights, bw_vec3 eye);

/// Sets the keys' angles to the best pan, and returns its score.
float bw_take_aim(bw_take *take, const bw_sights *sights);
/// From now on, what the take shows counts for less.
void bw_sights_mark_shown(bw_sights *sights, const bw_take *take);
