/// The entity lump as keys and values.
#pragma once

#include "base/arena.h"
#include "base/vec.h"
#include "profile/rules.h"

typedef struct {
    const char *key, *value;
} bw_key_value;

/// Quake III's g_gametype. Those from BW_PLAY_TEAM on have teams, and those from BW_PLAY_CTF on have bases.
typedef enum {
    BW_PLAY_FFA,
    BW_PLAY_TOURNAMENT,
    BW_PLAY_SINGLE,
    BW_PLAY_TEAM,
    BW_PLAY_CTF,
    BW_PLAY_ONE_FLAG,
    BW_PLAY_OBELISK,
    BW_PLAY_HARVESTER,
    BW_PLAY_COUNT
} bw_play_mode;

/// As an entity's `gametype` key spells them.
extern const char *const bw_play_mode_names[BW_PLAY_COUNT];

typedef struct {
    const bw_key_value *pairs;
    uint32_t pair_count;
    const char *class_name; ///< "" if it has none
    uint32_t model;         ///< N of a "*N" that the map has, with N above 0; else BW_NONE
    bool out_of_play;       ///< the chosen mode of play leaves it out
} bw_entity;

typedef struct {
    bw_entity *items; ///< in file order
    uint32_t count;
    bw_play_mode play_mode; ///< free-for-all until it is set
    bw_arena arena;
} bw_entities;

/// The error gives the line but not the file. After a failure `entities` is empty.
bool bw_entities_parse(bw_entities *entities, const char *text, uint32_t model_count, bw_error *error);
void bw_entities_free(bw_entities *entities);

/// The worldspawn, or an entity with no keys if the map has none.
const bw_entity *bw_worldspawn(const bw_entities *entities);

/// The first entity from `start` on whose `key` is `value`, both in any case; else BW_NONE.
uint32_t bw_entities_find(const bw_entities *entities, uint32_t start, const char *key, const char *value);

/// NULL if the key is absent. Keys ignore case.
const char *bw_entity_value(const bw_entity *entity, const char *key);
/// `fallback` if the key is absent. Like the next two it is finite, and within BW_LIMIT_COORDINATE of 0.
float bw_entity_number(const bw_entity *entity, const char *key, float fallback);
bw_vec3 bw_entity_vector(const bw_entity *entity, const char *key, bw_vec3 fallback);
/// From `angles` or `angle`.
bw_vec3 bw_entity_angles(const bw_entity *entity);
/// `spawnflags`.
uint32_t bw_entity_flags(const bw_entity *entity);

/// Whether it is one of the movers and triggers at which Quake III stops if they have no inline model.
bool bw_needs_inline_model(const bw_entity *entity);

/// Its class, or for an alias the one that Quake III turns it into.
const char *bw_canonical_class(const bw_entity *entity);

/// Whether a game of that mode keeps the entity.
bool bw_entity_in_mode(const bw_entity *entity, bw_play_mode mode);
bool bw_entity_in_game_mode(const bw_entity *entity, const bw_game_mode *mode);
/// The first class that the mode needs and does not find; NULL if it can be played.
const char *bw_class_lacking(const bw_entities *entities, const bw_game_mode *mode);
void bw_entities_set_play_mode(bw_entities *entities, bw_play_mode mode);
/// Whether the chosen mode keeps it.
bool bw_entity_in_play(const bw_entity *entity);
