/// What a target_speaker does, and how far any sound carries (Quake III: SP_target_speaker, S_SpatializeOrigin).
#pragma once

#include "bsp/entities.h"

#define BW_FULL_VOLUME_DISTANCE 80.0f
#define BW_SILENT_DISTANCE 1330.0f ///< the volume falls in a straight line between the two

typedef struct {
    const char *noise; ///< NULL if the entity is no speaker, or has none
    bw_vec3 origin;
    bool looped, starts_on; ///< firing a looped speaker switches it
    bool global;            ///< it is heard outside the PVS
    bool plays_on_player;   ///< when fired, it is at full volume wherever the player is
    bool targeted;
    float wait, random; ///< seconds between plays, give or take; it plays by itself only if `random` is above 0
} bw_speaker;

bw_speaker bw_speaker_of(const bw_entity *entity);

/// Whether it can ever be heard from its own origin.
static inline bool bw_speaker_is_placed(const bw_speaker *speaker)
{
    return speaker->noise && (speaker->starts_on || speaker->random > 0 ||
                              (speaker->targeted && (speaker->looped || !speaker->plays_on_player)));
}

/// The worldspawn's `music` names an intro, and then a loop. One name is both; with none, both are empty.
typedef struct {
    bw_text intro, loop;
} bw_music;

bw_music bw_music_of(const bw_entities *entities);
