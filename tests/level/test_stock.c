// Which files are taken for the base game's, in the places where designers keep their work.
#include "files/stock.h"
#include "level/level.h"
#include "support/builder.h"
#include "support/pk3.h"
#include "support/test.h"

static bw_bytes small_map(void)
{
    builder *level = builder_create();
    add_box(level, BOX(0, 0, 0, 8, 8, 8), STYLE("textures/wall", .lightmap = BW_LIGHTMAP_VERTEX));
    return level_bytes(level);
}

// The games end with NULL.
static bw_level *load(const char *map, const char *const *games)
{
    bw_error error;
    bw_level_request request = {.map = map, .games = games, .with_materials = true};
    while (games[request.game_count])
        request.game_count++;
    bw_level *level = bw_level_load(&request, &error);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

// The stock search path must agree.
static bw_file_origin origin(const bw_level *level, const char *name)
{
    const bw_file *file = bw_files_find(level->files, name);
    assert_non_null(file);
    bw_files *stock = bw_files_create_stock(level->files);
    assert_int_equal(bw_files_find(stock, name) != NULL, bw_files_find_stock(level->files, name) != NULL);
    bw_files_destroy(stock);
    return bw_files_origin(level->files, file);
}

TEST(in_a_games_folder_only_its_own_archives_are_stock)
{
    const char *game = scratch_folder();
    write_pk3(game, "pak0.pk3", PACKED(TEXT_FILE("stock", ""), TEXT_FILE("changed", "")));
    write_pk3(game, "textures-by-others.pk3", PACKED(TEXT_FILE("other", "")));
    write_text(game, "loose", "");
    write_text(game, "changed", "");
    const char *map = write_pk3(game, "a.pk3", PACKED(BYTES_FILE("maps/a.bsp", small_map()), TEXT_FILE("own", "")));
    for (int given = 0; given < 2; given++) {
        bw_level *level = load(map, (const char *[]){given ? game : NULL, NULL});
        assert_int_equal(origin(level, "stock"), BW_ORIGIN_STOCK);
        assert_int_equal(origin(level, "own"), BW_ORIGIN_OWN);
        assert_int_equal(origin(level, "other"), BW_ORIGIN_OUTSIDE);
        assert_int_equal(origin(level, "loose"), BW_ORIGIN_OUTSIDE);
        assert_int_equal(origin(level, "changed"), BW_ORIGIN_OUTSIDE);
        assert_non_null(bw_files_find_stock(level->files, "changed"));
        bw_level_close(level);
    }
}

TEST(a_mod_is_stock_but_a_home_folder_is_not)
{
    const char *root = scratch_folder();
    write_pk3(root, "install/baseoa/pak0.pk3", PACKED(TEXT_FILE("stock", "")));
    write_pk3(root, "home/baseoa/download.pk3", PACKED(TEXT_FILE("download", "")));
    write_pk3(root, "mod/z.pk3", PACKED(TEXT_FILE("packed", "")));
    write_text(root, "mod/loose", "");
    write_text(root, "a.pk3dir/own", "");
    const char *games[] = {path_in(root, "install/baseoa"), path_in(root, "home/baseoa"), path_in(root, "mod"), NULL};
    bw_level *level = load(write_bytes(root, "a.pk3dir/maps/a.bsp", small_map()), games);
    assert_int_equal(origin(level, "download"), BW_ORIGIN_OUTSIDE);
    assert_int_equal(origin(level, "packed"), BW_ORIGIN_STOCK);
    assert_int_equal(origin(level, "loose"), BW_ORIGIN_STOCK);
    assert_int_equal(origin(level, "own"), BW_ORIGIN_OWN);
    bw_level_close(level);
}

TEST(an_unknown_games_archives_are_stock_but_not_the_files_around_the_map)
{
    const char *game = scratch_folder();
    write_pk3(game, "assets.pk3", PACKED(TEXT_FILE("packed", "")));
    write_text(game, "loose", "");
    const char *map = write_bytes(game, "maps/a.bsp", small_map());
    bw_level *level = load(map, (const char *[]){game, NULL});
    assert_int_equal(origin(level, "packed"), BW_ORIGIN_STOCK);
    assert_int_equal(origin(level, "loose"), BW_ORIGIN_OUTSIDE);
    bw_level_close(level);

    level = load(map, (const char *[]){NULL});
    assert_int_equal(origin(level, "packed"), BW_ORIGIN_OUTSIDE);
    bw_level_close(level);
}

int main(void)
{
    hide_installed_games();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_games_folder_only_its_own_archives_are_stock),
        cmocka_unit_test(a_mod_is_stock_but_a_home_folder_is_not),
        cmocka_unit_test(an_unknown_games_archives_are_stock_but_not_the_files_around_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
