// One frame of the window: the level, with the UI on top.
#include "viewer/viewer.h"

uint32_t bw_msaa_samples(const bw_viewer *viewer)
{
    uint32_t samples = (uint32_t)viewer->settings.values[BW_SETTING_MSAA];
    return samples > 1 ? samples : 0;
}

bw_frame bw_current_frame(bw_viewer *viewer)
{
    bw_frame frame = viewer->view.frame;
    frame.view = viewer->controller.view;
    frame.snapshot = bw_controller_snapshot(&viewer->controller);
    frame.fov = viewer->settings.values[BW_SETTING_FOV];
    frame.brightness = viewer->settings.values[BW_SETTING_BRIGHTNESS];
    if (viewer->ui.panel == &bw_overview_panel)
        frame.overview = &viewer->ui.overview.shown;
    return frame;
}

typedef struct {
    bw_scene *scene;
    const bw_frame *frame;
} preparation;

static void prepare(void *context)
{
    const preparation *job = context;
    bw_scene_prepare(job->scene, job->frame);
}

// The renderer would do this itself, but painter trees and overlays can take seconds.
static void prepare_scene(bw_viewer *viewer, const bw_frame *frame)
{
    bw_frame *last = &viewer->session->prepared_for;
    if (frame->mode != last->mode || frame->exact_blend != last->exact_blend || frame->overlays != last->overlays)
        bw_run_unless_quit(viewer, prepare, &(preparation){viewer->session->map.scene, frame});
    *last = *frame;
}

void bw_draw_level(bw_viewer *viewer, bool allow_placeholders)
{
    bw_frame frame = bw_current_frame(viewer);
    frame.extra_debug = &viewer->view.outline;
    frame.allow_placeholders = allow_placeholders;
    frame.show_splits = true;
    prepare_scene(viewer, &frame);
    bw_outline_times(viewer, &frame);
    viewer->view.stats = bw_renderer_draw(viewer->session->map.renderer, &frame);
    bw_debug_draw_clear(&viewer->view.outline); // or a screenshot would show the tools' lines
}

static void draw_scene(bw_viewer *viewer)
{
    bw_error error;
    uint32_t samples = bw_msaa_samples(viewer);
    if (!samples) {
        bw_render_target_free(&viewer->view.msaa_target);
    } else if (!bw_render_target_bind(&viewer->view.msaa_target, viewer->view.frame.width, viewer->view.frame.height,
                                      samples, &error)) {
        bw_show_message(viewer, BW_WARNING, "MSAA is off: %s", error.message);
        viewer->settings.values[BW_SETTING_MSAA] = 1;
    }
    if (viewer->ui.inspector.open && !viewer->ui.hidden && !viewer->ui.panel)
        bw_outline_inspected(viewer);
    if (!viewer->ui.hidden) {
        bw_outline_ruler(viewer);
        bw_outline_trail(viewer);
    }
    bw_draw_level(viewer, viewer->view.frame.allow_placeholders);
    if (viewer->view.msaa_target.framebuffer)
        bw_render_target_present(&viewer->view.msaa_target);
}

void bw_draw_window(bw_viewer *viewer)
{
    int width, height, window_width;
    SDL_GL_GetDrawableSize(viewer->platform.context.window, &width, &height);
    SDL_GetWindowSize(viewer->platform.context.window, &window_width, NULL);
    bw_frame *frame = &viewer->view.frame;
    frame->width = (uint32_t)BW_MAX(width, 1);
    frame->height = (uint32_t)BW_MAX(height, 1);
    if (viewer->view.minimap_wanted)
        bw_save_minimap(viewer);
    if (viewer->ui.panel == &bw_maps_panel) // it fills the window
        bw_ui_pass_clear(BW_COLOUR_PANEL);
    else if (viewer->session)
        draw_scene(viewer);
    else
        bw_ui_pass_clear(BW_COLOUR_BACKDROP);

    float scale = bw_canvas_natural_scale(frame->width, frame->height, (float)width / (float)BW_MAX(window_width, 1));
    bw_canvas_begin(&viewer->ui.canvas, frame->width, frame->height,
                    scale * viewer->settings.values[BW_SETTING_OVERLAY_SIZE]);
    bw_widgets_begin(&viewer->ui.widgets);
    bw_begin_menu_bar(viewer);
    bw_draw_hud(viewer);
    bw_draw_menu_bar(viewer);
    bw_widgets_end(&viewer->ui.widgets);
    bw_ui_pass_draw(viewer->ui.pass, &viewer->ui.canvas);
    SDL_GL_SwapWindow(viewer->platform.context.window);
}
