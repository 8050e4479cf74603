#include "base/vec.h"

typedef struct {
    float sine, cosine;
} sin_cos;

// Quake III (AngleVectors) rounds the angle to a float, and takes its sine in doubles.
static sin_cos sin_cos_of(float degrees)
{
    if (degrees == 0)
        return (sin_cos){degrees, 1};
    double radians = (float)(degrees * BW_RADIANS_PER_DEGREE);
    return (sin_cos){(float)sin(radians), (float)cos(radians)};
}

bw_axes bw_angles_to_axes(bw_vec3 angles)
{
    sin_cos pitch = sin_cos_of(angles.x), yaw = sin_cos_of(angles.y), roll = sin_cos_of(angles.z);
    bw_vec3 heading = {yaw.cosine, yaw.sine, 0}, side = {-yaw.sine, yaw.cosine, 0};
    bw_axes axes = {
        .forward = bw_scale(heading, pitch.cosine),
        .left = bw_add_scaled(bw_scale(heading, roll.sine * pitch.sine), side, roll.cosine),
        .up = bw_add_scaled(bw_scale(heading, roll.cosine * pitch.sine), side, -roll.sine),
    };
    axes.forward.z = -pitch.sine;
    axes.left.z = roll.sine * pitch.cosine;
    axes.up.z = roll.cosine * pitch.cosine;
    return axes;
}

bw_vec3 bw_direction_to_angles(bw_vec3 direction)
{
    double x = direction.x, y = direction.y, z = direction.z;
    return (bw_vec3){(float)(atan2(-z, hypot(x, y)) / BW_RADIANS_PER_DEGREE),
                     (float)(atan2(y, x) / BW_RADIANS_PER_DEGREE), 0};
}
