#include "cli/offscreen.h"

#include "base/os.h"
#include "base/thread.h"
#include "cli/levelshot.h"
#include "cli/verb.h"
#include "draw/overview.h"
#include "ui/captions.h"
#include "ui/minimap.h"

enum { SMALLEST_WITH_LEGEND = 800 };

bool bw_offscreen_init(bw_offscreen *offscreen, const bw_args *args, bw_error *error)
{
    bw_os_tune_heap();
    *offscreen = (bw_offscreen){.args = args, .frame = {.width = 1280, .height = 720, .fov = 90}};
    const char *views = bw_args_value(args, "--views");
    offscreen->place = bw_args_value(args, "--goto");
    offscreen->minimap = bw_args_has(args, "--minimap");
    offscreen->overview = offscreen->minimap || bw_args_has(args, "--overview");
    if ((views != NULL) + (offscreen->place != NULL) + bw_args_has(args, "--at") + offscreen->overview > 1)
        return bw_fail(error, BW_USAGE, "give only one of --views, --at, --goto and --overview or --minimap");
    if (!bw_read_view_options(args, &offscreen->frame, error) ||
        (views && !bw_read_views(views, &offscreen->views, error)))
        return false;
    if (bw_args_has(args, "--cut") && !offscreen->overview)
        return bw_fail(error, BW_USAGE, "--cut needs --overview or --minimap");
    if (!bw_args_number(args, "--cut", -1e6, 1e6, &offscreen->cut, error))
        return false;
    if (bw_args_has(args, "--at"))
        BW_PUSH(offscreen->views, offscreen->frame.view);
    offscreen->maps = bw_map_list_from_args(args, error);
    return offscreen->maps != NULL;
}

static void close_map(bw_offscreen *offscreen)
{
    if (offscreen->poses)
        bw_game_destroy(offscreen->poses);
    offscreen->poses = NULL;
    if (offscreen->map.level)
        bw_print_notes(offscreen->map.level->notes, &offscreen->map.notes_printed);
    bw_map_unload(&offscreen->map);
}

void bw_offscreen_close(bw_offscreen *offscreen)
{
    close_map(offscreen);
    if (offscreen->context.gl) {
        bw_ui_pass_destroy(offscreen->ui_pass);
        bw_font_destroy(offscreen->canvas.font);
        free(offscreen->canvas.quads.items);
        bw_render_target_free(&offscreen->target);
        bw_context_close(&offscreen->context);
    }
    bw_map_list_destroy(offscreen->maps);
    free(offscreen->views.items);
    *offscreen = (bw_offscreen){0};
}

uint32_t bw_offscreen_view_count(const bw_offscreen *offscreen)
{
    return BW_MAX(offscreen->views.count, 1);
}

static bw_frame frame_of(bw_offscreen *offscreen, uint32_t view)
{
    bw_frame frame = offscreen->frame;
    frame.view = offscreen->views.count ? offscreen->views.items[view] : offscreen->map.start.view;
    frame.overview = offscreen->overview ? &offscreen->overview_bounds : NULL;
    if (offscreen->snapshot)
        frame.snapshot = *offscreen->snapshot;
    else if (offscreen->poses)
        frame.snapshot = bw_mover_poses_at(offscreen->poses, frame.view);
    return frame;
}

typedef struct {
    bw_offscreen *offscreen;
    uint32_t map;
    bool (*collect)(void *context); ///< or NULL
    void *context;
} map_job;

static void load_map(void *context)
{
    map_job *job = context;
    bw_offscreen *offscreen = job->offscreen;
    if (job->collect && !(offscreen->preloaded = job->collect(job->context)))
        return;
    bool with_entities = !offscreen->frame.no_entities;
    bw_level_request request = {.with_collision = offscreen->needs_collision || with_entities || offscreen->place ||
                                                  offscreen->frame.overlays};
    if (!bw_map_load(&offscreen->map, offscreen->args, offscreen->maps, job->map, request, offscreen->place))
        return;
    if (offscreen->overview)
        offscreen->overview_bounds = bw_overview_bounds(offscreen->map.scene);
    if (bw_args_has(offscreen->args, "--cut"))
        offscreen->overview_bounds.max.z = (float)offscreen->cut;
    if (with_entities)
        offscreen->poses = bw_mover_poses_create(&offscreen->map.level->bsp, &offscreen->map.level->entities);
    bw_frame first = frame_of(offscreen, 0);
    bw_scene_request_images(offscreen->map.scene, &first);
}

static bool start_drawing(bw_offscreen *offscreen, bw_error *error)
{
    if (!offscreen->context.gl && !offscreen->context_error.status)
        bw_context_open(&offscreen->context, NULL, 0, 0, &offscreen->context_error);
    if (!offscreen->context.gl)
        return bw_fail(error, offscreen->context_error.status, "%s", offscreen->context_error.message);
    return bw_render_target_bind(&offscreen->target, offscreen->frame.width, offscreen->frame.height, 0, error);
}

void bw_offscreen_preload(bw_offscreen *offscreen, bool (*collect)(void *context), void *context)
{
    map_job job = {.offscreen = offscreen, .collect = collect, .context = context};
    bw_thread *loader = bw_thread_start(load_map, &job);
    start_drawing(offscreen, NULL);
    bw_thread_join(loader);
}

bool bw_offscreen_open_map(bw_offscreen *offscreen, uint32_t map, bw_error *error)
{
    map_job job = {.offscreen = offscreen, .map = map};
    bw_thread *loader = NULL;
    if (!offscreen->preloaded || map) {
        close_map(offscreen);
        loader = bw_thread_start(load_map, &job);
    }
    bool can_draw = start_drawing(offscreen, error);
    bw_thread_join(loader);
    offscreen->preloaded = false;
    // A bad map is the more useful error to report.
    if ((offscreen->map.scene && !can_draw) || !bw_map_upload(&offscreen->map, error))
        return false;
    if (offscreen->views.count || offscreen->place || offscreen->overview)
        return true;
    offscreen->map.start.view =
        bw_choose_levelshot(offscreen->map.scene, offscreen->map.renderer, frame_of(offscreen, 0));
    return bw_render_target_bind(&offscreen->target, offscreen->frame.width, offscreen->frame.height, 0, error);
}

static void draw_labels(bw_offscreen *offscreen, const bw_frame *frame)
{
    const bw_debug_draw *debug = bw_renderer_debug_draw(offscreen->map.renderer);
    if (!offscreen->canvas.font) {
        offscreen->canvas.font = bw_font_create(true);
        offscreen->ui_pass = bw_ui_pass_create(NULL);
    }
    uint32_t width = offscreen->frame.width, height = offscreen->frame.height;
    bw_canvas_begin(&offscreen->canvas, width, height, bw_canvas_natural_scale(width, height, 1));
    bw_rect room = bw_screen_rect(&offscreen->canvas);
    if (frame->overview) {
        bw_minimap minimap = {offscreen->map.level, bw_frame_camera(frame), *frame->overview, debug,
                              offscreen->minimap};
        bw_draw_minimap(&offscreen->canvas, room, &minimap);
    } else {
        bw_draw_captions(&offscreen->canvas, debug);
        // In a small picture the legend would hide what it explains.
        if (width >= SMALLEST_WITH_LEGEND)
            bw_draw_legend(&offscreen->canvas, room, debug);
    }
    if (offscreen->ui_pass)
        bw_ui_pass_draw(offscreen->ui_pass, &offscreen->canvas);
}

bw_frame_stats bw_offscreen_draw(bw_offscreen *offscreen, uint32_t view)
{
    bw_frame frame = frame_of(offscreen, view);
    bw_frame_stats stats = bw_renderer_draw(offscreen->map.renderer, &frame);
    if (frame.overlays || offscreen->minimap)
        draw_labels(offscreen, &frame);
    return stats;
}
