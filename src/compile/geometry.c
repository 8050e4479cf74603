// Windings, their convex hull, and the table of planes.
#include "compile/geometry.h"

#include "base/random.h"

bw_winding bw_winding_copy(bw_arena *arena, bw_winding winding)
{
    return (bw_winding){bw_arena_copy(arena, winding.points, winding.count, sizeof(bw_dvec3)), winding.count};
}

void bw_winding_load(bw_polygon *polygon, bw_winding winding)
{
    polygon->count = winding.count;
    for (uint32_t i = 0; i < winding.count; i++)
        polygon->points[i] = winding.points[i];
}

double bw_winding_area(bw_winding winding)
{
    return bw_dlength(bw_polygon_area_vector(winding.points, winding.count));
}

bw_dvec3 bw_winding_centre(bw_winding winding)
{
    bw_dvec3 sum = {0};
    for (uint32_t i = 0; i < winding.count; i++)
        sum = bw_dadd(sum, winding.points[i]);
    return bw_dscale(sum, 1.0 / winding.count);
}

bw_bounds bw_winding_bounds(bw_winding winding)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < winding.count; i++)
        bounds = bw_bounds_add_point(bounds, bw_to_vec3(winding.points[i]));
    return bounds;
}

void bw_points_add(bw_points *points, bw_winding winding)
{
    for (uint32_t i = 0; i < winding.count; i++)
        BW_PUSH(*points, winding.points[i]);
}

bw_dplane bw_box_plane(bw_bounds box, int side)
{
    bw_dplane plane = bw_axial_plane(side / 2, bw_component(side & 1 ? box.max : box.min, side / 2));
    return side & 1 ? plane : bw_dplane_flipped(plane);
}

void bw_plane_axes(bw_dvec3 normal, bw_dvec3 *across, bw_dvec3 *up)
{
    bool horizontal = fabs(normal.x) < 1e-6 && fabs(normal.y) < 1e-6;
    *across = horizontal ? (bw_dvec3){0, 1, 0} : bw_dnormalize((bw_dvec3){-normal.y, normal.x, 0});
    *up = bw_dcross(normal, *across);
}

typedef struct {
    double across, up;
    uint32_t index;
} point_2d;

static int compare_points(const void *a, const void *b)
{
    const point_2d *p = a, *q = b;
    if (p->across != q->across)
        return p->across < q->across ? -1 : 1;
    if (p->up != q->up)
        return p->up < q->up ? -1 : 1;
    return p->index < q->index ? -1 : 1;
}

static bool turns_left(point_2d a, point_2d b, point_2d c)
{
    return (b.across - a.across) * (c.up - a.up) > (b.up - a.up) * (c.across - a.across);
}

// Cutting leaves points along the edges, which rounding can turn into corners.
static uint32_t remove_collinear_points(bw_dvec3 *ring, uint32_t count)
{
    for (uint32_t i = 0; i < count && count >= 3;) {
        bw_dvec3 before = ring[(i + count - 1) % count], chord = bw_dsub(ring[(i + 1) % count], before);
        if (bw_dlength(bw_dcross(chord, bw_dsub(ring[i], before))) > 0.004 * bw_dlength(chord))
            i++;
        else
            memmove(&ring[i], &ring[i + 1], (--count - i) * sizeof *ring);
    }
    return count >= 3 ? count : 0;
}

// Andrew's monotone chain: sort the points, then keep only left turns along the lower half and along the upper.
bool bw_convex_hull(bw_polygon *hull, bw_winding points, bw_dvec3 normal)
{
    hull->count = 0;
    if (points.count < 3)
        return true;
    bw_dvec3 across, up;
    bw_plane_axes(normal, &across, &up);
    point_2d *sorted = BW_NEW(point_2d, 3 * (size_t)points.count), *chain = sorted + points.count;
    // On this grid the turns of any likely polygon are exact.
    for (uint32_t i = 0; i < points.count; i++)
        sorted[i] =
            (point_2d){rint(bw_ddot(points.points[i], across) * 1024), rint(bw_ddot(points.points[i], up) * 1024), i};
    bw_sort(sorted, points.count, sizeof *sorted, compare_points);
    uint32_t length = 0;
    for (int half = 0; half < 2; half++, length--) {
        for (uint32_t i = 0, start = length; i < points.count; i++) {
            point_2d next = sorted[half ? points.count - 1 - i : i];
            while (length >= start + 2 && !turns_left(chain[length - 2], chain[length - 1], next))
                length--;
            chain[length++] = next;
        }
    }
    bw_dvec3 *ring = BW_NEW(bw_dvec3, length);
    for (uint32_t i = 0; i < length; i++)
        ring[i] = points.points[chain[i].index];
    length = remove_collinear_points(ring, length);
    if (length <= BW_POLYGON_POINTS)
        bw_winding_load(hull, (bw_winding){ring, length});
    free(ring);
    free(sorted);
    return length <= BW_POLYGON_POINTS;
}

typedef struct {
    int64_t coefficients[4];
} plane_key;

// Rounds a plane, so that nearly equal planes get one key.
static plane_key key_of(bw_dplane plane)
{
    const double steps = 1 << 22;
    return (plane_key){{llrint(plane.normal.x * steps), llrint(plane.normal.y * steps), llrint(plane.normal.z * steps),
                        llrint(plane.distance * 256)}};
}

// The slot that holds one more than the plane's index, or the empty one where that belongs.
static uint32_t *find_slot(const bw_planes *planes, bw_dplane plane)
{
    plane_key key = key_of(plane);
    uint64_t hash = 0;
    for (int i = 0; i < 4; i++)
        hash = bw_hash64(hash + (uint64_t)key.coefficients[i]);
    for (;; hash++) {
        uint32_t *slot = &planes->slots[hash & (planes->slot_count - 1)];
        if (!*slot)
            return slot;
        plane_key other = key_of(planes->list.items[*slot - 1]);
        if (memcmp(&key, &other, sizeof key) == 0)
            return slot;
    }
}

uint32_t bw_planes_add(bw_planes *planes, bw_dplane plane)
{
    if (planes->list.count >= planes->slot_count) {
        free(planes->slots);
        planes->slot_count = BW_MAX(256, planes->slot_count * 4);
        planes->slots = BW_NEW(uint32_t, planes->slot_count);
        for (uint32_t i = 0; i < planes->list.count; i += 2)
            *find_slot(planes, planes->list.items[i]) = i + 1;
    }
    int axis = 0;
    for (int i = 1; i < 3; i++)
        if (fabs(bw_dcomponent(plane.normal, i)) > fabs(bw_dcomponent(plane.normal, axis)) + 1e-9)
            axis = i;
    bool flipped = bw_dcomponent(plane.normal, axis) < 0;
    if (flipped)
        plane = bw_dplane_flipped(plane);
    // Snap a nearly axial plane to its axis, and to a whole distance.
    if (bw_dcomponent(plane.normal, axis) > 1 - 1e-13) {
        double whole = rint(plane.distance);
        plane = bw_axial_plane(axis, fabs(plane.distance - whole) < 0.01 ? whole : plane.distance);
    }
    uint32_t *slot = find_slot(planes, plane);
    if (!*slot) {
        *slot = planes->list.count + 1;
        BW_PUSH(planes->list, plane);
        BW_PUSH(planes->list, bw_dplane_flipped(plane));
    }
    return *slot - 1 + flipped;
}

void bw_planes_free(bw_planes *planes)
{
    free(planes->list.items);
    free(planes->slots);
    *planes = (bw_planes){0};
}
