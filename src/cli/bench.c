// bspwalk bench: times frames or traces.
#include "base/os.h"
#include "cli/offscreen.h"
#include "cli/trace_queries.h"
#include "cli/verb.h"
#include "render/gl.h"

enum { MAX_ROUNDS = 100000, MAX_FRAMES = 1 << 24 };

typedef struct {
    double *milliseconds; ///< for each frame
    uint32_t frame_count;
    double total_milliseconds, faces, triangles, hidden, draw_calls;
    uint32_t faces_total;
} timings;

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void time_round(bw_offscreen *offscreen, timings *times)
{
    for (uint32_t view = 0; view < bw_offscreen_view_count(offscreen); view++) {
        double start = bw_os_seconds();
        bw_frame_stats stats = bw_offscreen_draw(offscreen, view);
        glFinish();
        double milliseconds = 1000 * (bw_os_seconds() - start);
        times->milliseconds[times->frame_count++] = milliseconds;
        times->total_milliseconds += milliseconds;
        times->faces += stats.faces_drawn;
        times->triangles += stats.triangles_drawn;
        times->hidden += stats.triangles_hidden;
        times->draw_calls += stats.draw_calls;
        times->faces_total = stats.faces_total;
    }
}

static void print_timings(timings *times, bool as_json)
{
    uint32_t count = times->frame_count;
    double *sorted = times->milliseconds;
    bw_sort(sorted, count, sizeof *sorted, compare_doubles);
    double mean = times->total_milliseconds / count, median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    double p99 = sorted[(uint32_t)ceil(0.99 * count) - 1];
    const char *driver = (const char *)glGetString(GL_RENDERER);
    if (as_json)
        bw_print_json(json_pack("{s{sfsfsfsf}sfsIsfsfsfso}", "frame_ms", "mean", mean, "median", median, "p99", p99,
                                "max", sorted[count - 1], "faces_drawn", times->faces / count, "faces_total",
                                (json_int_t)times->faces_total, "triangles_drawn", times->triangles / count,
                                "triangles_hidden", times->hidden / count, "draw_calls", times->draw_calls / count,
                                "renderer", bw_json_text(driver)));
    else
        printf("%u frames on %s\nframe      mean %.3f ms, median %.3f, p99 %.3f\nfaces      %.0f of %u\ntriangles  "
               "%.0f\ndraw calls %.1f\nhidden     %.0f of the triangles\n",
               count, driver, mean, median, p99, times->faces / count, times->faces_total, times->triangles / count,
               times->draw_calls / count, times->hidden / count);
}

// Draws every view, or with `cold_seconds` only the first, as for a player who stands there so long.
static void warm_up(bw_offscreen *offscreen, double cold_seconds)
{
    for (uint32_t view = 0; view < (cold_seconds < 0 ? bw_offscreen_view_count(offscreen) : 1); view++)
        bw_offscreen_draw(offscreen, view);
    glFinish();
    for (double end = bw_os_seconds() + cold_seconds; bw_os_seconds() < end; glFinish())
        bw_offscreen_draw(offscreen, 0);
}

static bool time_frames(bw_offscreen *offscreen, const bw_args *args, uint32_t rounds, bw_error *error)
{
    const char *map = args->operands.items[0];
    double cold_seconds = -1;
    if (!bw_offscreen_init(offscreen, args, error) || !bw_args_number(args, "--cold", 0, 60, &cold_seconds, error) ||
        !bw_map_list_add(offscreen->maps, map, error))
        return false;
    if (bw_map_list_count(offscreen->maps) > 1)
        return bw_fail(error, BW_USAGE, "%s: holds several maps; name one, as in FILE.pk3:NAME", map);
    if ((uint64_t)rounds * bw_offscreen_view_count(offscreen) > MAX_FRAMES)
        return bw_fail(error, BW_USAGE, "that is more than %d frames; ask for fewer rounds", MAX_FRAMES);
    if (!bw_offscreen_open_map(offscreen, 0, error))
        return false;
    bw_renderer_finish_loading(offscreen->map.renderer);
    warm_up(offscreen, cold_seconds);

    timings times = {.milliseconds = BW_NEW(double, (size_t)rounds *bw_offscreen_view_count(offscreen))};
    do
        time_round(offscreen, &times);
    while (--rounds);
    print_timings(&times, bw_args_has(args, "--json"));
    free(times.milliseconds);
    return true;
}

static double time_trace_round(const bw_collision *world, const bw_trace_queries *queries, uint32_t *hits)
{
    double start = bw_os_seconds();
    *hits = 0;
    for (uint32_t i = 0; i < queries->count; i++) {
        const bw_trace_query *query = &queries->items[i];
        *hits += bw_trace(world, query->shape, query->from, query->to, BW_MASK_PLAYER).fraction < 1;
    }
    return bw_os_seconds() - start;
}

static void print_trace_timings(const bw_collision *world, const bw_trace_queries *queries, uint32_t rounds,
                                bool as_json)
{
    uint32_t hits;
    double fastest = time_trace_round(world, queries, &hits);
    for (uint32_t round = 1; round < rounds; round++)
        fastest = fmin(fastest, time_trace_round(world, queries, &hits));
    if (as_json)
        bw_print_json(json_pack("{sfsIsI}", "trace_seconds", fastest, "traces", (json_int_t)queries->count, "hits",
                                (json_int_t)hits));
    else
        printf("%u traces, of which %u hit, in %.6f s: %.0f ns each\n", queries->count, hits, fastest,
               fastest * 1e9 / BW_MAX(queries->count, 1));
}

static bool time_traces(const bw_args *args, uint32_t rounds, bw_error *error)
{
    bw_level *level =
        bw_level_from_args(args, (bw_level_request){.map = args->operands.items[0], .with_collision = true}, error);
    if (!level)
        return false;
    bw_trace_queries queries = {0};
    bool read = bw_read_trace_queries(bw_args_value(args, "--traces"), &queries, error);
    if (read)
        print_trace_timings(level->collision, &queries, rounds, bw_args_has(args, "--json"));
    free(queries.items);
    bw_level_close(level);
    return read;
}

static bool bench(const bw_args *args, bw_error *error)
{
    uint32_t rounds = 3;
    if (!bw_args_count(args, "--rounds", 1, MAX_ROUNDS, &rounds, error))
        return false;
    if (bw_args_has(args, "--traces") && bw_args_has(args, "--views"))
        return bw_fail(error, BW_USAGE, "give either --views or --traces, not both");
    if (bw_args_has(args, "--traces"))
        return time_traces(args, rounds, error);
    bw_offscreen offscreen;
    bool done = time_frames(&offscreen, args, rounds, error);
    bw_offscreen_close(&offscreen);
    return done;
}

static int run(const bw_args *args)
{
    bw_error error;
    return bench(args, &error) ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--views", "FILE", "time a frame for each line: x y z pitch yaw [time]"},
    {"--traces", "FILE", "time these queries instead, written as for `trace`"},
    {"--cold", "SECONDS", "draw only the first view beforehand, for this long, so that compiling is timed too"},
    {"--rounds", "N", "how many times over (3)"},
    {0},
};

const bw_verb bw_verb_bench = {
    .name = "bench",
    .operands = "MAP",
    .summary = "time frames or traces",
    .details = "Frames are timed from culling to glFinish, after all loading and one unmeasured round.\n"
               "Traces run on one thread, and the fastest round is given.\n\n"
               "Examples:\n"
               "  bspwalk bench oa_dm1 --views views.txt --rounds 5 --json\n"
               "  bspwalk bench oa_dm1 --traces queries.txt\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_view_options, bw_game_options, bw_json_options},
    .run = run,
};
