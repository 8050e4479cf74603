/// Vectors, planes and boxes in 32-bit floats. The order of each sum is fixed, because movement depends on the last
/// bit.
#pragma once

#include <bspwalk/types.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>

#define BW_PI 3.14159265358979323846
#define BW_RADIANS_PER_DEGREE (BW_PI / 180)

/// The points x with dot(normal, x) = distance.
typedef struct {
    bw_vec3 normal;
    float distance;
} bw_plane;

typedef struct {
    bw_vec3 corners[3];
} bw_triangle;

/// Where a rotation takes +X, +Y and +Z.
typedef struct {
    bw_vec3 forward, left, up;
} bw_axes;

static inline bw_vec3 bw_splat(float value)
{
    return (bw_vec3){value, value, value};
}

static inline bw_vec3 bw_add(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline bw_vec3 bw_sub(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline bw_vec3 bw_scale(bw_vec3 v, float factor)
{
    return (bw_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/// Component by component.
static inline bw_vec3 bw_multiply(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/// a + b * factor.
static inline bw_vec3 bw_add_scaled(bw_vec3 a, bw_vec3 b, float factor)
{
    return bw_add(a, bw_scale(b, factor));
}

static inline bw_vec3 bw_lerp(bw_vec3 a, bw_vec3 b, float fraction)
{
    return bw_add_scaled(a, bw_sub(b, a), fraction);
}

static inline float bw_dot(bw_vec3 a, bw_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline bw_vec3 bw_cross(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float bw_length(bw_vec3 v)
{
    return sqrtf(bw_dot(v, v));
}

/// A zero vector stays zero.
static inline bw_vec3 bw_normalize(bw_vec3 v)
{
    float length = bw_length(v);
    return length > 0 ? bw_scale(v, 1 / length) : v;
}

static inline float bw_component(bw_vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/// The vector that is `length` on one axis and 0 on the others.
static inline bw_vec3 bw_axis_vector(int axis, float length)
{
    return (bw_vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static inline bw_vec3 bw_up(float height)
{
    return (bw_vec3){0, 0, height};
}

static inline bw_vec3 bw_vec_min(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline bw_vec3 bw_vec_max(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline bool bw_finite(bw_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/// NaN gives `low`.
static inline float bw_clamp(float value, float low, float high)
{
    return value > low ? (value < high ? value : high) : low;
}

static inline float bw_plane_distance(bw_plane plane, bw_vec3 point)
{
    return bw_dot(plane.normal, point) - plane.distance;
}

static inline bw_bounds bw_bounds_empty(void)
{
    return (bw_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static inline bw_bounds bw_bounds_union(bw_bounds a, bw_bounds b)
{
    return (bw_bounds){bw_vec_min(a.min, b.min), bw_vec_max(a.max, b.max)};
}

static inline bw_bounds bw_bounds_add_point(bw_bounds bounds, bw_vec3 point)
{
    return bw_bounds_union(bounds, (bw_bounds){point, point});
}

static inline bw_bounds bw_bounds_expand(bw_bounds bounds, float margin)
{
    bw_vec3 step = {margin, margin, margin};
    return (bw_bounds){bw_sub(bounds.min, step), bw_add(bounds.max, step)};
}

static inline bw_bounds bw_bounds_translate(bw_bounds bounds, bw_vec3 offset)
{
    return (bw_bounds){bw_add(bounds.min, offset), bw_add(bounds.max, offset)};
}

static inline bw_vec3 bw_bounds_centre(bw_bounds bounds)
{
    return bw_scale(bw_add(bounds.min, bounds.max), 0.5f);
}

static inline bool bw_bounds_overlap(bw_bounds a, bw_bounds b)
{
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x && b.min.y <= a.max.y &&
           b.min.z <= a.max.z;
}

static inline bool bw_bounds_contain(bw_bounds outer, bw_bounds inner)
{
    return bw_bounds_overlap(outer, (bw_bounds){inner.max, inner.min});
}

/// Bits 0, 1 and 2 of `corner` choose the high end of X, Y and Z.
static inline bw_vec3 bw_bounds_corner(bw_bounds bounds, int corner)
{
    return (bw_vec3){corner & 1 ? bounds.max.x : bounds.min.x, corner & 2 ? bounds.max.y : bounds.min.y,
                     corner & 4 ? bounds.max.z : bounds.min.z};
}

static inline bw_vec3 bw_rotate(bw_axes axes, bw_vec3 v)
{
    return bw_add_scaled(bw_add_scaled(bw_scale(axes.forward, v.x), axes.left, v.y), axes.up, v.z);
}

static inline bw_vec3 bw_rotate_inverse(bw_axes axes, bw_vec3 v)
{
    return (bw_vec3){bw_dot(v, axes.forward), bw_dot(v, axes.left), bw_dot(v, axes.up)};
}

/// `angles` holds pitch (positive looks down), yaw and roll, in degrees.
bw_axes bw_angles_to_axes(bw_vec3 angles);

/// The pitch and yaw that look along `direction`, with no roll.
bw_vec3 bw_direction_to_angles(bw_vec3 direction);
