// bspwalk shot: pictures, with no window.
#include "base/os.h"
#include "base/string_map.h"
#include "cli/offscreen.h"
#include "cli/progress.h"
#include "cli/verb.h"
#include "image/image.h"

static bool is_jpeg(const char *path)
{
    return bw_text_ends(bw_text_of(path), ".jpg") || bw_text_ends(bw_text_of(path), ".jpeg");
}

static bool is_standard_output(const char *out)
{
    return strcmp(out, "-") == 0;
}

// An --out with any extension means a file, even in a format that cannot be written. One such as "v1.2" is a folder.
static bool names_picture(const char *out)
{
    enum { LONGEST_EXTENSION = 5 }; // with its dot
    bw_path_kind kind = bw_os_stat(out).kind;
    bw_text name = bw_path_base(bw_text_of(out));
    const char *extension = name.start + bw_path_stem(name).length;
    bool has_extension = strlen(extension) <= LONGEST_EXTENSION && extension[strspn(extension, ".0123456789")];
    return is_standard_output(out) || kind == BW_PATH_OTHER || (has_extension && kind != BW_PATH_FOLDER);
}

static bool check_out(const bw_offscreen *offscreen, const char *out, bw_error *error)
{
    if (!out || !names_picture(out))
        return bw_os_check_output_folder(out ? out : ".", error);
    bool is_stream = is_standard_output(out) || bw_os_stat(out).kind == BW_PATH_OTHER;
    if (!is_stream && !is_jpeg(out) && !bw_text_ends(bw_text_of(out), ".png"))
        return bw_fail(error, BW_USAGE, "%s: --out must name a .png, a .jpg or a folder, which may end with /", out);
    if (bw_map_list_count(offscreen->maps) > 1 || bw_offscreen_view_count(offscreen) > 1)
        return bw_fail(error, BW_USAGE, "--out names one picture, but there are several to write; name a folder");
    if (!is_standard_output(out))
        return bw_os_check_output(out, error);
    return !bw_os_is_terminal(stdout) ||
           bw_fail(error, BW_USAGE, "--out - writes a PNG to standard output, which is a terminal; redirect it");
}

// Maps from different places may share a name, and must not share a picture. `counts` says how often each has come.
static char *unique_name(const bw_offscreen *offscreen, uint32_t map, bw_string_map *counts)
{
    enum { LONGEST = 200 }; // a name from an archive may be longer than a file's can be
    bw_text name = bw_text_of(bw_map_list_entry(offscreen->maps, map).name);
    name.length = BW_MIN(name.length, LONGEST);
    uint32_t *count = bw_string_map_slot(counts, name);
    *count = *count == BW_NONE ? 1 : *count + 1;
    const bw_level *level = offscreen->map.level;
    if (*count == 1)
        return bw_text_copy(name);
    bw_notes_add(level->notes, BW_WARNING, "same-name", level->name,
                 "%s: an earlier map has this name, so its pictures are %s~%u", level->source, level->name, *count);
    return bw_format("%.*s~%u", BW_TEXT_ARGS(name), *count);
}

// `by_name` says that the command line stands for more than one map.
static char *picture_path(const bw_offscreen *offscreen, const char *out, const char *name, bool by_name, uint32_t view)
{
    if (out && names_picture(out))
        return bw_format("%s", out);
    const char *folder = out ? out : ".";
    if (bw_offscreen_view_count(offscreen) == 1 && (by_name || !out))
        return bw_format("%s/%s.png", folder, name);
    return by_name || !out ? bw_format("%s/%s-%04u.png", folder, name, view) : bw_format("%s/%04u.png", folder, view);
}

static bool save_picture(const bw_offscreen *offscreen, const char *path, bw_error *error)
{
    uint8_t *pixels = bw_render_target_read(&offscreen->target);
    bool saved = bw_os_make_folder_for(path, error) && (is_jpeg(path) ? bw_jpeg_save : bw_png_save)(
                                                           is_standard_output(path) ? NULL : path, pixels,
                                                           offscreen->frame.width, offscreen->frame.height, 3, error);
    free(pixels);
    return saved;
}

static bool shoot_map(bw_offscreen *offscreen, const char *out, const char *name, bool by_name, bw_error *error)
{
    bool saved = true;
    for (uint32_t view = 0; saved && view < bw_offscreen_view_count(offscreen); view++) {
        bw_offscreen_draw(offscreen, view);
        char *path = picture_path(offscreen, out, name, by_name, view);
        saved = save_picture(offscreen, path, error);
        if (saved && !out)
            bw_notes_add(offscreen->map.level->notes, BW_NOTE, "saved", path, "wrote %s", path);
        free(path);
    }
    return saved;
}

static int shoot_all(bw_offscreen *offscreen, const char *out, bool by_name)
{
    int code = BW_EXIT_DONE;
    bw_error error;
    bw_string_map name_counts = {0};
    uint32_t count = bw_map_list_count(offscreen->maps);
    for (uint32_t map = 0; map < count; map++) {
        if (count > 1)
            bw_progress_show(bw_map_list_entry(offscreen->maps, map).name, map, count);
        bool opened = bw_offscreen_open_map(offscreen, map, &error);
        char *name = opened ? unique_name(offscreen, map, &name_counts) : NULL;
        bool done = opened && shoot_map(offscreen, out, name, by_name, &error);
        free(name);
        bw_progress_clear();
        if (offscreen->map.level)
            bw_print_notes(offscreen->map.level->notes, &offscreen->map.notes_printed);
        if (done)
            continue;
        code = bw_report(&error);
        // One bad map spoils nothing else, but a full disk or no OpenGL would fail every time.
        if (opened || error.status == BW_NO_DISPLAY)
            break;
    }
    bw_string_map_free(&name_counts);
    return code;
}

typedef struct {
    bw_offscreen *offscreen;
    const bw_args *args;
    int code;
    bool out_fits;
} shot_list;

static bool collect(void *context)
{
    shot_list *list = context;
    bw_error error;
    list->code = bw_collect_maps(list->offscreen->maps, list->args);
    list->out_fits = check_out(list->offscreen, bw_args_value(list->args, "--out"), &error);
    if (!list->out_fits)
        list->code = bw_report(&error);
    return list->out_fits && bw_map_list_count(list->offscreen->maps);
}

static int shoot(bw_offscreen *offscreen, const bw_args *args)
{
    shot_list list = {.offscreen = offscreen, .args = args};
    // A picture takes less time to draw than its specialised programs take to compile.
    if (!bw_args_has(args, "--programs"))
        offscreen->frame.programs = BW_PROGRAMS_GENERAL;
    bw_offscreen_preload(offscreen, collect, &list);
    if (!list.out_fits)
        return list.code;
    uint32_t maps = bw_map_list_count(offscreen->maps);
    bool by_name = maps > 1 || args->operands.count > 1 || bw_os_stat(args->operands.items[0]).kind == BW_PATH_FOLDER;
    int shot_code = shoot_all(offscreen, bw_args_value(args, "--out"), by_name);
    return shot_code ? shot_code : list.code;
}

static int run(const bw_args *args)
{
    bw_offscreen offscreen;
    bw_error error;
    int code = bw_offscreen_init(&offscreen, args, &error) ? shoot(&offscreen, args) : bw_report(&error);
    bw_offscreen_close(&offscreen);
    return code;
}

static const bw_option options[] = {
    {"--out", "PATH", "a folder, or for one picture a .png, a .jpg or - (NAME.png)"},
    {"--views", "FILE", "a picture for each line: x y z pitch yaw [time]"},
    {"--overview", NULL, "a plan from above, with the roofs cut away"},
    {"--minimap", NULL, "that plan with item icons, a legend and a scale bar"},
    {"--cut", "Z", "the height above which either plan is cut away"},
    {0},
};

const bw_verb bw_verb_shot = {
    .name = "shot",
    .operands = "MAP...",
    .summary = "take pictures, with no window",
    .details = "One map's views become DIR/0000.png and on; several maps, or a folder of them, become DIR/NAME.png.\n"
               "With no view, it is the intermission camera's, else a spawn point's. The size is 1280x720.\n\n"
               "Examples:\n"
               "  bspwalk shot oa_dm1 --out oa_dm1.png\n"
               "  bspwalk shot oa_dm1 --views views.txt --size 640x360 --out pictures\n"
               "  bspwalk shot ~/Downloads/maps --out levelshots\n",
    .min_operands = 1,
    .max_operands = UINT32_MAX,
    .options = {options, bw_view_options, bw_game_options},
    .run = run,
};
