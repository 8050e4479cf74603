#include "sound/device.h"

#include "sound/mixer.h"

#include <SDL.h>

enum { BUFFER_FRAMES = 1024 };

static void fill(void *context, uint8_t *stream, int size)
{
    const bw_audio_device *device = context;
    if (device->scape)
        bw_soundscape_mix(device->scape, (float *)(void *)stream, (uint32_t)((size_t)size / (2 * sizeof(float))));
    else
        memset(stream, 0, (size_t)size);
}

bool bw_audio_device_open(bw_audio_device *device, bw_error *error)
{
    const SDL_AudioSpec wanted = {.freq = BW_MIX_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill,
                                  .userdata = device};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return bw_fail(error, BW_IO, "there is no sound: %s", SDL_GetError());
    device->id = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!device->id) {
        bw_error_set(error, BW_IO, "there is no sound: %s", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    SDL_PauseAudioDevice(device->id, 0);
    return true;
}

void bw_audio_device_close(bw_audio_device *device)
{
    if (device->id) {
        SDL_CloseAudioDevice(device->id);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    *device = (bw_audio_device){0};
}

void bw_audio_device_play(bw_audio_device *device, bw_soundscape *scape)
{
    SDL_LockAudioDevice(device->id);
    device->scape = scape;
    SDL_UnlockAudioDevice(device->id);
}
