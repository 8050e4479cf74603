// The polygons at which cells meet.
#include "base/limits.h"
#include "compile/tree/tree.h"

#define PORTAL_EPSILON 1e-4

typedef struct {
    bw_tree *tree;
    BW_ARRAY(bw_dplane) walls; ///< outward planes of the space being divided
    bw_polygon cut;
    bw_portal portal; ///< the one being made
} surveyor;

static void reach_back_cell(void *context, uint32_t cell, bw_winding piece)
{
    surveyor *s = context;
    if (s->tree->portals.count == BW_LIMIT_COMPILED_PORTALS)
        return;
    s->portal.cells[1] = cell;
    s->portal.outline = bw_outline_copy(&s->tree->arena, piece);
    BW_PUSH(s->tree->portals, s->portal);
}

static void reach_front_cell(void *context, uint32_t cell, bw_winding piece)
{
    surveyor *s = context;
    const bw_fork *fork = &s->tree->forks.items[s->portal.fork];
    s->portal.cells[0] = cell;
    bw_sieve sieve = {bw_dscale(fork->plane.normal, -1), PORTAL_EPSILON, reach_back_cell, s};
    bw_tree_sift(s->tree, fork->children[1], piece, &sieve);
}

static bool cut_within_walls(surveyor *s, bw_dplane plane)
{
    bw_polygon_of_plane(&s->cut, plane, 4 * BW_LIMIT_SOURCE_COORDINATE);
    for (uint32_t i = 0; i < s->walls.count; i++)
        if (!bw_polygon_clip(&s->cut, s->walls.items[i], PORTAL_EPSILON))
            return false;
    return true;
}

static void survey(surveyor *s, int32_t child)
{
    if (child < 0 || s->tree->portals.count == BW_LIMIT_COMPILED_PORTALS)
        return;
    const bw_fork *fork = &s->tree->forks.items[child];
    s->portal.fork = (uint32_t)child;
    if (cut_within_walls(s, fork->plane))
        bw_tree_sift(s->tree, fork->children[0], bw_outline_of(&s->cut),
                     &(bw_sieve){fork->plane.normal, PORTAL_EPSILON, reach_front_cell, s});
    for (int side = 0; side < 2; side++) {
        BW_PUSH(s->walls, side ? fork->plane : bw_dplane_flipped(fork->plane));
        survey(s, fork->children[side]);
        s->walls.count--;
    }
}

static void measure_cells(bw_tree *tree)
{
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        double area = bw_outline_area(portal->outline);
        bw_dvec3 centre = bw_outline_centre(portal->outline);
        bw_bounds bounds = bw_outline_bounds(portal->outline);
        for (int side = portal->cells[0] == BW_NONE; side < 2 && area > 0; side++) {
            bw_tree_leaf *cell = &tree->cells.items[portal->cells[side]];
            cell->surface += area;
            cell->centre = bw_dlerp(cell->centre, centre, area / cell->surface);
            cell->bounds = bw_bounds_union(cell->bounds, bounds);
            bw_lists_add(&tree->cell_portals, portal->cells[side], i);
        }
    }
    bw_lists_close(&tree->cell_portals, tree->cells.count);
}

bool bw_find_portals(bw_tree *tree, bw_error *error)
{
    surveyor s = {.tree = tree, .portal = {.cells = {BW_NONE, BW_NONE}, .fork = BW_NONE}};
    for (int side = 0; side < 6; side++)
        BW_PUSH(s.walls, bw_box_plane(tree->box, side));
    for (int side = 0; side < 6; side++) {
        bw_dplane wall = s.walls.items[side];
        if (cut_within_walls(&s, wall))
            bw_tree_sift(tree, 0, bw_outline_of(&s.cut),
                         &(bw_sieve){bw_dscale(wall.normal, -1), PORTAL_EPSILON, reach_back_cell, &s});
    }
    survey(&s, 0);
    free(s.walls.items);
    measure_cells(tree);
    return tree->portals.count < BW_LIMIT_COMPILED_PORTALS ||
           bw_fail(error, BW_LIMIT, "the map has more than the limit of %d portals; make the intricate brushes detail",
                   BW_LIMIT_COMPILED_PORTALS);
}
