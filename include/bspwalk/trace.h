/// Sweeping rays, spheres and boxes against the world model's brushes and patches. Rays and boxes follow the game to
/// the last bit. These calls allocate nothing. Coordinates must be finite.
#ifndef BSPWALK_TRACE_H
#define BSPWALK_TRACE_H

#include <bspwalk/flags.h>
#include <bspwalk/level.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How far short of a surface a sweep stops.
#define BW_SKIN 0.125f

/// A ray when zeroed.
typedef struct bw_shape {
    bw_bounds box; ///< around the point that moves; it never turns
    float radius;  ///< above 0 for a sphere around that point, and then `box` is ignored
} bw_shape;

typedef enum bw_hit_kind { BW_HIT_NOTHING, BW_HIT_BRUSH, BW_HIT_PATCH } bw_hit_kind;

typedef struct bw_hit {
    float fraction; ///< of the way that was free
    bw_vec3 end;
    bw_vec3 normal;   ///< zero on a miss, and meaningless when all-solid
    bool start_solid; ///< alone, this blocks nothing: a shape may leave what it starts in
    bool all_solid;   ///< it never leaves, and `fraction` is 0

    bw_hit_kind kind; ///< the rest means something only if this is not BW_HIT_NOTHING
    uint32_t index;   ///< of the brush, or of the patch's face
    uint32_t shader;  ///< of the brush's side, or of the patch
    uint32_t surface_flags, contents;
    uint32_t model, entity; ///< 0 and BW_NONE for the world
} bw_hit;

/// Sweeps `shape` from `from` to `to`, stopping BW_SKIN short of the first surface whose contents are in `mask`, such
/// as BW_MASK_PLAYER. With equal ends it tests for overlap, and sets both flags.
bw_hit bw_level_trace(const bw_level *level, bw_shape shape, bw_vec3 from, bw_vec3 to, uint32_t mask);

/// Moves towards `to`, along whatever is in the way and up steps of 18 units. The result describes the first hit,
/// except that `end` is where the move ends.
bw_hit bw_level_slide(const bw_level *level, bw_shape shape, bw_vec3 from, bw_vec3 to, uint32_t mask);

/// The contents of all the brushes that hold the point.
uint32_t bw_level_contents(const bw_level *level, bw_vec3 point);

/// The name of a hit's `shader`, or NULL if there is no such number. These are the map's own bytes, which may hold
/// control codes.
const char *bw_level_shader_name(const bw_level *level, uint32_t shader);

#ifdef __cplusplus
}
#endif

#endif
