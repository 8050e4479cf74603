/// The settings file: numbers and switches described by a table, and the keys.
#pragma once

#include "base/notes.h"
#include "viewer/input/bindings.h"

typedef enum {
    BW_SETTING_BRIGHTNESS,
    BW_SETTING_FOV,
    BW_SETTING_ANISOTROPY,
    BW_SETTING_MSAA,
    BW_SETTING_VSYNC,
    BW_SETTING_VOLUME,
    BW_SETTING_MUSIC_VOLUME,
    BW_SETTING_MOUSE_SPEED,
    BW_SETTING_PAD_SPEED,
    BW_SETTING_INVERT_LOOK,
    BW_SETTING_OVERLAY_SIZE,
    BW_SETTING_RESUME,
    BW_SETTING_COUNT,
} bw_setting;

typedef enum {
    BW_STEPS_EVEN,
    BW_STEPS_SAMPLES, ///< each doubles the last, and 1 is written "off"
    BW_STEPS_SWITCH,  ///< 0 and 1, written "off" and "on"
} bw_setting_steps;

typedef struct {
    const char *name; ///< in the file, so it must never change
    const char *text, *detail;
    bw_setting_steps steps;
    float default_value, low, high, step;
} bw_setting_def;

extern const bw_setting_def bw_setting_defs[BW_SETTING_COUNT];

typedef struct {
    char *path; ///< NULL if the user has no folder for it
    bool first_run;
    float values[BW_SETTING_COUNT];
    bw_bindings bindings;
} bw_settings;

/// Takes over `path`, and writes the defaults there if it is missing. Nothing fails: problems are warnings in `notes`.
bw_settings bw_settings_read(char *path, bw_notes *notes);
void bw_settings_free(bw_settings *settings);

/// Writes one value to the file.
bool bw_settings_save(const bw_settings *settings, bw_setting setting, bw_error *error);

/// Gives the action these keys, whichever action had them, and writes that to the file. They hold even if that fails.
bool bw_settings_rebind(bw_settings *settings, const bw_action *action, const char *keys, bw_error *error);

/// As the file spells it.
void bw_setting_format(bw_setting setting, float value, char *out, size_t size);

/// Where a value lies between the lowest and the highest, from 0 to 1; and the step that lies nearest to such a place.
float bw_setting_fraction(bw_setting setting, float value);
float bw_setting_at(bw_setting setting, float fraction);
/// The value some steps up or down, within its range.
float bw_setting_stepped(bw_setting setting, float value, int steps);
