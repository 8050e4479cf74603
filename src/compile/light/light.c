// The steps of lighting, in order (q3map2: LightWorld).
//
// Each face gets a chart of luxels. Direct light is traced to every luxel, and light from the sky and from other faces
// is then gathered, once for each bounce. Last, the charts are packed into lightmaps and the light grid is sampled.
// Each face and each block of the grid is lit by one thread, which reads only what earlier steps left.
#include "compile/light/light.h"

#include "base/thread.h"
#include "compile/light/lights.h"

/// Rays for each point. Light that is only to be bounced again can be rough.
enum { ROUGH_RAYS = 6, DRAFT_RAYS = 16, FINAL_RAYS = 48 };
enum { BOUNCES = 2, PROGRESS_STEPS = 100 };

typedef struct {
    const bw_compile_settings *settings;
    const char *label;
    uint32_t count, next_report;
    void (*work)(void *context, uint32_t index);
    void *context;
} progress_loop;

static void work_and_report(void *context, uint32_t index, uint32_t worker)
{
    progress_loop *loop = context;
    if (bw_cancelled(loop->settings->cancel))
        return;
    if (worker == 0 && loop->settings->progress && index >= loop->next_report) {
        loop->settings->progress(loop->settings->progress_context, loop->label, index, loop->count);
        loop->next_report = index + loop->count / PROGRESS_STEPS;
    }
    loop->work(loop->context, index);
}

void bw_bake_parallel(const bw_light_baker *baker, const char *label, uint32_t count,
                      void (*work)(void *context, uint32_t index), void *context)
{
    const bw_compile_settings *settings = &baker->options->settings;
    bw_parallel_for(count, work_and_report, &(progress_loop){settings, label, count, 0, work, context});
    if (settings->progress && count)
        settings->progress(settings->progress_context, label, count, count);
}

static void gather_on_faces(bw_light_baker *baker, const char *label, uint32_t rays)
{
    baker->rays = bw_make_ray_set(rays, true);
    bw_bake_parallel(baker, label, baker->bsp->face_count, bw_light_chart_indirect, baker);
    free(baker->rays.directions);
}

static void light_faces(bw_light_baker *baker)
{
    bw_bake_parallel(baker, "light", baker->bsp->face_count, bw_light_chart_direct, baker);
    if (baker->sky_emits)
        gather_on_faces(baker, "sky light", baker->options->settings.fast ? DRAFT_RAYS : ROUGH_RAYS);
    for (uint32_t i = 1;
         i <= BOUNCES && !baker->options->settings.fast && !bw_cancelled(baker->options->settings.cancel); i++) {
        bw_cache_radiosity(baker);
        gather_on_faces(baker, "bounce", i < BOUNCES ? ROUGH_RAYS : FINAL_RAYS);
    }
}

void bw_light_baker_free(bw_light_baker *baker)
{
    for (uint32_t i = 0; baker->charts && i < baker->bsp->face_count; i++) {
        bw_chart *chart = &baker->charts[i];
        free(chart->vertices);
        free(chart->indices);
        free(chart->samples);
        free(chart->direct);
        free(chart->lit);
    }
    free(baker->charts);
    free(baker->materials);
    free(baker->lights.items);
    free(baker->suns.items);
    bw_shadow_world_destroy(baker->shadows);
    free(baker->cache.slots);
}

bool bw_bake_light(bw_bsp *bsp, const bw_entities *entities, const bw_compile_options *options, bw_error *error)
{
    bw_light_baker baker = {.bsp = bsp, .entities = entities, .options = options};
    bw_load_light_materials(&baker);
    static void (*const steps[])(bw_light_baker * baker) = {bw_find_shadow_casters, bw_find_lights, light_faces,
                                                            bw_store_lightmaps, bw_make_light_grid};
    const atomic_bool *cancel = options->settings.cancel;
    bool fits = !bw_cancelled(cancel) && bw_make_charts(&baker, error);
    for (size_t i = 0; fits && i < BW_COUNT(steps) && !bw_cancelled(cancel); i++)
        steps[i](&baker);
    bw_light_baker_free(&baker);
    return fits && !bw_cancelled(cancel);
}
