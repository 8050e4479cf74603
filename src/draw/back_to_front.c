// Turns a walk of a polygon tree into draws of the frame's own small mesh.
#include "base/bitset.h"
#include "draw/builder.h"

#define INSIDE 1e-5       // a point with more weight than this on every corner is on none of its triangle's edges
#define TOKEN_SIZE 0.005f // too small to be cut
#define FAR_ABOVE 1e9

typedef struct {
    bw_triangle_source source; ///< `first_index` is BW_NONE for a token that stands for a whole prop
    const bw_copy *copy;
} mover;

typedef struct {
    const bw_lister *view;
    const bw_scene_painter *order;
    bool is_painter;
    bw_dvec3 eye;
    BW_ARRAY(bw_triangle) moving;
    BW_ARRAY(mover) movers;
    uint64_t *counted;               ///< the surfaces that have been painted
    BW_ARRAY(uint32_t) polygon_ends; ///< in the stream's indices

    // The draw being filled.
    bw_draw draw;
    const bw_batch *batch;
    const bw_copy *copy;
    uint32_t layer, first_index;
} painter;

static void add_movers(painter *paint, uint32_t batch_number, const bw_copy *copy)
{
    const bw_scene *scene = paint->view->scene;
    const bw_batch *batch = &scene->batches.items[batch_number];
    bw_vec3 origin = copy->pose.origin;
    if (batch->model >= scene->level->bsp.model_count) {
        bw_axes axes = paint->view->camera->axes;
        BW_PUSH(paint->moving, (bw_triangle){{origin, bw_add_scaled(origin, axes.left, TOKEN_SIZE),
                                              bw_add_scaled(origin, axes.up, TOKEN_SIZE)}});
        BW_PUSH(paint->movers, (mover){{BW_NONE, BW_NONE, batch_number}, copy});
        return;
    }
    for (uint32_t surface = batch->first_surface; surface < batch->first_surface + batch->surface_count; surface++) {
        bw_mesh_part part = scene->surfaces.items[surface].part;
        for (uint32_t index = part.first_index; index < part.first_index + part.index_count; index += 3) {
            bw_triangle triangle = bw_mesh_triangle(&scene->mesh, index);
            for (int i = 0; i < 3; i++)
                triangle.corners[i] = bw_add(origin, bw_rotate(copy->pose.axes, triangle.corners[i]));
            BW_PUSH(paint->moving, triangle);
            BW_PUSH(paint->movers, (mover){{index, surface, batch_number}, copy});
        }
    }
}

static void gather_movers(painter *paint)
{
    const bw_draw_list *list = paint->view->list;
    const bw_scene *scene = paint->view->scene;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        const bw_batch *batch = &scene->batches.items[i];
        if (!paint->is_painter && !bw_is_ordered(batch->material.key.material))
            continue;
        for (uint32_t copy = list->first_copies.items[batch->model]; copy != BW_NONE;
             copy = list->copies.items[copy].next)
            add_movers(paint, i, &list->copies.items[copy]);
    }
}

static void close_draw(painter *paint)
{
    bw_draw_list *list = paint->view->list;
    if (!paint->batch)
        return;
    bw_add_indices(list, &paint->draw, paint->first_index, list->stream.indices.count - paint->first_index);
    bw_finish_draw(paint->view, paint->draw);
    paint->batch = NULL;
}

// One draw paints its triangles in order. But a material of several passes must finish one layer before the next.
static void open_draw(painter *paint, bw_batch *batch, const bw_copy *copy, uint32_t layer)
{
    if (paint->batch && (paint->is_painter || (paint->batch == batch && paint->copy == copy &&
                                               (paint->draw.plan->pass_count == 1 || paint->layer == layer))))
        return;
    close_draw(paint);
    paint->draw = bw_start_draw(paint->view, batch, paint->is_painter ? NULL : copy);
    paint->draw.streamed = true;
    paint->batch = batch;
    paint->copy = copy;
    paint->layer = layer;
    paint->first_index = paint->view->list->stream.indices.count;
}

// For the program that shows cuts: at each corner, how far it is from each edge of its triangle. `normal` serves the
// source's own edges and `pivot` the cuts; the fan's inner edges are in neither.
static void mark_edges(bw_mesh_vertex corners[3], const bw_dvec3 weights[3], const bool is_border[3])
{
    for (int i = 0; i < 3; i++)
        corners[i].normal = corners[i].pivot = (bw_vec3){1, 1, 1};
    for (int edge = 0; edge < 3; edge++) {
        bw_dvec3 middle = bw_dadd(weights[edge], weights[(edge + 1) % 3]);
        bool is_cut = middle.x > INSIDE && middle.y > INSIDE && middle.z > INSIDE;
        for (int end = 0; is_border[edge] && end < 2; end++) {
            bw_vec3 *marks = is_cut ? &corners[(edge + end) % 3].pivot : &corners[(edge + end) % 3].normal;
            *marks = bw_sub(*marks, bw_axis_vector(edge, 1));
        }
    }
}

// Most points are corners that no cut has touched.
static bw_mesh_vertex vertex_at(const bw_mesh *mesh, uint32_t first_index, const bw_triangle *triangle, bw_dvec3 point,
                                bw_dvec3 *weights)
{
    for (int i = 0; i < 3; i++) {
        bw_vec3 corner = triangle->corners[i];
        if (point.x == corner.x && point.y == corner.y && point.z == corner.z) {
            *weights = bw_to_dvec3(bw_axis_vector(i, 1));
            return mesh->vertices.items[mesh->indices.items[first_index + (uint32_t)i]];
        }
    }
    *weights = bw_barycentric(triangle, point);
    return bw_mesh_blend(mesh, first_index, *weights);
}

static void stream_polygon(painter *paint, const bw_painter_polygon *polygon, const bw_triangle *triangle,
                           uint32_t first_index)
{
    bw_mesh *stream = &paint->view->list->stream;
    for (uint32_t last = 2; last < polygon->point_count; last++) {
        const uint32_t points[3] = {0, last - 1, last};
        bw_mesh_vertex corners[3];
        bw_dvec3 weights[3];
        for (int i = 0; i < 3; i++) {
            corners[i] =
                vertex_at(&paint->view->scene->mesh, first_index, triangle, polygon->points[points[i]], &weights[i]);
            // The painter has one draw, so everything is in the world's space.
            if (paint->is_painter || !polygon->moving)
                corners[i].position = bw_to_vec3(polygon->points[points[i]]);
        }
        if (paint->is_painter)
            mark_edges(corners, weights, (bool[]){last == 2, true, last + 1 == polygon->point_count});
        for (int i = 0; i < 3; i++) {
            BW_PUSH(stream->indices, stream->vertices.count);
            BW_PUSH(stream->vertices, corners[i]);
        }
    }
    BW_PUSH(paint->polygon_ends, stream->indices.count);
}

static bool is_seen(const painter *paint, const bw_painter_polygon *polygon, const bw_triangle *triangle,
                    const bw_material *material)
{
    // A deform may turn a triangle over, or bring it into view.
    if (material->deform_count && !paint->is_painter)
        return true;
    bw_dplane plane;
    bw_triangle_plane(triangle, &plane);
    // Fronts are clockwise, so the plane faces away from them.
    if (material->sides != BW_DRAW_BOTH &&
        (bw_dplane_distance(plane, paint->eye) < 0) != (material->sides == BW_DRAW_FRONT))
        return false;
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < polygon->point_count; i++)
        bounds = bw_bounds_add_point(bounds, bw_to_vec3(polygon->points[i]));
    return paint->view->frame->frozen || bw_frustum_overlaps_box(&paint->view->sight.frustum, bounds);
}

static void visit(void *context, const bw_painter_polygon *polygon)
{
    painter *paint = context;
    const bw_lister *view = paint->view;
    mover from = polygon->moving ? paint->movers.items[polygon->triangle]
                                 : (mover){paint->order->sources.items[polygon->triangle], NULL};
    bw_batch *batch = &view->scene->batches.items[from.source.batch];
    if (from.source.first_index == BW_NONE) {
        close_draw(paint);
        bw_list_batch(view, batch, from.copy);
        return;
    }
    if (!polygon->moving && !bw_bit_test(view->visible, from.source.surface))
        return;
    view->list->counts.faces_drawn += !bw_bit_test(paint->counted, from.source.surface);
    bw_bit_set(paint->counted, from.source.surface);
    const bw_triangle *triangle =
        &(polygon->moving ? paint->moving.items : paint->order->triangles.items)[polygon->triangle];
    if (is_seen(paint, polygon, triangle, batch->material.key.material)) {
        open_draw(paint, batch, from.copy, polygon->layer);
        stream_polygon(paint, polygon, triangle, from.source.first_index);
    }
}

static void scrub(painter *paint)
{
    bw_draw_list *list = paint->view->list;
    uint32_t total = paint->polygon_ends.count,
             painted = (uint32_t)lroundf((float)total * (1 - bw_clamp(paint->view->frame->unpainted, 0, 1)));
    list->counts.polygons_in_order = total;
    list->counts.polygons_painted = painted;
    if (painted < total)
        list->stream.indices.count = painted ? paint->polygon_ends.items[painted - 1] : paint->first_index;
}

void bw_list_far_to_near(const bw_lister *view, const bw_scene_painter *order, bw_painter_set kind)
{
    painter paint = {
        .view = view, .order = order, .is_painter = kind == BW_PAINTER_ALL, .eye = bw_to_dvec3(view->camera->eye)};
    paint.counted = BW_NEW(uint64_t, bw_bitset_words(view->scene->surfaces.count));
    if (view->camera->orthographic)
        paint.eye.z += FAR_ABOVE;
    gather_movers(&paint);
    bw_walk_back_to_front(order->tree, paint.eye, (bw_triangles){paint.moving.items, paint.moving.count}, visit,
                          &paint);
    if (paint.is_painter)
        scrub(&paint);
    close_draw(&paint);
    free(paint.moving.items);
    free(paint.movers.items);
    free(paint.counted);
    free(paint.polygon_ends.items);
}
