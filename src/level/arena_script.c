// A script is blocks of keys and values, such as { map "q3dm1" longname "Arena Gate" type "ffa tourney" }.
#include "level/arena_script.h"

#include "base/arena.h"
#include "base/lexer.h"
#include "base/limits.h"
#include "base/string_map.h"
#include "files/index.h"

#define SYNTAX ((bw_syntax){.punctuation = "{}", .slash_comments = true})

/// The scripts of one mount, by the maps that they name.
typedef struct {
    BW_ARRAY(bw_file_list) scripts;
    bw_string_map by_map;
    bw_arena names;
} arena_index;

static bool find_entry(bw_bytes script, const char *map, bw_arena_script_entry *entry)
{
    bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(script), SYNTAX);
    bool names_map = false;
    *entry = (bw_arena_script_entry){0};
    for (bw_token key, value; bw_lex(&lexer, &key);) {
        if (bw_token_is(key, "}") && entry->block.start && names_map) {
            entry->block.length = (size_t)(lexer.at - entry->block.start);
            entry->script = script;
            return true;
        }
        if (bw_token_is(key, "{") || bw_token_is(key, "}")) {
            *entry = (bw_arena_script_entry){{bw_token_is(key, "{") ? key.text.start : NULL, 0}, .line = key.line};
            entry->title = entry->author = entry->modes = bw_text_of("");
            names_map = false;
        } else if (bw_lex_on_line(&lexer, &value)) {
            names_map |= bw_text_is(key.text, "map") && bw_text_is(value.text, map);
            if (bw_text_is(key.text, "longname"))
                entry->title = value.text;
            else if (bw_text_is(key.text, "author"))
                entry->author = value.text;
            else if (bw_text_is(key.text, "type"))
                entry->modes = value.text;
        }
    }
    return false;
}

bool bw_read_arena_script(bw_files *files, const bw_file *script, const char *map, bw_arena_script_entry *entry)
{
    bw_bytes bytes;
    if (!script || !bw_files_read(files, script, BW_LIMIT_SETTINGS_BYTES, &bytes, NULL))
        return false;
    bw_decode_text(&bytes);
    if (find_entry(bytes, map, entry))
        return true;
    free(bytes.data);
    return false;
}

static void add_naming(arena_index *index, const bw_file *script, bw_text map)
{
    uint32_t number = bw_string_map_find(&index->by_map, map);
    if (number == BW_NONE) {
        number = index->scripts.count;
        *bw_string_map_slot(&index->by_map, bw_text_of(bw_arena_text(&index->names, map))) = number;
        BW_PUSH(index->scripts, (bw_file_list){0});
    }
    bw_file_list *list = &index->scripts.items[number];
    if (!list->count || list->items[list->count - 1] != script)
        BW_PUSH(*list, script);
}

static void *create_index(bw_files *files, bw_file_list list, void *context)
{
    (void)context;
    arena_index *index = BW_NEW(arena_index, 1);
    for (uint32_t i = 0; i < list.count; i++) {
        bw_bytes bytes;
        if (!bw_files_read(files, list.items[i], BW_LIMIT_SETTINGS_BYTES, &bytes, NULL))
            continue;
        bw_decode_text(&bytes);
        bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(bytes), SYNTAX);
        for (bw_token key, value; index->by_map.count < BW_LIMIT_ARENA_MAPS && bw_lex(&lexer, &key);)
            if (bw_text_is(key.text, "map") && bw_lex_on_line(&lexer, &value))
                add_naming(index, list.items[i], value.text);
        free(bytes.data);
    }
    return index;
}

static void destroy_index(void *created)
{
    arena_index *index = created;
    for (uint32_t i = 0; i < index->scripts.count; i++)
        free(index->scripts.items[i].items);
    free(index->scripts.items);
    bw_string_map_free(&index->by_map);
    bw_arena_free(&index->names);
    free(index);
}

bw_file_list bw_arena_scripts_naming(bw_files *files, const char *map)
{
    static const bw_index_kind kind = {".arena", create_index, destroy_index};
    bw_file_list found = {0};
    for (uint32_t i = 0; i < bw_files_mount_count(files); i++) {
        const arena_index *index = bw_files_index(files, i, &kind, "scripts", NULL);
        uint32_t number = bw_string_map_find(&index->by_map, bw_text_of(map));
        bw_file_list list = number == BW_NONE ? (bw_file_list){0} : index->scripts.items[number];
        for (uint32_t k = 0; k < list.count; k++)
            if (!bw_file_is_hidden(files, list.items[k]))
                BW_PUSH(found, list.items[k]);
    }
    return found;
}
