// bspwalk pack: a map with the files that its game lacks, as one pk3.
#include "app/context.h"
#include "base/os.h"
#include "cli/levelshot.h"
#include "cli/progress.h"
#include "cli/verb.h"
#include "game/mover_poses.h"
#include "game/spawn.h"
#include "pack/release.h"
#include "render/target.h"

// The view that `shot` would choose. Needs the OpenGL context.
static bool draw_levelshot(bw_release *release, bw_scene *scene, bw_error *error)
{
    bw_renderer *renderer = bw_renderer_create(scene, error);
    if (!renderer)
        return false;
    const bw_level *level = release->level;
    bw_game *poses = bw_mover_poses_create(&level->bsp, &level->entities);
    bw_frame frame = {.view = bw_first_view(&level->bsp, &level->entities),
                      .width = BW_LEVELSHOT_WIDTH,
                      .height = BW_LEVELSHOT_HEIGHT,
                      .fov = 90};
    frame.snapshot = bw_mover_poses_at(poses, frame.view);
    frame.view = bw_choose_levelshot(scene, renderer, frame);
    bw_render_target target = {0};
    bool done = bw_render_target_bind(&target, frame.width, frame.height, 0, error);
    if (done) {
        bw_renderer_draw(renderer, &frame);
        uint8_t *rgb = bw_render_target_read(&target);
        bw_release_add_levelshot(release, rgb);
        free(rgb);
    }
    bw_render_target_free(&target);
    bw_game_destroy(poses);
    bw_renderer_destroy(renderer);
    return done;
}

// A release is of use without one, as on a server with no OpenGL.
static void make_levelshot(bw_release *release)
{
    bw_error error;
    bw_context context = {0};
    bw_scene *scene =
        bw_context_open(&context, NULL, 0, 0, &error) ? bw_scene_create(release->level, true, &error) : NULL;
    if (!scene || !draw_levelshot(release, scene, &error))
        bw_notes_add(release->notes, BW_WARNING, "no-levelshot", release->level->name, "no levelshot was made: %s",
                     error.message);
    bw_scene_destroy(scene);
    if (context.gl)
        bw_context_close(&context);
}

static json_t *json_paths(bw_release_files files)
{
    json_t *paths = json_array();
    for (uint32_t i = 0; i < files.count; i++)
        json_array_append_new(paths, bw_json_text(files.items[i].path));
    return paths;
}

static json_t *json_finding(bw_severity severity, const char *code, const char *subject, const char *message)
{
    return json_pack("{sssssoso}", "code", code, "severity", bw_severity_name(severity), "subject",
                     bw_json_text(subject), "message", bw_json_text(message));
}

static void print_json(const bw_release *release, const bw_findings *findings)
{
    json_t *files = json_array(), *found = json_array();
    for (uint32_t i = 0; i < release->files.count; i++) {
        const bw_release_file *file = &release->files.items[i];
        json_array_append_new(files, json_pack("{sososI}", "path", bw_json_text(file->path), "from",
                                               bw_json_text(file->from), "bytes", (json_int_t)file->bytes.size));
    }
    for (uint32_t i = 0; i < bw_notes_count(release->notes); i++) {
        bw_note note = bw_notes_get(release->notes, i);
        json_array_append_new(found, json_finding(note.severity, note.code, note.subject, note.message));
    }
    for (uint32_t i = 0; i < findings->count; i++) {
        const bw_finding *each = &findings->items[i];
        json_array_append_new(found, json_finding(each->severity, each->code, each->subject, each->message));
    }
    bw_print_json(json_pack("{sosososo}", "files", files, "stock", json_paths(release->stock), "missing",
                            json_paths(release->missing), "findings", found));
}

static void print_list(const char *kind, bw_release_files files, const char *relation)
{
    for (const bw_release_file *file = files.items; file && file < files.items + files.count; file++)
        bw_print_line(stdout, "%-8s%-52s %s%s", kind, file->path, relation, file->from);
}

static void print_summary(const bw_release *release, bool written)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < release->files.count; i++)
        bytes += release->files.items[i].bytes.size;
    bw_print_line(stdout, "%s%s: %u file%s of %.1f MiB in all; %u more from the game, %u missing",
                  written ? "Wrote " : "", written ? release->out : release->level->name, release->files.count,
                  bw_plural(release->files.count), (double)bytes / (1 << 20), release->stock.count,
                  release->missing.count);
}

static void print_findings(const bw_findings *findings)
{
    uint32_t counts[BW_ERROR + 1] = {0};
    for (uint32_t i = 0; i < findings->count; i++) {
        const bw_finding *each = &findings->items[i];
        counts[each->severity]++;
        if (each->severity != BW_NOTE)
            printf("  %s: %s: %s\n", bw_severity_name(each->severity), each->code, each->message);
    }
    printf("Checked with the base game alone: %u error%s, %u warning%s.%s\n", counts[BW_ERROR],
           bw_plural(counts[BW_ERROR]), counts[BW_WARNING], bw_plural(counts[BW_WARNING]),
           counts[BW_ERROR] ? " Fix the errors before you release it." : "");
}

static int finish(const bw_args *args, bw_release *release)
{
    bool lists = bw_args_has(args, "--list"), refused = release->lacks && !bw_args_has(args, "--force");
    bool writes = !lists && !refused;
    if (release->needs_levelshot && (lists || writes))
        make_levelshot(release);
    bw_print_notes(release->notes, &(uint32_t){0});
    for (uint32_t i = 0; !lists && i < release->missing.count; i++)
        bw_print_line(stderr, "bspwalk: warning: %s is missing; it is named by %s", release->missing.items[i].path,
                      release->missing.items[i].from);
    bw_error error;
    bw_findings findings = {0};
    bool done = !writes ||
                (bw_release_write(release, bw_progress_show, &error) && bw_release_check(release, &findings, &error));
    bw_progress_clear();
    if (!done)
        return bw_report(&error);
    if (bw_args_has(args, "--json")) {
        print_json(release, &findings);
    } else if (lists) {
        print_list("custom", release->files, "");
        print_list("stock", release->stock, "");
        print_list("missing", release->missing, "named by ");
        print_summary(release, false);
    } else if (writes) {
        print_summary(release, true);
        print_findings(&findings);
    }
    if (refused && !lists)
        bw_print_line(stderr,
                      "bspwalk: %s was not written, since a picture or a model is missing; --force writes it anyway",
                      release->out);
    bw_findings_free(&findings);
    return refused ? BW_EXIT_MAP_ERRORS : BW_EXIT_DONE;
}

static bool check_out(const char *out, bool lists, bw_error *error)
{
    if (!out)
        return lists || bw_fail(error, BW_USAGE, "pack needs --out NAME.pk3, or --list");
    if (!bw_text_ends(bw_text_of(out), ".pk3") && !bw_text_ends(bw_text_of(out), ".dpk"))
        return bw_fail(error, BW_USAGE, "%s: --out must name a .pk3 file", out);
    return lists || bw_os_check_output(out, error);
}

static int run(const bw_args *args)
{
    bw_error error;
    const char *out = bw_args_value(args, "--out");
    bw_level_request request = bw_request_from_args(args, (bw_level_request){.map = args->operands.items[0]});
    bw_release *release =
        check_out(out, bw_args_has(args, "--list"), &error) ? bw_release_collect(request, out, &error) : NULL;
    int code = release ? finish(args, release) : bw_report(&error);
    bw_release_destroy(release);
    return code;
}

static const bw_option options[] = {
    {"--out", "NAME.pk3", "the archive to write"},
    {"--list", NULL, "write nothing; show what is custom, stock and missing, and where it is"},
    {"--force", NULL, "write it even if a picture or a model is missing"},
    {0},
};

const bw_verb bw_verb_pack = {
    .name = "pack",
    .operands = "MAP",
    .summary = "make a pk3 of the map and the files that its game lacks",
    .details =
        "Makes a levelshot and an .arena entry if there are none, and checks the new pk3 with the base game alone.\n"
        "For a .map it packs the .bsp beside it. If a picture or a model is missing, the exit code is 1.\n\n"
        "Examples:\n"
        "  bspwalk pack maps/castle.bsp --out castle.pk3\n"
        "  bspwalk pack maps/castle.map --list\n"
        "  bspwalk pack collection.pk3:castle --game baseoa --out castle.pk3 --json\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_json_options, bw_game_options},
    .run = run,
};
