/// Where things are in a level, and where there is room. Coordinates must be finite.
#ifndef BSPWALK_LOCATE_H
#define BSPWALK_LOCATE_H

#include <bspwalk/level.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_location {
    uint32_t leaf;
    int32_t cluster, area; ///< the cluster is -1 in solid and outside
} bw_location;

bw_location bw_level_locate(const bw_level *level, bw_vec3 point);

/// Writes the areas that the box touches, in rising order, up to `room` of them. Returns how many there are.
uint32_t bw_level_areas_in_box(const bw_level *level, bw_bounds box, int32_t *areas, uint32_t room);

/// Cuts a line into stretches that each lie in one area. Writes up to `room` of them, in order, and returns how many
/// there are.
uint32_t bw_level_spans_along(const bw_level *level, bw_vec3 from, bw_vec3 to, bw_span *spans, uint32_t room);

/// The true distance to the nearest solid or player-clip brush or patch of the world model; 0 inside one.
double bw_level_clearance(const bw_level *level, bw_vec3 point);

/// A region is an area or a cluster. Each kind is numbered from 0.
typedef enum bw_region_kind { BW_AREA, BW_CLUSTER } bw_region_kind;

/// 0 for any other kind.
uint32_t bw_level_region_count(const bw_level *level, bw_region_kind kind);

/// All zero for a region that has no room.
typedef struct bw_extent {
    bw_bounds bounds;
    double volume;
} bw_extent;

// The first of the next three calls on a level works out the shape of every leaf. Each fails with BW_LIMIT if the map
// is too intricate for that, and with BW_USAGE if it has no such region.

/// The exact bounds and volume of the region's leaves, with any detail brushes in them.
bool bw_level_extent(const bw_level *level, bw_region_kind kind, int32_t number, bw_extent *extent, bw_error *error);

/// The point of the region with the most clearance, to within 2%, or the best that a bounded search finds in a region
/// that is too intricate for it. Fails with BW_NOT_FOUND if there is no free space.
bool bw_level_roomiest(const bw_level *level, bw_region_kind kind, int32_t number, bw_vec3 *point, bw_error *error);

/// A player's origin in the region: on walkable ground, roomy, out of harm's way, and near spawn points and items.
/// Fails with BW_NOT_FOUND if there is nowhere to stand.
bool bw_level_stand(const bw_level *level, bw_region_kind kind, int32_t number, bw_vec3 *origin, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
