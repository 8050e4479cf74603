// Snapping in screen space. A ring of rays round the pointer finds the surfaces to try, so that a corner is found
// even from just outside its silhouette.
#include "inspect/snap.h"

#include "inspect/instances.h"

enum { RING_RAYS = 8, MAX_EDGE_SEARCH = 3 * 1024 };

typedef struct {
    const bw_scene *scene;
    const bw_frame *frame;
    bw_camera camera;
    float right, up, radius;
    bw_vec3 from, direction;
    bw_snap best;
    float best_pixels;
} snap_search;

static bool is_hidden(const snap_search *search, bw_vec3 place)
{
    const float slack = 2;
    bw_picks picks = bw_pick_at(search->scene, search->frame, place.x, place.y);
    return picks.count && bw_camera_project(&search->camera, picks.items[picks.count - 1].point).z < place.z - slack;
}

// How far from the pointer the point is, or FLT_MAX if it would not be a better answer.
static float pixels_if_better(const snap_search *search, bw_snap_kind kind, bw_vec3 point)
{
    bw_vec3 place = bw_camera_project(&search->camera, point);
    float pixels = hypotf((place.x - search->right) * (float)search->frame->width / 2,
                          (place.y - search->up) * (float)search->frame->height / 2);
    bool is_better = kind > search->best.kind || (kind == search->best.kind && pixels < search->best_pixels);
    return place.z > 0 && is_better && pixels <= search->radius * (kind == BW_SNAP_CORNER ? 1 : 0.5f) ? pixels
                                                                                                      : FLT_MAX;
}

static void consider(snap_search *search, bw_snap_kind kind, bw_vec3 point)
{
    float pixels = pixels_if_better(search, kind, point);
    if (pixels < FLT_MAX && !is_hidden(search, bw_camera_project(&search->camera, point))) {
        search->best = (bw_snap){kind, point};
        search->best_pixels = pixels;
    }
}

static bw_vec3 nearest_to_ray(const snap_search *search, bw_vec3 a, bw_vec3 b)
{
    bw_vec3 start = bw_cross(bw_sub(a, search->from), search->direction),
            along = bw_cross(bw_sub(b, a), search->direction);
    return bw_lerp(a, b, bw_clamp(-bw_dot(start, along) / fmaxf(bw_dot(along, along), 1e-6f), 0, 1));
}

// An edge that two triangles share is only a diagonal of the surface.
static bool is_outer_edge(const uint32_t *indices, uint32_t count, uint32_t a, uint32_t b)
{
    for (uint32_t i = 0; i < count; i++)
        if (indices[i] == b && indices[i % 3 == 2 ? i - 2 : i + 1] == a)
            return false;
    return true;
}

static void search_surface(snap_search *search, const bw_pick *pick)
{
    bw_vertex_transform model = bw_vertex_transform_of(search->scene, pick, search->camera.axes);
    const uint32_t *indices = search->scene->mesh.indices.items + pick->surface->part.first_index;
    uint32_t count = pick->surface->part.index_count / 3 * 3;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = indices[i], b = indices[i % 3 == 2 ? i - 2 : i + 1];
        bw_vec3 corner = bw_transform_vertex(&model, a);
        consider(search, BW_SNAP_CORNER, corner);
        bw_vec3 on_edge = nearest_to_ray(search, corner, bw_transform_vertex(&model, b));
        if (count <= MAX_EDGE_SEARCH && pixels_if_better(search, BW_SNAP_EDGE, on_edge) < FLT_MAX &&
            is_outer_edge(indices, count, a, b))
            consider(search, BW_SNAP_EDGE, on_edge);
    }
}

bw_snap bw_snap_at(const bw_scene *scene, const bw_frame *frame, float right, float up, float radius)
{
    bw_camera camera = bw_frame_camera(frame);
    bw_vec3 aside = bw_rotate(camera.axes, (bw_vec3){0, -right * camera.half_width, up * camera.half_height});
    snap_search search = {.scene = scene, .frame = frame, .camera = camera, .right = right, .up = up, .radius = radius};
    search.from = camera.orthographic ? bw_add(camera.eye, aside) : camera.eye;
    search.direction = camera.orthographic ? camera.axes.forward : bw_normalize(bw_add(camera.axes.forward, aside));

    const bw_surface *previous = NULL;
    for (int ray = 0; ray <= RING_RAYS; ray++) {
        bw_vec3 offset = bw_angles_to_axes((bw_vec3){0, 360.0f * (float)ray / RING_RAYS, 0}).forward;
        offset = bw_scale(offset, ray ? 2 * radius : 0);
        bw_picks picks =
            bw_pick_at(scene, frame, right + offset.x / (float)frame->width, up + offset.y / (float)frame->height);
        const bw_pick *pick = picks.items;
        if (!picks.count || pick->batch->sky || pick->surface == previous)
            continue;
        if (!ray)
            search.best = (bw_snap){BW_SNAP_SURFACE, pick->point};
        search_surface(&search, pick);
        previous = pick->surface;
    }
    return search.best;
}
