// Triggers and targets: what an entity does when the player touches it, or another entity uses it (Quake III:
// G_TouchTriggers, G_UseTargets).
#include "game/state.h"

#include "base/limits.h"

#define TELEPORT_SPEED 400.0f

enum { TELEPORT_KNOCK_BACK = 160 };

typedef void reaction(bw_game *game, const bw_entity_def *def, uint32_t depth);

static void relay(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    bw_use_targets(game, def, depth);
}

static void start_wait(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    (void)depth;
    bw_state_of(game, def)->next_think = game->state->time + bw_whole_milliseconds(def->wait);
}

static void use_trigger_multiple(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    if (bw_state_of(game, def)->next_think)
        return;
    bw_state_of(game, def)->disabled = def->wait <= 0;
    start_wait(game, def, depth);
    bw_use_targets(game, def, depth);
}

static void launch(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    (void)depth;
    if (game->state->player.noclip)
        return;
    game->state->player.velocity = def->launch;
    bw_log_event(game, BW_EVENT_PAD, def->home.entity);
}

static void teleport(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    (void)depth;
    if (def->first_target == BW_NONE)
        return;
    bw_placement destination = game->defs.entities[def->first_target].home;
    game->state->player.origin = bw_add(destination.origin, bw_up(1));
    game->state->player.velocity = bw_scale(bw_angles_to_axes(destination.angles).forward, TELEPORT_SPEED);
    game->state->player.timer = TELEPORT_KNOCK_BACK;
    game->state->player.knocked_back = game->teleported = true;
    game->turn = (bw_turn){true, destination.angles.x, destination.angles.y};
    bw_log_event(game, BW_EVENT_TELEPORT, def->home.entity);
}

static void hurt(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    (void)depth;
    game->damage += def->kind == BW_TARGET_KILL ? INFINITY : def->damage;
}

static void touch_ladder(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    (void)def, (void)depth;
    game->state->player.on_ladder = true;
}

static void use_mover(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    (void)depth;
    bw_use_mover(game, def);
}

static void touch_door_trigger(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    if (bw_state_of(game, def)->mover_state != BW_MOVER_1_TO_2)
        use_mover(game, def, depth);
}

static void use_mover_at_rest(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    if (bw_state_of(game, def)->mover_state == BW_MOVER_AT_POS1 && !def->needs_shot)
        use_mover(game, def, depth);
}

static void touch_lift(bw_game *game, const bw_entity_def *def, uint32_t depth)
{
    if (bw_state_of(game, def)->mover_state == BW_MOVER_AT_POS2)
        start_wait(game, def, depth);
}

static const struct {
    reaction *use;
    reaction *entered; // the player is in its brushes, or in its zone
    reaction *touched;
} reactions[BW_ENTITY_KIND_COUNT] = {
    [BW_TARGET_RELAY] = {.use = relay},
    [BW_TARGET_DELAY] = {.use = start_wait},
    [BW_TARGET_PUSH] = {.use = launch},
    [BW_TARGET_TELEPORTER] = {.use = teleport},
    [BW_TARGET_KILL] = {.use = hurt},
    [BW_TRIGGER_MULTIPLE] = {.use = use_trigger_multiple, .entered = use_trigger_multiple},
    [BW_TRIGGER_PUSH] = {.entered = launch},
    [BW_TRIGGER_TELEPORT] = {.entered = teleport},
    [BW_TRIGGER_HURT] = {.entered = hurt},
    [BW_TRIGGER_LADDER] = {.entered = touch_ladder},
    [BW_MOVER_DOOR] = {.use = use_mover, .entered = touch_door_trigger},
    [BW_MOVER_BUTTON] = {.use = use_mover, .touched = use_mover_at_rest},
    [BW_MOVER_LIFT] = {.use = use_mover, .entered = use_mover_at_rest, .touched = touch_lift},
};

static bool is_disabled(const bw_game *game, const bw_entity_def *def)
{
    return (def->state == BW_NONE ? &def->initial : bw_state_of(game, def))->disabled;
}

void bw_use_targets(bw_game *game, const bw_entity_def *source, uint32_t depth)
{
    // Targets may form loops, and loops that branch.
    if (depth >= BW_LIMIT_TARGET_CHAIN)
        return;
    for (uint32_t i = source->first_target; i != BW_NONE && game->use_count < BW_LIMIT_FIRINGS;
         i = game->defs.entities[i].next_same_name) {
        const bw_entity_def *target = &game->defs.entities[i];
        game->use_count++;
        bw_log_event(game, BW_EVENT_TARGET, i);
        if (target->kind == BW_TRIGGER_HURT)
            bw_state_of(game, target)->disabled ^= true;
        else if (target != source && !is_disabled(game, target) && reactions[target->kind].use)
            reactions[target->kind].use(game, target, depth + 1);
    }
}

static bool is_entered(const bw_game *game, const bw_entity_def *def, bw_shape shape, bw_vec3 origin)
{
    return def->has_zone ||
           bw_trace_model(game->obstacles.world, &def->home, shape, origin, origin, UINT32_MAX).start_solid;
}

void bw_touch_triggers(bw_game *game)
{
    bw_player *player = &game->state->player;
    bw_vec3 origin = player->origin; // every trigger is tested here, even after a teleport
    // Triggers are made for the box, and a smaller body would pass under or beside many.
    bw_shape shape = bw_player_shape(&game->bsp->profile->player, &(bw_player){.crouched = player->crouched});
    bw_bounds body = bw_shape_bounds(shape, origin);
    player->on_ladder = false;
    for (uint32_t i = 0; i < game->defs.touchable.count && !player->noclip; i++) {
        const bw_entity_def *def = &game->defs.entities[game->defs.touchable.items[i]];
        if (bw_bounds_overlap(body, def->zone) && !is_disabled(game, def) && is_entered(game, def, shape, origin))
            reactions[def->kind].entered(game, def, 0);
    }
    for (uint32_t i = 0; i < player->touched_count; i++) {
        const bw_entity_def *def = &game->defs.entities[player->touched[i]];
        if (reactions[def->kind].touched)
            reactions[def->kind].touched(game, def, 0);
    }
}
