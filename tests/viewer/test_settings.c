// The settings file, key bindings and bookmarks, with no display.
#include "app/bookmarks.h"
#include "app/view_options.h"
#include "base/os.h"
#include "base/random.h"
#include "support/scratch.h"
#include "support/test.h"
#include "viewer/config/settings.h"

// Reads the file, and gives its warnings as lines.
static bw_settings read_settings(const char *path, const char **warnings)
{
    bw_notes *notes = bw_notes_create();
    bw_settings settings = bw_settings_read(bw_format("%s", path), notes);
    *warnings = "";
    for (uint32_t i = 0; i < bw_notes_count(notes); i++)
        *warnings = text_of("%s%s\n", *warnings, bw_notes_get(notes, i).message);
    bw_notes_destroy(notes);
    keep(settings.path);
    keep(settings.bindings.items);
    return settings;
}

static bw_settings settings_of(const char *text, const char **warnings)
{
    return read_settings(write_text(scratch_folder(), "settings.txt", text), warnings);
}

// The name of the action that a key sets off, or "".
static const char *action_of(const bw_settings *settings, SDL_Scancode position, SDL_Keycode letter, Uint16 modifiers)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = position, .sym = letter, .mod = modifiers}}};
    bw_key_event key_event;
    assert_true(bw_to_key_event(&event, &key_event));
    const bw_binding *binding = bw_find_binding(&settings->bindings, key_event);
    return binding ? binding->action->name : "";
}

TEST(the_first_run_writes_a_file_that_reads_back_as_the_defaults)
{
    const char *path = path_in(scratch_folder(), "new/settings.txt"), *warnings;
    bw_settings first = read_settings(path, &warnings), second = read_settings(path, &warnings);
    assert_string_equal(warnings, "");
    assert_true(first.first_run);
    assert_false(second.first_run);
    assert_memory_equal(first.values, second.values, sizeof first.values);
    assert_int_equal(first.bindings.count, second.bindings.count);
    assert_contains((const char *)read_bytes(path).data, "\nversion = 1\n");
}

TEST(every_default_key_is_distinct_and_every_name_is_in_the_manual)
{
    const char *manual = (const char *)read_bytes(BW_SOURCE_FOLDER "/docs/using.md").data;
    bw_bindings bindings = bw_default_bindings();
    for (uint32_t i = 0; i < bindings.count; i++)
        for (uint32_t j = 0; j < i; j++)
            assert_false(bw_key_equal(bindings.items[i].key, bindings.items[j].key));
    for (uint32_t i = 0; i < bw_action_count; i++) {
        assert_true(bw_bind(&bindings, &bw_actions[i], bw_text_of(bw_actions[i].keys), NULL));
        assert_contains(manual, text_of("`%s`", bw_actions[i].name));
    }
    for (int i = 0; i < BW_SETTING_COUNT; i++)
        assert_contains(manual, text_of("`%s`", bw_setting_defs[i].name));
    free(bindings.items);
}

TEST(bad_lines_are_numbered_and_cost_only_themselves)
{
    const char *warnings;
    bw_settings settings = settings_of("\xef\xbb\xbf"
                                       "FOV=100 # wide\r\nbrightness = 1,5\r\n\r\nnonsense\r\nkey.jump = J Nope\r\n"
                                       "colour = red\r\nmsaa = 2.5\r\n\tvsync = \"No\"",
                                       &warnings);
    assert_near(settings.values[BW_SETTING_FOV], 100, 0);
    assert_near(settings.values[BW_SETTING_BRIGHTNESS], 1, 0);
    assert_near(settings.values[BW_SETTING_VSYNC], 0, 0);
    assert_string_equal(action_of(&settings, SDL_SCANCODE_SPACE, ' ', 0), "jump");
    assert_contains(warnings, "settings.txt:2: brightness takes 0.5 to 4, not \"1,5\"");
    assert_contains(warnings, "settings.txt:4: expected NAME = VALUE");
    assert_contains(warnings, "settings.txt:5: there is no key called \"Nope\"");
    assert_contains(warnings, "settings.txt:6: there is no setting called \"colour\"");
    assert_contains(warnings, "settings.txt:7: msaa takes off, or 2 to 16");
}

TEST(saving_changes_one_value_and_nothing_else)
{
    const char *warnings;
    bw_settings settings = settings_of("# mine\r\nfov = 80\r\nfuture = 3\r\nfov  =  100 # wide\r\nbroken", &warnings);
    settings.values[BW_SETTING_FOV] = bw_setting_stepped(BW_SETTING_FOV, 100, 2);
    settings.values[BW_SETTING_MSAA] = bw_setting_at(BW_SETTING_MSAA, 0.55f);
    assert_true(bw_settings_save(&settings, BW_SETTING_FOV, NULL));
    assert_true(bw_settings_save(&settings, BW_SETTING_MSAA, NULL));
    assert_string_equal(read_bytes(settings.path).data,
                        "# mine\r\nfov = 80\r\nfuture = 3\r\nfov  =  110 # wide\r\nbroken\r\nmsaa = 4\r\n");
}

TEST(a_later_version_is_read_but_never_written)
{
    const char *warnings, *text = "version = 2\nfov = 100\n";
    bw_settings settings = settings_of(text, &warnings);
    assert_contains(warnings, "settings.txt:1: a later bspwalk");
    assert_near(settings.values[BW_SETTING_FOV], 100, 0);
    assert_false(bw_settings_save(&settings, BW_SETTING_VSYNC, NULL));
    assert_string_equal(read_bytes(settings.path).data, text);
}

TEST(a_chosen_key_beats_a_default_wherever_it_stands)
{
    const char *warnings;
    bw_settings settings = settings_of("key.forward = e up\nkey.use = E PadX\nkey.noclip = E\nkey.quit =\n"
                                       "key.mode = \\ Alt+Shift+Keypad4 =\n",
                                       &warnings);
    assert_string_equal(action_of(&settings, SDL_SCANCODE_E, 'e', 0), "forward");
    assert_string_equal(action_of(&settings, SDL_SCANCODE_W, 'w', 0), "");
    assert_string_equal(action_of(&settings, SDL_SCANCODE_Q, 'q', KMOD_LCTRL), "");
    assert_string_equal(action_of(&settings, SDL_SCANCODE_BACKSLASH, '\\', 0), "mode");
    assert_string_equal(action_of(&settings, SDL_SCANCODE_SLASH, '/', 0), "");
    assert_string_equal(warnings, text_of("%s:3: key.forward already has one of these keys\n", settings.path));
    char keys[64];
    bw_describe_keys(&settings.bindings, bw_find_action(bw_text_of("mode")), false, keys, sizeof keys);
    assert_string_equal(keys, "\\ Alt+Shift+Keypad4 Equals");
}

TEST(rebinding_takes_a_key_from_any_action_and_reads_back)
{
    const char *path = path_in(scratch_folder(), "settings.txt"), *warnings;
    bw_settings settings = bw_settings_read(bw_format("%s", path), NULL);
    assert_true(bw_settings_rebind(&settings, bw_find_action(bw_text_of("use")), "V Keypad4", NULL));
    assert_true(bw_settings_rebind(&settings, bw_find_action(bw_text_of("painter")), "V ; '", NULL));
    assert_true(bw_settings_rebind(&settings, bw_find_action(bw_text_of("quit")), "", NULL));
    assert_false(bw_settings_rebind(&settings, bw_find_action(bw_text_of("use")), "Nope", NULL));
    bw_settings again = read_settings(path, &warnings);
    assert_string_equal(warnings, "");
    assert_string_equal(action_of(&again, SDL_SCANCODE_V, 'v', 0), "painter");
    assert_string_equal(action_of(&again, SDL_SCANCODE_APOSTROPHE, '\'', 0), "painter");
    assert_string_equal(action_of(&again, SDL_SCANCODE_KP_4, 0, 0), "use");
    assert_int_equal(again.bindings.count, settings.bindings.count);
    bw_settings_free(&settings);
}

TEST(keys_go_by_position_except_ctrl_with_a_letter)
{
    const char *warnings;
    bw_settings settings = settings_of("", &warnings);
    assert_string_equal(action_of(&settings, SDL_SCANCODE_W, 'z', 0), "forward");              // French
    assert_string_equal(action_of(&settings, SDL_SCANCODE_A, 'q', KMOD_LCTRL), "quit");        // French
    assert_string_equal(action_of(&settings, SDL_SCANCODE_1, '&', KMOD_LCTRL), "save_view");   // French
    assert_string_equal(action_of(&settings, SDL_SCANCODE_Q, '\'', KMOD_LCTRL), "");           // Dvorak
    assert_string_equal(action_of(&settings, SDL_SCANCODE_C, 0x441, KMOD_RCTRL), "copy_view"); // Russian
    assert_string_equal(action_of(&settings, SDL_SCANCODE_V, 'v', KMOD_LSHIFT | KMOD_NUM), "noclip");
    assert_string_equal(action_of(&settings, SDL_SCANCODE_W, 'w', KMOD_LCTRL), "forward");
    assert_string_equal(action_of(&settings, SDL_SCANCODE_TAB, '\t', KMOD_LALT), "");
}

TEST(views_are_written_short_and_read_back_exactly)
{
    assert_string_equal(keep(bw_format_view((bw_view){{1, -0.0f, 50.125f}, 0.1f, -90, 0})), "1 0 50.125 0.1 -90");
    bw_random random = {1};
    for (int i = 0; i < 2000; i++) {
        float size = powf(10, bw_random_between(&random, -20, 7));
        bw_view view = {.eye.x = bw_random_between(&random, -size, size), .time = size / 3.0}, back;
        assert_true(bw_parse_view("test", keep(bw_format_view(view)), &back, NULL));
        assert_true(back.eye.x == view.eye.x);
        assert_true(back.time == view.time);
    }
}

TEST(quake_viewpos_output_is_a_view)
{
    static const char *const forms[] = {"(412 -96 50) : 135\n", "]\\viewpos\r\nmaps/a.bsp (412 -96 50):135",
                                        "412 -96 50 0 135 # (1 2 3) : 4"};
    bw_view view;
    for (size_t i = 0; i < BW_COUNT(forms); i++) {
        assert_true(bw_parse_view("test", forms[i], &view, NULL));
        assert_string_equal(keep(bw_format_view(view)), "412 -96 50 0 135");
    }
    assert_false(bw_parse_view("test", "(412 -96) : 135", &view, NULL));
}

TEST(bookmarks_belong_to_a_map_and_survive_bad_lines)
{
    const char *config = scratch_folder();
    setenv("XDG_CONFIG_HOME", config, 1);
    const char *path = write_text(config, "bspwalk/bookmarks/dm1.txt", "1 = here\nthe roof = 1 2 3 4 5 # nice\n");
    assert_true(bw_bookmark_save("DM1", "2", (bw_view){.yaw = 90, .time = 2.5}, NULL));
    assert_string_equal(read_bytes(path).data, "1 = here\nthe roof = 1 2 3 4 5 # nice\n2 = 0 0 0 0 90 2.5\n");

    bw_notes *notes = bw_notes_create();
    bw_view view;
    assert_true(bw_bookmark_find("dm1", "The Roof", &view, notes));
    assert_vec3_near(view.eye, 1, 2, 3, 0);
    assert_contains(bw_notes_get(notes, 0).message, "dm1.txt:1: ");
    bw_notes_destroy(notes);
    assert_false(bw_bookmark_find("dm2", "2", &view, NULL));

    assert_true(bw_bookmark_save("../a b", "1", view, NULL));
    assert_contains((const char *)read_bytes(path_in(config, "bspwalk/bookmarks/%2E.%2Fa%20b.txt")).data,
                    "version = 1");
}

TEST(views_as_people_type_paste_and_join_them)
{
    const char *text =
        "\xef\xbb\xbf# one\r\n1, -2.5, 3, 0, 90\r\n\xef\xbb\xbf# two\n(1 -2.5 3) : 90\n+1\t-25e-1  3. .0 90";
    bw_views views;
    assert_true(bw_read_views(write_text(scratch_folder(), "views.txt", text), &views, NULL));
    assert_int_equal(views.count, 3);
    for (uint32_t i = 0; i < views.count; i++)
        assert_string_equal(keep(bw_format_view(views.items[i])), "1 -2.5 3 0 90");
    free(views.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_run_writes_a_file_that_reads_back_as_the_defaults),
        cmocka_unit_test(every_default_key_is_distinct_and_every_name_is_in_the_manual),
        cmocka_unit_test(bad_lines_are_numbered_and_cost_only_themselves),
        cmocka_unit_test(saving_changes_one_value_and_nothing_else),
        cmocka_unit_test(a_later_version_is_read_but_never_written),
        cmocka_unit_test(a_chosen_key_beats_a_default_wherever_it_stands),
        cmocka_unit_test(rebinding_takes_a_key_from_any_action_and_reads_back),
        cmocka_unit_test(keys_go_by_position_except_ctrl_with_a_letter),
        cmocka_unit_test(views_are_written_short_and_read_back_exactly),
        cmocka_unit_test(quake_viewpos_output_is_a_view),
        cmocka_unit_test(bookmarks_belong_to_a_map_and_survive_bad_lines),
        cmocka_unit_test(views_as_people_type_paste_and_join_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
