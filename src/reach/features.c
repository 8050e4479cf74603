// Finds the entities that the search treats specially: switches, moving platforms, pads and random teleporters.
#include "reach/search.h"

#define HURT_SLOWLY 16U
#define SWITCH_DETOUR 384.0f // how far off the line from a switch to its movers the way between them may lead
#define FALL_MARGIN 128.0f

enum { MAX_CHAIN = 64, MAX_SWITCHES = 256, MAX_CORNERS = 256 };

float bw_bounds_gap(bw_bounds a, bw_bounds b)
{
    return bw_length(bw_vec_max(bw_vec_max(bw_sub(a.min, b.max), bw_sub(b.min, a.max)), (bw_vec3){0}));
}

static bw_bounds swept_bounds(const bw_game *game, const bw_entity_def *def, bw_vec3 from, bw_vec3 to)
{
    bw_bounds model = bw_entity_def_bounds(&game->defs, def);
    if (def->turns)
        return bw_bounds_translate(model, def->home.origin);
    return bw_bounds_union(bw_bounds_translate(model, from), bw_bounds_translate(model, to));
}

static void add_to_chain(bw_index_list *chain, uint32_t entity)
{
    for (uint32_t i = 0; i < chain->count; i++)
        if (chain->items[i] == entity)
            return;
    if (chain->count < MAX_CHAIN)
        BW_PUSH(*chain, entity);
}

/// It is a switch only if it leads to a door, a lift or a trigger_hurt.
static void add_switch(bw_features *features, const bw_game *game, uint32_t entity)
{
    const bw_entity_def *defs = game->defs.entities;
    bw_index_list fired = {0};
    BW_PUSH(fired, defs[entity].leader);
    bw_switch made = {entity, .movers = bw_bounds_empty()};
    made.centre = bw_add(bw_bounds_centre(bw_entity_def_bounds(&game->defs, &defs[entity])), defs[entity].home.origin);
    for (uint32_t i = 0; i < fired.count; i++) {
        const bw_entity_def *def = &defs[fired.items[i]];
        for (uint32_t target = def->first_target; target != BW_NONE && fired.count < MAX_CHAIN;
             target = defs[target].next_same_name)
            add_to_chain(&fired, target);
        if (def->state != BW_NONE)
            BW_PUSH(made.chain, fired.items[i]);
        if (def->kind == BW_MOVER_DOOR || def->kind == BW_MOVER_LIFT || def->kind == BW_TRIGGER_HURT)
            made.movers = bw_bounds_union(made.movers, swept_bounds(game, def, def->ends[0], def->ends[1]));
    }
    free(fired.items);
    if (made.movers.min.x <= made.movers.max.x && features->switches.count < MAX_SWITCHES)
        BW_PUSH(features->switches, made);
    else
        free(made.chain.items);
}

static void add_train_tracks(bw_features *features, const bw_game *game, uint32_t entity)
{
    const bw_entity_def *defs = game->defs.entities;
    uint32_t first = defs[entity].next_corner, corner = first;
    for (int i = 0; i < MAX_CORNERS && corner != BW_NONE && defs[corner].next_corner != BW_NONE; i++) {
        uint32_t next = defs[corner].next_corner;
        BW_PUSH(features->tracks, (bw_reach_volume){entity, swept_bounds(game, &defs[entity], defs[corner].home.origin,
                                                                         defs[next].home.origin)});
        corner = next == first ? BW_NONE : next;
    }
}

bw_features bw_features_find(const bw_game *game)
{
    bw_features features = {.bottom = game->bsp->models[0].bounds.min.z};
    for (uint32_t i = 0; i < game->defs.entity_count; i++) {
        const bw_entity_def *def = &game->defs.entities[i];
        const bw_trajectory *path = &def->initial.trajectory;
        if (def->kind == BW_MOVER_BUTTON || def->kind == BW_TRIGGER_MULTIPLE || def->needs_shot)
            add_switch(&features, game, i);
        if (def->kind == BW_MOVER_TRAIN)
            add_train_tracks(&features, game, i);
        if (def->kind == BW_MOVER_SCENERY && path->kind == BW_TRAJECTORY_SINE && !def->turns)
            BW_PUSH(features.tracks, (bw_reach_volume){i, swept_bounds(game, def, bw_sub(path->base, path->delta),
                                                                       bw_add(path->base, path->delta))});
        if (def->kind == BW_TRIGGER_PUSH || def->kind == BW_TARGET_PUSH)
            BW_PUSH(features.pads, i);
        if (def->kind == BW_TRIGGER_HURT && def->flags & HURT_SLOWLY)
            BW_PUSH(features.slow_hurts, i);
        if ((def->kind == BW_TRIGGER_TELEPORT || def->kind == BW_TARGET_TELEPORTER) && def->first_target != BW_NONE &&
            game->defs.entities[def->first_target].next_same_name != BW_NONE && !game->rules.visitor)
            BW_PUSH(features.random_destinations, def->first_target);
        if (bw_is_trigger(def) || def->kind == BW_MOVER_BUTTON)
            BW_PUSH(features.volumes, (bw_reach_volume){i, bw_placement_bounds(game->bsp, &def->home)});
        if (bw_is_trigger(def) || bw_is_mover(def))
            features.bottom = fminf(features.bottom, bw_entity_def_bounds(&game->defs, def).min.z + def->home.origin.z);
    }
    for (uint32_t i = 0; i < features.tracks.count; i++)
        features.bottom = fminf(features.bottom, features.tracks.items[i].bounds.min.z);
    features.bottom -= FALL_MARGIN;
    return features;
}

void bw_features_free(bw_features *features)
{
    for (uint32_t i = 0; i < features->switches.count; i++)
        free(features->switches.items[i].chain.items);
    free(features->switches.items);
    free(features->tracks.items);
    free(features->volumes.items);
    free(features->pads.items);
    free(features->slow_hurts.items);
    free(features->random_destinations.items);
}

typedef enum { AT_REST, OPENING, OPEN } switch_phase;

static switch_phase phase_of(const bw_switch *each, const bw_game *game)
{
    switch_phase phase = AT_REST;
    for (uint32_t i = 0; i < each->chain.count; i++) {
        const bw_entity_def *def = &game->defs.entities[each->chain.items[i]];
        const bw_entity_state *state = bw_state_of(game, def);
        bool two_positions = bw_has_two_positions(def);
        if ((two_positions && state->mover_state == BW_MOVER_1_TO_2) ||
            (def->kind == BW_TARGET_DELAY && state->next_think))
            return OPENING;
        if ((two_positions && def->kind != BW_MOVER_BUTTON && state->mover_state != BW_MOVER_AT_POS1) ||
            (def->kind == BW_TRIGGER_HURT && state->disabled != def->initial.disabled))
            phase = OPEN;
    }
    return phase;
}

static bool is_on_the_way(const bw_switch *each, bw_vec3 origin)
{
    float direct = bw_bounds_gap((bw_bounds){each->centre, each->centre}, each->movers);
    float through = bw_length(bw_sub(origin, each->centre)) + bw_bounds_gap((bw_bounds){origin, origin}, each->movers);
    return through < direct + SWITCH_DETOUR || bw_bounds_gap((bw_bounds){origin, origin}, each->movers) < 64;
}

uint32_t bw_switch_state(const bw_search *search, const bw_game *game)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < search->features.switches.count; i++) {
        const bw_switch *each = &search->features.switches.items[i];
        switch_phase phase = phase_of(each, game);
        if (phase != AT_REST && (search->follows_switches_far || game->defs.entities[each->entity].needs_shot ||
                                 is_on_the_way(each, game->state->player.origin)))
            hash = bw_hash64(hash + (uint64_t)i * 4 + phase) | 1;
    }
    return (uint32_t)hash;
}

bool bw_switch_is_opening(const bw_search *search, const bw_game *game)
{
    for (uint32_t i = 0; i < search->features.switches.count; i++)
        if (phase_of(&search->features.switches.items[i], game) == OPENING)
            return true;
    return false;
}
