// The game keeps the first of several equal hits, and stops looking at fraction 0. A walker in a corner meets such
// ties on every tick, and which plane wins decides where it goes.
#include "collision/sweep.h"

/// Touches on their way into a hit.
typedef struct {
    const bw_collision *world;
    const bw_sweep *sweep;
    bw_hit *hit;
    uint32_t unseen; // a bit for each touch that is not yet applied
} tie;

static void drop_beaten_touches(bw_sweep *sweep)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sweep->touch_count; i++)
        if (sweep->touches[i].fraction <= sweep->limit)
            sweep->touches[kept++] = sweep->touches[i];
    sweep->touch_count = kept;
}

void bw_note_touch(const bw_collision *world, bw_sweep *sweep, const bw_touch *touch)
{
    if (touch->kind != BW_TOUCH_HIT)
        sweep->start_contents |= world->convexes.items[touch->solid].contents;
    if (touch->kind != BW_TOUCH_STARTS_IN && touch->reach < sweep->limit) {
        sweep->limit = touch->reach;
        drop_beaten_touches(sweep);
    }
    // A solid that lies in two cells is found twice.
    for (uint32_t i = 0; i < sweep->touch_count; i++)
        if (sweep->touches[i].solid == touch->solid)
            return;
    // With no room left, only a tie can be lost.
    if (sweep->touch_count == BW_MAX_TOUCHES) {
        if (touch->kind == BW_TOUCH_STARTS_IN)
            return;
        sweep->touch_count--;
    }
    uint32_t at = sweep->touch_count++;
    for (; at && sweep->touches[at - 1].solid > touch->solid; at--)
        sweep->touches[at] = sweep->touches[at - 1];
    sweep->touches[at] = *touch;
}

static uint32_t shader_of(const bw_collision *world, const bw_touch *touch)
{
    const bw_bsp *bsp = world->bsp;
    const bw_convex *solid = &world->convexes.items[touch->solid];
    return solid->edge_count ? bsp->faces[solid->owner].shader
                             : bsp->sides[bsp->brushes[solid->owner].first_side + touch->side].shader;
}

static void apply(const bw_collision *world, const bw_touch *touch, bw_hit *hit)
{
    hit->start_solid |= touch->kind != BW_TOUCH_HIT;
    if (touch->kind == BW_TOUCH_STARTS_IN || touch->reach > hit->fraction || touch->fraction >= hit->fraction)
        return;
    const bw_convex *solid = &world->convexes.items[touch->solid];
    hit->all_solid = touch->kind == BW_TOUCH_STAYS_IN;
    hit->fraction = touch->fraction;
    hit->normal = touch->normal;
    hit->kind = solid->edge_count ? BW_HIT_PATCH : BW_HIT_BRUSH;
    hit->index = solid->owner;
    hit->shader = shader_of(world, touch);
    hit->surface_flags = world->bsp->shaders[hit->shader].surface_flags;
    hit->contents = solid->contents;
}

/// Whether the order of the touches could change how anything moves. Most ties are between brushes of one wall.
static bool order_matters(const bw_collision *world, const bw_sweep *sweep)
{
    const bw_shader *shaders = world->bsp->shaders;
    const bw_touch *first = sweep->touches, *last = first + sweep->touch_count - 1;
    const bw_convex *solid = &world->convexes.items[first->solid];
    if (solid->edge_count && solid->owner == world->convexes.items[last->solid].owner)
        return false;
    for (const bw_touch *other = first + 1; other <= last; other++) {
        uint32_t flags =
            shaders[shader_of(world, first)].surface_flags ^ shaders[shader_of(world, other)].surface_flags;
        if (other->kind != first->kind || other->fraction != first->fraction || other->normal.x != first->normal.x ||
            other->normal.y != first->normal.y || other->normal.z != first->normal.z || flags & BW_SURFACE_SLICK)
            return true;
    }
    return false;
}

/// Applies the touches whose brushes, or faces, are in a leaf's list, in the list's order.
static void apply_listed(tie *tied, const uint32_t *list, uint32_t count, bool of_faces)
{
    while (tied->hit->fraction > 0) {
        uint32_t next = BW_NONE, place = count;
        for (uint32_t unseen = tied->unseen; unseen; unseen &= unseen - 1) {
            uint32_t touch = (uint32_t)__builtin_ctz(unseen);
            const bw_convex *solid = &tied->world->convexes.items[tied->sweep->touches[touch].solid];
            if ((solid->edge_count > 0) != of_faces)
                continue;
            for (uint32_t i = 0; i < place; i++) {
                if (list[i] == solid->owner) {
                    place = i;
                    next = touch;
                }
            }
        }
        if (next == BW_NONE)
            return;
        tied->unseen &= ~(1U << next);
        apply(tied->world, &tied->sweep->touches[next], tied->hit);
    }
}

/// Goes down the whole node tree, as the game does.
static void apply_in_tree_order(tie *tied)
{
    const bw_bsp *bsp = tied->world->bsp;
    bw_descent descent;
    descent.waiting_count = 0;
    bw_stretch stretch = {0, 0, 1};
    do {
        while (stretch.child >= 0) {
            const bw_node *node = &bsp->nodes[stretch.child];
            stretch = bw_descend(&descent, tied->sweep, stretch, bsp->planes[node->plane], node->children);
        }
        const bw_leaf *leaf = &bsp->leaves[-1 - stretch.child];
        apply_listed(tied, bsp->leaf_brushes + leaf->first_brush, leaf->brush_count, false);
        apply_listed(tied, bsp->leaf_faces + leaf->first_face, leaf->face_count, true);
    } while (tied->unseen && tied->hit->fraction > 0 && bw_resume(&descent, tied->hit->fraction, &stretch));
}

void bw_settle(const bw_collision *world, uint32_t model, bw_sweep *sweep, bw_hit *hit)
{
    tie tied = {world, sweep, hit, (uint32_t)((UINT64_C(1) << sweep->touch_count) - 1)};
    // An inline model's order is that of the solids, which the touches are in already.
    if (sweep->touch_count > 1 && model == 0 && order_matters(world, sweep))
        apply_in_tree_order(&tied);
    for (; tied.unseen && hit->fraction > 0; tied.unseen &= tied.unseen - 1)
        apply(world, &sweep->touches[__builtin_ctz(tied.unseen)], hit);
}
