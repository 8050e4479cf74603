// Stone, plaster, wood and metal. Quake III's lighting can only darken a texture, so these are as pale as in full sun.
#include "painters.h"

static texel tinted(texel base, float brightness)
{
    base.colour = bw_scale(base.colour, brightness);
    return base;
}

// Limestone, with faint beds and pits. `variation` shifts the noise, so that no two blocks are alike.
static texel limestone(float u, float v, float variation)
{
    u += 7 * variation, v += 13 * variation;
    float blotch = cloudy(u, v, 5, 7, 4, 1), grain = noise(u, v, 200, 200, 2),
          beds = noise(u, v + 0.02f * blotch, 6, 70, 3);
    float pit = ramp(0.72f, 0.95f, noise(u, v, 70, 130, 4) + 0.35f * blotch - 0.1f);
    bw_vec3 colour = bw_lerp(rgb(0xf6eedc), rgb(0xdccab0), bw_clamp(0.1f + 0.6f * variation + 0.5f * blotch, 0, 1));
    return tinted((texel){colour, 0.0012f * blotch + 0.00012f * grain - 0.0005f * pit, 0},
                  1 + 0.02f * grain + 0.018f * beds - 0.1f * pit);
}

// Sets a block in mortar, with a chipped bevel.
static texel bedded(texel face, float u, float v, piece block, float joint, float bevel)
{
    float edge = block.edge - 0.45f * bevel * fmaxf(0, cloudy(u, v, 24, 24, 3, 5));
    face.height += 0.55f * bevel * ramp(0, joint + bevel, edge);
    face = tinted(face, mix(0.94f, 1, ramp(0, 4 * bevel, edge)) * mix(0.93f, 1.02f, fraction(17 * block.variation)));
    face.colour = bw_lerp(rgb(0x9c8c76), face.colour, ramp(0.3f * joint, 1.5f * joint, edge));
    return face;
}

texel paint_stone(float u, float v)
{
    return limestone(u, v, 0.1f);
}

texel paint_ashlar(float u, float v)
{
    piece block = block_at(u, v, 5, 12, 1, 10);
    texel wall = bedded(limestone(u, v, block.variation), u, v, block, 0.0014f, 0.0035f);
    return tinted(wall, 1 - 0.07f * ramp(0, 0.7f, cloudy(u, v, 14, 2, 3, 11)));
}

texel paint_rustic(float u, float v)
{
    piece block = block_at(u, v, 3, 6, 1, 20);
    texel face = limestone(u, v, block.variation);
    face.height += 0.008f * cloudy(u + block.variation, v, 14, 16, 4, 21);
    return tinted(bedded(face, u, v, block, 0.003f, 0.012f), 0.86f);
}

texel paint_rock(float u, float v)
{
    float rough = cloudy(u, v, 4, 8, 5, 25);
    piece slab = cell_at(u + 0.03f * rough, v + 0.04f * rough, 4, 9, 26);
    texel face = limestone(u, v, 0.9f);
    face.height = 0.035f * rough + 0.03f * ramp(0, 0.3f, slab.edge);
    return tinted(face, mix(0.4f, 0.6f + 0.15f * slab.variation, ramp(0, 0.08f, slab.edge)));
}

// The stones of an arch, side by side.
texel paint_voussoirs(float u, float v)
{
    piece block = block_at(u, 0.5f, 4, 1, 0, 30);
    return bedded(limestone(u, v, 0.6f * block.variation), u, v, block, 0.004f, 0.008f);
}

// A band of teeth between two fillets.
texel paint_dentils(float u, float v)
{
    texel band = limestone(u, v, 0.2f);
    float tooth = ramp(0.16f, 0.22f, from_whole(4 * u)) * ramp(0.68f, 0.65f, v);
    float raised = fmaxf(fmaxf(tooth, ramp(0.2f, 0.17f, v)), ramp(0.8f, 0.86f, v));
    band.height += 0.016f * raised;
    return tinted(band, mix(mix(0.42f, 0.82f, ramp(0.15f, 0.85f, v)), 1, raised));
}

// The front of a step, in the shade of its nosing.
texel paint_riser(float u, float v)
{
    return tinted(limestone(u, v / 4, 0.3f), mix(1, mix(0.45f, 0.9f, ramp(0.2f, 1, v)), ramp(0.25f, 0.35f, v)));
}

// A stepped recess, with a gilt rosette on blue.
texel paint_coffer(float u, float v)
{
    texel panel = limestone(u, v, 0);
    float x = u - 0.5f, y = v - 0.5f, out = fmaxf(fabsf(x), fabsf(y));
    float depth = ramp(0.41f, 0.39f, out) + ramp(0.34f, 0.32f, out) + ramp(0.27f, 0.25f, out);
    float petal = ramp(0.01f, -0.01f, radius_of(x, y) - 0.09f - 0.035f * cosf(8 * atan2f(y, x)));
    panel.colour = bw_lerp(bw_scale(panel.colour, 1 - 0.13f * depth), rgb(0x2c6470), ramp(0.26f, 0.25f, out));
    panel.colour = bw_lerp(panel.colour, rgb(0xf0c060), petal);
    panel.height += 0.01f * (petal - depth);
    return panel;
}

texel paint_plaster(float u, float v)
{
    float wash = cloudy(u, v, 3, 3, 6, 40), trowel = cloudy(u + 0.05f * wash, v, 12, 20, 3, 41);
    bw_vec3 colour = bw_lerp(rgb(0xe2b898), rgb(0xcc9672), ramp(-0.9f, 0.9f, wash));
    return tinted((texel){colour, 0.0012f * trowel, 0}, 1 + 0.02f * noise(u, v, 220, 220, 42));
}

texel paint_paving(float u, float v)
{
    piece slab = block_at(u, v, 4, 6, 1, 50);
    texel face = limestone(v, u, slab.variation);
    face.colour = bw_lerp(face.colour, rgb(0xc4bcb0), 0.7f * fraction(5 * slab.variation));
    return tinted(bedded(face, u, v, slab, 0.002f, 0.004f), 0.97f + 0.06f * cloudy(u, v, 3, 3, 3, 51));
}

// Ivory and sea-green squares, laid on the diagonal.
texel paint_marble(float u, float v)
{
    float a = 2 * (u + v), b = 2 * (u - v);
    bool dark = (fraction(a / 2) < 0.5f) != (fraction(b / 2) < 0.5f);
    float shift = 0.25f * fraction(floorf(a) / 2) + 0.6f * fraction(floorf(b) / 2);
    float flow = cloudy(u + shift, v + 2 * shift, 4, 3, 6, 60), vein = ramp(0.09f, 0, from_whole(2.2f * flow));
    bw_vec3 colour = dark ? bw_lerp(rgb(0x547c80), rgb(0x98b4b0), 0.35f * vein + 0.25f * flow)
                          : bw_lerp(rgb(0xf0e8d8), rgb(0xb8a890), 0.3f * vein + 0.25f * flow + 0.1f);
    float laid = ramp(0.002f, 0.014f, fminf(from_whole(a), from_whole(b)));
    return (texel){bw_lerp(rgb(0x6c665a), colour, laid), 0.0006f * laid, 0};
}

// Half-round clay tiles, in columns that run down the slope.
texel paint_roof(float u, float v)
{
    piece tile = block_at(u, v, 10, 6, 0, 70);
    float across = (2 * tile.x - 1) / mix(0.72f, 0.92f, tile.y), round = sqrtf(fmaxf(0, 1 - across * across));
    bw_vec3 colour = bw_lerp(rgb(0xb85c3a), rgb(0xe09a66), tile.variation);
    colour = bw_lerp(colour, rgb(0x9a8a66), 0.5f * ramp(0.1f, 0.7f, cloudy(u, v, 6, 6, 5, 71)));
    return tinted((texel){colour, 0.012f * round + 0.005f * tile.y, 0},
                  mix(0.42f, 1, round) * mix(0.62f, 1, ramp(0, 0.2f, tile.y)));
}

// Boards that run across.
texel paint_wood(float u, float v)
{
    piece board = block_at(u, v, 1, 8, 1, 80);
    float bend = cloudy(u + board.variation, v, 2, 10, 3, 81);
    float grain = 0.5f * ramp(0, 0.5f, from_whole(7 * bend)) + 0.25f * noise(u, v, 8, 200, 82);
    float laid = ramp(0.001f, 0.007f, board.edge);
    bw_vec3 colour = bw_lerp(rgb(0x74492c), rgb(0xa87848), 0.55f * grain + 0.5f * board.variation);
    return tinted((texel){colour, 0.002f * laid + 0.0003f * grain, 0}, mix(0.45f, 1, laid));
}

texel paint_bronze(float u, float v)
{
    piece dent = cell_at(u, v, 14, 14, 90);
    bw_vec3 colour = bw_lerp(rgb(0xb08a48), rgb(0x5c5236), ramp(-0.6f, 0.7f, cloudy(u, v, 4, 4, 4, 91)));
    return (texel){colour, 0.008f * (dent.x * dent.x + dent.y * dent.y), 0};
}

// Green sheets between standing seams.
texel paint_copper(float u, float v)
{
    piece sheet = block_at(v, u, 3, 4, 1, 100);
    float streak = cloudy(u, v, 16, 2, 4, 101), seam = ramp(0.1f, 0.03f, from_whole(4 * u));
    bw_vec3 colour = bw_lerp(rgb(0x5aa69c), rgb(0x9ad4c2), 0.3f + 0.4f * streak + 0.3f * sheet.variation);
    return tinted((texel){colour, 0.012f * seam, 0}, mix(0.72f, 1, ramp(0.002f, 0.012f, sheet.edge)) - 0.14f * seam);
}
