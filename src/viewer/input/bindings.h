/// Key bindings: which key runs which action.
#pragma once

#include "viewer/actions.h"
#include "viewer/input/keys.h"

typedef struct {
    bw_key key;
    const bw_action *action;
    uint32_t number; ///< its place among the action's keys, from 1
    bool from_user;  ///< rather than a default
} bw_binding;

/// Free its `items`.
typedef BW_ARRAY(bw_binding) bw_bindings;

bw_bindings bw_default_bindings(void);

/// Gives the action these keys, separated by spaces, in place of those it had. A key that is another action's by
/// default is taken from it; one that the user gave to another is an error. A failure changes nothing.
bool bw_bind(bw_bindings *bindings, const bw_action *action, bw_text keys, bw_error *error);

/// The binding that a key press triggers, or NULL.
const bw_binding *bw_find_binding(const bw_bindings *bindings, bw_key_event key_event);

/// NULL if there is no action of that name.
const bw_action *bw_find_action(bw_text name);

typedef struct {
    char text[32];
} bw_key_name;

/// The first of an action's keys, which is empty if it has none.
bw_key_name bw_action_key(const bw_bindings *bindings, const char *action);

/// Writes the action's keys for people, separated by spaces: those on a gamepad, or else all the others.
void bw_describe_keys(const bw_bindings *bindings, const bw_action *action, bool on_pad, char *out, size_t size);
