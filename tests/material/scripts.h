/// A game folder with scripts in it, for the tests of this folder. It has the images `a` and `b`, which are never read.
#pragma once

#include "material/material.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct {
    const char *folder;
    const char *profile; ///< NULL for Quake III
    bw_files *files;
    bw_notes *notes;
    bw_materials *materials;
} game;

#define SCRIPT_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

static inline void add_file(void **state, const char *name, const char *text)
{
    game *in = *state;
    write_text(in->folder, name, text);
}

static inline int open_game(void **state)
{
    game *made = *state = BW_NEW(game, 1);
    made->folder = scratch_folder();
    add_file(state, "a.tga", "");
    add_file(state, "b.jpg", "");
    return 0;
}

static inline void forget_index(game *in)
{
    bw_materials_destroy(in->materials);
    bw_files_destroy(in->files);
    bw_notes_destroy(in->notes);
}

static inline int close_game(void **state)
{
    game *in = *state;
    forget_index(in);
    free(in);
    return 0;
}

/// Writes test.shader and indexes the folder afresh.
static inline game *load_script(void **state, const char *text)
{
    game *in = *state;
    const bw_profile *profile = in->profile ? bw_profile_named(in->profile) : BW_DEFAULT_PROFILE;
    add_file(state, text_of("%s/test.shader", profile->files.scripts), text);
    forget_index(in);
    in->notes = bw_notes_create();
    in->files = bw_files_create(in->notes);
    bw_files_set_profile(in->files, profile);
    bw_files_add_folder(in->files, in->folder);
    in->materials = bw_materials_create(in->files, in->notes);
    return in;
}

/// The material `wall`, with `body` between its braces from line 3 on.
static inline const bw_material *parse_body(void **state, const char *body)
{
    const char *text = text_of("wall\n{\n%s\n}\n", body);
    game *in = load_script(state, text);
    return bw_material_named(in->materials, "wall");
}

static inline void assert_no_notes(void **state)
{
    const game *in = *state;
    assert_string_equal(bw_notes_count(in->notes) ? bw_notes_get(in->notes, 0).message : "", "");
}

static inline bw_note assert_one_note(void **state, const char *code, const char *part)
{
    const game *in = *state;
    assert_int_equal(bw_notes_count(in->notes), 1);
    bw_note note = bw_notes_get(in->notes, 0);
    assert_string_equal(note.code, code);
    assert_contains(note.message, part);
    return note;
}

#define assert_wave(got, ...) assert_memory_equal(&(got), (&(bw_wave){__VA_ARGS__}), sizeof(bw_wave))
