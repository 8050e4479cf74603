// One frame of the window: the level, with the overlay on top.
#include "viewer/viewer.h"

#include "draw/overview.h"

uint32_t bw_window_samples(const bw_viewer *window)
{
    uint32_t samples = (uint32_t)window->settings.values[BW_SETTING_MSAA];
    return samples > 1 ? samples : 0;
}

bw_frame bw_window_frame(bw_viewer *window)
{
    bw_frame frame = window->frame;
    frame.view = window->walker.view;
    frame.snapshot = bw_walker_arrangement(&window->walker);
    frame.fov = window->settings.values[BW_SETTING_FOV];
    frame.brightness = window->settings.values[BW_SETTING_BRIGHTNESS];
    if (window->panel == &bw_overview_panel) {
        frame.overview = &window->plan;
        frame.brightness *= frame.mode == BW_MODE_LIT ? BW_OVERVIEW_BRIGHTNESS : 1;
    }
    return frame;
}

void bw_window_draw_level(bw_viewer *window, bool hurried)
{
    bw_frame frame = bw_window_frame(window);
    frame.extra_debug = &window->marks;
    frame.allow_placeholders = hurried;
    frame.show_splits = true;
    window->counts = bw_renderer_draw(window->visit->renderer, &frame);
}

static void draw_picture(bw_viewer *window)
{
    bw_error error;
    uint32_t samples = bw_window_samples(window);
    if (!samples) {
        bw_render_target_free(&window->target);
    } else if (!bw_render_target_bind(&window->target, window->frame.width, window->frame.height, samples, &error)) {
        bw_window_tell(window, BW_WARNING, "MSAA is off: %s", error.message);
        window->settings.values[BW_SETTING_MSAA] = 1;
    }
    if (window->inspector.open && !window->hides_overlay && !window->panel)
        bw_window_mark_inspected(window);
    bw_window_draw_level(window, window->frame.allow_placeholders);
    bw_debug_draw_clear(&window->marks); // or a screenshot would have them
    if (window->target.framebuffer)
        bw_render_target_present(&window->target);
}

void bw_window_draw(bw_viewer *window)
{
    int width, height, units_across;
    SDL_GL_GetDrawableSize(window->context.window, &width, &height);
    SDL_GetWindowSize(window->context.window, &units_across, NULL);
    bw_frame *frame = &window->frame;
    frame->width = (uint32_t)BW_MAX(width, 1);
    frame->height = (uint32_t)BW_MAX(height, 1);
    if (window->visit)
        draw_picture(window);
    else
        bw_ui_pass_clear(BW_COLOUR_BACKDROP);

    float scale = bw_canvas_natural_scale(frame->width, frame->height, (float)width / (float)BW_MAX(units_across, 1));
    bw_canvas_begin(&window->canvas, frame->width, frame->height,
                    scale * window->settings.values[BW_SETTING_OVERLAY_SIZE]);
    bw_window_fill_canvas(window);
    bw_ui_pass_draw(window->overlay, &window->canvas);
    SDL_GL_SwapWindow(window->context.window);
}
