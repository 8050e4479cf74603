#include "base/limits.h"
#include "base/os.h"
#include "base/random.h"
#include "image/image.h"
#include "material/scripts.h"
#include "support/texture_files.h"

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>
#include <turbojpeg.h>

#define BYTES(...) ((bw_bytes){(uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define TGA(type, width, height, bits, descriptor) \
    0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0, (width) % 256, (width) / 256, height, 0, bits, descriptor

static bw_image decode(bw_bytes file, bool mipmaps)
{
    bw_image image;
    bw_error error = {0};
    bw_image_decode(file, mipmaps, &image, &error);
    assert_string_equal(error.message, "");
    return image;
}

static void assert_decodes(bw_bytes file, uint32_t width, bw_bytes texels, int tolerance)
{
    bw_image image = decode(file, false);
    assert_int_equal(image.width, width);
    assert_int_equal(4 * image.width * image.height, texels.size);
    assert_int_equal(image.levels, 1);
    for (size_t i = 0; i < texels.size; i++)
        assert_near(image.pixels[i], texels.data[i], tolerance);
    free(image.pixels);
}

static void assert_refused(bw_bytes file, bw_status status, const char *part)
{
    bw_image image;
    bw_error error;
    assert_false(bw_image_decode(file, true, &image, &error));
    assert_null(image.pixels);
    assert_int_equal(error.status, status);
    assert_contains(error.message, part);
}

// Each copy is allocated at its exact size, so that the sanitizers see a read past its end.
static void survive(bw_bytes file, size_t size, bw_random *mutations)
{
    bw_bytes copy = {bw_duplicate(file.data, size, 1), size};
    for (int i = 0; mutations && i < 2; i++)
        copy.data[bw_random_below(mutations, (uint32_t)size)] ^= (uint8_t)(1 << bw_random_below(mutations, 8));
    bw_image image;
    bw_error error = {0};
    if (bw_image_decode(copy, false, &image, &error)) {
        assert_true(image.pixels);
        assert_true(image.width);
        assert_true(image.height);
    } else {
        assert_false(image.pixels);
        assert_true(error.status);
        assert_true(*error.message);
    }
    free(image.pixels);
    free(copy.data);
}

// The file must give these texels, and no cut or mutated copy of it may do harm.
static void check_format(bw_bytes file, uint32_t width, bw_bytes texels, int tolerance)
{
    assert_decodes(file, width, texels, tolerance);
    bw_random random = {file.size};
    for (size_t size = 0; size < file.size; size++)
        survive(file, size, NULL);
    for (int round = 0; round < 200; round++)
        survive(file, file.size, &random);
}

TEST(tga_rows_and_columns_run_either_way)
{
    check_format(BYTES(TGA(2, 1, 2, 24, 0), 1, 2, 3, 4, 5, 6), 1, BYTES(6, 5, 4, 255, 3, 2, 1, 255), 0);
    check_format(BYTES(TGA(2, 1, 2, 24, 0x20), 1, 2, 3, 4, 5, 6), 1, BYTES(3, 2, 1, 255, 6, 5, 4, 255), 0);
    check_format(BYTES(TGA(2, 2, 1, 24, 0x10), 1, 2, 3, 4, 5, 6), 2, BYTES(6, 5, 4, 255, 3, 2, 1, 255), 0);
}

TEST(tga_alpha_is_the_fourth_byte_whatever_the_header_says)
{
    check_format(BYTES(TGA(2, 2, 1, 32, 0), 1, 2, 3, 0, 4, 5, 6, 0), 2, BYTES(3, 2, 1, 0, 6, 5, 4, 0), 0);
}

TEST(tga_packets_may_span_rows)
{
    check_format(BYTES(TGA(10, 2, 3, 32, 0x28), 0x82, 1, 2, 3, 4, 0x02, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7), 2,
                 BYTES(3, 2, 1, 4, 3, 2, 1, 4, 3, 2, 1, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7), 0);
    check_format(BYTES(TGA(10, 1, 1, 24, 0), 0xff, 1, 2, 3), 1, BYTES(3, 2, 1, 255), 0);
}

TEST(tga_in_grey_and_in_16_bits)
{
    check_format(BYTES(TGA(3, 2, 1, 8, 0), 7, 9), 2, BYTES(7, 7, 7, 255, 9, 9, 9, 255), 0);
    check_format(BYTES(TGA(11, 2, 1, 16, 8), 0x81, 7, 9), 2, BYTES(7, 7, 7, 9, 7, 7, 7, 9), 0);
    check_format(BYTES(TGA(2, 2, 1, 16, 0), 0x00, 0x7c, 0xff, 0x03), 2, BYTES(255, 0, 0, 255, 0, 255, 255, 255), 0);
}

TEST(tga_with_an_id_and_a_palette)
{
    check_format(BYTES(1, 1, 9, 5, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 'x', 1, 2, 3, 4, 5, 6, 0x01, 6, 5), 2,
                 BYTES(6, 5, 4, 255, 3, 2, 1, 255), 0);
    // The palette's fields are filled in, but there is none.
    check_format(BYTES(0, 0, 2, 0, 0, 0, 1, 24, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 1, 2, 3), 1, BYTES(3, 2, 1, 255), 0);
}

TEST(pcx_with_a_palette_or_planes)
{
    uint8_t paletted[128 + 4 + 768] = {10, 5, 1, 8, [8] = 2, [65] = 1, 4, [128] = 0xc2, 1, 0, 9, 1, 2, 3, 4, 5, 6};
    check_format((bw_bytes){paletted, sizeof paletted}, 3, BYTES(4, 5, 6, 255, 4, 5, 6, 255, 1, 2, 3, 255), 0);
    uint8_t planar[] = {10, 5, 1, 8, [8] = 1, [65] = 3, 2, [128] = 1, 2, 0xc3, 200, 3};
    check_format((bw_bytes){planar, sizeof planar}, 2, BYTES(1, 200, 200, 255, 2, 200, 3, 255), 0);
}

static bw_bytes encode_jpeg(bw_bytes texel, int format, int sampling, int flags)
{
    tjhandle encoder = tjInitCompress();
    uint8_t *packed = NULL;
    unsigned long size = 0;
    assert_int_equal(tjCompress2(encoder, texel.data, 1, 0, 1, format, &packed, &size, sampling, 100, flags), 0);
    bw_bytes file = {bw_duplicate(packed, size, 1), size};
    tjFree(packed);
    tjDestroy(encoder);
    return file;
}

TEST(jpeg_in_each_form)
{
    const struct {
        bw_bytes file, texel;
    } cases[] = {
        {encode_jpeg(BYTES(200, 100, 50), TJPF_RGB, TJSAMP_420, 0), BYTES(200, 100, 50, 255)},
        {encode_jpeg(BYTES(200, 100, 50), TJPF_RGB, TJSAMP_444, TJFLAG_PROGRESSIVE), BYTES(200, 100, 50, 255)},
        {encode_jpeg(BYTES(90), TJPF_GRAY, TJSAMP_GRAY, 0), BYTES(90, 90, 90, 255)},
        {encode_jpeg(BYTES(200, 100, 50, 128), TJPF_CMYK, TJSAMP_444, 0), BYTES(100, 50, 25, 255)},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        check_format(cases[i].file, 1, cases[i].texel, 2);
        assert_decodes((bw_bytes){cases[i].file.data, cases[i].file.size - 2}, 1, cases[i].texel, 2);
        assert_refused((bw_bytes){cases[i].file.data, cases[i].file.size - 4}, BW_CORRUPT, "cut short");
        free(cases[i].file.data);
    }
}

TEST(jpeg_with_stray_bytes_between_segments)
{
    bw_bytes clean = encode_jpeg(BYTES(90), TJPF_GRAY, TJSAMP_GRAY, 0);
    size_t first_segment_end = 4 + (size_t)clean.data[5];
    bw_buffer file = {0};
    bw_buffer_add(&file, clean.data, first_segment_end);
    bw_buffer_add(&file, "stray", 5);
    bw_buffer_add(&file, clean.data + first_segment_end, clean.size - first_segment_end);
    assert_decodes((bw_bytes){(uint8_t *)file.items, file.count}, 1, BYTES(90, 90, 90, 255), 1);
    free(file.items);
    free(clean.data);
}

static void collect(void *buffer, void *data, int size)
{
    bw_buffer_add(buffer, data, (size_t)size);
}

TEST(bmp)
{
    bw_buffer file = {0};
    assert_true(stbi_write_bmp_to_func(collect, &file, 1, 2, 3, (uint8_t[]){1, 2, 3, 4, 5, 6}));
    check_format((bw_bytes){(uint8_t *)file.items, file.count}, 1, BYTES(1, 2, 3, 255, 4, 5, 6, 255), 0);
    assert_refused((bw_bytes){(uint8_t *)file.items, file.count - 2}, BW_CORRUPT, "cut short");
    free(file.items);
}

TEST(a_saved_png_reads_back)
{
    const game *in = *state;
    const char *path = text_of("%s/out.png", in->folder);
    bw_bytes rgba = BYTES(9, 8, 7, 255, 200, 0, 1, 255, 0, 255, 3, 255, 4, 5, 6, 255), file;
    const uint8_t *pixels[] = {[3] = (uint8_t[]){9, 8, 7, 200, 0, 1, 0, 255, 3, 4, 5, 6}, [4] = rgba.data};
    for (uint32_t channels = 3; channels <= 4; channels++) {
        assert_true(bw_png_save(path, pixels[channels], 2, 2, channels, NULL));
        assert_true(bw_os_read(path, 1000, &file, NULL));
        check_format(file, 2, rgba, 0);
        // The decoder ignores checksums, but the last chunk's is the same in every PNG.
        assert_memory_equal(file.data + file.size - 8, "IEND\xae\x42\x60\x82", 8);
        free(file.data);
    }
    bw_error error;
    assert_false(bw_png_save(in->folder, rgba.data, 2, 2, 4, &error));
    assert_contains(error.message, in->folder);
}

static void check_whole_format(bw_bytes file, uint32_t width, bw_bytes texels)
{
    check_format(file, width, texels, 0);
    assert_refused((bw_bytes){file.data, file.size - 2}, BW_CORRUPT, "cut short");
}

// Red and blue, in either order, and a row that has each of the four choices.
#define RED_BLUE 0, 0xf8, 0x1f, 0, 0xe4, 0, 0, 0
#define BLUE_RED 0x1f, 0, 0, 0xf8, 0xe4, 0, 0, 0

TEST(dds_in_each_form)
{
    check_whole_format(dds_bytes(4, 1, 4, "DXT1", BYTES(RED_BLUE)), 4,
                       BYTES(255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255));
    check_whole_format(dds_bytes(4, 1, 5, "DXT1", BYTES(BLUE_RED)), 4,
                       BYTES(0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0));
    check_whole_format(dds_bytes(4, 1, 5, "DXT3", BYTES(0x10, 0xf8, 0, 0, 0, 0, 0, 0, BLUE_RED)), 4,
                       BYTES(0, 0, 255, 0, 255, 0, 0, 17, 85, 0, 170, 136, 170, 0, 85, 255));
    check_whole_format(dds_bytes(3, 1, 5, "DXT5", BYTES(140, 70, 0xd1, 1, 0, 0, 0, 0, RED_BLUE)), 3,
                       BYTES(255, 0, 0, 70, 0, 0, 255, 130, 170, 0, 85, 80));
    check_whole_format(dds_bytes(3, 1, 5, "DXT5", BYTES(50, 100, 0xf2, 1, 0, 0, 0, 0, RED_BLUE)), 3,
                       BYTES(255, 0, 0, 60, 0, 0, 255, 0, 170, 0, 85, 255));
    check_whole_format(dds_bytes(1, 1, 5, "DXT4", BYTES(132, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 0, 0, 0, 0, 0, 0)), 1,
                       BYTES(127, 0, 0, 132));
    check_whole_format(dds_bytes(1, 2, 0x41, "", BYTES(1, 2, 3, 4, 5, 6, 7, 8)), 1, BYTES(3, 2, 1, 4, 7, 6, 5, 8));
    check_whole_format(dds_bytes(1, 1, 0x40, "", BYTES(1, 2, 3, 4)), 1, BYTES(3, 2, 1, 255));
    assert_refused(dds_bytes(8193, 1, 4, "DXT1", BYTES(0)), BW_LIMIT, "past the limit");
}

TEST(ktx_in_each_form)
{
    check_whole_format(ktx_bytes(1, 2, 0x1401, 0x1907, BYTES(1, 2, 3, 0, 4, 5, 6)), 1,
                       BYTES(1, 2, 3, 255, 4, 5, 6, 255));
    check_whole_format(ktx_bytes(1, 1, 0x8033, 0x1908, BYTES(0x34, 0x12)), 1, BYTES(17, 34, 51, 68));
    // Halves side by side, with colours of 4 bits and the offsets +2, +8, -5 and -17.
    check_whole_format(ktx_bytes(4, 1, 0, 0x8d64, BYTES(0x12, 0x34, 0xf0, 0x04, 0x11, 0, 0x10, 0x10)), 4,
                       BYTES(19, 53, 255, 255, 25, 59, 255, 255, 29, 63, 0, 255, 17, 51, 0, 255));
    // One above the other, with colours of 5 bits that differ by 1, -1 and 0.
    check_whole_format(ktx_bytes(1, 3, 0, 0x8d64, BYTES(0x81, 0x87, 0x80, 0x03, 0, 0, 0, 2)), 1,
                       BYTES(134, 134, 134, 255, 140, 140, 140, 255, 142, 125, 134, 255));
}

TEST(webp)
{
    check_whole_format(webp_bytes(), 2, BYTES(200, 100, 50, 255, 1, 2, 3, 128));
}

TEST(formats_with_no_decoder_are_named)
{
    assert_refused(BYTES('H', 'x', 0, 74), BW_UNSUPPORTED, "CRN");
    assert_refused(dds_bytes(4, 4, 4, "ATI2", BYTES(0)), BW_UNSUPPORTED, "DDS of the kind ATI2");
    assert_refused(ktx_bytes(4, 4, 0, 0x9278, BYTES(0)), BW_UNSUPPORTED, "KTX of format 0x9278");
}

TEST(each_game_has_its_own_order)
{
    static const char *const names[] = {"dds/a.dds", "a.jpg", "a.ktx", "a.webp", "c.crn"};
    static const char *const cases[][3] = {
        {"quake3", "a", "a.tga"},       {"xonotic", "a.tga", "dds/a.dds"}, {"jedi", "a", "a.jpg"},
        {"jedi", "a.tga", "a.tga"},     {"warsow", "a.tga", "a.ktx"},      {"unvanquished", "a", "a.webp"},
        {"unvanquished", "c", "c.crn"}, {"quake3", "c.tga", "c.crn"},
    };
    for (size_t i = 0; i < BW_COUNT(names); i++)
        add_file(state, names[i], "");
    bw_files *files = load_script(state, "")->files;
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_files_set_profile(files, bw_profile_named(cases[i][0]));
        assert_string_equal(bw_image_find(files, cases[i][1])->name, cases[i][2]);
    }
}

TEST(in_daemon_the_first_package_wins_whatever_its_format)
{
    const char *lower = scratch_folder();
    write_text(lower, "b.webp", "");
    write_text(lower, "b.tga", "");
    bw_files *files = load_script(state, "")->files;
    bw_files_add_folder(files, lower);
    assert_string_equal(bw_image_find(files, "b")->name, "b.tga");
    bw_files_set_profile(files, bw_profile_named("unvanquished"));
    assert_string_equal(bw_image_find(files, "b")->name, "b.jpg");
}

TEST(a_jpeg_may_have_its_alpha_beside_it)
{
    const game *in = *state;
    bw_bytes grey = encode_jpeg(BYTES(90), TJPF_GRAY, TJSAMP_GRAY, 0);
    write_bytes(in->folder, "grate.jpg", grey);
    write_bytes(in->folder, "grate_alpha.jpg", grey);
    free(grey.data);
    bw_files *files = load_script(state, "")->files;
    for (int darkplaces = 0; darkplaces < 2; darkplaces++) {
        bw_files_set_profile(files, bw_profile_named(darkplaces ? "xonotic" : "quake3"));
        bw_image image;
        assert_true(bw_image_load(files, bw_image_find(files, "grate"), true, &image, NULL));
        assert_int_equal(image.pixels[3], darkplaces ? 90 : 255);
        free(image.pixels);
    }
}

TEST(bad_images_name_their_cause)
{
    assert_refused(BYTES(TGA(2, 8193, 1, 24, 0), 0), BW_LIMIT, "8193 x 1, past the limit of 8192");
    assert_refused(BYTES(TGA(2, 0, 1, 24, 0), 0), BW_CORRUPT, "no pixels");
    assert_refused(BYTES(TGA(2, 2, 1, 24, 0), 1, 2, 3, 4, 5), BW_CORRUPT, "cut short");
    assert_refused(BYTES(TGA(10, 2, 1, 24, 0), 0x80, 1, 2, 3), BW_CORRUPT, "cut short");
    assert_refused(BYTES(TGA(1, 1, 1, 8, 0), 0), BW_CORRUPT, "palette");
    assert_refused((bw_bytes){(uint8_t[]){"<html>Not found</html>"}, 22}, BW_CORRUPT, "not a TGA, JPEG");
}

TEST(mipmaps_round_down_to_one_texel)
{
    bw_image image = decode(BYTES(TGA(3, 5, 2, 8, 0x20), 1, 2, 255, 255, 99, 2, 2, 255, 254, 99), true);
    assert_int_equal(image.levels, 3);
    assert_memory_equal(image.pixels + 40, BYTES(1, 1, 1, 255, 254, 254, 254, 255, 127, 127, 127, 255).data, 12);
    free(image.pixels);

    image = decode(BYTES(TGA(2, 1, 2, 32, 0), 1, 20, 255, 0, 2, 40, 255, 255), true);
    assert_int_equal(image.levels, 2);
    assert_memory_equal(image.pixels + 8, BYTES(255, 30, 1, 127).data, 4);
    free(image.pixels);
}

TEST(the_placeholder_is_grey_with_a_white_border)
{
    bw_image image = bw_image_placeholder();
    assert_true(image.width == 16);
    assert_true(image.height == 16);
    assert_true(image.levels == 5);
    assert_memory_equal(image.pixels + 4 * 16, BYTES(255, 255, 255, 255, 32, 32, 32, 255).data, 8);
    free(image.pixels);
}

TEST(extensions_are_tried_in_the_games_order)
{
    static const char *const names[] = {"a.jpg", "b.png", "c.blend.jpeg", "d.BMP"};
    static const char *const cases[][2] = {
        {"a", "a.tga"},     {"a.jpg", "a.jpg"},          {"a.png", "a.tga"}, {"b.tga", "b.jpg"},
        {"B.PNG", "b.png"}, {"c.blend", "c.blend.jpeg"}, {".\\d", "d.BMP"},
    };
    for (size_t i = 0; i < BW_COUNT(names); i++)
        add_file(state, names[i], "");
    game *in = load_script(state, "");
    for (size_t i = 0; i < BW_COUNT(cases); i++)
        assert_string_equal(bw_image_find(in->files, cases[i][0])->name, cases[i][1]);
    assert_null(bw_image_find(in->files, "a.blend"));

    bw_image image;
    bw_error error;
    assert_false(bw_image_load(in->files, bw_image_find(in->files, "a"), true, &image, &error));
    assert_contains(error.message, "a.tga: the file is empty");
}

TEST(a_failed_decode_counts_against_the_level)
{
    const game *in = *state;
    write_bytes(in->folder, "cut.tga", BYTES(TGA(10, 64, 64, 24, 0), 0xff, 1, 2, 3));
    bw_files *files = load_script(state, "")->files;
    bw_files_count_decoded(files, BW_LIMIT_LEVEL_BYTES - 1000);
    bw_image image;
    bw_error error;
    assert_false(bw_image_load(files, bw_image_find(files, "cut"), true, &image, &error));
    assert_int_equal(error.status, BW_CORRUPT);
    assert_false(bw_image_load(files, bw_image_find(files, "cut"), true, &image, &error));
    assert_int_equal(error.status, BW_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tga_rows_and_columns_run_either_way),
        cmocka_unit_test(tga_alpha_is_the_fourth_byte_whatever_the_header_says),
        cmocka_unit_test(tga_packets_may_span_rows),
        cmocka_unit_test(tga_in_grey_and_in_16_bits),
        cmocka_unit_test(tga_with_an_id_and_a_palette),
        cmocka_unit_test(pcx_with_a_palette_or_planes),
        cmocka_unit_test(jpeg_in_each_form),
        cmocka_unit_test(jpeg_with_stray_bytes_between_segments),
        cmocka_unit_test(bmp),
        cmocka_unit_test(dds_in_each_form),
        cmocka_unit_test(ktx_in_each_form),
        cmocka_unit_test(webp),
        cmocka_unit_test(formats_with_no_decoder_are_named),
        SCRIPT_TEST(each_game_has_its_own_order),
        SCRIPT_TEST(in_daemon_the_first_package_wins_whatever_its_format),
        SCRIPT_TEST(a_jpeg_may_have_its_alpha_beside_it),
        SCRIPT_TEST(a_saved_png_reads_back),
        cmocka_unit_test(bad_images_name_their_cause),
        cmocka_unit_test(mipmaps_round_down_to_one_texel),
        cmocka_unit_test(the_placeholder_is_grey_with_a_white_border),
        SCRIPT_TEST(extensions_are_tried_in_the_games_order),
        SCRIPT_TEST(a_failed_decode_counts_against_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
