#pragma once

#include "scene/scene.h"

/// A view from open space, square on to a large face with the material, or of a model that has it. The level needs its
/// collision. False if the frame could draw no such face.
bool bw_view_of_material(const bw_scene *scene, const bw_frame *frame, const bw_material *material, bw_view *view);
