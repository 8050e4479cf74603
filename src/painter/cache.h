/// A tree kept in the user's cache. The file holds only the nodes' planes, and reading it cuts the map's own triangles
/// by them. So no file, however damaged, can give a wrong order.
#pragma once

#include "painter/tree.h"

/// NULL if the user has no cache folder. Free it.
char *bw_painter_cache_path(const char *map_name);

/// The file's bytes. Free their `data`.
bw_bytes bw_painter_cache_encode(const bw_painter_tree *tree, bw_triangles input);
/// NULL if they are of another version, were made for other triangles, or are damaged.
bw_painter_tree *bw_painter_cache_decode(bw_bytes bytes, bw_triangles input);

bool bw_painter_cache_save(const char *path, const bw_painter_tree *tree, bw_triangles input, bw_error *error);
/// NULL if there is no such file, or as for bw_painter_cache_decode.
bw_painter_tree *bw_painter_cache_load(const char *path, bw_triangles input);
