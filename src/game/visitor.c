// The visitor's rules, which Quake III lacks: a player who is stuck is moved to a free spot, and one who would have
// died is respawned.
#include "game/state.h"

#include "bsp/locate.h"

#define USE_REACH 8192.0f
#define HEALTH 100.0f
#define HEALING 25.0f     // each second
#define LAVA_DAMAGE 40.0f // each second, for each level of depth
#define SHORT_DROP 48.0f
#define BELOW_THE_LEVEL 256.0f
#define BESIDE_THE_LEVEL 8192.0f

enum { SEARCH_RINGS = 32 };

static bool is_free(const bw_game *game, bw_vec3 origin)
{
    return game->bsp->leaves[bw_leaf_at(game->bsp, origin)].cluster >= 0 && !bw_blocked_at(game, origin);
}

/// Tries the 124 directions of a 5 x 5 x 5 grid at one distance, and slides back from each that is free.
static bool find_free_spot(const bw_game *game, float distance, bw_vec3 *spot)
{
    bw_vec3 origin = game->state->player.origin;
    float nearest = INFINITY;
    for (int i = 0; i < 5 * 5 * 5; i++) {
        int x = i % 5 - 2, y = i / 5 % 5 - 2, z = 2 - i / 25;
        bw_vec3 tried = bw_add_scaled(origin, bw_normalize((bw_vec3){(float)x, (float)y, (float)z}), distance);
        if (!is_free(game, tried))
            continue;
        bw_vec3 closer = bw_trace_obstacles(&game->obstacles, bw_game_shape(game), tried, origin).end;
        tried = is_free(game, closer) ? closer : tried;
        if (bw_length(bw_sub(tried, origin)) < nearest) {
            nearest = bw_length(bw_sub(tried, origin));
            *spot = tried;
        }
    }
    return nearest < INFINITY;
}

void bw_unstick_player(bw_game *game)
{
    if (is_free(game, game->state->player.origin))
        return;
    float distance = 1;
    bw_vec3 spot;
    for (int ring = 0; ring < SEARCH_RINGS; ring++) {
        if (find_free_spot(game, distance, &spot)) {
            bool crouched = game->state->player.crouched; // the spot may have no room to stand
            bw_game_place(game, spot);
            game->state->player.crouched = crouched;
            return;
        }
        distance = distance * 1.25f + 1;
    }
}

void bw_land_player(bw_game *game)
{
    const bw_player *player = &game->state->player;
    bw_hit floor = bw_trace_obstacles(&game->obstacles, bw_game_shape(game), player->origin,
                                      bw_sub(player->origin, bw_up(SHORT_DROP)));
    if (!player->noclip && !floor.start_solid && floor.fraction < 1)
        bw_game_place(game, floor.end);
}

static bool is_lost(const bw_game *game)
{
    bw_vec3 origin = game->state->player.origin;
    bw_bounds level = bw_bounds_expand(game->bsp->models[0].bounds, BESIDE_THE_LEVEL);
    level.min.z = game->bsp->models[0].bounds.min.z - BELOW_THE_LEVEL;
    return !bw_bounds_overlap(level, (bw_bounds){origin, origin});
}

void bw_rescue(bw_game *game)
{
    const bw_player *player = &game->state->player;
    if (player->noclip)
        return;
    float damage = game->damage + (player->liquid & BW_CONTENTS_LAVA ? LAVA_DAMAGE * player->water_level : 0);
    game->state->health_lost =
        fmaxf(game->state->health_lost + (damage > 0 ? damage : -HEALING) * (float)BW_TICK_SECONDS, 0);
    if (game->state->health_lost >= HEALTH || is_lost(game))
        game->turn = bw_game_respawn(game);
    else if (player->stuck)
        bw_unstick_player(game);
}

uint32_t bw_game_use(bw_game *game, float pitch, float yaw)
{
    bw_obstacles seen = game->obstacles;
    seen.mask = BW_MASK_SHOT;
    bw_vec3 far = bw_add_scaled(game->view.eye, bw_angles_to_axes((bw_vec3){pitch, yaw, 0}).forward, USE_REACH);
    uint32_t entity = bw_trace_obstacles(&seen, (bw_shape){0}, game->view.eye, far).entity;
    if (entity == BW_NONE || !bw_has_two_positions(&game->defs.entities[entity]))
        return BW_NONE;
    bw_use_mover(game, &game->defs.entities[entity]);
    return entity;
}
