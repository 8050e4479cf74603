// The game as it is drawn: between two ticks, with an eased eye, and with areas joined by open doors.
#include "play/state.h"

#include "bsp/locate.h"

#define MOST_STEP_LAG 32.0f
#define LEAST_EASED_STEP 2.0f
#define EYE_ROOM 6.0f // more than the near plane's corners need

enum { STEP_MILLISECONDS = 200, CROUCH_MILLISECONDS = 100 };

typedef struct {
    const bw_bsp *bsp;
    bw_doorway doorway;
} door_search;

static void note_area(void *context, uint32_t leaf)
{
    door_search *search = context;
    uint32_t area = (uint32_t)search->bsp->leaves[leaf].area, *areas = search->doorway.areas;
    if (area != BW_NONE && area != areas[0])
        areas[areas[0] != BW_NONE] = area;
}

void bw_display_start(bw_game *game)
{
    const bw_cast *cast = &game->cast;
    game->previous = BW_NEW(bw_placement, cast->placements.count);
    game->blended = BW_NEW(bw_placement, cast->placements.count);
    game->area_groups = BW_NEW(uint32_t, game->bsp->area_count);
    for (uint32_t i = 0; i < cast->placements.count && game->bsp->area_count > 1; i++) {
        const bw_actor *actor = &cast->actors[cast->placements.items[i].entity];
        if (!bw_has_two_positions(actor))
            continue;
        door_search search = {game->bsp, {actor->home.entity, {BW_NONE, BW_NONE}}};
        bw_leaves_in_box(game->bsp, bw_placed_bounds(game->obstacles.world, &actor->home), note_area, &search);
        if (search.doorway.areas[1] != BW_NONE)
            BW_PUSH(game->doorways, search.doorway);
    }
    bw_display_remember(game);
}

void bw_display_free(bw_game *game)
{
    free(game->previous);
    free(game->blended);
    free(game->area_groups);
    free(game->doorways.items);
}

void bw_display_remember(bw_game *game)
{
    game->previous_eye = game->eye;
    for (uint32_t i = 0; i < game->cast.placements.count; i++)
        game->previous[i] = game->cast.placements.items[i];
}

/// Adds `rise` to the lag, and lets one tick pass.
static float ease(bw_lag *lag, float rise, int32_t milliseconds)
{
    if (rise != 0)
        *lag = (bw_lag){BW_MIN(lag->height + rise, MOST_STEP_LAG), milliseconds};
    int32_t left = BW_MAX(lag->milliseconds - BW_TICK_MILLISECONDS, 0);
    *lag = (bw_lag){left ? lag->height * (float)left / (float)lag->milliseconds : 0, left};
    return lag->height;
}

void bw_display_follow(bw_game *game)
{
    const bw_player *player = &game->player;
    float height = bw_player_eye_height(player), standing_up = height - game->eye_height;
    game->eye_height = height;
    if (game->jumped)
        game->step_lag = game->crouch_lag = (bw_lag){0};
    else
        height -= ease(&game->step_lag, player->stepped > LEAST_EASED_STEP ? player->stepped : 0, STEP_MILLISECONDS) +
                  ease(&game->crouch_lag, standing_up, CROUCH_MILLISECONDS);
    // The eye of a small body is outside it, where it could pass into a ceiling or, after a step, the floor.
    if (player->body != BW_BODY_BOX && !player->noclip) {
        bw_vec3 top = bw_add(player->origin, bw_along(2, BW_EYE_HEIGHT + EYE_ROOM));
        float room = bw_trace_obstacles(&game->obstacles, (bw_shape){0}, player->origin, top).end.z - player->origin.z;
        height = fmaxf(fminf(height, room - EYE_ROOM), 0);
    }
    game->eye = bw_add(player->origin, bw_along(2, height));
    if (game->jumped)
        game->previous_eye = game->eye;
}

bw_vec3 bw_game_eye(const bw_game *game, float blend)
{
    return bw_lerp(game->previous_eye, game->eye, blend);
}

double bw_game_seconds(const bw_game *game, float blend)
{
    return (double)game->time / 1000 - (1 - blend) * BW_TICK_SECONDS;
}

static uint32_t group_of(uint32_t *groups, uint32_t area)
{
    while (groups[area] != area) {
        groups[area] = groups[groups[area]];
        area = groups[area];
    }
    return area;
}

/// A door that starts open is open at rest too.
static bool is_ajar(const bw_actor *door)
{
    bw_vec3 shift = bw_sub(door->ends[0], door->turns ? door->home.angles : door->home.origin);
    return door->leg != BW_AT_REST || bw_dot(shift, shift) > 0;
}

static void group_areas(bw_game *game)
{
    uint32_t *groups = game->area_groups;
    for (uint32_t area = 0; area < game->bsp->area_count; area++)
        groups[area] = area;
    for (uint32_t i = 0; i < game->doorways.count; i++) {
        const bw_doorway *doorway = &game->doorways.items[i];
        uint32_t one = group_of(groups, doorway->areas[0]), other = group_of(groups, doorway->areas[1]);
        if (is_ajar(&game->cast.actors[doorway->door]))
            groups[one] = other;
    }
    for (uint32_t area = 0; area < game->bsp->area_count; area++)
        groups[area] = group_of(groups, area);
}

bw_arrangement bw_game_arrangement(bw_game *game, float blend)
{
    if (game->rules.no_entities)
        return (bw_arrangement){0};
    for (uint32_t i = 0; i < game->cast.placements.count; i++) {
        bw_placement *placement = &game->blended[i];
        *placement = game->cast.placements.items[i];
        placement->origin = bw_lerp(game->previous[i].origin, placement->origin, blend);
        placement->angles = bw_lerp(game->previous[i].angles, placement->angles, blend);
    }
    group_areas(game);
    return (bw_arrangement){game->blended, game->cast.placements.count, game->area_groups};
}
