// "Take me there": a search from the player's exact state, whose route the autopilot then runs.
#include "viewer/viewer.h"

static void name_destination(bw_viewer *viewer, const char *name)
{
    bw_printable(viewer->routes.destination, sizeof viewer->routes.destination, bw_text_of(name));
}

static void start_trip(bw_viewer *viewer, bw_reach_goal goal, const char *destination)
{
    bw_controller *controller = &viewer->controller;
    bw_close_panel(viewer);
    bw_controller_set_noclip(controller, false);
    bw_reach_job_destroy(&viewer->routes.trip);
    viewer->routes.trip = bw_reach_job_start(viewer->session->map.level, controller->game, controller->rules, goal);
    name_destination(viewer, destination);
}

void bw_run_to_item(bw_viewer *viewer, uint32_t entity)
{
    start_trip(viewer, (bw_reach_goal){BW_SEEK_ITEM, true, .entity = entity},
               viewer->session->map.level->entities.items[entity].class_name);
}

void bw_run_to_point(bw_viewer *viewer, bw_vec3 origin)
{
    start_trip(viewer, (bw_reach_goal){BW_SEEK_POINT, true, .point = origin}, "that place");
}

void bw_run_route(bw_viewer *viewer, const bw_reach_job *job, uint32_t node, const char *destination)
{
    bw_route route = bw_reach_route(job->reach, node);
    bw_game *rehearsal = bw_game_start(job->level, job->rules);
    if (job->from)
        bw_game_restore(rehearsal, job->from);
    else
        bw_game_place(rehearsal, route.start);
    bw_saved_game *start = bw_game_save(rehearsal);
    bw_autopilot pilot = {0};
    for (uint32_t step = 0; step < route.step_count; step++)
        for (uint32_t tick = 0; tick < route.steps[step].ticks; tick++)
            bw_autopilot_add(&pilot, rehearsal, route.steps[step].command);
    bw_autopilot_add_stop(&pilot, rehearsal);
    bw_controller_play(&viewer->controller, start, pilot);
    name_destination(viewer, destination);
    bw_saved_game_destroy(start);
    bw_game_destroy(rehearsal);
    bw_route_free(&route);
}

void bw_update_trip(bw_viewer *viewer)
{
    static const char *const reasons[] = {
        [BW_NEEDS_NOTHING] = "",
        [BW_NEEDS_POWER_UP] = ", except through haste or flight",
        [BW_NEEDS_LUCK] = ", except by a teleporter that leads to a random place",
        [BW_NEEDS_SHOT] = ", except by shooting a door or a button",
    };
    bw_routes *routes = &viewer->routes;
    if (!routes->trip || !routes->trip->done)
        return;
    char *destination = bw_format("%s", routes->destination);
    if (routes->trip->node != BW_NONE)
        bw_run_route(viewer, routes->trip, routes->trip->node, destination);
    else
        bw_show_message(viewer, BW_NOTE, "No route found from here to %s%s", destination, reasons[routes->trip->needs]);
    free(destination);
    bw_reach_job_destroy(&routes->trip);
}

void bw_interrupt_trip(bw_viewer *viewer, const SDL_Event *event)
{
    bw_key_event key;
    if (!bw_to_key_event(event, &key) || !key.down || key.repeated)
        return;
    bw_reach_job_destroy(&viewer->routes.trip);
    bw_autopilot_clear(&viewer->controller.autopilot);
}

void bw_draw_trip_card(bw_viewer *viewer, bw_rect *room)
{
    const bw_autopilot *pilot = &viewer->controller.autopilot;
    if (!viewer->routes.trip && !bw_autopilot_is_on(pilot))
        return;
    char *text = viewer->routes.trip ? bw_format("Seeking a route to %s...", viewer->routes.destination)
                                     : bw_format("To %s: %.1f s", viewer->routes.destination,
                                                 (pilot->ticks.count - pilot->next) * BW_TICK_SECONDS);
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_rect row = bw_draw_tool_card(widgets, room, 460, BW_ROW);
    bw_canvas_text(widgets->canvas, bw_rect_take_right(&row, 130), 1, BW_PEN_QUIET, bw_text_of("Any key takes over"));
    bw_canvas_text(widgets->canvas, row, 0, BW_PEN_BODY, bw_text_of(text));
    free(text);
}
