// The change from the general program to specialised ones. draw_map compares their pictures in every other test.
#include "base/os.h"
#include "render/renderer.h"
#include "render/target.h"
#include "support/app/picture.h"
#include "support/test.h"

TEST(programs_are_specialised_one_a_frame_and_not_before_the_view_rests)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "dim.tga", 0x202020ff);
    write_text(folder, "scripts/test.shader",
               "two { { map dim } { map dim\n blendFunc add } }\n"
               "three { { map dim } { map dim\n blendFunc add } { map dim\n blendFunc blend } }\n");
    builder *source = builder_create();
    add_screen(source, 100, 1, STYLE(.shader = "two"));
    add_screen(source, 50, 0.2f, STYLE(.shader = "three"));
    const char *map = write_level(folder, "maps/test.bsp", source);
    bw_level *level = bw_level_load(&(bw_level_request){.map = map, .with_materials = true}, NULL);
    bw_scene *scene = bw_scene_create(level, true, NULL);
    bw_render_target target = {0};
    assert_true(bw_render_target_bind(&target, 8, 8, 0, NULL));
    bw_renderer *renderer = bw_renderer_create(scene, NULL);
    bw_frame frame = {.width = 8, .height = 8, .fov = 90, .occlusion = BW_OCCLUSION_OFF};
    frame.programs = BW_PROGRAMS_GRADUAL;

    for (int i = 0; i < 5; i++) {
        frame.view.yaw += 1;
        assert_int_equal(bw_renderer_draw(renderer, &frame).draw_calls, 5);
    }
    uint32_t draw_calls = 5, changes = 0;
    for (int i = 0; i < 1000 && draw_calls > 2; i++) {
        bw_os_sleep(0.02);
        uint32_t now = bw_renderer_draw(renderer, &frame).draw_calls;
        changes += now != draw_calls;
        draw_calls = now;
    }
    assert_int_equal(changes, 2);
    frame.view.yaw += 1;
    assert_int_equal(bw_renderer_draw(renderer, &frame).draw_calls, 2);

    bw_renderer_destroy(renderer);
    bw_render_target_free(&target);
    bw_scene_destroy(scene);
    bw_level_close(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_are_specialised_one_a_frame_and_not_before_the_view_rests),
    };
    return cmocka_run_group_tests(tests, open_pictures, close_pictures);
}
