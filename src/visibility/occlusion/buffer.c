#include "visibility/occlusion/buffer.h"

// A row of a tile is the bits of an int32_t but its sign. Its rows fill two vectors.
enum { TILE_WIDTH = 31, TILE_HEIGHT = 8, HALVES = 2, FULL_ROW = INT32_MAX };
enum { MIDDLE_X = TILE_WIDTH / 2, MIDDLE_Y = TILE_HEIGHT / 2 };

// A driver rounds in ways of its own, so what is tested is taken to be a pixel wider, and this much nearer.
#define DEPTH_BIAS_SCALE (1 / 256.0f)
#define DEPTH_BIAS 1e-6f
#define NO_DEPTH (-FLT_MAX)

typedef struct bw_tile {
    bw_int4 rows[HALVES];           ///< a bit for each pixel that is no farther than `masked_depth`
    float masked_depth, tile_depth; ///< every pixel is no farther than `tile_depth`
    float sample;                   ///< the depth of `occluder`, at the middle pixel
    uint32_t occluder;
} tile;

/// What something covers of one row of tiles: for each row of pixels, the first and the one after the last.
typedef struct {
    bw_float4 left[HALVES], right[HALVES];
} band;

void bw_occlusion_buffer_clear(bw_occlusion_buffer *buffer, bw_viewport viewport)
{
    buffer->viewport = viewport;
    buffer->columns = ((int32_t)viewport.size[0] + TILE_WIDTH - 1) / TILE_WIDTH;
    buffer->tiles.count = buffer->occluders.count = 0;
    uint32_t count = (uint32_t)buffer->columns * (((uint32_t)viewport.size[1] + TILE_HEIGHT - 1) / TILE_HEIGHT);
    BW_RESERVE(buffer->tiles, count);
    buffer->tiles.count = count;
    for (tile *each = buffer->tiles.items, *end = each + count; each < end; each++)
        *each = (tile){.masked_depth = NO_DEPTH, .tile_depth = NO_DEPTH, .sample = NO_DEPTH};
}

void bw_occlusion_buffer_free(bw_occlusion_buffer *buffer)
{
    free(buffer->tiles.items);
    free(buffer->occluders.items);
}

static inline tile *row_at(const bw_occlusion_buffer *buffer, int32_t y)
{
    return buffer->tiles.items + y / TILE_HEIGHT * buffer->columns;
}

static inline bw_float4 heights_of(int32_t y, int half)
{
    return (bw_float4){0, 1, 2, 3} + (float)(y + 4 * half);
}

static inline band band_of_bounds(const bw_screen_bounds *bounds, int32_t y)
{
    band spans;
    for (int half = 0; half < HALVES; half++) {
        bw_float4 heights = heights_of(y, half);
        spans.left[half] = bw_float4_splat((float)bounds->left);
        spans.right[half] = bw_float4_select((heights >= (float)bounds->bottom) & (heights < (float)bounds->top),
                                             bw_float4_splat((float)bounds->right), bw_float4_splat(0));
    }
    return spans;
}

// Rounds to the nearest whole number, within the widest picture.
static inline bw_float4 pixels_from(bw_float4 x)
{
    const float no_fractions = 1 << 23;
    return (bw_float4_min(bw_float4_max(x, bw_float4_splat(0)), bw_float4_splat(1 << 15)) + no_fractions) -
           no_fractions;
}

static inline band band_of_triangle(const bw_screen_triangle *triangle, uint32_t edge_count, int32_t y)
{
    band spans = band_of_bounds(&triangle->bounds, y);
    for (uint32_t i = 0; i < edge_count; i++) {
        bw_screen_edge left = triangle->edges[0][i], right = triangle->edges[1][i];
        for (int half = 0; half < HALVES; half++) {
            spans.left[half] = bw_float4_max(heights_of(y, half) * left.step + left.start, spans.left[half]);
            spans.right[half] = bw_float4_min(heights_of(y, half) * right.step + right.start, spans.right[half]);
        }
    }
    for (int half = 0; half < HALVES; half++) {
        spans.left[half] = pixels_from(spans.left[half]);
        spans.right[half] = pixels_from(spans.right[half]);
    }
    return spans;
}

static inline int32_t first_column(const band *spans)
{
    return (int32_t)bw_float4_reduce_min(bw_float4_min(spans->left[0], spans->left[1])) / TILE_WIDTH;
}

static inline int32_t end_column(const band *spans)
{
    return ((int32_t)bw_float4_reduce_max(bw_float4_max(spans->right[0], spans->right[1])) + TILE_WIDTH - 1) /
           TILE_WIDTH;
}

// All the bits from the nth up. Not every processor shifts lanes apart, but the float -2^n converts to just that.
static inline bw_int4 bits_from(bw_float4 n)
{
    n = bw_float4_min(bw_float4_max(n, bw_float4_splat(0)), bw_float4_splat(TILE_WIDTH));
    return bw_float4_to_int4((bw_float4)((bw_float4_to_int4(n) << 23) + (bw_int4)bw_float4_splat(-1)));
}

static inline bw_int4 bits_of(const band *spans, int half, int32_t column)
{
    float x = (float)(column * TILE_WIDTH);
    return bits_from(spans->left[half] - x) & ~bits_from(spans->right[half] - x);
}

static inline bool test_tile(const tile *here, const band *spans, int32_t column, float depth)
{
    if (depth < here->tile_depth)
        return false;
    int32_t behind = depth < here->masked_depth ? -1 : 0;
    return bw_int4_any((bits_of(spans, 0, column) & ~(here->rows[0] & behind)) |
                       (bits_of(spans, 1, column) & ~(here->rows[1] & behind)));
}

static inline float nearer(float depth)
{
    return depth + fabsf(depth) * DEPTH_BIAS_SCALE + DEPTH_BIAS;
}

bool bw_occlusion_test_box(const bw_occlusion_buffer *buffer, const bw_bounds *box)
{
    bw_screen_bounds bounds;
    if (!bw_project_box(&buffer->viewport, box, &bounds))
        return false;
    float depth = nearer(bounds.nearest);
    for (int32_t y = bounds.bottom & -TILE_HEIGHT; y < bounds.top; y += TILE_HEIGHT) {
        band spans = band_of_bounds(&bounds, y);
        const tile *tiles = row_at(buffer, y);
        for (int32_t column = bounds.left / TILE_WIDTH; column * TILE_WIDTH < bounds.right; column++)
            if (test_tile(&tiles[column], &spans, column, depth))
                return true;
    }
    return false;
}

// How much the depth can change between a tile's middle and a pixel beyond its corner.
static inline float spread_of(const bw_screen_triangle *triangle)
{
    return fabsf(triangle->depth_dx) * (MIDDLE_X + 1) + fabsf(triangle->depth_dy) * (MIDDLE_Y + 1);
}

static inline float middle_of(const bw_screen_triangle *triangle, int32_t column, int32_t y)
{
    return triangle->depth_dx * (float)(column * TILE_WIDTH + MIDDLE_X) +
           (triangle->depth_dy * (float)(y + MIDDLE_Y) + triangle->depth_at_origin);
}

static bool is_shown(const bw_occlusion_buffer *buffer, bw_screen_triangle triangle)
{
    for (uint32_t i = 0; i < triangle.edge_count; i++) {
        triangle.edges[0][i].start -= 1 + fabsf(triangle.edges[0][i].step);
        triangle.edges[1][i].start += 1 + fabsf(triangle.edges[1][i].step);
    }
    float spread = spread_of(&triangle);
    for (int32_t y = triangle.bounds.bottom & -TILE_HEIGHT; y < triangle.bounds.top; y += TILE_HEIGHT) {
        band spans = band_of_triangle(&triangle, triangle.edge_count, y);
        const tile *tiles = row_at(buffer, y);
        for (int32_t column = first_column(&spans), end = end_column(&spans); column < end; column++) {
            float most = middle_of(&triangle, column, y) + spread;
            if (test_tile(&tiles[column], &spans, column, nearer(BW_MIN(most, triangle.bounds.nearest))))
                return true;
        }
    }
    return false;
}

bool bw_occlusion_test_triangle(const bw_occlusion_buffer *buffer, const bw_vec3 corners[3], unsigned sides)
{
    bw_screen_triangle triangle;
    return bw_project_triangle(&buffer->viewport, corners, sides, &triangle) && is_shown(buffer, triangle);
}

static inline void cover_tile(tile *here, bw_int4 low, bw_int4 high, float depth)
{
    if (depth <= here->tile_depth || !bw_int4_any((low & ~here->rows[0]) | (high & ~here->rows[1])))
        return;
    bool replaces = !bw_int4_any((here->rows[0] & ~low) | (here->rows[1] & ~high));
    here->masked_depth = replaces ? depth : BW_MIN(here->masked_depth, depth);
    here->rows[0] |= low;
    here->rows[1] |= high;
    if (!bw_int4_any((here->rows[0] & here->rows[1]) ^ FULL_ROW)) {
        here->tile_depth = here->masked_depth;
        here->rows[0] = here->rows[1] = (bw_int4){0};
    }
}

static inline void sample_tile(bw_occluder *occluders, tile *here, uint32_t occluder, float depth)
{
    occluders[occluder].samples++;
    bool wins = depth > here->sample;
    if (here->sample > NO_DEPTH) {
        bw_occluder *winner = &occluders[wins ? occluder : here->occluder],
                    *loser = &occluders[wins ? here->occluder : occluder];
        winner->hides += winner->order > loser->order;
    }
    if (wins) {
        here->sample = depth;
        here->occluder = occluder;
    }
}

static void rasterise(bw_occlusion_buffer *buffer, bw_screen_triangle triangle)
{
    bw_occluder *occluders = buffer->occluders.items;
    uint32_t occluder = buffer->occluders.count - 1;
    float spread = spread_of(&triangle);
    for (int32_t y = triangle.bounds.bottom & -TILE_HEIGHT; y < triangle.bounds.top; y += TILE_HEIGHT) {
        band spans = band_of_triangle(&triangle, triangle.cut ? BW_SCREEN_EDGES : triangle.edge_count, y);
        tile *tiles = row_at(buffer, y);
        for (int32_t column = first_column(&spans), end = end_column(&spans); column < end; column++) {
            bw_int4 low = bits_of(&spans, 0, column), high = bits_of(&spans, 1, column);
            float middle = middle_of(&triangle, column, y);
            cover_tile(&tiles[column], low, high, BW_MAX(middle - spread, triangle.bounds.farthest));
            if (high[0] >> MIDDLE_X & 1)
                sample_tile(occluders, &tiles[column], occluder, BW_MAX(middle, triangle.bounds.farthest));
        }
    }
}

bool bw_occlusion_add_occluder(bw_occlusion_buffer *buffer, const bw_vec3 corners[3], uint32_t order)
{
    bw_screen_triangle triangle;
    if (!bw_project_triangle(&buffer->viewport, corners, BW_FRONT_FACING, &triangle) || !is_shown(buffer, triangle))
        return false;
    if (triangle.solid) {
        BW_PUSH(buffer->occluders, (bw_occluder){.order = order});
        rasterise(buffer, triangle);
    }
    return true;
}
