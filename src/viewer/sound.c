#include "viewer/viewer.h"

static void start_sound(bw_viewer *viewer)
{
    bw_viewer_sound *sound = &viewer->sound;
    bw_error error;
    sound->failed = !sound->device.id && !bw_audio_device_open(&sound->device, &error);
    if (sound->failed)
        bw_show_message(viewer, BW_WARNING, "%s", error.message);
    else
        bw_audio_device_play(&sound->device, bw_soundscape_create(viewer->session->map.level, viewer->session->game,
                                                                  &bw_builtin_archive, viewer->notes));
}

void bw_update_sound(bw_viewer *viewer)
{
    bw_viewer_sound *sound = &viewer->sound;
    const float *settings = viewer->settings.values;
    bool has_focus = SDL_GetWindowFlags(viewer->platform.context.window) & SDL_WINDOW_INPUT_FOCUS;
    bw_listener listener = {viewer->controller.view, has_focus && !sound->muted ? settings[BW_SETTING_VOLUME] : 0,
                            settings[BW_SETTING_MUSIC_VOLUME]};
    if (!sound->device.scape && !sound->failed && listener.volume > 0 && viewer->session->frames_drawn)
        start_sound(viewer);
    if (sound->device.scape)
        bw_soundscape_update(sound->device.scape, listener, bw_controller_snapshot(&viewer->controller));
}

void bw_stop_sound(bw_viewer *viewer)
{
    bw_soundscape *scape = viewer->sound.device.scape;
    if (scape)
        bw_audio_device_play(&viewer->sound.device, NULL);
    bw_soundscape_destroy(scape);
}

void bw_toggle_mute(bw_viewer *viewer)
{
    viewer->sound.muted = !viewer->sound.muted;
    viewer->sound.failed = false;
    bw_show_toast(viewer, "Sound is %s", viewer->sound.muted ? "off" : "on");
}

bool bw_is_muted(const bw_viewer *viewer)
{
    return viewer->sound.muted;
}
