#include "viewer/places.h"

#include "bsp/locate.h"
#include "viewer/viewer.h"

// Stepping skips places that have no free space, up to this many.
enum { MAX_SKIPPED = 64 };

typedef struct {
    bw_places *places;
    bw_place place;
    bw_destination *destination;
    bw_error *error;
    bool found;
} search;

static void find_destination(void *context)
{
    search *job = context;
    job->found = bw_place_destination(job->places, job->place, job->destination, job->error);
}

bool bw_go_to_place(bw_viewer *viewer, bw_place place, bw_error *error)
{
    bw_places *places = viewer->session->map.level->places;
    bw_destination destination = {0};
    search job = {places, place, &destination, error, false};
    bw_run_unless_quit(viewer, find_destination, &job);
    if (!job.found)
        return false;
    bw_controller_arrive(&viewer->controller, destination);
    viewer->controller.place = place;
    char *name = bw_place_name(places, place);
    viewer->ui.toasts.count = 0;
    bw_show_message(viewer, BW_NOTE, "At %s (%u of %u)%s", name, place.number + 1, bw_place_count(places, place.kind),
                    destination.flying ? ", flying: there is nowhere to stand" : "");
    free(name);
    return true;
}

void bw_step_place(bw_viewer *viewer, int direction)
{
    const bw_level *level = viewer->session->map.level;
    const bw_leaf *leaf = &level->bsp.leaves[bw_leaf_at(&level->bsp, viewer->controller.view.eye)];
    bw_place place = viewer->controller.place;
    // The count starts from where the eye is, unless it has not moved since the last step.
    if (place.kind <= BW_PLACE_CLUSTER && (!viewer->controller.pinned || place.number == BW_NONE))
        place.number = (uint32_t)(place.kind == BW_PLACE_AREA ? leaf->area : leaf->cluster);
    uint32_t count = bw_place_count(level->places, place.kind);
    bw_error error;
    bw_error_set(&error, BW_USAGE, "This map has no %ss", bw_place_kind_names[place.kind]);
    for (uint32_t tries = 0; tries < BW_MIN(count, MAX_SKIPPED); tries++) {
        if (direction > 0)
            place.number = place.number + 1 < count ? place.number + 1 : 0;
        else
            place.number = place.number - 1 < count ? place.number - 1 : count - 1;
        if (bw_go_to_place(viewer, place, &error))
            return;
    }
    bw_show_toast(viewer, "%s", error.message);
}

void bw_next_place_kind(bw_viewer *viewer)
{
    viewer->controller.place = (bw_place){(viewer->controller.place.kind + 1) % BW_PLACE_KINDS, BW_NONE};
    viewer->ui.toasts.count = 0;
    bw_show_toast(viewer, "Stepping through %ss: this map has %u", bw_place_kind_names[viewer->controller.place.kind],
                  bw_place_count(viewer->session->map.level->places, viewer->controller.place.kind));
}
