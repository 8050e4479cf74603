/// What differs between the games of the Quake III family, as data. A game is one row of the table in profile.c, and
/// no other code asks which game it has: it reads the fields. Every list ends with NULL or with a row of zeros.
#pragma once

#include "profile/rules.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { BW_IBSP_46, BW_IBSP_47, BW_RBSP_1, BW_FBSP_1 } bw_bsp_format;

/// How a map is recognised as the game's; level/recognise.c ranks the signs. In the lists of the map's own names, a
/// '*' ends a prefix. In those of files, a name that ends with '/' is a folder, and a '*' is the map's name.
typedef struct {
    bw_bsp_format format;
    const char *const *classes, *const *world_keys, *const *map_names, *const *materials;
    bool foliage;                 ///< faces of type 5
    bool extra_pages;             ///< lightmaps that are external or have deluxe maps between them
    const char *archive;          ///< the extension of the map's archive, or with "dir" after it of its folder
    const char *const *own_files; ///< any of these, loose or in the map's archive
    const char *const *files;     ///< all of these, anywhere on the search path
} bw_profile_signs;

/// Where one game is installed.
typedef struct {
    const char *title;
    const char *const *data_folders; ///< in each place, from the highest priority down
    /// From the highest priority down. The first part of each stands for folders that depend on the system: HOME,
    /// DATA (XDG_DATA_HOME), APPDATA (also Application Support), DOCUMENTS, STEAM (steamapps/common) or SYSTEM.
    const char *const *places;
    const char *flatpak;  ///< its application ID, or NULL
    const char *workshop; ///< its Steam ID, if each Workshop item is a data folder; or NULL
} bw_profile_install;

/// The bits of a game's contents or surface flags, and those of <bspwalk/flags.h> that they become.
typedef struct {
    uint32_t theirs, ours;
} bw_flag_pair;

typedef struct {
    const char *scripts;                 ///< the folder of shader scripts
    const char *tools;                   ///< the folder of tool textures, such as caulk and clip
    const char *const *image_extensions; ///< in the order that they are tried
    bool ignores_image_extension;        ///< the one that a name is written with is not tried first
    bool images_by_package;              ///< the first package with any of the extensions wins
    bool jpeg_alpha;                     ///< NAME_alpha.jpg is the alpha of NAME.jpg
    bool entity_files;                   ///< maps/NAME.ent replaces the entity lump
    const char *base_package;            ///< if it loads dpk packages, the one that comes before the map's; else NULL
    const char *sounds;                  ///< a folder that a sound's name may be relative to, or NULL
} bw_profile_files;

/// How fog thickens with distance. Fog volumes are linear where the global fog is, and else follow the square root.
typedef enum { BW_FOG_SQUARE_ROOT, BW_FOG_LINEAR, BW_FOG_EXP, BW_FOG_EXP2 } bw_fog_curve;

/// How light styles flicker. A style with no pattern is steady, at 1.
typedef struct {
    const char *const *patterns; ///< for styles 1, 2 and on; each letter is a value, and `a` is 0
    float letters_per_second;
    char full; ///< the letter whose value is 1
    bool interpolated;
} bw_profile_styles;

typedef struct {
    uint32_t shift; ///< stored light is multiplied by 2^shift at load, and scaled back where that overflows
    float scale;    ///< and by this while drawing
    bw_fog_curve global_fog;
    const char *scale_key; ///< a worldspawn key whose number, if above 0, is the scale, with no shift
    const char *bits_key;  ///< one whose number is the exponent of shift and scale together
    const char *srgb_key;  ///< one that holds the compiler's command line, which may ask for sRGB light
    bool clamps_vertices;  ///< vertex colours take the scale at load too, so they never pass white
    bool vertex_fallback;  ///< a face with no lightmap is lit by its vertices, even in a `$lightmap` stage
    /// If set, pages beside the map have any names: they are the images of the first of these kinds, in name order.
    const char *const *page_extensions;
    bw_profile_styles styles;
} bw_profile_light;

/// The dialects of shader script, as bits. Every game has Quake III's keywords.
enum {
    BW_DIALECT_DARKPLACES = 1 << 0,
    BW_DIALECT_RAVEN = 1 << 1,
    BW_DIALECT_QFUSION = 1 << 2,
    BW_DIALECT_DAEMON = 1 << 3,
    BW_DIALECT_WOLFENSTEIN = 1 << 4,
    BW_DIALECT_QUAKE_LIVE = 1 << 5,
    BW_DIALECT_GLOW_IMAGES = 1 << 6, ///< DarkPlaces' materials: one stage is lit, and its NAME_glow image is added
};

typedef struct {
    const char *const *spawns;      ///< spawn points, besides Quake III's
    const char *const *solids;      ///< brush models that stand still and block the player, besides func_static
    const char *const *models;      ///< point entities whose `model` is placed at run time, besides misc_gamemodel
    const char *const *sky_portals; ///< the sky shows the level as seen from one of these
    bool removes_stuck_spawns;      ///< a spawn point that touches solid is removed as the map starts
    bool extra_movers;              ///< it has func_wall, func_ladder and func_door_rotating
    bool replays_as_quake;          ///< but only a visitor meets those
} bw_profile_classes;

typedef enum {
    BW_LADDER_NONE,     ///< but for func_ladder
    BW_LADDER_VOLUME,   ///< the player swims inside a ladder brush
    BW_LADDER_VIEW,     ///< on a ladder surface, the player moves along the view
    BW_LADDER_VERTICAL, ///< on a ladder surface, the pitch or the keys choose up or down
    BW_LADDER_LEVEL,    ///< on a ladder surface, a level view climbs and a steep downward one descends
} bw_ladder_rule;

/// Lengths are in units, and speeds in units a second. The box's bottom is 24 below the origin in every game.
typedef struct {
    float half_width;
    float top, crouched_top, eye, crouched_eye; ///< above the origin
    float speed, crouched_speed, jump_speed, gravity, step;
    float ground_acceleration, air_acceleration, friction;
    float spawn_lift; ///< how far above a spawn point the player starts
    bw_ladder_rule ladders;
    float climb_speed;
} bw_profile_player;

typedef struct bw_profile {
    const char *name;  ///< for --profile
    const char *title; ///< for people
    bw_profile_signs signs;
    const bw_profile_install *installs;
    const char *const *stock_archives; ///< the names of those that come with the game; NULL if they are not known
    const char *const *borrows;        ///< the profiles whose games may supply assets to its maps
    bool stock;                        ///< its engine and its game code are Quake III's, with all their limits
    const bw_game_rules *rules;        ///< NULL if they are not known
    bw_profile_files files;
    const bw_flag_pair *contents, *surface_flags; ///< NULL where they are Quake III's
    bw_profile_light light;
    uint32_t dialects;
    bw_profile_classes classes;
    bw_profile_player player;
} bw_profile;

/// The first is Quake III's. Installed games are searched in this order. Of the games of one format, the first is taken
/// for a map that has no other sign.
extern const bw_profile bw_profiles[];
#define BW_DEFAULT_PROFILE (&bw_profiles[0])

/// NULL if there is none.
const bw_profile *bw_profile_named(const char *name);

/// Whether a list of names holds this one, in any case. The list may be NULL, and a '*' ends a prefix.
bool bw_names_hold(const char *const *names, const char *name);
