// Tile, ironwork, glass, plants, water and light.
#include "painters.h"

static texel grouted(bw_vec3 glaze, float edge, float joint)
{
    float laid = ramp(0.4f * joint, 1.6f * joint, edge);
    return (texel){bw_lerp(rgb(0xb4b4a4), glaze, laid), 0.8f * joint * ramp(0, 3 * joint, edge), 0};
}

texel paint_mosaic(float u, float v)
{
    piece tile = block_at(u, v, 16, 16, 0, 200);
    float shade = 0.25f + 0.55f * tile.variation + 0.3f * cloudy(u, v, 4, 4, 2, 201);
    return grouted(bw_lerp(rgb(0x227c8c), rgb(0x7cd0c8), shade), tile.edge, 0.003f);
}

// Eight-pointed stars, which leave crosses between them.
texel paint_stars(float u, float v)
{
    float x = fabsf(fraction(2 * u) - 0.5f), y = fabsf(fraction(2 * v) - 0.5f);
    float star = fminf(fmaxf(x, y), (x + y) * 0.7071f);
    bw_vec3 glaze = star > 0.354f  ? rgb(0x1e5a70)
                    : star > 0.29f ? rgb(0xf0e6d0)
                    : star > 0.13f ? rgb(0x48a4a4)
                                   : rgb(0xe0a848);
    float edge = fminf(fminf(fabsf(star - 0.354f), fabsf(star - 0.29f)), fabsf(star - 0.13f));
    return grouted(bw_scale(glaze, 0.96f + 0.14f * cloudy(u, v, 8, 8, 3, 210)), edge / 2, 0.003f);
}

// A compass rose, inlaid in a round floor.
texel paint_compass(float u, float v)
{
    float x = 2 * u - 1, y = 2 * v - 1, out = radius_of(x, y), turn = atan2f(y, x) / (float)(2 * BW_PI);
    bw_vec3 ivory = rgb(0xf0e8d8), green = rgb(0x3c6468), gold = rgb(0xd8a450), red = rgb(0xb0603c);
    bw_vec3 colour = bw_lerp(ivory, gold, ramp(0.008f, 0.004f, fabsf(out - 0.52f) - 0.006f));
    for (int layer = 0; layer < 2; layer++) {
        float spoke = 8 * turn + (layer ? 0 : 0.5f), reach = layer ? 0.8f : 0.6f;
        float angle = from_whole(spoke) * (float)(BW_PI / 4);
        float inside = ramp(0.003f, -0.003f, out * sinf(angle) - 0.19f * (reach - out * cosf(angle)));
        bw_vec3 facet = bw_scale(layer ? green : red, fraction(spoke) < 0.5f ? 1.35f : 0.85f);
        colour = bw_lerp(colour, facet, inside);
    }
    float saw = ramp(-0.004f, 0.004f, out - 0.84f - 0.18f * from_whole(48 * turn));
    colour = bw_lerp(colour, bw_lerp(gold, green, saw), ramp(0.815f, 0.82f, out));
    colour = bw_lerp(colour, gold, ramp(0.075f, 0.07f, out));
    return (texel){bw_scale(colour, 0.97f + 0.1f * cloudy(u, v, 10, 10, 5, 220)), 0, 0};
}

// One leaf, of three raised and studded panels.
texel paint_door(float u, float v)
{
    float x = fabsf(u - 0.5f), y = fabsf(fraction(3 * v) - 0.5f), out = fmaxf(x, y);
    texel leaf = paint_wood(v, u / 2), metal = paint_bronze(u, v);
    float groove = ramp(0.35f, 0.32f, out) * ramp(0.22f, 0.29f, out);
    float stud = ramp(0.045f, 0.02f, radius_of(x - 0.42f, from_whole(12 * v + 0.5f) / 4));
    float boss = ramp(0.12f, 0.07f, radius_of(x, y)), fitting = fmaxf(stud, boss);
    leaf.colour =
        bw_lerp(bw_scale(leaf.colour, 1 - 0.4f * groove), bw_scale(metal.colour, 1.5f), ramp(0, 0.3f, fitting));
    leaf.height += 0.012f * (fitting - groove);
    return leaf;
}

// Wrought iron: bars below a row of rings.
texel paint_railing(float u, float v)
{
    float x = from_whole(4 * u) / 4;
    float ring = fabsf(radius_of(0.125f - x, v - 0.14f) - 0.105f), rail = fminf(fabsf(v - 0.28f), fabsf(v - 0.93f));
    float bar = v > 0.28f ? fminf(x, radius_of(x, v - 0.6f) - 0.022f) : 1;
    float iron = ramp(0.03f, 0.018f, fminf(fminf(ring, rail), bar));
    return (texel){rgb(0x4c4640), 0.006f * iron, 1 - iron};
}

// Clear glass in a diamond lattice.
texel paint_leading(float u, float v)
{
    float lead = ramp(0.05f, 0.03f, fminf(from_whole(3 * u + 2 * v), from_whole(3 * u - 2 * v)));
    float ripple = cloudy(u, v, 6, 4, 2, 230);
    return (texel){bw_lerp(rgb(0xb8dce0), rgb(0x38322c), lead), 0, (1 - lead) * (0.84f + 0.08f * ripple)};
}

// A whole sheet of white glass, for scripts to tint. It is denser at its rim.
texel paint_pane(float u, float v)
{
    float rim = ramp(0.035f, 0.02f, fminf(from_whole(u), from_whole(v))), ripple = cloudy(u, v, 9, 2, 3, 240);
    return (texel){bw_scale(rgb(0xffffff), mix(0.9f + 0.1f * ripple, 1, rim)), 0,
                   mix(0.48f + 0.1f * ripple, 0.1f, rim)};
}

// Quilted white enamel, for scripts to tint.
texel paint_enamel(float u, float v)
{
    float edge = fminf(from_whole(u + v), from_whole(u - v));
    return (texel){bw_scale(rgb(0xffffff), mix(0.7f, 0.92f, ramp(0.01f, 0.05f, edge))), 0.3f * edge, 0};
}

texel paint_hedge(float u, float v)
{
    piece leaf = cell_at(u, v, 30, 22, 250);
    float clump = cloudy(u, v, 7, 5, 3, 251), lit = bw_clamp(0.15f + 0.6f * leaf.variation + 0.6f * clump, 0, 1);
    bw_vec3 colour = bw_lerp(rgb(0x2c4a2c), rgb(0x8ca850), lit);
    return (texel){bw_scale(colour, mix(0.55f, 1, ramp(0, 0.2f, leaf.edge))), 0.012f * clump + 0.006f * leaf.edge, 0};
}

// The same with gaps, to roughen a tree's outline.
texel paint_leaves(float u, float v)
{
    texel leaves = paint_hedge(u, v);
    piece leaf = cell_at(u, v, 30, 22, 250);
    leaves.clear = ramp(0.55f, 0.45f, leaf.variation + 0.9f * cloudy(u, v, 7, 5, 3, 251));
    return leaves;
}

// One creeper, which hangs from the top in strands.
texel paint_creeper(float u, float v)
{
    piece leaf = cell_at(u, v, 44, 44, 255);
    float x = u - leaf.x / 44, y = v - leaf.y / 44; // its middle, so that leaves are kept or dropped whole
    float bulk = ramp(0, 0.4f, from_whole(x)), length = bulk * (0.55f + 0.6f * cloudy(x, y, 16, 2, 2, 256));
    bool grows = y + 0.2f * leaf.variation < length && y > 0.12f * (1 - bulk) + 0.05f * leaf.variation;
    bw_vec3 colour = bw_lerp(rgb(0x3c6434), rgb(0x9cb858), fraction(7 * leaf.variation));
    colour = fraction(23 * leaf.variation) + 0.7f * noise(x, y, 8, 8, 257) > 0.95f ? rgb(0xe86880) : colour;
    return (texel){bw_scale(colour, mix(0.7f, 1, ramp(0, 0.2f, leaf.edge))), 0.006f * leaf.edge, grows ? 0 : 1};
}

texel paint_water(float u, float v)
{
    float swell = cloudy(u + 0.04f * noise(u, v, 5, 5, 260), v + 0.04f * noise(u, v, 5, 5, 261), 5, 9, 3, 262);
    return (texel){bw_lerp(rgb(0x1c5c68), rgb(0x58a8ac), 0.4f + 0.5f * swell), 0.012f * swell, 0};
}

// The net of light that ripples throw, on black.
texel paint_caustics(float u, float v)
{
    piece cell = cell_at(u + 0.035f * noise(u, v, 9, 9, 270), v + 0.035f * noise(u, v, 9, 9, 271), 6, 6, 272);
    float line = ramp(0.2f, -0.08f, cell.edge);
    return (texel){bw_scale(rgb(0xc8fff0), line * line), 0, 0};
}

// One side of a lantern: a flame behind frosted glass, in a frame.
texel paint_lantern(float u, float v)
{
    bw_vec3 glow = bw_lerp(rgb(0xfffbe0), rgb(0xf8a040), ramp(0.05f, 0.6f, radius_of(u - 0.5f, v - 0.55f)));
    return (texel){bw_lerp(glow, rgb(0x40301c), ramp(0.1f, 0.07f, fminf(from_whole(u), from_whole(v)))), 0, 0};
}

texel paint_halo(float u, float v)
{
    float near = fmaxf(0, 1 - 2 * radius_of(u - 0.5f, v - 0.5f));
    return (texel){bw_scale(rgb(0xffa850), 0.7f * near * near * (0.3f + 0.7f * near)), 0, 0};
}

// A whirl that fades to black, for the teleporter and the jump pad.
texel paint_swirl(float u, float v)
{
    float x = 2 * u - 1, y = 2 * v - 1, out = radius_of(x, y);
    float arms = cloudy(atan2f(y, x) / (float)(2 * BW_PI) + 0.6f * out, out, 7, 2, 4, 280);
    float glow = ramp(1, 0.35f, out) * (0.55f + 0.7f * arms) + ramp(0.45f, 0, out);
    return (texel){{0.35f * glow * glow, 0.85f * glow, 0.95f * glow}, 0, 0};
}
