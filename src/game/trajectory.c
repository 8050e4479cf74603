#include "game/trajectory.h"

#define LONGEST 2e9f

int64_t bw_whole_milliseconds(float milliseconds)
{
    return (int64_t)bw_clamp(milliseconds, -LONGEST, LONGEST);
}

int64_t bw_move_duration(bw_vec3 from, bw_vec3 to, float speed)
{
    int64_t duration = bw_whole_milliseconds(bw_length(bw_sub(to, from)) * 1000 / speed);
    return duration > 0 ? duration : 1;
}

bw_trajectory bw_linear_move(bw_vec3 from, bw_vec3 to, int64_t start, int64_t duration)
{
    return (bw_trajectory){BW_TRAJECTORY_LINEAR_STOP, start, duration, from,
                           bw_scale(bw_sub(to, from), (float)(1000.0 / (double)duration))};
}

bw_vec3 bw_trajectory_at(const bw_trajectory *trajectory, double time)
{
    double elapsed = time - (double)trajectory->start, duration = (double)trajectory->duration;
    switch (trajectory->kind) {
    case BW_TRAJECTORY_LINEAR_STOP:
        return bw_add_scaled(trajectory->base, trajectory->delta, (float)(fmax(fmin(elapsed, duration), 0) * 0.001));
    case BW_TRAJECTORY_LINEAR:
        return bw_add_scaled(trajectory->base, trajectory->delta, (float)(elapsed * 0.001));
    case BW_TRAJECTORY_SINE:
        return bw_add_scaled(trajectory->base, trajectory->delta, (float)sin((float)(elapsed / duration) * BW_PI * 2));
    default:
        return trajectory->base;
    }
}
