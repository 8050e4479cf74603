/// Trace queries, one to a line: `x0 y0 z0 x1 y1 z1 SHAPE`.
#pragma once

#include "app/lines.h"
#include "collision/collision.h"

typedef struct {
    bw_vec3 from, to;
    bw_shape shape;
} bw_trace_query;

typedef BW_ARRAY(bw_trace_query) bw_trace_queries;

/// Reads the current line.
bool bw_read_trace_query(const bw_lines *lines, bw_trace_query *query, bw_error *error);

/// A NULL path means standard input. Free the `items`, after a failure too.
bool bw_read_trace_queries(const char *path, bw_trace_queries *queries, bw_error *error);
