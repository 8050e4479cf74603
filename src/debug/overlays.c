#include "collision/collision.h"
#include "debug/shapes.h"

#define CAPTION_REACH 1200.0f
#define CLOSE_QUARTERS 96.0f
#define FRUSTUM_LENGTH 1024.0f
#define FROZEN_INK 0x86c4ffffU
#define LEAK_INK 0xff3030ffU

const char *const bw_show_names[] = {"clips", "triggers", "entities", "leaves", "areas", "slopes", NULL};

struct bw_overlays {
    const bw_level *level;
    bw_figures figures[BW_SHOW_COUNT];
    uint32_t prepared; ///< a bit for each bw_show
};

bw_overlays *bw_overlays_create(const bw_level *level)
{
    bw_overlays *overlays = BW_NEW(bw_overlays, 1);
    overlays->level = level;
    return overlays;
}

void bw_overlays_destroy(bw_overlays *overlays)
{
    for (int i = 0; overlays && i < BW_SHOW_COUNT; i++) {
        bw_debug_draw_free(&overlays->figures[i].debug);
        bw_arena_free(&overlays->figures[i].texts);
        free(overlays->figures[i].figures.items);
    }
    free(overlays);
}

void bw_end_figure(bw_figures *figures, const char *caption, bw_vec3 caption_at, bw_rgba caption_ink)
{
    bw_figure figure = {.bounds = bw_bounds_empty(), .caption_at = caption_at, .caption_ink = caption_ink};
    for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++) {
        const bw_debug_vertices *vertices = &figures->debug.layers[layer];
        for (uint32_t i = figures->figures.count ? figures->figures.items[figures->figures.count - 1].ends[layer] : 0;
             i < vertices->count; i++)
            figure.bounds = bw_bounds_add_point(figure.bounds, vertices->items[i].position);
        figure.ends[layer] = vertices->count;
    }
    if (figure.bounds.min.x > figure.bounds.max.x)
        return;
    figure.bounds = bw_bounds_expand(figure.bounds, 1);
    if (caption) {
        char safe[64];
        bw_printable(safe, sizeof safe, bw_text_of(caption));
        figure.caption = bw_arena_text(&figures->texts, bw_text_of(safe));
    }
    BW_PUSH(figures->figures, figure);
}

static void add_caption(bw_debug_draw *debug, const bw_level *level, const bw_camera *camera, const bw_figure *figure)
{
    bw_vec3 place = bw_camera_project(camera, figure->caption_at);
    float distance = bw_length(bw_sub(figure->caption_at, camera->eye));
    if (place.z <= 0 || fabsf(place.x) > 1 || fabsf(place.y) > 1)
        return;
    if (!camera->orthographic) {
        if (distance > CAPTION_REACH)
            return;
        bw_hit hit = bw_trace(level->collision, (bw_shape){0}, camera->eye, figure->caption_at, BW_CONTENTS_SOLID);
        if ((1 - hit.fraction) * distance > 24 && !hit.start_solid)
            return;
    }
    BW_PUSH(debug->captions,
            (bw_caption){(1 + place.x) / 2, (1 - place.y) / 2, distance, figure->caption_ink, figure->caption});
}

static void show_figures(bw_debug_draw *debug, const bw_level *level, const bw_figures *figures,
                         const bw_overlay_request *request)
{
    for (uint32_t i = 0; i < figures->figures.count; i++) {
        const bw_figure *figure = &figures->figures.items[i];
        if (!bw_box_visible(&level->bsp, request->sight, figure->bounds))
            continue;
        // From inside, a small figure is only a few stray lines across the picture.
        bw_vec3 eye = request->camera->eye;
        if (bw_farthest_corner_distance(figure->bounds, eye) < CLOSE_QUARTERS &&
            bw_bounds_overlap(bw_bounds_expand(figure->bounds, 8), (bw_bounds){eye, eye}))
            continue;
        for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++)
            for (uint32_t j = i ? figure[-1].ends[layer] : 0; j < figure->ends[layer]; j++)
                BW_PUSH(debug->layers[layer], figures->debug.layers[layer].items[j]);
        if (figure->caption)
            add_caption(debug, level, request->camera, figure);
    }
    for (uint32_t i = 0; i < figures->debug.legend.count; i++)
        BW_PUSH(debug->legend, figures->debug.legend.items[i]);
}

static void draw_frustum(bw_debug_draw *debug, const bw_camera *camera)
{
    bw_dvec3 corners[4];
    for (int i = 0; i < 4; i++) {
        bw_vec3 towards = {1, i == 1 || i == 2 ? camera->half_width : -camera->half_width,
                           i < 2 ? camera->half_height : -camera->half_height};
        corners[i] = bw_to_dvec3(bw_add_scaled(camera->eye, bw_rotate(camera->axes, towards), FRUSTUM_LENGTH));
        bw_debug_line(debug, BW_DEBUG_XRAY_LINES, camera->eye, bw_to_vec3(corners[i]), FROZEN_INK);
    }
    bw_debug_polygon(debug, BW_DEBUG_XRAY_LINES, corners, 4, FROZEN_INK);
    BW_PUSH(debug->legend, (bw_legend_row){FROZEN_INK, "Frozen frustum"});
    BW_PUSH(debug->legend, (bw_legend_row){0x46505fffU, "Culled"});
}

static void draw_leak(bw_debug_draw *debug, const bw_level *level)
{
    for (uint32_t i = 1; i < level->leak.count; i++) {
        bw_debug_line(debug, BW_DEBUG_XRAY_LINES, level->leak.points[i - 1], level->leak.points[i],
                      bw_rgba_faded(LEAK_INK, 0.5f));
        bw_debug_line(debug, BW_DEBUG_LINES, level->leak.points[i - 1], level->leak.points[i], LEAK_INK);
    }
    if (level->leak.count)
        BW_PUSH(debug->legend, (bw_legend_row){LEAK_INK, "Leak"});
}

static int compare_captions(const void *first, const void *second)
{
    const bw_caption *a = first, *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : strcmp(a->text, b->text);
}

void bw_overlays_prepare(bw_overlays *overlays, uint32_t shown)
{
    static void (*const makers[BW_SHOW_COUNT])(bw_figures *, const bw_level *) = {
        [BW_SHOW_CLIPS] = bw_make_clips, [BW_SHOW_TRIGGERS] = bw_make_triggers, [BW_SHOW_ENTITIES] = bw_make_entities,
        [BW_SHOW_AREAS] = bw_make_areas, [BW_SHOW_SLOPES] = bw_make_slopes,
    };
    for (int show = 0; overlays->level->collision && show < BW_SHOW_COUNT; show++)
        if (makers[show] && (shown & ~overlays->prepared) >> show & 1)
            makers[show](&overlays->figures[show], overlays->level);
    overlays->prepared |= shown;
}

void bw_overlays_draw(const bw_overlays *overlays, const bw_overlay_request *request, bw_debug_draw *debug)
{
    const bw_level *level = overlays->level;
    bw_debug_draw_clear(debug);
    for (int show = 0; level->collision && show < BW_SHOW_COUNT; show++) {
        if (request->shown >> show & 1 && show == BW_SHOW_LEAVES)
            bw_debug_leaves(debug, level, request);
        else if (request->shown >> show & 1)
            show_figures(debug, level, &overlays->figures[show], request);
    }
    if (request->frozen)
        draw_frustum(debug, request->frozen);
    draw_leak(debug, level);
    bw_sort(debug->captions.items, debug->captions.count, sizeof(bw_caption), compare_captions);
}
