// Inspecting entities and a .map's source in the window, with the mouse.
#include "inspect/properties.h"
#include "support/app/hosted.h"
#include "support/map_text.h"
#include "support/test.h"

// The player faces east. There, from left to right, are a clip, a detail box, a teleporter and a light.
static const char *source_text(const char *extra)
{
    return JOIN(
        WORLD(map_room(BOX(-256, -256, 0, 256, 256, 256), "base/stone"),
              map_box(BOX(200, 120, 0, 230, 160, 100), "common/clip"),
              map_detail(BOX(200, 20, 0, 230, 84, 96), "base/stoen")),
        ENTITY("light", KEY("origin", "200 -150 50"), KEY("light", "123")),
        map_point("info_player_start", AT(0, 0, 24)),
        ENTITY("trigger_teleport", KEY("target", "far"), map_box(BOX(200, -90, 0, 230, -20, 100), "common/trigger")),
        ENTITY("misc_teleporter_dest", KEY("targetname", "far"), KEY("origin", "-200 200 40")),
        ENTITY("func_static", KEY("notfree", "1"), map_box(BOX(-200, -200, 0, -150, -150, 50), "base/stone")), extra);
}

static bw_viewer *open_source(void **state, const char *extra)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "textures/base/stone.tga", 0x808080ff);
    bw_viewer *viewer = open_map(state, write_text(folder, "maps/room.map", source_text(extra)));
    SDL_SetWindowSize(viewer->platform.context.window, 640, 480);
    step_until(viewer, viewer->view.frame.width == 640);
    return viewer;
}

static void move_to(bw_viewer *viewer, float x, float y)
{
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = (int)x, .y = (int)y}});
    step(viewer);
}

static void point_at(bw_viewer *viewer, bw_vec3 point)
{
    bw_frame frame = bw_current_frame(viewer);
    bw_camera camera = bw_frame_camera(&frame);
    bw_vec3 place = bw_camera_project(&camera, point);
    move_to(viewer, (1 + place.x) / 2 * (float)frame.width, (1 - place.y) / 2 * (float)frame.height);
}

// Turns to put the point low on the left, clear of the card.
static void inspect(bw_viewer *viewer, bw_vec3 point)
{
    bw_vec3 eye = {0, 0, 50}, angles = bw_direction_to_angles(bw_sub(point, eye));
    bw_controller_teleport(&viewer->controller, (bw_view){eye, angles.x - 10, angles.y - 20, 0});
    point_at(viewer, point);
}

static void click(bw_viewer *viewer, Uint8 clicks)
{
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .state = SDL_PRESSED,
                                  .button = SDL_BUTTON_LEFT,
                                  .clicks = clicks,
                                  .x = (int)(viewer->ui.widgets.input.x * viewer->ui.canvas.scale),
                                  .y = (int)(viewer->ui.widgets.input.y * viewer->ui.canvas.scale)}};
    SDL_PushEvent(&event);
    event.type = SDL_MOUSEBUTTONUP;
    event.button.state = SDL_RELEASED;
    SDL_PushEvent(&event);
    step(viewer);
    step(viewer);
}

static const char *facts(bw_viewer *viewer)
{
    tap(viewer, SDL_SCANCODE_I, KMOD_LCTRL);
    tap(viewer, SDL_SCANCODE_LCTRL, KMOD_NONE); // or a click would be Ctrl+Click
    return clipboard_text();
}

TEST(the_pointer_finds_brushes_and_lights_in_the_source)
{
    bw_viewer *viewer = open_source(state, "");
    tap(viewer, SDL_SCANCODE_I, KMOD_NONE);
    inspect(viewer, AT(200, 50, 50));
    const char *box = facts(viewer);
    assert_contains(box, "Editor: entity 0, brush 7\n");
    assert_contains(box, "room.map:67\n");
    assert_contains(box, "Nearest: textures/base/stone\n");
    assert_contains(box, "Size: 64 x 96, area 6144\n");

    inspect(viewer, AT(200, 140, 50));
    assert_contains(facts(viewer), "Material: textures/base/stone\n");
    tap(viewer, SDL_SCANCODE_K, KMOD_NONE);
    assert_contains(facts(viewer), "Material: textures/common/clip\nEditor: entity 0, brush 6\n");

    tap(viewer, SDL_SCANCODE_N, KMOD_NONE);
    inspect(viewer, AT(200, -150, 50));
    const char *light = facts(viewer);
    assert_contains(light, "Class: light\nEditor: entity 1\n");
    assert_contains(light, "light: 123\n");

    click(viewer, 1);
    assert_false(viewer->input.captured);
    inspect(viewer, AT(200, 50, 50));
    assert_contains(facts(viewer), "Class: light\n");
    click(viewer, 2);
    assert_true(viewer->input.captured);
}

// The links are the only rectangles one line high that the card covers.
static void click_link(bw_viewer *viewer, uint32_t wanted)
{
    const bw_widgets *widgets = &viewer->ui.widgets;
    for (uint32_t i = 0; i < widgets->covered.count; i++) {
        bw_rect rect = widgets->covered.items[i];
        if (rect.height < BW_LINE && wanted-- == 0) {
            move_to(viewer, (rect.x + 4) * viewer->ui.canvas.scale, (rect.y + 8) * viewer->ui.canvas.scale);
            click(viewer, 1);
            return;
        }
    }
    fail_msg("the card has no such link");
}

TEST(links_lead_from_a_teleporter_to_its_exit_and_back)
{
    bw_viewer *viewer = open_source(state, "");
    tap(viewer, SDL_SCANCODE_I, KMOD_NONE);
    inspect(viewer, AT(200, -50, 50));
    assert_contains(facts(viewer), "Trigger: trigger_teleport\nTargets: misc_teleporter_dest \"far\"\n");
    click_link(viewer, 1);
    assert_contains(facts(viewer), "Class: misc_teleporter_dest\nTargeted by: trigger_teleport\nEditor: entity 4\n");
    assert_true(bw_length(bw_sub(viewer->controller.view.eye, AT(-200, 200, 40))) < 140);
    click_link(viewer, 0);
    assert_contains(facts(viewer), "Size: 30 x 70 x 100\n");
}

static const bw_search_item *search_for(bw_viewer *viewer, const char *text)
{
    tap(viewer, SDL_SCANCODE_T, KMOD_NONE);
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    SDL_PushEvent(&event);
    step(viewer);
    return bw_search_box_selected(&viewer->ui.search.box);
}

TEST(search_finds_entities_and_lists_clusters_only_when_asked)
{
    bw_viewer *viewer = open_source(state, "");
    search_for(viewer, "0");
    const bw_search_box *box = &viewer->ui.search.box;
    for (uint32_t i = 0; i < box->ranking.count; i++) {
        assert_string_not_equal(bw_search_box_selected(box)->tag, "cluster");
        tap(viewer, SDL_SCANCODE_DOWN, KMOD_NONE);
    }
    tap(viewer, SDL_SCANCODE_ESCAPE, KMOD_NONE);
    assert_string_equal(search_for(viewer, "cluster:0")->tag, "cluster");
    tap(viewer, SDL_SCANCODE_ESCAPE, KMOD_NONE);
    search_for(viewer, "dest far");
    tap(viewer, SDL_SCANCODE_RETURN, KMOD_NONE);
    assert_contains(facts(viewer), "Class: misc_teleporter_dest\n");
}

TEST(the_mode_of_play_decides_which_models_stand)
{
    bw_viewer *viewer = open_source(state, "");
    assert_int_equal(bw_controller_snapshot(&viewer->controller).placement_count, 0);
    for (int i = 0; i < BW_PLAY_TEAM; i++)
        tap(viewer, SDL_SCANCODE_G, KMOD_LCTRL);
    step_until(viewer, !viewer->loader.pending);
    assert_int_equal(bw_controller_snapshot(&viewer->controller).placement_count, 1);
}

TEST(a_key_goes_to_the_leak)
{
    bw_viewer *viewer = open_source(state, map_point("item_quad", AT(2000, 0, 50)));
    tap(viewer, SDL_SCANCODE_L, KMOD_LCTRL);
    assert_true(viewer->controller.view.eye.x > 1000);
    assert_true(viewer->controller.rules.noclip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_pointer_finds_brushes_and_lights_in_the_source, close_window),
        cmocka_unit_test_teardown(links_lead_from_a_teleporter_to_its_exit_and_back, close_window),
        cmocka_unit_test_teardown(search_finds_entities_and_lists_clusters_only_when_asked, close_window),
        cmocka_unit_test_teardown(the_mode_of_play_decides_which_models_stand, close_window),
        cmocka_unit_test_teardown(a_key_goes_to_the_leak, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
