/// Small levels, made without a compiler:
///
///     builder *level = builder_create();
///     add_room(level, BOX(-256, -256, 0, 256, 256, 128), STYLE(.shader = "textures/stone"));
///     add_entity(level, "classname", "info_player_start", "origin", "0 0 24");
///     begin_model(level, "classname", "func_door", "angle", "-1");
///     add_box(level, BOX(96, -64, 0, 112, 64, 128), PLAIN);
///     end_model(level);
///     const char *path = write_level(scratch_folder(), "maps/room.bsp", level);
#pragma once

#include "bsp/bsp.h"
#include "support/scratch.h"

typedef struct builder builder;

/// How a brush or face looks and behaves. Every field may be left at 0.
typedef struct {
    const char *shader;     ///< else "textures/test/plain"
    uint32_t contents;      ///< else solid; BW_CONTENTS_TRANSLUCENT alone gives something that stops nothing
    uint32_t surface_flags; ///< with BW_SURFACE_NO_DRAW, a brush gets no faces
    uint32_t light;         ///< 0xRRGGBB in the lightmap and the vertices; else 0x404040, which the game shows as white
    int32_t lightmap;       ///< a negative BW_LIGHTMAP_ value; else a page that is filled with `light`
} build_style;

#define STYLE(...) ((build_style){__VA_ARGS__})
#define PLAIN ((build_style){0})
#define AT(x, y, z) ((bw_vec3){x, y, z})
#define BOX(x0, y0, z0, x1, y1, z1) ((bw_bounds){{x0, y0, z0}, {x1, y1, z1}})

builder *builder_create(void);

/// Brushes, with a face for each side. A texture repeats every 64 units, and stands upright on walls.
void add_box(builder *level, bw_bounds box, build_style look);
/// Six boxes, 16 thick, around `inside`.
void add_room(builder *level, bw_bounds inside, build_style look);
/// What is left of `box` behind each of the planes, whose normals need not be of length 1. It gets axial bevels only.
void add_brush(builder *level, bw_bounds box, const bw_plane *cuts, uint32_t cut_count, build_style look);

/// A face with no brush, anticlockwise from the front. The first four points get the texture's corners: bottom left,
/// bottom right, top right, top left.
void add_polygon(builder *level, const bw_vec3 *points, uint32_t count, build_style look);
/// Rows of control points, facing along (next column) x (next row). The texture covers it once.
void add_patch(builder *level, const bw_vec3 *points, uint32_t width, uint32_t height, build_style look);
/// A fog brush in the world, seen through its top, which gets the only face. World faces that touch it are in it.
void add_fog(builder *level, bw_bounds box, const char *shader);

/// Each of these three takes keys and values in turn.
#define add_entity(level, ...) add_entity_pairs(level, (const char *const[]){__VA_ARGS__, NULL}, false)
/// Adds an entity with an inline model, which takes all that is added until end_model.
#define begin_model(level, ...) add_entity_pairs(level, (const char *const[]){__VA_ARGS__, NULL}, true)
#define set_worldspawn(level, ...) add_world_pairs(level, (const char *const[]){__VA_ARGS__, NULL})
void add_entity_pairs(builder *level, const char *const *pairs, bool with_model);
void add_world_pairs(builder *level, const char *const *pairs);
void end_model(builder *level);

/// Splits every leaf whose bounds the plane crosses. With no split the level is one leaf, which reaches 1024 past it.
/// Each leaf is a cluster of its own in area 0, and sees all others.
void add_split(builder *level, bw_plane plane);

/// Gives the level a light grid of the default size, with this in every cell.
void set_grid_light(builder *level, bw_grid_cell cell);

/// Frees the builder. The result has been through bw_bsp_read, and needs bw_bsp_free.
bw_bsp builder_finish(builder *level);

/// These change the leaves at the points, in a finished level.
void set_area(bw_bsp *bsp, bw_vec3 point, int32_t area);
void set_unseen(bw_bsp *bsp, bw_vec3 one, bw_vec3 other);

/// As in scratch.h, the results need no freeing. The last two finish the level and free it.
bw_bytes bsp_bytes(const bw_bsp *bsp);
bw_bytes level_bytes(builder *level);
const char *write_level(const char *folder, const char *name, builder *level);

/// A room of 512 x 512 x 128 with its floor's centre at the origin and a spawn point there, to use or to add to.
builder *plain_room(void);
