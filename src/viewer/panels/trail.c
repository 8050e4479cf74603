// The trail and the stopwatch on screen, and their actions.
#include "ui/captions.h"
#include "viewer/viewer.h"

#define GROUND_COLOUR 0x5ed6beffU
#define AIR_COLOUR 0xffbe5cffU

enum { LABELLED_JUMPS = 12, LABEL_SIZE = 96 };

void bw_toggle_trail(bw_viewer *viewer)
{
    viewer->ui.show_trail = !viewer->ui.show_trail;
}

bool bw_trail_is_shown(const bw_viewer *viewer)
{
    return viewer->ui.show_trail;
}

void bw_erase_trail(bw_viewer *viewer)
{
    bw_trail_clear(&viewer->controller.trail);
}

void bw_step_back(bw_viewer *viewer)
{
    if (!bw_controller_step_back(&viewer->controller))
        bw_show_toast(viewer, "There is no walk to step back along yet");
}

void bw_press_stopwatch(bw_viewer *viewer)
{
    bw_stopwatch *stopwatch = &viewer->controller.trail.stopwatch;
    if (stopwatch->state == BW_STOPWATCH_RUNNING)
        stopwatch->state = BW_STOPWATCH_STOPPED;
    else
        *stopwatch = (bw_stopwatch){.state = stopwatch->state ? BW_STOPWATCH_OFF : BW_STOPWATCH_READY};
}

const char *bw_stopwatch_state(const bw_viewer *viewer)
{
    static const char *const names[] = {"off", "ready", "running", "stopped"};
    return names[viewer->controller.trail.stopwatch.state];
}

void bw_outline_trail(bw_viewer *viewer)
{
    if (!viewer->ui.show_trail)
        return;
    const bw_trail *trail = &viewer->controller.trail;
    bw_debug_draw *debug = &viewer->view.outline;
    for (uint32_t i = 1; i < trail->points.count; i++) {
        const bw_trail_point *point = &trail->points.items[i];
        if (!point->joined)
            continue;
        bw_vec3 from = bw_add(point[-1].feet, bw_up(1)), to = bw_add(point->feet, bw_up(1));
        bw_rgba colour = point->airborne || point[-1].airborne ? AIR_COLOUR : GROUND_COLOUR;
        bw_debug_line(debug, BW_DEBUG_XRAY_LINES, from, to, bw_rgba_faded(colour, 0.3f));
        bw_debug_line(debug, BW_DEBUG_LINES, from, to, colour);
    }
    for (const bw_jump *jump = trail->jumps.items; jump && jump < trail->jumps.items + trail->jumps.count; jump++) {
        bw_debug_box(debug, BW_DEBUG_LINES, bw_bounds_expand((bw_bounds){jump->start, jump->start}, 2), AIR_COLOUR);
        bw_debug_box(debug, BW_DEBUG_LINES, bw_bounds_expand((bw_bounds){jump->finish, jump->finish}, 2), AIR_COLOUR);
    }
}

static void describe_jump(char text[LABEL_SIZE], const bw_jump *jump)
{
    float rise = roundf(jump->finish.z - jump->start.z);
    if (rise == 0)
        snprintf(text, LABEL_SIZE, "%.0f high, %.0f long", bw_jump_height(jump), bw_jump_length(jump));
    else
        snprintf(text, LABEL_SIZE, "%.0f high, %.0f long, %.0f %s", bw_jump_height(jump), bw_jump_length(jump),
                 fabsf(rise), rise > 0 ? "up" : "down");
}

// The latest first, since a label gives way to those before it.
static void label_jumps(bw_viewer *viewer)
{
    const bw_trail *trail = &viewer->controller.trail;
    bw_canvas *canvas = &viewer->ui.canvas;
    bw_frame frame = bw_current_frame(viewer);
    bw_camera camera = bw_frame_camera(&frame);
    char texts[LABELLED_JUMPS][LABEL_SIZE];
    bw_debug_draw labels = {0};
    for (uint32_t i = trail->jumps.count; i-- && labels.captions.count < LABELLED_JUMPS;) {
        bw_rect at;
        if (!bw_project_to_canvas(canvas, &camera, trail->jumps.items[i].peak, &at))
            continue;
        char *text = texts[labels.captions.count];
        describe_jump(text, &trail->jumps.items[i]);
        BW_PUSH(labels.captions, (bw_caption){at.x / canvas->width, at.y / canvas->height, 0, AIR_COLOUR, text});
    }
    bw_draw_captions(canvas, &labels);
    bw_debug_draw_free(&labels);
}

static void draw_trail_card(bw_viewer *viewer, bw_rect *room)
{
    const bw_trail *trail = &viewer->controller.trail;
    bw_widgets *widgets = &viewer->ui.widgets;
    bool has_buttons = !viewer->input.captured;
    bw_rect row = bw_draw_tool_card(widgets, room, has_buttons ? 430 : 280, BW_ROW);
    char text[LABEL_SIZE] = "Trail: no jump yet";
    if (viewer->controller.rewound)
        snprintf(text, sizeof text, "Stepped back: move to go on");
    else if (trail->jumps.count)
        describe_jump(text, &trail->jumps.items[trail->jumps.count - 1]);
    if (has_buttons && bw_tool_button(widgets, &row, "Erase"))
        bw_erase_trail(viewer);
    if (has_buttons && bw_tool_button(widgets, &row, "Step back"))
        bw_step_back(viewer);
    bw_canvas_text(widgets->canvas, row, has_buttons ? 0 : 0.5f, BW_PEN_BODY, bw_text_of(text));
}

static void draw_stopwatch(bw_viewer *viewer, bw_rect *room)
{
    bw_stopwatch *stopwatch = &viewer->controller.trail.stopwatch;
    bw_widgets *widgets = &viewer->ui.widgets;
    bool has_buttons = !viewer->input.captured;
    bw_rect row = bw_draw_tool_card(widgets, room, has_buttons ? 300 : 160, BW_ROW);
    char text[LABEL_SIZE] = "Starts as you move";
    if (stopwatch->state != BW_STOPWATCH_READY)
        snprintf(text, sizeof text, "%.3f s", (double)stopwatch->ticks * BW_TICK_SECONDS);
    if (has_buttons && bw_tool_button(widgets, &row, stopwatch->state == BW_STOPWATCH_RUNNING ? "Stop" : "Close"))
        bw_press_stopwatch(viewer);
    if (has_buttons && bw_tool_button(widgets, &row, "Reset"))
        *stopwatch = (bw_stopwatch){.state = BW_STOPWATCH_READY};
    bw_pen pen = {BW_FONT_MONO, stopwatch->state == BW_STOPWATCH_STOPPED ? BW_COLOUR_FROZEN : BW_COLOUR_TEXT};
    bw_canvas_text(widgets->canvas, row, has_buttons ? 0 : 0.5f, pen, bw_text_of(text));
}

void bw_draw_trail(bw_viewer *viewer, bw_rect *room)
{
    if (viewer->ui.show_trail)
        label_jumps(viewer);
    if (viewer->ui.panel)
        return;
    if (viewer->controller.trail.stopwatch.state != BW_STOPWATCH_OFF)
        draw_stopwatch(viewer, room);
    if (viewer->ui.show_trail || viewer->controller.rewound)
        draw_trail_card(viewer, room);
}
