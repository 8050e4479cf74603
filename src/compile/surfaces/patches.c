// Bezier patches as faces (q3map2: PatchMapDrawSurfs). A patch is stored as its control points, with their normals. The
// renderer tessellates it.
#include "compile/surfaces/surfaces.h"

/// Quake III refuses a larger patch, so one is stored as tiles.
enum { MAX_TILE_SIDE = 31 };

// The direction in which a line of points runs at one of them. Points may coincide, as at the tip of a cone.
static bw_dvec3 tangent_at(const bw_map_file_point *line, size_t stride, uint32_t count, uint32_t at)
{
    bw_dvec3 here = line[at * stride].position, forward = {0}, back = {0};
    for (uint32_t i = at + 1; i < count && bw_dlength(forward) == 0; i++)
        forward = bw_dnormalize(bw_dsub(line[i * stride].position, here));
    for (uint32_t i = at; i-- && bw_dlength(back) == 0;)
        back = bw_dnormalize(bw_dsub(line[i * stride].position, here));
    return bw_dsub(forward, back);
}

static bw_vertex make_vertex(const bw_compile_state *state, const bw_map_file_patch *patch, uint32_t column,
                             uint32_t row)
{
    const bw_map_file_point *points = &state->source->points.items[patch->first_point];
    const bw_map_file_point *point = &points[column * patch->height + row];
    bw_dvec3 normal = bw_dcross(tangent_at(points + row, patch->height, patch->width, column),
                                tangent_at(point - row, 1, patch->height, row));
    return (bw_vertex){.position = bw_to_vec3(point->position),
                       .texture = {bw_texture_float(point->texture[0]), bw_texture_float(point->texture[1])},
                       .normal = bw_dlength(normal) > 0 ? bw_to_vec3(bw_dnormalize(normal)) : (bw_vec3){0, 0, 1},
                       .colour = {255, 255, 255, 255}};
}

static void add_tile(bw_surfaces *out, const bw_map_file_patch *patch, uint32_t column, uint32_t row)
{
    bw_face face = {patch->material, .type = BW_FACE_PATCH, .first_vertex = out->vertices.count,
                    .lightmap = BW_LIGHTMAP_VERTEX};
    face.patch_width = BW_MIN(MAX_TILE_SIDE, patch->width - column);
    face.patch_height = BW_MIN(MAX_TILE_SIDE, patch->height - row);
    face.vertex_count = face.patch_width * face.patch_height;
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < face.vertex_count; i++) {
        bw_vertex vertex = make_vertex(out->state, patch, column + i % face.patch_width, row + i / face.patch_width);
        bounds = bw_bounds_add_point(bounds, vertex.position);
        BW_PUSH(out->vertices, vertex);
    }
    face.fog = bw_fog_at(out, bounds);
    face.vectors[0] = bounds.min;
    face.vectors[1] = bounds.max;
    BW_PUSH(out->faces, face);
}

typedef struct {
    int32_t position[3];
    uint32_t patch;
} control_point;

static int compare_positions(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(int32_t[3]));
}

// Quake III picks a patch's level of detail (LOD) by the distance to its bounds. Patches that meet get the same bounds,
// so that no crack opens between them.
static void share_lod_bounds(const bw_surfaces *out, bw_face *patches, uint32_t count)
{
    BW_ARRAY(control_point) points = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < patches[i].vertex_count; k++) {
            bw_vec3 at = out->vertices.items[patches[i].first_vertex + k].position;
            BW_PUSH(points, (control_point){{(int32_t)rintf(at.x), (int32_t)rintf(at.y), (int32_t)rintf(at.z)}, i});
        }
    }
    bw_sort(points.items, points.count, sizeof *points.items, compare_positions);
    uint32_t *sets = bw_sets_create(count);
    for (uint32_t i = 1; i < points.count; i++)
        if (compare_positions(&points.items[i - 1], &points.items[i]) == 0)
            bw_sets_union(sets, points.items[i - 1].patch, points.items[i].patch);
    for (uint32_t i = 0; i < count; i++) {
        bw_vec3 *shared = patches[bw_sets_find(sets, i)].vectors;
        shared[0] = bw_vec_min(shared[0], patches[i].vectors[0]);
        shared[1] = bw_vec_max(shared[1], patches[i].vectors[1]);
    }
    for (uint32_t i = 0; i < count; i++)
        memmove(patches[i].vectors, patches[bw_sets_find(sets, i)].vectors, sizeof patches->vectors);
    free(sets);
    free(points.items);
}

void bw_add_patches(bw_surfaces *out, uint32_t submodel)
{
    const bw_lists *lists = &out->state->submodel_patches;
    uint32_t first = out->faces.count;
    for (uint32_t i = lists->starts[submodel]; i < lists->starts[submodel + 1]; i++) {
        const bw_map_file_patch *patch = &out->state->source->patches.items[lists->values.items[i]];
        for (uint32_t row = 0; row + 1 < patch->height; row += MAX_TILE_SIDE - 1)
            for (uint32_t column = 0; column + 1 < patch->width; column += MAX_TILE_SIDE - 1)
                add_tile(out, patch, column, row);
        bw_mark_faces(
            out, (bw_source_site){out->state->source->numbers.items[patch->entity], patch->number, patch->line, false});
    }
    if (out->faces.count > first)
        share_lod_bounds(out, out->faces.items + first, out->faces.count - first);
}
