// Pinned movement. A change in any bit of any tick changes a digest; tools/check-determinism runs this under each
// compiler.
#include "game/spawn.h"
#include "support/playground.h"
#include "support/soak.h"
#include "support/test.h"

#include <inttypes.h>

enum { TICKS_FROM_EACH_SPAWN = 500 };

static const struct {
    const char *map;
    bw_body body;
    uint64_t digest;
} recordings[] = {
    {"oa_dm1", BW_BODY_BOX, 0x717d9e5209347dd7},     // doors, buttons and water
    {"oa_dm2", BW_BODY_BOX, 0x61fc501e962432cf},     // lifts, a train and bobbing
    {"oa_spirit3", BW_BODY_BOX, 0x57a04e7d6d8d6056}, // patches, pads and teleporters
    {"fan", BW_BODY_BOX, 0xc37df16312579e0d},        // a rotating mover
    {"mlca1", BW_BODY_BOX, 0x92c38522cd3d67f9},      // curved ground
    {"oa_dm3", BW_BODY_SPHERE, 0xd59958ff453a24c1},  {"oa_dm3", BW_BODY_POINT, 0x733f8e2b408e58d7},
};

static uint64_t digest_with(uint64_t digest, bw_vec3 vector)
{
    uint32_t bits[3];
    memcpy(bits, &vector, sizeof bits);
    for (int i = 0; i < 3; i++)
        digest = bw_hash64(digest + bits[i]);
    return digest;
}

static uint64_t record(const bw_level *level, bw_body body)
{
    bw_game *game = bw_game_create(&level->bsp, &level->entities, level->collision, (bw_rules){.body = body});
    bw_spawns spawns = bw_find_spawns(&level->bsp, &level->entities);
    bw_random random = {1};
    uint64_t digest = 0;
    for (uint32_t spawn = 0; spawn < spawns.count; spawn++) {
        bw_command command = {.forward = 127, .yaw = bw_game_respawn(game).yaw};
        for (int tick = 0; tick < TICKS_FROM_EACH_SPAWN; tick++) {
            vary_command(&command, &random);
            bw_game_tick(game, command);
            digest = digest_with(digest_with(digest, bw_game_player(game).origin), bw_game_player(game).velocity);
        }
    }
    free(spawns.items);
    bw_game_destroy(game);
    return digest;
}

/// Closes the level.
static void check_recording(bw_level *level, bw_body body, uint64_t wanted)
{
    uint64_t digest = record(level, body);
    if (digest != wanted)
        fail_msg("%s with the %s gives 0x%016" PRIx64, level->name, bw_body_names[body], digest);
    bw_level_close(level);
}

TEST(random_walks_repeat_to_the_last_bit)
{
    check_recording(builtin_level(), BW_BODY_BOX, 0x58fd1fa2a5d93495);
    check_recording(builtin_level(), BW_BODY_SPHERE, 0xfcac322e0c19ee2f);
}

TEST(so_do_walks_on_real_maps)
{
    for (size_t i = 0; i < BW_COUNT(recordings); i++)
        check_recording(openarena_with_collision(recordings[i].map), recordings[i].body, recordings[i].digest);
}

TEST(the_plain_trace_gives_the_same_walks)
{
    bw_level *level = builtin_level();
    uint64_t digest = record(level, BW_BODY_BOX);
    bw_collision_use_plain_trace(level->collision);
    check_recording(level, BW_BODY_BOX, digest);
}

/// The places are the ones that ioquake3 gives for the same input.
TEST(a_route_ends_where_the_games_does)
{
    static const struct {
        uint32_t ticks;
        bw_command command;
        bw_vec3 end;
    } route[] = {
        {42, {127, 127, 127, -19.6875f, 126.5625f, 0}, {1784.1025f, -625.5294f, 1.6386f}},
        {23, {127, 0, 0, -2.8125f, 123.75f, 0}, {1781.8170f, -605.6338f, 23.1298f}},
        {25, {127, -127, 127, 19.6875f, 129.375f, 0}, {1772.0010f, -591.1250f, 17.6898f}},
        {25, {127, 127, 127, 19.6875f, 120.9375f, 0}, {1759.9025f, -591.1250f, -17.7502f}},
        {42, {127, 127, 0, -5.625f, 115.3125f, 0}, {1781.4781f, -591.1252f, -23.8750f}},
        {21, {127, 0, -127, 19.6875f, 118.125f, 0}, {1788.1885f, -591.1251f, -23.8750f}},
        {29, {127, -127, -127, -2.8125f, 135.0f, 0}, {1780.3868f, -591.1251f, -23.8750f}},
        {24, {127, 0, 127, -5.625f, 98.4375f, 0}, {1768.4309f, -591.1250f, 14.1026f}},
        {38, {127, 0, 0, 5.625f, 140.625f, 0}, {1737.7334f, -591.1250f, 17.6898f}},
        {26, {127, 0, 0, 8.4375f, 129.375f, 0}, {1703.4916f, -591.1250f, -19.7918f}},
        {38, {127, 127, 0, 2.8125f, 104.0625f, 0}, {1715.3048f, -591.1252f, -23.8750f}},
        {38, {0, 0, 0, 2.8125f, 115.3125f, 0}, {1732.4862f, -591.1252f, -23.8750f}},
    };
    playground play = {.level = openarena_with_collision("oa_dm3")};
    play.game = bw_game_create(&play.level->bsp, &play.level->entities, play.level->collision, (bw_rules){0});
    bw_game_place(play.game, AT(1784.00f, -640.00f, -6.00f));
    for (size_t i = 0; i < BW_COUNT(route); i++) {
        bw_vec3 end = route[i].end;
        assert_vec3_near(hold_command(play, route[i].ticks, route[i].command).origin, end.x, end.y, end.z, 0.002);
    }
    stop_playing(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walks_repeat_to_the_last_bit),
        cmocka_unit_test(so_do_walks_on_real_maps),
        cmocka_unit_test(the_plain_trace_gives_the_same_walks),
        cmocka_unit_test(a_route_ends_where_the_games_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
