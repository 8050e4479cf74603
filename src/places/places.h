/// The places in a level that one can name and go to.
#pragma once

#include "base/view.h"
#include "places/standing.h"

typedef enum {
    BW_PLACE_AREA,
    BW_PLACE_CLUSTER,
    BW_PLACE_SPAWN,
    BW_PLACE_LOCATION,
    BW_PLACE_ITEM,
    BW_PLACE_KINDS
} bw_place_kind;

/// "area", "cluster" and so on.
extern const char *const bw_place_kind_names[BW_PLACE_KINDS];

/// Each kind is numbered from 0.
typedef struct {
    bw_place_kind kind;
    uint32_t number;
} bw_place;

typedef struct {
    bw_view view;
    bool flying; ///< there is nowhere to stand
} bw_destination;

/// Any thread may use it. Leaf hulls are built under a lock, when they are first needed.
typedef struct bw_places bw_places;

/// All three must outlive it.
bw_places *bw_places_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world);
void bw_places_destroy(bw_places *places);

/// NULL if the map is past a limit. The error does not name the file, and nor do those below.
const bw_leaf_hulls *bw_places_leaf_hulls(bw_places *places, bw_error *error);
const bw_standing *bw_places_standing(const bw_places *places);

uint32_t bw_place_count(const bw_places *places, bw_place_kind kind);

/// A name that bw_place_find accepts: "area:2", "Red Base", or for a second of one name "weapon_railgun:2". Safe to
/// show. Free it.
char *bw_place_name(const bw_places *places, bw_place place);

/// Takes KIND:N, or a name in any case. An item's class may lack its prefix, as in "railgun". The error, which is
/// BW_USAGE, gives the valid range or the nearest names.
bool bw_place_find(const bw_places *places, const char *name, bw_place *place, bw_error *error);

/// Fails for an area or cluster with no free space.
bool bw_place_destination(bw_places *places, bw_place place, bw_destination *destination, bw_error *error);

/// The name of the nearest location that is potentially visible, as Quake III chooses it (Team_GetLocation); or NULL.
const char *bw_location_at(const bw_places *places, bw_vec3 eye);
