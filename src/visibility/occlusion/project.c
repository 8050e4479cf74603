#include "visibility/occlusion/project.h"

#include "base/memory.h"

// A driver cuts at a nearness of 2, and so keeps or drops what is between these by how it rounds.
#define SURELY_KEPT 1.98f
#define SURELY_CUT 2.02f
// In pixels. A driver rounds corners, and so may see a thinner triangle from either side.
#define SLIVER 0.125

enum { X, Y, W, NEARNESS };

/// a * x + b * y + c over the picture.
typedef struct {
    double a, b, c;
} slope;

typedef struct {
    bw_float4 least, most;
} extent;

static const extent NO_EXTENT = {{FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}};

static bw_float4 to_pixels(float x, float y, float z, float w, bw_float4 size)
{
    return (bw_float4){(x * size[X] + w * (size[X] - 1)) / 2, (y * size[Y] + w * (size[Y] - 1)) / 2, w, w - z};
}

bw_viewport bw_viewport_of(const bw_projection *projection, bool mirrored, uint32_t width, uint32_t height)
{
    const bw_plane *rows = projection->rows;
    bw_viewport viewport = {.size = {(float)width, (float)height, (float)width, (float)height}, .mirrored = mirrored};
    for (int axis = 0; axis < 3; axis++)
        viewport.axes[axis] =
            to_pixels(bw_component(rows[0].normal, axis), bw_component(rows[1].normal, axis),
                      bw_component(rows[2].normal, axis), bw_component(rows[3].normal, axis), viewport.size);
    viewport.offset = -to_pixels(rows[0].distance, rows[1].distance, rows[2].distance, rows[3].distance, viewport.size);
    return viewport;
}

static inline bw_float4 place_of(const bw_viewport *viewport, const bw_vec3 *point)
{
    return viewport->axes[0] * point->x + viewport->axes[1] * point->y + viewport->axes[2] * point->z +
           viewport->offset;
}

static inline float beyond_near(bw_float4 place, float nearness)
{
    return nearness * place[W] - place[NEARNESS];
}

static inline extent stretch(extent range, bw_float4 place)
{
    // What is partly behind the eye could be anywhere.
    if (place[W] <= 0)
        return (extent){NO_EXTENT.most, NO_EXTENT.least};
    place /= place[W];
    return (extent){bw_float4_min(place, range.least), bw_float4_max(place, range.most)};
}

static inline bool find_reach(const bw_viewport *viewport, extent range, bw_reach *reach)
{
    bw_float4 ends =
        (bw_float4){range.least[X], range.least[Y], range.most[X], range.most[Y]} + (bw_float4){0, 0, 2, 2};
    bw_int4 pixels = bw_float4_to_int4(bw_float4_min(bw_float4_max(ends, bw_float4_splat(0)), viewport->size));
    *reach = (bw_reach){pixels[0], pixels[1], pixels[2], pixels[3], range.most[NEARNESS], range.least[NEARNESS]};
    return reach->left < reach->right && reach->bottom < reach->top;
}

bool bw_box_reach(const bw_viewport *viewport, const bw_bounds *box, bw_reach *reach)
{
    bw_float4 corners[8] = {place_of(viewport, &box->min)};
    bw_vec3 size = bw_sub(box->max, box->min);
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 1 << axis; i++)
            corners[i + (1 << axis)] = corners[i] + viewport->axes[axis] * bw_component(size, axis);
    extent range = NO_EXTENT;
    for (int i = 0; i < 8; i++)
        range = stretch(range, corners[i]);
    return find_reach(viewport, range, reach);
}

// Swapping the ends gives exactly the opposite, so no pixel falls between two triangles.
static inline slope edge_of(bw_float4 from, bw_float4 to)
{
    return (slope){(double)from[Y] * to[W] - (double)from[W] * to[Y], (double)from[W] * to[X] - (double)from[X] * to[W],
                   (double)from[X] * to[Y] - (double)from[Y] * to[X]};
}

// The inside is where `edge` has the sign of `inside`.
static inline void add_border(bw_screen_triangle *outline, uint32_t counts[2], slope edge, double inside)
{
    // A level edge is tilted, by too little to see.
    if (fabs(edge.a) <= 1e-7 * fabs(edge.b))
        edge.a = 1e-7 * edge.b;
    if (edge.a == 0)
        return;
    int side = (edge.a < 0) != (inside < 0);
    double scale = -1 / edge.a;
    outline->borders[side][counts[side]++] = (bw_border){(float)(edge.b * scale), (float)(edge.c * scale + 0.5)};
}

static inline extent extent_of(const bw_float4 places[3])
{
    extent range = NO_EXTENT;
    for (int i = 0; i < 3; i++) {
        bw_float4 from = places[i], to = places[(i + 1) % 3];
        float here = beyond_near(from, SURELY_CUT), there = beyond_near(to, SURELY_CUT);
        if (here > 0)
            range = stretch(range, from);
        if ((here > 0) != (there > 0))
            range = stretch(range, from + (to - from) * (here / (here - there)));
    }
    return range;
}

static inline void find_borders(bw_screen_triangle *outline, const slope edges[3], double volume, slope nearness)
{
    for (int i = 0; i < BW_BORDERS; i++) {
        outline->borders[0][i] = (bw_border){0, -FLT_MAX};
        outline->borders[1][i] = (bw_border){0, FLT_MAX};
    }
    uint32_t counts[2] = {0};
    for (int i = 0; i < 3; i++)
        add_border(outline, counts, edges[i], volume);
    outline->edge_count = BW_MAX(counts[0], counts[1]);
    if (!outline->cut)
        return;
    // A sliver has no slope to be cut by, and one that is level is too near all over.
    outline->solid &= fabs(nearness.a) + fabs(nearness.b) > 0;
    nearness.c -= SURELY_KEPT;
    add_border(outline, (uint32_t[]){BW_BORDERS - 1, BW_BORDERS - 1}, nearness, -1);
}

bool bw_triangle_outline(const bw_viewport *viewport, const bw_vec3 corners[3], unsigned sides,
                         bw_screen_triangle *outline)
{
    // The edges come from the corners before any division by w, so they hold also for a corner behind the eye.
    bw_float4 places[3] = {place_of(viewport, &corners[0]), place_of(viewport, &corners[1]),
                           place_of(viewport, &corners[2])};
    slope edges[3] = {edge_of(places[1], places[2]), edge_of(places[2], places[0]), edge_of(places[0], places[1])};
    double volume = edges[0].a * places[0][X] + edges[0].b * places[0][Y] + edges[0].c * places[0][W], length = 0;
    for (int i = 0; i < 3; i++)
        length += fabs((double)places[i][W]) * (fabs(edges[i].a) + fabs(edges[i].b));
    bool sliver = fabs(volume) <= SLIVER * length / 2, front = (volume < 0) != viewport->mirrored;
    if (!sliver && !(sides & (front ? BW_FRONT_FACING : BW_BACK_FACING)))
        return false;
    if (!find_reach(viewport, extent_of(places), &outline->reach))
        return false;

    slope nearness = {0};
    double scale = sliver ? NAN : 1 / volume;
    for (int i = 0; i < 3; i++) {
        double share = places[i][NEARNESS] * scale;
        nearness =
            (slope){nearness.a + edges[i].a * share, nearness.b + edges[i].b * share, nearness.c + edges[i].c * share};
    }
    outline->across = (float)nearness.a;
    outline->up = (float)nearness.b;
    outline->at_origin = (float)nearness.c;
    outline->solid = front && volume != 0;
    outline->cut = false;
    for (int i = 0; i < 3; i++)
        outline->cut |= beyond_near(places[i], SURELY_KEPT) <= 0;
    find_borders(outline, edges, volume, nearness);
    return true;
}
