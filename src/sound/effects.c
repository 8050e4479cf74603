#include "sound/effects.h"

#include <bspwalk/flags.h>

#define LANDING_SPEED 265.0f // a slower landing is a step
#define FALLING_SPEED 775.0f

// A sound has its event's number. Steps have several sounds, which come last, and that leaves their number free.
enum { LONG_FALL = BW_EVENT_STEP, FIRST_STEP = BW_EVENT_TARGET, VARIATIONS = 4 };
enum { PLAIN, METAL, WET };

static const char *const steps[] = {[PLAIN] = "step", [METAL] = "clank", [WET] = "splash"};

static const char *const names[FIRST_STEP] = {
    [BW_EVENT_JUMP] = "*jump1.wav",
    [BW_EVENT_LAND] = "sound/player/land1.wav",
    [BW_EVENT_ENTER_WATER] = "sound/player/watr_in.wav",
    [BW_EVENT_LEAVE_WATER] = "sound/player/watr_out.wav",
    [BW_EVENT_SUBMERGE] = "sound/player/watr_un.wav",
    [BW_EVENT_PAD] = "sound/world/jumppad.wav",
    [BW_EVENT_TELEPORT] = "sound/world/telein.wav",
    [BW_EVENT_DOOR_START] = "sound/movers/doors/dr1_strt.wav",
    [BW_EVENT_DOOR_STOP] = "sound/movers/doors/dr1_end.wav",
    [BW_EVENT_LIFT_START] = "sound/movers/plats/pt1_strt.wav",
    [BW_EVENT_LIFT_STOP] = "sound/movers/plats/pt1_end.wav",
    [BW_EVENT_BUTTON] = "sound/movers/switches/butn2.wav",
    [LONG_FALL] = "*fall1.wav",
};

void bw_add_effects(bw_sound_bank *bank)
{
    for (size_t i = 0; i < BW_COUNT(names); i++)
        bw_sound_bank_add(bank, bw_text_of(names[i]));
    for (size_t i = 0; i < BW_COUNT(steps) * VARIATIONS; i++) {
        char *name = bw_format("sound/player/footsteps/%s%zu.wav", steps[i / VARIATIONS], i % VARIATIONS + 1);
        bw_sound_bank_add(bank, bw_text_of(name));
        free(name);
    }
}

static uint32_t footfall(const bw_event *event, uint32_t variation)
{
    // The share of the speed that counts, for each water level.
    static const float shares[] = {1, 0.707f, 0.5f, 0};
    float speed = event->surface_flags & BW_SURFACE_NO_DAMAGE ? 0 : event->speed * shares[event->water_level];
    if (speed > LANDING_SPEED)
        return speed > FALLING_SPEED ? LONG_FALL : BW_EVENT_LAND;
    if (event->water_level == 3 || (!event->water_level && event->surface_flags & BW_SURFACE_NO_STEPS))
        return BW_NONE;
    uint32_t kind = event->water_level ? WET : event->surface_flags & BW_SURFACE_METAL_STEPS ? METAL : PLAIN;
    return FIRST_STEP + kind * VARIATIONS + variation % VARIATIONS;
}

uint32_t bw_effect_of(const bw_event *event, uint32_t variation)
{
    if (event->kind == BW_EVENT_STEP || event->kind == BW_EVENT_LAND)
        return footfall(event, variation);
    return event->kind == BW_EVENT_TARGET ? BW_NONE : event->kind;
}
