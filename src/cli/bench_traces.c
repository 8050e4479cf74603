#include "cli/bench_traces.h"

#include "base/os.h"
#include "cli/trace_queries.h"
#include "cli/verb.h"

static double time_round(const bw_collision *world, const bw_queries *queries, uint32_t *hits)
{
    double start = bw_os_seconds();
    *hits = 0;
    for (uint32_t i = 0; i < queries->count; i++) {
        const bw_query *query = &queries->items[i];
        *hits += bw_trace(world, query->shape, query->from, query->to, BW_MASK_PLAYER).fraction < 1;
    }
    return bw_os_seconds() - start;
}

static void report(const bw_collision *world, const bw_queries *queries, uint32_t rounds, bool as_json)
{
    uint32_t hits;
    double fastest = time_round(world, queries, &hits);
    for (uint32_t round = 1; round < rounds; round++)
        fastest = fmin(fastest, time_round(world, queries, &hits));
    if (as_json)
        bw_print_json(json_pack("{sfsIsI}", "trace_seconds", fastest, "traces", (json_int_t)queries->count, "hits",
                                (json_int_t)hits));
    else
        printf("%u traces, of which %u hit, in %.6f s: %.0f ns each\n", queries->count, hits, fastest,
               fastest * 1e9 / BW_MAX(queries->count, 1));
}

bool bw_bench_traces(const bw_args *args, uint32_t rounds, bw_error *error)
{
    bw_level *level =
        bw_load_level(args, (bw_level_request){.map = args->operands.items[0], .with_collision = true}, error);
    if (!level)
        return false;
    bw_queries queries = {0};
    bool read = bw_read_queries(bw_args_value(args, "--traces"), &queries, error);
    if (read)
        report(level->collision, &queries, rounds, bw_args_has(args, "--json"));
    free(queries.items);
    bw_level_close(level);
    return read;
}
