#include "material/nearest_name.h"

#include "base/suggest.h"
#include "image/image.h"

/// A name in another folder counts as this many edits.
enum { MOVED_DISTANCE = 2, MAX_DISTANCE = 4, LONGEST_NAME = 64 };

void bw_list_texture_images(const bw_files *files, bw_texture_names *names)
{
    // Listing the level's own search path would put every texture under its watch.
    bw_files *unwatched = bw_files_create(NULL);
    bw_files_add_shared(unwatched, files);
    bw_file_list list = bw_files_list(unwatched, "textures", "");
    for (uint32_t i = 0; i < list.count; i++) {
        const char *name = list.items[i]->name;
        if (bw_image_extension(name))
            BW_PUSH(*names, (bw_text){name, (size_t)(strrchr(name, '.') - name)});
    }
    free(list.items);
    bw_files_destroy(unwatched);
}

// A shared start costs no edits, and most names share a long one.
static uint32_t distance_between(bw_text a, bw_text b)
{
    if (a.length > b.length + MAX_DISTANCE || b.length > a.length + MAX_DISTANCE || b.length > LONGEST_NAME)
        return UINT32_MAX;
    size_t same = 0;
    while (same < BW_MIN(a.length, b.length) && bw_fold_case(a.start[same]) == bw_fold_case(b.start[same]))
        same++;
    return bw_edit_distance((bw_text){a.start + same, a.length - same}, (bw_text){b.start + same, b.length - same});
}

const char *bw_nearest_texture_name(const bw_texture_names *names, bw_text missing, bw_arena *arena)
{
    bw_text base = bw_path_base(missing), nearest = {0};
    uint32_t least = 1 + (uint32_t)BW_MIN(BW_MAX(base.length / 3, MOVED_DISTANCE), MAX_DISTANCE);
    for (uint32_t i = 0; i < names->count; i++) {
        uint32_t distance = distance_between(missing, names->items[i]);
        if (distance > MOVED_DISTANCE && bw_text_equal(base, bw_path_base(names->items[i])))
            distance = MOVED_DISTANCE;
        if (distance && distance < least) {
            least = distance;
            nearest = names->items[i];
        }
    }
    return nearest.length ? bw_arena_text(arena, nearest) : NULL;
}
