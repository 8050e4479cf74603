#include "app/recent_maps.h"

#include "app/config_file.h"
#include "base/lexer.h"

enum { MAX_RECENT_MAPS = 40 };

static const char file_name[] = "recent.txt", hex_digits[] = "0123456789ABCDEF";
static const char template_text[] = "# The maps that were last opened, the latest first. %20 is a space, as in a URL.\n"
                                    "version = 1\n";

static void add_escaped(bw_buffer *line, const char *map)
{
    if (line->count)
        bw_buffer_add(line, " ", 1);
    for (; *map; map++) {
        if ((uint8_t)*map <= ' ' || (uint8_t)*map > '~' || strchr("%#=\"", *map))
            bw_buffer_print(line, "%%%02X", (unsigned)(uint8_t)*map);
        else
            bw_buffer_add(line, map, 1);
    }
}

static char *unescaped(bw_text word)
{
    char *map = bw_text_copy(word), *out = map;
    for (const char *at = map; *at; at++) {
        if (*at == '%' && strspn(at + 1, hex_digits) >= 2) {
            *out++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return map;
}

static bool read_entry(void *context, bw_config_entry entry, bw_error *error)
{
    bw_strings *maps = context;
    if (!bw_text_is(entry.name, "maps"))
        return bw_fail(error, BW_CORRUPT, "expected maps = LIST");
    bw_strings_free(maps);
    *maps = (bw_strings){0};
    bw_lexer lexer = bw_lexer_start(entry.value, (bw_syntax){0});
    for (bw_token token; maps->count < MAX_RECENT_MAPS && bw_lex(&lexer, &token);)
        BW_PUSH(*maps, unescaped(token.text));
    return true;
}

bw_strings bw_recent_maps_read(bw_notes *notes)
{
    bw_strings maps = {0};
    char *path = bw_config_path(file_name);
    bw_config_read(path, read_entry, &maps, notes);
    free(path);
    return maps;
}

bool bw_recent_maps_add(const char *map, bw_error *error)
{
    bw_strings maps = bw_recent_maps_read(NULL);
    bw_buffer line = {0};
    add_escaped(&line, map);
    for (uint32_t i = 0, kept = 1; i < maps.count && kept < MAX_RECENT_MAPS; i++) {
        if (strcmp(maps.items[i], map) != 0) {
            add_escaped(&line, maps.items[i]);
            kept++;
        }
    }
    char *path = bw_config_path(file_name);
    bool done = (maps.count && strcmp(maps.items[0], map) == 0) ||
                bw_config_write(path, template_text, "maps", line.items, error);
    free(path);
    free(line.items);
    bw_strings_free(&maps);
    return done;
}
