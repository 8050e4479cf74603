// Runs each check, and merges and sorts what they find.
#include "base/limits.h"
#include "check/run.h"
#include "scene/lightmaps.h"

const char *bw_severity_name(bw_severity severity)
{
    static const char *const names[] = {[BW_NOTE] = "note", [BW_WARNING] = "warning", [BW_ERROR] = "error"};
    return names[severity];
}

bw_checker *bw_checker_create(bw_level *level)
{
    bw_checker *checker = BW_NEW(bw_checker, 1);
    checker->level = level;
    checker->foreign = level->bsp.format != BW_IBSP_46 || bw_is_for_darkplaces(level);
    checker->most_image_bytes = BW_LIMIT_TEXTURE_BYTES;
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

void bw_checker_set_image_cache(bw_checker *checker, bw_image_check_cache *verdicts)
{
    checker->verdicts = verdicts;
}

// Frees `text`.
static const char *keep(bw_arena *arena, char *text)
{
    const char *copy = bw_arena_text(arena, bw_text_of(text));
    free(text);
    return copy;
}

const char *bw_phrase(bw_inquiry *inquiry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = bw_format_list(format, arguments);
    va_end(arguments);
    return keep(&inquiry->scratch, text);
}

const char *bw_file_phrase(bw_inquiry *inquiry, const bw_file *file)
{
    return keep(&inquiry->scratch, bw_file_describe(file));
}

const char *bw_entity_phrase(bw_inquiry *inquiry, const bw_entity *entity)
{
    if (bw_is_world(entity))
        return "worldspawn";
    bw_vec3 at = bw_entity_middle(&inquiry->level->bsp, entity);
    return bw_phrase(inquiry, "%.200s (entity %td, at %ld %ld %ld)", entity->class_name,
                     entity - inquiry->level->entities.items, lroundf(at.x), lroundf(at.y), lroundf(at.z));
}

bw_finding *bw_find_fault(bw_inquiry *inquiry, bw_fault fault, const char *format, ...)
{
    const char *key = bw_phrase(inquiry, "%s\n%s\n%s", fault.code, fault.subject, fault.detail ? fault.detail : "");
    uint32_t *index = bw_string_map_slot(&inquiry->by_key, bw_text_of(key));
    if (*index == BW_NONE) {
        *index = inquiry->found.count;
        BW_PUSH(inquiry->found, (bw_entry_found){{.code = fault.code, .subject = fault.subject}, .order = *index});
    } else if (!fault.detail) {
        inquiry->found.items[*index].repeats++;
    }
    bw_entry_found *entry = &inquiry->found.items[*index];
    bw_finding *finding = &entry->finding;
    // The worst of several speaks for them all.
    if (!finding->message || fault.severity > finding->severity) {
        va_list arguments;
        va_start(arguments, format);
        finding->message = keep(&inquiry->scratch, bw_format_list(format, arguments));
        va_end(arguments);
        finding->severity = fault.severity;
        bool may_seek = inquiry->views_sought++ < BW_LIMIT_FINDING_VIEWS;
        entry->visibility = may_seek ? bw_view_of_site(inquiry, fault.site, &finding->view) : BW_UNSEEN;
        finding->has_view = entry->visibility != BW_UNSEEN;
    }
    return finding;
}

// The compiler also tells of materials that end up on no face. Those that do are looked into here, with a view.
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
static void take_notes(bw_inquiry *inquiry)
{
    const bw_level *level = inquiry->level;
    for (uint32_t i = 0; i < level->loading_note_count; i++) {
        bw_note note = bw_notes_get(level->notes, i);
        if (!is_about_the_map(note))
            continue;
        bw_fault fault = {note.severity, note.code, note.subject, .detail = note.message};
        bw_finding *finding = bw_find_fault(inquiry, fault, "%s", note.message);
        if (strcmp(note.code, "leak") == 0 && level->leak.count) {
            finding->view = bw_view_of_leak(level);
            finding->has_view = true;
        }
    }
}

static int compare_entries(const void *first, const void *second)
{
    const bw_entry_found *a = first, *b = second;
    if (a->finding.severity != b->finding.severity)
        return a->finding.severity > b->finding.severity ? -1 : 1;
    int order = strcmp(a->finding.code, b->finding.code);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bw_findings conclude(bw_inquiry *inquiry)
{
    bw_sort(inquiry->found.items, inquiry->found.count, sizeof(bw_entry_found), compare_entries);
    bw_findings findings = {.count = inquiry->found.count};
    findings.items = bw_arena_alloc(&findings.arena, findings.count, sizeof *findings.items);
    for (uint32_t i = 0; i < findings.count; i++) {
        const bw_entry_found *entry = &inquiry->found.items[i];
        bw_finding finding = entry->finding;
        if (entry->visibility == BW_SEEN_COVERED)
            finding.message = bw_phrase(inquiry, "%s; a brush covers the face", finding.message);
        if (entry->repeats)
            finding.message = bw_phrase(inquiry, "%s (and %u more like it)", finding.message, entry->repeats);
        finding.subject = keep(&findings.arena, bw_printable_copy(bw_text_of(finding.subject)));
        finding.message = keep(&findings.arena, bw_printable_copy(bw_text_of(finding.message)));
        findings.items[i] = finding;
    }
    return findings;
}

bw_findings bw_checker_run(const bw_checker *checker)
{
    const bw_level *level = checker->level;
    bw_inquiry inquiry = {.checker = checker,
                          .level = level,
                          .cast = bw_game_defs_create(&level->bsp, &level->entities, checker->foreign)};
    bw_check_scripts(&inquiry);
    take_notes(&inquiry);
    bw_check_images(&inquiry);
    bw_check_models_and_sounds(&inquiry);
    bw_check_entities(&inquiry);
    bw_check_lumps(&inquiry);

    bw_findings findings = conclude(&inquiry);
    bw_game_defs_free(&inquiry.cast);
    free(inquiry.found.items);
    bw_string_map_free(&inquiry.by_key);
    bw_arena_free(&inquiry.scratch);
    return findings;
}

void bw_findings_free(bw_findings *findings)
{
    bw_arena_free(&findings->arena);
    *findings = (bw_findings){0};
}
