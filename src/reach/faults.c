// Traps and escapes. A place is safe if links lead from it to a spawn point's surroundings or to death, which a walk
// of the links in reverse finds. Linked places that are not safe make one trap.
#include "reach/search.h"

#define SPAWN_SURROUNDINGS 64.0f
#define OVERHEAD 112.0f
#define ESCAPE_SPACING 256.0f // escapes that are nearer than this to one another are one

enum { MAX_FAULTS = 100, ARENA_ITEMS = 3 };

static bool is_beside_its_start(const bw_search *search, const bw_search_node *node)
{
    if (node->parent == BW_NONE)
        return true;
    // A spawn point may be high in the air, so where the player first lands counts too.
    const bw_search_node *parent = &search->nodes.items[node->parent];
    bw_vec3 way = bw_sub(node->origin, parent->origin);
    return parent->parent == BW_NONE && hypotf(way.x, way.y) < SPAWN_SURROUNDINGS;
}

/// For each place, whether it is safe. One that was never expanded gets the benefit of the doubt.
static bool *find_safe_places(const bw_search *search)
{
    bool *safe = BW_NEW(bool, search->nodes.count), *settled = BW_NEW(bool, search->nodes.count);
    for (uint32_t i = 0; i < search->nodes.count; i++) {
        const bw_search_node *node = &search->nodes.items[i];
        if (node->place != BW_NONE) {
            safe[node->place] |= node->can_die || is_beside_its_start(search, node);
            settled[node->place] |= node->settled;
        }
    }
    bw_index_list waiting = {0};
    for (uint32_t i = 0; i < search->nodes.count; i++)
        if ((safe[i] |= !settled[i]))
            BW_PUSH(waiting, i);
    bw_links_in links = bw_links_in_create(search);
    while (waiting.count) {
        uint32_t place = waiting.items[--waiting.count];
        for (uint32_t i = links.first[place]; i < links.first[place + 1]; i++) {
            if (!safe[links.links[i].from])
                BW_PUSH(waiting, links.links[i].from);
            safe[links.links[i].from] = true;
        }
    }
    bw_links_in_free(&links);
    free(waiting.items);
    free(settled);
    return safe;
}

/// Union-find, with path halving.
static uint32_t group_of(uint32_t *groups, uint32_t index)
{
    while (groups[index] != index)
        index = groups[index] = groups[groups[index]];
    return index;
}

static void join_groups(uint32_t *groups, uint32_t a, uint32_t b)
{
    uint32_t group = group_of(groups, a);
    groups[group] = group_of(groups, b);
}

static uint32_t *separate_groups(uint32_t count)
{
    uint32_t *groups = BW_NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        groups[i] = i;
    return groups;
}

/// Where players start in rooms that they cannot go back to, the level itself is no trap. It is known by having most
/// of the floor and most of the items.
static bool is_the_arena(const bw_search *search, const bool *safe)
{
    uint32_t places = 0, trapped = 0, items = 0, trapped_items = 0;
    for (uint32_t i = 0; i < search->nodes.count; i++) {
        places += search->nodes.items[i].place == i;
        trapped += !safe[i];
    }
    for (uint32_t i = 0; i < search->goals.count; i++) {
        uint32_t node = search->goals.items[i].item.node;
        uint32_t from = node == BW_NONE ? BW_NONE : search->nodes.items[node].parent;
        items += from != BW_NONE;
        trapped_items += from != BW_NONE && !safe[search->nodes.items[from].place];
    }
    return 2 * trapped > places && 2 * trapped_items > items && trapped_items >= ARENA_ITEMS;
}

bw_index_list bw_trapped_nodes(const bw_search *search)
{
    bw_index_list trapped = {0};
    if (!search->finds_faults)
        return trapped;
    bool *safe = find_safe_places(search);
    bool arena = is_the_arena(search, safe);
    for (uint32_t i = 0; i < search->nodes.count && !arena; i++) {
        const bw_search_node *node = &search->nodes.items[i];
        if (node->settled && !node->trip.needs && !safe[node->place])
            BW_PUSH(trapped, i);
    }
    free(safe);
    return trapped;
}

static bw_view view_of_trap(const bw_search *search, const bw_search_node *node)
{
    bw_vec3 eye = bw_add(node->origin, bw_up(search->level->bsp.profile->player.crouched_eye));
    bw_vec3 way_in = bw_direction_to_angles(bw_sub(search->nodes.items[node->parent].origin, node->origin));
    if (node->footing != BW_IN_AIR)
        return (bw_view){eye, roundf(bw_clamp(way_in.x, -20, 20)), roundf(way_in.y), 0};
    // A crevice that wedges the player is best seen from above.
    bw_shape head = {.box = {bw_splat(-8), bw_splat(8)}};
    eye = bw_trace(search->level->collision, head, eye, bw_add(eye, bw_up(OVERHEAD)), BW_CONTENTS_SOLID).end;
    return (bw_view){eye, 85, roundf(way_in.y), 0};
}

static bw_view view_of_escape(const bw_search *search, const bw_search_node *node)
{
    bw_vec3 eye = bw_add(node->origin, bw_up(search->level->bsp.profile->player.crouched_eye));
    return (bw_view){eye, 30, node->steps[node->step_count - 1].command.yaw, 0};
}

typedef bw_view view_function(const bw_search *search, const bw_search_node *node);

static int compare_faults(const void *first, const void *second)
{
    const bw_reach_fault *a = first, *b = second;
    return a->seconds != b->seconds ? (a->seconds > b->seconds) - (a->seconds < b->seconds)
                                    : (a->node > b->node) - (a->node < b->node);
}

/// A fault for the best node of each group, soonest first. `groups` is indexed as `nodes` is.
static bw_reach_fault *best_of_groups(const bw_search *search, const bw_index_list *nodes, uint32_t *groups,
                                      view_function *view_of, uint32_t *count)
{
    uint32_t *best = separate_groups(nodes->count);
    for (uint32_t i = 0; i < nodes->count; i++) {
        uint32_t *held = &best[group_of(groups, i)];
        const bw_search_node *a = &search->nodes.items[nodes->items[i]], *b = &search->nodes.items[nodes->items[*held]];
        if (a->footing != b->footing ? a->footing < b->footing : a->cost < b->cost)
            *held = i;
    }
    BW_ARRAY(bw_reach_fault) faults = {0};
    for (uint32_t i = 0; i < nodes->count; i++) {
        const bw_search_node *node = &search->nodes.items[nodes->items[best[i]]];
        if (groups[i] == i)
            BW_PUSH(faults, (bw_reach_fault){node->origin, view_of(search, node), nodes->items[best[i]],
                                             (float)(node->trip.ticks * BW_TICK_SECONDS)});
    }
    free(best);
    bw_sort(faults.items, faults.count, sizeof *faults.items, compare_faults);
    *count = BW_MIN(faults.count, MAX_FAULTS);
    return faults.items;
}

static void report_traps(const bw_search *search, bw_reach *reach)
{
    bw_index_list trapped = bw_trapped_nodes(search);
    uint32_t *groups = separate_groups(trapped.count), *member = BW_NEW(uint32_t, search->nodes.count); // index + 1
    for (uint32_t i = 0; i < trapped.count; i++) {
        uint32_t *known = &member[search->nodes.items[trapped.items[i]].place];
        if (*known)
            join_groups(groups, i, *known - 1);
        *known = i + 1;
    }
    for (uint32_t i = 0; i < search->links.count; i++) {
        bw_place_link link = search->links.items[i];
        if (member[link.from] && member[link.to])
            join_groups(groups, member[link.from] - 1, member[link.to] - 1);
    }
    reach->traps = best_of_groups(search, &trapped, groups, view_of_trap, &reach->trap_count);
    free(groups);
    free(member);
    free(trapped.items);
}

static void report_escapes(const bw_search *search, bw_reach *reach)
{
    const bw_index_list *escapes = &search->escapes;
    uint32_t *groups = separate_groups(escapes->count);
    for (uint32_t i = 0; i < escapes->count && !bw_cancelled(search->request.cancel); i++) {
        bw_vec3 origin = search->nodes.items[escapes->items[i]].origin;
        for (uint32_t j = 0; j < i; j++) {
            bw_vec3 way = bw_sub(search->nodes.items[escapes->items[j]].origin, origin);
            if (bw_dot(way, way) < ESCAPE_SPACING * ESCAPE_SPACING)
                join_groups(groups, i, j);
        }
    }
    reach->escapes = best_of_groups(search, escapes, groups, view_of_escape, &reach->escape_count);
    free(groups);
}

void bw_report_faults(const bw_search *search, bw_reach *reach)
{
    // A search that was cut short has not tried hard enough to leave any trap.
    if (!search->partial)
        report_traps(search, reach);
    report_escapes(search, reach);
}
