/// `bench --traces`.
#pragma once

#include "app/args.h"

/// Loads the map, times the queries in the file that `--traces` names, and prints the fastest round.
bool bw_bench_traces(const bw_args *args, uint32_t rounds, bw_error *error);
