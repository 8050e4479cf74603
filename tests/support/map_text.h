/// Test levels from .map text. As in scratch.h, text needs no freeing:
///
///     const char *text = WORLD(map_room(BOX(-256, -256, 0, 256, 256, 128), "stone"), map_box(...));
///     compiled level = compile_text(scratch_folder(), JOIN(text, map_point("info_player_start", AT(0, 0, 24))),
///     UNLIT);
#pragma once

#include "compile/compile.h"
#include "support/builder.h"

#define JOIN(...) join_texts((const char *const[]){__VA_ARGS__, NULL})
const char *join_texts(const char *const *texts);

/// An entity with keys and brushes in it, and the first entity.
#define ENTITY(class_name, ...) JOIN("{\n\"classname\" \"", class_name, "\"\n", __VA_ARGS__, "}\n")
#define WORLD(...) ENTITY("worldspawn", __VA_ARGS__)
#define KEY(key, value) "\"" key "\" \"" value "\"\n"
const char *map_point(const char *class_name, bw_vec3 origin);

/// The three points of a side in this outward plane, whose normal need not be of length 1.
const char *map_plane(bw_vec3 normal, float distance);
/// A box's six sides, each followed by `rest`: a texture and its mapping, in any dialect.
const char *map_sides(bw_bounds box, const char *rest);
/// Brushes. Each takes nine lines.
const char *map_box(bw_bounds box, const char *texture);
const char *map_detail(bw_bounds box, const char *texture);
/// Six boxes, 16 thick, around `inside`.
const char *map_room(bw_bounds inside, const char *texture);

typedef struct {
    bw_bsp bsp; ///< read back from `result.file`; empty if that is
    bw_entities entities;
    bw_compiled result;
    const char *notes; ///< a line for each, but none about missing images
} compiled;

#define UNLIT ((bw_compile_settings){.unlit = true})

/// Compiles the text as "test.map", with the assets in `folder`. A failure fails the test.
compiled compile_text(const char *folder, const char *text, bw_compile_settings settings);
void compiled_free(compiled *level);
