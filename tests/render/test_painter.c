// The painter's order and exact blending, as pictures.
#include "base/os.h"
#include "scene/mesh.h"
#include "support/app/picture.h"
#include "support/app/program.h"
#include "support/test.h"

enum { FLAPS = 4 };

static const char *save(builder *level)
{
    const char *folder = scratch_folder();
    write_text(
        folder, "scripts/test.shader",
        "flap { cull none\n { map $whiteimage } }\n"
        "red { cull none\n { map $whiteimage\n rgbGen const ( 1 0 0 )\n alphaGen const 0.5\n blendFunc blend } }\n"
        "blue { cull none\n { map $whiteimage\n rgbGen const ( 0 0 1 )\n alphaGen const 0.5\n blendFunc blend } }\n"
        "layered { { map $whiteimage\n rgbGen const ( 0.5 0.5 0.5 )\n blendFunc filter }\n"
        "          { map $whiteimage\n rgbGen const ( 0.4 0 0 )\n blendFunc add } }\n");
    return write_level(folder, "maps/test.bsp", level);
}

// Like a cardboard box's: each flap rises towards the next, and lies over it.
static void flap_corners(int flap, bw_vec3 corners[4])
{
    const bw_vec3 first[] = {{-70, 30, -12}, {70, 30, 12}, {70, 60, 12}, {-70, 60, -12}};
    for (int i = 0; i < 4; i++)
        corners[i] = bw_rotate(bw_angles_to_axes(AT(0, 90.0f * (float)flap, 0)), first[i]);
}

static const char *flaps_in_order(const int *order)
{
    builder *level = builder_create();
    for (int i = 0; i < FLAPS; i++) {
        bw_vec3 corners[4];
        flap_corners(order[i], corners);
        add_polygon(level, corners, 4, STYLE(.shader = "flap"));
    }
    return save(level);
}

static bw_frame frame_from(float pitch, float yaw, bw_mode mode)
{
    bw_vec3 eye = bw_scale(bw_angles_to_axes(AT(pitch, yaw, 0)).forward, -120);
    return (bw_frame){.view = {eye, pitch, yaw, 0}, .mode = mode, .width = 96, .height = 96};
}

TEST(flaps_that_overlap_in_a_cycle_are_right_from_all_sides_with_no_depth_buffer)
{
    const char *map = flaps_in_order((int[]){0, 1, 2, 3});
    for (int i = 0; i < 12; i++) {
        float pitch = 88 - 16 * (float)i, yaw = 67 * (float)i;
        picture painted = draw_map_without_depth(map, frame_from(pitch, yaw, BW_MODE_PAINTER));
        assert_near(share_changed(painted, draw_map(map, frame_from(pitch, yaw, BW_MODE_FLAT))), 0, 0.001);
        assert_true(painted.counts.polygons_painted > 2 * FLAPS);
    }
}

// With no depth buffer, `flat` paints whole faces in the map's order. No order is right, so sorting by distance is not.
TEST(no_order_of_the_whole_flaps_is_right)
{
    for (int code = 0; code < 256; code++) {
        const int order[FLAPS] = {code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6};
        if ((1 << order[0] | 1 << order[1] | 1 << order[2] | 1 << order[3]) != 15)
            continue;
        const char *map = flaps_in_order(order);
        bw_frame frame = frame_from(88, 10, BW_MODE_FLAT);
        assert_true(share_changed(draw_map_without_depth(map, frame), draw_map(map, frame)) > 0.01);
    }
}

TEST(a_door_that_is_part_open_is_painted_in_its_place)
{
    builder *level = plain_room();
    add_box(level, BOX(90, 40, 0, 130, 256, 128), PLAIN);
    add_box(level, BOX(40, -20, 0, 50, -10, 128), PLAIN);
    begin_model(level, "classname", "func_door");
    add_box(level, BOX(-8, -60, 0, 8, 60, 120), PLAIN);
    end_model(level);
    const char *map = save(level);
    for (int step = 0; step < 4; step++) {
        bw_placement door = {
            .model = 1, .origin = {110, 25.0f * (float)step, 1}, .angles = {0, 20.0f * (float)step, 0}};
        bw_frame frame = {.view = {{-60, -30, 70}, 5, 10, 0}, .mode = BW_MODE_FLAT, .snapshot = {&door, 1, NULL}};
        picture flat = draw_map(map, frame);
        frame.mode = BW_MODE_PAINTER;
        assert_near(share_changed(draw_map_without_depth(map, frame), flat), 0, 0.002);
        frame.no_entities = true;
        assert_true(share_changed(draw_map_without_depth(map, frame), flat) > 0.03);
    }
}

TEST(scrubbing_leaves_out_the_nearest_and_cuts_can_be_shown)
{
    builder *level = builder_create();
    add_screen(level, 100, 0.5f, PLAIN);
    add_screen(level, 200, 1, PLAIN);
    const char *map = save(level);
    uint8_t far[4];
    bw_label_colour(1, far);
    picture half = draw_map(map, (bw_frame){.mode = BW_MODE_PAINTER, .unpainted = 0.5f});
    assert_int_equal(half.counts.polygons_painted, 2);
    assert_int_equal(half.counts.polygons_in_order, 4);
    assert_colour(half, 0.5f, 0.5f, far[0], far[1], far[2]);
    assert_colour(draw_map(map, (bw_frame){.mode = BW_MODE_PAINTER, .unpainted = 1}), 0.5f, 0.5f, 0, 0, 0);

    map = flaps_in_order((int[]){0, 1, 2, 3});
    bw_frame frame = frame_from(88, 10, BW_MODE_PAINTER);
    frame.show_splits = true;
    picture cut = draw_map(map, frame);
    int white = 0;
    for (size_t i = 0; i < (size_t)cut.width * cut.height; i++)
        white += memcmp(cut.rgb + 3 * i, "\xff\xff\xff", 3) == 0;
    assert_in_range(white, 5, 200);
}

static const char *crossing_panes(bool one_moves)
{
    builder *level = builder_create();
    add_polygon(level, (bw_vec3[]){{80, 60, -40}, {120, -60, -40}, {120, -60, 40}, {80, 60, 40}}, 4,
                STYLE(.shader = "red"));
    if (one_moves)
        begin_model(level, "classname", "func_static");
    add_polygon(level, (bw_vec3[]){{120, 60, -40}, {80, -60, -40}, {80, -60, 40}, {120, 60, 40}}, 4,
                STYLE(.shader = "blue"));
    if (one_moves)
        end_model(level);
    return save(level);
}

TEST(crossing_panes_blend_far_to_near)
{
    for (int one_moves = 0; one_moves < 2; one_moves++) {
        const char *map = crossing_panes(one_moves);
        picture exact = draw_map(map, (bw_frame){.exact_blend = true});
        assert_colour(exact, 0.4f, 0.5f, 128, 0, 64);
        assert_colour(exact, 0.6f, 0.5f, 64, 0, 128);
        assert_colour(draw_map(map, (bw_frame){0}), 0.4f, 0.5f, 64, 0, 128);
    }
}

TEST(a_material_of_two_passes_finishes_each_pane_before_the_next)
{
    builder *level = builder_create();
    add_screen(level, 100, 1, STYLE(.shader = "layered"));
    add_screen(level, 200, 1, STYLE(.shader = "layered"));
    assert_colour(draw_map(save(level), (bw_frame){.exact_blend = true}), 0.5f, 0.4f, 153, 0, 0);
}

TEST(order_stores_a_tree_that_the_viewer_uses_and_mends)
{
    const char *map = flaps_in_order((int[]){0, 1, 2, 3}), *file;
    json_t *report = json_output(RUN("order", map, "--tries", "3", "--seed", "5", "--json")), *tries;
    int polygons, fragments, depth;
    assert_int_equal(json_unpack(report, "{sisisisoss}", "polygons", &polygons, "fragments", &fragments, "depth",
                                 &depth, "tries", &tries, "file", &file),
                     0);
    assert_int_equal(polygons, 8);
    assert_true(fragments > 8);
    assert_true(depth > 1);
    assert_int_equal(json_array_size(tries), 3);

    bw_frame frame = frame_from(88, 10, BW_MODE_PAINTER);
    bw_path_state stored = bw_os_stat(file);
    picture first = draw_map(map, frame);
    assert_int_equal(bw_os_stat(file).identity, stored.identity);
    assert_true(bw_os_write(file, "BSPORDER", 8, NULL));
    assert_near(share_changed(draw_map(map, frame), first), 0, 0.001);
    assert_true(bw_os_stat(file).size > 32);
    json_decref(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flaps_that_overlap_in_a_cycle_are_right_from_all_sides_with_no_depth_buffer),
        cmocka_unit_test(no_order_of_the_whole_flaps_is_right),
        cmocka_unit_test(a_door_that_is_part_open_is_painted_in_its_place),
        cmocka_unit_test(scrubbing_leaves_out_the_nearest_and_cuts_can_be_shown),
        cmocka_unit_test(crossing_panes_blend_far_to_near),
        cmocka_unit_test(a_material_of_two_passes_finishes_each_pane_before_the_next),
        cmocka_unit_test(order_stores_a_tree_that_the_viewer_uses_and_mends),
    };
    return cmocka_run_group_tests(tests, open_pictures, close_pictures);
}
