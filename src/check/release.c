// The files that go with a map: its levelshot, its bot file and its entry in an arena script.
#include "base/lexer.h"
#include "base/limits.h"
#include "base/little_endian.h"
#include "base/os.h"
#include "check/checksum.h"
#include "check/run.h"
#include "image/image.h"
#include "level/arena_script.h"

enum { AAS_HEADER_BYTES = 124, AAS_PLAIN = 4, AAS_SCRAMBLED = 5, AAS_SCRAMBLE_STEP = 119 };

static void check_levelshot(bw_check_run *run, const bw_game_rules *rules)
{
    const char *name = bw_run_format(run, "%s/%s", rules->levelshots, run->level->name);
    const bw_file *file = bw_image_find(run->level->files, name);
    if (file)
        bw_check_shipped_image(run, file, "the game's menus", (bw_site){0});
    else
        bw_report_fault(run, (bw_fault){BW_NOTE, "missing-levelshot", .subject = name},
                        "%s.jpg is missing, so menus show no picture; bspwalk pack makes one", name);
}

// The level does not keep its file's bytes.
static bool map_checksum(const bw_check_run *run, uint32_t *checksum)
{
    bw_bytes bytes;
    if (run->map_file ? !bw_files_read(run->level->files, run->map_file, BW_LIMIT_FILE_BYTES, &bytes, NULL)
                      : strcmp(run->level->path, run->level->source) != 0 ||
                            !bw_os_read(run->level->path, BW_LIMIT_FILE_BYTES, &bytes, NULL))
        return false;
    *checksum = bw_block_checksum(bytes);
    free(bytes.data);
    return true;
}

// The header is "EAAS", a version, and then the checksum.
static void check_aas(bw_check_run *run, const bw_file *file)
{
    bw_bytes bytes = {0};
    uint32_t version = 0, checksum = 0;
    if (bw_files_read(run->level->files, file, BW_LIMIT_FILE_BYTES, &bytes, NULL) && bytes.size >= AAS_HEADER_BYTES &&
        memcmp(bytes.data, "EAAS", 4) == 0)
        version = bw_read_32(bytes.data + 4);
    for (uint32_t i = 0; i < 4 && version == AAS_SCRAMBLED; i++)
        bytes.data[8 + i] ^= (uint8_t)(AAS_SCRAMBLE_STEP * i);
    if (version != AAS_PLAIN && version != AAS_SCRAMBLED)
        bw_report_fault(run, (bw_fault){BW_ERROR, "bad-bot-file", .subject = file->name},
                        "%s is not a bot file that the game reads; make it again with bspc",
                        bw_run_file_name(run, file));
    else if (map_checksum(run, &checksum) && checksum != bw_read_32(bytes.data + 8))
        bw_report_fault(run, (bw_fault){BW_ERROR, "stale-bot-file", .subject = file->name},
                        "%s was made for another build of the map, so bots cannot play; run bspc after the last "
                        "compile",
                        bw_run_file_name(run, file));
    free(bytes.data);
}

static void check_bot_file(bw_check_run *run, const bw_game_rules *rules)
{
    const bw_level *level = run->level;
    const char *name = bw_run_format(run, "maps/%s.%s", level->name, rules->bot_extension);
    // A map that is in no maps folder has its bot file beside it.
    const bw_file *file = run->map_file ? NULL : bw_files_find(level->files, name + strlen("maps/"));
    file = file ? file : bw_files_find(level->files, name);
    if (!file) {
        bw_report_fault(run, (bw_fault){BW_NOTE, "missing-bot-file", .subject = name},
                        "%s is missing, so bots cannot play the map; make it with %s", name,
                        bw_run_profile(run)->stock ? "bspc" : "the game's editor");
        return;
    }
    bw_check_shipped(run, file, "bots", (bw_site){0});
    // A source has no checksum until it is compiled to a file.
    if (bw_run_profile(run)->stock && !level->sources.entities.count)
        check_aas(run, file);
}

static bool has_word(bw_text words, const char *word)
{
    bw_lexer lexer = bw_lexer_start(words, (bw_syntax){.punctuation = ","});
    for (bw_token token; bw_lex(&lexer, &token);)
        if (bw_token_is(token, word))
            return true;
    return false;
}

static void check_modes(bw_check_run *run, const bw_file *script, const bw_arena_script_entry *entry)
{
    for (const bw_game_mode *mode = run->modes; mode->name; mode++) {
        const char *lacking = has_word(entry->modes, mode->name) ? bw_class_lacking(&run->level->entities, mode) : NULL;
        if (lacking)
            bw_report_fault(run, (bw_fault){BW_WARNING, "unplayable-mode", .subject = mode->name},
                            "%s:%u: offers the map for %s, but it has no %s in that mode; add what it lacks, or take "
                            "the mode out of `type`",
                            bw_run_file_name(run, script), entry->line, mode->name, lacking);
    }
}

static bool check_arena_script(bw_check_run *run, const bw_file *script)
{
    bw_arena_script_entry entry;
    if (!bw_read_arena_script(run->level->files, script, run->level->name, &entry))
        return false;
    bw_check_shipped(run, script, "the game's menus", (bw_site){0});
    bw_check_encoding(run, script);
    check_modes(run, script, &entry);
    free(entry.script.data);
    return true;
}

static void check_arena(bw_check_run *run)
{
    bw_files *files = run->level->files;
    const char *name = bw_run_format(run, "scripts/%s.arena", run->level->name);
    if (check_arena_script(run, bw_files_find(files, name)) ||
        check_arena_script(run, bw_files_find(files, "scripts/arenas.txt")))
        return;
    bw_file_list scripts = bw_arena_scripts_naming(files, run->level->name);
    bool found = false;
    for (uint32_t i = 0; i < scripts.count && !found && !bw_cancelled(run->level->cancel); i++)
        if (scripts.items[i]->loose || !bw_is_outside(run, scripts.items[i]))
            found = check_arena_script(run, scripts.items[i]);
    free(scripts.items);
    if (!found)
        bw_report_fault(run, (bw_fault){BW_NOTE, "missing-arena", .subject = name},
                        "no arena script names the map, so menus do not list it; write %s", name);
}

void bw_check_release(bw_check_run *run)
{
    const bw_game_rules *rules = bw_run_profile(run)->rules;
    if (!rules || strcmp(run->level->path, BW_BUILTIN) == 0)
        return;
    check_levelshot(run, rules);
    check_bot_file(run, rules);
    if (rules->arena_scripts)
        check_arena(run);
}
