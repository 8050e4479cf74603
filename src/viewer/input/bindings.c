#include "viewer/input/bindings.h"

#include "base/lexer.h"

static const bw_binding *binding_of(const bw_bindings *bindings, bw_key key)
{
    for (uint32_t i = 0; i < bindings->count; i++)
        if (bw_key_equal(bindings->items[i].key, key))
            return &bindings->items[i];
    return NULL;
}

static bool add_keys(bw_bindings *bindings, const bw_action *action, bw_text keys, bw_error *error)
{
    enum { MAX_KEYS = 32 };
    bw_binding binding = {.action = action};
    bw_lexer lexer = bw_lexer_start(keys, (bw_syntax){0});
    for (bw_token word; bw_lex(&lexer, &word);) {
        if (!bw_key_parse(word.text, &binding.key))
            return bw_fail(error, BW_CORRUPT, "there is no key called \"%.*s\"", BW_TEXT_ARGS(word.text));
        if (++binding.number > MAX_KEYS)
            return bw_fail(error, BW_LIMIT, "an action may have at most %d keys", MAX_KEYS);
        BW_PUSH(*bindings, binding);
    }
    return true;
}

bw_bindings bw_default_bindings(void)
{
    bw_bindings bindings = {0};
    for (uint32_t i = 0; i < bw_action_count; i++)
        add_keys(&bindings, &bw_actions[i], bw_text_of(bw_actions[i].keys), NULL);
    return bindings;
}

// The file restates the defaults, and those must yield to a line that someone has changed, wherever it stands.
static bool mark_choices(const bw_bindings *bindings, const bw_action *action, bw_bindings *wanted, bw_error *error)
{
    bw_bindings defaults = {0};
    add_keys(&defaults, action, bw_text_of(action->keys), NULL);
    const bw_binding *rival = NULL;
    for (uint32_t i = 0; i < wanted->count && !rival; i++) {
        bw_binding *binding = &wanted->items[i];
        const bw_binding *holder = binding_of(bindings, binding->key);
        binding->chosen = !binding_of(&defaults, binding->key);
        if (binding->chosen && holder && holder->chosen && holder->action != action)
            rival = holder;
    }
    free(defaults.items);
    return !rival || bw_fail(error, BW_CORRUPT, "key.%s already has one of these keys", rival->action->name);
}

bool bw_bind(bw_bindings *bindings, const bw_action *action, bw_text keys, bw_error *error)
{
    bw_bindings wanted = {0}, result = {0};
    if (!add_keys(&wanted, action, keys, error) || !mark_choices(bindings, action, &wanted, error)) {
        free(wanted.items);
        return false;
    }
    for (uint32_t i = 0; i < bindings->count; i++) {
        bw_binding old = bindings->items[i];
        if (old.action != action && (old.chosen || !binding_of(&wanted, old.key)))
            BW_PUSH(result, old);
    }
    for (uint32_t i = 0; i < wanted.count; i++)
        if (!binding_of(&result, wanted.items[i].key))
            BW_PUSH(result, wanted.items[i]);
    free(wanted.items);
    free(bindings->items);
    *bindings = result;
    return true;
}

const bw_binding *bw_find_binding(const bw_bindings *bindings, bw_stroke stroke)
{
    const bw_binding *binding = binding_of(bindings, stroke.key);
    if (binding)
        return binding;
    // Shift is held to fly faster, so it stops nothing. Alt+Tab must not count as Tab, but Ctrl+W still walks.
    binding = binding_of(bindings, (bw_key){stroke.key.code, stroke.key.modifiers & ~(uint32_t)BW_SHIFT});
    if (binding)
        return binding;
    binding = binding_of(bindings, (bw_key){stroke.position, 0});
    return binding && binding->action->hold ? binding : NULL;
}

const bw_action *bw_find_action(bw_text name)
{
    for (uint32_t i = 0; i < bw_action_count; i++)
        if (bw_text_is(name, bw_actions[i].name))
            return &bw_actions[i];
    return NULL;
}

void bw_describe_keys(const bw_bindings *bindings, const bw_action *action, bool on_pad, char *out, size_t size)
{
    bw_buffer text = {0};
    bw_buffer_add(&text, "", 0);
    const bw_binding *last = NULL;
    for (uint32_t i = 0; i < bindings->count; i++) {
        const bw_binding *binding = &bindings->items[i];
        if (binding->action != action || (binding->key.code >= BW_KEY_PAD) != on_pad)
            continue;
        if (action->run_numbered && text.count) {
            last = binding;
        } else {
            bw_buffer_print(&text, "%s", text.count ? " " : "");
            bw_key_describe(binding->key, &text);
        }
    }
    if (last) {
        bw_buffer_print(&text, "..");
        bw_key_describe((bw_key){last->key.code, 0}, &text);
    }
    bw_printable(out, size, (bw_text){text.items, text.count});
    free(text.items);
}
