#include "game/speakers.h"

#include "base/lexer.h"

#define LOOPED_ON 1U
#define LOOPED_OFF 2U
#define GLOBAL 4U
#define ACTIVATOR 8U

// Quake III sends these in whole tenths of a second.
static float seconds_of(const bw_entity *entity, const char *key)
{
    return fmaxf(truncf(bw_entity_number(entity, key, 0) * 10), 0) / 10;
}

bw_speaker bw_speaker_of(const bw_entity *entity)
{
    const char *noise = bw_entity_value(entity, "noise");
    if (!noise || !*noise || strcmp(entity->class_name, "target_speaker") != 0)
        return (bw_speaker){0};
    uint32_t flags = bw_entity_flags(entity);
    return (bw_speaker){
        .noise = noise,
        .origin = bw_entity_vector(entity, "origin", (bw_vec3){0}),
        .looped = flags & (LOOPED_ON | LOOPED_OFF),
        .starts_on = flags & LOOPED_ON,
        .global = flags & GLOBAL,
        .plays_on_player = flags & (GLOBAL | ACTIVATOR) || *noise == '*',
        .targeted = bw_entity_value(entity, "targetname"),
        .wait = seconds_of(entity, "wait"),
        .random = seconds_of(entity, "random"),
    };
}

bw_music bw_music_of(const bw_entities *entities)
{
    const char *names = bw_entity_value(bw_worldspawn(entities), "music");
    bw_lexer lexer = bw_lexer_start(bw_text_of(names ? names : ""), (bw_syntax){0});
    bw_token name;
    bw_text intro = bw_lex(&lexer, &name) ? name.text : bw_text_of("");
    return (bw_music){intro, bw_lex(&lexer, &name) ? name.text : intro};
}
