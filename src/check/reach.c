// What the search for routes finds: items with no route, traps, and escapes from the level.
#include "reach/reach.h"
#include "check/run.h"

static void report_place(bw_check_run *run, const char *code, const bw_reach_fault *place, uint32_t index,
                         const char *what)
{
    bw_fault fault = {BW_WARNING, code, run->level->name, .site.view = &place->view,
                      .detail = bw_run_format(run, "%u", index)};
    bw_report_fault(run, fault, "at %ld %ld %ld %s; `reach --route %s%u` gives the way there", lroundf(place->origin.x),
                    lroundf(place->origin.y), lroundf(place->origin.z), what, code, index + 1);
}

void bw_check_reach(bw_check_run *run)
{
    const bw_level *level = run->level;
    bw_reach *reach =
        run->checker->with_reach ? bw_reach_search(level, &(bw_reach_request){.cancel = level->cancel}) : NULL;
    if (!reach)
        return;
    // The search plays free-for-all, and another mode's item may be behind that mode's doors and teleporters.
    bool modes_differ = false;
    for (uint32_t i = 0; i < level->entities.count; i++)
        modes_differ |= level->entities.items[i].model != BW_NONE && !bw_entity_in_play(&level->entities.items[i]);
    if (reach->partial)
        bw_report_fault(
            run, (bw_fault){BW_NOTE, "partial-reach", .subject = level->name},
            "the search for routes stopped at its budget, so items and traps are not judged; try `reach --budget`");
    for (uint32_t i = 0; i < reach->item_count && !reach->partial; i++) {
        const bw_reach_item *item = &reach->items[i];
        const bw_entity *entity = &level->entities.items[item->entity];
        // One in a solid has a finding of its own, and a shot is a way that the designer meant.
        if (item->node != BW_NONE || item->needs || item->in_solid || item->hidden ||
            (modes_differ && !bw_entity_in_play(entity)))
            continue;
        const char *name = bw_run_entity_name(run, entity);
        bw_report_fault(
            run, (bw_fault){BW_WARNING, "unreachable-item", entity->class_name, .site.entity = entity, .detail = name},
            "no route found to %s, without rocket jumps or strafe jumps", name);
    }
    for (uint32_t i = 0; i < reach->trap_count; i++)
        report_place(run, "trap", &reach->traps[i], i, "no way out was found, and nothing kills the player");
    for (uint32_t i = 0; i < reach->escape_count; i++)
        report_place(run, "escape", &reach->escapes[i], i, "a player can leave the level and fall for ever");
    bw_reach_destroy(reach);
}
