// Runs each check, and merges and sorts what they find.
#include "check/sight.h"

const char *bw_severity_name(bw_severity severity)
{
    static const char *const names[] = {[BW_NOTE] = "note", [BW_WARNING] = "warning", [BW_ERROR] = "error"};
    return names[severity];
}

const char *bw_verdict(bw_severity worst)
{
    static const char *const verdicts[] = {[BW_NOTE] = "Ready to release.",
                                           [BW_WARNING] = "Playable, but go through the warnings before a release.",
                                           [BW_ERROR] = "Not ready to release: fix the errors, and check again."};
    return verdicts[worst];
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

void bw_checker_add_reach(bw_checker *checker)
{
    checker->with_reach = true;
}

void bw_checker_report_all(bw_checker *checker)
{
    checker->reports_all = true;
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
    return file->loose ? file->name
                       : bw_run_format(run, "%s:%s", bw_path_base(bw_text_of(file->pack)).start, file->name);
}

static const char *replace_start(bw_check_run *run, const char *text, const char *start, const char *replacement)
{
    return strncmp(text, start, strlen(start)) == 0 ? bw_run_format(run, "%s%s", replacement, text + strlen(start))
                                                    : text;
}

const char *bw_run_shorten(bw_check_run *run, const char *message, const bw_file *file)
{
    if (!file)
        return message;
    const char *whole = move_to_arena(&run->scratch, bw_file_describe(file));
    return replace_start(run, message, whole, bw_run_file_name(run, file));
}

// Its line is 0 unless the map is a source.
static bw_source_site source_of(const bw_level *level, bw_site site)
{
    const bw_source_sites *sites = site.entity ? &level->sources.entities : &level->sources.faces;
    size_t index = SIZE_MAX;
    if (site.entity) {
        bool is_compiled = (uintptr_t)site.entity - (uintptr_t)level->entities.items <
                           (uintptr_t)level->entities.count * sizeof *site.entity;
        index = (size_t)(site.entity - (is_compiled ? level->entities.items : level->source_entities.items));
    } else if (site.face) {
        index = (size_t)(site.face - level->bsp.faces);
    }
    return index < sites->count ? sites->items[index] : (bw_source_site){.entity = (uint32_t)index};
}

const char *bw_run_entity_name(bw_check_run *run, const bw_entity *entity)
{
    bw_source_site source = source_of(run->level, (bw_site){.entity = entity});
    if (bw_is_world(entity) && !source.entity)
        return "worldspawn";
    bw_vec3 at = bw_entity_centre(&run->level->bsp, entity);
    return bw_run_format(run, "%.200s (entity %u%s, at %ld %ld %ld)",
                         *entity->class_name ? entity->class_name : "an entity with no classname", source.entity,
                         source.line ? bw_run_format(run, ", line %u", source.line) : "", lroundf(at.x), lroundf(at.y),
                         lroundf(at.z));
}

bool bw_game_has_class(const bw_check_run *run, const char *name)
{
    const bw_game_rules *rules = bw_run_profile(run)->rules;
    for (size_t list = 0; rules && list < BW_COUNT(rules->classes); list++)
        for (const char *const *known = rules->classes[list]; known && *known; known++)
            if (**known == *name && strcmp(*known, name) == 0)
                return true;
    return !rules;
}

static const bw_face *first_face_of(const bw_check_run *run, const bw_material *material)
{
    const bw_bsp *bsp = &run->level->bsp;
    for (uint32_t i = 0; i < bsp->face_count; i++)
        if (run->checker->shader_materials[bsp->faces[i].shader] == material)
            return &bsp->faces[i];
    return NULL;
}

// Finds its line and its view.
static void locate(bw_check_run *run, bw_finding_entry *entry, bw_site site)
{
    bw_finding *finding = &entry->finding;
    bool may_search = !entry->left_out && run->view_searches++ < BW_LIMIT_FINDING_VIEWS;
    bw_site in_source = site.material && may_search ? (bw_site){.face = first_face_of(run, site.material)} : site;
    finding->line = site.line ? site.line : source_of(run->level, in_source).line;
    if (!site.entity && finding->line)
        finding->message = bw_run_format(run, "%s (line %u of the map)", finding->message, finding->line);
    if (site.entity && bw_is_world(site.entity))
        site.entity = NULL;
    entry->view_result = may_search ? bw_view_of_site(run, site, &finding->view) : BW_VIEW_NONE;
    finding->has_view = entry->view_result != BW_VIEW_NONE;
}

bw_finding *bw_report_fault(bw_check_run *run, bw_fault fault, const char *format, ...)
{
    const char *key = bw_run_format(run, "%s\n%s\n%s", fault.code, fault.subject, fault.detail ? fault.detail : "");
    uint32_t *index = bw_string_map_slot(&run->by_key, bw_text_of(key));
    bool left_out = fault.minor && !run->checker->reports_all;
    if (*index == BW_NONE) {
        *index = run->entries.count;
        BW_PUSH(run->entries, (bw_finding_entry){{.code = fault.code, .subject = fault.subject}, .order = *index});
    } else if (!fault.detail && left_out == run->entries.items[*index].left_out) {
        run->entries.items[*index].repeats++;
    }
    bw_finding_entry *entry = &run->entries.items[*index];
    bw_finding *finding = &entry->finding;
    // Of merged faults, the most severe that is not left out gives the message and the view.
    if (!finding->message || (left_out == entry->left_out ? fault.severity > finding->severity : !left_out)) {
        va_list arguments;
        va_start(arguments, format);
        finding->message = move_to_arena(&run->scratch, bw_format_list(format, arguments));
        va_end(arguments);
        finding->severity = fault.severity;
        entry->repeats = left_out == entry->left_out ? entry->repeats : 0;
        entry->left_out = left_out;
        locate(run, entry, fault.site);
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
        const bw_file *script = strcmp(note.code, "broken-script") ? NULL : bw_files_find(level->files, note.subject);
        bw_fault fault = {note.severity, note.code, note.subject, .detail = note.message,
                          .minor = bw_is_stock_file(run, script)};
        const char *message = replace_start(run, bw_run_shorten(run, note.message, script), level->path,
                                            bw_path_base(bw_text_of(level->path)).start);
        bw_finding *finding = bw_report_fault(run, fault, "%s", message);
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
    bw_findings findings = {0};
    findings.items = bw_arena_alloc(&findings.arena, run->entries.count, sizeof *findings.items);
    for (uint32_t i = 0; i < run->entries.count; i++) {
        const bw_finding_entry *entry = &run->entries.items[i];
        findings.left_out += entry->left_out;
        if (entry->left_out)
            continue;
        bw_finding finding = entry->finding;
        if (entry->view_result == BW_VIEW_COVERED)
            finding.message = bw_run_format(run, "%s; a brush covers the face", finding.message);
        if (entry->repeats)
            finding.message = bw_run_format(run, "%s (and %u more like it)", finding.message, entry->repeats);
        finding.subject = move_to_arena(&findings.arena, bw_printable_copy(bw_text_of(finding.subject)));
        finding.message = move_to_arena(&findings.arena, bw_printable_copy(bw_text_of(finding.message)));
        findings.items[findings.count++] = finding;
    }
    return findings;
}

static void find_modes(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    run->modes = (bw_run_profile(run)->rules ? bw_run_profile(run) : BW_DEFAULT_PROFILE)->rules->modes;
    run->modes_of = BW_NEW(uint32_t, entities->count);
    for (uint32_t i = 0; i < entities->count && !bw_cancelled(run->level->cancel); i++)
        for (uint32_t mode = 0; run->modes[mode].name; mode++)
            run->modes_of[i] |= (uint32_t)bw_entity_in_game_mode(&entities->items[i], &run->modes[mode]) << mode;
}

bw_findings bw_checker_run(const bw_checker *checker)
{
    const bw_level *level = checker->level;
    bw_check_run run = {.checker = checker,
                        .level = level,
                        .defs = bw_game_defs_create(&level->bsp, &level->entities, !level->bsp.profile->stock)};
    run.map_file = bw_find_map_file(level);
    find_modes(&run);
    run.sight = bw_sight_create(&run);
    // bw_check_lumps adds only what the notes have not said.
    static void (*const checks[])(bw_check_run * run) = {
        bw_check_scripts, report_load_notes, bw_check_images,   bw_check_models_and_sounds,
        bw_check_startup, bw_check_entities, bw_check_keys,     bw_check_placement,
        bw_check_firing,  bw_check_lumps,    bw_check_overlaps, bw_check_caulk,
        bw_check_release, bw_check_reach};
    for (size_t i = 0; i < BW_COUNT(checks) && !bw_cancelled(level->cancel); i++)
        checks[i](&run);

    bw_findings findings = sorted_findings(&run);
    bw_game_defs_free(&run.defs);
    free(run.modes_of);
    bw_sight_destroy(run.sight);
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
