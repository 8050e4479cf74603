// Decoding, and mixing one voice.
#include "base/limits.h"
#include "files/sound_file.h"
#include "sound/mixer.h"
#include "support/test.h"
#include "support/wav.h"

static bw_clip decoded(bw_bytes bytes)
{
    bw_clip clip;
    bw_error error;
    if (!bw_clip_decode(bytes, SIZE_MAX, NULL, &clip, &error))
        fail_msg("%s", error.message);
    keep(clip.samples);
    return clip;
}

static const char *refusal(bw_bytes bytes, size_t limit)
{
    bw_clip clip;
    bw_error error;
    assert_false(bw_clip_decode(bytes, limit, NULL, &clip, &error));
    assert_null(clip.samples);
    return text_of("%s", error.message);
}

TEST(a_wav_of_any_depth_gives_the_same_samples)
{
    const float samples[] = {0.5f, -0.25f, 0, 0.75f};
    for (uint32_t bits = 8; bits <= 24; bits += 8) {
        for (uint32_t channels = 1; channels <= 2; channels++) {
            bw_clip clip = decoded(wav_bytes(samples, 4, channels, bits, 11025));
            assert_int_equal(clip.rate, 11025);
            assert_int_equal(clip.channels, channels);
            assert_int_equal(clip.frames, 4 / channels);
            for (size_t i = 0; i < BW_COUNT(samples); i++)
                assert_near(clip.samples[i] / 32768.0, samples[i], 0.001);
        }
    }
}

TEST(a_bad_wav_is_refused_with_its_cause)
{
    bw_bytes good = steady_wav(0.5f, 100, 22050);
    assert_contains(refusal((bw_bytes){good.data, 30}, SIZE_MAX), "the WAV cannot be read");
    assert_contains(refusal((bw_bytes){good.data + 1, 30}, SIZE_MAX), "neither WAV nor Ogg");
    assert_contains(refusal((bw_bytes){good.data, 0}, SIZE_MAX), "neither WAV nor Ogg");
    assert_contains(refusal(steady_wav(0.5f, 0, 22050), SIZE_MAX), "no samples");
    assert_contains(refusal(steady_wav(0.5f, 9, 1), SIZE_MAX), "1 Hz");
    assert_contains(refusal(good, 199), "limit");
}

// The first pages of a track, which are a shorter track.
static bw_bytes openarena_music(void)
{
    bw_files *files = bw_files_create(NULL);
    bw_files_add_folder(files, openarena_folder());
    bw_bytes bytes;
    assert_true(bw_files_read(files, bw_find_sound_file(files, bw_text_of("music/OA02.wav")), BW_LIMIT_FILE_BYTES,
                              &bytes, NULL));
    bw_files_destroy(files);
    const uint8_t *end = memmem(bytes.data + 40000, bytes.size - 40000, "OggS", 4);
    return (bw_bytes){keep(bytes.data), (size_t)(end - bytes.data)};
}

TEST(an_ogg_is_decoded_unless_it_is_damaged)
{
    bw_bytes ogg = openarena_music();
    bw_clip clip = decoded(ogg);
    assert_int_equal(clip.rate, 32000);
    assert_true(clip.frames > clip.rate);
    double power = 0, change = 0;
    for (uint32_t i = clip.channels; i < clip.frames * clip.channels; i++) {
        power += pow(clip.samples[i], 2);
        change += pow(clip.samples[i] - clip.samples[i - clip.channels], 2);
    }
    assert_true(change < power / 2); // music, and not silence or noise

    assert_contains(refusal(ogg, 100000), "limit");
    assert_contains(refusal((bw_bytes){ogg.data, ogg.size - 1}, SIZE_MAX), "cut short");
    assert_contains(refusal((bw_bytes){ogg.data, 58}, SIZE_MAX), "no Vorbis stream");
    ogg.data[20000] ^= 1;
    assert_contains(refusal(ogg, SIZE_MAX), "damaged");
}

TEST(a_resampled_loop_has_no_seam)
{
    enum { PERIOD = 100, RATE = 11025, FRAMES = 2000 };
    float wave[PERIOD], out[2 * FRAMES] = {0};
    for (int i = 0; i < PERIOD; i++)
        wave[i] = 0.5f * (float)cos(2 * BW_PI * i / PERIOD + 1);
    bw_clip clip = decoded(wav_bytes(wave, PERIOD, 1, 16, RATE));
    bw_voice voice = {.clip = &clip, .next = &clip, .gains = {1, 1}, .target = {1, 1}};
    for (size_t at = 0; at < FRAMES; at += 125)
        bw_mix_voice(&voice, out + 2 * at, 125);
    for (size_t i = 0; i < FRAMES; i++)
        assert_near(out[2 * i], 0.5 * cos(2 * BW_PI * (double)i * RATE / BW_MIX_RATE / PERIOD + 1), 0.001);
}

TEST(a_change_of_gain_does_not_click)
{
    enum { FRAMES = BW_MIX_RATE / 4 };
    bw_clip clip = decoded(steady_wav(0.5f, 10, BW_MIX_RATE));
    bw_voice voice = {.clip = &clip, .next = &clip, .gains = {1, 0}, .target = {0, 1}};
    float *out = keep(BW_NEW(float, 2 * FRAMES));
    bw_mix_voice(&voice, out, FRAMES);
    assert_near(out[0], 0.5, 0.001);
    for (size_t i = 2; i < 2 * FRAMES; i++)
        assert_near(out[i], out[i - 2], 0.001);
    assert_near(out[2 * FRAMES - 2], 0, 0);
    assert_near(out[2 * FRAMES - 1], 0.5, 0.0001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wav_of_any_depth_gives_the_same_samples),
        cmocka_unit_test(a_bad_wav_is_refused_with_its_cause),
        cmocka_unit_test(an_ogg_is_decoded_unless_it_is_damaged),
        cmocka_unit_test(a_resampled_loop_has_no_seam),
        cmocka_unit_test(a_change_of_gain_does_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
