// Doors, lifts, buttons and trains (Quake III: G_RunMover, G_MoverPush, Use_BinaryMover).
//
// A mover follows a trajectory, and gets a new one when it arrives or when a wait ends. Each tick it is put where its
// trajectory has it, and a player who rides it or is in its way is moved by as much. If the player does not fit there,
// the whole team stays where it was, and a door or a lift turns back.
#include "game/state.h"

#include "base/limits.h"

#define CRUSHER 4U

enum { START_DELAY = 50 };

static const bw_entity_def *next_member(const bw_game *game, const bw_entity_def *member)
{
    return member->next_in_team == BW_NONE ? NULL : &game->defs.entities[member->next_in_team];
}

static void place(bw_game *game, const bw_entity_def *mover)
{
    game->placements[mover->slot] =
        bw_mover_placement(mover, &bw_state_of(game, mover)->trajectory, (double)game->state->time);
}

static void set_mover_state(bw_game *game, const bw_entity_def *mover, bw_mover_state mover_state, int64_t start)
{
    bw_entity_state *state = bw_state_of(game, mover);
    bool from_pos2 = mover_state == BW_MOVER_AT_POS2 || mover_state == BW_MOVER_2_TO_1;
    state->mover_state = mover_state;
    state->trajectory =
        bw_linear_move(mover->ends[from_pos2], mover->ends[!from_pos2], start, state->trajectory.duration);
    if (mover_state == BW_MOVER_AT_POS1 || mover_state == BW_MOVER_AT_POS2)
        state->trajectory.kind = BW_TRAJECTORY_STATIONARY;
    place(game, mover);
    bw_log_mover(game, mover, state->trajectory.kind != BW_TRAJECTORY_STATIONARY);
}

static void set_team_state(bw_game *game, const bw_entity_def *leader, bw_mover_state mover_state, int64_t start)
{
    for (const bw_entity_def *member = leader; member && game->use_count < BW_LIMIT_FIRINGS;
         member = next_member(game, member)) {
        game->use_count++;
        if (bw_has_two_positions(member))
            set_mover_state(game, member, mover_state, start);
    }
}

static void wait_at_pos2(const bw_game *game, const bw_entity_def *mover)
{
    // A negative wait was meant as "stay open", although Quake III returns at once.
    bool stays = mover->wait < 0 && game->rules.visitor;
    bw_state_of(game, mover)->next_think = stays ? 0 : game->state->time + bw_whole_milliseconds(mover->wait);
}

void bw_use_mover(bw_game *game, const bw_entity_def *member)
{
    const bw_entity_def *leader = &game->defs.entities[member->leader];
    if (!bw_has_two_positions(leader))
        return;
    const bw_entity_state *state = bw_state_of(game, leader);
    int64_t now = game->state->time, time_left = BW_MAX(bw_trajectory_end(&state->trajectory) - now, 0);
    if (state->mover_state == BW_MOVER_AT_POS1)
        set_team_state(game, leader, BW_MOVER_1_TO_2, now + START_DELAY);
    else if (state->mover_state == BW_MOVER_AT_POS2)
        wait_at_pos2(game, leader);
    else
        set_team_state(game, leader, state->mover_state == BW_MOVER_1_TO_2 ? BW_MOVER_2_TO_1 : BW_MOVER_1_TO_2,
                       now - time_left);
}

/// Starts a train on the trip from the corner that it was heading for, or on that corner's wait.
static void leave_corner(bw_game *game, const bw_entity_def *train)
{
    bw_entity_state *state = bw_state_of(game, train);
    const bw_entity_def *corner = state->corner == BW_NONE ? NULL : &game->defs.entities[state->corner];
    if (!corner || corner->next_corner == BW_NONE)
        return;
    state->corner = corner->next_corner;
    state->mover_state = BW_MOVER_1_TO_2;
    bw_vec3 from = corner->home.origin, to = game->defs.entities[corner->next_corner].home.origin;
    float speed = fmaxf(corner->speed != 0 ? corner->speed : train->speed, 1);
    state->trajectory = bw_linear_move(from, to, game->state->time, bw_move_duration(from, to, speed));
    if (corner->wait != 0) {
        state->trajectory.kind = BW_TRAJECTORY_STATIONARY;
        state->next_think = game->state->time + bw_whole_milliseconds(corner->wait);
    }
    place(game, train);
    bw_use_targets(game, corner, 0);
}

static void reached(bw_game *game, const bw_entity_def *mover)
{
    if (mover->kind == BW_MOVER_TRAIN) {
        leave_corner(game, mover);
    } else if (bw_state_of(game, mover)->mover_state == BW_MOVER_2_TO_1) {
        set_mover_state(game, mover, BW_MOVER_AT_POS1, game->state->time);
    } else {
        set_mover_state(game, mover, BW_MOVER_AT_POS2, game->state->time);
        wait_at_pos2(game, mover);
        bw_use_targets(game, mover, 0);
    }
}

/// Puts one mover where its trajectory has it, with the player if need be. False if the player is in the way.
static bool push(bw_game *game, const bw_entity_def *mover)
{
    bw_player *player = &game->state->player;
    bw_placement before = game->placements[mover->slot];
    place(game, mover);
    const bw_placement *after = &game->placements[mover->slot];
    bool rides = player->ground_entity == after->entity;
    bw_bounds body = bw_bounds_expand(bw_shape_bounds(bw_game_shape(game), player->origin), 1);
    if (player->noclip || (!rides && !(bw_bounds_overlap(body, bw_placement_bounds(game->bsp, after)) &&
                                       bw_blocked_at(game, player->origin))))
        return true;

    bw_vec3 turn = bw_sub(after->angles, before.angles), arm = bw_sub(player->origin, after->origin);
    bw_vec3 swing = bw_sub(bw_rotate(bw_angles_to_axes(turn), arm), arm);
    bw_vec3 pushed = bw_add(bw_add(player->origin, bw_sub(after->origin, before.origin)), swing);
    bool fits = !bw_blocked_at(game, pushed);
    if (!fits && bw_blocked_at(game, player->origin))
        return bw_state_of(game, mover)->trajectory.kind ==
               BW_TRAJECTORY_SINE; // which would kill, and so passes through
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

static void move_team(bw_game *game, const bw_entity_def *leader, int32_t milliseconds)
{
    bw_vec3 origin = game->state->player.origin;
    bw_turn turn = game->turn;
    const bw_entity_def *member = leader;
    while (member && push(game, member))
        member = next_member(game, member);
    if (!member) {
        for (member = leader; member; member = next_member(game, member)) {
            const bw_trajectory *trajectory = &bw_state_of(game, member)->trajectory;
            if (trajectory->kind == BW_TRAJECTORY_LINEAR_STOP && game->state->time >= bw_trajectory_end(trajectory))
                reached(game, member);
        }
        return;
    }
    game->state->player.origin = origin;
    game->turn = turn;
    for (member = leader; member; member = next_member(game, member)) {
        bw_state_of(game, member)->trajectory.start += milliseconds;
        place(game, member);
    }
    if ((leader->kind == BW_MOVER_DOOR || leader->kind == BW_MOVER_LIFT) && !(leader->flags & CRUSHER))
        bw_use_mover(game, leader);
}

static void think(bw_game *game, const bw_entity_def *def, bw_entity_state *state)
{
    state->next_think = 0;
    if (def->kind == BW_TARGET_DELAY) {
        bw_use_targets(game, def, 0);
    } else if (bw_has_two_positions(def)) {
        set_team_state(game, def, BW_MOVER_2_TO_1, game->state->time);
    } else if (def->kind == BW_MOVER_TRAIN && state->mover_state == BW_MOVER_AT_POS1) {
        leave_corner(game, def);
    } else if (def->kind == BW_MOVER_TRAIN) {
        state->trajectory.kind = BW_TRAJECTORY_LINEAR_STOP;
        state->trajectory.start = game->state->time;
    }
}

void bw_run_entity(bw_game *game, const bw_entity_def *def, int32_t milliseconds)
{
    bw_entity_state *state = bw_state_of(game, def);
    if (state->trajectory.kind != BW_TRAJECTORY_STATIONARY)
        move_team(game, def, milliseconds);
    if (state->next_think > 0 && state->next_think <= game->state->time)
        think(game, def, state);
}

void bw_run_entities(bw_game *game, int32_t milliseconds)
{
    game->state->time += milliseconds;
    for (uint32_t i = 0; i < game->defs.thinkers.count; i++)
        bw_run_entity(game, &game->defs.entities[game->defs.thinkers.items[i]], milliseconds);
}
