#include "cli/trace_queries.h"
#include "cli/verb.h"

typedef struct {
    bw_obstacles obstacles;
    bool slides;
} tracer;

static bool answer(void *context, const bw_lines *lines, bw_error *error)
{
    const tracer *with = context;
    bw_trace_query query;
    if (!bw_read_trace_query(lines, &query, error))
        return false;
    bw_hit hit =
        (with->slides ? bw_trace_sliding : bw_trace_obstacles)(&with->obstacles, query.shape, query.from, query.to);
    bw_vec3 normal = bw_add(hit.normal, (bw_vec3){0}); // which turns -0 into 0
    printf("%.7f %.4f %.4f %.4f %.6f %.6f %.6f %d %d\n", hit.fraction, hit.end.x, hit.end.y, hit.end.z, normal.x,
           normal.y, normal.z, hit.start_solid, hit.all_solid);
    return true;
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_level *level =
        bw_level_from_args(args, (bw_level_request){.map = args->operands.items[0], .with_collision = true}, &error);
    if (!level)
        return bw_report(&error);
    tracer with = {{.world = level->collision, .mask = BW_MASK_PLAYER}, bw_args_has(args, "--slide")};
    bool read = bw_lines_answer(answer, &with, &error);
    bw_level_close(level);
    return read ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--slide", NULL, "continue along what is hit, and up steps of 18 units"},
    {"--plain", NULL, "trace by the textbook tree walk, which is slower"},
    {0},
};

const bw_verb bw_verb_trace = {
    .name = "trace",
    .operands = "MAP < queries",
    .summary = "sweep rays, spheres and boxes",
    .details = "Each line of input is `x0 y0 z0 x1 y1 z1 SHAPE`, where SHAPE is `ray`, `sphere RADIUS` or\n"
               "`box MINX MINY MINZ MAXX MAXY MAXZ`. It is swept against the world's solid and player-clip\n"
               "brushes and patches, and answered with `fraction x y z nx ny nz start_solid all_solid`.\n"
               "\n"
               "Examples:\n"
               "  echo '280 1416 -94 280 1416 -500 ray' | bspwalk trace oa_dm1\n"
               "  echo '280 1416 -94 0 1500 -94 sphere 16' | bspwalk trace oa_dm1 --slide\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_game_options},
    .run = run,
};
