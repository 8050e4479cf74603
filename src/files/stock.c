#include "files/stock.h"

#include "files/search_path.h"

static bw_text base_name(const char *path)
{
    return bw_path_base(bw_text_of(path));
}

static bool is_stock_archive(const bw_profile *profile, const char *path)
{
    return bw_names_hold(profile->stock_archives, base_name(path).start);
}

static bool has_stock_archive(const bw_files *files, const bw_mount *mount)
{
    for (uint32_t i = 0; i < mount->stock_candidates.count; i++)
        if (is_stock_archive(files->profile, mount->stock_candidates.items[i]))
            return true;
    return false;
}

// With a `name`, only folders of that name count: a game's folder in the user's home is named as its installed one is.
static bool any_has_stock_archive(const bw_files *files, const bw_text *name)
{
    for (uint32_t i = 0; i < files->mounts.count; i++) {
        const bw_mount *mount = files->mounts.items[i];
        if (has_stock_archive(files, mount) && (!name || bw_text_equal(*name, base_name(mount->folder))))
            return true;
    }
    return false;
}

static void add_game_folder(bw_files *files, const bw_mount *mount, bool may_count_whole)
{
    bw_text name = base_name(mount->folder);
    if (!any_has_stock_archive(files, may_count_whole ? &name : NULL))
        BW_PUSH(files->stock_folders, (bw_stock_folder){mount, may_count_whole});
}

void bw_files_locate_stock(bw_files *files, const bw_game_data *games, uint32_t game_count, const char *folder,
                           const char *pack)
{
    free(files->own_pack);
    files->own_pack = pack ? bw_text_copy(base_name(pack)) : NULL;
    bw_path_state map_folder = bw_os_stat(folder);
    for (uint32_t index = 0; index < game_count; index++) {
        const bw_game_data *game = &games[index];
        for (uint32_t i = 0; i < files->mounts.count; i++) {
            const bw_mount *mount = files->mounts.items[i];
            if (mount->folder && game->files &&
                bw_files_has_mount(game->files, game->files->mounts.count, mount->state))
                add_game_folder(files, mount, !game->profile && !bw_same_state(mount->state, map_folder));
        }
    }
}

static const bw_stock_folder *stock_folder_of(const bw_files *files, const bw_mount *mount)
{
    for (uint32_t i = 0; i < files->stock_folders.count; i++)
        if (files->stock_folders.items[i].mount == mount)
            return &files->stock_folders.items[i];
    return NULL;
}

// A dpk package names the others that it needs, and the game fetches them.
static bw_file_origin origin_of_pack(const bw_files *files, const bw_stock_folder *folder, const char *path)
{
    if (is_stock_archive(files->profile, path))
        return BW_ORIGIN_STOCK;
    if (files->own_pack && bw_text_is(base_name(path), files->own_pack))
        return BW_ORIGIN_OWN;
    return folder || bw_is_package(bw_text_of(path)) ? BW_ORIGIN_STOCK : BW_ORIGIN_OUTSIDE;
}

bw_file_origin bw_files_origin(const bw_files *files, const bw_file *file)
{
    uint32_t rank = files->stock_folders.count ? bw_files_rank(files, file) : files->mounts.count;
    const bw_stock_folder *folder =
        rank < files->mounts.count ? stock_folder_of(files, files->mounts.items[rank]) : NULL;
    if (!file->loose || bw_is_unpacked_archive(bw_text_of(file->pack)))
        return origin_of_pack(files, folder, file->pack);
    return folder && folder->with_loose ? BW_ORIGIN_STOCK : BW_ORIGIN_OUTSIDE;
}

const bw_file *bw_files_find_stock(bw_files *files, const char *name)
{
    const bw_file *file = bw_files_find(files, name);
    while (file && bw_files_origin(files, file) != BW_ORIGIN_STOCK)
        file = bw_files_overridden_by(files, file);
    return file;
}

static void copy_rules(bw_files *files, const bw_files *from)
{
    files->profile = from->profile;
    for (uint32_t i = 0; i < from->excluded.count; i++)
        BW_PUSH(files->excluded, from->excluded.items[i]);
}

void bw_files_add_stock(bw_files *files, const bw_files *stock, const char *pack)
{
    uint32_t first = files->mounts.count;
    bw_files_add_shared(files, stock);
    copy_rules(files, stock);
    bw_files_locate_stock(files, NULL, 0, pack, pack);
    for (uint32_t i = first; i < files->mounts.count; i++)
        BW_PUSH(files->stock_folders, (bw_stock_folder){files->mounts.items[i], true});
}

bw_files *bw_files_create_stock(const bw_files *files)
{
    bw_files *stock = bw_files_create(NULL);
    copy_rules(stock, files);
    for (uint32_t i = 0; i < files->mounts.count; i++) {
        bw_mount *mount = files->mounts.items[i];
        const bw_stock_folder *folder = stock_folder_of(files, mount);
        if (folder && folder->with_loose) {
            atomic_fetch_add(&mount->references, 1);
            bw_files_add_mount(stock, mount);
            continue;
        }
        bw_strings paths = {0};
        for (uint32_t j = 0; j < mount->packs.count; j++) {
            const char *path = mount->packs.items[j].path;
            if (path && !bw_files_excludes(files, mount->packs.items[j].state) &&
                origin_of_pack(files, folder, path) == BW_ORIGIN_STOCK)
                BW_PUSH(paths, bw_format("%s", path));
        }
        if (paths.count)
            bw_files_add_mount(stock, bw_mount_packs(paths));
    }
    return stock;
}
