// The movers' schedules, and how they carry and push the player.
#include "game/state.h"

#include "base/limits.h"

#define CRUSHER 4U

enum { START_DELAY = 50 };

static bw_actor *next_member(const bw_game *game, const bw_actor *member)
{
    return member->next_in_team == BW_NONE ? NULL : &game->cast.actors[member->next_in_team];
}

static void place(bw_game *game, const bw_actor *mover)
{
    game->cast.placements.items[mover->slot] = bw_actor_at(mover, (double)game->time);
}

static void start_leg(bw_game *game, bw_actor *mover, bw_leg leg, int64_t start)
{
    bool from_far_end = leg == BW_AT_FAR_END || leg == BW_RETURNING;
    mover->leg = leg;
    mover->course = bw_trip(mover->ends[from_far_end], mover->ends[!from_far_end], start, mover->course.duration);
    if (leg == BW_AT_REST || leg == BW_AT_FAR_END)
        mover->course.kind = BW_COURSE_STILL;
    place(game, mover);
}

static void start_team(bw_game *game, bw_actor *leader, bw_leg leg, int64_t start)
{
    for (bw_actor *member = leader; member && game->firings < BW_LIMIT_FIRINGS; member = next_member(game, member)) {
        game->firings++;
        if (bw_has_two_positions(member))
            start_leg(game, member, leg, start);
    }
}

static void wait_at_far_end(const bw_game *game, bw_actor *mover)
{
    // A negative wait was meant as "stay open", although the game returns at once.
    bool stays = mover->wait < 0 && game->rules.visitor;
    mover->alarm = stays ? 0 : game->time + bw_whole_milliseconds(mover->wait);
}

void bw_fire_mover(bw_game *game, const bw_actor *member)
{
    bw_actor *leader = &game->cast.actors[member->leader];
    if (!bw_has_two_positions(leader))
        return;
    int64_t time_left = BW_MAX(leader->course.start + leader->course.duration - game->time, 0);
    if (leader->leg == BW_AT_REST)
        start_team(game, leader, BW_GOING, game->time + START_DELAY);
    else if (leader->leg == BW_AT_FAR_END)
        wait_at_far_end(game, leader);
    else
        start_team(game, leader, leader->leg == BW_GOING ? BW_RETURNING : BW_GOING, game->time - time_left);
}

static void leave_corner(bw_game *game, bw_actor *train)
{
    uint32_t corner = train->corner;
    if (!bw_train_depart(&game->cast, train, game->time))
        return;
    place(game, train);
    bw_fire_targets(game, &game->cast.actors[corner], 0);
}

static void arrive(bw_game *game, bw_actor *mover)
{
    if (mover->role == BW_ROLE_TRAIN) {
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
static bool push(bw_game *game, const bw_actor *mover)
{
    bw_player *player = &game->player;
    bw_placement before = game->cast.placements.items[mover->slot];
    place(game, mover);
    const bw_placement *after = &game->cast.placements.items[mover->slot];
    bool rides = player->ground_entity == after->entity;
    bw_bounds body = bw_bounds_grown(bw_shape_bounds(bw_player_shape(player), player->origin), 1);
    if (player->noclip || (!rides && !(bw_bounds_touch(body, bw_placed_bounds(game->obstacles.world, after)) &&
                                       bw_blocked_at(game, player->origin))))
        return true;

    bw_vec3 turn = bw_sub(after->angles, before.angles), arm = bw_sub(player->origin, after->origin);
    bw_vec3 swing = bw_sub(bw_rotate(bw_axes_of(turn), arm), arm);
    bw_vec3 pushed = bw_add(bw_add(player->origin, bw_sub(after->origin, before.origin)), swing);
    bool fits = !bw_blocked_at(game, pushed);
    if (!fits && bw_blocked_at(game, player->origin))
        return mover->course.kind == BW_COURSE_WAVE; // which would kill, and so passes through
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

static void move_team(bw_game *game, bw_actor *leader, int32_t milliseconds)
{
    bw_vec3 origin = game->player.origin;
    bw_turn turn = game->turn;
    bw_actor *member = leader;
    while (member && push(game, member))
        member = next_member(game, member);
    if (!member) {
        for (member = leader; member; member = next_member(game, member))
            if (member->course.kind == BW_COURSE_TRIP && game->time >= member->course.start + member->course.duration)
                arrive(game, member);
        return;
    }
    game->player.origin = origin;
    game->turn = turn;
    for (member = leader; member; member = next_member(game, member)) {
        member->course.start += milliseconds;
        place(game, member);
    }
    if ((leader->role == BW_ROLE_DOOR || leader->role == BW_ROLE_LIFT) && !(leader->flags & CRUSHER))
        bw_fire_mover(game, leader);
}

static void end_wait(bw_game *game, bw_actor *actor)
{
    actor->alarm = 0;
    if (actor->role == BW_ROLE_DELAY)
        bw_fire_targets(game, actor, 0);
    else if (bw_has_two_positions(actor))
        start_team(game, actor, BW_RETURNING, game->time);
    else if (actor->role == BW_ROLE_TRAIN && actor->leg == BW_AT_REST)
        leave_corner(game, actor);
    else if (actor->role == BW_ROLE_TRAIN)
        bw_train_resume(actor, game->time);
}

void bw_advance(bw_game *game, int32_t milliseconds)
{
    game->time += milliseconds;
    for (uint32_t i = 0; i < game->cast.restless.count; i++) {
        bw_actor *actor = &game->cast.actors[game->cast.restless.items[i]];
        if (actor->course.kind != BW_COURSE_STILL)
            move_team(game, actor, milliseconds);
        if (actor->alarm > 0 && actor->alarm <= game->time)
            end_wait(game, actor);
    }
}
