// The banner of a .map that leaks.
#include "viewer/viewer.h"

void bw_go_to_leak(bw_viewer *viewer)
{
    const bw_level *level = viewer->session->map.level;
    if (!level->leak.count) {
        bw_show_toast(viewer, "%s",
                      level->sources.entities.count ? "This map is sealed" : "Only a .map can show a leak");
        return;
    }
    bw_close_panel(viewer);
    // The line ends in the void, where there is no floor.
    bw_controller_arrive(&viewer->controller, (bw_destination){bw_view_of_leak(level), .flying = true});
    bw_show_toast(viewer, "Fly along the red line to the hole");
}

void bw_draw_leak_banner(bw_viewer *viewer, bw_rect *room)
{
    if (!viewer->session->map.level->leak.count)
        return;
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_text title = bw_text_of("This map leaks");
    bw_key_name key = bw_action_key(&viewer->settings.bindings, "leak");
    const char *label = "Go to the leak";
    float title_width = bw_canvas_measure(widgets->canvas, BW_FONT_BOLD, title) + BW_PADDING;
    float button_width = bw_button_width(widgets, label), key_width = bw_measure_keys(widgets->canvas, key.text);
    bw_rect card = bw_rect_take_top(room, BW_ROW + 2 * BW_GAP);
    bw_rect_take_top(room, BW_GAP);
    card = bw_rect_centred(card, title_width + button_width + BW_GAP + key_width + 2 * BW_PADDING, card.height);
    bw_canvas_box(widgets->canvas, card, BW_RADIUS, BW_COLOUR_PANEL);
    bw_cover(widgets, card);
    card = bw_rect_inset(card, BW_PADDING, BW_GAP);
    bw_canvas_text(widgets->canvas, bw_rect_take_left(&card, title_width), 0, (bw_pen){BW_FONT_BOLD, BW_COLOUR_ERROR},
                   title);
    if (bw_button(widgets, bw_rect_take_left(&card, button_width), label))
        bw_go_to_leak(viewer);
    bw_rect_take_left(&card, BW_GAP);
    card.width += BW_GAP;
    bw_draw_keys(widgets->canvas, card, key.text);
}
