#include "scene/overview.h"

#include "play/items.h"
#include "play/spawn.h"
#include "scene/parts.h"

#define HEADROOM 64.0f

static bw_bounds played_bounds(const bw_level *level)
{
    bw_bounds played = bw_bounds_empty();
    bw_spawns spawns = bw_find_spawns(&level->bsp, &level->entities);
    for (uint32_t i = 0; i < spawns.count; i++)
        played = bw_bounds_with(played, spawns.items[i].origin);
    free(spawns.items);
    for (uint32_t i = 0; i < level->entities.count; i++)
        if (bw_item_kind_of(&level->entities.items[i]) != BW_NOT_AN_ITEM)
            played = bw_bounds_with(played, bw_entity_vector(&level->entities.items[i], "origin", played.min));
    return played;
}

bw_bounds bw_overview_bounds(const bw_scene *scene)
{
    bw_bounds played = played_bounds(scene->level), floors = bw_bounds_grown(played, HEADROOM);
    // Scenery far from the players would leave them a speck. A map with a lone spawn point says nothing of its size.
    float spread = fmaxf(played.max.x - played.min.x, played.max.y - played.min.y), top = floors.max.z;
    bw_bounds reach = bw_bounds_grown(played, spread < 256 ? FLT_MAX / 4 : 512 + spread / 4);
    for (const bw_batch *batch = scene->batches.items; batch < scene->batches.items + scene->batches.count; batch++) {
        for (uint32_t i = 0; !batch->body && !batch->sky && i < batch->surface_count; i++) {
            bw_bounds face = bw_mesh_bounds(&scene->mesh, scene->surfaces.items[batch->first_surface + i].part,
                                            batch->finish.look.material);
            if (face.min.z < top && bw_bounds_touch(face, reach))
                floors = bw_bounds_join(floors,
                                        (bw_bounds){bw_highest(face.min, reach.min), bw_lowest(face.max, reach.max)});
        }
    }
    floors.min.z = fminf(floors.min.z, scene->level->bsp.models[0].bounds.min.z);
    floors.max.z = top;
    return floors;
}
