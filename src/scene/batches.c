// Static batching: sorts the faces and the props' surfaces into drawing order, and builds their triangles.
//
// The key is like Quake III's for a drawSurf_t: the material's sort, then material, model, fog and lightmap. Surfaces
// with equal keys form a batch. Within one they follow the node tree, so those that are seen together are usually
// adjacent, and merge into few ranges of indices.
#include "base/limits.h"
#include "bsp/patch.h"
#include "scene/scene.h"

/// A surface and its sort key.
typedef struct {
    float sort;
    uint32_t material_rank, model_index, fog_rank, lightmap_rank, mix_rank, lighting, tree_rank;
    uint32_t face;
    const bw_md3_surface *model_surface;
    const bw_material *material;
    bw_lightmap_place lightmap;
    const bw_light_mix *mix;
} unsorted_surface;

typedef struct {
    bw_scene *scene;
    const bw_bsp *bsp;
    bw_tessellation tessellation;
    bw_light_mixer mixer;
    uint32_t *tree_ranks;          ///< for each face: when a walk of the tree first meets it, from 1
    int32_t *clusters;             ///< for each face: the cluster in which that happens
    uint32_t *face_models;         ///< for each face
    const bw_material **materials; ///< for each shader, once a face has used it
    uint32_t *shader_ranks;
    uint32_t faces_ranked;
    bw_string_map material_ranks;
    BW_ARRAY(unsorted_surface) unsorted;
} builder;

static void rank_faces(builder *build, int32_t child)
{
    const bw_bsp *bsp = build->bsp;
    if (child >= 0) {
        rank_faces(build, bsp->nodes[child].children[0]);
        rank_faces(build, bsp->nodes[child].children[1]);
        return;
    }
    const bw_leaf *leaf = &bsp->leaves[-1 - child];
    for (uint32_t i = 0; i < leaf->face_count; i++) {
        uint32_t face = bsp->leaf_faces[leaf->first_face + i];
        if (!build->tree_ranks[face]) {
            build->tree_ranks[face] = ++build->faces_ranked;
            build->clusters[face] = leaf->cluster;
        }
    }
}

static uint32_t rank_of(builder *build, const bw_material *material)
{
    uint32_t *rank = bw_string_map_slot(&build->material_ranks, bw_text_of(material->name));
    if (*rank == BW_NONE)
        *rank = build->material_ranks.count;
    return *rank;
}

static bw_light_mode lighting_of(const bw_bsp *bsp, const bw_face *face, bool has_page)
{
    if (has_page)
        return BW_LIGHT_BY_MAP;
    if (face->type == BW_FACE_FOLIAGE)
        return BW_LIGHT_FOLIAGE;
    if (face->type != BW_FACE_MESH && face->lightmap == BW_LIGHTMAP_WHITE)
        return BW_LIGHT_NONE;
    if (face->type != BW_FACE_MESH && face->lightmap == BW_LIGHTMAP_NONE && !bsp->profile->light.vertex_fallback)
        return BW_LIGHT_BY_GRID;
    return BW_LIGHT_BY_VERTEX;
}

static void gather_face(builder *build, uint32_t number)
{
    bw_scene *scene = build->scene;
    const bw_face *face = &build->bsp->faces[number];
    if (!build->materials[face->shader]) {
        build->materials[face->shader] =
            bw_material_named(scene->level->materials, build->bsp->shaders[face->shader].name);
        build->shader_ranks[face->shader] = rank_of(build, build->materials[face->shader]);
    }
    const bw_material *material = build->materials[face->shader];
    int32_t page = face->type == BW_FACE_MESH || face->type == BW_FACE_FOLIAGE ? BW_LIGHTMAP_VERTEX : face->lightmap;
    bw_lightmap_place lightmap = bw_lightmap_for(&scene->lightmaps, build->bsp, scene->textures, page, material);
    const bw_light_mix *mix = bw_light_mix_for(&build->mixer, number, lightmap.texture != NULL, material);
    BW_PUSH(build->unsorted,
            (unsorted_surface){
                .sort = material->sort,
                .material_rank = build->shader_ranks[face->shader],
                .model_index = build->face_models[number],
                .fog_rank = face->fog >= 0 && scene->fogs[face->fog].distance > 0 ? (uint32_t)face->fog + 1 : 0,
                .lightmap_rank = lightmap.texture ? lightmap.texture->number + 1 : 0,
                .mix_rank = mix ? mix->number : 0,
                .lighting = lighting_of(build->bsp, face, lightmap.texture != NULL),
                .tree_rank = build->face_models[number] ? number : build->tree_ranks[number],
                .face = number,
                .material = material,
                .lightmap = lightmap,
                .mix = mix,
            });
}

static void gather_model(builder *build, const bw_md3 *model, uint32_t model_index)
{
    for (uint32_t i = 0; i < model->surface_count; i++) {
        const bw_md3_surface *surface = &model->surfaces[i];
        const bw_material *material = bw_prop_material(build->scene->level, surface);
        BW_PUSH(build->unsorted, (unsorted_surface){.sort = material->sort,
                                                    .material_rank = rank_of(build, material),
                                                    .model_index = model_index,
                                                    .lighting = BW_LIGHT_BY_GRID,
                                                    .tree_rank = i,
                                                    .face = BW_NONE,
                                                    .model_surface = surface,
                                                    .material = material});
    }
}

static void gather_surfaces(builder *build)
{
    const bw_bsp *bsp = build->bsp;
    rank_faces(build, 0);
    for (uint32_t model = 1; model < bsp->model_count; model++) {
        const bw_model *inline_model = &bsp->models[model];
        for (uint32_t i = inline_model->first_face; i < inline_model->first_face + inline_model->face_count; i++)
            build->face_models[i] = build->tree_ranks[i] ? 0 : model;
    }
    for (uint32_t i = 0; i < bsp->face_count; i++)
        if (bw_face_is_drawn(bsp, &bsp->faces[i]) && (build->tree_ranks[i] || build->face_models[i]))
            gather_face(build, i);
    for (uint32_t i = 0; i < build->scene->props.models.count; i++)
        gather_model(build, &build->scene->props.models.items[i], bsp->model_count + i);
}

static int compare_batches(const unsorted_surface *a, const unsorted_surface *b)
{
    if (a->sort != b->sort)
        return a->sort < b->sort ? -1 : 1;
    const uint32_t keys[][2] = {{a->material_rank, b->material_rank}, {a->model_index, b->model_index},
                                {a->fog_rank, b->fog_rank},           {a->lightmap_rank, b->lightmap_rank},
                                {a->mix_rank, b->mix_rank},           {a->lighting, b->lighting}};
    for (size_t i = 0; i < BW_COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static int compare_surfaces(const void *first, const void *second)
{
    const unsorted_surface *a = first, *b = second;
    int order = compare_batches(a, b);
    return order ? order : (a->tree_rank > b->tree_rank) - (a->tree_rank < b->tree_rank);
}

static bool reserve_mesh(builder *build, bw_error *error)
{
    uint64_t vertices = 0, indices = 0;
    for (uint32_t i = 0; i < build->unsorted.count; i++) {
        const unsorted_surface *next = &build->unsorted.items[i];
        if (next->model_surface) {
            vertices += next->model_surface->vertex_count;
            indices += next->model_surface->index_count;
        } else if (build->bsp->faces[next->face].type == BW_FACE_PATCH) {
            bw_patch_size size = bw_patch_grid_size(build->bsp, &build->tessellation, next->face);
            vertices += (uint64_t)size.width * size.height;
            indices += UINT64_C(6) * (size.width - 1) * (size.height - 1);
        } else {
            const bw_face *face = &build->bsp->faces[next->face];
            bool is_foliage = face->type == BW_FACE_FOLIAGE;
            vertices += is_foliage ? (uint64_t)face->patch_width * face->patch_height : face->vertex_count;
            indices += (uint64_t)(is_foliage ? face->patch_width : 1) * face->index_count;
        }
    }
    if (vertices > BW_LIMIT_DRAWN_VERTICES || indices / 3 > BW_LIMIT_DRAWN_VERTICES)
        return bw_fail(error, BW_LIMIT, "has more than the limit of %d vertices or triangles to draw",
                       BW_LIMIT_DRAWN_VERTICES);
    BW_RESERVE(build->scene->mesh.vertices, vertices);
    BW_RESERVE(build->scene->mesh.indices, indices);
    build->scene->triangles = bw_resize(NULL, indices / 3, sizeof(bw_triangle));
    return true;
}

static bw_mesh_part add_patch(builder *build, uint32_t face)
{
    bw_patch_size size = bw_patch_grid_size(build->bsp, &build->tessellation, face);
    uint32_t vertex_count = size.width * size.height, index_count = 6 * (size.width - 1) * (size.height - 1);
    bw_vertex *vertices = bw_resize(NULL, vertex_count, sizeof *vertices);
    uint32_t *indices = bw_resize(NULL, index_count, sizeof *indices);
    bw_patch_grid(build->bsp, &build->tessellation, face, vertices);
    bw_grid_triangles(size, indices);
    bw_mesh_part part = bw_mesh_add(&build->scene->mesh, vertices, vertex_count, indices, index_count);
    free(vertices);
    free(indices);
    return part;
}

static bw_mesh_part add_face(builder *build, const unsorted_surface *next)
{
    const bw_bsp *bsp = build->bsp;
    const bw_face *face = &bsp->faces[next->face];
    bw_mesh *mesh = &build->scene->mesh;
    bw_mesh_part part = face->type == BW_FACE_PATCH ? add_patch(build, next->face)
                        : face->type == BW_FACE_FOLIAGE
                            ? bw_mesh_add_foliage(mesh, bsp, face)
                            : bw_mesh_add(mesh, bsp->vertices + face->first_vertex, face->vertex_count,
                                          bsp->indices + face->first_index, face->index_count);
    uint8_t face_colour[4], cluster_colour[4];
    bw_label_colour(next->face, face_colour);
    bw_label_colour(next->model_index ? BW_NONE : (uint32_t)build->clusters[next->face], cluster_colour);
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        bw_mesh_vertex *vertex = &mesh->vertices.items[part.first_vertex + i];
        if (face->type == BW_FACE_POLYGON)
            vertex->normal = face->normal;
        bw_lightmap_coordinates(&next->lightmap, bsp, vertex->lightmap);
        bw_brighten_vertex(&build->scene->lightmaps, bsp, vertex->colour);
        memcpy(vertex->face_colour, face_colour, sizeof face_colour);
        memcpy(vertex->cluster_colour, cluster_colour, sizeof cluster_colour);
    }
    if (next->mix)
        bw_mix_vertices(&build->mixer, &build->tessellation, next->face, next->mix, mesh, part);
    return part;
}

static void add_surface(bw_scene *scene, const unsorted_surface *next, bw_mesh_part part, bw_bounds bounds)
{
    bw_triangle *triangles = scene->triangles + part.first_index / 3;
    uint32_t count = part.index_count / 3;
    for (uint32_t i = 0; i < count; i++)
        triangles[i] = bw_mesh_triangle(&scene->mesh, part.first_index + 3 * i);
    bool one_sided = next->material->sides == BW_DRAW_FRONT && !next->material->deform_count;
    scene->shapes[scene->surfaces.count] =
        (bw_surface_shape){bounds, one_sided ? bw_common_front(triangles, count) : (bw_plane){.distance = 0}};
    BW_PUSH(scene->surfaces, (bw_surface){part, next->face, scene->batches.count - 1, bw_bounds_centre(bounds)});
}

static void add_surfaces(builder *build, bw_bounds *face_bounds)
{
    bw_scene *scene = build->scene;
    for (uint32_t i = 0; i < build->unsorted.count; i++) {
        const unsorted_surface *next = &build->unsorted.items[i];
        if (!i || compare_batches(next - 1, next) != 0)
            BW_PUSH(scene->batches, (bw_batch){.first_surface = i,
                                               .model = next->model_index,
                                               .fog = (int32_t)next->fog_rank - 1,
                                               .material.key = {next->material, (bw_light_mode)next->lighting,
                                                                next->lightmap.texture, next->mix}});
        scene->batches.items[scene->batches.count - 1].surface_count++;

        const bw_md3_surface *model = next->model_surface;
        bw_mesh_part part =
            model ? bw_mesh_add(&scene->mesh, model->vertices, model->vertex_count, model->indices, model->index_count)
                  : add_face(build, next);
        bw_mesh_make_sprites(&scene->mesh, &part, next->material);
        bw_bounds bounds = bw_mesh_bounds(&scene->mesh, part, next->material);
        add_surface(scene, next, part, bounds);
        scene->model_bounds[next->model_index] = bw_bounds_union(scene->model_bounds[next->model_index], bounds);
        if (!next->model_index) {
            scene->face_bits[next->face] = i;
            face_bounds[next->face] = bounds;
        }
    }
    for (uint32_t i = scene->batches.count, next = i; i--;)
        next = scene->batches.items[i].next_submodel = scene->batches.items[i].model ? i : next;
}

static void build_surfaces(builder *build)
{
    bw_scene *scene = build->scene;
    scene->model_count = build->bsp->model_count + scene->props.models.count;
    scene->model_bounds = BW_NEW(bw_bounds, scene->model_count);
    for (uint32_t i = 0; i < scene->model_count; i++)
        scene->model_bounds[i] = bw_bounds_empty();

    uint32_t *bits = scene->face_bits = BW_NEW(uint32_t, build->bsp->face_count);
    bw_bounds *face_bounds = BW_NEW(bw_bounds, build->bsp->face_count);
    memset(bits, 0xff, build->bsp->face_count * sizeof *bits);
    bw_sort(build->unsorted.items, build->unsorted.count, sizeof(unsorted_surface), compare_surfaces);
    scene->shapes = BW_NEW(bw_surface_shape, build->unsorted.count);
    add_surfaces(build, face_bounds);
    scene->face_tree = bw_face_tree_create(build->bsp, bits, face_bounds);
    free(face_bounds);
}

bool bw_scene_build_batches(bw_scene *scene, bw_error *error)
{
    const bw_bsp *bsp = &scene->level->bsp;
    builder build = {
        .scene = scene,
        .bsp = bsp,
        .tessellation = bw_tessellation_create(bsp),
        .mixer = {.bsp = bsp,
                  .lightmaps = &scene->lightmaps,
                  .textures = scene->textures,
                  .arena = &scene->pass_builder.arena},
        .tree_ranks = BW_NEW(uint32_t, bsp->face_count),
        .clusters = BW_NEW(int32_t, bsp->face_count),
        .face_models = BW_NEW(uint32_t, bsp->face_count),
        .materials = BW_NEW(const bw_material *, bsp->shader_count),
        .shader_ranks = BW_NEW(uint32_t, bsp->shader_count),
    };
    scene->mesh.styled = bsp->vertex_styles != NULL;
    gather_surfaces(&build);
    bool fits = reserve_mesh(&build, error);
    if (fits)
        build_surfaces(&build);

    bw_tessellation_free(&build.tessellation);
    bw_light_mixer_free(&build.mixer);
    bw_string_map_free(&build.material_ranks);
    free(build.tree_ranks);
    free(build.clusters);
    free(build.face_models);
    free(build.materials);
    free(build.shader_ranks);
    free(build.unsorted.items);
    return fits;
}
