// Poses come from the game's own movers, in a game that has no player. The clock goes straight from one of a train's
// arrivals and departures to the next, and whole laps are skipped, so any time is quick to reach.
#include "game/mover_poses.h"

#include "base/limits.h"
#include "game/state.h"

#define LATEST 1e15 // milliseconds

bw_game *bw_mover_poses_create(const bw_bsp *bsp, const bw_entities *entities)
{
    bw_game *game = bw_game_create_empty(bsp, entities, NULL, (bw_rules){.visitor = true});
    game->use_count = BW_LIMIT_FIRINGS; // so that trains set nothing off
    if (game->area_portals.list.count)
        bw_area_portals_add_doorless(&game->area_portals, bsp);
    return game;
}

/// The game's first tick at or after a positive time.
static int64_t next_tick(int64_t time)
{
    int64_t length = time <= BW_WARM_UP_END ? BW_WARM_UP_TICK : BW_TICK_MILLISECONDS;
    return (time + length - 1) / length * length;
}

/// Leaves a train on the trajectory that it has at `time`.
static void run_train(bw_game *game, const bw_entity_def *train, double time)
{
    // A lap is found by meeting a marked state again (Brent's cycle detection).
    bw_entity_state *state = bw_state_of(game, train), marked = train->initial;
    int64_t *now = &game->state->time, marked_time = 0;
    *state = train->initial;
    *now = BW_WARM_UP_TICK;
    for (uint64_t events = 1;; events++) {
        bw_run_entity(game, train, 0);
        bool waits = state->trajectory.kind == BW_TRAJECTORY_STATIONARY;
        bool lapped = state->corner == marked.corner && state->trajectory.kind == marked.trajectory.kind;
        int64_t lap = *now - marked_time;
        if (lapped && marked_time >= BW_WARM_UP_END && lap > 0) {
            int64_t skipped = ((int64_t)time - *now) / lap * lap;
            *now += skipped;
            state->trajectory.start += skipped;
            state->next_think += state->next_think > 0 ? skipped : 0;
        }
        if (lapped || (events & (events - 1)) == 0) {
            marked = *state;
            marked_time = *now;
        }
        *now = next_tick(BW_MAX(waits ? state->next_think : bw_trajectory_end(&state->trajectory), *now + 1));
        if ((waits && state->next_think <= 0) || (double)*now > time)
            return;
    }
}

bw_snapshot bw_mover_poses_at(bw_game *game, bw_view view)
{
    double time = fmax(-LATEST, fmin(view.time * 1000, LATEST));
    uint32_t count = game->defs.placements.count;
    for (uint32_t i = 0; i < count; i++) {
        const bw_entity_def *def = &game->defs.entities[game->placements[i].entity];
        if (def->kind == BW_MOVER_TRAIN && def->leader == def->home.entity)
            run_train(game, def, time);
        game->placements[i] = bw_mover_placement(def, &bw_state_of(game, def)->trajectory, time);
    }
    // With no door between any two areas, parting them could only leave holes.
    if (!game->area_portals.list.count)
        return (bw_snapshot){game->placements, count, NULL};
    return (bw_snapshot){game->placements, count,
                         bw_group_areas(&game->area_portals, &game->defs, game->state->entities, view.eye)};
}
