// The items that can be searched for, and what choosing each does.
#include "app/report.h"
#include "app/view_options.h"
#include "game/items.h"
#include "inspect/material_view.h"
#include "viewer/places.h"
#include "viewer/viewer.h"

/// Kinds of item. The values below these are those of bw_place_kind.
enum { BOOKMARK = BW_PLACE_KINDS, MATERIAL, FINDING, HOTSPOT, ENTITY, COMMAND };
enum { MAX_PLACES_OF_A_KIND = 8192 };

static void list_places(bw_search_list *search, const bw_places *places, bw_place_kind kind)
{
    for (uint32_t i = 0; i < BW_MIN(bw_place_count(places, kind), MAX_PLACES_OF_A_KIND); i++) {
        char *name = bw_place_name(places, (bw_place){kind, i}), *detail = bw_format("--goto \"%s\"", name);
        bw_search_box_add(&search->box,
                          (bw_search_item){name, bw_place_kind_names[kind], detail, .kind = kind, .number = i,
                                           .only_for = kind == BW_PLACE_CLUSTER ? "clus" : NULL});
        free(detail);
        free(name);
    }
}

static void list_bookmarks(bw_search_list *search, const char *map, bw_notes *notes)
{
    search->bookmarks = bw_bookmarks_read(map, notes);
    for (uint32_t i = 0; i < search->bookmarks.count; i++) {
        const bw_bookmark *bookmark = &search->bookmarks.items[i];
        char *name = bw_format("View %s", bookmark->name), *view = bw_format_view(bookmark->view);
        bw_search_box_add(&search->box, (bw_search_item){name, "bookmark", view, .kind = BOOKMARK, .number = i});
        free(view);
        free(name);
    }
}

// A material's batches are adjacent.
static void list_materials(bw_search_list *search, const bw_scene *scene)
{
    for (uint32_t first = 0, end = 0; first < scene->batches.count; first = end) {
        const bw_material *material = scene->batches.items[first].material.key.material;
        uint32_t count = 0;
        while (end < scene->batches.count && scene->batches.items[end].material.key.material == material)
            count += scene->batches.items[end++].surface_count;
        bw_buffer detail = {0};
        bw_buffer_print(&detail, "On %u surface%s. ", count, bw_plural(count));
        if (material->definition_count) {
            char *script = bw_file_describe(material->definitions->script);
            bw_buffer_print(&detail, "Defined in %s:%u", script, material->definitions->line);
            free(script);
        }
        bw_search_box_add(&search->box, (bw_search_item){material->name, "material", detail.items, .kind = MATERIAL,
                                                         .number = first});
        free(detail.items);
    }
}

// An item that is in play is listed as a place, by its class.
static void list_entities(bw_search_list *search, const bw_entities *entities)
{
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        const char *name = bw_entity_value(entity, "targetname");
        if (!name && bw_item_kind_of(entity) != BW_NOT_AN_ITEM && bw_entity_in_play(entity))
            continue;
        char *text = name ? bw_format("%s \"%s\"", entity->class_name, name) : bw_format("%s", entity->class_name);
        bw_buffer detail = {0};
        bw_buffer_print(&detail, "Entity %u%s", i, bw_entity_in_play(entity) ? "" : ", not in this mode of play");
        for (uint32_t k = 0; k < entity->pair_count; k++)
            if (entity->pairs[k].value != entity->class_name)
                bw_buffer_print(&detail, "; %s %s", entity->pairs[k].key, entity->pairs[k].value);
        bw_search_box_add(&search->box, (bw_search_item){text, "entity", detail.items, .kind = ENTITY, .number = i});
        free(detail.items);
        free(text);
    }
}

static void list_commands(bw_search_list *search, const bw_bindings *bindings)
{
    for (uint32_t i = 0; i < bw_action_count; i++) {
        const bw_action *action = &bw_actions[i];
        if (action->hold || action->run_numbered)
            continue;
        bw_key_name key = bw_action_key(bindings, action->name);
        char *detail = bw_format("%s. Key: %s", action->group, *key.text ? key.text : "none");
        bw_search_box_add(&search->box,
                          (bw_search_item){action->text, "command", detail, .kind = COMMAND, .number = i});
        free(detail);
    }
}

void bw_list_findings(bw_search_list *search, bw_session *session)
{
    const bw_colour colours[] = {
        [BW_NOTE] = BW_COLOUR_QUIET, [BW_WARNING] = BW_COLOUR_WARNING, [BW_ERROR] = BW_COLOUR_ERROR};
    bw_session_start_check(session);
    for (uint32_t i = 0; !session->check_thread && i < session->findings.count; i++) {
        const bw_finding *finding = &session->findings.items[i];
        char *tag = bw_format("%s: %s", bw_severity_name(finding->severity), finding->code);
        bw_search_box_add(&search->box, (bw_search_item){finding->subject, tag, finding->message,
                                                         colours[finding->severity], .kind = FINDING, .number = i});
        free(tag);
    }
    for (uint32_t i = 0; !session->check_thread && i < session->hotspots.count; i++) {
        char *name = bw_format("Hotspot %u: %u triangles", i + 1, session->hotspots.items[i].triangles);
        bw_search_box_add(&search->box,
                          (bw_search_item){name, "hotspot", "One of the places to stand from which most is drawn.",
                                           .kind = HOTSPOT, .number = i});
        free(name);
    }
}

void bw_list_everything(bw_viewer *viewer)
{
    static const bw_place_kind kinds[] = {BW_PLACE_LOCATION, BW_PLACE_ITEM, BW_PLACE_SPAWN, BW_PLACE_AREA};
    bw_search_list *search = &viewer->ui.search;
    const bw_loaded_map *map = &viewer->session->map;
    list_bookmarks(search, map->level->name, viewer->notes);
    for (size_t i = 0; i < BW_COUNT(kinds); i++)
        list_places(search, map->level->places, kinds[i]);
    list_commands(search, &viewer->settings.bindings);
    list_entities(search, bw_all_entities(map->level));
    list_materials(search, map->scene);
    list_places(search, map->level->places, BW_PLACE_CLUSTER);
    // Last, so that the rows stay where they are when the check ends.
    bw_list_findings(search, viewer->session);
}

void bw_search_clear(bw_search_list *search)
{
    bw_search_box_clear(&search->box);
    free(search->bookmarks.items);
    search->bookmarks = (bw_bookmarks){0};
}

static void go_to_material(bw_viewer *viewer, uint32_t batch)
{
    const bw_material *material = viewer->session->map.scene->batches.items[batch].material.key.material;
    bw_frame frame = bw_current_frame(viewer);
    bw_view view;
    bool found = bw_view_of_material(viewer->session->map.scene, &frame, material, &view);
    if (found)
        bw_controller_teleport(&viewer->controller, view);
    bw_show_toast(viewer, "%s%s", material->name, found ? "" : " is on nothing that is drawn now");
}

void bw_run_search_item(bw_viewer *viewer, bw_search_item item)
{
    const bw_session *session = viewer->session;
    bw_error error;
    switch (item.kind) {
    case BOOKMARK:
        bw_controller_teleport(&viewer->controller, viewer->ui.search.bookmarks.items[item.number].view);
        break;
    case MATERIAL:
        go_to_material(viewer, item.number);
        break;
    case FINDING:
        if (session->findings.items[item.number].has_view)
            bw_controller_teleport(&viewer->controller, session->findings.items[item.number].view);
        viewer->ui.toasts.count = 0;
        bw_show_message(viewer, session->findings.items[item.number].severity, "%s%s", item.detail,
                        session->findings.items[item.number].has_view ? "" : " (there is no place to go to)");
        break;
    case HOTSPOT:
        bw_controller_teleport(&viewer->controller, session->hotspots.items[item.number].view);
        bw_show_toast(viewer, "%s", item.text);
        break;
    case ENTITY:
        bw_go_to_entity(viewer, item.number);
        break;
    case COMMAND:
        bw_run_action(viewer, &bw_actions[item.number], 0);
        break;
    default:
        if (!bw_go_to_place(viewer, (bw_place){item.kind, item.number}, &error))
            bw_show_toast(viewer, "%s", error.message);
    }
}
