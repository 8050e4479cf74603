/// How each format stores a bw_bsp. The reader and the writer share these tables.
#pragma once

#include "bsp/bsp.h"

enum {
    BW_LUMP_ENTITIES = 0,
    BW_LUMP_VERTICES = 10,
    BW_LUMP_FACES = 13,
    BW_LUMP_LIGHTMAPS = 14,
    BW_LUMP_GRID = 15,
    BW_LUMP_VISIBILITY = 16,
    BW_LUMP_GRID_INDICES = 17, ///< only with light styles
    BW_MAX_LUMPS = 18,
    BW_FORMAT_COUNT = 4,
};

typedef struct {
    const char *name, *magic;
    uint32_t version, lump_count, lightmap_side;
    bool styled; ///< records have room for four light styles
} bw_format_layout;

/// Bytes that a record and its styled form share. A list ends with a size of 0.
typedef struct {
    uint8_t plain_at, styled_at, size;
} bw_shared_field;

typedef struct {
    const char *name;
    size_t items_at, count_at; ///< offsets in bw_bsp
    uint32_t size;             ///< of a record; 0 if the lump is not an array in bw_bsp
    uint32_t styled_size;      ///< 0 if it is the same
    bw_shared_field fields[6];
} bw_lump_layout;

extern const bw_format_layout bw_format_layouts[BW_FORMAT_COUNT];
extern const bw_lump_layout bw_lump_layouts[BW_MAX_LUMPS];
/// Where a bw_face_styles and a bw_vertex_styles lie in the styled records.
extern const bw_shared_field bw_face_style_fields[], bw_vertex_style_fields[];

/// The size of a record in the format's files.
uint32_t bw_lump_stored_size(bw_bsp_format format, uint32_t lump);

/// The array of a lump whose layout has a size.
void *bw_lump_items(const bw_bsp *bsp, uint32_t lump, uint32_t *count);
void bw_lump_set_items(bw_bsp *bsp, uint32_t lump, void *items, uint32_t count);

/// Checks every index, range and coordinate, clears junk from unused fields, and counts clusters and areas.
bool bw_bsp_validate(bw_bsp *bsp, bw_error *error);
