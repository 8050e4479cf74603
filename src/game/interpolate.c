// The game as it is drawn: between two ticks, with an eased eye, and with areas joined by open doors.
#include "game/state.h"

#define MAX_STEP_LAG 32.0f
#define MIN_EASED_STEP 2.0f
#define EYE_ROOM 6.0f // more than the near plane's corners need

enum { STEP_MILLISECONDS = 200, CROUCH_MILLISECONDS = 100 };

void bw_interpolation_save_previous(bw_game *game)
{
    game->view.previous_eye = game->view.eye;
    for (uint32_t i = 0; i < game->defs.placements.count; i++)
        game->view.previous[i] = game->placements[i];
}

/// Adds `rise` to the lag, and lets one tick pass.
static float ease(bw_lag *lag, float rise, int32_t milliseconds)
{
    if (rise != 0)
        *lag = (bw_lag){BW_MIN(lag->height + rise, MAX_STEP_LAG), milliseconds};
    int32_t left = BW_MAX(lag->milliseconds - BW_TICK_MILLISECONDS, 0);
    *lag = (bw_lag){left ? lag->height * (float)left / (float)lag->milliseconds : 0, left};
    return lag->height;
}

void bw_interpolation_update(bw_game *game)
{
    const bw_player *player = &game->state->player;
    float height = bw_player_eye_height(&game->bsp->profile->player, player),
          standing_up = height - game->view.eye_height;
    game->view.eye_height = height;
    if (game->teleported)
        game->view.step_lag = game->view.crouch_lag = (bw_lag){0};
    else
        height -=
            ease(&game->view.step_lag, player->stepped > MIN_EASED_STEP ? player->stepped : 0, STEP_MILLISECONDS) +
            ease(&game->view.crouch_lag, standing_up, CROUCH_MILLISECONDS);
    // The eye of a small body is outside it, where it could pass into a ceiling or, after a step, the floor.
    if (player->body != BW_BODY_BOX && !player->noclip) {
        bw_vec3 top = bw_add(player->origin, bw_up(game->bsp->profile->player.eye + EYE_ROOM));
        float room = bw_trace_obstacles(&game->obstacles, (bw_shape){0}, player->origin, top).end.z - player->origin.z;
        height = fmaxf(fminf(height, room - EYE_ROOM), 0);
    }
    game->view.eye = bw_add(player->origin, bw_up(height));
    if (game->teleported)
        game->view.previous_eye = game->view.eye;
}

bw_vec3 bw_game_eye(const bw_game *game, float blend)
{
    return bw_lerp(game->view.previous_eye, game->view.eye, blend);
}

double bw_game_seconds(const bw_game *game, float blend)
{
    return (double)game->state->time / 1000 - (1 - blend) * BW_TICK_SECONDS;
}

bw_snapshot bw_game_snapshot(bw_game *game, float blend)
{
    if (game->rules.no_entities)
        return (bw_snapshot){0};
    for (uint32_t i = 0; i < game->defs.placements.count; i++) {
        bw_placement *placement = &game->view.blended[i];
        *placement = game->placements[i];
        placement->origin = bw_lerp(game->view.previous[i].origin, placement->origin, blend);
        placement->angles = bw_lerp(game->view.previous[i].angles, placement->angles, blend);
    }
    return (bw_snapshot){
        game->view.blended, game->defs.placements.count,
        bw_group_areas(&game->area_portals, &game->defs, game->state->entities, bw_game_eye(game, blend))};
}
