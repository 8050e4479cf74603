// Routes to items, traps and escapes, for people and for scripts.
#include "reach/reach.h"

#include "cli/progress.h"
#include "cli/verb.h"
#include "game/items.h"

#define TICKS_IN_A_MILLION 1e6

static const char *const needs_names[] = {NULL, "power-up", "luck", "shot"};
static const char *const team_names[BW_TEAM_COUNT] = {"red", "blue"};

typedef struct {
    const bw_level *level;
    bw_reach *reach;
} report;

static const bw_entity *entity_of(const report *found, const bw_reach_item *item)
{
    return &found->level->entities.items[item->entity];
}

static void show_progress(void *context, uint32_t items_found, uint32_t item_count)
{
    bw_progress_show(context, items_found, item_count);
}

static char *script_to(const bw_reach *reach, uint32_t node)
{
    bw_route route = bw_reach_route(reach, node);
    char *script = bw_route_script(&route);
    bw_route_free(&route);
    return script;
}

static json_t *json_route(const bw_reach *reach, uint32_t node)
{
    if (node == BW_NONE)
        return json_null();
    char *script = script_to(reach, node);
    json_t *text = json_string(script);
    free(script);
    return text;
}

static json_t *json_seconds(uint32_t node, float seconds)
{
    return node == BW_NONE ? json_null() : json_real(round(seconds * 1000.0) / 1000);
}

static json_t *json_item(const report *found, uint32_t index)
{
    const bw_reach_item *item = &found->reach->items[index];
    json_t *object =
        json_pack("{sIsosososo}", "entity", (json_int_t)item->entity, "class",
                  bw_json_text(entity_of(found, item)->class_name), "origin", bw_json_vector(item->origin), "seconds",
                  json_seconds(item->node, item->seconds), "route", json_route(found->reach, item->node));
    if (item->needs)
        json_object_set_new(object, "needs", json_string(needs_names[item->needs]));
    if (item->in_solid)
        json_object_set_new(object, "in_solid", json_true());
    for (int team = 0; team < BW_TEAM_COUNT && item->has_team_times; team++) {
        uint32_t node = item->teams[team].node;
        json_object_set_new(object, team_names[team],
                            json_pack("{soso}", "seconds", json_seconds(node, item->teams[team].seconds), "route",
                                      json_route(found->reach, node)));
    }
    return object;
}

static json_t *json_faults(const bw_reach *reach, const bw_reach_fault *faults, uint32_t count)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        bw_view view = faults[i].view;
        json_array_append_new(list, json_pack("{s[fffff]soso}", "view", (double)view.eye.x, (double)view.eye.y,
                                              (double)view.eye.z, (double)view.pitch, (double)view.yaw, "seconds",
                                              json_seconds(faults[i].node, faults[i].seconds), "route",
                                              json_route(reach, faults[i].node)));
    }
    return list;
}

static void print_json(const report *found)
{
    const bw_reach *reach = found->reach;
    json_t *items = json_array();
    for (uint32_t i = 0; i < reach->item_count; i++)
        json_array_append_new(items, json_item(found, i));
    bw_print_json(json_pack("{sosososIsb}", "items", items, "traps",
                            json_faults(reach, reach->traps, reach->trap_count), "escapes",
                            json_faults(reach, reach->escapes, reach->escape_count), "ticks", (json_int_t)reach->ticks,
                            "partial", reach->partial));
}

static void print_item(const report *found, const char *before, const bw_reach_item *item, const char *after)
{
    bw_print_line(stdout, "  %s%-24s entity %-4u at %ld %ld %ld%s", before, entity_of(found, item)->class_name,
                  item->entity, lroundf(item->origin.x), lroundf(item->origin.y), lroundf(item->origin.z), after);
}

static int compare_times(const void *first, const void *second)
{
    const bw_reach_item *a = first, *b = second;
    return a->seconds != b->seconds ? (a->seconds > b->seconds) - (a->seconds < b->seconds)
                                    : (a->entity > b->entity) - (a->entity < b->entity);
}

static bool is_major(const bw_entity *entity)
{
    static const char *const small[] = {"item_armor_shard", "item_armor_small", "item_armor1", "item_shells",
                                        "item_bullets",     "item_rockets",     "item_cells",  NULL};
    static const char *const mega[] = {"item_health_mega", "item_health100", NULL};
    bw_item_kind kind = bw_item_kind_of(entity);
    return kind == BW_ITEM_HEALTH ? bw_names_hold(mega, entity->class_name)
                                  : kind != BW_ITEM_AMMO && !bw_names_hold(small, entity->class_name);
}

static void print_times(const report *found, bool every_item)
{
    bw_reach_item *items = bw_duplicate(found->reach->items, found->reach->item_count, sizeof *items);
    bw_sort(items, found->reach->item_count, sizeof *items, compare_times);
    for (uint32_t i = 0, shown = 0; i < found->reach->item_count; i++) {
        if (items[i].node == BW_NONE || !(every_item || is_major(entity_of(found, &items[i]))))
            continue;
        if (!shown++)
            puts("\nSeconds from the nearest spawn point");
        char seconds[32];
        snprintf(seconds, sizeof seconds, "%5.1f  ", (double)items[i].seconds);
        print_item(found, seconds, &items[i], "");
    }
    free(items);
}

static void print_teams(const report *found)
{
    for (uint32_t i = 0, shown = 0; i < found->reach->item_count; i++) {
        const bw_reach_item *item = &found->reach->items[i];
        if (!item->has_team_times)
            continue;
        if (!shown++)
            puts("\nSeconds from each team's nearest spawn point\n    red   blue");
        bw_buffer times = {0};
        for (int team = 0; team < BW_TEAM_COUNT; team++) {
            if (item->teams[team].node == BW_NONE)
                bw_buffer_print(&times, " none  ");
            else
                bw_buffer_print(&times, "%5.1f  ", (double)item->teams[team].seconds);
        }
        print_item(found, times.items, item, "");
        free(times.items);
    }
}

static void print_missing(const report *found)
{
    static const char *const reasons[] = {"", ": the way leads through haste or flight",
                                          ": the way takes a teleporter with several destinations",
                                          ": a shot opens the way"};
    for (uint32_t i = 0, shown = 0; i < found->reach->item_count; i++) {
        const bw_reach_item *item = &found->reach->items[i];
        if (item->node != BW_NONE)
            continue;
        if (!shown++)
            puts("\nNo route found");
        print_item(found, "", item,
                   item->in_solid ? ": it is in a solid, so the game removes it"
                   : item->hidden ? ": it has a targetname, so it is only there to be given or fired"
                                  : reasons[item->needs]);
    }
}

static void print_faults(const char *title, const char *word, const bw_reach_fault *faults, uint32_t count)
{
    if (count)
        printf("\n%s\n", title);
    for (uint32_t i = 0; i < count; i++) {
        bw_view view = faults[i].view;
        printf("  %s%u, after %.1f s: see it with --at \"%.1f %.1f %.1f %g %g\"\n", word, i + 1,
               (double)faults[i].seconds, (double)view.eye.x, (double)view.eye.y, (double)view.eye.z,
               (double)view.pitch, (double)view.yaw);
    }
}

static void print_table(const report *found, bool every_item)
{
    const bw_reach *reach = found->reach;
    uint32_t reached = 0;
    for (uint32_t i = 0; i < reach->item_count; i++)
        reached += reach->items[i].node != BW_NONE;
    bw_print_line(stdout, "%s: routes to %u of %u item%s, %u trap%s, %u escape%s", found->level->name, reached,
                  reach->item_count, bw_plural(reach->item_count), reach->trap_count, bw_plural(reach->trap_count),
                  reach->escape_count, bw_plural(reach->escape_count));
    print_times(found, every_item);
    print_teams(found);
    print_missing(found);
    print_faults("Traps: no way out was found, and nothing kills", "trap", reach->traps, reach->trap_count);
    print_faults("Escapes: the player leaves the level and falls for ever", "escape", reach->escapes,
                 reach->escape_count);
}

/// The node that `name` stands for: an entity's number, or a name from the table such as "trap1".
static uint32_t node_named(const bw_reach *reach, const char *name)
{
    char own[32];
    for (uint32_t i = 0; i < reach->item_count; i++)
        if (snprintf(own, sizeof own, "%u", reach->items[i].entity) > 0 && strcmp(own, name) == 0)
            return reach->items[i].node;
    for (uint32_t i = 0; i < reach->trap_count; i++)
        if (snprintf(own, sizeof own, "trap%u", i + 1) > 0 && strcmp(own, name) == 0)
            return reach->traps[i].node;
    for (uint32_t i = 0; i < reach->escape_count; i++)
        if (snprintf(own, sizeof own, "escape%u", i + 1) > 0 && strcmp(own, name) == 0)
            return reach->escapes[i].node;
    return BW_NONE;
}

static int print_route(const report *found, const char *name)
{
    uint32_t node = node_named(found->reach, name);
    if (node == BW_NONE) {
        bw_error error;
        bw_error_set(
            &error, BW_USAGE,
            "%s: no route to \"%s\"; --route takes an entity's number, trapN or escapeN, as `reach --all` lists them",
            found->level->name, name);
        return bw_report(&error);
    }
    char *script = script_to(found->reach, node);
    fputs(script, stdout);
    free(script);
    return BW_EXIT_DONE;
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_reach_request request = {
        .team_times = true, .quick = bw_args_has(args, "--quick"), .progress = show_progress, .context = "items"};
    double budget = 0;
    if (!bw_args_count(args, "--seed", 0, UINT32_MAX, &request.seed, &error) ||
        !bw_args_number(args, "--budget", 0.001, 1e6, &budget, &error))
        return bw_report(&error);
    request.max_ticks = (uint64_t)(budget * TICKS_IN_A_MILLION);
    const char *route = bw_args_value(args, "--route");
    if (route && bw_args_has(args, "--json")) {
        bw_error_set(&error, BW_USAGE, "--route writes a script, so it cannot go with --json, which has every route");
        return bw_report(&error);
    }
    bw_level *level =
        bw_level_from_args(args, (bw_level_request){.map = args->operands.items[0], .with_collision = true}, &error);
    if (!level)
        return bw_report(&error);
    bw_print_notes(level->notes, &(uint32_t){0});

    report found = {level, bw_reach_search(level, &request)};
    bw_progress_clear();
    int code = route ? print_route(&found, route) : BW_EXIT_DONE;
    if (bw_args_has(args, "--json"))
        print_json(&found);
    else if (!route)
        print_table(&found, bw_args_has(args, "--all"));
    if (found.reach->partial)
        fprintf(stderr, "bspwalk: warning: the search stopped at its budget, so the answer is partial; see --budget\n");
    bw_reach_destroy(found.reach);

    bw_level_close(level);
    return code;
}

static const bw_option options[] = {
    {"--all", NULL, "also list ammunition, health and armour shards"},
    {"--route", "NAME", "write just one route: to an entity's number, trapN or escapeN"},
    {"--quick", NULL, "one pass, with no harder search, traps or escapes"},
    {"--seed", "N", "for the random moves (default 0)"},
    {"--budget", "MILLIONS", "stop after so many ticks (default 30, or fewer with many entities)"},
    {0},
};

const bw_verb bw_verb_reach = {
    .name = "reach",
    .operands = "MAP",
    .summary = "play-test: find routes to items, traps and escapes",
    .details = "Plays the map from its spawn points with the game's own movement. It lists the time to each weapon,\n"
               "armour and power-up, each team's time to each flag, items with no route, traps, and escapes from the\n"
               "level. A route is a script for `replay`; --json has them all.\n"
               "\n"
               "Examples:\n"
               "  bspwalk reach oa_dm1\n"
               "  bspwalk reach maps/castle.map --json\n"
               "  bspwalk reach castle.bsp --route trap1 | bspwalk replay castle.bsp\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_json_options, bw_game_options},
    .run = run,
};
