#include "viewer/session.h"

#include "app/load.h"
#include "app/report.h"
#include "scene/scene.h"

static void load(void *context)
{
    bw_visit *visit = context;
    bw_level_request request = {
        .map = visit->map, .with_materials = true, .with_collision = true, .watch = visit->watch};
    bw_level *level = visit->level = bw_load_level(visit->args, request, &visit->error);
    if (level)
        visit->scene = bw_scene_create(level, !visit->rules.no_entities, &visit->error);
    if (level && visit->scene) {
        visit->game = bw_game_create(&level->bsp, &level->entities, level->collision, visit->rules);
        if (visit->first_frame.width) {
            bw_scene_request_images(visit->scene, &visit->first_frame);
            bw_textures_help(visit->scene->textures);
        }
    }
    visit->loaded = true;
}

bw_visit *bw_visit_start(const char *map, const bw_args *args, bw_rules rules, const bw_frame *first_frame)
{
    bw_visit *visit = BW_NEW(bw_visit, 1);
    visit->map = bw_format("%s", map);
    visit->args = args;
    visit->rules = rules;
    visit->first_frame = first_frame ? *first_frame : (bw_frame){0};
    visit->watch = bw_watch_create();
    visit->thread = bw_thread_start(load, visit);
    return visit;
}

bool bw_visit_finish(bw_visit *visit, bw_error *error)
{
    bw_thread_join(visit->thread);
    visit->thread = NULL;
    if (!visit->game)
        *error = visit->error;
    return visit->game != NULL;
}

void bw_visit_print_notes(bw_visit *visit)
{
    uint32_t first = visit->notes_printed;
    bw_print_notes(visit->level->notes, &visit->notes_printed);
    for (uint32_t i = first; i < visit->notes_printed; i++)
        visit->warnings += bw_notes_get(visit->level->notes, i).severity != BW_NOTE;
}

static void check(void *context)
{
    bw_visit *visit = context;
    visit->findings = bw_checker_run(visit->checker);
    visit->hotspots = bw_find_hotspots(visit->scene);
    visit->checked = true;
}

void bw_visit_check(bw_visit *visit)
{
    if (visit->checker)
        return;
    visit->checker = bw_checker_create(visit->level);
    visit->checking = bw_thread_start(check, visit);
}

bool bw_visit_take_findings(bw_visit *visit)
{
    if (!visit->checking || !visit->checked)
        return false;
    bw_thread_join(visit->checking);
    visit->checking = NULL;
    return true;
}

void bw_visit_close(bw_visit *visit)
{
    if (!visit)
        return;
    bw_thread_join(visit->thread);
    bw_thread_join(visit->checking);
    bw_checker_destroy(visit->checker);
    bw_findings_free(&visit->findings);
    bw_thumbnails_free(&visit->thumbnails);
    bw_renderer_destroy(visit->renderer);
    bw_game_destroy(visit->game);
    bw_scene_destroy(visit->scene);
    bw_level_close(visit->level);
    bw_watch_destroy(visit->watch);
    free(visit->map);
    free(visit);
}
