// What happens when an actor is touched, or fired.
#include "game/state.h"

#include "base/limits.h"

#define TELEPORT_SPEED 400.0f

enum { TELEPORT_KNOCK_BACK = 160 };

typedef void reaction(bw_game *game, bw_entity_def *actor, uint32_t depth);

static void relay(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    bw_fire_targets(game, actor, depth);
}

static void start_wait(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    (void)depth;
    actor->alarm = game->time + bw_whole_milliseconds(actor->wait);
}

static void trip_switch(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    if (actor->alarm)
        return;
    actor->disabled = actor->wait <= 0;
    start_wait(game, actor, depth);
    bw_fire_targets(game, actor, depth);
}

static void launch(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    (void)depth;
    if (!game->player.noclip)
        game->player.velocity = actor->launch;
}

static void teleport(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    (void)depth;
    if (actor->first_target == BW_NONE)
        return;
    bw_placement destination = game->cast.entities[actor->first_target].home;
    game->player.origin = bw_add(destination.origin, bw_up(1));
    game->player.velocity = bw_scale(bw_angles_to_axes(destination.angles).forward, TELEPORT_SPEED);
    game->player.timer = TELEPORT_KNOCK_BACK;
    game->player.knocked_back = game->jumped = true;
    game->turn = (bw_turn){true, destination.angles.x, destination.angles.y};
}

static void hurt(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    (void)depth;
    game->damage += actor->kind == BW_TARGET_KILL ? INFINITY : actor->damage;
}

static void hold_on(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    (void)actor, (void)depth;
    game->player.on_ladder = true;
}

static void set_off(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    (void)depth;
    bw_fire_mover(game, actor);
}

static void set_off_unless_going(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    if (actor->leg != BW_GOING)
        set_off(game, actor, depth);
}

static void set_off_from_rest(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    if (actor->leg == BW_AT_REST && !actor->needs_shot)
        set_off(game, actor, depth);
}

static void keep_up(bw_game *game, bw_entity_def *actor, uint32_t depth)
{
    if (actor->leg == BW_AT_FAR_END)
        start_wait(game, actor, depth);
}

static const struct {
    reaction *fired;
    reaction *entered; // the player is in its brushes, or in its zone
    reaction *touched;
} reactions[BW_ENTITY_KIND_COUNT] = {
    [BW_TARGET_RELAY] = {.fired = relay},
    [BW_TARGET_DELAY] = {.fired = start_wait},
    [BW_TARGET_PUSH] = {.fired = launch},
    [BW_TARGET_TELEPORTER] = {.fired = teleport},
    [BW_TARGET_KILL] = {.fired = hurt},
    [BW_TRIGGER_MULTIPLE] = {.fired = trip_switch, .entered = trip_switch},
    [BW_TRIGGER_PUSH] = {.entered = launch},
    [BW_TRIGGER_TELEPORT] = {.entered = teleport},
    [BW_TRIGGER_HURT] = {.entered = hurt},
    [BW_TRIGGER_LADDER] = {.entered = hold_on},
    [BW_MOVER_DOOR] = {.fired = set_off, .entered = set_off_unless_going},
    [BW_MOVER_BUTTON] = {.fired = set_off, .touched = set_off_from_rest},
    [BW_MOVER_LIFT] = {.fired = set_off, .entered = set_off_from_rest, .touched = keep_up},
};

void bw_fire_targets(bw_game *game, const bw_entity_def *source, uint32_t depth)
{
    // Targets may form loops, and loops that branch.
    if (depth >= BW_LIMIT_TARGET_CHAIN)
        return;
    for (uint32_t i = source->first_target; i != BW_NONE && game->firings < BW_LIMIT_FIRINGS;
         i = game->cast.entities[i].next_same_name) {
        bw_entity_def *target = &game->cast.entities[i];
        game->firings++;
        if (target->kind == BW_TRIGGER_HURT)
            target->disabled = !target->disabled;
        else if (target != source && !target->disabled && reactions[target->kind].fired)
            reactions[target->kind].fired(game, target, depth + 1);
    }
}

static bool is_entered(const bw_game *game, const bw_entity_def *actor, bw_shape shape, bw_vec3 origin)
{
    const bw_collision *world = game->obstacles.world;
    bw_bounds body = bw_shape_bounds(shape, origin);
    if (actor->has_zone)
        return bw_bounds_overlap(body, actor->zone);
    return bw_bounds_overlap(body, bw_placement_bounds(world, &actor->home)) &&
           bw_trace_model(world, &actor->home, shape, origin, origin, UINT32_MAX).start_solid;
}

void bw_touch_actors(bw_game *game)
{
    bw_player *player = &game->player;
    bw_vec3 origin = player->origin; // every trigger is tested here, even after a teleport
    // Triggers are made for the box, and a smaller body would pass under or beside many.
    bw_shape shape = bw_player_shape(&(bw_player){.crouched = player->crouched});
    player->on_ladder = false;
    for (uint32_t i = 0; i < game->cast.touchable.count && !player->noclip; i++) {
        bw_entity_def *actor = &game->cast.entities[game->cast.touchable.items[i]];
        if (!actor->disabled && is_entered(game, actor, shape, origin))
            reactions[actor->kind].entered(game, actor, 0);
    }
    for (uint32_t i = 0; i < player->touched_count; i++) {
        bw_entity_def *actor = &game->cast.entities[player->touched[i]];
        if (reactions[actor->kind].touched)
            reactions[actor->kind].touched(game, actor, 0);
    }
}
