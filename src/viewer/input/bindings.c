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
static bool mark_user_keys(const bw_bindings *bindings, const bw_action *action, bw_bindings *wanted, bw_error *error)
{
    bw_bindings defaults = {0};
    add_keys(&defaults, action, bw_text_of(action->keys), NULL);
    const bw_binding *conflict = NULL;
    for (uint32_t i = 0; i < wanted->count && !conflict; i++) {
        bw_binding *binding = &wanted->items[i];
        const bw_binding *holder = binding_of(bindings, binding->key);
        binding->from_user = !binding_of(&defaults, binding->key);
        if (binding->from_user && holder && holder->from_user && holder->action != action)
            conflict = holder;
    }
    free(defaults.items);
    return !conflict || bw_fail(error, BW_CORRUPT, "key.%s already has one of these keys", conflict->action->name);
}

bool bw_bind(bw_bindings *bindings, const bw_action *action, bw_text keys, bw_error *error)
{
    bw_bindings wanted = {0}, result = {0};
    if (!add_keys(&wanted, action, keys, error) || !mark_user_keys(bindings, action, &wanted, error)) {
        free(wanted.items);
        return false;
    }
    for (uint32_t i = 0; i < bindings->count; i++) {
        bw_binding old = bindings->items[i];
        if (old.action != action && (old.from_user || !binding_of(&wanted, old.key)))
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

const bw_binding *bw_find_binding(const bw_bindings *bindings, bw_key_event key_event)
{
    const bw_binding *binding = binding_of(bindings, key_event.key);
    if (binding)
        return binding;
    // Shift is held to fly faster, so it is ignored. Alt+Tab must not count as Tab, but Ctrl+W still walks.
    binding = binding_of(bindings, (bw_key){key_event.key.code, key_event.key.modifiers & ~(uint32_t)BW_SHIFT});
    if (binding)
        return binding;
    binding = binding_of(bindings, (bw_key){key_event.position, 0});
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

bw_key_name bw_action_key(const bw_bindings *bindings, const char *action)
{
    bw_key_name name;
    bw_describe_keys(bindings, bw_find_action(bw_text_of(action)), false, name.text, sizeof name.text);
    name.text[strcspn(name.text, " ")] = '\0';
    return name;
}
