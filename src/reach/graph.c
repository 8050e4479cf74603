// The nodes, their table and their queue. Nodes of nearly equal cost are expanded together, on all cores
// (delta-stepping). Workers only read the graph, and what they find is merged in the order of the jobs, so the answer
// is the same on any number of threads.
#include "base/limits.h"
#include "reach/search.h"

#define ESTIMATE_WEIGHT 1.25f // links leave out the penalties, and the time that turns take

enum { BATCH_COST_RANGE = 8, MAX_BATCH = 512, MAX_VARIANTS = 12, MAX_ESCAPES = 4096, FIRST_SLOT_COUNT = 1 << 12 };

typedef struct {
    bw_arrival *arrivals;
    uint32_t count;
    bool at_border, at_wall, can_die;
    uint64_t ticks;
} job_result;

typedef struct {
    bw_search *search;
    const bw_search_job *jobs;
    job_result *results;
} batch;

static bw_key_slot *slot_for(bw_key_slot *slots, uint32_t slot_count, uint64_t key)
{
    uint32_t at = (uint32_t)bw_hash64(key) & (slot_count - 1);
    while (slots[at].key && slots[at].key != key)
        at = (at + 1) & (slot_count - 1);
    return &slots[at];
}

uint32_t bw_node_with_key(const bw_search *search, uint64_t key)
{
    const bw_key_slot *slot = search->slots ? slot_for(search->slots, search->slot_count, key) : NULL;
    return slot && slot->key ? slot->node : BW_NONE;
}

static void add_key(bw_search *search, uint64_t key, uint32_t node)
{
    if (++search->used_slots > search->slot_count / 2) {
        uint32_t count = BW_MAX(search->slot_count * 2, FIRST_SLOT_COUNT);
        bw_key_slot *slots = BW_NEW(bw_key_slot, count);
        for (uint32_t i = 0; i < search->slot_count; i++)
            if (search->slots[i].key)
                *slot_for(slots, count, search->slots[i].key) = search->slots[i];
        free(search->slots);
        search->slots = slots;
        search->slot_count = count;
    }
    *slot_for(search->slots, search->slot_count, key) = (bw_key_slot){key, node};
}

void bw_queue_push(bw_node_queue *queue, uint32_t priority, uint32_t node)
{
    uint64_t entry = (uint64_t)priority << 32 | node;
    BW_PUSH(*queue, entry);
    uint64_t *heap = queue->items;
    uint32_t at = queue->count - 1;
    for (; at && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

uint32_t bw_queue_pop(bw_node_queue *queue)
{
    uint64_t *heap = queue->items, first = heap[0], last = heap[--queue->count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < queue->count; at = child) {
        child += child + 1 < queue->count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (uint32_t)first;
}

uint32_t bw_queue_lowest(const bw_node_queue *queue)
{
    return queue->count ? (uint32_t)(queue->items[0] >> 32) : UINT32_MAX;
}

bw_links_in bw_links_in_create(const bw_search *search)
{
    bw_links_in made = {BW_NEW(uint32_t, search->nodes.count + 1), BW_NEW(bw_place_link, search->links.count)};
    for (uint32_t i = 0; i < search->links.count; i++)
        made.first[search->links.items[i].to]++;
    for (uint32_t i = 0; i < search->nodes.count; i++)
        made.first[i + 1] += made.first[i];
    for (uint32_t i = 0; i < search->links.count; i++)
        made.links[--made.first[search->links.items[i].to]] = search->links.items[i];
    return made;
}

void bw_links_in_free(bw_links_in *links)
{
    free(links->first);
    free(links->links);
}

/// Moves `node` to `index`, or with BW_NONE to the end, and leaves in it what is to be freed. Returns where it went.
static uint32_t store_node(bw_search *search, uint32_t index, bw_search_node *node)
{
    if (index == BW_NONE) {
        index = search->nodes.count;
        BW_PUSH(search->nodes, (bw_search_node){0});
        search->bytes += 3 * sizeof *node; // with its share of the table, the links and the arrays' slack
    }
    bw_search_node old = search->nodes.items[index];
    search->bytes += node->word_count * sizeof *node->words + node->step_count * sizeof *node->steps;
    search->bytes -= old.word_count * sizeof *old.words + old.step_count * sizeof *old.steps;
    search->nodes.items[index] = *node;
    *node = old;
    return index;
}

/// `arrival` is the tick of the route at which it gets to `to`.
static void add_link(bw_search *search, uint32_t from, uint32_t to, uint32_t arrival)
{
    if (!search->keeps_links || from == BW_NONE)
        return;
    const bw_search_node *nodes = search->nodes.items;
    bw_place_link link = {nodes[from].place, nodes[to].place, arrival - nodes[from].trip.ticks};
    for (uint32_t i = search->links.count; i-- > 0 && search->links.items[i].from == link.from;) {
        if (search->links.items[i].to == link.to) {
            search->links.items[i].ticks = BW_MIN(search->links.items[i].ticks, link.ticks);
            return;
        }
    }
    BW_PUSH(search->links, link);
}

static uint32_t estimate_ticks_left(const bw_search *search, const bw_arrival *arrival)
{
    uint32_t place = search->guide ? bw_node_with_key(search->guide, arrival->place_key) : BW_NONE;
    if (place != BW_NONE)
        return (uint32_t)((float)search->ticks_left[place] * ESTIMATE_WEIGHT);
    return arrival->node.parent == BW_NONE ? 0 : search->nodes.items[arrival->node.parent].ticks_left;
}

static void merge_node(bw_search *search, bw_arrival *arrival)
{
    uint32_t known = bw_node_with_key(search, arrival->key), place = bw_node_with_key(search, arrival->place_key);
    uint32_t from = arrival->node.parent, ticks = arrival->node.trip.ticks;
    bool better =
        known == BW_NONE
            ? place == BW_NONE || !arrival->node.switches || search->nodes.items[place].variants < MAX_VARIANTS
            : !search->nodes.items[known].settled && arrival->node.cost < search->nodes.items[known].cost;
    if (better) {
        arrival->node.ticks_left = estimate_ticks_left(search, arrival);
        uint32_t priority = arrival->node.cost + arrival->node.ticks_left;
        uint32_t index = store_node(search, known, &arrival->node);
        if (known == BW_NONE)
            add_key(search, arrival->key, index);
        if (place == BW_NONE)
            add_key(search, arrival->place_key, place = index);
        search->nodes.items[index].place = place;
        search->nodes.items[index].variants = arrival->node.variants;
        search->nodes.items[place].variants += known == BW_NONE;
        bw_queue_push(&search->queue, priority, index);
    }
    add_link(search, from, place, ticks);
}

/// Keeps the cheapest escape from each coarse cell.
static void merge_escape(bw_search *search, bw_search_node *node)
{
    bw_vec3 cell = bw_scale(node->origin, 0.5f / BW_REACH_CELL);
    uint64_t key = bw_hash64(bw_hash64(bw_hash64((uint64_t)llroundf(cell.x)) + (uint64_t)llroundf(cell.y)) +
                             (uint64_t)llroundf(cell.z)) |
                   1;
    uint32_t known = bw_node_with_key(search, key);
    if (known == BW_NONE && search->escapes.count < MAX_ESCAPES) {
        BW_PUSH(search->escapes, store_node(search, BW_NONE, node));
        add_key(search, key, search->nodes.count - 1);
    } else if (known != BW_NONE && node->cost < search->nodes.items[known].cost) {
        store_node(search, known, node);
    }
}

static void merge(bw_search *search, bw_arrival *arrival)
{
    if (arrival->kind == BW_ARRIVAL_NODE) {
        merge_node(search, arrival);
    } else if (arrival->kind == BW_ARRIVAL_LINK) {
        add_link(search, arrival->node.parent, arrival->index, arrival->node.trip.ticks);
    } else if (arrival->kind == BW_ARRIVAL_ESCAPE) {
        merge_escape(search, &arrival->node);
    } else if (arrival->node.cost < search->goals.items[arrival->index].cost) {
        bw_goal *goal = &search->goals.items[arrival->index];
        goal->cost = arrival->node.cost;
        goal->item.node = store_node(search, goal->item.node, &arrival->node);
    }
    free(arrival->node.steps);
    free(arrival->node.words);
}

static void run_job(void *context, uint32_t index, uint32_t worker)
{
    const batch *work = context;
    bw_search *search = work->search;
    if (bw_cancelled(search->request.cancel))
        return;
    if (!search->walkers[worker])
        search->walkers[worker] = bw_walker_create(search);
    bw_walker *walker = search->walkers[worker];
    walker->arrivals.count = 0;
    walker->ticks = 0;
    walker->at_border = walker->at_wall = walker->can_die = false;
    work->jobs[index].run(walker, work->jobs[index].node, work->jobs[index].argument);
    work->results[index] =
        (job_result){bw_duplicate(walker->arrivals.items, walker->arrivals.count, sizeof(bw_arrival)),
                     walker->arrivals.count,
                     walker->at_border,
                     walker->at_wall,
                     walker->can_die,
                     walker->ticks};
}

static void report_progress(const bw_search *search)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < search->goals.count; i++)
        found += !bw_goal_is_missing(&search->goals.items[i]);
    search->request.progress(search->request.context, found, search->goals.count);
}

static void run_batch(bw_search *search, const bw_search_job *jobs, uint32_t count)
{
    batch work = {search, jobs, BW_NEW(job_result, count)};
    bw_parallel_for(count, run_job, &work);
    for (uint32_t i = 0; i < count; i++) {
        const job_result *result = &work.results[i];
        for (uint32_t j = 0; j < result->count; j++)
            merge(search, &result->arrivals[j]);
        free(result->arrivals);
        search->ticks += result->ticks;
        if (jobs[i].node != BW_NONE) {
            search->nodes.items[jobs[i].node].at_border |= result->at_border;
            search->nodes.items[jobs[i].node].at_wall |= result->at_wall;
            search->nodes.items[jobs[i].node].can_die |= result->can_die;
        }
    }
    free(work.results);
    if (search->request.progress)
        report_progress(search);
}

bool bw_search_stopped(const bw_search *search)
{
    return search->partial || bw_cancelled(search->request.cancel);
}

void bw_run_search_jobs(bw_search *search, bw_search_jobs *jobs)
{
    for (uint32_t first = 0; first < jobs->count && !bw_search_stopped(search); first += MAX_BATCH) {
        search->partial = search->ticks >= search->request.max_ticks || search->bytes >= BW_LIMIT_REACH_BYTES;
        if (!search->partial)
            run_batch(search, jobs->items + first, BW_MIN(jobs->count - first, MAX_BATCH));
    }
    jobs->count = 0;
}

/// Whether only some items are wanted, and nothing left in the queue could give a better route to any.
static bool has_all_wanted(const bw_search *search)
{
    for (uint32_t i = 0; i < search->goals.count && search->request.wanted_count; i++)
        if (search->goals.items[i].wanted && search->goals.items[i].cost > bw_queue_lowest(&search->queue))
            return false;
    return search->request.wanted_count;
}

void bw_flood(bw_search *search, uint32_t limit)
{
    bw_search_jobs jobs = {0};
    while (bw_queue_lowest(&search->queue) < limit && !bw_search_stopped(search) && !has_all_wanted(search)) {
        uint32_t end = BW_MIN(bw_queue_lowest(&search->queue) + BATCH_COST_RANGE, limit);
        while (bw_queue_lowest(&search->queue) < end) {
            uint32_t node = bw_queue_pop(&search->queue);
            if (!search->nodes.items[node].settled)
                BW_PUSH(jobs, (bw_search_job){bw_expand_node, node, bw_hash64(search->request.seed) + node});
            search->nodes.items[node].settled = true;
        }
        bw_run_search_jobs(search, &jobs);
    }
    free(jobs.items);
}
