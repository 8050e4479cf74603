#include "viewer/viewer.h"

static void plan(void *tour)
{
    bw_tour_plan(tour);
}

// Leaves the visitor where the camera is.
static void hand_over(bw_viewer *viewer)
{
    bw_touring *touring = &viewer->session->touring;
    bw_controller *controller = &viewer->controller;
    if (touring->player.game) {
        bw_destination here = {controller->view, bw_game_player(controller->game).noclip};
        here.view.time = 0;
        bw_controller_set_body(controller, controller->rules.body);
        bw_controller_arrive(controller, here);
    }
    touring->player = (bw_tour_player){0};
    touring->seconds = 0;
}

static void stop(bw_viewer *viewer)
{
    hand_over(viewer);
    bw_close_panel(viewer);
}

bool bw_advance_tour(bw_viewer *viewer, double seconds)
{
    bw_session *session = viewer->session;
    bw_touring *touring = &session->touring;
    bw_controller *controller = &viewer->controller;
    if (viewer->ui.panel != &bw_tour_panel) {
        hand_over(viewer); // another panel may have taken its place
        return false;
    }
    if (!touring->tour) {
        bw_tour_request request = {.no_entities = session->rules.no_entities, .cancel = &session->cancel};
        touring->tour = bw_tour_create(session->map.level, request);
        touring->planner = bw_thread_start(plan, touring->tour);
    }
    // In this order, so that a tour that is planned has its whole length.
    bool planned = bw_tour_is_planned(touring->tour);
    double length = bw_tour_seconds(touring->tour), time = controller->view.time + seconds;
    if (length == 0)
        return false;
    if (planned && touring->seconds >= length) {
        stop(viewer);
        bw_show_toast(viewer, "The tour has ended");
        return false;
    }
    touring->player.game = controller->game;
    controller->time_frozen = false;
    bw_game_set_frozen(controller->game, false);
    controller->view = bw_tour_play(touring->tour, &touring->player, touring->seconds);
    controller->view.time = time;
    controller->accumulator = touring->player.blend * BW_TICK_SECONDS;
    touring->seconds = fmin(touring->seconds + seconds, length);
    return true;
}

static void draw_tour(bw_viewer *viewer)
{
    bw_rect room = bw_screen_rect(&viewer->ui.canvas);
    if (!viewer->session->touring.player.game)
        bw_draw_progress(&viewer->ui.canvas, &room, "Planning the tour", -1, viewer->platform.now);
    else if (!viewer->ui.hidden)
        bw_draw_hint(&viewer->ui.canvas, &room, &(bw_key_tip){"Esc", "or any other key takes over from the tour"}, 1);
}

static bool handle_tour(bw_viewer *viewer, const SDL_Event *event)
{
    bw_key_event key_event;
    if (!bw_to_key_event(event, &key_event) || !key_event.down || key_event.repeated)
        return false;
    stop(viewer);
    // A key that moves, or a click, acts at once. Any other only stops the tour.
    const bw_binding *binding = bw_find_binding(&viewer->settings.bindings, key_event);
    return binding && !binding->action->hold && key_event.position != BW_KEY_MOUSE + SDL_BUTTON_LEFT;
}

const bw_panel bw_tour_panel = {.draw = draw_tour, .handle = handle_tour};

void bw_draw_tour_button(bw_viewer *viewer, bw_rect *room)
{
    bw_key_name key = bw_action_key(&viewer->settings.bindings, "tour");
    char *text = bw_format(*key.text ? "Take the guided tour (%s)" : "Take the guided tour%s", key.text);
    float width = fminf(bw_button_width(&viewer->ui.widgets, text), room->width);
    bw_rect button = bw_rect_centred(bw_rect_take_bottom(room, BW_ROW), width, BW_ROW);
    bw_rect_take_bottom(room, BW_GAP);
    bw_canvas_box(&viewer->ui.canvas, button, BW_RADIUS, BW_COLOUR_CARD);
    if (bw_button(&viewer->ui.widgets, button, text))
        bw_toggle_panel(viewer, &bw_tour_panel);
    free(text);
}
