// Entities as labelled boxes, with arrows to their targets and the arcs of jump pads.
#include "collision/collision.h"
#include "debug/shapes.h"
#include "game/entity_defs.h"
#include "game/game.h"
#include "game/items.h"
#include "game/spawn.h"
#include "game/speakers.h"

#define ARC_STEP_SECONDS 0.04f
enum { MAX_ARC_STEPS = 250, MAX_ARROWS = 16, RING_SIDES = 48 };
enum { SPAWN, ITEM, MODEL, LIGHT, OTHER, TARGET, ARC, LOUD, SILENT };

static const bw_legend_row legend[] = {
    [SPAWN] = {0x6ee66effU, "Spawn point"},
    [ITEM] = {0x78b4ffffU, "Item"},
    [MODEL] = {0xffaa3cffU, "Mover or trigger"},
    [OTHER] = {0xc8c8d2ffU, "Other entity"},
    [LIGHT] = {0xff9ed2ffU, "Light"},
    [TARGET] = {0xffee78ffU, "To a target"},
    [ARC] = {0x50e6dcffU, "Jump pad's arc"},
    [LOUD] = {0xd28cffffU, "Speaker at full volume"},
    [SILENT] = {0x8c64d2ffU, "Speaker's range"},
};

static int kind_of(const bw_level *level, const bw_entity *entity)
{
    bw_text name = bw_text_of(entity->class_name);
    if (entity->model != BW_NONE)
        return MODEL;
    if (bw_item_kind_of(entity) != BW_NOT_AN_ITEM)
        return ITEM;
    if (bw_text_is(name, "light"))
        return LIGHT;
    bool is_spawn = bw_text_starts(name, "info_player_") || bw_is_spawn_class(&level->bsp, entity->class_name);
    return is_spawn ? SPAWN : OTHER;
}

bw_bounds bw_entity_box(const bw_level *level, const bw_entity *entity)
{
    int kind = kind_of(level, entity);
    bw_bounds box = kind == MODEL   ? level->bsp.models[entity->model].bounds
                    : kind == SPAWN ? bw_player_box(&level->bsp).box
                                    : bw_bounds_expand((bw_bounds){0}, kind == ITEM ? 15 : 6);
    return bw_bounds_translate(box, bw_entity_vector(entity, "origin", (bw_vec3){0}));
}

// As far as a player who does not steer would fly.
static void draw_jump_arc(bw_debug_draw *debug, const bw_collision *world, bw_vec3 at, bw_vec3 velocity, float gravity)
{
    for (int step = 0; step < MAX_ARC_STEPS && bw_finite(velocity); step++) {
        bw_vec3 next = bw_add_scaled(at, velocity, ARC_STEP_SECONDS);
        next.z -= gravity * ARC_STEP_SECONDS * ARC_STEP_SECONDS / 2;
        velocity.z -= gravity * ARC_STEP_SECONDS;
        bw_hit hit = bw_trace(world, (bw_shape){0}, at, next, BW_MASK_PLAYER);
        if (hit.fraction < 1 && !hit.start_solid) {
            bw_debug_arrow(debug, BW_DEBUG_LINES, at, hit.end, legend[ARC].colour);
            return;
        }
        bw_debug_line(debug, BW_DEBUG_LINES, at, next, legend[ARC].colour);
        at = next;
    }
}

static void draw_targets(bw_debug_draw *debug, const bw_level *level, const bw_game_defs *defs, uint32_t from,
                         bw_vec3 centre)
{
    const bw_entity_def *def = &defs->entities[from];
    uint32_t to = def->first_target;
    for (int count = 0; to != BW_NONE && count < MAX_ARROWS; count++, to = defs->entities[to].next_same_name) {
        bw_vec3 end = bw_bounds_centre(bw_entity_box(level, &level->entities.items[to]));
        bw_debug_arrow(debug, BW_DEBUG_LINES, centre, end, legend[TARGET].colour);
        bw_debug_line(debug, BW_DEBUG_XRAY_LINES, centre, end, bw_rgba_faded(legend[TARGET].colour, 0.2f));
    }
    if (def->kind == BW_TRIGGER_PUSH)
        draw_jump_arc(debug, level->collision, centre, def->launch, defs->gravity);
}

static void draw_ring(bw_debug_shapes *shapes, bw_vec3 centre, float radius, bw_rgba colour)
{
    bw_dvec3 points[RING_SIDES];
    for (int i = 0; i < RING_SIDES; i++) {
        double angle = 2 * BW_PI * i / RING_SIDES;
        points[i] = (bw_dvec3){centre.x + radius * cos(angle), centre.y + radius * sin(angle), centre.z};
    }
    bw_debug_polygon(&shapes->debug, BW_DEBUG_LINES, points, RING_SIDES, colour);
    bw_end_debug_shape(shapes, NULL, centre, colour);
}

void bw_debug_entities(bw_debug_shapes *shapes, const bw_level *level)
{
    bw_game_defs defs = bw_game_defs_create(&level->bsp, &level->entities, true);
    const bw_entities *all = bw_all_entities(level);
    for (uint32_t i = 0; i < all->count; i++) {
        const bw_entity *entity = &all->items[i];
        if (entity->model == BW_NONE && !bw_entity_value(entity, "origin"))
            continue;
        bw_bounds box = bw_entity_box(level, entity);
        bw_vec3 centre = bw_bounds_centre(box);
        bw_rgba colour = bw_rgba_faded(legend[kind_of(level, entity)].colour, bw_entity_in_play(entity) ? 1 : 0.4f);
        bw_debug_box(&shapes->debug, BW_DEBUG_LINES, box, colour);
        if (kind_of(level, entity) == SPAWN)
            bw_debug_arrow(&shapes->debug, BW_DEBUG_LINES, centre,
                           bw_add_scaled(centre, bw_angles_to_axes(bw_entity_angles(entity)).forward, 36), colour);
        if (i < defs.entity_count)
            draw_targets(&shapes->debug, level, &defs, i, centre);

        const char *name = bw_entity_value(entity, "targetname");
        char *caption = name ? bw_format("%s \"%s\"", entity->class_name, name) : bw_format("%s", entity->class_name);
        bw_end_debug_shape(shapes, caption,
                           (bw_vec3){centre.x, centre.y, entity->model == BW_NONE ? box.max.z : centre.z}, colour);
        bw_set_shape_subject(shapes, (bw_overlay_subject){.entity = i});
        free(caption);

        bw_speaker speaker = bw_speaker_of(entity);
        if (bw_speaker_is_placed(&speaker) && bw_entity_in_play(entity)) {
            draw_ring(shapes, centre, BW_FULL_VOLUME_DISTANCE, legend[LOUD].colour);
            draw_ring(shapes, centre, BW_SILENT_DISTANCE, bw_rgba_faded(legend[SILENT].colour, 0.4f));
        }
    }
    bw_game_defs_free(&defs);
    for (size_t i = 0; i < BW_COUNT(legend); i++)
        BW_PUSH(shapes->debug.legend, legend[i]);
}
