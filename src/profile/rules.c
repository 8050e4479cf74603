#include "profile/rules.h"

#include <stddef.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// clang-format off
// With Team Arena's, since a map may be made for both.
static const char *const quake_classes[] = {
    "ammo_belt", "ammo_bfg", "ammo_bullets", "ammo_cells", "ammo_grenades", "ammo_lightning", "ammo_mines",
    "ammo_nails", "ammo_rockets", "ammo_shells", "ammo_slugs", "func_bobbing", "func_button", "func_door", "func_group",
    "func_pendulum", "func_plat", "func_rotating", "func_static", "func_timer", "func_train",
    "holdable_invulnerability", "holdable_kamikaze", "holdable_medkit", "holdable_portal", "holdable_teleporter",
    "info_camp", "info_notnull", "info_null", "info_player_deathmatch", "info_player_intermission", "info_player_start",
    "item_ammoregen", "item_armor_body", "item_armor_combat", "item_armor_shard", "item_bluecube", "item_botroam",
    "item_doubler", "item_enviro", "item_flight", "item_guard", "item_haste", "item_health", "item_health_large",
    "item_health_mega", "item_health_small", "item_invis", "item_quad", "item_redcube", "item_regen", "item_scout",
    "light", "misc_model", "misc_portal_camera", "misc_portal_surface", "misc_teleporter_dest", "path_corner",
    "shooter_grenade", "shooter_plasma", "shooter_rocket", "target_delay", "target_give", "target_kill", "target_laser",
    "target_location", "target_position", "target_print", "target_push", "target_relay", "target_remove_powerups",
    "target_score", "target_speaker", "target_teleporter", "team_CTF_blueflag", "team_CTF_blueplayer",
    "team_CTF_bluespawn", "team_CTF_neutralflag", "team_CTF_redflag", "team_CTF_redplayer", "team_CTF_redspawn",
    "team_blueobelisk", "team_neutralobelisk", "team_redobelisk", "trigger_always", "trigger_hurt", "trigger_multiple",
    "trigger_push", "trigger_teleport", "weapon_bfg", "weapon_chaingun", "weapon_gauntlet", "weapon_grapplinghook",
    "weapon_grenadelauncher", "weapon_lightning", "weapon_machinegun", "weapon_nailgun", "weapon_plasmagun",
    "weapon_prox_launcher", "weapon_railgun", "weapon_rocketlauncher", "weapon_shotgun", NULL};

// OpenArena 0.8.8 adds these.
static const char *const openarena_classes[] = {
    "domination_point", "info_player_dd", "info_player_dd_blue", "info_player_dd_red", "team_DD_pointAblue",
    "team_DD_pointAred", "team_DD_pointAwhite", "team_DD_pointBblue", "team_DD_pointBred", "team_DD_pointBwhite",
    "team_dom_pointBlue", "team_dom_pointRed", "team_dom_pointWhite", NULL};

// Nexuiz 2.5.2.
static const char *const nexuiz_classes[] = {
    "ammo_357", "ammo_9mmclip", "ammo_bfg", "ammo_buckshot", "ammo_bullets", "ammo_cells", "ammo_crossbow",
    "ammo_gaussclip", "ammo_grenades", "ammo_lightning", "ammo_rockets", "ammo_rpgclip", "ammo_shells", "ammo_slugs",
    "ball", "ball_basketball", "ball_bluegoal", "ball_bound", "ball_fault", "ball_football", "ball_redgoal", "ctf_team",
    "dom_controlpoint", "dom_team", "env_sound", "func_assault_destructible", "func_assault_wall", "func_bobbing",
    "func_breakable", "func_button", "func_clientillusionary", "func_clientwall", "func_door", "func_door_rotating",
    "func_door_secret", "func_fourier", "func_healthcharger", "func_illusionary", "func_ladder", "func_plat",
    "func_pointparticles", "func_rain", "func_recharge", "func_rotating", "func_snow", "func_sparks", "func_stardust",
    "func_static", "func_train", "func_vectormamamam", "func_wall", "func_water", "info_location", "info_node",
    "info_notnull", "info_null", "info_player_attacker", "info_player_deathmatch", "info_player_defender",
    "info_player_race", "info_player_start", "info_player_survivor", "info_player_team1", "info_player_team2",
    "info_player_team3", "info_player_team4", "info_teleport_destination", "item_antidote", "item_armor1",
    "item_armor2", "item_armor25", "item_armor_big", "item_armor_body", "item_armor_combat", "item_armor_large",
    "item_armor_medium", "item_armor_shard", "item_armor_small", "item_battery", "item_bullets", "item_cells",
    "item_enviro", "item_flag_team1", "item_flag_team2", "item_flight", "item_fuel", "item_fuel_regen", "item_health",
    "item_health1", "item_health100", "item_health25", "item_health_large", "item_health_medium", "item_health_mega",
    "item_health_small", "item_healthkit", "item_invincible", "item_jetpack", "item_longjump", "item_minst_cells",
    "item_quad", "item_rockets", "item_shells", "item_spikes", "item_strength", "light", "light_spot",
    "misc_clientmodel", "misc_follow", "misc_gamemodel", "misc_laser", "misc_models", "misc_teleporter_dest",
    "nexball_basketball", "nexball_bluegoal", "nexball_fault", "nexball_football", "nexball_out", "nexball_pinkgoal",
    "nexball_redgoal", "nexball_team", "nexball_yellowgoal", "onslaught_controlpoint", "onslaught_generator",
    "onslaught_link", "path_corner", "runematch_spawn_point", "target_assault_roundend", "target_assault_roundstart",
    "target_items", "target_location", "target_objective", "target_objective_decrease", "target_position",
    "target_push", "target_spawn", "target_speaker", "target_teleporter", "target_voicescript", "team_CTF_blueflag",
    "team_CTF_blueplayer", "team_CTF_bluespawn", "team_CTF_redflag", "team_CTF_redplayer", "team_CTF_redspawn",
    "trigger_counter", "trigger_delay", "trigger_disablerelay", "trigger_flipflop", "trigger_gamestart", "trigger_heal",
    "trigger_hurt", "trigger_impulse", "trigger_magicear", "trigger_monoflop", "trigger_multiple",
    "trigger_multivibrator", "trigger_once", "trigger_push", "trigger_race_checkpoint", "trigger_race_penalty",
    "trigger_relay", "trigger_relay_if", "trigger_relay_teamcheck", "trigger_swamp", "trigger_teleport",
    "turret_checkpoint", "turret_ewheel", "turret_flac", "turret_fusionreactor", "turret_hellion", "turret_hk",
    "turret_machinegun", "turret_mlrs", "turret_phaser", "turret_plasma", "turret_plasma_dual", "turret_targettrigger",
    "turret_tesla", "turret_walker", "walker_checkpoint", "waypoint", "weapon_357", "weapon_bfg", "weapon_campingrifle",
    "weapon_crossbow", "weapon_crylink", "weapon_electro", "weapon_fireball", "weapon_gauss", "weapon_grenadelauncher",
    "weapon_hagar", "weapon_handgrenade", "weapon_hlac", "weapon_hook", "weapon_hornetgun", "weapon_laser",
    "weapon_lightning", "weapon_machinegun", "weapon_minstanex", "weapon_nailgun", "weapon_nex", "weapon_plasmagun",
    "weapon_porto", "weapon_railgun", "weapon_rocketlauncher", "weapon_rpg", "weapon_seeker", "weapon_shotgun",
    "weapon_snark", "weapon_supernailgun", "weapon_supershotgun", "weapon_tripmine", "weapon_tuba", "weapon_uzi", NULL};
// clang-format on

#define DEATHMATCH "info_player_deathmatch"
#define FLAGS "team_CTF_redflag", "team_CTF_blueflag"
#define OBELISKS "team_redobelisk", "team_blueobelisk"

static const bw_game_mode quake_modes[] = {
    {"ffa", "ffa", .needs = NAMES(DEATHMATCH)},
    {"tourney", "tournament", .needs = NAMES(DEATHMATCH)},
    {"single", "single", .needs = NAMES(DEATHMATCH), .single = true},
    {"team", "team", .needs = NAMES(DEATHMATCH), .teams = true},
    {"ctf", "ctf", .needs = NAMES(FLAGS), .teams = true},
    {"oneflag", "oneflag", .needs = NAMES(FLAGS, "team_CTF_neutralflag"), .teams = true, .team_arena = true},
    {"overload", "obelisk", .needs = NAMES(OBELISKS), .teams = true, .team_arena = true},
    {"harvester", "harvester", .needs = NAMES(OBELISKS, "team_neutralobelisk"), .teams = true, .team_arena = true},
    {0},
};

static const bw_game_mode openarena_modes[] = {
    {"ffa", "ffa", .needs = NAMES(DEATHMATCH)},
    {"tourney", "tournament", .needs = NAMES(DEATHMATCH)},
    {"single", "single", .needs = NAMES(DEATHMATCH), .single = true},
    {"team", "team", .needs = NAMES(DEATHMATCH), .teams = true},
    {"ctf", "ctf", .needs = NAMES(FLAGS), .teams = true},
    {"oneflag", "oneflag", .needs = NAMES(FLAGS, "team_CTF_neutralflag"), .teams = true},
    {"overload", "obelisk", .needs = NAMES(OBELISKS), .teams = true},
    {"harvester", "harvester", .needs = NAMES(OBELISKS, "team_neutralobelisk"), .teams = true},
    {"elimination", "elimination", .teams = true},
    {"ctfelimination", "ctf", .needs = NAMES(FLAGS), .teams = true},
    {"lms", "lms", .needs = NAMES(DEATHMATCH)},
    {"dd", "dd", .needs = NAMES(FLAGS), .teams = true},
    {"dom", "dom", .needs = NAMES("domination_point"), .teams = true},
    {0},
};

// Of 1,024 entities, 64 are for players, 8 for their bodies and 2 for the engine. One of 255 sounds is the game's.
#define QUAKE_LIMITS                                                                                      \
    {                                                                                                     \
        .entities = 950, .keys = 64, .entity_text = 4096, .sounds = 254, .models = 255, .locations = 415, \
        .sent_text = 16000, .kept_text = 256 << 10                                                        \
    }

const bw_game_rules bw_quake_rules = {
    .classes = {quake_classes},
    .modes = quake_modes,
    .limits = QUAKE_LIMITS,
    .levelshots = "levelshots",
    .bot_extension = "aas",
    .arena_scripts = true,
};

const bw_game_rules bw_openarena_rules = {
    .classes = {quake_classes, openarena_classes},
    .modes = openarena_modes,
    .limits = QUAKE_LIMITS,
    .levelshots = "levelshots",
    .bot_extension = "aas",
    .arena_scripts = true,
};

const bw_game_rules bw_nexuiz_rules = {
    .classes = {nexuiz_classes},
    .modes = quake_modes,
    .levelshots = "maps",
    .bot_extension = "waypoints",
};
