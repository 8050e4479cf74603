/// A level as one binary glTF 2.0 file.
#pragma once

#include "level/level.h"

typedef struct {
    bool with_collision;
    const char *generator; ///< the program's name and version
    /// NULL, or called now and then on the caller's thread.
    void (*progress)(const char *label, uint32_t done, uint32_t total);
} bw_export_settings;

typedef struct {
    uint32_t triangles, materials, images, nodes;
    size_t bytes;
} bw_export_totals;

/// The level needs its materials, and its collision if that is wanted.
bool bw_export_glb(bw_level *level, bw_export_settings settings, const char *path, bw_export_totals *totals,
                   bw_error *error);
