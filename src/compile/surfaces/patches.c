// Patches are stored as their control points.
#include "base/limits.h"
#include "compile/state.h"

/// The game refuses a larger patch, so one is stored as tiles.
enum { LARGEST_TILE = 31 };

bool bw_patch_is_sound(const bw_draft *draft, const bw_map_file_patch *patch)
{
    const char *fault = NULL;
    if (patch->width < 3 || patch->height < 3 || !(patch->width & patch->height & 1))
        fault = "needs an odd number of points each way, and at least 3";
    for (uint32_t i = 0; i < patch->width * patch->height; i++)
        if (!(bw_dlength(draft->source->points.items[patch->first_point + i].position) < BW_LIMIT_SOURCE_COORDINATE))
            fault = "reaches too far from the origin";
    if (fault)
        bw_draft_warn(draft, "bad-patch", patch->line, "the patch %s, and is left out", fault);
    return !fault;
}

// The direction in which a line of points runs at one of them. Points may coincide, as at the tip of a cone.
static bw_dvec3 tangent_at(const bw_map_file_point *line, size_t stride, uint32_t count, uint32_t at)
{
    bw_dvec3 here = line[at * stride].position, onwards = {0}, back = {0};
    for (uint32_t i = at + 1; i < count && bw_dlength(onwards) == 0; i++)
        onwards = bw_dnormalize(bw_dsub(line[i * stride].position, here));
    for (uint32_t i = at; i-- && bw_dlength(back) == 0;)
        back = bw_dnormalize(bw_dsub(line[i * stride].position, here));
    return bw_dsub(onwards, back);
}

static bw_vertex make_vertex(const bw_draft *draft, const bw_map_file_patch *patch, uint32_t column, uint32_t row)
{
    const bw_map_file_point *points = &draft->source->points.items[patch->first_point];
    const bw_map_file_point *point = &points[column * patch->height + row];
    bw_dvec3 normal = bw_dcross(tangent_at(points + row, patch->height, patch->width, column),
                                tangent_at(point - row, 1, patch->height, row));
    return (bw_vertex){.position = bw_to_vec3(point->position),
                       .texture = {bw_texture_float(point->texture[0]), bw_texture_float(point->texture[1])},
                       .normal = bw_dlength(normal) > 0 ? bw_to_vec3(bw_dnormalize(normal)) : (bw_vec3){0, 0, 1},
                       .colour = {255, 255, 255, 255}};
}

static void add_tile(bw_draft *draft, const bw_map_file_patch *patch, uint32_t column, uint32_t row)
{
    bw_face face = {patch->material, .type = BW_FACE_PATCH, .first_vertex = draft->vertices.count,
                    .lightmap = BW_LIGHTMAP_VERTEX};
    face.patch_width = BW_MIN(LARGEST_TILE, patch->width - column);
    face.patch_height = BW_MIN(LARGEST_TILE, patch->height - row);
    face.vertex_count = face.patch_width * face.patch_height;
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < face.vertex_count; i++) {
        bw_vertex vertex = make_vertex(draft, patch, column + i % face.patch_width, row + i / face.patch_width);
        bounds = bw_bounds_add_point(bounds, vertex.position);
        BW_PUSH(draft->vertices, vertex);
    }
    face.fog = bw_fog_at(draft, bounds);
    face.vectors[0] = bounds.min;
    face.vectors[1] = bounds.max;
    BW_PUSH(draft->faces, face);
}

typedef struct {
    int32_t place[3];
    uint32_t patch;
} owned_point;

static int compare_places(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(int32_t[3]));
}

// The game coarsens a patch by the distance to its bounds. Patches that meet get the same bounds, and so no cracks.
static void share_bounds(const bw_draft *draft, bw_face *patches, uint32_t count)
{
    BW_ARRAY(owned_point) points = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < patches[i].vertex_count; k++) {
            bw_vec3 at = draft->vertices.items[patches[i].first_vertex + k].position;
            BW_PUSH(points, (owned_point){{(int32_t)rintf(at.x), (int32_t)rintf(at.y), (int32_t)rintf(at.z)}, i});
        }
    }
    bw_sort(points.items, points.count, sizeof *points.items, compare_places);
    uint32_t *sets = bw_sets_create(count);
    for (uint32_t i = 1; i < points.count; i++)
        if (compare_places(&points.items[i - 1], &points.items[i]) == 0)
            bw_sets_join(sets, points.items[i - 1].patch, points.items[i].patch);
    for (uint32_t i = 0; i < count; i++) {
        bw_vec3 *shared = patches[bw_set_of(sets, i)].vectors;
        shared[0] = bw_vec_min(shared[0], patches[i].vectors[0]);
        shared[1] = bw_vec_max(shared[1], patches[i].vectors[1]);
    }
    for (uint32_t i = 0; i < count; i++)
        memmove(patches[i].vectors, patches[bw_set_of(sets, i)].vectors, sizeof patches->vectors);
    free(sets);
    free(points.items);
}

void bw_add_patches(bw_draft *draft, uint32_t part)
{
    const bw_lists *lists = &draft->part_patches;
    uint32_t first = draft->faces.count;
    for (uint32_t i = lists->starts[part]; i < lists->starts[part + 1]; i++) {
        const bw_map_file_patch *patch = &draft->source->patches.items[lists->values.items[i]];
        for (uint32_t row = 0; row + 1 < patch->height; row += LARGEST_TILE - 1)
            for (uint32_t column = 0; column + 1 < patch->width; column += LARGEST_TILE - 1)
                add_tile(draft, patch, column, row);
    }
    if (draft->faces.count > first)
        share_bounds(draft, draft->faces.items + first, draft->faces.count - first);
}
