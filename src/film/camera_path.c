// Monotone cubic Hermite interpolation. Each of a view's five numbers is a cubic in time from one key to the next. Its
// slope at a key is a weighted harmonic mean of the rates before and after, or 0 where it turns back. So speed never
// jumps, and no number overshoots: the eye keeps within the box of two keys, and rests between two that are alike.
#include "film/camera_path.h"

#include "base/vec.h"

enum { X, Y, Z, PITCH, YAW, CHANNELS };
enum { UNITS_PER_SECOND = 160, DEGREES_PER_SECOND = 45 };

/// From this key to the next. Yaw turns the shorter way.
static double change(const bw_view *key, int channel)
{
    if (channel == YAW)
        return remainder((double)key[1].yaw - key->yaw, 360);
    return channel == PITCH ? (double)key[1].pitch - key->pitch
                            : (double)bw_component(key[1].eye, channel) - bw_component(key->eye, channel);
}

/// At the ends and at a cut there is a rate on one side only.
static double slope(const bw_view *keys, uint32_t count, uint32_t key, int channel)
{
    double before = key ? keys[key].time - keys[key - 1].time : 0;
    double after = key + 1 < count ? keys[key + 1].time - keys[key].time : 0;
    double in = before > 0 ? change(&keys[key - 1], channel) / before : 0;
    double out = after > 0 ? change(&keys[key], channel) / after : 0;
    if (before <= 0 || after <= 0)
        return in + out;
    return in * out > 0 ? 3 * (before + after) / ((before + 2 * after) / in + (2 * before + after) / out) : 0;
}

bw_view bw_camera_path_at(const bw_view *keys, uint32_t count, double time)
{
    uint32_t key = 0;
    for (uint32_t later = count; key + 1 < later;) {
        uint32_t middle = key + (later - key) / 2;
        if (keys[middle].time <= time)
            key = middle;
        else
            later = middle;
    }
    bw_view view = keys[key];
    view.time = time;
    if (key + 1 == count || time <= keys[key].time)
        return view;
    double span = keys[key + 1].time - keys[key].time, t = (time - keys[key].time) / span;
    float *numbers[CHANNELS] = {&view.eye.x, &view.eye.y, &view.eye.z, &view.pitch, &view.yaw};
    for (int channel = 0; channel < CHANNELS; channel++) {
        double bend = (1 - t) * slope(keys, count, key, channel) - t * slope(keys, count, key + 1, channel);
        *numbers[channel] += (float)(t * t * (3 - 2 * t) * change(&keys[key], channel) + t * (1 - t) * span * bend);
    }
    return view;
}

/// From this key to the next. A repeated key is a rest of one second.
static double default_seconds(const bw_view *key)
{
    double moving = bw_length(bw_sub(key[1].eye, key->eye)) / UNITS_PER_SECOND;
    double turning = hypot(change(key, PITCH), change(key, YAW)) / DEGREES_PER_SECOND;
    return moving + turning > 0 ? hypot(moving, turning) : 1;
}

bool bw_camera_path_schedule(bw_view *keys, uint32_t count, double end, bw_error *error)
{
    if (keys[0].time < 0)
        return bw_fail(error, BW_CORRUPT, "view 1 is reached at %g s, before the film starts", keys[0].time);
    for (uint32_t from = 0, to = 0; from + 1 < count; from = to) {
        double unscaled = 0, start = keys[from].time;
        do
            unscaled += default_seconds(&keys[to++]);
        while (to + 1 < count && keys[to].time == 0);
        if (keys[to].time == 0)
            keys[to].time = end > start ? end : start + unscaled;
        if (keys[to].time < start)
            return bw_fail(error, BW_CORRUPT, "view %u is reached at %g s, before view %u at %g s", to + 1,
                           keys[to].time, from + 1, start);
        double pace = (keys[to].time - start) / unscaled;
        for (uint32_t i = from + 1; i < to; i++)
            keys[i].time = fmin(keys[i - 1].time + pace * default_seconds(&keys[i - 1]), keys[to].time);
    }
    return true;
}
