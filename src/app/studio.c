#include "app/studio.h"

#include "app/verb.h"
#include "base/thread.h"
#include "play/spawn.h"

bool bw_studio_start(bw_studio *studio, const bw_args *args, bw_error *error)
{
    *studio = (bw_studio){.frame = {.width = 1280, .height = 720, .fov = 90}};
    const char *views = bw_args_value(args, "--views");
    if (views && bw_args_has(args, "--at"))
        return bw_fail(error, BW_USAGE, "give either --views or --at, not both");
    if (!bw_read_view_options(args, &studio->frame, error) || (views && !bw_read_views(views, &studio->views, error)))
        return false;
    if (bw_args_has(args, "--at"))
        BW_PUSH(studio->views, studio->frame.view);
    bw_words games = bw_game_folders(args);
    studio->maps = bw_collection_create(games.items, games.count, error);
    free(games.items);
    return studio->maps != NULL;
}

static void close_map(bw_studio *studio)
{
    bw_renderer_destroy(studio->renderer);
    bw_scene_destroy(studio->scene);
    if (studio->stage)
        bw_diorama_destroy(studio->stage);
    if (studio->level) {
        bw_print_notes(studio->level->notes, &studio->notes_printed);
        bw_level_close(studio->level);
    }
    studio->level = NULL;
    studio->scene = NULL;
    studio->stage = NULL;
    studio->renderer = NULL;
    studio->notes_printed = 0;
}

void bw_studio_close(bw_studio *studio)
{
    close_map(studio);
    if (studio->context.gl) {
        bw_target_free(&studio->target);
        bw_context_close(&studio->context);
    }
    if (studio->maps)
        bw_collection_destroy(studio->maps);
    free(studio->views.items);
    *studio = (bw_studio){0};
}

uint32_t bw_studio_view_count(const bw_studio *studio)
{
    return BW_MAX(studio->views.count, 1);
}

static bw_frame frame_of(bw_studio *studio, uint32_t view)
{
    bw_frame frame = studio->frame;
    frame.view =
        studio->views.count ? studio->views.items[view] : bw_first_view(&studio->level->bsp, &studio->level->entities);
    if (studio->stage)
        frame.arrangement = bw_diorama_at(studio->stage, frame.view.time);
    return frame;
}

typedef struct {
    bw_studio *studio;
    uint32_t map;
    bw_error error;
} map_job;

static void load_map(void *context)
{
    map_job *job = context;
    bw_studio *studio = job->studio;
    bool with_entities = !studio->frame.no_entities;
    bw_level_request request = {.with_materials = true, .with_collision = with_entities};
    studio->level = bw_collection_load(studio->maps, job->map, &request, &job->error);
    if (studio->level)
        studio->scene = bw_scene_create(studio->level, with_entities, &job->error);
    if (!studio->scene)
        return;
    if (with_entities)
        studio->stage = bw_diorama_create(&studio->level->bsp, &studio->level->entities);
    bw_frame first = frame_of(studio, 0);
    bw_scene_request_images(studio->scene, &first);
}

bool bw_studio_open(bw_studio *studio, uint32_t map, bw_error *error)
{
    close_map(studio);
    map_job job = {.studio = studio, .map = map};
    bw_thread *loader = bw_thread_start(load_map, &job);
    bool can_draw = (studio->context.gl || bw_context_open(&studio->context, NULL, 0, 0, error)) &&
                    bw_target_bind(&studio->target, studio->frame.width, studio->frame.height, 0, error);
    bw_thread_join(loader);
    if (!studio->scene) {
        *error = job.error;
        return false;
    }
    if (can_draw)
        studio->renderer = bw_renderer_create(studio->scene, error);
    return studio->renderer != NULL;
}

bw_frame_counts bw_studio_draw(bw_studio *studio, uint32_t view)
{
    bw_frame frame = frame_of(studio, view);
    return bw_renderer_draw(studio->renderer, &frame);
}
