#include "browse/cache.h"

// Raise it when the record or the look of a plan changes.
enum { CACHE_VERSION = 1 };

typedef struct {
    uint64_t checksum; ///< of the details and the state of the map's file
    bw_map_details details;
} cache_record;

// FNV-1a.
static uint64_t hash_more(uint64_t hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(1099511628211);
    return hash;
}

static uint64_t hash_of(const void *data, size_t size)
{
    return hash_more(UINT64_C(14695981039346656037), data, size);
}

static uint64_t checksum_of(bw_path_state state, const bw_map_details *details)
{
    const uint64_t stamp[] = {state.size, (uint64_t)state.changed_nanoseconds};
    return hash_more(hash_of(stamp, sizeof stamp), details, sizeof *details);
}

static char *entry_path(const char *folder, const bw_found_map *map, const char *extension)
{
    return bw_format("%s/%016llx.%s", folder, (unsigned long long)hash_of(map->source, strlen(map->source)), extension);
}

static bool read_entry(const char *folder, const bw_found_map *map, const char *extension, bw_bytes *bytes)
{
    enum { LARGEST = 8 * BW_PREVIEW_WIDTH * BW_PREVIEW_HEIGHT };
    char *path = folder ? entry_path(folder, map, extension) : NULL;
    bool read = path && bw_os_stat(path).kind == BW_PATH_FILE && bw_os_read(path, LARGEST, bytes, NULL);
    free(path);
    return read;
}

char *bw_thumbnail_folder(void)
{
    char *cache = bw_os_user_folder(BW_FOLDER_CACHE);
    char *folder = cache ? bw_format("%s/bspwalk/thumbnails-%d", cache, CACHE_VERSION) : NULL;
    free(cache);
    return folder;
}

bool bw_cache_read_details(const char *folder, const bw_found_map *map, bw_map_details *details)
{
    bw_bytes bytes;
    if (!read_entry(folder, map, "details", &bytes))
        return false;
    cache_record record = {0};
    memcpy(&record, bytes.data, BW_MIN(bytes.size, sizeof record));
    free(bytes.data);
    if (bytes.size != sizeof record || record.checksum != checksum_of(bw_os_stat(map->path), &record.details))
        return false;
    *details = record.details;
    details->title[sizeof details->title - 1] = details->author[sizeof details->author - 1] = '\0';
    details->game[sizeof details->game - 1] = details->modes[sizeof details->modes - 1] = '\0';
    details->problem[0] = '\0';
    return true;
}

void bw_cache_write_details(const char *folder, const bw_found_map *map, bw_path_state state,
                            const bw_map_details *details)
{
    if (!folder || !bw_os_make_folder(folder, NULL))
        return;
    char *path = entry_path(folder, map, "details"), *plan = entry_path(folder, map, "png");
    cache_record record = {checksum_of(state, details), *details};
    bw_os_remove(plan);
    bw_os_write(path, &record, sizeof record, NULL);
    free(plan);
    free(path);
}

bool bw_cache_read_plan(const char *folder, const bw_found_map *map, bw_image *plan)
{
    bw_bytes bytes;
    if (!read_entry(folder, map, "png", &bytes))
        return false;
    bool read = bw_image_decode(bytes, false, plan, NULL);
    free(bytes.data);
    if (read && plan->width == BW_PREVIEW_WIDTH && plan->height == BW_PREVIEW_HEIGHT)
        return true;
    free(plan->pixels);
    *plan = (bw_image){0};
    return false;
}

void bw_cache_write_plan(const char *folder, const bw_found_map *map, bw_image plan)
{
    char *path = folder ? entry_path(folder, map, "png") : NULL;
    if (path)
        bw_png_save(path, plan.pixels, plan.width, plan.height, 4, NULL);
    free(path);
}
