// Each form of a shader script, drawn and compared with a colour worked out from its formula.
#include "support/app/picture.h"
#include "support/test.h"

typedef struct {
    const char *script; ///< what is between the definition's braces, with `;` for each line's end
    double time;
    bw_vec3 colour;
} example;

// Examples are read at pixel (16, 40), whose centre is here on a screen that fills the picture.
#define S (16.5f / PICTURE_SIDE)
#define T (40.5f / PICTURE_SIDE)
// What the image `ramp` shows at those coordinates.
#define UV(s, t)                          \
    {                                     \
        256 * (s)-0.5f, 256 * (t)-0.5f, 0 \
    }

static const char *assets(void)
{
    static const char *folder;
    if (folder)
        return folder;
    folder = scratch_folder();
    static uint32_t ramp[256 * 256];
    for (uint32_t i = 0; i < BW_COUNT(ramp); i++)
        ramp[i] = (i % 256) << 24 | (i / 256) << 16 | 0xff;
    write_bytes(folder, "ramp.tga", tga_bytes(256, 256, ramp));
    write_plain_tga(folder, "behind.tga", 0x6496c8ff); // 100 150 200
    write_plain_tga(folder, "paint.tga", 0xc8643340);  // 200 100 51, a quarter opaque
    write_plain_tga(folder, "green.tga", 0x00ff00c0);
    return folder;
}

// The material is on a screen 100 ahead, whose light is 128 64 32 once brightened, before another.
static picture draw_script(const char *script, double time, float share)
{
    char *text = keep(bw_format("test\n{\n%s\n}\n", script));
    for (char *c = text; *c; c++)
        if (*c == ';')
            *c = '\n';
    write_text(assets(), "scripts/test.shader", text);
    builder *level = builder_create();
    add_screen(level, 200, 1, STYLE(.shader = "behind"));
    add_screen(level, 100, share, STYLE(.shader = "test", .light = 0x201008));
    return draw_map(write_level(assets(), "maps/test.bsp", level), (bw_frame){.view.time = time});
}

static void check_examples(const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bw_vec3 got = colour_at(draw_script(examples[i].script, examples[i].time, 1), S, T),
                wanted = examples[i].colour;
        if (bw_length(bw_sub(got, wanted)) > 3.5f)
            fail_msg("%s at %g s: got %g %g %g, not %g %g %g", examples[i].script, examples[i].time, got.x, got.y,
                     got.z, wanted.x, wanted.y, wanted.z);
    }
}

TEST(blends_with_what_is_behind)
{
    static const example examples[] = {
        {"{ map paint }", 0, {200, 100, 51}},
        {"{ map paint; blendFunc add }", 0, {255, 250, 251}},
        {"{ map paint; blendFunc filter }", 0, {78, 59, 40}},
        {"{ map paint; blendFunc blend }", 0, {125, 137, 163}},
        {"{ map paint; blendFunc GL_DST_COLOR GL_SRC_COLOR }", 0, {157, 118, 80}},
        {"{ map paint; blendFunc GL_ZERO GL_ONE_MINUS_SRC_COLOR }", 0, {22, 91, 160}},
        {"{ map paint; blendFunc GL_ONE_MINUS_DST_COLOR GL_SRC_ALPHA }", 0, {147, 79, 61}},
        {"{ map paint; blendFunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA }", 0, {78, 59, 40}},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(collapsed_stages_equal_separate_passes)
{
    static const example examples[] = {
        {"{ map $lightmap } { map paint; blendFunc filter }", 0, {100, 25, 6}},
        {"{ diffuseMap paint; blendFunc add }", 0, {200, 175, 206}},
        {"{ diffuseMap paint; glowMap green }", 0, {100, 255, 6}},
        // Red clamps at 255 before the light halves it.
        {"{ map paint } { map paint; blendFunc add } { map $lightmap; blendFunc filter }", 0, {128, 50, 13}},
        {"{ map paint } { map green; blendFunc blend }", 0, {49, 217, 13}},
        {"{ map paint; blendFunc filter } { map $lightmap; blendFunc filter }", 0, {39, 15, 5}},
        {"{ map paint; blendFunc add } { map $lightmap; blendFunc filter }", 0, {128, 63, 31}},
        {"{ map green } { map paint; alphaFunc GE128 }", 0, {0, 255, 0}},
        {"{ map paint; alphaFunc GE128 } { map green; blendFunc add; depthFunc equal }", 0, {100, 150, 200}},
        {"{ map paint; alphaFunc GE128 } { map green; blendFunc add }", 0, {100, 255, 200}},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(an_image_that_is_used_twice_is_read_where_each_stage_says)
{
    static const example examples[] = {
        {"{ map ramp }; { map ramp; blendFunc add; rgbGen const ( 0.5 0.5 0.5 ) }", 0, UV(1.5f * S, 1.5f * T)},
        {"{ map ramp }; { map ramp; blendFunc add; tcMod scale 0.25 0.25 }", 0, UV(1.25f * S, 1.25f * T)},
        {"{ map ramp; tcMod scale 0.25 0.25 }; { map ramp; blendFunc add }", 0, UV(1.25f * S, 1.25f * T)},
        {"{ map $lightmap }; { map paint; blendFunc filter }; { map $lightmap; blendFunc add }", 0, {228, 89, 38}},
        {"{ map paint }; { animMap 1 paint green; blendFunc add }", 1.5, {200, 255, 51}},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(tests_alpha_and_chooses_sides)
{
    static const example examples[] = {
        {"{ map paint; alphaFunc GT0 }", 0, {200, 100, 51}},
        {"{ map paint; alphaFunc LT128 }", 0, {200, 100, 51}},
        {"{ map green; alphaFunc LT128 }", 0, {100, 150, 200}},
        {"{ map green; alphaFunc GE128 }", 0, {0, 255, 0}},
        {"{ map green; alphaFunc GE128; alphaGen const 0.5 }", 0, {100, 150, 200}},
        {"cull back; { map paint }", 0, {100, 150, 200}},
        {"cull none; { map paint }", 0, {200, 100, 51}},
        // Drawn before the wall behind it, and with no depth of its own, it is painted over.
        {"sort 2.5; { map paint; blendFunc add }", 0, {100, 150, 200}},
        {"sort nearest; { map paint; blendFunc add }", 0, {255, 250, 251}},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(generates_colours)
{
    static const example examples[] = {
        {"{ map $whiteimage; rgbGen const ( 0.2 0.4 1 ) }", 0, {51, 102, 255}},
        {"{ map $whiteimage; rgbGen exactVertex }", 0, {128, 64, 32}},
        {"{ map $whiteimage; rgbGen oneMinusVertex }", 0, {127, 191, 223}},
        {"{ map paint; rgbGen entity }", 0, {0, 0, 0}},
        {"{ map paint; rgbGen oneMinusEntity }", 0, {200, 100, 51}},
        {"{ map paint; rgbGen lightingDiffuse }", 0, {0, 0, 0}},
        {"{ map $whiteimage; blendFunc blend; alphaGen const 0.2 }", 0, {131, 171, 211}},
        {"{ map $whiteimage; blendFunc blend; alphaGen entity }", 0, {100, 150, 200}},
        {"{ map $whiteimage; blendFunc blend; alphaGen oneMinusEntity }", 0, {255, 255, 255}},
        {"{ map $whiteimage; blendFunc blend; alphaGen oneMinusVertex }", 0, {100, 150, 200}},
        // Every corner is 173.2 away.
        {"{ map $whiteimage; blendFunc blend; alphaGen portal 866 }", 0, {131, 171, 211}},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(animates_with_waves_and_frames)
{
    static const example examples[] = {
        {"{ map $whiteimage; rgbGen wave sin 0.5 0.4 0 1 }", 1.0 / 12, {178, 178, 178}},
        {"{ map $whiteimage; rgbGen wave triangle 0.5 0.4 0.5 1 }", 0.125, {76, 76, 76}},
        {"{ map $whiteimage; rgbGen wave square 0.5 0.3 0 2 }", 0.3, {51, 51, 51}},
        {"{ map $whiteimage; rgbGen wave sawtooth 0 1 0 0.1 }", 12, {51, 51, 51}},
        {"{ map $whiteimage; rgbGen wave inversesawtooth 0 1 0 0.1 }", 12, {204, 204, 204}},
        {"clampTime 4; { map $whiteimage; rgbGen wave sawtooth 0 1 0 0.1 }", 12, {102, 102, 102}},
        {"{ map $whiteimage; blendFunc blend; alphaGen wave sawtooth 0 1 0 0.1 }", 2, {131, 171, 211}},
        {"{ animMap 2 paint green behind }", 2.2, {0, 255, 0}},
        {"{ animMap 1 paint paint paint paint paint paint paint paint paint green }", 9.5, {0, 255, 0}},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(moves_texture_coordinates)
{
    static const example examples[] = {
        {"nomipmaps; { map ramp }", 0, UV(S, T)},
        {"nomipmaps; { map ramp; tcMod scale 2 0.5 }", 0, UV(2 * S, T / 2)},
        {"nomipmaps; { map ramp; tcMod scroll 0.1 -0.1 }", 12, UV(S + 0.2f, T - 0.2f)},
        {"nomipmaps; { map ramp; tcMod scroll 0.1 0; tcMod scale 2 1 }", 1, UV(2 * (S + 0.1f), T)},
        {"nomipmaps; { map ramp; tcMod scale 2 1; tcMod scroll 0.1 0 }", 1, UV(2 * S + 0.1f, T)},
        {"nomipmaps; { map ramp; tcMod rotate 90 }", 1, UV(T, 1 - S)},
        {"nomipmaps; { map ramp; tcMod stretch square 2 0 0 0 }", 0, UV(0.25f + S / 2, 0.25f + T / 2)},
        {"nomipmaps; { map ramp; tcMod transform 0.5 0.25 0.1 0.2 0.3 0.4 }", 0,
         UV(S / 2 + T / 10 + 0.3f, S / 4 + T / 5 + 0.4f)},
        {"nomipmaps; { clampMap ramp; tcMod scale 8 1 }", 0, UV(1, T)},
        {"nomipmaps; { map ramp; tcGen vector ( 0.005 0 0 ) ( 0 0.01 0 ) }", 0, UV(0.5f, 1 - 2 * S)},
        // At each corner the reflection's y and z are 1/sqrt(3).
        {"nomipmaps; { map ramp; tcGen environment }", 0, UV(0.5f + (0.5f - S) * 0.577f, 0.5f + (T - 0.5f) * 0.577f)},
        // A quarter turn on, the waves are cosines: of 200/1024 turn along the top, 0 below, and 100/1024 at each side.
        {"nomipmaps; { map ramp; tcMod turb 0 0.1 0.25 0 }", 0, UV(S + 0.1f * (T + 0.337f * (1 - T)), T + 0.0818f)},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(deforms_vertices)
{
    static const example examples[] = {
        {"deformVertexes move 0 1 0 sin 20 0 0 0; nomipmaps; { map ramp }", 0, UV(S + 0.1f, T)},
        // Half as far away, it looks twice the size.
        {"deformVertexes wave 100 square 20 30 0 0; nomipmaps; { map ramp }", 0, UV(0.25f + S / 2, 0.25f + T / 2)},
        {"deformVertexes bulge 0 50 1.5707963; nomipmaps; { map ramp }", 1, UV(0.25f + S / 2, 0.25f + T / 2)},
        {"deformVertexes text0; nomipmaps; { map ramp }", 0, UV(S, T)},
        {"deformVertexes normal 0 1; nomipmaps; { map ramp; tcGen environment }", 0,
         UV(0.5f + (0.5f - S) * 0.577f, 0.5f + (T - 0.5f) * 0.577f)},
    };
    check_examples(examples, BW_COUNT(examples));
}

TEST(noise_bends_normals_and_leaves_the_shape)
{
    picture still = draw_script("deformVertexes normal 0 1; { map ramp; tcGen environment }", 0.3, 0.5f);
    picture bent = draw_script("deformVertexes normal 0.5 1; { map ramp; tcGen environment }", 0.3, 0.5f);
    assert_near(share_changed(still, bent), 0.25, 0.01);
}

TEST(a_film_shows_as_a_still_surface)
{
    picture image = draw_script("{ videoMap intro.roq } { map green; blendFunc add }", 0, 1);
    assert_near(colour_at(image, S, T).y, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blends_with_what_is_behind),
        cmocka_unit_test(collapsed_stages_equal_separate_passes),
        cmocka_unit_test(an_image_that_is_used_twice_is_read_where_each_stage_says),
        cmocka_unit_test(tests_alpha_and_chooses_sides),
        cmocka_unit_test(generates_colours),
        cmocka_unit_test(animates_with_waves_and_frames),
        cmocka_unit_test(moves_texture_coordinates),
        cmocka_unit_test(deforms_vertices),
        cmocka_unit_test(noise_bends_normals_and_leaves_the_shape),
        cmocka_unit_test(a_film_shows_as_a_still_surface),
    };
    return cmocka_run_group_tests(tests, open_pictures, close_pictures);
}
