/// From a .map's source to a lit IBSP 46 map, in memory.
#pragma once

#include "base/cancel.h"
#include "bsp/bsp.h"
#include "compile/source_map.h"
#include "material/material.h"

/// What the user may choose.
typedef struct {
    bool fast;      ///< coarser visibility and light
    bool unlit;     ///< leave every vertex white, with no lightmaps and no grid
    uint32_t tries; ///< trees to build from random orders; 0 for one by the heuristic
    uint64_t seed;
    bool stop_at_leak; ///< rather than make a map with its outside left in
    bool with_portal_file;
    /// May be NULL. Only the calling thread calls it.
    void (*progress)(void *context, const char *label, uint32_t done, uint32_t total);
    void *progress_context;
    const atomic_bool *cancel; ///< may be NULL
} bw_compile_settings;

typedef struct {
    const char *name; ///< the source file's, for warnings
    bw_files *files;
    bw_materials *materials;
    bw_notes *notes; ///< may be NULL
    bw_compile_settings settings;
} bw_compile_options;

/// A line from an entity to the void. It has no points if the map is sealed.
typedef struct {
    bw_vec3 *points;
    uint32_t count;
} bw_leak;

typedef struct {
    bw_bytes file;     ///< the .bsp; empty if the compile stopped at a leak
    bw_leak leak;      ///< `notes` gets a "leak" error too, which names the entity
    char *portal_file; ///< PRT1 text, if it was asked for and the map is sealed
    bw_source_map sources;
} bw_compiled;

/// The result is the same on any number of threads. It fails only if the map is empty or past a limit, or if it is
/// cancelled; the error does not name the file, and `result` is then empty.
bool bw_compile(const bw_map_file *source, const bw_compile_options *options, bw_compiled *result, bw_error *error);
void bw_compiled_free(bw_compiled *result);

/// The text of a .lin file. Free it.
char *bw_leak_file(bw_leak leak);
