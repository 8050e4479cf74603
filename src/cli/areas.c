// Areas and clusters: their bounds, the best point in each, and where a point, a box or a line lies.
#include "app/lines.h"
#include "base/thread.h"
#include "bsp/locate.h"
#include "cli/verb.h"
#include "places/places.h"
#include "places/roomiest.h"

// A map may have thousands of regions, so together they get a bounded search.
enum { MAX_TOTAL_PIECES = 8 * BW_ROOMIEST_BUDGET, MIN_PIECES = 2000 };

static bool read_points(const bw_args *args, const char *option, size_t count, bw_vec3 *points, bw_error *error)
{
    bw_lines lines;
    double numbers[6];
    bw_lines_of_text(&lines, option, bw_args_value(args, option));
    // A whole view may be given for a point.
    bool read = bw_lines_next(&lines) &&
                (lines.count == 3 * count || (count == 1 && (lines.count == 5 || lines.count == 6))) &&
                bw_lines_numbers(&lines, 0, 3 * (uint32_t)count, numbers, NULL);
    bw_lines_close(&lines);
    for (size_t i = 0; read && i < count; i++)
        points[i] = (bw_vec3){(float)numbers[3 * i], (float)numbers[3 * i + 1], (float)numbers[3 * i + 2]};
    return read || bw_fail(error, BW_USAGE, "%s needs \"%s\", not \"%.100s\"", option,
                           count == 1 ? "x y z" : "x0 y0 z0 x1 y1 z1", bw_args_value(args, option));
}

static void print_point(const bw_bsp *bsp, const bw_vec3 *points, bool as_json)
{
    uint32_t leaf = bw_leaf_at(bsp, points[0]);
    int32_t cluster = bsp->leaves[leaf].cluster, area = bsp->leaves[leaf].area;
    if (as_json)
        bw_print_json(json_pack("{sIsisi}", "leaf", (json_int_t)leaf, "cluster", cluster, "area", area));
    else
        printf("leaf %u, cluster %d, area %d%s\n", leaf, cluster, area, cluster < 0 ? " (solid or outside)" : "");
}

static void print_box(const bw_bsp *bsp, const bw_vec3 *points, bool as_json)
{
    int32_t *areas = BW_NEW(int32_t, bsp->area_count);
    uint32_t count =
        bw_areas_in_box(bsp, bw_bounds_add_point((bw_bounds){points[0], points[0]}, points[1]), areas, bsp->area_count);
    json_t *list = as_json ? json_array() : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (as_json)
            json_array_append_new(list, json_integer(areas[i]));
        else
            printf("area %d\n", areas[i]);
    }
    if (as_json)
        bw_print_json(json_pack("{so}", "areas", list));
    else if (!count)
        puts("no area");
    free(areas);
}

static void print_line(const bw_bsp *bsp, const bw_vec3 *points, bool as_json)
{
    bw_span *spans = BW_NEW(bw_span, bsp->leaf_count);
    uint32_t count = bw_spans_along(bsp, points[0], points[1], spans, bsp->leaf_count);
    json_t *list = as_json ? json_array() : NULL;
    for (const bw_span *span = spans; span < spans + count; span++) {
        if (as_json)
            json_array_append_new(list, json_pack("{sfsfsi}", "from", span->from, "to", span->to, "area", span->area));
        else if (span->area < 0)
            printf("%.6f to %.6f  solid or outside\n", span->from, span->to);
        else
            printf("%.6f to %.6f  area %d\n", span->from, span->to, span->area);
    }
    if (as_json)
        bw_print_json(json_pack("{so}", "spans", list));
    free(spans);
}

typedef struct {
    bw_region region;
    bw_roomiest_result room;
    bool can_stand;
    bw_vec3 stand;
} summary;

typedef struct {
    const bw_standing *standing;
    BW_ARRAY(summary) summaries;
} region_jobs;

// Each region is two jobs, so that a map with one area still uses two cores.
static void measure_region(void *context, uint32_t job, uint32_t worker)
{
    (void)worker;
    const region_jobs *jobs = context;
    summary *entry = &jobs->summaries.items[job / 2];
    uint32_t pieces = BW_MIN(BW_MAX(MAX_TOTAL_PIECES / jobs->summaries.count, MIN_PIECES), BW_ROOMIEST_BUDGET);
    if (job % 2)
        entry->can_stand = bw_standing_spot_in(jobs->standing, &entry->region, &entry->stand);
    else
        entry->room = bw_roomiest(jobs->standing->bsp, jobs->standing->world, &entry->region, pieces);
}

static json_t *summary_json(const summary *entry, const char *word)
{
    const bw_region *region = &entry->region;
    return json_pack("{sisIsososfsosfsosb}", word, region->number, "leaves", (json_int_t)region->hull_count, "min",
                     bw_json_vector(region->bounds.min), "max", bw_json_vector(region->bounds.max), "volume",
                     region->volume, "point", entry->room.found ? bw_json_vector(entry->room.point) : json_null(),
                     "clearance", entry->room.clearance, "stand",
                     entry->can_stand ? bw_json_vector(entry->stand) : json_null(), "proven", entry->room.proven);
}

static void print_summary(const summary *entry, const char *word)
{
    bw_vec3 min = entry->region.bounds.min, max = entry->region.bounds.max, point = entry->room.point;
    printf("%s %d\n  leaves    %u\n  bounds    %g %g %g to %g %g %g\n  volume    %.0f\n", word, entry->region.number,
           entry->region.hull_count, min.x, min.y, min.z, max.x, max.y, max.z, entry->region.volume);
    if (entry->room.found)
        printf("  roomiest  %.9g %.9g %.9g, %.1f from any obstacle%s\n", point.x, point.y, point.z,
               entry->room.clearance, entry->room.proven ? "" : " (the best found within the search's limit)");
    else
        puts("  roomiest  no free space");
    if (entry->can_stand)
        printf("  stand     %.9g %.9g %.9g\n", entry->stand.x, entry->stand.y, entry->stand.z);
    else
        puts("  stand     nowhere");
}

static bool print_regions(bw_places *places, bw_region_kind kind, bool as_json, bw_error *error)
{
    const bw_leaf_hulls *cells = bw_places_leaf_hulls(places, error);
    if (!cells)
        return false;
    region_jobs jobs = {.standing = bw_places_standing(places)};
    for (uint32_t i = 0; i < cells->all.count; i++) {
        int32_t number = bw_leaf_region(&cells->bsp->leaves[cells->sorted[kind][i]->leaf], kind);
        if (number >= 0 &&
            (!jobs.summaries.count || jobs.summaries.items[jobs.summaries.count - 1].region.number != number))
            BW_PUSH(jobs.summaries, (summary){.region = bw_region_of(cells, kind, number)});
    }
    bw_parallel_for(2 * jobs.summaries.count, measure_region, &jobs);

    const char *word = kind == BW_AREA ? "area" : "cluster";
    json_t *list = as_json ? json_array() : NULL;
    for (uint32_t i = 0; i < jobs.summaries.count; i++) {
        if (as_json)
            json_array_append_new(list, summary_json(&jobs.summaries.items[i], word));
        else
            print_summary(&jobs.summaries.items[i], word);
    }
    if (as_json)
        bw_print_json(json_pack("{so}", kind == BW_AREA ? "areas" : "clusters", list));
    free(jobs.summaries.items);
    return true;
}

static void print_places(bw_places *places, bool as_json)
{
    json_t *list = as_json ? json_array() : NULL;
    for (bw_place place = {BW_PLACE_SPAWN, 0}; place.kind < BW_PLACE_KINDS; place.kind++) {
        for (place.number = 0; place.number < bw_place_count(places, place.kind); place.number++) {
            char *name = bw_place_name(places, place);
            if (as_json)
                json_array_append_new(list, json_pack("{ssss}", "name", name, "kind", bw_place_kind_names[place.kind]));
            else
                printf("%-9s %s\n", bw_place_kind_names[place.kind], name);
            free(name);
        }
    }
    if (as_json)
        bw_print_json(json_pack("{so}", "places", list));
}

static bool report_level(const bw_args *args, const bw_level *level, bw_error *error)
{
    bw_places *places = level->places;
    bool done = true, as_json = bw_args_has(args, "--json");
    if (bw_args_has(args, "--places"))
        print_places(places, as_json);
    else
        done = print_regions(places, bw_args_has(args, "--clusters") ? BW_CLUSTER : BW_AREA, as_json, error);
    return done || bw_fail_in(error, "%s", level->source);
}

static const struct query {
    const char *option;
    size_t point_count;
    void (*answer)(const bw_bsp *bsp, const bw_vec3 *points, bool as_json);
} questions[] = {{"--at", 1, print_point},
                 {"--in", 2, print_box},
                 {"--along", 2, print_line},
                 {"--clusters", 0, NULL},
                 {"--places", 0, NULL}};

static bool areas(const bw_args *args, bw_error *error)
{
    struct query asked = {0};
    for (size_t i = 0; i < BW_COUNT(questions); i++) {
        if (!bw_args_has(args, questions[i].option))
            continue;
        if (asked.option)
            return bw_fail(error, BW_USAGE, "give either %s or %s, not both", asked.option, questions[i].option);
        asked = questions[i];
    }
    bw_vec3 points[2];
    if (asked.answer && !read_points(args, asked.option, asked.point_count, points, error))
        return false;
    bw_level *level = bw_level_from_args(
        args, (bw_level_request){.map = args->operands.items[0], .with_collision = !asked.answer}, error);
    if (!level)
        return false;
    bw_print_notes(level->notes, &(uint32_t){0});
    if (asked.answer)
        asked.answer(&level->bsp, points, bw_args_has(args, "--json"));
    bool done = asked.answer || report_level(args, level, error);
    bw_level_close(level);
    return done;
}

static int run(const bw_args *args)
{
    bw_error error;
    return areas(args, &error) ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--at", "POINT", "the leaf, cluster and area at \"x y z\""},
    {"--in", "BOX", "the areas that \"x0 y0 z0 x1 y1 z1\" touches"},
    {"--along", "LINE", "the areas along \"x0 y0 z0 x1 y1 z1\", as fractions of it"},
    {"--clusters", NULL, "list clusters in place of areas"},
    {"--places", NULL, "list the spawn points, locations and items that --goto takes"},
    {0},
};

const bw_verb bw_verb_areas = {
    .name = "areas",
    .operands = "MAP",
    .summary = "list areas, their bounds and the best point in each",
    .details =
        "The roomiest point is the one farthest from any obstacle. `stand` is a player's origin on the ground.\n\n"
        "Examples:\n"
        "  bspwalk areas oa_dm3\n"
        "  bspwalk areas oa_dm3 --at \"1260 -952 15\" --json\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_game_options, bw_json_options},
    .run = run,
};
