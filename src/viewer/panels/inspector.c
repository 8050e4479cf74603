// The inspector. It is no panel, so that one can walk with it open.
#include "ui/property_card.h"
#include "viewer/viewer.h"

void bw_window_toggle_inspector(bw_viewer *window)
{
    window->inspector.open = !window->inspector.open || window->hides_overlay || window->panel;
    window->hides_overlay = window->shows_hint = false;
    bw_window_finish_panel(window);
}

// NULL if nothing is under the crosshair. It holds until the next call.
static const bw_pick *pick(bw_viewer *window)
{
    bw_inspector *inspector = &window->inspector;
    const bw_surface *earlier = inspector->picks.count ? inspector->picks.items->surface : NULL;
    bw_frame frame = bw_window_frame(window);
    frame.overview = NULL;
    inspector->picks = bw_pick_at(window->visit->scene, &frame, 0, 0);
    if (!inspector->picks.count || inspector->picks.items->surface != earlier)
        inspector->layer = inspector->page = 0;
    if (!inspector->picks.count)
        return NULL;
    inspector->layer %= inspector->picks.count;
    return &inspector->picks.items[inspector->layer];
}

void bw_window_inspect_behind(bw_viewer *window)
{
    window->inspector.layer += window->inspector.open;
    window->inspector.page = 0;
    window->inspector.open = true;
}

void bw_window_inspect_more(bw_viewer *window)
{
    window->inspector.page++;
}

void bw_window_copy_facts(bw_viewer *window)
{
    const bw_pick *picked = pick(window);
    if (!picked) {
        bw_window_toast(window, "Nothing is drawn there");
        return;
    }
    bw_properties facts = bw_properties_of(window->visit->scene, picked, &window->visit->thumbnails);
    char *text = bw_properties_text(&facts);
    fputs(text, stderr);
    if (SDL_SetClipboardText(text) == 0)
        bw_window_toast(window, "Copied the facts of %s", facts.list.items->value);
    else
        bw_window_tell(window, BW_ERROR, "cannot copy: %s", SDL_GetError());
    free(text);
    bw_properties_free(&facts);
}

void bw_window_mark_inspected(bw_viewer *window)
{
    const bw_pick *picked = pick(window);
    bw_frame frame = bw_window_frame(window);
    if (picked)
        bw_debug_pick_outline(&window->marks, window->visit->scene, &frame, picked);
}

void bw_window_draw_inspector(bw_viewer *window, bw_rect *room)
{
    const bw_inspector *inspector = &window->inspector;
    bw_properties facts = {0};
    if (inspector->picks.count)
        facts = bw_properties_of(window->visit->scene, &inspector->picks.items[inspector->layer],
                                 &window->visit->thumbnails);
    bw_key_name copy = bw_window_key(window, "copy_facts"), more = bw_window_key(window, "inspect_more");
    bw_key_name behind = bw_window_key(window, "inspect_behind");
    bw_draw_fact_card(&window->canvas, room,
                      &(bw_fact_card){&facts, inspector->page, inspector->layer, inspector->picks.count, copy.text,
                                      more.text, behind.text});
    bw_properties_free(&facts);
}
