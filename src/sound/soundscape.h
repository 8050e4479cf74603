/// The sound of one level: its speakers, its music, and what happens in its game (Quake III: cgame's calls into
/// snd_dma.c).
///
/// One thread runs the game and calls bw_soundscape_update after each frame's ticks. Another may call
/// bw_soundscape_mix.
#pragma once

#include "game/game.h"
#include "level/level.h"

typedef struct bw_soundscape bw_soundscape;

typedef struct {
    bw_view view;
    float volume, music_volume; ///< from 0 to 1; the first scales the second
} bw_listener;

/// Returns at once, and each sound starts when it has loaded. It takes over the game's event log. For `fallback` and
/// `notes`, see bank.h. All four must outlive it.
bw_soundscape *bw_soundscape_create(const bw_level *level, bw_game *game, const bw_embedded *fallback, bw_notes *notes);
/// NULL is ignored.
void bw_soundscape_destroy(bw_soundscape *scape);
void bw_soundscape_wait_for_loading(bw_soundscape *scape);

/// Starts the sounds of the ticks since the last call, as far apart as those ticks were, and places all that play.
void bw_soundscape_update(bw_soundscape *scape, bw_listener listener, bw_snapshot snapshot);

/// Writes `frames` pairs of left and right, from -1 to 1, at BW_MIX_RATE.
void bw_soundscape_mix(bw_soundscape *scape, float *out, uint32_t frames);
