// What stops a player, as glTF primitives: the sides of brushes, and the facets of patches.
#include "base/limits.h"
#include "collision/distance.h"
#include "export/exporter.h"

enum { SOLID, CLIP, KINDS };

static void add_side(const bw_collision *world, uint32_t convex, uint32_t side, bw_gltf_triangles *triangles)
{
    bw_polygon polygon;
    if (!bw_convex_side_polygon(world, convex, side, &polygon))
        return;
    bw_vec3 normal = bw_normalize(bw_gltf_direction(bw_to_vec3(bw_convex_dplane(world, convex, side).normal)));
    uint32_t first = triangles->vertices.count;
    for (uint32_t i = 0; i < polygon.count; i++) {
        BW_PUSH(triangles->vertices, (bw_gltf_vertex){.position = bw_gltf_point(bw_to_vec3(polygon.points[i])),
                                                      .normal = normal,
                                                      .colour = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}});
        for (uint32_t corner = 0; i >= 2 && corner < 3; corner++)
            BW_PUSH(triangles->indices, first + (corner ? i - 2 + corner : 0));
    }
}

/// For each brush, and then each face: the model that has it.
static uint32_t *find_models(const bw_bsp *bsp)
{
    uint32_t *models = BW_NEW(uint32_t, (size_t)bsp->brush_count + bsp->face_count);
    for (uint32_t i = 1; i < bsp->model_count; i++) {
        for (uint32_t brush = 0; brush < bsp->models[i].brush_count; brush++)
            models[bsp->models[i].first_brush + brush] = i;
        for (uint32_t face = 0; face < bsp->models[i].face_count; face++)
            models[bsp->brush_count + bsp->models[i].first_face + face] = i;
    }
    return models;
}

static uint32_t sides_of(const bw_collision *world, uint32_t convex)
{
    return bw_convex_owner_of(world, convex).kind == BW_HIT_PATCH ? 1 : bw_convex_plane_count(world, convex);
}

static int add_material(bw_gltf *gltf, int kind)
{
    return bw_gltf_add(gltf, "materials",
                       json_pack("{sssss{s[ffff]sf}}", "name", kind == SOLID ? "collision solid" : "collision clip",
                                 "alphaMode", "BLEND", "pbrMetallicRoughness", "baseColorFactor",
                                 kind == SOLID ? 0.1 : 1.0, 0.3, 1.0, 0.25, "metallicFactor", 0.0));
}

bool bw_export_collision(bw_exporter *exporter, json_t *const *models, bw_error *error)
{
    const bw_bsp *bsp = &exporter->scene->level->bsp;
    const bw_collision *world = exporter->scene->level->collision;
    uint64_t work = 0;
    for (uint32_t convex = 0; convex < bw_convex_count(world); convex++)
        work += (uint64_t)sides_of(world, convex) * bw_convex_plane_count(world, convex);
    if (work > BW_LIMIT_EXPORT_CLIPPING)
        return bw_fail(error, BW_LIMIT, "its brushes pass the limit of %d pairs of sides", BW_LIMIT_EXPORT_CLIPPING);

    uint32_t *owners = find_models(bsp);
    bw_gltf_triangles *triangles = BW_NEW(bw_gltf_triangles, (size_t)bsp->model_count * KINDS);
    for (uint32_t convex = 0; convex < bw_convex_count(world); convex++) {
        bw_convex_owner owner = bw_convex_owner_of(world, convex);
        bool is_patch = owner.kind == BW_HIT_PATCH;
        uint32_t model = owners[is_patch ? bsp->brush_count + owner.index : owner.index];
        uint32_t contents =
            bsp->shaders[is_patch ? bsp->faces[owner.index].shader : bsp->brushes[owner.index].shader].contents;
        for (uint32_t side = 0; models[model] && contents & BW_MASK_PLAYER && side < sides_of(world, convex); side++)
            add_side(world, convex, side, &triangles[model * KINDS + (contents & BW_CONTENTS_SOLID ? SOLID : CLIP)]);
    }
    int materials[KINDS] = {-1, -1};
    for (uint32_t i = 0; i < bsp->model_count * KINDS; i++) {
        if (triangles[i].indices.count && materials[i % KINDS] < 0)
            materials[i % KINDS] = add_material(&exporter->gltf, (int)(i % KINDS));
        bw_gltf_add_primitive(&exporter->gltf, models[i / KINDS], &triangles[i], materials[i % KINDS]);
    }
    free(triangles);
    free(owners);
    return true;
}
