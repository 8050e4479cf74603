// From brush sides to faces (q3map2: DrawSurfaceForSide, FogDrawSurfaces, SubdivideFaceSurfaces).
//
// A side's visible hull is split at the borders of fog brushes, since a face has only one fog. It is then subdivided to
// fit a lightmap page or the material's tessSize, and passed to tjunctions.c.
#include "base/limits.h"
#include "compile/surfaces/surfaces.h"
#include "compile/tree/structure.h"

/// MAX_LIT_SIZE fits a lightmap page at the usual density.
enum { MAX_LIT_SIZE = 1920, MIN_TESS_SIZE = 8, MAX_FOGS = 30 };

typedef struct {
    const bw_surfaces *out;
    BW_ARRAY(bw_face_winding) pieces;
} face_splitter;

// Quake III rebuilds an autosprite from its four corners, so it must not be cut.
static bool is_autosprite(const bw_material *material)
{
    for (uint32_t i = 0; i < material->deform_count; i++)
        if (material->deforms[i].kind == BW_DEFORM_AUTOSPRITE || material->deforms[i].kind == BW_DEFORM_AUTOSPRITE2)
            return true;
    return false;
}

static void find_visible_hulls(bw_compile_state *state, const bw_tree *tree)
{
    for (uint32_t i = 0; i < state->brushes.count && !bw_compile_cancelled(state); i++) {
        const bw_map_brush *brush = &state->brushes.items[i];
        for (uint32_t s = brush->first_side; s < brush->first_side + brush->side_count; s++) {
            bw_map_side *side = &state->sides.items[s];
            if (!side->winding.count || !bw_is_drawn(state, side->material))
                continue;
            bool in_world = i < state->submodels.items[0].brush_count;
            side->visible_hull = in_world ? bw_visible_hull(state, tree, brush, s) : side->winding;
            if (side->visible_hull.count && is_autosprite(bw_material_at(state, side->material)))
                side->visible_hull = side->winding;
        }
    }
}

static void find_fogs(bw_surfaces *out)
{
    const bw_compile_state *state = out->state;
    for (uint32_t i = 0; i < state->submodels.items[0].brush_count; i++) {
        const bw_map_brush *brush = &state->brushes.items[i];
        if (!(brush->contents & BW_CONTENTS_FOG))
            continue;
        if (out->fogs.count == MAX_FOGS) {
            bw_compile_warn(state, "many-fogs", brush->line, "the game shows only %d fogs, so this is clear", MAX_FOGS);
            continue;
        }
        bw_fog fog = {.brush = (int32_t)i, .side = -1};
        strncpy(fog.shader, state->materials.items[brush->material].name, sizeof fog.shader - 1);
        double largest = 0;
        for (uint32_t s = 0; s < brush->side_count; s++) {
            double area = bw_winding_area(state->sides.items[brush->first_side + s].visible_hull);
            if (area > largest)
                largest = area, fog.side = (int32_t)s;
        }
        BW_PUSH(out->fogs, fog);
    }
}

int32_t bw_fog_at(const bw_surfaces *out, bw_bounds box)
{
    bw_dvec3 centre = bw_to_dvec3(bw_bounds_centre(box));
    for (uint32_t i = 0; i < out->fogs.count; i++)
        if (bw_brush_contains(out->state, &out->state->brushes.items[out->fogs.items[i].brush],
                              (bw_winding){&centre, 1}, BW_ON_EPSILON))
            return (int32_t)i;
    return -1;
}

// Cuts on a grid that all faces share, so that neighbours which are deformed stay joined.
static void subdivide(face_splitter *splitter, bw_face_winding piece, float size)
{
    bw_bounds bounds = bw_winding_bounds(piece.winding);
    for (int axis = 0; axis < 3 && size > 0 && splitter->pieces.count < BW_LIMIT_COMPILED_FACES; axis++) {
        float low = bw_component(bounds.min, axis), high = bw_component(bounds.max, axis);
        float at = rintf((low + high) / 2 / size) * size;
        if (at < low + 1 || at > high - 1 || (size == MAX_LIT_SIZE && high - low <= size))
            continue;
        bw_polygon halves[2];
        bw_polygon_split(piece.winding.points, piece.winding.count, bw_axial_plane(axis, at), 0.01, &halves[0],
                         &halves[1]);
        for (int side = 0; side < 2; side++)
            subdivide(splitter, (bw_face_winding){bw_winding_of(&halves[side]), piece.side, piece.fog}, size);
        return;
    }
    piece.winding = bw_winding_copy(&splitter->out->state->arena, piece.winding);
    BW_PUSH(splitter->pieces, piece);
}

static float subdivision_size(const bw_material *material)
{
    if (material->hints.tessellation > 0)
        return bw_clamp(material->hints.tessellation, MIN_TESS_SIZE, MAX_LIT_SIZE);
    return material->is_sky || material->surface_flags & (BW_SURFACE_SKY | BW_SURFACE_NO_LIGHTMAP) ? 0 : MAX_LIT_SIZE;
}

// A face that lies in the fog's border is in the fog if it faces inwards.
static bool touches_fog(const bw_compile_state *state, const bw_map_brush *fog, bw_face_winding piece)
{
    if (piece.side - fog->first_side < fog->side_count)
        return true;
    bw_polygon inside;
    bw_winding_load(&inside, piece.winding);
    for (uint32_t s = fog->first_side; s < fog->first_side + fog->side_count; s++) {
        bw_dplane plane = bw_side_plane(state, s);
        if (bw_polygon_classify(inside.points, inside.count, plane, BW_ON_EPSILON) == BW_SIDE_ON &&
            bw_ddot(plane.normal, bw_side_plane(state, piece.side).normal) > 0)
            return false;
        if (!bw_polygon_clip(&inside, plane, BW_ON_EPSILON))
            return false;
    }
    return true;
}

static void split_by_fog(face_splitter *splitter, bw_face_winding piece, uint32_t first_fog, float size)
{
    const bw_compile_state *state = splitter->out->state;
    for (uint32_t i = first_fog; i < splitter->out->fogs.count && splitter->pieces.count < BW_LIMIT_COMPILED_FACES;
         i++) {
        const bw_map_brush *fog = &state->brushes.items[splitter->out->fogs.items[i].brush];
        if (!touches_fog(state, fog, piece))
            continue;
        bw_polygon inside, outside;
        bw_winding_load(&inside, piece.winding);
        for (uint32_t s = fog->first_side; s < fog->first_side + fog->side_count; s++) {
            if (bw_polygon_split(inside.points, inside.count, bw_side_plane(state, s), BW_ON_EPSILON, &outside, NULL) !=
                BW_SIDE_CROSS)
                continue;
            split_by_fog(splitter, (bw_face_winding){bw_winding_of(&outside), piece.side, -1}, i + 1, size);
            bw_polygon_clip(&inside, bw_side_plane(state, s), BW_ON_EPSILON);
        }
        subdivide(splitter, (bw_face_winding){bw_winding_of(&inside), piece.side, (int32_t)i}, size);
        return;
    }
    subdivide(splitter, piece, size);
}

static void add_brush_faces(bw_surfaces *out, const bw_submodel *submodel)
{
    const bw_compile_state *state = out->state;
    face_splitter splitter = {.out = out};
    for (uint32_t i = submodel->first_brush; i < submodel->first_brush + submodel->brush_count; i++) {
        const bw_map_brush *brush = &state->brushes.items[i];
        for (uint32_t s = brush->first_side; s < brush->first_side + brush->side_count; s++) {
            bw_face_winding piece = {state->sides.items[s].visible_hull, s, -1};
            const bw_material *material = bw_material_at(state, state->sides.items[s].material);
            if (!piece.winding.count)
                continue;
            if (!submodel->entity && !is_autosprite(material)) {
                split_by_fog(&splitter, piece, 0, subdivision_size(material));
                continue;
            }
            piece.fog = bw_fog_at(out, bw_winding_bounds(piece.winding));
            if (is_autosprite(material))
                bw_add_windings(out, &piece, 1);
            else
                subdivide(&splitter, piece, subdivision_size(material));
        }
    }
    bw_add_windings(out, splitter.pieces.items, splitter.pieces.count);
    free(splitter.pieces.items);
}

void bw_add_triangles(bw_surfaces *out, bw_face prototype, const bw_vertex *vertices, uint32_t vertex_count,
                      const uint32_t *indices, uint32_t index_count, uint32_t max_vertices)
{
    // One more than where each vertex was last put.
    uint32_t *remap = BW_NEW(uint32_t, vertex_count);
    for (uint32_t next = 0; next < index_count;) {
        bw_face face = prototype;
        face.first_vertex = out->vertices.count;
        face.first_index = out->indices.count;
        face.lightmap = BW_LIGHTMAP_VERTEX;
        // Quake III's batches hold six indices for each vertex.
        while (next < index_count && face.vertex_count + 3 <= max_vertices &&
               face.index_count + 3 <= 6 * max_vertices) {
            for (int corner = 0; corner < 3; corner++, next++, face.index_count++) {
                if (remap[indices[next]] <= face.first_vertex) {
                    BW_PUSH(out->vertices, vertices[indices[next]]);
                    remap[indices[next]] = out->vertices.count;
                    face.vertex_count++;
                }
                BW_PUSH(out->indices, remap[indices[next]] - 1 - face.first_vertex);
            }
        }
        BW_PUSH(out->faces, face);
    }
    free(remap);
}

bool bw_make_faces(bw_surfaces *out, const bw_tree *tree, bw_error *error)
{
    bw_compile_state *state = out->state;
    find_visible_hulls(state, tree);
    find_fogs(out);
    for (uint32_t i = 0; i < state->submodels.count && !bw_compile_cancelled(state); i++) {
        bw_submodel *submodel = &state->submodels.items[i];
        submodel->first_face = out->faces.count;
        add_brush_faces(out, submodel);
        bw_add_patches(out, i);
        bw_add_misc_models(out, submodel->entity);
        submodel->face_count = out->faces.count - submodel->first_face;
        if (out->faces.count >= BW_LIMIT_COMPILED_FACES || out->vertices.count >= BW_LIMIT_COMPILED_VERTICES)
            return bw_fail(error, BW_LIMIT, "the map has more than the limit of %d faces or %d vertices",
                           BW_LIMIT_COMPILED_FACES, BW_LIMIT_COMPILED_VERTICES);
    }
    return true;
}
