// What is wrong with maps, for people and for scripts.
#include "check/check.h"
#include "cli/progress.h"
#include "cli/verb.h"

#include <stdio.h>

enum { SEVERITIES = BW_ERROR + 1 };

typedef struct {
    bool with_hotspots;
    json_t *maps; ///< NULL when the report is text
    bw_image_check_cache *verdicts;
    uint32_t checked, unread, with_errors, totals[SEVERITIES];
} survey;

typedef struct {
    bw_findings findings;
    bw_hotspots hotspots;
} map_report;

static json_t *json_view(bw_view view)
{
    return json_pack("[fffff]", (double)view.eye.x, (double)view.eye.y, (double)view.eye.z, (double)view.pitch,
                     (double)view.yaw);
}

static json_t *json_report(const survey *all, const bw_level *level, const map_report *report)
{
    json_t *findings = json_array(), *map = json_pack("{soso}", "map", bw_json_text(level->name), "findings", findings);
    for (uint32_t i = 0; i < report->findings.count; i++) {
        const bw_finding *each = &report->findings.items[i];
        json_array_append_new(findings,
                              json_pack("{ssssssssso}", "code", each->code, "severity",
                                        bw_severity_name(each->severity), "subject", each->subject, "message",
                                        each->message, "view", each->has_view ? json_view(each->view) : json_null()));
    }
    if (!all->with_hotspots)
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
    char *title = bw_format("%s (%s)", level->name, level->source), *safe = bw_printable_copy(bw_text_of(title));
    puts(safe);
    free(safe);
    free(title);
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

static void print_summary(const survey *all)
{
    printf("%u map%s checked", all->checked, bw_plural(all->checked));
    if (all->checked > 1 && all->with_errors)
        printf(", %u with errors", all->with_errors);
    for (int severity = BW_ERROR; severity >= BW_NOTE; severity--)
        printf("%s %u %s%s", severity == BW_ERROR ? ":" : ",", all->totals[severity],
               bw_severity_name((bw_severity)severity), bw_plural(all->totals[severity]));
    if (all->unread)
        printf("; %u more could not be read", all->unread);
    putchar('\n');
}

static bool examine(const survey *all, bw_level *level, map_report *report, bw_error *error)
{
    if (all->with_hotspots) {
        bw_scene *scene = bw_scene_create(level, false, error);
        if (!scene)
            return false;
        report->hotspots = bw_find_hotspots(scene);
        bw_scene_destroy(scene);
    }
    bw_checker *checker = bw_checker_create(level);
    bw_checker_set_image_cache(checker, all->verdicts);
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

static void check_map(survey *all, bw_map_list *maps, uint32_t index)
{
    bw_error error;
    map_report report = {0};
    bw_level *level =
        bw_map_list_load(maps, index, &(bw_level_request){.with_materials = true, .with_collision = true}, &error);
    bool examined = level && examine(all, level, &report, &error);
    bw_progress_clear();
    if (examined) {
        print_game(level);
        all->checked++;
        all->with_errors += report.findings.count && report.findings.items->severity == BW_ERROR;
        for (uint32_t i = 0; i < report.findings.count; i++)
            all->totals[report.findings.items[i].severity]++;
        if (all->maps)
            json_array_append_new(all->maps, json_report(all, level, &report));
        else
            print_report(level, &report);
        fflush(stdout);
    } else {
        bw_report(&error);
        all->unread++;
    }
    bw_findings_free(&report.findings);
    bw_level_close(level);
}

static int check_all(bw_map_list *maps, const bw_args *args)
{
    int code = bw_collect_maps(maps, args);
    survey all = {.with_hotspots = bw_args_has(args, "--hotspots"),
                  .maps = bw_args_has(args, "--json") ? json_array() : NULL,
                  .verdicts = bw_image_check_cache_create()};
    uint32_t count = bw_map_list_count(maps);
    for (uint32_t i = 0; i < count && !ferror(stdout); i++) {
        if (count > 1)
            bw_progress_show(bw_map_list_entry(maps, i).name, i, count);
        check_map(&all, maps, i);
    }
    if (all.maps)
        bw_print_json(json_pack("{so}", "maps", all.maps));
    else if (all.checked)
        print_summary(&all);
    bw_image_check_cache_destroy(all.verdicts);
    if (code)
        return code;
    return all.unread ? BW_EXIT_FILE : all.with_errors ? BW_EXIT_MAP_ERRORS : BW_EXIT_DONE;
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_map_list *maps = bw_start_collection(args, &error);
    int code = maps ? check_all(maps, args) : bw_report(&error);
    bw_map_list_destroy(maps);
    return code;
}

static const bw_option options[] = {
    {"--hotspots", NULL, "also rank the places to stand by triangles drawn"},
    {0},
};

const bw_verb bw_verb_check = {
    .name = "check",
    .operands = "MAP...",
    .summary = "what is wrong with a map",
    .details =
        "Finds missing and broken files, faulty scripts, entities in solid, targets that lead nowhere, and what\n"
        "Quake III would refuse. MAP may be a folder of maps. The exit code is 1 if there is an error, and 3 if\n"
        "a map cannot be read.\n\n"
        "Examples:\n"
        "  bspwalk check oa_spirit3\n"
        "  bspwalk check maps/castle.map --hotspots\n"
        "  bspwalk check ~/Downloads/maps --json\n",
    .fewest_operands = 1,
    .most_operands = UINT32_MAX,
    .options = {options, bw_json_options, bw_game_options},
    .run = run,
};
