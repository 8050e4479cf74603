// The views that explain the renderer: the painter's mode, a frozen PVS (Quake III: r_lockpvs), the wireframe
// (r_showtris) and overlays. Each of the first three is the main path run in another style.
#include "draw/builder.h"
#include "draw/overview.h"

void bw_choose_style(bw_list_builder *builder)
{
    const bw_frame *frame = builder->frame;
    const bw_scene_painter *all = &builder->scene->painters[BW_PAINTER_ALL],
                           *blended = &builder->scene->painters[BW_PAINTER_BLENDED];
    builder->style = frame->mode;
    if (frame->mode == BW_MODE_PAINTER) {
        builder->painter = all->tree ? all : NULL;
        if (!all->tree)
            builder->style = BW_MODE_FLAT;
        else if (frame->wireframe != BW_WIREFRAME_OFF || frame->show_splits)
            builder->style = BW_STYLE_CUTS;
    } else if (frame->exact_blend && bw_mode_shows_materials(frame->mode) && blended->tree) {
        builder->painter = blended;
    }
}

// The faces in the real frustum that the frozen view left out.
static bw_view_draws list_culled(bw_list_builder builder)
{
    bw_visible_set *culled = &builder.list->other_visible;
    bw_cull(culled, builder.scene, builder.frame, *builder.camera, true);
    for (size_t i = 0; i < bw_bitset_words(builder.scene->surfaces.count); i++)
        culled->surfaces.items[i] &= ~builder.visible->surfaces.items[i];
    builder.visible = culled;
    builder.style = BW_STYLE_CULLED;
    return bw_list_view(&builder);
}

void bw_list_debug_views(bw_list_builder builder)
{
    bw_draw_list *list = builder.list;
    const bw_frame *frame = builder.frame;
    const bw_camera *frozen = frame->frozen && !frame->overview ? &list->visible.camera : NULL;
    bw_frame_stats stats = list->stats; // these views are not counted
    builder.occlusion = NULL;
    builder.painter = NULL;
    builder.view_fog = -1;
    if (frozen)
        list->culled = list_culled(builder);
    // The painter has no depth buffer to hide edges with, and outlines its own polygons instead.
    builder.style = BW_STYLE_EDGES;
    if (frame->wireframe == BW_WIREFRAME_THROUGH || (frame->wireframe && frame->mode != BW_MODE_PAINTER))
        list->wireframe = bw_list_view(&builder);
    list->stats = stats;

    bw_overlay_request request = {frame->overlays, builder.camera, frozen, &list->visible.view};
    bw_overlays_draw(builder.scene->overlays, &request, &list->debug);
    if (frame->overview)
        bw_debug_overview_edges(&list->debug, builder.scene, frame->overview->max.z);
    if (frame->extra_debug)
        bw_debug_draw_append(&list->debug, frame->extra_debug);
}
