/// One zip file, such as a pk3. libzip reads its directory, and libdeflate inflates its entries outside the lock.
#pragma once

#include "base/arena.h"
#include "base/os.h"
#include "base/thread.h"
#include "files/entry.h"

enum { BW_OPEN_ARCHIVES = 32 };

/// Lets any number of archives share a few file descriptors.
typedef struct {
    bw_mutex *mutex; ///< held during every call to libzip, once the archives are listed
    struct bw_archive *open[BW_OPEN_ARCHIVES];
    uint32_t next_slot; ///< slots are reused in rotation
} bw_archive_pool;

typedef struct bw_archive {
    const char *path, *disk_path; ///< they differ for an archive inside another
    bw_path_state state;          ///< when it was listed
    bw_bytes memory;              ///< the whole of an embedded archive, or of one inside another
    struct zip *zip;              ///< NULL while it has no descriptor
    FILE *stream;                 ///< where open files are locked: the file, during a read
    bw_archive_pool *pool;
    bw_entry *entries; ///< in directory order
    uint32_t entry_count;
    bw_arena arena;
} bw_archive;

/// Lists the archive, or gives NULL. Threads may do so at once, and it is then for the caller to keep the archive
/// open through bw_archive_pool_add, or to suspend it.
bw_archive *bw_archive_open(const char *path, bw_archive_pool *pool, bw_error *error);
/// Lists an entry of an open archive, and keeps it in memory. Its size is taken from `budget` even if it is
/// damaged, which bounds the work that many can cause.
bw_archive *bw_archive_open_inner(const bw_entry *entry, size_t *budget, bw_error *error);
/// Lists an archive that is compiled into the program.
bw_archive *bw_archive_open_embedded(const bw_embedded *file, bw_archive_pool *pool, bw_error *error);
void bw_archive_close(bw_archive *archive);

/// Closes the file descriptor until the next read.
void bw_archive_suspend(bw_archive *archive);
/// Counts an open archive against its pool; the one that has been there longest may be suspended.
void bw_archive_pool_add(bw_archive *archive);

/// Any thread may read. `cost` is set to the bytes that were read or inflated, even if they prove to be damaged.
bool bw_archive_read(const bw_entry *entry, size_t limit, bw_bytes *bytes, size_t *cost, bw_error *error);
