#include "cli/levelshot.h"

#include "game/spawn.h"
#include "inspect/pick.h"
#include "places/standing.h"
#include "render/target.h"

#define GOOD_CAMERA 0.125f // the author chose it, so its threshold is lower
#define GOOD_SPAWN 0.22f
#define CLEARLY_BETTER 0.05f
#define WELL_LIT 40.0f   // of 255
#define WELL_AWAY 400.0f // units

enum { COLUMNS = 16, ROWS = 9, CELL = 4, MAX_SPAWNS = 12 };

static float cell_brightness(const uint8_t *rgb, size_t column, size_t row)
{
    float sum = 0;
    for (size_t i = 0; i < (size_t)CELL * CELL; i++) {
        const uint8_t *pixel = rgb + 3 * ((row * CELL + i / CELL) * COLUMNS * CELL + column * CELL + i % CELL);
        sum += (float)BW_MAX(pixel[0], BW_MAX(pixel[1], pixel[2]));
    }
    return sum / (CELL * CELL);
}

// From 0 to 1: how much of the picture shows surfaces that are lit, not too near, and not shown already.
static float score_view(const bw_scene *scene, bw_renderer *renderer, const bw_render_target *target,
                        const bw_frame *frame)
{
    bw_renderer_draw(renderer, frame);
    uint8_t *rgb = bw_render_target_read(target);
    const bw_surface *seen[COLUMNS * ROWS] = {0};
    float score = 0;
    for (uint32_t cell = 0; cell < COLUMNS * ROWS; cell++) {
        uint32_t column = cell % COLUMNS, row = cell / COLUMNS, repeats = 1;
        bw_picks picks =
            bw_pick_at(scene, frame, (float)(2 * column + 1) / COLUMNS - 1, 1 - (float)(2 * row + 1) / ROWS);
        const bw_pick *last = picks.count ? &picks.items[picks.count - 1] : NULL;
        if (!last || last->batch->sky)
            continue;
        for (uint32_t i = 0; i < cell; i++)
            repeats += seen[i] == last->surface;
        seen[cell] = last->surface;
        score += fminf(cell_brightness(rgb, column, row) / WELL_LIT, 1) * fminf(last->distance / WELL_AWAY, 1) /
                 (float)repeats;
    }
    free(rgb);
    return score / (COLUMNS * ROWS);
}

bw_view bw_choose_levelshot(const bw_scene *scene, bw_renderer *renderer, bw_frame frame)
{
    const bw_level *level = scene->level;
    bw_frame probe = {.view = frame.view,
                      .width = COLUMNS * CELL,
                      .height = ROWS * CELL,
                      .fov = 90,
                      .programs = frame.programs,
                      .no_entities = frame.no_entities,
                      .snapshot = frame.snapshot};
    bw_render_target target = {0};
    float own_score = bw_render_target_bind(&target, probe.width, probe.height, 0, NULL)
                          ? score_view(scene, renderer, &target, &probe)
                          : 1;
    float best = own_score + CLEARLY_BETTER;
    bw_spawns spawns = bw_find_spawns(&level->bsp, &level->entities);
    bool is_spawn = bw_length(bw_sub(frame.view.eye, bw_spawn_view(&level->bsp, spawns.items[0]).eye)) == 0;
    uint32_t count = own_score < (is_spawn ? GOOD_SPAWN : GOOD_CAMERA) ? BW_MIN(spawns.count, MAX_SPAWNS) : 0;
    for (uint32_t i = 0; i < count; i++) {
        probe.view = bw_spawn_view(&level->bsp, spawns.items[i * spawns.count / count]);
        float yaws[] = {probe.view.yaw, level->collision ? bw_longest_view_yaw(level->collision, probe.view.eye)
                                                         : probe.view.yaw + 180};
        for (size_t j = 0; j < BW_COUNT(yaws); j++) {
            probe.view.yaw = yaws[j];
            float score = score_view(scene, renderer, &target, &probe);
            if (score > best) {
                best = score;
                frame.view = probe.view;
            }
        }
    }
    free(spawns.items);
    bw_render_target_free(&target);
    return frame.view;
}
