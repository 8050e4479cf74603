// What stops Quake III as it starts a map (G_SpawnEntitiesFromString and the spawn functions). The game's tables have
// fixed sizes, and each mode of play fills them with other entities.
#include "base/lexer.h"
#include "check/run.h"

enum {
    TOKEN_BYTES = 1024,   // longer keys and values are cut
    ALLOCATION_STEP = 32, // of the pool for kept text
    ENTITIES_FOR_PLAY = 64,
};

void bw_report_refusal(bw_check_run *run, const char *subject, bw_site site, const char *cause)
{
    if (bw_run_profile(run)->stock)
        bw_report_fault(run, (bw_fault){BW_ERROR, "game-refuses", subject, .site = site}, "%s would stop: %s",
                        bw_run_profile(run)->title, cause);
}

static void refuse_entity(bw_check_run *run, const char *subject, uint32_t number, const char *cause)
{
    const bw_entities *entities = &run->level->entities;
    const bw_entity *entity = &entities->items[BW_MIN(number, entities->count - 1)];
    bw_report_refusal(run, subject, (bw_site){.entity = entity},
                      bw_run_format(run, "%s %s", bw_run_entity_name(run, entity), cause));
}

static bool starts_with(bw_token token, char first)
{
    return token.text.length && *token.text.start == first;
}

// The game splits the text at spaces only, and takes any word that starts with a brace for that brace, even in quotes.
static void check_text(bw_check_run *run, const bw_game_limits *limits)
{
    static const char *const brace_fault = "has a } at the start of a key or value, or a brace with no space after it; "
                                           "remove the one or add the other";
    bw_syntax syntax = {.slash_comments = true, .long_quotes = true};
    bw_lexer lexer = bw_lexer_start(bw_text_of(run->level->bsp.entity_text), syntax);
    bw_token key, value;
    for (uint32_t number = 0; bw_lex(&lexer, &key); number++) {
        if (!starts_with(key, '{')) {
            refuse_entity(run, "braces", number ? number - 1 : 0, brace_fault);
            return;
        }
        size_t keys = 0, bytes = 0;
        for (bool more; !(more = bw_lex(&lexer, &key)) || !starts_with(key, '}'); keys++) {
            if (!more || !bw_lex(&lexer, &value) || starts_with(value, '}')) {
                refuse_entity(run, "braces", number, brace_fault);
                return;
            }
            bytes += BW_MIN(key.text.length + 1, TOKEN_BYTES) + BW_MIN(value.text.length + 1, TOKEN_BYTES);
        }
        if (keys > limits->keys)
            refuse_entity(run, "keys", number,
                          bw_run_format(run, "has %zu keys, and the limit is %u; remove some", keys, limits->keys));
        else if (bytes > limits->entity_text)
            refuse_entity(run, "text", number,
                          bw_run_format(run, "has %zu bytes of keys and values, and the limit is %u; shorten them",
                                        bytes, limits->entity_text));
    }
}

// Whether the game keeps it once it has spawned.
static bool stays(const bw_check_run *run, const bw_entity *entity, const bw_game_mode *mode)
{
    static const char *const removed[] = {"light", "info_null", "func_group", "misc_model", NULL};
    static const char *const obelisks[] = {"team_redobelisk", "team_blueobelisk", "team_neutralobelisk", NULL};
    return bw_game_has_class(run, entity->class_name) && !bw_names_hold(removed, entity->class_name) &&
           (mode->teams || !bw_names_hold(obelisks, entity->class_name)) &&
           (!bw_is_class(entity, "func_train") || bw_entity_value(entity, "target")) &&
           (!bw_is_class(entity, "path_corner") || bw_entity_value(entity, "targetname"));
}

static void check_spawn_function(bw_check_run *run, uint32_t number)
{
    const bw_entity *entity = &run->level->entities.items[number];
    if (!run->modes_of[number] || !stays(run, entity, run->modes))
        return;
    if (bw_is_class(entity, "target_speaker") && !bw_entity_value(entity, "noise"))
        refuse_entity(run, "noise", number, "has no noise key; name a sound, or delete it");
    if (!bw_needs_inline_model(entity))
        return;
    const char *model = bw_entity_value(entity, "model");
    float index = model && *model == '*' ? truncf(bw_leading_number(bw_text_of(model + 1))) : -1;
    if (!model)
        refuse_entity(run, "brushes", number, "has no brushes; give it some, or delete it");
    else if (index < 0 || index >= (float)run->level->bsp.model_count)
        refuse_entity(run, "model", number,
                      bw_run_format(run,
                                    "has the model \"%.64s\", which is not one of the map's; remove the key and "
                                    "compile again, with any MD3 as model2",
                                    model));
}

// The game follows a train's corners until it is back at the first, so a loop that leaves out the first never ends.
static void check_train(bw_check_run *run, uint32_t number, uint32_t *visited_by)
{
    const bw_entity_def *defs = run->defs.entities;
    uint32_t first = defs[number].first_target, corner = first;
    if (defs[number].kind != BW_MOVER_TRAIN)
        return;
    for (; corner != BW_NONE && visited_by[corner] != number; corner = defs[corner].next_corner)
        visited_by[corner] = number;
    if (corner != BW_NONE && corner != first)
        refuse_entity(run, "path", number,
                      "has a path that loops without its first corner, so the game hangs; lead it back to that corner");
}

/// What one mode of play takes of the game's tables.
typedef struct {
    uint32_t entities, locations;
    bw_string_map sounds, models, door_teams;
    uint64_t sent_text;
} table_use;

// False if it is empty, or there already.
static bool add_name(bw_string_map *names, const char *name)
{
    uint32_t *slot = name && *name ? bw_string_map_slot(names, bw_text_of(name)) : NULL;
    if (!slot || *slot != BW_NONE)
        return false;
    *slot = 0;
    return true;
}

static void add_sent_name(table_use *use, bw_string_map *names, const char *name)
{
    if (add_name(names, name))
        use->sent_text += strlen(name) + 1;
}

static void add_own_sounds(table_use *use, const bw_entity *entity)
{
    const struct {
        const char *const *classes, *sounds[2];
    } rows[] = {
        {(const char *const[]){"func_door", NULL}, {"door start", "door end"}},
        {(const char *const[]){"func_plat", NULL}, {"lift start", "lift end"}},
        {(const char *const[]){"func_button", NULL}, {"button"}},
        {(const char *const[]){"trigger_hurt", NULL}, {"hurt"}},
        {(const char *const[]){"trigger_push", "trigger_teleport", NULL}, {"jump pad"}},
        {(const char *const[]){"target_push", NULL}, {"wind"}},
        {(const char *const[]){"item_quad", "item_enviro", "item_haste", "item_invis", "item_regen", "item_flight",
                               NULL},
         {"power-up"}},
    };
    for (size_t i = 0; i < BW_COUNT(rows); i++) {
        if (bw_names_hold(rows[i].classes, entity->class_name)) {
            add_name(&use->sounds, rows[i].sounds[0]);
            add_name(&use->sounds, rows[i].sounds[1]);
        }
    }
}

static bool spawns_trigger(table_use *use, const bw_entity *entity)
{
    if (bw_entity_value(entity, "targetname"))
        return false;
    const char *team = bw_entity_value(entity, "team");
    return bw_is_class(entity, "func_plat") ||
           (bw_is_class(entity, "func_door") && (!team || add_name(&use->door_teams, team)) &&
            bw_entity_number(entity, "health", 0) == 0);
}

static void add_use(table_use *use, const bw_entity *entity)
{
    use->entities += 1 + spawns_trigger(use, entity);
    bool is_mover = bw_needs_inline_model(entity) && bw_text_starts(bw_text_of(entity->class_name), "func_");
    if (is_mover || bw_is_class(entity, "target_speaker"))
        add_sent_name(use, &use->sounds, bw_entity_value(entity, "noise"));
    if (is_mover)
        add_sent_name(use, &use->models, bw_entity_value(entity, "model2"));
    add_own_sounds(use, entity);
    if (bw_is_class(entity, "target_location")) {
        const char *message = bw_entity_value(entity, "message");
        use->locations++;
        use->sent_text += message ? strlen(message) + 1 : 0;
    }
}

// One finding for all modes.
static void check_table(bw_check_run *run, const char *subject, const char *what, uint64_t count, uint32_t limit)
{
    if (count > limit)
        bw_report_fault(run, (bw_fault){BW_ERROR, "game-refuses", subject, .detail = ""},
                        "%s would stop: the map has %llu %s, and the limit is %u; use fewer",
                        bw_run_profile(run)->title, (unsigned long long)count, what, limit);
}

static void check_tables(bw_check_run *run, const bw_game_limits *limits, uint32_t mode_number)
{
    const bw_entities *entities = &run->level->entities;
    const bw_game_mode *mode = &run->modes[mode_number];
    table_use use = {0};
    for (uint32_t i = 1; i < entities->count; i++)
        if (run->modes_of[i] >> mode_number & 1 && stays(run, &entities->items[i], mode))
            add_use(&use, &entities->items[i]);
    check_table(run, "entities", bw_run_format(run, "entities in play in %s", mode->name), use.entities,
                limits->entities);
    check_table(run, "sounds", "different sounds", use.sounds.count, limits->sounds);
    check_table(run, "models", "different model2 files", use.models.count, limits->models);
    check_table(run, "locations", "target_locations", use.locations, limits->locations);
    check_table(run, "names", "bytes of names of sounds, models and locations", use.sent_text, limits->sent_text);
    if (use.entities <= limits->entities && use.entities + ENTITIES_FOR_PLAY > limits->entities)
        bw_report_fault(run, (bw_fault){BW_WARNING, "stock-limit", "entities", .detail = ""},
                        "%u of the game's %u entities are taken in %s, and it stops when shots and dropped items "
                        "take the rest; use fewer",
                        use.entities, limits->entities, mode->name);
    bw_string_map_free(&use.sounds);
    bw_string_map_free(&use.models);
    bw_string_map_free(&use.door_teams);
}

// These are copied for every entity, and never freed.
static uint64_t kept_text(const bw_entity *entity)
{
    static const char *const keys[] = {"classname", "model",   "model2",        "target", "targetname",
                                       "team",      "message", "targetShader*", NULL};
    uint64_t bytes = 0;
    for (const bw_key_value *pair = entity->pairs; pair < entity->pairs + entity->pair_count; pair++) {
        size_t length = BW_MIN(strlen(pair->value) + 1, TOKEN_BYTES);
        if (bw_names_hold(keys, pair->key))
            bytes += (length + ALLOCATION_STEP - 1) / ALLOCATION_STEP * ALLOCATION_STEP;
    }
    return bytes;
}

void bw_check_startup(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    if (!bw_run_profile(run)->stock)
        return;
    if (!entities->count) {
        bw_report_refusal(run, "worldspawn", (bw_site){0}, "the map has no entities; compile it again");
        return;
    }
    if (!bw_is_world(entities->items))
        refuse_entity(run, "worldspawn", 0, "comes first; put worldspawn first");
    const bw_game_limits *limits = &bw_run_profile(run)->rules->limits;
    check_text(run, limits);
    uint32_t *visited_by = BW_NEW(uint32_t, entities->count);
    uint64_t kept = 0;
    for (uint32_t i = 1; i < entities->count && !bw_cancelled(run->level->cancel); i++) {
        check_spawn_function(run, i);
        check_train(run, i, visited_by);
        kept += kept_text(&entities->items[i]);
    }
    free(visited_by);
    check_table(run, "memory", "bytes of class names, targets and messages", kept, limits->kept_text);
    for (uint32_t mode = 0; run->modes[mode].name && !bw_cancelled(run->level->cancel); mode++)
        check_tables(run, limits, mode);
}
