#include "viewer/input/keys.h"

// What SDL has no scancode for, or names with a character that means something else in the settings file.
static const struct {
    const char *name;
    uint32_t code;
} custom_names[] = {
    {"Esc", SDL_SCANCODE_ESCAPE},
    {"Enter", SDL_SCANCODE_RETURN},
    {"Period", SDL_SCANCODE_PERIOD},
    {"Comma", SDL_SCANCODE_COMMA},
    {"Equals", SDL_SCANCODE_EQUALS},
    {"Hash", SDL_SCANCODE_NONUSHASH},
    {"Click", BW_KEY_MOUSE + SDL_BUTTON_LEFT},
    {"MiddleClick", BW_KEY_MOUSE + SDL_BUTTON_MIDDLE},
    {"RightClick", BW_KEY_MOUSE + SDL_BUTTON_RIGHT},
    {"Mouse4", BW_KEY_MOUSE + SDL_BUTTON_X1},
    {"Mouse5", BW_KEY_MOUSE + SDL_BUTTON_X2},
    {"WheelUp", BW_KEY_WHEEL_UP},
    {"WheelDown", BW_KEY_WHEEL_DOWN},
    {"PadA", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_A},
    {"PadB", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_B},
    {"PadX", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_X},
    {"PadY", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_Y},
    {"PadBack", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_BACK},
    {"PadStart", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_START},
    {"PadL1", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {"PadR1", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {"PadL3", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_LEFTSTICK},
    {"PadR3", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    {"PadUp", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_DPAD_UP},
    {"PadDown", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {"PadLeft", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {"PadRight", BW_KEY_PAD + SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
};

static const struct {
    const char *prefix;
    uint32_t modifier, held;
} modifiers[] = {{"Ctrl+", BW_CTRL, KMOD_CTRL}, {"Alt+", BW_ALT, KMOD_LALT}, {"Shift+", BW_SHIFT, KMOD_SHIFT}};

static uint32_t modifiers_of(uint32_t held)
{
    uint32_t found = 0;
    for (size_t i = 0; i < BW_COUNT(modifiers); i++)
        if (held & modifiers[i].held)
            found |= modifiers[i].modifier;
    return found;
}

static bool is_letter(uint32_t code)
{
    return code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z;
}

// Ctrl+letter follows the layout. Non-Latin layouts go by position; punctuation on a letter's key matches nothing.
static uint32_t code_with_ctrl(SDL_Keysym key)
{
    if (key.sym >= SDLK_a && key.sym <= SDLK_z)
        return SDL_SCANCODE_A + (uint32_t)(key.sym - SDLK_a);
    return is_letter(key.scancode) && key.sym < 128 ? SDL_SCANCODE_UNKNOWN : key.scancode;
}

static bw_key_event make_key_event(uint32_t code, uint32_t held, bool down)
{
    return (bw_key_event){.key = {code, modifiers_of(held)}, .position = code, .down = down};
}

bool bw_to_key_event(const SDL_Event *event, bw_key_event *key_event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *key_event = make_key_event(event->key.keysym.scancode, event->key.keysym.mod, event->type == SDL_KEYDOWN);
        key_event->repeated = event->key.repeat;
        if (key_event->key.modifiers & BW_CTRL)
            key_event->key.code = code_with_ctrl(event->key.keysym);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *key_event = make_key_event(BW_KEY_MOUSE + event->button.button, 0, event->type == SDL_MOUSEBUTTONDOWN);
        return true;
    case SDL_MOUSEWHEEL:
        *key_event = make_key_event(event->wheel.y > 0 ? BW_KEY_WHEEL_UP : BW_KEY_WHEEL_DOWN, 0, true);
        return event->wheel.y != 0;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *key_event = make_key_event(BW_KEY_PAD + event->cbutton.button, 0, event->type == SDL_CONTROLLERBUTTONDOWN);
        return true;
    default:
        return false;
    }
}

uint32_t bw_pressed_key(const SDL_Event *event)
{
    bw_key_event key_event;
    return bw_to_key_event(event, &key_event) && key_event.down ? key_event.position : 0;
}

static void add_without_spaces(bw_buffer *text, const char *name)
{
    bw_buffer_add(text, "", 0);
    for (; *name; name++)
        if (*name != ' ')
            bw_buffer_add(text, name, 1);
}

static uint32_t find_code(bw_text name)
{
    for (size_t i = 0; i < BW_COUNT(custom_names); i++)
        if (bw_text_is(name, custom_names[i].name))
            return custom_names[i].code;
    bw_buffer known = {0};
    uint32_t code = SDL_SCANCODE_A;
    for (; code < SDL_NUM_SCANCODES; code++) {
        known.count = 0;
        add_without_spaces(&known, SDL_GetScancodeName((SDL_Scancode)code));
        // One character is compared exactly, because folding would take a slash for a backslash.
        if (name.length == 1 && known.count == 1 ? SDL_toupper((uint8_t)*name.start) == *known.items
                                                 : known.count && bw_text_is(name, known.items))
            break;
    }
    free(known.items);
    return code < SDL_NUM_SCANCODES ? code : SDL_SCANCODE_UNKNOWN;
}

static bool take_modifier(bw_text *name, bw_key *key)
{
    for (size_t i = 0; i < BW_COUNT(modifiers); i++) {
        if (bw_text_starts(*name, modifiers[i].prefix)) {
            size_t length = strlen(modifiers[i].prefix);
            *name = (bw_text){name->start + length, name->length - length};
            key->modifiers |= modifiers[i].modifier;
            return true;
        }
    }
    return false;
}

bool bw_key_parse(bw_text name, bw_key *key)
{
    *key = (bw_key){0};
    while (take_modifier(&name, key))
        continue;
    key->code = find_code(name);
    return key->code != SDL_SCANCODE_UNKNOWN;
}

static const char *spelled_name(uint32_t code)
{
    for (size_t i = 0; i < BW_COUNT(custom_names); i++)
        if (custom_names[i].code == code)
            return custom_names[i].name;
    return SDL_GetScancodeName((SDL_Scancode)code);
}

static const char *printed_name(bw_key key)
{
    bool is_character = is_letter(key.code) || (key.code >= SDL_SCANCODE_MINUS && key.code <= SDL_SCANCODE_SLASH);
    if (is_character && !(key.modifiers & BW_CTRL) && SDL_WasInit(SDL_INIT_VIDEO)) {
        SDL_Keycode symbol = SDL_GetKeyFromScancode((SDL_Scancode)key.code);
        // SDL has no character for a dead key, and the name of its position would be another key's.
        if (symbol & SDLK_SCANCODE_MASK)
            return "DeadKey";
        const char *name = SDL_GetKeyName(symbol);
        if (*name && strcmp(name, SDL_GetScancodeName((SDL_Scancode)key.code)) != 0)
            return name;
    }
    return spelled_name(key.code);
}

static void add_name(bw_buffer *text, bw_key key, const char *name)
{
    for (size_t i = 0; i < BW_COUNT(modifiers); i++)
        if (key.modifiers & modifiers[i].modifier)
            bw_buffer_print(text, "%s", modifiers[i].prefix);
    add_without_spaces(text, name);
}

void bw_key_describe(bw_key key, bw_buffer *text)
{
    add_name(text, key, printed_name(key));
}

void bw_key_spell(bw_key key, bw_buffer *text)
{
    add_name(text, key, spelled_name(key.code));
}
