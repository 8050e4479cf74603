// What the compiler left out, and what passes Quake III's limits.
#include "bsp/light_grid.h"
#include "check/run.h"
#include "scene/light_pages.h"

enum {
    STOCK_POLYGON_VERTICES = 64,
    STOCK_BATCH_VERTICES = 1000,
    STOCK_BATCH_INDICES = 6000,
    STOCK_MODELS = 256,
    STOCK_PATCH_POINTS = 32 * 32,
};

bool bw_has_external_light(const bw_level *level)
{
    bw_light_pages pages = bw_light_pages_find(level);
    free(pages.items);
    return pages.file_count > 0;
}

// The compiler may have said so already, with its reason.
static bool is_reported(const bw_check_run *run, const char *code)
{
    for (uint32_t i = 0; i < run->entries.count; i++)
        if (strcmp(run->entries.items[i].finding.code, code) == 0)
            return true;
    return false;
}

static void warn_once(bw_check_run *run, const char *code, const char *message)
{
    if (!is_reported(run, code))
        bw_report_fault(run, (bw_fault){BW_WARNING, code, .subject = run->level->name}, "%s", message);
}

static bool has_light_grid(const bw_level *level)
{
    bw_grid_layout grid = bw_grid_layout_of(level->bsp.models[0].bounds, bw_worldspawn(&level->entities));
    return (uint64_t)grid.counts[0] * grid.counts[1] * grid.counts[2] == level->bsp.grid_count;
}

static void check_stages(bw_check_run *run)
{
    const bw_level *level = run->level;
    const bw_bsp *bsp = &level->bsp;
    if (!bsp->visibility && bsp->cluster_count > 1 && !level->leak.count)
        warn_once(run, "no-visibility", "the map has no visibility, so all of it is drawn from everywhere");
    bw_light_pages pages = bw_light_pages_find(level);
    bw_light_state state = bw_light_state_of(level, &pages);
    free(pages.items);
    if (state == BW_LEVEL_DARK)
        warn_once(run, "dark-level", "all of the map's stored light is black, so bspwalk shows it unlit");
    if (state == BW_LEVEL_NEVER_LIT)
        warn_once(run, "no-light", "the map has no light: it has no lightmaps, in it or beside it");
    else if (!has_light_grid(level))
        warn_once(run, "no-light-grid", "the light grid is missing or of the wrong size, so models are lit evenly");
}

static bw_fault stock_fault(const bw_check_run *run, const char *subject, const bw_face *face)
{
    return (bw_fault){bw_stock_severity(run), "stock-limit", subject, .site.face = face};
}

static void check_face(bw_check_run *run, uint32_t number)
{
    const bw_bsp *bsp = &run->level->bsp;
    const bw_face *face = &bsp->faces[number];
    const char *name = bsp->shaders[face->shader].name;
    if (face->type == BW_FACE_PATCH) {
        if (face->vertex_count > STOCK_PATCH_POINTS) {
            bw_report_refusal(run, "patches", (bw_site){.face = face}, "a patch has too many points; split it");
            bw_report_fault(run, stock_fault(run, "patches", face),
                            "face %u (%s) is a patch of %u x %u points; Quake III takes %d in all", number, name,
                            face->patch_width, face->patch_height, STOCK_PATCH_POINTS);
        }
    } else if (face->vertex_count >= STOCK_BATCH_VERTICES || face->index_count >= STOCK_BATCH_INDICES) {
        bw_report_refusal(run, "batches", (bw_site){.face = face},
                          "a face is too large to draw; split it, or lower the compiler's surface limits");
        bw_report_fault(run, stock_fault(run, "batches", face),
                        "face %u (%s) has %u vertices and %u indices; Quake III needs fewer than %d and %d", number,
                        name, face->vertex_count, face->index_count, STOCK_BATCH_VERTICES, STOCK_BATCH_INDICES);
    } else if (face->type == BW_FACE_POLYGON && face->vertex_count > STOCK_POLYGON_VERTICES) {
        bw_report_fault(run, stock_fault(run, "polygons", face),
                        "face %u (%s) has %u vertices; Quake III takes %d in a polygon", number, name,
                        face->vertex_count, STOCK_POLYGON_VERTICES);
    }
}

static void check_format(bw_check_run *run)
{
    const bw_bsp *bsp = &run->level->bsp;
    bw_fault fault = {bw_stock_severity(run), "stock-format", .subject = "version"};
    if (!bw_stock_opens(run)) {
        bw_report_fault(run, fault, "the map is %s; Quake III opens only IBSP 46", bw_bsp_format_name(bsp->format));
        bw_report_refusal(run, "version", (bw_site){0}, "the map is in another game's format; compile it for this one");
    }
    fault.subject = "lightmaps";
    if (bw_has_external_light(run->level))
        bw_report_fault(run, fault, "the lightmaps are images beside the map, which Quake III does not read");
    fault.subject = "fogs";
    for (uint32_t i = 0; i < bsp->fog_count; i++) {
        if (bsp->fogs[i].brush >= 0)
            continue;
        bw_report_fault(run, fault, "fog %u has no brush, so Quake III would refuse the map", i);
        bw_report_refusal(run, "fogs", (bw_site){0}, "a fog has no brush; remove worldspawn's fog key, and compile");
    }
}

void bw_check_lumps(bw_check_run *run)
{
    const bw_bsp *bsp = &run->level->bsp;
    check_stages(run);
    check_format(run);
    if (!bw_stock_opens(run))
        return;
    if (bsp->model_count > STOCK_MODELS) {
        bw_report_refusal(run, "inline models", (bw_site){0}, "the map has too many brush entities; merge some");
        bw_report_fault(run, stock_fault(run, "models", NULL),
                        "the map has %u brush entities; Quake III refuses more than %d", bsp->model_count - 1,
                        STOCK_MODELS - 1);
    }
    for (uint32_t i = 0; i < bsp->face_count; i++)
        if (bw_face_is_drawn(bsp, &bsp->faces[i]) && bsp->faces[i].type != BW_FACE_FOLIAGE)
            check_face(run, i);
}
