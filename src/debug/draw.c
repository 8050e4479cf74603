#include "debug/draw.h"

#define BARB_LENGTH 10.0f

void bw_debug_draw_clear(bw_debug_draw *debug)
{
    for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++)
        debug->layers[layer].count = 0;
    debug->captions.count = debug->legend.count = 0;
}

void bw_debug_draw_free(bw_debug_draw *debug)
{
    for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++)
        free(debug->layers[layer].items);
    free(debug->captions.items);
    free(debug->legend.items);
    *debug = (bw_debug_draw){0};
}

void bw_debug_draw_append(bw_debug_draw *debug, const bw_debug_draw *other)
{
    for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++)
        for (uint32_t i = 0; i < other->layers[layer].count; i++)
            BW_PUSH(debug->layers[layer], other->layers[layer].items[i]);
    for (uint32_t i = 0; i < other->captions.count; i++)
        BW_PUSH(debug->captions, other->captions.items[i]);
    for (uint32_t i = 0; i < other->legend.count; i++)
        BW_PUSH(debug->legend, other->legend.items[i]);
}

static void add_vertex(bw_debug_draw *debug, bw_debug_layer layer, bw_vec3 position, bw_rgba colour)
{
    BW_PUSH(debug->layers[layer],
            (bw_debug_vertex){
                position, {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour}});
}

void bw_debug_line(bw_debug_draw *debug, bw_debug_layer layer, bw_vec3 from, bw_vec3 to, bw_rgba colour)
{
    add_vertex(debug, layer, from, colour);
    add_vertex(debug, layer, to, colour);
}

void bw_debug_arrow(bw_debug_draw *debug, bw_debug_layer layer, bw_vec3 from, bw_vec3 to, bw_rgba colour)
{
    bw_debug_line(debug, layer, from, to, colour);
    bw_axes axes = bw_angles_to_axes(bw_direction_to_angles(bw_sub(to, from)));
    for (int i = 0; i < 4; i++) {
        float aside = i & 1 ? 0.35f : -0.35f;
        bw_vec3 barb = bw_rotate(axes, (bw_vec3){-1, i & 2 ? aside : 0, i & 2 ? 0 : aside});
        bw_debug_line(debug, layer, to, bw_add_scaled(to, barb, BARB_LENGTH), colour);
    }
}

void bw_debug_box(bw_debug_draw *debug, bw_debug_layer layer, bw_bounds box, bw_rgba colour)
{
    for (int corner = 0; corner < 8; corner++)
        for (int step = 1; step < 8; step *= 2)
            if (!(corner & step))
                bw_debug_line(debug, layer, bw_bounds_corner(box, corner), bw_bounds_corner(box, corner | step),
                              colour);
}

void bw_debug_polygon(bw_debug_draw *debug, bw_debug_layer layer, const bw_dvec3 *points, uint32_t count,
                      bw_rgba colour)
{
    for (uint32_t i = layer == BW_DEBUG_TRIANGLES ? 2 : 0; i < count; i++) {
        if (layer == BW_DEBUG_TRIANGLES)
            add_vertex(debug, layer, bw_to_vec3(points[0]), colour);
        bw_debug_line(debug, layer, bw_to_vec3(points[i ? i - 1 : count - 1]), bw_to_vec3(points[i]), colour);
    }
}
