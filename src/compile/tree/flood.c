// Flood fills through the portals (q3map2: FloodEntities, FillOutside, LeakFile, FloodAreas).
//
// The first fill starts at each point entity and stops at solid leaves. What it reaches is the inside of the map. If it
// reaches the void, the map leaks, and the path that it took is the leak line. The second fill stops at area portal
// brushes too, and each connected set of leaves is an area.
#include "compile/tree/structure.h"

/// Quake III keeps a bit for each area, in 32 bytes.
enum { MAX_AREAS = 256 };

typedef struct {
    uint32_t entity; ///< whose flood reached it first; 0 if none has
    uint32_t portal; ///< through which it came, or BW_NONE where it began
} flood_mark;

static uint32_t other_leaf(const bw_portal *portal, uint32_t leaf)
{
    return portal->leaves[portal->leaves[0] == leaf];
}

// A crack left by rounding lets nothing through.
static bool is_passable(const bw_portal *portal)
{
    bw_bounds bounds = bw_winding_bounds(portal->winding);
    return bw_winding_area(portal->winding) > BW_ON_EPSILON * bw_length(bw_sub(bounds.max, bounds.min));
}

// For each leaf, the last world brush that holds its centre, or BW_NONE. It looks at the area portal brushes if
// `area_portals` is set, and else at the structural ones. Free the result.
static uint32_t *find_enclosing_brushes(const bw_compile_state *state, const bw_tree *tree, bool area_portals)
{
    uint32_t *enclosing = BW_NEW(uint32_t, tree->leaves.count);
    memset(enclosing, 0xff, tree->leaves.count * sizeof *enclosing);
    bw_indices leaves = {0};
    for (uint32_t i = 0; i < state->submodels.items[0].brush_count; i++) {
        const bw_map_brush *brush = &state->brushes.items[i];
        leaves.count = 0;
        if (area_portals ? brush->contents & BW_CONTENTS_AREA_PORTAL : brush->structural)
            bw_filter_hull(tree, 0, brush->corners, BW_ON_EPSILON, &leaves);
        for (uint32_t k = 0; k < leaves.count; k++)
            if (bw_brush_contains(state, brush, (bw_winding){&tree->leaves.items[leaves.items[k]].centre, 1},
                                  BW_ON_EPSILON))
                enclosing[leaves.items[k]] = i;
    }
    free(leaves.items);
    return enclosing;
}

// Where an entity's fill starts. False if the entity starts none.
static bool find_flood_start(const bw_compile_state *state, uint32_t index, bw_vec3 *start)
{
    const bw_entity *entity = &state->source->entities.items[index];
    // Items are often set exactly on the floor.
    *start = bw_add(bw_entity_vector(entity, "origin", (bw_vec3){0}), (bw_vec3){0, 0, 1});
    return state->entity_submodels.items[index] == BW_NONE && bw_entity_value(entity, "origin") &&
           !bw_text_is(bw_text_of(entity->class_name), "misc_model");
}

// `exit` is the border portal that the flood reached, or BW_NONE if the entity is itself beyond the border.
static void report_leak(bw_compile_state *state, const bw_tree *tree, const flood_mark *marks, uint32_t entity,
                        uint32_t exit)
{
    bw_vec3 origin = bw_entity_vector(&state->source->entities.items[entity], "origin", (bw_vec3){0});
    BW_ARRAY(bw_vec3) line = {0};
    if (exit == BW_NONE)
        BW_PUSH(line, bw_add(origin, (bw_vec3){0, 0, 256}));
    for (uint32_t portal = exit, leaf = BW_NONE; portal != BW_NONE; portal = marks[leaf].portal) {
        leaf = other_leaf(&tree->portals.items[portal], leaf);
        BW_PUSH(line, bw_to_vec3(bw_winding_centre(tree->portals.items[portal].winding)));
        BW_PUSH(line, bw_to_vec3(tree->leaves.items[leaf].centre));
    }
    BW_PUSH(line, origin);
    state->leak = (bw_leak){BW_NEW(bw_vec3, line.count), line.count};
    for (uint32_t i = 0; i < line.count; i++)
        state->leak.points[i] = line.items[line.count - 1 - i];
    free(line.items);
    const char *class_name = state->source->entities.items[entity].class_name;
    bw_notes_add(state->options->notes, BW_ERROR, "leak", class_name,
                 "%s: line %u: the map leaks: entity %u, %s at %.0f %.0f %.0f, can reach the void",
                 state->options->name, state->source->lines.items[entity], entity, class_name, origin.x, origin.y,
                 origin.z);
}

// Breadth first, so that a leak's line is short and starts at the entity that is nearest to the hole. Returns whether
// any entity is in open space.
static bool flood(bw_compile_state *state, const bw_tree *tree, const uint32_t *walls, flood_mark *marks)
{
    bw_indices queue = {0};
    for (uint32_t entity = 1; entity < state->source->entities.count && !state->leak.count; entity++) {
        bw_vec3 start;
        if (!find_flood_start(state, entity, &start))
            continue;
        uint32_t leaf = bw_tree_leaf_at(tree, bw_to_dvec3(start));
        if (!bw_bounds_overlap(tree->box, (bw_bounds){start, start})) {
            report_leak(state, tree, marks, entity, BW_NONE);
        } else if (walls[leaf] == BW_NONE && !marks[leaf].entity) {
            marks[leaf] = (flood_mark){.entity = entity, .portal = BW_NONE};
            BW_PUSH(queue, leaf);
        }
    }
    const bw_lists *lists = &tree->leaf_portals;
    for (uint32_t next = 0; next < queue.count; next++) {
        uint32_t leaf = queue.items[next];
        for (uint32_t i = lists->starts[leaf]; i < lists->starts[leaf + 1] && !state->leak.count; i++) {
            uint32_t portal = lists->values.items[i], beyond = other_leaf(&tree->portals.items[portal], leaf);
            if (beyond == BW_NONE) {
                report_leak(state, tree, marks, marks[leaf].entity, portal);
            } else if (walls[beyond] == BW_NONE && !marks[beyond].entity && is_passable(&tree->portals.items[portal])) {
                marks[beyond] = (flood_mark){.entity = marks[leaf].entity, .portal = portal};
                BW_PUSH(queue, beyond);
            }
        }
    }
    free(queue.items);
    return queue.count || state->leak.count;
}

void bw_flood_entities(bw_compile_state *state, bw_tree *tree)
{
    flood_mark *marks = BW_NEW(flood_mark, tree->leaves.count);
    uint32_t *walls = find_enclosing_brushes(state, tree, false);
    bool occupied = flood(state, tree, walls, marks);
    if (!occupied)
        bw_compile_warn(state, "no-inside", state->source->lines.items[0],
                        "no entity stands in open space, so the outside is kept and leaks are not looked for");
    for (uint32_t i = 0; i < tree->leaves.count; i++)
        tree->leaves.items[i].open = occupied && !state->leak.count ? marks[i].entity != 0 : walls[i] == BW_NONE;
    free(walls);
    free(marks);
}

// The leaves inside an area portal brush join the first area that touches them.
static void attach_area_portals(const bw_compile_state *state, const bw_tree *tree, const uint32_t *area_portals,
                                uint32_t *sets)
{
    struct {
        bool attached, separates;
        uint32_t own, neighbour;
    } *brushes = bw_alloc(state->brushes.count, sizeof *brushes);
    for (uint32_t i = 0; i < 2 * tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i / 2];
        uint32_t own = portal->leaves[i % 2], neighbour = portal->leaves[1 - i % 2];
        if (!bw_joins_open_leaves(tree, portal) || area_portals[own] == BW_NONE || area_portals[neighbour] != BW_NONE)
            continue;
        uint32_t brush = area_portals[own];
        if (!brushes[brush].attached) {
            brushes[brush].attached = true;
            brushes[brush].own = own;
            brushes[brush].neighbour = neighbour;
        }
        brushes[brush].separates |= bw_sets_find(sets, neighbour) != bw_sets_find(sets, brushes[brush].neighbour);
    }
    for (uint32_t i = 0; i < state->brushes.count; i++) {
        if (brushes[i].attached)
            bw_sets_union(sets, brushes[i].own, brushes[i].neighbour);
        if (brushes[i].attached && !brushes[i].separates)
            bw_compile_warn(state, "idle-area-portal", state->brushes.items[i].line,
                            "the area portal does not part two areas");
    }
    free(brushes);
}

void bw_flood_areas(const bw_compile_state *state, bw_tree *tree)
{
    uint32_t *area_portals = find_enclosing_brushes(state, tree, true), *sets = bw_sets_create(tree->leaves.count);
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        if (bw_joins_open_leaves(tree, portal) && area_portals[portal->leaves[0]] == area_portals[portal->leaves[1]])
            bw_sets_union(sets, portal->leaves[0], portal->leaves[1]);
    }
    attach_area_portals(state, tree, area_portals, sets);
    int32_t count = 0;
    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        uint32_t first = bw_sets_find(sets, i);
        if (tree->leaves.items[i].open)
            tree->leaves.items[i].area = first == i ? count++ : tree->leaves.items[first].area;
    }
    if (count > MAX_AREAS) {
        bw_compile_warn(state, "many-areas", state->source->lines.items[0],
                        "the game cannot have %d areas, so they are all made one", count);
        for (uint32_t i = 0; i < tree->leaves.count; i++)
            tree->leaves.items[i].area = BW_MIN(tree->leaves.items[i].area, 0);
    }
    free(area_portals);
    free(sets);
}
