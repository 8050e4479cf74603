/// Limits on what an input file may demand. Each is far above the largest real map's need. Past one, the file is
/// refused with an error that names the limit.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define BW_LIMIT_FILE_BYTES ((size_t)1 << 30)     ///< any one file, loose or inflated
#define BW_LIMIT_LEVEL_BYTES (UINT64_C(16) << 30) ///< all that is read, inflated and decoded for one level
#define BW_LIMIT_TEXT_BYTES ((size_t)256 << 20)   ///< a .map, a list of lines, or all shader scripts with their index
#define BW_LIMIT_SCRIPT_BYTES ((size_t)16 << 20)
#define BW_LIMIT_SETTINGS_BYTES ((size_t)1 << 20)  ///< the settings, or one map's bookmarks
#define BW_LIMIT_TEXTURE_BYTES (UINT64_C(4) << 30) ///< all of a level's images, decoded
#define BW_LIMIT_REACH_TICKS UINT64_C(30000000) ///< that a search for routes simulates; past it, the answer is partial
#define BW_LIMIT_REACH_BYTES (UINT64_C(512) << 20) ///< and the size of its graph
#define BW_LIMIT_RELEASE_BYTES ((size_t)1 << 30)   ///< all that `pack` puts in a pk3, before compression
#define BW_LIMIT_COORDINATE 16777216.0f
#define BW_LIMIT_SOURCE_COORDINATE 262144.0 ///< in a .map; what reaches further is left out

// These two are totals, and do not fit a 32-bit size_t. Count them in uint64_t.
_Static_assert(BW_LIMIT_LEVEL_BYTES > UINT32_MAX, "the limit has wrapped");
_Static_assert(BW_LIMIT_TEXTURE_BYTES > UINT32_MAX, "the limit has wrapped");

enum {
    BW_LIMIT_LOOSE_FILES = 1 << 20,    ///< those that are looked at below one folder
    BW_LIMIT_TEMPLATE_BYTES = 1 << 16, ///< a shader template's body, with its arguments in place
    BW_LIMIT_ARENA_MAPS = 1 << 18,     ///< that the arena scripts of one folder name; later ones are not found
    BW_LIMIT_TEMPLATE_DEPTH = 8,
    BW_LIMIT_LINK_CHAIN = 16, ///< links in archives that lead to one another
    BW_LIMIT_LINK_BYTES = 4096,
    BW_LIMIT_PACKAGES = 256,               ///< that a map reaches through DEPS
    BW_LIMIT_PACKAGE_LIST_BYTES = 1 << 20, ///< a DEPS or DELETED file
    BW_LIMIT_PACKAGE_LIST_LINES = 1 << 14, ///< of all those of one map
    BW_LIMIT_IMAGE_SIDE = 8192,
    BW_LIMIT_DRAWN_VERTICES = 1 << 24,      ///< and triangles, with patches tessellated
    BW_LIMIT_LEAF_HULL_WORK = 1 << 27,      ///< vertices classified while all leaf hulls are built
    BW_LIMIT_PAINTER_POINTS = 1 << 24,      ///< vertices made while the painter's BSP tree is built
    BW_LIMIT_PAINTER_WORK = 1 << 28,        ///< polygons classified against its planes
    BW_LIMIT_PAINTER_MOVING_WORK = 1 << 20, ///< the same for moving polygons, in one frame
    BW_LIMIT_PLAN_WORK = 1 << 25,           ///< triangles and pixels tested for a thumbnail
    BW_LIMIT_TREE_DEPTH = 1024,
    BW_LIMIT_PATCH_SIDE = 257,
    BW_LIMIT_PATCH_POINTS = 1 << 20, ///< the control points of all patches
    BW_LIMIT_BRUSH_SIDES = 1024,
    BW_LIMIT_RANGE_TOTAL = 1 << 25,    ///< the sum of all ranges of one kind, such as the faces' indices
    BW_LIMIT_COLLISION_WORK = 1 << 25, ///< sides of brushes and patch facets, and entries in leaves' lists
    BW_LIMIT_ENTITIES = 65536,
    BW_LIMIT_ENTITY_KEYS = 1024,
    BW_LIMIT_ENTITY_LINKS = 256,  ///< targets that are listed for one entity, and as many that target it
    BW_LIMIT_NAME_SEARCHES = 256, ///< missing textures for which the nearest name is sought
    BW_LIMIT_ENTITY_BYTES = 32 << 20,
    BW_LIMIT_AREAS = 65536,
    BW_LIMIT_LUXELS = 1 << 23,            ///< that a compile makes; past it, they grow larger
    BW_LIMIT_LIGHT_GRID = 1 << 22,        ///< cells that a compile makes; past it, there is no grid
    BW_LIMIT_FINDING_VIEWS = 1024,        ///< that a check searches for; later findings have none
    BW_LIMIT_HOTSPOT_POSITIONS = 1 << 15, ///< positions that a check walks to
    BW_LIMIT_SIGHT_TRIANGLES = 1 << 21,   ///< past this, a check does not work out what players see
    BW_LIMIT_SIGHT_WORK = 1 << 26,        ///< boxes and triangles tested by each check that does
    BW_LIMIT_OVERLAPS = 1 << 16,          ///< pairs of triangles in one plane that a check looks at
    BW_LIMIT_FILM_FRAMES = 1 << 18,
    BW_LIMIT_EXPORT_TEXELS = 1 << 30,   ///< blended for one export, summed over stages
    BW_LIMIT_EXPORT_CLIPPING = 1 << 27, ///< each brush's sides, squared and summed
    BW_LIMIT_TARGET_CHAIN = 64,
    BW_LIMIT_MOVERS = 1024,   ///< solid inline models in play; the rest are left out
    BW_LIMIT_FIRINGS = 65536, ///< targets fired in one tick; the rest are dropped
    BW_LIMIT_EVENTS = 1024,   ///< that wait in a game's log; the rest are dropped
};

/// For sound. What passes these is silent, with a warning.
#define BW_LIMIT_SOUND_FILE_BYTES ((size_t)64 << 20)
#define BW_LIMIT_SAMPLE_BYTES ((size_t)512 << 20) ///< all of a level's sounds, decoded
enum { BW_LIMIT_SOUNDS = 512 };

/// For the window's trail. Past these, the oldest entries are dropped.
enum {
    BW_LIMIT_TRAIL_POINTS = 4096,
    BW_LIMIT_CHECKPOINTS = 600,
    BW_LIMIT_CHECKPOINT_BYTES = 1 << 25,
};

/// For the compiler.
enum {
    BW_LIMIT_SOURCE_MATERIALS = 8192,
    BW_LIMIT_SOURCE_BRUSHES = 1 << 17,
    BW_LIMIT_SOURCE_SIDES = 1 << 20,
    BW_LIMIT_SOURCE_BRUSH_SIDES = 256, ///< a brush with more is left out
    BW_LIMIT_GROUP_DEPTH = 64,         ///< of an editor's groups within groups
    BW_LIMIT_MODEL_VERTICES = 1 << 22, ///< of an OBJ, or of an object in an ASE
    BW_LIMIT_MODEL_TRIANGLES = 1 << 20,
    BW_LIMIT_MODEL_MATERIALS = 4096,
    BW_LIMIT_MODEL_LIBRARIES = 64,   ///< MTL files
    BW_LIMIT_COMPILE_WORK = 1 << 24, ///< the polygons that reach each node of a tree, summed
    BW_LIMIT_COMPILED_NODES = 1 << 19,
    BW_LIMIT_COMPILED_PORTALS = 1 << 21,
    BW_LIMIT_COMPILED_FACES = 1 << 19,
    BW_LIMIT_COMPILED_VERTICES = 1 << 22,
    BW_LIMIT_COMPILED_CLUSTERS = 1 << 14, ///< past this, the map gets no visibility
};
