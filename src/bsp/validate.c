// The checks that let all other code trust a bw_bsp.
#include "base/limits.h"
#include "bsp/lumps.h"

/// The record being checked, for messages.
typedef struct {
    const char *kind;
    uint32_t index;
    bw_error *error;
} record;

/// The ranges that records of one kind hold in another lump. They may overlap, so their sum is limited too.
typedef struct {
    const char *name;
    uint32_t available;
    uint64_t total;
} ranges;

static bool check_index(const record *at, const char *name, uint32_t index, uint32_t count)
{
    return index < count || bw_fail(at->error, BW_CORRUPT, "%s %u uses %s %d, but there are %u", at->kind, at->index,
                                    name, (int32_t)index, count);
}

static bool check_range(const record *at, ranges *into, uint32_t *first, uint32_t count)
{
    if (!count)
        *first = 0;
    if ((uint64_t)*first + count > into->available)
        return bw_fail(at->error, BW_CORRUPT, "%s %u uses %d %s from %d on, but there are %u", at->kind, at->index,
                       (int32_t)count, into->name, (int32_t)*first, into->available);
    into->total += count;
    return into->total <= BW_LIMIT_RANGE_TOTAL ||
           bw_fail(at->error, BW_LIMIT, "the %s lump uses more than the limit of %d %s", at->kind, BW_LIMIT_RANGE_TOTAL,
                   into->name);
}

// False for NaN.
static bool within(bw_vec3 v, float limit)
{
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

static bool check_point(const record *at, bw_vec3 point)
{
    if (within(point, BW_LIMIT_COORDINATE))
        return true;
    if (!bw_finite(point))
        return bw_fail(at->error, BW_CORRUPT, "%s %u has a coordinate that is not a number", at->kind, at->index);
    return bw_fail(at->error, BW_LIMIT, "%s %u lies past the coordinate limit of %.0f", at->kind, at->index,
                   BW_LIMIT_COORDINATE);
}

static void clear_junk(bw_vec3 *v, float limit)
{
    if (!within(*v, limit))
        *v = (bw_vec3){0};
}

// Compilers leave huge numbers in the bounds of what is empty.
static void clamp_bounds(int32_t min[3], int32_t max[3])
{
    const int32_t limit = (int32_t)BW_LIMIT_COORDINATE;
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = BW_MAX(-limit, BW_MIN(min[axis], limit));
        max[axis] = BW_MAX(-limit, BW_MIN(max[axis], limit));
    }
}

static bool check_planes(bw_bsp *bsp, bw_error *error)
{
    for (record at = {"plane", 0, error}; at.index < bsp->plane_count; at.index++) {
        bw_plane plane = bsp->planes[at.index];
        if (!(fabsf(bw_dot(plane.normal, plane.normal) - 1) < 0.1f))
            return bw_fail(error, BW_CORRUPT, "the normal of plane %u is not of length 1", at.index);
        if (!check_point(&at, bw_axis_vector(0, plane.distance)))
            return false;
    }
    return true;
}

// `depths` has one for each node and then each leaf, and is 0 until a parent is found. Since children follow their
// parents, one pass proves that there is no cycle.
static bool check_nodes(bw_bsp *bsp, uint16_t *depths, bw_error *error)
{
    depths[0] = 1;
    for (record at = {"node", 0, error}; at.index < bsp->node_count; at.index++) {
        bw_node *node = &bsp->nodes[at.index];
        if (!depths[at.index])
            return bw_fail(error, BW_CORRUPT, "node %u is not in the tree", at.index);
        if (depths[at.index] > BW_LIMIT_TREE_DEPTH)
            return bw_fail(error, BW_LIMIT, "the tree is deeper than the limit of %d", BW_LIMIT_TREE_DEPTH);
        if (!check_index(&at, "plane", node->plane, bsp->plane_count))
            return false;
        clamp_bounds(node->min, node->max);
        for (int side = 0; side < 2; side++) {
            bool is_leaf = node->children[side] < 0;
            const char *kind = is_leaf ? "leaf" : "node";
            uint32_t child = (uint32_t)(is_leaf ? -1 - node->children[side] : node->children[side]);
            if (!check_index(&at, kind, child, is_leaf ? bsp->leaf_count : bsp->node_count))
                return false;
            uint16_t *depth = &depths[is_leaf ? bsp->node_count + child : child];
            if (*depth)
                return bw_fail(error, BW_CORRUPT, "node %u uses %s %u, which is already in the tree", at.index, kind,
                               child);
            *depth = depths[at.index] + 1;
        }
    }
    return true;
}

static bool check_tree(bw_bsp *bsp, bw_error *error)
{
    if (!bsp->node_count)
        return bw_fail(error, BW_CORRUPT, "the map has no nodes");
    uint16_t *depths = BW_NEW(uint16_t, (size_t)bsp->node_count + bsp->leaf_count);
    bool valid = check_nodes(bsp, depths, error);
    free(depths);
    return valid;
}

static bool check_leaves(bw_bsp *bsp, bw_error *error)
{
    ranges faces = {"leaf-faces", bsp->leaf_face_count, 0}, brushes = {"leaf-brushes", bsp->leaf_brush_count, 0};
    for (record at = {"leaf", 0, error}; at.index < bsp->leaf_count; at.index++) {
        bw_leaf *leaf = &bsp->leaves[at.index];
        if (!check_range(&at, &faces, &leaf->first_face, leaf->face_count) ||
            !check_range(&at, &brushes, &leaf->first_brush, leaf->brush_count))
            return false;
        if (leaf->cluster >= (int64_t)bsp->leaf_count)
            return bw_fail(error, BW_CORRUPT, "leaf %u is in cluster %d, but there are only %u leaves", at.index,
                           leaf->cluster, bsp->leaf_count);
        if (leaf->area >= BW_LIMIT_AREAS)
            return bw_fail(error, BW_LIMIT, "leaf %u is in area %d, past the limit of %d", at.index, leaf->area,
                           BW_LIMIT_AREAS);
        leaf->cluster = BW_MAX(leaf->cluster, -1);
        leaf->area = BW_MAX(leaf->area, -1);
        clamp_bounds(leaf->min, leaf->max);
        bsp->cluster_count = BW_MAX(bsp->cluster_count, (uint32_t)(leaf->cluster + 1));
        bsp->area_count = BW_MAX(bsp->area_count, (uint32_t)(leaf->area + 1));
    }
    return true;
}

static bool check_leaf_lists(bw_bsp *bsp, bw_error *error)
{
    for (record at = {"leaf-face", 0, error}; at.index < bsp->leaf_face_count; at.index++)
        if (!check_index(&at, "face", bsp->leaf_faces[at.index], bsp->face_count))
            return false;
    for (record at = {"leaf-brush", 0, error}; at.index < bsp->leaf_brush_count; at.index++)
        if (!check_index(&at, "brush", bsp->leaf_brushes[at.index], bsp->brush_count))
            return false;
    return true;
}

static bool check_models(bw_bsp *bsp, bw_error *error)
{
    ranges faces = {"faces", bsp->face_count, 0}, brushes = {"brushes", bsp->brush_count, 0};
    for (record at = {"model", 0, error}; at.index < bsp->model_count; at.index++) {
        bw_model *model = &bsp->models[at.index];
        if (!check_point(&at, model->bounds.min) || !check_point(&at, model->bounds.max) ||
            !check_range(&at, &faces, &model->first_face, model->face_count) ||
            !check_range(&at, &brushes, &model->first_brush, model->brush_count))
            return false;
    }
    // Otherwise work that is done for each model could be the square of the file's size.
    if (faces.total > bsp->face_count || brushes.total > bsp->brush_count)
        return bw_fail(error, BW_CORRUPT, "models share faces or brushes");
    return bsp->model_count || bw_fail(error, BW_CORRUPT, "the map has no world model");
}

static bool check_brushes(bw_bsp *bsp, bw_error *error)
{
    ranges sides = {"sides", bsp->side_count, 0};
    for (record at = {"brush", 0, error}; at.index < bsp->brush_count; at.index++) {
        bw_brush *brush = &bsp->brushes[at.index];
        if (!check_range(&at, &sides, &brush->first_side, brush->side_count) ||
            !check_index(&at, "shader", brush->shader, bsp->shader_count))
            return false;
        if (brush->side_count > BW_LIMIT_BRUSH_SIDES)
            return bw_fail(error, BW_LIMIT, "brush %u has more than the limit of %d sides", at.index,
                           BW_LIMIT_BRUSH_SIDES);
    }
    for (record at = {"brush side", 0, error}; at.index < bsp->side_count; at.index++)
        if (!check_index(&at, "plane", bsp->sides[at.index].plane, bsp->plane_count) ||
            !check_index(&at, "shader", bsp->sides[at.index].shader, bsp->shader_count))
            return false;
    return true;
}

static bool check_vertices(bw_bsp *bsp, bw_error *error)
{
    for (record at = {"vertex", 0, error}; at.index < bsp->vertex_count; at.index++) {
        bw_vertex *vertex = &bsp->vertices[at.index];
        if (!check_point(&at, vertex->position))
            return false;
        clear_junk(&vertex->normal, 2);
        for (int i = 0; i < 2; i++) {
            vertex->texture[i] = isfinite(vertex->texture[i]) ? vertex->texture[i] : 0;
            vertex->lightmap[i] = isfinite(vertex->lightmap[i]) ? vertex->lightmap[i] : 0;
            for (int style = 0; bsp->vertex_styles && style < BW_FURTHER_STYLES; style++) {
                float *further = &bsp->vertex_styles[at.index].lightmaps[style][i];
                *further = isfinite(*further) ? *further : 0;
            }
        }
    }
    return true;
}

static bool check_fogs(bw_bsp *bsp, bw_error *error)
{
    for (record at = {"fog", 0, error}; at.index < bsp->fog_count; at.index++) {
        bw_fog *fog = &bsp->fogs[at.index];
        fog->shader[BW_NAME_BYTES - 1] = '\0';
        if (fog->brush == -1)
            fog->side = -1;
        else if (!check_index(&at, "brush", (uint32_t)fog->brush, bsp->brush_count))
            return false;
        if (fog->side != -1 && !check_index(&at, "side", (uint32_t)fog->side, bsp->brushes[fog->brush].side_count))
            return false;
    }
    return true;
}

static bool check_patch(const record *at, const bw_face *face, uint64_t *points)
{
    uint32_t width = face->patch_width, height = face->patch_height;
    if (width < 3 || height < 3 || !(width & height & 1) || (uint64_t)width * height != face->vertex_count)
        return bw_fail(at->error, BW_CORRUPT, "face %u is a patch of %d by %d with %u points", at->index,
                       (int32_t)width, (int32_t)height, face->vertex_count);
    if (BW_MAX(width, height) > BW_LIMIT_PATCH_SIDE)
        return bw_fail(at->error, BW_LIMIT, "face %u is a patch of %u by %u, past the limit of %d a side", at->index,
                       width, height, BW_LIMIT_PATCH_SIDE);
    *points += face->vertex_count;
    return *points <= BW_LIMIT_PATCH_POINTS ||
           bw_fail(at->error, BW_LIMIT, "the patches have more than the limit of %d points", BW_LIMIT_PATCH_POINTS);
}

static bool check_triangles(const record *at, const bw_bsp *bsp, const bw_face *face)
{
    if (face->index_count % 3)
        return bw_fail(at->error, BW_CORRUPT, "face %u has %u indices, which are not whole triangles", at->index,
                       face->index_count);
    bool is_foliage = face->type == BW_FACE_FOLIAGE;
    if (is_foliage && (uint64_t)face->patch_width + face->patch_height > face->vertex_count)
        return bw_fail(at->error, BW_CORRUPT, "face %u is foliage of %d vertices in %d places, but has %u vertices",
                       at->index, (int32_t)face->patch_height, (int32_t)face->patch_width, face->vertex_count);
    uint32_t highest = 0, available = is_foliage && face->patch_width ? face->patch_height : face->vertex_count;
    for (uint32_t i = 0; i < face->index_count; i++)
        highest = BW_MAX(highest, bsp->indices[face->first_index + i]);
    return !face->index_count || check_index(at, "its vertex", highest, available);
}

static void clear_face_junk(const bw_bsp *bsp, bw_face *face)
{
    if (face->type == BW_FACE_PATCH || face->type == BW_FACE_FLARE)
        face->index_count = 0;
    // Old compilers leave 0 where they mean no fog.
    if (face->fog < 0 || (face->fog == 0 && !bsp->fog_count))
        face->fog = -1;
    clear_junk(&face->origin, BW_LIMIT_COORDINATE);
    clear_junk(&face->vectors[0], BW_LIMIT_COORDINATE);
    clear_junk(&face->vectors[1], BW_LIMIT_COORDINATE);
    clear_junk(&face->normal, 2);
}

static bool check_faces(bw_bsp *bsp, bw_error *error)
{
    ranges vertices = {"vertices", bsp->vertex_count, 0}, indices = {"indices", bsp->index_count, 0};
    uint64_t patch_points = 0;
    for (record at = {"face", 0, error}; at.index < bsp->face_count; at.index++) {
        bw_face *face = &bsp->faces[at.index];
        if (face->type < BW_FACE_POLYGON || face->type > BW_FACE_FOLIAGE)
            return bw_fail(error, BW_CORRUPT, "face %u has the unknown type %d", at.index, (int32_t)face->type);
        clear_face_junk(bsp, face);
        if (!check_index(&at, "shader", face->shader, bsp->shader_count) ||
            (face->fog >= 0 && !check_index(&at, "fog", (uint32_t)face->fog, bsp->fog_count)) ||
            !check_range(&at, &vertices, &face->first_vertex, face->vertex_count) ||
            !check_range(&at, &indices, &face->first_index, face->index_count) ||
            !(face->type == BW_FACE_PATCH ? check_patch(&at, face, &patch_points) : check_triangles(&at, bsp, face)))
            return false;
    }
    return true;
}

bool bw_bsp_validate(bw_bsp *bsp, bw_error *error)
{
    static bool (*const checks[])(bw_bsp *, bw_error *) = {
        check_planes,  check_tree, check_leaves,   check_leaf_lists, check_models,
        check_brushes, check_fogs, check_vertices, check_faces,
    };
    for (uint32_t i = 0; i < bsp->shader_count; i++)
        bsp->shaders[i].name[BW_NAME_BYTES - 1] = '\0';
    for (size_t i = 0; i < BW_COUNT(checks); i++)
        if (!checks[i](bsp, error))
            return false;
    return true;
}
