// The overlay of travel times, with marks on traps, escapes and items that have no route.
#include "viewer/viewer.h"

#define NO_ROUTE_COLOUR 0x9cf0ffffU
#define MARK_SIZE 20.0f
#define MARK_HEIGHT 72.0f
#define FAR_FROM_START 48.0f
#define STILL_SECONDS 0.4

void bw_next_times_mode(bw_viewer *viewer)
{
    viewer->routes.mode = (viewer->routes.mode + 1) % BW_TIMES_MODES;
    viewer->ui.hud.show_hint = false; // it would cover the legend
}

bool bw_times_are_shown(const bw_viewer *viewer)
{
    return viewer->routes.mode != BW_TIMES_OFF;
}

const char *bw_times_mode_name(const bw_viewer *viewer)
{
    static const char *const names[BW_TIMES_MODES] = {"off", "from spawns", "from here"};
    return names[viewer->routes.mode];
}

void bw_forget_routes(bw_viewer *viewer)
{
    bw_reach_job_destroy(&viewer->routes.trip);
    bw_reach_job_destroy(&viewer->routes.search);
    for (int i = 0; i < BW_TIMES_MODES; i++)
        bw_reach_job_destroy(&viewer->routes.results[i]);
    bw_autopilot_clear(&viewer->controller.autopilot);
}

static bw_times_mode mode_of(const bw_reach_job *job)
{
    return job->goal.from_player ? BW_TIMES_FROM_HERE : BW_TIMES_FROM_SPAWNS;
}

static bool has_stopped_elsewhere(const bw_viewer *viewer, const bw_reach_job *job)
{
    const bw_routes *routes = &viewer->routes;
    return job->goal.from_player && bw_length(bw_sub(routes->last_origin, job->goal.point)) > FAR_FROM_START &&
           viewer->platform.now > routes->still_since + STILL_SECONDS;
}

// A quick pass gives colours soon. Then the whole search adds what that missed, and the faults.
static void start_wanted_search(bw_viewer *viewer)
{
    bw_routes *routes = &viewer->routes;
    const bw_reach_job *last = routes->results[routes->mode];
    bool afresh = !last || has_stopped_elsewhere(viewer, last);
    bw_reach_goal goal = {afresh ? BW_SEEK_FLOOR : BW_SEEK_FAULTS, routes->mode == BW_TIMES_FROM_HERE,
                          .point = routes->last_origin};
    bool moved_on = !afresh && goal.from_player && bw_length(bw_sub(goal.point, last->goal.point)) > FAR_FROM_START;
    if (afresh || (last->goal.kind == BW_SEEK_FLOOR && !moved_on))
        routes->search =
            bw_reach_job_start(viewer->session->map.level, viewer->controller.game, viewer->controller.rules, goal);
}

void bw_update_routes(bw_viewer *viewer)
{
    bw_routes *routes = &viewer->routes;
    bw_update_trip(viewer);
    bw_vec3 origin = bw_game_player(viewer->controller.game).origin;
    if (bw_length(bw_sub(origin, routes->last_origin)) > FAR_FROM_START / 2) {
        routes->still_since = viewer->platform.now;
        routes->last_origin = origin;
    }
    // A trip's search gets the cores to itself.
    if (routes->search &&
        (mode_of(routes->search) != routes->mode || routes->trip || has_stopped_elsewhere(viewer, routes->search)))
        bw_reach_job_destroy(&routes->search);
    if (routes->search && routes->search->done) {
        bw_reach_job_destroy(&routes->results[routes->mode]);
        routes->results[routes->mode] = routes->search;
        routes->search = NULL;
        viewer->ui.search.stale |= viewer->ui.panel == &bw_destinations_panel;
        viewer->platform.last_event = viewer->platform.now;
    }
    if (routes->mode && !routes->search && !routes->trip)
        start_wanted_search(viewer);
}

// A diamond on a post, which shows through walls. Its legend row is added once.
static void add_mark(bw_debug_draw *debug, const bw_camera *camera, bw_vec3 at, bw_legend_row kind)
{
    if (camera->orthographic && at.z > camera->eye.z)
        return;
    bw_vec3 top = bw_add(at, bw_up(camera->orthographic ? 0 : MARK_HEIGHT));
    float size = camera->orthographic ? camera->half_width / 50 : MARK_SIZE / 2;
    bw_vec3 up = bw_scale(camera->axes.up, size), left = bw_scale(camera->axes.left, size);
    const bw_dvec3 corners[] = {bw_to_dvec3(bw_add(top, up)), bw_to_dvec3(bw_add(top, left)),
                                bw_to_dvec3(bw_sub(top, up)), bw_to_dvec3(bw_sub(top, left))};
    bw_debug_polygon(debug, BW_DEBUG_TRIANGLES, corners, 4, kind.colour);
    bw_debug_polygon(debug, BW_DEBUG_XRAY_LINES, corners, 4, kind.colour);
    bw_debug_line(debug, BW_DEBUG_XRAY_LINES, at, top, kind.colour);
    if (!debug->legend.count || debug->legend.items[debug->legend.count - 1].colour != kind.colour)
        BW_PUSH(debug->legend, kind);
    bw_vec3 place = bw_camera_project(camera, bw_add(top, up));
    if (place.z > 0 && fabsf(place.x) <= 1 && fabsf(place.y) <= 1)
        BW_PUSH(debug->captions,
                (bw_caption){(1 + place.x) / 2, (1 - place.y) / 2, place.z, kind.colour, kind.meaning});
}

void bw_outline_times(bw_viewer *viewer, const bw_frame *frame)
{
    const bw_reach_job *job = viewer->routes.results[viewer->routes.mode];
    if (!job)
        return;
    const bw_bsp *bsp = &job->level->bsp;
    const bw_reach *reach = job->reach;
    bw_debug_draw *debug = &viewer->view.outline;
    bw_camera camera = bw_frame_camera(frame);
    bw_cull_view view = bw_cull_view_of(bsp, &camera, frame->snapshot.area_groups, frame->no_pvs || frame->overview);
    bw_floor_map_draw(&job->floor, bsp, &view, debug);
    if (job->goal.from_player) // from one start, any drop with no way back would count as a trap
        return;
    for (uint32_t i = 0; i < reach->trap_count; i++)
        add_mark(debug, &camera, reach->traps[i].origin, (bw_legend_row){BW_TRAP_COLOUR, "Trap"});
    for (uint32_t i = 0; i < reach->escape_count; i++)
        add_mark(debug, &camera, reach->escapes[i].origin, (bw_legend_row){BW_ESCAPE_COLOUR, "Escape"});
    for (uint32_t i = 0; job->goal.kind == BW_SEEK_FAULTS && !reach->partial && i < reach->item_count; i++)
        if (reach->items[i].node == BW_NONE && !reach->items[i].needs && !reach->items[i].in_solid)
            add_mark(debug, &camera, reach->items[i].origin, (bw_legend_row){NO_ROUTE_COLOUR, "No route found"});
}

static void describe_times(const bw_routes *routes, char *text, size_t size)
{
    const bw_reach_job *job = routes->results[routes->mode];
    const char *from = routes->mode == BW_TIMES_FROM_HERE ? "Time from here" : "Time from a spawn point";
    const char *partial = job && job->reach->partial ? " (partial)" : "";
    if (!job || routes->search)
        snprintf(text, size, "%s: %s...", from,
                 job && job->goal.kind == BW_SEEK_FLOOR ? "searching harder" : "searching");
    else if (!job->goal.from_player)
        snprintf(text, size, "%s: %u trap%s, %u escape%s%s", from, job->reach->trap_count,
                 bw_plural(job->reach->trap_count), job->reach->escape_count, bw_plural(job->reach->escape_count),
                 partial);
    else
        snprintf(text, size, "%s%s", from, job->reach->spot_count ? partial : ": no floor was found");
}

void bw_draw_route_cards(bw_viewer *viewer, bw_rect *room)
{
    bw_routes *routes = &viewer->routes;
    bw_widgets *widgets = &viewer->ui.widgets;
    if (routes->mode) {
        char text[128];
        describe_times(routes, text, sizeof text);
        bool has_buttons = !viewer->input.captured;
        bw_rect row = bw_draw_tool_card(widgets, room, has_buttons ? 690 : 380, BW_ROW);
        if (has_buttons && bw_tool_button(widgets, &row, "Close"))
            routes->mode = BW_TIMES_OFF;
        if (has_buttons && bw_tool_button(widgets, &row, "Take me to..."))
            bw_toggle_panel(viewer, &bw_destinations_panel);
        bool from_here = routes->mode == BW_TIMES_FROM_HERE;
        if (has_buttons && bw_tool_button(widgets, &row, from_here ? "From spawns" : "From here"))
            routes->mode = from_here ? BW_TIMES_FROM_SPAWNS : BW_TIMES_FROM_HERE;
        bw_canvas_text(widgets->canvas, row, has_buttons ? 0 : 0.5f, BW_PEN_BODY, bw_text_of(text));
    }
    bw_draw_trip_card(viewer, room);
}
