// The HUD: status line, statistics, badges, hints and loading progress.
#include "viewer/viewer.h"

#include "ui/captions.h"

static const char *movement_name(const bw_controller *controller)
{
    bw_player_state player = bw_game_player(controller->game);
    return controller->rules.noclip ? "flying"
           : controller->pinned     ? "holding still"
           : player.water_level > 1 ? "swimming"
           : player.crouched        ? "crouching"
                                    : "walking";
}

// Adding 0 turns -0 into 0.
static float rounded(float value)
{
    return roundf(value) + 0.0f;
}

static void draw_status(bw_viewer *viewer, bw_rect *room)
{
    const bw_session *session = viewer->session;
    bw_vec3 eye = viewer->controller.view.eye;
    bw_labels labels = {0};
    bw_labels_add(&labels, BW_PEN_STRONG, "%s", session->map.level->name);
    if (session->warnings)
        bw_labels_add(&labels, (bw_pen){BW_FONT_BODY, BW_COLOUR_WARNING}, "%u warning%s", session->warnings,
                      bw_plural(session->warnings));
    const char *location = bw_location_at(session->map.level->places, eye);
    if (location)
        bw_labels_add(&labels, BW_PEN_BODY, "%s", location);
    if (viewer->view.stats.area < 0)
        bw_labels_add(&labels, BW_PEN_QUIET, "%s", viewer->view.stats.cluster < 0 ? "outside" : "no area");
    else if (session->map.level->bsp.area_count > 1)
        bw_labels_add(&labels, BW_PEN_QUIET, "area %d", viewer->view.stats.area);
    bw_labels_add(&labels, BW_PEN_QUIET, "%s", movement_name(&viewer->controller));
    bw_labels_add(&labels, BW_PEN_FIGURES, "%.0f %.0f %.0f", rounded(eye.x), rounded(eye.y), rounded(eye.z));
    bw_labels_add(&labels, (bw_pen){BW_FONT_MONO, BW_COLOUR_QUIET}, "%.0f ms",
                  bw_frame_times_mean(&viewer->ui.hud.frame_times));
    bw_key_name key = bw_action_key(&viewer->settings.bindings, viewer->input.captured ? "release" : "help");
    bw_draw_status(&viewer->ui.canvas, room, &labels, (bw_key_tip){key.text, viewer->input.captured ? "menu" : "keys"});
    free(labels.items);
}

#define ADD_ROW(rows, name, ...) \
    (bw_labels_add(rows, BW_PEN_QUIET, "%s", name), bw_labels_add(rows, BW_PEN_FIGURES, __VA_ARGS__))

// Leaves that are solid or outside the level have no cluster or area.
static void add_index(bw_labels *rows, const char *name, int32_t index)
{
    if (index < 0)
        ADD_ROW(rows, name, "none");
    else
        ADD_ROW(rows, name, "%d", index);
}

static void draw_statistics(bw_viewer *viewer, bw_rect *room)
{
    bw_view view = viewer->controller.view;
    bw_vec3 velocity = bw_game_player(viewer->controller.game).velocity;
    bw_frame_stats stats = viewer->view.stats;
    bw_labels rows = {0};
    ADD_ROW(&rows, "Eye", "%.1f %.1f %.1f", view.eye.x, view.eye.y, view.eye.z);
    ADD_ROW(&rows, "Pitch, yaw", "%.1f %.1f", view.pitch, view.yaw);
    ADD_ROW(&rows, "Speed", "%.0f", hypotf(velocity.x, velocity.y));
    ADD_ROW(&rows, "Leaf", "%u", stats.leaf);
    add_index(&rows, "Cluster", stats.cluster);
    add_index(&rows, "Area", stats.area);
    ADD_ROW(&rows, "Faces in the map", "%u", stats.faces_total);
    ADD_ROW(&rows, "Faces drawn", "%u", stats.faces_drawn);
    ADD_ROW(&rows, "Triangles", "%u", stats.triangles_drawn);
    ADD_ROW(&rows, "Draw calls", "%u", stats.draw_calls);
    bw_draw_statistics(&viewer->ui.canvas, room, &viewer->ui.hud.frame_times, &rows);
    free(rows.items);
}

static void draw_badges(bw_viewer *viewer, bw_rect *room)
{
    const bw_frame *frame = &viewer->view.frame;
    const bw_rules *rules = &viewer->controller.rules;
    const bw_pen frozen = {BW_FONT_BODY, BW_COLOUR_FROZEN}, changed = {BW_FONT_BODY, BW_COLOUR_ACCENT};
    bw_labels badges = {0};
    if (frame->frozen)
        bw_labels_add(&badges, frozen, "PVS frozen");
    if (viewer->controller.time_frozen)
        bw_labels_add(&badges, frozen, "Time frozen");
    if (rules->noclip)
        bw_labels_add(&badges, changed, "Noclip");
    if (rules->body != BW_BODY_BOX)
        bw_labels_add(&badges, changed, "Body: %s", bw_body_names[rules->body]);
    if (frame->mode != BW_MODE_LIT)
        bw_labels_add(&badges, changed, "Mode: %s", bw_mode_names[frame->mode]);
    if (frame->mode == BW_MODE_PAINTER)
        bw_labels_add(&badges, changed, "%u of %u painted", viewer->view.stats.polygons_painted,
                      viewer->view.stats.polygons_in_order);
    if (frame->exact_blend)
        bw_labels_add(&badges, changed, "Blend: exact");
    if (frame->wireframe != BW_WIREFRAME_OFF)
        bw_labels_add(&badges, changed, "Wireframe: %s", bw_wireframe_names[frame->wireframe]);
    if (viewer->loader.play_mode != BW_PLAY_FFA)
        bw_labels_add(&badges, changed, "Play: %s", bw_play_mode_title(viewer));
    if (frame->no_pvs)
        bw_labels_add(&badges, changed, "No PVS");
    if (frame->no_entities)
        bw_labels_add(&badges, changed, "No entities");
    bw_draw_badges(&viewer->ui.canvas, room, &badges);
    free(badges.items);
}

static void draw_hint(bw_viewer *viewer, bw_rect *room)
{
    const bw_bindings *keys = &viewer->settings.bindings;
    bw_key_name capture = bw_action_key(keys, "capture"), release = bw_action_key(keys, "release");
    bw_key_name jump = bw_action_key(keys, "jump"), noclip = bw_action_key(keys, "noclip");
    bw_key_name open = bw_action_key(keys, "open");
    char *moves = bw_format("%s %s %s %s", bw_action_key(keys, "forward").text, bw_action_key(keys, "left").text,
                            bw_action_key(keys, "back").text, bw_action_key(keys, "right").text);
    const bw_key_tip walking[] = {
        {release.text, "free the mouse"}, {moves, "walk"}, {jump.text, "jump"}, {noclip.text, "fly"}};
    const bw_key_tip pointing[] = {{open.text, "open a map, or drop one here"},
                                   {capture.text, "look around"},
                                   {release.text, "free the mouse"},
                                   {moves, "walk"}};
    bw_draw_hint(&viewer->ui.canvas, room, viewer->input.captured ? walking : pointing, BW_COUNT(walking));
    free(moves);
    // In a very small window the button would cover the middle, where a click is meant to capture the mouse.
    if (!viewer->input.captured && room->height > 5 * BW_ROW)
        bw_draw_tour_button(viewer, room);
}

static void draw_loading(bw_viewer *viewer, bw_rect *room)
{
    bw_frame_stats stats = viewer->view.stats;
    bw_labels labels = {0};
    if (viewer->loader.pending) {
        bw_labels_add(&labels, BW_PEN_BODY, "Loading %.*s",
                      BW_TEXT_ARGS(bw_path_base(bw_text_of(viewer->loader.pending->map_name))));
        bw_draw_progress(&viewer->ui.canvas, room, labels.items->text, -1, viewer->platform.now);
    } else if (viewer->session && !viewer->session->settled && stats.images_pending) {
        uint32_t ready = stats.images_total - stats.images_pending;
        bw_labels_add(&labels, BW_PEN_BODY, "Images: %u of %u", ready, stats.images_total);
        bw_draw_progress(&viewer->ui.canvas, room, labels.items->text, (float)ready / (float)stats.images_total, 0);
    }
    free(labels.items);
}

void bw_draw_reload_error(bw_viewer *viewer, bw_rect *room)
{
    if (viewer->loader.reload_error)
        bw_draw_error_banner(&viewer->ui.canvas, room, "Showing the last good version", viewer->loader.reload_error);
}

void bw_draw_hud(bw_viewer *viewer)
{
    bw_canvas *canvas = &viewer->ui.canvas;
    bw_rect room = bw_screen_rect(canvas);
    if (!viewer->session) {
        room.height = room.height / 2 + BW_LINE;
        draw_loading(viewer, &room);
        return;
    }
    if (!viewer->ui.hidden && !viewer->ui.panel) {
        const bw_debug_draw *debug = bw_renderer_debug_draw(viewer->session->map.renderer);
        bw_draw_captions(canvas, debug);
        draw_status(viewer, &room);
        bw_draw_reload_error(viewer, &room);
        bw_draw_leak_banner(viewer, &room);
        bw_draw_ruler(viewer, &room);
        bw_draw_trail(viewer, &room);
        bw_draw_route_cards(viewer, &room);
        bw_rect corners = room;
        if (viewer->ui.hud.show_stats)
            draw_statistics(viewer, &corners);
        draw_badges(viewer, &corners);
        if (viewer->ui.inspector.open)
            bw_draw_inspector(viewer, &corners);
        bw_draw_legend(canvas, corners, debug);
        if (viewer->ui.hud.show_hint)
            draw_hint(viewer, &room);
        if (bw_input_looking(&viewer->input) ||
            (viewer->ui.inspector.open && !viewer->ui.inspector.pinned && !bw_inspects_pointer(viewer)))
            bw_draw_crosshair(canvas);
        draw_loading(viewer, &room);
    }
    if (viewer->ui.panel)
        viewer->ui.panel->draw(viewer);
    bw_draw_toasts(canvas, &room, &viewer->ui.toasts, viewer->platform.now);
}
