// The node tree: the world, and a node for each entity. Those with an inline model have its mesh.
#include "export/exporter.h"
#include "game/mover_poses.h"
#include "game/spawn.h"

/// The meshes of one kind, for each model.
typedef struct {
    json_t **primitives; ///< NULL for a model that is not placed
    int *indices;        ///< glTF's, or -1 for a model with no triangles
} mesh_set;

static mesh_set mesh_set_create(const bw_bsp *bsp, bw_snapshot placed)
{
    mesh_set meshes = {BW_NEW(json_t *, bsp->model_count), BW_NEW(int, bsp->model_count)};
    meshes.primitives[0] = json_array();
    for (uint32_t i = 0; i < placed.placement_count; i++)
        if (!meshes.primitives[placed.placements[i].model])
            meshes.primitives[placed.placements[i].model] = json_array();
    return meshes;
}

/// Frees the primitives.
static void add_meshes(bw_exporter *exporter, mesh_set meshes, const char *prefix)
{
    for (uint32_t i = 0; i < exporter->scene->level->bsp.model_count; i++) {
        meshes.indices[i] = json_array_size(meshes.primitives[i])
                                ? bw_gltf_add(&exporter->gltf, "meshes",
                                              json_pack("{sosO}", "name", json_sprintf("%s_%u", prefix, i),
                                                        "primitives", meshes.primitives[i]))
                                : -1;
        json_decref(meshes.primitives[i]);
    }
    free(meshes.primitives);
}

// The quaternion of yaw about Z, then pitch about Y, then roll about X. A glTF camera looks along the map's +Y, so it
// is first turned to look along +X.
static json_t *rotation_of(bw_vec3 angles, bool is_camera)
{
    const float degrees[] = {angles.y, angles.x, angles.z, is_camera ? -90 : 0};
    const int axes[] = {2, 1, 0, 2};
    bw_vec3 vector = {0};
    float scalar = 1;
    for (size_t i = 0; i < BW_COUNT(axes); i++) {
        double half = degrees[i] * BW_RADIANS_PER_DEGREE / 2;
        bw_vec3 turn = bw_axis_vector(axes[i], (float)sin(half));
        float next = scalar * (float)cos(half) - bw_dot(vector, turn);
        vector = bw_add_scaled(bw_add_scaled(bw_cross(vector, turn), turn, scalar), vector, (float)cos(half));
        scalar = next;
    }
    vector = bw_gltf_direction(vector);
    return json_pack("[ffff]", (double)bw_clamp(vector.x, -1, 1), (double)bw_clamp(vector.y, -1, 1),
                     (double)bw_clamp(vector.z, -1, 1), (double)bw_clamp(scalar, -1, 1));
}

static json_t *node_of(const bw_entity *entity, const char *name, bw_placement pose, bool is_camera)
{
    json_t *extras = json_object();
    // In reverse, since of two keys with one name the first counts.
    for (uint32_t i = entity->pair_count; i--;) {
        char *key = bw_printable_copy(bw_text_of(entity->pairs[i].key));
        json_object_set_new(extras, key, bw_json_text(entity->pairs[i].value));
        free(key);
    }
    return json_pack("{sosososo}", "name", bw_json_text(name), "translation",
                     bw_json_vector(bw_gltf_point(pose.origin)), "rotation", rotation_of(pose.angles, is_camera),
                     "extras", extras);
}

// 90 degrees across at 16:9, as `shot` draws.
static int add_camera(bw_gltf *gltf, const char *name)
{
    return bw_gltf_add(gltf, "cameras",
                       json_pack("{sosss{sfsf}}", "name", bw_json_text(name), "type", "perspective", "perspective",
                                 "yfov", 2 * atan(9 / 16.0), "znear", 4.0 / BW_UNITS_PER_METRE));
}

/// `placement` is NULL unless the game shows the entity's inline model.
static json_t *entity_node(bw_exporter *exporter, uint32_t number, const bw_placement *placement)
{
    const bw_bsp *bsp = &exporter->scene->level->bsp;
    const bw_entity *entity = &bw_all_entities(exporter->scene->level)->items[number];
    bw_placement pose = {.origin = bw_entity_vector(entity, "origin", (bw_vec3){0}),
                         .angles = bw_entity_angles(entity)};
    bool is_spawn = !placement && bw_is_spawn_class(bsp, entity->class_name);
    if (placement)
        pose = *placement;
    else if (is_spawn)
        pose.origin = bw_add(bw_add(pose.origin, bw_up(bsp->profile->player.spawn_lift)), bw_eye_offset(bsp));
    else if (entity->model != BW_NONE)
        pose = (bw_placement){.origin = bw_add(pose.origin, bw_bounds_centre(bsp->models[entity->model].bounds))};
    char *name = bw_format("%s_%u", *entity->class_name ? entity->class_name : "entity", number);
    json_t *node = node_of(entity, name, pose, is_spawn);
    if (is_spawn)
        json_object_set_new(node, "camera", json_integer(add_camera(&exporter->gltf, name)));
    free(name);
    return node;
}

static void give_meshes(bw_gltf *gltf, json_t *node, int surfaces, int collision)
{
    if (surfaces >= 0)
        json_object_set_new(node, "mesh", json_integer(surfaces));
    if (collision < 0)
        return;
    // Godot makes a static body, which is not drawn, of a node whose name ends so.
    json_t *name = json_sprintf("%s_collision-colonly", json_string_value(json_object_get(node, "name")));
    int child = bw_gltf_add(gltf, "nodes", json_pack("{sosi}", "name", name, "mesh", collision));
    json_object_set_new(node, "children", json_pack("[i]", child));
}

static void add_nodes(bw_exporter *exporter, bw_snapshot placed, const int *surfaces, const int *collision)
{
    bw_gltf *gltf = &exporter->gltf;
    const bw_level *level = exporter->scene->level;
    const bw_entities *entities = bw_all_entities(level);
    const bw_placement **placements = BW_NEW(const bw_placement *, entities->count);
    for (uint32_t i = 0; i < placed.placement_count; i++)
        placements[placed.placements[i].entity] = &placed.placements[i];

    json_t *world = node_of(bw_worldspawn(entities), "worldspawn", (bw_placement){0}, false);
    json_t *roots = json_pack("[i]", bw_gltf_add(gltf, "nodes", world));
    give_meshes(gltf, world, surfaces[0], collision[0]);
    for (uint32_t i = 0; i < entities->count; i++) {
        if (&entities->items[i] == bw_worldspawn(entities))
            continue;
        json_t *node = entity_node(exporter, i, placements[i]);
        json_array_append_new(roots, json_integer(bw_gltf_add(gltf, "nodes", node)));
        if (placements[i])
            give_meshes(gltf, node, surfaces[placements[i]->model], collision[placements[i]->model]);
    }
    int scene = bw_gltf_add(gltf, "scenes", json_pack("{soso}", "name", bw_json_text(level->name), "nodes", roots));
    json_object_set_new(gltf->root, "scene", json_integer(scene));
    free(placements);
}

static bool add_geometry(bw_exporter *exporter, bw_error *error)
{
    const bw_level *level = exporter->scene->level;
    bw_game *poses = bw_mover_poses_create(&level->bsp, &level->entities);
    bw_snapshot placed = bw_mover_poses_at(poses, (bw_view){0});
    mesh_set surfaces = mesh_set_create(&level->bsp, placed), collision = mesh_set_create(&level->bsp, placed);
    bw_export_surfaces(exporter, surfaces.primitives);
    bool added = !exporter->settings.with_collision || bw_export_collision(exporter, collision.primitives, error);
    add_meshes(exporter, surfaces, "model");
    add_meshes(exporter, collision, "collision");
    add_nodes(exporter, placed, surfaces.indices, collision.indices);
    free(surfaces.indices);
    free(collision.indices);
    bw_game_destroy(poses);
    return added;
}

bool bw_export_glb(bw_level *level, bw_export_settings settings, const char *path, bw_export_totals *totals,
                   bw_error *error)
{
    bw_exporter exporter = {.scene = bw_scene_create(level, false, error), .settings = settings};
    if (!exporter.scene)
        return false;
    bw_gltf *gltf = &exporter.gltf;
    *gltf = bw_gltf_create(settings.generator);
    bool built = (bw_export_materials(&exporter, error) && add_geometry(&exporter, error)) ||
                 bw_fail_in(error, "%s", level->source);
    *totals = (bw_export_totals){gltf->triangles, bw_gltf_count(gltf, "materials"), bw_gltf_count(gltf, "images"),
                                 bw_gltf_count(gltf, "nodes"), 0};
    bool saved = built && bw_gltf_save(gltf, path, &totals->bytes, error);
    bw_gltf_free(gltf);
    free(exporter.layers.items);
    free(exporter.primitives.items);
    bw_scene_destroy(exporter.scene);
    return saved;
}
