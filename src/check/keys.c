// Classes that the game does not have, and numbers that it would misread.
#include "base/lexer.h"
#include "base/suggest.h"
#include "check/run.h"

enum { MISSPELT_LETTERS = 2 };

static const char *advice_for_class(bw_check_run *run, const char *name)
{
    const bw_game_rules *rules = bw_run_profile(run)->rules;
    bw_suggestions nearest = {.typed = name};
    for (size_t list = 0; list < BW_COUNT(rules->classes); list++)
        for (const char *const *known = rules->classes[list]; known && *known; known++)
            bw_suggestions_add(&nearest, *known);
    return nearest.count && nearest.best->distance <= MISSPELT_LETTERS
               ? bw_run_format(run, "did you mean %s?", nearest.best->name)
               : "replace or delete it";
}

static void check_class(bw_check_run *run, const bw_entity *entity)
{
    const char *name = entity->class_name;
    if (*name == '_' || bw_game_has_class(run, name))
        return;
    // "noclass" is the game's own word for an entity that has none.
    bw_report_fault(run, (bw_fault){BW_WARNING, "unknown-class", *name ? name : "noclass", .site.entity = entity},
                    "%s is of no class that %s has, so it is left out; %s", bw_run_entity_name(run, entity),
                    bw_run_profile(run)->title, advice_for_class(run, name));
}

// How many numbers the key takes; 0 if it is not known to take any.
static uint32_t numbers_wanted(const char *key)
{
    static const char *const vectors[] = {"origin", "angles", "color", "_color", "modelscale_vec", "gridsize", NULL};
    static const char *const numbers[] = {
        "angle",    "spawnflags", "speed",   "wait",    "random",    "count",      "health",         "dmg",  "lip",
        "height",   "phase",      "delay",   "gravity", "light",     "_light",     "radius",         "roll", "ambient",
        "_ambient", "_minlight",  "notfree", "notteam", "notsingle", "modelscale", "_lightmapscale", NULL};
    return bw_names_hold(vectors, key) ? 3 : bw_names_hold(numbers, key);
}

// NULL if it is sound. More numbers than are wanted do no harm, and editors leave numbers empty.
static const char *fault_in(const char *value, uint32_t wanted)
{
    bw_lexer lexer = bw_lexer_start(bw_text_of(value), (bw_syntax){0});
    bw_token word;
    double number;
    for (uint32_t i = 0; i < wanted; i++) {
        if (!bw_lex(&lexer, &word))
            return wanted > 1 ? "write three numbers with spaces between them" : NULL;
        if (memchr(word.text.start, ',', word.text.length))
            return "write decimals with a point, and spaces between numbers";
        if (!bw_parse_number(word.text, &number))
            return wanted > 1 ? "write three plain numbers" : "write a plain number";
    }
    return NULL;
}

static void check_values(bw_check_run *run, const bw_entity *entity)
{
    for (const bw_key_value *pair = entity->pairs; pair < entity->pairs + entity->pair_count; pair++) {
        uint32_t wanted = numbers_wanted(pair->key);
        const char *advice = wanted ? fault_in(pair->value, wanted) : NULL;
        if (advice)
            bw_report_fault(run, (bw_fault){BW_WARNING, "bad-value", pair->key, .site.entity = entity},
                            "%s has %s \"%.64s\"; %s", bw_run_entity_name(run, entity), pair->key, pair->value, advice);
    }
}

void bw_check_keys(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities, *all = bw_all_entities(run->level);
    const bw_entity *world = bw_worldspawn(entities);
    for (uint32_t i = 0; i < all->count && !bw_cancelled(run->level->cancel); i++) {
        if (i < entities->count && run->modes_of[i] && &entities->items[i] != world)
            check_class(run, &entities->items[i]);
        check_values(run, i < entities->count ? &entities->items[i] : &all->items[i]);
    }
}
