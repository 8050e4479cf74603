// Every sum here is in the game's order and precision, since the last bit decides contacts.
#include "game/player.h"

#define TICK ((float)BW_TICK_SECONDS)
#define RUN_SPEED 320.0f
#define CROUCH_SPEED 80.0f
#define SWIM_SPEED 160.0f
#define SINK_SPEED 60.0f
#define CLIMB_SPEED 200.0f
#define STOP_SPEED 100.0f
#define JUMP_SPEED 270.0f
#define HARD_LANDING_SPEED 200.0f
#define FASTEST 1e6f // far beyond any real pad, and it keeps every coordinate finite

#define GROUND_ACCELERATION 10.0f
#define AIR_ACCELERATION 1.0f
#define WATER_ACCELERATION 4.0f
#define GROUND_FRICTION 6.0f
#define NOCLIP_FRICTION 9.0f

#define HALF_WIDTH 15.0f
#define SPECK (1.0f / 1024) // the point's radius: the game lets a ray cut corners, but a sphere is exact
#define FEET (-24.0f)
#define GROUND_PROBE 0.25f

enum { JUMP_PRESS = 10, LANDING_MILLISECONDS = 250, WATER_JUMP_MILLISECONDS = 2000 };

typedef struct {
    bw_player *player;
    bw_command command;
    bw_vec3 forward, right;
    float gravity;
    bw_slide_move motion; // has the origin and velocity until the tick ends
    float first_rise;     // the vertical speed that the tick began with
    bool slick;
} tick;

typedef struct {
    bw_vec3 direction;
    float speed;
} wish;

bw_shape bw_player_shape(const bw_player *player)
{
    if (player->body != BW_BODY_BOX)
        return (bw_shape){.radius = player->body == BW_BODY_SPHERE ? HALF_WIDTH : SPECK};
    return (bw_shape){.box = {{-HALF_WIDTH, -HALF_WIDTH, FEET}, {HALF_WIDTH, HALF_WIDTH, player->crouched ? 16 : 32}}};
}

float bw_player_eye_height(const bw_player *player)
{
    return player->crouched ? 12 : BW_EYE_HEIGHT;
}

/// As the game's network holds it: in 65536ths of a turn, from -180 up to 180.
static float rounded_angle(float degrees)
{
    long steps = lroundf(fmodf(degrees, 360) * 65536 / 360);
    return (float)((double)(((steps + 32768) & 65535) - 32768) * (360.0 / 65536));
}

static bw_vec3 flattened(bw_vec3 v)
{
    return (bw_vec3){v.x, v.y, 0};
}

static wish wish_of(bw_vec3 velocity)
{
    float square = bw_dot(velocity, velocity), inverse = square > 0 ? 1 / sqrtf(square) : 0;
    return (wish){bw_scale(velocity, inverse), square * inverse};
}

/// What turns the three moves into a speed, so that a diagonal is no faster.
static float input_scale(bw_command command, float speed)
{
    int most = BW_MAX(abs(command.forward), BW_MAX(abs(command.right), abs(command.up)));
    int square = command.forward * command.forward + command.right * command.right + command.up * command.up;
    return most ? (float)(speed * (float)most / (127.0 * sqrtf((float)square))) : 0;
}

static bw_vec3 steer(bw_command command, bw_vec3 forward, bw_vec3 right)
{
    return bw_add(bw_scale(forward, command.forward), bw_scale(right, command.right));
}

static wish wish_along(const tick *now, bw_vec3 steering, float speed)
{
    wish wanted = wish_of(steering);
    wanted.speed *= input_scale(now->command, speed);
    return wanted;
}

/// Only the speed along the wish is capped, which is what allows strafe jumping.
static void accelerate(tick *now, wish wanted, float acceleration)
{
    float missing = wanted.speed - bw_dot(now->motion.velocity, wanted.direction);
    if (missing > 0)
        now->motion.velocity =
            bw_add_scaled(now->motion.velocity, wanted.direction, BW_MIN(acceleration * TICK * wanted.speed, missing));
}

static void apply_friction(tick *now, float grip)
{
    bw_vec3 *velocity = &now->motion.velocity;
    float speed = bw_length(now->player->on_ground ? flattened(*velocity) : *velocity);
    if (speed < 1) {
        *velocity = (bw_vec3){0, 0, velocity->z};
        return;
    }
    float loss = BW_MAX(speed, STOP_SPEED) * grip * TICK + speed * now->player->water_level * TICK;
    *velocity = bw_scale(*velocity, BW_MAX(speed - loss, 0) / speed);
}

/// Turns the velocity along the ground at the same speed.
static void follow_ground(bw_slide_move *motion)
{
    bw_vec3 along = bw_normalize(bw_clip_velocity(motion->velocity, motion->ground_normal));
    motion->velocity = bw_scale(along, bw_length(motion->velocity));
}

static void set_timer(tick *now, int32_t milliseconds)
{
    now->player->timer = milliseconds;
    now->motion.keeps_velocity = milliseconds > 0;
    if (milliseconds == 0)
        now->player->knocked_back = now->player->water_jumping = false;
}

static void find_water(tick *now)
{
    bw_player *player = now->player;
    float eye = bw_player_eye_height(player), feet = bw_shape_bounds(now->motion.shape, (bw_vec3){0}).min.z + 1;
    const float heights[] = {feet, BW_MAX(feet, (FEET + eye) / 2), eye};
    player->liquid = 0;
    for (player->water_level = 0; player->water_level < BW_COUNT(heights); player->water_level++) {
        bw_vec3 point = bw_add(now->motion.origin, bw_up(heights[player->water_level]));
        uint32_t liquid = bw_obstacle_contents(now->motion.obstacles, point) & BW_MASK_LIQUID;
        if (!liquid)
            break;
        player->liquid |= liquid;
    }
}

static void crouch_or_stand(tick *now)
{
    bw_player *player = now->player, standing = {.body = player->body};
    bw_vec3 origin = now->motion.origin;
    if (now->command.up < 0)
        player->crouched = true;
    else if (player->crouched)
        player->crouched =
            bw_trace_obstacles(now->motion.obstacles, bw_player_shape(&standing), origin, origin).all_solid;
    now->motion.shape = bw_player_shape(player);
}

static void find_ground(tick *now)
{
    bw_player *player = now->player;
    bw_slide_move *motion = &now->motion;
    bw_hit hit = bw_trace_down(motion, motion->origin, GROUND_PROBE);
    bool thrown = motion->velocity.z > 0 && bw_dot(motion->velocity, hit.normal) > 10,
         was_on_ground = player->on_ground;
    motion->has_ground = hit.fraction < 1 && !hit.all_solid && !thrown;
    motion->ground_normal = hit.normal;
    now->slick = hit.surface_flags & BW_SURFACE_SLICK;
    player->stuck = hit.all_solid;
    player->on_ground = motion->has_ground && hit.normal.z >= BW_MIN_WALK_NORMAL;
    player->ground_entity = player->on_ground ? hit.entity : BW_NONE;
    if (!player->on_ground)
        return;
    if (player->water_jumping) {
        player->water_jumping = false;
        player->timer = 0;
    }
    if (!was_on_ground && now->first_rise < -HARD_LANDING_SPEED)
        player->timer = LANDING_MILLISECONDS;
    bw_add_touched_entity(motion, hit.entity);
}

static void move_in_air(tick *now)
{
    apply_friction(now, 0);
    bw_vec3 steering = steer(now->command, bw_normalize(flattened(now->forward)), bw_normalize(flattened(now->right)));
    accelerate(now, wish_along(now, steering, RUN_SPEED), AIR_ACCELERATION);
    if (now->motion.has_ground)
        now->motion.velocity = bw_clip_velocity(now->motion.velocity, now->motion.ground_normal);
    bw_step_slide(&now->motion, true, now->gravity);
}

static bool start_jump(tick *now)
{
    if (now->command.up < JUMP_PRESS)
        return false;
    if (now->player->jump_held) {
        now->command.up = 0; // so that it takes no share of the running speed
        return false;
    }
    now->player->jump_held = true;
    now->player->on_ground = now->motion.has_ground = false;
    now->motion.velocity.z = JUMP_SPEED;
    return true;
}

static void walk(tick *now)
{
    const bw_player *player = now->player;
    bw_slide_move *motion = &now->motion;
    bool slipping = now->slick || player->knocked_back;
    apply_friction(now, slipping ? 0 : GROUND_FRICTION);

    bw_vec3 forward = bw_normalize(bw_clip_velocity(flattened(now->forward), motion->ground_normal));
    bw_vec3 right = bw_normalize(bw_clip_velocity(flattened(now->right), motion->ground_normal));
    wish wanted = wish_along(now, steer(now->command, forward, right), RUN_SPEED);
    if (player->crouched)
        wanted.speed = BW_MIN(wanted.speed, CROUCH_SPEED);
    if (player->water_level)
        wanted.speed = BW_MIN(wanted.speed, RUN_SPEED * (float)(1 - player->water_level / 6.0));
    accelerate(now, wanted, slipping ? AIR_ACCELERATION : GROUND_ACCELERATION);

    if (slipping)
        motion->velocity.z -= now->gravity * TICK;
    follow_ground(motion);
    if (motion->velocity.x != 0 || motion->velocity.y != 0)
        bw_step_slide(motion, false, 0);
}

/// At the water's edge, facing a bank that is low enough.
static bool start_water_jump(tick *now)
{
    if (now->player->timer || now->player->water_level != 2)
        return false;
    bw_vec3 bank = bw_add_scaled(now->motion.origin, bw_normalize(flattened(now->forward)), 30);
    bank.z += 4;
    if (!(bw_obstacle_contents(now->motion.obstacles, bank) & BW_CONTENTS_SOLID))
        return false;
    bank.z += 16;
    if (bw_obstacle_contents(now->motion.obstacles, bank) & BW_MASK_PLAYER)
        return false;
    now->motion.velocity = (bw_vec3){now->forward.x * 200, now->forward.y * 200, 350};
    now->player->water_jumping = true;
    set_timer(now, WATER_JUMP_MILLISECONDS);
    return true;
}

static void continue_water_jump(tick *now)
{
    bw_step_slide(&now->motion, true, now->gravity);
    now->motion.velocity.z -= now->gravity * TICK; // the game applies it twice
    if (now->motion.velocity.z < 0)
        set_timer(now, 0);
}

static void swim(tick *now)
{
    bw_slide_move *motion = &now->motion;
    apply_friction(now, 0);
    float scale = input_scale(now->command, RUN_SPEED);
    bw_vec3 velocity = steer(now->command, bw_scale(now->forward, scale), bw_scale(now->right, scale));
    velocity.z += scale > 0 ? scale * (float)now->command.up : -SINK_SPEED;
    wish wanted = wish_of(velocity);
    wanted.speed = BW_MIN(wanted.speed, SWIM_SPEED);
    accelerate(now, wanted, WATER_ACCELERATION);
    if (motion->has_ground && bw_dot(motion->velocity, motion->ground_normal) < 0)
        follow_ground(motion);
    bw_slide(motion, false, 0);
}

/// Moves where the view points, with no gravity. `lift` tilts forward movement upward.
static void steer_freely(tick *now, float friction, float speed, float lift)
{
    apply_friction(now, friction);
    bw_vec3 steering = steer(now->command, bw_add(now->forward, bw_up(lift)), now->right);
    steering.z += (float)now->command.up;
    accelerate(now, wish_along(now, steering, speed), GROUND_ACCELERATION);
}

static void climb(tick *now)
{
    now->player->on_ground = false;
    steer_freely(now, GROUND_FRICTION, CLIMB_SPEED, now->forward.z > -0.5f && now->command.forward > 0 ? 1 : 0);
    bw_step_slide(&now->motion, false, 0);
}

static void fly(tick *now)
{
    bw_player *player = now->player;
    *player = (bw_player){.body = player->body, .noclip = true, .ground_entity = BW_NONE};
    if (bw_length(now->motion.velocity) < 1)
        now->motion.velocity = (bw_vec3){0};
    float speed = now->command.flying_speed > 0 ? BW_MIN(now->command.flying_speed, FASTEST) : RUN_SPEED;
    // Friction never takes less than it does at STOP_SPEED, so slow flight needs time to run slowly instead.
    float pace = BW_MIN(speed / RUN_SPEED, 1);
    steer_freely(now, NOCLIP_FRICTION, BW_MAX(speed, RUN_SPEED), 0);
    now->motion.origin = bw_add_scaled(now->motion.origin, now->motion.velocity, TICK * pace);
}

static void move(tick *now)
{
    bw_player *player = now->player;
    if (player->water_jumping || (player->water_level > 1 && start_water_jump(now)))
        continue_water_jump(now);
    else if (player->on_ladder)
        climb(now);
    else if (player->water_level > 1)
        swim(now);
    else if (player->on_ground && !start_jump(now))
        walk(now);
    else
        move_in_air(now);
}

/// The game rounds velocity every tick, which is why a jump's height depends on the tick's length.
static float rounded_speed(float speed)
{
    return rintf(bw_clamp(speed, -FASTEST, FASTEST));
}

static void move_with_collisions(tick *now)
{
    bw_player *player = now->player;
    find_water(now);
    crouch_or_stand(now);
    find_ground(now);
    if (player->timer)
        set_timer(now, BW_MAX(player->timer - BW_TICK_MILLISECONDS, 0));
    move(now);
    find_ground(now);
    find_water(now);
    bw_vec3 *velocity = &now->motion.velocity;
    *velocity = (bw_vec3){rounded_speed(velocity->x), rounded_speed(velocity->y), rounded_speed(velocity->z)};
}

void bw_player_tick(bw_player *player, bw_command command, const bw_obstacles *obstacles, float gravity)
{
    float pitch = bw_clamp(rounded_angle(command.pitch), -BW_PITCH_LIMIT, BW_PITCH_LIMIT);
    bw_axes view = bw_angles_to_axes((bw_vec3){pitch, rounded_angle(command.yaw), 0});
    tick now = {
        .player = player,
        .command = command,
        .forward = view.forward,
        .right = bw_scale(view.left, -1),
        .gravity = gravity,
        .motion = {.obstacles = obstacles,
                   .shape = bw_player_shape(player),
                   .origin = player->origin,
                   .velocity = player->velocity,
                   .seconds = TICK},
        .first_rise = player->velocity.z,
    };
    if (command.up < JUMP_PRESS)
        player->jump_held = false;
    if (player->noclip)
        fly(&now);
    else
        move_with_collisions(&now);
    player->origin = now.motion.origin;
    player->velocity = now.motion.velocity;
    player->stepped = now.motion.stepped;
    player->touched_count = now.motion.touched_count;
    memcpy(player->touched, now.motion.touched, sizeof player->touched);
}
