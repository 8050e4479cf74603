// Mirrors and portals (Quake III: R_GetPortalOrientations). The camera is expressed in the axes of the face, and
// rebuilt in those of the far end: the same axes reflected for a mirror, or a misc_portal_camera's for a portal.
#include "scene/portals.h"

#include "base/bitset.h"
#include "scene/scene.h"

#define MAX_ENTITY_DISTANCE 64.0f
enum { SLOW_TURN = 1, FAST_TURN = 2, STEADY = 4, MAX_PORTAL_ENTITIES = 1024 };

static bw_vec3 origin_of(const bw_entity *entity)
{
    return bw_entity_vector(entity, "origin", (bw_vec3){0});
}

static const bw_entity *target_of(const bw_entities *entities, const bw_entity *entity)
{
    const char *name = bw_entity_value(entity, "target");
    uint32_t found = name ? bw_entities_find(entities, 0, "targetname", name) : BW_NONE;
    return found == BW_NONE ? NULL : &entities->items[found];
}

static void describe_camera(bw_portal_surface *portal, const bw_entities *entities, const bw_entity *camera)
{
    const bw_entity *aim = target_of(entities, camera);
    portal->camera_origin = origin_of(camera);
    portal->camera_forward = aim ? bw_normalize(bw_sub(origin_of(aim), portal->camera_origin)) : (bw_vec3){0};
    if (bw_length(portal->camera_forward) == 0)
        portal->camera_forward = bw_angles_to_axes(bw_entity_angles(camera)).forward;

    uint32_t flags = bw_entity_flags(camera);
    if (flags & STEADY || !(flags & (SLOW_TURN | FAST_TURN))) {
        portal->roll = truncf(bw_entity_number(camera, "roll", 0) / 360 * 256) * 360 / 256;
        portal->sway = flags & STEADY ? 0 : 4;
    } else {
        portal->roll_speed = flags & SLOW_TURN ? 25 : 75;
    }
}

// Each misc_portal_surface, with no face yet.
static bw_portal_surfaces read_entities(const bw_entities *entities)
{
    bw_portal_surfaces found = {0};
    for (uint32_t i = 0; i < entities->count && found.count < MAX_PORTAL_ENTITIES; i++) {
        const bw_entity *entity = &entities->items[i];
        if (strcmp(entity->class_name, "misc_portal_surface") != 0 || !bw_entity_in_play(entity))
            continue;
        const bw_entity *camera = target_of(entities, entity);
        bw_portal_surface portal = {.origin = origin_of(entity), .mirror = !bw_entity_value(entity, "target")};
        if (camera)
            describe_camera(&portal, entities, camera);
        if (camera || portal.mirror)
            BW_PUSH(found, portal);
    }
    return found;
}

static bw_plane plane_of(const bw_scene *scene, const bw_surface *surface)
{
    const bw_face *face = &scene->level->bsp.faces[surface->face];
    if (face->type != BW_FACE_POLYGON || bw_length(face->normal) == 0)
        return bw_mesh_plane(&scene->mesh, surface->part.first_index);
    return (bw_plane){face->normal,
                      bw_dot(face->normal, scene->mesh.vertices.items[surface->part.first_vertex].position)};
}

static void add_portal(bw_portal_surfaces *portals, const bw_scene *scene, bw_portal_surfaces entities,
                       uint32_t surface, float range)
{
    if (!scene->surfaces.items[surface].part.index_count)
        return;
    bw_plane plane = plane_of(scene, &scene->surfaces.items[surface]);
    for (uint32_t i = 0; i < entities.count; i++) {
        bw_portal_surface portal = entities.items[i];
        if (fabsf(bw_plane_distance(plane, portal.origin)) <= MAX_ENTITY_DISTANCE) {
            portal.surface = surface;
            portal.plane = plane;
            portal.range = range;
            BW_PUSH(*portals, portal);
            return;
        }
    }
}

bw_portal_surfaces bw_portals_find(const bw_scene *scene)
{
    bw_portal_surfaces entities = read_entities(&scene->level->entities), portals = {0};
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        const bw_batch *batch = &scene->batches.items[i];
        const bw_material *material = batch->material.key.material;
        for (uint32_t j = 0; !batch->model && material->sort == BW_SORT_PORTAL && j < batch->surface_count; j++)
            add_portal(&portals, scene, entities, batch->first_surface + j, material->portal_range);
    }
    free(entities.items);
    return portals;
}

// The part of the picture that the face may cover. Returns false if that is none.
static bool find_scissor(const bw_scene *scene, const bw_portal_surface *portal, const bw_camera *camera,
                         bw_ndc_rect *scissor)
{
    bw_mesh_part part = scene->surfaces.items[portal->surface].part;
    bw_bounds picture = bw_bounds_empty(), world = bw_bounds_empty();
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        bw_vec3 position = scene->mesh.vertices.items[part.first_vertex + i].position;
        bw_vec3 seen = bw_camera_project(camera, position);
        nearest = fminf(nearest, bw_length(bw_sub(position, camera->eye)));
        world = bw_bounds_add_point(world, position);
        picture = seen.z < 1 ? bw_bounds_expand((bw_bounds){0}, 1) : bw_bounds_add_point(picture, seen);
    }
    *scissor = (bw_ndc_rect){fmaxf(picture.min.x, -1), fminf(picture.max.x, 1), fmaxf(picture.min.y, -1),
                             fminf(picture.max.y, 1)};
    bw_frustum frustum = bw_camera_frustum(camera);
    return scissor->left < scissor->right && scissor->bottom < scissor->top &&
           bw_frustum_overlaps_box(&frustum, world) && (portal->mirror || nearest <= portal->range);
}

// Quake III's choice of a direction square to `v`. Maps set `roll` to suit it.
static bw_vec3 perpendicular(bw_vec3 v)
{
    int least = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabsf(bw_component(v, axis)) < fabsf(bw_component(v, least)))
            least = axis;
    return bw_normalize(bw_add_scaled(bw_axis_vector(least, 1), v, -bw_component(v, least)));
}

static bw_axes axes_of(bw_vec3 forward, double roll_degrees)
{
    double roll = roll_degrees * BW_RADIANS_PER_DEGREE;
    bw_vec3 start = perpendicular(forward),
            left = bw_add_scaled(bw_scale(start, (float)cos(roll)), bw_cross(forward, start), (float)sin(roll));
    return (bw_axes){forward, left, bw_cross(forward, left)};
}

static bw_camera look_through(const bw_portal_surface *portal, bw_camera camera, double time)
{
    bw_axes from = axes_of(portal->plane.normal, 0), to = from;
    bw_vec3 start = bw_add_scaled(portal->origin, from.forward, -bw_plane_distance(portal->plane, portal->origin)),
            end = start;
    if (portal->mirror) {
        to.forward = bw_scale(from.forward, -1);
    } else {
        to = axes_of(bw_scale(portal->camera_forward, -1),
                     portal->roll + portal->roll_speed * time + portal->sway * sin(3 * time));
        end = portal->camera_origin;
    }
    camera.eye = bw_add(end, bw_rotate(to, bw_rotate_inverse(from, bw_sub(camera.eye, start))));
    bw_vec3 *axes[] = {&camera.axes.forward, &camera.axes.left, &camera.axes.up};
    for (size_t i = 0; i < BW_COUNT(axes); i++)
        *axes[i] = bw_rotate(to, bw_rotate_inverse(from, *axes[i]));
    camera.pvs_origin = portal->mirror ? portal->origin : portal->camera_origin;
    camera.mirrored = portal->mirror;
    camera.clipped = true;
    camera.clip = (bw_plane){bw_scale(to.forward, -1), -bw_dot(to.forward, end)};
    return camera;
}

const bw_portal_surface *bw_portal_camera(const bw_scene *scene, const uint64_t *visible, const bw_camera *camera,
                                          double time, bw_camera *portal_camera)
{
    for (uint32_t i = 0; i < scene->portals.count; i++) {
        const bw_portal_surface *portal = &scene->portals.items[i];
        bw_ndc_rect scissor;
        if (bw_bit_test(visible, portal->surface) && bw_plane_distance(portal->plane, camera->eye) > 0 &&
            find_scissor(scene, portal, camera, &scissor)) {
            *portal_camera = look_through(portal, *camera, time);
            portal_camera->scissor = scissor;
            return portal;
        }
    }
    return NULL;
}

bw_sky_portal bw_sky_portal_find(const bw_scene *scene)
{
    const bw_level *level = scene->level;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const bw_entity *entity = &level->entities.items[i];
        if (!bw_names_hold(level->bsp.profile->classes.sky_portals, entity->class_name))
            continue;
        // `scale` and `noents` are Qfusion's.
        float fov = bw_entity_number(entity, "fov", 0), scale = bw_entity_number(entity, "scale", 0);
        return (bw_sky_portal){.entity = entity,
                               .origin = bw_entity_vector(entity, "origin", (bw_vec3){0}),
                               .fov = fov >= 1 && fov < 180 ? fov : 0,
                               .parallax = scale >= 1 ? 1 / scale : 0,
                               .no_entities = bw_entity_number(entity, "noents", 0) != 0};
    }
    return (bw_sky_portal){0};
}
