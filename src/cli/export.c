// bspwalk export: the level as binary glTF.
#include "export/export.h"

#include "base/os.h"
#include "cli/progress.h"
#include "cli/verb.h"

static bool check_out(const char *path, bw_error *error)
{
    if (!path)
        return bw_fail(error, BW_USAGE, "export needs --out, with a .glb");
    if (!bw_text_ends(bw_text_of(path), ".glb"))
        return bw_fail(error, BW_USAGE, "%s: --out must name a .glb", path);
    return bw_os_check_output(path, error);
}

static void print_totals(const char *path, bw_export_totals totals, bool as_json)
{
    if (as_json)
        bw_print_json(json_pack("{sosIsIsIsIsI}", "file", bw_json_text(path), "bytes", (json_int_t)totals.bytes,
                                "triangles", (json_int_t)totals.triangles, "materials", (json_int_t)totals.materials,
                                "images", (json_int_t)totals.images, "nodes", (json_int_t)totals.nodes));
    else
        bw_print_line(stdout, "%s: %u triangle%s, %u material%s, %.1f MB", path, totals.triangles,
                      bw_plural(totals.triangles), totals.materials, bw_plural(totals.materials),
                      (double)totals.bytes / 1e6);
}

static int run(const bw_args *args)
{
    bw_error error;
    const char *path = bw_args_value(args, "--out");
    bw_export_settings settings = {bw_args_has(args, "--collision"), "bspwalk " BW_VERSION, bw_progress_show};
    bw_level_request request = {
        .map = args->operands.items[0], .with_materials = true, .with_collision = settings.with_collision};
    bw_level *level = check_out(path, &error) ? bw_level_from_args(args, request, &error) : NULL;
    if (!level)
        return bw_report(&error);
    bw_export_totals totals;
    bool done = bw_os_make_folder_for(path, &error) && bw_export_glb(level, settings, path, &totals, &error);
    bw_progress_clear();
    bw_print_notes(level->notes, &(uint32_t){0});
    if (done)
        print_totals(path, totals, bw_args_has(args, "--json"));
    bw_level_close(level);
    return done ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--out", "FILE", "the .glb to write"},
    {"--collision", NULL, "add what stops a player, as meshes of its own"},
    {0},
};

const bw_verb bw_verb_export = {
    .name = "export",
    .operands = "MAP",
    .summary = "write the level as glTF, for Blender, Godot or three.js",
    .details = "One file holds the meshes, textures, lightmaps and entities. Y is up, and a metre is 32 units.\n\n"
               "Examples:\n"
               "  bspwalk export oa_dm1 --out oa_dm1.glb\n"
               "  bspwalk export mine.map --collision --out mine.glb\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_game_options, bw_json_options},
    .run = run,
};
