// The overlays of leaves and areas.
#include "bsp/locate.h"
#include "debug/shapes.h"
#include "places/places.h"

#define MAX_LEAF_DISTANCE 1024.0f // more distant leaves would clutter the picture
enum { OWN, SEEN, UNSEEN };

static const bw_legend_row leaf_legend[] = {
    [OWN] = {0xffe650ffU, "The eye's leaf"},
    [SEEN] = {0x5adc8cffU, "Cluster in the PVS"},
    [UNSEEN] = {0xff6464ffU, "Cluster outside the PVS"},
};
static const bw_legend_row area_legend[] = {
    {0x5ab4ffffU, "Area 0"}, {0xffa046ffU, "Area 1"}, {0x78e678ffU, "Area 2"}, {0xf078dcffU, "Area 3"},
    {0xf0e65affU, "Area 4"}, {0x64e6dcffU, "Area 5"}, {0xff6e6effU, "Area 6"}, {0xb496ffffU, "Area 7 and up"},
};

static const bw_leaf_hulls *leaf_hulls_of(const bw_level *level)
{
    bw_error error;
    const bw_leaf_hulls *hulls = bw_places_leaf_hulls(level->places, &error);
    if (!hulls)
        bw_notes_add(level->notes, BW_WARNING, "no-cells", level->name, "%s: %s", level->source, error.message);
    return hulls;
}

// Two sides share each edge, and run along it in opposite ways. Only the one that runs up this slope draws it.
static void draw_edges(bw_debug_draw *debug, bw_debug_layer layer, const bw_polyhedron *hull, bw_rgba colour)
{
    const bw_dvec3 slope = {0.61, 0.47, 0.83};
    for (uint32_t i = 0; i < hull->faces.count; i++) {
        const bw_dvec3 *points = hull->points.items + hull->faces.items[i].first_point;
        for (uint32_t count = hull->faces.items[i].point_count, from = count - 1, to = 0; to < count; from = to++)
            if (bw_ddot(bw_dsub(points[to], points[from]), slope) > 0)
                bw_debug_line(debug, layer, bw_to_vec3(points[from]), bw_to_vec3(points[to]), colour);
    }
}

static void draw_side(bw_debug_draw *debug, const bw_polyhedron *hull, const bw_polyhedron_face *side, bw_rgba colour)
{
    bw_debug_polygon(debug, BW_DEBUG_TRIANGLES, hull->points.items + side->first_point, side->point_count, colour);
}

void bw_debug_leaves(bw_debug_draw *debug, const bw_level *level, const bw_overlay_request *request)
{
    const bw_leaf_hulls *hulls = leaf_hulls_of(level);
    const bw_camera *camera = request->camera;
    bw_vec3 eye = (request->frozen ? request->frozen : camera)->eye;
    bw_frustum frustum = bw_camera_frustum(camera);
    uint32_t own = bw_leaf_at(&level->bsp, eye);
    for (uint32_t i = 0; hulls && i < hulls->all.count; i++) {
        const bw_leaf_hull *hull = &hulls->all.items[i];
        bw_vec3 nearest = bw_vec_min(bw_vec_max(eye, hull->bounds.min), hull->bounds.max);
        float strength =
            request->frozen || camera->orthographic ? 0.5f : 1 - bw_length(bw_sub(nearest, eye)) / MAX_LEAF_DISTANCE;
        if (strength <= 0 || !bw_frustum_overlaps_box(&frustum, hull->bounds))
            continue;
        if (hull->leaf == own) {
            draw_edges(debug, BW_DEBUG_XRAY_LINES, &hull->polyhedron, leaf_legend[OWN].colour);
            for (uint32_t side = 0; side < hull->polyhedron.faces.count; side++)
                draw_side(debug, &hull->polyhedron, &hull->polyhedron.faces.items[side],
                          bw_rgba_faded(leaf_legend[OWN].colour, 0.08f));
        } else if (bw_cluster_visible(&level->bsp, level->bsp.leaves[own].cluster,
                                      level->bsp.leaves[hull->leaf].cluster)) {
            draw_edges(debug, BW_DEBUG_LINES, &hull->polyhedron,
                       bw_rgba_faded(leaf_legend[SEEN].colour, 0.2f + 0.7f * strength));
        } else {
            draw_edges(debug, BW_DEBUG_XRAY_LINES, &hull->polyhedron,
                       bw_rgba_faded(leaf_legend[UNSEEN].colour, 0.25f * strength));
        }
    }
    for (size_t i = 0; i < BW_COUNT(leaf_legend); i++)
        BW_PUSH(debug->legend, leaf_legend[i]);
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

void bw_debug_areas(bw_debug_shapes *shapes, const bw_level *level)
{
    const bw_leaf_hulls *hulls = leaf_hulls_of(level);
    for (uint32_t i = 0; hulls && i < hulls->all.count; i++) {
        const bw_polyhedron *hull = &hulls->all.items[i].polyhedron;
        int32_t area = level->bsp.leaves[hulls->all.items[i].leaf].area;
        if (area < 0)
            continue;
        bw_rgba colour = area_legend[BW_MIN((size_t)area, BW_COUNT(area_legend) - 1)].colour;
        draw_edges(&shapes->debug, BW_DEBUG_LINES, hull, bw_rgba_faded(colour, 0.55f));
        for (const bw_polyhedron_face *side = hull->faces.items; side < hull->faces.items + hull->faces.count; side++)
            if (borders_another_area(&level->bsp, hull, side, area))
                draw_side(&shapes->debug, hull, side, bw_rgba_faded(colour, 0.3f));
        bw_end_debug_shape(shapes, NULL, (bw_vec3){0}, 0);
    }
    for (size_t i = 0; i < BW_MIN(level->bsp.area_count, BW_COUNT(area_legend)); i++)
        BW_PUSH(shapes->debug.legend, area_legend[i]);
}
