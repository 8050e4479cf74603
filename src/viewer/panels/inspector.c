// The inspector: the properties of what is under the free pointer, or else under the crosshair.
#include "inspect/instances.h"
#include "ui/property_card.h"
#include "viewer/viewer.h"

bool bw_inspector_is_on(const bw_viewer *viewer)
{
    return viewer->ui.inspector.open;
}

static bool is_showing(const bw_viewer *viewer)
{
    return viewer->ui.inspector.open && !viewer->ui.hidden && !viewer->ui.panel;
}

bool bw_inspects_pointer(const bw_viewer *viewer)
{
    return viewer->ui.inspector.open && viewer->ui.widgets.input.present && !bw_input_looking(&viewer->input);
}

void bw_toggle_inspector(bw_viewer *viewer)
{
    viewer->ui.inspector = (bw_inspector){.open = !is_showing(viewer)};
    viewer->ui.hidden = viewer->ui.hud.show_hint = false;
    bw_close_panel(viewer);
}

static bool is_same_thing(const bw_pick *a, const bw_pick *b)
{
    return a->surface == b->surface && a->placement.entity == b->placement.entity &&
           a->subject.first_convex == b->subject.first_convex;
}

// So that a teleporter says where it leads even while its trigger is not shown.
static uint32_t find_unseen_trigger(bw_scene *scene, const bw_frame *frame, bw_picks picks, float right, float up)
{
    const uint32_t triggers = 1U << BW_SHOW_TRIGGERS;
    if (frame->overlays & (triggers | 1U << BW_SHOW_ENTITIES))
        return BW_NONE;
    bw_overlays_prepare(scene->overlays, triggers);
    bw_pick_overlays(&picks, scene, frame, triggers, right, up);
    for (uint32_t i = 0; i < picks.count; i++)
        if (!picks.items[i].surface)
            return picks.items[i].placement.entity;
    return BW_NONE;
}

static void pick_again(bw_viewer *viewer)
{
    bw_inspector *inspector = &viewer->ui.inspector;
    bw_scene *scene = viewer->session->map.scene;
    bw_frame frame = bw_current_frame(viewer);
    frame.overview = NULL;
    float right = 0, up = 0;
    if (bw_inspects_pointer(viewer)) {
        right = 2 * viewer->ui.widgets.input.x / viewer->ui.canvas.width - 1;
        up = 1 - 2 * viewer->ui.widgets.input.y / viewer->ui.canvas.height;
    }
    bw_picks picks = bw_pick_at(scene, &frame, right, up);
    inspector->trigger = find_unseen_trigger(scene, &frame, picks, right, up);
    bw_pick_overlays(&picks, scene, &frame, frame.overlays, right, up);
    if (!picks.count || !inspector->picks.count || !is_same_thing(picks.items, inspector->picks.items))
        inspector->layer = inspector->page = 0;
    inspector->picks = picks;
}

// Keeps a pinned pick on its door or item as that moves.
static void follow_model(bw_viewer *viewer, bw_pick *pick)
{
    bw_frame frame = bw_current_frame(viewer);
    bw_model_instances instances = bw_list_model_instances(viewer->session->map.scene, &frame);
    for (uint32_t i = 1; i < instances.count; i++) {
        bw_placement now = instances.items[i].placement, then = pick->placement;
        if (now.entity != then.entity || now.model != then.model)
            continue;
        bw_vec3 local = bw_rotate_inverse(bw_angles_to_axes(then.angles), bw_sub(pick->point, then.origin));
        pick->point = bw_add(now.origin, bw_rotate(bw_angles_to_axes(now.angles), local));
        pick->placement = now;
    }
    free(instances.items);
}

// NULL if nothing is picked. It holds until the next call.
static const bw_pick *update_pick(bw_viewer *viewer)
{
    bw_inspector *inspector = &viewer->ui.inspector;
    bool is_held = inspector->pinned || (bw_inspects_pointer(viewer) && bw_pointer_is_covered(&viewer->ui.widgets));
    if (!is_held)
        pick_again(viewer);
    if (!inspector->picks.count)
        return NULL;
    inspector->layer %= inspector->picks.count;
    bw_pick *pick = &inspector->picks.items[inspector->layer];
    if (is_held && pick->surface)
        follow_model(viewer, pick);
    return pick;
}

bool bw_inspector_handle(bw_viewer *viewer, const SDL_Event *event)
{
    bw_inspector *inspector = &viewer->ui.inspector;
    if (!viewer->session || !is_showing(viewer) || bw_pressed_key(event) != BW_KEY_MOUSE + SDL_BUTTON_LEFT)
        return false;
    // A double click keeps the click's usual meaning.
    if (event->button.clicks > 1 && !viewer->input.captured) {
        inspector->pinned = false;
        return false;
    }
    bool was_pinned = inspector->pinned;
    bw_pick earlier = inspector->picks.items[0];
    pick_again(viewer);
    inspector->pinned = inspector->picks.count &&
                        !(was_pinned && (viewer->input.captured || is_same_thing(&earlier, inspector->picks.items)));
    return true;
}

void bw_go_to_entity(bw_viewer *viewer, uint32_t entity)
{
    const bw_level *level = viewer->session->map.level;
    const bw_entity *keys = &bw_all_entities(level)->items[entity];
    if (keys->model != BW_NONE || bw_entity_value(keys, "origin"))
        bw_controller_teleport(&viewer->controller, bw_view_of_entity(level, keys));
    viewer->ui.inspector =
        (bw_inspector){.open = true, .pinned = true, .picks = {{bw_pick_of_entity(entity)}, 1}, .trigger = BW_NONE};
    viewer->ui.hidden = viewer->ui.hud.show_hint = false;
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

static bw_properties describe(bw_viewer *viewer, const bw_pick *pick)
{
    return bw_properties_of(viewer->session->map.scene, pick, viewer->ui.inspector.trigger,
                            &viewer->session->thumbnails);
}

void bw_copy_properties(bw_viewer *viewer)
{
    const bw_pick *picked = update_pick(viewer);
    if (!picked) {
        bw_show_toast(viewer, "Nothing is drawn there");
        return;
    }
    bw_properties properties = describe(viewer, picked);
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
    const bw_pick *picked = update_pick(viewer);
    bw_frame frame = bw_current_frame(viewer);
    if (picked)
        bw_debug_pick_outline(&viewer->view.outline, viewer->session->map.scene, &frame, picked);
}

void bw_draw_inspector(bw_viewer *viewer, bw_rect *room)
{
    bw_inspector *inspector = &viewer->ui.inspector;
    bw_properties properties = {0};
    if (inspector->picks.count)
        properties = describe(viewer, &inspector->picks.items[inspector->layer % inspector->picks.count]);
    const bw_bindings *keys = &viewer->settings.bindings;
    bw_key_name copy = bw_action_key(keys, "copy_facts"), more = bw_action_key(keys, "inspect_more");
    bw_key_name behind = bw_action_key(keys, "inspect_behind");
    bw_property_card card = {&properties,
                             inspector->page,
                             inspector->layer,
                             inspector->picks.count,
                             copy.text,
                             more.text,
                             behind.text,
                             .pinned = inspector->pinned,
                             .with_pointer = !bw_input_looking(&viewer->input)};
    bw_card_click click = bw_draw_property_card(&viewer->ui.widgets, room, &card);
    bw_properties_free(&properties);
    switch (click.part) {
    case BW_CARD_LINK:
        bw_go_to_entity(viewer, click.entity);
        break;
    case BW_CARD_PAGE:
        bw_inspect_more(viewer);
        break;
    case BW_CARD_LAYER:
        bw_inspect_behind(viewer);
        break;
    case BW_CARD_COPY:
        bw_copy_properties(viewer);
        break;
    case BW_CARD_PIN:
        inspector->pinned = !inspector->pinned;
        break;
    case BW_CARD_CLOSE:
        bw_toggle_inspector(viewer);
        break;
    case BW_CARD_NOTHING:
        break;
    }
}
