// Targets that fire one another for ever, and movers that nothing fires.
#include "bsp/entity_links.h"
#include "check/run.h"

static bool fires_at_once(const bw_entity *entity)
{
    static const char *const relays[] = {"target_relay", "trigger_relay", "trigger_multiple", NULL};
    // Quake III's relay has no delay, whatever its keys say.
    return bw_names_hold(relays, entity->class_name) &&
           (bw_is_class(entity, "target_relay") || bw_entity_number(entity, "delay", 0) <= 0);
}

/// A graph whose nodes are names. Each relay is an edge, from its targetname to its target.
typedef struct {
    bw_string_map nodes; ///< a name's node is the number of its first relay
    struct relay_node {
        uint32_t next_edge; ///< of this relay's name
        uint32_t edge;      ///< the next to follow from this node
        enum { UNSEEN, ON_PATH, DONE } state;
    } * items;
} relay_graph;

// A depth-first search, in which an edge to a node on the path closes a loop.
static void find_loops(bw_check_run *run, relay_graph *graph, uint32_t root)
{
    BW_ARRAY(uint32_t) path = {0};
    BW_PUSH(path, root);
    while (path.count) {
        struct relay_node *node = &graph->items[path.items[path.count - 1]];
        node->state = node->edge == BW_NONE ? DONE : ON_PATH;
        if (node->state == DONE) {
            path.count--;
            continue;
        }
        const bw_entity *relay = &run->level->entities.items[node->edge];
        node->edge = graph->items[node->edge].next_edge;
        const char *target = bw_entity_value(relay, "target");
        uint32_t next = target ? bw_string_map_find(&graph->nodes, bw_text_of(target)) : BW_NONE;
        if (next != BW_NONE && graph->items[next].state == UNSEEN)
            BW_PUSH(path, next);
        else if (next != BW_NONE && graph->items[next].state == ON_PATH)
            bw_report_fault(run, (bw_fault){BW_WARNING, "target-loop", target, .site.entity = relay},
                            "%s fires \"%s\", which leads back to it with no delay, and that can crash the game; "
                            "break the loop, or put a delay in it",
                            bw_run_entity_name(run, relay), target);
    }
    free(path.items);
}

static void check_loops(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    relay_graph graph = {.items = BW_NEW(struct relay_node, entities->count)};
    for (uint32_t i = entities->count; i--;) {
        const char *name = bw_entity_value(&entities->items[i], "targetname");
        graph.items[i].state = DONE;
        if (!name || !*name || !run->modes_of[i] || !fires_at_once(&entities->items[i]))
            continue;
        uint32_t *first = bw_string_map_slot(&graph.nodes, bw_text_of(name));
        if (*first != BW_NONE)
            graph.items[*first].state = DONE;
        graph.items[i] = (struct relay_node){*first, i, UNSEEN};
        *first = i;
    }
    for (uint32_t i = 0; i < entities->count; i++)
        if (graph.items[i].state == UNSEEN)
            find_loops(run, &graph, i);
    free(graph.items);
    bw_string_map_free(&graph.nodes);
}

// A door with health opens when it is shot.
static bool waits_to_be_fired(const bw_entity *entity)
{
    static const char *const movers[] = {"func_door", "func_door_rotating", "func_plat", NULL};
    return bw_names_hold(movers, entity->class_name) && bw_entity_value(entity, "targetname") &&
           (bw_is_class(entity, "func_plat") || bw_entity_number(entity, "health", 0) == 0);
}

static bool is_targeted(const bw_entity_links *links, const bw_entity *entity)
{
    const char *name = bw_entity_value(entity, "targetname");
    return name && bw_string_map_find(&links->targeting.firsts, bw_text_of(name)) != BW_NONE;
}

static void check_waiting_movers(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    bw_entity_links links = bw_entity_links_create(entities);
    bw_string_map fired_teams = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        const char *team = bw_entity_value(&entities->items[i], "team");
        if (team && is_targeted(&links, &entities->items[i]))
            *bw_string_map_slot(&fired_teams, bw_text_of(team)) = i;
    }
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        const char *team = bw_entity_value(entity, "team"), *name = bw_entity_value(entity, "targetname");
        if (run->modes_of[i] && waits_to_be_fired(entity) && !is_targeted(&links, entity) &&
            (!team || bw_string_map_find(&fired_teams, bw_text_of(team)) == BW_NONE))
            bw_report_fault(run, (bw_fault){BW_WARNING, "never-triggered", name, .site.entity = entity},
                            "%s waits for \"%s\", which nothing targets, so it never moves; target it, or remove its "
                            "targetname",
                            bw_run_entity_name(run, entity), name);
    }
    bw_string_map_free(&fired_teams);
    bw_entity_links_free(&links);
}

void bw_check_firing(bw_check_run *run)
{
    check_loops(run);
    // Other games fire movers from scripts too.
    if (bw_run_profile(run)->rules)
        check_waiting_movers(run);
}
