// Cells, spans, distances and best points, against brute force and against shapes whose answers are known.
#include "base/random.h"
#include "bsp/locate.h"
#include "level/level.h"
#include "places/places.h"
#include "places/roomiest.h"
#include "support/builder.h"
#include "support/test.h"

static bw_level *open_level(bw_bsp bsp)
{
    const char *path = write_bytes(scratch_folder(), "test.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    bw_level *level = bw_level_load(&(bw_level_request){.map = path, .with_collision = true}, NULL);
    assert_non_null(level);
    return level;
}

static bw_region area_of(bw_level *level, int32_t area)
{
    return bw_region_of(bw_places_leaf_hulls(level->places, NULL), BW_AREA, area);
}

static bw_roomiest_result room_in(bw_level *level, int32_t area)
{
    bw_region region = area_of(level, area);
    bw_roomiest_result room = bw_roomiest(&level->bsp, level->collision, &region, BW_ROOMIEST_BUDGET);
    assert_true(room.proven);
    if (room.found)
        assert_int_equal(level->bsp.leaves[bw_leaf_at(&level->bsp, room.point)].area, area);
    return room;
}

static bw_vec3 random_point(bw_random *random, float reach)
{
    float x = bw_random_between(random, -reach, reach), y = bw_random_between(random, -reach, reach);
    return (bw_vec3){x, y, bw_random_between(random, -reach, reach)};
}

static void add_box_splits(builder *level, bw_bounds box)
{
    for (int axis = 0; axis < 3; axis++) {
        add_split(level, (bw_plane){bw_axis_vector(axis, 1), bw_component(box.min, axis)});
        add_split(level, (bw_plane){bw_axis_vector(axis, 1), bw_component(box.max, axis)});
    }
}

enum { BOXES = 14 };

// Boxes in a room of 512 each way, cut by slanted planes into leaves of areas 1 to 3. Outside the room is area 0.
static bw_level *random_level(bw_random *random, bw_bounds boxes[BOXES])
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, -256, 256, 256, 256), PLAIN);
    add_box_splits(level, BOX(-256, -256, -256, 256, 256, 256));
    for (int i = 0; i < BOXES; i++) {
        bw_vec3 corner = random_point(random, 256);
        boxes[i] = bw_bounds_add_point((bw_bounds){corner, corner},
                                       bw_add(corner, bw_add(random_point(random, 200), AT(1, 1, 1))));
        add_box(level, boxes[i],
                STYLE(.contents = i % 2 ? BW_CONTENTS_PLAYER_CLIP : BW_CONTENTS_SOLID | BW_CONTENTS_DETAIL));
    }
    for (int i = 0; i < 4; i++)
        add_split(level, (bw_plane){bw_normalize(random_point(random, 1)), bw_random_between(random, -150, 150)});
    bw_bsp bsp = builder_finish(level);
    for (int i = 0; i < 300; i++) {
        bw_vec3 point = random_point(random, 255);
        set_area(&bsp, point, 1 + (int32_t)(bw_leaf_at(&bsp, point) % 3));
    }
    return open_level(bsp);
}

static double brute_clearance(const bw_bounds boxes[BOXES], bw_vec3 point)
{
    double least = 256 - fmaxf(fabsf(point.x), fmaxf(fabsf(point.y), fabsf(point.z)));
    for (int i = 0; i < BOXES; i++)
        least = fmin(least, bw_length(bw_sub(bw_vec_min(bw_vec_max(point, boxes[i].min), boxes[i].max), point)));
    return least;
}

static int32_t area_at(const bw_level *level, bw_vec3 point)
{
    return level->bsp.leaves[bw_leaf_at(&level->bsp, point)].area;
}

static bool cell_holds(const bw_leaf_hull *leaf_hull, bw_vec3 point)
{
    bool inside = leaf_hull->polyhedron.faces.count > 0;
    for (uint32_t i = 0; i < leaf_hull->polyhedron.faces.count; i++)
        inside = inside && bw_dplane_distance(leaf_hull->polyhedron.faces.items[i].plane, bw_to_dvec3(point)) <= 0;
    return inside;
}

TEST(leaf_hulls_fill_the_tree_and_hold_their_leaves_points)
{
    for (uint64_t seed = 1; seed < 4; seed++) {
        bw_random random = {seed};
        bw_bounds boxes[BOXES];
        bw_level *level = random_level(&random, boxes);
        const bw_leaf_hulls *hulls = bw_places_leaf_hulls(level->places, NULL);
        enum { SAMPLES = 20000 };
        double hits[4] = {0}, inside = 0;
        for (int i = 0; i < SAMPLES; i++) {
            bw_vec3 point = random_point(&random, 256);
            hits[area_at(level, point)]++;
            for (uint32_t j = 0; i < 500 && j < hulls->all.count; j++)
                assert_int_equal(cell_holds(&hulls->all.items[j], point),
                                 hulls->all.items[j].leaf == bw_leaf_at(&level->bsp, point));
        }
        for (uint32_t j = 0; j < hulls->all.count; j++)
            inside += brute_clearance((bw_bounds[BOXES]){0},
                                      bw_to_vec3(bw_polyhedron_centre(&hulls->all.items[j].polyhedron))) > 0
                          ? hulls->all.items[j].volume
                          : 0;
        assert_near(inside, 512.0 * 512 * 512, 1);
        for (int32_t area = 1; area < 4; area++)
            assert_near(area_of(level, area).volume / inside, hits[area] / SAMPLES, 0.012);
        bw_level_close(level);
    }
}

TEST(spans_and_boxes_agree_with_the_points_in_them)
{
    bw_random random = {2};
    bw_bounds boxes[BOXES];
    bw_level *level = random_level(&random, boxes);
    for (int line = 0; line < 300; line++) {
        bw_vec3 from = random_point(&random, 400), to = random_point(&random, 400);
        bw_span spans[32];
        int32_t areas[4];
        uint32_t count = bw_spans_along(&level->bsp, from, to, spans, BW_COUNT(spans)), touched = 0;
        for (uint32_t i = bw_areas_in_box(&level->bsp, bw_bounds_add_point((bw_bounds){from, from}, to), areas, 4);
             i--;)
            touched |= 1U << areas[i];
        assert_true(spans[0].from == 0);
        assert_true(spans[count - 1].to == 1);
        assert_int_equal(bw_spans_along(&level->bsp, from, to, spans, 1), count);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(!i || spans[i].from == spans[i - 1].to);
            assert_true(!i || spans[i].area != spans[i - 1].area);
            assert_true(touched >> spans[i].area & 1);
            for (int step = 1; step < 20 && spans[i].to - spans[i].from > 1e-3; step += 2)
                assert_int_equal(
                    area_at(level,
                            bw_lerp(from, to, (float)(spans[i].from + (spans[i].to - spans[i].from) * step / 20))),
                    spans[i].area);
        }
        assert_int_equal(bw_areas_in_box(&level->bsp, (bw_bounds){from, from}, areas, 4), 1);
        assert_int_equal(areas[0], area_at(level, from));
    }
    bw_level_close(level);
}

TEST(clearance_is_true_and_no_sample_beats_the_roomiest_point)
{
    for (uint64_t seed = 10; seed < 16; seed++) {
        bw_random random = {seed};
        bw_bounds boxes[BOXES];
        bw_level *level = random_level(&random, boxes);
        double best[4] = {0};
        for (int i = 0; i < 20000; i++) {
            bw_vec3 point = random_point(&random, 256);
            best[area_at(level, point)] = fmax(best[area_at(level, point)], brute_clearance(boxes, point));
            if (i < 500)
                assert_near(bw_clearance(level->collision, point), brute_clearance(boxes, point), 1e-3);
        }
        for (int32_t area = 1; area < 4; area++) {
            bw_roomiest_result room = room_in(level, area);
            assert_true(room.clearance >= best[area] / 1.02);
            if (room.found)
                assert_near(room.clearance, brute_clearance(boxes, room.point), 1e-3);
        }
        bw_level_close(level);
    }
}

TEST(a_patch_counts_as_it_collides)
{
    builder *level = plain_room();
    add_patch(level,
              (bw_vec3[]){{-90, -90, 40},
                          {0, -90, 50},
                          {90, -90, 40},
                          {-90, 0, 40},
                          {0, 0, 50},
                          {90, 0, 40},
                          {-90, 90, 40},
                          {0, 90, 50},
                          {90, 90, 40}},
              3, 3, PLAIN);
    bw_level *opened = open_level(builder_finish(level));
    assert_near(bw_clearance(opened->collision, AT(0, 0, 60)), 20, 1e-3); // so gentle a curve collides as its chord
    assert_near(bw_clearance(opened->collision, AT(93, 0, 44)), 5, 1e-3);
    bw_level_close(opened);
}

// A room whose part inside `box` is area 1.
static bw_level *room_with_area(builder *level, bw_bounds box)
{
    add_box_splits(level, box);
    bw_bsp bsp = builder_finish(level);
    set_area(&bsp, bw_bounds_centre(box), 1);
    return open_level(bsp);
}

TEST(a_sliver_is_not_missed)
{
    bw_level *level = room_with_area(plain_room(), BOX(100, -256, 0, 100.03125f, 256, 128));
    assert_near(area_of(level, 1).volume, 2048, 1e-3);
    assert_near(room_in(level, 1).clearance, 64, 1.28);
    bw_level_close(level);
}

TEST(an_area_bounded_only_by_portals_has_bounds_and_room)
{
    bw_level *level = room_with_area(plain_room(), BOX(10, 20, 80, 50, 40, 100));
    bw_region region = area_of(level, 1);
    assert_vec3_near(region.bounds.min, 10, 20, 80, 0);
    assert_vec3_near(region.bounds.max, 50, 40, 100, 0);
    assert_near(room_in(level, 1).clearance, 48, 0.96);
    bw_destination destination;
    assert_true(bw_place_destination(level->places, (bw_place){BW_PLACE_AREA, 1}, &destination, NULL));
    assert_true(destination.flying);
    assert_int_equal(area_at(level, destination.view.eye), 1);
    bw_level_close(level);
}

TEST(an_l_shaped_area_has_its_room_in_the_corner)
{
    builder *level = builder_create();
    add_room(level, BOX(0, 0, 0, 1000, 1000, 500), PLAIN);
    add_box(level, BOX(100, 100, 0, 1000, 1000, 500), PLAIN);
    bw_level *opened = room_with_area(level, BOX(0, 0, 0, 1000, 1000, 500));
    // As far from the outer walls as from the inner corner: r = (100 - r) * sqrt(2).
    bw_roomiest_result room = room_in(opened, 1);
    assert_near(room.clearance, 58.58, 1.17);
    assert_true(room.pieces < 3000);
    bw_destination destination;
    assert_true(bw_place_destination(opened->places, (bw_place){BW_PLACE_AREA, 1}, &destination, NULL));
    assert_false(destination.flying);
    assert_near(destination.view.eye.z, 50.125, 0.01);
    bw_vec3 ahead = bw_add_scaled(destination.view.eye, bw_angles_to_axes(AT(0, destination.view.yaw, 0)).forward, 450);
    assert_near(bw_trace(opened->collision, (bw_shape){0}, destination.view.eye, ahead, BW_CONTENTS_SOLID).fraction, 1,
                0);
    bw_level_close(opened);
}

TEST(an_area_filled_by_several_brushes_has_no_free_space)
{
    builder *level = plain_room();
    add_brush(level, BOX(0, 0, 0, 200, 200, 128), &(bw_plane){{1, 1, 0.3f}, 200}, 1, PLAIN);
    add_brush(level, BOX(0, 0, 0, 200, 200, 128), &(bw_plane){{-1, -1, -0.3f}, -200}, 1, PLAIN);
    bw_level *opened = room_with_area(level, BOX(0, 0, 0, 200, 200, 128));
    bw_roomiest_result room = room_in(opened, 1);
    assert_false(room.found);
    assert_true(room.pieces < 100);
    bw_error error;
    assert_false(bw_place_destination(opened->places, (bw_place){BW_PLACE_AREA, 1}, &(bw_destination){0}, &error));
    assert_string_equal(error.message, "area 1 has no free space");
    bw_level_close(opened);
}

TEST(a_place_to_stand_avoids_lava_killing_triggers_and_roofs)
{
    builder *level = builder_create();
    add_room(level, BOX(0, 0, 0, 900, 300, 600), PLAIN);
    add_box(level, BOX(0, 0, 200, 900, 300, 216), PLAIN);
    add_box(level, BOX(0, 0, 0, 400, 300, 8), STYLE(.contents = BW_CONTENTS_LAVA));
    begin_model(level, "classname", "trigger_multiple", "target", "relay");
    add_box(level, BOX(400, 0, 0, 700, 300, 8), STYLE(.contents = BW_CONTENTS_TRIGGER));
    end_model(level);
    add_entity(level, "classname", "target_kill", "targetname", "end");
    add_entity(level, "classname", "target_relay", "targetname", "relay", "target", "end");
    add_entity(level, "classname", "item_quad", "origin", "200 150 40");
    add_entity(level, "classname", "item_health", "origin", "550 150 40");
    bw_level *opened = room_with_area(level, BOX(0, 0, 0, 900, 300, 600));
    bw_region region = area_of(opened, 1);
    bw_vec3 origin;
    assert_true(bw_standing_spot_in(bw_places_standing(opened->places), &region, &origin));
    assert_true(origin.x > 715);
    assert_true(origin.z < 25);
    bw_level_close(opened);
}

TEST(places_are_found_by_name_or_number)
{
    builder *level = plain_room();
    add_entity(level, "classname", "target_location", "origin", "200 0 64", "message", "^1Red ^7Base");
    add_entity(level, "classname", "target_location", "origin", "-200 0 64", "message", "Yard");
    add_entity(level, "classname", "weapon_railgun", "origin", "0 100 16");
    add_entity(level, "classname", "weapon_railgun", "origin", "0 -100 16");
    bw_level *opened = open_level(builder_finish(level));
    bw_place place;
    bw_destination destination;
    bw_error error;
    assert_true(bw_place_find(opened->places, " red BASE", &place, &error));
    assert_true(place.kind == BW_PLACE_LOCATION);
    assert_true(place.number == 0);
    assert_true(bw_place_find(opened->places, "railgun:2", &place, &error));
    assert_true(place.kind == BW_PLACE_ITEM);
    assert_true(place.number == 1);
    assert_true(bw_place_destination(opened->places, place, &destination, &error));
    bw_vec3 towards = bw_normalize(bw_sub(AT(0, -100, 16), destination.view.eye));
    assert_vec3_near(bw_angles_to_axes(AT(destination.view.pitch, destination.view.yaw, 0)).forward, towards.x,
                     towards.y, towards.z, 1e-3);
    assert_false(bw_place_find(opened->places, "spawn:1", &place, &error));
    assert_contains(error.message, "0 to 0");
    assert_false(bw_place_find(opened->places, "Yord", &place, &error));
    assert_contains(error.message, "did you mean Yard");
    assert_string_equal(bw_location_at(opened->places, AT(50, 0, 50)), "Red Base");
    bw_level_close(opened);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaf_hulls_fill_the_tree_and_hold_their_leaves_points),
        cmocka_unit_test(spans_and_boxes_agree_with_the_points_in_them),
        cmocka_unit_test(clearance_is_true_and_no_sample_beats_the_roomiest_point),
        cmocka_unit_test(a_patch_counts_as_it_collides),
        cmocka_unit_test(a_sliver_is_not_missed),
        cmocka_unit_test(an_area_bounded_only_by_portals_has_bounds_and_room),
        cmocka_unit_test(an_l_shaped_area_has_its_room_in_the_corner),
        cmocka_unit_test(an_area_filled_by_several_brushes_has_no_free_space),
        cmocka_unit_test(a_place_to_stand_avoids_lava_killing_triggers_and_roofs),
        cmocka_unit_test(places_are_found_by_name_or_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
