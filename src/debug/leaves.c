// The overlays of leaves and areas.
#include "bsp/locate.h"
#include "debug/shapes.h"
#include "places/places.h"

#define LEAF_REACH 1024.0f // farther cells would be a tangle
enum { OWN, SEEN, UNSEEN };

static const bw_legend_row leaf_inks[] = {
    [OWN] = {0xffe650ffU, "The eye's leaf"},
    [SEEN] = {0x5adc8cffU, "Cluster in the PVS"},
    [UNSEEN] = {0xff6464ffU, "Cluster outside the PVS"},
};
static const bw_legend_row area_inks[] = {
    {0x5ab4ffffU, "Area 0"}, {0xffa046ffU, "Area 1"}, {0x78e678ffU, "Area 2"}, {0xf078dcffU, "Area 3"},
    {0xf0e65affU, "Area 4"}, {0x64e6dcffU, "Area 5"}, {0xff6e6effU, "Area 6"}, {0xb496ffffU, "Area 7 and up"},
};

static const bw_leaf_hulls *cells_of(const bw_level *level)
{
    bw_error error;
    const bw_leaf_hulls *cells = bw_places_leaf_hulls(level->places, &error);
    if (!cells)
        bw_notes_add(level->notes, BW_WARNING, "no-cells", level->name, "%s: %s", level->source, error.message);
    return cells;
}

// Two sides share each edge, and run along it in opposite ways. Only the one that runs up this slope draws it.
static void sketch_edges(bw_debug_draw *debug, bw_debug_layer layer, const bw_polyhedron *hull, bw_rgba ink)
{
    const bw_dvec3 slope = {0.61, 0.47, 0.83};
    for (uint32_t i = 0; i < hull->faces.count; i++) {
        const bw_dvec3 *points = hull->points.items + hull->faces.items[i].first_point;
        for (uint32_t count = hull->faces.items[i].point_count, from = count - 1, to = 0; to < count; from = to++)
            if (bw_ddot(bw_dsub(points[to], points[from]), slope) > 0)
                bw_debug_line(debug, layer, bw_to_vec3(points[from]), bw_to_vec3(points[to]), ink);
    }
}

static void sketch_side(bw_debug_draw *debug, const bw_polyhedron *hull, const bw_polyhedron_face *side, bw_rgba ink)
{
    bw_debug_polygon(debug, BW_DEBUG_TRIANGLES, hull->points.items + side->first_point, side->point_count, ink);
}

void bw_debug_leaves(bw_debug_draw *debug, const bw_level *level, const bw_overlay_request *request)
{
    const bw_leaf_hulls *cells = cells_of(level);
    const bw_camera *camera = request->camera;
    bw_vec3 eye = (request->frozen ? request->frozen : camera)->eye;
    bw_frustum frustum = bw_camera_frustum(camera);
    uint32_t own = bw_leaf_at(&level->bsp, eye);
    for (uint32_t i = 0; cells && i < cells->all.count; i++) {
        const bw_leaf_hull *cell = &cells->all.items[i];
        bw_vec3 nearest = bw_vec_min(bw_vec_max(eye, cell->bounds.min), cell->bounds.max);
        float strength =
            request->frozen || camera->orthographic ? 0.5f : 1 - bw_length(bw_sub(nearest, eye)) / LEAF_REACH;
        if (strength <= 0 || !bw_frustum_overlaps_box(&frustum, cell->bounds))
            continue;
        if (cell->leaf == own) {
            sketch_edges(debug, BW_DEBUG_XRAY_LINES, &cell->polyhedron, leaf_inks[OWN].colour);
            for (uint32_t side = 0; side < cell->polyhedron.faces.count; side++)
                sketch_side(debug, &cell->polyhedron, &cell->polyhedron.faces.items[side],
                            bw_rgba_faded(leaf_inks[OWN].colour, 0.08f));
        } else if (bw_cluster_visible(&level->bsp, level->bsp.leaves[own].cluster,
                                      level->bsp.leaves[cell->leaf].cluster)) {
            sketch_edges(debug, BW_DEBUG_LINES, &cell->polyhedron,
                         bw_rgba_faded(leaf_inks[SEEN].colour, 0.2f + 0.7f * strength));
        } else {
            sketch_edges(debug, BW_DEBUG_XRAY_LINES, &cell->polyhedron,
                         bw_rgba_faded(leaf_inks[UNSEEN].colour, 0.25f * strength));
        }
    }
    for (size_t i = 0; i < BW_COUNT(leaf_inks); i++)
        BW_PUSH(debug->legend, leaf_inks[i]);
}

static bool borders_another_area(const bw_bsp *bsp, const bw_polyhedron *hull, const bw_polyhedron_face *side,
                                 int32_t area)
{
    bw_dvec3 beyond = side->plane.normal;
    for (uint32_t i = 0; i < side->point_count; i++)
        beyond = bw_dadd_scaled(beyond, hull->points.items[side->first_point + i], 1.0 / side->point_count);
    const bw_leaf *leaf = &bsp->leaves[bw_leaf_at(bsp, bw_to_vec3(beyond))];
    return leaf->cluster >= 0 && leaf->area != area;
}

void bw_make_areas(bw_figures *figures, const bw_level *level)
{
    const bw_leaf_hulls *cells = cells_of(level);
    for (uint32_t i = 0; cells && i < cells->all.count; i++) {
        const bw_polyhedron *hull = &cells->all.items[i].polyhedron;
        int32_t area = level->bsp.leaves[cells->all.items[i].leaf].area;
        if (area < 0)
            continue;
        bw_rgba ink = area_inks[BW_MIN((size_t)area, BW_COUNT(area_inks) - 1)].colour;
        sketch_edges(&figures->debug, BW_DEBUG_LINES, hull, bw_rgba_faded(ink, 0.55f));
        for (const bw_polyhedron_face *side = hull->faces.items; side < hull->faces.items + hull->faces.count; side++)
            if (borders_another_area(&level->bsp, hull, side, area))
                sketch_side(&figures->debug, hull, side, bw_rgba_faded(ink, 0.3f));
        bw_end_figure(figures, NULL, (bw_vec3){0}, 0);
    }
    for (size_t i = 0; i < BW_MIN(level->bsp.area_count, BW_COUNT(area_inks)); i++)
        BW_PUSH(figures->debug.legend, area_inks[i]);
}
