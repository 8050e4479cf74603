// What can be searched for, and what choosing it does.
#include "app/bookmarks.h"
#include "app/load.h"
#include "app/report.h"
#include "app/view_options.h"
#include "inspect/material_view.h"
#include "viewer/viewer.h"

/// A choice of a lower kind than these is a place of that kind.
enum { BOOKMARK = BW_PLACE_KINDS, MATERIAL, FINDING, HOTSPOT, COMMAND, MAP };
enum { MAX_PLACES_OF_A_KIND = 8192 };

static void list_places(bw_viewer *window, bw_place_kind kind)
{
    const bw_places *places = window->visit->level->places;
    for (uint32_t i = 0; i < BW_MIN(bw_place_count(places, kind), MAX_PLACES_OF_A_KIND); i++) {
        char *name = bw_place_name(places, (bw_place){kind, i}), *detail = bw_format("--goto \"%s\"", name);
        bw_finder_add(&window->finder,
                      (bw_search_item){name, bw_place_kind_names[kind], detail, .kind = kind, .number = i});
        free(detail);
        free(name);
    }
}

static void list_bookmarks(bw_viewer *window)
{
    free(window->bookmarks.items);
    window->bookmarks = bw_bookmarks_read(window->visit->level->name, window->notes);
    for (uint32_t i = 0; i < window->bookmarks.count; i++) {
        const bw_bookmark *bookmark = &window->bookmarks.items[i];
        char *name = bw_format("View %s", bookmark->name), *view = bw_format_view(bookmark->view);
        bw_finder_add(&window->finder, (bw_search_item){name, "bookmark", view, .kind = BOOKMARK, .number = i});
        free(view);
        free(name);
    }
}

// A material's batches are neighbours.
static void list_materials(bw_viewer *window)
{
    const bw_scene *scene = window->visit->scene;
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
        bw_finder_add(&window->finder,
                      (bw_search_item){material->name, "material", detail.items, .kind = MATERIAL, .number = first});
        free(detail.items);
    }
}

static void list_commands(bw_viewer *window)
{
    for (uint32_t i = 0; i < bw_action_count; i++) {
        const bw_action *action = &bw_actions[i];
        if (!action->run)
            continue;
        bw_key_name key = bw_window_key(window, action->name);
        char *detail = bw_format("%s. Key: %s", action->group, *key.text ? key.text : "none");
        bw_finder_add(&window->finder, (bw_search_item){action->text, "command", detail, .kind = COMMAND, .number = i});
        free(detail);
    }
}

void bw_list_findings(bw_viewer *window)
{
    const bw_colour colours[] = {
        [BW_NOTE] = BW_COLOUR_QUIET, [BW_WARNING] = BW_COLOUR_WARNING, [BW_ERROR] = BW_COLOUR_ERROR};
    bw_visit *visit = window->visit;
    bw_visit_check(visit);
    for (uint32_t i = 0; !visit->checking && i < visit->findings.count; i++) {
        const bw_finding *finding = &visit->findings.items[i];
        char *tag = bw_format("%s: %s", bw_severity_name(finding->severity), finding->code);
        bw_finder_add(&window->finder, (bw_search_item){finding->subject, tag, finding->message,
                                                        colours[finding->severity], FINDING, i});
        free(tag);
    }
    for (uint32_t i = 0; !visit->checking && i < visit->hotspots.count; i++) {
        char *name = bw_format("Hotspot %u: %u triangles", i + 1, visit->hotspots.items[i].triangles);
        bw_finder_add(&window->finder,
                      (bw_search_item){name, "hotspot", "One of the places to stand from which most is drawn.",
                                       .kind = HOTSPOT, .number = i});
        free(name);
    }
}

void bw_list_everything(bw_viewer *window)
{
    static const bw_place_kind kinds[] = {BW_PLACE_LOCATION, BW_PLACE_ITEM, BW_PLACE_SPAWN, BW_PLACE_AREA};
    list_bookmarks(window);
    for (size_t i = 0; i < BW_COUNT(kinds); i++)
        list_places(window, kinds[i]);
    list_commands(window);
    list_materials(window);
    list_places(window, BW_PLACE_CLUSTER);
    // Last, so that the rows stay where they are when the check ends.
    bw_list_findings(window);
}

void bw_window_forget_maps(bw_viewer *window)
{
    bw_thumbnails_free(&window->levelshots);
    bw_map_list_destroy(window->installed);
    window->installed = NULL;
}

void bw_list_maps(bw_viewer *window)
{
    bw_window_forget_maps(window);
    bw_string_list games = bw_game_folders(window->args);
    window->installed = bw_map_list_create(games.items, games.count, NULL);
    free(games.items);
    if (!window->installed)
        return;
    bw_map_list_add_games(window->installed);
    for (uint32_t i = 0; i < bw_map_list_count(window->installed); i++) {
        bw_map_entry map = bw_map_list_entry(window->installed, i);
        char *game = bw_text_copy(bw_path_base(bw_text_of(map.game ? map.game : "")));
        bw_finder_add(&window->finder, (bw_search_item){map.name, game, map.source, .kind = MAP, .number = i});
        free(game);
    }
}

// By name where that leads to it, so that a copy which later outranks it is followed.
static void open_map(bw_viewer *window, uint32_t number)
{
    bw_map_entry map = bw_map_list_entry(window->installed, number);
    bool name_is_taken = bw_os_stat(map.name).kind != BW_PATH_MISSING;
    for (uint32_t i = 0; i < number; i++)
        name_is_taken |= bw_text_is(bw_text_of(bw_map_list_entry(window->installed, i).name), map.name);
    bw_window_load(window, name_is_taken ? map.source : map.name);
}

static void go_to_material(bw_viewer *window, uint32_t batch)
{
    const bw_material *material = window->visit->scene->batches.items[batch].material.key.material;
    bw_frame frame = bw_window_frame(window);
    bw_view view;
    bool found = bw_view_of_material(window->visit->scene, &frame, material, &view);
    if (found)
        bw_walker_go(&window->walker, view);
    bw_window_toast(window, "%s%s", material->name, found ? "" : " is on nothing that is drawn now");
}

void bw_window_follow_choice(bw_viewer *window, bw_search_item choice)
{
    const bw_visit *visit = window->visit;
    bw_error error;
    switch (choice.kind) {
    case BOOKMARK:
        bw_walker_go(&window->walker, window->bookmarks.items[choice.number].view);
        break;
    case MATERIAL:
        go_to_material(window, choice.number);
        break;
    case FINDING:
        if (visit->findings.items[choice.number].has_view)
            bw_walker_go(&window->walker, visit->findings.items[choice.number].view);
        window->toasts.count = 0;
        bw_window_tell(window, visit->findings.items[choice.number].severity, "%s%s", choice.detail,
                       visit->findings.items[choice.number].has_view ? "" : " (there is no place to go to)");
        break;
    case HOTSPOT:
        bw_walker_go(&window->walker, visit->hotspots.items[choice.number].view);
        bw_window_toast(window, "%s", choice.text);
        break;
    case COMMAND:
        bw_actions[choice.number].run(window);
        break;
    case MAP:
        open_map(window, choice.number);
        break;
    default:
        if (!bw_window_go_to(window, (bw_place){choice.kind, choice.number}, &error))
            bw_window_toast(window, "%s", error.message);
    }
}
