// The map compiler's stages, in order (q3map2: its -bsp, -vis and -light runs, here in one pass in memory).
//
// Brushes are cut from their planes. tree/ builds a BSP tree from the structural ones, flood fills it to find the
// inside, and computes the PVS. surfaces/ makes the faces, output.c makes the lumps, and light/ then lights the
// finished map.
#include "compile/light/light.h"
#include "compile/misc_models.h"
#include "compile/output.h"
#include "compile/tree/structure.h"

/// The world, and the inline models that Quake III can number.
enum { MAX_SUBMODELS = 256 };

void bw_compile_warn(const bw_compile_state *state, const char *code, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = bw_format_list(format, arguments);
    va_end(arguments);
    const bw_compile_options *options = state->options;
    bw_notes_add(options->notes, BW_WARNING, code, options->name, "%s: line %u: %s", options->name, line, message);
    free(message);
}

void bw_compile_progress(const bw_compile_state *state, const char *label, uint32_t done, uint32_t total)
{
    const bw_compile_settings *settings = &state->options->settings;
    if (settings->progress)
        settings->progress(settings->progress_context, label, done, total);
}

static bool bake_light(const bw_compile_state *state, bw_bsp *bsp, bw_error *error)
{
    bw_entities entities;
    char *text = bw_entity_text(state, true);
    bool done = bw_entities_parse(&entities, text, bsp->model_count, error) &&
                bw_bake_light(bsp, &entities, state->options, error);
    bw_entities_free(&entities);
    free(text);
    return done;
}

// The stages that need the tree.
static bool finish_map(bw_compile_state *state, bw_tree *tree, bw_compiled *result, bw_error *error)
{
    const bw_compile_settings *settings = &state->options->settings;
    bw_vis vis = {0};
    bw_make_clusters(state, tree, &vis);
    if (!state->leak.count) {
        bw_compute_pvs(state, &vis);
        result->portal_file = settings->with_portal_file ? bw_portal_file(&vis) : NULL;
    }
    bw_compile_progress(state, "faces", 0, 1);
    bw_surfaces surfaces = {.state = state};
    bw_bsp bsp = {0};
    bool done = bw_make_faces(&surfaces, tree, error) && !bw_compile_cancelled(state) &&
                bw_emit_bsp(&surfaces, tree, &vis, &bsp, error) && (settings->unlit || bake_light(state, &bsp, error));
    result->sources.faces = surfaces.sites;
    if (done) {
        result->file = bw_bsp_write(&bsp);
        for (uint32_t i = 0; i < state->brushes.count; i++)
            BW_PUSH(result->sources.brushes, bw_brush_site(&state->brushes.items[i]));
        bw_map_entity_sources(state, &result->sources);
    }
    bw_bsp_free(&bsp);
    void *arrays[] = {vis.portals.items,       vis.pvs,
                      surfaces.fogs.items,     surfaces.faces.items,
                      surfaces.vertices.items, surfaces.indices.items};
    for (size_t i = 0; i < BW_COUNT(arrays); i++)
        free(arrays[i]);
    return done;
}

static void free_state(bw_compile_state *state)
{
    bw_arena_free(&state->arena);
    bw_planes_free(&state->planes);
    bw_lists_free(&state->submodel_patches);
    bw_lists_free(&state->entity_models);
    for (uint32_t i = 0; i < state->model_files.count; i++) {
        bw_md3_free(&state->model_files.items[i].mesh);
        free(state->model_files.items[i].problem);
    }
    free(state->model_files.items);
    free(state->misc_models.items);
    free(state->materials.items);
    free(state->brushes.items);
    free(state->sides.items);
    free(state->submodels.items);
    free(state->entity_submodels.items);
}

bool bw_compile(const bw_map_file *source, const bw_compile_options *options, bw_compiled *result, bw_error *error)
{
    bw_compile_state state = {.source = source, .options = options};
    bw_compile_progress(&state, "brushes", 0, 1);
    static void (*const steps[])(bw_compile_state * state) = {bw_load_map_materials, bw_load_misc_models,
                                                              bw_make_brushes};
    for (size_t i = 0; i < BW_COUNT(steps) && !bw_compile_cancelled(&state); i++)
        steps[i](&state);
    if (state.submodels.count > MAX_SUBMODELS)
        bw_compile_warn(&state, "many-models", source->lines.items[state.submodels.items[MAX_SUBMODELS].entity],
                        "the game refuses a map with more than %d brush entities", MAX_SUBMODELS - 1);
    bw_compile_progress(&state, "tree", 0, 2);
    bw_tree *tree = bw_compile_cancelled(&state) ? NULL : bw_build_world_tree(&state, error);
    *result = (bw_compiled){.leak = state.leak};
    bool done =
        tree && ((state.leak.count && options->settings.stop_at_leak) || finish_map(&state, tree, result, error));
    if (bw_compile_cancelled(&state))
        done = bw_fail(error, BW_LIMIT, "the compile was cancelled");
    bw_tree_destroy(tree);
    free_state(&state);
    if (!done)
        bw_compiled_free(result);
    return done;
}

void bw_compiled_free(bw_compiled *result)
{
    free(result->file.data);
    free(result->leak.points);
    free(result->portal_file);
    bw_source_map_free(&result->sources);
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
