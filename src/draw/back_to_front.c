// Back-to-front drawing, for the painter's mode and for exact blending. Quake III does not sort polygons by depth.
//
// The polygon tree (painter/tree.h) gives fragments in order. Each visible one is written to a mesh that is streamed
// for this frame, and a new draw starts whenever the material changes. Movers' triangles are sorted in on the way; a
// prop is sorted as one tiny proxy triangle.
#include "draw/builder.h"

#define INSIDE 1e-5       // a point with more weight than this on every corner is on none of its triangle's edges
#define PROXY_SIZE 0.005f // too small to be cut
#define FAR_ABOVE 1e9

typedef struct {
    bw_triangle_source source; ///< `first_index` is BW_NONE for a proxy that stands for a whole prop
    const bw_instance *instance;
} dynamic_source;

typedef struct {
    const bw_list_builder *builder;
    bool is_painter;
    bw_dvec3 eye;
    BW_ARRAY(bw_triangle) moving;
    BW_ARRAY(dynamic_source) dynamic_sources;
    uint64_t *counted;               ///< the surfaces that have been painted
    BW_ARRAY(uint32_t) polygon_ends; ///< in the stream's indices

    // The draw being filled.
    bw_draw draw;
    const bw_batch *batch;
    const bw_instance *instance;
    uint32_t layer, first_index;
} sorter;

static void add_dynamic_triangles(sorter *sort, uint32_t batch_number, const bw_instance *instance)
{
    const bw_scene *scene = sort->builder->scene;
    const bw_batch *batch = &scene->batches.items[batch_number];
    bw_vec3 origin = instance->pose.origin;
    if (batch->model >= scene->level->bsp.model_count) {
        bw_axes axes = sort->builder->camera->axes;
        BW_PUSH(sort->moving, (bw_triangle){{origin, bw_add_scaled(origin, axes.left, PROXY_SIZE),
                                             bw_add_scaled(origin, axes.up, PROXY_SIZE)}});
        BW_PUSH(sort->dynamic_sources, (dynamic_source){{BW_NONE, BW_NONE, batch_number}, instance});
        return;
    }
    for (uint32_t surface = batch->first_surface; surface < batch->first_surface + batch->surface_count; surface++) {
        bw_mesh_part part = scene->surfaces.items[surface].part;
        for (uint32_t index = part.first_index; index < part.first_index + part.index_count; index += 3) {
            bw_triangle triangle = bw_mesh_triangle(&scene->mesh, index);
            for (int i = 0; i < 3; i++)
                triangle.corners[i] = bw_add(origin, bw_rotate(instance->pose.axes, triangle.corners[i]));
            BW_PUSH(sort->moving, triangle);
            BW_PUSH(sort->dynamic_sources, (dynamic_source){{index, surface, batch_number}, instance});
        }
    }
}

static void gather_dynamic_triangles(sorter *sort)
{
    const bw_draw_list *list = sort->builder->list;
    const bw_scene *scene = sort->builder->scene;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        const bw_batch *batch = &scene->batches.items[i];
        if (!bw_painter_set_holds(sort->builder->painter->set, batch->material.key.material))
            continue;
        for (uint32_t instance = list->first_instances.items[batch->model]; instance != BW_NONE;
             instance = list->instances.items[instance].next)
            add_dynamic_triangles(sort, i, &list->instances.items[instance]);
    }
}

static void close_draw(sorter *sort)
{
    bw_draw_list *list = sort->builder->list;
    if (!sort->batch)
        return;
    bw_add_indices(list, &sort->draw, sort->first_index, list->stream.indices.count - sort->first_index);
    bw_end_draw(list, sort->draw);
    sort->batch = NULL;
}

// One draw paints its triangles in order. But a material of several passes must finish one layer before the next.
static void open_draw(sorter *sort, const bw_batch *batch, const bw_instance *instance, uint32_t layer)
{
    if (sort->batch && (sort->is_painter || (sort->batch == batch && sort->instance == instance &&
                                             (sort->draw.passes->count == 1 || sort->layer == layer))))
        return;
    close_draw(sort);
    sort->draw = bw_begin_draw(sort->builder, batch, sort->is_painter ? NULL : instance);
    sort->draw.streamed = true;
    sort->batch = batch;
    sort->instance = instance;
    sort->layer = layer;
    sort->first_index = sort->builder->list->stream.indices.count;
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

static void stream_polygon(sorter *sort, const bw_painter_polygon *polygon, const bw_triangle *triangle,
                           uint32_t first_index)
{
    bw_mesh *stream = &sort->builder->list->stream;
    for (uint32_t last = 2; last < polygon->point_count; last++) {
        const uint32_t points[3] = {0, last - 1, last};
        bw_mesh_vertex corners[3];
        bw_dvec3 weights[3];
        for (int i = 0; i < 3; i++) {
            corners[i] =
                vertex_at(&sort->builder->scene->mesh, first_index, triangle, polygon->points[points[i]], &weights[i]);
            // The painter has one draw, so everything is in the world's space.
            if (sort->is_painter || !polygon->moving)
                corners[i].position = bw_to_vec3(polygon->points[points[i]]);
        }
        if (sort->is_painter)
            mark_edges(corners, weights, (bool[]){last == 2, true, last + 1 == polygon->point_count});
        for (int i = 0; i < 3; i++) {
            BW_PUSH(stream->indices, stream->vertices.count);
            BW_PUSH(stream->vertices, corners[i]);
            if (sort->builder->scene->mesh.styled)
                BW_PUSH(stream->styles, bw_mesh_blend_styles(&sort->builder->scene->mesh, first_index, weights[i]));
        }
    }
    BW_PUSH(sort->polygon_ends, stream->indices.count);
}

static bool is_seen(const sorter *sort, const bw_painter_polygon *polygon, const bw_triangle *triangle,
                    const bw_material *material)
{
    // A deform may turn a triangle over, or bring it into view.
    if (material->deform_count && !sort->is_painter)
        return true;
    bw_dplane plane;
    bw_triangle_plane(triangle, &plane);
    // Fronts are clockwise, so the plane faces away from them.
    if (material->sides != BW_DRAW_BOTH &&
        (bw_dplane_distance(plane, sort->eye) < 0) != (material->sides == BW_DRAW_FRONT))
        return false;
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < polygon->point_count; i++)
        bounds = bw_bounds_add_point(bounds, bw_to_vec3(polygon->points[i]));
    return sort->builder->frame->frozen || bw_frustum_overlaps_box(&sort->builder->visible->view.frustum, bounds);
}

static void visit(void *context, const bw_painter_polygon *polygon)
{
    sorter *sort = context;
    const bw_list_builder *builder = sort->builder;
    dynamic_source from = polygon->moving
                              ? sort->dynamic_sources.items[polygon->triangle]
                              : (dynamic_source){sort->builder->painter->sources.items[polygon->triangle], NULL};
    const bw_batch *batch = &builder->scene->batches.items[from.source.batch];
    if (from.source.first_index == BW_NONE) {
        close_draw(sort);
        bw_list_batch(builder, batch, from.instance);
        return;
    }
    if (!polygon->moving && !bw_bit_test(builder->visible->surfaces.items, from.source.surface))
        return;
    builder->list->stats.faces_drawn += !bw_bit_test(sort->counted, from.source.surface);
    bw_bit_set(sort->counted, from.source.surface);
    const bw_triangle *triangle =
        &(polygon->moving ? sort->moving.items : sort->builder->painter->triangles.items)[polygon->triangle];
    if (is_seen(sort, polygon, triangle, batch->material.key.material)) {
        open_draw(sort, batch, from.instance, polygon->layer);
        stream_polygon(sort, polygon, triangle, from.source.first_index);
    }
}

// Drops the nearest polygons, so that the order of painting can be watched.
static void scrub(sorter *sort)
{
    bw_draw_list *list = sort->builder->list;
    uint32_t total = sort->polygon_ends.count,
             painted = (uint32_t)lroundf((float)total * (1 - bw_clamp(sort->builder->frame->unpainted, 0, 1)));
    list->stats.polygons_in_order = total;
    list->stats.polygons_painted = painted;
    if (painted < total)
        list->stream.indices.count = painted ? sort->polygon_ends.items[painted - 1] : sort->first_index;
}

void bw_list_back_to_front(const bw_list_builder *builder)
{
    sorter sort = {.builder = builder,
                   .is_painter = builder->painter->set == BW_PAINTER_ALL,
                   .eye = bw_to_dvec3(builder->camera->eye)};
    sort.counted = BW_NEW(uint64_t, bw_bitset_words(builder->scene->surfaces.count));
    if (builder->camera->orthographic)
        sort.eye.z += FAR_ABOVE;
    gather_dynamic_triangles(&sort);
    bw_walk_back_to_front(builder->painter->tree, sort.eye, (bw_triangles){sort.moving.items, sort.moving.count}, visit,
                          &sort);
    if (sort.is_painter)
        scrub(&sort);
    close_draw(&sort);
    free(sort.moving.items);
    free(sort.dynamic_sources.items);
    free(sort.counted);
    free(sort.polygon_ends.items);
}
