/// The player's own movement: a state, one command and a world to trace.
#pragma once

#include "collision/slide.h"
#include "game/game.h"

typedef struct {
    bw_vec3 origin, velocity;
    bw_body body;
    bool noclip, crouched;
    bool on_ladder;         ///< in a func_ladder
    bool on_ground;         ///< that can be walked on
    uint32_t ground_entity; ///< BW_NONE for the world, or in the air
    uint8_t water_level;
    uint32_t liquid; ///< the contents that the body is in
    bool jump_held;

    /// Milliseconds left. Landing, knock-back and a water jump share it, and the last two end with it.
    int32_t timer;
    bool knocked_back, water_jumping;

    // What happened in the last tick.
    bool stuck;
    float stepped;
    uint32_t touched[BW_MAX_TOUCHED], touched_count;
} bw_player;

bw_shape bw_player_shape(const bw_profile_player *rules, const bw_player *player);
float bw_player_eye_height(const bw_profile_player *rules, const bw_player *player);

void bw_player_tick(const bw_profile_player *rules, bw_player *player, bw_command command,
                    const bw_obstacles *obstacles, float gravity);
