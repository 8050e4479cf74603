#include "viewer/config/settings.h"

#include "app/config_file.h"
#include "base/os.h"
#include "base/vec.h"

const bw_setting_def bw_setting_defs[BW_SETTING_COUNT] = {
    [BW_SETTING_BRIGHTNESS] = {"brightness", "Brightness", "Multiplies the picture. 1 is what the game shows.",
                               BW_STEPS_EVEN, 1, 0.5f, 4, 0.1f},
    [BW_SETTING_FOV] = {"fov", "Field of view", "Degrees across the window.", BW_STEPS_EVEN, 90, 30, 150, 5},
    [BW_SETTING_ANISOTROPY] = {"anisotropy", "Anisotropic filtering",
                               "Sharpens floors and walls that are seen at a slant. Slow without a GPU.",
                               BW_STEPS_SAMPLES, 1, 1, 16, 1},
    [BW_SETTING_MSAA] = {"msaa", "MSAA", "Smooths edges, with this many samples for each pixel. Slow without a GPU.",
                         BW_STEPS_SAMPLES, 1, 1, 16, 1},
    [BW_SETTING_VSYNC] = {"vsync", "Vsync", "Draws no more frames than the screen can show.", BW_STEPS_SWITCH, 1, 0, 1,
                          1},
    [BW_SETTING_VOLUME] = {"volume", "Volume", "Of all sound. 0 is silence.", BW_STEPS_EVEN, 0.8f, 0, 1, 0.05f},
    [BW_SETTING_MUSIC_VOLUME] = {"music_volume", "Music volume", "Of the map's music, as a share of the volume.",
                                 BW_STEPS_EVEN, 0.25f, 0, 1, 0.05f},
    [BW_SETTING_MOUSE_SPEED] = {"mouse_speed", "Mouse speed", "The same numbers as the game's sensitivity.",
                                BW_STEPS_EVEN, 5, 0.25f, 20, 0.25f},
    [BW_SETTING_PAD_SPEED] = {"pad_speed", "Gamepad turning", "Degrees a second, with the right stick fully over.",
                              BW_STEPS_EVEN, 180, 40, 500, 20},
    [BW_SETTING_INVERT_LOOK] = {"invert_look", "Invert looking", "Pushing the mouse or the stick forward looks down.",
                                BW_STEPS_SWITCH, 0, 0, 1, 1},
    [BW_SETTING_OVERLAY_SIZE] = {"overlay_size", "Overlay size", "Multiplies the size that suits the window.",
                                 BW_STEPS_EVEN, 1, 0.75f, 2, 0.25f},
    [BW_SETTING_RESUME] = {"resume", "Resume", "Opens each map where you left it, instead of at a spawn point.",
                           BW_STEPS_SWITCH, 0, 0, 1, 1},
};

static const char key_prefix[] = "key.";

void bw_setting_format(bw_setting setting, float value, char *out, size_t size)
{
    const bw_setting_def *rule = &bw_setting_defs[setting];
    if (rule->steps != BW_STEPS_EVEN && value == rule->low)
        snprintf(out, size, "off");
    else if (rule->steps == BW_STEPS_SWITCH)
        snprintf(out, size, "on");
    else
        snprintf(out, size, "%.5g", value);
}

// How many steps above the lowest a value is.
static float position_of(const bw_setting_def *rule, float value)
{
    return rule->steps == BW_STEPS_SAMPLES ? log2f(value) : (value - rule->low) / rule->step;
}

static float value_at(const bw_setting_def *rule, float position)
{
    position = roundf(position);
    return bw_clamp(rule->steps == BW_STEPS_SAMPLES ? exp2f(position) : rule->low + position * rule->step, rule->low,
                    rule->high);
}

float bw_setting_fraction(bw_setting setting, float value)
{
    const bw_setting_def *rule = &bw_setting_defs[setting];
    return position_of(rule, value) / position_of(rule, rule->high);
}

float bw_setting_at(bw_setting setting, float fraction)
{
    const bw_setting_def *rule = &bw_setting_defs[setting];
    return value_at(rule, fraction * position_of(rule, rule->high));
}

float bw_setting_stepped(bw_setting setting, float value, int steps)
{
    const bw_setting_def *rule = &bw_setting_defs[setting];
    return value_at(rule, position_of(rule, value) + (float)steps);
}

static void describe_range(const bw_setting_def *rule, char *out, size_t size)
{
    if (rule->steps == BW_STEPS_SWITCH)
        snprintf(out, size, "on or off");
    else if (rule->steps == BW_STEPS_SAMPLES)
        snprintf(out, size, "off, or 2 to %g", rule->high);
    else
        snprintf(out, size, "%g to %g", rule->low, rule->high);
}

static bool is_any(bw_text text, const char *first, const char *second, const char *third)
{
    return bw_text_is(text, first) || bw_text_is(text, second) || bw_text_is(text, third);
}

static bool read_value(const bw_setting_def *rule, bw_text text, float *value, bw_error *error)
{
    double number;
    if (rule->steps != BW_STEPS_EVEN && (is_any(text, "off", "no", "false") || bw_text_is(text, "0"))) {
        *value = rule->low;
    } else if (rule->steps == BW_STEPS_SWITCH && is_any(text, "on", "yes", "true")) {
        *value = rule->high;
    } else if (bw_parse_number(text, &number) && number >= rule->low && number <= rule->high &&
               (rule->steps == BW_STEPS_EVEN || number == floor(number))) {
        *value = (float)number;
    } else {
        char range[40];
        describe_range(rule, range, sizeof range);
        return bw_fail(error, BW_CORRUPT, "%s takes %s, not \"%.*s\"", rule->name, range, BW_TEXT_ARGS(text));
    }
    return true;
}

static bool read_entry(void *context, bw_config_entry entry, bw_error *error)
{
    bw_settings *settings = context;
    for (int i = 0; i < BW_SETTING_COUNT; i++)
        if (bw_text_is(entry.name, bw_setting_defs[i].name))
            return read_value(&bw_setting_defs[i], entry.value, &settings->values[i], error);
    const bw_action *action = NULL;
    if (bw_text_starts(entry.name, key_prefix))
        action =
            bw_find_action((bw_text){entry.name.start + strlen(key_prefix), entry.name.length - strlen(key_prefix)});
    if (!action)
        return bw_fail(error, BW_CORRUPT, "there is no setting called \"%.*s\"", BW_TEXT_ARGS(entry.name));
    return bw_bind(&settings->bindings, action, entry.value, error);
}

static char *default_text(void)
{
    bw_buffer text = {0};
    bw_buffer_print(&text,
                    "# Settings for bspwalk's window, which reads them when it starts. Your comments are kept.\n"
                    "# Delete a line, or the whole file, to get the defaults back.\n"
                    "version = %d\n",
                    BW_CONFIG_VERSION);
    for (bw_setting i = 0; i < BW_SETTING_COUNT; i++) {
        const bw_setting_def *rule = &bw_setting_defs[i];
        char range[40], value[16];
        describe_range(rule, range, sizeof range);
        bw_setting_format(i, rule->default_value, value, sizeof value);
        bw_buffer_print(&text, "\n# %s (%s). %s\n%s = %s\n", rule->text, range, rule->detail, rule->name, value);
    }
    bw_buffer_print(&text, "\n# Keys are named by their places on a US keyboard, but Ctrl+LETTER follows your layout.\n"
                           "# Give an action any number of them, or none. Ctrl+, Alt+ and Shift+ may come first.\n"
                           "# Some names: Q, 5, F6, Enter, LeftCtrl, PageUp, Keypad4, MiddleClick, Mouse4, PadL3.\n");
    for (uint32_t i = 0; i < bw_action_count; i++) {
        const bw_action *action = &bw_actions[i];
        if (!i || strcmp(action->group, action[-1].group) != 0)
            bw_buffer_print(&text, "\n# %s\n", action->group);
        bw_buffer_print(&text, "%s%-13s = %-26s # %s\n", key_prefix, action->name, action->keys, action->text);
    }
    return text.items;
}

static bool write_entry(const bw_settings *settings, const char *name, const char *value, bw_error *error)
{
    char *template_text = default_text();
    bool written = bw_config_write(settings->path, template_text, name, value, error);
    free(template_text);
    return written;
}

bw_settings bw_settings_read(char *path, bw_notes *notes)
{
    bw_settings settings = {.path = path, .bindings = bw_default_bindings()};
    for (int i = 0; i < BW_SETTING_COUNT; i++)
        settings.values[i] = bw_setting_defs[i].default_value;
    settings.first_run = !path || bw_os_stat(path).kind == BW_PATH_MISSING;
    bw_error error;
    if (!settings.first_run)
        bw_config_read(path, read_entry, &settings, notes);
    else if (!write_entry(&settings, NULL, NULL, &error))
        bw_notes_add(notes, BW_WARNING, "unwritable-file", "settings", "%s", error.message);
    return settings;
}

void bw_settings_free(bw_settings *settings)
{
    free(settings->path);
    free(settings->bindings.items);
    *settings = (bw_settings){0};
}

bool bw_settings_save(const bw_settings *settings, bw_setting setting, bw_error *error)
{
    char value[16];
    bw_setting_format(setting, settings->values[setting], value, sizeof value);
    return write_entry(settings, bw_setting_defs[setting].name, value, error);
}

static bool save_keys(const bw_settings *settings, const bw_action *action, bw_error *error)
{
    bw_buffer keys = {0};
    bw_buffer_add(&keys, "", 0);
    for (uint32_t i = 0; i < settings->bindings.count; i++) {
        if (settings->bindings.items[i].action == action) {
            bw_buffer_print(&keys, "%s", keys.count ? " " : "");
            bw_key_spell(settings->bindings.items[i].key, &keys);
        }
    }
    char *name = bw_format("%s%s", key_prefix, action->name);
    bool written = write_entry(settings, name, keys.items, error);
    free(name);
    free(keys.items);
    return written;
}

static bool has_key(const bw_bindings *bindings, bw_key key)
{
    for (uint32_t i = 0; i < bindings->count; i++)
        if (bw_key_equal(bindings->items[i].key, key))
            return true;
    return false;
}

bool bw_settings_rebind(bw_settings *settings, const bw_action *action, const char *keys, bw_error *error)
{
    bw_bindings wanted = {0}, *bindings = &settings->bindings;
    if (!bw_bind(&wanted, action, bw_text_of(keys), error))
        return false;
    // A default yields by itself, but a key that the user gave to another action must leave that action's line.
    bool saved = true;
    for (uint32_t i = bindings->count; i--;) {
        bw_binding old = bindings->items[i];
        if (old.action != action && old.from_user && has_key(&wanted, old.key)) {
            memmove(&bindings->items[i], &bindings->items[i + 1], (--bindings->count - i) * sizeof old);
            saved = saved && save_keys(settings, old.action, error);
        }
    }
    free(wanted.items);
    return bw_bind(bindings, action, bw_text_of(keys), error) && saved && save_keys(settings, action, error);
}
