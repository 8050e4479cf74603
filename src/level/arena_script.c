// A script is blocks of keys and values, such as { map "q3dm1" longname "Arena Gate" type "ffa tourney" }.
#include "level/arena_script.h"

#include "base/lexer.h"
#include "base/limits.h"

void bw_arena_script_entry_free(bw_arena_script_entry *entry)
{
    free(entry->title);
    free(entry->author);
    free(entry->modes);
    *entry = (bw_arena_script_entry){0};
}

bool bw_read_arena_script(const bw_level *level, const bw_file *script, bw_arena_script_entry *entry)
{
    *entry = (bw_arena_script_entry){0};
    bw_bytes bytes;
    if (!script || !bw_files_read(level->files, script, BW_LIMIT_SETTINGS_BYTES, &bytes, NULL))
        return false;
    bw_decode_text(&bytes);
    bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(bytes), (bw_syntax){.punctuation = "{}", .slash_comments = true});
    bool found = false;
    for (bw_token key, value; bw_lex(&lexer, &key);) {
        if (bw_token_is(key, "{") || bw_token_is(key, "}")) {
            if (found)
                break;
            bw_arena_script_entry_free(entry);
            entry->line = key.line;
        } else if (bw_lex_on_line(&lexer, &value)) {
            found |= bw_text_is(key.text, "map") && bw_text_is(value.text, level->name);
            char **field = bw_text_is(key.text, "longname") ? &entry->title
                           : bw_text_is(key.text, "author") ? &entry->author
                           : bw_text_is(key.text, "type")   ? &entry->modes
                                                            : NULL;
            if (field && !*field)
                *field = bw_text_copy(value.text);
        }
    }
    free(bytes.data);
    if (!found)
        bw_arena_script_entry_free(entry);
    return found;
}
