#include "scene/mesh.h"

#include "base/random.h"

bw_mesh_part bw_mesh_add(bw_mesh *mesh, const bw_vertex *vertices, uint32_t vertex_count, const uint32_t *indices,
                         uint32_t index_count)
{
    bw_mesh_part part = {mesh->indices.count, index_count, mesh->vertices.count, vertex_count};
    BW_RESERVE(mesh->vertices, vertex_count);
    BW_RESERVE(mesh->indices, index_count);
    for (uint32_t i = 0; i < vertex_count; i++) {
        const bw_vertex *from = &vertices[i];
        mesh->vertices.items[mesh->vertices.count++] = (bw_mesh_vertex){
            .position = from->position,
            .texture = {from->texture[0], from->texture[1]},
            .lightmap = {from->lightmap[0], from->lightmap[1]},
            .normal = from->normal,
            .pivot = from->position,
            .colour = {from->colour[0], from->colour[1], from->colour[2], from->colour[3]},
        };
    }
    for (uint32_t i = 0; i < index_count; i++)
        mesh->indices.items[mesh->indices.count++] = part.first_vertex + indices[i];
    while (mesh->styled && mesh->styles.count < mesh->vertices.count)
        BW_PUSH(mesh->styles, (bw_vertex_styles){0});
    return part;
}

bw_mesh_part bw_mesh_add_foliage(bw_mesh *mesh, const bw_bsp *bsp, const bw_face *face)
{
    const bw_vertex *model = bsp->vertices + face->first_vertex, *places = model + face->patch_height;
    bw_mesh_part whole = {mesh->indices.count, face->patch_width * face->index_count, mesh->vertices.count,
                          face->patch_width * face->patch_height};
    for (const bw_vertex *place = places; place < places + face->patch_width; place++) {
        bw_mesh_part copy =
            bw_mesh_add(mesh, model, face->patch_height, bsp->indices + face->first_index, face->index_count);
        for (uint32_t i = 0; i < copy.vertex_count; i++) {
            bw_mesh_vertex *vertex = &mesh->vertices.items[copy.first_vertex + i];
            vertex->position = bw_add(vertex->position, place->position);
            vertex->pivot = place->position;
            memcpy(vertex->colour, place->colour, sizeof vertex->colour);
        }
    }
    return whole;
}

bw_triangle bw_mesh_triangle(const bw_mesh *mesh, uint32_t first_index)
{
    bw_triangle triangle;
    for (uint32_t i = 0; i < 3; i++)
        triangle.corners[i] = mesh->vertices.items[mesh->indices.items[first_index + i]].position;
    return triangle;
}

// Points to the front, and is twice as long as the area is large.
static bw_vec3 area_normal(const bw_triangle *triangle)
{
    const bw_vec3 *corners = triangle->corners;
    return bw_cross(bw_sub(corners[2], corners[0]), bw_sub(corners[1], corners[0]));
}

bw_plane bw_common_front(const bw_triangle *triangles, uint32_t count)
{
    // Moving the plane back makes up for a triangle's tilt out to 10,000 units. Beyond that, it is seen edge on.
    const float tilt = 1e-4f, setback = 1;
    bw_vec3 sum = {0};
    for (uint32_t i = 0; i < count; i++)
        sum = bw_add(sum, area_normal(&triangles[i]));
    bw_plane plane = {bw_normalize(sum), FLT_MAX};
    for (uint32_t i = 0; i < count; i++) {
        bw_vec3 facing = area_normal(&triangles[i]);
        float length = bw_length(facing);
        // Compilers mend T-junctions with triangles that have no area, and so no side.
        if (length > 0.01f && bw_length(bw_add_scaled(plane.normal, facing, -1 / length)) > tilt)
            return (bw_plane){0};
        plane.distance = BW_MIN(plane.distance, bw_dot(plane.normal, triangles[i].corners[0]) - setback);
    }
    return plane;
}

bw_mesh_vertex bw_mesh_blend(const bw_mesh *mesh, uint32_t first_index, bw_dvec3 weights)
{
    const bw_mesh_vertex *first = &mesh->vertices.items[mesh->indices.items[first_index]];
    bw_mesh_vertex sum = {0};
    memcpy(sum.face_colour, first->face_colour, sizeof sum.face_colour);
    memcpy(sum.cluster_colour, first->cluster_colour, sizeof sum.cluster_colour);
    float colour[4] = {0};
    for (int i = 0; i < 3; i++) {
        const bw_mesh_vertex *corner = &mesh->vertices.items[mesh->indices.items[first_index + (uint32_t)i]];
        float weight = (float)bw_dcomponent(weights, i);
        sum.position = bw_add_scaled(sum.position, corner->position, weight);
        sum.normal = bw_add_scaled(sum.normal, corner->normal, weight);
        sum.pivot = bw_add_scaled(sum.pivot, corner->pivot, weight);
        for (int axis = 0; axis < 2; axis++) {
            sum.texture[axis] += corner->texture[axis] * weight;
            sum.lightmap[axis] += corner->lightmap[axis] * weight;
        }
        for (int channel = 0; channel < 4; channel++)
            colour[channel] += (float)corner->colour[channel] * weight;
    }
    for (int channel = 0; channel < 4; channel++)
        sum.colour[channel] = (uint8_t)bw_clamp(colour[channel] + 0.5f, 0, 255);
    return sum;
}

bw_vertex_styles bw_mesh_blend_styles(const bw_mesh *mesh, uint32_t first_index, bw_dvec3 weights)
{
    bw_vertex_styles sum = {0};
    for (int style = 0; style < BW_FURTHER_STYLES; style++) {
        float colour[3] = {0};
        for (int i = 0; i < 3; i++) {
            const bw_vertex_styles *corner = &mesh->styles.items[mesh->indices.items[first_index + (uint32_t)i]];
            float weight = (float)bw_dcomponent(weights, i);
            for (int axis = 0; axis < 2; axis++)
                sum.lightmaps[style][axis] += corner->lightmaps[style][axis] * weight;
            for (int channel = 0; channel < 3; channel++)
                colour[channel] += (float)corner->colours[style][channel] * weight;
        }
        for (int channel = 0; channel < 3; channel++)
            sum.colours[style][channel] = (uint8_t)bw_clamp(colour[channel] + 0.5f, 0, 255);
    }
    return sum;
}

bw_plane bw_mesh_plane(const bw_mesh *mesh, uint32_t first_index)
{
    bw_triangle triangle = bw_mesh_triangle(mesh, first_index);
    bw_dplane back;
    bw_triangle_plane(&triangle, &back);
    return (bw_plane){bw_scale(bw_to_vec3(back.normal), -1), (float)-back.distance};
}

// Puts a quad's vertices in clockwise order. Where its six indices are not a quad's, they stay as stored.
static void order_corners(const uint32_t indices[6], uint32_t first, uint32_t corners[4])
{
    uint32_t triangles[2] = {0};
    for (int i = 0; i < 6; i++)
        triangles[i / 3] |= indices[i] - first < 4 ? 1U << (indices[i] - first) : 0;
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = first + i;
    if (__builtin_popcount(triangles[0]) != 3 || __builtin_popcount(triangles[1]) != 3 || triangles[0] == triangles[1])
        return;
    int tip = 0; // the first triangle's own corner
    while (triangles[1] >> (indices[tip] - first) & 1)
        tip++;
    corners[0] = indices[tip];
    corners[1] = indices[(tip + 1) % 3];
    corners[2] = first + (uint32_t)__builtin_ctz(~triangles[0]);
    corners[3] = indices[(tip + 2) % 3];
}

// A square that lies in the screen's plane. The normal holds the corner's steps left and up.
static void make_autosprite(bw_mesh *mesh, uint32_t first, uint32_t indices[6])
{
    bw_mesh_vertex *quad = mesh->vertices.items + first;
    bw_vec3 centre =
        bw_scale(bw_add(bw_add(quad[0].position, quad[1].position), bw_add(quad[2].position, quad[3].position)), 0.25f);
    float half_side = 0.707f * bw_length(bw_sub(quad[0].position, centre));
    uint32_t corners[4];
    order_corners(indices, first, corners);
    for (int i = 0; i < 4; i++) {
        bw_mesh_vertex *vertex = &mesh->vertices.items[corners[i]];
        float right = i == 1 || i == 2 ? 1 : 0, down = i >= 2 ? 1 : 0;
        vertex->pivot = centre;
        vertex->normal = (bw_vec3){(1 - 2 * right) * half_side, (1 - 2 * down) * half_side, 0};
        vertex->texture[0] = right;
        vertex->texture[1] = down;
        memmove(vertex->colour, quad[0].colour, sizeof vertex->colour);
    }
    memcpy(indices, (uint32_t[]){corners[0], corners[1], corners[3], corners[3], corners[1], corners[2]},
           6 * sizeof *indices);
}

// A strip that turns about its long axis. The normal lies along that axis, and is as long as the corner is from it.
static void make_autosprite2(bw_mesh_vertex quad[4], bw_vec3 front)
{
    int partner = 1; // the corner at the other end of corner 0's short side
    float shortest = FLT_MAX;
    for (int i = 1; i < 4; i++) {
        float length = fminf(bw_length(bw_sub(quad[0].position, quad[i].position)),
                             bw_length(bw_sub(quad[i % 3 + 1].position, quad[(i + 1) % 3 + 1].position)));
        if (length < shortest)
            shortest = length, partner = i;
    }
    bw_vec3 ends[2] = {0};
    for (int i = 0; i < 4; i++)
        ends[i && i != partner] = bw_add_scaled(ends[i && i != partner], quad[i].position, 0.5f);
    bw_vec3 axis = bw_normalize(bw_sub(ends[1], ends[0]));
    for (int i = 0; i < 4; i++) {
        quad[i].pivot = ends[i && i != partner];
        bw_vec3 offset = bw_sub(quad[i].position, quad[i].pivot);
        quad[i].normal = bw_scale(axis, copysignf(bw_length(offset), bw_dot(offset, bw_cross(front, axis))));
    }
}

void bw_mesh_make_sprites(bw_mesh *mesh, bw_mesh_part *part, const bw_material *material)
{
    for (uint32_t i = 0; i < material->deform_count; i++) {
        bw_deform_kind kind = material->deforms[i].kind;
        if (kind != BW_DEFORM_AUTOSPRITE && kind != BW_DEFORM_AUTOSPRITE2)
            continue;
        uint32_t quads = BW_MIN(part->vertex_count / 4, part->index_count / 6);
        part->index_count = 6 * quads;
        mesh->indices.count = part->first_index + part->index_count;
        for (uint32_t quad = 0; quad < quads; quad++) {
            uint32_t first_vertex = part->first_vertex + 4 * quad, first_index = part->first_index + 6 * quad;
            if (kind == BW_DEFORM_AUTOSPRITE)
                make_autosprite(mesh, first_vertex, mesh->indices.items + first_index);
            else
                make_autosprite2(mesh->vertices.items + first_vertex, bw_mesh_plane(mesh, first_index).normal);
        }
        return;
    }
}

static float max_displacement(const bw_deform *deform, bw_bounds bounds)
{
    float wave = fabsf(deform->wave.base) + fabsf(deform->wave.amplitude);
    switch (deform->kind) {
    case BW_DEFORM_WAVE:
        return wave;
    case BW_DEFORM_MOVE:
        return wave * bw_length(deform->numbers);
    case BW_DEFORM_BULGE:
        return fabsf(deform->numbers.y);
    case BW_DEFORM_NORMAL:
        return 0;
    default:
        return bw_length(bw_sub(bounds.max, bounds.min)) / 2;
    }
}

bw_bounds bw_mesh_bounds(const bw_mesh *mesh, bw_mesh_part part, const bw_material *material)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < part.vertex_count; i++)
        bounds = bw_bounds_add_point(bounds, mesh->vertices.items[part.first_vertex + i].position);
    for (uint32_t i = 0; i < material->deform_count; i++)
        bounds = bw_bounds_expand(bounds, bw_clamp(max_displacement(&material->deforms[i], bounds), 0, 65536));
    return bounds;
}

void bw_label_colour(uint32_t number, uint8_t rgba[4])
{
    uint64_t bits = bw_hash64(number + UINT64_C(1));
    for (int i = 0; i < 3; i++)
        rgba[i] = (uint8_t)(56 + (bits >> (16 * i) & 0xffff) % 200);
    rgba[3] = 255;
}

void bw_mesh_free(bw_mesh *mesh)
{
    free(mesh->vertices.items);
    free(mesh->indices.items);
    free(mesh->styles.items);
    *mesh = (bw_mesh){0};
}
