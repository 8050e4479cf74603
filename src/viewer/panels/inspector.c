// The inspector: the properties of the surface under the crosshair.
#include "ui/property_card.h"
#include "viewer/viewer.h"

void bw_toggle_inspector(bw_viewer *viewer)
{
    viewer->ui.inspector.open = !viewer->ui.inspector.open || viewer->ui.hidden || viewer->ui.panel;
    viewer->ui.hidden = viewer->ui.hud.show_hint = false;
    bw_close_panel(viewer);
}

// NULL if nothing is under the crosshair. It holds until the next call.
static const bw_pick *pick(bw_viewer *viewer)
{
    bw_inspector *inspector = &viewer->ui.inspector;
    const bw_surface *earlier = inspector->picks.count ? inspector->picks.items->surface : NULL;
    bw_frame frame = bw_current_frame(viewer);
    frame.overview = NULL;
    inspector->picks = bw_pick_at(viewer->session->map.scene, &frame, 0, 0);
    if (!inspector->picks.count || inspector->picks.items->surface != earlier)
        inspector->layer = inspector->page = 0;
    if (!inspector->picks.count)
        return NULL;
    inspector->layer %= inspector->picks.count;
    return &inspector->picks.items[inspector->layer];
}

void bw_inspect_behind(bw_viewer *viewer)
{
    viewer->ui.inspector.layer += viewer->ui.inspector.open;
    viewer->ui.inspector.page = 0;
    viewer->ui.inspector.open = true;
}

void bw_inspect_more(bw_viewer *viewer)
{
    viewer->ui.inspector.page++;
}

void bw_copy_properties(bw_viewer *viewer)
{
    const bw_pick *picked = pick(viewer);
    if (!picked) {
        bw_show_toast(viewer, "Nothing is drawn there");
        return;
    }
    bw_properties properties =
        bw_properties_of(viewer->session->map.scene, picked, BW_NONE, &viewer->session->thumbnails);
    char *text = bw_properties_text(&properties);
    fputs(text, stderr);
    if (SDL_SetClipboardText(text) == 0)
        bw_show_toast(viewer, "Copied the facts of %s", properties.list.items->value);
    else
        bw_show_message(viewer, BW_ERROR, "cannot copy: %s", SDL_GetError());
    free(text);
    bw_properties_free(&properties);
}

void bw_outline_inspected(bw_viewer *viewer)
{
    const bw_pick *picked = pick(viewer);
    bw_frame frame = bw_current_frame(viewer);
    if (picked)
        bw_debug_pick_outline(&viewer->view.outline, viewer->session->map.scene, &frame, picked);
}

void bw_draw_inspector(bw_viewer *viewer, bw_rect *room)
{
    const bw_inspector *inspector = &viewer->ui.inspector;
    bw_properties properties = {0};
    if (inspector->picks.count)
        properties = bw_properties_of(viewer->session->map.scene, &inspector->picks.items[inspector->layer], BW_NONE,
                                      &viewer->session->thumbnails);
    const bw_bindings *keys = &viewer->settings.bindings;
    bw_key_name copy = bw_action_key(keys, "copy_facts"), more = bw_action_key(keys, "inspect_more");
    bw_key_name behind = bw_action_key(keys, "inspect_behind");
    bw_draw_property_card(&viewer->ui.canvas, room,
                          &(bw_property_card){&properties, inspector->page, inspector->layer, inspector->picks.count,
                                              copy.text, more.text, behind.text});
    bw_properties_free(&properties);
}
