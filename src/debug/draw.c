#include "debug/draw.h"

#define BARB_LENGTH 10.0f

void bw_sketch_clear(bw_sketch *sketch)
{
    for (int layer = 0; layer < BW_SKETCH_LAYERS; layer++)
        sketch->layers[layer].count = 0;
    sketch->captions.count = sketch->legend.count = 0;
}

void bw_sketch_free(bw_sketch *sketch)
{
    for (int layer = 0; layer < BW_SKETCH_LAYERS; layer++)
        free(sketch->layers[layer].items);
    free(sketch->captions.items);
    free(sketch->legend.items);
    *sketch = (bw_sketch){0};
}

void bw_sketch_add(bw_sketch *sketch, const bw_sketch *other)
{
    for (int layer = 0; layer < BW_SKETCH_LAYERS; layer++)
        for (uint32_t i = 0; i < other->layers[layer].count; i++)
            BW_PUSH(sketch->layers[layer], other->layers[layer].items[i]);
}

static void add_vertex(bw_sketch *sketch, bw_sketch_layer layer, bw_vec3 position, bw_ink ink)
{
    BW_PUSH(
        sketch->layers[layer],
        (bw_sketch_vertex){position, {(uint8_t)(ink >> 24), (uint8_t)(ink >> 16), (uint8_t)(ink >> 8), (uint8_t)ink}});
}

void bw_sketch_line(bw_sketch *sketch, bw_sketch_layer layer, bw_vec3 from, bw_vec3 to, bw_ink ink)
{
    add_vertex(sketch, layer, from, ink);
    add_vertex(sketch, layer, to, ink);
}

void bw_sketch_arrow(bw_sketch *sketch, bw_sketch_layer layer, bw_vec3 from, bw_vec3 to, bw_ink ink)
{
    bw_sketch_line(sketch, layer, from, to, ink);
    bw_axes axes = bw_axes_of(bw_angles_of(bw_sub(to, from)));
    for (int i = 0; i < 4; i++) {
        float aside = i & 1 ? 0.35f : -0.35f;
        bw_vec3 barb = bw_rotate(axes, (bw_vec3){-1, i & 2 ? aside : 0, i & 2 ? 0 : aside});
        bw_sketch_line(sketch, layer, to, bw_add_scaled(to, barb, BARB_LENGTH), ink);
    }
}

void bw_sketch_box(bw_sketch *sketch, bw_sketch_layer layer, bw_bounds box, bw_ink ink)
{
    for (int corner = 0; corner < 8; corner++)
        for (int step = 1; step < 8; step *= 2)
            if (!(corner & step))
                bw_sketch_line(sketch, layer, bw_bounds_corner(box, corner), bw_bounds_corner(box, corner | step), ink);
}

void bw_sketch_polygon(bw_sketch *sketch, bw_sketch_layer layer, const bw_dvec3 *points, uint32_t count, bw_ink ink)
{
    for (uint32_t i = layer == BW_SKETCH_PANES ? 2 : 0; i < count; i++) {
        if (layer == BW_SKETCH_PANES)
            add_vertex(sketch, layer, bw_narrow(points[0]), ink);
        bw_sketch_line(sketch, layer, bw_narrow(points[i ? i - 1 : count - 1]), bw_narrow(points[i]), ink);
    }
}
