#include "viewer/reach/job.h"

#include "collision/collision.h"
#include "game/game.h"

#define NEAR_ENOUGH 56.0f

enum { FIRST_BUDGET = 1 << 19, LAST_BUDGET = 1 << 25 }; // ticks

// The nearest, but not through a wall or a floor.
static uint32_t node_near(const bw_reach_job *job)
{
    uint32_t node = BW_NONE;
    float least = NEAR_ENOUGH;
    for (uint32_t i = 0; job->reach && i < job->reach->spot_count; i++) {
        const bw_reach_spot *spot = &job->reach->spots[i];
        float distance = bw_length(bw_sub(spot->origin, job->goal.point));
        if (distance < least &&
            bw_trace(job->level->collision, (bw_shape){0}, spot->origin, job->goal.point, BW_MASK_PLAYER).fraction ==
                1) {
            least = distance;
            node = spot->node;
        }
    }
    return node;
}

// A search goes outwards, so a small budget finds a near point soon. The last try is the whole search.
static void seek_point(bw_reach_job *job, bw_reach_request request)
{
    for (uint64_t budget = FIRST_BUDGET; job->node == BW_NONE && !job->cancel; budget *= 4) {
        request.quick = budget <= LAST_BUDGET && (!job->reach || job->reach->partial);
        request.max_ticks = request.quick ? budget : 0;
        bw_reach_destroy(job->reach);
        job->reach = bw_reach_search(job->level, &request);
        job->node = node_near(job);
        if (!request.quick)
            return;
    }
}

static void seek_item(bw_reach_job *job, bw_reach_request request)
{
    request.wanted = &job->goal.entity;
    request.wanted_count = 1;
    job->reach = bw_reach_search(job->level, &request);
    for (uint32_t i = 0; job->reach && i < job->reach->item_count; i++) {
        if (job->reach->items[i].entity == job->goal.entity) {
            job->node = job->reach->items[i].node;
            job->needs = job->reach->items[i].needs;
        }
    }
}

static void seek_floor(bw_reach_job *job, bw_reach_request request)
{
    request.quick = job->goal.kind == BW_SEEK_FLOOR;
    job->reach = bw_reach_search(job->level, &request);
    if (!job->reach)
        return;
    bw_game *game = bw_game_start(job->level, job->rules);
    job->floor = bw_floor_map_create(job->reach, game, &job->cancel);
    bw_game_destroy(game);
}

static void run(void *context)
{
    bw_reach_job *job = context;
    bw_reach_request request = {.rules = job->rules, .from = job->from, .cancel = &job->cancel};
    if (job->goal.kind == BW_SEEK_POINT)
        seek_point(job, request);
    else if (job->goal.kind == BW_SEEK_ITEM)
        seek_item(job, request);
    else
        seek_floor(job, request);
    job->done = true;
}

bw_reach_job *bw_reach_job_start(const bw_level *level, const bw_game *game, bw_rules rules, bw_reach_goal goal)
{
    bw_reach_job *job = BW_NEW(bw_reach_job, 1);
    job->level = level;
    job->rules = (bw_rules){.no_entities = rules.no_entities, .visitor = rules.visitor};
    job->goal = goal;
    job->from = goal.from_player ? bw_game_save(game) : NULL;
    job->node = BW_NONE;
    job->thread = bw_thread_start(run, job);
    return job;
}

void bw_reach_job_destroy(bw_reach_job **job)
{
    if (!*job)
        return;
    (*job)->cancel = true;
    bw_thread_join((*job)->thread);
    bw_floor_map_free(&(*job)->floor);
    bw_reach_destroy((*job)->reach);
    bw_saved_game_destroy((*job)->from);
    free(*job);
    *job = NULL;
}
