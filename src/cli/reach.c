// Routes to items, traps and escapes, for people and for scripts.
#include "reach/reach.h"
#include "base/limits.h"
#include "cli/progress.h"
#include "cli/verb.h"
#include "game/items.h"

#define TICKS_IN_A_MILLION 1e6

enum { TEAMS = 2, MAX_FLAGS = 16 };

static const char *const needs_names[] = {NULL, "power-up", "luck", "shot"};
static const char *const team_names[TEAMS] = {"red", "blue"};

typedef struct {
    const bw_level *level;
    bw_reach *all;
    bw_reach *teams[TEAMS]; ///< to the flags alone; NULL unless the map has flags and both teams' spawn points
} report;

static const bw_entity *entity_of(const report *found, const bw_reach_item *item)
{
    return &found->level->entities.items[item->entity];
}

static bool is_flag(const bw_entity *entity)
{
    static const char *const flags[] = {"team_CTF_redflag", "team_CTF_blueflag", "team_CTF_neutralflag", "item_flag_*",
                                        NULL};
    return bw_names_hold(flags, entity->class_name);
}

static void show_progress(void *context, uint32_t items_found, uint32_t item_count)
{
    bw_progress_show(context, items_found, item_count);
}

/// The teams' searches spend what is left of the budget.
static void search_for_teams(report *found, bw_reach_request request)
{
    uint32_t flags[MAX_FLAGS];
    request.wanted = flags;
    for (uint32_t i = 0; i < found->all->item_count && request.wanted_count < MAX_FLAGS; i++)
        if (found->all->items[i].node != BW_NONE && is_flag(entity_of(found, &found->all->items[i])))
            flags[request.wanted_count++] = found->all->items[i].entity;
    bool has_teams = request.wanted_count && found->all->ticks + TEAMS <= request.max_ticks;
    for (int team = 0; team < TEAMS; team++) {
        bw_spawns spawns = bw_reach_spawns(found->level, (bw_team)(BW_TEAM_RED + team));
        has_teams &= spawns.count > 0;
        free(spawns.items);
    }
    request.max_ticks = (request.max_ticks - found->all->ticks) / TEAMS;
    for (int team = 0; team < TEAMS && has_teams; team++) {
        request.team = (bw_team)(BW_TEAM_RED + team);
        request.context = "flags";
        found->teams[team] = bw_reach_search(found->level, &request);
    }
}

static uint64_t total_ticks(const report *found)
{
    return found->all->ticks + (found->teams[0] ? found->teams[0]->ticks + found->teams[1]->ticks : 0);
}

static bool is_partial(const report *found)
{
    return found->all->partial || (found->teams[0] && (found->teams[0]->partial || found->teams[1]->partial));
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
    const bw_reach_item *item = &found->all->items[index];
    json_t *object =
        json_pack("{sIsosososo}", "entity", (json_int_t)item->entity, "class",
                  bw_json_text(entity_of(found, item)->class_name), "origin", bw_json_vector(item->origin), "seconds",
                  json_seconds(item->node, item->seconds), "route", json_route(found->all, item->node));
    if (item->needs)
        json_object_set_new(object, "needs", json_string(needs_names[item->needs]));
    if (item->in_solid)
        json_object_set_new(object, "in_solid", json_true());
    for (int team = 0; team < TEAMS && found->teams[team] && is_flag(entity_of(found, item)); team++) {
        const bw_reach_item *own = &found->teams[team]->items[index];
        json_object_set_new(object, team_names[team],
                            json_pack("{soso}", "seconds", json_seconds(own->node, own->seconds), "route",
                                      json_route(found->teams[team], own->node)));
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
    const bw_reach *all = found->all;
    json_t *items = json_array();
    for (uint32_t i = 0; i < all->item_count; i++)
        json_array_append_new(items, json_item(found, i));
    bw_print_json(json_pack("{sosososIsb}", "items", items, "traps", json_faults(all, all->traps, all->trap_count),
                            "escapes", json_faults(all, all->escapes, all->escape_count), "ticks",
                            (json_int_t)total_ticks(found), "partial", is_partial(found)));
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
    bw_reach_item *items = bw_duplicate(found->all->items, found->all->item_count, sizeof *items);
    bw_sort(items, found->all->item_count, sizeof *items, compare_times);
    for (uint32_t i = 0, shown = 0; i < found->all->item_count; i++) {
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
    puts("\nSeconds from each team's nearest spawn point\n    red   blue");
    for (uint32_t i = 0; i < found->all->item_count; i++) {
        if (!is_flag(entity_of(found, &found->all->items[i])))
            continue;
        bw_buffer times = {0};
        for (int team = 0; team < TEAMS; team++) {
            const bw_reach_item *item = &found->teams[team]->items[i];
            if (item->node == BW_NONE)
                bw_buffer_print(&times, " none  ");
            else
                bw_buffer_print(&times, "%5.1f  ", (double)item->seconds);
        }
        print_item(found, times.items, &found->all->items[i], "");
        free(times.items);
    }
}

static void print_missing(const report *found)
{
    static const char *const reasons[] = {"", ": the way leads through haste or flight",
                                          ": the way takes a teleporter with several destinations",
                                          ": a shot opens the way"};
    for (uint32_t i = 0, shown = 0; i < found->all->item_count; i++) {
        const bw_reach_item *item = &found->all->items[i];
        if (item->node != BW_NONE)
            continue;
        if (!shown++)
            puts("\nNo route found");
        print_item(found, "", item,
                   item->in_solid ? ": it is in a solid, so the game removes it" : reasons[item->needs]);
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
    const bw_reach *all = found->all;
    uint32_t reached = 0;
    for (uint32_t i = 0; i < all->item_count; i++)
        reached += all->items[i].node != BW_NONE;
    bw_print_line(stdout, "%s: routes to %u of %u item%s, %u trap%s, %u escape%s", found->level->name, reached,
                  all->item_count, bw_plural(all->item_count), all->trap_count, bw_plural(all->trap_count),
                  all->escape_count, bw_plural(all->escape_count));
    print_times(found, every_item);
    if (found->teams[0])
        print_teams(found);
    print_missing(found);
    print_faults("Traps: no way out was found, and nothing kills", "trap", all->traps, all->trap_count);
    print_faults("Escapes: the player leaves the level and falls for ever", "escape", all->escapes, all->escape_count);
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
    uint32_t node = node_named(found->all, name);
    if (node == BW_NONE) {
        bw_error error;
        bw_error_set(
            &error, BW_USAGE,
            "%s: no route to \"%s\"; --route takes an entity's number, trapN or escapeN, as `reach --all` lists them",
            found->level->name, name);
        return bw_report(&error);
    }
    char *script = script_to(found->all, node);
    fputs(script, stdout);
    free(script);
    return BW_EXIT_DONE;
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_reach_request request = {.quick = bw_args_has(args, "--quick"), .progress = show_progress, .context = "items"};
    double budget = (double)BW_LIMIT_REACH_TICKS / TICKS_IN_A_MILLION;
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

    report found = {level, bw_reach_search(level, &request), {NULL}};
    if (!route)
        search_for_teams(&found, request);
    bw_progress_clear();
    int code = route ? print_route(&found, route) : BW_EXIT_DONE;
    if (bw_args_has(args, "--json"))
        print_json(&found);
    else if (!route)
        print_table(&found, bw_args_has(args, "--all"));
    if (is_partial(&found))
        fprintf(stderr, "bspwalk: warning: the search stopped at its budget, so the answer is partial; see --budget\n");
    bw_reach_destroy(found.all);
    bw_reach_destroy(found.teams[0]);
    bw_reach_destroy(found.teams[1]);
    bw_level_close(level);
    return code;
}

static const bw_option options[] = {
    {"--all", NULL, "also list ammunition, health and armour shards"},
    {"--route", "NAME", "write just one route: to an entity's number, trapN or escapeN"},
    {"--quick", NULL, "one pass, with no harder search, traps or escapes"},
    {"--seed", "N", "for the random moves (default 0)"},
    {"--budget", "MILLIONS", "stop after so many ticks (default 40)"},
    {0},
};

const bw_verb bw_verb_reach = {
    .name = "reach",
    .operands = "MAP",
    .summary = "explore with real movement: routes to items, traps, ways out of the level",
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
