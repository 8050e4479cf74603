// Raw frames go down a pipe to ffmpeg, which writes a temporary file. That takes the video's name once it is whole.
#include "film/video.h"

#include "base/os.h"
#include "base/thread.h"
#include "image/image.h"

#include <math.h>

struct bw_video {
    bw_video_settings settings;
    uint32_t frames;
    bw_mutex *lock; ///< held to change the next two or to write a PNG, so that a signal finds nothing half done
    bw_process *ffmpeg;
    char *temporary;
};

#define TO_BT709 \
    "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709"

// No codec is named, so ffmpeg takes the best that it was built with: as a rule, H.264 and VP9.
static const struct {
    const char *extension, *options;
} formats[] = {
    [BW_VIDEO_MP4] = {".mp4", TO_BT709 " -crf 20 -preset fast -movflags +faststart -f mp4"},
    [BW_VIDEO_WEBM] = {".webm", TO_BT709 " -crf 30 -b:v 0 -cpu-used 4 -row-mt 1 -f webm"},
    [BW_VIDEO_GIF] = {".gif", "-loop 0 -f gif"},
    // The default encoder, libwebp_anim, keeps blocks of the last frame, which smear a wall as the camera moves.
    [BW_VIDEO_WEBP] = {".webp", "-c:v libwebp -pix_fmt yuv420p -quality 50 -loop 0 -f webp"},
};

bw_video_format bw_video_format_of(const char *path)
{
    bw_video_format format = 0;
    while (format < BW_VIDEO_FOLDER && !bw_text_ends(bw_text_of(path), formats[format].extension))
        format++;
    return format;
}

// After a signal the lock is kept, so that nothing more is written before the process ends.
static void lock_and_discard(void *context)
{
    bw_video *video = context;
    bw_mutex_lock(video->lock);
    if (video->ffmpeg)
        bw_os_process_kill(video->ffmpeg);
    if (video->temporary)
        bw_os_remove(video->temporary);
}

bw_video *bw_video_create(void)
{
    bw_video *video = BW_NEW(bw_video, 1);
    video->lock = bw_mutex_create();
    bw_os_on_interrupt(lock_and_discard, video);
    return video;
}

/// Ends with NULL.
static bw_strings ffmpeg_arguments(bw_video_settings settings, const char *file)
{
    bw_buffer options = {0};
    bw_buffer_print(&options,
                    "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 -video_size %ux%u "
                    "-framerate %ld/1000 -i pipe:0 ",
                    settings.width, settings.height, lround(settings.fps * 1000));
    // A palette made from all the frames would keep them all in memory. Ordered dither does not crawl, and packs well.
    if (settings.format == BW_VIDEO_GIF)
        bw_buffer_print(&options,
                        "-filter_complex split[a][b];[a]trim=end_frame=%d,palettegen=max_colors=%u[palette];"
                        "[b]trim=start_frame=%d,setpts=PTS-STARTPTS[frames];"
                        "[frames][palette]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle ",
                        BW_PALETTE_FRAMES, settings.colours, BW_PALETTE_FRAMES);
    bw_buffer_print(&options, "%s ", formats[settings.format].options);
    bw_strings arguments = {0};
    for (const char *word = options.items; *word; word += strcspn(word, " ") + 1)
        BW_PUSH(arguments, bw_text_copy((bw_text){word, strcspn(word, " ")}));
    // Without the prefix, a name that starts with - would be an option, and one that holds : a protocol.
    BW_PUSH(arguments, bw_format("file:%s", file));
    BW_PUSH(arguments, NULL);
    free(options.items);
    return arguments;
}

bool bw_video_open(bw_video *video, bw_video_settings settings, bw_error *error)
{
    video->settings = settings;
    if (settings.format == BW_VIDEO_FOLDER)
        return true;
    bw_mutex_lock(video->lock);
    video->temporary = bw_os_temporary_for(settings.path);
    bw_strings arguments = ffmpeg_arguments(settings, video->temporary);
    video->ffmpeg = bw_os_process_start(arguments.items, error);
    bw_mutex_unlock(video->lock);
    bw_strings_free(&arguments);
    return video->ffmpeg ||
           bw_fail(error, error->status,
                   "%s: %s; install ffmpeg (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or "
                   "give --out a folder, for pictures",
                   settings.path, error->message);
}

static bool fail_in_ffmpeg(bw_video *video, bw_error *error)
{
    // If a signal stopped ffmpeg, the process ends while this waits, and says nothing.
    bw_mutex_lock(video->lock);
    bw_mutex_unlock(video->lock);
    return bw_fail(error, BW_IO, "%s: cannot write: ffmpeg failed", video->settings.path);
}

bool bw_video_add(bw_video *video, const uint8_t *pixels, bw_error *error)
{
    bw_video_settings settings = video->settings;
    if (video->ffmpeg)
        return bw_os_process_write(video->ffmpeg, pixels, (size_t)settings.width * settings.height * 3) ||
               fail_in_ffmpeg(video, error);
    char *path = bw_format("%s/%04u.png", settings.path, video->frames++);
    bw_mutex_lock(video->lock);
    bool saved = bw_png_save(path, pixels, settings.width, settings.height, 3, error);
    bw_mutex_unlock(video->lock);
    free(path);
    return saved;
}

bool bw_video_finish(bw_video *video, bw_error *error)
{
    if (!video->ffmpeg)
        return true;
    if (!bw_os_process_wait(video->ffmpeg) || !bw_os_stat(video->temporary).size)
        return fail_in_ffmpeg(video, error);
    bw_mutex_lock(video->lock);
    bool placed = bw_os_replace(video->temporary, video->settings.path, error);
    bw_mutex_unlock(video->lock);
    return placed;
}

void bw_video_close(bw_video *video)
{
    lock_and_discard(video);
    free(video->ffmpeg);
    free(video->temporary);
    video->ffmpeg = NULL;
    video->temporary = NULL;
    bw_mutex_unlock(video->lock);
}
