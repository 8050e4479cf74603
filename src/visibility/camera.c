// The view frustum and the projection (Quake III: R_SetupFrustum, R_SetupProjection).
//
// Each row of a projection matrix is a plane, so the frustum's sides are sums of its rows (Gribb and Hartmann). A box
// is outside the frustum if, for any plane, even the corner farthest along that plane's normal is behind it.
#include "visibility/camera.h"

#define NEAR 4.0f

bw_camera bw_camera_of(bw_view view, float fov, float aspect)
{
    float half_width = (float)tan(fov * BW_RADIANS_PER_DEGREE / 2);
    return (bw_camera){
        .eye = view.eye,
        .axes = bw_angles_to_axes((bw_vec3){view.pitch, view.yaw, 0}),
        .half_width = half_width,
        .half_height = half_width / aspect,
        .scissor = {-1, 1, -1, 1},
        .pvs_origin = view.eye,
    };
}

bw_camera bw_camera_above(bw_bounds box, float aspect)
{
    bw_vec3 centre = bw_bounds_centre(box), size = bw_sub(box.max, box.min), eye = {centre.x, centre.y, box.max.z};
    float half_width = 0.52f * fmaxf(fmaxf(size.x, size.y * aspect), 1);
    return (bw_camera){eye,
                       {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}},
                       half_width,
                       half_width / aspect,
                       {-1, 1, -1, 1},
                       eye,
                       .orthographic = true};
}

bw_vec3 bw_camera_project(const bw_camera *camera, bw_vec3 point)
{
    bw_vec3 seen = bw_rotate_inverse(camera->axes, bw_sub(point, camera->eye));
    float scale = camera->orthographic ? 1 : fmaxf(seen.x, 1e-6f);
    return (bw_vec3){-seen.y / (scale * camera->half_width), seen.z / (scale * camera->half_height), seen.x};
}

static bw_plane through_eye(const bw_camera *camera, bw_vec3 normal)
{
    return (bw_plane){normal, bw_dot(normal, camera->eye)};
}

static bw_plane combine(bw_plane a, float a_share, bw_plane b, float b_share)
{
    return (bw_plane){bw_add_scaled(bw_scale(a.normal, a_share), b.normal, b_share),
                      a.distance * a_share + b.distance * b_share};
}

bw_projection bw_camera_projection(const bw_camera *camera, float far)
{
    bw_plane w = through_eye(camera, camera->axes.forward);
    // Depth runs from -1 on the near plane towards 1: z + w is a multiple of the distance from that plane.
    bw_plane near = {w.normal, w.distance + NEAR};
    float steepest = (far - NEAR) / far; // the most that this distance can be, over w
    if (camera->orthographic) {
        near = w;
        steepest = far;
        w = (bw_plane){.distance = -1};
    } else if (camera->clipped) {
        near = camera->clip;
        bw_vec3 normal = bw_rotate_inverse(camera->axes, near.normal);
        steepest =
            fmaxf(normal.x + fabsf(normal.y) * camera->half_width + fabsf(normal.z) * camera->half_height, 0.01f);
    }
    return (bw_projection){{
        through_eye(camera, bw_scale(camera->axes.left, -1 / camera->half_width)),
        through_eye(camera, bw_scale(camera->axes.up, 1 / camera->half_height)),
        combine(near, 2 / steepest, w, -1),
        w,
    }};
}

bw_frustum bw_camera_frustum(const bw_camera *camera)
{
    bw_projection projection = bw_camera_projection(camera, 2 * NEAR);
    bw_plane x = projection.rows[0], y = projection.rows[1], w = projection.rows[3];
    bw_ndc_rect window = camera->scissor;
    return (bw_frustum){{combine(x, 1, w, -window.left), combine(x, -1, w, window.right),
                         combine(y, 1, w, -window.bottom), combine(y, -1, w, window.top),
                         camera->clipped ? camera->clip : through_eye(camera, camera->axes.forward)}};
}

bool bw_frustum_overlaps_box(const bw_frustum *frustum, bw_bounds box)
{
    for (int i = 0; i < BW_FRUSTUM_PLANES; i++) {
        bw_vec3 normal = frustum->planes[i].normal;
        bw_vec3 inmost = bw_bounds_corner(box, (normal.x > 0) | (normal.y > 0) << 1 | (normal.z > 0) << 2);
        if (bw_plane_distance(frustum->planes[i], inmost) < 0)
            return false;
    }
    return true;
}

float bw_farthest_corner_distance(bw_bounds box, bw_vec3 from)
{
    return bw_length(bw_vec_max(bw_sub(box.max, from), bw_sub(from, box.min)));
}
