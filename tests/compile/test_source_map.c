// The numbers and lines that lead from a compiled level back to its editor.
#include "support/map_text.h"
#include "support/test.h"

static const char patch[] = "{ patchDef2 { curve ( 3 3 0 0 0 ) (\n"
                            "( ( 0 0 8 0 0 ) ( 0 16 8 0 0 ) ( 0 32 8 0 0 ) )\n"
                            "( ( 16 0 24 0 0 ) ( 16 16 24 0 0 ) ( 16 32 24 0 0 ) )\n"
                            "( ( 32 0 8 0 0 ) ( 32 16 8 0 0 ) ( 32 32 8 0 0 ) ) ) } }\n";

static bw_source_site site_of(const compiled *level, const char *shader)
{
    for (uint32_t i = 0; i < level->bsp.face_count; i++)
        if (strcmp(level->bsp.shaders[level->bsp.faces[i].shader].name, shader) == 0)
            return level->result.sources.faces.items[i];
    fail_msg("no face has %s", shader);
    return (bw_source_site){0};
}

TEST(patches_and_omitted_layers_count_as_they_do_in_the_editor)
{
    const char *omitted = ENTITY("func_group", KEY("_tb_type", "_tb_layer"), KEY("_tb_layer_omit_from_export", "1"));
    const char *group = ENTITY("func_group", patch, map_detail(BOX(64, 64, 0, 96, 96, 32), "crate"));
    compiled level = compile_text(scratch_folder(),
                                  JOIN(WORLD(map_room(BOX(-256, -256, 0, 256, 256, 128), "stone")), omitted, group,
                                       map_point("info_player_start", AT(-64, 0, 24))),
                                  UNLIT);
    const bw_source_map *sources = &level.result.sources;
    assert_int_equal(sources->faces.count, level.bsp.face_count);
    assert_int_equal(sources->brushes.count, level.bsp.brush_count);
    bw_source_site curve = site_of(&level, "textures/curve"), crate = site_of(&level, "textures/crate");
    assert_int_equal(curve.entity, 2);
    assert_int_equal(curve.brush, 0);
    assert_int_equal(curve.line, 65);
    assert_int_equal(crate.entity, 2);
    assert_int_equal(crate.brush, 1);
    assert_false(crate.structural);
    assert_true(site_of(&level, "textures/stone").structural);
    assert_int_equal(sources->entities.items[1].entity, 3);
    compiled_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_and_omitted_layers_count_as_they_do_in_the_editor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
