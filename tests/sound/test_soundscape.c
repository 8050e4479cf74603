// A level's sound, mixed into a buffer.
#include "app/load.h"
#include "sound/mixer.h"
#include "sound/soundscape.h"
#include "support/playground.h"
#include "support/test.h"
#include "support/wav.h"

// What a sound whose samples are all 0.5 gives, in both ears together and at full volume.
#define LOOP (0.5 * 90 / 255)
#define EFFECT (0.5 * 127 / 255)
#define EYE 50.125f
#define HUM "noise", "sound/hum.wav"

#define add_speaker(level, origin, ...) add_entity(level, "classname", "target_speaker", "origin", origin, __VA_ARGS__)
#define add_model(level, box, ...) \
    (begin_model(level, "classname", __VA_ARGS__), add_box(level, box, PLAIN), end_model(level))
#define assert_hears(gains, wanted_left, wanted_right) \
    assert_vec3_near(both(gains), (float)(wanted_left), (float)(wanted_right), 0, 0.002)

typedef struct {
    playground play;
    bw_soundscape *scape;
    bw_notes *notes;
    bw_listener listener;
} stage;

static bw_vec3 both(bw_gains gains)
{
    return (bw_vec3){gains.left, gains.right, 0};
}

static builder *hall(void)
{
    builder *level = builder_create();
    add_room(level, BOX(-2048, -2048, 0, 2048, 2048, 512), PLAIN);
    return level;
}

// A folder with a second of steady sound.
static const char *sound_folder(void)
{
    const char *folder = scratch_folder();
    write_bytes(folder, "sound/hum.wav", steady_wav(0.5f, 8000, 8000));
    return folder;
}

static stage start_stage(playground play, const char *folder, const bw_embedded *fallback)
{
    stage set = {.play = play, .notes = bw_notes_create(), .listener = {.volume = 1, .music_volume = 0.5f}};
    bw_files_add_folder(play.level->files, folder);
    set.scape = bw_soundscape_create(play.level, play.game, fallback, set.notes);
    bw_soundscape_wait_for_loading(set.scape);
    return set;
}

static playground stand_in(builder *level)
{
    return start_playing(level, (bw_rules){.visitor = true}, AT(0, 0, 24.125f));
}

static void stop_stage(stage set)
{
    bw_soundscape_destroy(set.scape);
    bw_notes_destroy(set.notes);
    stop_playing(set.play);
}

// Updates the soundscape, and returns that many frames of it.
static const bw_gains *record(stage set, uint32_t frames)
{
    set.listener.view.eye = bw_game_eye(set.play.game, 1);
    bw_soundscape_update(set.scape, set.listener, bw_game_snapshot(set.play.game, 1));
    bw_gains *out = keep(BW_NEW(bw_gains, frames));
    bw_soundscape_mix(set.scape, (float *)out, frames);
    return out;
}

// When the gains have settled.
static bw_gains heard(stage set)
{
    return record(set, BW_MIX_RATE / 5)[BW_MIX_RATE / 5 - 1];
}

static bw_gains heard_at(stage set, float x, float y, float yaw)
{
    bw_game_place_eye(set.play.game, AT(x, y, EYE));
    set.listener.view.yaw = yaw;
    return heard(set);
}

TEST(a_speaker_is_panned_and_fades_with_distance)
{
    builder *level = hall();
    add_speaker(level, "0 0 50", HUM, "spawnflags", "1");
    stage set = start_stage(stand_in(level), sound_folder(), NULL);
    assert_hears(heard_at(set, 0, -80, 0), LOOP, 0);
    assert_hears(heard_at(set, 0, -80, 180), 0, LOOP);
    assert_hears(heard_at(set, 0, -80, 90), LOOP / 2, LOOP / 2);
    assert_hears(heard_at(set, 0, -80, 60), LOOP * 0.75, LOOP * 0.25);
    assert_hears(heard_at(set, 0, -705, 0), LOOP / 2, 0);
    assert_hears(heard_at(set, 0, -1330, 0), 0, 0);
    set.listener.volume = 0.5f;
    assert_hears(heard_at(set, 0, -80, 0), LOOP / 2, 0);
    stop_stage(set);
}

TEST(outside_the_pvs_only_a_global_speaker_is_heard)
{
    builder *level = hall();
    add_split(level, (bw_plane){{1, 0, 0}, 0});
    add_speaker(level, "10 60 50", HUM, "spawnflags", "1");
    add_speaker(level, "10 -60 50", HUM, "spawnflags", "5");
    playground play = stand_in(level);
    set_unseen(&play.level->bsp, AT(-10, 0, 50), AT(10, 0, 50));
    stage set = start_stage(play, sound_folder(), NULL);
    assert_hears(heard_at(set, 10, 0, 0), LOOP, LOOP);
    assert_hears(heard_at(set, -2, 0, 0), LOOP * 0.01, LOOP * 0.99);
    stop_stage(set);
}

TEST(a_trigger_plays_a_speaker_or_switches_a_loop)
{
    builder *level = hall();
    add_model(level, BOX(-8, -8, 0, 8, 8, 64), "trigger_multiple", "target", "loop");
    add_model(level, BOX(-8, -1808, 0, 8, -1792, 64), "trigger_multiple", "target", "once");
    add_speaker(level, "0 60 50", HUM, "spawnflags", "2", "targetname", "loop");
    add_speaker(level, "0 1800 50", HUM, "spawnflags", "4", "targetname", "once");
    stage set = start_stage(stand_in(level), sound_folder(), NULL);
    assert_hears(heard(set), 0, 0);
    WAIT(set.play, 10);
    assert_hears(heard(set), LOOP, 0);
    WAIT(set.play, 70);
    assert_hears(heard(set), 0, 0);
    assert_hears(heard_at(set, 0, -1800, 0), 0, 0);
    WAIT(set.play, 1);
    assert_hears(heard(set), EFFECT, EFFECT);
    assert_hears(record(set, BW_MIX_RATE)[BW_MIX_RATE - 1], 0, 0);
    stop_stage(set);
}

TEST(a_timed_speaker_needs_a_random_key)
{
    const char *folder = scratch_folder();
    write_bytes(folder, "sound/hum.wav", steady_wav(0.5f, 10, BW_MIX_RATE));
    builder *level = hall();
    add_speaker(level, "0 60 50", HUM, "wait", "2", "random", "0.5");
    add_speaker(level, "0 -60 50", HUM, "wait", "2");
    stage set = start_stage(stand_in(level), folder, NULL);
    uint32_t plays = 0;
    for (uint32_t tick = 0, last = 0; tick < 20 * 125; tick += 5) {
        WAIT(set.play, 5);
        bw_gains first = *record(set, 20);
        assert_near(first.right, 0, 0.001);
        if (first.left > 0 && plays++)
            assert_in_range(tick - last, 187, 318);
        last = first.left > 0 ? tick : last;
    }
    assert_in_range(plays, 8, 13);
    stop_stage(set);
}

TEST(a_step_clicks_at_its_tick_with_the_sound_of_its_surface)
{
    const char *folder = scratch_folder();
    for (int i = 1; i <= 4; i++) {
        write_bytes(folder, text_of("sound/player/footsteps/step%d.wav", i), steady_wav(0.5f, 1, BW_MIX_RATE));
        write_bytes(folder, text_of("sound/player/footsteps/clank%d.wav", i), steady_wav(-0.5f, 1, BW_MIX_RATE));
    }
    builder *level = hall();
    add_box(level, BOX(100, -64, 0, 200, 64, 1), STYLE(.shader = "grate", .surface_flags = BW_SURFACE_METAL_STEPS));
    add_box(level, BOX(200, -64, 0, 999, 64, 1), STYLE(.shader = "felt", .surface_flags = BW_SURFACE_NO_STEPS));
    stage set = start_stage(stand_in(level), folder, NULL);
    WAIT(set.play, 1);
    record(set, 1);
    HOLD(set.play, 125, .forward = 127);
    const bw_gains *out = record(set, BW_MIX_RATE);
    // The first step comes in the 20th tick of walking, and the rest 40 apart.
    for (uint32_t i = 0; i < BW_MIX_RATE; i++) {
        double wanted = i == 19 * 8 * BW_MIX_RATE / 1000 ? EFFECT : i == 59 * 8 * BW_MIX_RATE / 1000 ? -EFFECT : 0;
        assert_hears(out[i], wanted, wanted);
    }
    stop_stage(set);
}

TEST(a_door_is_heard_from_where_it_is)
{
    const char *folder = sound_folder();
    write_bytes(folder, "sound/movers/doors/dr1_strt.wav", steady_wav(0.5f, 8000, 8000));
    builder *level = hall();
    add_model(level, BOX(-64, -80, 0, 64, -64, 100), "func_door", "angle", "270");
    add_model(level, BOX(-8, 697, 42, 8, 713, 58), "func_static", HUM);
    stage set = start_stage(stand_in(level), folder, NULL);
    assert_hears(heard(set), EFFECT / 2, 0);
    WAIT(set.play, 1);
    assert_hears(heard(set), EFFECT / 2, EFFECT);
    stop_stage(set);
}

TEST(the_music_has_an_intro_and_then_a_stereo_loop)
{
    const char *folder = scratch_folder();
    write_bytes(folder, "music/intro.wav", steady_wav(0.5f, 4000, 8000));
    write_bytes(folder, "music/theme.wav", wav_bytes((float[]){0.25f, -0.25f}, 2, 2, 16, 8000));
    builder *level = hall();
    set_worldspawn(level, "music", "music/intro music\\Theme.ogg");
    stage set = start_stage(stand_in(level), folder, NULL);
    assert_hears(heard(set), 0.25, 0.25);
    assert_hears(record(set, BW_MIX_RATE)[BW_MIX_RATE - 1], 0.125, -0.125);
    assert_hears(heard(set), 0.125, -0.125);
    set.listener.volume = 0;
    assert_hears(heard(set), 0, 0);
    stop_stage(set);
}

TEST(a_damaged_file_is_one_warning_and_costs_only_itself)
{
    const char *folder = sound_folder();
    write_text(folder, "sound/bad.wav", "RIFF");
    builder *level = hall();
    add_speaker(level, "0 -60 50", "noise", "sound/bad.wav", "spawnflags", "1");
    add_speaker(level, "0 -60 50", "noise", "sound/BAD", "spawnflags", "1");
    add_speaker(level, "0 -60 50", "noise", "sound/missing.wav", "spawnflags", "1");
    add_speaker(level, "0 60 50", HUM, "spawnflags", "1");
    stage set = start_stage(stand_in(level), folder, NULL);
    assert_hears(heard(set), LOOP, 0);
    assert_int_equal(bw_notes_count(set.notes), 1);
    assert_contains(bw_notes_get(set.notes, 0).message, "bad.wav: the WAV cannot be read");
    stop_stage(set);
}

static float loudest(const bw_gains *out, uint32_t frames)
{
    float peak = 0;
    for (uint32_t i = 0; i < frames; i++)
        peak = fmaxf(peak, fabsf(out[i].left));
    return peak;
}

TEST(the_built_in_level_has_sounds_and_lends_its_effects)
{
    playground villa = {.level = builtin_level()};
    villa.game = bw_game_start(villa.level, (bw_rules){0});
    stage set = start_stage(villa, scratch_folder(), NULL);
    assert_true(loudest(record(set, BW_MIX_RATE), BW_MIX_RATE) > 0.02f);
    assert_int_equal(bw_notes_count(set.notes), 0);
    stop_stage(set);

    set = start_stage(stand_in(hall()), scratch_folder(), &bw_builtin_archive);
    assert_near(loudest(record(set, BW_MIX_RATE), BW_MIX_RATE), 0, 0);
    HOLD(set.play, 50, .forward = 127);
    assert_true(loudest(record(set, BW_MIX_RATE), BW_MIX_RATE) > 0.1f);
    stop_stage(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speaker_is_panned_and_fades_with_distance),
        cmocka_unit_test(outside_the_pvs_only_a_global_speaker_is_heard),
        cmocka_unit_test(a_trigger_plays_a_speaker_or_switches_a_loop),
        cmocka_unit_test(a_timed_speaker_needs_a_random_key),
        cmocka_unit_test(a_step_clicks_at_its_tick_with_the_sound_of_its_surface),
        cmocka_unit_test(a_door_is_heard_from_where_it_is),
        cmocka_unit_test(the_music_has_an_intro_and_then_a_stereo_loop),
        cmocka_unit_test(a_damaged_file_is_one_warning_and_costs_only_itself),
        cmocka_unit_test(the_built_in_level_has_sounds_and_lends_its_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
