// Screenshots of the level without the UI. Encoding a PNG takes many frames, so a thread does it.
#include "viewer/viewer.h"

#include "base/os.h"
#include "image/image.h"

struct bw_screenshot {
    char *path;
    uint8_t *pixels;
    uint32_t width, height;
    bw_thread *thread;
    atomic_bool finished;
    bool saved;
    bw_error error;
};

static char *choose_folder(void)
{
    char *pictures = bw_os_user_folder(BW_FOLDER_PICTURES), *data = bw_os_user_folder(BW_FOLDER_DATA);
    char *folder = pictures && bw_os_stat(pictures).kind == BW_PATH_FOLDER ? bw_format("%s/bspwalk", pictures)
                   : data                                                  ? bw_format("%s/bspwalk/screenshots", data)
                                                                           : bw_format(".");
    free(pictures);
    free(data);
    return folder;
}

// The first that is not taken; NULL if the folder cannot be made.
static char *choose_path(const char *map, const char *suffix, bw_error *error)
{
    char *folder = choose_folder(), *stem = bw_escaped_map_name(map), *path = NULL;
    if (bw_os_make_folder(folder, error)) {
        for (uint32_t number = 1; !path || bw_os_stat(path).kind != BW_PATH_MISSING; number++) {
            free(path);
            path = bw_format("%s/%s%s-%04u.png", folder, stem, suffix, number);
        }
    }
    free(stem);
    free(folder);
    return path;
}

static void save(void *context)
{
    struct bw_screenshot *shot = context;
    shot->saved = bw_png_save(shot->path, shot->pixels, shot->width, shot->height, 3, &shot->error);
    shot->finished = true;
}

static void take_picture(bw_viewer *viewer, bool minimap)
{
    bw_finish_screenshot(viewer, true);
    bw_error error;
    bw_render_target target = {0};
    char *path = choose_path(viewer->session->map.level->name, minimap ? "-minimap" : "", &error);
    if (!path || !bw_render_target_bind(&target, viewer->view.frame.width, viewer->view.frame.height,
                                        bw_msaa_samples(viewer), &error)) {
        bw_show_message(viewer, BW_ERROR, "%s", error.message);
        free(path);
        return;
    }
    if (minimap)
        bw_draw_minimap_picture(viewer);
    else
        bw_draw_level(viewer, false);
    struct bw_screenshot *shot = viewer->view.screenshot = BW_NEW(struct bw_screenshot, 1);
    shot->path = path;
    shot->pixels = bw_render_target_read(&target);
    shot->width = target.width;
    shot->height = target.height;
    shot->thread = bw_thread_start(save, shot);
    bw_render_target_free(&target);
}

void bw_take_screenshot(bw_viewer *viewer)
{
    take_picture(viewer, false);
}

void bw_request_minimap(bw_viewer *viewer)
{
    viewer->view.minimap_wanted = true;
}

void bw_save_minimap(bw_viewer *viewer)
{
    viewer->view.minimap_wanted = false;
    take_picture(viewer, true);
}

void bw_finish_screenshot(bw_viewer *viewer, bool wait)
{
    struct bw_screenshot *shot = viewer->view.screenshot;
    if (!shot || (!wait && !shot->finished))
        return;
    bw_thread_join(shot->thread);
    if (shot->saved)
        bw_show_message(viewer, BW_NOTE, "Saved %s", shot->path);
    else
        bw_show_message(viewer, BW_ERROR, "%s", shot->error.message);
    free(shot->pixels);
    free(shot->path);
    free(shot);
    viewer->view.screenshot = NULL;
}
