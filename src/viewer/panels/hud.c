// What the overlay says about the level and the walker.
#include "viewer/viewer.h"

#include "ui/captions.h"

bw_key_name bw_window_key(const bw_viewer *window, const char *action)
{
    bw_key_name name;
    bw_describe_keys(&window->settings.bindings, bw_find_action(bw_text_of(action)), false, name.text,
                     sizeof name.text);
    name.text[strcspn(name.text, " ")] = '\0';
    return name;
}

static const char *activity_of(const bw_walker *walker)
{
    bw_player_state player = bw_game_player(walker->game);
    return walker->rules.noclip     ? "flying"
           : walker->pinned         ? "holding still"
           : player.water_level > 1 ? "swimming"
           : player.crouched        ? "crouching"
                                    : "walking";
}

// Adding 0 turns -0 into 0.
static float whole(float value)
{
    return roundf(value) + 0.0f;
}

static void draw_status(bw_viewer *window, bw_rect *room)
{
    const bw_visit *visit = window->visit;
    bw_vec3 eye = window->walker.view.eye;
    bw_labels labels = {0};
    bw_labels_add(&labels, BW_PEN_STRONG, "%s", visit->level->name);
    if (visit->warnings)
        bw_labels_add(&labels, (bw_pen){BW_FONT_BODY, BW_COLOUR_WARNING}, "%u warning%s", visit->warnings,
                      bw_plural(visit->warnings));
    const char *location = bw_location_at(visit->level->places, eye);
    if (location)
        bw_labels_add(&labels, BW_PEN_BODY, "%s", location);
    if (window->counts.area >= 0)
        bw_labels_add(&labels, BW_PEN_QUIET, "area %d", window->counts.area);
    else
        bw_labels_add(&labels, BW_PEN_QUIET, "%s", window->counts.cluster < 0 ? "outside" : "no area");
    bw_labels_add(&labels, BW_PEN_QUIET, "%s", activity_of(&window->walker));
    bw_labels_add(&labels, BW_PEN_FIGURES, "%.0f %.0f %.0f", whole(eye.x), whole(eye.y), whole(eye.z));
    bw_labels_add(&labels, (bw_pen){BW_FONT_MONO, BW_COLOUR_QUIET}, "%.0f ms",
                  bw_frame_times_mean(&window->frame_times));
    bw_key_name help = bw_window_key(window, "help");
    bw_draw_status(&window->canvas, room, &labels, (bw_key_tip){help.text, "keys"});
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

static void draw_statistics(bw_viewer *window, bw_rect *room)
{
    bw_view view = window->walker.view;
    bw_vec3 velocity = bw_game_player(window->walker.game).velocity;
    bw_frame_stats counts = window->counts;
    bw_labels rows = {0};
    ADD_ROW(&rows, "Eye", "%.1f %.1f %.1f", view.eye.x, view.eye.y, view.eye.z);
    ADD_ROW(&rows, "Pitch, yaw", "%.1f %.1f", view.pitch, view.yaw);
    ADD_ROW(&rows, "Speed", "%.0f", hypotf(velocity.x, velocity.y));
    ADD_ROW(&rows, "Leaf", "%u", counts.leaf);
    add_index(&rows, "Cluster", counts.cluster);
    add_index(&rows, "Area", counts.area);
    ADD_ROW(&rows, "Faces drawn", "%u of %u", counts.faces_drawn, counts.faces_total);
    ADD_ROW(&rows, "Triangles", "%u", counts.triangles_drawn);
    ADD_ROW(&rows, "Draw calls", "%u", counts.draw_calls);
    bw_draw_statistics(&window->canvas, room, &window->frame_times, &rows);
    free(rows.items);
}

static void draw_badges(bw_viewer *window, bw_rect *room)
{
    const bw_frame *frame = &window->frame;
    const bw_rules *rules = &window->walker.rules;
    const bw_pen frozen = {BW_FONT_BODY, BW_COLOUR_FROZEN}, changed = {BW_FONT_BODY, BW_COLOUR_ACCENT};
    bw_labels badges = {0};
    if (frame->frozen)
        bw_labels_add(&badges, frozen, "PVS frozen");
    if (window->walker.time_frozen)
        bw_labels_add(&badges, frozen, "Time frozen");
    if (rules->noclip)
        bw_labels_add(&badges, changed, "Noclip");
    if (rules->body != BW_BODY_BOX)
        bw_labels_add(&badges, changed, "Body: %s", bw_body_names[rules->body]);
    if (frame->mode != BW_MODE_LIT)
        bw_labels_add(&badges, changed, "Mode: %s", bw_mode_names[frame->mode]);
    if (frame->mode == BW_MODE_PAINTER)
        bw_labels_add(&badges, changed, "%u of %u painted", window->counts.polygons_painted,
                      window->counts.polygons_in_order);
    if (frame->exact_blend)
        bw_labels_add(&badges, changed, "Blend: exact");
    if (frame->wireframe != BW_WIREFRAME_OFF)
        bw_labels_add(&badges, changed, "Wireframe: %s", bw_wireframe_names[frame->wireframe]);
    if (frame->no_pvs)
        bw_labels_add(&badges, changed, "No PVS");
    if (frame->no_entities)
        bw_labels_add(&badges, changed, "No entities");
    bw_draw_badges(&window->canvas, room, &badges);
    free(badges.items);
}

static void draw_hint(bw_viewer *window, bw_rect *room)
{
    bw_key_name capture = bw_window_key(window, "capture"), release = bw_window_key(window, "release");
    bw_key_name jump = bw_window_key(window, "jump"), noclip = bw_window_key(window, "noclip");
    char *moves = bw_format("%s %s %s %s", bw_window_key(window, "forward").text, bw_window_key(window, "left").text,
                            bw_window_key(window, "back").text, bw_window_key(window, "right").text);
    const bw_key_tip tips[] = {
        window->input.captured ? (bw_key_tip){release.text, "free the mouse"}
                               : (bw_key_tip){capture.text, "look around"},
        {moves, "walk"},
        {jump.text, "jump"},
        {noclip.text, "fly"},
    };
    bw_draw_hint(&window->canvas, room, tips, BW_COUNT(tips));
    free(moves);
}

static void draw_loading(bw_viewer *window, bw_rect *room)
{
    bw_frame_stats counts = window->counts;
    bw_labels labels = {0};
    if (window->arriving) {
        bw_labels_add(&labels, BW_PEN_BODY, "Loading %.*s",
                      BW_TEXT_ARGS(bw_path_base(bw_text_of(window->arriving->map))));
        bw_draw_progress(&window->canvas, room, labels.items->text, -1, window->now);
    } else if (window->visit && !window->visit->summed_up && counts.images_pending) {
        uint32_t ready = counts.images_total - counts.images_pending;
        bw_labels_add(&labels, BW_PEN_BODY, "Images: %u of %u", ready, counts.images_total);
        bw_draw_progress(&window->canvas, room, labels.items->text, (float)ready / (float)counts.images_total, 0);
    }
    free(labels.items);
}

void bw_window_draw_fault(bw_viewer *window, bw_rect *room)
{
    if (window->fault)
        bw_draw_fault(&window->canvas, room, "Showing the last good version", window->fault);
}

void bw_window_fill_canvas(bw_viewer *window)
{
    bw_canvas *canvas = &window->canvas;
    bw_rect room = bw_screen_rect(canvas);
    if (!window->visit) {
        room.height = room.height / 2 + BW_LINE;
        draw_loading(window, &room);
        return;
    }
    if (!window->hides_overlay && !window->panel) {
        const bw_debug_draw *sketch = bw_renderer_debug_draw(window->visit->renderer);
        bw_draw_captions(canvas, sketch);
        draw_status(window, &room);
        bw_window_draw_fault(window, &room);
        bw_rect corners = room;
        if (window->shows_statistics)
            draw_statistics(window, &corners);
        draw_badges(window, &corners);
        if (window->inspector.open)
            bw_window_draw_inspector(window, &corners);
        bw_draw_legend(canvas, corners, sketch);
        if (window->shows_hint)
            draw_hint(window, &room);
        if (bw_input_looking(&window->input) || window->inspector.open)
            bw_draw_crosshair(canvas);
        draw_loading(window, &room);
    }
    if (window->panel)
        window->panel->draw(window);
    bw_draw_toasts(canvas, &room, &window->toasts, window->now);
}
