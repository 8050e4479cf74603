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

bw_bounds bw_actor_bounds(const bw_cast *cast, const bw_actor *actor)
{
    return bw_bounds_grown(cast->bsp->models[actor->home.model].bounds, 1);
}

bw_placement bw_actor_at(const bw_actor *actor, double time)
{
    bw_placement placement = actor->home;
    *(actor->turns ? &placement.angles : &placement.origin) = bw_course_at(&actor->course, time);
    return placement;
}

/// Fills in `names` with what each actor answers to. A team answers through its leader alone.
static void form_teams(bw_cast *cast, const bw_entities *entities, const char **names)
{
    bw_names leaders = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        bw_actor *actor = &cast->actors[i];
        if (actor->role == BW_ROLE_ABSENT)
            continue;
        names[i] = bw_entity_value(&entities->items[i], "targetname");
        const char *team = bw_entity_value(&entities->items[i], "team");
        if (!team || !bw_is_solid(actor))
            continue;
        uint32_t *leader = bw_names_slot(&leaders, bw_text_of(team));
        if (*leader == BW_NONE) {
            *leader = i;
            continue;
        }
        actor->leader = *leader;
        actor->has_zone &= actor->role == BW_ROLE_LIFT;
        actor->next_in_team = cast->actors[*leader].next_in_team;
        cast->actors[*leader].next_in_team = i;
        if (names[i])
            names[*leader] = names[i];
        names[i] = NULL;
    }
    bw_names_free(&leaders);
}

/// Sets each actor's `first_target`, and a train's or corner's next `corner`.
static void link_targets(bw_cast *cast, const bw_entities *entities, const char *const *names)
{
    bw_names firsts = {0}, corners = {0};
    for (uint32_t i = entities->count; i-- > 0;) {
        if (!names[i])
            continue;
        uint32_t *first = bw_names_slot(&firsts, bw_text_of(names[i]));
        cast->actors[i].next_namesake = *first;
        *first = i;
        if (cast->actors[i].role == BW_ROLE_CORNER)
            *bw_names_slot(&corners, bw_text_of(names[i])) = i;
    }
    for (uint32_t i = 0; i < entities->count; i++) {
        const char *target = bw_entity_value(&entities->items[i], "target");
        cast->actors[i].first_target = target ? bw_names_find(&firsts, bw_text_of(target)) : BW_NONE;
        cast->actors[i].corner = target ? bw_names_find(&corners, bw_text_of(target)) : BW_NONE;
    }
    bw_names_free(&firsts);
    bw_names_free(&corners);
}

/// The game's box around a placed model: one more unit than bw_actor_bounds.
static bw_bounds outer_bounds(const bw_cast *cast, const bw_actor *actor)
{
    bw_vec3 origin = bw_actor_at(actor, 0).origin;
    return bw_bounds_grown(bw_bounds_moved(bw_actor_bounds(cast, actor), origin), 1);
}

static bw_bounds door_zone(const bw_cast *cast, const bw_actor *door)
{
    bw_bounds zone = outer_bounds(cast, door);
    for (uint32_t member = door->next_in_team; member != BW_NONE; member = cast->actors[member].next_in_team)
        zone = bw_bounds_join(zone, outer_bounds(cast, &cast->actors[member]));
    bw_vec3 size = bw_sub(zone.max, zone.min);
    int thinnest = size.z < fminf(size.x, size.y) ? 2 : size.y < size.x;
    bw_vec3 reach = bw_along(thinnest, DOOR_REACH);
    return (bw_bounds){bw_sub(zone.min, reach), bw_add(zone.max, reach)};
}

static void inset(float *low, float *high)
{
    bool narrow = *high - *low <= 2 * LIFT_INSET;
    *low = narrow ? (*low + *high) / 2 : *low + LIFT_INSET;
    *high = narrow ? *low + 1 : *high - LIFT_INSET;
}

static bw_bounds lift_zone(const bw_cast *cast, const bw_actor *lift)
{
    bw_bounds zone = bw_bounds_moved(bw_actor_bounds(cast, lift), lift->ends[0]);
    inset(&zone.min.x, &zone.max.x);
    inset(&zone.min.y, &zone.max.y);
    zone.max.z += LIFT_HEADROOM;
    return zone;
}

/// Finds the throw whose apex is at the target. There is none to a target that is no higher.
static void aim(const bw_cast *cast, bw_actor *actor)
{
    bw_vec3 from = actor->role == BW_ROLE_PAD ? bw_bounds_centre(outer_bounds(cast, actor)) : actor->home.origin;
    bw_vec3 way =
        actor->first_target == BW_NONE ? (bw_vec3){0} : bw_sub(cast->actors[actor->first_target].home.origin, from);
    float seconds = (float)sqrt(way.z / (0.5 * cast->gravity));
    bw_vec3 across = {way.x, way.y, 0};
    actor->launch = bw_scale(bw_unit(across), bw_length(across) / seconds);
    actor->launch.z = seconds * cast->gravity;
    actor->disabled = !(seconds > 0) || !isfinite(bw_length(actor->launch));
}

static void finish_actor(bw_cast *cast, uint32_t index)
{
    bw_actor *actor = &cast->actors[index];
    if (actor->role == BW_ROLE_PAD || (actor->role == BW_ROLE_PUSH && actor->first_target != BW_NONE))
        aim(cast, actor);
    if (actor->has_zone)
        actor->zone = actor->role == BW_ROLE_LIFT ? lift_zone(cast, actor) : door_zone(cast, actor);
    if (bw_is_solid(actor)) {
        actor->slot = cast->placements.count;
        BW_PUSH(cast->placements, bw_actor_at(actor, 0));
    }
    if (bw_is_trigger(actor) || actor->has_zone)
        BW_PUSH(cast->touchable, index);
    if ((bw_is_solid(actor) && actor->leader == index) || actor->role == BW_ROLE_DELAY || actor->role == BW_ROLE_SWITCH)
        BW_PUSH(cast->restless, index);
}

bw_cast bw_cast_create(const bw_bsp *bsp, const bw_entities *entities, bool lenient)
{
    bw_cast cast = {.bsp = bsp, .gravity = bw_gravity_of(entities), .actors = BW_NEW(bw_actor, entities->count)};
    for (uint32_t i = 0, movers = 0; i < entities->count; i++) {
        cast.actors[i] = (bw_actor){.home.entity = i, .next_namesake = BW_NONE, .leader = i, .next_in_team = BW_NONE};
        if (bw_entity_in_play(&entities->items[i]))
            bw_read_actor(&cast, &cast.actors[i], &entities->items[i], lenient);
        // Each mover that touches the player is tested against all the others.
        if (bw_is_solid(&cast.actors[i]) && ++movers > BW_LIMIT_MOVERS) {
            cast.actors[i].role = BW_ROLE_ABSENT;
            cast.actors[i].has_zone = false;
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

void bw_cast_free(bw_cast *cast)
{
    free(cast->actors);
    free(cast->placements.items);
    free(cast->touchable.items);
    free(cast->restless.items);
    *cast = (bw_cast){0};
}

bool bw_train_depart(const bw_cast *cast, bw_actor *train, int64_t time)
{
    const bw_actor *here = train->corner == BW_NONE ? NULL : &cast->actors[train->corner];
    if (!here || here->corner == BW_NONE)
        return false;
    train->corner = here->corner;
    train->leg = BW_GOING;
    bw_vec3 from = here->home.origin, to = cast->actors[here->corner].home.origin;
    float speed = fmaxf(here->speed != 0 ? here->speed : train->speed, 1);
    train->course = bw_trip(from, to, time, bw_trip_duration(from, to, speed));
    if (here->wait != 0) {
        train->course.kind = BW_COURSE_STILL;
        train->alarm = time + bw_whole_milliseconds(here->wait);
    }
    return true;
}

void bw_train_resume(bw_actor *train, int64_t time)
{
    train->course.kind = BW_COURSE_TRIP;
    train->course.start = time;
}
