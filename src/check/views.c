// Finds where to look from, so that a fault is in the middle of the picture with nothing in the way.
#include "bsp/locate.h"
#include "check/run.h"
#include "collision/collision.h"

#define ENTITY_DISTANCE 128.0f
#define WALL_GAP 10.0f
#define DEEPEST_FACE 96.0f // from further off, a view would be of some other room
#define GOOD_ENOUGH 1.5f
enum { DIRECTIONS = 27, FACES_TRIED = 16, FACES_MEASURED = 4096, INDICES_MEASURED = 384 };

/// How far from a mark the way may be blocked. Each is tried only if those before it fail.
static const float depths[] = {0, 8, 24, 48, 96, 192, 384, 768};

/// Something to look at.
typedef struct {
    bw_vec3 point;
    bw_vec3 normal; ///< zero if it can be seen from any side
    float distance; ///< from which it looks best
} mark;

typedef struct {
    float score; ///< 0 for none yet, and at most 2
    bw_vec3 eye, aim;
} sighting;

bw_vec3 bw_entity_middle(const bw_bsp *bsp, const bw_entity *entity)
{
    bw_vec3 origin = bw_entity_vector(entity, "origin", (bw_vec3){0});
    return entity->model == BW_NONE ? origin : bw_add(origin, bw_bounds_centre(bsp->models[entity->model].bounds));
}

static bw_hit trace(const bw_inquiry *inquiry, float half_size, bw_vec3 from, bw_vec3 to)
{
    bw_obstacles solids = {inquiry->level->collision, inquiry->cast.placements.items, inquiry->cast.placements.count,
                           BW_CONTENTS_SOLID};
    bw_vec3 corner = {half_size, half_size, half_size};
    return bw_trace_obstacles(&solids, (bw_shape){.box = {bw_scale(corner, -1), corner}}, from, to);
}

// With room for the near plane.
static bool is_open(const bw_inquiry *inquiry, bw_vec3 eye)
{
    const bw_bsp *bsp = &inquiry->level->bsp;
    return bsp->leaves[bw_leaf_at(bsp, eye)].cluster >= 0 && !trace(inquiry, 5, eye, eye).start_solid;
}

static bw_vec3 rounded(bw_vec3 point)
{
    return (bw_vec3){roundf(point.x), roundf(point.y), roundf(point.z)};
}

// Backs away from `start`. Far, square on, nearly level, dry and within the world's bounds is best.
static void try_direction(const bw_inquiry *inquiry, mark target, bw_vec3 start, bw_vec3 direction, sighting *best)
{
    bool has_front = bw_length(target.normal) > 0;
    float facing = has_front ? bw_dot(direction, target.normal) : 1, level = 1 - fabsf(direction.z - 0.2f) / 1.2f;
    float merit = 1 + (facing + level) / 2;
    if (facing < 0.3f || merit <= best->score)
        return;
    bw_hit hit = trace(inquiry, 0, start, bw_add_scaled(start, direction, target.distance + WALL_GAP));
    float reach = hit.fraction * (target.distance + WALL_GAP) - WALL_GAP;
    bw_vec3 eye = rounded(bw_add_scaled(start, direction, reach));
    bool is_wet = bw_point_contents(inquiry->level->collision, eye) & (BW_MASK_LIQUID | BW_CONTENTS_FOG);
    bool is_inside = bw_bounds_overlap(inquiry->level->bsp.models[0].bounds, (bw_bounds){eye, eye});
    float score = merit * reach / target.distance * (is_wet ? 0.5f : 1) * (is_inside ? 1 : 0.1f);
    if (!hit.start_solid && score > best->score && is_open(inquiry, eye) && trace(inquiry, 0, eye, start).fraction == 1)
        *best = (sighting){score, eye, target.point};
}

static void look_around(const bw_inquiry *inquiry, mark target, float depth, sighting *best)
{
    bw_vec3 front = bw_add(target.point, target.normal);
    for (int i = 0; i < DIRECTIONS; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        bw_vec3 direction = x || y || z ? bw_normalize((bw_vec3){(float)x, (float)y, 0.7f * (float)z}) : target.normal;
        if (bw_length(direction) > 0)
            try_direction(inquiry, target, bw_add_scaled(front, direction, depth), direction, best);
    }
}

static void look_at_entity(const bw_inquiry *inquiry, const bw_entity *entity, sighting *best)
{
    const bw_bsp *bsp = &inquiry->level->bsp;
    mark target = {.point = bw_entity_middle(bsp, entity), .distance = ENTITY_DISTANCE};
    if (entity->model != BW_NONE) {
        bw_bounds bounds = bsp->models[entity->model].bounds;
        target.distance += fminf(bw_length(bw_sub(bounds.max, bounds.min)) / 2, 256);
    }
    for (size_t i = 0; i < BW_COUNT(depths) && best->score < 0.5f; i++)
        look_around(inquiry, target, depths[i], best);
}

typedef struct {
    const bw_face *face;
    bw_vec3 point, normal;
    float area;
} face_spot;

// The middle of the patch's first piece, which lies on the surface as control points do not.
static face_spot spot_on_patch(const bw_bsp *bsp, const bw_face *face)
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
    return (face_spot){face, point, bw_normalize(normal), bw_length(normal)};
}

// The middle of its largest triangle.
static face_spot spot_on(const bw_bsp *bsp, const bw_face *face)
{
    if (face->type == BW_FACE_PATCH)
        return spot_on_patch(bsp, face);
    face_spot spot = {.face = face};
    const bw_vertex *vertices = bsp->vertices + face->first_vertex;
    for (uint32_t i = 0; i + 2 < BW_MIN(face->index_count, INDICES_MEASURED); i += 3) {
        const uint32_t *corners = bsp->indices + face->first_index + i;
        bw_vec3 a = vertices[corners[0]].position, b = vertices[corners[1]].position, c = vertices[corners[2]].position;
        bw_vec3 normal = bw_cross(bw_sub(c, a), bw_sub(b, a));
        if (bw_length(normal) / 2 > spot.area)
            spot = (face_spot){face, bw_scale(bw_add(a, bw_add(b, c)), 1 / 3.0f), bw_normalize(normal),
                               bw_length(normal) / 2};
    }
    return spot;
}

// Moves a spot to where its model stands. False if the face is in no model that is shown.
static bool place_spot(const bw_inquiry *inquiry, face_spot *spot)
{
    const bw_bsp *bsp = &inquiry->level->bsp;
    uint32_t number = (uint32_t)(spot->face - bsp->faces);
    for (uint32_t i = 0; i < inquiry->cast.placements.count; i++) {
        const bw_placement *placement = &inquiry->cast.placements.items[i];
        const bw_model *model = &bsp->models[placement->model];
        if (number - model->first_face < model->face_count) {
            bw_axes axes = bw_angles_to_axes(placement->angles);
            spot->point = bw_add(placement->origin, bw_rotate(axes, spot->point));
            spot->normal = bw_rotate(axes, spot->normal);
            return true;
        }
    }
    return number - bsp->models[0].first_face < bsp->models[0].face_count;
}

static void look_at_spot(const bw_inquiry *inquiry, face_spot spot, float depth, sighting *best)
{
    if (spot.area > 0 && isfinite(spot.area) && place_spot(inquiry, &spot))
        look_around(inquiry, (mark){spot.point, spot.normal, bw_clamp(2 * sqrtf(spot.area), 48, 256)}, depth, best);
}

static int compare_spots(const void *first, const void *second)
{
    const face_spot *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : (a->face > b->face) - (a->face < b->face);
}

// The largest faces come first, and then a sample of the rest, since large ones often face a wall.
static bw_visibility look_at_faces(const bw_inquiry *inquiry, bw_site site, sighting *best)
{
    const bw_bsp *bsp = &inquiry->level->bsp;
    BW_ARRAY(face_spot) spots = {0};
    if (site.face)
        BW_PUSH(spots, spot_on(bsp, site.face));
    const bw_face *end = site.material ? bsp->faces + bsp->face_count : bsp->faces;
    for (const bw_face *face = bsp->faces; face < end && spots.count < FACES_MEASURED; face++)
        if (inquiry->checker->shader_materials[face->shader] == site.material && bw_face_is_drawn(bsp, face))
            BW_PUSH(spots, spot_on(bsp, face));
    bw_sort(spots.items, spots.count, sizeof *spots.items, compare_spots);
    size_t tried = 0;
    for (; depths[tried] <= DEEPEST_FACE && best->score == 0; tried++)
        for (uint32_t i = 0; i < spots.count && best->score < GOOD_ENOUGH;
             i += i < FACES_TRIED ? 1 : spots.count / FACES_TRIED + 1)
            look_at_spot(inquiry, spots.items[i], depths[tried], best);
    free(spots.items);
    return tried > 1 ? BW_SEEN_COVERED : BW_SEEN;
}

static bw_view view_towards(bw_vec3 eye, bw_vec3 aim)
{
    bw_vec3 angles = rounded(bw_direction_to_angles(bw_sub(aim, eye)));
    // Adding zero turns -0 into 0.
    return (bw_view){bw_add(eye, (bw_vec3){0}), angles.x + 0.0f, angles.y + 0.0f, 0};
}

bw_visibility bw_view_of_site(const bw_inquiry *inquiry, bw_site site, bw_view *view)
{
    sighting best = {0};
    bw_visibility kind = BW_SEEN;
    if (site.entity)
        look_at_entity(inquiry, site.entity, &best);
    else
        kind = look_at_faces(inquiry, site, &best);
    *view = view_towards(best.eye, best.aim);
    return best.score > 0 ? kind : BW_UNSEEN;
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
    return view_towards(rounded(eye), bw_lerp(points[0], points[farthest], 0.5f));
}
