// From the planes in a .map to brushes, and from its entities to submodels (q3map2: CreateBrushWindings, FinishBrush).
//
// A brush is the space behind all of its planes. Each side's winding starts as a huge square in its plane, and is
// clipped by all the other planes. A side that is clipped away is dropped.
#include "base/limits.h"
#include "compile/misc_models.h"

#define MASK_OVERRIDING (BW_MASK_LIQUID | BW_CONTENTS_FOG | BW_CONTENTS_AREA_PORTAL)
#define BRUSH_EPSILON 1e-3

/// A misc_model's spawnflags that make it solid. All but 2 ask q3map2 for other shapes of brush.
enum { SOLID_MODEL = 2 | 8 | 16 | 128 | 256 | 512 | 1024 | 2048 | 4096 };

bool bw_brush_contains(const bw_compile_state *state, const bw_map_brush *brush, bw_winding points, double margin)
{
    for (uint32_t i = 0; i < brush->side_count; i++)
        if (bw_polygon_classify(points.points, points.count, bw_side_plane(state, brush->first_side + i), margin) &
            BW_SIDE_FRONT)
            return false;
    return true;
}

// Each of these two returns what is wrong with the brush, or NULL.
static const char *add_planes(bw_compile_state *state, const bw_map_file_brush *parsed, uint32_t first)
{
    if (parsed->side_count > BW_LIMIT_SOURCE_BRUSH_SIDES)
        return "has too many sides";
    for (uint32_t i = 0; i < parsed->side_count; i++) {
        const bw_map_file_side *side = &state->source->sides.items[parsed->first_side + i];
        if (bw_dlength(side->plane.normal) == 0) {
            bw_compile_warn(state, "bad-brush", parsed->line,
                            "the brush has a side whose three points make no plane, and that side is left out");
            continue;
        }
        uint32_t plane = bw_planes_add(&state->planes, side->plane);
        bool repeated = false;
        for (uint32_t k = first; k < state->sides.count; k++) {
            if (state->sides.items[k].plane == (plane ^ 1))
                return "has no volume";
            repeated |= state->sides.items[k].plane == plane;
        }
        if (!repeated)
            BW_PUSH(state->sides, (bw_map_side){.plane = plane, .material = side->material, .texdef = &side->texdef});
    }
    return NULL;
}

static const char *add_windings(bw_compile_state *state, bw_map_brush *brush)
{
    bw_points corners = {0};
    uint32_t first = brush->first_side, end = state->sides.count;
    for (uint32_t i = first; i < end; i++) {
        bw_polygon polygon;
        bw_polygon_of_plane(&polygon, bw_side_plane(state, i), 4 * BW_LIMIT_SOURCE_COORDINATE);
        for (uint32_t k = first; k < end && polygon.count; k++)
            if (k != i)
                bw_polygon_clip(&polygon, bw_side_plane(state, k), BRUSH_EPSILON);
        state->sides.items[i].winding = bw_winding_copy(&state->arena, bw_winding_of(&polygon));
        bw_points_add(&corners, bw_winding_of(&polygon));
    }
    for (uint32_t i = first; i < end; i++)
        if (state->sides.items[i].winding.count)
            state->sides.items[first + brush->side_count++] = state->sides.items[i];
    state->sides.count = first + brush->side_count;
    brush->corners = bw_winding_copy(&state->arena, (bw_winding){corners.items, corners.count});
    brush->bounds = bw_winding_bounds(brush->corners);
    free(corners.items);
    for (uint32_t i = 0; i < brush->corners.count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(bw_dcomponent(brush->corners.points[i], axis)) > BW_LIMIT_SOURCE_COORDINATE)
                return "is not closed, or reaches too far from the origin";
    return brush->side_count < 4 ? "has no volume" : NULL;
}

// As in q3map2, the first side sets a brush's contents, but a side of liquid, fog or area portal overrides it.
static void choose_contents(const bw_compile_state *state, bw_map_brush *brush, const bw_map_file_brush *parsed)
{
    brush->opaque = true;
    brush->material = BW_NONE;
    for (uint32_t i = 0; i < parsed->side_count; i++) {
        const bw_map_file_side *side = &state->source->sides.items[parsed->first_side + i];
        if (bw_dlength(side->plane.normal) == 0)
            continue;
        uint32_t material = side->material, contents = bw_material_at(state, material)->contents;
        if (brush->material == BW_NONE || (contents & MASK_OVERRIDING && !(brush->contents & MASK_OVERRIDING))) {
            brush->material = material;
            brush->contents = contents;
        }
        brush->opaque &= (contents & (BW_CONTENTS_SOLID | BW_CONTENTS_TRANSLUCENT)) == BW_CONTENTS_SOLID;
        brush->drawn |= bw_is_drawn(state, material);
    }
    brush->structural = brush->opaque && !parsed->detail && !(brush->contents & BW_CONTENTS_DETAIL);
}

static void add_brush(bw_compile_state *state, const bw_map_file_brush *parsed, bw_submodel *submodel)
{
    bw_map_brush brush = {.first_side = state->sides.count,
                          .line = parsed->line,
                          .entity_number = state->source->numbers.items[parsed->entity],
                          .number = parsed->number};
    const char *problem = add_planes(state, parsed, brush.first_side);
    if (!problem)
        problem = add_windings(state, &brush);
    if (!problem)
        choose_contents(state, &brush, parsed);
    if (brush.contents & BW_CONTENTS_ORIGIN && !submodel->entity)
        problem = "is an origin brush outside any moving entity";
    if (problem) {
        bw_compile_warn(state, "bad-brush", parsed->line, "the brush %s, and is left out", problem);
        state->sides.count = brush.first_side;
    } else if (brush.contents & BW_CONTENTS_ORIGIN) {
        submodel->origin = bw_bounds_centre(brush.bounds);
        state->sides.count = brush.first_side;
    } else {
        bw_add_bevels(state, &brush);
        BW_PUSH(state->brushes, brush);
        submodel->brush_count++;
    }
}

// A prism behind the triangle. It has no faces and casts no shadow, since the model's own triangles do both.
static bool add_triangle_brush(bw_compile_state *state, const bw_triangle *triangle, double depth, bw_map_brush brush)
{
    bw_dplane planes[5];
    if (!bw_triangle_plane(triangle, &planes[0]))
        return false;
    planes[1] = (bw_dplane){bw_dscale(planes[0].normal, -1), depth - planes[0].distance};
    for (int i = 0; i < 3; i++) {
        bw_dvec3 from = bw_to_dvec3(triangle->corners[i]), to = bw_to_dvec3(triangle->corners[(i + 1) % 3]);
        bw_dvec3 outwards = bw_dnormalize(bw_dcross(bw_dsub(to, from), planes[0].normal));
        planes[2 + i] = (bw_dplane){outwards, bw_ddot(outwards, from)};
    }
    brush.first_side = state->sides.count;
    for (size_t i = 0; i < BW_COUNT(planes); i++)
        BW_PUSH(state->sides,
                (bw_map_side){.plane = bw_planes_add(&state->planes, planes[i]), .material = brush.material});
    // A sliver may have no volume once its planes are rounded.
    if (add_windings(state, &brush)) {
        state->sides.count = brush.first_side;
        return false;
    }
    bw_add_bevels(state, &brush);
    for (uint32_t side = brush.first_side; side < state->sides.count; side++)
        state->sides.items[side].winding = (bw_winding){0};
    BW_PUSH(state->brushes, brush);
    return true;
}

// False once the map has all the brushes that it may.
static bool clip_surface(bw_compile_state *state, const bw_misc_model *placed, uint32_t index, bw_submodel *submodel)
{
    const bw_entity *entities = state->source->entities.items, *entity = &entities[placed->entity];
    const bw_material *material = bw_material_at(state, bw_placed_material(state, placed, index));
    if (!material->hints.clip_model &&
        !(bw_entity_flags(entity) & SOLID_MODEL && material->contents & BW_CONTENTS_SOLID))
        return true;
    float depth = bw_entity_number(entity, "_clipdepth", bw_entity_number(entities, "_clipdepth", 0));
    bw_placed_surface surface = bw_place_surface(state, placed, index);
    bw_map_brush brush = {.material = surface.material,
                          .line = state->source->lines.items[placed->entity],
                          .entity_number = state->source->numbers.items[placed->entity],
                          .number = BW_NONE,
                          .contents = (material->contents & ~(uint32_t)(BW_CONTENTS_FOG | BW_CONTENTS_AREA_PORTAL)) |
                                      BW_CONTENTS_DETAIL | BW_CONTENTS_TRANSLUCENT};
    uint32_t next = 0;
    for (; next < surface.index_count && state->brushes.count < BW_LIMIT_SOURCE_BRUSHES; next += 3) {
        bw_triangle anticlockwise;
        for (uint32_t i = 0; i < 3; i++)
            anticlockwise.corners[i] = surface.vertices[surface.indices[next + 2 - i]].position;
        submodel->brush_count += add_triangle_brush(state, &anticlockwise, depth > 0 ? depth : 2, brush);
    }
    free(surface.vertices);
    free(surface.indices);
    return next == surface.index_count;
}

// Makes the brushes of the solid misc_models that join the submodel (q3map2: ClipModel).
static void clip_models(bw_compile_state *state, bw_submodel *submodel)
{
    const bw_lists *lists = &state->entity_models;
    for (uint32_t i = lists->starts[submodel->entity]; i < lists->starts[submodel->entity + 1]; i++) {
        const bw_misc_model *placed = &state->misc_models.items[lists->values.items[i]];
        for (uint32_t surface = 0; surface < bw_model_of(state, placed)->surface_count; surface++) {
            if (clip_surface(state, placed, surface, submodel))
                continue;
            bw_compile_warn(state, "bad-model", state->source->lines.items[placed->entity],
                            "this model and later ones are not all solid: the map is at the limit of %d brushes",
                            BW_LIMIT_SOURCE_BRUSHES);
            return;
        }
    }
}

// Warns if it is not.
static bool is_valid_patch(const bw_compile_state *state, const bw_map_file_patch *patch)
{
    const char *problem = NULL;
    if (patch->width < 3 || patch->height < 3 || !(patch->width & patch->height & 1))
        problem = "needs an odd number of points each way, and at least 3";
    for (uint32_t i = 0; i < patch->width * patch->height; i++)
        if (!(bw_dlength(state->source->points.items[patch->first_point + i].position) < BW_LIMIT_SOURCE_COORDINATE))
            problem = "reaches too far from the origin";
    if (problem)
        bw_compile_warn(state, "bad-patch", patch->line, "the patch %s, and is left out", problem);
    return !problem;
}

bool bw_is_world_entity(const bw_entity *entity)
{
    bw_text class_name = bw_text_of(entity->class_name);
    return bw_text_is(class_name, "worldspawn") || bw_text_is(class_name, "func_group");
}

static void add_inline_models(bw_compile_state *state)
{
    const bw_map_file *source = state->source;
    for (uint32_t entity = 0, brush = 0, patch = 0; entity < source->entities.count; entity++) {
        const bw_entity *keys = &source->entities.items[entity];
        bool in_world = bw_is_world_entity(keys), has_patch = false;
        bw_submodel submodel = {entity, bw_entity_vector(keys, "origin", (bw_vec3){0}),
                                .first_brush = state->brushes.count};
        for (; brush < source->brushes.count && source->brushes.items[brush].entity == entity; brush++)
            if (!in_world)
                add_brush(state, &source->brushes.items[brush], &submodel);
        for (; patch < source->patches.count && source->patches.items[patch].entity == entity; patch++) {
            if (is_valid_patch(state, &source->patches.items[patch])) {
                bw_lists_add(&state->submodel_patches, in_world ? 0 : state->submodels.count, patch);
                has_patch = true;
            }
        }
        if (!in_world)
            clip_models(state, &submodel);
        bool has_mesh = state->entity_models.starts[entity] < state->entity_models.starts[entity + 1];
        bool is_model = !in_world && (submodel.brush_count || has_patch || has_mesh);
        BW_PUSH(state->entity_submodels, in_world ? 0 : is_model ? state->submodels.count : BW_NONE);
        if (is_model)
            BW_PUSH(state->submodels, submodel);
    }
}

void bw_make_brushes(bw_compile_state *state)
{
    const bw_map_file *source = state->source;
    bw_submodel world = {0};
    for (uint32_t i = 0; i < source->brushes.count; i++)
        if (bw_is_world_entity(&source->entities.items[source->brushes.items[i].entity]))
            add_brush(state, &source->brushes.items[i], &world);
    clip_models(state, &world);
    BW_PUSH(state->submodels, world);
    add_inline_models(state);
    bw_lists_close(&state->submodel_patches, state->submodels.count);
}
