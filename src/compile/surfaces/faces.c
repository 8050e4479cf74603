// From the sides of brushes to faces: what shows of each, cut by fog and to size.
#include "base/limits.h"
#include "compile/state.h"

/// LARGEST_LIT_SIDE fits a lightmap page at the usual density.
enum { LARGEST_LIT_SIDE = 1920, SMALLEST_TESSELLATION = 8, MAX_FOGS = 30 };

typedef struct {
    bw_draft *draft;
    BW_ARRAY(bw_face_winding) panels;
} cutter;

// Such a face is rebuilt from its four corners by the game.
static bool is_sprite(const bw_material *material)
{
    for (uint32_t i = 0; i < material->deform_count; i++)
        if (material->deforms[i].kind == BW_DEFORM_AUTOSPRITE || material->deforms[i].kind == BW_DEFORM_AUTOSPRITE2)
            return true;
    return false;
}

static void find_shown_parts(bw_draft *draft)
{
    for (uint32_t i = 0; i < draft->solids.count; i++) {
        const bw_map_brush *solid = &draft->solids.items[i];
        for (uint32_t s = solid->first_side; s < solid->first_side + solid->side_count; s++) {
            bw_map_side *side = &draft->sides.items[s];
            if (!side->outline.count || !bw_paint_is_drawn(draft, side->paint))
                continue;
            bool in_world = i < draft->parts.items[0].solid_count;
            side->shown = in_world ? bw_exposed_part(draft, draft->tree, &draft->cell_solids, solid, s) : side->outline;
            if (side->shown.count && is_sprite(bw_paint_material(draft, side->paint)))
                side->shown = side->outline;
        }
    }
}

static void find_fogs(bw_draft *draft)
{
    for (uint32_t i = 0; i < draft->parts.items[0].solid_count; i++) {
        const bw_map_brush *solid = &draft->solids.items[i];
        if (!(solid->contents & BW_CONTENTS_FOG))
            continue;
        if (draft->fogs.count == MAX_FOGS) {
            bw_draft_warn(draft, "many-fogs", solid->line, "the game shows only %d fogs, so this is clear", MAX_FOGS);
            continue;
        }
        bw_fog fog = {.brush = (int32_t)i, .side = -1};
        strncpy(fog.shader, draft->paints.items[solid->paint].name, sizeof fog.shader - 1);
        double largest = 0;
        for (uint32_t s = 0; s < solid->side_count; s++) {
            double area = bw_outline_area(draft->sides.items[solid->first_side + s].shown);
            if (area > largest)
                largest = area, fog.side = (int32_t)s;
        }
        BW_PUSH(draft->fogs, fog);
    }
}

int32_t bw_fog_at(const bw_draft *draft, bw_bounds box)
{
    bw_dvec3 centre = bw_to_dvec3(bw_bounds_centre(box));
    for (uint32_t i = 0; i < draft->fogs.count; i++)
        if (bw_solid_holds(draft, &draft->solids.items[draft->fogs.items[i].brush], (bw_winding){&centre, 1}, BW_NEAR))
            return (int32_t)i;
    return -1;
}

// Cuts on a grid that all faces share, so that neighbours which are deformed stay joined.
static void add_to_size(cutter *c, bw_face_winding panel, float size)
{
    bw_bounds bounds = bw_outline_bounds(panel.outline);
    for (int axis = 0; axis < 3 && size > 0 && c->panels.count < BW_LIMIT_COMPILED_FACES; axis++) {
        float low = bw_component(bounds.min, axis), high = bw_component(bounds.max, axis);
        float at = rintf((low + high) / 2 / size) * size;
        if (at < low + 1 || at > high - 1 || (size == LARGEST_LIT_SIDE && high - low <= size))
            continue;
        bw_polygon halves[2];
        bw_polygon_split(panel.outline.points, panel.outline.count, bw_axial_plane(axis, at), 0.01, &halves[0],
                         &halves[1]);
        for (int side = 0; side < 2; side++)
            add_to_size(c, (bw_face_winding){bw_outline_of(&halves[side]), panel.side, panel.fog}, size);
        return;
    }
    panel.outline = bw_outline_copy(&c->draft->arena, panel.outline);
    BW_PUSH(c->panels, panel);
}

static float largest_side(const bw_material *material)
{
    if (material->hints.tessellation > 0)
        return bw_clamp(material->hints.tessellation, SMALLEST_TESSELLATION, LARGEST_LIT_SIDE);
    return material->is_sky || material->surface_flags & (BW_SURFACE_SKY | BW_SURFACE_NO_LIGHTMAP) ? 0
                                                                                                   : LARGEST_LIT_SIDE;
}

// A face that lies in the fog's border is in the fog if it faces inwards.
static bool meets_fog(const bw_draft *draft, const bw_map_brush *fog, bw_face_winding panel)
{
    if (panel.side - fog->first_side < fog->side_count)
        return true;
    bw_polygon part;
    bw_outline_load(&part, panel.outline);
    for (uint32_t s = fog->first_side; s < fog->first_side + fog->side_count; s++) {
        bw_dplane wall = bw_side_plane(draft, s);
        if (bw_polygon_classify(part.points, part.count, wall, BW_NEAR) == BW_SIDE_ON &&
            bw_ddot(wall.normal, bw_side_plane(draft, panel.side).normal) > 0)
            return false;
        if (!bw_polygon_clip(&part, wall, BW_NEAR))
            return false;
    }
    return true;
}

static void add_by_fog(cutter *c, bw_face_winding panel, uint32_t first_fog, float size)
{
    const bw_draft *draft = c->draft;
    for (uint32_t i = first_fog; i < draft->fogs.count && c->panels.count < BW_LIMIT_COMPILED_FACES; i++) {
        const bw_map_brush *fog = &draft->solids.items[draft->fogs.items[i].brush];
        if (!meets_fog(draft, fog, panel))
            continue;
        bw_polygon inside, outside;
        bw_outline_load(&inside, panel.outline);
        for (uint32_t s = fog->first_side; s < fog->first_side + fog->side_count; s++) {
            if (bw_polygon_split(inside.points, inside.count, bw_side_plane(draft, s), BW_NEAR, &outside, NULL) !=
                BW_SIDE_CROSS)
                continue;
            add_by_fog(c, (bw_face_winding){bw_outline_of(&outside), panel.side, -1}, i + 1, size);
            bw_polygon_clip(&inside, bw_side_plane(draft, s), BW_NEAR);
        }
        add_to_size(c, (bw_face_winding){bw_outline_of(&inside), panel.side, (int32_t)i}, size);
        return;
    }
    add_to_size(c, panel, size);
}

static void add_brush_faces(bw_draft *draft, const bw_submodel *part)
{
    cutter c = {.draft = draft};
    for (uint32_t i = part->first_solid; i < part->first_solid + part->solid_count; i++) {
        const bw_map_brush *solid = &draft->solids.items[i];
        for (uint32_t s = solid->first_side; s < solid->first_side + solid->side_count; s++) {
            bw_face_winding panel = {draft->sides.items[s].shown, s, -1};
            const bw_material *material = bw_paint_material(draft, draft->sides.items[s].paint);
            if (!panel.outline.count)
                continue;
            if (!part->entity && !is_sprite(material)) {
                add_by_fog(&c, panel, 0, largest_side(material));
                continue;
            }
            panel.fog = bw_fog_at(draft, bw_outline_bounds(panel.outline));
            if (is_sprite(material))
                bw_add_panels(draft, &panel, 1);
            else
                add_to_size(&c, panel, largest_side(material));
        }
    }
    bw_add_panels(draft, c.panels.items, c.panels.count);
    free(c.panels.items);
}

void bw_add_triangles(bw_draft *draft, bw_face model, const bw_vertex *vertices, uint32_t vertex_count,
                      const uint32_t *indices, uint32_t index_count, uint32_t most_vertices)
{
    // One more than where each vertex was last put.
    uint32_t *places = BW_NEW(uint32_t, vertex_count);
    for (uint32_t next = 0; next < index_count;) {
        bw_face face = model;
        face.first_vertex = draft->vertices.count;
        face.first_index = draft->indices.count;
        face.lightmap = BW_LIGHTMAP_VERTEX;
        // The game's batches hold six indices for each vertex.
        while (next < index_count && face.vertex_count + 3 <= most_vertices &&
               face.index_count + 3 <= 6 * most_vertices) {
            for (int corner = 0; corner < 3; corner++, next++, face.index_count++) {
                if (places[indices[next]] <= face.first_vertex) {
                    BW_PUSH(draft->vertices, vertices[indices[next]]);
                    places[indices[next]] = draft->vertices.count;
                    face.vertex_count++;
                }
                BW_PUSH(draft->indices, places[indices[next]] - 1 - face.first_vertex);
            }
        }
        BW_PUSH(draft->faces, face);
    }
    free(places);
}

bool bw_make_faces(bw_draft *draft, bw_error *error)
{
    find_shown_parts(draft);
    find_fogs(draft);
    for (uint32_t i = 0; i < draft->parts.count; i++) {
        bw_submodel *part = &draft->parts.items[i];
        part->first_face = draft->faces.count;
        add_brush_faces(draft, part);
        bw_add_patches(draft, i);
        if (!i)
            bw_add_models(draft);
        part->face_count = draft->faces.count - part->first_face;
        if (draft->faces.count >= BW_LIMIT_COMPILED_FACES || draft->vertices.count >= BW_LIMIT_COMPILED_VERTICES)
            return bw_fail(error, BW_LIMIT, "the map has more than the limit of %d faces or %d vertices",
                           BW_LIMIT_COMPILED_FACES, BW_LIMIT_COMPILED_VERTICES);
    }
    return true;
}
