#include "game/trajectory.h"

#define LONGEST 2e9f

int64_t bw_whole_milliseconds(float milliseconds)
{
    return (int64_t)bw_clamp(milliseconds, -LONGEST, LONGEST);
}

int64_t bw_trip_duration(bw_vec3 from, bw_vec3 to, float speed)
{
    int64_t duration = bw_whole_milliseconds(bw_length(bw_sub(to, from)) * 1000 / speed);
    return duration > 0 ? duration : 1;
}

bw_course bw_trip(bw_vec3 from, bw_vec3 to, int64_t start, int64_t duration)
{
    return (bw_course){BW_COURSE_TRIP, start, duration, from,
                       bw_scale(bw_sub(to, from), (float)(1000.0 / (double)duration))};
}

bw_vec3 bw_course_at(const bw_course *course, double time)
{
    double elapsed = time - (double)course->start, duration = (double)course->duration;
    switch (course->kind) {
    case BW_COURSE_TRIP:
        return bw_add_scaled(course->base, course->change, (float)(fmax(fmin(elapsed, duration), 0) * 0.001));
    case BW_COURSE_ENDLESS:
        return bw_add_scaled(course->base, course->change, (float)(elapsed * 0.001));
    case BW_COURSE_WAVE:
        return bw_add_scaled(course->base, course->change, (float)sin((float)(elapsed / duration) * BW_PI * 2));
    default:
        return course->base;
    }
}
