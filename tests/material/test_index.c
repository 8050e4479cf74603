#include "base/limits.h"
#include "base/random.h"
#include "scripts.h"

#include <bspwalk/flags.h>
#include <unistd.h>

static const char *first_image(const game *in, const char *name)
{
    const bw_material *material = bw_material_named(in->materials, name);
    assert_int_equal(material->kind, BW_MATERIAL_SCRIPTED);
    return material->stages->frames->file->name;
}

TEST(names_ignore_case_slashes_and_the_last_extension)
{
    game *in = load_script(state, "Textures\\Base/Wall { { map a } }");
    const bw_material *wall = bw_material_named(in->materials, "textures/base/wall");
    assert_int_equal(wall->kind, BW_MATERIAL_SCRIPTED);
    assert_ptr_equal(bw_material_named(in->materials, "./TEXTURES/base\\wall.tga"), wall);
    assert_no_notes(state);
}

TEST(a_name_with_no_script_is_an_image)
{
    game *in = load_script(state, "");
    const bw_material *plain = bw_material_named(in->materials, "b");
    assert_int_equal(plain->kind, BW_MATERIAL_IMAGE);
    assert_string_equal(plain->stages->frames->file->name, "b.jpg");
    assert_int_equal(plain->contents, BW_CONTENTS_SOLID);
    assert_ptr_equal(bw_material_named(in->materials, "B"), plain);
    assert_no_notes(state);
    assert_int_equal(bw_material_named(in->materials, "textures/lost")->kind, BW_MATERIAL_FALLBACK);
    assert_string_equal(assert_one_note(state, "missing-image", "no image").subject, "textures/lost");
}

TEST(tools_need_no_script)
{
    game *in = load_script(state, "textures/common/trigger { surfaceparm nodraw surfaceparm lava }");
    const bw_material *caulk = bw_material_named(in->materials, "textures/common/caulk");
    assert_int_equal(caulk->contents, BW_CONTENTS_SOLID);
    assert_true(caulk->surface_flags & BW_SURFACE_NO_DRAW);
    assert_int_equal(bw_material_named(in->materials, "textures/common/Clip")->contents,
                     BW_CONTENTS_PLAYER_CLIP | BW_CONTENTS_TRANSLUCENT);
    assert_int_equal(bw_material_named(in->materials, "textures/common/trigger")->contents, BW_CONTENTS_LAVA);
    assert_no_notes(state);
}

TEST(the_lowest_packs_first_definition_wins)
{
    add_file(state, "pak0.pk3dir/scripts/old.shader", "\n\nwall { { map a } }\nwall { { map b } }");
    add_file(state, "pak0.pk3dir/scripts/test.shader", "replaced { { map a } }");
    add_file(state, "scripts/backup/x.shader", "replaced { { map a } }");
    game *in = load_script(state, "wall { { map b } }");
    assert_string_equal(first_image(in, "wall"), "a.tga");
    const bw_material *wall = bw_material_named(in->materials, "wall");
    assert_int_equal(wall->definition_count, 3);
    assert_string_equal(wall->definitions[0].script->name, "scripts/old.shader");
    assert_int_equal(wall->definitions[0].line, 3);
    assert_true(bw_text_is(wall->definitions[0].text, "{ { map a } }"));
    assert_int_equal(wall->definitions[1].line, 4);
    assert_string_equal(wall->definitions[2].script->name, "scripts/test.shader");
    assert_false(bw_material_exists(in->materials, "replaced"));
}

TEST(asking_whether_a_name_exists_adds_no_notes)
{
    game *in = load_script(state, "wall { { map lost } }");
    assert_true(bw_material_exists(in->materials, "wall"));
    assert_true(bw_material_exists(in->materials, "a"));
    assert_false(bw_material_exists(in->materials, "lost"));
    assert_no_notes(state);
}

TEST(each_notes_object_hears_of_its_own_materials)
{
    game *in = load_script(state, "one { { map lost1 } }\ntwo { { map lost2 } }");
    bw_material_named(in->materials, "one");
    bw_material_named(in->materials, "two");
    bw_notes *later = bw_notes_create();
    bw_materials_set_notes(in->materials, later);
    bw_material_named(in->materials, "two");
    assert_int_equal(bw_notes_count(later), 1);
    assert_string_equal(bw_notes_get(later, 0).subject, "lost2");
    bw_materials_set_notes(in->materials, NULL);
    bw_material_named(in->materials, "one");
    assert_int_equal(bw_notes_count(later), 1);
    bw_notes_destroy(later);
}

TEST(scripts_as_people_save_them)
{
    static const char *const scripts[] = {
        "\xef\xbb\xbfwall\r\n{\r\n\t{\r\n\t\tmap b.tga\r\n\t}\r\n}\r\n",
        "// old Mac\rwall\r{\r{\rmap b\r}\r}",
        "#### {walls ####\n\"wall\"\n{\n# note\n{\nmap \"b\"\n}\n}",
        "wall{{MAP b}}",
        "wall//}\n{/* { */{map ./b// }\n}}",
        "wall {\n{\nmap b\ntcMod scale 1 1 } }\n\x1a",
    };
    for (size_t i = 0; i < BW_COUNT(scripts); i++) {
        assert_string_equal(first_image(load_script(state, scripts[i]), "wall"), "b.jpg");
        assert_no_notes(state);
    }
}

TEST(a_broken_definition_costs_only_itself)
{
    static const char *const faults[] = {
        "bad\n{\n{\nmap a\n}\n",                            // its own brace is not closed
        "bad\n{\npolygonOffset\n{\nmap a\n",                // nor its stage's
        "bad\n{\n{\nmap a\n{\nmap a\n}\n}\n",               // one stage runs into the next
        "bad\n{\n{\n{\nmap a\n}\n}\n",                      // a brace is doubled
        "bad\n{\n{\nmap a\n}\nmist\n{\nsurfaceparm fog\n}", // a definition with no stages follows
    };
    for (size_t i = 0; i < BW_COUNT(faults); i++) {
        const char *text = text_of("before { { map a } }\n%s\nafter\n{\n{\nmap b\n}\n}\nlast { { map a } }", faults[i]);
        game *in = load_script(state, text);
        assert_string_equal(first_image(in, "before"), "a.tga");
        assert_string_equal(first_image(in, "after"), "b.jpg");
        assert_string_equal(first_image(in, "last"), "a.tga");
        assert_one_note(state, "broken-script", "test.shader:3: a stray word or unmatched brace");
        assert_int_equal(bw_material_named(in->materials, "bad")->kind, BW_MATERIAL_FALLBACK);
        assert_contains(bw_notes_get(in->notes, 1).message, "test.shader:2: bad: its braces do not match");
        assert_int_equal(bw_material_exists(in->materials, "mist"), strstr(faults[i], "mist") != NULL);
    }
}

TEST(strays_between_definitions_cost_nothing)
{
    static const char *const strays[] = {"}", "some words", "{ map a } }", "{"};
    for (size_t i = 0; i < BW_COUNT(strays); i++) {
        const char *text = text_of("before { { map a } }\n%s\nafter { { map b } }", strays[i]);
        assert_string_equal(first_image(load_script(state, text), "after"), "b.jpg");
        assert_one_note(state, "broken-script", "test.shader:2: a stray word");
    }
}

TEST(a_definition_earns_few_warnings)
{
    bw_buffer body = {0};
    for (int i = 0; i < 1000; i++)
        bw_buffer_print(&body, "junk\x7f%d\n", i);
    bw_buffer_print(&body, "{ map a }");
    assert_int_equal(parse_body(state, body.items)->kind, BW_MATERIAL_SCRIPTED);
    free(body.items);
    const game *in = *state;
    assert_int_equal(bw_notes_count(in->notes), 32);
    assert_contains(bw_notes_get(in->notes, 0).message, "\"junk?0\"");
}

static void assert_drawable(const bw_material *material)
{
    assert_in_range(material->stage_count, 0, BW_MAX_STAGES);
    assert_in_range(material->deform_count, 0, BW_MAX_DEFORMS);
    assert_true(isfinite(material->sort));
    for (uint32_t i = 0; i < material->stage_count; i++) {
        const bw_stage *stage = &material->stages[i];
        assert_int_equal(stage->frame_count > 0, stage->source == BW_IMAGE_FILES);
        assert_in_range(stage->tcmod_count, 0, BW_MAX_TCMODS);
        assert_in_range(stage->rgb, 0, BW_GENERATE_DIFFUSE);
        assert_in_range(stage->blend.source, 0, BW_BLEND_ONE_MINUS_DESTINATION_COLOUR);
    }
}

TEST(cut_and_mutated_definitions_spare_their_neighbours)
{
    static const char body[] =
        "{\nskyParms a 1 -\nfogParms ( 1 1 1 ) 2\ndeformVertexes move 1 2 3 sin 1 2 3 4\nq3map_sun 1 1 1 1 1 1\n{\n"
        "animMap 1 a b\nblendFunc GL_ONE GL_SRC_COLOR\nrgbGen const ( 1 1 1 )\ntcGen vector ( 1 2 3 ) ( 4 5 6 )\n"
        "tcMod stretch sin 1 2 3 4\n}\n{\nmap $lightmap\nalphaGen wave sin 1 2 3 4\n}\n}";
    static const char marks[] = "{}()\"\n\r #-e9\xff";
    enum { ROUNDS = sizeof body + 2000 };
    bw_random random = {1};
    bw_buffer script = {0};
    for (size_t i = 0; i < ROUNDS; i++) {
        char *changed = bw_format("%.*s", (int)i, body);
        for (int k = 0; i >= sizeof body && k < 3; k++)
            changed[bw_random_below(&random, sizeof body - 1)] = marks[bw_random_below(&random, sizeof marks - 1)];
        bw_buffer_print(&script, "bad%zu\n%s\ngood%zu\n{\n{\nmap b\n}\n}\n", i, changed, i);
        free(changed);
    }
    game *in = load_script(state, script.items);
    free(script.items);
    for (size_t i = 0; i < ROUNDS; i++) {
        const char *bad = text_of("bad%zu", i), *good = text_of("good%zu", i);
        assert_drawable(bw_material_named(in->materials, bad));
        assert_string_equal(first_image(in, good), "b.jpg");
    }
}

TEST(a_definition_earns_a_bounded_number_of_errors)
{
    bw_buffer body = {0};
    for (int i = 0; i < 2000; i++)
        bw_buffer_print(&body, "{ map absent }\n");
    assert_int_equal(parse_body(state, body.items)->note_count, 1024);
    free(body.items);
}

TEST(a_huge_script_is_left_out_by_name)
{
    const game *in = *state;
    assert_int_equal(truncate(write_text(in->folder, "scripts/huge.shader", ""), BW_LIMIT_SCRIPT_BYTES + 1), 0);
    assert_int_equal(parse_body(state, "{ map a }")->kind, BW_MATERIAL_SCRIPTED);
    assert_one_note(state, "broken-script", "huge.shader: larger than the limit of 16 MiB");
}

TEST(a_decimal_comma_is_read_as_the_game_does_with_a_warning)
{
    assert_near(parse_body(state, "sort 3,5\n{\nmap a\ntcMod scale 2, 2\n}")->sort, 3, 0);
    assert_int_equal(bw_notes_count(((game *)*state)->notes), 1);
    assert_contains(bw_notes_get(((game *)*state)->notes, 0).message, ":3: wall: \"3,5\" is read only up to its comma");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(names_ignore_case_slashes_and_the_last_extension),
        SCRIPT_TEST(a_name_with_no_script_is_an_image),
        SCRIPT_TEST(tools_need_no_script),
        SCRIPT_TEST(the_lowest_packs_first_definition_wins),
        SCRIPT_TEST(asking_whether_a_name_exists_adds_no_notes),
        SCRIPT_TEST(each_notes_object_hears_of_its_own_materials),
        SCRIPT_TEST(scripts_as_people_save_them),
        SCRIPT_TEST(a_broken_definition_costs_only_itself),
        SCRIPT_TEST(strays_between_definitions_cost_nothing),
        SCRIPT_TEST(a_definition_earns_few_warnings),
        SCRIPT_TEST(cut_and_mutated_definitions_spare_their_neighbours),
        SCRIPT_TEST(a_definition_earns_a_bounded_number_of_errors),
        SCRIPT_TEST(a_huge_script_is_left_out_by_name),
        SCRIPT_TEST(a_decimal_comma_is_read_as_the_game_does_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
