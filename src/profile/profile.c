#include "profile/profile.h"

#include "base/text.h"

#include <bspwalk/flags.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define INSTALLS(...) ((const bw_profile_install[]){__VA_ARGS__, {0}})

// clang-format off
#define QUAKE_FILES {.scripts = "scripts", .tools = "textures/common/", .image_extensions = NAMES("tga", "jpg", "jpeg", "png", "pcx", "bmp")}
#define QUAKE_PLAYER {15, 32, 16, 26, 12, 320, 80, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_NONE, 200}
// clang-format on

static const char *const style_patterns[] = {
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcb",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "ma",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
    "mkigegik",
    NULL,
};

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
        .installs = INSTALLS(
            {"Quake III", NAMES("baseq3"),
             .places = NAMES("HOME/.q3a", "DATA/Quake3", "APPDATA/Quake3", "HOME/ioquake3", "STEAM/Quake 3 Arena",
                             "SYSTEM/quake3", "SYSTEM/quake3-data", "SYSTEM/ioquake3")}),
        .borrows = NAMES("quakelive", "openarena"),
        .stock = true,
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .player = QUAKE_PLAYER,
    },
    {
        .name = "quakelive",
        .title = "Quake Live",
        .signs = {.format = BW_IBSP_47, .classes = NAMES("advertisement")},
        .installs = INSTALLS({"Quake Live", NAMES("baseq3"),
                              .places = NAMES("HOME/.quakelive/quakelive", "HOME/.quakelive", "STEAM/Quake Live"),
                              .workshop = "282440"}),
        .borrows = NAMES("quake3", "openarena"),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .dialects = BW_DIALECT_QUAKE_LIVE,
        .classes = {.solids = NAMES("advertisement")},
        .player = {15, 32, 16, 26, 12, 320, 80, 275, 800, 22, 10, 1, 6, 9, BW_LADDER_NONE, 200},
    },
    {
        .name = "openarena",
        .title = "OpenArena",
        .signs = {.format = BW_IBSP_46},
        .installs = INSTALLS({"OpenArena", NAMES("baseoa"),
                              .places = NAMES("HOME/.openarena", "APPDATA/OpenArena", "SYSTEM/openarena"),
                              .flatpak = "ws.openarena.OpenArena"}),
        .borrows = NAMES("quake3"),
        .stock = true,
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .player = QUAKE_PLAYER,
    },
    {
        .name = "nexuiz",
        .title = "Nexuiz",
        .signs = {.format = BW_IBSP_46, .extra_pages = true, .files = NAMES("progs.dat")},
        .installs =
            INSTALLS({"Nexuiz", NAMES("data"), .places = NAMES("HOME/.nexuiz", "HOME/Nexuiz", "SYSTEM/nexuiz")}),
        .borrows = NAMES("xonotic"),
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("tga", "png", "jpg", "pcx"),
                  .entity_files = true,
                  .sounds = "sound/"},
        .light = {.shift = 1, .scale = 1, .global_fog = BW_FOG_EXP},
        .dialects = BW_DIALECT_DARKPLACES,
        .classes = {.replays_as_quake = true, .extra_movers = true},
        .player = QUAKE_PLAYER,
    },
    {
        .name = "xonotic",
        .title = "Xonotic",
        .signs = {.format = BW_IBSP_46, .own_files = NAMES("dds/"), .files = NAMES("progs.dat", "dds/")},
        .installs = INSTALLS({"Xonotic", NAMES("data"),
                              .places = NAMES("HOME/.xonotic", "HOME/Saved Games/xonotic", "DOCUMENTS/My Games/xonotic",
                                              "APPDATA/xonotic", "HOME/Xonotic", "SYSTEM/xonotic"),
                              .flatpak = "org.xonotic.Xonotic"}),
        .borrows = NAMES("nexuiz"),
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("dds", "tga", "png", "jpg"),
                  .ignores_image_extension = true,
                  .jpeg_alpha = true,
                  .entity_files = true,
                  .sounds = "sound/"},
        .light = {.shift = 1, .scale = 1, .global_fog = BW_FOG_EXP, .vertex_fallback = true},
        .dialects = BW_DIALECT_GLOW_IMAGES | BW_DIALECT_DARKPLACES,
        .classes = {.spawns = NAMES("info_player_survivor"),
                    .models = NAMES("misc_breakablemodel"),
                    .extra_movers = true},
        .player = {16, 45, 25, 35, 20, 360, 180, 260, 800, 31, 15, 2, 6, 1, BW_LADDER_NONE, 200},
    },
    {
        .name = "jedi",
        .title = "Jedi Outcast and Academy",
        .signs = {.format = BW_RBSP_1,
                  .materials = NAMES("textures/system/caulk*", "textures/system/clip", "textures/system/physics_clip",
                                     "textures/system/trigger", "textures/system/nodraw*")},
        .installs = INSTALLS({"Jedi Academy", NAMES("base"),
                              .places = NAMES("DATA/openjk", "DOCUMENTS/My Games/OpenJK", "APPDATA/OpenJK",
                                              "STEAM/Jedi Academy/GameData")},
                             {"Jedi Outcast", NAMES("base"),
                              .places = NAMES("DATA/openjo", "DOCUMENTS/My Games/OpenJO", "APPDATA/OpenJO",
                                              "STEAM/Jedi Outcast/GameData")}),
        .files = {.scripts = "shaders", .tools = "textures/system/", .image_extensions = NAMES("jpg", "png", "tga")},
        .contents = raven_contents,
        .surface_flags = raven_surface_flags,
        .light = {.shift = 0,
                  .scale = 1,
                  .global_fog = BW_FOG_EXP2,
                  .vertex_fallback = true,
                  .styles = {style_patterns, 20, 'z', false}},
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
        .signs = {.format = BW_FBSP_1,
                  .classes = NAMES("team_CTF_alpha*", "team_CTF_beta*"),
                  .world_keys = NAMES("_lightingIntensity")},
        .installs =
            INSTALLS({"Warsow", NAMES("basewsw"),
                      .places = NAMES("DATA/warsow-2.1", "APPDATA/Warsow 2.1", "APPDATA/Warsow-2.1", "SYSTEM/warsow")},
                     {"Warfork", NAMES("basewf"),
                      .places = NAMES("DATA/warfork-2.1", "DOCUMENTS/My Games/Warfork 2.1", "STEAM/fvi",
                                      "STEAM/fvi/Warfork.app/Contents/Resources")}),
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("ktx", "png", "tga", "jpg"),
                  .ignores_image_extension = true},
        .light = {.shift = 1,
                  .scale = 2,
                  .global_fog = BW_FOG_SQUARE_ROOT,
                  .scale_key = "_lightingIntensity",
                  .clamps_vertices = true,
                  .vertex_fallback = true,
                  .styles = {style_patterns, 10, 'm', true}},
        .dialects = BW_DIALECT_QFUSION,
        .classes = {.spawns = NAMES("team_CTF_alphaspawn", "team_CTF_betaspawn", "team_CTF_alphaplayer",
                                    "team_CTF_betaplayer"),
                    .sky_portals = NAMES("misc_skyportal", "props_skyportal"),
                    .removes_stuck_spawns = true,
                    .extra_movers = true},
        .player = {16, 40, 16, 30, 12, 320, 100, 280, 850, 18, 12, 1, 8, 16, BW_LADDER_VERTICAL, 250},
    },
    {
        .name = "wolfenstein",
        .title = "Return to Castle Wolfenstein and Enemy Territory",
        .signs = {.format = BW_IBSP_47,
                  .classes =
                      NAMES("ai_soldier", "team_WOLF_*", "script_mover", "script_multiplayer", "func_constructible"),
                  .foliage = true},
        .installs = INSTALLS({"Return to Castle Wolfenstein", NAMES("main", "Main"),
                              .places = NAMES("HOME/.wolf", "DATA/iortcw", "DOCUMENTS/RTCW", "APPDATA/RTCW",
                                              "STEAM/Return To Castle Wolfenstein",
                                              "STEAM/Return to Castle Wolfenstein", "SYSTEM/rtcw")},
                             {"Enemy Territory", NAMES("etmain"),
                              .places = NAMES("HOME/.etwolf", "HOME/.etlegacy", "STEAM/Wolfenstein Enemy Territory",
                                              "SYSTEM/enemy-territory", "SYSTEM/etlegacy"),
                              .flatpak = "com.etlegacy.ETLegacy"}),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_LINEAR},
        .dialects = BW_DIALECT_WOLFENSTEIN,
        .classes = {.solids = NAMES("script_mover", "func_explosive", "func_constructible"),
                    .sky_portals = NAMES("props_skyportal"),
                    .extra_movers = true},
        .player = {18, 48, 24, 40, 16, 256, 80, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_LEVEL, 230},
    },
    {
        .name = "tremulous",
        .title = "Tremulous",
        .signs = {.format = BW_IBSP_46, .classes = NAMES("team_human_spawn", "team_alien_spawn")},
        .installs = INSTALLS({"Tremulous", NAMES("gpp", "base"),
                              .places = NAMES("HOME/.tremulous", "APPDATA/Tremulous", "SYSTEM/tremulous")}),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .classes = {.spawns = NAMES("team_human_spawn", "team_alien_spawn"), .extra_movers = true},
        .player = {15, 32, 16, 24, 7, 320, 80, 220, 800, 18, 10, 1, 6, 29, BW_LADDER_VIEW, 320},
    },
    {
        .name = "unvanquished",
        .title = "Unvanquished",
        .signs = {.format = BW_IBSP_46,
                  .classes =
                      NAMES("team_human_spawn", "team_alien_spawn", "pos_player_*", "pos_human_*", "pos_alien_*"),
                  .archive = ".dpk",
                  .own_files = NAMES("DEPS")},
        .installs = INSTALLS({"Unvanquished", NAMES("pkg", "base/pkg"),
                              .places = NAMES("DATA/unvanquished", "DOCUMENTS/My Games/Unvanquished",
                                              "APPDATA/Unvanquished", "SYSTEM/unvanquished"),
                              .flatpak = "net.unvanquished.Unvanquished"}),
        .files = {.scripts = "scripts",
                  .tools = "textures/common/",
                  .image_extensions = NAMES("webp", "png", "tga", "jpg", "jpeg", "dds", "ktx", "crn"),
                  .images_by_package = true,
                  .entity_files = true,
                  .base_package = "unvanquished"},
        .light = {.shift = 1,
                  .scale = 2,
                  .global_fog = BW_FOG_SQUARE_ROOT,
                  .bits_key = "mapOverBrightBits",
                  .srgb_key = "_q3map2_cmdline",
                  .vertex_fallback = true,
                  .page_extensions = NAMES(".png", ".tga", ".webp", ".crn", ".jpg", ".jpeg")},
        .dialects = BW_DIALECT_DAEMON,
        .classes = {.spawns = NAMES("team_human_spawn", "team_alien_spawn", "pos_player_spawn"), .extra_movers = true},
        .player = {15, 35, 16, 24, 7, 320, 80, 220, 800, 18, 10, 1, 7, 29, BW_LADDER_VIEW, 320},
    },
    {
        .name = "urbanterror",
        .title = "Urban Terror",
        .signs = {.format = BW_IBSP_46, .classes = NAMES("info_ut_spawn"), .map_names = NAMES("ut4_*")},
        .installs = INSTALLS({"Urban Terror", NAMES("q3ut4"), .places = NAMES("HOME/.q3a", "SYSTEM/urbanterror")}),
        .borrows = NAMES("quake3", "openarena"),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .classes = {.spawns = NAMES("info_ut_spawn"), .solids = NAMES("func_breakable"), .extra_movers = true},
        .player = {15, 32, 16, 26, 12, 320, 80, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_VIEW, 160},
    },
    {
        .name = "padman",
        .title = "World of Padman",
        .signs = {.format = BW_IBSP_46, .classes = NAMES("station_health")},
        .installs =
            INSTALLS({"World of Padman", NAMES("wop"), .places = NAMES("DATA/worldofpadman", "SYSTEM/worldofpadman")}),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .classes = {.spawns = NAMES("team_redspawn", "team_bluespawn", "team_redplayer", "team_blueplayer"),
                    .extra_movers = true},
        .player = {15, 32, 16, 26, 12, 280, 70, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_NONE, 200},
    },
    {
        .name = "smokinguns",
        .title = "Smokin' Guns",
        .signs = {.format = BW_IBSP_46, .own_files = NAMES("maps/*.tex")},
        .installs =
            INSTALLS({"Smokin' Guns", NAMES("smokinguns"), .places = NAMES("HOME/.smokinguns", "SYSTEM/smokinguns")}),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .classes = {.solids = NAMES("func_breakable"), .extra_movers = true},
        .player = {14, 28, 16, 26, 12, 200, 50, 270, 900, 22, 8.4f, 1, 6, 9, BW_LADDER_VIEW, 160},
    },
    {
        .name = "reaction",
        .title = "Reaction",
        .signs = {.format = BW_IBSP_46},
        .installs = INSTALLS({"Reaction", NAMES("Boomstick"), .places = NAMES("HOME/.Reaction")}),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
        .classes = {.solids = NAMES("func_breakable"), .extra_movers = true},
        .player = {15, 32, 16, 26, 12, 300, 75, 270, 800, 18, 10, 1, 6, 9, BW_LADDER_VIEW, 225},
    },
    {
        .name = "turtlearena",
        .title = "Turtle Arena",
        .signs = {.format = BW_IBSP_46},
        .installs = INSTALLS({"Turtle Arena", NAMES("baseturtle"), .places = NAMES("SYSTEM/turtlearena")}),
        .files = QUAKE_FILES,
        .light = {.shift = 2, .scale = 1, .global_fog = BW_FOG_SQUARE_ROOT},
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
