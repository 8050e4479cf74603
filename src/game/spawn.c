#include "game/spawn.h"

#include "bsp/locate.h"
#include "game/game.h"

#define SPAWN_INITIAL 1U
#define INTERMISSION "info_player_intermission"

enum { TEAM_ROW = 2 };

/// The first row that the map has any of is the one used.
static const char *const spawn_classes[][7] = {
    {"info_player_deathmatch", "info_player_start"},
    {NULL}, // the profile's
    [TEAM_ROW] = {"team_CTF_redplayer", "team_CTF_blueplayer", "team_CTF_redspawn", "team_CTF_bluespawn"},
    {"info_player_team1", "info_player_team2", "info_player_team3", "info_player_team4"},
    {"info_player_race", "info_player_attacker", "info_player_defender"},
    {INTERMISSION},
};

static bool is_spawn(const bw_entity *entity, const char *const *classes)
{
    return bw_names_hold(classes, entity->class_name) && bw_entity_number(entity, "nohumans", 0) == 0;
}

bool bw_is_spawn_class(const bw_bsp *bsp, const char *class_name)
{
    bool listed = bw_text_starts(bw_text_of(class_name), "info_player_") ||
                  bw_names_hold(bsp->profile->classes.spawns, class_name);
    for (size_t row = 0; row < BW_COUNT(spawn_classes); row++)
        listed |= bw_names_hold(spawn_classes[row], class_name);
    return listed && !bw_text_is(bw_text_of(class_name), INTERMISSION);
}

static void add_spawns(bw_spawns *spawns, const bw_bsp *bsp, const bw_entities *entities, const char *const *classes,
                       bool in_play)
{
    for (int initial = 1; initial >= 0; initial--) {
        for (uint32_t i = 0; i < entities->count; i++) {
            const bw_entity *entity = &entities->items[i];
            if (!is_spawn(entity, classes) || bw_entity_in_play(entity) != in_play ||
                ((bw_entity_flags(entity) & SPAWN_INITIAL) != 0) != initial)
                continue;
            bw_vec3 origin = bw_entity_vector(entity, "origin", (bw_vec3){0}), angles = bw_entity_angles(entity);
            origin.z += bsp->profile->player.spawn_lift;
            BW_PUSH(*spawns, (bw_spawn){origin, angles.x, angles.y, i});
        }
    }
}

static bw_vec3 open_place(const bw_bsp *bsp)
{
    bw_vec3 best = bw_bounds_centre(bsp->models[0].bounds);
    float most_room = 0;
    for (uint32_t i = 0; i < bsp->leaf_count; i++) {
        bw_bounds bounds = bw_stored_bounds(bsp->leaves[i].min, bsp->leaves[i].max);
        bw_vec3 size = bw_sub(bounds.max, bounds.min), centre = bw_bounds_centre(bounds);
        float room = fminf(size.x, fminf(size.y, size.z));
        if (bsp->leaves[i].cluster >= 0 && room > most_room && bw_leaf_at(bsp, centre) == i) {
            most_room = room;
            best = centre;
        }
    }
    return best;
}

bw_spawns bw_find_spawns(const bw_bsp *bsp, const bw_entities *entities)
{
    bw_spawns spawns = {0};
    if (entities->play_mode >= BW_PLAY_CTF)
        add_spawns(&spawns, bsp, entities, spawn_classes[TEAM_ROW], true);
    for (size_t row = 0; row < BW_COUNT(spawn_classes) && !spawns.count; row++) {
        const char *const *classes = spawn_classes[row][0] ? spawn_classes[row] : bsp->profile->classes.spawns;
        add_spawns(&spawns, bsp, entities, classes, true);
        if (!spawns.count)
            add_spawns(&spawns, bsp, entities, classes, false);
    }
    if (!spawns.count)
        BW_PUSH(spawns, (bw_spawn){.origin = open_place(bsp), .entity = BW_NONE});
    return spawns;
}

bw_view bw_spawn_view(const bw_bsp *bsp, bw_spawn spawn)
{
    return (bw_view){bw_add(spawn.origin, bw_eye_offset(bsp)), spawn.pitch, spawn.yaw, 0};
}

static bw_view camera_view(const bw_entities *entities, const bw_entity *camera)
{
    bw_vec3 eye = bw_entity_vector(camera, "origin", (bw_vec3){0}), angles = bw_entity_angles(camera);
    const char *name = bw_entity_value(camera, "target");
    uint32_t target = name ? bw_entities_find(entities, 0, "targetname", name) : BW_NONE;
    if (target != BW_NONE)
        angles =
            bw_direction_to_angles(bw_sub(bw_entity_vector(&entities->items[target], "origin", (bw_vec3){0}), eye));
    return (bw_view){eye, angles.x, angles.y, 0};
}

bw_view bw_first_view(const bw_bsp *bsp, const bw_entities *entities)
{
    uint32_t camera = bw_entities_find(entities, 0, "classname", INTERMISSION);
    if (camera != BW_NONE) {
        bw_view view = camera_view(entities, &entities->items[camera]);
        if (bsp->leaves[bw_leaf_at(bsp, view.eye)].cluster >= 0)
            return view;
    }
    bw_spawns spawns = bw_find_spawns(bsp, entities);
    bw_view view = bw_spawn_view(bsp, spawns.items[0]);
    free(spawns.items);
    return view;
}
