#include "level/choose_game.h"

#include "base/bitset.h"

typedef BW_ARRAY(const char *) name_list;

static name_list drawn_names(const bw_bsp *bsp)
{
    name_list names = {0};
    uint64_t *seen = BW_NEW(uint64_t, bw_bitset_words(bsp->shader_count));
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_face *face = &bsp->faces[i];
        const bw_shader *shader = &bsp->shaders[face->shader];
        if (face->type != BW_FACE_FLARE && !(shader->surface_flags & BW_SURFACE_NO_DRAW) &&
            !bw_bit_test(seen, face->shader)) {
            bw_bit_set(seen, face->shader);
            BW_PUSH(names, shader->name);
        }
    }
    free(seen);
    return names;
}

static name_list source_names(const bw_map_file *source, const bw_profile *profile)
{
    name_list names = {0};
    for (uint32_t i = 0; i < source->materials.count; i++)
        if (!bw_text_starts(bw_text_of(source->materials.items[i]), profile->files.tools))
            BW_PUSH(names, source->materials.items[i]);
    return names;
}

// `game` may be NULL.
static uint32_t count_resolved(const bw_files *own, const bw_files *game, const bw_profile *profile, name_list names)
{
    bw_files *files = bw_files_create(NULL);
    bw_files_set_profile(files, profile);
    bw_files_add_shared(files, own);
    if (game)
        bw_files_add_shared(files, game);
    bw_materials *materials = bw_materials_create(files, NULL);
    uint32_t count = 0;
    for (uint32_t i = 0; i < names.count; i++)
        count += bw_material_named(materials, names.items[i])->kind != BW_MATERIAL_FALLBACK;
    bw_materials_destroy(materials);
    bw_files_destroy(files);
    return count;
}

// Whether the folder is named as the game's own is, as a copy or a folder of links would be. "data" says too little.
static bool is_named_for(const bw_game_data *game, const char *folder)
{
    char *real = bw_os_real_path(folder);
    bw_text name = bw_path_base(bw_text_of(real ? real : folder));
    bool is_named = false;
    for (uint32_t i = 0; i < game->folders.count && !bw_text_is(name, "data"); i++)
        is_named |= bw_text_equal(name, bw_path_base(bw_text_of(game->folders.items[i])));
    free(real);
    return is_named;
}

// A map with no sign of its game may be for any of its format.
static bool suits(const bw_profile *game, const bw_profile *profile, bw_bsp_format format)
{
    if (!profile && game->signs.format == format)
        return true;
    if (!profile)
        profile = bw_first_profile_of(format);
    return game == profile || bw_names_hold(profile->borrows, game->name);
}

typedef BW_ARRAY(uint32_t) game_list;

// The one game that the folder is named for, or BW_NONE.
static uint32_t game_named_like(const bw_search_paths *paths, game_list games, const char *folder)
{
    uint32_t found = BW_NONE, count = 0;
    for (uint32_t i = 0; i < games.count; i++)
        if (is_named_for(&paths->games.items[games.items[i]], folder))
            found = games.items[i], count++;
    return count == 1 ? found : BW_NONE;
}

// The game that resolves most of the map's names, the earliest of equals.
static bw_game_choice compare_games(const bw_map_evidence *map, bw_search_paths *paths, game_list games,
                                    const bw_profile *profile, bw_notes *notes)
{
    const bw_level *level = map->level;
    const bw_profile *own_rules = profile ? profile : bw_first_profile_of(level->bsp.format);
    name_list names = map->source ? source_names(map->source, own_rules) : drawn_names(&level->bsp);
    bw_game_choice best = {games.items[0], false};
    uint32_t most = count_resolved(level->files, NULL, own_rules, names);
    for (uint32_t i = 0; i < games.count && most < names.count; i++) {
        const bw_profile *rules = profile ? profile : paths->games.items[games.items[i]].profile;
        uint32_t resolved = count_resolved(level->files, bw_files_of_game(paths, games.items[i]), rules, names);
        if (resolved > most)
            best = (bw_game_choice){games.items[i], true}, most = resolved;
    }
    const char *name = paths->games.items[best.game].name;
    if (paths->games.count == 1)
        bw_notes_add(notes, BW_NOTE, "game-chosen", name, "%s takes its assets from %s, the only game found",
                     level->name, name);
    else
        bw_notes_add(notes, BW_NOTE, "game-chosen", name,
                     "%s takes its assets from %s, with which %u of its %u materials are found", level->name, name,
                     most, names.count);
    free(names.items);
    return best;
}

bw_game_choice bw_choose_game(const bw_map_evidence *map, bw_search_paths *paths, const bw_profile *profile,
                              bw_notes *notes)
{
    game_list games = {0};
    for (uint32_t game = 0; game < bw_search_paths_game_count(paths); game++)
        if (suits(paths->games.items[game].profile, profile, map->level->bsp.format))
            BW_PUSH(games, game);
    uint32_t named = game_named_like(paths, games, map->folder);
    bw_game_choice choice = {named, named != BW_NONE};
    if (named == BW_NONE && games.count)
        choice = compare_games(map, paths, games, profile, notes);
    free(games.items);
    return choice;
}
