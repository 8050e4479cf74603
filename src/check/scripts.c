// Faults in the shaders that a level uses.
#include "check/sight.h"
#include "material/parser.h"

enum { STOCK_FRAMES = 8, DEFINITIONS_COMPARED = 16 };

static const char *script_line(bw_check_run *run, const bw_definition *definition, uint32_t line)
{
    return bw_run_format(run, "%s:%u", bw_run_file_name(run, definition->script), line);
}

// What to add to the message, which may end with a question.
static const char *users_of(bw_check_run *run, const bw_material_use *use, const char *message)
{
    const char *start = bw_text_ends(bw_text_of(message), "?") ? " It" : "; it";
    if (use->site.entity)
        return bw_run_format(run, "%s is on the model of %s", start, bw_run_entity_name(run, use->site.entity));
    return use->face_count
               ? bw_run_format(run, "%s is on %u face%s", start, use->face_count, bw_plural(use->face_count))
               : "";
}

static void report_parser_notes(bw_check_run *run, const bw_material_use *use)
{
    const bw_file *script = use->material->definition_count ? use->material->definitions->script : NULL;
    for (uint32_t i = 0; i < use->material->note_count; i++) {
        const bw_note *note = &use->material->notes[i];
        // One missing file is one finding, however many shaders name it.
        bool is_missing = bw_text_starts(bw_text_of(note->code), "missing-");
        bw_fault fault = {note->severity,
                          note->code,
                          note->subject,
                          use->site,
                          is_missing ? NULL : note->message,
                          bw_is_stock_file(run, script)};
        const char *message = bw_run_shorten(run, note->message, script);
        bool unseen =
            fault.severity == BW_ERROR && use->face_count && !use->on_model && !bw_material_is_seen(run, use->material);
        fault.severity = unseen ? BW_NOTE : fault.severity;
        bw_report_fault(run, fault, "%s%s%s", message, is_missing ? users_of(run, use, message) : "",
                        unseen ? ", which no player can see" : "");
        if (bw_text_ends(bw_text_of(message), BW_STOPS_QUAKE_3) && !fault.minor)
            bw_report_refusal(run, use->material->name, use->site,
                              bw_run_format(run, "a stage of %s has over %d tcMods; remove some", use->material->name,
                                            BW_MAX_TCMODS));
    }
}

// Takes the words up to the line's end or a brace, and counts them.
static uint32_t skip_line(bw_lexer *lexer)
{
    uint32_t count = 0;
    bw_token word;
    for (bw_lexer ahead = *lexer; bw_lex_on_line(&ahead, &word) && !bw_brace(word); count++)
        *lexer = ahead;
    return count;
}

// Whether the script is the designer's to change: it is loose, or in the map's archive.
static bool is_the_maps_own(const bw_level *level, const bw_file *script)
{
    return script->loose || strcmp(script->pack, level->path) == 0;
}

static void check_duplicates(bw_check_run *run, const bw_material_use *use)
{
    const bw_material *material = use->material;
    const bw_definition *winner = material->definitions;
    for (const bw_definition *loser = winner + 1;
         loser < winner + BW_MIN(material->definition_count, DEFINITIONS_COMPARED); loser++) {
        if (bw_same_definition(winner->text, loser->text))
            continue;
        bw_severity severity = is_the_maps_own(run->level, loser->script) ? BW_WARNING : BW_NOTE;
        bool minor = bw_is_stock_file(run, loser->script) && bw_is_stock_file(run, winner->script);
        bw_report_fault(run, (bw_fault){severity, "duplicate-shader", material->name, use->site, "", minor},
                        "%s: %s is defined differently at %s, which wins", script_line(run, loser, loser->line),
                        material->name, script_line(run, winner, winner->line));
    }
}

// The parser accepts other engines' keywords in silence. Quake III skips only these, and only outside a stage.
static bool stock_rejects(bw_text keyword, bool in_stage)
{
    static const char *const read_here[] = {"implicitMap",  "implicitMask", "implicitBlend",
                                            "animClampMap", "clampAnimMap", "diffuseMap"};
    for (size_t i = 0; i < BW_COUNT(read_here); i++)
        if (bw_text_is(keyword, read_here[i]))
            return true;
    bool skipped = bw_text_starts(keyword, "qer") || bw_text_starts(keyword, "q3map") || bw_text_is(keyword, "light") ||
                   bw_text_is(keyword, "entityMergable");
    return bw_is_foreign_keyword(keyword) && (in_stage || !skipped);
}

static void check_stock_keywords(bw_check_run *run, const bw_material_use *use)
{
    const bw_definition *definition = use->material->definitions;
    const char *name = use->material->name;
    bw_lexer lexer = bw_lexer_start(definition->text, BW_SCRIPT_SYNTAX);
    lexer.line = definition->text_line;
    bw_fault fault = {bw_stock_severity(run), "stock-shader", name, use->site,
                      .minor = bw_is_stock_file(run, definition->script)};
    int64_t depth = 0;
    for (bw_token word; bw_lex(&lexer, &word);) {
        if (bw_brace(word)) {
            depth += bw_brace(word) == '{' ? 1 : -1;
            continue;
        }
        uint32_t arguments = skip_line(&lexer);
        if (stock_rejects(word.text, depth > 1)) {
            bw_report_fault(run, fault, "%s: %s: Quake III does not take \"%.*s\" here, and would reject the shader",
                            script_line(run, definition, word.line), name, BW_TEXT_ARGS(word.text));
            return;
        }
        if (bw_token_is(word, "animMap") && arguments > 1 + STOCK_FRAMES) {
            // A set of lights tends to repeat one animation many times.
            fault.subject = "animMap";
            bw_report_fault(run, fault, "%s: %s: Quake III would show only %d of the %u frames",
                            script_line(run, definition, word.line), name, STOCK_FRAMES, arguments - 1);
            return;
        }
    }
}

// Quake III splits a script at spaces only, so `{map` or `(1` is one word to it. A name precedes the definition's text.
static bool lacks_space(bw_token word, const char *end)
{
    const char *first = word.text.start, *after = first + word.text.length;
    if (bw_brace(word))
        return (first[-1] > ' ' && first[-1] != '"') || (after<end && * after> ' ');
    return !word.quoted && word.text.length > 1 &&
           (*first == '(' || (after[-1] == ')' && !bw_path_folder(word.text).length));
}

static void check_stock_spacing(bw_check_run *run, const bw_material_use *use)
{
    const bw_definition *definition = use->material->definitions;
    bw_lexer lexer = bw_lexer_start(definition->text, BW_SCRIPT_SYNTAX);
    lexer.line = definition->text_line;
    for (bw_token word; bw_lex(&lexer, &word);) {
        if (bw_text_starts(word.text, "qer") || bw_text_starts(word.text, "q3map")) {
            skip_line(&lexer);
        } else if (lacks_space(word, lexer.end)) {
            bw_fault fault = {bw_stock_severity(run), "stock-shader", use->material->name, use->site,
                              .minor = bw_is_stock_file(run, definition->script)};
            bw_report_fault(run, fault,
                            "%s: %s: a brace or a parenthesis touches a word, so Quake III would misread the "
                            "script; put a space between them",
                            script_line(run, definition, word.line), use->material->name);
            return;
        }
    }
}

void bw_check_encoding(bw_check_run *run, const bw_file *script)
{
    bw_bytes bytes;
    if (bw_is_stock_file(run, script) || !bw_files_read(run->level->files, script, BW_LIMIT_SCRIPT_BYTES, &bytes, NULL))
        return;
    // UTF-16's byte-order mark starts with a byte that UTF-8 never has.
    if (bytes.size && bytes.data[0] >= 0xfe)
        bw_report_fault(run, (bw_fault){BW_WARNING, "broken-script", .subject = script->name},
                        "%s is saved as UTF-16, which the game cannot read; save it as UTF-8",
                        bw_run_file_name(run, script));
    free(bytes.data);
}

void bw_check_scripts(bw_check_run *run)
{
    bw_string_map scripts = {0};
    for (uint32_t i = 0; i < run->checker->materials.count; i++) {
        const bw_material_use *use = &run->checker->materials.items[i];
        report_parser_notes(run, use);
        if (!use->material->definition_count)
            continue;
        const bw_file *script = use->material->definitions->script;
        uint32_t *first_use = bw_string_map_slot(&scripts, bw_text_of(script->name));
        if (*first_use == BW_NONE) {
            *first_use = i;
            bw_check_encoding(run, script);
        }
        check_duplicates(run, use);
        if (!bw_shipped_definition(run, use->material))
            bw_report_outside(run, script, use->material->name, use->site);
        // What Quake III would make of a script is nothing to a game with a dialect of its own.
        if (!run->level->bsp.profile->dialects) {
            check_stock_keywords(run, use);
            check_stock_spacing(run, use);
        }
    }
    bw_string_map_free(&scripts);
}
