/// What the compiler's tests share.
#pragma once

#include "bsp/locate.h"
#include "support/map_text.h"
#include "support/test.h"

#define ROOM map_room(BOX(-256, -256, 0, 256, 256, 128), "wall")
#define SPAWN map_point("info_player_start", AT(-200, -200, 24))

/// The room with these brushes in it, and these entities after the spawn point.
static inline compiled compile_room(const char *folder, const char *brushes, const char *entities)
{
    return compile_text(folder, JOIN(WORLD(ROOM, brushes), SPAWN, entities), UNLIT);
}

static inline const bw_leaf *leaf_at(const compiled *level, bw_vec3 point)
{
    return &level->bsp.leaves[bw_leaf_at(&level->bsp, point)];
}

static inline bool has_texture(const bw_bsp *bsp, const bw_face *face, const char *texture)
{
    return strcmp(bsp->shaders[face->shader].name + strlen("textures/"), texture) == 0;
}

static inline bw_vec3 corner_of(const bw_bsp *bsp, const bw_face *face, uint32_t index)
{
    return bsp->vertices[face->first_vertex + bsp->indices[face->first_index + index]].position;
}

/// Points to the front of a clockwise triangle, and is as long as its area.
static inline bw_vec3 triangle_area(const bw_bsp *bsp, const bw_face *face, uint32_t first)
{
    bw_vec3 a = corner_of(bsp, face, first), b = corner_of(bsp, face, first + 1), c = corner_of(bsp, face, first + 2);
    return bw_scale(bw_cross(bw_sub(c, a), bw_sub(b, a)), 0.5f);
}

/// Of the polygons with this texture and fog. Each triangle must face forwards.
static inline double area_of(const bw_bsp *bsp, const char *texture, int32_t fog)
{
    double total = 0;
    for (const bw_face *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
        for (uint32_t i = 0; i < face->index_count && face->fog == fog && has_texture(bsp, face, texture); i += 3) {
            float area = bw_dot(triangle_area(bsp, face, i), face->normal);
            assert_true(area > 0);
            total += area;
        }
    }
    return total;
}
