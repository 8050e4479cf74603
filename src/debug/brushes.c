// The overlays that are made of brushes and patches: clips, triggers, slopes, detail, hints and portals.
#include "base/polygon.h"
#include "bsp/locate.h"
#include "collision/distance.h"
#include "collision/slide.h"
#include "debug/shapes.h"

#define FILL_ALPHA 0.2f
#define STEEPEST_SHOWN 0.1 // anything steeper is a wall
enum { MAX_CLIPPING = 1 << 26 };

typedef struct {
    bw_debug_shapes *shapes;
    const bw_collision *world;
    uint64_t work;
} brush_drawer;

static void draw_side(brush_drawer *drawer, uint32_t convex, uint32_t side, bw_vec3 offset, bw_rgba colour,
                      float fill_alpha)
{
    bw_polygon polygon;
    if ((drawer->work += bw_convex_plane_count(drawer->world, convex)) > MAX_CLIPPING ||
        !bw_convex_side_polygon(drawer->world, convex, side, &polygon))
        return;
    for (uint32_t i = 0; i < polygon.count; i++)
        polygon.points[i] = bw_dadd(polygon.points[i], bw_to_dvec3(offset));
    bw_debug_polygon(&drawer->shapes->debug, BW_DEBUG_TRIANGLES, polygon.points, polygon.count,
                     bw_rgba_faded(colour, fill_alpha));
    bw_debug_polygon(&drawer->shapes->debug, BW_DEBUG_LINES, polygon.points, polygon.count, colour);
}

static uint32_t sides_to_draw(const bw_collision *world, uint32_t convex)
{
    return bw_convex_owner_of(world, convex).kind == BW_HIT_PATCH ? 1 : bw_convex_plane_count(world, convex);
}

static void draw_convex(brush_drawer *drawer, uint32_t convex, bw_vec3 offset, bw_rgba colour)
{
    for (uint32_t side = 0; side < sides_to_draw(drawer->world, convex); side++)
        draw_side(drawer, convex, side, offset, colour, FILL_ALPHA);
}

// NULL for a brush or facet of an inline model, which stands wherever its entity puts it.
static const bw_shader *world_shader(const bw_level *level, uint32_t convex)
{
    const bw_bsp *bsp = &level->bsp;
    bw_convex_owner source = bw_convex_owner_of(level->collision, convex);
    if (source.kind == BW_HIT_PATCH)
        return source.index - bsp->models[0].first_face < bsp->models[0].face_count
                   ? &bsp->shaders[bsp->faces[source.index].shader]
                   : NULL;
    return source.index - bsp->models[0].first_brush < bsp->models[0].brush_count
               ? &bsp->shaders[bsp->brushes[source.index].shader]
               : NULL;
}

static void end_convex_shape(bw_debug_shapes *shapes, uint32_t convex)
{
    bw_end_debug_shape(shapes, NULL, (bw_vec3){0}, 0);
    bw_set_shape_subject(shapes, (bw_overlay_subject){BW_NONE, convex, 1});
}

void bw_debug_clips(bw_debug_shapes *shapes, const bw_level *level)
{
    static const struct {
        bw_legend_row row;
        uint32_t any_contents, all_contents, surface_flags;
    } kinds[] = {
        {{0xff5ac8ffU, "Player clip"}, BW_CONTENTS_PLAYER_CLIP, 0, 0},
        {{0x5aa0ffffU, "Weapon clip"}, BW_CONTENTS_SOLID, BW_CONTENTS_TRANSLUCENT, BW_SURFACE_NO_DRAW},
        {{0xa0e650ffU, "Bot clip"}, BW_CONTENTS_BOT_CLIP | BW_CONTENTS_MONSTER_CLIP | BW_CONTENTS_DO_NOT_ENTER, 0, 0},
    };
    brush_drawer drawer = {shapes, level->collision, 0};
    for (uint32_t convex = 0; convex < bw_convex_count(level->collision); convex++) {
        const bw_shader *shader = world_shader(level, convex);
        for (size_t i = 0; shader && i < BW_COUNT(kinds); i++) {
            if (shader->contents & kinds[i].any_contents && !(~shader->contents & kinds[i].all_contents) &&
                !(~shader->surface_flags & kinds[i].surface_flags)) {
                draw_convex(&drawer, convex, (bw_vec3){0}, kinds[i].row.colour);
                end_convex_shape(shapes, convex);
                break;
            }
        }
    }
    for (size_t i = 0; i < BW_COUNT(kinds); i++)
        BW_PUSH(shapes->debug.legend, kinds[i].row);
}

void bw_debug_triggers(bw_debug_shapes *shapes, const bw_level *level)
{
    static const struct {
        bw_legend_row row;
        const char *class_start;
    } kinds[] = {
        {{0xff5046ffU, "Trigger that hurts"}, "trigger_hurt"},
        {{0x50e6dcffU, "Jump pad"}, "trigger_push"},
        {{0xb482ffffU, "Teleporter"}, "trigger_teleport"},
        {{0xffaa3cffU, "Other trigger"}, "trigger_"},
    };
    brush_drawer drawer = {shapes, level->collision, 0};
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const bw_entity *entity = &level->entities.items[i];
        size_t kind = 0;
        while (kind < BW_COUNT(kinds) && !bw_text_starts(bw_text_of(entity->class_name), kinds[kind].class_start))
            kind++;
        if (kind == BW_COUNT(kinds) || entity->model == BW_NONE || !bw_entity_in_play(entity))
            continue;
        const bw_model *model = &level->bsp.models[entity->model];
        for (uint32_t brush = 0; brush < model->brush_count && ++drawer.work < MAX_CLIPPING; brush++)
            draw_convex(&drawer, model->first_brush + brush, bw_entity_vector(entity, "origin", (bw_vec3){0}),
                        kinds[kind].row.colour);
        bw_end_debug_shape(shapes, NULL, (bw_vec3){0}, 0);
        bw_set_shape_subject(shapes, (bw_overlay_subject){i, model->first_brush, model->brush_count});
    }
    for (size_t i = 0; i < BW_COUNT(kinds); i++)
        BW_PUSH(shapes->debug.legend, kinds[i].row);
}

void bw_debug_slopes(bw_debug_shapes *shapes, const bw_level *level)
{
    const bw_legend_row steep = {0xffdc3cffU, "Too steep to stand on"};
    brush_drawer drawer = {shapes, level->collision, 0};
    for (uint32_t convex = 0; convex < bw_convex_count(level->collision); convex++) {
        const bw_shader *shader = world_shader(level, convex);
        if (!shader || !(shader->contents & BW_MASK_PLAYER))
            continue;
        for (uint32_t side = 0; side < sides_to_draw(level->collision, convex); side++) {
            double rise = bw_convex_dplane(level->collision, convex, side).normal.z;
            if (rise > STEEPEST_SHOWN && rise < BW_MIN_WALK_NORMAL)
                draw_side(&drawer, convex, side, (bw_vec3){0}, steep.colour, 2 * FILL_ALPHA);
        }
        bw_end_debug_shape(shapes, NULL, (bw_vec3){0}, 0);
    }
    BW_PUSH(shapes->debug.legend, steep);
}

// A .bsp need not say, but a structural brush makes the leaves inside it solid, and a detail one leaves them open.
static bool is_structural(const bw_level *level, uint32_t brush, bw_vec3 middle)
{
    if (level->sources.brushes.count)
        return level->sources.brushes.items[brush].structural;
    return level->bsp.leaves[bw_leaf_at(&level->bsp, middle)].cluster < 0;
}

void bw_debug_detail(bw_debug_shapes *shapes, const bw_level *level)
{
    const bw_legend_row structural = {0x5a8cffffU, "Structural brush"}, detail = {0x6ef05affU, "Detail brush"};
    bw_debug_shapes trial = {0};
    brush_drawer drawer = {shapes, level->collision, 0}, measurer = {&trial, level->collision, 0};
    const bw_debug_vertices *corners = &trial.debug.layers[BW_DEBUG_LINES];
    for (uint32_t brush = 0; brush < level->bsp.brush_count; brush++) {
        const bw_shader *shader = world_shader(level, brush);
        if (!shader || !(shader->contents & BW_CONTENTS_SOLID))
            continue;
        bw_debug_draw_clear(&trial.debug);
        draw_convex(&measurer, brush, (bw_vec3){0}, 0);
        bw_vec3 middle = {0};
        for (uint32_t i = 0; i < corners->count; i++)
            middle = bw_add_scaled(middle, corners->items[i].position, 1 / (float)corners->count);
        draw_convex(&drawer, brush, (bw_vec3){0},
                    is_structural(level, brush, middle) ? structural.colour : detail.colour);
        bw_end_debug_shape(shapes, NULL, (bw_vec3){0}, 0);
    }
    bw_debug_draw_free(&trial.debug);
    BW_PUSH(shapes->debug.legend, structural);
    BW_PUSH(shapes->debug.legend, detail);
}

// A hint brush's other sides are usually `skip`, and split nothing.
static void draw_hint_sides(brush_drawer *drawer, const bw_bsp *bsp, uint32_t brush, bw_rgba colour)
{
    for (uint32_t i = 0; i < bsp->brushes[brush].side_count && drawer->work < MAX_CLIPPING; i++) {
        bw_brush_side stored = bsp->sides[bsp->brushes[brush].first_side + i];
        if (!(bsp->shaders[stored.shader].surface_flags & BW_SURFACE_HINT))
            continue;
        bw_dvec3 normal = bw_to_dvec3(bsp->planes[stored.plane].normal);
        for (uint32_t side = 0; side < bw_convex_plane_count(drawer->world, brush); side++, drawer->work++)
            if (bw_ddot(bw_convex_dplane(drawer->world, brush, side).normal, normal) > 0.99999)
                draw_side(drawer, brush, side, (bw_vec3){0}, colour, FILL_ALPHA);
    }
}

void bw_debug_hints(bw_debug_shapes *shapes, const bw_level *level)
{
    const bw_legend_row hint = {0xf0f046ffU, "Hint"};
    brush_drawer drawer = {shapes, level->collision, 0};
    for (uint32_t brush = 0; brush < level->bsp.brush_count; brush++) {
        if (!world_shader(level, brush))
            continue;
        draw_hint_sides(&drawer, &level->bsp, brush, hint.colour);
        end_convex_shape(shapes, brush);
    }
    BW_PUSH(shapes->debug.legend, hint);
}

void bw_debug_portals(bw_debug_shapes *shapes, const bw_level *level)
{
    const bw_legend_row cluster = {0xff8c28ffU, "Cluster portal, for bots"}, area = {0x3cdcffffU, "Area portal"};
    brush_drawer drawer = {shapes, level->collision, 0};
    for (uint32_t brush = 0; brush < level->bsp.brush_count; brush++) {
        const bw_shader *shader = world_shader(level, brush);
        if (!shader || !(shader->contents & (BW_CONTENTS_CLUSTER_PORTAL | BW_CONTENTS_AREA_PORTAL)))
            continue;
        draw_convex(&drawer, brush, (bw_vec3){0},
                    shader->contents & BW_CONTENTS_AREA_PORTAL ? area.colour : cluster.colour);
        end_convex_shape(shapes, brush);
    }
    BW_PUSH(shapes->debug.legend, cluster);
    BW_PUSH(shapes->debug.legend, area);
}

void bw_debug_subject(bw_debug_draw *debug, const bw_level *level, bw_overlay_subject subject, bw_rgba colour)
{
    bw_debug_shapes outline = {0};
    brush_drawer drawer = {&outline, level->collision, 0};
    const bw_entity *entity = subject.entity == BW_NONE ? NULL : &bw_all_entities(level)->items[subject.entity];
    bw_vec3 origin = entity ? bw_entity_vector(entity, "origin", (bw_vec3){0}) : (bw_vec3){0};
    for (uint32_t i = 0; i < subject.convex_count; i++)
        draw_convex(&drawer, subject.first_convex + i, origin, colour);
    if (entity && !subject.convex_count)
        bw_debug_box(&outline.debug, BW_DEBUG_LINES, bw_entity_box(level, entity), colour);
    bw_debug_draw_append(debug, &outline.debug);
    const bw_debug_vertices *lines = &outline.debug.layers[BW_DEBUG_LINES];
    for (uint32_t i = 0; i + 1 < lines->count; i += 2)
        bw_debug_line(debug, BW_DEBUG_XRAY_LINES, lines->items[i].position, lines->items[i + 1].position,
                      bw_rgba_faded(colour, 0.4f));
    bw_debug_draw_free(&outline.debug);
}
