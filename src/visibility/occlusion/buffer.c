#include "visibility/occlusion/buffer.h"

// A row of a tile is the bits of an int32_t but its sign. Its rows fill two vectors.
enum { TILE_WIDTH = 31, TILE_HEIGHT = 8, HALVES = 2, FULL_ROW = INT32_MAX };
enum { MIDDLE_X = TILE_WIDTH / 2, MIDDLE_Y = TILE_HEIGHT / 2 };

// A driver rounds in ways of its own, so what is tested is taken to be a pixel wider, and this much nearer.
#define NEARER_SHARE (1 / 256.0f)
#define NEARER_STEP 1e-6f
#define NOWHERE (-FLT_MAX)

typedef struct bw_tile {
    bw_int4 rows[HALVES]; ///< a bit for each pixel that is no farther than `part`
    float part, whole;    ///< every pixel is no farther than `whole`
    float sample;         ///< the nearness of `wall`, at the middle pixel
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
        *each = (tile){.part = NOWHERE, .whole = NOWHERE, .sample = NOWHERE};
}

void bw_occlusion_buffer_free(bw_occlusion_buffer *buffer)
{
    free(buffer->tiles.items);
    free(buffer->occluders.items);
    *buffer = (bw_occlusion_buffer){0};
}

static inline tile *row_at(const bw_occlusion_buffer *buffer, int32_t y)
{
    return buffer->tiles.items + y / TILE_HEIGHT * buffer->columns;
}

static inline bw_float4 heights_of(int32_t y, int half)
{
    return (bw_float4){0, 1, 2, 3} + (float)(y + 4 * half);
}

static inline band band_of_reach(const bw_reach *reach, int32_t y)
{
    band spans;
    for (int half = 0; half < HALVES; half++) {
        bw_float4 heights = heights_of(y, half);
        spans.left[half] = bw_float4_splat((float)reach->left);
        spans.right[half] = bw_float4_select((heights >= (float)reach->bottom) & (heights < (float)reach->top),
                                             bw_float4_splat((float)reach->right), bw_float4_splat(0));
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

static inline band band_of_outline(const bw_screen_triangle *outline, uint32_t border_count, int32_t y)
{
    band spans = band_of_reach(&outline->reach, y);
    for (uint32_t i = 0; i < border_count; i++) {
        bw_border left = outline->borders[0][i], right = outline->borders[1][i];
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

static inline bool shows_in_tile(const tile *here, const band *spans, int32_t column, float nearness)
{
    if (nearness < here->whole)
        return false;
    int32_t behind = nearness < here->part ? -1 : 0;
    return bw_int4_any((bits_of(spans, 0, column) & ~(here->rows[0] & behind)) |
                       (bits_of(spans, 1, column) & ~(here->rows[1] & behind)));
}

static inline float nearer(float nearness)
{
    return nearness + fabsf(nearness) * NEARER_SHARE + NEARER_STEP;
}

bool bw_occlusion_test_box(const bw_occlusion_buffer *buffer, const bw_bounds *box)
{
    bw_reach reach;
    if (!bw_box_reach(&buffer->viewport, box, &reach))
        return false;
    float nearness = nearer(reach.nearest);
    for (int32_t y = reach.bottom & -TILE_HEIGHT; y < reach.top; y += TILE_HEIGHT) {
        band spans = band_of_reach(&reach, y);
        const tile *tiles = row_at(buffer, y);
        for (int32_t column = reach.left / TILE_WIDTH; column * TILE_WIDTH < reach.right; column++)
            if (shows_in_tile(&tiles[column], &spans, column, nearness))
                return true;
    }
    return false;
}

// How much the nearness can change between a tile's middle and a pixel beyond its corner.
static inline float spread_of(const bw_screen_triangle *outline)
{
    return fabsf(outline->across) * (MIDDLE_X + 1) + fabsf(outline->up) * (MIDDLE_Y + 1);
}

static inline float middle_of(const bw_screen_triangle *outline, int32_t column, int32_t y)
{
    return outline->across * (float)(column * TILE_WIDTH + MIDDLE_X) +
           (outline->up * (float)(y + MIDDLE_Y) + outline->at_origin);
}

static bool shows_outline(const bw_occlusion_buffer *buffer, bw_screen_triangle outline)
{
    for (uint32_t i = 0; i < outline.edge_count; i++) {
        outline.borders[0][i].start -= 1 + fabsf(outline.borders[0][i].step);
        outline.borders[1][i].start += 1 + fabsf(outline.borders[1][i].step);
    }
    float spread = spread_of(&outline);
    for (int32_t y = outline.reach.bottom & -TILE_HEIGHT; y < outline.reach.top; y += TILE_HEIGHT) {
        band spans = band_of_outline(&outline, outline.edge_count, y);
        const tile *tiles = row_at(buffer, y);
        for (int32_t column = first_column(&spans), end = end_column(&spans); column < end; column++) {
            float most = middle_of(&outline, column, y) + spread;
            if (shows_in_tile(&tiles[column], &spans, column, nearer(BW_MIN(most, outline.reach.nearest))))
                return true;
        }
    }
    return false;
}

bool bw_occlusion_test_triangle(const bw_occlusion_buffer *buffer, const bw_vec3 corners[3], unsigned sides)
{
    bw_screen_triangle outline;
    return bw_triangle_outline(&buffer->viewport, corners, sides, &outline) && shows_outline(buffer, outline);
}

static inline void cover_tile(tile *here, bw_int4 low, bw_int4 high, float nearness)
{
    if (nearness <= here->whole || !bw_int4_any((low & ~here->rows[0]) | (high & ~here->rows[1])))
        return;
    bool replaces = !bw_int4_any((here->rows[0] & ~low) | (here->rows[1] & ~high));
    here->part = replaces ? nearness : BW_MIN(here->part, nearness);
    here->rows[0] |= low;
    here->rows[1] |= high;
    if (!bw_int4_any((here->rows[0] & here->rows[1]) ^ FULL_ROW)) {
        here->whole = here->part;
        here->rows[0] = here->rows[1] = (bw_int4){0};
    }
}

static inline void sample_tile(bw_occluder *occluders, tile *here, uint32_t occluder, float nearness)
{
    occluders[occluder].samples++;
    bool wins = nearness > here->sample;
    if (here->sample > NOWHERE) {
        bw_occluder *winner = &occluders[wins ? occluder : here->occluder],
                    *loser = &occluders[wins ? here->occluder : occluder];
        winner->hides += winner->order > loser->order;
    }
    if (wins) {
        here->sample = nearness;
        here->occluder = occluder;
    }
}

static void cover_outline(bw_occlusion_buffer *buffer, bw_screen_triangle outline)
{
    bw_occluder *occluders = buffer->occluders.items;
    uint32_t occluder = buffer->occluders.count - 1;
    float spread = spread_of(&outline);
    for (int32_t y = outline.reach.bottom & -TILE_HEIGHT; y < outline.reach.top; y += TILE_HEIGHT) {
        band spans = band_of_outline(&outline, outline.cut ? BW_BORDERS : outline.edge_count, y);
        tile *tiles = row_at(buffer, y);
        for (int32_t column = first_column(&spans), end = end_column(&spans); column < end; column++) {
            bw_int4 low = bits_of(&spans, 0, column), high = bits_of(&spans, 1, column);
            float middle = middle_of(&outline, column, y);
            cover_tile(&tiles[column], low, high, BW_MAX(middle - spread, outline.reach.farthest));
            if (high[0] >> MIDDLE_X & 1)
                sample_tile(occluders, &tiles[column], occluder, BW_MAX(middle, outline.reach.farthest));
        }
    }
}

bool bw_occlusion_add_occluder(bw_occlusion_buffer *buffer, const bw_vec3 corners[3], uint32_t order)
{
    bw_screen_triangle outline;
    if (!bw_triangle_outline(&buffer->viewport, corners, BW_FRONT_FACING, &outline) || !shows_outline(buffer, outline))
        return false;
    if (outline.solid) {
        BW_PUSH(buffer->occluders, (bw_occluder){.order = order});
        cover_outline(buffer, outline);
    }
    return true;
}
