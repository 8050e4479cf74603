// Triangle setup for the occlusion buffer, by 2D homogeneous rasterisation (Olano and Greer, 1997): edges and depth
// become linear functions of the pixel, found without clipping.
#include "visibility/occlusion/project.h"

#include "base/memory.h"

// A driver cuts at a depth of 2, and so keeps or drops what is between these by how it rounds.
#define SURELY_KEPT 1.98f
#define SURELY_CUT 2.02f
// In pixels. A driver rounds corners, and so may see a thinner triangle from either side.
#define SLIVER 0.125

enum { X, Y, W, DEPTH };

/// a * x + b * y + c over the picture.
typedef struct {
    double a, b, c;
} linear;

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

static inline bw_float4 to_clip(const bw_viewport *viewport, const bw_vec3 *point)
{
    return viewport->axes[0] * point->x + viewport->axes[1] * point->y + viewport->axes[2] * point->z +
           viewport->offset;
}

static inline float beyond_near(bw_float4 clip, float depth)
{
    return depth * clip[W] - clip[DEPTH];
}

static inline extent extend(extent range, bw_float4 clip)
{
    // What is partly behind the eye could be anywhere.
    if (clip[W] <= 0)
        return (extent){NO_EXTENT.most, NO_EXTENT.least};
    clip /= clip[W];
    return (extent){bw_float4_min(clip, range.least), bw_float4_max(clip, range.most)};
}

static inline bool find_bounds(const bw_viewport *viewport, extent range, bw_screen_bounds *bounds)
{
    bw_float4 ends =
        (bw_float4){range.least[X], range.least[Y], range.most[X], range.most[Y]} + (bw_float4){0, 0, 2, 2};
    bw_int4 pixels = bw_float4_to_int4(bw_float4_min(bw_float4_max(ends, bw_float4_splat(0)), viewport->size));
    *bounds = (bw_screen_bounds){pixels[0], pixels[1], pixels[2], pixels[3], range.most[DEPTH], range.least[DEPTH]};
    return bounds->left < bounds->right && bounds->bottom < bounds->top;
}

bool bw_project_box(const bw_viewport *viewport, const bw_bounds *box, bw_screen_bounds *bounds)
{
    bw_float4 corners[8] = {to_clip(viewport, &box->min)};
    bw_vec3 size = bw_sub(box->max, box->min);
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 1 << axis; i++)
            corners[i + (1 << axis)] = corners[i] + viewport->axes[axis] * bw_component(size, axis);
    extent range = NO_EXTENT;
    for (int i = 0; i < 8; i++)
        range = extend(range, corners[i]);
    return find_bounds(viewport, range, bounds);
}

// Swapping the ends gives exactly the opposite, so no pixel falls between two triangles.
static inline linear edge_of(bw_float4 from, bw_float4 to)
{
    return (linear){(double)from[Y] * to[W] - (double)from[W] * to[Y],
                    (double)from[W] * to[X] - (double)from[X] * to[W],
                    (double)from[X] * to[Y] - (double)from[Y] * to[X]};
}

// The inside is where `edge` has the sign of `inside`.
static inline void add_edge(bw_screen_triangle *triangle, uint32_t counts[2], linear edge, double inside)
{
    // A level edge is tilted, by too little to see.
    if (fabs(edge.a) <= 1e-7 * fabs(edge.b))
        edge.a = 1e-7 * edge.b;
    if (edge.a == 0)
        return;
    int side = (edge.a < 0) != (inside < 0);
    double scale = -1 / edge.a;
    triangle->edges[side][counts[side]++] = (bw_screen_edge){(float)(edge.b * scale), (float)(edge.c * scale + 0.5)};
}

static inline extent extent_of(const bw_float4 clips[3])
{
    extent range = NO_EXTENT;
    for (int i = 0; i < 3; i++) {
        bw_float4 from = clips[i], to = clips[(i + 1) % 3];
        float here = beyond_near(from, SURELY_CUT), there = beyond_near(to, SURELY_CUT);
        if (here > 0)
            range = extend(range, from);
        if ((here > 0) != (there > 0))
            range = extend(range, from + (to - from) * (here / (here - there)));
    }
    return range;
}

static inline void find_edges(bw_screen_triangle *triangle, const linear edges[3], double volume, linear depth)
{
    for (int i = 0; i < BW_SCREEN_EDGES; i++) {
        triangle->edges[0][i] = (bw_screen_edge){0, -FLT_MAX};
        triangle->edges[1][i] = (bw_screen_edge){0, FLT_MAX};
    }
    uint32_t counts[2] = {0};
    for (int i = 0; i < 3; i++)
        add_edge(triangle, counts, edges[i], volume);
    triangle->edge_count = BW_MAX(counts[0], counts[1]);
    if (!triangle->cut)
        return;
    // A sliver has no slope to be cut by, and one that is level is too near all over.
    triangle->solid &= fabs(depth.a) + fabs(depth.b) > 0;
    depth.c -= SURELY_KEPT;
    add_edge(triangle, (uint32_t[]){BW_SCREEN_EDGES - 1, BW_SCREEN_EDGES - 1}, depth, -1);
}

bool bw_project_triangle(const bw_viewport *viewport, const bw_vec3 corners[3], unsigned sides,
                         bw_screen_triangle *triangle)
{
    // The edges come from the corners before any division by w, so they hold also for a corner behind the eye.
    bw_float4 clips[3] = {to_clip(viewport, &corners[0]), to_clip(viewport, &corners[1]),
                          to_clip(viewport, &corners[2])};
    linear edges[3] = {edge_of(clips[1], clips[2]), edge_of(clips[2], clips[0]), edge_of(clips[0], clips[1])};
    double volume = edges[0].a * clips[0][X] + edges[0].b * clips[0][Y] + edges[0].c * clips[0][W], length = 0;
    for (int i = 0; i < 3; i++)
        length += fabs((double)clips[i][W]) * (fabs(edges[i].a) + fabs(edges[i].b));
    bool sliver = fabs(volume) <= SLIVER * length / 2, front = (volume < 0) != viewport->mirrored;
    if (!sliver && !(sides & (front ? BW_FRONT_FACING : BW_BACK_FACING)))
        return false;
    if (!find_bounds(viewport, extent_of(clips), &triangle->bounds))
        return false;

    linear depth = {0};
    double scale = sliver ? NAN : 1 / volume;
    for (int i = 0; i < 3; i++) {
        double share = clips[i][DEPTH] * scale;
        depth = (linear){depth.a + edges[i].a * share, depth.b + edges[i].b * share, depth.c + edges[i].c * share};
    }
    triangle->depth_dx = (float)depth.a;
    triangle->depth_dy = (float)depth.b;
    triangle->depth_at_origin = (float)depth.c;
    triangle->solid = front && volume != 0;
    triangle->cut = false;
    for (int i = 0; i < 3; i++)
        triangle->cut |= beyond_near(clips[i], SURELY_KEPT) <= 0;
    find_edges(triangle, edges, volume, depth);
    return true;
}
