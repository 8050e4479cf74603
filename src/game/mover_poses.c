#include "game/mover_poses.h"

#include "game/area_portals.h"
#include "game/game.h"

#define LATEST 1e15 // milliseconds

struct bw_mover_poses {
    bw_game_defs cast;
    bw_doorways doorways;
};

bw_mover_poses *bw_mover_poses_create(const bw_bsp *bsp, const bw_entities *entities)
{
    bw_mover_poses *diorama = BW_NEW(bw_mover_poses, 1);
    diorama->cast = bw_game_defs_create(bsp, entities, true);
    diorama->doorways = bw_doorways_find(&diorama->cast);
    if (diorama->doorways.list.count)
        bw_doorways_add_doorless(&diorama->doorways, bsp);
    return diorama;
}

void bw_mover_poses_destroy(bw_mover_poses *diorama)
{
    if (!diorama)
        return;
    bw_doorways_free(&diorama->doorways);
    bw_game_defs_free(&diorama->cast);
    free(diorama);
}

/// The game's first tick at or after a positive time.
static int64_t next_tick(int64_t time)
{
    int64_t length = time <= BW_WARM_UP_END ? BW_WARM_UP_TICK : BW_TICK_MILLISECONDS;
    return (time + length - 1) / length * length;
}

/// Leaves a train on the course that it has at `time`.
static void run_train(const bw_game_defs *cast, bw_entity_def *train, double time)
{
    // A circuit is found by meeting a marked corner again, and then whole laps are skipped.
    uint32_t marked_corner = BW_NONE;
    int64_t marked_time = 0, now = BW_WARM_UP_TICK;
    train->alarm = 0;
    for (uint64_t trips = 1; bw_train_depart(cast, train, now); trips++) {
        if (train->trajectory.kind == BW_TRAJECTORY_STATIONARY) {
            if (train->alarm <= 0)
                return;
            bw_train_resume(train, next_tick(BW_MAX(train->alarm, now)));
        }
        now = next_tick(train->trajectory.start + train->trajectory.duration);
        if ((double)now > time)
            return;
        if (train->corner == marked_corner && marked_time >= BW_WARM_UP_END)
            now += ((int64_t)time - now) / (now - marked_time) * (now - marked_time);
        if ((trips & (trips - 1)) == 0 || train->corner == marked_corner) {
            marked_corner = train->corner;
            marked_time = now;
        }
    }
}

bw_snapshot bw_mover_poses_at(bw_mover_poses *diorama, bw_view view)
{
    bw_game_defs *cast = &diorama->cast;
    double time = fmax(-LATEST, fmin(view.time * 1000, LATEST));
    for (uint32_t i = 0; i < cast->placements.count; i++) {
        bw_entity_def actor = cast->entities[cast->placements.items[i].entity];
        if (actor.kind == BW_MOVER_TRAIN)
            run_train(cast, &actor, time);
        cast->placements.items[i] = bw_idle_placement(&actor, time);
    }
    // With no door between any two areas, parting them could only leave holes.
    const uint32_t *groups = diorama->doorways.list.count ? bw_group_areas(&diorama->doorways, cast, view.eye) : NULL;
    return (bw_snapshot){cast->placements.items, cast->placements.count, groups};
}
