/// A level made ready to draw, with no OpenGL: one mesh, its batches and passes, and images that decode on workers.
#pragma once

#include "level/level.h"
#include "scene/frame.h"

typedef struct bw_scene bw_scene;

/// `level` needs its materials, and must outlive the scene. Any thread may call this, as while a window opens.
/// NULL on failure.
bw_scene *bw_scene_create(bw_level *level, bool with_entities, bw_error *error);
void bw_scene_destroy(bw_scene *scene);

/// Starts decoding the images that a frame will need.
void bw_scene_request_images(bw_scene *scene, const bw_frame *frame);

/// Starts decoding every image that no frame has asked for yet.
void bw_scene_request_all_images(bw_scene *scene);
