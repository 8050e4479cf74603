// Packing from the window's menu.
#include "files/files.h"
#include "support/app/hosted.h"
#include "support/test.h"
#include "viewer/pack.h"

static const char *pack_and_wait(bw_viewer *viewer)
{
    bw_start_packing(viewer);
    step_until(viewer, !viewer->pack_job);
    return viewer->ui.toasts.items->text;
}

TEST(the_map_on_screen_is_packed_once_it_is_complete)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_map(state, write_level(folder, "first.bsp", plain_room()));
    assert_contains(pack_and_wait(viewer), "Not packed: textures/test/plain is missing");

    write_plain_tga(folder, "textures/test/plain.tga", 0x808080ff);
    step_until(viewer, viewer->session->settled && !viewer->session->warnings);
    const char *message = pack_and_wait(viewer), *start = "Packed 4 files into ";
    assert_contains(message, start);
    bw_files *files = bw_files_create(NULL);
    const char *path = message + strlen(start);
    assert_true(bw_files_add_archive(files, text_of("%.*s.pk3", (int)(strstr(path, ".pk3") - path), path), NULL));
    assert_non_null(bw_files_find(files, "levelshots/first.jpg"));
    bw_files_destroy(files);

    bw_start_packing(viewer); // closing the window must end it
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_map_on_screen_is_packed_once_it_is_complete, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
