/// A list of maps that fills in on a worker thread. The worker does first what is on screen, then finds the other maps,
/// and then reads their details. One thread makes all these calls, and none of them waits for the disk but the last.
#pragma once

#include "base/thread.h"
#include "browse/details.h"

#include <stdatomic.h>

typedef struct {
    bw_found_map map;
    atomic_bool has_details, has_preview; ///< the worker owns each of the next two until its flag is set
    bw_map_details details;
    bw_image preview;
    uint64_t last_wanted;
} bw_map_record;

typedef BW_ARRAY(bw_map_record *) bw_map_records;

typedef struct {
    bw_map_records records; ///< in the order found, as of the last bw_scan_update
    bool listed;            ///< no more will be found
    bool busy;              ///< the worker has something to do
    bw_notes *notes;        ///< what could not be read
    struct bw_scan_worker *worker;
} bw_map_scan;

/// Takes over `finder` and `reader`. With `only_names`, nothing is read but what bw_scan_want asks for.
bw_map_scan *bw_scan_start(bw_map_finder finder, bw_map_reader reader, bool only_names);
/// Takes in the worker's results. True if there are new records or details.
bool bw_scan_update(bw_map_scan *scan);
/// Says which records need their previews now. Those of others may be freed.
void bw_scan_want(bw_map_scan *scan, bw_map_record *const *records, uint32_t count);
/// Cancels the worker, and waits for the one file that it is reading. NULL is ignored.
void bw_scan_destroy(bw_map_scan *scan);
