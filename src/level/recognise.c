#include "level/recognise.h"

#include "base/string_map.h"
#include "files/index.h"

/// The kinds of sign, from the strongest down. Profiles are compared by the first kind in which they differ.
enum { IN_MAP, IN_OWN_FILES, INSTALLED, IN_FILES, FOLDER_NAME, GIVEN_FOLDER_NAME, IN_MATERIALS, SIGN_KINDS };

typedef struct {
    uint8_t counts[SIGN_KINDS];
} sign_score;

static uint32_t count_classes(const bw_entities *entities, const char *const *classes)
{
    uint32_t count = 0;
    for (; classes && *classes; classes++) {
        const char *const one[] = {*classes, NULL};
        bool found = false;
        for (uint32_t i = 0; !found && i < entities->count; i++)
            found = bw_names_hold(one, entities->items[i].class_name);
        count += found;
    }
    return count;
}

static bool has_foliage(const bw_bsp *bsp)
{
    for (uint32_t i = 0; i < bsp->face_count; i++)
        if (bsp->faces[i].type == BW_FACE_FOLIAGE)
            return true;
    return false;
}

static uint32_t count_signs_in_map(const bw_map_evidence *map, const bw_profile_signs *signs)
{
    const bw_entities *entities = map->source ? &map->source->entities : &map->level->entities;
    uint32_t count = count_classes(entities, signs->classes) + bw_names_hold(signs->map_names, map->level->name) +
                     (signs->foliage && has_foliage(&map->level->bsp));
    for (const char *const *key = signs->world_keys; key && *key; key++)
        count += bw_entity_value(bw_worldspawn(entities), *key) != NULL;
    return count;
}

static bool has_material(const bw_map_evidence *map, const char *const *names)
{
    const bw_bsp *bsp = &map->level->bsp;
    for (uint32_t i = 0; names && i < (map->source ? map->source->materials.count : bsp->shader_count); i++)
        if (bw_names_hold(names, map->source ? map->source->materials.items[i] : bsp->shaders[i].name))
            return true;
    return false;
}

// A file's pack by its bare name, or "" if it is loose in the folder itself.
static bw_text pack_name(const bw_file *file)
{
    bw_text pack = bw_path_base(bw_text_of(file->pack));
    return file->loose && !bw_is_unpacked_archive(pack) ? bw_text_of("") : pack;
}

static bw_text own_pack_name(const bw_map_evidence *map)
{
    return bw_path_base(bw_text_of(map->pack ? map->pack : ""));
}

static void *list_pack_names(bw_files *files, bw_file_list list, void *context)
{
    (void)files, (void)context;
    bw_string_map *names = BW_NEW(bw_string_map, 1);
    for (uint32_t i = 0; i < list.count; i++)
        *bw_string_map_slot(names, pack_name(list.items[i])) = 0;
    return names;
}

static void destroy_pack_names(void *names)
{
    bw_string_map_free(names);
    free(names);
}

// The map's own files are loose or in its pack: the archives beside a download may be for any game.
static bool has_folder(const bw_map_evidence *map, const char *folder, bool only_own)
{
    static const bw_index_kind pack_names = {"", list_pack_names, destroy_pack_names};
    for (uint32_t i = 0; i < bw_files_mount_count(map->level->files); i++) {
        const bw_string_map *names = bw_files_index(map->level->files, i, &pack_names, folder, NULL);
        if (only_own ? bw_string_map_find(names, bw_text_of("")) != BW_NONE ||
                           bw_string_map_find(names, own_pack_name(map)) != BW_NONE
                     : names->count > 0)
            return true;
    }
    return false;
}

static bool has_file(const bw_map_evidence *map, const char *pattern, bool only_own)
{
    if (bw_text_ends(bw_text_of(pattern), "/"))
        return has_folder(map, pattern, only_own);
    bw_files *files = map->level->files;
    const char *star = strchr(pattern, '*');
    char *name = star ? bw_format("%.*s%s%s", (int)(star - pattern), pattern, map->level->name, star + 1) : NULL;
    const bw_file *file = bw_files_find(files, name ? name : pattern);
    while (file && only_own && pack_name(file).length && !bw_text_equal(pack_name(file), own_pack_name(map)))
        file = bw_files_overridden_by(files, file);
    free(name);
    return file != NULL;
}

static uint32_t count_own_files(const bw_map_evidence *map, const bw_profile_signs *signs)
{
    uint32_t count = 0;
    for (const char *const *name = signs->own_files; name && *name; name++)
        count += has_file(map, *name, true);
    bw_text pack = bw_text_of(map->pack ? map->pack : "");
    if (bw_is_unpacked_archive(pack))
        pack.length -= strlen("dir");
    return count + (signs->archive && bw_text_ends(pack, signs->archive));
}

// 0 unless all are there.
static uint32_t count_files(const bw_map_evidence *map, const char *const *names)
{
    uint32_t count = 0;
    for (; names && names[count]; count++)
        if (!has_file(map, names[count], false))
            return 0;
    return count;
}

// Any folder may be called "data". Such a name counts only among the few games of a rarer format.
static bool is_data_folder(const bw_profile *profile, const char *folder, bw_bsp_format format)
{
    static const char *const common[] = {"data", "base", "main", "pkg", NULL};
    const char *name = folder + strlen(folder) - bw_path_base(bw_text_of(folder)).length;
    for (const bw_profile_install *install = profile->installs; install->title; install++)
        if (bw_names_hold(install->data_folders, name))
            return format != BW_IBSP_46 || !bw_names_hold(common, name);
    return false;
}

// The real paths of the map's folder, and then of the given ones. One that is missing is "".
static bw_strings real_folders(const bw_map_evidence *map)
{
    bw_strings folders = {0};
    for (uint32_t i = 0; i <= (map->given ? map->given->count : 0); i++) {
        const char *folder = i ? map->given->items[i - 1].folders.items[0] : map->folder;
        char *real = folder ? bw_os_real_path(folder) : NULL;
        BW_PUSH(folders, real ? real : bw_format("%s", ""));
    }
    return folders;
}

static sign_score score_of(const bw_profile *profile, const bw_map_evidence *map, bw_strings folders)
{
    bw_bsp_format format = map->level->bsp.format;
    sign_score score = {{
        [IN_MAP] = (uint8_t)count_signs_in_map(map, &profile->signs),
        [IN_OWN_FILES] = (uint8_t)count_own_files(map, &profile->signs),
        [INSTALLED] = profile == map->installed,
        [IN_FILES] = (uint8_t)count_files(map, profile->signs.files),
        [IN_MATERIALS] = has_material(map, profile->signs.materials),
    }};
    for (uint32_t i = 0; i < folders.count; i++)
        if (is_data_folder(profile, folders.items[i], format))
            score.counts[i ? GIVEN_FOLDER_NAME : FOLDER_NAME] = 1;
    return score;
}

// Every game is taken to read IBSP 46, which is what a .map is compiled to.
static bool reads_format(const bw_profile *profile, bw_bsp_format format)
{
    return format == profile->signs.format || format == BW_IBSP_46;
}

const bw_profile *bw_recognise_game(const bw_map_evidence *map)
{
    bw_strings folders = real_folders(map);
    const bw_profile *best = NULL;
    sign_score best_score = {0};
    for (const bw_profile *profile = bw_profiles; profile->name; profile++) {
        if (!reads_format(profile, map->level->bsp.format))
            continue;
        sign_score score = score_of(profile, map, folders);
        if (memcmp(score.counts, best_score.counts, SIGN_KINDS) > 0)
            best = profile, best_score = score;
    }
    bw_strings_free(&folders);
    return best;
}

// Whether the page holds unit vectors, as the light directions that DarkPlaces maps keep between their lightmaps do.
static bool is_deluxemap(const bw_bsp *bsp, uint32_t page)
{
    size_t texels = (size_t)bsp->lightmap_side * bsp->lightmap_side, used = 0, units = 0;
    for (const uint8_t *texel = bsp->lightmaps + page * texels * 3, *end = texel + texels * 3; texel < end;
         texel += 3) {
        float length = bw_length((bw_vec3){texel[0] - 127.5f, texel[1] - 127.5f, texel[2] - 127.5f}) / 127.5f;
        bool blank = !(texel[0] | texel[1] | texel[2]) || length < 0.1f;
        used += !blank;
        units += !blank && fabsf(length - 1) < 0.1f;
    }
    return 2 * units > used;
}

static bool has_extra_pages(const bw_bsp *bsp)
{
    bool any = false, any_odd = false;
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        int32_t page = bsp->faces[i].lightmap;
        bool used = page >= 0 && (!bsp->lightmap_count || (uint32_t)page < bsp->lightmap_count);
        any |= used;
        any_odd |= used && page % 2;
    }
    return any && (!bsp->lightmap_count || (!any_odd && bsp->lightmap_count % 2 == 0 && is_deluxemap(bsp, 1)));
}

const bw_profile *bw_first_profile_of(bw_bsp_format format)
{
    const bw_profile *profile = bw_profiles;
    while (profile->signs.format != format)
        profile++;
    return profile;
}

const bw_profile *bw_settle_profile(const bw_profile *profile, const bw_bsp *bsp)
{
    if (!profile)
        profile = bw_first_profile_of(bsp->format);
    for (const bw_profile *other = bw_profiles; profile->stock && other->name; other++)
        if (other->signs.extra_pages && has_extra_pages(bsp))
            return other;
    return profile;
}
