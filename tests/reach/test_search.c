// What the search finds, and does not find, on small levels. Every route is replayed in a fresh game.
#include "reach/reach.h"
#include "support/playground.h"
#include "support/test.h"

#define add_model(level, box, ...) \
    (begin_model(level, "classname", __VA_ARGS__), add_box(level, box, PLAIN), end_model(level))
#define SEARCH(level, ...) search(level, (bw_reach_request){__VA_ARGS__})
#define ITEM "1000 0 "

typedef struct {
    bw_level *level;
    bw_reach *reach;
} searched;

static bw_player_state play_route(bw_game *game, const bw_reach *reach, uint32_t node, bool places)
{
    bw_route route = bw_reach_route(reach, node);
    if (places)
        bw_game_place(game, route.start);
    for (uint32_t i = 0; i < route.step_count; i++)
        hold_command((playground){NULL, game}, route.steps[i].ticks, route.steps[i].command);
    bw_route_free(&route);
    return bw_game_player(game);
}

static bw_vec3 end_of_route(searched found, uint32_t node)
{
    bw_game *game = bw_game_start(found.level, (bw_rules){0});
    bw_vec3 end = play_route(game, found.reach, node, true).origin;
    bw_game_destroy(game);
    return end;
}

static void assert_touches(bw_vec3 player, bw_vec3 item)
{
    assert_near(player.x - item.x, -3, 47);
    assert_near(player.y, item.y, 36);
    assert_near(player.z, item.z, 36);
}

static searched search(builder *level, bw_reach_request request)
{
    searched found = {.level = level_with_collision(level)};
    found.reach = bw_reach_search(found.level, &request);
    for (uint32_t i = 0; i < found.reach->item_count; i++)
        if (found.reach->items[i].node != BW_NONE)
            assert_touches(end_of_route(found, found.reach->items[i].node), found.reach->items[i].origin);
    return found;
}

static void finish(searched found)
{
    bw_reach_destroy(found.reach);
    bw_level_close(found.level);
}

static bw_reach_item only_item(builder *level)
{
    const uint32_t wanted[] = {2}; // after the worldspawn and the spawn point
    searched found = SEARCH(level, .wanted = wanted, .wanted_count = 1);
    bw_reach_item item = found.reach->items[0];
    assert_int_equal(item.entity, wanted[0]);
    finish(found);
    return item;
}

static bool reaches(builder *level)
{
    return only_item(level).node != BW_NONE;
}

static void add_item(builder *level, const char *origin)
{
    add_entity(level, "classname", "weapon_railgun", "origin", origin);
}

/// Along X from -64 to 1088, with the spawn point at 0.
static builder *corridor(float floor, float ceiling)
{
    builder *level = builder_create();
    add_room(level, BOX(-64, -48, floor, 1088, 48, ceiling), PLAIN);
    add_entity(level, "classname", "info_player_deathmatch", "origin", "0 0 24");
    return level;
}

/// Across the corridor.
static bw_bounds across(float from, float to, float low, float high)
{
    return BOX(from, -48, low, to, 48, high);
}

static builder *with_ledge(float height)
{
    builder *level = corridor(0, 512);
    add_box(level, across(800, 1088, 0, height), PLAIN);
    add_item(level, ITEM "400");
    return level;
}

/// The floor is at 0, and the pit begins at 256.
static builder *with_pit(float length, float depth)
{
    builder *level = corridor(-depth, 256);
    add_box(level, across(-64, 256, -depth, 0), PLAIN);
    add_box(level, across(256 + length, 1088, -depth, 0), PLAIN);
    add_item(level, ITEM "32");
    return level;
}

static builder *with_item(void)
{
    builder *level = corridor(0, 128);
    add_item(level, ITEM "32");
    return level;
}

TEST(the_time_is_that_of_a_straight_run)
{
    bw_reach_item item = only_item(with_item());
    assert_vec3_near(item.origin, 1000, 0, 15.125f, 0.01);
    assert_near(item.seconds, 950.0 / 320 + 0.3, 0.2);
}

TEST(a_ledge_is_just_low_enough_or_just_too_high)
{
    assert_true(reaches(with_ledge(66)));
    assert_false(reaches(with_ledge(68)));
}

TEST(a_gap_is_just_short_enough_or_just_too_long)
{
    // A straight run and jump clears about 280. Turning on the way gains a little speed.
    for (int gap = 280; gap <= 360; gap += 80) {
        builder *level = builder_create();
        add_entity(level, "classname", "info_player_deathmatch", "origin", "-200 0 24");
        add_box(level, across(-256, 0, -16, 0), PLAIN);
        add_box(level, across((float)gap, 1088, -16, 0), PLAIN);
        add_item(level, ITEM "32");
        assert_int_equal(reaches(level), gap == 280);
    }
}

TEST(a_crawlway_is_just_high_enough_or_just_too_low)
{
    for (int height = 39; height <= 41; height += 2) {
        builder *level = with_item();
        add_box(level, across(400, 600, (float)height, 128), PLAIN);
        assert_int_equal(reaches(level), height == 41);
    }
}

TEST(a_pit_is_a_trap_unless_it_has_a_way_out_or_kills)
{
    searched found = SEARCH(with_pit(128, 112), 0);
    assert_int_equal(found.reach->trap_count, 1);
    assert_int_equal(found.reach->escape_count, 0);
    assert_vec3_near(end_of_route(found, found.reach->traps[0].node), 320, 0, -88, 64);
    assert_vec3_near(found.reach->traps[0].view.eye, 320, 0, -70, 64);
    finish(found);

    for (int way = 0; way < 3; way++) {
        builder *level = with_pit(128, 112);
        if (way == 0)
            add_box(level, BOX(256, 40, -112, 264, 48, -56), PLAIN);
        else if (way == 1)
            add_model(level, across(256, 384, -112, -100), "trigger_hurt");
        else
            add_box(level, across(256, 384, -112, -100), STYLE(.shader = "lava", .contents = BW_CONTENTS_LAVA));
        found = SEARCH(level, 0);
        assert_int_equal(found.reach->trap_count, 0);
        finish(found);
    }
}

TEST(the_level_below_a_spawn_room_is_no_trap)
{
    builder *level = corridor(-256, 128);
    add_box(level, across(-64, 64, -256, 0), PLAIN);
    add_item(level, "750 0 0");
    add_item(level, "600 0 0");
    add_item(level, "900 0 0");
    searched found = SEARCH(level, 0);
    assert_int_equal(found.reach->trap_count, 0);
    finish(found);
}

/// A floor in the void, with low walls and clip above them. The hole is in the clip.
static builder *clipped_yard(float hole)
{
    const build_style clip = {"clip", BW_CONTENTS_PLAYER_CLIP, .surface_flags = BW_SURFACE_NO_DRAW};
    builder *level = builder_create();
    add_entity(level, "classname", "info_player_deathmatch", "origin", "-100 -100 24");
    add_box(level, BOX(-176, -176, -16, 176, 176, 0), PLAIN);
    add_box(level, BOX(160, -176, 0, 176, 176, 56), PLAIN);
    add_box(level, BOX(160, -176, 56, 176, 50, 512), clip);
    add_box(level, BOX(160, 50 + hole, 56, 176, 176, 512), clip);
    add_box(level, BOX(-176, -176, 0, -160, 176, 512), clip);
    add_box(level, BOX(-176, -176, 0, 176, -160, 512), clip);
    add_box(level, BOX(-176, 160, 0, 176, 176, 512), clip);
    return level;
}

TEST(a_hole_in_the_sky_clip_is_an_escape)
{
    searched found = SEARCH(clipped_yard(34), 0);
    assert_int_equal(found.reach->escape_count, 1);
    assert_int_equal(found.reach->trap_count, 0);
    assert_true(end_of_route(found, found.reach->escapes[0].node).z < -100);
    assert_vec3_near(found.reach->escapes[0].origin, 160, 67, 56, 48);
    finish(found);

    found = SEARCH(clipped_yard(28), 0);
    assert_int_equal(found.reach->escape_count, 0);
    finish(found);

    builder *level = clipped_yard(64);
    add_model(level, BOX(-4096, -4096, -1024, 4096, 4096, -900), "trigger_hurt", "dmg", "1000");
    found = SEARCH(level, 0);
    assert_int_equal(found.reach->escape_count, 0);
    finish(found);
}

/// The button is behind the spawn point, so the way to the door crosses floor that was already reached.
static builder *with_button(const char *wait, const char *health)
{
    builder *level = with_item();
    add_model(level, across(800, 816, 0, 128), "func_door", "angle", "-1", "targetname", "door", "wait", wait);
    add_model(level, BOX(-64, -16, 16, -52, 16, 48), "func_button", "angle", "180", "target", "door", "health", health);
    return level;
}

TEST(a_door_behind_a_button_is_passed_if_it_stays_open_long_enough)
{
    assert_true(reaches(with_button("3", "0")));
    assert_false(reaches(with_button("0.5", "0")));
}

TEST(a_button_that_must_be_shot_gives_no_route)
{
    bw_reach_item item = only_item(with_button("3", "1"));
    assert_int_equal(item.node, BW_NONE);
    assert_int_equal(item.needs, BW_NEEDS_SHOT);
}

TEST(it_waits_for_a_slow_door)
{
    builder *level = with_item();
    add_model(level, across(400, 416, 0, 128), "func_door", "angle", "-1", "speed", "20");
    assert_near(only_item(level).seconds, 5.3, 0.7);
}

TEST(it_rides_lifts_and_trains)
{
    builder *level = with_ledge(300);
    add_model(level, across(700, 800, 292, 300), "func_plat", "height", "292");
    assert_true(reaches(level));

    level = with_pit(640, 256);
    add_model(level, across(0, 96, -8, 0), "func_train", "target", "far", "speed", "150");
    add_entity(level, "classname", "path_corner", "targetname", "far", "target", "near", "origin", "800 0 0");
    add_entity(level, "classname", "path_corner", "targetname", "near", "target", "far", "origin", "256 0 0");
    assert_true(reaches(level));
}

TEST(it_steers_off_a_pad_and_climbs_a_ladder)
{
    builder *level = with_ledge(300);
    add_model(level, across(600, 664, 0, 8), "trigger_push", "target", "apex");
    add_entity(level, "classname", "target_position", "targetname", "apex", "origin", "632 0 400");
    assert_true(reaches(level));

    level = with_ledge(300);
    add_model(level, across(784, 800, 0, 310), "func_ladder");
    searched found = {.level = level_with_collision(level)};
    found.reach = bw_reach_search(found.level, &(bw_reach_request){.rules.visitor = true, .quick = true});
    assert_int_not_equal(found.reach->items[0].node, BW_NONE);
    finish(found);
}

TEST(it_swims_under_a_wall_and_climbs_out)
{
    builder *level = with_pit(512, 256);
    add_box(level, across(256, 768, -256, -8), STYLE(.shader = "water", .contents = BW_CONTENTS_WATER));
    add_box(level, across(500, 516, -180, 256), PLAIN);
    assert_true(reaches(level));
}

TEST(it_crosses_what_hurts_but_not_what_kills)
{
    for (int kills = 0; kills < 2; kills++) {
        builder *level = with_item();
        add_model(level, across(400, 416, 0, 128), "trigger_hurt", "dmg", kills ? "100" : "10");
        assert_int_equal(reaches(level), !kills);
    }
}

TEST(a_teleporter_gives_a_route_unless_its_destination_is_random)
{
    for (int random = 0; random < 2; random++) {
        builder *level = with_ledge(300);
        add_model(level, across(400, 416, 0, 128), "trigger_teleport", "target", "exit");
        add_entity(level, "classname", "misc_teleporter_dest", "targetname", "exit", "origin", "830 0 330");
        if (random)
            add_entity(level, "classname", "misc_teleporter_dest", "targetname", "exit", "origin", "0 0 30");
        bw_reach_item item = only_item(level);
        assert_int_equal(item.node == BW_NONE, random);
        assert_int_equal(item.needs, random ? BW_NEEDS_LUCK : BW_NEEDS_NOTHING);
    }
}

TEST(an_item_in_a_wall_is_not_sought)
{
    builder *level = corridor(0, 128);
    add_item(level, "100 40 32");
    bw_reach_item item = only_item(level);
    assert_true(item.in_solid);
    assert_int_equal(item.node, BW_NONE);
}

TEST(a_search_from_a_saved_game_gives_routes_from_that_state)
{
    const bw_rules visitor = {.visitor = true};
    playground play = start_playing(with_button("3", "0"), visitor, AT(500, 0, 25));
    HOLD(play, 30, .forward = 127);
    bw_saved_game *saved = bw_game_save(play.game);
    bw_reach *reach = bw_reach_search(play.level, &(bw_reach_request){visitor, saved, .quick = true});
    assert_touches(play_route(play.game, reach, reach->items[0].node, false).origin, reach->items[0].origin);

    const bw_reach_spot *spot = &reach->spots[bw_reach_nearest_spot(reach, AT(100, 0, 24))];
    assert_vec3_near(spot->origin, 100, 0, 24, BW_REACH_CELL);
    assert_near(spot->seconds, 1.6, 0.3);
    assert_true(bw_game_restore(play.game, saved));
    assert_vec3_near(play_route(play.game, reach, spot->node, false).origin, spot->origin.x, spot->origin.y,
                     spot->origin.z, 0);
    bw_saved_game_destroy(saved);
    bw_reach_destroy(reach);
    stop_playing(play);
}

static void cancel_search(void *context, uint32_t items_found, uint32_t item_count)
{
    (void)items_found, (void)item_count;
    atomic_store((atomic_bool *)context, true);
}

TEST(it_stops_at_its_budget_or_when_cancelled)
{
    searched found = SEARCH(with_pit(128, 112), .max_ticks = 3000);
    assert_true(found.reach->partial);
    assert_in_range(found.reach->ticks, 3000, 8000);
    assert_int_equal(found.reach->trap_count, 0);
    assert_int_equal(found.reach->items[0].node, BW_NONE);

    atomic_bool cancel = false;
    assert_null(bw_reach_search(found.level,
                                &(bw_reach_request){.cancel = &cancel, .progress = cancel_search, .context = &cancel}));
    finish(found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_is_that_of_a_straight_run),
        cmocka_unit_test(a_ledge_is_just_low_enough_or_just_too_high),
        cmocka_unit_test(a_gap_is_just_short_enough_or_just_too_long),
        cmocka_unit_test(a_crawlway_is_just_high_enough_or_just_too_low),
        cmocka_unit_test(a_pit_is_a_trap_unless_it_has_a_way_out_or_kills),
        cmocka_unit_test(the_level_below_a_spawn_room_is_no_trap),
        cmocka_unit_test(a_hole_in_the_sky_clip_is_an_escape),
        cmocka_unit_test(a_door_behind_a_button_is_passed_if_it_stays_open_long_enough),
        cmocka_unit_test(a_button_that_must_be_shot_gives_no_route),
        cmocka_unit_test(it_waits_for_a_slow_door),
        cmocka_unit_test(it_rides_lifts_and_trains),
        cmocka_unit_test(it_steers_off_a_pad_and_climbs_a_ladder),
        cmocka_unit_test(it_swims_under_a_wall_and_climbs_out),
        cmocka_unit_test(it_crosses_what_hurts_but_not_what_kills),
        cmocka_unit_test(a_teleporter_gives_a_route_unless_its_destination_is_random),
        cmocka_unit_test(an_item_in_a_wall_is_not_sought),
        cmocka_unit_test(a_search_from_a_saved_game_gives_routes_from_that_state),
        cmocka_unit_test(it_stops_at_its_budget_or_when_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
