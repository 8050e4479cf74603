// The stages, in order.
#include "compile/light/light.h"
#include "compile/state.h"

/// The world, and the inline models that the game can number.
enum { MAX_GAME_MODELS = 256 };

void bw_draft_warn(const bw_draft *draft, const char *code, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = bw_format_list(format, arguments);
    va_end(arguments);
    const bw_compile_options *options = draft->options;
    bw_notes_add(options->notes, BW_WARNING, code, options->name, "%s: line %u: %s", options->name, line, message);
    free(message);
}

void bw_draft_progress(const bw_draft *draft, const char *label, uint32_t done, uint32_t total)
{
    const bw_compile_settings *settings = &draft->options->settings;
    if (settings->progress)
        settings->progress(settings->progress_context, label, done, total);
}

static bool light(const bw_draft *draft, bw_bsp *bsp, bw_error *error)
{
    const bw_compile_options *options = draft->options;
    bw_entities entities;
    char *text = bw_entity_text(draft, true);
    bw_light_options lighting = {.entities = &entities,
                                 .materials = options->materials,
                                 .files = options->files,
                                 .notes = options->notes,
                                 .fast = options->settings.fast,
                                 .progress = options->settings.progress,
                                 .progress_context = options->settings.progress_context};
    bool done = bw_entities_parse(&entities, text, bsp->model_count, error) && bw_bake_light(bsp, &lighting, error);
    bw_entities_free(&entities);
    free(text);
    return done;
}

static bool run_stages(bw_draft *draft, bw_compiled *result, bw_error *error)
{
    const bw_compile_settings *settings = &draft->options->settings;
    bw_draft_progress(draft, "brushes", 0, 1);
    bw_load_paints(draft);
    bw_make_solids(draft);
    if (draft->parts.count > MAX_GAME_MODELS)
        bw_draft_warn(draft, "many-models", draft->source->lines.items[draft->parts.items[MAX_GAME_MODELS].entity],
                      "the game refuses a map with more than %d brush entities", MAX_GAME_MODELS - 1);
    bw_draft_progress(draft, "tree", 0, 2);
    if (!bw_make_structure(draft, error))
        return false;
    if (draft->leak.count && settings->stop_at_leak)
        return true;
    bw_make_clusters(draft);
    if (!draft->leak.count) {
        bw_find_visibility(draft);
        result->portal_file = settings->with_portal_file ? bw_portal_file(draft) : NULL;
    }
    bw_draft_progress(draft, "faces", 0, 1);
    bw_bsp bsp = {0};
    bool done = bw_make_faces(draft, error) && bw_assemble(draft, &bsp, error) &&
                (settings->unlit || light(draft, &bsp, error));
    if (done)
        result->file = bw_bsp_write(&bsp);
    bw_bsp_free(&bsp);
    return done;
}

static void free_draft(bw_draft *draft)
{
    bw_arena_free(&draft->arena);
    bw_planes_free(&draft->planes);
    bw_tree_destroy(draft->tree);
    bw_lists_free(&draft->part_patches);
    bw_lists_free(&draft->cell_solids);
    void *arrays[] = {draft->paints.items,       draft->solids.items,   draft->sides.items,  draft->parts.items,
                      draft->entity_parts.items, draft->openings.items, draft->visibility,   draft->fogs.items,
                      draft->faces.items,        draft->vertices.items, draft->indices.items};
    for (size_t i = 0; i < BW_COUNT(arrays); i++)
        free(arrays[i]);
}

bool bw_compile(const bw_map_file *source, const bw_compile_options *options, bw_compiled *result, bw_error *error)
{
    *result = (bw_compiled){0};
    bw_draft draft = {.source = source, .options = options};
    bool done = run_stages(&draft, result, error);
    result->leak = draft.leak;
    free_draft(&draft);
    if (!done)
        bw_compiled_free(result);
    return done;
}

void bw_compiled_free(bw_compiled *result)
{
    free(result->file.data);
    free(result->leak.points);
    free(result->portal_file);
    *result = (bw_compiled){0};
}

char *bw_leak_file(bw_leak leak)
{
    bw_buffer text = {0};
    bw_buffer_add(&text, "", 0);
    for (uint32_t i = 0; i < leak.count; i++)
        bw_buffer_print(&text, "%.3f %.3f %.3f\n", leak.points[i].x, leak.points[i].y, leak.points[i].z);
    return text.items;
}
