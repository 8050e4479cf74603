// Joins actors up: into teams, to their targets, and with the zones that set them off.
#include "game/entity_defs.h"

#include "base/limits.h"
#include "base/string_map.h"

#define DOOR_REACH 120.0f
#define LIFT_INSET 33.0f
#define LIFT_HEADROOM 8.0f

float bw_gravity_of(const bw_entities *entities)
{
    return bw_entity_number(bw_worldspawn(entities), "gravity", 800);
}

bw_bounds bw_entity_def_bounds(const bw_game_defs *cast, const bw_entity_def *actor)
{
    return bw_bounds_expand(cast->bsp->models[actor->home.model].bounds, 1);
}

bw_placement bw_idle_placement(const bw_entity_def *actor, double time)
{
    bw_placement placement = actor->home;
    *(actor->turns ? &placement.angles : &placement.origin) = bw_trajectory_at(&actor->trajectory, time);
    return placement;
}

/// Fills in `names` with what each actor answers to. A team answers through its leader alone.
static void form_teams(bw_game_defs *cast, const bw_entities *entities, const char **names)
{
    bw_string_map leaders = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        bw_entity_def *actor = &cast->entities[i];
        if (actor->kind == BW_ENTITY_UNUSED)
            continue;
        names[i] = bw_entity_value(&entities->items[i], "targetname");
        const char *team = bw_entity_value(&entities->items[i], "team");
        if (!team || !bw_is_mover(actor))
            continue;
        uint32_t *leader = bw_string_map_slot(&leaders, bw_text_of(team));
        if (*leader == BW_NONE) {
            *leader = i;
            continue;
        }
        actor->leader = *leader;
        actor->has_zone &= actor->kind == BW_MOVER_LIFT;
        actor->next_in_team = cast->entities[*leader].next_in_team;
        cast->entities[*leader].next_in_team = i;
        if (names[i])
            names[*leader] = names[i];
        names[i] = NULL;
    }
    bw_string_map_free(&leaders);
}

/// Sets each actor's `first_target`, and a train's or corner's next `corner`.
static void link_targets(bw_game_defs *cast, const bw_entities *entities, const char *const *names)
{
    bw_string_map firsts = {0}, corners = {0};
    for (uint32_t i = entities->count; i-- > 0;) {
        if (!names[i])
            continue;
        uint32_t *first = bw_string_map_slot(&firsts, bw_text_of(names[i]));
        cast->entities[i].next_same_name = *first;
        *first = i;
        if (cast->entities[i].kind == BW_ENTITY_PATH_CORNER)
            *bw_string_map_slot(&corners, bw_text_of(names[i])) = i;
    }
    for (uint32_t i = 0; i < entities->count; i++) {
        const char *target = bw_entity_value(&entities->items[i], "target");
        cast->entities[i].first_target = target ? bw_string_map_find(&firsts, bw_text_of(target)) : BW_NONE;
        cast->entities[i].corner = target ? bw_string_map_find(&corners, bw_text_of(target)) : BW_NONE;
    }
    bw_string_map_free(&firsts);
    bw_string_map_free(&corners);
}

/// The game's box around a placed model: one more unit than bw_entity_def_bounds.
static bw_bounds outer_bounds(const bw_game_defs *cast, const bw_entity_def *actor)
{
    bw_vec3 origin = bw_idle_placement(actor, 0).origin;
    return bw_bounds_expand(bw_bounds_translate(bw_entity_def_bounds(cast, actor), origin), 1);
}

static bw_bounds door_zone(const bw_game_defs *cast, const bw_entity_def *door)
{
    bw_bounds zone = outer_bounds(cast, door);
    for (uint32_t member = door->next_in_team; member != BW_NONE; member = cast->entities[member].next_in_team)
        zone = bw_bounds_union(zone, outer_bounds(cast, &cast->entities[member]));
    bw_vec3 size = bw_sub(zone.max, zone.min);
    int thinnest = size.z < fminf(size.x, size.y) ? 2 : size.y < size.x;
    bw_vec3 reach = bw_axis_vector(thinnest, DOOR_REACH);
    return (bw_bounds){bw_sub(zone.min, reach), bw_add(zone.max, reach)};
}

static void inset(float *low, float *high)
{
    bool narrow = *high - *low <= 2 * LIFT_INSET;
    *low = narrow ? (*low + *high) / 2 : *low + LIFT_INSET;
    *high = narrow ? *low + 1 : *high - LIFT_INSET;
}

static bw_bounds lift_zone(const bw_game_defs *cast, const bw_entity_def *lift)
{
    bw_bounds zone = bw_bounds_translate(bw_entity_def_bounds(cast, lift), lift->ends[0]);
    inset(&zone.min.x, &zone.max.x);
    inset(&zone.min.y, &zone.max.y);
    zone.max.z += LIFT_HEADROOM;
    return zone;
}

/// Finds the throw whose apex is at the target. There is none to a target that is no higher.
static void aim(const bw_game_defs *cast, bw_entity_def *actor)
{
    bw_vec3 from = actor->kind == BW_TRIGGER_PUSH ? bw_bounds_centre(outer_bounds(cast, actor)) : actor->home.origin;
    bw_vec3 way =
        actor->first_target == BW_NONE ? (bw_vec3){0} : bw_sub(cast->entities[actor->first_target].home.origin, from);
    float seconds = (float)sqrt(way.z / (0.5 * cast->gravity));
    bw_vec3 across = {way.x, way.y, 0};
    actor->launch = bw_scale(bw_normalize(across), bw_length(across) / seconds);
    actor->launch.z = seconds * cast->gravity;
    actor->disabled = !(seconds > 0) || !isfinite(bw_length(actor->launch));
}

static void finish_actor(bw_game_defs *cast, uint32_t index)
{
    bw_entity_def *actor = &cast->entities[index];
    if (actor->kind == BW_TRIGGER_PUSH || (actor->kind == BW_TARGET_PUSH && actor->first_target != BW_NONE))
        aim(cast, actor);
    if (actor->has_zone)
        actor->zone = actor->kind == BW_MOVER_LIFT ? lift_zone(cast, actor) : door_zone(cast, actor);
    if (bw_is_mover(actor)) {
        actor->slot = cast->placements.count;
        BW_PUSH(cast->placements, bw_idle_placement(actor, 0));
    }
    if (bw_is_trigger(actor) || actor->has_zone)
        BW_PUSH(cast->touchable, index);
    if ((bw_is_mover(actor) && actor->leader == index) || actor->kind == BW_TARGET_DELAY ||
        actor->kind == BW_TRIGGER_MULTIPLE)
        BW_PUSH(cast->thinkers, index);
}

bw_game_defs bw_game_defs_create(const bw_bsp *bsp, const bw_entities *entities, bool lenient)
{
    bw_game_defs cast = {
        .bsp = bsp, .gravity = bw_gravity_of(entities), .entities = BW_NEW(bw_entity_def, entities->count)};
    for (uint32_t i = 0, movers = 0; i < entities->count; i++) {
        cast.entities[i] =
            (bw_entity_def){.home.entity = i, .next_same_name = BW_NONE, .leader = i, .next_in_team = BW_NONE};
        if (bw_entity_in_play(&entities->items[i]))
            bw_read_entity_def(&cast, &cast.entities[i], &entities->items[i], lenient);
        // Each mover that touches the player is tested against all the others.
        if (bw_is_mover(&cast.entities[i]) && ++movers > BW_LIMIT_MOVERS) {
            cast.entities[i].kind = BW_ENTITY_UNUSED;
            cast.entities[i].has_zone = false;
            cast.left_out++;
        }
    }
    const char **names = BW_NEW(const char *, entities->count);
    form_teams(&cast, entities, names);
    link_targets(&cast, entities, names);
    free(names);
    for (uint32_t i = 0; i < entities->count; i++)
        finish_actor(&cast, i);
    return cast;
}

void bw_game_defs_free(bw_game_defs *cast)
{
    free(cast->entities);
    free(cast->placements.items);
    free(cast->touchable.items);
    free(cast->thinkers.items);
    *cast = (bw_game_defs){0};
}

bool bw_train_depart(const bw_game_defs *cast, bw_entity_def *train, int64_t time)
{
    const bw_entity_def *here = train->corner == BW_NONE ? NULL : &cast->entities[train->corner];
    if (!here || here->corner == BW_NONE)
        return false;
    train->corner = here->corner;
    train->leg = BW_GOING;
    bw_vec3 from = here->home.origin, to = cast->entities[here->corner].home.origin;
    float speed = fmaxf(here->speed != 0 ? here->speed : train->speed, 1);
    train->trajectory = bw_linear_move(from, to, time, bw_move_duration(from, to, speed));
    if (here->wait != 0) {
        train->trajectory.kind = BW_TRAJECTORY_STATIONARY;
        train->alarm = time + bw_whole_milliseconds(here->wait);
    }
    return true;
}

void bw_train_resume(bw_entity_def *train, int64_t time)
{
    train->trajectory.kind = BW_TRAJECTORY_LINEAR_STOP;
    train->trajectory.start = time;
}
