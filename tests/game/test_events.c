#include "game/events.h"
#include "support/playground.h"
#include "support/test.h"

#define START AT(0, 0, 24.125f)
#define VISITOR ((bw_rules){.visitor = true})

#define add_model(level, box, ...) \
    (begin_model(level, "classname", __VA_ARGS__), add_box(level, box, PLAIN), end_model(level))

static builder *hall(void)
{
    builder *level = builder_create();
    add_room(level, BOX(-1024, -1024, 0, 1024, 1024, 1024), PLAIN);
    return level;
}

static playground start_logging(builder *level, bw_event_log *log)
{
    playground play = start_playing(level, VISITOR, START);
    *log = (bw_event_log){0};
    bw_game_set_event_log(play.game, log);
    WAIT(play, 1);
    return play;
}

static void stop_logging(playground play, bw_event_log *log)
{
    stop_playing(play);
    free(log->events.items);
}

static uint32_t count_of(const bw_event_log *log, bw_event_kind kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < log->events.count; i++)
        count += log->events.items[i].kind == kind;
    return count;
}

TEST(steps_keep_time_and_name_the_surface)
{
    builder *level = hall();
    add_box(level, BOX(200, -64, 0, 1000, 64, 1), STYLE(.shader = "grate", .surface_flags = BW_SURFACE_METAL_STEPS));
    bw_event_log log;
    playground play = start_logging(level, &log);
    HOLD(play, 145, .forward = 127);
    assert_int_equal(log.events.count, 4);
    assert_int_equal(log.events.items[1].tick - log.events.items[0].tick, 40);
    assert_int_equal(log.events.items[0].surface_flags, 0);
    assert_int_equal(log.events.items[3].surface_flags, BW_SURFACE_METAL_STEPS);
    HOLD(play, 100, .forward = 127, .up = -127);
    WAIT(play, 100);
    assert_int_equal(log.events.count, 4);
    stop_logging(play, &log);
}

TEST(a_held_jump_is_one_jump_and_one_landing)
{
    bw_event_log log;
    playground play = start_logging(hall(), &log);
    HOLD(play, 200, .up = 127);
    assert_int_equal(log.events.count, 2);
    assert_int_equal(log.events.items[0].kind, BW_EVENT_JUMP);
    assert_int_equal(log.events.items[1].kind, BW_EVENT_LAND);
    assert_near(log.events.items[1].speed, 270, 10);
    stop_logging(play, &log);
}

TEST(water_is_entered_and_left)
{
    builder *level = hall();
    add_box(level, BOX(50, -64, 0, 100, 64, 200), STYLE(.shader = "water", .contents = BW_CONTENTS_WATER));
    bw_event_log log;
    playground play = start_logging(level, &log);
    HOLD(play, 150, .forward = 127);
    assert_int_equal(count_of(&log, BW_EVENT_ENTER_WATER), 1);
    assert_int_equal(count_of(&log, BW_EVENT_SUBMERGE), 1);
    assert_int_equal(count_of(&log, BW_EVENT_LEAVE_WATER), 1);
    stop_logging(play, &log);
}

TEST(a_team_of_doors_starts_and_stops_as_one)
{
    builder *level = hall();
    add_model(level, BOX(200, -64, 0, 216, 0, 128), "func_door", "angle", "-1", "team", "a");
    add_model(level, BOX(200, 0, 0, 216, 64, 128), "func_door", "angle", "-1", "team", "a");
    bw_event_log log;
    playground play = start_logging(level, &log);
    HOLD(play, 600, .forward = 127);
    assert_int_equal(count_of(&log, BW_EVENT_DOOR_START), 2);
    assert_int_equal(count_of(&log, BW_EVENT_DOOR_STOP), 2);
    stop_logging(play, &log);
}

TEST(a_pad_is_one_event_however_long_it_is_touched)
{
    builder *level = hall();
    add_model(level, BOX(50, -64, 0, 100, 64, 100), "trigger_push", "target", "top");
    add_entity(level, "classname", "target_position", "targetname", "top", "origin", "500 0 500");
    bw_event_log log;
    playground play = start_logging(level, &log);
    HOLD(play, 100, .forward = 127);
    assert_int_equal(count_of(&log, BW_EVENT_PAD), 1);
    stop_logging(play, &log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_keep_time_and_name_the_surface),
        cmocka_unit_test(a_held_jump_is_one_jump_and_one_landing),
        cmocka_unit_test(water_is_entered_and_left),
        cmocka_unit_test(a_team_of_doors_starts_and_stops_as_one),
        cmocka_unit_test(a_pad_is_one_event_however_long_it_is_touched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
