// The classes of entity, and what each makes of its keys (Quake III: the SP_ functions of G_CallSpawn).
#include "game/entity_defs.h"

#define START_OPEN 1U
#define ONE_TEAM_ONLY 3U
#define SPECTATORS_ONLY 1U
#define START_OFF 1U
#define HURT_SLOWLY 16U

typedef struct {
    const bw_game_defs *defs;
    const bw_entity *entity;
    bw_entity_def *def;
} spawn_context;

static float number(spawn_context from, const char *key, float fallback)
{
    return bw_entity_number(from.entity, key, fallback);
}

/// For keys where 0 also means the default.
static float nonzero(spawn_context from, const char *key, float fallback)
{
    float value = number(from, key, 0);
    return value != 0 ? value : fallback;
}

/// The axis that one of two flags chooses, or else `otherwise`.
static int flagged_axis(spawn_context from, uint32_t flag, int axis, uint32_t other_flag, int other_axis, int otherwise)
{
    return from.def->flags & flag ? axis : from.def->flags & other_flag ? other_axis : otherwise;
}

static bw_vec3 travel_direction(bw_vec3 angles)
{
    if (angles.x == 0 && angles.z == 0 && (angles.y == -1 || angles.y == -2))
        return bw_up(angles.y == -1 ? 1 : -1);
    return bw_angles_to_axes(angles).forward;
}

static bw_vec3 size_of(spawn_context from)
{
    bw_bounds bounds = bw_entity_def_bounds(from.defs, from.def);
    return bw_sub(bounds.max, bounds.min);
}

static void set_ends(bw_entity_def *def, bw_vec3 rest, bw_vec3 far, bool swapped)
{
    def->ends[swapped] = rest;
    def->ends[!swapped] = far;
    def->initial.trajectory =
        (bw_trajectory){.base = def->ends[0], .duration = bw_move_duration(rest, far, def->speed)};
}

static void read_linear_mover(spawn_context from, float speed, float wait, float lip, bool swapped)
{
    bw_entity_def *def = from.def;
    bw_vec3 direction = travel_direction(def->home.angles), origin = def->home.origin;
    bw_vec3 shares = {fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)};
    float distance = bw_dot(shares, size_of(from)) - number(from, "lip", lip);
    def->speed = nonzero(from, "speed", speed);
    def->wait = nonzero(from, "wait", wait) * 1000;
    def->needs_shot = (int32_t)number(from, "health", 0) != 0;
    set_ends(def, origin, bw_add_scaled(origin, direction, distance), swapped);
}

static void read_door(spawn_context from)
{
    read_linear_mover(from, 400, 2, 8, from.def->flags & START_OPEN);
    from.def->has_zone = !from.def->needs_shot && !bw_entity_value(from.entity, "targetname");
}

static void read_button(spawn_context from)
{
    read_linear_mover(from, 40, 1, 4, false);
}

static void read_hinged_door(spawn_context from)
{
    bw_entity_def *def = from.def;
    def->turns = true;
    def->speed = nonzero(from, "speed", 50);
    def->wait = nonzero(from, "wait", 1) * 1000;
    def->has_zone = number(from, "health", 0) == 0 && !bw_entity_value(from.entity, "targetname");
    bw_vec3 open = bw_axis_vector(flagged_axis(from, 64, 2, 128, 0, 1), nonzero(from, "distance", 90));
    set_ends(def, (bw_vec3){0}, open, def->flags & START_OPEN);
}

static void read_lift(spawn_context from)
{
    bw_entity_def *def = from.def;
    bw_vec3 top = def->home.origin;
    float height = number(from, "height", size_of(from).z - number(from, "lip", 8));
    def->speed = bw_entity_value(from.entity, "speed") ? nonzero(from, "speed", 100) : 200; // Quake III takes 0 as 100
    def->wait = 1000;
    def->has_zone = !bw_entity_value(from.entity, "targetname");
    set_ends(def, (bw_vec3){top.x, top.y, top.z - height}, top, false);
}

static void start_sine(spawn_context from, bw_vec3 base, bw_vec3 amplitude, float period)
{
    int64_t duration = BW_MAX(bw_whole_milliseconds(fabsf(period)), 1);
    int64_t start = bw_whole_milliseconds((float)duration * number(from, "phase", 0));
    from.def->initial.trajectory = (bw_trajectory){BW_TRAJECTORY_SINE, start, duration, base, amplitude};
}

static void read_bobbing(spawn_context from)
{
    bw_vec3 amplitude = bw_axis_vector(flagged_axis(from, 1, 0, 2, 1, 2), number(from, "height", 32));
    start_sine(from, from.def->home.origin, amplitude, nonzero(from, "speed", 4) * 1000);
}

static void read_pendulum(spawn_context from)
{
    float length = fmaxf(8, fabsf(bw_entity_def_bounds(from.defs, from.def).min.z));
    float frequency = (float)(1 / (BW_PI * 2) * sqrt((double)(fabsf(from.defs->gravity) / (3 * length))));
    from.def->turns = true;
    start_sine(from, from.def->home.angles, bw_up(number(from, "speed", 30)), 1000 / frequency);
}

static void read_rotating(spawn_context from)
{
    bw_vec3 spin = bw_axis_vector(flagged_axis(from, 4, 2, 8, 0, 1), nonzero(from, "speed", 100));
    from.def->turns = true;
    from.def->initial.trajectory = (bw_trajectory){.kind = BW_TRAJECTORY_LINEAR, .delta = spin};
}

static void read_train(spawn_context from)
{
    from.def->speed = nonzero(from, "speed", 100);
    from.def->initial.next_think = BW_WARM_UP_TICK;
    if (!bw_entity_value(from.entity, "target"))
        from.def->kind = BW_ENTITY_UNUSED;
}

static void read_corner(spawn_context from)
{
    from.def->speed = number(from, "speed", 0);
    from.def->wait = number(from, "wait", 0) * 1000;
}

static void read_push(spawn_context from)
{
    from.def->launch = bw_scale(travel_direction(from.def->home.angles), nonzero(from, "speed", 1000));
}

static void read_teleporter(spawn_context from)
{
    from.def->initial.disabled = from.def->flags & SPECTATORS_ONLY;
}

static void read_hurt(spawn_context from)
{
    from.def->initial.disabled = from.def->flags & START_OFF;
    from.def->damage = nonzero(from, "dmg", 5) * (from.def->flags & HURT_SLOWLY ? 1.0f : 10.0f);
}

static void read_relay(spawn_context from)
{
    from.def->initial.disabled = from.def->flags & ONE_TEAM_ONLY;
}

static void read_trigger_multiple(spawn_context from)
{
    read_relay(from);
    from.def->wait = number(from, "wait", 0.5f) * 1000;
}

static void read_delay(spawn_context from)
{
    from.def->wait = nonzero(from, bw_entity_value(from.entity, "delay") ? "delay" : "wait", 1) * 1000;
}

static void read_always(spawn_context from)
{
    from.def->initial.next_think = 300;
}

/// Any other class is a BW_ENTITY_POSITION.
static const struct {
    const char *name;
    void (*read)(spawn_context from);
    bw_entity_kind kind;
    bool foreign; // Quake III does not have it, or removes it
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
    {"trigger_multiple", read_trigger_multiple, BW_TRIGGER_MULTIPLE, false},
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

void bw_read_entity_def(const bw_game_defs *defs, bw_entity_def *def, const bw_entity *entity, bool lenient)
{
    const char *name =
        bw_names_hold(defs->bsp->profile->classes.solids, entity->class_name) ? "func_static" : entity->class_name;
    size_t row = 0;
    while (row < BW_COUNT(classes) && strcmp(classes[row].name, name) != 0)
        row++;
    def->kind = row < BW_COUNT(classes) ? classes[row].kind : BW_ENTITY_POSITION;
    def->flags = bw_entity_flags(entity);
    def->home.model = entity->model;
    def->initial.trajectory.base = def->home.origin = bw_entity_vector(entity, "origin", (bw_vec3){0});
    def->home.angles = bw_entity_angles(entity);
    if (row == BW_COUNT(classes))
        return;
    bool has_model = bw_is_mover(def) || bw_is_trigger(def);
    if ((classes[row].foreign && !lenient) || (has_model && entity->model == BW_NONE))
        def->kind = BW_ENTITY_UNUSED;
    else if (classes[row].read)
        classes[row].read((spawn_context){defs, entity, def});
    // A model's angles are at most a direction of travel, or the middle of a swing.
    if (has_model)
        def->home.angles = (bw_vec3){0};
}
