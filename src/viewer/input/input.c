#include "viewer/input/input.h"

#include "base/vec.h"

struct bw_held_key {
    uint32_t position;
    bw_hold hold;
};

typedef struct {
    float right, down;
} stick_axes;

static bool is_held(const bw_input *input, bw_hold hold)
{
    for (uint32_t i = 0; i < input->held.count; i++)
        if (input->held.items[i].hold == hold)
            return true;
    return false;
}

bool bw_input_looking(const bw_input *input)
{
    return input->captured || is_held(input, BW_HOLD_LOOK);
}

static void release_key(bw_input *input, uint32_t position)
{
    for (uint32_t i = input->held.count; i--;)
        if (input->held.items[i].position == position)
            input->held.items[i] = input->held.items[--input->held.count];
}

static const bw_binding *handle_key_event(bw_input *input, const bw_bindings *bindings, bw_key_event key_event)
{
    if (key_event.repeated)
        return NULL;
    release_key(input, key_event.position);
    const bw_binding *binding = key_event.down ? bw_find_binding(bindings, key_event) : NULL;
    if (!binding || !binding->action->hold)
        return binding;
    input->tapped[binding->action->hold] = true;
    if (key_event.position != BW_KEY_WHEEL_UP && key_event.position != BW_KEY_WHEEL_DOWN)
        BW_PUSH(input->held, (struct bw_held_key){key_event.position, binding->action->hold});
    return NULL;
}

static void add_pad(bw_input *input, int device)
{
    SDL_GameController *pad = SDL_GameControllerOpen(device);
    if (pad) {
        BW_PUSH(input->pads, pad);
        input->pad = pad;
    }
}

static void drop_unplugged_pads(bw_input *input)
{
    for (uint32_t i = input->pads.count; i--;) {
        if (!SDL_GameControllerGetAttached(input->pads.items[i])) {
            SDL_GameControllerClose(input->pads.items[i]);
            input->pads.items[i] = input->pads.items[--input->pads.count];
        }
    }
    input->pad = input->pads.count ? input->pads.items[0] : NULL;
}

const bw_binding *bw_input_handle(bw_input *input, const bw_bindings *bindings, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION && bw_input_looking(input)) {
        input->mouse_x += (float)event->motion.xrel;
        input->mouse_y += (float)event->motion.yrel;
    } else if (event->type == SDL_CONTROLLERDEVICEADDED) {
        add_pad(input, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        drop_unplugged_pads(input);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        input->pad = SDL_GameControllerFromInstanceID(event->cbutton.which);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        bw_input_release(input);
    }
    bw_key_event key_event;
    if (!bw_to_key_event(event, &key_event))
        return NULL;
    if (key_event.position >= BW_KEY_MOUSE && key_event.position < BW_KEY_PAD)
        key_event.key.modifiers = input->modifiers;
    return handle_key_event(input, bindings, key_event);
}

// A radial dead zone, where a worn stick rests, then a quadratic response for fine control.
static stick_axes read_stick(SDL_GameController *pad, SDL_GameControllerAxis across, SDL_GameControllerAxis down)
{
    const float dead_zone = 0.2f;
    if (!pad)
        return (stick_axes){0};
    float x = (float)SDL_GameControllerGetAxis(pad, across) / SDL_JOYSTICK_AXIS_MAX;
    float y = (float)SDL_GameControllerGetAxis(pad, down) / SDL_JOYSTICK_AXIS_MAX;
    float length = fmaxf(hypotf(x, y), dead_zone), push = fminf((length - dead_zone) / (1 - dead_zone), 1);
    return (stick_axes){x / length * push * push, y / length * push * push};
}

static float strength(const bw_input *input, bw_hold hold)
{
    return input->tapped[hold] || is_held(input, hold) ? 1 : 0;
}

bw_player_input bw_input_take(bw_input *input, const bw_settings *settings, double seconds)
{
    const float degrees_per_count = 0.022f; // Quake III's m_yaw, so that its sensitivity carries over
    stick_axes move = read_stick(input->pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    stick_axes look = read_stick(input->pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    float mouse_turn = degrees_per_count * settings->values[BW_SETTING_MOUSE_SPEED];
    float stick_turn = (float)seconds * settings->values[BW_SETTING_PAD_SPEED];
    bw_player_input intent = {
        .forward = bw_clamp(strength(input, BW_HOLD_FORWARD) - strength(input, BW_HOLD_BACK) - move.down, -1, 1),
        .right = bw_clamp(strength(input, BW_HOLD_RIGHT) - strength(input, BW_HOLD_LEFT) + move.right, -1, 1),
        .up = strength(input, BW_HOLD_UP) - strength(input, BW_HOLD_DOWN),
        .faster = is_held(input, BW_HOLD_FASTER),
        .pitch = input->mouse_y * mouse_turn + look.down * stick_turn,
        .yaw = -input->mouse_x * mouse_turn - look.right * stick_turn,
    };
    if (settings->values[BW_SETTING_INVERT_LOOK] > 0)
        intent.pitch = -intent.pitch;
    input->mouse_x = input->mouse_y = 0;
    return intent;
}

void bw_input_ticked(bw_input *input)
{
    memset(input->tapped, 0, sizeof input->tapped);
}

void bw_input_release(bw_input *input)
{
    input->held.count = 0;
    input->captured = false;
}

void bw_input_free(bw_input *input)
{
    for (uint32_t i = 0; i < input->pads.count; i++)
        SDL_GameControllerClose(input->pads.items[i]);
    free(input->pads.items);
    free(input->held.items);
    *input = (bw_input){0};
}
