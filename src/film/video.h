/// Writing frames as a video through the ffmpeg program, or as a folder of PNGs.
#pragma once

#include "base/error.h"

typedef enum { BW_VIDEO_MP4, BW_VIDEO_WEBM, BW_VIDEO_GIF, BW_VIDEO_WEBP, BW_VIDEO_FOLDER } bw_video_format;

/// A GIF takes this many extra frames first. They choose its colours, and are not shown.
enum { BW_PALETTE_FRAMES = 24 };

typedef struct {
    const char *path;
    bw_video_format format;
    uint32_t width, height; ///< even, for an MP4
    double fps;
    uint32_t colours; ///< of a GIF
} bw_video_settings;

typedef struct bw_video bw_video;

/// By the path's extension.
bw_video_format bw_video_format_of(const char *path);

/// For a program to call once, before it starts a thread. A signal then leaves no unfinished file. The result lasts as
/// long as the process.
bw_video *bw_video_create(void);

/// Call bw_video_close even if this fails.
bool bw_video_open(bw_video *video, bw_video_settings settings, bw_error *error);
/// RGB, top row first.
bool bw_video_add(bw_video *video, const uint8_t *pixels, bw_error *error);
/// Waits for ffmpeg, and puts the video in its place.
bool bw_video_finish(bw_video *video, bw_error *error);
/// Discards a video that was not finished.
void bw_video_close(bw_video *video);
