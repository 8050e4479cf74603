// Files that change while the window runs.
#include "render/gl.h"
#include "support/app/hosted.h"
#include "support/pk3.h"
#include "support/test.h"

#define RED 0xff000000U
#define GREEN 0x00ff0000U
#define BLUE 0x0000ff00U
#define OPAQUE 0xffU

static const bw_view chosen_view = {{-10.5f, 20, 60}, 3, 7, 0};
static const char *const blue_script = "textures/wall\n{\n{\nmap $whiteimage\nrgbGen const ( 0 0 1 )\n}\n}\n";

static builder *room_of(const char *shader)
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, 0, 256, 256, 128), STYLE(.shader = shader));
    add_entity(level, "classname", "info_player_start", "origin", "0 0 24");
    return level;
}

static uint32_t wall_colour(bw_viewer *viewer)
{
    bw_vec3 colour = colour_at(level_picture(viewer), 0.5f, 0.5f);
    return (colour.x > 200 ? RED : 0) | (colour.y > 200 ? GREEN : 0) | (colour.z > 200 ? BLUE : 0);
}

static void await_colour(bw_viewer *viewer, uint32_t colour)
{
    step_until(viewer, wall_colour(viewer) == colour && !viewer->loader.reload_error);
    assert_memory_equal(&viewer->controller.view, &chosen_view, offsetof(bw_view, yaw) + sizeof(float));
}

static void await_reload_error(bw_viewer *viewer, const char *file, uint32_t colour)
{
    step_until(viewer, viewer->loader.reload_error);
    assert_contains(viewer->loader.reload_error, file);
    assert_int_equal(wall_colour(viewer), colour);
}

static bw_viewer *open_at_view(void **state, const char *map)
{
    bw_viewer *viewer = open_map(state, map);
    bw_controller_teleport(&viewer->controller, chosen_view);
    return viewer;
}

static bw_viewer *open_red_room(void **state, const char *folder)
{
    write_plain_tga(folder, "textures/wall.tga", RED | OPAQUE);
    write_plain_tga(folder, "textures/other.tga", GREEN | OPAQUE);
    return open_at_view(state, write_level(folder, "room.bsp", room_of("textures/wall")));
}

// In place, as a writer that has stalled leaves it.
static void cut_off(const char *folder, const char *name, size_t size)
{
    bw_bytes bytes = read_bytes(path_in(folder, name));
    FILE *file = fopen(path_in(folder, name), "wb");
    assert_int_equal(fwrite(bytes.data, 1, size, file), size);
    fclose(file);
}

TEST(a_map_is_replaced_cut_off_and_mended_while_the_window_is_idle)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_red_room(state, folder);
    tap(viewer, SDL_SCANCODE_K, KMOD_NONE);
    XDOTOOL("search", "--maxdepth", "0", "--name", "", "windowfocus");
    viewer->ui.toasts.count = 0;
    step_until(viewer, viewer->platform.idle);

    assert_int_equal(rename(write_level(folder, "room.new", room_of("textures/other")), path_in(folder, "room.bsp")),
                     0);
    await_colour(viewer, GREEN);
    cut_off(folder, "room.bsp", 300);
    await_reload_error(viewer, "room.bsp", GREEN);
    write_level(folder, "room.bsp", room_of("textures/wall"));
    await_colour(viewer, RED);
    assert_int_equal(viewer->view.frame.overlays, 1U << BW_SHOW_CLIPS);
}

TEST(an_image_is_swapped_alone_and_a_cut_one_is_not)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_red_room(state, folder);
    uint32_t frames = viewer->session->frames_drawn += 1000000; // a new session would count from 0
    write_plain_tga(folder, "textures/wall.tga", BLUE | OPAQUE);
    await_colour(viewer, BLUE);
    cut_off(folder, "textures/wall.tga", 10);
    await_reload_error(viewer, "wall.tga", BLUE);
    write_plain_tga(folder, "textures/wall.tga", GREEN | OPAQUE);
    await_colour(viewer, GREEN);
    assert_true(viewer->session->frames_drawn > frames);
}

TEST(a_script_appears_is_cut_off_changes_and_goes)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_red_room(state, folder);
    const char *path = write_text(folder, "scripts/mine.shader", blue_script);
    await_colour(viewer, BLUE);
    cut_off(folder, "scripts/mine.shader", 24);
    await_reload_error(viewer, "mine.shader", BLUE);
    write_text(folder, "scripts/mine.shader", "textures/wall { {\nmap textures/other.tga\n} }");
    await_colour(viewer, GREEN);
    assert_int_equal(remove(path), 0);
    await_colour(viewer, RED);
}

TEST(an_archive_appears_is_cut_off_and_is_overridden)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_at_view(state, write_level(folder, "room.bsp", room_of("textures/wall")));
    const packed_file *files = PACKED(BYTES_FILE("textures/wall.tga", tga_bytes(1, 1, &(uint32_t){GREEN | OPAQUE})));
    write_pk3(folder, "art.pk3", files);
    await_colour(viewer, GREEN);
    cut_off(folder, "art.pk3", 40);
    await_reload_error(viewer, "art.pk3", GREEN);
    write_pk3(folder, "art.pk3", files);
    await_colour(viewer, GREEN);
    write_plain_tga(folder, "Textures/WALL.tga", RED | OPAQUE);
    await_colour(viewer, RED);
}

static const char *write_packed_room(const char *folder, uint32_t colour)
{
    bw_bytes map = read_bytes(write_level(scratch_folder(), "m.bsp", room_of("textures/wall")));
    return write_pk3(folder, "m.pk3",
                     PACKED(BYTES_FILE("maps/m.bsp", map),
                            BYTES_FILE("textures/wall.tga", tga_bytes(1, 1, &(uint32_t){colour | OPAQUE}))));
}

TEST(a_half_downloaded_neighbour_is_only_a_warning)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_at_view(state, write_packed_room(folder, RED));
    write_text(folder, "other.pk3", "PK\3\4 and no more");
    write_packed_room(folder, GREEN);
    await_colour(viewer, GREEN);
    step_until(viewer, viewer->session->settled);
    bw_note first = bw_notes_get(viewer->session->map.level->notes, 0);
    assert_string_equal(first.code, "bad-archive");
    assert_contains(first.message, "other.pk3");
}

static const char *write_source(const char *folder, const char *texture)
{
    return write_text(folder, "slab.map",
                      text_of("{ \"classname\" \"worldspawn\" \"_minlight\" \"255\" {\n"
                              "( 99 0 0 ) ( 99 1 0 ) ( 99 0 1 ) %s 0 0 0 1 1 0 0 0\n"
                              "( 128 0 0 ) ( 128 0 1 ) ( 128 1 0 ) wall 0 0 0 1 1 0 0 0\n"
                              "( 0 -128 0 ) ( 0 -128 1 ) ( 1 -128 0 ) wall 0 0 0 1 1 0 0 0\n"
                              "( 0 128 0 ) ( 1 128 0 ) ( 0 128 1 ) wall 0 0 0 1 1 0 0 0\n"
                              "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1 0 0 0\n"
                              "( 0 0 128 ) ( 0 1 128 ) ( 1 0 128 ) wall 0 0 0 1 1 0 0 0\n} }\n",
                              texture));
}

TEST(a_saved_source_is_compiled_again)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "textures/wall.tga", RED | OPAQUE);
    write_plain_tga(folder, "textures/other.tga", GREEN | OPAQUE);
    bw_viewer *viewer = open_at_view(state, write_source(folder, "wall"));
    viewer->view.frame.mode = BW_MODE_FULLBRIGHT;
    await_colour(viewer, RED);
    cut_off(folder, "slab.map", 100);
    await_reload_error(viewer, "slab.map", RED);
    write_source(folder, "other");
    await_colour(viewer, GREEN);
}

TEST(the_player_keeps_moving_through_a_reload)
{
    bw_viewer *viewer = open_on(state, plain_room());
    bw_controller *controller = &viewer->controller;
    bw_request_reload(viewer, false);
    bw_controller_advance(controller, (bw_player_input){.forward = 1}, 0.2);
    bw_player_state before = bw_game_player(controller->game);
    for (double start = bw_os_seconds(); viewer->loader.pending; be_patient(start, "the reload"))
        assert_true(bw_finish_loading(viewer, &(bw_error){0}));
    bw_player_state after = bw_game_player(controller->game);
    assert_true(before.velocity.x > 200);
    assert_false(controller->pinned);
    assert_false(after.noclip);
    assert_near(after.velocity.x, before.velocity.x, 0);
    assert_near(after.origin.x, before.origin.x, 0);
}

// Mesa's names count up from 1, and these reloads use fewer than this many.
static uint32_t count_gpu_objects(void)
{
    uint32_t count = 0;
    for (GLuint name = 1; name < 4096; name++)
        count += (uint32_t)(glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsProgram(name) +
                            glIsShader(name) + glIsFramebuffer(name) + glIsRenderbuffer(name));
    return count;
}

static void await_level(bw_viewer *viewer)
{
    for (double start = bw_os_seconds(); viewer->loader.pending; be_patient(start, "the level"))
        assert_true(bw_finish_loading(viewer, &(bw_error){0}));
    for (double start = bw_os_seconds(); wall_colour(viewer) != RED;)
        be_patient(start, "the image");
}

// The sanitizers' run of this looks for lost memory.
TEST(opening_and_reloading_a_hundred_times_leaves_nothing_on_the_gpu)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_red_room(state, folder);
    const char *maps[] = {write_level(folder, "twin.bsp", room_of("textures/wall")), path_in(folder, "room.bsp")};
    uint32_t early = 0;
    for (int i = 0; i < 50; i++) {
        bw_request_map(viewer, maps[i % 2]);
        await_level(viewer);
        bw_request_reload(viewer, false);
        await_level(viewer);
        early = i ? early : count_gpu_objects();
    }
    assert_in_range(early, 5, 50);
    assert_int_equal(count_gpu_objects(), early);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_map_is_replaced_cut_off_and_mended_while_the_window_is_idle, close_window),
        cmocka_unit_test_teardown(an_image_is_swapped_alone_and_a_cut_one_is_not, close_window),
        cmocka_unit_test_teardown(a_script_appears_is_cut_off_changes_and_goes, close_window),
        cmocka_unit_test_teardown(an_archive_appears_is_cut_off_and_is_overridden, close_window),
        cmocka_unit_test_teardown(a_half_downloaded_neighbour_is_only_a_warning, close_window),
        cmocka_unit_test_teardown(a_saved_source_is_compiled_again, close_window),
        cmocka_unit_test_teardown(the_player_keeps_moving_through_a_reload, close_window),
        cmocka_unit_test_teardown(opening_and_reloading_a_hundred_times_leaves_nothing_on_the_gpu, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
