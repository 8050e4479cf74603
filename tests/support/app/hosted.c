#include "support/app/hosted.h"

#include "cli/verb.h"
#include "support/test.h"

typedef struct {
    bw_args args;
    bw_viewer viewer;
} fixture;

void step(bw_viewer *viewer)
{
    bw_error error;
    double wait;
    if (!bw_viewer_step(viewer, &wait, &error))
        fail_msg("%s", error.message);
    bw_loader_wait(&viewer->loader, wait);
}

bw_viewer *open_map(void **state, const char *map)
{
    use_display();
    fixture *opened = *state = BW_NEW(fixture, 1);
    char *argv[] = {keep(bw_format("--size=160x120")),
                    keep(bw_format("--game=%.*s", BW_TEXT_ARGS(bw_path_folder(bw_text_of(map)))))};
    bw_error error;
    assert_true(bw_args_parse(&opened->args, &bw_verb_walk, BW_COUNT(argv), argv, &error));
    if (!bw_viewer_open(&opened->viewer, map, &opened->args, &error))
        fail_msg("%s", error.message);
    step_until(&opened->viewer, opened->viewer.session && opened->viewer.session->settled);
    return &opened->viewer;
}

bw_viewer *open_on(void **state, builder *level)
{
    return open_map(state, write_level(scratch_folder(), "first.bsp", level));
}

int close_window(void **state)
{
    fixture *opened = *state;
    if (opened) {
        bw_viewer_close(&opened->viewer);
        bw_args_free(&opened->args);
    }
    free(opened);
    return 0;
}

void tap(bw_viewer *viewer, SDL_Scancode key, SDL_Keymod modifiers)
{
    SDL_Keysym symbol = {.scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = (Uint16)modifiers};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = symbol}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
    step(viewer);
}

const char *clipboard_text(void)
{
    char *copied = SDL_GetClipboardText();
    size_t length = 0;
    for (const char *at = copied; *at; at++)
        if (*at != '\r')
            copied[length++] = *at;
    const char *text = text_of("%.*s", (int)length, copied);
    SDL_free(copied);
    return text;
}

picture level_picture(bw_viewer *viewer)
{
    bw_render_target target = {0};
    bw_error error;
    assert_true(bw_render_target_bind(&target, viewer->view.frame.width, viewer->view.frame.height, 0, &error));
    bw_draw_level(viewer, true);
    picture result = {keep(bw_render_target_read(&target)), viewer->view.frame.width, viewer->view.frame.height,
                      viewer->view.stats};
    bw_render_target_free(&target);
    return result;
}
