// Player movement (Quake III: Pmove).
//
// Each tick finds the water and the ground, picks one way to move (walk, air, swim, climb or fly), applies friction,
// accelerates towards the *wish*, which is the velocity that the keys ask for, and slides along what is in the way.
// Every sum is in Quake III's order and precision, since the last bit decides contacts.
#include "game/player.h"

#define TICK ((float)BW_TICK_SECONDS)
#define SINK_SPEED 60.0f
#define FLY_SPEED 320.0f
#define LADDER_REACH 48.0f // from the air, where the ladder pulls
#define LADDER_PULL 200.0f
#define LADDER_SIDE_SPEED 25.0f
#define STOP_SPEED 100.0f
#define HARD_LANDING_SPEED 200.0f
#define FASTEST 1e6f // far beyond any real pad, and it keeps every coordinate finite

#define FREE_ACCELERATION 10.0f
#define LADDER_FRICTION 14.0f
#define WATER_ACCELERATION 4.0f
#define NOCLIP_FRICTION 9.0f

#define POINT_RADIUS (1.0f / 1024) // the point's radius: Quake III lets a ray cut corners, but a sphere is exact
#define FEET (-24.0f)
#define GROUND_PROBE 0.25f

enum { JUMP_PRESS = 10, LANDING_MILLISECONDS = 250, WATER_JUMP_MILLISECONDS = 2000 };

typedef struct {
    const bw_profile_player *rules;
    bw_player *player;
    bw_command command;
    bw_vec3 forward, right;
    float gravity;
    bw_slide_move slide;        // has the origin and velocity until the tick ends
    float start_vertical_speed; // the vertical speed that the tick began with
    bool slick;
} pmove;

typedef struct {
    bw_vec3 direction;
    float speed;
} wish;

bw_shape bw_player_shape(const bw_profile_player *rules, const bw_player *player)
{
    float half = rules->half_width;
    if (player->body != BW_BODY_BOX)
        return (bw_shape){.radius = player->body == BW_BODY_SPHERE ? half : POINT_RADIUS};
    return (bw_shape){.box = {{-half, -half, FEET}, {half, half, player->crouched ? rules->crouched_top : rules->top}}};
}

bw_shape bw_player_box(const bw_bsp *bsp)
{
    return bw_player_shape(&bsp->profile->player, &(bw_player){0});
}

float bw_player_eye_height(const bw_profile_player *rules, const bw_player *player)
{
    return player->crouched ? rules->crouched_eye : rules->eye;
}

/// As Quake III's network holds it: in 65536ths of a turn, from -180 up to 180.
static float rounded_angle(float degrees)
{
    long steps = lroundf((fabsf(degrees) < 360 ? degrees : fmodf(degrees, 360)) * 65536 / 360);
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

static wish wish_along(const pmove *pm, bw_vec3 steering, float speed)
{
    wish wanted = wish_of(steering);
    wanted.speed *= input_scale(pm->command, speed);
    return wanted;
}

/// Only the speed along the wish is capped, which is what allows strafe jumping.
static void accelerate(pmove *pm, wish wanted, float acceleration)
{
    float missing = wanted.speed - bw_dot(pm->slide.velocity, wanted.direction);
    if (missing > 0)
        pm->slide.velocity =
            bw_add_scaled(pm->slide.velocity, wanted.direction, BW_MIN(acceleration * TICK * wanted.speed, missing));
}

static void apply_friction(pmove *pm, float grip)
{
    bw_vec3 *velocity = &pm->slide.velocity;
    float speed = bw_length(pm->player->on_ground ? flattened(*velocity) : *velocity);
    if (speed < 1) {
        *velocity = (bw_vec3){0, 0, velocity->z};
        return;
    }
    float loss = BW_MAX(speed, STOP_SPEED) * grip * TICK + speed * pm->player->water_level * TICK;
    *velocity = bw_scale(*velocity, BW_MAX(speed - loss, 0) / speed);
}

/// Turns the velocity along the ground at the same speed.
static void follow_ground(bw_slide_move *slide)
{
    bw_vec3 along = bw_normalize(bw_clip_velocity(slide->velocity, slide->ground_normal));
    slide->velocity = bw_scale(along, bw_length(slide->velocity));
}

static void set_timer(pmove *pm, int32_t milliseconds)
{
    pm->player->timer = milliseconds;
    pm->slide.keeps_velocity = milliseconds > 0;
    if (milliseconds == 0)
        pm->player->knocked_back = pm->player->water_jumping = false;
}

static void find_water(pmove *pm)
{
    bw_player *player = pm->player;
    float eye = bw_player_eye_height(pm->rules, player),
          feet = bw_shape_bounds(pm->slide.shape, (bw_vec3){0}).min.z + 1;
    const float heights[] = {feet, BW_MAX(feet, (FEET + eye) / 2), eye};
    player->liquid = 0;
    for (player->water_level = 0; player->water_level < BW_COUNT(heights); player->water_level++) {
        bw_vec3 point = bw_add(pm->slide.origin, bw_up(heights[player->water_level]));
        uint32_t liquid = bw_obstacle_contents(pm->slide.obstacles, point, BW_MASK_LIQUID);
        if (!liquid)
            break;
        player->liquid |= liquid;
    }
}

static void crouch_or_stand(pmove *pm)
{
    bw_player *player = pm->player, standing = {.body = player->body};
    bw_vec3 origin = pm->slide.origin;
    if (pm->command.up < 0)
        player->crouched = true;
    else if (player->crouched)
        player->crouched =
            bw_trace_obstacles(pm->slide.obstacles, bw_player_shape(pm->rules, &standing), origin, origin).all_solid;
    pm->slide.shape = bw_player_shape(pm->rules, player);
}

static void find_ground(pmove *pm)
{
    bw_player *player = pm->player;
    bw_slide_move *slide = &pm->slide;
    bw_hit hit = bw_trace_down(slide, slide->origin, GROUND_PROBE);
    bool thrown = slide->velocity.z > 0 && bw_dot(slide->velocity, hit.normal) > 10, was_on_ground = player->on_ground;
    slide->has_ground = hit.fraction < 1 && !hit.all_solid && !thrown;
    slide->ground_normal = hit.normal;
    pm->slick = hit.surface_flags & BW_SURFACE_SLICK;
    player->stuck = hit.all_solid;
    player->on_ground = slide->has_ground && hit.normal.z >= BW_MIN_WALK_NORMAL;
    player->ground_entity = player->on_ground ? hit.entity : BW_NONE;
    if (!player->on_ground)
        return;
    if (player->water_jumping) {
        player->water_jumping = false;
        player->timer = 0;
    }
    if (!was_on_ground && pm->start_vertical_speed < -HARD_LANDING_SPEED)
        player->timer = LANDING_MILLISECONDS;
    bw_add_touched_entity(slide, hit.entity);
}

static void move_in_air(pmove *pm)
{
    apply_friction(pm, 0);
    bw_vec3 steering = steer(pm->command, bw_normalize(flattened(pm->forward)), bw_normalize(flattened(pm->right)));
    accelerate(pm, wish_along(pm, steering, pm->rules->speed), pm->rules->air_acceleration);
    if (pm->slide.has_ground)
        pm->slide.velocity = bw_clip_velocity(pm->slide.velocity, pm->slide.ground_normal);
    bw_step_slide(&pm->slide, true, pm->gravity);
}

static bool start_jump(pmove *pm)
{
    if (pm->command.up < JUMP_PRESS)
        return false;
    if (pm->player->jump_held) {
        pm->command.up = 0; // so that it takes no share of the running speed
        return false;
    }
    pm->player->jump_held = true;
    pm->player->on_ground = pm->slide.has_ground = false;
    pm->slide.velocity.z = pm->rules->jump_speed;
    return true;
}

static void walk(pmove *pm)
{
    const bw_player *player = pm->player;
    bw_slide_move *slide = &pm->slide;
    bool slipping = pm->slick || player->knocked_back;
    apply_friction(pm, slipping ? 0 : pm->rules->friction);

    bw_vec3 forward = bw_normalize(bw_clip_velocity(flattened(pm->forward), slide->ground_normal));
    bw_vec3 right = bw_normalize(bw_clip_velocity(flattened(pm->right), slide->ground_normal));
    wish wanted = wish_along(pm, steer(pm->command, forward, right), pm->rules->speed);
    if (player->crouched)
        wanted.speed = BW_MIN(wanted.speed, pm->rules->crouched_speed);
    // Wading is slower: at level 3, with the head under water, half as fast.
    if (player->water_level)
        wanted.speed = BW_MIN(wanted.speed, pm->rules->speed * (float)(1 - player->water_level / 6.0));
    accelerate(pm, wanted, slipping ? pm->rules->air_acceleration : pm->rules->ground_acceleration);

    if (slipping)
        slide->velocity.z -= pm->gravity * TICK;
    follow_ground(slide);
    if (slide->velocity.x != 0 || slide->velocity.y != 0)
        bw_step_slide(slide, false, 0);
}

/// At the water's edge, facing a bank that is low enough.
static bool start_water_jump(pmove *pm)
{
    if (pm->player->timer || pm->player->water_level != 2)
        return false;
    bw_vec3 bank = bw_add_scaled(pm->slide.origin, bw_normalize(flattened(pm->forward)), 30);
    bank.z += 4;
    if (!bw_obstacle_contents(pm->slide.obstacles, bank, BW_CONTENTS_SOLID))
        return false;
    bank.z += 16;
    if (bw_obstacle_contents(pm->slide.obstacles, bank, BW_MASK_PLAYER))
        return false;
    pm->slide.velocity = (bw_vec3){pm->forward.x * 200, pm->forward.y * 200, 350};
    pm->player->water_jumping = true;
    set_timer(pm, WATER_JUMP_MILLISECONDS);
    return true;
}

static void continue_water_jump(pmove *pm)
{
    bw_step_slide(&pm->slide, true, pm->gravity);
    pm->slide.velocity.z -= pm->gravity * TICK; // Quake III applies it twice
    if (pm->slide.velocity.z < 0)
        set_timer(pm, 0);
}

static void swim(pmove *pm)
{
    bw_slide_move *slide = &pm->slide;
    apply_friction(pm, 0);
    float scale = input_scale(pm->command, pm->rules->speed);
    bw_vec3 velocity = steer(pm->command, bw_scale(pm->forward, scale), bw_scale(pm->right, scale));
    velocity.z += scale > 0 ? scale * (float)pm->command.up : -SINK_SPEED;
    wish wanted = wish_of(velocity);
    wanted.speed = BW_MIN(wanted.speed, pm->rules->speed / 2);
    accelerate(pm, wanted, WATER_ACCELERATION);
    if (slide->has_ground && bw_dot(slide->velocity, slide->ground_normal) < 0)
        follow_ground(slide);
    bw_slide(slide, false, 0);
}

/// Moves where the view points, with no gravity. `lift` tilts forward movement upward.
static void steer_freely(pmove *pm, float friction, float speed, float lift)
{
    apply_friction(pm, friction);
    bw_vec3 steering = steer(pm->command, bw_add(pm->forward, bw_up(lift)), pm->right);
    steering.z += (float)pm->command.up;
    accelerate(pm, wish_along(pm, steering, speed), FREE_ACCELERATION);
}

/// Climbs a func_ladder, or a ladder that is a volume.
static void climb_freely(pmove *pm)
{
    pm->player->on_ground = false;
    bool lifts = pm->player->on_ladder && pm->forward.z > -0.5f && pm->command.forward > 0;
    steer_freely(pm, pm->rules->friction, pm->rules->climb_speed, lifts ? 1 : 0);
    bw_step_slide(&pm->slide, false, 0);
}

static bool is_in_ladder(const pmove *pm)
{
    return pm->player->on_ladder || (pm->rules->ladders == BW_LADDER_VOLUME &&
                                     bw_obstacle_contents(pm->slide.obstacles, pm->slide.origin, BW_CONTENTS_LADDER));
}

/// The velocity that the keys ask for on a ladder surface, which is `gap` away.
static bw_vec3 ladder_wish(const pmove *pm, bw_vec3 normal, float gap)
{
    float speed = pm->rules->climb_speed, forward = (float)pm->command.forward / 127;
    bw_vec3 velocity = bw_scale(steer(pm->command, pm->forward, pm->right), input_scale(pm->command, speed));
    if (pm->rules->ladders == BW_LADDER_VIEW)
        return bw_add(velocity, bw_up((float)pm->command.up * input_scale(pm->command, speed)));
    if (pm->rules->ladders == BW_LADDER_VERTICAL) {
        float by_pitch = fabsf(pm->forward.z) > 0.2588f ? pm->forward.z * forward : 0; // the sine of 15 degrees
        float way = pm->command.up ? (float)pm->command.up : by_pitch;
        return (bw_vec3){bw_clamp(velocity.x, -LADDER_SIDE_SPEED, LADDER_SIDE_SPEED),
                         bw_clamp(velocity.y, -LADDER_SIDE_SPEED, LADDER_SIDE_SPEED),
                         way != 0 ? copysignf(speed, way) : 0};
    }
    velocity = bw_scale(pm->right, (float)pm->command.right / 127 * speed / 2);
    velocity.z = forward * speed * bw_clamp(2.5f * (pm->forward.z + 0.5f), -1, 1);
    return bw_add_scaled(velocity, normal, gap > 1 ? -LADDER_PULL : 0);
}

/// Climbs a ladder surface that the player faces. False if there is none.
static bool climb_surface(pmove *pm)
{
    bw_ladder_rule rule = pm->rules->ladders;
    if (rule == BW_LADDER_NONE || rule == BW_LADDER_VOLUME || (pm->player->on_ground && pm->command.forward <= 0))
        return false;
    float reach = rule == BW_LADDER_LEVEL && !pm->player->on_ground ? LADDER_REACH : 1;
    bw_vec3 ahead = bw_add_scaled(pm->slide.origin, bw_normalize(flattened(pm->forward)), reach);
    bw_hit hit = bw_trace_obstacles(pm->slide.obstacles, pm->slide.shape, pm->slide.origin, ahead);
    if (hit.fraction == 1 || !(hit.surface_flags & BW_SURFACE_LADDER))
        return false;
    pm->player->on_ground = false;
    pm->slide.velocity = bw_length(pm->slide.velocity) < 1 ? (bw_vec3){0} : pm->slide.velocity;
    apply_friction(pm, rule == BW_LADDER_LEVEL ? LADDER_FRICTION : pm->rules->friction);
    accelerate(pm, wish_of(ladder_wish(pm, hit.normal, hit.fraction * reach)), pm->rules->ground_acceleration);
    bw_slide(&pm->slide, false, 0);
    return true;
}

static void fly(pmove *pm)
{
    bw_player *player = pm->player;
    *player = (bw_player){.body = player->body, .noclip = true, .ground_entity = BW_NONE};
    if (bw_length(pm->slide.velocity) < 1)
        pm->slide.velocity = (bw_vec3){0};
    float speed = pm->command.flying_speed > 0 ? BW_MIN(pm->command.flying_speed, FASTEST) : FLY_SPEED;
    // Friction never takes less than it does at STOP_SPEED, so slow flight needs time to run slowly instead.
    float pace = BW_MIN(speed / FLY_SPEED, 1);
    steer_freely(pm, NOCLIP_FRICTION, BW_MAX(speed, FLY_SPEED), 0);
    pm->slide.origin = bw_add_scaled(pm->slide.origin, pm->slide.velocity, TICK * pace);
}

static void move(pmove *pm)
{
    bw_player *player = pm->player;
    if (player->water_jumping || (player->water_level > 1 && start_water_jump(pm)))
        continue_water_jump(pm);
    else if (is_in_ladder(pm))
        climb_freely(pm);
    else if (climb_surface(pm))
        return;
    else if (player->water_level > 1)
        swim(pm);
    else if (player->on_ground && !start_jump(pm))
        walk(pm);
    else
        move_in_air(pm);
}

/// Quake III rounds velocity every tick, which is why a jump's height depends on the tick's length.
static float rounded_speed(float speed)
{
    return rintf(bw_clamp(speed, -FASTEST, FASTEST));
}

static void move_with_collisions(pmove *pm)
{
    bw_player *player = pm->player;
    find_water(pm);
    crouch_or_stand(pm);
    find_ground(pm);
    if (player->timer)
        set_timer(pm, BW_MAX(player->timer - BW_TICK_MILLISECONDS, 0));
    move(pm);
    find_ground(pm);
    find_water(pm);
    bw_vec3 *velocity = &pm->slide.velocity;
    *velocity = (bw_vec3){rounded_speed(velocity->x), rounded_speed(velocity->y), rounded_speed(velocity->z)};
}

void bw_player_tick(const bw_profile_player *rules, bw_player *player, bw_command command,
                    const bw_obstacles *obstacles, float gravity)
{
    float pitch = bw_clamp(rounded_angle(command.pitch), -BW_PITCH_LIMIT, BW_PITCH_LIMIT);
    bw_axes view = bw_angles_to_axes((bw_vec3){pitch, rounded_angle(command.yaw), 0});
    pmove pm = {
        .rules = rules,
        .player = player,
        .command = command,
        .forward = view.forward,
        .right = bw_scale(view.left, -1),
        .gravity = gravity,
        .slide = {.obstacles = obstacles,
                  .shape = bw_player_shape(rules, player),
                  .step = rules->step,
                  .origin = player->origin,
                  .velocity = player->velocity,
                  .seconds = TICK},
        .start_vertical_speed = player->velocity.z,
    };
    if (command.up < JUMP_PRESS)
        player->jump_held = false;
    if (player->noclip)
        fly(&pm);
    else
        move_with_collisions(&pm);
    player->origin = pm.slide.origin;
    player->velocity = pm.slide.velocity;
    player->stepped = pm.slide.stepped;
    player->touched_count = pm.slide.touched_count;
    memcpy(player->touched, pm.slide.touched, sizeof player->touched);
}
