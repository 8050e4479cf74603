// Collecting a level's parts.
#include "base/limits.h"
#include "base/polygon.h"
#include "support/builder_state.h"
#include "support/test.h"

#include <stdio.h>

enum { TEXTURE_UNITS = 64, WALL_THICKNESS = 16, DEFAULT_LIGHT = 0x404040, TOP_SIDE = 5, MAX_SIDES = 64 };

builder *builder_create(void)
{
    builder *level = BW_NEW(builder, 1);
    BW_PUSH(level->models, (builder_model){.bounds = bw_bounds_empty()});
    return level;
}

uint32_t builder_add_plane(builder *level, bw_plane plane)
{
    BW_PUSH(level->planes, plane);
    BW_PUSH(level->planes, (bw_plane){bw_sub((bw_vec3){0}, plane.normal), -plane.distance});
    return level->planes.count - 2;
}

static builder_model *current_model(builder *level)
{
    return &level->models.items[level->current_model];
}

static uint32_t shader_of(builder *level, build_style look)
{
    bw_shader shader = {"", look.surface_flags, look.contents ? look.contents : BW_CONTENTS_SOLID};
    snprintf(shader.name, sizeof shader.name, "%s", look.shader ? look.shader : "textures/test/plain");
    for (uint32_t i = 0; i < level->shaders.count; i++)
        if (memcmp(&level->shaders.items[i], &shader, sizeof shader) == 0)
            return i;
    BW_PUSH(level->shaders, shader);
    return level->shaders.count - 1;
}

static uint32_t light_of(build_style look)
{
    return look.light ? look.light : DEFAULT_LIGHT;
}

static int32_t page_of(builder *level, build_style look)
{
    if (look.lightmap < 0)
        return look.lightmap;
    for (uint32_t i = 0; i < level->page_colours.count; i++)
        if (level->page_colours.items[i] == light_of(look))
            return (int32_t)i;
    BW_PUSH(level->page_colours, light_of(look));
    return (int32_t)level->page_colours.count - 1;
}

// A face that owns the next `count` vertices, and no indices yet.
static bw_face *start_face(builder *level, uint32_t type, uint32_t count, build_style look)
{
    builder_model *model = current_model(level);
    BW_PUSH(model->faces, (bw_face){.shader = shader_of(level, look),
                                    .fog = -1,
                                    .type = type,
                                    .first_vertex = level->vertices.count,
                                    .vertex_count = count,
                                    .first_index = level->indices.count,
                                    .lightmap = page_of(level, look)});
    return &model->faces.items[model->faces.count - 1];
}

static void add_vertex(builder *level, bw_vec3 position, bw_vec3 normal, float s, float t, build_style look)
{
    uint32_t light = light_of(look);
    // The lightmap follows the texture, at a scale that keeps a small level inside its page.
    BW_PUSH(level->vertices, (bw_vertex){position,
                                         {s, t},
                                         {bw_clamp(0.5f + s / 64, 0, 1), bw_clamp(0.5f + t / 64, 0, 1)},
                                         normal,
                                         {(uint8_t)(light >> 16), (uint8_t)(light >> 8), (uint8_t)light, 255}});
    current_model(level)->bounds = bw_bounds_add_point(current_model(level)->bounds, position);
}

static void start_polygon(builder *level, uint32_t count, bw_vec3 normal, build_style look)
{
    bw_face *face = start_face(level, BW_FACE_POLYGON, count, look);
    face->normal = normal;
    face->index_count = 3 * (count - 2);
    for (uint32_t i = 2; i < count; i++) {
        BW_PUSH(level->indices, 0);
        BW_PUSH(level->indices, i);
        BW_PUSH(level->indices, i - 1);
    }
}

void add_polygon(builder *level, const bw_vec3 *points, uint32_t count, build_style look)
{
    bw_vec3 normal = bw_normalize(bw_cross(bw_sub(points[1], points[0]), bw_sub(points[2], points[0])));
    start_polygon(level, count, normal, look);
    for (uint32_t i = 0; i < count; i++)
        add_vertex(level, points[i], normal, i % 4 == 1 || i % 4 == 2 ? 1 : 0, i % 4 < 2 ? 1 : 0, look);
}

void add_patch(builder *level, const bw_vec3 *points, uint32_t width, uint32_t height, build_style look)
{
    bw_face *face = start_face(level, BW_FACE_PATCH, width * height, look);
    face->patch_width = width;
    face->patch_height = height;
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t row = 0; row < height; row++) {
        for (uint32_t column = 0; column < width; column++) {
            const bw_vec3 *point = &points[(size_t)row * width + column];
            bw_vec3 across = bw_sub(point[column + 1 < width], *(point - (column > 0)));
            bw_vec3 down = bw_sub(point[row + 1 < height ? width : 0], *(point - (row ? width : 0)));
            add_vertex(level, *point, bw_normalize(bw_cross(across, down)), (float)column / (float)(width - 1),
                       (float)row / (float)(height - 1), look);
            bounds = bw_bounds_add_point(bounds, *point);
        }
    }
    face->vectors[0] = bounds.min;
    face->vectors[1] = bounds.max;
}

static bw_dplane widened(bw_plane plane)
{
    return (bw_dplane){bw_to_dvec3(plane.normal), plane.distance};
}

static bw_plane normalised(bw_plane plane)
{
    return (bw_plane){bw_normalize(plane.normal), plane.distance / bw_length(plane.normal)};
}

static void shape_side(bw_polygon *polygon, const bw_plane *planes, uint32_t count, uint32_t side)
{
    bw_polygon_of_plane(polygon, widened(planes[side]), BW_LIMIT_COORDINATE);
    for (uint32_t i = 0; i < count; i++)
        if (i != side)
            bw_polygon_clip(polygon, widened(planes[i]), 1e-3);
}

static void add_side_face(builder *level, const bw_polygon *polygon, bw_vec3 normal, build_style look)
{
    bool is_floor = fabsf(normal.z) >= fmaxf(fabsf(normal.x), fabsf(normal.y));
    bool along_y = !is_floor && fabsf(normal.x) >= fabsf(normal.y);
    start_polygon(level, polygon->count, normal, look);
    for (uint32_t i = 0; i < polygon->count; i++) {
        bw_vec3 point = bw_to_vec3(polygon->points[i]);
        add_vertex(level, point, normal, (along_y ? point.y : point.x) / TEXTURE_UNITS,
                   -(is_floor ? point.y : point.z) / TEXTURE_UNITS, look);
    }
}

static void set_box_planes(bw_plane planes[6], bw_bounds box)
{
    for (int side = 0; side < 6; side++) {
        float sign = side % 2 ? 1 : -1;
        planes[side] =
            (bw_plane){bw_axis_vector(side / 2, sign), sign * bw_component(side % 2 ? box.max : box.min, side / 2)};
    }
}

// `drawn` has a bit for each side that gets a face.
static void add_sides(builder *level, bw_bounds box, const bw_plane *cuts, uint32_t cut_count, build_style look,
                      uint64_t drawn)
{
    bw_plane planes[MAX_SIDES];
    uint32_t count = 6 + cut_count, shader = shader_of(level, look);
    assert_in_range(count, 6, MAX_SIDES);
    set_box_planes(planes, box);
    for (uint32_t i = 0; i < cut_count; i++)
        planes[6 + i] = normalised(cuts[i]);

    bw_bounds tight = bw_bounds_empty();
    for (uint32_t side = 0; side < count; side++) {
        bw_polygon polygon;
        shape_side(&polygon, planes, count, side);
        for (uint32_t i = 0; i < polygon.count; i++)
            tight = bw_bounds_add_point(tight, bw_to_vec3(polygon.points[i]));
        if (polygon.count >= 3 && drawn >> side & 1)
            add_side_face(level, &polygon, planes[side].normal, look);
    }
    set_box_planes(planes, tight);
    builder_model *model = current_model(level);
    model->bounds = bw_bounds_union(model->bounds, tight);
    BW_PUSH(model->brushes, (bw_brush){level->sides.count, count, shader});
    for (uint32_t side = 0; side < count; side++)
        BW_PUSH(level->sides, (bw_brush_side){builder_add_plane(level, planes[side]), shader});
}

void add_brush(builder *level, bw_bounds box, const bw_plane *cuts, uint32_t cut_count, build_style look)
{
    add_sides(level, box, cuts, cut_count, look, look.surface_flags & BW_SURFACE_NO_DRAW ? 0 : UINT64_MAX);
}

void add_box(builder *level, bw_bounds box, build_style look)
{
    add_brush(level, box, NULL, 0, look);
}

void add_room(builder *level, bw_bounds inside, build_style look)
{
    for (int axis = 0; axis < 3; axis++) {
        bw_vec3 span = bw_axis_vector(axis, bw_component(bw_sub(inside.max, inside.min), axis));
        bw_vec3 thickness = bw_axis_vector(axis, WALL_THICKNESS);
        add_box(level, (bw_bounds){bw_sub(inside.min, thickness), bw_sub(inside.max, span)}, look);
        add_box(level, (bw_bounds){bw_add(inside.min, span), bw_add(inside.max, thickness)}, look);
        // Later walls cover the edges of these.
        inside = (bw_bounds){bw_sub(inside.min, thickness), bw_add(inside.max, thickness)};
    }
}

void add_fog(builder *level, bw_bounds box, const char *shader)
{
    assert_int_equal(level->current_model, 0);
    bw_fog fog = {"", (int32_t)current_model(level)->brushes.count, TOP_SIDE};
    snprintf(fog.shader, sizeof fog.shader, "%s", shader);
    BW_PUSH(level->fogs, fog);
    build_style look = {shader, BW_CONTENTS_FOG | BW_CONTENTS_TRANSLUCENT, .lightmap = BW_LIGHTMAP_NONE};
    add_sides(level, box, NULL, 0, look, 1 << TOP_SIDE);
}

static void print_pairs(bw_buffer *text, const char *const *pairs)
{
    for (; pairs[0]; pairs += 2) {
        assert_non_null(pairs[1]);
        bw_buffer_print(text, "\"%s\" \"%s\"\n", pairs[0], pairs[1]);
    }
}

void add_entity_pairs(builder *level, const char *const *pairs, bool with_model)
{
    bw_buffer_print(&level->entities, "{\n");
    if (with_model) {
        level->current_model = level->models.count;
        BW_PUSH(level->models, (builder_model){.bounds = bw_bounds_empty()});
        bw_buffer_print(&level->entities, "\"model\" \"*%u\"\n", level->current_model);
    }
    print_pairs(&level->entities, pairs);
    bw_buffer_print(&level->entities, "}\n");
}

void add_world_pairs(builder *level, const char *const *pairs)
{
    print_pairs(&level->world_pairs, pairs);
}

void end_model(builder *level)
{
    level->current_model = 0;
}

void add_split(builder *level, bw_plane plane)
{
    BW_PUSH(level->splits, normalised(plane));
}

void set_grid_light(builder *level, bw_grid_cell cell)
{
    level->has_grid = true;
    level->grid_cell = cell;
}

builder *plain_room(void)
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, 0, 256, 256, 128), PLAIN);
    add_entity(level, "classname", "info_player_deathmatch", "origin", "0 0 24");
    return level;
}
