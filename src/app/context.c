#include "app/context.h"

#include "app/args.h"
#include "base/os.h"
#include "render/gl.h"

static bool is_display(const char *driver)
{
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

static int ignore_x_error(void *display, void *event)
{
    (void)display;
    (void)event;
    return 0;
}

static int report_lost_display(void *display)
{
    (void)display;
    bw_os_show_error("no display: the connection to the X server was lost");
    _Exit(BW_EXIT_DISPLAY);
}

// Xlib's own handlers end the process with code 1. With these, a refused request only makes its SDL call fail. SDL has
// loaded the library, which is not linked, so that the program also runs where there is none.
static void handle_x_errors(void)
{
    void *xlib = SDL_LoadObject("libX11.so.6");
    if (!xlib)
        return;
    void *symbols[] = {SDL_LoadFunction(xlib, "XSetErrorHandler"), SDL_LoadFunction(xlib, "XSetIOErrorHandler")};
    void *(*set_error_handler)(int (*handler)(void *display, void *event));
    void *(*set_io_error_handler)(int (*handler)(void *display));
    memcpy((void *)&set_error_handler, (void *)&symbols[0], sizeof set_error_handler);
    memcpy((void *)&set_io_error_handler, (void *)&symbols[1], sizeof set_io_error_handler);
    if (set_error_handler && set_io_error_handler) {
        set_error_handler(ignore_x_error);
        set_io_error_handler(report_lost_display);
    }
    SDL_UnloadObject(xlib);
}

static bool start_video(bool needs_display, bw_error *error)
{
    // Sizes are then in points on Windows too, as they are on macOS and Wayland.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    // On Wayland, sdl2-compat would make them pixels.
    SDL_SetHintWithPriority("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", SDL_HINT_OVERRIDE);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return bw_fail(error, BW_NO_DISPLAY, "no display: %s", SDL_GetError());
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        handle_x_errors();
    if (needs_display && !is_display(SDL_GetCurrentVideoDriver()))
        return bw_fail(error, BW_NO_DISPLAY, "no display: walking needs X11 or Wayland; `bspwalk shot` works without");
    return true;
}

static bool open_window(bw_context *context, const char *title, uint32_t width, uint32_t height, bw_error *error)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
#ifdef __APPLE__
    // macOS has no other kind of core context. Elsewhere this would only take away wide lines.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
#endif
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    if (title)
        context->window =
            SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)width, (int)height,
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    else
        context->window = SDL_CreateWindow("bspwalk", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (context->window)
        context->gl = SDL_GL_CreateContext(context->window);
    return context->gl || bw_fail(error, BW_NO_DISPLAY, "no OpenGL 3.3: %s", SDL_GetError());
}

static bool try_open(bw_context *context, const char *title, uint32_t width, uint32_t height, bw_error *error)
{
    *context = (bw_context){0};
    if (start_video(title != NULL, error) && open_window(context, title, width, height, error) && bw_gl_start(error))
        return true;
    bw_context_close(context);
    return false;
}

bool bw_context_open(bw_context *context, const char *title, uint32_t width, uint32_t height, bw_error *error)
{
    if (!title) {
        // SDL turns Ctrl+C into an event, which only a window would read.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        // Where there is no EGL, a hidden window on the display serves as well.
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        bool opened = try_open(context, NULL, width, height, error);
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
        if (opened)
            return true;
    }
    // Newer SDLs force X11 on any program that links GLEW. An empty name gives SDL its usual choice back.
    if (SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "", SDL_HINT_OVERRIDE);
    return try_open(context, title, width, height, error);
}

void bw_context_close(bw_context *context)
{
    if (context->gl)
        SDL_GL_DeleteContext(context->gl);
    if (context->window)
        SDL_DestroyWindow(context->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    *context = (bw_context){0};
}
