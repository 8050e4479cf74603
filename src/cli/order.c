// Builds a map's painter's-order tree, and stores it for the viewer.
#include "base/os.h"
#include "cli/verb.h"
#include "painter/cache.h"
#include "scene/scene.h"

enum { USUAL_TRIES = 4, MAX_TRIES = 10000 };

static void print_report(const bw_painter_tree *tree, const uint64_t *fragments, uint32_t tries, const char *path,
                         bool as_json)
{
    if (as_json) {
        json_t *list = json_array();
        for (uint32_t i = 0; i < tries; i++)
            json_array_append_new(list, json_integer((json_int_t)fragments[i]));
        bw_print_json(json_pack("{sIsIsIsoso}", "polygons", (json_int_t)tree->polygon_count, "fragments",
                                (json_int_t)tree->fragments.count, "depth", (json_int_t)tree->depth, "tries", list,
                                "file", bw_json_text(path)));
        return;
    }
    for (uint32_t i = 0; i < tries; i++)
        printf("try %-6u %u fragments\n", i + 1, (uint32_t)fragments[i]);
    printf("polygons   %u\nfragments  %u (%.3f for each)\ndepth      %u\n", tree->polygon_count, tree->fragments.count,
           (double)tree->fragments.count / BW_MAX(tree->polygon_count, 1), tree->depth);
    bw_print_line(stdout, "stored in  %s", path);
}

static bool store_best(const bw_scene *scene, const bw_level *level, uint32_t tries, uint32_t seed, bool as_json,
                       bw_error *error)
{
    char *path = bw_painter_cache_path(level->name);
    if (!path)
        return bw_fail(error, BW_IO, "there is no cache folder to store the tree in: set HOME or XDG_CACHE_HOME");
    if (!bw_os_check_output(path, error)) {
        free(path);
        return false;
    }
    bw_scene_painter order = bw_gather_triangles(scene, BW_PAINTER_ALL);
    bw_triangles input = {order.triangles.items, order.triangles.count};
    uint64_t *fragments = BW_NEW(uint64_t, tries);
    order.tree = bw_painter_tree_build(input, tries, seed, fragments, error);
    bool stored =
        order.tree ? bw_painter_cache_save(path, order.tree, input, error) : bw_fail_in(error, "%s", level->source);
    if (stored)
        print_report(order.tree, fragments, tries, path, as_json);
    bw_scene_painter_free(&order);
    free(fragments);
    free(path);
    return stored;
}

static int run(const bw_args *args)
{
    bw_error error;
    uint32_t tries = USUAL_TRIES, seed = 0;
    if (!bw_args_count(args, "--tries", 1, MAX_TRIES, &tries, &error) ||
        !bw_args_count(args, "--seed", 0, UINT32_MAX, &seed, &error))
        return bw_report(&error);
    bw_level *level =
        bw_level_from_args(args, (bw_level_request){.map = args->operands.items[0], .with_materials = true}, &error);
    if (level)
        bw_print_notes(level->notes, &(uint32_t){0});
    bw_scene *scene = level ? bw_scene_create(level, false, &error) : NULL;
    bool stored = scene && store_best(scene, level, tries, seed, bw_args_has(args, "--json"), &error);
    bw_scene_destroy(scene);
    bw_level_close(level);
    return stored ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--tries", "N", "how many trees to build, on all cores (4)"},
    {"--seed", "S", "for their random choices (0)"},
    {0},
};

const bw_verb bw_verb_order = {
    .name = "order",
    .operands = "MAP",
    .summary = "build and store the painter's-order tree",
    .details = "The tree with the fewest fragments is kept in your cache folder, where --mode painter finds it.\n\n"
               "Examples:\n"
               "  bspwalk order oa_dm1 --tries 16 --seed 7\n"
               "  bspwalk oa_dm1 --mode painter\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_game_options, bw_json_options},
    .run = run,
};
