/// A guided tour: a few takes, with a cut between each and the next. In a take a player walks one of `reach`'s routes
/// in slow motion, and the camera glides along above, with one slow pan over what is worth seeing.
///
///     bw_tour *tour = bw_tour_create(level, (bw_tour_request){0});
///     bw_tour_plan(tour);
///     bw_tour_player player = {.game = bw_game_start(level, (bw_rules){.visitor = true})};
///     bw_view view = bw_tour_play(tour, &player, seconds);
///     ...draw `view` with bw_game_snapshot(player.game, player.blend)...
#pragma once

#include "base/cancel.h"
#include "game/game.h"
#include "level/level.h"

typedef struct {
    double seconds;            ///< the length; 0 leaves it to the level
    bool no_entities;          ///< as in bw_rules
    const atomic_bool *cancel; ///< may be NULL
    /// NULL, or called on the planning thread.
    void (*progress)(const char *label, uint32_t done, uint32_t total);
} bw_tour_request;

typedef struct bw_tour bw_tour;

/// `level` needs its collision, and must outlive the tour.
bw_tour *bw_tour_create(const bw_level *level, bw_tour_request request);
/// NULL is ignored.
void bw_tour_destroy(bw_tour *tour);

/// Plans the takes in order, and always the same ones. Meanwhile, another thread may play those that are ready.
void bw_tour_plan(bw_tour *tour);
bool bw_tour_is_planned(const bw_tour *tour);
/// The length of the takes that are ready. A tour that is planned has at least one, unless it was cancelled.
double bw_tour_seconds(const bw_tour *tour);

/// Set `game`, to a visitor's game of the tour's level, and zero the rest. Playing replaces that game's state.
typedef struct {
    bw_game *game;
    const struct bw_take *take;
    uint32_t tick;
    float blend; ///< for bw_game_snapshot
} bw_tour_player;

/// Brings the game to any moment of the takes that are ready, and returns the camera's view. One must be ready.
bw_view bw_tour_play(const bw_tour *tour, bw_tour_player *player, double seconds);
