#include "inspect/properties.h"

#include "bsp/entity_links.h"
#include "bsp/locate.h"
#include "collision/distance.h"
#include "inspect/instances.h"

enum { THUMBNAIL_SIDE = 128, MAX_FRAMES = 8, MAX_FAULTS = 8, MAX_OVERRIDDEN = 16 };

typedef struct {
    bw_properties properties;
    const bw_level *level;
    bw_thumbnails *thumbnails;
} writer;

static const char *print(writer *out, const char *format, ...) BW_PRINTF(2, 3);

static const char *print(writer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *raw = bw_format_list(format, arguments), *safe = bw_printable_copy(bw_text_of(raw));
    va_end(arguments);
    const char *kept = bw_arena_text(&out->properties.arena, bw_text_of(safe));
    free(safe);
    free(raw);
    return kept;
}

// The result holds until the next is added.
static bw_property *add(writer *out, const char *name, const char *value)
{
    BW_PUSH(out->properties.list, (bw_property){.name = name, .value = value, .brief = value});
    return &out->properties.list.items[out->properties.list.count - 1];
}

static const char *whole_path(writer *out, const bw_file *file)
{
    char *path = bw_file_describe(file);
    const char *kept = print(out, "%s", path);
    free(path);
    return kept;
}

static const char *short_path(writer *out, const bw_file *file)
{
    return print(out, "%.*s%c%s", BW_TEXT_ARGS(bw_path_base(bw_text_of(file->pack))), file->loose ? '/' : ':',
                 file->name);
}

// `line` is 0 for a whole file.
static void add_file(writer *out, const char *name, const bw_file *file, uint32_t line)
{
    const char *end = line ? print(out, ":%u", line) : "";
    add(out, name, print(out, "%s%s", whole_path(out, file), end))->brief =
        print(out, "%s%s", short_path(out, file), end);
}

static void add_hidden_copies(writer *out, const bw_file *file)
{
    for (int i = 0; i < MAX_OVERRIDDEN && (file = bw_files_overridden_by(out->level->files, file)); i++)
        add_file(out, "Overrides", file, 0);
}

static void add_image(writer *out, const char *name, const bw_image_use *use, const char *suffix)
{
    if (!use->file) {
        add(out, name, print(out, "%s is missing", use->name))->is_error = true;
        return;
    }
    bw_thumbnail small = bw_thumbnail_of(out->thumbnails, out->level->files, use->file, THUMBNAIL_SIDE);
    const char *size = small.width ? print(out, "%u x %u%s", small.width, small.height, suffix) : "cannot be read";
    bw_property *property = add(out, name, print(out, "%s, %s", whole_path(out, use->file), size));
    char *brief = bw_format("%s\n%s", short_path(out, use->file), size);
    property->brief = bw_arena_text(&out->properties.arena, bw_text_of(brief));
    property->picture = small.image;
    property->is_error = !small.width;
    free(brief);
    bw_file_list copies = bw_image_alternatives(out->level->files, use->file);
    for (uint32_t i = 0; i < BW_MIN(copies.count, MAX_OVERRIDDEN); i++)
        if (copies.items[i] != use->file)
            add_file(out, "Overrides", copies.items[i], 0);
    free(copies.items);
}

static const char *blend_name(const bw_stage *stage)
{
    static const struct {
        bw_blend blend;
        const char *name;
    } known[] = {
        {{BW_BLEND_ONE, BW_BLEND_ONE}, ", add"},
        {{BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO}, ", filter"},
        {{BW_BLEND_ZERO, BW_BLEND_SOURCE_COLOUR}, ", filter"},
        {{BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA}, ", blend"},
    };
    for (size_t i = 0; stage->blended && i < BW_COUNT(known); i++)
        if (known[i].blend.source == stage->blend.source && known[i].blend.destination == stage->blend.destination)
            return known[i].name;
    return stage->blended ? ", other blend" : "";
}

static void add_stage(writer *out, const char *name, const bw_stage *stage)
{
    const char *suffix = print(out, "%s%s", blend_name(stage), stage->alpha_test ? ", alpha test" : "");
    if (stage->source != BW_IMAGE_FILES) {
        add(out, name, print(out, "%s%s", stage->source == BW_IMAGE_WHITE ? "$whiteimage" : "$lightmap", suffix));
        return;
    }
    for (uint32_t i = 0; i < BW_MIN(stage->frame_count, MAX_FRAMES); i++)
        add_image(out, i ? print(out, "Frame %u", i + 1) : name, &stage->frames[i], i ? "" : suffix);
}

static void add_faults(writer *out, const bw_material *material)
{
    for (uint32_t i = 0; i < BW_MIN(material->note_count, MAX_FAULTS); i++) {
        // The message begins with the script's path and the material, which the card has already.
        const char *message = print(out, "%s", material->notes[i].message),
                   *named = print(out, ": %s: ", material->name);
        const char *cause = strstr(message, named);
        bw_property *property = add(out, "Fault", message);
        property->brief = cause ? cause + strlen(named) : message;
        property->is_error = material->notes[i].severity != BW_NOTE;
    }
}

static void add_material(writer *out, const bw_material *material)
{
    static const char *const sky_sides[] = {"Sky rt", "Sky lf", "Sky bk", "Sky ft", "Sky up", "Sky dn"};
    if (material->nearest_name)
        add(out, "Nearest", print(out, "%s", material->nearest_name));
    for (uint32_t i = 0; i < BW_MIN(material->definition_count, MAX_OVERRIDDEN); i++) {
        add_file(out, i ? "Overrides" : "Script", material->definitions[i].script, material->definitions[i].line);
        if (i == 0)
            add_hidden_copies(out, material->definitions->script);
    }
    if (material->definition_count)
        add_faults(out, material);
    if (material->definition_count && material->kind == BW_MATERIAL_FALLBACK) {
        add(out, "Stages", "none: the game rejects this definition")->is_error = true;
        return;
    }
    for (size_t i = 0; material->has_sky_box && i < BW_COUNT(sky_sides); i++)
        add_image(out, sky_sides[i], &material->sky_box[i], "");
    for (uint32_t i = 0; i < material->stage_count; i++)
        add_stage(out, material->definition_count ? print(out, "Stage %u", i + 1) : "Image", &material->stages[i]);
}

static void add_flags(writer *out, const char *name, uint32_t contents, uint32_t surface_flags)
{
    bw_buffer text = {0};
    for (uint32_t bit = 1; bit; bit <<= 1) {
        const char *word = bw_surface_parameter_name(contents & bit, surface_flags & bit);
        if (word)
            bw_buffer_print(&text, "%s%s", text.count ? " " : "", word);
        else if ((contents | surface_flags) & bit)
            bw_buffer_print(&text, "%s0x%x", text.count ? " " : "", bit);
    }
    add(out, name, print(out, "%s", text.count ? text.items : "none"));
    free(text.items);
}

static void add_light(writer *out, const bw_material_key *key, const bw_face *face)
{
    static const char *const ways[] = {
        [BW_LIGHT_BY_VERTEX] = "none; lit by its vertices",
        [BW_LIGHT_BY_GRID] = "none; lit by the light grid",
        [BW_LIGHT_NONE] = "none",
    };
    if (key->lighting != BW_LIGHT_BY_MAP)
        add(out, "Lightmap", key->material->is_sky ? "none" : ways[key->lighting]);
    else if (key->lightmap->file)
        add_file(out, "Lightmap", key->lightmap->file, 0);
    else
        add(out, "Lightmap", print(out, "page %d of %u", face->lightmap, out->level->bsp.lightmap_count));
}

// Whether the point lies on a side of the brush that has the face's shader and faces its way.
static bool lies_on(const bw_bsp *bsp, uint32_t brush, const bw_face *face, bw_vec3 point)
{
    const float tolerance = 0.5f;
    bool on_side = false;
    for (uint32_t i = 0; i < bsp->brushes[brush].side_count; i++) {
        bw_brush_side side = bsp->sides[bsp->brushes[brush].first_side + i];
        float distance = bw_plane_distance(bsp->planes[side.plane], point);
        if (distance > tolerance)
            return false;
        on_side |= distance > -tolerance && fabsf(bw_dot(bsp->planes[side.plane].normal, face->normal)) > 0.99f &&
                   strcmp(bsp->shaders[side.shader].name, bsp->shaders[face->shader].name) == 0;
    }
    return on_side;
}

// A file does not say which brush a face came from, and keeps no brush that stops nothing.
static void add_brush(writer *out, const bw_pick *pick, const bw_face *face)
{
    const bw_bsp *bsp = &out->level->bsp;
    const bw_model *model = &bsp->models[pick->placement.model];
    bw_vec3 point =
        bw_rotate_inverse(bw_angles_to_axes(pick->placement.angles), bw_sub(pick->point, pick->placement.origin));
    uint32_t brush = model->first_brush, end = model->first_brush + model->brush_count;
    while (brush < end && !lies_on(bsp, brush, face, point))
        brush++;
    add(out, "Brush", brush < end ? print(out, "%u, with %u sides", brush, bsp->brushes[brush].side_count) : "none");
}

static const char *index_text(writer *out, int32_t index)
{
    return index < 0 ? "none" : print(out, "%d", index);
}

// `sites` is empty unless the level is a .map.
static void add_site(writer *out, const bw_source_sites *sites, uint32_t index)
{
    if (index >= sites->count)
        return;
    bw_source_site site = sites->items[index];
    add(out, "Editor",
        site.brush == BW_NONE ? print(out, "entity %u", site.entity)
                              : print(out, "entity %u, brush %u", site.entity, site.brush));
    add(out, "Source", print(out, "%s:%u", out->level->path, site.line))->brief =
        print(out, "%.*s:%u", BW_TEXT_ARGS(bw_path_base(bw_text_of(out->level->path))), site.line);
}

static double tenths(float length)
{
    return round(length * 10.0) / 10;
}

static void add_box_size(writer *out, bw_bounds box)
{
    bw_vec3 size = bw_sub(box.max, box.min);
    add(out, "Size", print(out, "%g x %g x %g", tenths(size.x), tenths(size.y), tenths(size.z)));
}

// A flat face is measured in its plane: across, and then up its slope. A floor is measured along x and y.
static void add_size(writer *out, const bw_scene *scene, const bw_pick *pick, bool is_flat)
{
    bw_vertex_transform model = bw_vertex_transform_of(scene, pick, bw_angles_to_axes((bw_vec3){0}));
    bw_axes axes = bw_angles_to_axes((bw_vec3){0});
    is_flat &= !model.sprite;
    bw_mesh_part part = pick->surface->part;
    bw_vec3 normal = {0};
    float area = 0;
    for (uint32_t i = part.first_index; i + 2 < part.first_index + part.index_count; i += 3) {
        bw_vec3 doubled = bw_transform_triangle(&model, i).area;
        normal = bw_add(normal, doubled);
        area += bw_length(doubled) / 2;
    }
    normal = bw_normalize(normal);
    if (is_flat && fabsf(normal.z) < 0.9999f) {
        bw_vec3 across = bw_normalize(bw_cross(bw_up(1), normal));
        axes = (bw_axes){across, bw_cross(normal, across), normal};
    }
    bw_bounds box = bw_bounds_empty();
    for (uint32_t i = part.first_index; i < part.first_index + part.index_count; i++)
        box = bw_bounds_add_point(box,
                                  bw_rotate_inverse(axes, bw_transform_vertex(&model, scene->mesh.indices.items[i])));
    if (is_flat)
        add(out, "Size",
            print(out, "%g x %g, area %.0f", tenths(box.max.x - box.min.x), tenths(box.max.y - box.min.y), area));
    else
        add_box_size(out, box);
}

static void add_surface(writer *out, const bw_scene *scene, const bw_pick *pick)
{
    const bw_bsp *bsp = &out->level->bsp;
    uint32_t triangles = pick->surface->part.index_count / 3;
    add(out, "Surface", NULL);
    if (pick->surface->face == BW_NONE) {
        add(out, "Face", print(out, "none; part of a model, %u triangles", triangles));
        add_size(out, scene, pick, false);
        add_light(out, &pick->batch->material.key, &(bw_face){0});
    } else {
        const bw_face *face = &bsp->faces[pick->surface->face];
        const char *kind = face->type == BW_FACE_PATCH
                               ? print(out, "%u x %u patch", face->patch_width, face->patch_height)
                           : face->type == BW_FACE_MESH ? "mesh"
                                                        : "polygon";
        add(out, "Face",
            print(out, "%u: %s, %u triangle%s", pick->surface->face, kind, triangles, bw_plural(triangles)));
        add_size(out, scene, pick, face->type == BW_FACE_POLYGON);
        add_brush(out, pick, face);
        add_flags(out, "Contents", bsp->shaders[face->shader].contents, 0);
        add_flags(out, "Flags", 0, bsp->shaders[face->shader].surface_flags);
        add_light(out, &pick->batch->material.key, face);
        if (face->fog >= 0)
            add(out, "Fog", print(out, "%s", bsp->fogs[face->fog].shader));
    }
    uint32_t leaf = bw_leaf_at(bsp, bw_add_scaled(pick->point, pick->normal, 0.5f));
    add(out, "Leaf",
        print(out, "%u, cluster %s, area %s", leaf, index_text(out, bsp->leaves[leaf].cluster),
              index_text(out, bsp->leaves[leaf].area)));
    add(out, "Point",
        print(out, "%ld %ld %ld, %.0f away", lroundf(pick->point.x), lroundf(pick->point.y), lroundf(pick->point.z),
              pick->distance));
}

static void add_link(writer *out, const char *name, uint32_t number)
{
    const bw_entity *entity = &bw_all_entities(out->level)->items[number];
    const char *own_name = bw_entity_value(entity, "targetname");
    bw_property *link =
        add(out, name,
            own_name ? print(out, "%s \"%s\"", entity->class_name, own_name) : print(out, "%s", entity->class_name));
    link->is_link = true;
    link->entity = number;
}

static void add_links(writer *out, uint32_t number, bool with_sources)
{
    bw_entity_links links = bw_entity_links_create(bw_all_entities(out->level));
    bw_linked_entities targets = bw_entity_targets(&links, number), sources = bw_entity_targeted_by(&links, number);
    for (uint32_t i = 0; i < targets.count; i++)
        add_link(out, "Targets", targets.items[i]);
    const char *wanted = bw_entity_value(&links.entities->items[number], "target");
    if (wanted && !targets.count)
        add(out, "Targets", print(out, "nothing is named \"%s\"", wanted))->is_error = true;
    for (uint32_t i = 0; with_sources && i < sources.count; i++)
        add_link(out, "Targeted by", sources.items[i]);
    free(targets.items);
    free(sources.items);
    bw_entity_links_free(&links);
}

// Says nothing of an entity that is in every mode.
static void add_modes(writer *out, const bw_entity *entity)
{
    bw_buffer text = {0};
    uint32_t count = 0;
    for (bw_play_mode mode = 0; mode < BW_PLAY_COUNT; mode++)
        if (bw_entity_in_mode(entity, mode))
            bw_buffer_print(&text, "%s%s", count++ ? " " : "", bw_play_mode_names[mode]);
    if (count < BW_PLAY_COUNT)
        add(out, "Modes",
            print(out, "%s%s", count ? text.items : "none", bw_entity_in_play(entity) ? "" : " (not in play now)"));
    free(text.items);
}

static void add_entity(writer *out, uint32_t number, bool with_site)
{
    const bw_entity *entity = &bw_all_entities(out->level)->items[number];
    add_links(out, number, true);
    add_modes(out, entity);
    if (with_site)
        add_site(out, &out->level->sources.entities, number);
    if (with_site && entity->model != BW_NONE)
        add_box_size(out, out->level->bsp.models[entity->model].bounds);
    add(out, number < out->level->entities.count ? print(out, "Entity %u", number) : "Entity of the .map only", NULL);
    for (uint32_t i = 0; i < entity->pair_count; i++)
        add(out, print(out, "%s", entity->pairs[i].key), print(out, "%s", entity->pairs[i].value));
}

// A brush or a patch that is not drawn.
static void add_convex(writer *out, uint32_t convex)
{
    const bw_level *level = out->level;
    bw_convex_owner owner = bw_convex_owner_of(level->collision, convex);
    bool is_patch = owner.kind == BW_HIT_PATCH;
    const bw_shader *shader =
        &level->bsp.shaders[is_patch ? level->bsp.faces[owner.index].shader : level->bsp.brushes[owner.index].shader];
    add(out, "Material", print(out, "%s", shader->name));
    add_site(out, is_patch ? &level->sources.faces : &level->sources.brushes, owner.index);
    if (is_patch)
        add(out, "Face", print(out, "%u: patch", owner.index));
    else
        add(out, "Brush", print(out, "%u, with %u sides", owner.index, level->bsp.brushes[owner.index].side_count));
    add_flags(out, "Contents", shader->contents, 0);
    add_flags(out, "Flags", 0, shader->surface_flags);
}

bw_properties bw_properties_of(const bw_scene *scene, const bw_pick *pick, uint32_t trigger, bw_thumbnails *thumbnails)
{
    writer out = {.level = scene->level, .thumbnails = thumbnails};
    uint32_t entity = pick->placement.entity;
    if (pick->surface) {
        const bw_material *material = pick->batch->material.key.material;
        add(&out, "Material", print(&out, "%s", material->name));
        if (trigger != BW_NONE) {
            add_link(&out, "Trigger", trigger);
            add_links(&out, trigger, false);
        }
        add_site(&out, &out.level->sources.faces, pick->surface->face);
        add_material(&out, material);
        if (entity != BW_NONE)
            add_entity(&out, entity, pick->surface->face == BW_NONE);
        add_surface(&out, scene, pick);
    } else if (entity != BW_NONE) {
        add(&out, "Class", print(&out, "%s", bw_all_entities(out.level)->items[entity].class_name));
        add_entity(&out, entity, true);
    } else {
        add_convex(&out, pick->subject.first_convex);
    }
    return out.properties;
}

void bw_properties_free(bw_properties *properties)
{
    free(properties->list.items);
    bw_arena_free(&properties->arena);
    *properties = (bw_properties){0};
}

char *bw_properties_text(const bw_properties *properties)
{
    bw_buffer text = {0};
    bw_buffer_add(&text, "", 0);
    for (uint32_t i = 0; i < properties->list.count; i++) {
        const bw_property *property = &properties->list.items[i];
        if (property->value)
            bw_buffer_print(&text, "%s: %s\n", property->name, property->value);
        else
            bw_buffer_print(&text, "\n%s\n", property->name);
    }
    return text.items;
}
