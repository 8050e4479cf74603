#include "draw/overview.h"

#include "game/items.h"
#include "game/spawn.h"

#define HEADROOM 64.0f
#define SURROUNDINGS 256.0f
#define LOWEST_WALL 20.0f
#define WALL_COLOUR 0xffffffc8U
#define LEDGE_COLOUR 0xdce6f064U

// Of the spawn points and items that lie within `limit`.
static bw_bounds played_bounds(const bw_level *level, bw_bounds limit)
{
    bw_bounds played = bw_bounds_empty();
    bw_spawns spawns = bw_find_spawns(&level->bsp, &level->entities);
    for (uint32_t i = 0; i < spawns.count; i++)
        if (!i || bw_bounds_overlap(limit, (bw_bounds){spawns.items[i].origin, spawns.items[i].origin}))
            played = bw_bounds_add_point(played, spawns.items[i].origin);
    free(spawns.items);
    for (uint32_t i = 0; i < level->entities.count; i++) {
        bw_vec3 origin = bw_entity_vector(&level->entities.items[i], "origin", played.min);
        if (bw_item_kind_of(&level->entities.items[i]) != BW_NOT_AN_ITEM &&
            bw_bounds_overlap(limit, (bw_bounds){origin, origin}))
            played = bw_bounds_add_point(played, origin);
    }
    return played;
}

static bool has_floor(const bw_mesh *mesh, bw_mesh_part part)
{
    for (uint32_t first = part.first_index; first + 2 < part.first_index + part.index_count; first += 3)
        if (bw_mesh_plane(mesh, first).normal.z > 0.5f)
            return true;
    return false;
}

// Leaves out scenery, or the played part would be tiny. With only one spawn point, it keeps everything.
static bw_bounds floor_bounds(const bw_scene *scene, bw_bounds played)
{
    float spread = fmaxf(played.max.x - played.min.x, played.max.y - played.min.y);
    bw_bounds reach = bw_bounds_expand(played, spread < 256 ? FLT_MAX / 4 : 512 + spread / 4),
              close = spread < 256 ? reach : bw_bounds_expand(played, SURROUNDINGS), floors = bw_bounds_empty();
    reach.min.z = close.min.z;
    reach.max.z = played.max.z + HEADROOM;
    for (const bw_batch *batch = scene->batches.items; batch < scene->batches.items + scene->batches.count; batch++) {
        for (uint32_t i = 0; !batch->model && !batch->sky && i < batch->surface_count; i++) {
            bw_bounds face = scene->shapes[batch->first_surface + i].bounds;
            if (!bw_bounds_overlap(face, reach) ||
                !has_floor(&scene->mesh, scene->surfaces.items[batch->first_surface + i].part))
                continue;
            // Ground that runs on into the distance counts only where it is close.
            if (face.min.x >= reach.min.x && face.min.y >= reach.min.y && face.max.x <= reach.max.x &&
                face.max.y <= reach.max.y)
                floors = bw_bounds_union(floors, face);
            else if (bw_bounds_overlap(face, close))
                floors = bw_bounds_union(floors,
                                         (bw_bounds){bw_vec_max(face.min, close.min), bw_vec_min(face.max, close.max)});
        }
    }
    return floors;
}

bw_bounds bw_overview_bounds(const bw_scene *scene)
{
    bw_bounds played = played_bounds(scene->level, (bw_bounds){bw_splat(-FLT_MAX), bw_splat(FLT_MAX)});
    bw_bounds floors = floor_bounds(scene, played);
    float top = played.max.z + HEADROOM;
    // Mappers park items far out in the void, for triggers to give.
    if (floors.min.x <= floors.max.x)
        played = played_bounds(scene->level, bw_bounds_expand(floors, 2 * SURROUNDINGS));
    floors = bw_bounds_union(floors, bw_bounds_expand(played, HEADROOM));
    floors.min.z = fminf(floors.min.z, scene->level->bsp.models[0].bounds.min.z);
    floors.max.z = top;
    return floors;
}

static void draw_wall_outline(bw_debug_draw *debug, const bw_mesh *mesh, bw_mesh_part part, float cut)
{
    for (uint32_t first = part.first_index; first + 2 < part.first_index + part.index_count; first += 3) {
        if (fabsf(bw_mesh_plane(mesh, first).normal.z) > 0.2f)
            continue;
        bw_triangle triangle = bw_mesh_triangle(mesh, first);
        bw_vec3 *corners = triangle.corners, crossings[3];
        int crossed = 0, lowest = 0;
        for (int i = 0; i < 3; i++) {
            bw_vec3 a = corners[i], b = corners[(i + 1) % 3];
            if ((a.z < cut) != (b.z < cut))
                crossings[crossed++] = bw_lerp(a, b, (cut - a.z) / (b.z - a.z));
            lowest = a.z < corners[lowest].z ? i : lowest;
        }
        if (crossed)
            bw_debug_line(debug, BW_DEBUG_LINES, crossings[0], crossings[1], WALL_COLOUR);
        else if (corners[lowest].z < cut)
            bw_debug_line(debug, BW_DEBUG_LINES, corners[(lowest + 1) % 3], corners[(lowest + 2) % 3], LEDGE_COLOUR);
    }
}

void bw_debug_overview_edges(bw_debug_draw *debug, const bw_scene *scene, float cut)
{
    // The picture ends at the cut, and lines are drawn a unit nearer than they are.
    cut -= 2;
    for (const bw_batch *batch = scene->batches.items; batch < scene->batches.items + scene->batches.count; batch++) {
        bool is_opaque_world = !batch->model && !batch->sky && batch->material.key.material->sort <= BW_SORT_OPAQUE;
        for (uint32_t i = 0; is_opaque_world && i < batch->surface_count; i++) {
            const bw_surface *surface = &scene->surfaces.items[batch->first_surface + i];
            bw_bounds bounds = scene->shapes[batch->first_surface + i].bounds;
            // A mesh is mostly ornament, whose every facet would get a line.
            if (bounds.min.z < cut &&
                (bounds.max.z > cut || (bounds.max.z - bounds.min.z >= LOWEST_WALL &&
                                        scene->level->bsp.faces[surface->face].type != BW_FACE_MESH)))
                draw_wall_outline(debug, &scene->mesh, surface->part, cut);
        }
    }
}
