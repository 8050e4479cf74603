// Files that a packed map finds on this machine, but that those who download it will not have.
#include "check/run.h"
#include "files/stock.h"
#include "image/image.h"

const bw_file *bw_find_map_file(const bw_level *level)
{
    char *name = bw_format("maps/%s.bsp", level->name);
    const bw_file *file = bw_files_find(level->files, name);
    free(name);
    for (; file; file = bw_files_overridden_by(level->files, file)) {
        char *source = bw_file_describe(file);
        bool is_it = strcmp(source, level->source) == 0;
        free(source);
        if (is_it)
            break;
    }
    return file;
}

bool bw_is_stock_file(const bw_check_run *run, const bw_file *file)
{
    return file && bw_files_origin(run->level->files, file) == BW_ORIGIN_STOCK;
}

bool bw_is_outside(const bw_check_run *run, const bw_file *file)
{
    bw_files *files = run->level->files;
    return run->map_file && bw_files_origin(files, run->map_file) == BW_ORIGIN_OWN &&
           bw_files_origin(files, file) == BW_ORIGIN_OUTSIDE;
}

bool bw_is_shipped(const bw_check_run *run, const bw_file *file)
{
    while (file && bw_is_outside(run, file))
        file = bw_files_overridden_by(run->level->files, file);
    return file != NULL;
}

const bw_definition *bw_shipped_definition(const bw_check_run *run, const bw_material *material)
{
    for (uint32_t i = 0; i < material->definition_count; i++)
        if (bw_is_shipped(run, material->definitions[i].script))
            return &material->definitions[i];
    return NULL;
}

void bw_report_outside(bw_check_run *run, const bw_file *file, const char *user, bw_site site)
{
    bw_report_fault(run, (bw_fault){BW_WARNING, "outside-file", file->name, .site = site},
                    "%s is neither in the map's archive nor in the game, but is needed by %s; pack it with the map",
                    bw_run_file_name(run, file), user);
}

void bw_check_shipped(bw_check_run *run, const bw_file *file, const char *user, bw_site site)
{
    if (!bw_is_shipped(run, file))
        bw_report_outside(run, file, user, site);
}

void bw_check_shipped_image(bw_check_run *run, const bw_file *file, const char *user, bw_site site)
{
    if (!bw_is_outside(run, file))
        return;
    bw_file_list copies = bw_image_alternatives(run->level->files, file);
    bool shipped = false;
    for (uint32_t i = 0; i < copies.count; i++)
        shipped |= !bw_is_outside(run, copies.items[i]);
    free(copies.items);
    if (!shipped)
        bw_report_outside(run, file, user, site);
}
