/// A level's sounds by number. Name them all, and then they are read and decoded on a thread, in that order.
#pragma once

#include "files/files.h"
#include "sound/clip.h"

typedef struct bw_sound_bank bw_sound_bank;

/// A sound that `files` lacks is taken from the archive `fallback`, which may be NULL. One that is in neither is
/// silent, and one that is damaged is also a warning in `notes`. All three must outlive the bank.
bw_sound_bank *bw_sound_bank_create(bw_files *files, const bw_embedded *fallback, bw_notes *notes);
/// Cancels the loading.
void bw_sound_bank_destroy(bw_sound_bank *bank);

/// The name's number, counted from 0; BW_NONE past BW_LIMIT_SOUNDS. A name that starts with `*` is the player's voice.
uint32_t bw_sound_bank_add(bw_sound_bank *bank, bw_text name);
void bw_sound_bank_load(bw_sound_bank *bank);
void bw_sound_bank_wait(bw_sound_bank *bank);

/// NULL for BW_NONE, and for a sound that has not loaded.
const bw_clip *bw_sound_bank_clip(const bw_sound_bank *bank, uint32_t sound);
