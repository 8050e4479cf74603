#include "profile/profile.h"

#include "base/text.h"

#include <bspwalk/flags.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// clang-format off
#define QUAKE_FILES {.scripts = "scripts", .tools = "textures/common/", .image_extensions = NAMES("tga", "jpg", "jpeg", "png", "pcx", "bmp")}
#define QUAKE_PLAYER {15, 32, 16, 26, 12, 320, 80, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_NONE, 200}
// clang-format on

static const bw_flag_pair raven_contents[] = {
    {0x1, BW_CONTENTS_SOLID},
    {0x2, BW_CONTENTS_LAVA},
    {0x4, BW_CONTENTS_WATER},
    {0x8, BW_CONTENTS_FOG},
    {0x10, BW_CONTENTS_PLAYER_CLIP},
    {0x20, BW_CONTENTS_MONSTER_CLIP},
    {0x40, BW_CONTENTS_BOT_CLIP},
    {0x100, BW_CONTENTS_BODY},
    {0x200, BW_CONTENTS_CORPSE},
    {0x400, BW_CONTENTS_TRIGGER},
    {0x800, BW_CONTENTS_NO_DROP},
    {0x1000, BW_CONTENTS_SOLID},
    {0x2000, BW_CONTENTS_LADDER},
    {0x20000, BW_CONTENTS_SLIME},
    {0x8000000, BW_CONTENTS_DETAIL},
    {0x80000000, BW_CONTENTS_TRANSLUCENT},
    {0, 0},
};

static const bw_flag_pair raven_surface_flags[] = {
    {0x2000, BW_SURFACE_SKY},
    {0x4000, BW_SURFACE_SLICK},
    {0x8000, BW_SURFACE_METAL_STEPS},
    {0x40000, BW_SURFACE_NO_DAMAGE},
    {0x80000, BW_SURFACE_NO_IMPACT},
    {0x100000, BW_SURFACE_NO_MARKS},
    {0x200000, BW_SURFACE_NO_DRAW},
    {0x400000, BW_SURFACE_NO_STEPS},
    {0x800000, BW_SURFACE_NO_DYNAMIC_LIGHT},
    {0x2000000, BW_SURFACE_NO_DRAW},
    {0, 0},
};

// A player is: half width; top and eye, each standing and crouched; speed, crouched speed, jump speed, gravity, step;
// acceleration on the ground and in the air, friction; spawn lift; ladders and their speed.
const bw_profile bw_profiles[] = {
    {
        .name = "quake3",
        .title = "Quake III",
        .signs = {.format = BW_IBSP_46},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .player = QUAKE_PLAYER,
    },
    {
        .name = "openarena",
        .title = "OpenArena",
        .signs = {.format = BW_IBSP_46},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .player = QUAKE_PLAYER,
    },
    {
        .name = "quakelive",
        .title = "Quake Live",
        .signs = {.format = BW_IBSP_47, .classes = NAMES("advertisement")},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .dialects = BW_DIALECT_QUAKE_LIVE,
        .classes = {.solids = NAMES("advertisement")},
        .player = {15, 32, 16, 26, 12, 320, 80, 275, 800, 22, 10, 1, 6, 9, BW_LADDER_NONE, 200},
    },
    {
        .name = "nexuiz",
        .title = "Nexuiz",
        .signs = {.format = BW_IBSP_46, .files = NAMES("progs.dat")},
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("tga", "png", "jpg", "pcx"),
                  .entity_files = true},
        .light = {1, 1, BW_FOG_EXP},
        .dialects = BW_DIALECT_DARKPLACES,
        .classes = {.replays_as_quake = true, .extra_movers = true},
        .player = QUAKE_PLAYER,
    },
    {
        .name = "xonotic",
        .title = "Xonotic",
        .signs = {.format = BW_IBSP_46, .files = NAMES("dds/")},
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("dds", "tga", "png", "jpg"),
                  .ignores_image_extension = true,
                  .jpeg_alpha = true,
                  .entity_files = true},
        .light = {1, 1, BW_FOG_EXP},
        .dialects = BW_DIALECT_DARKPLACES,
        .classes = {.spawns = NAMES("info_player_survivor"),
                    .models = NAMES("misc_gamemodel", "misc_breakablemodel"),
                    .extra_movers = true},
        .player = {16, 45, 25, 35, 20, 360, 180, 260, 800, 31, 15, 2, 6, 1, BW_LADDER_NONE, 200},
    },
    {
        .name = "jedi",
        .title = "Jedi Outcast and Academy",
        .signs = {.format = BW_RBSP_1},
        .files = {.scripts = "shaders", .tools = "textures/system/", .image_extensions = NAMES("jpg", "png", "tga")},
        .contents = raven_contents,
        .surface_flags = raven_surface_flags,
        .light = {0, 1, BW_FOG_EXP2},
        .dialects = BW_DIALECT_RAVEN,
        .classes = {.spawns = NAMES("info_player_duel*", "info_player_siegeteam*", "info_player_start_red",
                                    "info_player_start_blue"),
                    .solids = NAMES("func_breakable", "func_glass", "func_usable", "func_wall"),
                    .models = NAMES("misc_model_static"),
                    .sky_portals = NAMES("misc_skyportal")},
        .player = {15, 40, 16, 36, 12, 250, 125, 225, 800, 18, 10, 1, 6, 9, BW_LADDER_VOLUME, 175},
    },
    {
        .name = "warsow",
        .title = "Warsow and Warfork",
        .signs = {.format = BW_FBSP_1, .classes = NAMES("team_CTF_alpha*", "team_CTF_beta*")},
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("ktx", "png", "tga", "jpg"),
                  .ignores_image_extension = true},
        .light = {1, 2, BW_FOG_SQUARE_ROOT},
        .dialects = BW_DIALECT_QFUSION,
        .classes = {.spawns = NAMES("team_CTF_alphaspawn", "team_CTF_betaspawn", "team_CTF_alphaplayer",
                                    "team_CTF_betaplayer"),
                    .sky_portals = NAMES("misc_skyportal", "props_skyportal"),
                    .extra_movers = true},
        .player = {16, 40, 16, 30, 12, 320, 100, 280, 850, 18, 12, 1, 8, 9, BW_LADDER_VERTICAL, 250},
    },
    {
        .name = "wolfenstein",
        .title = "Return to Castle Wolfenstein and Enemy Territory",
        .signs = {.format = BW_IBSP_47,
                  .classes = NAMES("ai_soldier", "team_WOLF_*", "script_mover", "script_multiplayer",
                                   "func_constructible", "func_explosive")},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_LINEAR},
        .dialects = BW_DIALECT_WOLFENSTEIN,
        .classes = {.solids = NAMES("script_mover", "func_explosive", "func_constructible"),
                    .models = NAMES("misc_gamemodel"),
                    .sky_portals = NAMES("props_skyportal"),
                    .extra_movers = true},
        .player = {18, 48, 24, 40, 16, 256, 80, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_LEVEL, 230},
    },
    {
        .name = "tremulous",
        .title = "Tremulous",
        .signs = {.format = BW_IBSP_46, .classes = NAMES("team_human_spawn", "team_alien_spawn")},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .classes = {.spawns = NAMES("team_human_spawn", "team_alien_spawn"), .extra_movers = true},
        .player = {15, 32, 16, 24, 7, 320, 80, 220, 800, 18, 10, 1, 6, 29, BW_LADDER_VIEW, 320},
    },
    {
        .name = "unvanquished",
        .title = "Unvanquished",
        .signs = {.format = BW_IBSP_46,
                  .classes = NAMES("pos_player_*", "pos_human_*", "pos_alien_*"),
                  .files = NAMES("DEPS")},
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("webp", "png", "tga", "jpg", "jpeg", "dds", "ktx", "crn"),
                  .entity_files = true},
        .light = {1, 2, BW_FOG_SQUARE_ROOT},
        .dialects = BW_DIALECT_DAEMON,
        .classes = {.spawns = NAMES("team_human_spawn", "team_alien_spawn", "pos_player_spawn"), .extra_movers = true},
        .player = {15, 35, 16, 24, 7, 320, 80, 220, 800, 18, 10, 1, 7, 29, BW_LADDER_VIEW, 320},
    },
    {
        .name = "urbanterror",
        .title = "Urban Terror",
        .signs = {.format = BW_IBSP_46, .classes = NAMES("info_ut_spawn")},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .classes = {.spawns = NAMES("info_ut_spawn"), .solids = NAMES("func_breakable"), .extra_movers = true},
        .player = {15, 32, 16, 26, 12, 320, 80, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_VIEW, 160},
    },
    {
        .name = "padman",
        .title = "World of Padman",
        .signs = {.format = BW_IBSP_46, .classes = NAMES("station_health")},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .classes = {.spawns = NAMES("team_redspawn", "team_bluespawn", "team_redplayer", "team_blueplayer"),
                    .extra_movers = true},
        .player = {15, 32, 16, 26, 12, 280, 70, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_NONE, 200},
    },
    {
        .name = "smokinguns",
        .title = "Smokin' Guns",
        .signs = {.format = BW_IBSP_46},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .classes = {.solids = NAMES("func_breakable"), .extra_movers = true},
        .player = {14, 28, 16, 26, 12, 200, 50, 270, 900, 22, 8.4f, 1, 6, 9, BW_LADDER_VIEW, 160},
    },
    {
        .name = "reaction",
        .title = "Reaction",
        .signs = {.format = BW_IBSP_46},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .classes = {.solids = NAMES("func_breakable"), .extra_movers = true},
        .player = {15, 32, 16, 26, 12, 300, 75, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_VIEW, 225},
    },
    {
        .name = "turtlearena",
        .title = "Turtle Arena",
        .signs = {.format = BW_IBSP_46},
        .files = QUAKE_FILES,
        .light = {2, 1, BW_FOG_SQUARE_ROOT},
        .player = {15, 32, 16, 26, 12, 320, 80, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_VIEW, 256},
    },
    {0},
};

const bw_profile *bw_profile_named(const char *name)
{
    for (const bw_profile *profile = bw_profiles; profile->name; profile++)
        if (strcmp(profile->name, name) == 0)
            return profile;
    return NULL;
}

bool bw_names_hold(const char *const *names, const char *name)
{
    for (; names && *names; names++) {
        bw_text listed = bw_text_of(*names), text = bw_text_of(name);
        if (bw_text_ends(listed, "*"))
            text.length = --listed.length < text.length ? listed.length : text.length;
        if (bw_text_equal(listed, text))
            return true;
    }
    return false;
}
