// A thumbnail for a map that has no levelshot. Faces that look up are rasterised into a height map, with edge
// functions, and that is shaded. It needs no textures and no OpenGL, so any thread can draw it.
#include "base/limits.h"
#include "browse/details.h"

#include <float.h>

enum { WIDTH = BW_PREVIEW_WIDTH, HEIGHT = BW_PREVIEW_HEIGHT, BORDER = 8 };

typedef struct {
    bw_vec3 min, max; ///< of the floors
    float scale;      ///< pixels to a unit
    float *heights;   ///< -FLT_MAX where there is no floor; NULL while the floors are being measured
    uint64_t work;
} height_map;

// Twice the area, seen from above. It is positive if the points go anticlockwise.
static float signed_area(bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bw_vec3 to_pixels(const height_map *map, bw_vec3 point)
{
    return (bw_vec3){0.5f * WIDTH + (point.x - (map->min.x + map->max.x) / 2) * map->scale,
                     0.5f * HEIGHT - (point.y - (map->min.y + map->max.y) / 2) * map->scale, point.z};
}

static void rasterise(height_map *map, bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    float area = signed_area(a, b, c);
    if (!(fabsf(area) > 1e-6f))
        return;
    int left = (int)bw_clamp(fminf(a.x, fminf(b.x, c.x)), 0, WIDTH - 1);
    int right = (int)bw_clamp(fmaxf(a.x, fmaxf(b.x, c.x)), 0, WIDTH - 1);
    int top = (int)bw_clamp(fminf(a.y, fminf(b.y, c.y)), 0, HEIGHT - 1);
    int bottom = (int)bw_clamp(fmaxf(a.y, fmaxf(b.y, c.y)), 0, HEIGHT - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++, map->work++) {
            bw_vec3 centre = {(float)x + 0.5f, (float)y + 0.5f, 0};
            float of_a = signed_area(centre, b, c) / area, of_b = signed_area(a, centre, c) / area;
            float of_c = 1 - of_a - of_b, *height = &map->heights[y * WIDTH + x];
            if (fminf(of_a, fminf(of_b, of_c)) >= -1e-4f)
                *height = fmaxf(*height, of_a * a.z + of_b * b.z + of_c * c.z);
        }
    }
}

static void add_triangle(height_map *map, const bw_vertex *a, const bw_vertex *b, const bw_vertex *c)
{
    const float least_upward = 3 * 0.5f;
    if (a->normal.z + b->normal.z + c->normal.z < least_upward || map->work++ > BW_LIMIT_PLAN_WORK)
        return;
    const bw_vec3 corners[] = {a->position, b->position, c->position};
    if (map->heights)
        rasterise(map, to_pixels(map, corners[0]), to_pixels(map, corners[1]), to_pixels(map, corners[2]));
    for (size_t i = 0; !map->heights && i < BW_COUNT(corners); i++) {
        bw_vec3 at = corners[i];
        map->min = (bw_vec3){fminf(map->min.x, at.x), fminf(map->min.y, at.y), fminf(map->min.z, at.z)};
        map->max = (bw_vec3){fmaxf(map->max.x, at.x), fmaxf(map->max.y, at.y), fmaxf(map->max.z, at.z)};
    }
}

// At this size a patch's control points are near enough to its surface.
static void add_floors(height_map *map, const bw_bsp *bsp)
{
    for (uint32_t number = 0; number < bsp->models[0].face_count; number++) {
        const bw_face *face = &bsp->faces[bsp->models[0].first_face + number];
        if (!bw_face_is_drawn(bsp, face) || face->type == BW_FACE_FOLIAGE ||
            bsp->shaders[face->shader].surface_flags & BW_SURFACE_SKY)
            continue;
        const bw_vertex *vertices = bsp->vertices + face->first_vertex;
        const uint32_t *indices = bsp->indices + face->first_index;
        for (uint32_t i = 0; face->type != BW_FACE_PATCH && i + 2 < face->index_count; i += 3)
            add_triangle(map, vertices + indices[i], vertices + indices[i + 1], vertices + indices[i + 2]);
        for (uint32_t row = 1; face->type == BW_FACE_PATCH && row < face->patch_height; row++) {
            const bw_vertex *lower = vertices + (size_t)row * face->patch_width, *upper = lower - face->patch_width;
            for (uint32_t i = 1; i < face->patch_width; i++) {
                add_triangle(map, upper + i - 1, upper + i, lower + i);
                add_triangle(map, upper + i - 1, lower + i, lower + i - 1);
            }
        }
    }
}

static void shade(const height_map *map, int at, uint8_t *pixel)
{
    static const float background[] = {24, 28, 36}, low[] = {44, 84, 112}, high[] = {190, 236, 220};
    const float ledge = 12, height = map->heights[at];
    float rise = bw_clamp((height - map->min.z) / fmaxf(map->max.z - map->min.z, 1), 0, 1);
    bool in_shadow = at > WIDTH && fmaxf(map->heights[at - 1], map->heights[at - WIDTH]) > height + ledge;
    for (size_t i = 0; i < 3; i++) {
        float colour = (low[i] + (high[i] - low[i]) * rise) * (in_shadow ? 0.55f : 1);
        pixel[i] = (uint8_t)(height == -FLT_MAX ? background[i] : colour);
    }
    pixel[3] = UINT8_MAX;
}

bw_image bw_draw_plan(const bw_bsp *bsp)
{
    height_map map = {.min = {FLT_MAX, FLT_MAX, FLT_MAX}, .max = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    add_floors(&map, bsp);
    map.scale = fminf((WIDTH - 2 * BORDER) / fmaxf(map.max.x - map.min.x, 1),
                      (HEIGHT - 2 * BORDER) / fmaxf(map.max.y - map.min.y, 1));
    map.heights = BW_NEW(float, (size_t)WIDTH *HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        map.heights[i] = -FLT_MAX;
    add_floors(&map, bsp);
    bw_image plan = {bw_alloc((size_t)WIDTH * HEIGHT, 4), WIDTH, HEIGHT, 1};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        shade(&map, i, plan.pixels + (size_t)4 * (size_t)i);
    free(map.heights);
    return plan;
}
