// The list that "take me there" chooses from.
#include "game/items.h"
#include "ui/captions.h"
#include "viewer/viewer.h"

enum { ITEM, TRAP, ESCAPE };
enum { MOST_ROWS = 8192 };

typedef struct {
    uint32_t entity, rank;
    float distance;
} listed_item;

static void list_faults(bw_search_box *box, const bw_reach_fault *faults, uint32_t count, uint32_t kind)
{
    for (uint32_t i = 0; i < count; i++) {
        char *name = bw_format("%s %u", kind == TRAP ? "Trap" : "Escape", i + 1);
        char *detail = bw_format("%s The run starts at a spawn point, and takes %.1f s.",
                                 kind == TRAP ? "No way out was found." : "A way out of the level.", faults[i].seconds);
        bw_search_box_add(box, (bw_search_item){name, kind == TRAP ? "trap" : "escape", detail,
                                                bw_opaque_colour(kind == TRAP ? BW_TRAP_COLOUR : BW_ESCAPE_COLOUR),
                                                .kind = kind, .number = faults[i].node});
        free(detail);
        free(name);
    }
}

static int compare_items(const void *first, const void *second)
{
    const listed_item *a = first, *b = second;
    return a->rank != b->rank ? (int)a->rank - (int)b->rank : (a->distance > b->distance) - (a->distance < b->distance);
}

// Items of one class differ by their locations and distances.
static void list_item(bw_viewer *viewer, listed_item item)
{
    const bw_level *level = viewer->session->map.level;
    const bw_entity *entity = &level->entities.items[item.entity];
    bw_vec3 origin = bw_entity_vector(entity, "origin", (bw_vec3){0});
    const char *location = bw_location_at(level->places, origin);
    char *name = bw_format("%s%s%s", entity->class_name, location ? ", " : "", location ? location : "");
    char *tag = bw_format("%.0f units away", item.distance);
    char *detail = bw_format("Entity %u, at %.0f %.0f %.0f.", item.entity, origin.x, origin.y, origin.z);
    bw_search_box_add(&viewer->ui.search.box, (bw_search_item){name, tag, detail, .kind = ITEM, .number = item.entity});
    free(detail);
    free(tag);
    free(name);
}

void bw_list_destinations(bw_viewer *viewer)
{
    static const uint32_t ranks[] = {
        [BW_ITEM_OTHER] = 0, [BW_ITEM_WEAPON] = 1, [BW_ITEM_ARMOUR] = 2, [BW_ITEM_HEALTH] = 3, [BW_ITEM_AMMO] = 4};
    const bw_reach_job *survey = viewer->routes.results[BW_TIMES_FROM_SPAWNS];
    if (survey) {
        list_faults(&viewer->ui.search.box, survey->reach->traps, survey->reach->trap_count, TRAP);
        list_faults(&viewer->ui.search.box, survey->reach->escapes, survey->reach->escape_count, ESCAPE);
    }
    const bw_entities *entities = &viewer->session->map.level->entities;
    BW_ARRAY(listed_item) items = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        bw_vec3 offset = bw_sub(bw_entity_vector(entity, "origin", (bw_vec3){0}), viewer->controller.view.eye);
        if (bw_item_kind_of(entity) != BW_NOT_AN_ITEM && bw_entity_in_play(entity))
            BW_PUSH(items, (listed_item){i, ranks[bw_item_kind_of(entity)], bw_length(offset)});
    }
    bw_sort(items.items, items.count, sizeof *items.items, compare_items);
    for (uint32_t i = 0; i < BW_MIN(items.count, MOST_ROWS); i++)
        list_item(viewer, items.items[i]);
    free(items.items);
}

void bw_choose_destination(bw_viewer *viewer, bw_search_item item)
{
    if (item.kind == ITEM)
        bw_run_to_item(viewer, item.number);
    else
        bw_run_route(viewer, viewer->routes.results[BW_TIMES_FROM_SPAWNS], item.number,
                     item.kind == TRAP ? "the trap" : "the escape");
}
