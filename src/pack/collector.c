// Sorts each file that a map uses into one of three lists: packed, stock or missing.
#include "pack/collector.h"

#include "base/limits.h"

const char *bw_release_format(bw_release *release, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = bw_format_list(format, arguments);
    va_end(arguments);
    const char *kept = bw_arena_text(&release->arena, bw_text_of(text));
    free(text);
    return kept;
}

const char *bw_release_describe(bw_release *release, const bw_file *file)
{
    char *path = bw_file_describe(file);
    const char *kept = bw_arena_text(&release->arena, bw_text_of(path));
    free(path);
    return kept;
}

bool bw_first_visit(bw_string_map *set, const char *name)
{
    uint32_t *slot = bw_string_map_slot(set, bw_text_of(name));
    bool is_new = *slot == BW_NONE;
    *slot = 0;
    return is_new;
}

bool bw_collector_stopped(bw_collector *collector)
{
    if (!collector->error.status && bw_cancelled(collector->level->cancel))
        bw_error_set(&collector->error, BW_IO, "%s: packing was cancelled", collector->level->name);
    return collector->error.status != BW_OK;
}

bool bw_collector_read(bw_collector *collector, const bw_file *file, bw_bytes *bytes)
{
    *bytes = (bw_bytes){0};
    return !bw_collector_stopped(collector) &&
           bw_files_read(collector->level->files, file, BW_LIMIT_FILE_BYTES, bytes, &collector->error);
}

void bw_collect_bytes(bw_collector *collector, const char *path, const char *from, bw_bytes bytes)
{
    if (!bw_first_visit(&collector->packed, path)) {
        free(bytes.data);
        return;
    }
    BW_PUSH(collector->release->files, (bw_release_file){path, from, bytes});
    collector->bytes += bytes.size;
    if (collector->bytes > BW_LIMIT_RELEASE_BYTES && !collector->error.status)
        bw_error_set(&collector->error, BW_LIMIT, "%s: its files pass the limit of %zu MiB for a release",
                     collector->level->name, BW_LIMIT_RELEASE_BYTES >> 20);
}

void bw_collect_stock(bw_collector *collector, const bw_file *file)
{
    bw_release *release = collector->release;
    if (bw_first_visit(&collector->stock, file->name))
        BW_PUSH(release->stock, (bw_release_file){file->name, .from = bw_release_describe(release, file)});
}

void bw_collect_missing(bw_collector *collector, const char *name, const char *user, bool essential)
{
    if (essential && !collector->release->lacks)
        collector->release->lacks = name;
    if (bw_first_visit(&collector->missing, name))
        BW_PUSH(collector->release->missing, (bw_release_file){name, .from = user});
}

// Which of the two wins depends on the order of the archives' names, and holds for every map.
void bw_warn_of_override(bw_collector *collector, const char *kind, const char *name, const bw_file *stock)
{
    bw_notes_add(collector->release->notes, BW_WARNING, "overrides-stock", name,
                 "the %s %s differs from the game's (%.*s:%s), and one will override the other in every map; rename it",
                 kind, name, BW_TEXT_ARGS(bw_path_base(bw_text_of(stock->pack))), stock->name);
}

static bool has_contents(bw_collector *collector, const bw_file *stock, bw_bytes wanted)
{
    bw_bytes bytes;
    bool same = bw_files_read(collector->release->base_game, stock, wanted.size, &bytes, NULL) &&
                bytes.size == wanted.size && memcmp(bytes.data, wanted.data, bytes.size) == 0;
    free(bytes.data);
    return same;
}

bool bw_collect_file(bw_collector *collector, const bw_file *file)
{
    if (!file || bw_string_map_find(&collector->stock, bw_text_of(file->name)) != BW_NONE)
        return false;
    if (bw_string_map_find(&collector->packed, bw_text_of(file->name)) != BW_NONE)
        return true;
    const bw_file *stock = bw_files_find(collector->release->base_game, file->name);
    bw_bytes bytes = {0};
    bool is_stock = stock && stock->loose == file->loose && strcmp(stock->pack, file->pack) == 0;
    if (!is_stock && !bw_collector_read(collector, file, &bytes))
        return false;
    if (is_stock || (stock && has_contents(collector, stock, bytes))) {
        free(bytes.data);
        bw_collect_stock(collector, stock);
        return false;
    }
    if (stock)
        bw_warn_of_override(collector, "file", file->name, stock);
    bw_collect_bytes(collector, file->name, bw_release_describe(collector->release, file), bytes);
    return true;
}

void bw_collect_script(bw_collector *collector, const char *folder, const char *extension, const char *from,
                       bw_text text)
{
    bw_release *release = collector->release;
    const char *path = bw_release_format(release, "%s/%s.%s", folder, collector->bare_name, extension);
    for (uint32_t number = 2; bw_files_find(release->base_game, path); number++)
        path = bw_release_format(release, "%s/%s_%u.%s", folder, collector->bare_name, number, extension);
    // Lines end with LF, however an editor saved them.
    bw_bytes bytes = {bw_alloc(text.length + 1, 1), 0};
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] != '\n' || !i || text.start[i - 1] != '\r')
            bytes.data[bytes.size++] = (uint8_t)(text.start[i] == '\r' ? '\n' : text.start[i]);
    bw_collect_bytes(collector, path, from, bytes);
}
