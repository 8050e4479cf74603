/// A material (Quake III: shader_t) as plain data: its stages, each a texture with a blend mode and generators for its
/// colour and texture coordinates, and what applies to the whole surface.
#pragma once

#include "base/arena.h"
#include "base/vec.h"
#include "files/files.h"

typedef enum {
    BW_WAVE_SIN,
    BW_WAVE_TRIANGLE,
    BW_WAVE_SQUARE,
    BW_WAVE_SAWTOOTH,
    BW_WAVE_INVERSE_SAWTOOTH,
    BW_WAVE_NOISE,
} bw_wave_shape;

typedef struct {
    bw_wave_shape shape;
    float base, amplitude, phase, frequency;
} bw_wave;

typedef enum {
    BW_BLEND_ONE,
    BW_BLEND_ZERO,
    BW_BLEND_SOURCE_COLOUR,
    BW_BLEND_ONE_MINUS_SOURCE_COLOUR,
    BW_BLEND_SOURCE_ALPHA,
    BW_BLEND_ONE_MINUS_SOURCE_ALPHA,
    BW_BLEND_DESTINATION_COLOUR,
    BW_BLEND_ONE_MINUS_DESTINATION_COLOUR,
} bw_blend_factor;

/// Quake III's frame buffer has no alpha, so DST_ALPHA is read as ONE, and its complement and SRC_ALPHA_SATURATE as
/// ZERO.
typedef struct {
    bw_blend_factor source, destination;
} bw_blend;

typedef enum { BW_ALPHA_TEST_NONE, BW_ALPHA_ABOVE_ZERO, BW_ALPHA_BELOW_HALF, BW_ALPHA_FROM_HALF } bw_alpha_test;

/// Where a stage's rgb or alpha comes from. The identity and entity generators are constants, and `rgbGen vertex`
/// has already given the alpha its vertex generator where Quake III would.
typedef enum {
    BW_GENERATE_CONSTANT,
    BW_GENERATE_WAVE,
    BW_GENERATE_VERTEX,
    BW_GENERATE_ONE_MINUS_VERTEX,
    BW_GENERATE_DIFFUSE,  ///< rgb only
    BW_GENERATE_SPECULAR, ///< alpha only
    BW_GENERATE_PORTAL,   ///< alpha only
    BW_GENERATE_RAMP,     ///< by the distance from the eye: the wave's four numbers are a, b, near and far
} bw_generator;

typedef enum { BW_TCGEN_TEXTURE, BW_TCGEN_LIGHTMAP, BW_TCGEN_ENVIRONMENT, BW_TCGEN_VECTOR } bw_tcgen;

typedef enum {
    BW_TCMOD_SCALE,
    BW_TCMOD_SCROLL,
    BW_TCMOD_ROTATE,
    BW_TCMOD_STRETCH,
    BW_TCMOD_TRANSFORM,
    BW_TCMOD_TURBULENCE
} bw_tcmod_kind;

typedef struct {
    bw_tcmod_kind kind;
    float numbers[6]; ///< as written
    bw_wave wave;     ///< for stretch and turbulence
} bw_tcmod;

typedef enum { BW_IMAGE_FILES, BW_IMAGE_LIGHTMAP, BW_IMAGE_WHITE } bw_image_source;

/// An image that a material names.
typedef struct {
    const char *name;    ///< as written
    const bw_file *file; ///< NULL if it is missing: draw the placeholder
    bool clamped, mipmapped;
} bw_image_use;

enum { BW_MAX_STAGES = 8, BW_MAX_TCMODS = 4, BW_MAX_DEFORMS = 3 };

/// How the note ends for a stage with too many tcMods, the one fault of a script that is fatal.
#define BW_STOPS_QUAKE_3 "; Quake III would refuse the map"

typedef struct {
    bw_image_source source;
    const bw_image_use *frames; ///< for BW_IMAGE_FILES: one, or an animMap's
    uint32_t frame_count;
    float frames_per_second;
    bool plays_once; ///< the animation stops on its last frame
    /// It is the face's light, of whatever kind, and multiplies only the stage before it, before that is blended.
    bool lights_previous;

    bool blended; ///< it has a blendFunc other than GL_ONE GL_ZERO
    bw_blend blend;
    bw_alpha_test alpha_test;
    bool depth_equal, depth_write, depth_off;

    bw_generator rgb, alpha;
    float constant[4]; ///< it also multiplies a wave or a ramp
    bw_wave rgb_wave, alpha_wave;

    bw_tcgen tcgen;
    bw_vec3 tcgen_vectors[2];
    bw_tcmod tcmods[BW_MAX_TCMODS];
    uint32_t tcmod_count;
} bw_stage;

typedef enum {
    BW_DEFORM_WAVE,
    BW_DEFORM_MOVE,
    BW_DEFORM_BULGE,
    BW_DEFORM_NORMAL,
    BW_DEFORM_AUTOSPRITE,
    BW_DEFORM_AUTOSPRITE2,
} bw_deform_kind;

typedef struct {
    bw_deform_kind kind;
    /// wave: x is the phase for each unit, 1/div. move: the direction. bulge: width, height and speed.
    bw_vec3 numbers;
    bw_wave wave; ///< `normal` sets only its amplitude and frequency
} bw_deform;

typedef enum { BW_DRAW_FRONT, BW_DRAW_BACK, BW_DRAW_BOTH } bw_drawn_sides;

enum {
    BW_SORT_PORTAL = 1,
    BW_SORT_SKY = 2,
    BW_SORT_OPAQUE = 3,
    BW_SORT_DECAL = 4,
    BW_SORT_SEE_THROUGH = 5,
    BW_SORT_BANNER = 6,
    BW_SORT_FOG = 7,
    BW_SORT_UNDERWATER = 8,
    BW_SORT_BLENDED = 9,
    BW_SORT_ADDITIVE = 10,
    BW_SORT_NEAREST = 16,
};

/// A q3map_sun or q3map_sunExt.
typedef struct {
    bw_vec3 colour; ///< as written, at any scale
    float intensity;
    bw_vec3 direction; ///< a unit vector towards the sun
    float spread;      ///< in degrees
} bw_sun;

/// What a script tells compilers and editors. Each is 0 or NULL if the script does not say.
typedef struct {
    float surface_light, sky_light;
    bw_vec3 light_colour;                   ///< q3map_lightRGB
    const char *light_image, *editor_image; ///< as written, for bw_image_find
    const bw_sun *suns;
    uint32_t sun_count;
    float tessellation; ///< tessSize
    bool clip_model;    ///< a misc_model is solid where it has this material
    bool has_backsplash;
    float backsplash, backsplash_distance; ///< a percentage, and units
} bw_compile_hints;

/// A fog that a shader lays over the whole map: `fogvars` and its kin.
typedef struct {
    bw_vec3 colour;
    float amount; ///< 0 for none. Above 1, the distance at which a linear fog is opaque; else an exponential density
} bw_fog_vars;

/// Foliage fades out from `inner` to `outer`, and is dropped where its alpha is below `threshold`.
typedef struct {
    float inner, outer, threshold; ///< all 0 without `distanceCull`
} bw_distance_cull;

/// Where a definition is in its script.
typedef struct {
    const bw_file *script;
    uint32_t line;
    bw_text text; ///< from its opening brace to its closing one
    uint32_t text_line;
} bw_definition;

typedef enum {
    BW_MATERIAL_SCRIPTED, ///< or an image with a glow or a decal, which takes several stages
    BW_MATERIAL_IMAGE,    ///< no script, or one that only names an image: one opaque stage, to be lit as each face says
    BW_MATERIAL_FALLBACK, ///< no image, or a script that Quake III rejects: one opaque stage with a NULL file
} bw_material_kind;

typedef struct {
    const char *name;
    bw_material_kind kind;
    const bw_definition *definitions; ///< the winner, then those that it overrode
    uint32_t definition_count;

    const bw_stage *stages; ///< only those that Quake III draws
    uint32_t stage_count;
    bw_deform deforms[BW_MAX_DEFORMS];
    uint32_t deform_count;
    bw_drawn_sides sides;
    float sort; ///< with the defaults applied
    bool polygon_offset;
    float clamp_time;   ///< 0 for none
    float portal_range; ///< 0 without `alphaGen portal`

    bool is_sky, has_sky_box;
    bw_image_use sky_box[6];  ///< towards +X (rt), -X (lf), +Y (bk), -Y (ft), +Z (up), -Z (dn)
    bool sky_box_is_cube_map; ///< its sides are oriented as OpenGL's px, nx, py, ny, pz and nz
    float cloud_height;

    bw_vec3 fog_colour;
    float fog_distance;       ///< 0 without fogParms, else at least 1
    float fog_clear_distance; ///< the fog starts this far from the eye; less than `fog_distance`
    bw_fog_vars map_fog, sky_fog, water_fog;
    bool no_fog; ///< the map's fog leaves it alone
    bw_distance_cull distance_cull;

    /// From `surfaceparm`, even in a script that Quake III's renderer rejects. The contents are solid unless one of
    /// those says otherwise. The editors' tools (caulk, clip, hint...) need no script for these.
    uint32_t surface_flags, contents;
    bw_compile_hints hints; ///< these too are kept if the script is rejected

    const bw_note *notes; ///< what is wrong with it; these are not yet safe to print
    uint32_t note_count;
    const char *nearest_name; ///< for one that is missing, if bw_materials_suggest_names found any; else NULL
} bw_material;

/// The `surfaceparm` that sets one bit of the contents or of the surface flags, or NULL. The solid bit is "solid".
const char *bw_surface_parameter_name(uint32_t contents, uint32_t surface_flags);

/// Sets the material's sky box from the first naming of the game's that has images. False if none has.
bool bw_find_sky_box(bw_files *files, bw_arena *arena, bw_text box, bw_material *material);

/// Every script on a search path, indexed by name. Not for use by two threads at once.
typedef struct bw_materials bw_materials;

/// `files` and `notes` must outlive it. `notes`, which may be NULL, is told only of materials that are asked for.
bw_materials *bw_materials_create(bw_files *files, bw_notes *notes);
void bw_materials_destroy(bw_materials *materials);

/// Tells `notes` from now on. A material that was parsed earlier repeats its notes when it is next asked for.
void bw_materials_set_notes(bw_materials *materials, bw_notes *notes);

/// From now on, a missing texture's note suggests the nearest name. That takes a search, so it is only for map sources.
void bw_materials_suggest_names(bw_materials *materials);

/// Whether a script defines the name or an image has it. Parses nothing and adds no notes.
bool bw_material_exists(const bw_materials *materials, const char *name);

/// Parses on first use and never fails. One name gives one pointer, which lasts as long as `materials`.
const bw_material *bw_material_named(bw_materials *materials, const char *name);
