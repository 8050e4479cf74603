// The order of the steps. Each face and each block of the grid is lit by one thread, from what earlier steps left.
#include "compile/light/light.h"

#include "base/thread.h"
#include "compile/light/baker.h"

/// Rays for each point. Light that is only to be bounced again can be rough.
enum { ROUGH_RAYS = 6, DRAFT_RAYS = 16, FINAL_RAYS = 48 };
enum { BOUNCES = 2, PROGRESS_STEPS = 100 };

typedef struct {
    const bw_light_options *options;
    const char *label;
    uint32_t count, next_report;
    void (*work)(void *context, uint32_t index);
    void *context;
} reported_loop;

static void work_and_report(void *context, uint32_t index, uint32_t worker)
{
    reported_loop *loop = context;
    if (worker == 0 && loop->options->progress && index >= loop->next_report) {
        loop->options->progress(loop->options->progress_context, loop->label, index, loop->count);
        loop->next_report = index + loop->count / PROGRESS_STEPS;
    }
    loop->work(loop->context, index);
}

void bw_light_each(const bw_light_baker *lighting, const char *label, uint32_t count,
                   void (*work)(void *context, uint32_t index), void *context)
{
    const bw_light_options *options = lighting->options;
    bw_parallel_for(count, work_and_report, &(reported_loop){options, label, count, 0, work, context});
    if (options->progress && count)
        options->progress(options->progress_context, label, count, count);
}

static void shine_on_face(void *context, uint32_t face)
{
    const bw_light_baker *lighting = context;
    bw_shine_on_sheet(lighting, &lighting->sheets[face]);
}

typedef struct {
    const bw_light_baker *lighting;
    bw_fan fan;
} gathering;

static void gather_on_face(void *context, uint32_t face)
{
    const gathering *round = context;
    bw_gather_on_sheet(round->lighting, &round->fan, &round->lighting->sheets[face]);
}

static void gather_on_faces(const bw_light_baker *lighting, const char *label, uint32_t rays)
{
    gathering round = {lighting, bw_fan_of(rays, true)};
    bw_light_each(lighting, label, lighting->bsp->face_count, gather_on_face, &round);
    free(round.fan.directions);
}

static void light_faces(bw_light_baker *lighting)
{
    bw_light_each(lighting, "light", lighting->bsp->face_count, shine_on_face, lighting);
    if (lighting->sky_glows)
        gather_on_faces(lighting, "sky light", lighting->options->fast ? DRAFT_RAYS : ROUGH_RAYS);
    for (uint32_t i = 1; i <= BOUNCES && !lighting->options->fast; i++) {
        bw_reflect(lighting);
        gather_on_faces(lighting, "bounce", i < BOUNCES ? ROUGH_RAYS : FINAL_RAYS);
    }
}

void bw_lighting_free(bw_light_baker *lighting)
{
    for (uint32_t i = 0; i < lighting->bsp->face_count; i++) {
        bw_sheet *sheet = &lighting->sheets[i];
        free(sheet->vertices);
        free(sheet->indices);
        free(sheet->samples);
        free(sheet->direct);
        free(sheet->lit);
    }
    free(lighting->sheets);
    free(lighting->finishes);
    free(lighting->lamps.items);
    free(lighting->suns.items);
    bw_shadow_world_destroy(lighting->occluders);
    bw_bounce_destroy(lighting->bounce);
}

bool bw_bake_light(bw_bsp *bsp, const bw_light_options *options, bw_error *error)
{
    bw_light_baker lighting = {.bsp = bsp, .options = options};
    bw_choose_finishes(&lighting);
    bool fits = bw_make_sheets(&lighting, error);
    if (fits) {
        bw_find_occluders(&lighting);
        bw_find_lamps(&lighting);
        light_faces(&lighting);
        bw_store_sheets(&lighting);
        bw_make_light_grid(&lighting);
    }
    bw_lighting_free(&lighting);
    return fits;
}
