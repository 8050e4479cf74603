// The other games' sky boxes, fogs, sky portals and placed models, in small levels seen from the origin.
#include "support/app/picture.h"
#include "support/test.h"

static const char *const SCRIPT = "box { skyParms env/box 512 - }\n"
                                  "cube { skyParms env/cube 512 - }\n"
                                  "foggy_sky { skyParms env/box 512 -\n skyfogvars ( 0 1 0 ) 2 }\n"
                                  "mist { surfaceparm fog\n fogParms ( 0 0 1 ) 400 }\n"
                                  "far_mist { surfaceparm fog\n fogParms ( 0 0 1 ) 450 50 }\n"
                                  "wall { { map red } }\n"
                                  "banner { sort banner\n { map red } }\n"
                                  "scenery { { map green } }\n"
                                  "mirror { portal\n { map black\n blendFunc add\n depthWrite } }\n"
                                  "clear { nofog\n { map red } }\n"
                                  "linear { fogvars ( 0 0 1 ) 400\n { map red } }\n"
                                  "dense { fogvars ( 0 0 1 ) 0.01\n { map red } }\n"
                                  "wet { waterfogvars ( 0 0 1 ) 200\n { map red } }\n";

static const char *new_game(void)
{
    static const char *const sides[] = {"rt", "lf", "bk", "ft", "up", "dn"};
    const char *folder = scratch_folder();
    for (size_t i = 0; i < BW_COUNT(sides); i++)
        write_plain_tga(folder, text_of("env/box_%s.tga", sides[i]), 0x646464ff);
    write_plain_tga(folder, "red.tga", 0xff0000ff);
    write_plain_tga(folder, "green.tga", 0x00ff00ff);
    write_plain_tga(folder, "black.tga", 0x000000ff);
    write_text(folder, "scripts/test.shader", SCRIPT);
    write_text(folder, "shaders/test.shader", SCRIPT);
    return folder;
}

// IBSP 47 is made Wolfenstein's, and IBSP 46 Nexuiz's. `fog` names the shader of a fog record with no brush.
static const char *save(const char *folder, builder *level, bw_bsp_format format, const char *fog)
{
    if (format == BW_IBSP_47)
        add_entity(level, "classname", "script_multiplayer");
    if (format == BW_IBSP_46)
        write_text(folder, "progs.dat", "");
    if (fog)
        add_fog(level, BOX(-900, -900, -900, -800, -800, -800), fog);
    bw_bsp bsp = builder_finish(level);
    bsp.format = format;
    bsp.lightmap_count = 0;
    for (uint32_t i = 0; i < bsp.face_count; i++)
        bsp.faces[i].lightmap = BW_LIGHTMAP_VERTEX;
    if (fog)
        bsp.fogs->brush = bsp.fogs->side = -1;
    const char *map = write_bytes(folder, "maps/test.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    return map;
}

static picture look(builder *level, bw_bsp_format format, const char *fog)
{
    return draw_map(save(new_game(), level, format, fog), (bw_frame){0});
}

static builder *screen_of(const char *shader, float size)
{
    builder *level = builder_create();
    add_screen(level, 100, size, STYLE(.shader = shader));
    return level;
}

// Each texel's colour is the signs of its direction, so every side shows the same colour towards one corner.
static void write_cube_map(const char *folder, const char *prefix, const char *const suffixes[6])
{
    for (int side = 0; side < 6; side++) {
        uint8_t tga[18 + 4 * 4 * 3] = {[2] = 2, [12] = 4, [14] = 4, [16] = 24};
        for (int texel = 0; texel < 16; texel++) {
            int a = texel % 4 < 2 ? -1 : 1, b = texel < 8 ? -1 : 1;
            const int directions[6][3] = {{1, b, -a}, {-1, b, a}, {a, 1, -b}, {a, -1, b}, {a, b, 1}, {-a, b, -1}};
            for (int axis = 0; axis < 3; axis++)
                tga[18 + 3 * texel + 2 - axis] = directions[side][axis] > 0 ? 200 : 0;
        }
        write_bytes(folder, text_of("%s%s.tga", prefix, suffixes[side]), (bw_bytes){tga, sizeof tga});
    }
}

static void assert_sky_shows_directions(const char *map)
{
    static const bw_view views[] = {{.yaw = 0}, {.yaw = 90}, {.yaw = 180}, {.yaw = 270}, {.pitch = 90}, {.pitch = -90}};
    for (size_t i = 0; i < BW_COUNT(views); i++) {
        picture image = draw_map(map, (bw_frame){.view = views[i]});
        bw_axes axes = bw_angles_to_axes((bw_vec3){views[i].pitch, views[i].yaw, 0});
        for (int corner = 0; corner < 4; corner++) {
            float left = corner & 1 ? 0.6f : -0.6f, up = corner & 2 ? 0.6f : -0.6f;
            bw_vec3 way = bw_rotate(axes, (bw_vec3){1, left, up});
            assert_colour(image, 0.5f - left / 2, 0.5f - up / 2, way.x > 0 ? 200 : 0, way.y > 0 ? 200 : 0,
                          way.z > 0 ? 200 : 0);
        }
    }
}

static builder *room_of(const char *shader)
{
    builder *level = builder_create();
    add_room(level, BOX(-100, -100, -100, 100, 100, 100), STYLE(.shader = shader));
    return level;
}

TEST(a_cube_map_lies_in_the_worlds_axes_and_wins_over_a_box_that_lacks_sides)
{
    const char *folder = new_game();
    write_cube_map(folder, "env/cube_", (const char *[]){"px", "nx", "py", "ny", "pz", "nz"});
    write_plain_tga(folder, "env/cube_rt.tga", 0xffffffff);
    assert_sky_shows_directions(save(folder, room_of("cube"), BW_FBSP_1, NULL));
}

TEST(worldspawn_replaces_the_sky_box_in_darkplaces)
{
    const char *folder = new_game();
    write_cube_map(folder, "gfx/env/dusk", (const char *[]){"posx", "negx", "posy", "negy", "posz", "negz"});
    builder *level = room_of("box");
    set_worldspawn(level, "sky", "dusk");
    assert_sky_shows_directions(save(folder, level, BW_IBSP_46, NULL));
}

TEST(a_fog_record_with_no_brush_fills_the_view_by_the_games_curve)
{
    picture linear = look(screen_of("wall", 0.5f), BW_IBSP_47, "mist");
    assert_colour(linear, 0.5f, 0.5f, 187, 0, 68);
    assert_colour(linear, 0.1f, 0.1f, 0, 0, 255);
    assert_colour(look(screen_of("wall", 1), BW_RBSP_1, "mist"), 0.5f, 0.5f, 180, 0, 75);
    assert_colour(look(screen_of("wall", 1), BW_FBSP_1, "mist"), 0.5f, 0.5f, 127, 0, 128);
    assert_colour(look(screen_of("wall", 1), BW_FBSP_1, "far_mist"), 0.5f, 0.5f, 165, 0, 90);
}

TEST(global_fog_covers_banners_and_spares_the_sky_and_nofog)
{
    assert_colour(look(screen_of("banner", 1), BW_IBSP_47, "mist"), 0.5f, 0.5f, 187, 0, 68);
    assert_colour(look(screen_of("box", 1), BW_IBSP_47, "mist"), 0.5f, 0.5f, 100, 100, 100);
    assert_colour(look(screen_of("clear", 1), BW_IBSP_47, "mist"), 0.5f, 0.5f, 255, 0, 0);
}

TEST(wolfensteins_fog_volumes_are_linear)
{
    builder *level = screen_of("wall", 1);
    add_fog(level, BOX(-500, -500, -500, 500, 500, 500), "mist");
    assert_colour(look(level, BW_IBSP_47, NULL), 0.5f, 0.5f, 187, 0, 68);
}

TEST(a_shader_fogs_the_map_the_sky_or_the_water)
{
    assert_colour(look(screen_of("linear", 1), BW_IBSP_47, NULL), 0.5f, 0.5f, 191, 0, 64);
    assert_colour(look(screen_of("dense", 1), BW_IBSP_47, NULL), 0.5f, 0.5f, 94, 0, 161);
    assert_colour(look(screen_of("foggy_sky", 1), BW_IBSP_47, NULL), 0.5f, 0.5f, 0, 255, 0);
    assert_colour(look(screen_of("wet", 1), BW_IBSP_47, NULL), 0.5f, 0.5f, 255, 0, 0);
    builder *level = screen_of("wet", 1);
    add_box(level, BOX(-9, -9, -9, 9, 9, 9), STYLE(.contents = BW_CONTENTS_WATER, .surface_flags = BW_SURFACE_NO_DRAW));
    assert_colour(look(level, BW_IBSP_47, NULL), 0.5f, 0.5f, 127, 0, 128);
}

TEST(darkplaces_fog_goes_by_the_distance_from_the_eye)
{
    builder *level = screen_of("wall", 1);
    set_worldspawn(level, "fog", "5 0 0 1 0.5 80");
    picture image = look(level, BW_IBSP_46, "5 0 0 1");
    assert_colour(image, 0.5f, 0.5f, 213, 0, 42);
    assert_colour(image, 0, 0, 148, 0, 107);
}

// Green scenery lies behind the sky's face, and a red wall is in front of the portal's eye.
static builder *sky_portal_level(const char *key, const char *value)
{
    builder *level = screen_of("box", 1);
    add_screen(level, 200, 1, STYLE(.shader = "scenery"));
    add_box(level, BOX(100, -50, 950, 116, 50, 1050), STYLE(.shader = "wall"));
    add_entity(level, "classname", "props_skyportal", "origin", "0 0 1000", key, value);
    return level;
}

TEST(a_sky_portal_shows_the_level_from_its_entity)
{
    picture image = look(sky_portal_level("fov", "0"), BW_IBSP_47, NULL);
    assert_colour(image, 0.5f, 0.5f, 255, 0, 0);
    assert_colour(image, 0.1f, 0.5f, 0, 0, 0);
    assert_colour(look(sky_portal_level("fov", "40"), BW_IBSP_47, NULL), 0.1f, 0.5f, 255, 0, 0);
    assert_colour(look(sky_portal_level("fogcolor", "0 0 1"), BW_IBSP_47, NULL), 0.5f, 0.5f, 170, 0, 85);
    assert_colour(look(sky_portal_level("fov", "0"), BW_IBSP_46, NULL), 0.5f, 0.5f, 0, 255, 0);
}

TEST(a_sky_portal_leaves_a_mirror_its_view)
{
    builder *level = sky_portal_level("fov", "0");
    add_screen(level, 50, 0.2f, STYLE(.shader = "mirror"));
    add_entity(level, "classname", "misc_portal_surface", "origin", "40 0 0");
    add_box(level, BOX(-60, -90, -90, -50, 90, 90), STYLE(.shader = "scenery"));
    picture image = look(level, BW_IBSP_47, NULL);
    assert_colour(image, 0.5f, 0.5f, 0, 255, 0);
    assert_colour(image, 0.33f, 0.5f, 255, 0, 0);
}

static picture look_at_model(const char *key, const char *value)
{
    // One triangle that faces -X, 20 wide and 20 high, with the shader "wall".
    uint32_t md3[97] = {0x33504449, 15,  [19] = 1, [21] = 1, [25] = 108, 388, [45] = 1, 1, 3,
                        1,          108, 120,      188,      212,        236, 0,        1, 2};
    memcpy(&md3[57], "wall", 5);
    memcpy(&md3[80], (int16_t[]){0, 640, -640, 0, 0, 0, 640, 0, 0, -640, -640, 0}, 24);
    const char *folder = new_game();
    write_bytes(folder, "models/fin.md3", (bw_bytes){(uint8_t *)md3, sizeof md3});
    builder *level = screen_of("scenery", 1);
    add_entity(level, "classname", "misc_model_static", "model", "models/fin.md3", "origin", "50 0 0", key, value);
    return draw_map(save(folder, level, BW_RBSP_1, NULL), (bw_frame){0});
}

TEST(a_placed_model_is_scaled_along_each_of_its_axes)
{
    picture plain = look_at_model("angle", "0"), wide = look_at_model("modelscale_vec", "1 8 1");
    assert_colour(plain, 0.5f, 0.5f, 255, 0, 0);
    assert_colour(plain, 0.3f, 0.5f, 0, 255, 0);
    assert_colour(wide, 0.3f, 0.5f, 255, 0, 0);
    assert_colour(wide, 0.5f, 0.7f, 0, 255, 0);
    assert_colour(look_at_model("modelscale", "4"), 0.5f, 0.7f, 255, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_map_lies_in_the_worlds_axes_and_wins_over_a_box_that_lacks_sides),
        cmocka_unit_test(worldspawn_replaces_the_sky_box_in_darkplaces),
        cmocka_unit_test(a_fog_record_with_no_brush_fills_the_view_by_the_games_curve),
        cmocka_unit_test(global_fog_covers_banners_and_spares_the_sky_and_nofog),
        cmocka_unit_test(wolfensteins_fog_volumes_are_linear),
        cmocka_unit_test(a_shader_fogs_the_map_the_sky_or_the_water),
        cmocka_unit_test(darkplaces_fog_goes_by_the_distance_from_the_eye),
        cmocka_unit_test(a_sky_portal_shows_the_level_from_its_entity),
        cmocka_unit_test(a_sky_portal_leaves_a_mirror_its_view),
        cmocka_unit_test(a_placed_model_is_scaled_along_each_of_its_axes),
    };
    return cmocka_run_group_tests(tests, open_pictures, close_pictures);
}
