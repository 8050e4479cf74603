// Light, skies, fog, portals, entities and modes, in small levels seen from the origin.
#include "draw/draw_list.h"
#include "scene/mesh.h"
#include "scene/props.h"
#include "support/app/picture.h"
#include "support/test.h"

static const char *const SCRIPT = "box { skyParms env/box 512 - }\n"
                                  "clouds { skyParms env/box 512 -\n { map dim\n blendFunc add } }\n"
                                  "mist { surfaceparm fog\n fogParms ( 0 0 1 ) 400 }\n"
                                  "glow { { map red\n blendFunc add } }\n"
                                  "early_glow { sort opaque\n { map green\n blendFunc add } }\n"
                                  "mirror { portal\n { map dim\n blendFunc add\n depthWrite } }\n"
                                  "window { portal\n { map dim\n blendFunc add\n depthWrite\n alphaGen portal 300 } }\n"
                                  "sprite { deformVertexes autosprite\n { map red } }\n"
                                  "beam { deformVertexes autosprite2\n { map red } }\n"
                                  "unblended { { map red }\n { map $lightmap } }\n"
                                  "leaf { { map faint\n alphaFunc GT0 } }\n"
                                  "decal { polygonOffset\n { map red } }\n"
                                  "lit { { map white\n rgbGen lightingDiffuse } }\n";

static const char *new_game(void)
{
    static const struct {
        const char *name;
        uint32_t colour;
    } images[] = {
        {"white", 0xffffffff},      {"red", 0xff0000ff},        {"green", 0x00ff00ff},      {"dim", 0x101010ff},
        {"env/box_rt", 0x640000ff}, {"env/box_lf", 0x006400ff}, {"env/box_bk", 0x000064ff}, {"env/box_ft", 0x646400ff},
        {"faint", 0xffffff40},      {"env/box_up", 0x006464ff}, {"env/box_dn", 0x640064ff},
    };
    const char *folder = scratch_folder();
    for (size_t i = 0; i < BW_COUNT(images); i++)
        write_plain_tga(folder, text_of("%s.tga", images[i].name), images[i].colour);
    write_text(folder, "scripts/test.shader", SCRIPT);
    return folder;
}

static const char *save(builder *level)
{
    return write_level(new_game(), "maps/test.bsp", level);
}

static picture look(const char *map, float pitch, float yaw)
{
    return draw_map(map, (bw_frame){.view = {.pitch = pitch, .yaw = yaw}});
}

static const char *one_screen(build_style surface)
{
    builder *level = builder_create();
    add_screen(level, 100, 1, surface);
    return save(level);
}

TEST(light_is_brightened_and_keeps_its_hue)
{
    assert_colour(look(one_screen(STYLE(.shader = "white", .light = 0x102030)), 0, 0), 0.5f, 0.5f, 64, 128, 192);
    assert_colour(look(one_screen(STYLE(.shader = "white", .light = 0x804020)), 0, 0), 0.5f, 0.5f, 255, 127, 63);
}

TEST(light_beside_the_map_is_half_as_bright_except_in_wolfenstein)
{
    builder *level = builder_create();
    add_screen(level, 100, 1, STYLE(.shader = "white"));
    bw_bsp bsp = builder_finish(level);
    bsp.lightmap_count = 0;
    bsp.faces[0].lightmap = 2;
    const char *folder = new_game(), *map = write_bytes(folder, "maps/test.bsp", bsp_bytes(&bsp));
    assert_colour(look(map, 0, 0), 0.5f, 0.5f, 255, 255, 255); // with no light at all, it is shown bright
    write_plain_tga(folder, "maps/test/lm_0002.tga", 0x102030ff);
    assert_colour(look(map, 0, 0), 0.5f, 0.5f, 32, 64, 96);
    bsp.format = BW_IBSP_47;
    assert_colour(look(write_bytes(folder, "maps/test.bsp", bsp_bytes(&bsp)), 0, 0), 0.5f, 0.5f, 64, 128, 192);
    bw_bsp_free(&bsp);
}

static picture look_in_darkplaces(builder *level)
{
    const char *folder = new_game();
    write_text(folder, "progs.dat", "");
    return look(write_level(folder, "maps/test.bsp", level), 0, 0);
}

static builder *screen_of(const char *shader, float size)
{
    builder *level = builder_create();
    add_screen(level, 100, size, STYLE(.shader = shader));
    return level;
}

TEST(a_darkplaces_game_has_that_engines_light_scripts_and_sky)
{
    assert_colour(look(save(screen_of("unblended", 1)), 0, 0), 0.5f, 0.5f, 255, 255, 255);
    assert_colour(look_in_darkplaces(screen_of("unblended", 1)), 0.5f, 0.5f, 128, 0, 0);
    assert_colour(look(save(screen_of("leaf", 1)), 0, 0), 0.5f, 0.5f, 255, 255, 255);
    assert_colour(look_in_darkplaces(screen_of("leaf", 1)), 0.5f, 0.5f, 0, 0, 0);
    assert_colour(look_in_darkplaces(screen_of("box", 0.3f)), 0.1f, 0.5f, 100, 0, 0);
}

TEST(a_missing_image_is_the_games_placeholder_unless_most_are)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.5f, STYLE(.shader = "absent", .light = 0x100000));
    add_screen(level, 200, 1, STYLE(.shader = "white"));
    assert_colour(look(save(level), 0, 0), 0.5f, 0.5f, 32, 32, 32);
    assert_colour(look(one_screen(STYLE(.shader = "absent", .light = 0x200000)), 0, 0), 0.5f, 0.5f, 72, 0, 0);
}

TEST(nodraw_faces_are_left_out)
{
    builder *level = builder_create();
    add_screen(level, 100, 1, STYLE(.shader = "red", .surface_flags = BW_SURFACE_NO_DRAW));
    add_screen(level, 200, 1, STYLE(.shader = "green"));
    assert_colour(look(save(level), 0, 0), 0.5f, 0.5f, 0, 255, 0);
}

TEST(a_sky_shows_each_side_of_its_box_and_clouds_above)
{
    builder *level = builder_create();
    add_room(level, BOX(-100, -100, -100, 100, 100, 100), STYLE(.shader = "clouds"));
    const char *map = save(level);
    assert_colour(look(map, 0, 0), 0.1f, 0.1f, 116, 16, 16);
    assert_colour(look(map, 0, 180), 0.9f, 0.9f, 16, 116, 16);
    assert_colour(look(map, 0, 90), 0.5f, 0.5f, 16, 16, 116);
    assert_colour(look(map, 0, 270), 0.5f, 0.5f, 116, 116, 16);
    assert_colour(look(map, -90, 0), 0.5f, 0.5f, 16, 116, 116);
    assert_colour(look(map, 90, 0), 0.5f, 0.5f, 100, 0, 100);
}

TEST(a_sky_fills_whole_cells_and_hides_nothing)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.3f, STYLE(.shader = "box"));
    add_screen(level, 200, 0.1f, STYLE(.shader = "green"));
    picture image = look(save(level), 0, 0);
    assert_colour(image, 0.5f, 0.5f, 0, 255, 0);
    assert_colour(image, 0.27f, 0.5f, 100, 0, 0);
    assert_colour(image, 0.23f, 0.5f, 0, 0, 0);
}

TEST(a_sky_face_that_spans_sides_of_the_cube_fills_them)
{
    builder *level = builder_create();
    add_polygon(level, (bw_vec3[]){{-900, -900, 50}, {-900, 900, 50}, {900, 900, 50}, {900, -900, 50}}, 4,
                STYLE(.shader = "box"));
    picture image = look(save(level), 0, 45);
    assert_colour(image, 0.2f, 0.1f, 0, 0, 100);
    assert_colour(image, 0.8f, 0.1f, 100, 0, 0);
}

static picture look_through_fog(const char *shader, float top)
{
    builder *level = builder_create();
    add_polygon(level, (bw_vec3[]){{-50, -50, -100}, {50, -50, -100}, {50, 50, -100}, {-50, 50, -100}}, 4,
                STYLE(.shader = shader));
    add_fog(level, BOX(-500, -500, -500, 500, 500, top), "mist");
    bw_bsp bsp = builder_finish(level);
    bsp.faces[1].index_count = 0; // the fog's own surface
    const char *map = write_bytes(new_game(), "maps/test.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    return look(map, 90, 0);
}

TEST(fog_thickens_with_the_root_of_the_path_through_it)
{
    assert_colour(look_through_fog("red", 10), 0.5f, 0.5f, 127, 0, 128);
    assert_colour(look_through_fog("red", -75), 0.5f, 0.5f, 191, 0, 64);
    assert_colour(look_through_fog("glow", 10), 0.5f, 0.5f, 127, 0, 0);
}

TEST(a_mirror_shows_what_is_behind_the_eye)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.5f, STYLE(.shader = "mirror"));
    add_screen(level, 150, 1, STYLE(.shader = "green"));
    add_polygon(level, (bw_vec3[]){{-50, 0, -200}, {-50, 200, -200}, {-50, 200, 200}, {-50, 0, 200}}, 4,
                STYLE(.shader = "red"));
    add_screen(level, -60, 9, STYLE(.shader = "white", .light = 0x000010));
    add_screen(level, -150, 0.01f, STYLE(.shader = "green"));
    add_entity(level, "classname", "misc_portal_surface", "origin", "90 0 0");
    picture image = look(save(level), 0, 0);
    assert_colour(image, 0.4f, 0.5f, 255, 16, 16);
    assert_colour(image, 0.6f, 0.5f, 16, 16, 80);
    assert_colour(image, 0.1f, 0.5f, 0, 255, 0);
}

TEST(a_camera_portal_shows_another_place_while_in_range)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.5f, STYLE(.shader = "window"));
    add_box(level, BOX(-200, 1100, -200, 200, 1110, 200), STYLE(.shader = "red"));
    add_box(level, BOX(-200, 950, -200, 200, 960, 200), STYLE(.shader = "green")); // behind the camera, so clipped
    add_entity(level, "classname", "misc_portal_surface", "origin", "90 0 0", "target", "camera");
    add_entity(level, "classname", "misc_portal_camera", "origin", "0 1000 0", "targetname", "camera", "angle", "90");
    const char *map = save(level);
    assert_colour(look(map, 0, 0), 0.5f, 0.5f, 255, 16, 16);
    assert_colour(draw_map(map, (bw_frame){.view.eye = {-250, 0, 0}}), 0.5f, 0.5f, 16, 16, 16);
}

TEST(sprites_turn_to_the_viewer)
{
    // Both are built edge on.
    builder *level = builder_create();
    add_polygon(level, (bw_vec3[]){{80, 0, -20}, {120, 0, -20}, {120, 0, 20}, {80, 0, 20}}, 4,
                STYLE(.shader = "sprite"));
    add_polygon(level, (bw_vec3[]){{-110, 0, -80}, {-90, 0, -80}, {-90, 0, 80}, {-110, 0, 80}}, 4,
                STYLE(.shader = "beam"));
    const char *map = save(level);
    picture square = look(map, 0, 0), strip = look(map, 0, 180);
    assert_colour(square, 0.42f, 0.42f, 255, 0, 0);
    assert_colour(square, 0.38f, 0.5f, 0, 0, 0);
    assert_colour(strip, 0.53f, 0.15f, 255, 0, 0);
    assert_colour(strip, 0.57f, 0.5f, 0, 0, 0);
}

TEST(a_decal_wins_over_the_wall_it_lies_in)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.7f, STYLE(.shader = "decal"));
    add_screen(level, 100, 3, STYLE(.shader = "green"));
    picture image = look(save(level), 7, 13);
    for (int i = 0; i < 16; i++)
        assert_colour(image, 0.45f + (float)i / 64, 0.45f, 255, 0, 0);
}

TEST(inline_models_stand_where_their_entities_say)
{
    builder *level = builder_create();
    add_room(level, BOX(-200, -200, -200, 200, 200, 200), STYLE(.shader = "green"));
    begin_model(level, "classname", "func_static", "origin", "100 50 0");
    add_box(level, BOX(-10, -10, -10, 10, 10, 10), STYLE(.shader = "lit"));
    end_model(level);
    begin_model(level, "classname", "func_static", "origin", "100 -50 0", "gametype", "ctf");
    add_box(level, BOX(-10, -10, -10, 10, 10, 10), STYLE(.shader = "red"));
    end_model(level);
    // The directed light comes from -X.
    set_grid_light(level, (bw_grid_cell){{10, 10, 10}, {20, 0, 0}, 64, 128});
    const char *map = save(level);
    picture image = look(map, 0, 0);
    assert_colour(image, 0.22f, 0.5f, 136, 56, 56);
    assert_colour(image, 0.78f, 0.5f, 0, 255, 0);
    assert_colour(draw_map(map, (bw_frame){.no_entities = true}), 0.22f, 0.5f, 0, 255, 0);
}

TEST(an_item_with_no_model_is_a_marker)
{
    builder *level = builder_create();
    add_screen(level, 200, 1, STYLE(.shader = "dim"));
    add_entity(level, "classname", "item_health", "origin", "50 0 -4");
    const char *map = save(level);
    bw_vec3 marker = colour_at(look(map, 0, 0), 0.48f, 0.48f);
    assert_true(marker.y > 120);
    assert_true(marker.y > 2 * marker.x);
    picture flat = draw_map(map, (bw_frame){.mode = BW_MODE_FLAT});
    assert_memory_equal(flat.rgb, flat.rgb + 3, 3 * (PICTURE_SIDE * PICTURE_SIDE - 1));
}

TEST(a_nexuiz_flag_stands_on_the_floor)
{
    // One triangle that reaches 50 above and below the model's origin.
    uint32_t md3[80] = {0x33504449, 15,  [19] = 1, [21] = 1, [25] = 108, 320, [45] = 1, 0, 3,
                        1,          108, 120,      120,      144,        168, 0,        1, 2};
    memcpy(&md3[63], (int16_t[]){0, 0, -50 * 64, 0, 0, 64, 50 * 64, 0, 0, -64, 50 * 64, 0}, 24);
    const char *folder = new_game();
    write_bytes(folder, "models/ctf/flag_red.md3", (bw_bytes){(uint8_t *)md3, sizeof md3});
    builder *room = plain_room();
    add_entity(room, "classname", "item_flag_team1", "origin", "0 0 64");
    bw_level_request request = {
        .map = write_level(folder, "maps/test.bsp", room), .with_materials = true, .with_collision = true};
    bw_level *level = bw_level_load(&request, NULL);
    bw_props props = bw_props_load(level);
    assert_int_equal(props.list.count, 1);
    assert_near(props.list.items[0].origin.z, 0.6 * 50, 0.2);
    bw_props_free(&props);
    bw_level_close(level);
}

TEST(modes_show_light_texture_faces_and_depth)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.5f, STYLE(.shader = "red", .light = 0x102030));
    add_screen(level, 200, 1, STYLE(.shader = "box"));
    const char *map = save(level);
    uint8_t sky[4];
    bw_label_colour(1, sky);
    assert_colour(draw_map(map, (bw_frame){.mode = BW_MODE_LIGHTMAP}), 0.5f, 0.5f, 64, 128, 192);
    assert_colour(draw_map(map, (bw_frame){.mode = BW_MODE_FULLBRIGHT}), 0.5f, 0.5f, 255, 0, 0);
    assert_colour(draw_map(map, (bw_frame){.mode = BW_MODE_NORMALS}), 0.5f, 0.5f, 0, 128, 128);
    assert_colour(draw_map(map, (bw_frame){.mode = BW_MODE_FLAT}), 0.1f, 0.1f, sky[0], sky[1], sky[2]);
    assert_colour(draw_map(map, (bw_frame){.mode = BW_MODE_OVERDRAW}), 0.5f, 0.5f, 96, 48, 24);
    assert_colour(draw_map(map, (bw_frame){.brightness = 3}), 0.5f, 0.5f, 192, 0, 0);
    const char *lamp = one_screen(STYLE(.shader = "unblended", .lightmap = BW_LIGHTMAP_NONE));
    assert_colour(draw_map(lamp, (bw_frame){.mode = BW_MODE_LIGHTMAP}), 0.5f, 0.5f, 255, 255, 255);
}

TEST(wireframe_is_hidden_by_walls_or_not)
{
    builder *level = builder_create();
    add_screen(level, 100, 2, STYLE(.shader = "red"));
    add_screen(level, 200, 0.5f, STYLE(.shader = "green"));
    const char *map = save(level);
    picture plain = look(map, 0, 0);
    assert_near(share_changed(plain, draw_map(map, (bw_frame){.wireframe = BW_WIREFRAME_OVERLAY})), 64.0 / 4096, 0.002);
    assert_near(share_changed(plain, draw_map(map, (bw_frame){.wireframe = BW_WIREFRAME_THROUGH})), 192.0 / 4096,
                0.004);
}

// A red screen in the eye's cluster, and a green one beyond it in another.
static bw_bsp two_clusters(void)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.2f, STYLE(.shader = "red"));
    add_screen(level, 200, 1, STYLE(.shader = "green"));
    add_split(level, (bw_plane){{1, 0, 0}, 150});
    return builder_finish(level);
}

TEST(the_pvs_hides_clusters_and_can_be_frozen)
{
    bw_bsp bsp = two_clusters();
    set_unseen(&bsp, AT(0, 0, 0), AT(180, 0, 0));
    const char *map = write_bytes(new_game(), "maps/test.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    assert_int_equal(look(map, 0, 0).counts.faces_drawn, 1);
    assert_int_equal(look(map, 0, 180).counts.faces_drawn, 0);
    assert_int_equal(draw_map(map, (bw_frame){.plain = true}).counts.faces_drawn, 1);
    assert_int_equal(draw_map(map, (bw_frame){.plain = true, .no_pvs = true}).counts.faces_drawn, 2);
    assert_int_equal(draw_map(map, (bw_frame){.no_pvs = true}).counts.faces_drawn, 2);
    picture frozen = draw_map(map, (bw_frame){.frozen = &(bw_view){.eye = {180, 0, 0}}});
    assert_int_equal(frozen.counts.faces_drawn, 1);
    assert_colour(frozen, 0.3f, 0.5f, 0, 255, 0);
    assert_colour(frozen, 0.44f, 0.5f, 11, 203, 15); // the culled screen is a quarter-opaque grey
    picture clusters = draw_map(map, (bw_frame){.no_pvs = true, .mode = BW_MODE_CLUSTERS});
    assert_true(bw_length(bw_sub(colour_at(clusters, 0.5f, 0.5f), colour_at(clusters, 0.1f, 0.1f))) > 20);
}

TEST(listing_starts_nothing_and_preparing_requests_only_what_is_listed)
{
    builder *source = builder_create();
    add_screen(source, 100, 1, STYLE(.shader = "red"));
    add_screen(source, -100, 0.2f, STYLE(.shader = "green"));
    add_split(source, (bw_plane){{1, 0, 0}, -50}); // culling is by leaf
    bw_level *level = bw_level_load(&(bw_level_request){.map = save(source), .with_materials = true}, NULL);
    bw_scene *scene = bw_scene_create(level, true, NULL);
    bw_frame frame = {.width = 64, .height = 64, .fov = 90};
    bw_draw_list list = {0};
    bw_cull_frame(&list.visible, scene, &frame);
    bw_build_draw_list(&list, scene, &frame);
    assert_int_equal(list.main.draw_count, 1);
    assert_int_equal(bw_textures_pending(scene->textures), 0);
    bw_prepare_draws(&list, scene, 0);
    assert_in_range(bw_textures_pending(scene->textures), 1, bw_texture_count(scene->textures) - 1);
    bw_draw_list_free(&list);
    bw_scene_destroy(scene);
    bw_level_close(level);
}

TEST(a_shut_door_hides_the_area_behind_it)
{
    bw_bsp bsp = two_clusters();
    set_area(&bsp, AT(180, 0, 0), 1);
    const char *map = write_bytes(new_game(), "maps/test.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    assert_int_equal(draw_map(map, (bw_frame){.snapshot.area_groups = (uint32_t[]){0, 1}}).counts.faces_drawn, 1);
    assert_int_equal(draw_map(map, (bw_frame){.snapshot.area_groups = (uint32_t[]){0, 0}}).counts.faces_drawn, 2);
}

// Each kind of thing, behind a screen that fills `share` of the picture.
static picture look_past(const char *shader, float share)
{
    builder *level = builder_create();
    add_screen(level, 50, share, STYLE(.shader = shader));
    add_screen(level, 100, 0.1f, STYLE(.shader = "glow"));
    add_screen(level, 120, 0.2f, STYLE(.shader = "sprite"));
    add_screen(level, 200, 0.5f, STYLE(.shader = "mirror"));
    add_entity(level, "classname", "misc_portal_surface", "origin", "190 0 0");
    add_screen(level, -100, 3, STYLE(.shader = "green"));
    add_screen(level, 300, 1, STYLE(.shader = "box"));
    begin_model(level, "classname", "func_static");
    add_box(level, BOX(100, 20, 0, 110, 30, 10), STYLE(.shader = "red"));
    end_model(level);
    return look(save(level), 0, 0);
}

TEST(a_wall_keeps_all_behind_it_from_the_driver_and_a_grate_does_not)
{
    bw_frame_stats walled = look_past("white", 1.1f).counts, grated = look_past("leaf", 1.1f).counts;
    assert_int_equal(walled.triangles_drawn - walled.triangles_hidden, 2);
    assert_int_equal(walled.draw_calls, 1);
    assert_int_equal(grated.triangles_drawn, walled.triangles_drawn);
    assert_true(grated.draw_calls >= 7);
    assert_colour(look_past("white", 0.05f), 0.7f, 0.5f, 16, 255, 16);
}

TEST(a_sky_stays_under_a_surface_that_leaves_no_depth)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.2f, STYLE(.shader = "white"));
    add_screen(level, 200, 0.5f, STYLE(.shader = "early_glow"));
    add_screen(level, 300, 1, STYLE(.shader = "box"));
    picture image = look(save(level), 0, 0);
    assert_colour(image, 0.5f, 0.5f, 255, 255, 255);
    assert_colour(image, 0.3f, 0.5f, 100, 255, 0);
    assert_colour(image, 0.1f, 0.5f, 100, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_is_brightened_and_keeps_its_hue),
        cmocka_unit_test(light_beside_the_map_is_half_as_bright_except_in_wolfenstein),
        cmocka_unit_test(a_darkplaces_game_has_that_engines_light_scripts_and_sky),
        cmocka_unit_test(a_missing_image_is_the_games_placeholder_unless_most_are),
        cmocka_unit_test(nodraw_faces_are_left_out),
        cmocka_unit_test(a_sky_shows_each_side_of_its_box_and_clouds_above),
        cmocka_unit_test(a_sky_fills_whole_cells_and_hides_nothing),
        cmocka_unit_test(a_sky_face_that_spans_sides_of_the_cube_fills_them),
        cmocka_unit_test(fog_thickens_with_the_root_of_the_path_through_it),
        cmocka_unit_test(a_mirror_shows_what_is_behind_the_eye),
        cmocka_unit_test(a_camera_portal_shows_another_place_while_in_range),
        cmocka_unit_test(sprites_turn_to_the_viewer),
        cmocka_unit_test(a_decal_wins_over_the_wall_it_lies_in),
        cmocka_unit_test(inline_models_stand_where_their_entities_say),
        cmocka_unit_test(an_item_with_no_model_is_a_marker),
        cmocka_unit_test(a_nexuiz_flag_stands_on_the_floor),
        cmocka_unit_test(modes_show_light_texture_faces_and_depth),
        cmocka_unit_test(wireframe_is_hidden_by_walls_or_not),
        cmocka_unit_test(the_pvs_hides_clusters_and_can_be_frozen),
        cmocka_unit_test(listing_starts_nothing_and_preparing_requests_only_what_is_listed),
        cmocka_unit_test(a_shut_door_hides_the_area_behind_it),
        cmocka_unit_test(a_wall_keeps_all_behind_it_from_the_driver_and_a_grate_does_not),
        cmocka_unit_test(a_sky_stays_under_a_surface_that_leaves_no_depth),
    };
    return cmocka_run_group_tests(tests, open_pictures, close_pictures);
}
