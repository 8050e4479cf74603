#include "cli/offscreen.h"

#include "base/os.h"
#include "base/thread.h"
#include "cli/levelshot.h"
#include "cli/verb.h"
#include "draw/overview.h"
#include "game/spawn.h"
#include "ui/captions.h"

enum { SMALLEST_WITH_LEGEND = 800 };

bool bw_studio_start(bw_studio *studio, const bw_args *args, bw_error *error)
{
    bw_os_tune_heap();
    *studio = (bw_studio){.frame = {.width = 1280, .height = 720, .fov = 90}};
    const char *views = bw_args_value(args, "--views");
    studio->place = bw_args_value(args, "--goto");
    studio->overview = bw_args_has(args, "--overview");
    if ((views != NULL) + (studio->place != NULL) + bw_args_has(args, "--at") + studio->overview > 1)
        return bw_fail(error, BW_USAGE, "give only one of --views, --at, --goto and --overview");
    if (!bw_read_view_options(args, &studio->frame, error) || (views && !bw_read_views(views, &studio->views, error)))
        return false;
    studio->frame.brightness = studio->overview && studio->frame.mode == BW_MODE_LIT ? BW_OVERVIEW_BRIGHTNESS : 1;
    if (bw_args_has(args, "--at"))
        BW_PUSH(studio->views, studio->frame.view);
    studio->maps = bw_start_collection(args, error);
    return studio->maps != NULL;
}

static void close_map(bw_studio *studio)
{
    bw_renderer_destroy(studio->renderer);
    bw_scene_destroy(studio->scene);
    if (studio->stage)
        bw_mover_poses_destroy(studio->stage);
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
        bw_ui_pass_destroy(studio->overlay);
        bw_font_destroy(studio->canvas.font);
        free(studio->canvas.quads.items);
        bw_render_target_free(&studio->target);
        bw_context_close(&studio->context);
    }
    if (studio->maps)
        bw_map_list_destroy(studio->maps);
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
    frame.view = studio->views.count ? studio->views.items[view] : studio->own_view;
    frame.overview = studio->overview ? &studio->plan : NULL;
    if (studio->stage)
        frame.snapshot = bw_mover_poses_at(studio->stage, frame.view);
    return frame;
}

typedef struct {
    bw_studio *studio;
    uint32_t map;
    bool (*collect)(void *context); ///< or NULL
    void *context;
} map_job;

static void load_map(void *context)
{
    map_job *job = context;
    bw_studio *studio = job->studio;
    if (job->collect && !(studio->preloaded = job->collect(job->context)))
        return;
    bool with_entities = !studio->frame.no_entities;
    bw_level_request request = {.with_materials = true,
                                .with_collision = with_entities || studio->place || studio->frame.overlays};
    studio->level = bw_map_list_load(studio->maps, job->map, &request, &studio->load_error);
    if (!studio->level)
        return;
    bw_destination arrival = {.view = bw_first_view(&studio->level->bsp, &studio->level->entities)};
    if (!studio->place || bw_find_destination(studio->level, studio->place, &arrival, &studio->load_error))
        studio->scene = bw_scene_create(studio->level, with_entities, &studio->load_error);
    if (!studio->scene)
        return;
    studio->own_view = arrival.view;
    if (studio->overview)
        studio->plan = bw_overview_bounds(studio->scene);
    if (with_entities)
        studio->stage = bw_mover_poses_create(&studio->level->bsp, &studio->level->entities);
    bw_frame first = frame_of(studio, 0);
    bw_scene_request_images(studio->scene, &first);
}

static bool start_drawing(bw_studio *studio, bw_error *error)
{
    if (!studio->context.gl && !studio->context_error.status)
        bw_context_open(&studio->context, NULL, 0, 0, &studio->context_error);
    if (!studio->context.gl)
        return bw_fail(error, studio->context_error.status, "%s", studio->context_error.message);
    return bw_render_target_bind(&studio->target, studio->frame.width, studio->frame.height, 0, error);
}

void bw_studio_preload(bw_studio *studio, bool (*collect)(void *context), void *context)
{
    map_job job = {.studio = studio, .collect = collect, .context = context};
    bw_thread *loader = bw_thread_start(load_map, &job);
    start_drawing(studio, NULL);
    bw_thread_join(loader);
}

bool bw_studio_open(bw_studio *studio, uint32_t map, bw_error *error)
{
    map_job job = {.studio = studio, .map = map};
    bw_thread *loader = NULL;
    if (!studio->preloaded || map) {
        close_map(studio);
        loader = bw_thread_start(load_map, &job);
    }
    bool can_draw = start_drawing(studio, error);
    bw_thread_join(loader);
    studio->preloaded = false;
    if (!studio->scene) {
        *error = studio->load_error;
        return false;
    }
    if (can_draw)
        studio->renderer = bw_renderer_create(studio->scene, error);
    if (!studio->renderer || studio->views.count || studio->place || studio->overview)
        return studio->renderer != NULL;
    studio->own_view = bw_choose_levelshot(studio->scene, studio->renderer, frame_of(studio, 0));
    return bw_render_target_bind(&studio->target, studio->frame.width, studio->frame.height, 0, error);
}

static void draw_words(bw_studio *studio, const bw_debug_draw *sketch)
{
    if (!studio->canvas.font) {
        studio->canvas.font = bw_font_create(bw_system_font_folders);
        studio->overlay = bw_ui_pass_create(NULL);
    }
    uint32_t width = studio->frame.width, height = studio->frame.height;
    bw_canvas_begin(&studio->canvas, width, height, bw_canvas_natural_scale(width, height, 1));
    bw_draw_captions(&studio->canvas, sketch);
    // In a small picture the legend would hide what it explains.
    if (width >= SMALLEST_WITH_LEGEND)
        bw_draw_legend(&studio->canvas, bw_screen_rect(&studio->canvas), sketch);
    if (studio->overlay)
        bw_ui_pass_draw(studio->overlay, &studio->canvas);
}

bw_frame_stats bw_studio_draw(bw_studio *studio, uint32_t view)
{
    bw_frame frame = frame_of(studio, view);
    bw_frame_stats counts = bw_renderer_draw(studio->renderer, &frame);
    if (frame.overlays)
        draw_words(studio, bw_renderer_debug_draw(studio->renderer));
    return counts;
}
