#include "inspect/material_view.h"
#include "inspect/properties.h"
#include "support/app/picture.h"
#include "support/pk3.h"
#include "support/test.h"

typedef struct {
    const char *folder;
    bw_level *level;
    bw_scene *scene;
    bw_thumbnails thumbnails;
    bw_frame frame;
} gallery;

static const bw_placement raised_door = {.model = 1, .entity = 2, .origin = {0, 0, 40}};

// From the middle of a room: glass and then a wall to the east, a door to the north, a patch to the west, an item to
// the south, and the sky above.
static builder *build_gallery(void)
{
    builder *level = builder_create();
    add_entity(level, "classname", "info_player_start", "origin", "0 0 24");
    add_room(level, BOX(-256, -256, 0, 256, 256, 256),
             STYLE(.shader = "textures/wall", .surface_flags = BW_SURFACE_SLICK));
    add_screen(level, 128, 1, STYLE(.shader = "textures/glass"));
    begin_model(level, "classname", "func_door", "targetname", "gate");
    add_box(level, BOX(-32, 100, 0, 32, 116, 32), STYLE(.shader = "textures/absent"));
    end_model(level);
    add_box(level, BOX(60, 60, 0, 90, 90, 90), STYLE(.shader = "textures/broken"));
    bw_vec3 points[9];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            points[3 * row + column] = AT(column == 1 ? -100 : -140, (float)(64 * column - 64), (float)(64 * row));
    add_patch(level, points, 3, 3, STYLE(.shader = "textures/wall"));
    add_polygon(level, (bw_vec3[]){{-64, -64, 200}, {-64, 64, 200}, {64, 64, 200}, {64, -64, 200}}, 4,
                STYLE(.shader = "textures/sky"));
    add_entity(level, "classname", "item_quad", "origin", "0 -100 60", "spawnflags", "1");
    return level;
}

static int open_gallery(void **state)
{
    gallery *made = *state = BW_NEW(gallery, 1);
    const char *folder = made->folder = scratch_folder();
    write_pk3(folder, "pak0.pk3",
              PACKED(TEXT_FILE("textures/wall.jpg", "hidden"),
                     TEXT_FILE("scripts/old.shader", "\n\ntextures/glass { {\nmap textures/wall\nblendFunc add\n} }")));
    write_bytes(folder, "textures/wall.tga", tga_bytes(512, 2, keep(BW_NEW(uint32_t, 1024))));
    write_text(folder, "scripts/new.shader",
               "textures/sky {\nskyParms - 512 -\n}\ntextures/glass { {\nmap textures/wall\nblendFunc add\n} }\n"
               "textures/broken { {\nmap gone.tga\n} }");
    bw_level_request request = {.map = write_level(folder, "gallery.bsp", build_gallery()),
                                .games = &folder,
                                .game_count = 1,
                                .with_materials = true,
                                .with_collision = true};
    made->level = bw_level_load(&request, NULL);
    made->scene = bw_scene_create(made->level, true, NULL);
    made->frame = (bw_frame){.width = 64, .height = 64, .fov = 90, .snapshot = {&raised_door, 1, NULL}};
    return 0;
}

static int close_gallery(void **state)
{
    gallery *made = *state;
    bw_thumbnails_free(&made->thumbnails);
    bw_scene_destroy(made->scene);
    bw_level_close(made->level);
    free(made);
    return 0;
}

static bw_picks look(gallery *at, float pitch, float yaw)
{
    at->frame.view = (bw_view){{0, 0, 62}, pitch, yaw, 0};
    return bw_pick_at(at->scene, &at->frame, 0, 0);
}

static const char *properties_text(gallery *at, bw_picks picks, uint32_t layer)
{
    assert_true(layer < picks.count);
    bw_properties properties = bw_properties_of(at->scene, &picks.items[layer], BW_NONE, &at->thumbnails);
    const char *text = keep(bw_properties_text(&properties));
    bw_properties_free(&properties);
    return text;
}

TEST(glass_is_picked_before_the_wall_behind_it)
{
    gallery *at = *state;
    bw_picks picks = look(at, 0, 0);
    assert_int_equal(picks.count, 2);
    const char *glass = properties_text(at, picks, 0), *wall = properties_text(at, picks, 1);
    // Of two scripts, the game takes the one that it lists last.
    assert_contains(glass, text_of("Material: textures/glass\nScript: %s/pak0.pk3:scripts/old.shader:3\n", at->folder));
    assert_contains(glass, text_of("Overrides: %s/scripts/new.shader:4\n", at->folder));
    assert_contains(glass, text_of("Stage 1: %s/textures/wall.tga, 512 x 2, add\n", at->folder));
    assert_contains(glass, "Brush: none\n");
    assert_contains(wall, text_of("Overrides: %s/pak0.pk3:textures/wall.jpg\n", at->folder));
    assert_contains(wall, ", with 6 sides\nContents: solid\nFlags: slick\nLightmap: page 0");
    assert_contains(wall, "cluster 0, area 0\nPoint: 256 0 62, 256 away\n");
    assert_int_equal(at->thumbnails.items[0].image.width, 128);

    bw_debug_draw outline = {0};
    bw_debug_pick_outline(&outline, at->scene, &at->frame, picks.items);
    assert_int_equal(outline.layers[BW_DEBUG_XRAY_LINES].count, 2 * 4);
    bw_debug_draw_free(&outline);
}

TEST(movers_patches_items_and_the_sky_are_picked_where_they_are_drawn)
{
    gallery *at = *state;
    const char *door = properties_text(at, look(at, 0, 90), 0), *patch = properties_text(at, look(at, 0, 180), 0);
    assert_contains(door, "textures/absent is missing");
    assert_contains(door, "targetname: gate\n");
    assert_contains(door, "with 6 sides");
    assert_contains(patch, "3 x 3 patch");
    assert_contains(patch, "Point: -120 0 62");
    assert_contains(properties_text(at, look(at, 0, -90), 0), "classname: item_quad\n");
    assert_contains(properties_text(at, look(at, -89, 0), 0), "Material: textures/sky\n");
    assert_contains(properties_text(at, look(at, 0, 45), 0),
                    "new.shader:9: textures/broken: the image gone.tga is missing\nStages: none");
    // Where the door would be at rest, there is only the floor.
    assert_int_equal(look(at, 25, 90).items[0].placement.entity, BW_NONE);
}

TEST(each_material_has_a_view_that_shows_it)
{
    gallery *at = *state;
    for (uint32_t i = 0; i < at->scene->batches.count; i++) {
        const bw_material *material = at->scene->batches.items[i].material.key.material;
        assert_true(bw_view_of_material(at->scene, &at->frame, material, &at->frame.view));
        bw_picks picks = bw_pick_at(at->scene, &at->frame, 0, 0);
        bool seen = false;
        for (uint32_t j = 0; j < picks.count; j++)
            seen |= picks.items[j].batch->material.key.material == material;
        if (!seen)
            fail_msg("%s is not in its view", material->name);
        if (picks.items->surface->face == BW_NONE)
            assert_near(at->frame.view.pitch, 20, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glass_is_picked_before_the_wall_behind_it),
        cmocka_unit_test(movers_patches_items_and_the_sky_are_picked_where_they_are_drawn),
        cmocka_unit_test(each_material_has_a_view_that_shows_it),
    };
    return cmocka_run_group_tests(tests, open_gallery, close_gallery);
}
