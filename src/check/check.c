// Runs each check, and merges and sorts what they find.
#include "base/limits.h"
#include "check/run.h"

const char *bw_severity_name(bw_severity severity)
{
    static const char *const names[] = {[BW_NOTE] = "note", [BW_WARNING] = "warning", [BW_ERROR] = "error"};
    return names[severity];
}

bw_checker *bw_checker_create(bw_level *level)
{
    bw_checker *checker = BW_NEW(bw_checker, 1);
    checker->level = level;
    checker->max_image_bytes = BW_LIMIT_TEXTURE_BYTES;
    bw_gather_uses(checker, level->materials);
    return checker;
}

void bw_checker_destroy(bw_checker *checker)
{
    if (!checker)
        return;
    free(checker->materials.items);
    free(checker->models.items);
    bw_arena_free(&checker->arena);
    free(checker);
}

void bw_checker_set_image_cache(bw_checker *checker, bw_image_check_cache *image_cache)
{
    checker->image_cache = image_cache;
}

// Frees `text`.
static const char *move_to_arena(bw_arena *arena, char *text)
{
    const char *copy = bw_arena_text(arena, bw_text_of(text));
    free(text);
    return copy;
}

const char *bw_run_format(bw_check_run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = bw_format_list(format, arguments);
    va_end(arguments);
    return move_to_arena(&run->scratch, text);
}

const char *bw_run_file_name(bw_check_run *run, const bw_file *file)
{
    return move_to_arena(&run->scratch, bw_file_describe(file));
}

const char *bw_run_entity_name(bw_check_run *run, const bw_entity *entity)
{
    if (bw_is_world(entity))
        return "worldspawn";
    bw_vec3 at = bw_entity_centre(&run->level->bsp, entity);
    return bw_run_format(run, "%.200s (entity %td, at %ld %ld %ld)", entity->class_name,
                         entity - run->level->entities.items, lroundf(at.x), lroundf(at.y), lroundf(at.z));
}

bw_finding *bw_report_fault(bw_check_run *run, bw_fault fault, const char *format, ...)
{
    const char *key = bw_run_format(run, "%s\n%s\n%s", fault.code, fault.subject, fault.detail ? fault.detail : "");
    uint32_t *index = bw_string_map_slot(&run->by_key, bw_text_of(key));
    if (*index == BW_NONE) {
        *index = run->entries.count;
        BW_PUSH(run->entries, (bw_finding_entry){{.code = fault.code, .subject = fault.subject}, .order = *index});
    } else if (!fault.detail) {
        run->entries.items[*index].repeats++;
    }
    bw_finding_entry *entry = &run->entries.items[*index];
    bw_finding *finding = &entry->finding;
    // Of merged faults, the most severe gives the message and the view.
    if (!finding->message || fault.severity > finding->severity) {
        va_list arguments;
        va_start(arguments, format);
        finding->message = move_to_arena(&run->scratch, bw_format_list(format, arguments));
        va_end(arguments);
        finding->severity = fault.severity;
        bool may_search = run->view_searches++ < BW_LIMIT_FINDING_VIEWS;
        entry->view_result = may_search ? bw_view_of_site(run, fault.site, &finding->view) : BW_VIEW_NONE;
        finding->has_view = entry->view_result != BW_VIEW_NONE;
    }
    return finding;
}

// Notes about materials are left out. The compiler gives them even for materials that end up on no face, and
// scripts.c reports the rest with a view.
static bool is_about_the_map(bw_note note)
{
    static const char *const others[] = {"game-chosen", "many-models", "missing-image", "missing-sky-box",
                                         "unsupported-video"};
    for (size_t i = 0; i < BW_COUNT(others); i++)
        if (strcmp(note.code, others[i]) == 0)
            return false;
    return strcmp(note.code, "broken-script") != 0 || bw_text_ends(bw_text_of(note.subject), ".shader");
}

// The compiler's warnings, and archives and scripts that cannot be read.
static void report_load_notes(bw_check_run *run)
{
    const bw_level *level = run->level;
    for (uint32_t i = 0; i < level->loading_note_count; i++) {
        bw_note note = bw_notes_get(level->notes, i);
        if (!is_about_the_map(note))
            continue;
        bw_fault fault = {note.severity, note.code, note.subject, .detail = note.message};
        bw_finding *finding = bw_report_fault(run, fault, "%s", note.message);
        if (strcmp(note.code, "leak") == 0 && level->leak.count) {
            finding->view = bw_view_of_leak(level);
            finding->has_view = true;
        }
    }
}

static int compare_entries(const void *first, const void *second)
{
    const bw_finding_entry *a = first, *b = second;
    if (a->finding.severity != b->finding.severity)
        return a->finding.severity > b->finding.severity ? -1 : 1;
    int order = strcmp(a->finding.code, b->finding.code);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bw_findings sorted_findings(bw_check_run *run)
{
    bw_sort(run->entries.items, run->entries.count, sizeof(bw_finding_entry), compare_entries);
    bw_findings findings = {.count = run->entries.count};
    findings.items = bw_arena_alloc(&findings.arena, findings.count, sizeof *findings.items);
    for (uint32_t i = 0; i < findings.count; i++) {
        const bw_finding_entry *entry = &run->entries.items[i];
        bw_finding finding = entry->finding;
        if (entry->view_result == BW_VIEW_COVERED)
            finding.message = bw_run_format(run, "%s; a brush covers the face", finding.message);
        if (entry->repeats)
            finding.message = bw_run_format(run, "%s (and %u more like it)", finding.message, entry->repeats);
        finding.subject = move_to_arena(&findings.arena, bw_printable_copy(bw_text_of(finding.subject)));
        finding.message = move_to_arena(&findings.arena, bw_printable_copy(bw_text_of(finding.message)));
        findings.items[i] = finding;
    }
    return findings;
}

bw_findings bw_checker_run(const bw_checker *checker)
{
    const bw_level *level = checker->level;
    bw_check_run run = {.checker = checker,
                        .level = level,
                        .defs = bw_game_defs_create(&level->bsp, &level->entities, !level->bsp.profile->stock)};
    bw_check_scripts(&run);
    report_load_notes(&run);
    bw_check_images(&run);
    bw_check_models_and_sounds(&run);
    bw_check_entities(&run);
    bw_check_lumps(&run);

    bw_findings findings = sorted_findings(&run);
    bw_game_defs_free(&run.defs);
    free(run.entries.items);
    bw_string_map_free(&run.by_key);
    bw_arena_free(&run.scratch);
    return findings;
}

void bw_findings_free(bw_findings *findings)
{
    bw_arena_free(&findings->arena);
    *findings = (bw_findings){0};
}
