#include "support/app/picture.h"

#include "app/context.h"
#include "game/mover_poses.h"
#include "image/image.h"
#include "render/gl.h"
#include "render/renderer.h"
#include "render/target.h"
#include "support/test.h"

enum { ROUNDING = 4 }; // what a frame buffer of 8 bits can lose over a material's stages

static bw_context context;

int open_pictures(void **state)
{
    (void)state;
    bw_error error;
    hide_installed_games();
    if (bw_context_open(&context, NULL, 0, 0, &error))
        return 0;
    print_error("%s\n", error.message);
    return -1;
}

int close_pictures(void **state)
{
    (void)state;
    bw_context_close(&context);
    return 0;
}

static picture draw_frame(bw_renderer *renderer, const bw_render_target *target, bw_frame frame,
                          bw_occlusion_mode occlusion)
{
    frame.occlusion = occlusion;
    picture image = {.width = frame.width, .height = frame.height, .counts = bw_renderer_draw(renderer, &frame)};
    image.rgb = keep(bw_render_target_read(target));
    return image;
}

static picture draw_scene(bw_scene *scene, const bw_frame *frame, bool with_depth)
{
    bw_error error;
    bw_render_target target = {0};
    assert_true(bw_render_target_bind(&target, frame->width, frame->height, 0, &error));
    if (!with_depth)
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    bw_renderer *renderer = bw_renderer_create(scene, &error);
    assert_non_null(renderer);
    picture image = draw_frame(renderer, &target, *frame, BW_OCCLUSION_ON);
    picture whole = draw_frame(renderer, &target, *frame, BW_OCCLUSION_OFF);
    assert_near(share_changed(image, whole), 0, 0);
    assert_int_equal(image.counts.faces_drawn, whole.counts.faces_drawn);
    assert_int_equal(image.counts.triangles_drawn, whole.counts.triangles_drawn);
    assert_int_equal(whole.counts.triangles_hidden, 0);
    bw_frame general = *frame;
    general.programs = BW_PROGRAMS_GENERAL;
    assert_near(share_changed_by(image, draw_frame(renderer, &target, general, BW_OCCLUSION_ON), ROUNDING), 0, 0.002);
    bw_renderer_destroy(renderer);
    bw_render_target_free(&target);
    return image;
}

static picture draw(const char *path, bw_frame frame, bool with_depth)
{
    if (!frame.width)
        frame.width = frame.height = PICTURE_SIDE;
    if (frame.fov == 0)
        frame.fov = 90;
    bw_error error = {0};
    bw_level *level = bw_level_load(
        &(bw_level_request){.map = path, .with_materials = true, .with_collision = frame.overlays != 0}, &error);
    bw_scene *scene = level ? bw_scene_create(level, true, &error) : NULL;
    assert_string_equal(error.message, "");
    if (!scene)
        abort();
    bw_game *poses = bw_mover_poses_create(&level->bsp, &level->entities);
    if (!frame.snapshot.placements && !frame.snapshot.area_groups)
        frame.snapshot = bw_mover_poses_at(poses, frame.view);
    picture image = draw_scene(scene, &frame, with_depth);
    for (uint32_t i = 0; i < bw_notes_count(level->notes); i++)
        if (strcmp(bw_notes_get(level->notes, i).code, "driver") == 0)
            fail_msg("%s", bw_notes_get(level->notes, i).message);
    bw_game_destroy(poses);
    bw_scene_destroy(scene);
    bw_level_close(level);
    return image;
}

picture draw_map(const char *path, bw_frame frame)
{
    return draw(path, frame, true);
}

picture draw_map_without_depth(const char *path, bw_frame frame)
{
    return draw(path, frame, false);
}

void add_screen(builder *level, float x, float share, build_style look)
{
    float y = x * share, z = fabsf(y);
    add_polygon(level, (bw_vec3[]){{x, y, -z}, {x, -y, -z}, {x, -y, z}, {x, y, z}}, 4, look);
}

picture read_picture(const char *path)
{
    bw_files *files = bw_files_create(NULL);
    bw_files_add_folder(files, keep(bw_text_copy(bw_path_folder(bw_text_of(path)))));
    const bw_file *file = bw_files_find(files, bw_path_base(bw_text_of(path)).start);
    bw_image image = {0};
    assert_non_null(file);
    assert_true(bw_image_load(files, file, false, &image, NULL));
    bw_files_destroy(files);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        memmove(image.pixels + 3 * i, image.pixels + 4 * i, 3);
    return (picture){.rgb = keep(image.pixels), .width = image.width, .height = image.height};
}

bw_vec3 colour_at(picture image, float across, float down)
{
    const uint8_t *pixel =
        image.rgb + 3 * ((size_t)(down * (float)image.height) * image.width + (size_t)(across * (float)image.width));
    return (bw_vec3){pixel[0], pixel[1], pixel[2]};
}

double share_changed_by(picture a, picture b, int tolerance)
{
    size_t pixels = (size_t)a.width * a.height, changed = 0;
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    for (size_t i = 0; i < 3 * pixels; i += 3)
        changed += abs(a.rgb[i] - b.rgb[i]) > tolerance || abs(a.rgb[i + 1] - b.rgb[i + 1]) > tolerance ||
                   abs(a.rgb[i + 2] - b.rgb[i + 2]) > tolerance;
    return (double)changed / (double)pixels;
}

double share_changed(picture a, picture b)
{
    return share_changed_by(a, b, 0);
}
