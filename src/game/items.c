#include "game/items.h"

#include "profile/profile.h"

static const bw_item_models item_models[] = {
    {"item_health_small", "powerups/health/small_cross", "powerups/health/small_sphere", "items/g_h1"},
    {"item_health", "powerups/health/medium_cross", "powerups/health/medium_sphere", "items/g_h25"},
    {"item_health_large", "powerups/health/large_cross", "powerups/health/large_sphere", "items/g_h50"},
    {"item_health_mega", "powerups/health/mega_cross", "powerups/health/mega_sphere", "items/g_h100"},
    {"item_armor_shard", "powerups/armor/shard", NULL, "items/g_a1"},
    {"item_armor_combat", "powerups/armor/armor_yel", NULL, "items/g_a50"},
    {"item_armor_body", "powerups/armor/armor_red", NULL, "items/g_a25"},
    {"item_quad", "powerups/instant/quad", "powerups/instant/quad_ring", "items/g_strength"},
    {"item_enviro", "powerups/instant/enviro", "powerups/instant/enviro_ring", "items/g_invincible"},
    {"item_haste", "powerups/instant/haste", "powerups/instant/haste_ring", NULL},
    {"item_invis", "powerups/instant/invis", "powerups/instant/invis_ring", NULL},
    {"item_regen", "powerups/instant/regen", "powerups/instant/regen_ring", NULL},
    {"item_flight", "powerups/instant/flight", "powerups/instant/flight_ring", NULL},
    {"item_scout", "powerups/scout", NULL, NULL},
    {"item_guard", "powerups/guard", NULL, NULL},
    {"item_doubler", "powerups/doubler", NULL, NULL},
    {"item_ammoregen", "powerups/ammo", NULL, NULL},
    {"holdable_teleporter", "powerups/holdable/teleporter", NULL, NULL},
    {"holdable_medkit", "powerups/holdable/medkit", NULL, NULL},
    {"holdable_invulnerability", "powerups/holdable/invulnerability", NULL, NULL},
    {"holdable_kamikaze", "powerups/kamikazi", NULL, NULL},
    {"weapon_gauntlet", "weapons2/gauntlet/gauntlet", NULL, NULL},
    {"weapon_shotgun", "weapons2/shotgun/shotgun", NULL, "weapons/g_shotgun"},
    {"weapon_machinegun", "weapons2/machinegun/machinegun", NULL, "weapons/g_uzi"},
    {"weapon_grenadelauncher", "weapons2/grenadel/grenadel", NULL, "weapons/g_gl"},
    {"weapon_rocketlauncher", "weapons2/rocketl/rocketl", NULL, "weapons/g_rl"},
    {"weapon_lightning", "weapons2/lightning/lightning", NULL, "weapons/g_electro"},
    {"weapon_railgun", "weapons2/railgun/railgun", NULL, "weapons/g_nex"},
    {"weapon_plasmagun", "weapons2/plasma/plasma", NULL, "weapons/g_hagar"},
    {"weapon_bfg", "weapons2/bfg/bfg", NULL, "weapons/g_crylink"},
    {"weapon_grapplinghook", "weapons2/grapple/grapple", NULL, NULL},
    {"weapon_nailgun", "weapons/nailgun/nailgun", NULL, NULL},
    {"weapon_prox_launcher", "weapons/proxmine/proxmine", NULL, NULL},
    {"weapon_chaingun", "weapons/vulcan/vulcan", NULL, NULL},
    {"ammo_shells", "powerups/ammo/shotgunam", NULL, "items/a_shells"},
    {"ammo_bullets", "powerups/ammo/machinegunam", NULL, "items/a_bullets"},
    {"ammo_grenades", "powerups/ammo/grenadeam", NULL, "items/a_rockets"},
    {"ammo_rockets", "powerups/ammo/rocketam", NULL, "items/a_rockets"},
    {"ammo_cells", "powerups/ammo/plasmaam", NULL, "items/a_cells"},
    {"ammo_lightning", "powerups/ammo/lightningam", NULL, "items/a_cells"},
    {"ammo_slugs", "powerups/ammo/railgunam", NULL, "items/a_cells"},
    {"ammo_bfg", "powerups/ammo/bfgam", NULL, "items/a_cells"},
    {"ammo_nails", "powerups/ammo/nailgunam", NULL, NULL},
    {"ammo_mines", "powerups/ammo/proxmineam", NULL, NULL},
    {"ammo_belt", "powerups/ammo/chaingunam", NULL, NULL},
    {"team_CTF_redflag", "flags/r_flag", NULL, "ctf/flag_red"},
    {"team_CTF_blueflag", "flags/b_flag", NULL, "ctf/flag_blue"},
    {"item_flag_team1", .nexuiz = "ctf/flag_red"},
    {"item_flag_team2", .nexuiz = "ctf/flag_blue"},
    {"item_health1", .nexuiz = "items/g_h1"},
    {"item_health_medium", .nexuiz = "items/g_h25"},
    {"item_health25", .nexuiz = "items/g_h25"},
    {"item_health100", .nexuiz = "items/g_h100"},
    {"item_armor1", .nexuiz = "items/g_a1"},
    {"item_armor_small", .nexuiz = "items/g_a1"},
    {"item_armor_medium", .nexuiz = "items/g_armormedium"},
    {"item_armor_big", .nexuiz = "items/g_a50"},
    {"item_armor25", .nexuiz = "items/g_a25"},
    {"item_armor_large", .nexuiz = "items/g_a25"},
    {"item_strength", .nexuiz = "items/g_strength"},
    {"item_invincible", .nexuiz = "items/g_invincible"},
    {"item_shells", .nexuiz = "items/a_shells"},
    {"item_bullets", .nexuiz = "items/a_bullets"},
    {"item_rockets", .nexuiz = "items/a_rockets"},
    {"item_cells", .nexuiz = "items/a_cells"},
    {"weapon_laser", .nexuiz = "weapons/g_laser"},
    {"weapon_uzi", .nexuiz = "weapons/g_uzi"},
    {"weapon_electro", .nexuiz = "weapons/g_electro"},
    {"weapon_crylink", .nexuiz = "weapons/g_crylink"},
    {"weapon_nex", .nexuiz = "weapons/g_nex"},
    {"weapon_minstanex", .nexuiz = "weapons/g_minstanex"},
    {"weapon_hagar", .nexuiz = "weapons/g_hagar"},
    {"weapon_hlac", .nexuiz = "weapons/g_hlac"},
    {"weapon_campingrifle", .nexuiz = "weapons/g_campingrifle"},
    {"weapon_porto", .nexuiz = "weapons/g_porto"},
};

const bw_item_models *bw_item_models_of(const bw_entity *entity)
{
    for (size_t i = 0; i < BW_COUNT(item_models); i++)
        if (strcmp(item_models[i].class_name, entity->class_name) == 0)
            return &item_models[i];
    return NULL;
}

bw_item_kind bw_item_kind_of(const bw_entity *entity)
{
    static const struct {
        const char *prefix;
        bw_item_kind kind;
    } prefixes[] = {
        {"item_botroam", BW_NOT_AN_ITEM},
        {"item_health", BW_ITEM_HEALTH},
        {"item_armor", BW_ITEM_ARMOUR},
        {"weapon_", BW_ITEM_WEAPON},
        {"ammo_", BW_ITEM_AMMO},
        {"item_", BW_ITEM_OTHER},
        {"holdable_", BW_ITEM_OTHER},
        {"team_CTF_redflag", BW_ITEM_OTHER},
        {"team_CTF_blueflag", BW_ITEM_OTHER},
        {"team_CTF_neutralflag", BW_ITEM_OTHER},
    };
    for (size_t i = 0; i < BW_COUNT(prefixes); i++)
        if (bw_text_starts(bw_text_of(entity->class_name), prefixes[i].prefix))
            return prefixes[i].kind;
    return BW_NOT_AN_ITEM;
}

bool bw_item_is_suspended(const bw_entity *entity)
{
    return bw_entity_flags(entity) & 1;
}

bool bw_is_flag(const bw_entity *entity)
{
    static const char *const flags[] = {"team_CTF_redflag", "team_CTF_blueflag", "team_CTF_neutralflag", "item_flag_*",
                                        NULL};
    return bw_names_hold(flags, entity->class_name);
}
