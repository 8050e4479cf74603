// A map's title, author and modes. Each comes from the first of these that has it: an arena script, a .mapinfo file,
// and the map's entities.
#include "base/lexer.h"
#include "base/limits.h"
#include "browse/details.h"
#include "level/arena_script.h"

enum { MAX_ARENA_SCRIPTS = 256 };

// Fills a field that is still empty. Drops colour codes such as ^1, and turns line breaks into spaces.
static void offer(char *field, size_t size, bw_text text)
{
    if (*field)
        return;
    char plain[256];
    size_t length = 0;
    for (size_t i = 0; i < text.length && length < sizeof plain; i++) {
        const char *at = text.start + i;
        bool has_next = i + 1 < text.length, is_break = has_next && at[0] == '\\' && at[1] == 'n';
        if (has_next && at[0] == '^' && at[1] >= '0' && at[1] <= '9')
            i++;
        else if (is_break || (uint8_t)*at < ' ')
            plain[length++] = ' ', i += is_break;
        else
            plain[length++] = *at;
    }
    if (length)
        bw_printable(field, size, bw_text_trimmed((bw_text){plain, length}));
}

static bool read_text(bw_files *files, const bw_file *file, bw_bytes *bytes)
{
    if (!file || !bw_files_read(files, file, BW_LIMIT_SETTINGS_BYTES, bytes, NULL))
        return false;
    bw_decode_text(bytes);
    return true;
}

static void read_arenas(const bw_level *level, const bw_file *file, bw_map_details *details)
{
    bw_arena_script_entry entry;
    if (!bw_read_arena_script(level->files, file, level->name, &entry))
        return;
    offer(details->title, sizeof details->title, entry.title);
    offer(details->author, sizeof details->author, entry.author);
    offer(details->modes, sizeof details->modes, entry.modes);
    free(entry.script.data);
}

static const bw_file *find_named(const bw_level *level, const char *folder, const char *extension)
{
    char *name = bw_format("%s/%s.%s", folder, level->name, extension);
    const bw_file *file = bw_files_find(level->files, name);
    free(name);
    return file;
}

static void read_all_arenas(const bw_level *level, const char *pack, bw_map_details *details)
{
    read_arenas(level, find_named(level, "scripts", "arena"), details);
    bw_file_list list = bw_files_list(level->files, "scripts", ".arena");
    for (uint32_t i = 0; pack && !*details->modes && i < BW_MIN(list.count, MAX_ARENA_SCRIPTS); i++)
        if (strcmp(list.items[i]->pack, pack) == 0)
            read_arenas(level, list.items[i], details);
    free(list.items);
    read_arenas(level, bw_files_find(level->files, "scripts/arenas.txt"), details);
}

// DarkPlaces games: a key and its value on each line, and a line for each mode.
static void read_mapinfo(const bw_level *level, bw_map_details *details)
{
    bw_bytes bytes;
    if (!read_text(level->files, find_named(level, "maps", "mapinfo"), &bytes))
        return;
    bw_buffer modes = {0};
    bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(bytes), (bw_syntax){.slash_comments = true});
    for (bw_token key, first, last; bw_lex(&lexer, &key);) {
        if (!bw_lex_on_line(&lexer, &first))
            continue;
        bw_text value = first.text;
        while (bw_lex_on_line(&lexer, &last))
            value.length = (size_t)(last.text.start - value.start) + last.text.length;
        if (bw_token_is(key, "title"))
            offer(details->title, sizeof details->title, value);
        else if (bw_token_is(key, "author"))
            offer(details->author, sizeof details->author, value);
        else if (bw_token_is(key, "gametype") || bw_token_is(key, "type"))
            bw_buffer_print(&modes, "%.*s ", BW_TEXT_ARGS(first.text));
    }
    offer(details->modes, sizeof details->modes, (bw_text){modes.items, modes.count});
    free(modes.items);
    free(bytes.data);
}

static void read_entities(const bw_entities *entities, bw_map_details *details)
{
    static const struct {
        const char *class_name, *mode;
    } signs[] = {{"info_player_deathmatch", "ffa"}, {"team_CTF_redflag", "ctf"}, {"team_CTF_neutralflag", "oneflag"},
                 {"team_redobelisk", "overload"},   {"domination_point", "dom"}, {"target_startTimer", "race"}};
    const char *title = bw_entity_value(bw_worldspawn(entities), "message");
    const char *author = bw_entity_value(bw_worldspawn(entities), "author");
    offer(details->title, sizeof details->title, bw_text_of(title ? title : ""));
    offer(details->author, sizeof details->author, bw_text_of(author ? author : ""));
    // Quake III has no key for the author, so mappers write "TITLE by AUTHOR".
    const char *credit = title ? strstr(title, " by ") : NULL;
    if (credit)
        offer(details->author, sizeof details->author, bw_text_of(credit + strlen(" by ")));
    bw_buffer modes = {0};
    for (size_t i = 0; i < BW_COUNT(signs); i++)
        if (bw_entities_find(entities, 0, "classname", signs[i].class_name) != BW_NONE)
            bw_buffer_print(&modes, "%s ", signs[i].mode);
    offer(details->modes, sizeof details->modes, (bw_text){modes.items, modes.count});
    free(modes.items);
}

void bw_describe_level(const bw_level *level, const char *pack, bw_map_details *details)
{
    read_all_arenas(level, pack, details);
    read_mapinfo(level, details);
    read_entities(&level->entities, details);
}
