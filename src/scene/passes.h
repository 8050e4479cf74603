/// Turns a material's stages into as few passes as give Quake III's picture.
#pragma once

#include "base/arena.h"
#include "base/string_map.h"
#include "scene/frame.h"
#include "scene/light_styles.h"
#include "scene/textures.h"

/// A sky box comes before a material's own stages.
enum { BW_MAX_PASS_STAGES = BW_MAX_STAGES + 1 };
/// The pages of further light styles come after the stages' textures.
enum { BW_MAX_PASS_TEXTURES = BW_MAX_PASS_STAGES + BW_FURTHER_STYLES };

/// Where a pass's colour comes from.
typedef enum {
    BW_SOURCE_STAGES,
    BW_SOURCE_FOG,
    BW_SOURCE_FACE,
    BW_SOURCE_CUTS,
    BW_SOURCE_NORMAL,
    BW_SOURCE_CLUSTER,
    BW_SOURCE_OVERDRAW,
    BW_SOURCE_EDGE,
    BW_SOURCE_CULLED,
    BW_SOURCE_GENERAL, ///< not a pass's: the program that can stand in for most others
} bw_colour_source;

enum { BW_FADE_RGB = 1, BW_FADE_ALPHA = 2 };

/// A stage as a program sees it. The fields hold the material's enumerations.
typedef struct {
    uint8_t textured, uv, turbulences;
    uint8_t shared_sample; ///< if not 0, it reads the same texels as the stage this many before it
    uint8_t rgb, alpha, fade, tinted;
    uint8_t ramped;                     ///< two slots, for the rgb and alpha ramps, follow those for turbulence
    uint8_t mixes_pages, mixes_colours; ///< its texel, or its vertex colour, is light that a bw_light_mix sums
    uint8_t alpha_test;
    uint8_t source, target; ///< how it blends with the stages before it
} bw_stage_key;

/// All that a program's text depends on. Values are uniforms, so that many materials share one.
typedef struct {
    uint8_t colour_source, fogged, fog_curves, deform_count, stage_count;
    uint8_t culls_foliage;
    uint8_t style_count, further_pages; ///< 0 unless a stage mixes light
    struct {
        uint8_t kind, wave;
    } deforms[BW_MAX_DEFORMS];
    bw_stage_key stages[BW_MAX_PASS_STAGES];
} bw_program_key;

static inline uint32_t bw_texture_units(const bw_program_key *program_key)
{
    return (uint32_t)program_key->stage_count + program_key->further_pages;
}

/// A pass's uniforms are groups of four floats: one for each deform; one if it culls foliage; these if it mixes
/// light, with a factor for each style;
enum { BW_SLOT_PAGE_FACTORS, BW_SLOT_COLOUR_FACTORS, BW_MIX_SLOTS };
/// and then these for each stage.
enum { BW_SLOT_S, BW_SLOT_T, BW_SLOT_OFFSET, BW_SLOT_TINT, BW_SLOT_TURBULENCE /* two for each */ };

static inline uint32_t bw_mix_slot(const bw_program_key *program_key)
{
    return (uint32_t)program_key->deform_count + program_key->culls_foliage;
}

/// Where a stage's slots start; for `stage_count`, how many slots there are.
uint32_t bw_stage_slot(const bw_program_key *program_key, uint32_t index);

typedef enum { BW_DEPTH_NEARER, BW_DEPTH_EQUAL, BW_DEPTH_OFF } bw_depth_test;

/// One draw call's program and state.
typedef struct {
    const bw_program_key *program_key;
    uint32_t program_index;
    bool blended, depth_write;
    bw_blend blend;
    bw_depth_test depth_test;

    const bw_material *material;
    const bw_light_mix *mix;                       ///< or NULL
    const bw_stage *stages;                        ///< one for each stage
    bw_texture *const *frames[BW_MAX_PASS_STAGES]; ///< NULL for a stage with no texture

    /// These two are as bw_animate last left them.
    bw_texture *textures[BW_MAX_PASS_TEXTURES];
    float *uniforms;
    uint32_t slot_count;
    bool animated;
    double time;
} bw_pass;

/// All that it takes to draw a material.
typedef struct {
    bw_pass *items;
    uint32_t count;
    bw_drawn_sides sides;
    bool solid; ///< its first pass covers each triangle, undeformed and from the front, and writes depth
} bw_pass_list;

/// How a material with no script is lit. Foliage is lit by its vertices, and may also fade with distance.
typedef enum { BW_LIGHT_BY_MAP, BW_LIGHT_BY_VERTEX, BW_LIGHT_BY_GRID, BW_LIGHT_NONE, BW_LIGHT_FOLIAGE } bw_light_mode;

/// All that a material's passes depend on, but for fog and the style.
typedef struct {
    const bw_material *material;
    bw_light_mode lighting;
    bw_texture *lightmap;    ///< or NULL
    const bw_light_mix *mix; ///< or NULL
} bw_material_key;

/// A style is a way to draw every material: a bw_mode, the wireframe, what a frozen PVS culls, or the painter's
/// mode with its splits shown.
enum { BW_STYLE_EDGES = BW_MODE_COUNT, BW_STYLE_CULLED, BW_STYLE_CUTS, BW_STYLE_COUNT };

typedef struct {
    bw_textures *textures;
    bool unlit;           ///< the map has no light
    bool mostly_missing;  ///< most of its materials are not installed, so their placeholder is made pale, and is lit
    bool darkplaces;      ///< as in bw_lightmaps
    bool fog_curves;      ///< it has other fog than Quake III's, so programs read each fog's curve from uniforms
    bool vertex_fallback; ///< as in bw_profile_light
    bw_arena arena;
    bw_string_map program_indices;
    BW_ARRAY(const bw_program_key *) program_keys;
} bw_pass_builder;

/// `style` is a bw_mode or one of the styles above. The list lasts as long as the builder.
const bw_pass_list *bw_build_passes(bw_pass_builder *pass_builder, bw_material_key key, bool fogged, uint32_t style);
void bw_pass_builder_free(bw_pass_builder *pass_builder);

/// The other styles are debug views, in which a sky or a portal is a face like any other.
static inline bool bw_mode_shows_materials(uint32_t style)
{
    return style == BW_MODE_LIT || style == BW_MODE_LIGHTMAP || style == BW_MODE_FULLBRIGHT;
}
