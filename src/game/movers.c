// The movers' schedules, and how they carry and push the player.
#include "game/state.h"

#include "base/limits.h"

#define CRUSHER 4U

enum { START_DELAY = 50 };

static bw_entity_def *next_member(const bw_game *game, const bw_entity_def *member)
{
    return member->next_in_team == BW_NONE ? NULL : &game->cast.entities[member->next_in_team];
}

static void place(bw_game *game, const bw_entity_def *mover)
{
    game->cast.placements.items[mover->slot] = bw_idle_placement(mover, (double)game->time);
}

static void start_leg(bw_game *game, bw_entity_def *mover, bw_leg leg, int64_t start)
{
    bool from_far_end = leg == BW_AT_FAR_END || leg == BW_RETURNING;
    mover->leg = leg;
    mover->trajectory =
        bw_linear_move(mover->ends[from_far_end], mover->ends[!from_far_end], start, mover->trajectory.duration);
    if (leg == BW_AT_REST || leg == BW_AT_FAR_END)
        mover->trajectory.kind = BW_TRAJECTORY_STATIONARY;
    place(game, mover);
}

static void start_team(bw_game *game, bw_entity_def *leader, bw_leg leg, int64_t start)
{
    for (bw_entity_def *member = leader; member && game->firings < BW_LIMIT_FIRINGS;
         member = next_member(game, member)) {
        game->firings++;
        if (bw_has_two_positions(member))
            start_leg(game, member, leg, start);
    }
}

static void wait_at_far_end(const bw_game *game, bw_entity_def *mover)
{
    // A negative wait was meant as "stay open", although the game returns at once.
    bool stays = mover->wait < 0 && game->rules.visitor;
    mover->alarm = stays ? 0 : game->time + bw_whole_milliseconds(mover->wait);
}

void bw_fire_mover(bw_game *game, const bw_entity_def *member)
{
    bw_entity_def *leader = &game->cast.entities[member->leader];
    if (!bw_has_two_positions(leader))
        return;
    int64_t time_left = BW_MAX(leader->trajectory.start + leader->trajectory.duration - game->time, 0);
    if (leader->leg == BW_AT_REST)
        start_team(game, leader, BW_GOING, game->time + START_DELAY);
    else if (leader->leg == BW_AT_FAR_END)
        wait_at_far_end(game, leader);
    else
        start_team(game, leader, leader->leg == BW_GOING ? BW_RETURNING : BW_GOING, game->time - time_left);
}

static void leave_corner(bw_game *game, bw_entity_def *train)
{
    uint32_t corner = train->corner;
    if (!bw_train_depart(&game->cast, train, game->time))
        return;
    place(game, train);
    bw_fire_targets(game, &game->cast.entities[corner], 0);
}

static void arrive(bw_game *game, bw_entity_def *mover)
{
    if (mover->kind == BW_MOVER_TRAIN) {
        leave_corner(game, mover);
    } else if (mover->leg == BW_RETURNING) {
        start_leg(game, mover, BW_AT_REST, game->time);
    } else {
        start_leg(game, mover, BW_AT_FAR_END, game->time);
        wait_at_far_end(game, mover);
        bw_fire_targets(game, mover, 0);
    }
}

/// Puts one mover where its course has it, with the player if need be. False if the player is in the way.
static bool push(bw_game *game, const bw_entity_def *mover)
{
    bw_player *player = &game->player;
    bw_placement before = game->cast.placements.items[mover->slot];
    place(game, mover);
    const bw_placement *after = &game->cast.placements.items[mover->slot];
    bool rides = player->ground_entity == after->entity;
    bw_bounds body = bw_bounds_expand(bw_shape_bounds(bw_player_shape(player), player->origin), 1);
    if (player->noclip || (!rides && !(bw_bounds_overlap(body, bw_placement_bounds(game->obstacles.world, after)) &&
                                       bw_blocked_at(game, player->origin))))
        return true;

    bw_vec3 turn = bw_sub(after->angles, before.angles), arm = bw_sub(player->origin, after->origin);
    bw_vec3 swing = bw_sub(bw_rotate(bw_angles_to_axes(turn), arm), arm);
    bw_vec3 pushed = bw_add(bw_add(player->origin, bw_sub(after->origin, before.origin)), swing);
    bool fits = !bw_blocked_at(game, pushed);
    if (!fits && bw_blocked_at(game, player->origin))
        return mover->trajectory.kind == BW_TRAJECTORY_SINE; // which would kill, and so passes through
    if (fits) {
        player->origin = pushed;
        game->turn.yaw += turn.y;
    }
    if (!fits || !rides) {
        player->on_ground = false;
        player->ground_entity = BW_NONE;
    }
    return true;
}

static void move_team(bw_game *game, bw_entity_def *leader, int32_t milliseconds)
{
    bw_vec3 origin = game->player.origin;
    bw_turn turn = game->turn;
    bw_entity_def *member = leader;
    while (member && push(game, member))
        member = next_member(game, member);
    if (!member) {
        for (member = leader; member; member = next_member(game, member))
            if (member->trajectory.kind == BW_TRAJECTORY_LINEAR_STOP &&
                game->time >= member->trajectory.start + member->trajectory.duration)
                arrive(game, member);
        return;
    }
    game->player.origin = origin;
    game->turn = turn;
    for (member = leader; member; member = next_member(game, member)) {
        member->trajectory.start += milliseconds;
        place(game, member);
    }
    if ((leader->kind == BW_MOVER_DOOR || leader->kind == BW_MOVER_LIFT) && !(leader->flags & CRUSHER))
        bw_fire_mover(game, leader);
}

static void end_wait(bw_game *game, bw_entity_def *actor)
{
    actor->alarm = 0;
    if (actor->kind == BW_TARGET_DELAY)
        bw_fire_targets(game, actor, 0);
    else if (bw_has_two_positions(actor))
        start_team(game, actor, BW_RETURNING, game->time);
    else if (actor->kind == BW_MOVER_TRAIN && actor->leg == BW_AT_REST)
        leave_corner(game, actor);
    else if (actor->kind == BW_MOVER_TRAIN)
        bw_train_resume(actor, game->time);
}

void bw_advance(bw_game *game, int32_t milliseconds)
{
    game->time += milliseconds;
    for (uint32_t i = 0; i < game->cast.thinkers.count; i++) {
        bw_entity_def *actor = &game->cast.entities[game->cast.thinkers.items[i]];
        if (actor->trajectory.kind != BW_TRAJECTORY_STATIONARY)
            move_team(game, actor, milliseconds);
        if (actor->alarm > 0 && actor->alarm <= game->time)
            end_wait(game, actor);
    }
}
