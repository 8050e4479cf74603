// What is wrong with maps, for people and for scripts.
#include "check/check.h"
#include "cli/progress.h"
#include "cli/verb.h"

enum { SEVERITIES = BW_ERROR + 1 };

typedef struct {
    const bw_profile *profile;
    bool with_hotspots, with_all, with_reach;
    json_t *maps; ///< NULL when the report is text
    bw_image_check_cache *image_cache;
    uint32_t checked, unread, with_errors, left_out, totals[SEVERITIES];
} check_run;

typedef struct {
    bw_findings findings;
    bw_hotspots hotspots;
} map_report;

static json_t *json_view(bw_view view)
{
    return json_pack("[fffff]", (double)view.eye.x, (double)view.eye.y, (double)view.eye.z, (double)view.pitch,
                     (double)view.yaw);
}

static json_t *json_report(const check_run *state, const bw_level *level, const map_report *report)
{
    json_t *findings = json_array(), *map = json_pack("{soso}", "map", bw_json_text(level->name), "findings", findings);
    for (uint32_t i = 0; i < report->findings.count; i++) {
        const bw_finding *each = &report->findings.items[i];
        json_array_append_new(findings,
                              json_pack("{ssssssssso}", "code", each->code, "severity",
                                        bw_severity_name(each->severity), "subject", each->subject, "message",
                                        each->message, "view", each->has_view ? json_view(each->view) : json_null()));
        if (each->line)
            json_object_set_new(json_array_get(findings, i), "line", json_integer(each->line));
    }
    if (!state->with_hotspots)
        return map;
    json_t *hotspots = json_array();
    for (uint32_t i = 0; i < report->hotspots.count; i++) {
        const bw_hotspot *each = &report->hotspots.items[i];
        json_array_append_new(
            hotspots, json_pack("{sosI}", "view", json_view(each->view), "triangles", (json_int_t)each->triangles));
    }
    json_object_set_new(map, "hotspots", hotspots);
    return map;
}

static void print_view(bw_view view)
{
    printf("--at \"%.9g %.9g %.9g %.9g %.9g\"\n", (double)view.eye.x, (double)view.eye.y, (double)view.eye.z,
           (double)view.pitch, (double)view.yaw);
}

static void print_report(const bw_level *level, const map_report *report)
{
    if (!report->findings.count && !report->hotspots.count)
        return;
    bw_print_line(stdout, "%s (%s)", level->name, level->source);
    for (uint32_t i = 0; i < report->findings.count; i++) {
        const bw_finding *each = &report->findings.items[i];
        if (!i || each->severity != each[-1].severity || strcmp(each->code, each[-1].code) != 0)
            printf("  %s: %s\n", bw_severity_name(each->severity), each->code);
        printf("    %s\n", each->message);
        if (each->has_view) {
            printf("      see it with ");
            print_view(each->view);
        }
    }
    if (report->hotspots.count)
        puts("  hotspots");
    for (uint32_t i = 0; i < report->hotspots.count; i++) {
        printf("    %7u triangles  ", report->hotspots.items[i].triangles);
        print_view(report->hotspots.items[i].view);
    }
    putchar('\n');
}

static void print_summary(const check_run *state)
{
    printf("%u map%s checked", state->checked, bw_plural(state->checked));
    if (state->checked > 1 && state->with_errors)
        printf(", %u with errors", state->with_errors);
    for (int severity = BW_ERROR; severity >= BW_NOTE; severity--)
        printf("%s %u %s%s", severity == BW_ERROR ? ":" : ",", state->totals[severity],
               bw_severity_name((bw_severity)severity), bw_plural(state->totals[severity]));
    if (state->unread)
        printf("; %u more could not be read", state->unread);
    putchar('\n');
    if (state->left_out)
        printf("--all adds %u more, in the game's own files or of case in an archive.\n", state->left_out);
    puts(bw_verdict(state->with_errors || state->unread ? BW_ERROR : state->totals[BW_WARNING] ? BW_WARNING : BW_NOTE));
}

static bool check_level(const check_run *state, bw_level *level, map_report *report, bw_error *error)
{
    if (state->with_hotspots) {
        bw_scene *scene = bw_scene_create(level, false, error);
        if (!scene)
            return false;
        report->hotspots = bw_find_hotspots(scene);
        bw_scene_destroy(scene);
    }
    bw_checker *checker = bw_checker_create(level);
    bw_checker_set_image_cache(checker, state->image_cache);
    if (state->with_all)
        bw_checker_report_all(checker);
    if (state->with_reach)
        bw_checker_add_reach(checker);
    report->findings = bw_checker_run(checker);
    bw_checker_destroy(checker);
    return true;
}

// Which game was chosen decides what is missing, so it is worth knowing.
static void print_game(const bw_level *level)
{
    for (uint32_t i = 0; i < bw_notes_count(level->notes); i++) {
        bw_note note = bw_notes_get(level->notes, i);
        if (strcmp(note.code, "game-chosen") == 0)
            fprintf(stderr, "bspwalk: note: %s\n", note.message);
    }
}

static void check_map(check_run *state, bw_map_list *maps, uint32_t index)
{
    bw_error error;
    map_report report = {0};
    bw_level *level = bw_map_list_load(
        maps, index, &(bw_level_request){.profile = state->profile, .with_materials = true, .with_collision = true},
        &error);
    bool examined = level && check_level(state, level, &report, &error);
    bw_progress_clear();
    if (examined) {
        print_game(level);
        state->checked++;
        state->left_out += report.findings.left_out;
        state->with_errors += report.findings.count && report.findings.items->severity == BW_ERROR;
        for (uint32_t i = 0; i < report.findings.count; i++)
            state->totals[report.findings.items[i].severity]++;
        if (state->maps)
            json_array_append_new(state->maps, json_report(state, level, &report));
        else
            print_report(level, &report);
        fflush(stdout);
    } else {
        bw_report(&error);
        state->unread++;
    }
    bw_findings_free(&report.findings);
    bw_level_close(level);
}

static int check_all(bw_map_list *maps, const bw_args *args)
{
    int code = bw_collect_maps(maps, args);
    check_run state = {.profile = args->profile,
                       .with_hotspots = bw_args_has(args, "--hotspots"),
                       .with_reach = bw_args_has(args, "--reach"),
                       .with_all = bw_args_has(args, "--all"),
                       .maps = bw_args_has(args, "--json") ? json_array() : NULL,
                       .image_cache = bw_image_check_cache_create()};
    uint32_t count = bw_map_list_count(maps);
    for (uint32_t i = 0; i < count && !ferror(stdout); i++) {
        if (count > 1)
            bw_progress_show(bw_map_list_entry(maps, i).name, i, count);
        check_map(&state, maps, i);
    }
    if (state.maps)
        bw_print_json(json_pack("{so}", "maps", state.maps));
    else if (state.checked)
        print_summary(&state);
    bw_image_check_cache_destroy(state.image_cache);
    if (code)
        return code;
    return state.unread ? BW_EXIT_FILE : state.with_errors ? BW_EXIT_MAP_ERRORS : BW_EXIT_DONE;
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_map_list *maps = bw_map_list_from_args(args, &error);
    int code = maps ? check_all(maps, args) : bw_report(&error);
    bw_map_list_destroy(maps);
    return code;
}

static const bw_option options[] = {
    {"--all", NULL, "also report faults in the game's own files, and wrong case inside archives"},
    {"--reach", NULL, "also play the map, to find items with no route, traps and escapes"},
    {"--hotspots", NULL, "also rank the places to stand by triangles drawn"},
    {0},
};

const bw_verb bw_verb_check = {
    .name = "check",
    .operands = "MAP...",
    .summary = "report what is wrong with a map",
    .details =
        "Finds what would stop the game, missing and broken files, faulty scripts and entities, overlapping faces,\n"
        "visible caulk, and what a release lacks. MAP may be a folder of maps. The exit code is 1 if there is an\n"
        "error, and 3 if a map cannot be read.\n\n"
        "Examples:\n"
        "  bspwalk check oa_spirit3\n"
        "  bspwalk check maps/castle.map --hotspots\n"
        "  bspwalk check ~/Downloads/maps --json\n",
    .min_operands = 1,
    .max_operands = UINT32_MAX,
    .options = {options, bw_json_options, bw_game_options},
    .run = run,
};
