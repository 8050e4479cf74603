// Opens a map, runs forward for a second, and looks at the floor.
#include <bspwalk/locate.h>
#include <bspwalk/move.h>
#include <bspwalk/trace.h>
#include <stdio.h>

int main(int count, char **words)
{
    bw_error error;
    bw_level *level = bw_level_open(count > 1 ? words[1] : "oa_dm1", NULL, 0, &error);
    if (!level) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    bw_game *game = bw_game_start(level, (bw_rules){0});
    float yaw = bw_game_respawn(game).yaw;
    for (int tick = 0; tick < 1000 / BW_TICK_MILLISECONDS; tick++)
        bw_game_tick(game, (bw_command){.forward = 127, .yaw = yaw});

    bw_vec3 at = bw_game_player(game).origin, below = {at.x, at.y, at.z - 4096};
    printf("at %.0f %.0f %.0f in area %d\n", at.x, at.y, at.z, bw_level_locate(level, at).area);
    bw_hit hit = bw_level_trace(level, (bw_shape){0}, at, below, BW_MASK_PLAYER);
    if (hit.kind != BW_HIT_NOTHING)
        printf("%.0f above %s\n", at.z - hit.end.z, bw_level_shader_name(level, hit.shader));

    bw_game_destroy(game);
    bw_level_close(level);
    return 0;
}
