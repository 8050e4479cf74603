#include "scene/props.h"

#include "base/limits.h"
#include "base/string_map.h"
#include "collision/collision.h"
#include "game/items.h"
#include "material/placed_model.h"

#define TURN_SECONDS 2.048
#define WEAPON_SCALE 1.5f // Quake III enlarges a weapon that lies on the floor
#define NEXUIZ_FLAG_SCALE 0.6f
enum { MARKER_VERTICES = 24 };

typedef struct {
    const bw_level *level;
    bw_props props;
    bw_string_map models_by_file;        ///< each model's number plus 1, or 0 if it could not be read
    uint32_t markers[BW_ITEM_OTHER + 1]; ///< the same, for each kind of item
} loader;

// An octahedron, with its shading in its vertex colours.
static bw_md3 make_marker(const uint8_t colour[3])
{
    const bw_vec3 reach = {9, 9, 13};
    bw_md3 model = {.surface_count = 1, .bounds = {bw_scale(reach, -1), reach}};
    bw_vertex *vertices = bw_arena_alloc(&model.arena, MARKER_VERTICES, sizeof *vertices);
    uint32_t *indices = bw_arena_alloc(&model.arena, MARKER_VERTICES, sizeof *indices);
    for (uint32_t i = 0; i < MARKER_VERTICES; i++) {
        int octant = (int)i / 3, axis = __builtin_parity((unsigned)octant) ? 2 - (int)i % 3 : (int)i % 3;
        bw_vec3 corner = bw_bounds_corner(model.bounds, octant);
        vertices[i] = (bw_vertex){.position = bw_axis_vector(axis, bw_component(corner, axis)),
                                  .normal = bw_normalize(corner),
                                  .colour[3] = 255};
        for (int channel = 0; channel < 3; channel++)
            vertices[i].colour[channel] = (uint8_t)(colour[channel] * (9 + octant) / 16);
        indices[i] = i;
    }
    bw_md3_surface surface = {"marker", NULL, vertices, indices, MARKER_VERTICES, MARKER_VERTICES};
    model.surfaces = bw_arena_copy(&model.arena, &surface, 1, sizeof surface);
    return model;
}

static uint32_t marker_model(loader *loading, bw_item_kind kind)
{
    static const uint8_t colours[][3] = {
        [BW_NOT_AN_ITEM] = {200, 200, 200}, [BW_ITEM_HEALTH] = {90, 230, 110}, [BW_ITEM_ARMOUR] = {250, 210, 70},
        [BW_ITEM_WEAPON] = {250, 100, 80},  [BW_ITEM_AMMO] = {240, 160, 80},   [BW_ITEM_OTHER] = {110, 170, 255},
    };
    if (!loading->markers[kind]) {
        BW_PUSH(loading->props.models, make_marker(colours[kind]));
        loading->markers[kind] = loading->props.models.count;
    }
    return loading->markers[kind] - 1;
}

static bool read_model(const bw_level *level, const bw_file *file, bw_md3 *model)
{
    bw_bytes bytes;
    bw_error error;
    bool read = bw_files_read(level->files, file, BW_LIMIT_FILE_BYTES, &bytes, &error);
    if (read) {
        const char *format = bw_other_model_format(file, bytes);
        read = format
                   ? bw_fail(&error, BW_UNSUPPORTED, "%s is in the %s format, which is not drawn", file->name, format)
                   : bw_md3_read(model, bytes.data, bytes.size, &error) || bw_fail_in(&error, "%s", file->name);
        free(bytes.data);
    }
    if (!read)
        bw_notes_add(level->notes, BW_NOTE, "unread-model", file->name, "%s; a marker stands in for it", error.message);
    return read;
}

// BW_NONE if it is missing or cannot be read.
static uint32_t model_at(loader *loading, const char *path)
{
    const bw_file *file = bw_find_placed_model(loading->level->files, path);
    if (!file)
        return BW_NONE;
    uint32_t *known = bw_string_map_slot(&loading->models_by_file, bw_text_of(file->name));
    if (*known == BW_NONE) {
        bw_md3 model;
        *known = 0;
        if (read_model(loading->level, file, &model)) {
            BW_PUSH(loading->props.models, model);
            *known = loading->props.models.count;
        }
    }
    return *known ? *known - 1 : BW_NONE;
}

static uint32_t item_model(loader *loading, const char *name)
{
    if (!name)
        return BW_NONE;
    char *path = bw_format("models/%s.md3", name);
    uint32_t model = model_at(loading, path);
    free(path);
    return model;
}

static bw_vec3 drop_to_floor(const bw_level *level, const bw_entity *entity, bw_vec3 origin)
{
    if (!level->collision || bw_item_is_suspended(entity))
        return origin;
    bw_shape box = {.box = {bw_splat(-BW_ITEM_RADIUS), bw_splat(BW_ITEM_RADIUS)}};
    bw_hit hit = bw_trace(level->collision, box, origin, bw_sub(origin, bw_up(BW_ITEM_DROP)), BW_CONTENTS_SOLID);
    return hit.start_solid || hit.fraction == 1 ? origin : hit.end;
}

static void add_item(loader *loading, const bw_entity *entity, bw_item_kind kind, bw_prop prop)
{
    const bw_item_models *names = bw_item_models_of(entity);
    prop.origin = drop_to_floor(loading->level, entity, prop.origin);
    prop.floats = !strstr(entity->class_name, "flag");
    prop.model = names ? item_model(loading, names->quake) : BW_NONE;
    if (names && prop.model != BW_NONE) {
        prop.scale = bw_splat(kind == BW_ITEM_WEAPON ? WEAPON_SCALE : 1);
        bw_prop shell = prop;
        shell.model = item_model(loading, names->quake_shell);
        if (shell.model != BW_NONE)
            BW_PUSH(loading->props.list, shell);
    } else if (names) {
        prop.model = item_model(loading, names->nexuiz);
        // This flag's origin is its middle, and not its foot.
        if (prop.model != BW_NONE && !prop.floats) {
            prop.scale = bw_splat(NEXUIZ_FLAG_SCALE);
            prop.origin.z -= BW_ITEM_RADIUS + prop.scale.z * loading->props.models.items[prop.model].bounds.min.z;
        }
    }
    if (prop.model == BW_NONE)
        prop.model = marker_model(loading, kind);
    BW_PUSH(loading->props.list, prop);
}

static void add_game_model(loader *loading, const bw_entity *entity, bw_prop prop)
{
    const char *path = bw_entity_value(entity, "model");
    float even = bw_entity_number(entity, "modelscale", bw_entity_number(entity, "scale", 1));
    bw_vec3 scale = bw_entity_vector(entity, "modelscale_vec", bw_splat(even));
    prop.model = path ? model_at(loading, path) : BW_NONE;
    if (prop.model == BW_NONE)
        prop.model = marker_model(loading, BW_NOT_AN_ITEM);
    else if (fminf(scale.x, fminf(scale.y, scale.z)) > 0.001f)
        prop.scale = scale;
    BW_PUSH(loading->props.list, prop);
}

bw_props bw_props_load(const bw_level *level)
{
    loader loading = {.level = level};
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const bw_entity *entity = &level->entities.items[i];
        if (!bw_entity_in_play(entity) || entity->model != BW_NONE)
            continue;
        bw_item_kind kind = bw_item_kind_of(entity);
        bw_prop prop = {.entity = i,
                        .origin = bw_entity_vector(entity, "origin", (bw_vec3){0}),
                        .angles = bw_entity_angles(entity),
                        .scale = {1, 1, 1}};
        if (kind != BW_NOT_AN_ITEM)
            add_item(&loading, entity, kind, prop);
        else if (bw_places_model(level->bsp.profile, entity))
            add_game_model(&loading, entity, prop);
    }
    bw_string_map_free(&loading.models_by_file);
    return loading.props;
}

void bw_props_free(bw_props *props)
{
    for (uint32_t i = 0; i < props->models.count; i++)
        bw_md3_free(&props->models.items[i]);
    free(props->models.items);
    free(props->list.items);
}

bw_placement bw_prop_placement(const bw_props *props, const bw_prop *prop, double time)
{
    bw_placement placement = {prop->model, prop->entity, prop->origin, prop->angles};
    if (!prop->floats)
        return placement;
    placement.angles = (bw_vec3){0, (float)(fmod(time / TURN_SECONDS, 1) * 360), 0};
    placement.origin.z += (float)(4 + 4 * cos(5 * time + prop->entity));
    // A weapon's origin is its grip, and it turns about its middle.
    if (prop->scale.x != 1) {
        bw_vec3 middle = bw_multiply(bw_bounds_centre(props->models.items[prop->model].bounds), prop->scale);
        placement.origin = bw_sub(placement.origin, bw_rotate(bw_angles_to_axes(placement.angles), middle));
        placement.origin.z += 8;
    }
    return placement;
}

const bw_material *bw_prop_material(const bw_level *level, const bw_md3_surface *surface)
{
    static const bw_stage painted = {
        .source = BW_IMAGE_WHITE, .depth_write = true, .rgb = BW_GENERATE_VERTEX, .constant[3] = 1};
    static const bw_stage lit = {
        .source = BW_IMAGE_WHITE, .depth_write = true, .rgb = BW_GENERATE_DIFFUSE, .constant[3] = 1};
    static const bw_material marker = {.name = "marker", .stages = &painted, .stage_count = 1, .sort = BW_SORT_OPAQUE};
    static const bw_material plain = {.name = "plain", .stages = &lit, .stage_count = 1, .sort = BW_SORT_OPAQUE};
    if (!surface->material)
        return &marker;
    return bw_material_exists(level->materials, surface->material)
               ? bw_material_named(level->materials, surface->material)
               : &plain;
}
