// From the source's planes to solids, and from its entities to parts.
#include "base/limits.h"
#include "compile/state.h"

#define MASK_OVERRULING (BW_MASK_LIQUID | BW_CONTENTS_FOG | BW_CONTENTS_AREA_PORTAL)
#define BRUSH_EPSILON 1e-3

bool bw_solid_holds(const bw_draft *draft, const bw_map_brush *solid, bw_winding points, double margin)
{
    for (uint32_t i = 0; i < solid->side_count; i++)
        if (bw_polygon_classify(points.points, points.count, bw_side_plane(draft, solid->first_side + i), margin) &
            BW_SIDE_FRONT)
            return false;
    return true;
}

// Each of these two returns what is wrong with the brush, or NULL.
static const char *add_planes(bw_draft *draft, const bw_map_file_brush *brush, uint32_t first)
{
    if (brush->side_count > BW_LIMIT_SOURCE_BRUSH_SIDES)
        return "has too many sides";
    for (uint32_t i = 0; i < brush->side_count; i++) {
        const bw_map_file_side *side = &draft->source->sides.items[brush->first_side + i];
        if (bw_dlength(side->plane.normal) == 0)
            return "has a side whose three points make no plane";
        uint32_t plane = bw_planes_add(&draft->planes, side->plane);
        bool repeated = false;
        for (uint32_t k = first; k < draft->sides.count; k++) {
            if (draft->sides.items[k].plane == (plane ^ 1))
                return "has no volume";
            repeated |= draft->sides.items[k].plane == plane;
        }
        if (!repeated)
            BW_PUSH(draft->sides, (bw_map_side){.plane = plane, .paint = side->material, .mapping = &side->mapping});
    }
    return NULL;
}

static const char *add_outlines(bw_draft *draft, bw_map_brush *solid)
{
    bw_points corners = {0};
    uint32_t first = solid->first_side, end = draft->sides.count;
    for (uint32_t i = first; i < end; i++) {
        bw_polygon polygon;
        bw_polygon_of_plane(&polygon, bw_side_plane(draft, i), 4 * BW_LIMIT_SOURCE_COORDINATE);
        for (uint32_t k = first; k < end && polygon.count; k++)
            if (k != i)
                bw_polygon_clip(&polygon, bw_side_plane(draft, k), BRUSH_EPSILON);
        draft->sides.items[i].outline = bw_outline_copy(&draft->arena, bw_outline_of(&polygon));
        bw_points_add(&corners, bw_outline_of(&polygon));
    }
    for (uint32_t i = first; i < end; i++)
        if (draft->sides.items[i].outline.count)
            draft->sides.items[first + solid->side_count++] = draft->sides.items[i];
    draft->sides.count = first + solid->side_count;
    solid->corners = bw_outline_copy(&draft->arena, (bw_winding){corners.items, corners.count});
    solid->bounds = bw_outline_bounds(solid->corners);
    free(corners.items);
    for (uint32_t i = 0; i < solid->corners.count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(bw_dcomponent(solid->corners.points[i], axis)) > BW_LIMIT_SOURCE_COORDINATE)
                return "is not closed, or reaches too far from the origin";
    return solid->side_count < 4 ? "has no volume" : NULL;
}

// As in other compilers, the first side says what a brush is made of; but a side of liquid, fog or area
// portal overrules it.
static void choose_contents(const bw_draft *draft, bw_map_brush *solid, const bw_map_file_brush *brush)
{
    solid->opaque = true;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        uint32_t paint = draft->source->sides.items[brush->first_side + i].material;
        uint32_t contents = bw_paint_material(draft, paint)->contents;
        if (!i || (contents & MASK_OVERRULING && !(solid->contents & MASK_OVERRULING))) {
            solid->paint = paint;
            solid->contents = contents;
        }
        solid->opaque &= (contents & (BW_CONTENTS_SOLID | BW_CONTENTS_TRANSLUCENT)) == BW_CONTENTS_SOLID;
        solid->drawn |= bw_paint_is_drawn(draft, paint);
    }
    solid->structural = solid->opaque && !brush->detail && !(solid->contents & BW_CONTENTS_DETAIL);
}

static void add_solid(bw_draft *draft, const bw_map_file_brush *brush, bw_submodel *part)
{
    bw_map_brush solid = {.first_side = draft->sides.count, .line = brush->line};
    const char *fault = add_planes(draft, brush, solid.first_side);
    if (!fault)
        fault = add_outlines(draft, &solid);
    if (!fault)
        choose_contents(draft, &solid, brush);
    if (solid.contents & BW_CONTENTS_ORIGIN && !part->entity)
        fault = "is an origin brush outside any moving entity";
    if (fault) {
        bw_draft_warn(draft, "bad-brush", brush->line, "the brush %s, and is left out", fault);
        draft->sides.count = solid.first_side;
    } else if (solid.contents & BW_CONTENTS_ORIGIN) {
        part->origin = bw_bounds_centre(solid.bounds);
        draft->sides.count = solid.first_side;
    } else {
        bw_bevel_solid(draft, &solid);
        BW_PUSH(draft->solids, solid);
        part->solid_count++;
    }
}

static bool joins_world(const bw_entity *entity)
{
    bw_text class_name = bw_text_of(entity->class_name);
    return bw_text_is(class_name, "worldspawn") || bw_text_is(class_name, "func_group");
}

static void add_inline_parts(bw_draft *draft)
{
    const bw_map_file *source = draft->source;
    for (uint32_t entity = 0, brush = 0, patch = 0; entity < source->entities.count; entity++) {
        const bw_entity *keys = &source->entities.items[entity];
        bool in_world = joins_world(keys), has_patch = false;
        bw_submodel part = {entity, bw_entity_vector(keys, "origin", (bw_vec3){0}), .first_solid = draft->solids.count};
        for (; brush < source->brushes.count && source->brushes.items[brush].entity == entity; brush++)
            if (!in_world)
                add_solid(draft, &source->brushes.items[brush], &part);
        for (; patch < source->patches.count && source->patches.items[patch].entity == entity; patch++) {
            if (bw_patch_is_sound(draft, &source->patches.items[patch])) {
                bw_lists_add(&draft->part_patches, in_world ? 0 : draft->parts.count, patch);
                has_patch = true;
            }
        }
        bool is_model = !in_world && (part.solid_count || has_patch);
        BW_PUSH(draft->entity_parts, in_world ? 0 : is_model ? draft->parts.count : BW_NONE);
        if (is_model)
            BW_PUSH(draft->parts, part);
    }
}

void bw_make_solids(bw_draft *draft)
{
    const bw_map_file *source = draft->source;
    bw_submodel world = {0};
    for (uint32_t i = 0; i < source->brushes.count; i++)
        if (joins_world(&source->entities.items[source->brushes.items[i].entity]))
            add_solid(draft, &source->brushes.items[i], &world);
    BW_PUSH(draft->parts, world);
    add_inline_parts(draft);
    bw_lists_close(&draft->part_patches, draft->parts.count);
}
