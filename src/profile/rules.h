/// What a game's own code asks of a map: its classes, modes and limits, and the files of a release.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;         ///< in the `type` of an arena script
    const char *gametype;     ///< in an entity's `gametype` and `!gametype`
    const char *const *needs; ///< classes without which it cannot be played; may be NULL
    bool teams, single;       ///< it obeys `notteam` in place of `notfree`; it obeys `notsingle`
    bool team_arena;          ///< it obeys `notta` in place of `notq3a`
} bw_game_mode;

/// The most that the game starts with. They hold where the profile is `stock`.
typedef struct {
    uint32_t entities;          ///< that stay in one mode, with the triggers of doors and lifts
    uint32_t keys, entity_text; ///< in one entity; each key and value takes a byte more than its length
    uint32_t sounds, models;    ///< different names
    uint32_t locations;
    uint32_t sent_text; ///< bytes of those names, which each player is sent (MAX_GAMESTATE_CHARS)
    uint32_t kept_text; ///< bytes of class names, targets and messages (POOLSIZE)
} bw_game_limits;

typedef struct {
    const char *const *classes[2]; ///< lists that end with NULL; case matters
    const bw_game_mode *modes;     ///< at most 32, and a row of zeros
    bw_game_limits limits;
    const char *levelshots;    ///< the folder of the menus' pictures of maps
    const char *bot_extension; ///< bots need maps/NAME.EXTENSION
    bool arena_scripts;        ///< its menus list the maps that arena scripts name
} bw_game_rules;

extern const bw_game_rules bw_quake_rules, bw_openarena_rules, bw_nexuiz_rules;
