/// Models that a game places at run time, where a compiler would bake a misc_model into the map.
#pragma once

#include "bsp/entities.h"
#include "files/files.h"

/// Whether the entity is a misc_gamemodel, or of another class by which the game places its `model`.
bool bw_places_model(const bw_profile *profile, const bw_entity *entity);

/// The model that the game loads for the entity, by that rule or as a mover's `model2`. NULL if there is none.
const char *bw_placed_model_name(const bw_profile *profile, const bw_entity *entity);

/// The file that the game would load for this name, or NULL.
const bw_file *bw_find_placed_model(bw_files *files, const char *name);

/// The name of the file's format, such as "IQM", if it is one that games draw and is not MD3. Else NULL.
const char *bw_other_model_format(const bw_file *file, bw_bytes bytes);
