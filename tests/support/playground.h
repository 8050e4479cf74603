/// Levels with their collision, and games in them.
#pragma once

#include "game/game.h"
#include "level/level.h"
#include "support/builder.h"

#define PLAYER_BOX ((bw_shape){.box = {{-15, -15, -24}, {15, 15, 32}}})
#define SPHERE(size) ((bw_shape){.radius = (size)})
#define RAY SPHERE(0)

/// All need bw_level_close. The first frees the builder.
bw_level *level_with_collision(builder *level);
bw_level *builtin_level(void);
bw_level *openarena_with_collision(const char *name);

typedef struct {
    bw_level *level;
    bw_game *game;
} playground;

/// Frees the builder. The player's origin starts at `origin`.
playground start_playing(builder *level, bw_rules rules, bw_vec3 origin);
void stop_playing(playground play);

/// HOLD(play, 125, .forward = 127) runs a command for that many ticks, and returns where they leave the player.
#define HOLD(play, ticks, ...) hold_command(play, ticks, (bw_command){__VA_ARGS__})
#define WAIT(play, ticks) HOLD(play, ticks, 0)
bw_player_state hold_command(playground play, uint32_t ticks, bw_command command);
