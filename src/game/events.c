// The player's events are found by comparing the player before and after a move, so movement has no part in them.
#include "game/state.h"

#include "base/limits.h"

#define LANDING_SPEED 100.0f // a slower touch of the ground passes unnoticed
#define WALKING_SPEED 20.0f
#define GROUND_REACH 4.0f

enum { STEP_MILLISECONDS = 320, STROKE_MILLISECONDS = 640 };

void bw_game_set_event_log(bw_game *game, bw_event_log *log)
{
    game->log = log;
}

static void add(bw_event_log *log, bw_event event)
{
    event.tick = log->ticks;
    if (log->events.count < BW_LIMIT_EVENTS)
        BW_PUSH(log->events, event);
}

void bw_log_event(const bw_game *game, bw_event_kind kind, uint32_t entity)
{
    bw_event_log *log = game->log;
    if (!log)
        return;
    log->on_pad |= kind == BW_EVENT_PAD;
    if (kind != BW_EVENT_PAD || !log->was_on_pad)
        add(log, (bw_event){.kind = kind, .entity = entity});
}

void bw_log_mover(const bw_game *game, const bw_entity_def *mover, bool starts)
{
    if (mover->leader != mover->home.entity)
        return;
    if (mover->kind == BW_MOVER_DOOR)
        bw_log_event(game, starts ? BW_EVENT_DOOR_START : BW_EVENT_DOOR_STOP, mover->leader);
    else if (mover->kind == BW_MOVER_LIFT)
        bw_log_event(game, starts ? BW_EVENT_LIFT_START : BW_EVENT_LIFT_STOP, mover->leader);
    else if (bw_state_of(game, mover)->mover_state == BW_MOVER_1_TO_2)
        bw_log_event(game, BW_EVENT_BUTTON, mover->leader);
}

static void log_footfall(const bw_game *game, bw_event_kind kind, float speed)
{
    const bw_player *player = &game->state->player;
    bw_hit ground = bw_trace_obstacles(&game->obstacles, bw_game_shape(game), player->origin,
                                       bw_sub(player->origin, bw_up(GROUND_REACH)));
    add(game->log, (bw_event){kind, 0, BW_NONE, ground.surface_flags, player->water_level, speed});
    game->log->stride = 0;
}

// As in Quake III, steps keep time rather than count distance, and there are none while crouching.
static void log_steps(const bw_game *game, bw_command command)
{
    const bw_player *player = &game->state->player;
    bool swimming = player->water_level > 1;
    if ((!command.forward && !command.right) || bw_length(player->velocity) < WALKING_SPEED) {
        game->log->stride = STEP_MILLISECONDS / 2; // the first step comes sooner
    } else if (swimming || (player->on_ground && !player->crouched)) {
        game->log->stride += BW_TICK_MILLISECONDS;
        if (game->log->stride >= (swimming ? STROKE_MILLISECONDS : STEP_MILLISECONDS))
            log_footfall(game, BW_EVENT_STEP, 0);
    }
}

void bw_log_player(const bw_game *game, const bw_player *before, bw_command command)
{
    const bw_player *player = &game->state->player;
    game->log->was_on_pad = game->log->on_pad;
    game->log->on_pad = false;
    if (player->noclip)
        return;
    if (player->jump_held && !before->jump_held)
        bw_log_event(game, BW_EVENT_JUMP, BW_NONE);
    if (player->on_ground && !before->on_ground && before->velocity.z < -LANDING_SPEED)
        log_footfall(game, BW_EVENT_LAND, -before->velocity.z);
    else
        log_steps(game, command);
    if (!player->water_level != !before->water_level)
        bw_log_event(game, player->water_level ? BW_EVENT_ENTER_WATER : BW_EVENT_LEAVE_WATER, BW_NONE);
    if (player->water_level == 3 && before->water_level < 3)
        bw_log_event(game, BW_EVENT_SUBMERGE, BW_NONE);
}
