// From the draft to a map's lumps.
#include "base/limits.h"
#include "bsp/lumps.h"
#include "compile/state.h"

/// How near to a face a cell must come to list it.
#define FACE_REACH 0.25

typedef struct {
    const bw_draft *draft;
    bw_bsp *bsp;
    bw_planes planes; ///< only those in use
    BW_ARRAY(bw_shader) shaders;
    bw_indices *paint_shaders; ///< for each paint, its shaders, which differ in their contents
} assembler;

static uint32_t add_shader(assembler *a, uint32_t paint, uint32_t contents)
{
    bw_indices *known = &a->paint_shaders[paint];
    for (uint32_t i = 0; i < known->count; i++)
        if (a->shaders.items[known->items[i]].contents == contents)
            return known->items[i];
    bw_shader shader = {.surface_flags = bw_paint_material(a->draft, paint)->surface_flags, .contents = contents};
    strncpy(shader.name, a->draft->paints.items[paint].name, sizeof shader.name - 1);
    BW_PUSH(*known, a->shaders.count);
    BW_PUSH(a->shaders, shader);
    return a->shaders.count - 1;
}

static uint32_t add_plain_shader(assembler *a, uint32_t paint)
{
    return add_shader(a, paint, bw_paint_material(a->draft, paint)->contents);
}

static void write_part(assembler *a, const bw_submodel *part, bw_model *model)
{
    const bw_draft *draft = a->draft;
    bw_bsp *bsp = a->bsp;
    bw_vec3 shift = bw_scale(part->origin, -1);
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = part->first_solid; i < part->first_solid + part->solid_count; i++) {
        const bw_map_brush *solid = &draft->solids.items[i];
        bsp->brushes[i] =
            (bw_brush){solid->first_side, solid->side_count, add_shader(a, solid->paint, solid->contents)};
        bounds = bw_bounds_union(bounds, bw_bounds_translate(solid->bounds, shift));
        for (uint32_t s = solid->first_side; s < solid->first_side + solid->side_count; s++) {
            bw_dplane plane = bw_side_plane(draft, s);
            plane.distance += bw_ddot(plane.normal, bw_to_dvec3(shift));
            bsp->sides[s] =
                (bw_brush_side){bw_planes_add(&a->planes, plane), add_plain_shader(a, draft->sides.items[s].paint)};
        }
    }
    for (uint32_t i = part->first_face; i < part->first_face + part->face_count; i++) {
        bw_face *face = &bsp->faces[i];
        face->shader = add_plain_shader(a, face->shader);
        for (int k = 0; k < 2 && face->type == BW_FACE_PATCH; k++)
            face->vectors[k] = bw_add(face->vectors[k], shift);
        for (uint32_t k = face->first_vertex; k < face->first_vertex + face->vertex_count; k++) {
            bsp->vertices[k].position = bw_add(bsp->vertices[k].position, shift);
            bounds = bw_bounds_add_point(bounds, bsp->vertices[k].position);
        }
    }
    if (bounds.min.x > bounds.max.x)
        bounds = draft->tree->box;
    *model = (bw_model){bounds, part->first_face, part->face_count, part->first_solid, part->solid_count};
}

// Adds the cells near each convex hull that covers the face: the polygon, a patch's pieces or a mesh's triangles.
static void find_face_cells(const bw_draft *draft, const bw_face *face, bw_indices *cells)
{
    const bw_vertex *vertices = &draft->vertices.items[face->first_vertex];
    bw_polygon hull;
    if (face->type == BW_FACE_POLYGON) {
        for (uint32_t i = 0; i < face->vertex_count; i++)
            hull.points[i] = bw_to_dvec3(vertices[i].position);
        bw_cells_near(draft->tree, (bw_winding){hull.points, face->vertex_count}, FACE_REACH, cells);
        return;
    }
    for (uint32_t first = face->first_index; first < face->first_index + face->index_count; first += 3) {
        for (uint32_t i = 0; i < 3; i++)
            hull.points[i] = bw_to_dvec3(vertices[draft->indices.items[first + i]].position);
        bw_cells_near(draft->tree, (bw_winding){hull.points, 3}, FACE_REACH, cells);
    }
    for (uint32_t row = 0; row + 1 < face->patch_height; row += 2) {
        for (uint32_t column = 0; column + 1 < face->patch_width; column += 2) {
            for (uint32_t i = 0; i < 9; i++)
                hull.points[i] = bw_to_dvec3(vertices[(row + i / 3) * face->patch_width + column + i % 3].position);
            bw_cells_near(draft->tree, (bw_winding){hull.points, 9}, FACE_REACH, cells);
        }
    }
}

static bw_lists list_faces(const bw_draft *draft)
{
    bw_lists lists = {0};
    bw_indices cells = {0};
    uint32_t *listed = BW_NEW(uint32_t, draft->tree->cells.count); // one more than each cell's last face
    for (uint32_t face = 0; face < draft->parts.items[0].face_count && lists.keys.count < BW_LIMIT_RANGE_TOTAL;
         face++) {
        cells.count = 0;
        find_face_cells(draft, &draft->faces.items[face], &cells);
        for (uint32_t i = 0; i < cells.count; i++) {
            uint32_t cell = cells.items[i];
            if (draft->tree->cells.items[cell].open && listed[cell] <= face)
                bw_lists_add(&lists, cell, face);
            listed[cell] = face + 1;
        }
    }
    bw_lists_close(&lists, draft->tree->cells.count);
    free(listed);
    free(cells.items);
    return lists;
}

static void write_bounds(bw_bounds bounds, int32_t min[3], int32_t max[3])
{
    for (int axis = 0; axis < 3 && bounds.min.x <= bounds.max.x; axis++) {
        min[axis] = (int32_t)floorf(bw_component(bounds.min, axis));
        max[axis] = (int32_t)ceilf(bw_component(bounds.max, axis));
    }
}

static bw_bounds write_node(assembler *a, int32_t child)
{
    const bw_tree *tree = a->draft->tree;
    if (child < 0)
        return tree->cells.items[-1 - child].bounds;
    const bw_fork *fork = &tree->forks.items[child];
    bw_node *node = &a->bsp->nodes[child];
    *node =
        (bw_node){.plane = bw_planes_add(&a->planes, fork->plane), .children = {fork->children[0], fork->children[1]}};
    bw_bounds front = write_node(a, fork->children[0]),
              bounds = bw_bounds_union(front, write_node(a, fork->children[1]));
    write_bounds(bounds, node->min, node->max);
    return bounds;
}

static void write_leaves(const bw_draft *draft, bw_bsp *bsp)
{
    bw_lists faces = list_faces(draft);
    const bw_lists *solids = &draft->cell_solids;
    bsp->leaves = BW_NEW(bw_leaf, bsp->leaf_count = draft->tree->cells.count);
    for (uint32_t i = 0; i < bsp->leaf_count; i++) {
        const bw_tree_leaf *cell = &draft->tree->cells.items[i];
        bsp->leaves[i] = (bw_leaf){.cluster = cell->cluster,
                                   .area = cell->area,
                                   .first_face = faces.starts[i],
                                   .face_count = faces.starts[i + 1] - faces.starts[i],
                                   .first_brush = solids->starts[i],
                                   .brush_count = solids->starts[i + 1] - solids->starts[i]};
        write_bounds(cell->bounds, bsp->leaves[i].min, bsp->leaves[i].max);
        bsp->area_count = BW_MAX(bsp->area_count, (uint32_t)(cell->area + 1));
    }
    bsp->leaf_faces = bw_duplicate(faces.values.items, bsp->leaf_face_count = faces.values.count, sizeof(uint32_t));
    bsp->leaf_brushes =
        bw_duplicate(solids->values.items, bsp->leaf_brush_count = solids->values.count, sizeof(uint32_t));
    bw_lists_free(&faces);
}

bool bw_assemble(const bw_draft *draft, bw_bsp *bsp, bw_error *error)
{
    *bsp = (bw_bsp){.format = BW_IBSP_46, .entity_text = bw_entity_text(draft, false), .lightmap_side = 128};
    bsp->faces = bw_duplicate(draft->faces.items, bsp->face_count = draft->faces.count, sizeof(bw_face));
    bsp->vertices = bw_duplicate(draft->vertices.items, bsp->vertex_count = draft->vertices.count, sizeof(bw_vertex));
    bsp->indices = bw_duplicate(draft->indices.items, bsp->index_count = draft->indices.count, sizeof(uint32_t));
    bsp->fogs = bw_duplicate(draft->fogs.items, bsp->fog_count = draft->fogs.count, sizeof(bw_fog));
    bsp->brushes = BW_NEW(bw_brush, bsp->brush_count = draft->solids.count);
    bsp->sides = BW_NEW(bw_brush_side, bsp->side_count = draft->sides.count);
    bsp->models = BW_NEW(bw_model, bsp->model_count = draft->parts.count);
    bsp->nodes = BW_NEW(bw_node, bsp->node_count = draft->tree->forks.count);
    bsp->cluster_count = draft->cluster_count;
    bsp->visibility_row_bytes = draft->visibility_row_bytes;
    if (draft->visibility)
        bsp->visibility = bw_duplicate(draft->visibility, draft->cluster_count, draft->visibility_row_bytes);

    assembler a = {.draft = draft, .bsp = bsp, .paint_shaders = BW_NEW(bw_indices, draft->paints.count)};
    write_node(&a, 0);
    write_leaves(draft, bsp);
    for (uint32_t i = 0; i < draft->parts.count; i++)
        write_part(&a, &draft->parts.items[i], &bsp->models[i]);
    bsp->shaders = bw_duplicate(a.shaders.items, bsp->shader_count = a.shaders.count, sizeof(bw_shader));
    bsp->planes = BW_NEW(bw_plane, bsp->plane_count = a.planes.list.count);
    for (uint32_t i = 0; i < bsp->plane_count; i++)
        bsp->planes[i] = (bw_plane){bw_to_vec3(a.planes.list.items[i].normal), (float)a.planes.list.items[i].distance};
    for (uint32_t i = 0; i < draft->paints.count; i++)
        free(a.paint_shaders[i].items);
    free(a.paint_shaders);
    free(a.shaders.items);
    bw_planes_free(&a.planes);
    return bw_bsp_validate(bsp, error);
}
