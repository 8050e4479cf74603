// Real scripts, images and models, from Debian's packages.
#include "base/limits.h"
#include "image/image.h"
#include "material/material.h"
#include "material/md3.h"
#include "material/script.h"
#include "support/scratch.h"
#include "support/test.h"

static bw_files *open_openarena(void)
{
    const char *folder = openarena_folder();
    bw_files *files = bw_files_create(NULL);
    bw_files_add_folder(files, folder);
    return files;
}

static bw_bytes read_whole(bw_files *files, const bw_file *file)
{
    bw_bytes bytes;
    assert_true(bw_files_read(files, file, BW_LIMIT_FILE_BYTES, &bytes, NULL));
    return bytes;
}

TEST(every_definition_parses_with_no_unknown_keyword)
{
    bw_files *files = open_openarena();
    bw_notes *notes = bw_notes_create();
    bw_materials *materials = bw_materials_create(files, notes);
    bw_file_list scripts = bw_files_list(files, "scripts", ".shader");
    assert_int_equal(scripts.count, 120);
    for (uint32_t i = 0; i < scripts.count; i++) {
        bw_bytes text = read_whole(files, scripts.items[i]);
        bw_script_outline outline = bw_script_split(bw_text_of_bytes(text));
        assert_int_equal(outline.fault_line, 0);
        for (uint32_t k = 0; k < outline.entries.count; k++) {
            const char *name = text_of("%.*s.tga", BW_TEXT_ARGS(outline.entries.items[k].name));
            assert_true(bw_material_named(materials, name)->definition_count > 0);
        }
        free(outline.entries.items);
        free(text.data);
    }
    for (uint32_t i = 0; i < bw_notes_count(notes); i++)
        assert_null(strstr(bw_notes_get(notes, i).message, "unknown keyword"));

    // The game takes this one from the oldest pack, though it names a missing image there and two patches mend it.
    const bw_material *light = bw_material_named(materials, "textures/evil8_lights/e8tinylight");
    assert_int_equal(light->kind, BW_MATERIAL_FALLBACK);
    assert_int_equal(light->definition_count, 3);
    assert_string_equal(light->definitions->script->name, "scripts/evil8.shader");
    assert_contains(light->definitions->script->pack, "pak0.pk3");
    free(scripts.items);
    bw_materials_destroy(materials);
    bw_notes_destroy(notes);
    bw_files_destroy(files);
}

TEST(a_sample_of_each_kind_of_image_decodes)
{
    static const char *const extensions[] = {".tga", ".jpg", ".png", ".pcx"};
    bw_files *files = open_openarena();
    for (size_t i = 0; i < BW_COUNT(extensions); i++) {
        bw_file_list list = bw_files_list(files, "", extensions[i]);
        assert_true(list.count > 0);
        for (uint32_t k = 0; k < list.count; k += 1 + list.count / 50) {
            bw_image image;
            bw_error error = {0};
            bw_image_load(files, list.items[k], true, &image, &error);
            assert_string_equal(error.message, "");
            assert_int_equal(BW_MAX(image.width, image.height) >> (image.levels - 1), 1);
            free(image.pixels);
        }
        free(list.items);
    }
    bw_files_destroy(files);
}

// Front faces are clockwise, so on a real model the winding must agree with the stored normals.
TEST(a_model_faces_outward)
{
    bw_files *files = open_openarena();
    bw_bytes bytes = read_whole(files, bw_files_find(files, "models/powerups/shield/shield.md3"));
    bw_md3 model;
    assert_true(bw_md3_read(&model, bytes.data, bytes.size, NULL));
    const bw_md3_surface *surface = model.surfaces;
    assert_true(surface->index_count > 0);
    for (uint32_t i = 0; i < surface->index_count; i += 3) {
        const uint32_t *corners = surface->indices + i;
        bw_vertex a = surface->vertices[corners[0]], b = surface->vertices[corners[1]],
                  c = surface->vertices[corners[2]];
        assert_true(bw_dot(bw_cross(bw_sub(c.position, a.position), bw_sub(b.position, a.position)), a.normal) > 0);
    }
    bw_md3_free(&model);
    free(bytes.data);
    bw_files_destroy(files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_definition_parses_with_no_unknown_keyword),
        cmocka_unit_test(a_sample_of_each_kind_of_image_decodes),
        cmocka_unit_test(a_model_faces_outward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
