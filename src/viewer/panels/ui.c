#include "base/os.h"
#include "viewer/viewer.h"

void bw_ui_free(bw_ui *ui)
{
    bw_search_clear(&ui->search);
    bw_browser_free(&ui->browser);
    bw_ui_pass_destroy(ui->pass);
    bw_font_destroy(ui->canvas.font);
    free(ui->widgets.covered.items);
    free(ui->canvas.quads.items);
}

void bw_toggle_panel(bw_viewer *viewer, const bw_panel *panel)
{
    if (viewer->ui.panel == panel) {
        bw_close_panel(viewer);
        return;
    }
    viewer->ui.panel = panel;
    viewer->ui.toasts.count = 0;
    viewer->ui.hud.show_hint = false;
    if (panel->needs_pointer) {
        viewer->ui.restore_capture |= viewer->input.captured;
        bw_input_release(&viewer->input);
    }
    if (panel->takes_text && !SDL_IsTextInputActive()) {
        // The keys that are already queued came while text input was off, and will bring no text of their own.
        viewer->ui.keys_without_text = SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
        SDL_StartTextInput();
    }
    if (panel->open)
        panel->open(viewer);
}

void bw_close_panel(bw_viewer *viewer)
{
    viewer->input.captured |= viewer->ui.restore_capture && SDL_GetKeyboardFocus();
    viewer->ui.restore_capture = false;
    viewer->ui.panel = NULL;
}

bool bw_to_pointer(const bw_viewer *viewer, const SDL_Event *event, bw_pointer *pointer)
{
    bool clicked = bw_pressed_key(event) == BW_KEY_MOUSE + SDL_BUTTON_LEFT;
    if (!clicked && (event->type != SDL_MOUSEMOTION || bw_input_looking(&viewer->input)))
        return false;
    int window_width;
    SDL_GetWindowSize(viewer->platform.context.window, &window_width, NULL);
    float scale = viewer->ui.canvas.width / (float)BW_MAX(window_width, 1);
    *pointer = (bw_pointer){scale * (float)(clicked ? event->button.x : event->motion.x),
                            scale * (float)(clicked ? event->button.y : event->motion.y), clicked};
    return true;
}

void bw_notify(bw_viewer *viewer, bw_severity severity, bool logged, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *raw = bw_format_list(format, arguments), *text = bw_printable_copy(bw_text_of(raw));
    va_end(arguments);
    bw_toasts_add(&viewer->ui.toasts, severity, text, bw_os_seconds());
    if (logged)
        fprintf(stderr, "bspwalk: %s%s\n", severity == BW_WARNING ? "warning: " : "", text);
    free(text);
    free(raw);
}
