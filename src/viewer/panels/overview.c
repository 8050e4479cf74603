// The overview panel: the level from above, cut off at a height, with the player marked on it.
#include "draw/overview.h"
#include "ui/captions.h"
#include "viewer/viewer.h"

#define CUT_STEP 32.0f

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
        viewer->ui.overview_bounds.max.z = roundf(picks.items[picks.count - 1].point.z) - 4;
    }
}

static void open_overview(bw_viewer *viewer)
{
    viewer->ui.overview_bounds = bw_overview_bounds(viewer->session->map.scene);
    viewer->ui.overview_bounds.max.y +=
        0.08f * (viewer->ui.overview_bounds.max.y - viewer->ui.overview_bounds.min.y); // room for the tips
    lower_cut_to_player(viewer);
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

static void draw_overview(bw_viewer *viewer)
{
    bw_frame frame = bw_current_frame(viewer);
    bw_camera camera = bw_frame_camera(&frame);
    bw_rect room = bw_screen_rect(&viewer->ui.canvas);
    const bw_debug_draw *debug = bw_renderer_debug_draw(viewer->session->map.renderer);
    bw_draw_captions(&viewer->ui.canvas, debug);
    draw_player(&viewer->ui.canvas, &camera, frame.view);
    char *cut = bw_format("cut at %.0f", viewer->ui.overview_bounds.max.z);
    const bw_key_tip tips[] = {{"Click", "go there"}, {"Wheel", cut}, {"Esc", "close"}};
    bw_rect head = bw_rect_take_top(&room, 2 * BW_LINE);
    bw_draw_hint(&viewer->ui.canvas, &head, tips, BW_COUNT(tips));
    bw_draw_reload_error(viewer, &room);
    bw_draw_legend(&viewer->ui.canvas, room, debug);
    free(cut);
}

static void go_to_pointer(bw_viewer *viewer, bw_pointer at)
{
    bw_frame frame = bw_current_frame(viewer);
    bw_picks picks = bw_pick_at(viewer->session->map.scene, &frame, 2 * at.x / viewer->ui.canvas.width - 1,
                                1 - 2 * at.y / viewer->ui.canvas.height);
    const bw_standing *standing = bw_places_standing(viewer->session->map.level->places);
    for (uint32_t i = 0; i < picks.count; i++) {
        bw_vec3 above = bw_add(picks.items[i].point, bw_up(32)), origin;
        if (bw_drop_to_floor(standing, above, &origin) || bw_standing_spot_near(standing, above, 0, &origin)) {
            bw_controller_arrive(
                &viewer->controller,
                (bw_destination){.view = {bw_add(origin, bw_eye_offset(standing->bsp)), 0, frame.view.yaw, 0}});
            bw_close_panel(viewer);
            return;
        }
    }
    bw_show_toast(viewer, "There is nowhere to stand there");
}

static bool handle_overview(bw_viewer *viewer, const SDL_Event *event)
{
    static const struct {
        uint32_t code;
        float steps;
    } keys[] = {{BW_KEY_WHEEL_UP, 1}, {BW_KEY_WHEEL_DOWN, -1}, {SDL_SCANCODE_PAGEUP, 4}, {SDL_SCANCODE_PAGEDOWN, -4}};
    bw_pointer pointer;
    if (bw_to_pointer(viewer, event, &pointer) && pointer.clicked) {
        go_to_pointer(viewer, pointer);
        return true;
    }
    for (size_t i = 0; i < BW_COUNT(keys); i++) {
        if (keys[i].code == bw_pressed_key(event)) {
            bw_bounds world = viewer->session->map.level->bsp.models[0].bounds;
            viewer->ui.overview_bounds.max.z = bw_clamp(viewer->ui.overview_bounds.max.z + keys[i].steps * CUT_STEP,
                                                        world.min.z, world.max.z + CUT_STEP);
            return true;
        }
    }
    return false;
}

const bw_panel bw_overview_panel = {
    .open = open_overview, .draw = draw_overview, .handle = handle_overview, .needs_pointer = true};
