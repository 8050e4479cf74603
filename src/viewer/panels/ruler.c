// The ruler: two points, with the distance between them along the line and along each axis.
#include "ui/captions.h"
#include "viewer/viewer.h"

#define SNAP_POINTS 12.0f
#define LINE_COLOUR 0xffffffffU

// Red, green and blue, as in the editors.
static const bw_rgba axis_colours[3] = {0xff746cffU, 0x78e678ffU, 0x86b4ffffU};

void bw_toggle_ruler(bw_viewer *viewer)
{
    viewer->ui.ruler = (bw_ruler){.on = !viewer->ui.ruler.on};
    viewer->ui.hidden = viewer->ui.hud.show_hint = false;
    if (viewer->ui.panel != &bw_overview_panel)
        bw_close_panel(viewer);
}

bool bw_ruler_is_on(const bw_viewer *viewer)
{
    return viewer->ui.ruler.on;
}

static bw_snap aim(bw_viewer *viewer)
{
    const bw_canvas *canvas = &viewer->ui.canvas;
    bw_widget_input pointer = viewer->ui.widgets.input;
    bool looking = bw_input_looking(&viewer->input);
    if (!looking && (!pointer.present || bw_pointer_is_covered(&viewer->ui.widgets)))
        return (bw_snap){0};
    bw_frame frame = bw_current_frame(viewer);
    return bw_snap_at(viewer->session->map.scene, &frame, looking ? 0 : 2 * pointer.x / canvas->width - 1,
                      looking ? 0 : 1 - 2 * pointer.y / canvas->height,
                      viewer->ui.ruler.no_snap ? 0 : SNAP_POINTS * canvas->scale);
}

void bw_place_ruler_end(bw_viewer *viewer)
{
    bw_ruler *ruler = &viewer->ui.ruler;
    bw_snap snap = aim(viewer);
    if (snap.kind == BW_SNAP_NOTHING) {
        bw_show_toast(viewer, "There is nothing to measure from there");
        return;
    }
    ruler->end_count %= 2;
    ruler->ends[ruler->end_count++] = snap.point;
}

bool bw_handle_ruler(bw_viewer *viewer, const SDL_Event *event)
{
    if (!viewer->ui.ruler.on || viewer->ui.hidden || viewer->ui.panel)
        return false;
    uint32_t key = bw_pressed_key(event);
    if (key == BW_KEY_MOUSE + SDL_BUTTON_LEFT)
        bw_place_ruler_end(viewer);
    else if (key == SDL_SCANCODE_ESCAPE && !viewer->input.captured)
        bw_toggle_ruler(viewer);
    else
        return false;
    return true;
}

// The points of the path from the first end along X, then Y, then Z. Until it is placed, the second end follows the
// aim.
static bool find_path(const bw_ruler *ruler, bw_vec3 path[4])
{
    bw_vec3 from = ruler->ends[0], to = ruler->end_count == 2 ? ruler->ends[1] : ruler->aim.point;
    path[0] = from;
    path[1] = (bw_vec3){to.x, from.y, from.z};
    path[2] = (bw_vec3){to.x, to.y, from.z};
    path[3] = to;
    return ruler->end_count == 2 || (ruler->end_count == 1 && ruler->aim.kind != BW_SNAP_NOTHING);
}

void bw_outline_ruler(bw_viewer *viewer)
{
    bw_ruler *ruler = &viewer->ui.ruler;
    if (!ruler->on)
        return;
    ruler->aim = aim(viewer);
    bw_vec3 path[4];
    if (!find_path(ruler, path))
        return;
    for (int axis = 0; axis < 3; axis++)
        bw_debug_line(&viewer->view.outline, BW_DEBUG_XRAY_LINES, path[axis], path[axis + 1], axis_colours[axis]);
    bw_debug_line(&viewer->view.outline, BW_DEBUG_XRAY_LINES, path[0], path[3], LINE_COLOUR);
}

bw_rect bw_draw_tool_card(bw_widgets *widgets, bw_rect *room, float width, float height)
{
    bw_rect strip = bw_rect_take_top(room, height + 2 * BW_GAP);
    bw_rect_take_top(room, BW_GAP);
    bw_rect card = bw_rect_centred(strip, fminf(width + 2 * BW_PADDING, strip.width), strip.height);
    bw_canvas_box(widgets->canvas, card, BW_RADIUS, BW_COLOUR_CARD);
    bw_cover(widgets, card);
    return bw_rect_inset(card, BW_PADDING, BW_GAP);
}

bool bw_tool_button(bw_widgets *widgets, bw_rect *row, const char *text)
{
    bw_rect button = bw_rect_take_right(row, bw_button_width(widgets, text));
    bw_rect_take_right(row, BW_GAP);
    return bw_button(widgets, button, text);
}

static void draw_end(bw_canvas *canvas, const bw_camera *camera, bw_vec3 point, float radius, bw_colour colour)
{
    bw_rect at;
    if (!bw_project_to_canvas(canvas, camera, point, &at))
        return;
    bw_canvas_box(canvas, bw_rect_centred(at, 12, 12), radius, BW_COLOUR_PANEL);
    bw_canvas_box(canvas, bw_rect_centred(at, 8, 8), radius, colour);
}

static bw_text format_units(char text[32], const char *name, float units)
{
    snprintf(text, 32, "%s%.7g", name, round(fabs((double)units) * 10) / 10);
    return bw_text_of(text);
}

static void draw_figures(bw_canvas *canvas, bw_rect row, bw_vec3 span)
{
    static const char *const names[] = {"X ", "Y ", "Z "};
    char text[32];
    float width = row.width / 5;
    bw_canvas_text(canvas, bw_rect_take_left(&row, 1.25f * width), 0, BW_PEN_STRONG,
                   format_units(text, "Length ", bw_length(span)));
    for (int axis = 0; axis < 3; axis++)
        bw_canvas_text(canvas, bw_rect_take_left(&row, 0.85f * width), 0,
                       (bw_pen){BW_FONT_BODY, bw_opaque_colour(axis_colours[axis])},
                       format_units(text, names[axis], bw_component(span, axis)));
    bw_canvas_text(canvas, row, 0, BW_PEN_BODY, format_units(text, "Horizontal ", hypotf(span.x, span.y)));
}

static void draw_card(bw_viewer *viewer, bw_rect *room, const bw_vec3 *span)
{
    static const char *const prompts[] = {"Ruler: click the first point", "Click the second point",
                                          "Click to measure again"};
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_ruler *ruler = &viewer->ui.ruler;
    bw_rect card = bw_draw_tool_card(widgets, room, 430, BW_ROW + BW_LINE), row = bw_rect_take_top(&card, BW_ROW);
    bool closed = bw_tool_button(widgets, &row, "Done");
    ruler->no_snap ^=
        bw_choice(widgets, bw_rect_take_right(&row, bw_button_width(widgets, "Snap")), "Snap", !ruler->no_snap);
    bw_canvas_text(widgets->canvas, row, 0, BW_PEN_HEADING, bw_text_of(prompts[ruler->end_count]));
    if (span)
        draw_figures(widgets->canvas, card, *span);
    else
        bw_canvas_text(widgets->canvas, card, 0, BW_PEN_QUIET,
                       bw_text_of(viewer->ui.panel ? "Drag to pan" : "Hold the right button to look around"));
    if (closed)
        bw_toggle_ruler(viewer);
}

void bw_draw_ruler(bw_viewer *viewer, bw_rect *room)
{
    const bw_ruler *ruler = &viewer->ui.ruler;
    if (!ruler->on)
        return;
    bw_canvas *canvas = &viewer->ui.canvas;
    bw_frame frame = bw_current_frame(viewer);
    bw_camera camera = bw_frame_camera(&frame);
    if (ruler->aim.kind != BW_SNAP_NOTHING)
        draw_end(canvas, &camera, ruler->aim.point, ruler->aim.kind == BW_SNAP_CORNER ? 0 : 6,
                 ruler->aim.kind == BW_SNAP_SURFACE ? BW_COLOUR_QUIET : BW_COLOUR_WARNING);
    for (uint32_t i = 0; i < ruler->end_count; i++)
        draw_end(canvas, &camera, ruler->ends[i], 6, BW_COLOUR_ACCENT);
    bw_vec3 path[4];
    bool has_span = find_path(ruler, path);
    bw_vec3 span = bw_sub(path[3], path[0]);
    bw_rect at;
    if (has_span && bw_project_to_canvas(canvas, &camera, bw_lerp(path[0], path[3], 0.5f), &at)) {
        char text[32];
        bw_caption label = {at.x / canvas->width, (at.y - BW_GAP) / canvas->height, 0, LINE_COLOUR,
                            format_units(text, "", bw_length(span)).start};
        bw_draw_caption(canvas, bw_caption_rect(canvas, &label), &label);
    }
    draw_card(viewer, room, has_span ? &span : NULL);
}
