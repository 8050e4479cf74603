#include "viewer/autopilot.h"

#include "game/state.h"

#define LOOK_AHEAD 200.0f // units along the way
#define LEAST_OFFSET 24.0f
#define STEEPEST_PITCH 35.0f
#define TURN_SECONDS 0.14   // the time constant of each of the two filters
#define FASTEST_TURN 280.0f // degrees a second
#define RESTING_SPEED 25.0f

enum { MOST_TICKS_AHEAD = 1000, MOST_STOPPING_TICKS = 60 };

void bw_autopilot_add(bw_autopilot *pilot, bw_game *rehearsal, bw_command command)
{
    bw_game_tick(rehearsal, command);
    BW_PUSH(pilot->ticks, (bw_autopilot_tick){command, bw_game_eye(rehearsal, 1), rehearsal->teleported});
}

void bw_autopilot_add_stop(bw_autopilot *pilot, bw_game *rehearsal)
{
    for (int i = 0; i < MOST_STOPPING_TICKS; i++) {
        bw_player_state player = bw_game_player(rehearsal);
        if (!player.on_ground || hypotf(player.velocity.x, player.velocity.y) < RESTING_SPEED)
            return;
        bw_autopilot_add(pilot, rehearsal,
                         (bw_command){.forward = -INT8_MAX, .yaw = bw_direction_to_angles(player.velocity).y});
    }
}

void bw_autopilot_clear(bw_autopilot *pilot)
{
    free(pilot->ticks.items);
    *pilot = (bw_autopilot){0};
}

// Looks at a point ahead on the way, short of any teleporter. Near the end, and on a lift with nothing after it, there
// is no such point, and the angles stay.
static void aim(const bw_autopilot *pilot, float *pitch, float *yaw)
{
    const bw_autopilot_tick *now = &pilot->ticks.items[pilot->next - 1], *ahead = now;
    const bw_autopilot_tick *last = now + BW_MIN(pilot->ticks.count - pilot->next, MOST_TICKS_AHEAD);
    for (float way = 0; way < LOOK_AHEAD && ahead < last && !ahead[1].teleported; ahead++)
        way += hypotf(ahead[1].eye.x - ahead->eye.x, ahead[1].eye.y - ahead->eye.y);
    bw_vec3 offset = bw_sub(ahead->eye, now->eye);
    float level = hypotf(offset.x, offset.y);
    if (level < LEAST_OFFSET)
        return;
    *yaw = bw_direction_to_angles(offset).y;
    // Against a longer base, so that a jump does not make the view nod.
    float slope = atan2f(-offset.z, fmaxf(level, 2 * LOOK_AHEAD)) / (float)BW_RADIANS_PER_DEGREE;
    *pitch = bw_clamp(slope, -STEEPEST_PITCH, STEEPEST_PITCH);
}

bw_command bw_autopilot_take(bw_autopilot *pilot, bw_view *view)
{
    const bw_autopilot_tick *tick = &pilot->ticks.items[pilot->next++];
    if (tick->teleported)
        aim(pilot, &view->pitch, &view->yaw);
    if (tick->teleported || pilot->next == 1) {
        pilot->pitch = view->pitch;
        pilot->yaw = view->yaw;
    }
    return tick->command;
}

static float approach(float angle, float goal, float share)
{
    return remainderf(angle + remainderf(goal - angle, 360) * share, 360);
}

void bw_autopilot_turn(bw_autopilot *pilot, bw_view *view, double seconds)
{
    if (!pilot->next)
        return;
    float pitch = pilot->pitch, yaw = pilot->yaw, share = (float)-expm1(-seconds / TURN_SECONDS);
    aim(pilot, &pitch, &yaw);
    pilot->pitch = approach(pilot->pitch, pitch, share);
    float most = FASTEST_TURN * (float)seconds;
    pilot->yaw += bw_clamp(remainderf(yaw - pilot->yaw, 360) * share, -most, most);
    view->pitch = approach(view->pitch, pilot->pitch, share);
    view->yaw = approach(view->yaw, pilot->yaw, share);
}
