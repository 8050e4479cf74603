#include "scene/painter_trees.h"

#include "painter/cache.h"
#include "scene/scene.h"

bool bw_painter_set_holds(bw_painter_set set, const bw_material *material)
{
    return set == BW_PAINTER_ALL || (material->sort > BW_SORT_DECAL && !material->is_sky);
}

bw_scene_painter bw_gather_triangles(const bw_scene *scene, bw_painter_set set)
{
    bw_scene_painter painter = {.set = set, .tried = true};
    for (uint32_t i = 0; i < scene->surfaces.count; i++) {
        const bw_batch *batch = &scene->batches.items[scene->surfaces.items[i].batch];
        if (batch->model || !bw_painter_set_holds(set, batch->material.key.material))
            continue;
        bw_mesh_part part = scene->surfaces.items[i].part;
        for (uint32_t index = part.first_index; index < part.first_index + part.index_count; index += 3) {
            BW_PUSH(painter.triangles, bw_mesh_triangle(&scene->mesh, index));
            BW_PUSH(painter.sources, (bw_triangle_source){index, i, scene->surfaces.items[i].batch});
        }
    }
    return painter;
}

void bw_scene_painter_free(bw_scene_painter *painter)
{
    bw_painter_tree_destroy(painter->tree);
    free(painter->triangles.items);
    free(painter->sources.items);
}

static bw_painter_tree *find_or_build(const bw_level *level, bw_triangles input, const char *path)
{
    bw_painter_tree *tree = path ? bw_painter_cache_load(path, input) : NULL;
    if (tree)
        return tree;
    bw_error error;
    tree = bw_painter_tree_build(input, 1, 0, NULL, &error);
    if (!tree)
        bw_notes_add(level->notes, BW_WARNING, "no-order", level->name,
                     "%s: %s; a depth buffer and the game's order are used", level->source, error.message);
    else if (path && !bw_painter_cache_save(path, tree, input, &error))
        bw_notes_add(level->notes, BW_NOTE, "order-not-stored", level->name, "%s", error.message);
    return tree;
}

void bw_scene_build_painter(bw_scene *scene, bw_painter_set set)
{
    bw_scene_painter *painter = &scene->painters[set];
    if (painter->tried)
        return;
    *painter = bw_gather_triangles(scene, set);
    char *path = set == BW_PAINTER_ALL ? bw_painter_cache_path(scene->level->name) : NULL;
    painter->tree =
        find_or_build(scene->level, (bw_triangles){painter->triangles.items, painter->triangles.count}, path);
    free(path);
}
