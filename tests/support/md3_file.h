/// A small MD3 file, whose two surfaces have the material "models/skin.tga".
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char magic[4], name[64];
    uint32_t flags, frame_count, shader_count, vertex_count, triangle_count;
    uint32_t triangles_at, shaders_at, uvs_at, points_at, end;
    char shader[68];
    uint32_t triangle[3];
    float uvs[3][2];
    int16_t points[3][4];
} stored_surface;

typedef struct {
    char magic[4];
    uint32_t version;
    char name[64];
    uint32_t flags, frame_count, tag_count, surface_count, skin_count, frames_at, tags_at, surfaces_at, end;
    stored_surface surfaces[2];
} stored_model;

static inline stored_model two_triangles(void)
{
    stored_surface surface = {
        .name = "body",
        .frame_count = 1,
        .shader_count = 1,
        .vertex_count = 3,
        .triangle_count = 1,
        .triangles_at = offsetof(stored_surface, triangle),
        .shaders_at = offsetof(stored_surface, shader),
        .uvs_at = offsetof(stored_surface, uvs),
        .points_at = offsetof(stored_surface, points),
        .end = sizeof surface,
        .shader = "models/skin.tga",
        .triangle = {2, 0, 1},
        .uvs = {{0.25f, 0.5f}, {NAN, 1}},
        .points = {{-64, 32, 640, 0}, {0, 0, 0, 0x0040}, {128, 0, 0, 0x4040}},
    };
    return (stored_model){.magic = {'I', 'D', 'P', '3'},
                          .version = 15,
                          .frame_count = 1,
                          .surface_count = 2,
                          .surfaces_at = offsetof(stored_model, surfaces),
                          .surfaces = {surface, surface}};
}
