// Symbolic links inside archives, with which Xonotic and Unvanquished store equal files once. A target is only ever a
// name on the search path, and never a path on disk.
#include "base/limits.h"
#include "files/archive.h"

// `target` as seen from the folder of `link`. NULL if it is absolute, or climbs above the root. Free it.
static char *target_name(const char *link, bw_text target)
{
    if (bw_text_starts(target, "/") || memchr(target.start, '\0', target.length))
        return NULL;
    char *name = bw_format("%s/%s", link, target.start);
    size_t length = bw_path_folder(bw_text_of(link)).length;
    for (const char *part = target.start; *part;) {
        bw_text word = {part, strcspn(part, "/\\")};
        part += word.length + (part[word.length] != '\0');
        if (bw_text_is(word, "..")) {
            if (!length) {
                free(name);
                return NULL;
            }
            length = bw_path_folder((bw_text){name, length}).length;
        } else if (word.length && !bw_text_is(word, ".")) {
            if (length)
                name[length++] = '/';
            memcpy(name + length, word.start, word.length);
            length += word.length;
        }
    }
    name[length] = '\0';
    return name;
}

// The copy in the link's own archive is the one that it was made from, so it is preferred.
static const bw_file *find_target(bw_files *files, const bw_file *link, const char *name)
{
    const bw_file *winner = bw_files_find(files, name);
    for (const bw_file *copy = winner; copy; copy = bw_files_overridden_by(files, copy))
        if (strcmp(copy->pack, link->pack) == 0)
            return copy;
    return winner;
}

static const bw_file *follow_link(bw_files *files, const bw_file *link, bw_error *error)
{
    bw_bytes text;
    size_t cost;
    if (!bw_archive_read(bw_entry_of(link), BW_LIMIT_LINK_BYTES, &text, &cost, error))
        return NULL;
    char *name = target_name(link->name, bw_text_of_bytes(text));
    const bw_file *target = name ? find_target(files, link, name) : NULL;
    if (!target)
        bw_error_set(error, name ? BW_NOT_FOUND : BW_CORRUPT, "%s:%s: a link to \"%.200s\", which %s", link->pack,
                     link->name, (const char *)text.data, name ? "is missing" : "is outside the search path");
    free(name);
    free(text.data);
    return target;
}

const bw_file *bw_files_follow_links(bw_files *files, const bw_file *file, bw_error *error)
{
    const bw_file *at = file;
    for (uint32_t links = 0; at && bw_entry_of(at)->is_link; links++) {
        if (links == BW_LIMIT_LINK_CHAIN) {
            bw_error_set(error, BW_LIMIT, "%s:%s: its links form a loop, or a chain of more than %d", file->pack,
                         file->name, BW_LIMIT_LINK_CHAIN);
            return NULL;
        }
        at = follow_link(files, at, error);
    }
    return at;
}
