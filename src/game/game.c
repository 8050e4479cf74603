// A game's life and its tick (Quake III: ClientThink, G_RunFrame): the player moves, touches triggers, and then the
// entities run.
#include "game/state.h"

// How far from a standing player's origin a tick can trace: the box, and a step or a ladder probe.
#define TICK_REACH 96.0f

const char *const bw_body_names[] = {"box", "sphere", "point", NULL};

static void place_at_spawn(bw_game *game, bw_spawn spawn)
{
    bw_game_place(game, spawn.origin);
    if (game->rules.visitor)
        bw_land_player(game);
}

bw_game *bw_game_create_empty(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world, bw_rules rules)
{
    bw_game *game = BW_NEW(bw_game, 1);
    game->bsp = bsp;
    game->rules = rules;
    const bw_profile_classes *classes = &bsp->profile->classes;
    game->defs = rules.no_entities
                     ? (bw_game_defs){.bsp = bsp, .gravity = bw_gravity_of(bsp, entities)}
                     : bw_game_defs_create(bsp, entities,
                                           rules.visitor || (classes->extra_movers && !classes->replays_as_quake));
    const bw_game_defs *defs = &game->defs;
    uint32_t movers = defs->placements.count;
    game->state_size =
        sizeof(bw_game_state) + defs->state_count * sizeof(bw_entity_state) + movers * sizeof(bw_placement);
    game->state = (void *)BW_NEW(uint8_t, game->state_size);
    game->state->player.noclip = true; // so that movers push nobody
    game->placements = (void *)(game->state->entities + defs->state_count);
    for (uint32_t i = 0; i < defs->entity_count; i++)
        if (defs->entities[i].state != BW_NONE)
            *bw_state_of(game, &defs->entities[i]) = defs->entities[i].initial;
    for (uint32_t i = 0; i < movers; i++)
        game->placements[i] = defs->placements.items[i];
    game->obstacles = (bw_obstacles){world, game->placements, movers, BW_MASK_PLAYER, NULL};
    game->trace_cache = bw_trace_cache_create();
    game->view = (bw_interpolation){.previous = BW_NEW(bw_placement, movers), .blended = BW_NEW(bw_placement, movers)};
    game->area_portals = bw_area_portals_find(defs);
    return game;
}

bw_game *bw_game_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world, bw_rules rules)
{
    bw_game *game = bw_game_create_empty(bsp, entities, world, rules);
    game->spawns = bw_find_spawns(bsp, entities);
    while (game->state->time < BW_WARM_UP_END)
        bw_run_entities(game, BW_WARM_UP_TICK);
    game->state->player = (bw_player){.body = rules.body, .noclip = rules.noclip};
    bw_interpolation_save_previous(game);
    place_at_spawn(game, game->spawns.items[0]);
    return game;
}

void bw_game_destroy(bw_game *game)
{
    if (!game)
        return;
    free(game->view.previous);
    free(game->view.blended);
    free(game->state);
    free(game->trace_cache);
    bw_area_portals_free(&game->area_portals);
    bw_game_defs_free(&game->defs);
    free(game->spawns.items);
    free(game);
}

bool bw_blocked_at(const bw_game *game, bw_vec3 origin)
{
    return bw_trace_obstacles(&game->obstacles, bw_game_shape(game), origin, origin).start_solid;
}

static void move_player(bw_game *game, bw_command command)
{
    bw_player *player = &game->state->player;
    float gravity = truncf(game->defs.gravity); // the player's is a whole number, though the pads' is not
    float speed = bw_length(player->velocity) + fabsf(gravity) * (float)BW_TICK_SECONDS;
    bw_bounds reach =
        bw_bounds_expand((bw_bounds){player->origin, player->origin}, TICK_REACH + 2 * speed * (float)BW_TICK_SECONDS);
    bw_placement movers[BW_MAX_NEAR_PLACEMENTS];
    bw_obstacles obstacles = bw_obstacles_in(&game->obstacles, reach, movers);
    obstacles.cache = game->trace_cache;
    bw_player_tick(&game->bsp->profile->player, player, command, &obstacles, gravity);
}

bw_turn bw_game_tick(bw_game *game, bw_command command)
{
    game->turn = (bw_turn){0};
    game->use_count = 0;
    game->damage = 0;
    game->teleported = false;
    bw_interpolation_save_previous(game);
    if (game->log) {
        bw_player before = game->state->player;
        move_player(game, command);
        bw_log_player(game, &before, command);
    } else {
        move_player(game, command);
    }
    bw_touch_triggers(game);
    if (!game->frozen)
        bw_run_entities(game, BW_TICK_MILLISECONDS);
    if (game->rules.visitor)
        bw_rescue(game);
    bw_interpolation_update(game);
    if (game->log)
        game->log->ticks++;
    return game->turn;
}

void bw_game_place(bw_game *game, bw_vec3 origin)
{
    bw_player *player = &game->state->player;
    *player = (bw_player){.origin = origin, .body = player->body, .noclip = player->noclip, .ground_entity = BW_NONE};
    game->teleported = true;
    bw_interpolation_update(game);
}

void bw_game_place_eye(bw_game *game, bw_vec3 eye)
{
    bw_game_place(game, bw_sub(eye, bw_eye_offset(game->bsp)));
}

void bw_game_copy_player(bw_game *game, const bw_game *earlier)
{
    game->state->player = earlier->state->player;
    game->state->player.ground_entity = BW_NONE;
    game->state->player.touched_count = 0;
    game->state->next_spawn = earlier->state->next_spawn % game->spawns.count;
    game->teleported = true;
    bw_interpolation_update(game);
}

bw_turn bw_game_respawn(bw_game *game)
{
    bw_spawn spawn = game->spawns.items[game->state->next_spawn];
    game->state->next_spawn = (game->state->next_spawn + 1) % game->spawns.count;
    game->state->health_lost = 0;
    place_at_spawn(game, spawn);
    return (bw_turn){true, spawn.pitch, spawn.yaw};
}

void bw_game_set_noclip(bw_game *game, bool noclip)
{
    game->state->player.noclip = noclip;
    if (game->rules.visitor && !noclip)
        bw_unstick_player(game);
}

void bw_game_set_body(bw_game *game, bw_body body)
{
    game->state->player.body = body;
    bw_game_set_noclip(game, game->state->player.noclip);
}

void bw_game_set_frozen(bw_game *game, bool frozen)
{
    game->frozen = frozen;
}

bw_player_state bw_game_player(const bw_game *game)
{
    const bw_player *player = &game->state->player;
    return (bw_player_state){player->origin, player->velocity,    player->on_ground, player->crouched,
                             player->noclip, player->water_level, player->body};
}
