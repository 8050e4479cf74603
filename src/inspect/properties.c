#include "inspect/properties.h"

#include "bsp/locate.h"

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
    add(out, "Material", print(out, "%s", material->name));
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

static void add_surface(writer *out, const bw_pick *pick)
{
    const bw_bsp *bsp = &out->level->bsp;
    uint32_t triangles = pick->surface->part.index_count / 3;
    add(out, "Surface", NULL);
    if (pick->surface->face == BW_NONE) {
        add(out, "Face", print(out, "none; part of a model, %u triangles", triangles));
        add_light(out, &pick->batch->material.key, &(bw_face){0});
    } else {
        const bw_face *face = &bsp->faces[pick->surface->face];
        const char *kind = face->type == BW_FACE_PATCH
                               ? print(out, "%u x %u patch", face->patch_width, face->patch_height)
                           : face->type == BW_FACE_MESH ? "mesh"
                                                        : "polygon";
        add(out, "Face",
            print(out, "%u: %s, %u triangle%s", pick->surface->face, kind, triangles, bw_plural(triangles)));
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

static void add_entity(writer *out, uint32_t number)
{
    const bw_entity *entity = &out->level->entities.items[number];
    add(out, print(out, "Entity %u", number), NULL);
    for (uint32_t i = 0; i < entity->pair_count; i++)
        add(out, print(out, "%s", entity->pairs[i].key), print(out, "%s", entity->pairs[i].value));
}

bw_properties bw_properties_of(const bw_scene *scene, const bw_pick *pick, bw_thumbnails *thumbnails)
{
    writer out = {.level = scene->level, .thumbnails = thumbnails};
    add_material(&out, pick->batch->material.key.material);
    if (pick->placement.entity != BW_NONE)
        add_entity(&out, pick->placement.entity);
    add_surface(&out, pick);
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
