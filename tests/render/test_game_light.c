// Each game's brightness, light styles, dark maps and foliage, on a grey screen seen from the origin.
#include "bsp/light_grid.h"
#include "scene/light_styles.h"
#include "support/app/picture.h"
#include "support/test.h"

enum { GREY = 100, PAGE = 128 * 128 * 3 };

static const char *new_game(void)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "grey.tga", 0x646464ff);
    write_plain_tga(folder, "red.tga", 0xff0000ff);
    const char *script = "staged { { map $lightmap }\n { map grey\n blendFunc filter } }\n"
                         "glass { sort 9\n { map $lightmap }\n { map grey\n blendFunc filter } }\n"
                         "grass { distanceCull 40 80 0.25\n { map red\n blendFunc blend\n alphaGen vertex } }\n";
    write_text(folder, "scripts/test.shader", script);
    write_text(folder, "shaders/test.shader", script);
    return folder;
}

static bw_bsp screen(bw_bsp_format format, build_style look, const char *key, const char *value)
{
    builder *level = builder_create();
    add_screen(level, 100, 1, look);
    set_worldspawn(level, key, value);
    bw_bsp bsp = builder_finish(level);
    bsp.format = format;
    // FBSP's pages are larger. Each of these is of one colour.
    if (format == BW_FBSP_1 && bsp.lightmap_count) {
        bsp.lightmaps = bw_resize(bsp.lightmaps, 16, PAGE);
        for (size_t i = 1; i < 16; i++)
            memcpy(bsp.lightmaps + i * PAGE, bsp.lightmaps, PAGE);
    }
    return bsp;
}

static picture draw_bsp(const char *folder, bw_bsp bsp, bw_frame frame)
{
    const char *path = write_bytes(folder, "maps/test.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    return draw_map(path, frame);
}

static float shown(bw_bsp bsp, double time)
{
    return colour_at(draw_bsp(new_game(), bsp, (bw_frame){.view.time = time}), 0.5f, 0.5f).x;
}

static float lit(bw_bsp_format format, const char *shader, uint32_t light, const char *intensity)
{
    return shown(screen(format, STYLE(.shader = shader, .light = light * 0x010101), "_lightingIntensity", intensity),
                 0);
}

TEST(each_game_has_its_brightness)
{
    assert_near(lit(BW_RBSP_1, "grey", 128, "3"), GREY * 128 / 255.0, 2);
    assert_near(lit(BW_IBSP_47, "grey", 32, "3"), GREY * 128 / 255.0, 2);
    assert_near(lit(BW_FBSP_1, "grey", 80, "1.75"), GREY * 140 / 255.0, 2);
    assert_near(lit(BW_FBSP_1, "grey", 32, "0"), GREY * 128 / 255.0, 2);
}

TEST(scaled_light_passes_white)
{
    assert_near(lit(BW_FBSP_1, "grey", 255, "1.75"), GREY * 1.75, 2);
    assert_near(lit(BW_FBSP_1, "staged", 255, "1.75"), GREY * 1.75, 2);
    assert_near(lit(BW_FBSP_1, "grey", 200, "0"), GREY * 2, 2);
}

static bw_brightness brightness_in(const char *game, const char *key, const char *value)
{
    bw_entity world = {.pairs = &(bw_key_value){key, value}, .pair_count = 1};
    return bw_brightness_of(&bw_profile_named(game)->light, &world);
}

TEST(worldspawn_keys_count_only_in_their_games)
{
    static const struct {
        const char *game, *key, *value;
        bw_brightness wanted;
    } examples[] = {
        {"unvanquished", "message", "", {1, 2}},
        {"unvanquished", "mapOverBrightBits", "0", {0, 1}},
        {"unvanquished", "mapOverBrightBits", "1", {0, 2}},
        {"unvanquished", "mapOverBrightBits", "9", {2, 2}},
        {"unvanquished", "_q3map2_cmdline", "-meta; -light -sRGB; -vis", {0, 1.88f}},
        {"unvanquished", "_q3map2_cmdline", "-light -sRGBtex -sRGBcolor", {1, 2}},
        {"unvanquished", "_q3map2_cmdline", "-light -sRGB -nosRGBlight", {1, 2}},
        {"unvanquished", "_lightingIntensity", "3", {1, 2}},
        {"warsow", "_lightingintensity", "1.5", {0, 1.5f}},
        {"warsow", "_q3map2_cmdline", "-light -sRGB", {1, 2}},
        {"quake3", "mapOverBrightBits", "0", {2, 1}},
    };
    for (size_t i = 0; i < BW_COUNT(examples); i++) {
        bw_brightness got = brightness_in(examples[i].game, examples[i].key, examples[i].value);
        assert_int_equal(got.shift, examples[i].wanted.shift);
        assert_near(got.scale, examples[i].wanted.scale, 0.01);
    }
}

TEST(the_grid_takes_the_whole_brightness)
{
    bw_bsp bsp = {.grid = &(bw_grid_cell){.ambient = {1}, .directed = {100, 50, 0}}, .grid_count = 1};
    bw_grid_layout layout = {.spacing = {1, 1, 1}, .counts = {1, 1, 1}};
    assert_near(bw_grid_light_at(&bsp, &layout, (bw_brightness){0, 1.5f}, AT(0, 0, 0)).directed.x, 150 / 255.0, 0.01);
    assert_near(bw_grid_light_at(&bsp, &layout, (bw_brightness){1, 2}, AT(0, 0, 0)).directed.y, 0.5, 0.01);
}

TEST(daemon_takes_pages_of_any_name_in_order)
{
    const char *folder = new_game();
    write_text(folder, "DEPS", "");
    write_plain_tga(folder, "maps/test/a.tga", 0x101010ff);
    write_plain_tga(folder, "maps/test/b.tga", 0x8080ffff);
    write_plain_tga(folder, "maps/test/c.tga", 0x606060ff);
    builder *level = builder_create();
    add_screen(level, 100, 1, STYLE(.shader = "grey"));
    add_entity(level, "classname", "pos_player_intermission");
    bw_bsp bsp = builder_finish(level);
    bsp.lightmap_count = 0;
    bsp.faces[0].lightmap = 2;
    assert_near(colour_at(draw_bsp(folder, bsp, (bw_frame){0}), 0.5f, 0.5f).x, GREY * 4 * 0x60 / 255.0, 2);
}

TEST(pages_past_the_maps_own_are_beside_it)
{
    const char *folder = new_game();
    write_plain_tga(folder, "maps/test/lm_0001.tga", 0x202020ff);
    bw_bsp bsp = screen(BW_IBSP_47, STYLE(.shader = "grey"), "message", "");
    bsp.faces[0].lightmap = 1;
    assert_near(colour_at(draw_bsp(folder, bsp, (bw_frame){0}), 0.5f, 0.5f).x, GREY / 2.0, 2);
}

TEST(styles_flicker_by_each_games_rate_and_scale)
{
    const bw_profile_styles *jedi = &bw_profile_named("jedi")->light.styles;
    const bw_profile_styles *warsow = &bw_profile_named("warsow")->light.styles;
    assert_near(bw_light_style_at(jedi, 4, 0.04), 12 / 25.0, 1e-6);
    assert_near(bw_light_style_at(jedi, 4, 0.06), 0, 1e-6);
    assert_near(bw_light_style_at(warsow, 4, 0.025), 0.75, 1e-6);
    assert_near(bw_light_style_at(warsow, 9, 0.9), 25 / 12.0, 1e-6);
    assert_near(bw_light_style_at(jedi, 0, 3), 1, 0);
    assert_near(bw_light_style_at(jedi, 200, 3), 1, 0);
    assert_near(bw_light_style_at(&BW_DEFAULT_PROFILE->light.styles, 4, 0.1), 1, 0);
}

// Steady light of 50. Style 9, which is off until 0.4 s, adds 150: from the right half of a second page, or by vertex.
static bw_bsp styled(bw_bsp bsp)
{
    bsp.lightmaps = bw_resize(bsp.lightmaps, 2, PAGE);
    bsp.lightmap_count = 2;
    for (size_t i = 0; i < PAGE; i++) {
        bsp.lightmaps[i] = 50;
        bsp.lightmaps[PAGE + i] = i / 3 % 128 >= 64 ? 150 : 0;
    }
    bsp.face_styles = BW_NEW(bw_face_styles, 1);
    *bsp.face_styles = (bw_face_styles){{0, 9, 255, 255}, {0, 9, 255, 255}, {1, -3, -3}};
    bsp.vertex_styles = BW_NEW(bw_vertex_styles, bsp.vertex_count);
    for (uint32_t i = 0; i < bsp.vertex_count; i++)
        bsp.vertex_styles[i] = (bw_vertex_styles){{{0.75f, 0.5f}}, {{150, 150, 150}}};
    return bsp;
}

static bw_bsp styled_screen(const char *shader, int32_t lightmap)
{
    return styled(screen(BW_RBSP_1, STYLE(.shader = shader, .light = 0x323232, .lightmap = lightmap), "message", ""));
}

TEST(further_styles_are_added)
{
    for (int i = 0; i < 4; i++) {
        const char *shader = i & 1 ? "staged" : "grey";
        int32_t lightmap = i & 2 ? BW_LIGHTMAP_VERTEX : 0;
        assert_near(shown(styled_screen(shader, lightmap), 0.1), GREY * 50 / 255.0, 2);
        assert_near(shown(styled_screen(shader, lightmap), 0.5), GREY * 200 / 255.0, 2);
    }
}

TEST(patches_and_sorted_polygons_keep_their_styles)
{
    bw_vec3 points[9];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            points[3 * row + column] =
                AT(column == 1 ? 150 : 100, (float)(100 - 100 * column), (float)(100 * row - 100));
    builder *level = builder_create();
    add_patch(level, points, 3, 3, STYLE(.shader = "grey"));
    bw_bsp bsp = builder_finish(level);
    bsp.format = BW_RBSP_1;
    assert_near(shown(styled(bsp), 0.5), GREY * 200 / 255.0, 2);
    picture sorted = draw_bsp(new_game(), styled_screen("glass", 0), (bw_frame){.view.time = 0.5, .exact_blend = true});
    assert_near(colour_at(sorted, 0.5f, 0.5f).x, GREY * 200 / 255.0, 2);
}

TEST(black_light_is_shown_unlit)
{
    bw_bsp bsp = screen(BW_IBSP_46, STYLE(.shader = "grey"), "message", "");
    memset(bsp.lightmaps, 0, PAGE);
    assert_near(shown(bsp, 0), GREY, 1);
    bsp = styled_screen("grey", 0);
    memset(bsp.lightmaps, 0, PAGE);
    assert_near(shown(bsp, 0.1), 0, 1); // its second style has light
}

// A small screen becomes a model with copies at three depths.
static bw_bsp foliage(const char *shader)
{
    builder *level = builder_create();
    add_screen(level, 10, 0.3f, STYLE(.shader = shader, .lightmap = BW_LIGHTMAP_VERTEX));
    add_entity(level, "classname", "script_multiplayer");
    bw_bsp bsp = builder_finish(level);
    bsp.format = BW_IBSP_47;
    bsp.vertices = bw_resize(bsp.vertices, 7, sizeof *bsp.vertices);
    bsp.vertices[4] = (bw_vertex){.position = {20, 15, 0}, .colour = {32, 32, 32, 255}};
    bsp.vertices[5] = (bw_vertex){.position = {60, 0, 0}, .colour = {16, 16, 16, 255}};
    bsp.vertices[6] = (bw_vertex){.position = {74, -42, 0}, .colour = {64, 64, 64, 255}};
    bsp.vertex_count = bsp.faces->vertex_count = 7;
    bsp.faces->type = BW_FACE_FOLIAGE;
    bsp.faces->patch_width = 3;
    bsp.faces->patch_height = 4;
    bsp.lightmaps = bw_resize(bsp.lightmaps, 1, PAGE);
    memset(bsp.lightmaps, 0, PAGE);
    bsp.lightmap_count = 1;
    return bsp;
}

TEST(foliage_is_drawn_at_each_place_in_its_colour)
{
    picture image = draw_bsp(new_game(), foliage("red"), (bw_frame){0});
    assert_colour(image, 0.25f, 0.5f, 128, 0, 0);
    assert_colour(image, 0.5f, 0.5f, 64, 0, 0);
    assert_colour(image, 0.75f, 0.5f, 255, 0, 0);
    assert_colour(image, 0.4f, 0.5f, 0, 0, 0);
}

TEST(foliage_fades_with_distance)
{
    picture image = draw_bsp(new_game(), foliage("grass"), (bw_frame){0});
    assert_colour(image, 0.25f, 0.5f, 255, 0, 0);
    assert_colour(image, 0.5f, 0.5f, 128, 0, 0);
    assert_colour(image, 0.75f, 0.5f, 0, 0, 0);
}

TEST(foliage_with_too_few_vertices_is_refused)
{
    bw_bsp bsp = foliage("red"), read;
    bsp.faces->patch_width = 4;
    bw_bytes file = bsp_bytes(&bsp);
    bw_error error;
    assert_false(bw_bsp_read(&read, file.data, file.size, &error));
    assert_contains(error.message, "face 0 is foliage of 4 vertices in 4 places, but has 7");
    bw_bsp_free(&bsp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_has_its_brightness),
        cmocka_unit_test(scaled_light_passes_white),
        cmocka_unit_test(worldspawn_keys_count_only_in_their_games),
        cmocka_unit_test(the_grid_takes_the_whole_brightness),
        cmocka_unit_test(daemon_takes_pages_of_any_name_in_order),
        cmocka_unit_test(pages_past_the_maps_own_are_beside_it),
        cmocka_unit_test(styles_flicker_by_each_games_rate_and_scale),
        cmocka_unit_test(further_styles_are_added),
        cmocka_unit_test(patches_and_sorted_polygons_keep_their_styles),
        cmocka_unit_test(black_light_is_shown_unlit),
        cmocka_unit_test(foliage_is_drawn_at_each_place_in_its_colour),
        cmocka_unit_test(foliage_fades_with_distance),
        cmocka_unit_test(foliage_with_too_few_vertices_is_refused),
    };
    return cmocka_run_group_tests(tests, open_pictures, close_pictures);
}
