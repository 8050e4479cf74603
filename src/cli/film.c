// bspwalk film: a video along a camera path, or of the guided tour.
#include "app/bookmarks.h"
#include "base/limits.h"
#include "base/os.h"
#include "cli/offscreen.h"
#include "cli/progress.h"
#include "cli/verb.h"
#include "film/camera_path.h"
#include "film/video.h"
#include "tour/tour.h"

enum { STILL_SECONDS = 5, LARGEST_DRAWN_SIDE = 16384 };

typedef struct {
    const bw_args *args;
    bw_offscreen offscreen; ///< its `views` are the key frames at first, and then one for each frame
    bw_video_settings settings;
    double seconds; ///< 0 leaves the length to the key frames
    uint32_t supersample;
    bw_tour *tour; ///< if there are no key frames
    bw_tour_player player;
    bw_snapshot snapshot;
} film_job;

static bool check_out(bw_video_settings settings, bw_error *error)
{
    static const char *const other_formats[] = {".avi", ".mkv", ".mov", ".m4v", ".ogv", ".png", ".jpg"};
    bw_path_kind kind = bw_os_stat(settings.path).kind;
    bool refused = kind == BW_PATH_OTHER || !*settings.path || strcmp(settings.path, "-") == 0;
    for (size_t i = 0; i < BW_COUNT(other_formats); i++)
        refused |= kind != BW_PATH_FOLDER && bw_text_ends(bw_text_of(settings.path), other_formats[i]);
    if (refused)
        return bw_fail(error, BW_USAGE,
                       "%s: --out must name an .mp4, a .webm, a .gif, a .webp or a folder, which may end with /",
                       settings.path);
    return (settings.format == BW_VIDEO_FOLDER ? bw_os_check_output_folder : bw_os_check_output)(settings.path, error);
}

/// A picture that moves, for a web page, and so is kept small.
static bool is_animation(bw_video_format format)
{
    return format == BW_VIDEO_GIF || format == BW_VIDEO_WEBP;
}

static bool read_size(film_job *job, bw_error *error)
{
    bw_video_settings *settings = &job->settings;
    bw_frame *frame = &job->offscreen.frame;
    uint32_t shrink = is_animation(settings->format) && !bw_args_has(job->args, "--size") ? 2 : 1;
    settings->width = frame->width / shrink;
    settings->height = frame->height / shrink;
    if (settings->format == BW_VIDEO_MP4 && (settings->width | settings->height) & 1) {
        settings->width += settings->width & 1;
        settings->height += settings->height & 1;
        bw_print_line(stderr, "bspwalk: note: an MP4's sides must be even, so it is %ux%u", settings->width,
                      settings->height);
    }
    frame->width = settings->width * job->supersample;
    frame->height = settings->height * job->supersample;
    return BW_MAX(frame->width, frame->height) <= LARGEST_DRAWN_SIDE ||
           bw_fail(error, BW_USAGE, "--size times --supersample must not pass %d", LARGEST_DRAWN_SIDE);
}

static bool read_options(film_job *job, bw_error *error)
{
    const bw_args *args = job->args;
    bw_video_settings *settings = &job->settings;
    settings->path = bw_args_value(args, "--out");
    if (!settings->path)
        return bw_fail(error, BW_USAGE, "film needs --out, with an .mp4, a .webm, a .gif, a .webp or a folder");
    if (bw_args_has(args, "--bookmarks") && (job->offscreen.views.count || job->offscreen.place))
        return bw_fail(error, BW_USAGE, "give only one of --views, --bookmarks, --at and --goto");
    settings->format = bw_video_format_of(settings->path);
    bool animation = is_animation(settings->format); // browsers slow down one of over 50 frames a second
    settings->fps = animation ? 12.5 : 30;
    settings->colours = 128;
    job->supersample = 1;
    return bw_args_number(args, "--fps", 0.1, animation ? 50 : 240, &settings->fps, error) &&
           bw_args_number(args, "--seconds", 0.001, 1e6, &job->seconds, error) &&
           bw_args_count(args, "--colours", 4, 256, &settings->colours, error) &&
           bw_args_count(args, "--supersample", 1, 4, &job->supersample, error) && read_size(job, error) &&
           check_out(*settings, error);
}

static bool open_map(bw_offscreen *offscreen, const char *map, bw_error *error)
{
    offscreen->needs_collision = true;
    if (!bw_map_list_add(offscreen->maps, map, error))
        return false;
    uint32_t count = bw_map_list_count(offscreen->maps), printed = 0;
    bw_print_notes(bw_map_list_notes(offscreen->maps), &printed);
    if (count != 1)
        return bw_fail(error, BW_USAGE, "%s holds %u maps, and a film is of one; `bspwalk maps` lists them", map,
                       count);
    return bw_offscreen_open_map(offscreen, 0, error);
}

static bool bookmark_keys(const bw_level *level, const char *list, bw_views *keys, bw_error *error)
{
    bool all = strcmp(list, "all") == 0;
    for (const char *at = all ? "1,2,3,4,5,6,7,8,9" : list; *at; at += *at == ',') {
        bw_text word = {at, strcspn(at, ",")};
        at += word.length;
        char *name = bw_text_copy(bw_text_trimmed(word));
        bw_view key;
        bool found = bw_bookmark_find(level->name, name, &key, level->notes);
        free(name);
        key.time = 0; // it is when the bookmark was saved
        if (found)
            BW_PUSH(*keys, key);
        else if (!all)
            return bw_fail(error, BW_NOT_FOUND, "%s has no bookmark \"%.*s\"", level->name, BW_TEXT_ARGS(word));
    }
    return keys->count || bw_fail(error, BW_NOT_FOUND, "%s has no bookmarks; save some in the window", level->name);
}

static bool choose_keys(film_job *job, bw_error *error)
{
    bw_offscreen *offscreen = &job->offscreen;
    const char *bookmarks = bw_args_value(job->args, "--bookmarks");
    if (bookmarks)
        return bookmark_keys(offscreen->map.level, bookmarks, &offscreen->views, error);
    if (offscreen->place)
        BW_PUSH(offscreen->views, offscreen->map.start.view);
    return true;
}

static bool check_length(double frames, bw_error *error)
{
    return frames <= BW_LIMIT_FILM_FRAMES ||
           bw_fail(error, BW_USAGE, "the film would have %.0f frames, and the limit is %d; lower --seconds or --fps",
                   frames, BW_LIMIT_FILM_FRAMES);
}

static void plan_tour(film_job *job)
{
    const bw_level *level = job->offscreen.map.level;
    bool no_entities = job->offscreen.frame.no_entities;
    job->tour = bw_tour_create(level, (bw_tour_request){job->seconds, no_entities, .progress = bw_progress_show});
    bw_tour_plan(job->tour);
    bw_progress_clear();
    job->player.game = bw_game_start(level, (bw_rules){.no_entities = no_entities, .visitor = true});
    double frames = fmax(round(bw_tour_seconds(job->tour) * job->settings.fps), 1);
    for (uint32_t i = 0; i < frames; i++)
        BW_PUSH(job->offscreen.views, bw_tour_play(job->tour, &job->player, i / job->settings.fps));
}

static bool plan_frames(film_job *job, bw_error *error)
{
    bw_views keys = job->offscreen.views, views = {0};
    if (!keys.count) {
        plan_tour(job);
        return true;
    }
    double fps = job->settings.fps, seconds = job->seconds || keys.count > 1 ? job->seconds : STILL_SECONDS;
    double frames = fmax(round(seconds * fps), 1);
    if (!bw_camera_path_schedule(keys.items, keys.count, seconds ? (frames - 1) / fps : -1, error))
        return bw_fail_in(error, "%s", bw_args_value(job->args, bw_args_has(job->args, "--at") ? "--at" : "--views"));
    // The last frame shows the last key. The margin is for a product that rounding has put just over a whole number.
    if (!seconds)
        frames = ceil(keys.items[keys.count - 1].time * fps - 1e-6) + 1;
    if (!check_length(frames, error))
        return false;
    for (uint32_t i = 0; i < frames; i++)
        BW_PUSH(views, bw_camera_path_at(keys.items, keys.count, i / fps));
    free(keys.items);
    job->offscreen.views = views;
    return true;
}

static void warn_of_walls(const bw_offscreen *offscreen)
{
    const bw_level *level = offscreen->map.level;
    for (uint32_t i = 0; level->collision && i < offscreen->views.count; i++) {
        bw_view view = offscreen->views.items[i];
        if (bw_point_contents(level->collision, view.eye) & BW_CONTENTS_SOLID) {
            bw_notes_add(level->notes, BW_WARNING, "camera-in-solid", level->name,
                         "the camera is inside a wall at %.2f s, at %.0f %.0f %.0f; add a view that leads round it",
                         view.time, view.eye.x, view.eye.y, view.eye.z);
            return;
        }
    }
}

// A box filter, in place.
static void downsample(uint8_t *pixels, size_t width, size_t height, size_t factor)
{
    for (size_t y = 0; y < height; y++) {
        for (size_t i = 0; i < width * 3; i++) {
            const uint8_t *corner = pixels + (y * factor * width + i / 3) * factor * 3 + i % 3;
            size_t sum = factor * factor / 2;
            for (size_t row = 0; row < factor; row++)
                for (size_t column = 0; column < factor; column++)
                    sum += corner[(row * width * factor + column) * 3];
            pixels[y * width * 3 + i] = (uint8_t)(sum / (factor * factor));
        }
    }
}

static void draw(film_job *job, uint32_t frame)
{
    if (job->tour) {
        bw_tour_play(job->tour, &job->player, job->offscreen.views.items[frame].time);
        job->snapshot = bw_game_snapshot(job->player.game, job->player.blend);
        job->offscreen.snapshot = &job->snapshot;
    }
    bw_offscreen_draw(&job->offscreen, frame);
}

static bool record(film_job *job, bw_video *video, bw_error *error)
{
    uint32_t count = job->offscreen.views.count, extra = job->settings.format == BW_VIDEO_GIF ? BW_PALETTE_FRAMES : 0;
    bool written = true;
    for (uint32_t i = 0; written && i < extra + count; i++) {
        bw_progress_show(job->offscreen.map.level->name, i, extra + count);
        draw(job, i < extra ? (2 * i + 1) * count / (2 * extra) : i - extra);
        uint8_t *pixels = bw_render_target_read(&job->offscreen.target);
        if (job->supersample > 1)
            downsample(pixels, job->settings.width, job->settings.height, job->supersample);
        written = bw_video_add(video, pixels, error);
        free(pixels);
    }
    written = written && bw_video_finish(video, error);
    bw_progress_clear();
    return written;
}

static bool prepare_folder(const film_job *job, bw_error *error)
{
    bw_text path = bw_text_of(job->settings.path);
    bool has_pictures = job->settings.format == BW_VIDEO_FOLDER;
    char *folder = bw_text_copy(has_pictures ? path : bw_path_folder(path));
    char *next = bw_format("%s/%04u.png", folder, job->offscreen.views.count);
    if (has_pictures && bw_os_stat(next).kind != BW_PATH_MISSING)
        bw_notes_add(job->offscreen.map.level->notes, BW_WARNING, "earlier-frames", next,
                     "%s and any after it were there before, and are not of this film", next);
    bool made = bw_os_make_folder(folder, error);
    free(next);
    free(folder);
    return made;
}

static void print_views(const bw_views *views)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < views->count; i++) {
        bw_view view = views->items[i];
        json_array_append_new(list, json_pack("[ffffff]", (double)view.eye.x, (double)view.eye.y, (double)view.eye.z,
                                              (double)view.pitch, (double)view.yaw, view.time));
    }
    bw_print_json(json_pack("{so}", "views", list));
}

static int run(const bw_args *args)
{
    bw_video *video = bw_video_create();
    film_job job = {.args = args};
    bw_error error;
    bool done = bw_offscreen_init(&job.offscreen, args, &error) && read_options(&job, &error) &&
                check_length(round(job.seconds * job.settings.fps), &error) &&
                open_map(&job.offscreen, args->operands.items[0], &error) && choose_keys(&job, &error) &&
                plan_frames(&job, &error) && prepare_folder(&job, &error);
    if (done) {
        warn_of_walls(&job.offscreen);
        bw_print_notes(job.offscreen.map.level->notes, &job.offscreen.map.notes_printed);
        done = bw_video_open(video, job.settings, &error) && record(&job, video, &error);
    }
    bw_video_close(video);
    if (done && bw_args_has(args, "--json"))
        print_views(&job.offscreen.views);
    bw_game_destroy(job.player.game);
    bw_tour_destroy(job.tour);
    bw_offscreen_close(&job.offscreen);
    return done ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--out", "PATH", "an .mp4, a .webm, a .gif, a .webp, or a folder for 0000.png and on"},
    {"--views", "FILE", "a key frame on each line: x y z pitch yaw [seconds at which it is reached]"},
    {"--bookmarks", "LIST", "key frames from the window's bookmarks, such as 3,1,2; all is 1 to 9"},
    {"--seconds", "S", "the length; else the film ends at the last view, or with the tour"},
    {"--fps", "N", "frames a second (30; 12.5 for a GIF or WebP)"},
    {"--supersample", "N", "smooth the edges with NxN samples for each pixel, up to 4 (1)"},
    {"--colours", "N", "a GIF's colours, from 4 to 256; fewer make it smaller (128)"},
    {0},
};

const bw_verb bw_verb_film = {
    .name = "film",
    .operands = "MAP",
    .summary = "make a video of the guided tour, or of a camera path",
    .details = "With no views, it films the guided tour. Else the camera passes smoothly through them, and two with\n"
               "the same time make a cut. The size is 1280x720, or 640x360 for a GIF or WebP. A video needs the\n"
               "ffmpeg program; a folder of pictures does not.\n\n"
               "Examples:\n"
               "  bspwalk film oa_dm1 --out oa_dm1.mp4\n"
               "  bspwalk film oa_dm1 --bookmarks all --seconds 12 --out oa_dm1.gif\n"
               "  bspwalk film oa_dm1 --views path.txt --fps 60 --out frames --json\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_view_options, bw_game_options, bw_json_options},
    .run = run,
};
