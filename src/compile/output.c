// Makes the lumps of a map (q3map2: EmitDrawNode_r, EmitLeaf, EmitBrushes).
//
// Nodes, leaves, brushes and faces keep their indices. Planes and shaders are numbered anew, so that only those in use
// are stored. Each world face is filtered down the tree, and is listed in every open leaf that it touches. A submodel
// is moved so that its origin is at zero.
#include "compile/output.h"

#include "base/limits.h"
#include "bsp/lumps.h"

#include <assert.h>

/// A leaf lists each face within this distance of it.
#define FACE_MARGIN 0.25

typedef struct {
    const bw_compile_state *state;
    const bw_tree *tree;
    bw_bsp *bsp;
    bw_planes planes; ///< only those in use
    BW_ARRAY(bw_shader) shaders;
    bw_indices *material_shaders; ///< for each material, its shaders, which differ in their contents
} emitter;

static uint32_t add_shader(emitter *e, uint32_t material, uint32_t contents)
{
    bw_indices *known = &e->material_shaders[material];
    for (uint32_t i = 0; i < known->count; i++)
        if (e->shaders.items[known->items[i]].contents == contents)
            return known->items[i];
    bw_shader shader = {.surface_flags = bw_material_at(e->state, material)->surface_flags, .contents = contents};
    strncpy(shader.name, e->state->materials.items[material].name, sizeof shader.name - 1);
    BW_PUSH(*known, e->shaders.count);
    BW_PUSH(e->shaders, shader);
    return e->shaders.count - 1;
}

static uint32_t add_default_shader(emitter *e, uint32_t material)
{
    return add_shader(e, material, bw_material_at(e->state, material)->contents);
}

static void emit_submodel(emitter *e, const bw_submodel *submodel, bw_model *model)
{
    const bw_compile_state *state = e->state;
    bw_bsp *bsp = e->bsp;
    bw_vec3 shift = bw_scale(submodel->origin, -1);
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = submodel->first_brush; i < submodel->first_brush + submodel->brush_count; i++) {
        const bw_map_brush *brush = &state->brushes.items[i];
        bsp->brushes[i] =
            (bw_brush){brush->first_side, brush->side_count, add_shader(e, brush->material, brush->contents)};
        bounds = bw_bounds_union(bounds, bw_bounds_translate(brush->bounds, shift));
        for (uint32_t s = brush->first_side; s < brush->first_side + brush->side_count; s++) {
            bw_dplane plane = bw_side_plane(state, s);
            plane.distance += bw_ddot(plane.normal, bw_to_dvec3(shift));
            bsp->sides[s] = (bw_brush_side){bw_planes_add(&e->planes, plane),
                                            add_default_shader(e, state->sides.items[s].material)};
        }
    }
    for (uint32_t i = submodel->first_face; i < submodel->first_face + submodel->face_count; i++) {
        bw_face *face = &bsp->faces[i];
        face->shader = add_default_shader(e, face->shader);
        for (int k = 0; k < 2 && face->type == BW_FACE_PATCH; k++)
            face->vectors[k] = bw_add(face->vectors[k], shift);
        for (uint32_t k = face->first_vertex; k < face->first_vertex + face->vertex_count; k++) {
            bsp->vertices[k].position = bw_add(bsp->vertices[k].position, shift);
            bounds = bw_bounds_add_point(bounds, bsp->vertices[k].position);
        }
    }
    if (bounds.min.x > bounds.max.x)
        bounds = e->tree->box;
    *model =
        (bw_model){bounds, submodel->first_face, submodel->face_count, submodel->first_brush, submodel->brush_count};
}

// Adds the leaves near each convex hull that covers the face: the polygon, a patch's pieces or a mesh's triangles.
static void filter_face(const bw_tree *tree, const bw_bsp *bsp, const bw_face *face, bw_indices *leaves)
{
    const bw_vertex *vertices = &bsp->vertices[face->first_vertex];
    bw_polygon hull;
    if (face->type == BW_FACE_POLYGON) {
        assert(face->vertex_count <= BW_POLYGON_POINTS);
        for (uint32_t i = 0; i < face->vertex_count; i++)
            hull.points[i] = bw_to_dvec3(vertices[i].position);
        bw_filter_hull(tree, 0, (bw_winding){hull.points, face->vertex_count}, FACE_MARGIN, leaves);
        return;
    }
    for (uint32_t first = face->first_index; first < face->first_index + face->index_count; first += 3) {
        for (uint32_t i = 0; i < 3; i++)
            hull.points[i] = bw_to_dvec3(vertices[bsp->indices[first + i]].position);
        bw_filter_hull(tree, 0, (bw_winding){hull.points, 3}, FACE_MARGIN, leaves);
    }
    for (uint32_t row = 0; row + 1 < face->patch_height; row += 2) {
        for (uint32_t column = 0; column + 1 < face->patch_width; column += 2) {
            for (uint32_t i = 0; i < 9; i++)
                hull.points[i] = bw_to_dvec3(vertices[(row + i / 3) * face->patch_width + column + i % 3].position);
            bw_filter_hull(tree, 0, (bw_winding){hull.points, 9}, FACE_MARGIN, leaves);
        }
    }
}

static bw_lists list_leaf_faces(const bw_tree *tree, const bw_bsp *bsp, uint32_t face_count)
{
    bw_lists lists = {0};
    bw_indices leaves = {0};
    uint32_t *listed = BW_NEW(uint32_t, tree->leaves.count); // one more than each leaf's last face
    for (uint32_t face = 0; face < face_count && lists.keys.count < BW_LIMIT_RANGE_TOTAL; face++) {
        leaves.count = 0;
        filter_face(tree, bsp, &bsp->faces[face], &leaves);
        for (uint32_t i = 0; i < leaves.count; i++) {
            uint32_t leaf = leaves.items[i];
            if (tree->leaves.items[leaf].open && listed[leaf] <= face)
                bw_lists_add(&lists, leaf, face);
            listed[leaf] = face + 1;
        }
    }
    bw_lists_close(&lists, tree->leaves.count);
    free(listed);
    free(leaves.items);
    return lists;
}

static void round_bounds(bw_bounds bounds, int32_t min[3], int32_t max[3])
{
    for (int axis = 0; axis < 3 && bounds.min.x <= bounds.max.x; axis++) {
        min[axis] = (int32_t)floorf(bw_component(bounds.min, axis));
        max[axis] = (int32_t)ceilf(bw_component(bounds.max, axis));
    }
}

static bw_bounds emit_node(emitter *e, int32_t child)
{
    if (child < 0)
        return e->tree->leaves.items[-1 - child].bounds;
    const bw_tree_node *split = &e->tree->nodes.items[child];
    bw_node *node = &e->bsp->nodes[child];
    *node = (bw_node){.plane = bw_planes_add(&e->planes, split->plane),
                      .children = {split->children[0], split->children[1]}};
    bw_bounds front = emit_node(e, split->children[0]),
              bounds = bw_bounds_union(front, emit_node(e, split->children[1]));
    round_bounds(bounds, node->min, node->max);
    return bounds;
}

static void emit_leaves(const bw_tree *tree, bw_bsp *bsp, uint32_t world_face_count)
{
    bw_lists faces = list_leaf_faces(tree, bsp, world_face_count);
    const bw_lists *brushes = &tree->leaf_brushes;
    bsp->leaves = BW_NEW(bw_leaf, bsp->leaf_count = tree->leaves.count);
    for (uint32_t i = 0; i < bsp->leaf_count; i++) {
        const bw_tree_leaf *leaf = &tree->leaves.items[i];
        bsp->leaves[i] = (bw_leaf){.cluster = leaf->cluster,
                                   .area = leaf->area,
                                   .first_face = faces.starts[i],
                                   .face_count = faces.starts[i + 1] - faces.starts[i],
                                   .first_brush = brushes->starts[i],
                                   .brush_count = brushes->starts[i + 1] - brushes->starts[i]};
        round_bounds(leaf->bounds, bsp->leaves[i].min, bsp->leaves[i].max);
        bsp->area_count = BW_MAX(bsp->area_count, (uint32_t)(leaf->area + 1));
    }
    bsp->leaf_faces = bw_duplicate(faces.values.items, bsp->leaf_face_count = faces.values.count, sizeof(uint32_t));
    bsp->leaf_brushes =
        bw_duplicate(brushes->values.items, bsp->leaf_brush_count = brushes->values.count, sizeof(uint32_t));
    bw_lists_free(&faces);
}

bool bw_emit_bsp(const bw_surfaces *surfaces, const bw_tree *tree, const bw_vis *vis, bw_bsp *bsp, bw_error *error)
{
    const bw_compile_state *state = surfaces->state;
    *bsp = (bw_bsp){.format = BW_IBSP_46, .entity_text = bw_entity_text(state, false), .lightmap_side = 128};
    bsp->faces = bw_duplicate(surfaces->faces.items, bsp->face_count = surfaces->faces.count, sizeof(bw_face));
    bsp->vertices =
        bw_duplicate(surfaces->vertices.items, bsp->vertex_count = surfaces->vertices.count, sizeof(bw_vertex));
    bsp->indices = bw_duplicate(surfaces->indices.items, bsp->index_count = surfaces->indices.count, sizeof(uint32_t));
    bsp->fogs = bw_duplicate(surfaces->fogs.items, bsp->fog_count = surfaces->fogs.count, sizeof(bw_fog));
    bsp->brushes = BW_NEW(bw_brush, bsp->brush_count = state->brushes.count);
    bsp->sides = BW_NEW(bw_brush_side, bsp->side_count = state->sides.count);
    bsp->models = BW_NEW(bw_model, bsp->model_count = state->submodels.count);
    bsp->nodes = BW_NEW(bw_node, bsp->node_count = tree->nodes.count);
    bsp->cluster_count = vis->cluster_count;
    bsp->visibility_row_bytes = vis->row_bytes;
    if (vis->pvs)
        bsp->visibility = bw_duplicate(vis->pvs, vis->cluster_count, vis->row_bytes);

    emitter e = {state, tree, bsp, .material_shaders = BW_NEW(bw_indices, state->materials.count)};
    emit_node(&e, 0);
    emit_leaves(tree, bsp, state->submodels.items[0].face_count);
    for (uint32_t i = 0; i < state->submodels.count; i++)
        emit_submodel(&e, &state->submodels.items[i], &bsp->models[i]);
    bsp->shaders = bw_duplicate(e.shaders.items, bsp->shader_count = e.shaders.count, sizeof(bw_shader));
    bsp->planes = BW_NEW(bw_plane, bsp->plane_count = e.planes.list.count);
    for (uint32_t i = 0; i < bsp->plane_count; i++)
        bsp->planes[i] = (bw_plane){bw_to_vec3(e.planes.list.items[i].normal), (float)e.planes.list.items[i].distance};
    for (uint32_t i = 0; i < state->materials.count; i++)
        free(e.material_shaders[i].items);
    free(e.material_shaders);
    free(e.shaders.items);
    bw_planes_free(&e.planes);
    return bw_bsp_validate(bsp, error);
}
