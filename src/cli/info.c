// bspwalk info: a map's format, counts and bounds.
#include "cli/info_entities.h"

typedef struct {
    const char *name;
    uint32_t value;
} named_count;

enum { COUNTS = 19 };

typedef struct {
    named_count items[COUNTS];
} count_table;

static count_table count_records(const bw_level *level)
{
    const bw_bsp *bsp = &level->bsp;
    uint32_t of_type[BW_FACE_FOLIAGE + 1] = {0}, triangles = 0;
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        of_type[bsp->faces[i].type]++;
        triangles += bsp->faces[i].index_count / 3;
    }
    return (count_table){{
        {"planes", bsp->plane_count},
        {"nodes", bsp->node_count},
        {"leaves", bsp->leaf_count},
        {"clusters", bsp->cluster_count},
        {"areas", bsp->area_count},
        {"brushes", bsp->brush_count},
        {"sides", bsp->side_count},
        {"vertices", bsp->vertex_count},
        {"faces", bsp->face_count},
        {"polygons", of_type[BW_FACE_POLYGON]},
        {"patches", of_type[BW_FACE_PATCH]},
        {"meshes", of_type[BW_FACE_MESH]},
        {"flares", of_type[BW_FACE_FLARE]},
        {"triangles", triangles},
        {"lightmaps", bsp->lightmap_count},
        {"shaders", bsp->shader_count},
        {"fogs", bsp->fog_count},
        {"models", bsp->model_count},
        {"entities", level->entities.count},
    }};
}

static const char *title_of(const bw_level *level)
{
    return bw_entity_value(bw_worldspawn(&level->entities), "message");
}

static json_t *json_of(const bw_level *level)
{
    const bw_bsp *bsp = &level->bsp;
    const char *title = title_of(level);
    count_table table = count_records(level);
    json_t *counts = json_object();
    for (size_t i = 0; i < COUNTS; i++)
        json_object_set_new(counts, table.items[i].name, json_integer(table.items[i].value));
    bw_bounds bounds = bsp->models[0].bounds;
    return json_pack("{so so so ss ss so s{so so} sb sb}", "map", bw_json_text(level->name), "file",
                     bw_json_text(level->source), "title", title ? bw_json_text(title) : json_null(), "format",
                     bw_bsp_format_name(bsp->format), "profile", bsp->profile->name, "counts", counts, "bounds", "min",
                     bw_json_vector(bounds.min), "max", bw_json_vector(bounds.max), "visibility",
                     bsp->visibility != NULL, "light_grid", bsp->grid_count > 0);
}

static void print_text(const bw_level *level)
{
    const bw_bsp *bsp = &level->bsp;
    bw_print_line(stdout, "map         %s", level->name);
    bw_print_line(stdout, "file        %s", level->source);
    if (title_of(level))
        bw_print_line(stdout, "title       %s", title_of(level));
    bw_print_line(stdout, "format      %s", bw_bsp_format_name(bsp->format));
    bw_print_line(stdout, "profile     %s (%s)", bsp->profile->name, bsp->profile->title);
    bw_vec3 min = bsp->models[0].bounds.min, max = bsp->models[0].bounds.max;
    printf("%-12s%.8g %.8g %.8g to %.8g %.8g %.8g\n", "bounds", min.x, min.y, min.z, max.x, max.y, max.z);
    bw_print_line(stdout, "visibility  %s", bsp->visibility ? "yes" : "no");
    bw_print_line(stdout, "light grid  %s", bsp->grid_count ? "yes" : "no");
    count_table table = count_records(level);
    for (size_t i = 0; i < COUNTS; i++)
        printf("%-12s%u\n", table.items[i].name, table.items[i].value);
}

// `reports` is NULL for text. Returns the exit code.
static int report_on_each(bw_map_list *maps, const bw_args *args, json_t *reports)
{
    int code = BW_EXIT_DONE;
    for (uint32_t i = 0, printed = 0; i < bw_map_list_count(maps); i++) {
        bw_error error;
        bw_level *level = bw_map_list_load(maps, i, &(bw_level_request){.profile = args->profile}, &error);
        if (!level) {
            code = bw_report(&error);
            continue;
        }
        bw_print_notes(level->notes, &(uint32_t){0});
        if (reports) {
            json_t *report = json_of(level);
            if (bw_args_has(args, "--entities"))
                json_object_set_new(report, "entities", bw_entities_json(level));
            json_array_append_new(reports, report);
        } else {
            fputs(printed++ ? "\n" : "", stdout);
            print_text(level);
            if (bw_args_has(args, "--entities"))
                bw_print_entities(level);
        }
        bw_level_close(level);
    }
    return code;
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_map_list *maps = bw_map_list_from_args(args, &error);
    if (!maps)
        return bw_report(&error);
    int code = bw_collect_maps(maps, args);
    json_t *reports = bw_args_has(args, "--json") ? json_array() : NULL;
    int loading_code = report_on_each(maps, args, reports);
    if (reports && (args->operands.count > 1 || bw_map_list_count(maps) > 1))
        bw_print_json(json_pack("{sO}", "maps", reports));
    else if (json_array_size(reports))
        bw_print_json(json_incref(json_array_get(reports, 0)));
    json_decref(reports);
    bw_map_list_destroy(maps);
    return loading_code == BW_EXIT_DONE ? code : loading_code;
}

static const bw_option options[] = {
    {"--entities", NULL, "also print each entity: its keys, what it targets, and what targets it"},
    {0},
};

const bw_verb bw_verb_info = {
    .name = "info",
    .operands = "MAP...",
    .summary = "print a map's format, counts and bounds",
    .details = "Records are counted as they are stored: models include the world, lightmaps are the pages inside the\n"
               "file, and triangles leave out patches. MAP may be a folder or an archive of maps.\n\n"
               "Examples:\n"
               "  bspwalk info oa_dm1 --entities\n"
               "  bspwalk info oa_dm1 oa_dm2 --json\n"
               "  bspwalk info downloads/pack.pk3:castle --json\n",
    .min_operands = 1,
    .max_operands = UINT32_MAX,
    .options = {options, bw_game_options, bw_json_options},
    .run = run,
};
