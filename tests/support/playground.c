#include "support/playground.h"

#include "base/embedded.h"
#include "support/test.h"

extern const bw_embedded bw_builtin_archive;

static bw_level *load(const char *folder, const char *map)
{
    bw_error error;
    bw_level_request request = {.map = map,
                                .games = &folder,
                                .game_count = folder != NULL,
                                .builtin = &bw_builtin_archive,
                                .with_collision = true};
    bw_level *loaded = bw_level_load(&request, &error);
    if (!loaded) {
        fail_msg("%s", error.message);
        abort(); // not reached, which cmocka does not declare
    }
    return loaded;
}

bw_level *level_with_collision(builder *level)
{
    const char *folder = scratch_folder();
    return load(folder, write_level(folder, "maps/playground.bsp", level));
}

bw_level *builtin_level(void)
{
    return load(NULL, BW_BUILTIN);
}

bw_level *openarena_with_collision(const char *name)
{
    return load(openarena_folder(), name);
}

playground start_playing(builder *level, bw_rules rules, bw_vec3 origin)
{
    playground play = {.level = level_with_collision(level)};
    play.game = bw_game_create(&play.level->bsp, &play.level->entities, play.level->collision, rules);
    bw_game_place(play.game, origin);
    return play;
}

void stop_playing(playground play)
{
    bw_game_destroy(play.game);
    bw_level_close(play.level);
}

bw_player_state hold_command(playground play, uint32_t ticks, bw_command command)
{
    for (uint32_t i = 0; i < ticks; i++)
        bw_game_tick(play.game, command);
    return bw_game_player(play.game);
}
