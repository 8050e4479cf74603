// What a MAP argument loads, and where its assets come from.
#include "files/games.h"
#include "level/map_list.h"
#include "support/builder.h"
#include "support/pk3.h"
#include "support/test.h"

#include <unistd.h>

// A map that is drawn with textures/MARK, and has MARK as its title.
static bw_bytes marked(const char *mark)
{
    builder *level = builder_create();
    add_box(level, BOX(0, 0, 0, 8, 8, 8), STYLE(text_of("textures/%s", mark), .lightmap = BW_LIGHTMAP_VERTEX));
    set_worldspawn(level, "message", mark);
    return level_bytes(level);
}

static const char *title_of(const bw_level *level)
{
    return text_of("%s", bw_entity_value(bw_worldspawn(&level->entities), "message"));
}

typedef struct {
    const char *title, *game, *notes;
    const char *assets; ///< the contents of each copy of the file "probe", from the winner down
    bw_error error;
} outcome;

#define LOAD(map, ...) load(map, (const char *const[]){__VA_ARGS__, NULL})

static outcome load(const char *map, const char *const *games)
{
    bw_level_request request = {.map = map, .games = games, .with_materials = true};
    while (games[request.game_count])
        request.game_count++;
    outcome result = {"", "", "", "", {0}};
    bw_level *level = bw_level_load(&request, &result.error);
    if (!level)
        return result;
    result.title = title_of(level);
    result.game = text_of("%s", level->game ? level->game : "");
    for (uint32_t i = 0; i < bw_notes_count(level->notes); i++)
        result.notes = text_of("%s%s\n", result.notes, bw_notes_get(level->notes, i).message);
    for (const bw_file *file = bw_files_find(level->files, "probe"); file;) {
        bw_bytes bytes;
        assert_true(bw_files_read(level->files, file, 100, &bytes, NULL));
        result.assets = text_of("%s%s ", result.assets, (char *)keep(bytes.data));
        file = bw_files_overridden_by(level->files, file);
    }
    bw_level_close(level);
    return result;
}

// Installs a game that has the map "shared", a map and a texture named `mark`, and a probe.
static const char *install(const char *root, const char *place, const char *mark)
{
    const char *folder = path_in(root, place);
    write_pk3(folder, "pak0.pk3",
              PACKED(BYTES_FILE("maps/shared.bsp", marked(mark)),
                     BYTES_FILE(text_of("maps/%s.bsp", mark), marked(mark)),
                     BYTES_FILE(text_of("textures/%s.tga", mark), tga_bytes(1, 1, (const uint32_t[]){0})),
                     TEXT_FILE("probe", mark)));
    return folder;
}

static const char *install_two_games(void)
{
    const char *root = hide_installed_games();
    install(root, SYSTEM_GAMES "openarena/baseoa", "arena");
    install(root, SYSTEM_GAMES "nexuiz/data", "nexus");
    return root;
}

TEST(games_are_found_in_homes_packages_and_steam)
{
    const char *root = install_two_games(), *disk = scratch_folder();
    const char *home = install(root, ".openarena/baseoa", "home");
    const char *live = install(disk, "steamapps/common/Quake Live/baseq3", "live");
    write_text(root, ".local/share/Steam/steamapps/libraryfolders.vdf",
               text_of("\"libraryfolders\"\n{\n\t\"1\"\n\t{\n\t\t\"path\"\t\t\"%s\"\n\t}\n}\n", disk));
    assert_int_equal(symlink("games/openarena", path_in(root, "usr/share/openarena")), 0);
    bw_game_data_list games = bw_find_installed_games();
    assert_int_equal(games.count, 3);
    assert_string_equal(games.items[0].name, "Quake Live");
    assert_string_equal(games.items[0].folders.items[0], live);
    assert_int_equal(games.items[1].folders.count, 2);
    assert_string_equal(games.items[1].folders.items[0], home);
    bw_game_data_list_free(&games);
    assert_string_equal(LOAD("arena", NULL).assets, "home arena ");
}

TEST(a_name_is_sought_game_by_game)
{
    install_two_games();
    assert_string_equal(LOAD("Shared", NULL).title, "arena");
    outcome result = LOAD("nexus", NULL);
    assert_string_equal(result.assets, "nexus ");
    assert_string_equal(result.game, "Nexuiz");
    assert_contains(result.notes, "nexus is from Nexuiz");
    result = LOAD("nexsu", NULL);
    assert_int_equal(result.error.status, BW_NOT_FOUND);
    assert_string_equal(result.error.message,
                        "nexsu: no such file, and no such map in OpenArena or Nexuiz; did you mean nexus?");
    assert_contains(LOAD("are", NULL).error.message, "did you mean arena or shared?");
    assert_null(strchr(LOAD("zzzzzz", NULL).error.message, '?'));
}

TEST(the_last_given_game_wins_and_none_is_chosen)
{
    const char *root = install_two_games(), *base = install(root, "base", "base"), *mod = install(root, "mod", "mod");
    assert_string_equal(LOAD("shared", base, mod).title, "mod");
    outcome result = LOAD("base", base, mod);
    assert_string_equal(result.assets, "mod base ");
    assert_string_equal(result.notes, "");
    assert_int_equal(LOAD("arena", base).error.status, BW_NOT_FOUND);
    assert_contains(LOAD("base", base, path_in(root, "absent")).error.message, "absent: no such game folder");

    const char *work = install(root, "work", "work");
    result = LOAD(write_bytes(work, "MAPS/shared.bsp", marked("mine")), base, mod);
    assert_string_equal(result.title, "mine");
    assert_string_equal(result.assets, "work mod base ");
}

TEST(a_map_outside_any_game_takes_the_one_that_resolves_most)
{
    const char *folder = install(install_two_games(), "downloads", "beside");
    outcome result = LOAD(write_bytes(folder, "stray.bsp", marked("nexus")), NULL);
    assert_string_equal(result.assets, "beside nexus ");
    assert_string_equal(result.notes,
                        "stray takes its assets from Nexuiz, with which 1 of its 1 materials are found\n");
    const char *pack =
        write_pk3(folder, "a.pk3", PACKED(BYTES_FILE("maps/a.bsp", marked("x")), TEXT_FILE("probe", "own")));
    assert_string_equal(LOAD(pack, NULL).assets, "own beside arena ");
    write_text(folder, "b.pk3dir/probe", "dir");
    assert_string_equal(LOAD(write_bytes(folder, "b.pk3dir/maps/b.bsp", marked("x")), NULL).assets,
                        "dir beside dir own arena ");
}

TEST(a_map_in_a_games_folder_uses_that_game_alone)
{
    const char *game = path_in(install_two_games(), SYSTEM_GAMES "openarena/baseoa");
    write_pk3(game, "zz.pk3", PACKED(BYTES_FILE("maps/shared.bsp", marked("patched")), TEXT_FILE("probe", "zz")));
    outcome result = LOAD(path_in(game, "pak0.pk3:shared"), NULL);
    assert_string_equal(result.title, "arena");
    assert_string_equal(result.assets, "zz arena ");
    result = LOAD(write_bytes(game, "maps/mine.bsp", marked("nexus")), NULL);
    assert_string_equal(result.game, "OpenArena");
    assert_string_equal(result.notes, "");
}

TEST(a_map_in_a_copy_of_a_games_folder_takes_that_game)
{
    const char *root = install_two_games();
    outcome result = LOAD(write_bytes(install(root, "work/baseoa", "copy"), "maps/mine.bsp", marked("nexus")), NULL);
    assert_string_equal(result.assets, "copy arena ");
    assert_string_equal(LOAD(write_bytes(root, "work/data/maps/mine.bsp", marked("arena")), NULL).game, "OpenArena");
}

TEST(relative_paths_find_their_assets)
{
    const char *work = install(install_two_games(), "work", "work");
    write_bytes(work, "maps/mine.bsp", marked("work"));
    write_text(work, "maps/arena/0000.png", "");
    assert_int_equal(chdir(path_in(work, "maps")), 0);
    assert_string_equal(LOAD("mine.bsp", NULL).assets, "work arena ");
    assert_string_equal(LOAD("arena", NULL).title, "arena"); // not the folder of pictures
    assert_int_equal(chdir(".."), 0);
    assert_string_equal(LOAD("maps/mine.bsp", NULL).assets, "work arena ");
    assert_int_equal(chdir("/"), 0);
}

TEST(a_map_is_picked_from_an_archive)
{
    const char *folder = hide_installed_games();
    const char *two = write_pk3(folder, "a:b.PK3",
                                PACKED(BYTES_FILE("maps/one.bsp", marked("1")), BYTES_FILE("maps/two.bsp", marked("2")),
                                       TEXT_FILE("maps/bad.bsp", "junk")));
    assert_int_equal(LOAD(two, NULL).error.status, BW_USAGE);
    assert_string_equal(LOAD(text_of("%s:TWO", two), NULL).title, "2");
    assert_string_equal(LOAD(text_of("%s:maps/one.bsp", two), NULL).title, "1");
    assert_contains(LOAD(text_of("%s:one.2", two), NULL).error.message, "no map named one.2; did you mean one?");
    assert_string_equal(LOAD(text_of("%s:bad", two), NULL).error.message,
                        text_of("%s:maps/bad.bsp: not a BSP file", two));

    assert_string_equal(LOAD(write_pk3(folder, "flat.zip", PACKED(BYTES_FILE("f.bsp", marked("f")))), NULL).title, "f");
    bw_bytes inner = pk3_bytes(PACKED(BYTES_FILE("maps/n.bsp", marked("n")), TEXT_FILE("probe", "inner")), 0);
    assert_string_equal(LOAD(write_pk3(folder, "n.zip", PACKED(BYTES_FILE("n/n.pk3", inner))), NULL).assets, "inner ");
    assert_contains(LOAD(write_pk3(folder, "o.zip", PACKED(TEXT_FILE("o.pk3", "junk"))), NULL).error.message,
                    "o.zip:o.pk3: not a zip archive");
}

TEST(a_folder_stands_for_the_winning_copy_of_each_map)
{
    const char *folder = install(hide_installed_games(), "downloads", "old");
    write_pk3(folder, "z.pk3", PACKED(BYTES_FILE("maps/Shared.bsp", marked("new")), TEXT_FILE("maps/bad.bsp", "junk")));
    write_bytes(folder, "bare.bsp", marked("bare"));
    write_pk3(folder, "x.zip", PACKED(BYTES_FILE("maps/zipped.bsp", marked("zip")), TEXT_FILE("maps/old.bsp", "")));
    write_text(folder, "broken.pk3", "junk");
    bw_map_list *all = bw_map_list_create(NULL, 0, NULL);
    assert_true(bw_map_list_add(all, folder, NULL));
    assert_false(bw_map_list_add(all, scratch_folder(), NULL));
    assert_int_equal(bw_notes_count(bw_map_list_notes(all)), 1);
    const char *seen = "";
    for (uint32_t i = 0; i < bw_map_list_count(all); i++) {
        bw_level *level = bw_map_list_load(all, i, &(bw_level_request){.with_materials = true}, NULL);
        seen = text_of("%s%s=%s ", seen, bw_map_list_entry(all, i).name, level ? title_of(level) : "?");
        bw_level_close(level);
    }
    bw_map_list_destroy(all);
    assert_string_equal(seen, "bad=? bare=bare old=old Shared=new zipped=zip ");
}

TEST(a_broken_archive_beside_a_named_map_is_only_its_levels_warning)
{
    const char *game = install(scratch_folder(), "game", "good");
    write_text(game, "broken.pk3", "junk");
    bw_map_list *one = bw_map_list_create(&game, 1, NULL);
    assert_true(bw_map_list_add(one, "good", NULL));
    assert_int_equal(bw_notes_count(bw_map_list_notes(one)), 0);
    bw_map_list_destroy(one);
    assert_contains(LOAD("good", game).notes, "broken.pk3: not a zip archive");
    assert_contains(LOAD("lost", game).error.message, "broken.pk3: not a zip archive");
}

TEST(every_openarena_map_loads)
{
    bw_error error;
    bw_map_list *all = bw_map_list_create(NULL, 0, &error);
    assert_true(bw_map_list_add(all, openarena_folder(), &error));
    assert_in_range(bw_map_list_count(all), 50, 1000);
    for (uint32_t i = 0; i < bw_map_list_count(all); i++) {
        bw_level *level = bw_map_list_load(all, i, &(bw_level_request){0}, &error);
        if (!level)
            fail_msg("%s", error.message);
        bw_level_close(level);
    }
    bw_map_list_destroy(all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_are_found_in_homes_packages_and_steam),
        cmocka_unit_test(a_name_is_sought_game_by_game),
        cmocka_unit_test(the_last_given_game_wins_and_none_is_chosen),
        cmocka_unit_test(a_map_outside_any_game_takes_the_one_that_resolves_most),
        cmocka_unit_test(a_map_in_a_games_folder_uses_that_game_alone),
        cmocka_unit_test(a_map_in_a_copy_of_a_games_folder_takes_that_game),
        cmocka_unit_test(relative_paths_find_their_assets),
        cmocka_unit_test(a_map_is_picked_from_an_archive),
        cmocka_unit_test(a_folder_stands_for_the_winning_copy_of_each_map),
        cmocka_unit_test(a_broken_archive_beside_a_named_map_is_only_its_levels_warning),
        cmocka_unit_test(every_openarena_map_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
