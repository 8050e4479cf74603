// Collects a search's contacts, and resolves ties between them in the node tree's order.
//
// The plain trace, like Quake III's, keeps the first of several equal hits and stops looking at fraction 0. A player in
// a corner meets such ties on every tick, and which plane wins decides where the player goes. A BVH finds the contacts
// in another order, so when the order could matter the node tree is walked once, only to sort them.
#include "collision/bvh/bvh.h"

typedef struct {
    const bw_collision *world;
    const bw_sweep *sweep;
    bw_hit *hit;
    uint32_t pending; // a bit for each contact that is not yet applied
} tie_resolver;

static_assert(BW_MAX_CONTACTS <= 32, "`pending` has a bit for each contact");

static void drop_later_contacts(bw_sweep *sweep)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sweep->contact_count; i++)
        if (sweep->contacts[i].fraction <= sweep->limit)
            sweep->contacts[kept++] = sweep->contacts[i];
    sweep->contact_count = kept;
}

void bw_add_contact(const bw_collision *world, bw_sweep *sweep, const bw_contact *contact)
{
    if (contact->kind != BW_CONTACT_HIT)
        sweep->start_contents |= world->convexes.items[contact->convex].contents;
    if (contact->kind != BW_CONTACT_START_SOLID && contact->reach < sweep->limit) {
        sweep->limit = contact->reach;
        drop_later_contacts(sweep);
    }
    // A convex that lies in two BVHs is found twice.
    for (uint32_t i = 0; i < sweep->contact_count; i++)
        if (sweep->contacts[i].convex == contact->convex)
            return;
    // With no room left, only a tie can be lost.
    if (sweep->contact_count == BW_MAX_CONTACTS) {
        if (contact->kind == BW_CONTACT_START_SOLID)
            return;
        sweep->contact_count--;
    }
    uint32_t at = sweep->contact_count++;
    for (; at && sweep->contacts[at - 1].convex > contact->convex; at--)
        sweep->contacts[at] = sweep->contacts[at - 1];
    sweep->contacts[at] = *contact;
}

/// Whether the order of the contacts could change how anything moves. Most ties are between brushes of one wall.
static bool order_matters(const bw_collision *world, const bw_sweep *sweep)
{
    const bw_shader *shaders = world->bsp->shaders;
    const bw_contact *first = sweep->contacts, *last = first + sweep->contact_count - 1;
    const bw_convex *convex = &world->convexes.items[first->convex];
    if (convex->edge_count && convex->owner == world->convexes.items[last->convex].owner)
        return false;
    for (const bw_contact *other = first + 1; other <= last; other++) {
        uint32_t flags = shaders[bw_contact_shader(world, first)].surface_flags ^
                         shaders[bw_contact_shader(world, other)].surface_flags;
        if (other->kind != first->kind || other->fraction != first->fraction || other->normal.x != first->normal.x ||
            other->normal.y != first->normal.y || other->normal.z != first->normal.z || flags & BW_SURFACE_SLICK)
            return true;
    }
    return false;
}

/// Applies the contacts whose brushes, or faces, are in a leaf's list, in the list's order.
static void apply_listed(tie_resolver *ties, const uint32_t *list, uint32_t count, bool of_faces)
{
    while (ties->hit->fraction > 0) {
        uint32_t next = BW_NONE, place = count;
        for (uint32_t pending = ties->pending; pending; pending &= pending - 1) {
            uint32_t contact = (uint32_t)__builtin_ctz(pending);
            const bw_convex *convex = &ties->world->convexes.items[ties->sweep->contacts[contact].convex];
            if ((convex->edge_count > 0) != of_faces)
                continue;
            for (uint32_t i = 0; i < place; i++) {
                if (list[i] == convex->owner) {
                    place = i;
                    next = contact;
                }
            }
        }
        if (next == BW_NONE)
            return;
        ties->pending &= ~(1U << next);
        bw_apply_contact(ties->world, &ties->sweep->contacts[next], ties->hit);
    }
}

/// Goes down the whole node tree, as Quake III does.
static void apply_in_tree_order(tie_resolver *ties)
{
    const bw_bsp *bsp = ties->world->bsp;
    bw_segment_stack stack;
    stack.count = 0;
    bw_segment segment = {0, 0, 1};
    do {
        while (segment.child >= 0) {
            const bw_node *node = &bsp->nodes[segment.child];
            segment = bw_split_segment(&stack, ties->sweep, segment, bsp->planes[node->plane], node->children);
        }
        const bw_leaf *leaf = &bsp->leaves[-1 - segment.child];
        apply_listed(ties, bsp->leaf_brushes + leaf->first_brush, leaf->brush_count, false);
        apply_listed(ties, bsp->leaf_faces + leaf->first_face, leaf->face_count, true);
    } while (ties->pending && ties->hit->fraction > 0 && bw_pop_segment(&stack, ties->hit->fraction, &segment));
}

void bw_resolve_ties(const bw_collision *world, uint32_t model, bw_sweep *sweep, bw_hit *hit)
{
    tie_resolver ties = {world, sweep, hit, (uint32_t)((UINT64_C(1) << sweep->contact_count) - 1)};
    // An inline model's order is that of the convexes, which the contacts are in already.
    if (sweep->contact_count > 1 && model == 0 && order_matters(world, sweep))
        apply_in_tree_order(&ties);
    for (; ties.pending && hit->fraction > 0; ties.pending &= ties.pending - 1)
        bw_apply_contact(world, &sweep->contacts[__builtin_ctz(ties.pending)], hit);
}
