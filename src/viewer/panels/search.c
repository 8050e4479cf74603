// The panels with a search box: everything in the level, its findings, and places to run to.
#include "viewer/viewer.h"

static void open_search(bw_viewer *viewer)
{
    viewer->ui.search.box.query = (bw_field){0};
    viewer->ui.search.box.list = (bw_list){0};
    viewer->ui.search.stale = true;
}

static void refresh(bw_viewer *viewer)
{
    if (bw_session_poll_check(viewer->session) || viewer->ui.search.stale) {
        bw_search_clear(&viewer->ui.search);
        if (viewer->ui.panel == &bw_findings_panel)
            bw_list_findings(&viewer->ui.search, viewer->session);
        else if (viewer->ui.panel == &bw_destinations_panel)
            bw_list_destinations(viewer);
        else
            bw_list_everything(viewer);
        bw_search_box_rank(&viewer->ui.search.box);
    }
    viewer->ui.search.stale = false;
}

static void choose(bw_viewer *viewer)
{
    const bw_search_item *selected = bw_search_box_selected(&viewer->ui.search.box);
    if (!selected)
        return;
    bool is_destination = viewer->ui.panel == &bw_destinations_panel;
    bw_close_panel(viewer);
    (is_destination ? bw_choose_destination : bw_run_search_item)(viewer, *selected);
}

static bool handle(bw_viewer *viewer, const SDL_Event *event)
{
    refresh(viewer);
    bw_search_box *box = &viewer->ui.search.box;
    if (bw_pressed_key(event) == SDL_SCANCODE_RETURN || bw_pressed_key(event) == SDL_SCANCODE_KP_ENTER) {
        choose(viewer);
        return true;
    }
    bw_steer_list(&box->list, box->ranking.count, event);
    bw_field_result result = bw_edit_field(viewer, &box->query, event);
    if (result == BW_FIELD_CHANGED)
        bw_search_box_requery(box);
    return result != BW_FIELD_IGNORED;
}

static void draw_box(bw_viewer *viewer, const bw_search_box_desc *desc)
{
    bw_search_result result = bw_draw_search_box(&viewer->ui.widgets, &viewer->ui.search.box, desc);
    if (result == BW_SEARCH_CHOSEN)
        choose(viewer);
    else if (result == BW_SEARCH_CLOSED)
        bw_close_panel(viewer);
}

static void draw_search(bw_viewer *viewer)
{
    refresh(viewer);
    draw_box(viewer, &(bw_search_box_desc){"Search places, entities, materials, findings and commands", "",
                                           .action = "choose"});
}

static void draw_findings(bw_viewer *viewer)
{
    refresh(viewer);
    const bw_session *session = viewer->session;
    bw_search_box_desc desc = {"Findings", session->check_thread ? "Checking..." : "", .action = "go there"};
    if (!session->check_thread) {
        bw_severity worst = session->findings.count ? session->findings.items->severity : BW_NOTE;
        desc.prompt = bw_verdict(worst);
    }
    draw_box(viewer, &desc);
}

static void draw_destinations(bw_viewer *viewer)
{
    refresh(viewer);
    draw_box(viewer, &(bw_search_box_desc){"Take me to an item",
                                           "This map has no items. Shift+click the overview instead", "run there"});
}

const bw_panel bw_destinations_panel = {
    .open = open_search, .draw = draw_destinations, .handle = handle, .needs_pointer = true, .takes_text = true};
const bw_panel bw_search_panel = {
    .open = open_search, .draw = draw_search, .handle = handle, .needs_pointer = true, .takes_text = true};
const bw_panel bw_findings_panel = {
    .open = open_search, .draw = draw_findings, .handle = handle, .needs_pointer = true, .takes_text = true};
