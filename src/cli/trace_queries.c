#include "cli/trace_queries.h"

enum { SHAPE_WORD = 6 };
typedef enum { RAY, SPHERE, BOX, SHAPE_COUNT } shape_kind;

static const struct {
    const char *name;
    uint32_t number_count;
} shapes[] = {[RAY] = {"ray", 0}, [SPHERE] = {"sphere", 1}, [BOX] = {"box", 6}};

static bw_vec3 vector_of(const double *numbers)
{
    return (bw_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

bool bw_read_trace_query(const bw_lines *lines, bw_trace_query *query, bw_error *error)
{
    shape_kind kind = RAY;
    while (kind < SHAPE_COUNT && (lines->count != SHAPE_WORD + 1 + shapes[kind].number_count ||
                                  !bw_text_is(lines->words[SHAPE_WORD], shapes[kind].name)))
        kind++;
    if (kind == SHAPE_COUNT)
        return bw_lines_expected(
            lines, "x0 y0 z0 x1 y1 z1, then `ray`, `sphere RADIUS` or `box MINX MINY MINZ MAXX MAXY MAXZ`", error);
    double ends[SHAPE_WORD], sizes[6] = {0};
    if (!bw_lines_numbers(lines, 0, SHAPE_WORD, ends, error) ||
        !bw_lines_numbers(lines, SHAPE_WORD + 1, shapes[kind].number_count, sizes, error))
        return false;
    *query = (bw_trace_query){.from = vector_of(ends), .to = vector_of(ends + 3)};
    if (kind == SPHERE) {
        query->shape.radius = (float)sizes[0];
        return sizes[0] >= 0 || bw_lines_expected(lines, "a radius of 0 or more", error);
    }
    query->shape.box = (bw_bounds){vector_of(sizes), vector_of(sizes + 3)};
    return (sizes[0] <= sizes[3] && sizes[1] <= sizes[4] && sizes[2] <= sizes[5]) ||
           bw_lines_expected(lines, "a box whose minimum is not above its maximum", error);
}

bool bw_read_trace_queries(const char *path, bw_trace_queries *queries, bw_error *error)
{
    bw_lines lines;
    bool fine = bw_lines_open(&lines, path, error);
    while (fine && bw_lines_next(&lines)) {
        bw_trace_query query;
        fine = bw_read_trace_query(&lines, &query, error);
        if (fine)
            BW_PUSH(*queries, query);
    }
    bw_lines_close(&lines);
    return fine;
}
