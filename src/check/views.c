// Finds a viewpoint for a fault, so that it is in the middle of the picture with nothing in the way.
//
// Rays are traced outwards from the target in 27 directions, and each end point is scored as an eye position. If the
// target is buried, the rays start further and further out.
#include "bsp/locate.h"
#include "check/run.h"
#include "collision/collision.h"

#define ENTITY_DISTANCE 128.0f
#define WALL_GAP 10.0f
#define DEEPEST_FACE 96.0f // from further off, a view would be of some other room
#define GOOD_ENOUGH 1.5f
enum { DIRECTIONS = 27, FACES_TRIED = 16, FACES_MEASURED = 4096, INDICES_MEASURED = 384 };

/// How far from a target the way may be blocked. Each is tried only if those before it fail.
static const float depths[] = {0, 8, 24, 48, 96, 192, 384, 768};

/// Something to look at.
typedef struct {
    bw_vec3 point;
    bw_vec3 normal; ///< zero if it can be seen from any side
    float distance; ///< from which it looks best
} view_target;

typedef struct {
    float score; ///< 0 for none yet, and at most 2
    bw_vec3 eye, aim;
} viewpoint;

bw_vec3 bw_entity_centre(const bw_bsp *bsp, const bw_entity *entity)
{
    bw_vec3 origin = bw_entity_vector(entity, "origin", (bw_vec3){0});
    return entity->model == BW_NONE ? origin : bw_add(origin, bw_bounds_centre(bsp->models[entity->model].bounds));
}

static bw_hit trace(const bw_check_run *run, float half_size, bw_vec3 from, bw_vec3 to)
{
    bw_obstacles solids = {.world = run->level->collision,
                           .placements = run->defs.placements.items,
                           .placement_count = run->defs.placements.count,
                           .mask = BW_CONTENTS_SOLID};
    bw_vec3 corner = {half_size, half_size, half_size};
    return bw_trace_obstacles(&solids, (bw_shape){.box = {bw_scale(corner, -1), corner}}, from, to);
}

bool bw_has_room_for_eye(const bw_check_run *run, bw_vec3 eye)
{
    const bw_bsp *bsp = &run->level->bsp;
    return bsp->leaves[bw_leaf_at(bsp, eye)].cluster >= 0 && !trace(run, 5, eye, eye).start_solid;
}

// Adding zero turns -0 into 0.
bw_vec3 bw_whole_units(bw_vec3 point)
{
    return (bw_vec3){roundf(point.x) + 0.0f, roundf(point.y) + 0.0f, roundf(point.z) + 0.0f};
}

// Backs away from `start`. Far, face on, nearly level, out of liquids and within the world's bounds is best.
static void try_direction(const bw_check_run *run, view_target target, bw_vec3 start, bw_vec3 direction,
                          viewpoint *best)
{
    bool has_front = bw_length(target.normal) > 0;
    float facing = has_front ? bw_dot(direction, target.normal) : 1, level = 1 - fabsf(direction.z - 0.2f) / 1.2f;
    float max_score = 1 + (facing + level) / 2;
    if (facing < 0.3f || max_score <= best->score)
        return;
    bw_hit hit = trace(run, 0, start, bw_add_scaled(start, direction, target.distance + WALL_GAP));
    float reach = hit.fraction * (target.distance + WALL_GAP) - WALL_GAP;
    bw_vec3 eye = bw_whole_units(bw_add_scaled(start, direction, reach));
    bool is_wet = bw_point_contents(run->level->collision, eye) & (BW_MASK_LIQUID | BW_CONTENTS_FOG);
    bool is_inside = bw_bounds_overlap(run->level->bsp.models[0].bounds, (bw_bounds){eye, eye});
    float score = max_score * reach / target.distance * (is_wet ? 0.5f : 1) * (is_inside ? 1 : 0.1f);
    if (!hit.start_solid && score > best->score && bw_has_room_for_eye(run, eye) &&
        trace(run, 0, eye, start).fraction == 1)
        *best = (viewpoint){score, eye, target.point};
}

static void try_directions(const bw_check_run *run, view_target target, float depth, viewpoint *best)
{
    bw_vec3 front = bw_add(target.point, target.normal);
    for (int i = 0; i < DIRECTIONS; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        bw_vec3 direction = x || y || z ? bw_normalize((bw_vec3){(float)x, (float)y, 0.7f * (float)z}) : target.normal;
        if (bw_length(direction) > 0)
            try_direction(run, target, bw_add_scaled(front, direction, depth), direction, best);
    }
}

static void look_at_entity(const bw_check_run *run, const bw_entity *entity, viewpoint *best)
{
    const bw_bsp *bsp = &run->level->bsp;
    view_target target = {.point = bw_entity_centre(bsp, entity), .distance = ENTITY_DISTANCE};
    if (entity->model != BW_NONE) {
        bw_bounds bounds = bsp->models[entity->model].bounds;
        target.distance += fminf(bw_length(bw_sub(bounds.max, bounds.min)) / 2, 256);
    }
    for (size_t i = 0; i < BW_COUNT(depths) && best->score < 0.5f; i++)
        try_directions(run, target, depths[i], best);
}

typedef struct {
    const bw_face *face;
    bw_vec3 point, normal;
    float area;
} face_sample;

// The middle of the patch's first 3 x 3 Bezier piece. Control points do not lie on the surface.
static face_sample sample_patch(const bw_bsp *bsp, const bw_face *face)
{
    static const float weights[] = {0.25f, 0.5f, 0.25f}, slopes[] = {-1, 0, 1};
    bw_vec3 point = {0}, across = {0}, down = {0};
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            bw_vec3 control = bsp->vertices[face->first_vertex + row * face->patch_width + column].position;
            point = bw_add_scaled(point, control, weights[row] * weights[column]);
            across = bw_add_scaled(across, control, weights[row] * slopes[column]);
            down = bw_add_scaled(down, control, slopes[row] * weights[column]);
        }
    }
    bw_vec3 normal = bw_cross(across, down);
    return (face_sample){face, point, bw_normalize(normal), bw_length(normal)};
}

// The middle of its largest triangle.
static face_sample sample_face(const bw_bsp *bsp, const bw_face *face)
{
    if (face->type == BW_FACE_PATCH)
        return sample_patch(bsp, face);
    face_sample sample = {.face = face};
    const bw_vertex *vertices = bsp->vertices + face->first_vertex;
    for (uint32_t i = 0; i + 2 < BW_MIN(face->index_count, INDICES_MEASURED); i += 3) {
        const uint32_t *corners = bsp->indices + face->first_index + i;
        bw_vec3 a = vertices[corners[0]].position, b = vertices[corners[1]].position, c = vertices[corners[2]].position;
        bw_vec3 normal = bw_cross(bw_sub(c, a), bw_sub(b, a));
        if (bw_length(normal) / 2 > sample.area)
            sample = (face_sample){face, bw_scale(bw_add(a, bw_add(b, c)), 1 / 3.0f), bw_normalize(normal),
                                   bw_length(normal) / 2};
    }
    if (face->type == BW_FACE_FOLIAGE && face->patch_width)
        sample.point = bw_add(sample.point, vertices[face->patch_height].position);
    return sample;
}

// Moves a sample to where its model stands. False if the face is in no model that is shown.
static bool transform_sample(const bw_check_run *run, face_sample *sample)
{
    const bw_bsp *bsp = &run->level->bsp;
    uint32_t number = (uint32_t)(sample->face - bsp->faces);
    for (uint32_t i = 0; i < run->defs.placements.count; i++) {
        const bw_placement *placement = &run->defs.placements.items[i];
        const bw_model *model = &bsp->models[placement->model];
        if (number - model->first_face < model->face_count) {
            bw_axes axes = bw_angles_to_axes(placement->angles);
            sample->point = bw_add(placement->origin, bw_rotate(axes, sample->point));
            sample->normal = bw_rotate(axes, sample->normal);
            return true;
        }
    }
    return number - bsp->models[0].first_face < bsp->models[0].face_count;
}

static void look_at_sample(const bw_check_run *run, face_sample sample, float depth, viewpoint *best)
{
    if (sample.area > 0 && isfinite(sample.area) && transform_sample(run, &sample))
        try_directions(run, (view_target){sample.point, sample.normal, bw_clamp(2 * sqrtf(sample.area), 48, 256)},
                       depth, best);
}

static int compare_samples(const void *first, const void *second)
{
    const face_sample *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : (a->face > b->face) - (a->face < b->face);
}

// The largest faces come first, and then a sample of the rest, since large ones often face a wall.
static bw_view_result look_at_faces(const bw_check_run *run, bw_site site, viewpoint *best)
{
    const bw_bsp *bsp = &run->level->bsp;
    BW_ARRAY(face_sample) samples = {0};
    if (site.face)
        BW_PUSH(samples, sample_face(bsp, site.face));
    const bw_face *end = site.material ? bsp->faces + bsp->face_count : bsp->faces;
    for (const bw_face *face = bsp->faces; face < end && samples.count < FACES_MEASURED; face++)
        if (run->checker->shader_materials[face->shader] == site.material && bw_face_is_drawn(bsp, face))
            BW_PUSH(samples, sample_face(bsp, face));
    bw_sort(samples.items, samples.count, sizeof *samples.items, compare_samples);
    size_t tried = 0;
    for (; depths[tried] <= DEEPEST_FACE && best->score == 0; tried++)
        for (uint32_t i = 0; i < samples.count && best->score < GOOD_ENOUGH;
             i += i < FACES_TRIED ? 1 : samples.count / FACES_TRIED + 1)
            look_at_sample(run, samples.items[i], depths[tried], best);
    free(samples.items);
    return tried > 1 ? BW_VIEW_COVERED : BW_VIEW_CLEAR;
}

bw_view bw_view_towards(bw_vec3 eye, bw_vec3 aim)
{
    bw_vec3 angles = bw_whole_units(bw_direction_to_angles(bw_sub(aim, eye)));
    return (bw_view){bw_add(eye, (bw_vec3){0}), angles.x, angles.y, 0};
}

bw_view_result bw_view_of_site(const bw_check_run *run, bw_site site, bw_view *view)
{
    if (site.view) {
        *view = *site.view;
        return BW_VIEW_CLEAR;
    }
    viewpoint best = {0};
    bw_view_result kind = BW_VIEW_CLEAR;
    if (site.entity)
        look_at_entity(run, site.entity, &best);
    else
        kind = look_at_faces(run, site, &best);
    *view = bw_view_towards(best.eye, best.aim);
    return best.score > 0 ? kind : BW_VIEW_NONE;
}

bw_view bw_view_of_leak(const bw_level *level)
{
    const bw_vec3 *points = level->leak.points;
    uint32_t farthest = level->leak.count - 1;
    while (farthest > 1 &&
           bw_trace(level->collision, (bw_shape){0}, points[0], points[farthest], BW_CONTENTS_SOLID).fraction < 1)
        farthest--;
    // From the entity itself the line would be a dot, and its model would be in the way.
    bw_axes way = bw_angles_to_axes(bw_direction_to_angles(bw_sub(points[farthest], points[0])));
    bw_vec3 behind = bw_add(points[0], bw_rotate(way, (bw_vec3){-ENTITY_DISTANCE, 0, ENTITY_DISTANCE / 3}));
    bw_vec3 eye = bw_trace(level->collision, (bw_shape){.radius = WALL_GAP}, points[0], behind, BW_CONTENTS_SOLID).end;
    return bw_view_towards(bw_whole_units(eye), bw_lerp(points[0], points[farthest], 0.5f));
}

bw_view bw_view_of_entity(const bw_level *level, const bw_entity *entity)
{
    bw_check_run run = {.level = level, .defs = bw_game_defs_create(&level->bsp, &level->entities, true)};
    bw_vec3 centre = bw_entity_centre(&level->bsp, entity);
    viewpoint best = {0, bw_add(centre, (bw_vec3){-ENTITY_DISTANCE, 0, 0}), centre};
    look_at_entity(&run, entity, &best);
    bw_game_defs_free(&run.defs);
    return bw_view_towards(best.eye, best.aim);
}
