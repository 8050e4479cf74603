#include "support/app/hosted.h"

#include "cli/verb.h"
#include "support/test.h"

typedef struct {
    bw_args args;
    bw_viewer window;
} fixture;

void step(bw_viewer *window)
{
    bw_error error;
    if (!bw_window_step(window, &error))
        fail_msg("%s", error.message);
}

bw_viewer *open_map(void **state, const char *map)
{
    use_display();
    fixture *opened = *state = BW_NEW(fixture, 1);
    char *words[] = {keep(bw_format("--size=160x120")),
                     keep(bw_format("--game=%.*s", BW_TEXT_ARGS(bw_path_folder(bw_text_of(map)))))};
    bw_error error;
    assert_true(bw_args_parse(&opened->args, &bw_verb_walk, BW_COUNT(words), words, &error));
    if (!bw_window_open(&opened->window, map, &opened->args, &error))
        fail_msg("%s", error.message);
    step_until(&opened->window, opened->window.visit && opened->window.visit->summed_up);
    return &opened->window;
}

bw_viewer *open_on(void **state, builder *level)
{
    return open_map(state, write_level(scratch_folder(), "first.bsp", level));
}

int close_window(void **state)
{
    fixture *opened = *state;
    if (opened) {
        bw_window_close(&opened->window);
        bw_args_free(&opened->args);
    }
    free(opened);
    return 0;
}

void tap(bw_viewer *window, SDL_Scancode key, SDL_Keymod modifiers)
{
    SDL_Keysym symbol = {.scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = (Uint16)modifiers};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = symbol}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
    step(window);
}

picture level_picture(bw_viewer *window)
{
    bw_render_target target = {0};
    bw_error error;
    assert_true(bw_render_target_bind(&target, window->frame.width, window->frame.height, 0, &error));
    bw_window_draw_level(window, true);
    picture result = {keep(bw_render_target_read(&target)), window->frame.width, window->frame.height, window->counts};
    bw_render_target_free(&target);
    return result;
}
