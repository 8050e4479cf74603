// A script is blocks of keys and values, such as { map "q3dm1" longname "Arena Gate" type "ffa tourney" }.
#include "level/arena_script.h"

#include "base/lexer.h"
#include "base/limits.h"

static bool find_entry(bw_bytes script, const char *map, bw_arena_script_entry *entry)
{
    bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(script), (bw_syntax){.punctuation = "{}", .slash_comments = true});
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
