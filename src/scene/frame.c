#include "scene/frame.h"

#include <stddef.h>

const char *const bw_mode_names[] = {"lit",      "lightmap", "fullbright", "flat", "normals",
                                     "clusters", "overdraw", "painter",    NULL};
const char *const bw_wireframe_names[] = {"off", "overlay", "through", NULL};
const char *const bw_occlusion_names[] = {"auto", "on", "off", NULL};
const char *const bw_program_choice_names[] = {"specialised", "general", "gradual", NULL};

bw_camera bw_frame_camera(const bw_frame *frame)
{
    float aspect = (float)frame->width / (float)frame->height;
    return frame->overview ? bw_camera_above(*frame->overview, aspect) : bw_camera_of(frame->view, frame->fov, aspect);
}
