// make_sounds FOLDER writes the built-in level's sounds to FOLDER/sound. The effects have Quake III's names, so they
// also serve any map whose game lacks them.
#include "base/os.h"
#include "base/text.h"
#include "base/vec.h"
#include "synth.h"

#include <stdio.h>

static void wind(track *out)
{
    add_swelling_noise(out, 220, 1.5f, 1, 0.5f, 1);
    add_swelling_noise(out, 480, 7, 2, 0.8f, 0.5f);
    add_swelling_noise(out, 760, 12, 3, 0.9f, 0.2f);
}

static void sea(track *out)
{
    add_swelling_noise(out, 130, 0.8f, 1, 0.4f, 1);
    add_swelling_noise(out, 800, 0.6f, 2, 0.85f, 0.7f);
}

static void water(track *out)
{
    add_swelling_noise(out, 420, 1.2f, 3, 0.7f, 0.25f);
    add_bubbles(out, 260, (float)out->count / (float)out->rate, 800, 1);
}

static void step(track *out)
{
    float pitch = bw_random_between(&out->random, 0.85f, 1.15f);
    add_tone(out, (envelope){0, 0.002f, 0.09f, 0.6f}, 150 * pitch, 70);
    add_burst(out, (envelope){0, 0.001f, 0.08f, 1}, 900 * pitch, 500, 1.2f);
    add_burst(out, (envelope){0.045f * pitch, 0.006f, 0.1f, 0.35f}, 2400 * pitch, 1500, 1);
}

static void clank(track *out)
{
    step(out);
    for (int i = 1; i <= 5; i++) {
        float hertz = 410 * (float)i * bw_random_between(&out->random, 0.85f, 1.15f);
        add_tone(out, (envelope){0, 0.001f, 0.22f, 0.3f / sqrtf((float)i)}, hertz, hertz);
    }
}

static void splash(track *out)
{
    float seconds = (float)out->count / (float)out->rate;
    add_burst(out, (envelope){0, 0.03f, 0.85f * seconds, 1}, 1900, 700, 0.9f);
    add_bubbles(out, (uint32_t)(50 * seconds), seconds - 0.15f, 900, 0.35f);
}

static void submerge(track *out)
{
    add_burst(out, (envelope){0, 0.05f, 0.6f, 1}, 350, 110, 2);
    add_bubbles(out, 24, 0.55f, 330, 0.6f);
}

static void thud(track *out)
{
    add_tone(out, (envelope){0, 0.003f, 0.28f, 1}, 110, 45);
    add_burst(out, (envelope){0, 0.002f, 0.18f, 1.4f}, 600, 220, 1);
}

static void jump(track *out)
{
    add_burst(out, (envelope){0, 0.03f, 0.16f, 1}, 700, 2200, 1.2f);
}

static void rumble(track *out)
{
    add_burst(out, (envelope){0, 0.002f, 0.1f, 1}, 900, 600, 4);
    for (int i = 0; i < 5; i++)
        add_burst(out, (envelope){0.13f * (float)i, 0.12f, 0.7f, 1}, 140, 190, 3);
}

static void pad(track *out)
{
    add_tone(out, (envelope){0, 0.01f, 0.6f, 0.7f}, 110, 900);
    add_burst(out, (envelope){0, 0.06f, 0.6f, 1}, 350, 3000, 2);
}

static void chime(track *out)
{
    for (int i = 0; i < 5; i++) {
        float hertz = 392 * powf(1.5f, (float)i * 2 / 3);
        add_tone(out, (envelope){0.05f * (float)i, 0.01f, 0.65f, 1}, hertz, 1.03f * hertz);
    }
}

static void click(track *out)
{
    add_burst(out, (envelope){0, 0.001f, 0.04f, 1}, 2000, 1700, 5);
    add_burst(out, (envelope){0.06f, 0.001f, 0.07f, 1}, 1100, 900, 5);
}

typedef struct {
    const char *name;
    void (*make)(track *out);
    float seconds, peak;
    uint32_t rate;
    uint32_t variations; ///< if any, their numbers end the names
} sound;

static const sound sounds[] = {
    {"builtin/wind", wind, 9, 0.7f, 11025, 0},
    {"builtin/sea", sea, 12, 0.9f, 11025, 0},
    {"builtin/water", water, 6, 0.45f, 11025, 0},
    {"player/footsteps/step", step, 0.17f, 0.35f, 22050, 4},
    {"player/footsteps/clank", clank, 0.23f, 0.4f, 22050, 4},
    {"player/footsteps/splash", splash, 0.35f, 0.4f, 22050, 4},
    {"player/watr_in", splash, 0.8f, 0.7f, 22050, 0},
    {"player/watr_out", splash, 0.5f, 0.4f, 22050, 0},
    {"player/watr_un", submerge, 0.7f, 0.6f, 11025, 0},
    {"player/land1", thud, 0.3f, 0.5f, 11025, 0},
    {"player/sarge/fall1", thud, 0.3f, 0.9f, 11025, 0},
    {"player/sarge/jump1", jump, 0.2f, 0.2f, 22050, 0},
    {"world/jumppad", pad, 0.7f, 0.6f, 22050, 0},
    {"world/telein", chime, 0.9f, 0.5f, 11025, 0},
    {"movers/doors/dr1_strt", rumble, 1.4f, 0.9f, 11025, 0},
    {"movers/doors/dr1_end", thud, 0.3f, 0.9f, 11025, 0},
    {"movers/plats/pt1_strt", rumble, 1.4f, 0.7f, 11025, 0},
    {"movers/plats/pt1_end", thud, 0.3f, 0.7f, 11025, 0},
    {"movers/switches/butn2", click, 0.14f, 0.7f, 22050, 0},
};

static void add_number(bw_buffer *file, uint32_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        bw_buffer_add(file, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

// 16-bit mono PCM, scaled to reach `peak`.
static bw_buffer wav_of(const track *made, float peak)
{
    float highest = 0;
    for (uint32_t i = 0; i < made->count; i++)
        highest = fmaxf(highest, fabsf(made->samples[i]));
    bw_buffer file = {0};
    bw_buffer_print(&file, "RIFF");
    add_number(&file, 36 + 2 * made->count, 4);
    bw_buffer_print(&file, "WAVEfmt ");
    const uint32_t format[] = {16, 1 | 1 << 16, made->rate, 2 * made->rate, 2 | 16 << 16};
    for (size_t i = 0; i < BW_COUNT(format); i++)
        add_number(&file, format[i], 4);
    bw_buffer_print(&file, "data");
    add_number(&file, 2 * made->count, 4);
    for (uint32_t i = 0; i < made->count; i++)
        add_number(&file, (uint32_t)lroundf(made->samples[i] / highest * peak * INT16_MAX), 2);
    return file;
}

static bool write_sound(const char *root, const sound *wanted, uint32_t variation, uint64_t seed, bw_error *error)
{
    track made = {.count = (uint32_t)(wanted->seconds * (float)wanted->rate), .rate = wanted->rate, .random = {seed}};
    made.samples = BW_NEW(float, made.count);
    wanted->make(&made);
    bw_buffer file = wav_of(&made, wanted->peak);
    char *path = bw_format("%s/sound/%s%.0u.wav", root, wanted->name, variation);
    char *folder = bw_text_copy(bw_path_folder(bw_text_of(path)));
    bool written = bw_os_make_folder(folder, error) && bw_os_write(path, file.items, file.count, error);
    free(folder);
    free(path);
    free(file.items);
    free(made.samples);
    return written;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: make_sounds FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    uint64_t seed = 0;
    for (const sound *wanted = sounds; wanted < sounds + BW_COUNT(sounds); wanted++) {
        for (uint32_t variation = wanted->variations > 0; variation <= wanted->variations; variation++) {
            bw_error error;
            if (!write_sound(argv[1], wanted, variation, seed++, &error)) {
                fprintf(stderr, "make_sounds: %s\n", error.message);
                return EXIT_FAILURE;
            }
        }
    }
    return EXIT_SUCCESS;
}
