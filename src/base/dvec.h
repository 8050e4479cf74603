/// Vectors and planes in doubles, for geometry that is clipped so often that floats would drift.
#pragma once

#include "base/vec.h"

typedef struct {
    double x, y, z;
} bw_dvec3;

typedef struct {
    bw_dvec3 normal;
    double distance;
} bw_dplane;

static inline bw_dvec3 bw_to_dvec3(bw_vec3 v)
{
    return (bw_dvec3){v.x, v.y, v.z};
}

static inline bw_vec3 bw_to_vec3(bw_dvec3 v)
{
    return (bw_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline bw_dvec3 bw_dadd(bw_dvec3 a, bw_dvec3 b)
{
    return (bw_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline bw_dvec3 bw_dsub(bw_dvec3 a, bw_dvec3 b)
{
    return (bw_dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline bw_dvec3 bw_dscale(bw_dvec3 v, double factor)
{
    return (bw_dvec3){v.x * factor, v.y * factor, v.z * factor};
}

/// a + b * factor.
static inline bw_dvec3 bw_dadd_scaled(bw_dvec3 a, bw_dvec3 b, double factor)
{
    return bw_dadd(a, bw_dscale(b, factor));
}

static inline bw_dvec3 bw_dlerp(bw_dvec3 a, bw_dvec3 b, double fraction)
{
    return bw_dadd_scaled(a, bw_dsub(b, a), fraction);
}

static inline double bw_ddot(bw_dvec3 a, bw_dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline bw_dvec3 bw_dcross(bw_dvec3 a, bw_dvec3 b)
{
    return (bw_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double bw_dlength(bw_dvec3 v)
{
    return sqrt(bw_ddot(v, v));
}

/// A zero vector stays zero.
static inline bw_dvec3 bw_dnormalize(bw_dvec3 v)
{
    double length = bw_dlength(v);
    return length > 0 ? bw_dscale(v, 1 / length) : v;
}

static inline double bw_dcomponent(bw_dvec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline double bw_dplane_distance(bw_dplane plane, bw_dvec3 point)
{
    return bw_ddot(plane.normal, point) - plane.distance;
}

static inline bw_dplane bw_dplane_flipped(bw_dplane plane)
{
    return (bw_dplane){bw_dscale(plane.normal, -1), -plane.distance};
}
