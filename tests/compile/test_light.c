// Lights small levels, and compares what is stored with figures worked out from docs/compiler.md.
#include "base/limits.h"
#include "bsp/light_grid.h"
#include "compile/light/charts.h"
#include "support/builder.h"
#include "support/test.h"

#define UP AT(0, 0, 1)
#define GREY 0x808080ff

static const char script[] =
    "textures/test/lamp { q3map_surfaceLight 200\n q3map_backSplash 0 0\n q3map_lightImage textures/test/red\n"
    "  surfaceparm nolightmap\n { map $whiteimage } }\n"
    "textures/test/splash { q3map_surfaceLight 4000\n { map $lightmap } }\n"
    "textures/test/sun { q3map_sun 0 1 0 100 0 45\n skyParms - 128 - }\n"
    "textures/test/overcast { q3map_skyLight 100\n q3map_lightRGB 0 0 1\n skyParms - 128 - }\n"
    "textures/test/blended { { map textures/test/plain\n blendFunc add } }\n";

static struct {
    bw_bsp bsp;
    bw_entities entities;
    bw_notes *notes;
} lit;

static int forget(void **state __attribute__((unused)))
{
    bw_bsp_free(&lit.bsp);
    bw_entities_free(&lit.entities);
    bw_notes_destroy(lit.notes);
    lit.notes = NULL;
    return 0;
}

static bw_files *test_files(void)
{
    const char *folder = scratch_folder();
    write_text(folder, "scripts/test.shader", script);
    write_plain_tga(folder, "textures/test/plain.tga", GREY);
    write_plain_tga(folder, "textures/test/red.tga", 0xff0000ff);
    write_plain_tga(folder, "textures/test/mesh.tga", 0xffffff80);
    bw_files *files = bw_files_create(NULL);
    bw_files_add_folder(files, folder);
    return files;
}

/// Leaves the result in `lit`, as it reads back from a file.
static void light_map(bw_bsp bsp, bool fast)
{
    forget(NULL);
    for (uint32_t i = 0; i < bsp.face_count; i++)
        bsp.faces[i].lightmap = BW_LIGHTMAP_VERTEX;
    bw_files *files = test_files();
    bw_materials *materials = bw_materials_create(files, NULL);
    lit.notes = bw_notes_create();
    assert_true(bw_entities_parse(&lit.entities, bsp.entity_text, bsp.model_count, NULL));
    bw_compile_options options = {"test.map", files, materials, lit.notes, {.fast = fast}};
    assert_true(bw_bake_light(&bsp, &lit.entities, &options, NULL));
    bw_bytes bytes = bsp_bytes(&bsp);
    assert_true(bw_bsp_read(&lit.bsp, bytes.data, bytes.size, NULL));
    bw_bsp_free(&bsp);
    bw_materials_destroy(materials);
    bw_files_destroy(files);
}

static void light_fast(builder *level)
{
    light_map(builder_finish(level), true);
}

/// What that much light is stored as.
static double stored(double light)
{
    return light > 6 ? 6 * pow(light / 6, 0.82) : light;
}

static bw_vec3 page_at(int32_t page, bw_vec3 uv)
{
    float x = uv.x * 128 - 0.5f, y = uv.y * 128 - 0.5f;
    bw_vec3 sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        float column = floorf(x) + (corner & 1 ? 1.0f : 0), row = floorf(y) + (corner & 2 ? 1.0f : 0);
        size_t index = (size_t)bw_clamp(row, 0, 127) * 128 + (size_t)bw_clamp(column, 0, 127);
        const uint8_t *luxel = lit.bsp.lightmaps + 3 * ((size_t)page * 128 * 128 + index);
        sum = bw_add_scaled(sum, AT(luxel[0], luxel[1], luxel[2]), (1 - fabsf(column - x)) * (1 - fabsf(row - y)));
    }
    return sum;
}

/// The lightmap as it is drawn at a point of the polygon that faces that way.
static bw_vec3 light_at(bw_vec3 point, bw_vec3 normal)
{
    for (const bw_face *face = lit.bsp.faces; face < lit.bsp.faces + lit.bsp.face_count; face++) {
        for (uint32_t first = 0; first < face->index_count && bw_dot(face->normal, normal) > 0.99f; first += 3) {
            const bw_vertex *corners[3];
            for (uint32_t i = 0; i < 3; i++)
                corners[i] = &lit.bsp.vertices[face->first_vertex + lit.bsp.indices[face->first_index + first + i]];
            bool inside = fabsf(bw_dot(bw_sub(corners[0]->position, point), face->normal)) < 0.01f;
            bw_vec3 sum = {0};
            for (int i = 0; i < 3; i++) {
                bw_vec3 a = bw_sub(corners[(i + 1) % 3]->position, point);
                float weight = bw_dot(bw_cross(bw_sub(corners[(i + 2) % 3]->position, point), a), face->normal);
                inside &= weight >= 0;
                sum = bw_add_scaled(sum, AT(corners[i]->lightmap[0], corners[i]->lightmap[1], 1), weight);
            }
            if (inside && face->lightmap >= 0)
                return page_at(face->lightmap, bw_scale(sum, 1 / sum.z));
        }
    }
    fail_msg("no lightmap at %g %g %g", (double)point.x, (double)point.y, (double)point.z);
    return point;
}

static bw_vec3 floor_at(float x, float y)
{
    return light_at(AT(x, y, 0), UP);
}

/// Its light is 100 above where the floor's light is measured, and gives 30 there.
static builder *room_with_light(void)
{
    builder *level = plain_room();
    add_entity(level, "classname", "light", "origin", "0 0 101", "light", "40");
    return level;
}

static builder *small_room(void)
{
    builder *level = builder_create();
    add_room(level, BOX(-64, -64, 0, 64, 64, 64), PLAIN);
    return level;
}

TEST(a_point_light_falls_with_distance_and_angle)
{
    builder *level = plain_room();
    add_entity(level, "classname", "light", "origin", "0 0 101", "light", "80", "_color", "0.5 0.25 0");
    light_fast(level);
    assert_vec3_near(floor_at(0, 0), (float)stored(60), (float)stored(30), 0, 1);
    assert_near(floor_at(96, 0).x, stored(80 * 7500 * 100 / pow(96 * 96 + 100 * 100, 1.5)), 1);
}

TEST(spawnflags_change_the_fall)
{
    builder *level = plain_room();
    add_entity(level, "classname", "light", "origin", "0 0 101", "light", "200", "spawnflags", "1", "_color", "1 0 0");
    add_entity(level, "classname", "light", "origin", "0 0 101", "light", "80", "spawnflags", "2", "_color", "0 1 0");
    light_fast(level);
    double distance = hypot(96, 100);
    assert_near(floor_at(96, 0).x, stored(200 * 7500.0 / 8000 - distance), 1);
    assert_near(floor_at(96, 0).y, stored(80 * 7500 / distance / distance), 1);
}

TEST(a_spot_lights_its_cone_and_a_missing_target_is_reported)
{
    builder *level = plain_room();
    add_entity(level, "classname", "light", "origin", "0 0 101", "light", "40", "target", "here", "radius", "40");
    add_entity(level, "classname", "info_null", "origin", "0 0 1", "targetname", "here");
    add_entity(level, "classname", "light", "origin", "200 200 9", "light", "0.1", "target", "nowhere");
    light_fast(level);
    assert_near(floor_at(0, 0).x, stored(30), 1);
    assert_near(floor_at(64, 0).x, 0, 0);
    assert_string_equal(bw_notes_get(lit.notes, 0).code, "missing-target");
}

TEST(shadows_follow_the_material)
{
    const uint32_t glass = BW_CONTENTS_SOLID | BW_CONTENTS_TRANSLUCENT;
    const struct {
        build_style look;
        double red, green;
    } cases[] = {
        {PLAIN, 0, 0},
        {{.surface_flags = BW_SURFACE_NO_DRAW}, 0, 0},
        {{.contents = glass}, 30, 30},
        {{.contents = BW_CONTENTS_PLAYER_CLIP}, 30, 30},
        {{.shader = "textures/test/blended"}, 30, 30},
        {{"textures/test/red", glass, .surface_flags = BW_SURFACE_LIGHT_FILTER}, 30, 0},
        {{"textures/test/mesh", glass, .surface_flags = BW_SURFACE_ALPHA_SHADOW}, 7.5, 7.5}, // top and bottom
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        builder *level = room_with_light();
        add_box(level, BOX(-20, -30, 48, 32, 32, 56), cases[i].look);
        light_fast(level);
        assert_near(floor_at(0, 0).x, stored(cases[i].red), 1);
        assert_near(floor_at(0, 0).y, stored(cases[i].green), 1);
    }
}

TEST(a_patch_is_lit_and_casts_a_shadow)
{
    bw_vec3 points[9];
    for (int i = 0; i < 9; i++) {
        int column = i % 3 - 1, row = i / 3 - 1;
        points[i] = AT((float)column * 32, (float)row * 32, column ? 18 : 30); // its ridge is at 24
    }
    builder *level = room_with_light();
    add_patch(level, points, 3, 3, PLAIN);
    light_fast(level);
    assert_near(floor_at(0, 0).x, 0, 0);
    const bw_face *patch = &lit.bsp.faces[lit.bsp.face_count - 1];
    const float *centre = lit.bsp.vertices[patch->first_vertex + 4].lightmap;
    assert_near(page_at(patch->lightmap, AT(centre[0], centre[1], 0)).x, stored(40 * 7500.0 / 76 / 76), 1.5);
}

TEST(a_mesh_is_lit_at_its_vertices)
{
    builder *level = room_with_light();
    add_polygon(level, (bw_vec3[]){{0, 0, 49}, {64, 0, 49}, {0, 64, 49}}, 3, PLAIN);
    bw_bsp bsp = builder_finish(level);
    bsp.faces[bsp.face_count - 1].type = BW_FACE_MESH;
    bsp.vertices[bsp.vertex_count - 3].colour[3] = 77;
    light_map(bsp, true);
    const bw_face *mesh = &lit.bsp.faces[lit.bsp.face_count - 1];
    assert_int_equal(mesh->lightmap, BW_LIGHTMAP_VERTEX);
    assert_near(lit.bsp.vertices[mesh->first_vertex].colour[0], stored(120), 1);
    assert_int_equal(lit.bsp.vertices[mesh->first_vertex].colour[3], 77);
    assert_near(floor_at(32, 32).x, 0, 0);
}

TEST(a_glowing_face_gives_the_share_of_the_view_that_it_fills)
{
    builder *level = plain_room();
    add_polygon(level, (bw_vec3[]){{-64, -64, 65}, {-64, 64, 65}, {64, 64, 65}, {64, -64, 65}}, 4,
                STYLE("textures/test/lamp", .surface_flags = BW_SURFACE_NO_LIGHTMAP));
    light_fast(level);
    double share = 4 / BW_PI * sqrt(0.5) * atan(sqrt(0.5)); // of a square, from half its side away
    assert_vec3_near(floor_at(0, 0), (float)stored(200 * 0.75 * share), 0, 0, 2);
    assert_near(light_at(AT(96, 0, 128), AT(0, 0, -1)).x, 0, 0);
    assert_int_equal(lit.bsp.faces[lit.bsp.face_count - 1].lightmap, BW_LIGHTMAP_NONE);
}

TEST(a_glowing_face_lights_the_wall_that_it_is_set_in)
{
    builder *level = plain_room();
    add_polygon(level, (bw_vec3[]){{-16, -16, 127}, {-16, 16, 127}, {16, 16, 127}, {16, -16, 127}}, 4,
                STYLE(.shader = "textures/test/splash"));
    light_fast(level);
    assert_true(light_at(AT(32, 0, 128), AT(0, 0, -1)).x > 8);
}

static builder *room_under(const char *sky)
{
    builder *level = plain_room();
    add_box(level, BOX(-256, -256, 120, 256, 256, 128), STYLE(sky, .surface_flags = BW_SURFACE_SKY));
    return level;
}

TEST(the_sun_shines_through_the_sky_only)
{
    light_fast(room_under("textures/test/sun"));
    assert_vec3_near(floor_at(0, 0), 0, (float)stored(100 * sqrt(0.5)), 0, 1);
    assert_near(floor_at(192, 0).y, 0, 0);
}

TEST(only_a_filter_before_the_sky_tints_the_sun)
{
    for (int beyond = 0; beyond < 2; beyond++) {
        builder *level = room_under("textures/test/sun");
        float z = beyond ? 124 : 60;
        add_polygon(level, (bw_vec3[]){{0, -100, z}, {250, -100, z}, {250, 90, z}, {0, 90, z}}, 4,
                    STYLE("textures/test/plain", .surface_flags = BW_SURFACE_LIGHT_FILTER));
        light_fast(level);
        assert_near(floor_at(-16, 0).y, stored((beyond ? 100 : 50) * sqrt(0.5)), 1);
    }
}

TEST(the_sky_glows_where_it_is_seen)
{
    builder *level = room_under("textures/test/overcast");
    add_box(level, BOX(-64, -64, 0, 64, 64, 112), PLAIN);
    light_fast(level);
    assert_vec3_near(light_at(AT(0, 0, 112), UP), 0, 0, (float)stored(50), 1);
    assert_true(floor_at(-240, -240).z > 4);
    assert_true(floor_at(-240, -240).z < stored(25));
}

TEST(the_worldspawn_sets_ambient_light_a_floor_and_the_density)
{
    builder *level = small_room();
    set_worldspawn(level, "ambient", "40", "_color", "1 0.5 0", "_minlight", "5", "_lightmapscale", "2");
    light_fast(level);
    assert_vec3_near(floor_at(0, 0), (float)stored(40), (float)stored(20), 0, 1);
    for (uint32_t i = 0; i < lit.bsp.face_count; i++)
        assert_in_range(lit.bsp.faces[i].lightmap_width, 2, 7);
}

TEST(the_worldspawns_colour_scales_the_floor)
{
    builder *level = small_room();
    set_worldspawn(level, "_color", "0.5 0.25 0", "_minlight", "80");
    light_fast(level);
    assert_vec3_near(floor_at(0, 0), (float)stored(40), (float)stored(20), 0, 1);
}

TEST(a_map_with_no_light_is_lit_evenly)
{
    light_fast(small_room());
    assert_true(floor_at(0, 0).x > 30);
    assert_string_equal(bw_notes_get(lit.notes, 0).code, "no-lamps");
}

TEST(a_wall_on_a_face_leaves_no_fringe_and_no_leak)
{
    for (int fast = 0; fast < 2; fast++) {
        builder *level = small_room();
        add_box(level, BOX(3, -64, 0, 27, 64, 64), PLAIN);
        add_entity(level, "classname", "light", "origin", "-16 0 48", "light", "10");
        light_map(builder_finish(level), fast);
        assert_true(floor_at(2.9f, 0).x > 0.8f * floor_at(-4, 0).x);
        assert_true(floor_at(-4, 0).x > 15);
        assert_near(floor_at(32, 0).x, 0, 0);
    }
}

TEST(a_round_pillar_leaves_no_fringe)
{
    static const float ring[9][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    bw_vec3 points[27];
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 9; i++)
            points[row * 9 + i] = AT(128 + 20 * ring[i][0], 20 * ring[i][1], 64 * (float)row);
    builder *level = room_with_light();
    add_patch(level, points, 9, 3, PLAIN);
    light_fast(level);
    assert_true(floor_at(107, 0).x > 0.8f * floor_at(96, 0).x);
    assert_true(floor_at(96, 0).x > 8);
    assert_near(floor_at(176, 0).x, 0, 0);
}

TEST(neighbours_in_a_plane_show_no_seam)
{
    for (int fast = 0; fast < 2; fast++) {
        builder *level = small_room();
        add_box(level, BOX(-64, -64, 0, 13, 64, 8), PLAIN);
        add_box(level, BOX(13, -64, 0, 64, 64, 8), PLAIN);
        add_entity(level, "classname", "light", "origin", "-20 0 48", "light", "20");
        light_map(builder_finish(level), fast);
        bw_vec3 left = light_at(AT(12.99f, 5, 8), UP), right = light_at(AT(13.01f, 5, 8), UP);
        assert_true(left.x > 20);
        assert_near(left.x, right.x, 0.5);
    }
}

static builder *room_with_red_floor(void)
{
    builder *level = small_room();
    add_box(level, BOX(-64, -64, 0, 64, 64, 8), STYLE(.shader = "textures/test/red"));
    add_entity(level, "classname", "light", "origin", "0 0 56", "light", "40", "target", "down");
    add_entity(level, "classname", "info_null", "origin", "0 0 8", "targetname", "down");
    return level;
}

TEST(light_bounces_unless_it_is_fast)
{
    light_fast(room_with_red_floor());
    assert_vec3_near(light_at(AT(0, 0, 64), AT(0, 0, -1)), 0, 0, 0, 0);
    light_map(builder_finish(room_with_red_floor()), false);
    bw_vec3 ceiling = light_at(AT(0, 0, 64), AT(0, 0, -1));
    assert_true(ceiling.x > 8);
    assert_true(ceiling.x > 3 * ceiling.y);

    builder *level = room_with_red_floor();
    set_worldspawn(level, "_bouncescale", "0");
    light_map(builder_finish(level), false);
    assert_vec3_near(light_at(AT(0, 0, 64), AT(0, 0, -1)), 0, 0, 0, 0);
}

TEST(threads_change_no_byte)
{
    bw_bytes files[2];
    for (int i = 0; i < 2; i++) {
        setenv("BSPWALK_THREADS", i ? "5" : "1", 1);
        light_map(builder_finish(room_with_red_floor()), false);
        files[i] = bsp_bytes(&lit.bsp);
    }
    unsetenv("BSPWALK_THREADS");
    assert_int_equal(files[0].size, files[1].size);
    assert_memory_equal(files[0].data, files[1].data, files[0].size);
}

TEST(an_inline_model_is_lit_where_it_stands_and_casts_no_shadow)
{
    builder *level = room_with_light();
    begin_model(level, "classname", "func_plat", "origin", "0 0 -250");
    add_box(level, BOX(-32, -32, 240, 32, 32, 300), PLAIN); // its foot is in the floor
    end_model(level);
    light_fast(level);
    assert_near(light_at(AT(0, 0, 300), UP).x, stored(120), 1);
    assert_true(light_at(AT(0, 0, 240), AT(0, 0, -1)).x > 5);
    assert_near(floor_at(0, 0).x, stored(30), 1);
}

TEST(the_grid_points_to_the_light_and_is_empty_in_walls)
{
    builder *level = plain_room();
    set_worldspawn(level, "gridsize", "64 64 64");
    add_entity(level, "classname", "light", "origin", "0 100 64", "light", "40");
    add_box(level, BOX(96, 96, 0, 160, 160, 128), PLAIN);
    light_fast(level);
    bw_grid_layout layout = bw_grid_layout_of(lit.bsp.models[0].bounds, bw_worldspawn(&lit.entities));
    bw_grid_light light = bw_grid_light_at(&lit.bsp, &layout, (bw_brightness){0, 1}, AT(0, 0, 64));
    assert_vec3_near(light.direction, 0, 1, 0, 0.03);
    assert_near(light.directed.x * 255, stored(30), 1);
    assert_near(bw_grid_light_at(&lit.bsp, &layout, (bw_brightness){0, 1}, AT(128, 128, 64)).directed.x, 0, 0);
}

TEST(a_huge_map_gets_larger_luxels_and_no_grid)
{
    builder *level = builder_create();
    add_box(level, BOX(-30000, -30000, -16, 30000, 30000, 0), PLAIN);
    set_worldspawn(level, "ambient", "20", "gridsize", "8 8 8");
    light_fast(level);
    assert_near(floor_at(29999, -29999).x, stored(20), 1);
    assert_int_equal(lit.bsp.grid_count, 0);
    assert_string_equal(bw_notes_get(lit.notes, 0).code, "no-light-grid");
}

// Only the first stage is run, because lighting so many luxels takes seconds.
TEST(too_many_luxels_are_made_coarser)
{
    builder *level = builder_create();
    for (int i = 0; i < 300; i++)
        add_box(level, BOX(0, 0, (float)(2 * i), 2000, 2000, (float)(2 * i + 1)), PLAIN);
    forget(NULL);
    lit.bsp = builder_finish(level);
    lit.notes = bw_notes_create();
    assert_true(bw_entities_parse(&lit.entities, lit.bsp.entity_text, lit.bsp.model_count, NULL));
    bw_files *files = test_files();
    bw_compile_options options = {"test.map", files, bw_materials_create(files, NULL), lit.notes, {.fast = true}};
    bw_light_baker baker = {.bsp = &lit.bsp, .entities = &lit.entities, .options = &options};
    bw_load_light_materials(&baker);
    assert_true(bw_make_charts(&baker, NULL));
    assert_string_equal(bw_notes_get(lit.notes, 0).code, "coarse-light");
    uint64_t luxels = 0;
    for (const bw_chart *chart = baker.charts; chart < baker.charts + lit.bsp.face_count; chart++)
        luxels += bw_lattice_count(&chart->luxels);
    assert_in_range(luxels, BW_LIMIT_LUXELS / 2, BW_LIMIT_LUXELS);
    bw_light_baker_free(&baker);
    bw_materials_destroy(options.materials);
    bw_files_destroy(files);
}

TEST(charts_share_no_texel)
{
    builder *level = room_with_light();
    for (int i = 0; i < 40; i++)
        add_box(level, BOX(300, 0, 0, 320 + 17 * (float)i, 700 - 13 * (float)i, 10 + 5 * (float)i), PLAIN);
    light_fast(level);
    size_t count = (size_t)lit.bsp.lightmap_count * 128 * 128, used = 0;
    bool *taken = keep(BW_NEW(bool, count));
    for (const bw_face *face = lit.bsp.faces; face < lit.bsp.faces + lit.bsp.face_count; face++) {
        assert_in_range(face->lightmap, 0, lit.bsp.lightmap_count - 1);
        assert_true(face->lightmap_x + face->lightmap_width <= 128);
        assert_true(face->lightmap_y + face->lightmap_height <= 128);
        for (int32_t i = 0; i < face->lightmap_width * face->lightmap_height; i++, used++) {
            int32_t x = face->lightmap_x + i % face->lightmap_width, y = face->lightmap_y + i / face->lightmap_width;
            assert_false(taken[(face->lightmap * 128 + y) * 128 + x]);
            taken[(face->lightmap * 128 + y) * 128 + x] = true;
        }
    }
    assert_true(used > count * 3 / 4);
}

TEST(absurd_keys_leave_a_valid_map)
{
    static const char *const values[] = {"1e30 1e30 1e30", "-1e30 -5 0", "nan inf x", "1e-30 0 0", ""};
    for (size_t i = 0; i < BW_COUNT(values); i++) {
        const char *value = values[i];
        builder *level = builder_create();
        add_room(level, BOX(0, 0, 0, 8, 8, 8), STYLE(.shader = "textures/test/splash"));
        set_worldspawn(level, "ambient", value, "_color", value, "_minlight", value, "gridsize", value);
        set_worldspawn(level, "_lightmapscale", value);
        add_entity(level, "classname", "light", "origin", "4 4 4", "light", value, "scale", value, "_color", value);
        add_entity(level, "classname", "light", "origin", value, "radius", value, "target", "self", "targetname",
                   "self");
        light_map(builder_finish(level), i % 2 == 0);
        assert_true(lit.bsp.lightmap_count > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_light_falls_with_distance_and_angle),
        cmocka_unit_test(spawnflags_change_the_fall),
        cmocka_unit_test(a_spot_lights_its_cone_and_a_missing_target_is_reported),
        cmocka_unit_test(shadows_follow_the_material),
        cmocka_unit_test(a_patch_is_lit_and_casts_a_shadow),
        cmocka_unit_test(a_mesh_is_lit_at_its_vertices),
        cmocka_unit_test(a_glowing_face_gives_the_share_of_the_view_that_it_fills),
        cmocka_unit_test(a_glowing_face_lights_the_wall_that_it_is_set_in),
        cmocka_unit_test(the_sun_shines_through_the_sky_only),
        cmocka_unit_test(only_a_filter_before_the_sky_tints_the_sun),
        cmocka_unit_test(the_sky_glows_where_it_is_seen),
        cmocka_unit_test(the_worldspawn_sets_ambient_light_a_floor_and_the_density),
        cmocka_unit_test(the_worldspawns_colour_scales_the_floor),
        cmocka_unit_test(a_map_with_no_light_is_lit_evenly),
        cmocka_unit_test(a_wall_on_a_face_leaves_no_fringe_and_no_leak),
        cmocka_unit_test(a_round_pillar_leaves_no_fringe),
        cmocka_unit_test(neighbours_in_a_plane_show_no_seam),
        cmocka_unit_test(light_bounces_unless_it_is_fast),
        cmocka_unit_test(threads_change_no_byte),
        cmocka_unit_test(an_inline_model_is_lit_where_it_stands_and_casts_no_shadow),
        cmocka_unit_test(the_grid_points_to_the_light_and_is_empty_in_walls),
        cmocka_unit_test(a_huge_map_gets_larger_luxels_and_no_grid),
        cmocka_unit_test(too_many_luxels_are_made_coarser),
        cmocka_unit_test(charts_share_no_texel),
        cmocka_unit_test(absurd_keys_leave_a_valid_map),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
