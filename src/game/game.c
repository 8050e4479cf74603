#include "game/state.h"

const char *const bw_body_names[] = {"box", "sphere", "point", NULL};

static void place_at_spawn(bw_game *game, bw_spawn spawn)
{
    bw_game_place(game, spawn.origin);
    if (game->rules.visitor)
        bw_land_player(game);
}

bw_game *bw_game_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world, bw_rules rules)
{
    bw_game *game = BW_NEW(bw_game, 1);
    game->bsp = bsp;
    game->rules = rules;
    game->cast = rules.no_entities ? (bw_game_defs){.bsp = bsp, .gravity = bw_gravity_of(entities)}
                                   : bw_game_defs_create(bsp, entities, rules.visitor);
    game->obstacles = (bw_obstacles){world, game->cast.placements.items, game->cast.placements.count, BW_MASK_PLAYER};
    game->spawns = bw_find_spawns(bsp, entities);

    game->player.noclip = true; // nobody is there yet for the movers to push
    while (game->time < BW_WARM_UP_END)
        bw_advance(game, BW_WARM_UP_TICK);
    game->player = (bw_player){.body = rules.body, .noclip = rules.noclip};
    bw_display_start(game);
    place_at_spawn(game, game->spawns.items[0]);
    return game;
}

void bw_game_destroy(bw_game *game)
{
    if (!game)
        return;
    bw_display_free(game);
    bw_game_defs_free(&game->cast);
    free(game->spawns.items);
    free(game);
}

bool bw_blocked_at(const bw_game *game, bw_vec3 origin)
{
    return bw_trace_obstacles(&game->obstacles, bw_player_shape(&game->player), origin, origin).start_solid;
}

bw_turn bw_game_tick(bw_game *game, bw_command command)
{
    game->turn = (bw_turn){0};
    game->firings = 0;
    game->damage = 0;
    game->jumped = false;
    bw_display_remember(game);
    // The player's gravity is a whole number, though the pads' is not.
    bw_player_tick(&game->player, command, &game->obstacles, truncf(game->cast.gravity));
    bw_touch_actors(game);
    if (!game->frozen)
        bw_advance(game, BW_TICK_MILLISECONDS);
    if (game->rules.visitor)
        bw_rescue(game);
    bw_display_follow(game);
    return game->turn;
}

void bw_game_place(bw_game *game, bw_vec3 origin)
{
    bw_player *player = &game->player;
    *player = (bw_player){.origin = origin, .body = player->body, .noclip = player->noclip, .ground_entity = BW_NONE};
    game->jumped = true;
    bw_display_follow(game);
}

void bw_game_copy_player(bw_game *game, const bw_game *earlier)
{
    game->player = earlier->player;
    game->player.ground_entity = BW_NONE;
    game->player.touched_count = 0;
    game->next_spawn = earlier->next_spawn % game->spawns.count;
    game->jumped = true;
    bw_display_follow(game);
}

bw_turn bw_game_respawn(bw_game *game)
{
    bw_spawn spawn = game->spawns.items[game->next_spawn];
    game->next_spawn = (game->next_spawn + 1) % game->spawns.count;
    game->wounds = 0;
    place_at_spawn(game, spawn);
    return (bw_turn){true, spawn.pitch, spawn.yaw};
}

void bw_game_set_noclip(bw_game *game, bool noclip)
{
    game->player.noclip = noclip;
    if (game->rules.visitor && !noclip)
        bw_free_player(game);
}

void bw_game_set_body(bw_game *game, bw_body body)
{
    game->player.body = body;
    bw_game_set_noclip(game, game->player.noclip);
}

void bw_game_set_frozen(bw_game *game, bool frozen)
{
    game->frozen = frozen;
}

bw_player_state bw_game_player(const bw_game *game)
{
    const bw_player *player = &game->player;
    return (bw_player_state){player->origin, player->velocity,    player->on_ground, player->crouched,
                             player->noclip, player->water_level, player->body};
}
