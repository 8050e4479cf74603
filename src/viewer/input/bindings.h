/// Which key sets off which action.
#pragma once

#include "viewer/actions.h"
#include "viewer/input/keys.h"

typedef struct {
    bw_key key;
    const bw_action *action;
    uint32_t number; ///< its place among the action's keys, from 1
    bool chosen;     ///< by the user, rather than by default
} bw_binding;

/// Free its `items`.
typedef BW_ARRAY(bw_binding) bw_bindings;

bw_bindings bw_default_bindings(void);

/// Gives the action these keys, parted by spaces, in place of those it had. A key that is another action's by default
/// is taken from it; one that the user gave to another is an error. A failure changes nothing.
bool bw_bind(bw_bindings *bindings, const bw_action *action, bw_text keys, bw_error *error);

/// The binding that a key going down sets off, or NULL.
const bw_binding *bw_find_binding(const bw_bindings *bindings, bw_stroke stroke);

/// NULL if there is no action of that name.
const bw_action *bw_find_action(bw_text name);

/// Writes the action's keys for people, parted by spaces: those on a gamepad, or else all the others.
void bw_describe_keys(const bw_bindings *bindings, const bw_action *action, bool on_pad, char *out, size_t size);
