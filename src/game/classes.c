// What each class of entity makes of its keys.
#include "game/entity_defs.h"

#define START_OPEN 1U
#define ONE_TEAM_ONLY 3U
#define SPECTATORS_ONLY 1U
#define START_OFF 1U
#define HURT_SLOWLY 16U

typedef struct {
    const bw_game_defs *cast;
    const bw_entity *entity;
    bw_entity_def *actor;
} reading;

static float number(reading from, const char *key, float fallback)
{
    return bw_entity_number(from.entity, key, fallback);
}

/// For keys where 0 also means the default.
static float nonzero(reading from, const char *key, float fallback)
{
    float value = number(from, key, 0);
    return value != 0 ? value : fallback;
}

/// The axis that one of two flags chooses, or else `otherwise`.
static int flagged_axis(reading from, uint32_t flag, int axis, uint32_t other_flag, int other_axis, int otherwise)
{
    return from.actor->flags & flag ? axis : from.actor->flags & other_flag ? other_axis : otherwise;
}

static bw_vec3 travel_direction(bw_vec3 angles)
{
    if (angles.x == 0 && angles.z == 0 && (angles.y == -1 || angles.y == -2))
        return bw_up(angles.y == -1 ? 1 : -1);
    return bw_angles_to_axes(angles).forward;
}

static bw_vec3 size_of(reading from)
{
    bw_bounds bounds = bw_entity_def_bounds(from.cast, from.actor);
    return bw_sub(bounds.max, bounds.min);
}

static void set_ends(bw_entity_def *actor, bw_vec3 rest, bw_vec3 far, bool swapped)
{
    actor->ends[swapped] = rest;
    actor->ends[!swapped] = far;
    actor->trajectory = (bw_trajectory){.base = actor->ends[0], .duration = bw_move_duration(rest, far, actor->speed)};
}

static void read_slider(reading from, float speed, float wait, float lip, bool swapped)
{
    bw_entity_def *actor = from.actor;
    bw_vec3 direction = travel_direction(actor->home.angles), origin = actor->home.origin;
    bw_vec3 shares = {fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)};
    float distance = bw_dot(shares, size_of(from)) - number(from, "lip", lip);
    actor->speed = nonzero(from, "speed", speed);
    actor->wait = nonzero(from, "wait", wait) * 1000;
    actor->needs_shot = (int32_t)number(from, "health", 0) != 0;
    set_ends(actor, origin, bw_add_scaled(origin, direction, distance), swapped);
}

static void read_door(reading from)
{
    read_slider(from, 400, 2, 8, from.actor->flags & START_OPEN);
    from.actor->has_zone = !from.actor->needs_shot && !bw_entity_value(from.entity, "targetname");
}

static void read_button(reading from)
{
    read_slider(from, 40, 1, 4, false);
}

static void read_hinged_door(reading from)
{
    bw_entity_def *actor = from.actor;
    actor->turns = true;
    actor->speed = nonzero(from, "speed", 50);
    actor->wait = nonzero(from, "wait", 1) * 1000;
    actor->has_zone = number(from, "health", 0) == 0 && !bw_entity_value(from.entity, "targetname");
    bw_vec3 open = bw_axis_vector(flagged_axis(from, 64, 2, 128, 0, 1), nonzero(from, "distance", 90));
    set_ends(actor, (bw_vec3){0}, open, actor->flags & START_OPEN);
}

static void read_lift(reading from)
{
    bw_entity_def *actor = from.actor;
    bw_vec3 top = actor->home.origin;
    float height = number(from, "height", size_of(from).z - number(from, "lip", 8));
    actor->speed = bw_entity_value(from.entity, "speed") ? nonzero(from, "speed", 100) : 200; // the game takes 0 as 100
    actor->wait = 1000;
    actor->has_zone = !bw_entity_value(from.entity, "targetname");
    set_ends(actor, (bw_vec3){top.x, top.y, top.z - height}, top, false);
}

static void start_wave(reading from, bw_vec3 base, bw_vec3 amplitude, float period)
{
    int64_t duration = BW_MAX(bw_whole_milliseconds(fabsf(period)), 1);
    int64_t start = bw_whole_milliseconds((float)duration * number(from, "phase", 0));
    from.actor->trajectory = (bw_trajectory){BW_TRAJECTORY_SINE, start, duration, base, amplitude};
}

static void read_bobbing(reading from)
{
    bw_vec3 amplitude = bw_axis_vector(flagged_axis(from, 1, 0, 2, 1, 2), number(from, "height", 32));
    start_wave(from, from.actor->home.origin, amplitude, nonzero(from, "speed", 4) * 1000);
}

static void read_pendulum(reading from)
{
    float length = fmaxf(8, fabsf(bw_entity_def_bounds(from.cast, from.actor).min.z));
    float frequency = (float)(1 / (BW_PI * 2) * sqrt((double)(fabsf(from.cast->gravity) / (3 * length))));
    from.actor->turns = true;
    start_wave(from, from.actor->home.angles, bw_up(number(from, "speed", 30)), 1000 / frequency);
}

static void read_rotating(reading from)
{
    bw_vec3 spin = bw_axis_vector(flagged_axis(from, 4, 2, 8, 0, 1), nonzero(from, "speed", 100));
    from.actor->turns = true;
    from.actor->trajectory = (bw_trajectory){.kind = BW_TRAJECTORY_LINEAR, .change = spin};
}

static void read_train(reading from)
{
    from.actor->speed = nonzero(from, "speed", 100);
    from.actor->alarm = BW_WARM_UP_TICK;
    if (!bw_entity_value(from.entity, "target"))
        from.actor->kind = BW_ENTITY_UNUSED;
}

static void read_corner(reading from)
{
    from.actor->speed = number(from, "speed", 0);
    from.actor->wait = number(from, "wait", 0) * 1000;
}

static void read_push(reading from)
{
    from.actor->launch = bw_scale(travel_direction(from.actor->home.angles), nonzero(from, "speed", 1000));
}

static void read_teleporter(reading from)
{
    from.actor->disabled = from.actor->flags & SPECTATORS_ONLY;
}

static void read_hurt(reading from)
{
    from.actor->disabled = from.actor->flags & START_OFF;
    from.actor->damage = nonzero(from, "dmg", 5) * (from.actor->flags & HURT_SLOWLY ? 1.0f : 10.0f);
}

static void read_relay(reading from)
{
    from.actor->disabled = from.actor->flags & ONE_TEAM_ONLY;
}

static void read_switch(reading from)
{
    read_relay(from);
    from.actor->wait = number(from, "wait", 0.5f) * 1000;
}

static void read_delay(reading from)
{
    from.actor->wait = nonzero(from, bw_entity_value(from.entity, "delay") ? "delay" : "wait", 1) * 1000;
}

static void read_always(reading from)
{
    from.actor->alarm = 300;
}

/// Any other class is a BW_ENTITY_POSITION.
static const struct {
    const char *name;
    void (*read)(reading from);
    bw_entity_kind role;
    bool foreign; // the game does not have it, or removes it
} classes[] = {
    {"func_static", NULL, BW_MOVER_SCENERY, false},
    {"func_bobbing", read_bobbing, BW_MOVER_SCENERY, false},
    {"func_pendulum", read_pendulum, BW_MOVER_SCENERY, false},
    {"func_rotating", read_rotating, BW_MOVER_SCENERY, false},
    {"func_train", read_train, BW_MOVER_TRAIN, false},
    {"func_door", read_door, BW_MOVER_DOOR, false},
    {"func_button", read_button, BW_MOVER_BUTTON, false},
    {"func_plat", read_lift, BW_MOVER_LIFT, false},
    {"path_corner", read_corner, BW_ENTITY_PATH_CORNER, false},
    {"trigger_multiple", read_switch, BW_TRIGGER_MULTIPLE, false},
    {"trigger_push", NULL, BW_TRIGGER_PUSH, false},
    {"trigger_teleport", read_teleporter, BW_TRIGGER_TELEPORT, false},
    {"trigger_hurt", read_hurt, BW_TRIGGER_HURT, false},
    {"trigger_always", read_always, BW_TARGET_DELAY, false},
    {"target_relay", read_relay, BW_TARGET_RELAY, false},
    {"target_delay", read_delay, BW_TARGET_DELAY, false},
    {"target_push", read_push, BW_TARGET_PUSH, false},
    {"target_teleporter", NULL, BW_TARGET_TELEPORTER, false},
    {"target_kill", NULL, BW_TARGET_KILL, false},
    {"info_null", NULL, BW_ENTITY_POSITION, true},
    {"info_teleport_destination", NULL, BW_ENTITY_POSITION, true},
    {"func_wall", NULL, BW_MOVER_SCENERY, true},
    {"func_ladder", NULL, BW_TRIGGER_LADDER, true},
    {"func_door_rotating", read_hinged_door, BW_MOVER_DOOR, true},
};

void bw_read_entity_def(const bw_game_defs *cast, bw_entity_def *actor, const bw_entity *entity, bool lenient)
{
    size_t row = 0;
    while (row < BW_COUNT(classes) && strcmp(classes[row].name, entity->class_name) != 0)
        row++;
    actor->kind = row < BW_COUNT(classes) ? classes[row].role : BW_ENTITY_POSITION;
    actor->flags = bw_entity_flags(entity);
    actor->home.model = entity->model;
    actor->trajectory.base = actor->home.origin = bw_entity_vector(entity, "origin", (bw_vec3){0});
    actor->home.angles = bw_entity_angles(entity);
    if (row == BW_COUNT(classes))
        return;
    bool has_model = bw_is_mover(actor) || bw_is_trigger(actor);
    if ((classes[row].foreign && !lenient) || (has_model && entity->model == BW_NONE))
        actor->kind = BW_ENTITY_UNUSED;
    else if (classes[row].read)
        classes[row].read((reading){cast, entity, actor});
    // A model's angles are at most a direction of travel, or the middle of a swing.
    if (has_model)
        actor->home.angles = (bw_vec3){0};
}
