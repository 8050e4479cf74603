// Parses the entity lump, which is text: a block of "key" "value" pairs for each entity (Quake III: G_ParseSpawnVars).
#include "bsp/entities.h"

#include "base/lexer.h"
#include "base/limits.h"
#include "profile/profile.h"

typedef struct {
    bw_lexer lexer;
    bw_arena *arena;
    BW_ARRAY(bw_key_value) pairs; ///< of the entity being read
    BW_ARRAY(bw_entity) entities;
} parser;

static bool is_brace(bw_token token)
{
    return bw_token_is(token, "{") || bw_token_is(token, "}");
}

// Reads up to and including the closing brace.
static bool read_pairs(parser *p, bw_error *error)
{
    uint32_t first_line = p->lexer.line;
    p->pairs.count = 0;
    for (bw_token key, value; bw_lex(&p->lexer, &key) && !bw_token_is(key, "{");) {
        if (bw_token_is(key, "}"))
            return true;
        if (!bw_lex(&p->lexer, &value) || is_brace(value))
            return bw_fail(error, BW_CORRUPT, "entity text, line %u: the key \"%.*s\" has no value", key.line,
                           (int)BW_MIN(key.text.length, 64), key.text.start);
        if (p->pairs.count == BW_LIMIT_ENTITY_KEYS)
            return bw_fail(error, BW_LIMIT, "entity text, line %u: the entity has more than the limit of %d keys",
                           first_line, BW_LIMIT_ENTITY_KEYS);
        BW_PUSH(p->pairs, (bw_key_value){bw_arena_text(p->arena, key.text), bw_arena_text(p->arena, value.text)});
    }
    return bw_fail(error, BW_CORRUPT, "entity text, line %u: the entity has no closing brace", first_line);
}

static uint32_t inline_model(const char *name, uint32_t model_count)
{
    double number = name && *name == '*' ? bw_leading_number(bw_text_of(name + 1)) : 0;
    return number >= 1 && number < model_count ? (uint32_t)number : BW_NONE;
}

static bool read_entities(parser *p, uint32_t model_count, bw_error *error)
{
    for (bw_token token; bw_lex(&p->lexer, &token);) {
        if (!bw_token_is(token, "{"))
            return bw_fail(error, BW_CORRUPT, "entity text, line %u: expected { but found \"%.*s\"", token.line,
                           (int)BW_MIN(token.text.length, 64), token.text.start);
        if (p->entities.count == BW_LIMIT_ENTITIES)
            return bw_fail(error, BW_LIMIT, "the map has more than the limit of %d entities", BW_LIMIT_ENTITIES);
        if (!read_pairs(p, error))
            return false;
        bw_entity entity = {.pairs = bw_arena_copy(p->arena, p->pairs.items, p->pairs.count, sizeof(bw_key_value)),
                            .pair_count = p->pairs.count};
        const char *class_name = bw_entity_value(&entity, "classname");
        entity.class_name = class_name ? class_name : "";
        entity.model = inline_model(bw_entity_value(&entity, "model"), model_count);
        BW_PUSH(p->entities, entity);
    }
    return true;
}

bool bw_entities_parse(bw_entities *entities, const char *text, uint32_t model_count, bw_error *error)
{
    *entities = (bw_entities){0};
    bw_text whole = bw_text_of(text);
    if (whole.length > BW_LIMIT_ENTITY_BYTES)
        return bw_fail(error, BW_LIMIT, "the entity text is past the limit of %d MiB", BW_LIMIT_ENTITY_BYTES >> 20);
    bw_syntax syntax = {.punctuation = "{}", .slash_comments = true, .long_quotes = true};
    parser p = {.lexer = bw_lexer_start(whole, syntax), .arena = &entities->arena};
    bool done = read_entities(&p, model_count, error);
    free(p.pairs.items);
    entities->items = p.entities.items;
    entities->count = p.entities.count;
    bw_entities_set_play_mode(entities, BW_PLAY_FFA);
    if (!done)
        bw_entities_free(entities);
    return done;
}

void bw_entities_free(bw_entities *entities)
{
    free(entities->items);
    bw_arena_free(&entities->arena);
    *entities = (bw_entities){0};
}

const bw_entity *bw_worldspawn(const bw_entities *entities)
{
    static const bw_entity none = {.class_name = "", .model = BW_NONE};
    uint32_t index = bw_entities_find(entities, 0, "classname", "worldspawn");
    return index == BW_NONE ? &none : &entities->items[index];
}

// Unlike bw_text_is, this stops at the first difference without measuring either string.
static bool same_name(const char *a, const char *b)
{
    while (*a && bw_fold_case(*a) == bw_fold_case(*b))
        a++, b++;
    return !*a && !*b;
}

uint32_t bw_entities_find(const bw_entities *entities, uint32_t start, const char *key, const char *value)
{
    for (uint32_t i = start; i < entities->count; i++) {
        const char *found = bw_entity_value(&entities->items[i], key);
        if (found && same_name(found, value))
            return i;
    }
    return BW_NONE;
}

// The last of a repeated key wins.
const char *bw_entity_value(const bw_entity *entity, const char *key)
{
    for (uint32_t i = entity->pair_count; i--;)
        if (same_name(entity->pairs[i].key, key))
            return entity->pairs[i].value;
    return NULL;
}

static float limited_number(bw_text text)
{
    return bw_clamp(bw_leading_number(text), -BW_LIMIT_COORDINATE, BW_LIMIT_COORDINATE);
}

float bw_entity_number(const bw_entity *entity, const char *key, float fallback)
{
    const char *value = bw_entity_value(entity, key);
    return value ? limited_number(bw_text_of(value)) : fallback;
}

bw_vec3 bw_entity_vector(const bw_entity *entity, const char *key, bw_vec3 fallback)
{
    const char *value = bw_entity_value(entity, key);
    if (!value)
        return fallback;
    float parts[3] = {0};
    bw_lexer lexer = bw_lexer_start(bw_text_of(value), (bw_syntax){0});
    bw_token token;
    for (int i = 0; i < 3 && bw_lex(&lexer, &token); i++)
        parts[i] = limited_number(token.text);
    return (bw_vec3){parts[0], parts[1], parts[2]};
}

// Both keys set the same field in Quake III, so the later one wins.
bw_vec3 bw_entity_angles(const bw_entity *entity)
{
    for (uint32_t i = entity->pair_count; i--;) {
        if (same_name(entity->pairs[i].key, "angles"))
            return bw_entity_vector(entity, "angles", (bw_vec3){0});
        if (same_name(entity->pairs[i].key, "angle"))
            return (bw_vec3){0, bw_entity_number(entity, "angle", 0), 0};
    }
    return (bw_vec3){0};
}

uint32_t bw_entity_flags(const bw_entity *entity)
{
    return (uint32_t)(int32_t)bw_entity_number(entity, "spawnflags", 0);
}

bool bw_needs_inline_model(const bw_entity *entity)
{
    static const char *const classes[] = {"func_door",
                                          "func_plat",
                                          "func_button",
                                          "func_train",
                                          "func_static",
                                          "func_rotating",
                                          "func_bobbing",
                                          "func_pendulum",
                                          "trigger_multiple",
                                          "trigger_push",
                                          "trigger_teleport",
                                          "trigger_hurt",
                                          NULL};
    return bw_names_hold(classes, entity->class_name);
}

const char *bw_canonical_class(const bw_entity *entity)
{
    return strcmp(entity->class_name, "info_player_start") == 0 ? "info_player_deathmatch" : entity->class_name;
}

static bool is_set(const bw_entity *entity, const char *key)
{
    return fabsf(bw_entity_number(entity, key, 0)) >= 1;
}

const char *const bw_play_mode_names[BW_PLAY_COUNT] = {"ffa", "tournament", "single",  "team",
                                                       "ctf", "oneflag",    "obelisk", "harvester"};

bool bw_entity_in_game_mode(const bw_entity *entity, const bw_game_mode *mode)
{
    const char *only = bw_entity_value(entity, "gametype"), *except = bw_entity_value(entity, "!gametype");
    if (is_set(entity, mode->teams ? "notteam" : "notfree") || (mode->single && is_set(entity, "notsingle")))
        return false;
    return !is_set(entity, mode->team_arena ? "notta" : "notq3a") && (!only || strstr(only, mode->gametype)) &&
           !(except && strstr(except, mode->gametype));
}

bool bw_entity_in_mode(const bw_entity *entity, bw_play_mode mode)
{
    return bw_entity_in_game_mode(entity, &(bw_game_mode){.gametype = bw_play_mode_names[mode],
                                                          .teams = mode >= BW_PLAY_TEAM,
                                                          .single = mode == BW_PLAY_SINGLE,
                                                          .team_arena = mode > BW_PLAY_CTF});
}

const char *bw_class_lacking(const bw_entities *entities, const bw_game_mode *mode)
{
    for (const char *const *needed = mode->needs; needed && *needed; needed++) {
        bool found = false;
        for (uint32_t i = 0; i < entities->count && !found; i++)
            found = strcmp(bw_canonical_class(&entities->items[i]), *needed) == 0 &&
                    bw_entity_in_game_mode(&entities->items[i], mode);
        if (!found)
            return *needed;
    }
    return NULL;
}

void bw_entities_set_play_mode(bw_entities *entities, bw_play_mode mode)
{
    entities->play_mode = mode;
    for (uint32_t i = 0; i < entities->count; i++)
        entities->items[i].out_of_play = !bw_entity_in_mode(&entities->items[i], mode);
}

bool bw_entity_in_play(const bw_entity *entity)
{
    return !entity->out_of_play;
}
