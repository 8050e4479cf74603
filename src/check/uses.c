// The materials and models that a level draws. Items' models come with the game, so they are left out.
#include "base/limits.h"
#include "check/run.h"
#include "material/md3.h"
#include "material/placed_model.h"

typedef struct {
    bw_checker *checker;
    bw_materials *materials;
    bw_string_map material_uses, model_uses;
} use_collector;

static bw_material_use *use_of(use_collector *collector, const char *name, const bw_entity *entity)
{
    bw_checker *checker = collector->checker;
    const bw_material *material = bw_material_named(collector->materials, name);
    uint32_t *index = bw_string_map_slot(&collector->material_uses, bw_text_of(material->name));
    if (*index == BW_NONE) {
        *index = checker->materials.count;
        BW_PUSH(checker->materials, (bw_material_use){material, .site = {entity ? NULL : material, .entity = entity}});
    }
    checker->materials.items[*index].on_model |= entity != NULL;
    return &checker->materials.items[*index];
}

static void gather_surfaces(use_collector *collector)
{
    bw_checker *checker = collector->checker;
    const bw_bsp *bsp = &checker->level->bsp;
    uint32_t *face_counts = BW_NEW(uint32_t, bsp->shader_count);
    for (uint32_t i = 0; i < bsp->face_count; i++)
        face_counts[bsp->faces[i].shader] += bw_face_is_drawn(bsp, &bsp->faces[i]);
    checker->shader_materials = bw_arena_alloc(&checker->arena, bsp->shader_count, sizeof(const bw_material *));
    for (uint32_t i = 0; i < bsp->shader_count; i++) {
        if (!face_counts[i])
            continue;
        bw_material_use *use = use_of(collector, bsp->shaders[i].name, NULL);
        use->face_count += face_counts[i];
        checker->shader_materials[i] = use->material;
    }
    free(face_counts);
    for (uint32_t i = 0; i < bsp->fog_count; i++)
        if (bsp->fogs[i].brush >= 0 || bw_material_exists(collector->materials, bsp->fogs[i].shader))
            use_of(collector, bsp->fogs[i].shader, NULL);
}

// A skin file replaces the materials that the model names.
static bool has_skin(bw_files *files, const bw_file *model)
{
    char *name = bw_format("%s_0.skin", model->name);
    bool found = bw_files_find(files, name) != NULL;
    free(name);
    return found;
}

static bool read_model(use_collector *collector, bw_model_use *use, bw_error *error)
{
    bw_files *files = collector->checker->level->files;
    bw_bytes bytes;
    if (!bw_files_read(files, use->file, BW_LIMIT_FILE_BYTES, &bytes, error))
        return false;
    // Other engines have formats of their own, whatever the file is called.
    bool parsed = collector->checker->level->bsp.profile->stock || bw_text_starts(bw_text_of_bytes(bytes), "IDP3");
    use->format = parsed ? NULL : bw_other_model_format(use->file, bytes);
    bw_md3 model = {0};
    bool read = !parsed || bw_md3_read(&model, bytes.data, bytes.size, error);
    uint32_t surfaces = has_skin(files, use->file) ? 0 : model.surface_count;
    for (uint32_t i = 0; i < surfaces; i++)
        if (model.surfaces[i].material && *model.surfaces[i].material)
            use_of(collector, model.surfaces[i].material, use->entity);
    bw_md3_free(&model);
    free(bytes.data);
    return read || bw_fail_in(error, "%s", use->file->name);
}

static void gather_model(use_collector *collector, const bw_entity *entity)
{
    bw_checker *checker = collector->checker;
    bw_model_use use = {.entity = entity, .name = bw_placed_model_name(checker->level->bsp.profile, entity)};
    if (!use.name)
        return;
    use.file = bw_find_placed_model(checker->level->files, use.name);
    if (use.file) {
        uint32_t *first = bw_string_map_slot(&collector->model_uses, bw_text_of(use.file->name));
        if (*first != BW_NONE)
            return;
        *first = checker->models.count;
        bw_error error;
        if (!read_model(collector, &use, &error))
            use.failure = bw_arena_text(&checker->arena, bw_text_of(error.message));
    }
    BW_PUSH(checker->models, use);
}

void bw_gather_uses(bw_checker *checker, bw_materials *materials)
{
    use_collector collector = {.checker = checker, .materials = materials};
    gather_surfaces(&collector);
    for (uint32_t i = 0; i < checker->level->entities.count; i++)
        gather_model(&collector, &checker->level->entities.items[i]);
    bw_string_map_free(&collector.material_uses);
    bw_string_map_free(&collector.model_uses);
}
