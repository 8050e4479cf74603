/// A camera position, as `x y z pitch yaw [time]` writes it.
#pragma once

#include <bspwalk/types.h>

typedef struct {
    bw_vec3 eye;
    float pitch, yaw; ///< degrees; positive pitch looks down
    double time;      ///< seconds of animation
} bw_view;
