// Links entities into teams, to their targets, and to the zones that set them off (Quake III: G_FindTeams,
// Think_SpawnNewDoorTrigger, AimAtTarget).
#include "game/entity_defs.h"

#include "base/limits.h"
#include "base/string_map.h"
#include "collision/collision.h"

#define DOOR_REACH 120.0f
#define LIFT_INSET 33.0f
#define LIFT_HEADROOM 8.0f

float bw_gravity_of(const bw_bsp *bsp, const bw_entities *entities)
{
    return bw_entity_number(bw_worldspawn(entities), "gravity", bsp->profile->player.gravity);
}

bw_bounds bw_entity_def_bounds(const bw_game_defs *defs, const bw_entity_def *def)
{
    return bw_bounds_expand(defs->bsp->models[def->home.model].bounds, 1);
}

bw_placement bw_mover_placement(const bw_entity_def *def, const bw_trajectory *trajectory, double time)
{
    bw_placement placement = def->home;
    *(def->turns ? &placement.angles : &placement.origin) = bw_trajectory_at(trajectory, time);
    return placement;
}

/// Fills in `names` with what each entity answers to. A team answers through its leader alone.
static void form_teams(bw_game_defs *defs, const bw_entities *entities, const char **names)
{
    bw_string_map leaders = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        bw_entity_def *def = &defs->entities[i];
        if (def->kind == BW_ENTITY_UNUSED)
            continue;
        names[i] = bw_entity_value(&entities->items[i], "targetname");
        const char *team = bw_entity_value(&entities->items[i], "team");
        if (!team || !bw_is_mover(def))
            continue;
        uint32_t *leader = bw_string_map_slot(&leaders, bw_text_of(team));
        if (*leader == BW_NONE) {
            *leader = i;
            continue;
        }
        def->leader = *leader;
        def->has_zone &= def->kind == BW_MOVER_LIFT;
        def->next_in_team = defs->entities[*leader].next_in_team;
        defs->entities[*leader].next_in_team = i;
        if (names[i])
            names[*leader] = names[i];
        names[i] = NULL;
    }
    bw_string_map_free(&leaders);
}

/// Sets each entity's `first_target`, and a train's or corner's next corner.
static void link_targets(bw_game_defs *defs, const bw_entities *entities, const char *const *names)
{
    bw_string_map firsts = {0}, corners = {0};
    for (uint32_t i = entities->count; i-- > 0;) {
        if (!names[i])
            continue;
        uint32_t *first = bw_string_map_slot(&firsts, bw_text_of(names[i]));
        defs->entities[i].next_same_name = *first;
        *first = i;
        if (defs->entities[i].kind == BW_ENTITY_PATH_CORNER)
            *bw_string_map_slot(&corners, bw_text_of(names[i])) = i;
    }
    for (uint32_t i = 0; i < entities->count; i++) {
        const char *target = bw_entity_value(&entities->items[i], "target");
        defs->entities[i].first_target = target ? bw_string_map_find(&firsts, bw_text_of(target)) : BW_NONE;
        defs->entities[i].initial.corner = defs->entities[i].next_corner =
            target ? bw_string_map_find(&corners, bw_text_of(target)) : BW_NONE;
    }
    bw_string_map_free(&firsts);
    bw_string_map_free(&corners);
}

/// Quake III's box around a placed model: one more unit than bw_entity_def_bounds.
static bw_bounds outer_bounds(const bw_game_defs *defs, const bw_entity_def *def)
{
    bw_vec3 origin = bw_idle_placement(def, 0).origin;
    return bw_bounds_expand(bw_bounds_translate(bw_entity_def_bounds(defs, def), origin), 1);
}

static bw_bounds door_zone(const bw_game_defs *defs, const bw_entity_def *door)
{
    bw_bounds zone = outer_bounds(defs, door);
    for (uint32_t member = door->next_in_team; member != BW_NONE; member = defs->entities[member].next_in_team)
        zone = bw_bounds_union(zone, outer_bounds(defs, &defs->entities[member]));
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

static bw_bounds lift_zone(const bw_game_defs *defs, const bw_entity_def *lift)
{
    bw_bounds zone = bw_bounds_translate(bw_entity_def_bounds(defs, lift), lift->ends[0]);
    inset(&zone.min.x, &zone.max.x);
    inset(&zone.min.y, &zone.max.y);
    zone.max.z += LIFT_HEADROOM;
    return zone;
}

/// Finds the throw whose apex is at the target. There is none to a target that is no higher.
static void aim(const bw_game_defs *defs, bw_entity_def *def)
{
    bw_vec3 from = def->kind == BW_TRIGGER_PUSH ? bw_bounds_centre(outer_bounds(defs, def)) : def->home.origin;
    bw_vec3 way =
        def->first_target == BW_NONE ? (bw_vec3){0} : bw_sub(defs->entities[def->first_target].home.origin, from);
    float seconds = (float)sqrt(way.z / (0.5 * defs->gravity));
    bw_vec3 across = {way.x, way.y, 0};
    def->launch = bw_scale(bw_normalize(across), bw_length(across) / seconds);
    def->launch.z = seconds * defs->gravity;
    def->initial.disabled = !(seconds > 0) || !isfinite(bw_length(def->launch));
}

static void finish_def(bw_game_defs *defs, uint32_t index)
{
    bw_entity_def *def = &defs->entities[index];
    if (def->kind == BW_TRIGGER_PUSH || (def->kind == BW_TARGET_PUSH && def->first_target != BW_NONE))
        aim(defs, def);
    if (def->has_zone)
        def->zone = def->kind == BW_MOVER_LIFT ? lift_zone(defs, def) : door_zone(defs, def);
    else if (bw_is_trigger(def))
        def->zone = bw_placement_bounds(defs->bsp, &def->home);
    if (bw_is_mover(def)) {
        def->slot = defs->placements.count;
        BW_PUSH(defs->placements, bw_idle_placement(def, 0));
    }
    bool waits = def->kind == BW_TARGET_DELAY || def->kind == BW_TRIGGER_MULTIPLE;
    def->state = bw_is_mover(def) || waits || def->kind == BW_TRIGGER_HURT ? defs->state_count++ : BW_NONE;
    if (bw_is_trigger(def) || def->has_zone)
        BW_PUSH(defs->touchable, index);
    if ((bw_is_mover(def) && def->leader == index) || waits)
        BW_PUSH(defs->thinkers, index);
}

bw_game_defs bw_game_defs_create(const bw_bsp *bsp, const bw_entities *entities, bool lenient)
{
    bw_game_defs defs = {.bsp = bsp,
                         .gravity = bw_gravity_of(bsp, entities),
                         .entities = BW_NEW(bw_entity_def, entities->count),
                         .entity_count = entities->count};
    for (uint32_t i = 0, movers = 0; i < entities->count; i++) {
        defs.entities[i] =
            (bw_entity_def){.home.entity = i, .next_same_name = BW_NONE, .leader = i, .next_in_team = BW_NONE};
        if (bw_entity_in_play(&entities->items[i]))
            bw_read_entity_def(&defs, &defs.entities[i], &entities->items[i], lenient);
        // Each mover that touches the player is tested against all the others.
        if (bw_is_mover(&defs.entities[i]) && ++movers > BW_LIMIT_MOVERS) {
            defs.entities[i].kind = BW_ENTITY_UNUSED;
            defs.entities[i].has_zone = false;
            defs.left_out++;
        }
    }
    const char **names = BW_NEW(const char *, entities->count);
    form_teams(&defs, entities, names);
    link_targets(&defs, entities, names);
    free(names);
    for (uint32_t i = 0; i < entities->count; i++)
        finish_def(&defs, i);
    return defs;
}

void bw_game_defs_free(bw_game_defs *defs)
{
    free(defs->entities);
    free(defs->placements.items);
    free(defs->touchable.items);
    free(defs->thinkers.items);
    *defs = (bw_game_defs){0};
}
