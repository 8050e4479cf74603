// Collision facets for Bezier patches (Quake III: CM_GeneratePatchCollide).
//
// A patch is subdivided into a coarse grid, and each quad of it becomes one flat facet, or two if it is bent. A facet
// is a brush with no thickness: its plane, a plane through each edge, and bevels. Bevels are extra planes that cut
// nothing off the facet, but do once the planes are pushed out for a box, where a sharp edge would else stand out too
// far.
#include "collision/build.h"

#include "base/dvec.h"

#define CURVE_ERROR 16.0
#define FLAT_ERROR 0.1f
#define SAME_NORMAL 0.0001f
#define SAME_DISTANCE 0.02f

enum {
    MAX_SIDES = 1 + 4 + 6 + 4 * 6 + 1, // the plane, edges, bounds, bevels and back
    POINT_WORK = 32,                   // the sides that a grid point usually brings
};

typedef struct {
    bw_vec3 *points; // row after row
    uint32_t width, height;
} grid;

typedef struct {
    bw_vec3 corners[4]; // anticlockwise from the front
    uint32_t corner_count, side_count;
    bw_plane sides[MAX_SIDES];
} facet;

/// Four neighbouring grid points, cut along the diagonal from the first.
typedef struct {
    bw_vec3 corners[4];           // anticlockwise: two in the near row, then two in the far one
    bw_plane near_half, far_half; // each has the edge in that row
    bool is_flat;
} quad;

/// How many straight pieces the span that starts at `column` needs. Each halving quarters a parabola's error.
static uint32_t pieces_of_span(const grid *control, uint32_t column)
{
    double error = 0;
    for (uint32_t row = 0; row < control->height; row++) {
        const bw_vec3 *span = &control->points[row * control->width + column];
        bw_dvec3 chord_middle = bw_dlerp(bw_to_dvec3(span[0]), bw_to_dvec3(span[2]), 0.5);
        error = fmax(error, bw_dlength(bw_dsub(bw_to_dvec3(span[1]), chord_middle)) / 2);
    }
    uint32_t pieces = 1;
    while (error >= CURVE_ERROR * pieces * pieces && pieces < 1024)
        pieces *= 2;
    return pieces;
}

static bw_vec3 point_on_span(const bw_vec3 *span, double at)
{
    bw_dvec3 middle = bw_to_dvec3(span[1]);
    return bw_to_vec3(
        bw_dlerp(bw_dlerp(bw_to_dvec3(span[0]), middle, at), bw_dlerp(middle, bw_to_dvec3(span[2]), at), at));
}

/// Replaces each row's control points by points on its curve, and swaps rows with columns, so that a second call
/// finishes the patch.
static bool subdivide_rows(bw_collision_builder *builder, grid *patch)
{
    BW_ARRAY(bw_vec3) points = {0};
    for (uint32_t column = 0; column + 2 < patch->width; column += 2) {
        uint32_t pieces = pieces_of_span(patch, column);
        if (!bw_collision_add_work(builder, (uint64_t)(pieces + 1) * patch->height))
            break;
        for (uint32_t i = column ? 1 : 0; i <= pieces; i++)
            for (uint32_t row = 0; row < patch->height; row++)
                BW_PUSH(points, point_on_span(&patch->points[row * patch->width + column], (double)i / pieces));
    }
    free(patch->points);
    *patch = (grid){points.items, patch->height, points.count / patch->height};
    return points.count && bw_collision_add_work(builder, 0);
}

static bw_plane reversed(bw_plane plane)
{
    return (bw_plane){bw_sub((bw_vec3){0}, plane.normal), -plane.distance};
}

static bw_plane plane_through(bw_vec3 point, bw_vec3 direction)
{
    bw_vec3 normal = bw_normalize(direction);
    return (bw_plane){normal, bw_dot(point, normal)};
}

static bool same_plane(bw_plane a, bw_plane b)
{
    return fabsf(a.distance - b.distance) < SAME_DISTANCE && fabsf(a.normal.x - b.normal.x) < SAME_NORMAL &&
           fabsf(a.normal.y - b.normal.y) < SAME_NORMAL && fabsf(a.normal.z - b.normal.z) < SAME_NORMAL;
}

static void add_new_side(facet *made, bw_plane side)
{
    for (uint32_t i = 0; i < made->side_count; i++)
        if (same_plane(made->sides[i], side))
            return;
    if (!same_plane(reversed(made->sides[0]), side))
        made->sides[made->side_count++] = side;
}

static bw_vec3 edge_of(const facet *made, uint32_t corner)
{
    return bw_sub(made->corners[corner + 1 < made->corner_count ? corner + 1 : 0], made->corners[corner]);
}

/// Without these a box would snag on a slanted edge, or float beside it.
static void add_bevels(facet *made, uint32_t corner)
{
    bw_vec3 along = bw_normalize(edge_of(made, corner));
    if (fabsf(along.x) == 1 || fabsf(along.y) == 1 || fabsf(along.z) == 1)
        return;
    for (int axis = 0; axis < 3; axis++) {
        bw_vec3 across = bw_cross(along, bw_axis_vector(axis, 1));
        if (bw_dot(across, across) < 0.5f * 0.5f)
            continue;
        bw_plane bevel = plane_through(made->corners[corner], across);
        float lowest = 0, highest = 0;
        for (uint32_t i = 0; i < made->corner_count; i++) {
            float height = bw_plane_distance(bevel, made->corners[i]);
            lowest = BW_MIN(lowest, height);
            highest = BW_MAX(highest, height);
        }
        if (highest <= FLAT_ERROR)
            add_new_side(made, bevel);
        if (lowest >= -FLAT_ERROR)
            add_new_side(made, reversed(bevel));
    }
}

/// The plane that ends a facet at one edge: that of the facet across the edge if it bends away, else a square one.
static bw_plane edge_plane(const facet *made, uint32_t corner, bw_plane neighbour)
{
    bool in_front = false, behind = false;
    for (uint32_t i = 0; i < made->corner_count; i++) {
        in_front |= bw_plane_distance(neighbour, made->corners[i]) > FLAT_ERROR;
        behind |= bw_plane_distance(neighbour, made->corners[i]) < -FLAT_ERROR;
    }
    if (in_front != behind)
        return behind ? neighbour : reversed(neighbour);
    return plane_through(made->corners[corner], bw_cross(edge_of(made, corner), made->sides[0].normal));
}

/// `neighbours` has the plane across the edge that starts at each corner, or zeros.
static void add_facet(bw_collision_builder *builder, bw_convex convex, bw_plane plane, const bw_vec3 *corners,
                      const bw_plane *neighbours, uint32_t count)
{
    facet made;
    made.corner_count = count;
    made.side_count = 0;
    made.sides[made.side_count++] = plane;
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        made.corners[i] = corners[i];
        bounds = bw_bounds_add_point(bounds, corners[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        made.sides[made.side_count++] = edge_plane(&made, i, neighbours[i]);
    for (int axis = 0; axis < 3; axis++) {
        add_new_side(&made, (bw_plane){bw_axis_vector(axis, -1), -bw_component(bounds.min, axis)});
        add_new_side(&made, (bw_plane){bw_axis_vector(axis, 1), bw_component(bounds.max, axis)});
    }
    for (uint32_t i = 0; i < count; i++)
        add_bevels(&made, i);
    made.sides[made.side_count++] = reversed(plane);
    convex.side_count = (uint16_t)made.side_count;
    convex.edge_count = (uint16_t)count;
    bw_add_convex(builder, convex, made.sides, bounds);
}

/// The normal is zero if the triangle has no area.
static bw_plane plane_of_triangle(bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    return plane_through(a, bw_cross(bw_sub(b, a), bw_sub(c, a)));
}

static quad quad_at(const grid *patch, uint32_t column, uint32_t row)
{
    const bw_vec3 *near = &patch->points[(size_t)row * patch->width + column], *far = near + patch->width;
    quad made = {.corners = {near[0], near[1], far[1], far[0]},
                 .far_half = plane_of_triangle(near[0], far[1], far[0]),
                 .near_half = plane_of_triangle(far[1], near[0], near[1])};
    float bend = bw_plane_distance(made.far_half, near[1]);
    made.is_flat = bw_dot(made.far_half.normal, made.near_half.normal) > 0 && fabsf(bend) <= FLAT_ERROR;
    if (made.is_flat) {
        made.near_half = made.far_half;
        made.corners[1] = bw_add_scaled(near[1], made.far_half.normal, -bend);
    }
    return made;
}

static void add_quad(bw_collision_builder *builder, bw_convex convex, const quad *here, const bw_plane *around)
{
    const bw_vec3 *at = here->corners;
    if (here->is_flat) {
        add_facet(builder, convex, here->far_half, at, around, 4);
        return;
    }
    if (bw_length(here->far_half.normal) > 0)
        add_facet(builder, convex, here->far_half, (bw_vec3[]){at[0], at[2], at[3]},
                  (bw_plane[]){here->near_half, around[2], around[3]}, 3);
    if (bw_length(here->near_half.normal) > 0)
        add_facet(builder, convex, here->near_half, (bw_vec3[]){at[2], at[0], at[1]},
                  (bw_plane[]){here->far_half, around[0], around[1]}, 3);
}

/// Whether `count` points, `stride` apart, lie on those `across` further on, as at the seam of a cylinder.
static bool wraps_around(const bw_vec3 *points, uint32_t count, size_t stride, size_t across)
{
    for (uint32_t i = 0; i < count; i++)
        if (bw_length(bw_sub(points[i * stride], points[i * stride + across])) > FLAT_ERROR)
            return false;
    return true;
}

static void add_quads(bw_collision_builder *builder, bw_convex convex, const grid *patch)
{
    if (!bw_collision_add_work(builder, (uint64_t)patch->width * patch->height * POINT_WORK))
        return;
    uint32_t columns = patch->width - 1, rows = patch->height - 1, count = columns * rows;
    bool rows_close = wraps_around(patch->points, patch->height, patch->width, columns);
    bool columns_close = wraps_around(patch->points, patch->width, 1, (size_t)rows * patch->width);
    quad *quads = BW_NEW(quad, count);
    for (uint32_t i = 0; i < count; i++)
        quads[i] = quad_at(patch, i % columns, i / columns);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % columns, row = i / columns;
        const quad *row_quads = quads + i - column;
        bw_plane around[4] = {0};
        if (row > 0 || columns_close)
            around[0] = quads[(i + count - columns) % count].far_half;
        if (column + 1 < columns || rows_close)
            around[1] = row_quads[(column + 1) % columns].far_half;
        if (row + 1 < rows || columns_close)
            around[2] = quads[(i + columns) % count].near_half;
        if (column > 0 || rows_close)
            around[3] = row_quads[(column + columns - 1) % columns].near_half;
        add_quad(builder, convex, &quads[i], around);
    }
    free(quads);
}

void bw_add_facets(bw_collision_builder *builder, uint32_t face)
{
    const bw_bsp *bsp = builder->world->bsp;
    const bw_face *source = &bsp->faces[face];
    uint32_t count = source->patch_width * source->patch_height;
    if (!count || !bw_collision_add_work(builder, count))
        return;
    grid patch = {BW_NEW(bw_vec3, count), source->patch_width, source->patch_height};
    for (uint32_t i = 0; i < count; i++)
        patch.points[i] = bsp->vertices[source->first_vertex + i].position;
    bool subdivided = subdivide_rows(builder, &patch);
    if (subdivided && subdivide_rows(builder, &patch))
        add_quads(builder, (bw_convex){.owner = face, .contents = bsp->shaders[source->shader].contents}, &patch);
    free(patch.points);
}
