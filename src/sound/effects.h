/// The sounds that go with a game's events (Quake III: CG_EntityEvent).
#pragma once

#include "game/events.h"
#include "sound/bank.h"

/// Adds them to an empty bank, so that their numbers are known.
void bw_add_effects(bw_sound_bank *bank);

/// The sound's number, or BW_NONE. Each kind of step has a few sounds, and `variation` chooses one.
uint32_t bw_effect_of(const bw_event *event, uint32_t variation);
