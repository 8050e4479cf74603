#include "sound/soundscape.h"

#include "base/limits.h"
#include "base/random.h"
#include "base/thread.h"
#include "bsp/locate.h"
#include "game/speakers.h"
#include "sound/effects.h"
#include "sound/mixer.h"
#include "visibility/pvs.h"

// Quake III's, out of 255. A placed sound's is shared between the ears; the player's own have it in each.
#define EFFECT_GAIN (127 / 255.0f)
#define SPEAKER_LOOP_GAIN (90 / 255.0f)
#define SHORTEST_WAIT 0.1f

enum { ONE_SHOTS = 32 };

/// A speaker, or a mover, whose `noise` is a loop.
typedef struct {
    bw_speaker speaker;
    uint32_t sound;
    bool on, is_mover;
    double next_time;
} emitter;

typedef struct {
    bw_voice voice;
    const emitter *source; ///< NULL for the player's own
} one_shot;

struct bw_soundscape {
    const bw_level *level;
    bw_game *game;
    bw_event_log log;
    bw_sound_bank *bank;
    emitter *emitters;          ///< by entity
    BW_ARRAY(uint32_t) playing; ///< the entities that have a sound of their own
    uint32_t intro, theme;      ///< the music's two sounds
    double time;                ///< seconds, by the game's ticks
    bw_random random;
    uint32_t variation;

    // Of the last update.
    bw_listener listener;
    bw_vec3 left;
    bw_cull_view pvs;

    bw_mutex *mutex;                 ///< guards the voices
    bw_voice loops[BW_LIMIT_SOUNDS]; ///< emitters of one sound share a voice, so any number costs the same
    one_shot shots[ONE_SHOTS];
    bw_voice music;
};

static void add_emitter(bw_soundscape *scape, uint32_t number)
{
    const bw_entity *entity = &scape->level->entities.items[number];
    emitter *source = &scape->emitters[number];
    *source = (emitter){.speaker = bw_speaker_of(entity), .sound = BW_NONE};
    if (entity->model != BW_NONE && bw_text_starts(bw_text_of(entity->class_name), "func_")) {
        source->speaker = (bw_speaker){.noise = bw_entity_value(entity, "noise")};
        source->is_mover = true;
    }
    if (!source->speaker.noise || !bw_entity_in_play(entity))
        return;
    source->sound = bw_sound_bank_add(scape->bank, bw_text_of(source->speaker.noise));
    source->on = source->speaker.starts_on;
    source->next_time = bw_random_between(&scape->random, 0, source->speaker.wait); // so that they do not start as one
    if (source->sound != BW_NONE)
        BW_PUSH(scape->playing, number);
}

static void add_music(bw_soundscape *scape)
{
    bw_music music = bw_music_of(&scape->level->entities);
    scape->intro = music.intro.length ? bw_sound_bank_add(scape->bank, music.intro) : BW_NONE;
    scape->theme = music.loop.length ? bw_sound_bank_add(scape->bank, music.loop) : BW_NONE;
}

bw_soundscape *bw_soundscape_create(const bw_level *level, bw_game *game, const bw_embedded *fallback, bw_notes *notes)
{
    bw_soundscape *scape = BW_NEW(bw_soundscape, 1);
    scape->level = level;
    scape->game = game;
    scape->mutex = bw_mutex_create();
    scape->bank = bw_sound_bank_create(level->files, fallback, notes);
    scape->emitters = BW_NEW(emitter, level->entities.count);
    bw_add_effects(scape->bank);
    for (uint32_t i = 0; i < level->entities.count; i++)
        add_emitter(scape, i);
    add_music(scape); // last, as it takes longest
    bw_sound_bank_load(scape->bank);
    bw_game_set_event_log(game, &scape->log);
    return scape;
}

void bw_soundscape_destroy(bw_soundscape *scape)
{
    if (!scape)
        return;
    bw_game_set_event_log(scape->game, NULL);
    bw_sound_bank_destroy(scape->bank);
    bw_mutex_destroy(scape->mutex);
    free(scape->log.events.items);
    free(scape->playing.items);
    free(scape->emitters);
    free(scape);
}

void bw_soundscape_wait_for_loading(bw_soundscape *scape)
{
    bw_sound_bank_wait(scape->bank);
}

static bw_bounds bounds_of(const bw_soundscape *scape, const emitter *source)
{
    bw_bounds box = {0};
    if (source->is_mover)
        box = scape->level->bsp.models[scape->level->entities.items[source - scape->emitters].model].bounds;
    return bw_bounds_translate(box, source->speaker.origin);
}

// Quake III's S_SpatializeOrigin. Its server sends a player only the entities in the PVS, so walls silence the rest.
static bw_gains gains_of(const bw_soundscape *scape, const emitter *source, float gain)
{
    gain *= scape->listener.volume;
    if (!source)
        return (bw_gains){gain, gain};
    bw_bounds box = bounds_of(scape, source);
    bw_vec3 offset = bw_sub(bw_bounds_centre(box), scape->listener.view.eye);
    gain *= bw_clamp((BW_SILENT_DISTANCE - bw_length(offset)) / (BW_SILENT_DISTANCE - BW_FULL_VOLUME_DISTANCE), 0, 1);
    if (gain == 0 ||
        !(source->speaker.global || bw_box_visible(&scape->level->bsp, &scape->pvs, bw_bounds_expand(box, 1))))
        return (bw_gains){0};
    float left = bw_clamp((1 + bw_dot(bw_normalize(offset), scape->left)) / 2, 0, 1);
    return (bw_gains){gain * left, gain * (1 - left)};
}

static float loudness(const bw_voice *voice)
{
    return voice->clip ? voice->target.left + voice->target.right : -1;
}

// With every voice busy, it replaces the quietest if that is no louder.
static void play(bw_soundscape *scape, uint32_t sound, const emitter *source, uint32_t tick)
{
    bw_gains gains = gains_of(scape, source, EFFECT_GAIN);
    bw_voice voice = {.clip = bw_sound_bank_clip(scape->bank, sound),
                      .delay = (uint32_t)((uint64_t)tick * BW_TICK_MILLISECONDS * BW_MIX_RATE / 1000),
                      .gains = gains,
                      .target = gains};
    one_shot *quietest = scape->shots;
    for (one_shot *shot = scape->shots; shot < scape->shots + ONE_SHOTS; shot++)
        quietest = loudness(&shot->voice) < loudness(&quietest->voice) ? shot : quietest;
    if (loudness(&voice) > 0 && loudness(&voice) >= loudness(&quietest->voice))
        *quietest = (one_shot){voice, source};
}

static void play_event(bw_soundscape *scape, const bw_event *event)
{
    emitter *source = event->entity == BW_NONE ? NULL : &scape->emitters[event->entity];
    if (event->kind != BW_EVENT_TARGET) {
        scape->variation += 1 + bw_random_below(&scape->random, 3);
        play(scape, bw_effect_of(event, scape->variation), source && source->is_mover ? source : NULL, event->tick);
    } else if (source && source->speaker.looped) {
        source->on = !source->on;
    } else if (source && !source->is_mover) {
        play(scape, source->sound, source->speaker.plays_on_player ? NULL : source, event->tick);
    }
}

static void update_emitter(bw_soundscape *scape, emitter *source)
{
    const bw_speaker *speaker = &source->speaker;
    if (speaker->random > 0 && scape->time >= source->next_time) {
        play(scape, source->sound, source, 0);
        float wait = speaker->wait + bw_random_between(&scape->random, -speaker->random, speaker->random);
        source->next_time = scape->time + fmaxf(wait, SHORTEST_WAIT);
    }
    if (!source->on)
        return;
    bw_voice *loop = &scape->loops[source->sound];
    bw_gains gains = gains_of(scape, source, source->is_mover ? EFFECT_GAIN : SPEAKER_LOOP_GAIN);
    loop->clip = loop->next = bw_sound_bank_clip(scape->bank, source->sound);
    loop->target.left = fminf(loop->target.left + gains.left, scape->listener.volume);
    loop->target.right = fminf(loop->target.right + gains.right, scape->listener.volume);
}

static void update_music(bw_soundscape *scape)
{
    bw_voice *music = &scape->music;
    float gain = scape->listener.volume * scape->listener.music_volume;
    music->next = bw_sound_bank_clip(scape->bank, scape->theme);
    if (!music->clip && music->next) {
        const bw_clip *intro = bw_sound_bank_clip(scape->bank, scape->intro);
        music->clip = intro ? intro : music->next;
    }
    music->stereo = true;
    music->target = (bw_gains){gain, gain};
}

static void place_listener_and_movers(bw_soundscape *scape, bw_listener listener, bw_snapshot snapshot)
{
    const bw_bsp *bsp = &scape->level->bsp;
    const bw_leaf *leaf = &bsp->leaves[bw_leaf_at(bsp, listener.view.eye)];
    scape->listener = listener;
    scape->left = bw_angles_to_axes((bw_vec3){listener.view.pitch, listener.view.yaw, 0}).left;
    // A zeroed frustum holds everything.
    scape->pvs = (bw_cull_view){
        .cluster = leaf->cluster, .area = snapshot.area_groups ? leaf->area : -1, .area_groups = snapshot.area_groups};
    for (uint32_t i = 0; i < snapshot.placement_count; i++) {
        emitter *mover = &scape->emitters[snapshot.placements[i].entity];
        mover->speaker.origin = snapshot.placements[i].origin;
        mover->on = true;
    }
}

void bw_soundscape_update(bw_soundscape *scape, bw_listener listener, bw_snapshot snapshot)
{
    place_listener_and_movers(scape, listener, snapshot);
    scape->time += scape->log.ticks * BW_TICK_SECONDS;
    bw_mutex_lock(scape->mutex);
    for (one_shot *shot = scape->shots; shot < scape->shots + ONE_SHOTS; shot++)
        if (shot->voice.clip)
            shot->voice.target = gains_of(scape, shot->source, EFFECT_GAIN);
    for (uint32_t i = 0; i < scape->log.events.count; i++)
        play_event(scape, &scape->log.events.items[i]);
    for (size_t i = 0; i < BW_COUNT(scape->loops); i++)
        scape->loops[i].target = (bw_gains){0};
    for (uint32_t i = 0; i < scape->playing.count; i++)
        update_emitter(scape, &scape->emitters[scape->playing.items[i]]);
    update_music(scape);
    bw_mutex_unlock(scape->mutex);
    scape->log.events.count = scape->log.ticks = 0;
}

void bw_soundscape_mix(bw_soundscape *scape, float *out, uint32_t frames)
{
    memset(out, 0, 2 * sizeof *out * frames);
    bw_mutex_lock(scape->mutex);
    for (size_t i = 0; i < BW_COUNT(scape->loops); i++)
        bw_mix_voice(&scape->loops[i], out, frames);
    for (size_t i = 0; i < ONE_SHOTS; i++)
        bw_mix_voice(&scape->shots[i].voice, out, frames);
    bw_mix_voice(&scape->music, out, frames);
    bw_mutex_unlock(scape->mutex);
    for (size_t i = 0; i < 2 * (size_t)frames; i++)
        out[i] = bw_clamp(out[i], -1, 1);
}
