#include "app/args.h"

#include "base/text.h"

#include <math.h>

static const bw_option *find_option(const bw_verb *verb, bw_text name)
{
    for (size_t group = 0; group < BW_COUNT(verb->options); group++)
        for (const bw_option *option = verb->options[group]; option && option->name; option++)
            if (strlen(option->name) == name.length && memcmp(option->name, name.start, name.length) == 0)
                return option;
    return NULL;
}

// Advances `index` if the value is the next argument.
static bool take_option(bw_args *args, const bw_verb *verb, int argc, char *const *argv, int *index, bw_error *error)
{
    const char *arg = argv[*index], *equals = strchr(arg, '='), *value = equals ? equals + 1 : NULL;
    bw_text name = {arg, equals ? (size_t)(equals - arg) : strlen(arg)};
    const bw_option *option = find_option(verb, name);
    if (!option)
        return bw_fail(error, BW_USAGE, "%s has no option %.*s", verb->name, BW_TEXT_ARGS(name));
    if (!option->value && value)
        return bw_fail(error, BW_USAGE, "%s takes no value", option->name);
    if (option->value && !value && ++*index < argc)
        value = argv[*index];
    // An empty value is probably a script's unset variable, and as a folder it would mean the root.
    if (option->value && (!value || !*value))
        return bw_fail(error, BW_USAGE, "%s needs a value: %s", option->name, option->value);
    BW_PUSH(args->names, option->name);
    BW_PUSH(args->values, value ? value : "");
    if (strcmp(option->name, "--game") == 0)
        BW_PUSH(args->games, value);
    return true;
}

static bool read_profile(bw_args *args, bw_error *error)
{
    bw_string_list names = {0};
    for (const bw_profile *profile = bw_profiles; profile->name; profile++)
        BW_PUSH(names, profile->name);
    BW_PUSH(names, NULL);
    uint32_t choice = BW_NONE;
    bool known = bw_args_choice(args, "--profile", names.items, &choice, error);
    args->profile = choice == BW_NONE ? NULL : &bw_profiles[choice];
    free(names.items);
    return known;
}

bool bw_args_parse(bw_args *args, const bw_verb *verb, int argc, char *const *argv, bw_error *error)
{
    *args = (bw_args){0};
    bool options_ended = false;
    for (int index = 0; index < argc; index++) {
        if (options_ended || argv[index][0] != '-')
            BW_PUSH(args->operands, argv[index]);
        else if (strcmp(argv[index], "--") == 0)
            options_ended = true;
        else if (!take_option(args, verb, argc, argv, &index, error))
            return false;
    }
    if (args->operands.count < verb->min_operands)
        return bw_fail(error, BW_USAGE, "%s needs %s", verb->name, verb->operands);
    if (args->operands.count > verb->max_operands)
        return bw_fail(error, BW_USAGE, "%s does not expect \"%s\"", verb->name,
                       args->operands.items[verb->max_operands]);
    return read_profile(args, error);
}

void bw_args_free(bw_args *args)
{
    free(args->operands.items);
    free(args->games.items);
    free(args->names.items);
    free(args->values.items);
    *args = (bw_args){0};
}

const char *bw_args_value(const bw_args *args, const char *name)
{
    for (uint32_t i = args->names.count; i--;)
        if (strcmp(args->names.items[i], name) == 0)
            return args->values.items[i];
    return NULL;
}

bool bw_args_has(const bw_args *args, const char *name)
{
    return bw_args_value(args, name) != NULL;
}

bool bw_args_number(const bw_args *args, const char *name, double low, double high, double *number, bw_error *error)
{
    const char *value = bw_args_value(args, name);
    if (value && (!bw_parse_number(bw_text_of(value), number) || *number < low || *number > high))
        return bw_fail(error, BW_USAGE, "%s needs a number from %.10g to %.10g, not \"%s\"", name, low, high, value);
    return true;
}

bool bw_args_count(const bw_args *args, const char *name, uint32_t low, uint32_t high, uint32_t *count, bw_error *error)
{
    double number = *count;
    if (!bw_args_number(args, name, low, high, &number, error))
        return false;
    if (number != floor(number))
        return bw_fail(error, BW_USAGE, "%s needs a whole number, not \"%s\"", name, bw_args_value(args, name));
    *count = (uint32_t)number;
    return true;
}

bool bw_args_choice(const bw_args *args, const char *name, const char *const *choices, uint32_t *choice,
                    bw_error *error)
{
    const char *value = bw_args_value(args, name);
    if (!value)
        return true;
    for (uint32_t i = 0; choices[i]; i++) {
        if (bw_text_is(bw_text_of(value), choices[i])) {
            *choice = i;
            return true;
        }
    }
    bw_buffer list = {0};
    for (uint32_t i = 0; choices[i]; i++)
        bw_buffer_print(&list, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    bw_error_set(error, BW_USAGE, "%s needs %s, not \"%s\"", name, list.items, value);
    free(list.items);
    return false;
}
