/// What entities add to the picture: pick-ups, flags and props as MD3 models, or markers where those are not installed.
#pragma once

#include "bsp/placement.h"
#include "level/level.h"
#include "material/md3.h"

typedef struct {
    uint32_t entity, model;
    bw_vec3 origin, angles;
    bw_vec3 scale; ///< along the model's own axes; each is above 0
    bool floats;   ///< it turns and bobs, as pick-ups do
} bw_prop;

typedef struct {
    BW_ARRAY(bw_md3) models; ///< a marker's one surface has a NULL material
    BW_ARRAY(bw_prop) list;
} bw_props;

/// Pick-ups fall to the floor if the level has its collision.
bw_props bw_props_load(const bw_level *level);
void bw_props_free(bw_props *props);

/// Where the prop's model stands at `time`.
bw_placement bw_prop_placement(const bw_props *props, const bw_prop *prop, double time);

/// A surface with no image of its own, as when Quake III would give it a skin, is plain and draws no warning.
const bw_material *bw_prop_material(const bw_level *level, const bw_md3_surface *surface);
