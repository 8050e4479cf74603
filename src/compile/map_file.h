/// A .map file as an editor saved it: legacy Quake 3, brush primitives or Valve 220, with patches.
#pragma once

#include "base/dvec.h"
#include "bsp/entities.h"

typedef enum { BW_TEXDEF_LEGACY, BW_TEXDEF_PRIMITIVE, BW_TEXDEF_VALVE } bw_texdef_kind;

/// A side's texture projection, which editors call its texdef. Each pair is for s, then t.
typedef struct {
    bw_texdef_kind kind;
    bw_dvec3 axes[2]; ///< Valve: directions in the world. Brush primitives: the matrix's rows
    double shift[2], scale[2], degrees;
} bw_texdef;

typedef struct {
    bw_dplane plane; ///< faces outwards; its normal is zero if the three points are in line
    uint32_t material;
    bw_texdef texdef;
} bw_map_file_side;

typedef struct {
    uint32_t entity, line;
    uint32_t number; ///< among its entity's brushes and patches
    uint32_t first_side, side_count;
    bool detail;
} bw_map_file_brush;

typedef struct {
    bw_dvec3 position;
    double texture[2];
} bw_map_file_point;

typedef struct {
    uint32_t entity, line, material;
    uint32_t number; ///< as a brush's
    uint32_t width, height;
    uint32_t first_point; ///< column by column
} bw_map_file_patch;

/// Brushes and patches are in file order, and so in their entities' order.
typedef struct {
    bw_entities entities;             ///< the first is the worldspawn
    BW_ARRAY(uint32_t) lines;         ///< where each entity starts
    BW_ARRAY(uint32_t) numbers;       ///< each entity's place in the file, where those of omitted layers count too
    BW_ARRAY(const char *) materials; ///< each name once, with "textures/" before it
    BW_ARRAY(bw_map_file_brush) brushes;
    BW_ARRAY(bw_map_file_side) sides;
    BW_ARRAY(bw_map_file_patch) patches;
    BW_ARRAY(bw_map_file_point) points;
} bw_map_file;

/// Layers that TrenchBroom would omit from an export are left out. The error gives the line but not the file. After a
/// failure `source` is empty.
bool bw_map_file_read(bw_map_file *source, bw_text text, bw_error *error);
void bw_map_file_free(bw_map_file *source);

// layers.c
/// For each entity, whether it is in an omitted layer; NULL if none is. Free it.
bool *bw_find_omitted(const bw_entities *entities);
