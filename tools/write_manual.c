// write_manual TEMPLATE OUTPUT makes the man page or a shell's completion from a template in assets/manual. The line
// that holds %TABLES% gives way to the program's own verbs and options, so none of them can fall out of date.
#include "app/view_options.h"
#include "base/limits.h"
#include "base/os.h"
#include "base/text.h"
#include "cli/verb.h"
#include "debug/overlays.h"
#include "game/game.h"
#include "scene/frame.h"

#include <stdio.h>

typedef enum { FLAG, TEXT, FOLDER, PATH, CHOICE, VALUE_KINDS } value_kind;

static const struct {
    const char *option;
    const char *const *names;
} choices[] = {
    {"--mode", bw_mode_names},
    {"--blend", bw_blend_names},
    {"--wireframe", bw_wireframe_names},
    {"--show", bw_show_names},
    {"--body", bw_body_names},
    {"--occlusion", bw_occlusion_names},
    {"--programs", bw_program_choice_names},
};

// Adds the words that the option takes, if it has a list of them, with spaces between.
static value_kind value_of(const bw_option *option, bw_buffer *words)
{
    if (!option->value)
        return FLAG;
    if (strcmp(option->name, "--profile") == 0) {
        for (const bw_profile *profile = bw_profiles; profile->name; profile++)
            bw_buffer_print(words, "%s%s", words->count ? " " : "", profile->name);
        return CHOICE;
    }
    for (size_t i = 0; i < BW_COUNT(choices); i++) {
        if (strcmp(option->name, choices[i].option) != 0)
            continue;
        for (const char *const *name = choices[i].names; *name; name++)
            bw_buffer_print(words, "%s%s", words->count ? " " : "", *name);
        return CHOICE;
    }
    if (strcmp(option->value, "DIR") == 0)
        return FOLDER;
    return strstr(option->value, "FILE") || strstr(option->value, "PATH") ? PATH : TEXT;
}

typedef struct {
    char from;
    const char *to;
} escape;

static const escape roff_escapes[] = {{'\\', "\\e"},  {'-', "\\-"}, {'\'', "\\(aq"}, {'`', "\\(ga"}, {'~', "\\(ti"},
                                      {'"', "\\(dq"}, {0}};
static const escape fish_escapes[] = {{'\\', "\\\\"}, {'\'', "\\'"}, {0}};
static const escape zsh_escapes[] = {{'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}, {0}};

static void add_escaped(bw_buffer *out, const char *before, bw_text text, const escape *escapes, const char *after)
{
    bw_buffer_print(out, "%s", before);
    for (size_t i = 0; i < text.length; i++) {
        const escape *found = escapes;
        while (found->from && found->from != text.start[i])
            found++;
        bw_buffer_add(out, found->from ? found->to : &text.start[i], found->from ? strlen(found->to) : 1);
    }
    bw_buffer_print(out, "%s", after);
}

static void man_verb(bw_buffer *out, const bw_verb *verb)
{
    const char *heading = bw_verb_heading(verb);
    if (heading)
        bw_buffer_print(out, ".SH \"VERBS: %s\"\n", heading);
    bw_buffer_print(out, ".SS \"bspwalk %s %s\"\n%c", verb->name, verb->operands, *verb->summary - 'a' + 'A');
    add_escaped(out, "", bw_text_of(verb->summary + 1), roff_escapes, ".\n");
    for (const char *line = verb->details; *line;) {
        size_t length = strcspn(line, "\n");
        bool indented = *line == ' ';
        if (length)
            add_escaped(out, indented ? ".nf\n\\&" : "\\&", (bw_text){line, length}, roff_escapes,
                        indented ? "\n.fi\n" : "\n");
        else
            bw_buffer_print(out, ".PP\n");
        line += length + (line[length] == '\n');
    }
}

static void man_option(bw_buffer *out, const bw_verb *verb, const bw_option *option, value_kind kind, const char *words)
{
    (void)verb, (void)words;
    add_escaped(out, ".TP\n\\fB", bw_text_of(option->name), roff_escapes, "\\fR");
    if (kind != FLAG)
        add_escaped(out, " \\fI", bw_text_of(option->value), roff_escapes, "\\fR");
    add_escaped(out, "\n\\&", bw_text_of(option->help), roff_escapes, "\n");
}

static void bash_verb(bw_buffer *out, const bw_verb *verb)
{
    bw_buffer_print(out, "    operands[%s]='%s'\n", verb->name, verb->operands);
}

static void bash_option(bw_buffer *out, const bw_verb *verb, const bw_option *option, value_kind kind,
                        const char *words)
{
    const char *values[VALUE_KINDS] = {[TEXT] = "TEXT", [FOLDER] = "DIR", [PATH] = "FILE", [CHOICE] = words};
    bw_buffer_print(out, "    options[%s]+=' %s'", verb->name, option->name);
    if (kind != FLAG)
        bw_buffer_print(out, " values['%s %s']='%s'", verb->name, option->name, values[kind]);
    bw_buffer_print(out, "\n");
}

static void fish_verb(bw_buffer *out, const bw_verb *verb)
{
    bw_buffer_print(out, "set -a __bspwalk_verbs %s\ncomplete -c bspwalk -n __fish_is_first_arg -a %s", verb->name,
                    verb->name);
    add_escaped(out, " -d '", bw_text_of(verb->summary), fish_escapes, "'\n");
    if (strstr(verb->operands, "MAP"))
        bw_buffer_print(out, "complete -c bspwalk -n '__bspwalk_is %s' -a '(__bspwalk_maps)'\n", verb->name);
}

static void fish_option(bw_buffer *out, const bw_verb *verb, const bw_option *option, value_kind kind,
                        const char *words)
{
    static const char *const values[VALUE_KINDS] = {"", " -x", " -xa '(__fish_complete_directories)'", " -r", " -xa"};
    bw_buffer_print(out, "complete -c bspwalk -n '__bspwalk_is %s' -l %s%s", verb->name, option->name + 2,
                    values[kind]);
    if (kind == CHOICE)
        bw_buffer_print(out, " '%s'", words);
    add_escaped(out, " -d '", bw_text_of(option->help), fish_escapes, "'\n");
}

static void zsh_verb(bw_buffer *out, const bw_verb *verb)
{
    bw_buffer_print(out, "operands[%s]='%s' verbs+=('%s", verb->name, verb->operands, verb->name);
    add_escaped(out, ":", bw_text_of(verb->summary), zsh_escapes, "')\n");
}

static void zsh_option(bw_buffer *out, const bw_verb *verb, const bw_option *option, value_kind kind, const char *words)
{
    static const char *const values[VALUE_KINDS] = {"", ":value: ", ":folder:_files -/", ":file:_files", ":value:"};
    bw_buffer_print(out, "options+=('%s *%s%s", verb->name, option->name, kind == FLAG ? "" : "=");
    add_escaped(out, "[", bw_text_of(option->help), zsh_escapes, "]");
    bw_buffer_print(out, "%s", values[kind]);
    if (kind == CHOICE)
        bw_buffer_print(out, "(%s)", words);
    bw_buffer_print(out, "')\n");
}

static const struct format {
    const char *extension;
    void (*verb)(bw_buffer *out, const bw_verb *verb);
    void (*option)(bw_buffer *out, const bw_verb *verb, const bw_option *option, value_kind kind, const char *words);
} formats[] = {
    {".1", man_verb, man_option},
    {".bash", bash_verb, bash_option},
    {".fish", fish_verb, fish_option},
    {".zsh", zsh_verb, zsh_option},
};

static void add_verb(bw_buffer *out, const struct format *format, const bw_verb *verb)
{
    format->verb(out, verb);
    for (size_t group = 0; group < BW_COUNT(verb->options); group++) {
        for (const bw_option *option = verb->options[group]; option && option->name; option++) {
            bw_buffer words = {0};
            value_kind kind = value_of(option, &words);
            format->option(out, verb, option, kind, words.items);
            free(words.items);
        }
    }
}

static bool fill_in(const char *path, const char *text, bw_buffer *out, bw_error *error)
{
    const struct format *format = NULL;
    for (size_t i = 0; i < BW_COUNT(formats); i++)
        if (bw_text_ends(bw_text_of(path), formats[i].extension))
            format = &formats[i];
    const char *mark = strstr(text, "%TABLES%");
    if (!format || !mark)
        return bw_fail(error, BW_USAGE, "%s: not a template of a known kind", path);
    while (mark > text && mark[-1] != '\n')
        mark--;
    bw_buffer_add(out, text, (size_t)(mark - text));
    for (size_t i = 0; bw_verbs[i]; i++)
        add_verb(out, format, bw_verbs[i]);
    const char *end = strchr(mark, '\n');
    bw_buffer_print(out, "%s", end ? end + 1 : "");
    return true;
}

int main(int count, char **words)
{
    if (count != 3) {
        fputs("usage: write_manual TEMPLATE OUTPUT\n", stderr);
        return BW_EXIT_USAGE;
    }
    bw_error error;
    bw_bytes template = {0};
    bw_buffer out = {0};
    bool done = bw_os_read(words[1], BW_LIMIT_FILE_BYTES, &template, &error) &&
                fill_in(words[1], (const char *)template.data, &out, &error) &&
                bw_os_write(words[2], out.items, out.count, &error);
    free(template.data);
    free(out.items);
    return done ? BW_EXIT_DONE : bw_report(&error);
}
