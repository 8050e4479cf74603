// The overview panel: the level from above, cut off at a height, with the player marked on it.
#include "draw/overview.h"
#include "game/items.h"
#include "ui/captions.h"
#include "ui/minimap.h"
#include "viewer/viewer.h"

#define CUT_STEP 32.0f
#define ZOOM_STEP 1.25f
#define NARROWEST_VIEW 128.0f
#define DRAG_POINTS 4.0f

// Ceilings are not drawn from above, so only a floor over the player calls for a lower cut.
static void lower_cut_to_player(bw_viewer *viewer)
{
    enum { MAX_FLOORS = 32 };
    for (int storey = 0; storey < MAX_FLOORS; storey++) {
        bw_frame frame = bw_current_frame(viewer);
        bw_camera camera = bw_frame_camera(&frame);
        bw_vec3 place = bw_camera_project(&camera, frame.view.eye);
        bw_picks picks = bw_pick_at(viewer->session->map.scene, &frame, place.x, place.y);
        if (!picks.count || picks.items[picks.count - 1].point.z < frame.view.eye.z)
            return;
        viewer->ui.overview.shown.max.z = roundf(picks.items[picks.count - 1].point.z) - 4;
    }
}

// With room above for the bars.
static void fit(bw_overview *overview)
{
    float cut = overview->shown.max.z;
    overview->shown = overview->played;
    overview->shown.max.y += 0.2f * (overview->played.max.y - overview->played.min.y);
    overview->shown.max.z = cut;
}

static void open_overview(bw_viewer *viewer)
{
    bw_overview *overview = &viewer->ui.overview;
    bw_bounds played = bw_overview_bounds(viewer->session->map.scene);
    // A leak's line is worth seeing whole.
    for (uint32_t i = 0; i < viewer->session->map.level->leak.count; i++) {
        bw_vec3 point = viewer->session->map.level->leak.points[i];
        played = bw_bounds_add_point(played, (bw_vec3){point.x, point.y, played.max.z});
    }
    *overview =
        (bw_overview){.played = played, .shown = played, .no_icons = overview->no_icons, .runs = overview->runs};
    fit(overview);
    lower_cut_to_player(viewer);
}

static bw_camera plan_camera(bw_viewer *viewer)
{
    bw_frame frame = bw_current_frame(viewer);
    return bw_frame_camera(&frame);
}

// Moves the plan by a distance in points, but keeps the middle of the window over the level.
static void pan(bw_viewer *viewer, float right, float down)
{
    bw_overview *overview = &viewer->ui.overview;
    bw_bounds world = bw_bounds_union(viewer->session->map.level->bsp.models[0].bounds, overview->played);
    bw_camera camera = plan_camera(viewer);
    float units = 2 * camera.half_width / viewer->ui.canvas.width;
    bw_vec3 move = {bw_clamp(camera.eye.x - right * units, world.min.x, world.max.x) - camera.eye.x,
                    bw_clamp(camera.eye.y + down * units, world.min.y, world.max.y) - camera.eye.y, 0};
    overview->shown = bw_bounds_translate(overview->shown, move);
}

// What is under the point `x`, `y` of the canvas stays there.
static void zoom(bw_viewer *viewer, float factor, float x, float y)
{
    bw_bounds *shown = &viewer->ui.overview.shown, played = viewer->ui.overview.played;
    bw_vec3 centre = bw_bounds_centre(*shown), size = bw_sub(shown->max, shown->min);
    float side = fmaxf(size.x, size.y), widest = 4 * fmaxf(played.max.x - played.min.x, played.max.y - played.min.y);
    factor = side / bw_clamp(side / factor, NARROWEST_VIEW, widest);
    bw_vec3 half = bw_scale(size, 0.5f / factor);
    *shown = (bw_bounds){{centre.x - half.x, centre.y - half.y, shown->min.z},
                         {centre.x + half.x, centre.y + half.y, shown->max.z}};
    pan(viewer, (x - viewer->ui.canvas.width / 2) * (1 - factor), (y - viewer->ui.canvas.height / 2) * (1 - factor));
}

static void set_cut(bw_viewer *viewer, float height)
{
    bw_bounds world = viewer->session->map.level->bsp.models[0].bounds;
    viewer->ui.overview.shown.max.z = bw_clamp(height, world.min.z, world.max.z + CUT_STEP);
}

static bw_minimap minimap_of(bw_viewer *viewer)
{
    return (bw_minimap){viewer->session->map.level, plan_camera(viewer), viewer->ui.overview.played,
                        bw_renderer_debug_draw(viewer->session->map.renderer), !viewer->ui.overview.no_icons};
}

void bw_draw_minimap_picture(bw_viewer *viewer)
{
    bw_ui *ui = &viewer->ui;
    const bw_panel *panel = ui->panel;
    if (panel != &bw_overview_panel)
        ui->overview.shown = ui->overview.played = bw_overview_bounds(viewer->session->map.scene);
    ui->panel = &bw_overview_panel; // for bw_current_frame
    bw_draw_level(viewer, false);
    bw_canvas_begin(&ui->canvas, viewer->view.frame.width, viewer->view.frame.height, ui->canvas.scale);
    bw_minimap minimap = minimap_of(viewer);
    bw_draw_minimap(&ui->canvas, bw_screen_rect(&ui->canvas), &minimap);
    bw_ui_pass_draw(ui->pass, &ui->canvas);
    ui->panel = panel;
}

static void draw_dot(bw_canvas *canvas, float x, float y, float side, bw_colour colour)
{
    bw_canvas_box(canvas, bw_rect_centred((bw_rect){x, y, 0, 0}, side, side), side, colour);
}

// A dot, and a beam where the player faces. It keeps to the picture's edge when the player is beyond it.
static void draw_player(bw_canvas *canvas, const bw_camera *camera, bw_view view)
{
    enum { DOTS = 14, SIDE = 12, LENGTH = 34 };
    bw_vec3 place = bw_camera_project(camera, view.eye), ahead = bw_angles_to_axes((bw_vec3){0, view.yaw, 0}).forward;
    float x = (1 + bw_clamp(place.x, -0.98f, 0.98f)) / 2 * canvas->width;
    float y = (1 - bw_clamp(place.y, -0.98f, 0.98f)) / 2 * canvas->height;
    bw_colour glow = BW_COLOUR_ACCENT;
    glow.alpha = 40;
    for (int i = 1; i <= DOTS; i++) {
        float along = (float)(i * LENGTH) / DOTS;
        draw_dot(canvas, x + ahead.x * along, y - ahead.y * along, 6 + along * 0.8f, glow);
    }
    draw_dot(canvas, x, y, SIDE + 6, BW_COLOUR_PANEL);
    draw_dot(canvas, x, y, SIDE + 2, BW_COLOUR_TEXT);
    draw_dot(canvas, x, y, SIDE - 2, BW_COLOUR_ACCENT);
}

static void draw_cut_slider(bw_viewer *viewer, bw_rect row)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_bounds world = viewer->session->map.level->bsp.models[0].bounds;
    float cut = viewer->ui.overview.shown.max.z, range = fmaxf(world.max.z + CUT_STEP - world.min.z, 1);
    float fraction = bw_clamp((cut - world.min.z) / range, 0, 1);
    bw_tooltip(widgets, row, "What is above this height is cut away (PageUp, PageDown)");
    char text[64];
    snprintf(text, sizeof text, "Cut at %.0f", cut);
    bw_canvas_text(widgets->canvas, bw_rect_take_left(&row, 84), 0, BW_PEN_BODY, bw_text_of(text));
    if (row.width > 2 * BW_LINE && bw_slider(widgets, row, &viewer->ui.overview, &fraction))
        set_cut(viewer, roundf(world.min.z + fraction * range));
}

static bool tool_choice(bw_widgets *widgets, bw_rect *row, const char *text, bool on)
{
    bw_rect button = bw_rect_take_right(row, bw_button_width(widgets, text));
    bw_rect_take_right(row, BW_GAP);
    return bw_choice(widgets, button, text, on);
}

// True if it was closed.
static bool draw_toolbar(bw_viewer *viewer, bw_rect *room)
{
    bw_ui *ui = &viewer->ui;
    bw_widgets *widgets = &ui->widgets;
    bw_rect row = bw_draw_tool_card(widgets, room, 860, BW_ROW);
    bool closed = bw_close_button(widgets, &row);
    bw_rect_take_right(&row, BW_GAP);
    if (bw_tool_button(widgets, &row, "Save minimap"))
        bw_request_minimap(viewer);
    if (tool_choice(widgets, &row, "Ruler", ui->ruler.on))
        bw_toggle_ruler(viewer);
    ui->overview.runs ^= tool_choice(widgets, &row, "Run", ui->overview.runs);
    if (tool_choice(widgets, &row, "Times", bw_times_are_shown(viewer)))
        viewer->routes.mode = viewer->routes.mode ? BW_TIMES_OFF : BW_TIMES_FROM_SPAWNS;
    ui->overview.no_icons ^= tool_choice(widgets, &row, "Icons", !ui->overview.no_icons);
    if (bw_tool_button(widgets, &row, "Fit"))
        fit(&ui->overview);
    if (bw_tool_button(widgets, &row, "+"))
        zoom(viewer, 2, ui->canvas.width / 2, ui->canvas.height / 2);
    if (bw_tool_button(widgets, &row, "-"))
        zoom(viewer, 0.5f, ui->canvas.width / 2, ui->canvas.height / 2);
    bw_rect_take_right(&row, BW_GAP);
    draw_cut_slider(viewer, row);
    return closed;
}

static void name_hovered_icon(bw_widgets *widgets, const bw_minimap *minimap)
{
    bw_widget_input pointer = widgets->input;
    const bw_entity *entity = bw_minimap_entity_at(widgets->canvas, minimap, pointer.x, pointer.y);
    if (!entity)
        return;
    char name[64];
    bw_printable(name, sizeof name, bw_text_of(entity->class_name));
    bw_tooltip(widgets, (bw_rect){pointer.x, pointer.y, 1, 1}, name);
}

static void draw_overview(bw_viewer *viewer)
{
    bw_canvas *canvas = &viewer->ui.canvas;
    bw_minimap minimap = minimap_of(viewer);
    bw_rect room = bw_screen_rect(canvas);
    bw_draw_minimap(canvas, room, &minimap);
    name_hovered_icon(&viewer->ui.widgets, &minimap);
    draw_player(canvas, &minimap.camera, viewer->controller.view);
    bw_draw_trail(viewer, &room);
    bool closed = draw_toolbar(viewer, &room);
    bw_draw_reload_error(viewer, &room);
    bw_draw_ruler(viewer, &room);
    bw_draw_route_cards(viewer, &room);
    if (!viewer->ui.ruler.on && !bw_times_are_shown(viewer)) {
        const bw_key_tip tips[] = {{"Click", viewer->ui.overview.runs ? "run there" : "go there"},
                                   {"Drag", "pan"},
                                   {"Wheel", "zoom"},
                                   {"Shift+Click", "run there"}};
        bw_rect head = bw_rect_take_top(&room, 2 * BW_LINE);
        bw_draw_hint(canvas, &head, tips, viewer->ui.overview.runs ? BW_COUNT(tips) - 1 : BW_COUNT(tips));
    }
    if (closed)
        bw_close_panel(viewer);
}

static void go_to_pointer(bw_viewer *viewer)
{
    bw_widget_input at = viewer->ui.widgets.input;
    bool runs = viewer->ui.overview.runs || viewer->input.modifiers & BW_SHIFT;
    bw_minimap minimap = minimap_of(viewer);
    const bw_entity *icon = bw_minimap_entity_at(&viewer->ui.canvas, &minimap, at.x, at.y);
    if (runs && icon && bw_item_kind_of(icon) != BW_NOT_AN_ITEM) {
        bw_run_to_item(viewer, (uint32_t)(icon - minimap.level->entities.items));
        return;
    }
    bw_frame frame = bw_current_frame(viewer);
    bw_picks picks = bw_pick_at(viewer->session->map.scene, &frame, 2 * at.x / viewer->ui.canvas.width - 1,
                                1 - 2 * at.y / viewer->ui.canvas.height);
    const bw_standing *standing = bw_places_standing(viewer->session->map.level->places);
    for (uint32_t i = 0; i < picks.count; i++) {
        bw_vec3 above = bw_add(picks.items[i].point, bw_up(32)), origin;
        if (bw_drop_to_floor(standing, above, &origin) || bw_standing_spot_near(standing, above, 0, &origin)) {
            if (runs)
                bw_run_to_point(viewer, origin);
            else
                bw_controller_arrive(
                    &viewer->controller,
                    (bw_destination){.view = {bw_add(origin, bw_eye_offset(standing->bsp)), 0, frame.view.yaw, 0}});
            bw_close_panel(viewer);
            return;
        }
    }
    bw_show_toast(viewer, "There is nowhere to stand there");
}

// A press is a click only if it is let go near where it began.
static void follow_drag(bw_viewer *viewer, const SDL_Event *event)
{
    bw_overview *overview = &viewer->ui.overview;
    bw_widget_input pointer = viewer->ui.widgets.input;
    float right = pointer.x - overview->grip_x, down = pointer.y - overview->grip_y;
    overview->dragged |= hypotf(right, down) > DRAG_POINTS;
    if (overview->dragged) {
        pan(viewer, right, down);
        overview->grip_x = pointer.x;
        overview->grip_y = pointer.y;
    }
    if (event->type != SDL_MOUSEBUTTONUP || event->button.button != SDL_BUTTON_LEFT)
        return;
    overview->pressed = false;
    if (!overview->dragged)
        (viewer->ui.ruler.on ? bw_place_ruler_end : go_to_pointer)(viewer);
}

static bool handle_overview(bw_viewer *viewer, const SDL_Event *event)
{
    bw_overview *overview = &viewer->ui.overview;
    bw_widget_input pointer = viewer->ui.widgets.input;
    uint32_t key = bw_pressed_key(event);
    if (key == BW_KEY_MOUSE + SDL_BUTTON_LEFT) {
        overview->pressed = true;
        overview->dragged = false;
        overview->grip_x = pointer.x;
        overview->grip_y = pointer.y;
    } else if (key == BW_KEY_WHEEL_UP || key == BW_KEY_WHEEL_DOWN) {
        float direction = key == BW_KEY_WHEEL_UP ? 1 : -1;
        if (viewer->input.modifiers & (BW_CTRL | BW_SHIFT))
            set_cut(viewer, overview->shown.max.z + direction * CUT_STEP);
        else
            zoom(viewer, powf(ZOOM_STEP, direction), pointer.x, pointer.y);
    } else if (key == SDL_SCANCODE_PAGEUP || key == SDL_SCANCODE_PAGEDOWN) {
        set_cut(viewer, overview->shown.max.z + (key == SDL_SCANCODE_PAGEUP ? 4 : -4) * CUT_STEP);
    } else {
        if (overview->pressed)
            follow_drag(viewer, event);
        return false;
    }
    return true;
}

const bw_panel bw_overview_panel = {
    .open = open_overview, .draw = draw_overview, .handle = handle_overview, .needs_pointer = true};
