// The map's entry in a .arena script, which puts it in the game's menus: { map "castle" longname "..." type "ffa" }.
#include "level/arena_script.h"
#include "pack/collector.h"

enum { LONGEST_TITLE = 63 };

// Adds the map's block to `entry`, if the script has one.
static bool read_entry(bw_files *files, const bw_file *script, const char *map, bw_buffer *entry)
{
    bw_arena_script_entry found;
    if (!bw_read_arena_script(files, script, map, &found))
        return false;
    bw_buffer_add(entry, found.block.start, found.block.length);
    bw_buffer_print(entry, "\n");
    free(found.script.data);
    return true;
}

// Returns the script that has the entry, or NULL.
static const bw_file *find_entry(bw_collector *collector, bw_files *files, bw_buffer *entry)
{
    const char *own = bw_release_format(collector->release, "scripts/%s.arena", collector->bare_name);
    const char *map = collector->level->name;
    const bw_file *found = bw_files_find(files, own);
    if (read_entry(files, found, map, entry))
        return found;
    bw_file_list list = bw_arena_scripts_naming(files, map);
    BW_PUSH(list, bw_files_find(files, "scripts/arenas.txt"));
    found = NULL;
    for (uint32_t i = 0; i < list.count && !found && !bw_collector_stopped(collector); i++)
        found = read_entry(files, list.items[i], map, entry) ? list.items[i] : NULL;
    free(list.items);
    return found;
}

// The game has no escapes, and refuses a backslash or a semicolon in a value.
static void add_pair(bw_buffer *entry, const char *key, const char *value, size_t longest)
{
    bw_buffer_print(entry, "%s \"", key);
    for (bw_text rest = bw_text_of(value); rest.length;) {
        const char *at = rest.start;
        bw_next_character(&rest);
        if ((size_t)(rest.start - value) > longest)
            break;
        bool is_refused = strchr("\"\\;", *at) || (uint8_t)*at < ' ';
        bw_buffer_add(entry, is_refused ? " " : at, (size_t)(rest.start - at));
        if (at[0] == '\\' && at[1] == 'n')
            bw_next_character(&rest);
    }
    bw_buffer_print(entry, "\"\n");
}

static void generate_entry(const bw_level *level, bw_buffer *entry)
{
    const bw_game_rules *rules = level->bsp.profile->rules ? level->bsp.profile->rules : &bw_quake_rules;
    bw_buffer types = {0};
    for (const bw_game_mode *mode = rules->modes; mode->name; mode++)
        if (!mode->single && !bw_class_lacking(&level->entities, mode))
            bw_buffer_print(&types, "%s%s", types.count ? " " : "", mode->name);
    const char *title = bw_entity_value(bw_worldspawn(&level->entities), "message");
    bw_buffer_print(entry, "{\n");
    add_pair(entry, "map", level->name, SIZE_MAX);
    add_pair(entry, "longname", title && *title ? title : level->name, LONGEST_TITLE);
    add_pair(entry, "type", types.count ? types.items : "ffa", SIZE_MAX);
    bw_buffer_print(entry, "}\n");
    free(types.items);
}

void bw_collect_arena_entry(bw_collector *collector)
{
    bw_release *release = collector->release;
    const bw_level *level = collector->level;
    uint32_t dialects = level->bsp.profile->dialects;
    if (dialects & BW_DIALECT_DAEMON)
        bw_collect_file(
            collector, bw_files_find(level->files, bw_release_format(release, "%s.arena", bw_levelshot_name(release))));
    if (dialects & (BW_DIALECT_DARKPLACES | BW_DIALECT_QFUSION | BW_DIALECT_DAEMON))
        return;
    bw_buffer entry = {0};
    const bw_file *script = find_entry(collector, release->base_game, &entry);
    if (script) {
        bw_collect_stock(collector, script);
    } else {
        script = find_entry(collector, level->files, &entry);
        if (!script)
            generate_entry(level, &entry);
        bw_collect_script(collector, "scripts", "arena", script ? bw_release_describe(release, script) : BW_GENERATED,
                          (bw_text){entry.items, entry.count});
    }
    free(entry.items);
}
