/// Finds the texture that a missing one's name was probably meant to be.
#pragma once

#include "base/arena.h"
#include "files/files.h"

/// Texture names with no extension, whose text belongs to others. Free its `items`.
typedef BW_ARRAY(bw_text) bw_texture_names;

/// Adds every image below textures/.
void bw_list_texture_images(const bw_files *files, bw_texture_names *names);

/// A name that is a few slips away, or the same one in another folder; else NULL. It is kept in `arena`.
const char *bw_nearest_texture_name(const bw_texture_names *names, bw_text missing, bw_arena *arena);
