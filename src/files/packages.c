// Unvanquished's packages. Each names those that it needs in a DEPS file, one `NAME [VERSION]` to a line, and may hide
// files of theirs in a DELETED file, one `NAME PATH` to a line. They are loaded depth first, and the first to hold a
// file wins.
#include "base/lexer.h"
#include "base/limits.h"
#include "files/package_name.h"
#include "files/search_path.h"

typedef struct {
    bw_text package; ///< empty for any
    bw_text path;
} deletion;

typedef struct {
    bw_files *files;                  ///< takes the packages
    BW_ARRAY(const char *) available; ///< their paths, from the highest priority down
    BW_ARRAY(deletion) deletions;
    uint32_t lines_read;
    bw_arena arena;
} package_loader;

/// A DEPS or DELETED file that is being read.
typedef struct {
    const char *path;
    bw_lexer lexer;
} package_list;

static package_list open_list(package_loader *loader, const bw_mount *mount, const char *name)
{
    const bw_entry *entry = bw_mount_find_packed(mount, name);
    bw_text text = bw_text_of("");
    char *path = bw_format("%s/%s", mount->packs.items[0].path, name);
    bw_bytes bytes;
    bw_error error;
    if (entry && bw_files_read(loader->files, &entry->file, BW_LIMIT_PACKAGE_LIST_BYTES, &bytes, &error)) {
        bw_decode_text(&bytes);
        text = bw_text_of(bw_arena_text(&loader->arena, bw_text_of_bytes(bytes)));
        if (text.length != bytes.size)
            bw_notes_add(loader->files->notes, BW_WARNING, "bad-package", path, "%s: not text; the rest is skipped",
                         path);
        free(bytes.data);
    } else if (entry) {
        bw_notes_add(loader->files->notes, BW_WARNING, "bad-package", path, "%s", error.message);
    }
    package_list list = {bw_arena_text(&loader->arena, bw_text_of(path)),
                         bw_lexer_start(text, (bw_syntax){.slash_comments = true, .hash_banners = true})};
    free(path);
    return list;
}

// A line's first word, and all that follows it.
static bool next_line(package_loader *loader, package_list *list, bw_token *first, bw_text *rest)
{
    if (!bw_lex(&list->lexer, first))
        return false;
    if (loader->lines_read++ >= BW_LIMIT_PACKAGE_LIST_LINES) {
        bw_notes_add(loader->files->notes, BW_WARNING, "bad-package", list->path,
                     "%s: the packages' lists pass the limit of %d lines; the rest are skipped", list->path,
                     BW_LIMIT_PACKAGE_LIST_LINES);
        return false;
    }
    *rest = bw_text_of("");
    for (bw_token word; bw_lex_on_line(&list->lexer, &word);) {
        const char *start = rest->length ? rest->start : word.text.start;
        *rest = (bw_text){start, (size_t)(word.text.start + word.text.length - start)};
    }
    return true;
}

// With no version, the newest. NULL if there is none.
static const char *find_package(const package_loader *loader, bw_package_name wanted)
{
    const char *best = NULL;
    for (uint32_t i = 0; i < loader->available.count; i++) {
        bw_package_name found = bw_package_name_of(loader->available.items[i]);
        if (bw_text_equal(found.name, wanted.name) &&
            (!wanted.version.length || bw_text_equal(found.version, wanted.version)) &&
            (!best || bw_compare_packages(found, bw_package_name_of(best)) > 0))
            best = loader->available.items[i];
    }
    return best;
}

static bool is_loaded(const bw_files *files, bw_path_state state)
{
    return bw_files_has_mount(files, files->mounts.count, state);
}

static void hide_deleted(const package_loader *loader, bw_mount *mount, bw_text name)
{
    for (uint32_t i = 0; i < loader->deletions.count; i++) {
        deletion each = loader->deletions.items[i];
        if (!each.package.length || bw_text_equal(each.package, name))
            *bw_string_map_slot(&mount->deleted, bw_text_of(bw_arena_text(&mount->names, each.path))) = i;
    }
}

// The limit on packages bounds the depth.
static void load_package(package_loader *loader, const char *path)
{
    bw_files *files = loader->files;
    if (is_loaded(files, bw_os_stat(path)))
        return;
    if (files->mounts.count == BW_LIMIT_PACKAGES) {
        bw_notes_add(files->notes, BW_WARNING, "bad-package", path,
                     "%s: left out: the map needs more than the limit of %d packages", path, BW_LIMIT_PACKAGES);
        return;
    }
    bw_mount *mount = bw_mount_package(path);
    hide_deleted(loader, mount, bw_package_name_of(path).name);
    bw_files_add_mount(files, mount);

    bw_token first;
    bw_text rest;
    uint32_t inherited = loader->deletions.count;
    for (package_list list = open_list(loader, mount, "DELETED"); next_line(loader, &list, &first, &rest);)
        BW_PUSH(loader->deletions, rest.length ? (deletion){first.text, rest} : (deletion){rest, first.text});
    for (package_list list = open_list(loader, mount, "DEPS"); next_line(loader, &list, &first, &rest);) {
        const char *needed = find_package(loader, (bw_package_name){first.text, rest});
        if (needed)
            load_package(loader, needed);
        else
            bw_notes_add(files->notes, BW_WARNING, "missing-package", bw_arena_text(&loader->arena, first.text),
                         "%s:%u: the package %.*s%s%.*s is missing", list.path, first.line, BW_TEXT_ARGS(first.text),
                         rest.length ? ", version " : "", BW_TEXT_ARGS(rest));
    }
    loader->deletions.count = inherited;
}

static void load_packages(bw_files *files, const bw_files *old, const char *pack)
{
    package_loader loader = {.files = files};
    for (uint32_t i = 0; i < old->mounts.count; i++)
        for (uint32_t j = 0; old->mounts.items[i]->is_catalogue && j < old->mounts.items[i]->packs.count; j++)
            BW_PUSH(loader.available, old->mounts.items[i]->packs.items[j].path);
    const char *base = files->profile->files.base_package;
    base = base ? find_package(&loader, (bw_package_name){.name = bw_text_of(base)}) : NULL;
    if (base)
        load_package(&loader, base);
    load_package(&loader, pack);
    free(loader.available.items);
    free(loader.deletions.items);
    bw_arena_free(&loader.arena);
}

void bw_files_select_packages(bw_files *files, const char *pack)
{
    bool in_package = pack && bw_is_package(bw_text_of(pack));
    if (!in_package && files->profile->files.base_package)
        return;
    bw_files old = {.mounts = files->mounts, .first_listed = files->first_listed};
    files->mounts = (bw_mount_list){0};
    if (in_package)
        load_packages(files, &old, pack);
    files->first_listed = 0;
    for (uint32_t i = 0; i < old.mounts.count; i++) {
        bw_mount *mount = old.mounts.items[i];
        if (i && i == old.first_listed)
            files->first_listed = files->mounts.count;
        if (mount->is_catalogue || (in_package && is_loaded(files, mount->state)))
            bw_mount_release(mount);
        else
            BW_PUSH(files->mounts, mount);
    }
    free(old.mounts.items);
}
