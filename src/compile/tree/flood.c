// Floods through the portals: from the entities to find the inside, and between area portals to number the areas.
#include "compile/state.h"

/// The game keeps a bit for each area, in 32 bytes.
enum { MAX_AREAS = 256 };

typedef struct {
    bool solid;
    uint32_t entity; ///< whose flood reached it first; 0 if none has
    uint32_t portal; ///< the way by which it came, or BW_NONE where it began
} soaking;

static uint32_t other_cell(const bw_portal *portal, uint32_t cell)
{
    return portal->cells[portal->cells[0] == cell];
}

// A crack left by rounding lets nothing through.
static bool is_passable(const bw_portal *portal)
{
    bw_bounds bounds = bw_outline_bounds(portal->outline);
    return bw_outline_area(portal->outline) > BW_NEAR * bw_length(bw_sub(bounds.max, bounds.min));
}

// Replaces `cells` with those whose centres are in the solid.
static void find_cells_within(const bw_draft *draft, const bw_tree *tree, const bw_map_brush *solid, bw_indices *cells)
{
    cells->count = 0;
    bw_cells_near(tree, solid->corners, BW_NEAR, cells);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cells->count; i++)
        if (bw_solid_holds(draft, solid, (bw_winding){&tree->cells.items[cells->items[i]].centre, 1}, BW_NEAR))
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
}

// Where an entity stands; false for one that does not show where the inside is.
static bool find_place(const bw_draft *draft, uint32_t index, bw_vec3 *place)
{
    const bw_entity *entity = &draft->source->entities.items[index];
    // Items are often set exactly on the floor.
    *place = bw_add(bw_entity_vector(entity, "origin", (bw_vec3){0}), (bw_vec3){0, 0, 1});
    return draft->entity_parts.items[index] == BW_NONE && bw_entity_value(entity, "origin") &&
           !bw_text_is(bw_text_of(entity->class_name), "misc_model");
}

// `exit` is the border portal that the flood reached, or BW_NONE if the entity is itself beyond the border.
static void report_leak(bw_draft *draft, const bw_tree *tree, const soaking *soaked, uint32_t entity, uint32_t exit)
{
    bw_vec3 origin = bw_entity_vector(&draft->source->entities.items[entity], "origin", (bw_vec3){0});
    BW_ARRAY(bw_vec3) line = {0};
    if (exit == BW_NONE)
        BW_PUSH(line, bw_add(origin, (bw_vec3){0, 0, 256}));
    for (uint32_t way = exit, cell = BW_NONE; way != BW_NONE; way = soaked[cell].portal) {
        cell = other_cell(&tree->portals.items[way], cell);
        BW_PUSH(line, bw_to_vec3(bw_outline_centre(tree->portals.items[way].outline)));
        BW_PUSH(line, bw_to_vec3(tree->cells.items[cell].centre));
    }
    BW_PUSH(line, origin);
    draft->leak = (bw_leak){BW_NEW(bw_vec3, line.count), line.count};
    for (uint32_t i = 0; i < line.count; i++)
        draft->leak.points[i] = line.items[line.count - 1 - i];
    free(line.items);
    const char *class_name = draft->source->entities.items[entity].class_name;
    bw_notes_add(draft->options->notes, BW_ERROR, "leak", class_name,
                 "%s: line %u: the map leaks: entity %u, %s at %.0f %.0f %.0f, can reach the void",
                 draft->options->name, draft->source->lines.items[entity], entity, class_name, origin.x, origin.y,
                 origin.z);
}

// Breadth first, so that a leak's line is short and starts at the entity that is nearest to the hole. Returns whether
// any entity is in open space.
static bool flood(bw_draft *draft, const bw_tree *tree, soaking *soaked)
{
    bw_indices queue = {0};
    for (uint32_t entity = 1; entity < draft->source->entities.count && !draft->leak.count; entity++) {
        bw_vec3 place;
        if (!find_place(draft, entity, &place))
            continue;
        uint32_t cell = bw_cell_at(tree, bw_to_dvec3(place));
        if (!bw_bounds_overlap(tree->box, (bw_bounds){place, place})) {
            report_leak(draft, tree, soaked, entity, BW_NONE);
        } else if (!soaked[cell].solid && !soaked[cell].entity) {
            soaked[cell] = (soaking){.entity = entity, .portal = BW_NONE};
            BW_PUSH(queue, cell);
        }
    }
    const bw_lists *lists = &tree->cell_portals;
    for (uint32_t next = 0; next < queue.count; next++) {
        uint32_t cell = queue.items[next];
        for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1] && !draft->leak.count; i++) {
            uint32_t way = lists->values.items[i], beyond = other_cell(&tree->portals.items[way], cell);
            if (beyond == BW_NONE) {
                report_leak(draft, tree, soaked, soaked[cell].entity, way);
            } else if (!soaked[beyond].solid && !soaked[beyond].entity && is_passable(&tree->portals.items[way])) {
                soaked[beyond] = (soaking){.entity = soaked[cell].entity, .portal = way};
                BW_PUSH(queue, beyond);
            }
        }
    }
    free(queue.items);
    return queue.count || draft->leak.count;
}

void bw_fill(bw_draft *draft, bw_tree *tree)
{
    soaking *soaked = BW_NEW(soaking, tree->cells.count);
    bw_indices cells = {0};
    for (uint32_t i = 0; i < draft->parts.items[0].solid_count; i++) {
        if (!draft->solids.items[i].structural)
            continue;
        find_cells_within(draft, tree, &draft->solids.items[i], &cells);
        for (uint32_t k = 0; k < cells.count; k++)
            soaked[cells.items[k]].solid = true;
    }
    free(cells.items);
    bool occupied = flood(draft, tree, soaked);
    if (!occupied)
        bw_draft_warn(draft, "no-inside", draft->source->lines.items[0],
                      "no entity stands in open space, so the outside is kept and leaks are not sought");
    for (uint32_t i = 0; i < tree->cells.count; i++)
        tree->cells.items[i].open = occupied && !draft->leak.count ? soaked[i].entity != 0 : !soaked[i].solid;
    free(soaked);
}

// For each cell, the area portal brush that it is in, or BW_NONE.
static uint32_t *find_doorways(const bw_draft *draft)
{
    uint32_t *doorways = BW_NEW(uint32_t, draft->tree->cells.count);
    memset(doorways, 0xff, draft->tree->cells.count * sizeof *doorways);
    bw_indices cells = {0};
    for (uint32_t i = 0; i < draft->parts.items[0].solid_count; i++) {
        if (!(draft->solids.items[i].contents & BW_CONTENTS_AREA_PORTAL))
            continue;
        find_cells_within(draft, draft->tree, &draft->solids.items[i], &cells);
        for (uint32_t k = 0; k < cells.count; k++)
            doorways[cells.items[k]] = i;
    }
    free(cells.items);
    return doorways;
}

// A doorway's own cells go to the first area that touches them.
static void attach_doorways(const bw_draft *draft, const uint32_t *doorways, uint32_t *sets)
{
    const bw_tree *tree = draft->tree;
    struct {
        bool attached, divides;
        uint32_t own, neighbour;
    } *brushes = bw_alloc(draft->solids.count, sizeof *brushes);
    for (uint32_t i = 0; i < 2 * tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i / 2];
        uint32_t own = portal->cells[i % 2], neighbour = portal->cells[1 - i % 2];
        if (!bw_joins_open_cells(tree, portal) || doorways[own] == BW_NONE || doorways[neighbour] != BW_NONE)
            continue;
        uint32_t brush = doorways[own];
        if (!brushes[brush].attached) {
            brushes[brush].attached = true;
            brushes[brush].own = own;
            brushes[brush].neighbour = neighbour;
        }
        brushes[brush].divides |= bw_set_of(sets, neighbour) != bw_set_of(sets, brushes[brush].neighbour);
    }
    for (uint32_t i = 0; i < draft->solids.count; i++) {
        if (brushes[i].attached)
            bw_sets_join(sets, brushes[i].own, brushes[i].neighbour);
        if (brushes[i].attached && !brushes[i].divides)
            bw_draft_warn(draft, "idle-area-portal", draft->solids.items[i].line,
                          "the area portal does not part two areas");
    }
    free(brushes);
}

void bw_number_areas(bw_draft *draft)
{
    bw_tree *tree = draft->tree;
    uint32_t *doorways = find_doorways(draft), *sets = bw_sets_create(tree->cells.count);
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        if (bw_joins_open_cells(tree, portal) && doorways[portal->cells[0]] == doorways[portal->cells[1]])
            bw_sets_join(sets, portal->cells[0], portal->cells[1]);
    }
    attach_doorways(draft, doorways, sets);
    int32_t count = 0;
    for (uint32_t i = 0; i < tree->cells.count; i++) {
        uint32_t first = bw_set_of(sets, i);
        if (tree->cells.items[i].open)
            tree->cells.items[i].area = first == i ? count++ : tree->cells.items[first].area;
    }
    if (count > MAX_AREAS) {
        bw_draft_warn(draft, "many-areas", draft->source->lines.items[0],
                      "the game cannot have %d areas, so they are all made one", count);
        for (uint32_t i = 0; i < tree->cells.count; i++)
            tree->cells.items[i].area = BW_MIN(tree->cells.items[i].area, 0);
    }
    free(doorways);
    free(sets);
}
