// bspwalk compile: from a .map to a .bsp.
#include "base/os.h"
#include "cli/progress.h"
#include "cli/verb.h"
#include "level/compile_map.h"

enum { MAX_TRIES = 10000 };

static const bw_option options[] = {
    {"--out", "FILE.bsp", "where to write; by default beside the source"},
    {"--fast", NULL, "preview quality: coarser visibility and light"},
    {"--prt", NULL, "write a portal file too, for an editor"},
    {"--tries", "N", "build N trees from random orders, and keep the smallest"},
    {"--seed", "S", "choose those orders"},
    {0},
};

static void show_progress(void *context, const char *label, uint32_t done, uint32_t total)
{
    (void)context;
    bw_progress_show(label, done, total);
}

static bool read_settings(const bw_args *args, bw_compile_settings *settings, bw_error *error)
{
    *settings = (bw_compile_settings){.fast = bw_args_has(args, "--fast"),
                                      .tries = bw_args_has(args, "--seed"),
                                      .stop_at_leak = true,
                                      .with_portal_file = bw_args_has(args, "--prt"),
                                      .progress = show_progress};
    uint32_t seed = 0;
    bool valid = bw_args_count(args, "--tries", 1, MAX_TRIES, &settings->tries, error) &&
                 bw_args_count(args, "--seed", 0, UINT32_MAX, &seed, error);
    settings->seed = seed;
    return valid;
}

static char *with_extension(const char *path, const char *extension)
{
    bw_text stem = bw_path_stem(bw_text_of(path));
    return bw_format("%.*s%s", (int)stem.length, stem.start, extension);
}

static bool check_paths(const char *source, const char *out, bw_error *error)
{
    if (!bw_text_ends(bw_text_of(source), ".map"))
        return bw_fail(error, BW_USAGE, "%s: compile takes a .map file", source);
    // This also keeps a typo from overwriting the source.
    return bw_text_ends(bw_text_of(out), ".bsp") || bw_fail(error, BW_USAGE, "%s: --out must name a .bsp file", out);
}

static bool check_outputs(const char *out, bool with_portal_file, bw_error *error)
{
    char *portals = with_extension(out, ".prt");
    bool fine = bw_os_check_output(out, error) && (!with_portal_file || bw_os_check_output(portals, error));
    free(portals);
    return fine;
}

static bool write_beside(const char *out, const char *extension, const char *text, bw_error *error)
{
    char *path = with_extension(out, extension);
    bool done = bw_os_write(path, text, strlen(text), error);
    if (done)
        bw_print_line(stderr, "bspwalk: wrote %s", path);
    free(path);
    return done;
}

static bool write_results(const char *out, const bw_compiled *result, bw_error *error)
{
    bool done = bw_os_make_folder_for(out, error);
    if (result->leak.count) {
        char *text = bw_leak_file(result->leak);
        done = done && write_beside(out, ".lin", text, error);
        free(text);
        return done;
    }
    if (!done || !bw_os_write(out, result->file.data, result->file.size, error))
        return false;
    bw_print_line(stderr, "bspwalk: wrote %s", out);
    // An editor would go on showing a leak that has been mended.
    char *stale = with_extension(out, ".lin");
    if (bw_os_stat(stale).kind == BW_PATH_FILE)
        bw_os_remove(stale);
    free(stale);
    return !result->portal_file || write_beside(out, ".prt", result->portal_file, error);
}

static bool compile(const bw_args *args, bw_compile_settings settings, bw_compiled *result, bw_error *error)
{
    bw_level_request request = {.map = args->operands.items[0],
                                .games = args->games.items,
                                .game_count = args->games.count,
                                .profile = args->profile};
    bw_notes *notes = bw_notes_create();
    bool done = bw_compile_file(&request, settings, notes, result, error);
    bw_progress_clear();
    bw_print_notes(notes, &(uint32_t){0});
    bw_notes_destroy(notes);
    return done;
}

static int run(const bw_args *args)
{
    double start = bw_os_seconds();
    const char *source = args->operands.items[0], *given = bw_args_value(args, "--out");
    char *out = given ? bw_format("%s", given) : with_extension(source, ".bsp");
    bw_compile_settings settings;
    bw_compiled result = {0};
    bw_error error;
    bool done = read_settings(args, &settings, &error) && check_paths(source, out, &error) &&
                check_outputs(out, settings.with_portal_file, &error) && compile(args, settings, &result, &error) &&
                write_results(out, &result, &error);
    bool leaked = result.leak.count;
    if (done && bw_args_has(args, "--json"))
        bw_print_json(json_pack("{sb sf so}", "leaked", leaked, "seconds", bw_os_seconds() - start, "file",
                                leaked ? json_null() : bw_json_text(out)));
    bw_compiled_free(&result);
    free(out);
    return !done ? bw_report(&error) : leaked ? BW_EXIT_MAP_ERRORS : BW_EXIT_DONE;
}

const bw_verb bw_verb_compile = {
    .name = "compile",
    .operands = "FILE.map",
    .summary = "compile a .map to a .bsp",
    .details = "If the map leaks, no .bsp is written: NAME.lin shows the way out, and the exit code is 1.\n\n"
               "Examples:\n"
               "  bspwalk compile maps/castle.map\n"
               "  bspwalk compile castle.map --fast --prt --out baseoa/maps/castle.bsp\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_game_options, bw_json_options},
    .run = run,
};
