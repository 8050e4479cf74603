// Planning is greedy. Each take starts at the place with the best view of what has not been shown. A short search from
// there gives routes, and the one whose pictures and motion score best is kept.
#include "base/thread.h"
#include "game/items.h"
#include "game/state.h"
#include "places/places.h"
#include "tour/take.h"

#define TAKE_SECONDS 6.0
#define SHORTEST_TAKE 4.5 // a shorter tour is cut off, and not hurried
#define START_SPACING 96.0f
#define WORTH_SHOWING 0.28f // of the best take's score
#define GOOD_CAMERA 0.4f    // of the best start's; the author chose it, so it need not be the best
#define GOOD_TAKE 0.6f      // of its start's; below that, the next start is tried too

enum { USUAL_TAKES = 8, LEAST_TAKES = 3, MOST_TAKES = 64, MOST_STARTS = 256, MOST_ANCHORS = 4096 };
enum { TRIES_FOR_A_TAKE = 3, ROUTES_FOR_A_START = 32, SEARCH_TICKS = 200000 };

struct bw_tour {
    const bw_level *level;
    bw_tour_request request;
    double take_seconds;
    uint32_t most_takes;
    bw_take *takes;
    atomic_uint ready; ///< how many takes
    atomic_bool planned;
};

typedef struct {
    bw_vec3 origin; ///< of a player who stands there
    float score;
    bool used;
} start_place;

typedef struct {
    bw_tour *tour;
    bw_rules rules;
    bw_game *fresh; ///< never ticked
    bw_game *game;
    bw_saved_game *beginning;
    bw_sights *sights;
    BW_ARRAY(start_place) starts;
} planner;

bw_tour *bw_tour_create(const bw_level *level, bw_tour_request request)
{
    bw_tour *tour = BW_NEW(bw_tour, 1);
    tour->level = level;
    tour->request = request;
    double takes = request.seconds > 0 ? fmin(fmax(round(request.seconds / TAKE_SECONDS), 1), MOST_TAKES) : USUAL_TAKES;
    tour->most_takes = (uint32_t)takes;
    tour->take_seconds = request.seconds > 0 ? fmax(request.seconds / takes, SHORTEST_TAKE) : TAKE_SECONDS;
    tour->takes = BW_NEW(bw_take, tour->most_takes);
    return tour;
}

void bw_tour_destroy(bw_tour *tour)
{
    if (!tour)
        return;
    for (uint32_t i = 0; i < tour->ready; i++)
        bw_saved_game_destroy(tour->takes[i].start);
    free(tour->takes);
    free(tour);
}

static void add_start(planner *plan, bw_vec3 origin)
{
    for (uint32_t i = 0; i < plan->starts.count; i++)
        if (bw_length(bw_sub(plan->starts.items[i].origin, origin)) < START_SPACING)
            return;
    if (plan->starts.count < MOST_STARTS)
        BW_PUSH(plan->starts, (start_place){.origin = origin});
}

// The author put spawn points, items and locations where players go.
static void find_starts(planner *plan)
{
    const bw_level *level = plan->tour->level;
    const bw_standing *standing = bw_places_standing(level->places);
    bw_vec3 origin;
    if (bw_drop_to_floor(standing, plan->fresh->spawns.items[0].origin, &origin))
        add_start(plan, origin);
    for (uint32_t i = 0; i < BW_MIN(level->entities.count, MOST_ANCHORS); i++) {
        const bw_entity *entity = &level->entities.items[i];
        bool is_anchor = bw_is_spawn_class(&level->bsp, entity->class_name) || bw_item_kind_of(entity) ||
                         bw_text_is(bw_text_of(entity->class_name), "target_location");
        if (is_anchor && bw_drop_to_floor(standing, bw_entity_vector(entity, "origin", (bw_vec3){0}), &origin))
            add_start(plan, origin);
    }
}

static void score_start(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const planner *plan = context;
    start_place *start = &plan->starts.items[index];
    if (!start->used && !bw_cancelled(plan->tour->request.cancel))
        start->score = bw_best_view_score(plan->sights, bw_add(start->origin, bw_eye_offset(plan->game->bsp)));
}

/// NULL if all are used.
static start_place *best_start(const planner *plan)
{
    start_place *best = NULL;
    for (uint32_t i = 0; i < plan->starts.count; i++)
        if (!plan->starts.items[i].used && (!best || plan->starts.items[i].score > best->score))
            best = &plan->starts.items[i];
    return best;
}

static bw_saved_game *game_at(const planner *plan, bw_vec3 origin, bool flying)
{
    bw_game_restore(plan->game, plan->beginning);
    bw_game_set_noclip(plan->game, flying);
    bw_game_place(plan->game, origin);
    bw_game_tick(plan->game, (bw_command){0}); // to find the ground
    return bw_game_save(plan->game);
}

/// Replaces `best` if a route from there gives a better take. Some of the routes' ends become starts.
static void try_start(planner *plan, bw_vec3 origin, bw_take *best)
{
    const bw_tour *tour = plan->tour;
    bw_take take = {.start = game_at(plan, origin, false)};
    bw_reach *reach = bw_reach_search(tour->level, &(bw_reach_request){.rules = plan->rules,
                                                                       .from = take.start,
                                                                       .quick = true,
                                                                       .max_ticks = SEARCH_TICKS,
                                                                       .cancel = tour->request.cancel});
    // Spots come soonest first, and the nearest third are too near.
    for (uint32_t i = 0; reach && i < BW_MIN(ROUTES_FOR_A_START, reach->spot_count); i++) {
        size_t back = (size_t)i * reach->spot_count * 2 / 3 / BW_MIN(ROUTES_FOR_A_START, reach->spot_count);
        const bw_reach_spot *spot = &reach->spots[reach->spot_count - 1 - back];
        bw_route route = bw_reach_route(reach, spot->node);
        bool followed = !bw_cancelled(tour->request.cancel) && bw_take_follow(&take, plan->game, &route);
        bw_route_free(&route);
        if (followed && i % 4 == 0 && plan->game->state->player.on_ground)
            add_start(plan, plan->game->state->player.origin);
        take.score = followed ? bw_take_aim(&take, plan->sights) * bw_take_motion_score(&take) : 0;
        if (take.score > best->score && bw_take_is_clear(&take, plan->game)) {
            if (best->start != take.start)
                bw_saved_game_destroy(best->start);
            *best = take;
        }
    }
    if (best->start != take.start)
        bw_saved_game_destroy(take.start);
    bw_reach_destroy(reach);
}

/// Its `start` is NULL if there is none.
static bw_take plan_walk(planner *plan)
{
    bw_take best = {0};
    for (int i = 0; i < (best.start ? TRIES_FOR_A_TAKE : 2 * TRIES_FOR_A_TAKE); i++) {
        start_place *start = best_start(plan);
        if (!start || best.score > GOOD_TAKE * start->score)
            break;
        start->used = true;
        try_start(plan, start->origin, &best);
    }
    return best;
}

static bw_take plan_flight(const planner *plan, bw_view view)
{
    bw_take take = {.start = game_at(plan, bw_sub(view.eye, bw_eye_offset(plan->game->bsp)), true)};
    bw_take_fly(&take, plan->tour->level->collision, view);
    return take;
}

// The tour opens at the intermission camera, if the author placed a good one.
static bw_take plan_opening(planner *plan)
{
    const bw_level *level = plan->tour->level;
    const start_place *rival = best_start(plan);
    bw_take take = plan_flight(plan, bw_first_view(&level->bsp, &level->entities));
    take.score =
        fminf(bw_view_score(plan->sights, take.keys[0]), bw_view_score(plan->sights, take.keys[BW_TAKE_KEYS - 1]));
    if (bw_entities_find(&level->entities, 0, "classname", "info_player_intermission") != BW_NONE &&
        (!rival || take.score > GOOD_CAMERA * rival->score) && bw_take_is_clear(&take, plan->game))
        return take;
    bw_saved_game_destroy(take.start);
    return plan_walk(plan);
}

// For a level with nowhere to walk: a look round from a spawn point.
static bw_take plan_look_round(const planner *plan)
{
    const bw_spawns *spawns = &plan->fresh->spawns;
    bw_game_restore(plan->game, plan->beginning);
    bw_game_place(plan->game, spawns->items[plan->tour->ready % spawns->count].origin);
    bw_unstick_player(plan->game);
    bw_view view = {.eye = bw_game_eye(plan->game, 1)};
    bw_take take = plan_flight(plan, view);
    for (int i = 0; i < BW_TAKE_KEYS; i++)
        take.keys[i].eye = view.eye;
    bw_take_aim(&take, plan->sights);
    return take;
}

static void plan_takes(planner *plan)
{
    bw_tour *tour = plan->tour;
    float best_score = 0;
    while (tour->ready < tour->most_takes && !bw_cancelled(tour->request.cancel)) {
        if (tour->request.progress)
            tour->request.progress("planning the tour", tour->ready, tour->most_takes);
        bw_parallel_for(plan->starts.count, score_start, plan);
        bw_take take = tour->ready ? plan_walk(plan) : plan_opening(plan);
        best_score = fmaxf(best_score, take.score);
        bool is_dull = !take.start || (tour->ready >= LEAST_TAKES && take.score < WORTH_SHOWING * best_score);
        if (is_dull && tour->ready && tour->request.seconds <= 0) {
            bw_saved_game_destroy(take.start);
            return;
        }
        tour->takes[tour->ready] = take.start ? take : plan_look_round(plan);
        bw_sights_mark_shown(plan->sights, &tour->takes[tour->ready]);
        tour->ready++;
    }
}

void bw_tour_plan(bw_tour *tour)
{
    planner plan = {.tour = tour, .rules = {.no_entities = tour->request.no_entities, .visitor = true}};
    plan.fresh = bw_game_start(tour->level, plan.rules);
    plan.game = bw_game_start(tour->level, plan.rules);
    plan.beginning = bw_game_save(plan.fresh);
    plan.sights = bw_sights_create(tour->level, plan.fresh);
    find_starts(&plan);
    plan_takes(&plan);
    free(plan.starts.items);
    free(plan.sights);
    bw_saved_game_destroy(plan.beginning);
    bw_game_destroy(plan.game);
    bw_game_destroy(plan.fresh);
    tour->planned = true;
}

bool bw_tour_is_planned(const bw_tour *tour)
{
    return tour->planned;
}

double bw_tour_seconds(const bw_tour *tour)
{
    return fmin(tour->ready * tour->take_seconds, tour->request.seconds > 0 ? tour->request.seconds : INFINITY);
}

bw_view bw_tour_play(const bw_tour *tour, bw_tour_player *player, double seconds)
{
    uint32_t ready = tour->ready;
    assert(ready);
    double position = fmin(fmax(seconds / tour->take_seconds, 0), ready);
    uint32_t index = BW_MIN((uint32_t)position, ready - 1);
    bw_view view = bw_take_play(&tour->takes[index], player, position - index);
    view.time = seconds;
    return view;
}
