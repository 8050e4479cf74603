// Choosing the verb, and help.
#include "base/suggest.h"
#include "cli/verb.h"

#include <errno.h>

const bw_verb *const bw_verbs[] = {
    &bw_verb_walk,  &bw_verb_maps, &bw_verb_info,   &bw_verb_compile, &bw_verb_check, &bw_verb_reach,  &bw_verb_pack,
    &bw_verb_shot,  &bw_verb_film, &bw_verb_export, &bw_verb_areas,   &bw_verb_trace, &bw_verb_replay, &bw_verb_order,
    &bw_verb_bench, NULL,
};

const char *bw_verb_heading(const bw_verb *verb)
{
    static const struct {
        const bw_verb *first;
        const char *heading;
    } groups[] = {
        {&bw_verb_walk, "Visiting maps"},
        {&bw_verb_compile, "Making a map"},
        {&bw_verb_shot, "Pictures, video and glTF"},
        {&bw_verb_areas, "Queries and benchmarks"},
    };
    for (size_t i = 0; i < BW_COUNT(groups); i++)
        if (groups[i].first == verb)
            return groups[i].heading;
    return NULL;
}

static void print_overview(void)
{
    puts("bspwalk: walk through Quake 3 levels\n\nUsage: bspwalk [VERB] [MAP] [OPTION...]");
    for (size_t i = 0; bw_verbs[i]; i++) {
        const char *heading = bw_verb_heading(bw_verbs[i]);
        if (heading)
            printf("\n%s:\n", heading);
        printf("  bspwalk %-8s%-16s%s\n", bw_verbs[i]->name, bw_verbs[i]->operands, bw_verbs[i]->summary);
    }
    puts("\nMAP is a .bsp, .pk3, .dpk or .map file, FILE.pk3:NAME, the name of an installed map, or @builtin.\n"
         "With no verb, bspwalk walks; with no map, in its built-in level.\n"
         "`bspwalk VERB --help` gives a verb's options.\n\n"
         "Examples:\n"
         "  bspwalk oa_dm1\n"
         "  bspwalk check maps/castle.map\n"
         "  bspwalk shot downloads/castle.pk3 --out castle.png");
}

static void print_help(const bw_verb *verb)
{
    printf("bspwalk %s %s: %s\n\nOptions:\n", verb->name, verb->operands, verb->summary);
    for (size_t group = 0; group < BW_COUNT(verb->options); group++) {
        for (const bw_option *option = verb->options[group]; option && option->name; option++) {
            int width = printf("  %s %s", option->name, option->value ? option->value : "");
            printf("%*s%s\n", BW_MAX(28 - width, 2), "", option->help);
        }
    }
    printf("\n%s", verb->details);
}

static const bw_verb *find_verb(const char *name)
{
    for (size_t i = 0; bw_verbs[i]; i++)
        if (strcmp(bw_verbs[i]->name, name) == 0)
            return bw_verbs[i];
    return NULL;
}

static bool has_arg(int argc, char *const *argv, const char *arg)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], arg) == 0)
            return true;
    return false;
}

// For a word of letters alone, which may be a mistyped verb; else NULL.
static const char *nearest_verb(const char *word, uint32_t *distance)
{
    const char *nearest = NULL;
    *distance = UINT32_MAX;
    for (const char *at = word; *at; at++)
        if (bw_fold_case(*at) < 'a' || bw_fold_case(*at) > 'z')
            return NULL;
    for (size_t i = 0; *word && bw_verbs[i]; i++) {
        uint32_t edits = bw_edit_distance(bw_text_of(word), bw_text_of(bw_verbs[i]->name));
        if (edits < *distance)
            *distance = edits, nearest = bw_verbs[i]->name;
    }
    return nearest;
}

// With no verb it walks, and the first word is then a map or a mistyped verb.
static int run_verb(const bw_verb *named, int argc, char *const *argv)
{
    enum { TYPING_SLIP = 2 };
    const bw_verb *verb = named ? named : &bw_verb_walk;
    uint32_t distance = UINT32_MAX;
    const char *nearest = !named && argc > 0 ? nearest_verb(argv[0], &distance) : NULL;
    bw_args args;
    bw_error error;
    int code;
    if (bw_args_parse(&args, verb, argc, argv, &error)) {
        code = verb->run(&args);
        if (code == BW_EXIT_FILE && nearest && distance <= TYPING_SLIP)
            fprintf(stderr, "bspwalk: if \"%s\" was meant as a verb, the nearest is %s\n", argv[0], nearest);
    } else {
        if (nearest && (args.operands.count > verb->max_operands || distance <= TYPING_SLIP))
            bw_error_set(&error, BW_USAGE, "no such verb: \"%s\"; the nearest is %s; see `bspwalk --help`", argv[0],
                         nearest);
        else
            bw_error_set(&error, BW_USAGE, "%s; see `bspwalk %s --help`", error.message, verb->name);
        code = bw_report(&error);
    }
    bw_args_free(&args);
    return code;
}

// A reader that has closed its pipe, as `head` does, has all that it wants.
static bool finish_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    // The failure may be long past, so one more write gets its cause.
    errno = EIO;
    putchar('\n');
    fflush(stdout);
    if (errno == EPIPE || errno == EINVAL) // Windows gives the second
        return true;
    fprintf(stderr, "bspwalk: standard output: cannot write: %s\n", strerror(errno));
    return false;
}

int bw_run(int argc, char *const *argv)
{
    const bw_verb *verb = argc > 1 ? find_verb(argv[1]) : NULL;
    int code = BW_EXIT_DONE, skipped = verb ? 2 : 1;
    if (has_arg(argc, argv, "--version"))
        puts("bspwalk " BW_VERSION);
    else if (!has_arg(argc, argv, "--help") && !has_arg(argc, argv, "-h"))
        code = run_verb(verb, argc - skipped, argv + skipped);
    else if (verb)
        print_help(verb);
    else
        print_overview();
    return finish_output() ? code : BW_EXIT_FILE;
}
