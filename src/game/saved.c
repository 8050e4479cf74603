// Saving and restoring a game. Its state is one block with no pointers, so each is a copy.
#include "game/state.h"

struct bw_saved_game {
    const bw_bsp *bsp;
    bool no_entities, visitor;
    size_t size;
    uint8_t state[];
};

bw_saved_game *bw_game_save(const bw_game *game)
{
    bw_saved_game *saved = bw_alloc(1, sizeof *saved + game->state_size);
    *saved = (bw_saved_game){game->bsp, game->rules.no_entities, game->rules.visitor, game->state_size};
    memcpy(saved->state, game->state, game->state_size);
    return saved;
}

bool bw_game_restore(bw_game *game, const bw_saved_game *saved)
{
    if (saved->bsp != game->bsp || saved->no_entities != game->rules.no_entities ||
        saved->visitor != game->rules.visitor || saved->size != game->state_size)
        return false;
    memcpy(game->state, saved->state, saved->size);
    game->teleported = true;
    bw_interpolation_update(game);
    bw_interpolation_save_previous(game);
    return true;
}

void bw_saved_game_destroy(bw_saved_game *saved)
{
    free(saved);
}
