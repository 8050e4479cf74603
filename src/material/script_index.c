#include "material/script_index.h"

#include "base/limits.h"
#include "base/string_map.h"
#include "base/thread.h"
#include "files/index.h"

#include <stdatomic.h>

typedef struct {
    bw_indexed_definition definition;
    uint32_t overridden; ///< the next definition of this name, or BW_NONE
} chain_link;

typedef struct bw_mount_scripts {
    BW_ARRAY(bw_script) scripts;
    BW_ARRAY(const bw_script *) unread;
    BW_ARRAY(chain_link) links;
    bw_string_map winners;       ///< into `links`
    bw_string_map commented_out; ///< names that an unclosed comment hides, into `scripts`
    size_t bytes;
} mount_scripts;

typedef struct {
    bw_files *files;
    mount_scripts *mount;
    atomic_size_t bytes; ///< with those of the mounts before it
} script_reader;

bw_text bw_strip_leading_slash(bw_text name)
{
    while (bw_text_starts(name, "/") || bw_text_starts(name, "./"))
        name = (bw_text){name.start + 1, name.length - 1};
    return name;
}

static void read_script(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    script_reader *reader = context;
    bw_script *to = &reader->mount->scripts.items[index];
    if (atomic_load(&reader->bytes) > BW_LIMIT_TEXT_BYTES) {
        to->failure = bw_format("the shader scripts pass the limit of %zu MiB in all; the rest are left out",
                                BW_LIMIT_TEXT_BYTES >> 20);
        return;
    }
    bw_error error;
    if (!bw_files_read(reader->files, to->file, BW_LIMIT_SCRIPT_BYTES, &to->bytes, &error)) {
        to->failure = bw_format("%s", error.message);
        return;
    }
    bw_decode_text(&to->bytes);
    to->outline = bw_script_split(bw_text_of_bytes(to->bytes));
    if (to->outline.unclosed_comment_line)
        to->commented_out = bw_script_split(to->outline.unclosed_comment);
    // The index of many tiny definitions is far larger than their text.
    size_t index_bytes = ((size_t)to->outline.entries.count + to->commented_out.entries.count) *
                         (sizeof(bw_script_entry) + sizeof(chain_link));
    atomic_fetch_add(&reader->bytes, to->bytes.size + index_bytes);
}

// In Quake III the last script wins, and within a script the first definition; in Qfusion, the last. Each one added
// here overrides the one before.
static void index_script(mount_scripts *mount, const bw_script *from, bool last_wins)
{
    if (from->failure)
        BW_PUSH(mount->unread, from);
    for (uint32_t i = 0; i < from->commented_out.entries.count; i++)
        *bw_string_map_slot(&mount->commented_out, from->commented_out.entries.items[i].name) =
            (uint32_t)(from - mount->scripts.items);
    for (uint32_t i = 0, count = from->outline.entries.count; i < count; i++) {
        const bw_script_entry *entry = &from->outline.entries.items[last_wins ? i : count - 1 - i];
        uint32_t *winner = bw_string_map_slot(&mount->winners, bw_strip_leading_slash(entry->name));
        BW_PUSH(mount->links, (chain_link){{from, entry}, *winner});
        *winner = mount->links.count - 1;
    }
}

// `context` points to the bytes that earlier mounts take.
static void *read_mount(bw_files *files, bw_file_list list, void *context)
{
    const bw_profile *profile = bw_files_profile(files);
    mount_scripts *mount = BW_NEW(mount_scripts, 1);
    for (uint32_t i = 0; i < list.count; i++)
        if (bw_text_is(bw_path_folder(bw_text_of(list.items[i]->name)), profile->files.scripts))
            BW_PUSH(mount->scripts, (bw_script){.file = list.items[i]});
    const size_t *earlier = context;
    script_reader reader = {files, mount, *earlier};
    bw_parallel_for(mount->scripts.count, read_script, &reader);
    mount->bytes = reader.bytes - *earlier;
    for (uint32_t i = 0; i < mount->scripts.count; i++)
        index_script(mount, &mount->scripts.items[i], profile->dialects & BW_DIALECT_QFUSION);
    return mount;
}

static void destroy_mount(void *index)
{
    mount_scripts *mount = index;
    for (uint32_t i = 0; i < mount->scripts.count; i++) {
        bw_script *each = &mount->scripts.items[i];
        free(each->bytes.data);
        free(each->outline.entries.items);
        free(each->commented_out.entries.items);
        free(each->failure);
    }
    free(mount->scripts.items);
    free(mount->unread.items);
    free(mount->links.items);
    bw_string_map_free(&mount->winners);
    bw_string_map_free(&mount->commented_out);
    free(mount);
}

bw_script_index bw_script_index_create(bw_files *files)
{
    // Qfusion's order needs an index of its own.
    static const bw_index_kind kinds[] = {{".shader", read_mount, destroy_mount},
                                          {".shader", read_mount, destroy_mount}};
    const bw_profile *profile = bw_files_profile(files);
    const bw_index_kind *kind = &kinds[(profile->dialects & BW_DIALECT_QFUSION) != 0];
    bw_script_index index = {.files = files};
    size_t bytes = 0;
    for (uint32_t i = 0; i < bw_files_mount_count(files); i++) {
        const mount_scripts *mount = bw_files_index(files, i, kind, profile->files.scripts, &bytes);
        bytes += mount->bytes;
        if (mount->scripts.count)
            BW_PUSH(index.mounts, mount);
    }
    return index;
}

// Adds them to `all`; or if that is NULL, returns the first.
static bw_indexed_definition find_definitions(const bw_script_index *index, bw_text name, bw_definition_list *all)
{
    for (uint32_t i = index->mounts.count; i--;) {
        const mount_scripts *mount = index->mounts.items[i];
        uint32_t at = bw_string_map_find(&mount->winners, bw_strip_leading_slash(name));
        for (; at != BW_NONE; at = mount->links.items[at].overridden) {
            bw_indexed_definition found = mount->links.items[at].definition;
            if (bw_file_is_hidden(index->files, found.script->file))
                continue;
            if (!all)
                return found;
            BW_PUSH(*all, found);
        }
    }
    return (bw_indexed_definition){0};
}

bw_indexed_definition bw_winning_definition(const bw_script_index *index, bw_text name)
{
    return find_definitions(index, name, NULL);
}

bw_definition_list bw_definitions_named(const bw_script_index *index, bw_text name)
{
    bw_definition_list all = {0};
    find_definitions(index, name, &all);
    return all;
}

bw_definition_list bw_all_definitions(const bw_script_index *index)
{
    bw_definition_list all = {0};
    for (uint32_t i = 0; i < index->mounts.count; i++) {
        const mount_scripts *mount = index->mounts.items[i];
        for (uint32_t k = 0; k < mount->links.count; k++)
            if (!bw_file_is_hidden(index->files, mount->links.items[k].definition.script->file))
                BW_PUSH(all, mount->links.items[k].definition);
    }
    return all;
}

const bw_script *bw_script_hiding(const bw_script_index *index, bw_text name)
{
    for (uint32_t i = index->mounts.count; i--;) {
        const mount_scripts *mount = index->mounts.items[i];
        uint32_t at = bw_string_map_find(&mount->commented_out, name);
        if (at != BW_NONE && !bw_file_is_hidden(index->files, mount->scripts.items[at].file))
            return &mount->scripts.items[at];
    }
    return NULL;
}

void bw_report_unread_scripts(const bw_script_index *index, bw_notes *notes)
{
    for (uint32_t i = 0; i < index->mounts.count; i++) {
        for (uint32_t k = 0; k < index->mounts.items[i]->unread.count; k++) {
            const bw_script *script = index->mounts.items[i]->unread.items[k];
            if (!bw_file_is_hidden(index->files, script->file))
                bw_notes_add(notes, BW_WARNING, "broken-script", script->file->name, "%s", script->failure);
        }
    }
}
