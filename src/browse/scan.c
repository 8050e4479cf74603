#include "browse/scan.h"

#include "base/cancel.h"

enum { SPARE_PREVIEWS = 256 }; // kept beyond those that are wanted, for scrolling back

// The thread ends when it has nothing to do, and bw_scan_update starts another when it has.
typedef struct bw_scan_worker {
    bw_thread *thread;
    atomic_bool cancel, finished, listed, changed;
    bw_mutex *mutex;
    bw_map_records found, wanted; ///< under the mutex

    // The thread's own.
    bw_map_finder finder;
    bw_map_reader reader;
    bool only_names;
    uint32_t described;

    uint64_t clock; ///< counts the calls of bw_scan_want
} scan_worker;

static bw_map_record *next_wanted(scan_worker *worker)
{
    bw_map_record *record = NULL;
    bw_mutex_lock(worker->mutex);
    for (uint32_t i = 0; !record && i < worker->wanted.count; i++)
        record = worker->wanted.items[i]->has_preview ? NULL : worker->wanted.items[i];
    bw_mutex_unlock(worker->mutex);
    return record;
}

static void describe(scan_worker *worker, bw_map_record *record)
{
    if (record->has_details)
        return;
    record->details = bw_read_map_details(&worker->reader, &record->map);
    record->has_details = true;
    worker->changed = true;
}

// Finding is quick, and changes what is on screen, so it has a longer turn than one file.
static void find_more(scan_worker *worker)
{
    enum { FILES_IN_A_TURN = 64 };
    bw_found_maps maps = {0};
    bool more = true;
    for (int i = 0; more && i < FILES_IN_A_TURN && !bw_cancelled(&worker->cancel); i++)
        more = bw_finder_step(&worker->finder, &maps);
    bw_mutex_lock(worker->mutex);
    for (uint32_t i = 0; i < maps.count; i++) {
        bw_map_record *record = BW_NEW(bw_map_record, 1);
        record->map = maps.items[i];
        BW_PUSH(worker->found, record);
    }
    bw_mutex_unlock(worker->mutex);
    free(maps.items);
    worker->listed = !more;
}

static void work(void *context)
{
    scan_worker *worker = context;
    while (!bw_cancelled(&worker->cancel)) {
        if (!worker->listed)
            find_more(worker);
        bw_map_record *record = next_wanted(worker);
        if (record) {
            describe(worker, record);
            record->preview = bw_read_map_preview(&worker->reader, &record->map);
            record->has_preview = true;
        } else if (worker->listed) {
            if (worker->only_names || worker->described == worker->found.count)
                break;
            describe(worker, worker->found.items[worker->described++]);
        }
    }
    worker->finished = true;
}

bw_map_scan *bw_scan_start(bw_map_finder finder, bw_map_reader reader, bool only_names)
{
    bw_map_scan *scan = BW_NEW(bw_map_scan, 1);
    scan_worker *worker = scan->worker = BW_NEW(scan_worker, 1);
    scan->notes = finder.notes = bw_notes_create();
    scan->busy = true;
    worker->mutex = bw_mutex_create();
    worker->finder = finder;
    worker->reader = reader;
    worker->only_names = only_names;
    worker->thread = bw_thread_start(work, worker);
    return scan;
}

bool bw_scan_update(bw_map_scan *scan)
{
    scan_worker *worker = scan->worker;
    // The flags are read before the results, so that none is missed.
    scan->busy = !worker->finished;
    scan->listed = worker->listed;
    uint32_t known = scan->records.count;
    bw_mutex_lock(worker->mutex);
    for (uint32_t i = known; i < worker->found.count; i++)
        BW_PUSH(scan->records, worker->found.items[i]);
    bw_mutex_unlock(worker->mutex);
    if (!scan->busy && next_wanted(worker)) {
        bw_thread_join(worker->thread);
        worker->finished = false;
        scan->busy = true;
        worker->thread = bw_thread_start(work, worker);
    }
    return atomic_exchange(&worker->changed, false) || scan->records.count > known;
}

static void drop_oldest_previews(bw_map_scan *scan, uint32_t most)
{
    for (uint32_t held = UINT32_MAX; held > most + 1;) {
        bw_map_record *oldest = NULL;
        held = 0;
        for (uint32_t i = 0; i < scan->records.count; i++) {
            bw_map_record *record = scan->records.items[i];
            if (record->has_preview && (!held++ || record->last_wanted < oldest->last_wanted))
                oldest = record;
        }
        if (oldest && held > most) {
            free(oldest->preview.pixels);
            oldest->preview = (bw_image){0};
            oldest->has_preview = false;
        }
    }
}

void bw_scan_want(bw_map_scan *scan, bw_map_record *const *records, uint32_t count)
{
    scan_worker *worker = scan->worker;
    worker->clock++;
    bw_mutex_lock(worker->mutex);
    worker->wanted.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        records[i]->last_wanted = worker->clock;
        scan->busy |= !records[i]->has_preview;
        BW_PUSH(worker->wanted, records[i]);
    }
    bw_mutex_unlock(worker->mutex);
    drop_oldest_previews(scan, count + SPARE_PREVIEWS);
}

void bw_scan_destroy(bw_map_scan *scan)
{
    if (!scan)
        return;
    scan_worker *worker = scan->worker;
    worker->cancel = true;
    bw_thread_join(worker->thread);
    for (uint32_t i = 0; i < worker->found.count; i++) {
        bw_found_map_free(&worker->found.items[i]->map);
        free(worker->found.items[i]->preview.pixels);
        free(worker->found.items[i]);
    }
    free(worker->found.items);
    free(worker->wanted.items);
    bw_finder_free(&worker->finder);
    bw_map_reader_free(&worker->reader);
    bw_mutex_destroy(worker->mutex);
    free(worker);
    bw_notes_destroy(scan->notes);
    free(scan->records.items);
    free(scan);
}
