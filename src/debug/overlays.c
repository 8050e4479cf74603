#include "collision/distance.h"
#include "debug/shapes.h"

#define MAX_CAPTION_DISTANCE 1200.0f
#define MIN_SHAPE_DISTANCE 96.0f
#define FRUSTUM_LENGTH 1024.0f
#define FROZEN_COLOUR 0x86c4ffffU
#define LEAK_COLOUR 0xff3030ffU

const char *const bw_show_names[] = {"clips",  "triggers", "entities", "leaves",  "areas",
                                     "slopes", "detail",   "hints",    "portals", NULL};

struct bw_overlays {
    const bw_level *level;
    bw_debug_shapes shapes[BW_SHOW_COUNT];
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
        bw_debug_draw_free(&overlays->shapes[i].debug);
        bw_arena_free(&overlays->shapes[i].texts);
        free(overlays->shapes[i].shapes.items);
    }
    free(overlays);
}

void bw_end_debug_shape(bw_debug_shapes *shapes, const char *caption, bw_vec3 caption_at, bw_rgba caption_colour)
{
    bw_debug_shape shape = {.bounds = bw_bounds_empty(), .caption_at = caption_at, .caption_colour = caption_colour};
    for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++) {
        const bw_debug_vertices *vertices = &shapes->debug.layers[layer];
        for (uint32_t i = shapes->shapes.count ? shapes->shapes.items[shapes->shapes.count - 1].ends[layer] : 0;
             i < vertices->count; i++)
            shape.bounds = bw_bounds_add_point(shape.bounds, vertices->items[i].position);
        shape.ends[layer] = vertices->count;
    }
    if (shape.bounds.min.x > shape.bounds.max.x)
        return;
    shape.bounds = bw_bounds_expand(shape.bounds, 1);
    if (caption) {
        char safe[64];
        bw_printable(safe, sizeof safe, bw_text_of(caption));
        shape.caption = bw_arena_text(&shapes->texts, bw_text_of(safe));
    }
    BW_PUSH(shapes->shapes, shape);
}

void bw_set_shape_subject(bw_debug_shapes *shapes, bw_overlay_subject subject)
{
    bw_debug_shape *last = shapes->shapes.count ? &shapes->shapes.items[shapes->shapes.count - 1] : NULL;
    if (last && !last->can_pick) {
        last->can_pick = true;
        last->subject = subject;
    }
}

static void add_caption(bw_debug_draw *debug, const bw_level *level, const bw_camera *camera,
                        const bw_debug_shape *shape)
{
    bw_vec3 place = bw_camera_project(camera, shape->caption_at);
    float distance = bw_length(bw_sub(shape->caption_at, camera->eye));
    if (place.z <= 0 || fabsf(place.x) > 1 || fabsf(place.y) > 1)
        return;
    if (!camera->orthographic) {
        if (distance > MAX_CAPTION_DISTANCE)
            return;
        bw_hit hit = bw_trace(level->collision, (bw_shape){0}, camera->eye, shape->caption_at, BW_CONTENTS_SOLID);
        if ((1 - hit.fraction) * distance > 24 && !hit.start_solid)
            return;
    }
    BW_PUSH(debug->captions,
            (bw_caption){(1 + place.x) / 2, (1 - place.y) / 2, distance, shape->caption_colour, shape->caption});
}

static void draw_shapes(bw_debug_draw *debug, const bw_level *level, const bw_debug_shapes *shapes,
                        const bw_overlay_request *request)
{
    for (uint32_t i = 0; i < shapes->shapes.count; i++) {
        const bw_debug_shape *shape = &shapes->shapes.items[i];
        if (!bw_box_visible(&level->bsp, request->view, shape->bounds))
            continue;
        // From inside, a small shape is only a few stray lines across the picture.
        bw_vec3 eye = request->camera->eye;
        if (bw_farthest_corner_distance(shape->bounds, eye) < MIN_SHAPE_DISTANCE &&
            bw_bounds_overlap(bw_bounds_expand(shape->bounds, 8), (bw_bounds){eye, eye}))
            continue;
        for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++)
            for (uint32_t j = i ? shape[-1].ends[layer] : 0; j < shape->ends[layer]; j++)
                BW_PUSH(debug->layers[layer], shapes->debug.layers[layer].items[j]);
        if (shape->caption)
            add_caption(debug, level, request->camera, shape);
    }
    for (uint32_t i = 0; i < shapes->debug.legend.count; i++)
        BW_PUSH(debug->legend, shapes->debug.legend.items[i]);
}

static void draw_frustum(bw_debug_draw *debug, const bw_camera *camera)
{
    bw_dvec3 corners[4];
    for (int i = 0; i < 4; i++) {
        bw_vec3 towards = {1, i == 1 || i == 2 ? camera->half_width : -camera->half_width,
                           i < 2 ? camera->half_height : -camera->half_height};
        corners[i] = bw_to_dvec3(bw_add_scaled(camera->eye, bw_rotate(camera->axes, towards), FRUSTUM_LENGTH));
        bw_debug_line(debug, BW_DEBUG_XRAY_LINES, camera->eye, bw_to_vec3(corners[i]), FROZEN_COLOUR);
    }
    bw_debug_polygon(debug, BW_DEBUG_XRAY_LINES, corners, 4, FROZEN_COLOUR);
    BW_PUSH(debug->legend, (bw_legend_row){FROZEN_COLOUR, "Frozen frustum"});
    BW_PUSH(debug->legend, (bw_legend_row){0x46505fffU, "Culled"});
}

static void draw_leak(bw_debug_draw *debug, const bw_level *level)
{
    for (uint32_t i = 1; i < level->leak.count; i++) {
        bw_debug_line(debug, BW_DEBUG_XRAY_LINES, level->leak.points[i - 1], level->leak.points[i],
                      bw_rgba_faded(LEAK_COLOUR, 0.5f));
        bw_debug_line(debug, BW_DEBUG_LINES, level->leak.points[i - 1], level->leak.points[i], LEAK_COLOUR);
    }
    if (level->leak.count)
        BW_PUSH(debug->legend, (bw_legend_row){LEAK_COLOUR, "Leak"});
}

static int compare_captions(const void *first, const void *second)
{
    const bw_caption *a = first, *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : strcmp(a->text, b->text);
}

static bool uses_colour(const bw_debug_draw *debug, bw_rgba colour)
{
    const uint8_t rgb[] = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8)};
    for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++)
        for (uint32_t i = 0; i < debug->layers[layer].count; i++)
            if (memcmp(debug->layers[layer].items[i].colour, rgb, sizeof rgb) == 0)
                return true;
    return false;
}

static void drop_unused_legend_rows(bw_debug_draw *debug)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < debug->legend.count; i++)
        if (uses_colour(debug, debug->legend.items[i].colour))
            debug->legend.items[kept++] = debug->legend.items[i];
    debug->legend.count = kept;
}

void bw_overlays_prepare(bw_overlays *overlays, uint32_t shown)
{
    static void (*const builders[BW_SHOW_COUNT])(bw_debug_shapes *, const bw_level *) = {
        [BW_SHOW_CLIPS] = bw_debug_clips,       [BW_SHOW_TRIGGERS] = bw_debug_triggers,
        [BW_SHOW_ENTITIES] = bw_debug_entities, [BW_SHOW_AREAS] = bw_debug_areas,
        [BW_SHOW_SLOPES] = bw_debug_slopes,     [BW_SHOW_DETAIL] = bw_debug_detail,
        [BW_SHOW_HINTS] = bw_debug_hints,       [BW_SHOW_PORTALS] = bw_debug_portals,
    };
    for (int show = 0; overlays->level->collision && show < BW_SHOW_COUNT; show++)
        if (builders[show] && (shown & ~overlays->prepared) >> show & 1) {
            builders[show](&overlays->shapes[show], overlays->level);
            drop_unused_legend_rows(&overlays->shapes[show].debug);
        }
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
            draw_shapes(debug, level, &overlays->shapes[show], request);
    }
    if (request->frozen)
        draw_frustum(debug, request->frozen);
    draw_leak(debug, level);
    bw_sort(debug->captions.items, debug->captions.count, sizeof(bw_caption), compare_captions);
}

/// The part of a ray that is behind every plane so far. It starts at or before 0 if the ray starts inside.
typedef struct {
    bw_dvec3 from, direction;
    double enter, leave;
} ray_span;

static void clip_span(ray_span *span, bw_dplane plane)
{
    double height = bw_dplane_distance(plane, span->from), rise = bw_ddot(plane.normal, span->direction);
    if (rise < 0)
        span->enter = fmax(span->enter, -height / rise);
    else if (rise > 0)
        span->leave = fmin(span->leave, -height / rise);
    else if (height > 0)
        span->leave = -1;
}

static ray_span clip_to_box(ray_span span, bw_bounds box)
{
    for (int axis = 0; axis < 3; axis++) {
        clip_span(&span, (bw_dplane){bw_to_dvec3(bw_axis_vector(axis, 1)), bw_component(box.max, axis)});
        clip_span(&span, (bw_dplane){bw_to_dvec3(bw_axis_vector(axis, -1)), -bw_component(box.min, axis)});
    }
    return span;
}

// FLT_MAX on a miss. A facet has no thickness, hence the slack.
static float entry_distance(ray_span span)
{
    return span.enter > 0 && span.enter <= span.leave + 0.01 ? (float)span.enter : FLT_MAX;
}

static float distance_to_subject(const bw_level *level, bw_overlay_subject subject, ray_span ray)
{
    if (subject.entity != BW_NONE) {
        const bw_entity *entity = &bw_all_entities(level)->items[subject.entity];
        if (!subject.convex_count)
            return entry_distance(clip_to_box(ray, bw_entity_box(level, entity)));
        ray.from = bw_dsub(ray.from, bw_to_dvec3(bw_entity_vector(entity, "origin", (bw_vec3){0})));
    }
    float nearest = FLT_MAX;
    for (uint32_t convex = subject.first_convex; convex < subject.first_convex + subject.convex_count; convex++) {
        ray_span span = ray;
        for (uint32_t side = 0; side < bw_convex_plane_count(level->collision, convex); side++)
            clip_span(&span, bw_convex_dplane(level->collision, convex, side));
        nearest = fminf(nearest, entry_distance(span));
    }
    return nearest;
}

bw_overlay_hits bw_overlays_pick(const bw_overlays *overlays, uint32_t shown, bw_vec3 from, bw_vec3 direction,
                                 float reach)
{
    const ray_span ray = {bw_to_dvec3(from), bw_to_dvec3(direction), 0, reach};
    bw_overlay_hits hits = {0};
    for (int show = 0; show < BW_SHOW_COUNT; show++) {
        for (uint32_t i = 0; shown >> show & 1 && i < overlays->shapes[show].shapes.count; i++) {
            const bw_debug_shape *shape = &overlays->shapes[show].shapes.items[i];
            ray_span span = clip_to_box(ray, shape->bounds);
            if (!shape->can_pick || span.enter > span.leave)
                continue;
            float distance = distance_to_subject(overlays->level, shape->subject, ray);
            if (distance < FLT_MAX)
                BW_PUSH(hits, (bw_overlay_hit){shape->subject, distance});
        }
    }
    return hits;
}
