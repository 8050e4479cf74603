// Going to areas, clusters, spawn points, locations and items.
#include "app/view_options.h"
#include "bsp/locate.h"
#include "viewer/viewer.h"

// Stepping passes over places with no free space, but not for long.
enum { MAX_PASSED_OVER = 64 };

void bw_window_arrive(bw_viewer *window, bw_destination arrival)
{
    // Noclip that was turned on only for want of a floor ends with the next floor.
    if (arrival.flying && !window->walker.rules.noclip)
        window->flies_for_want_of_floor = true;
    if (window->flies_for_want_of_floor)
        bw_walker_set_noclip(&window->walker, arrival.flying);
    window->flies_for_want_of_floor &= arrival.flying;
    bw_walker_go(&window->walker, arrival.view);
}

bool bw_window_go_to(bw_viewer *window, bw_place place, bw_error *error)
{
    bw_places *places = window->visit->level->places;
    bw_destination arrival;
    if (!bw_place_destination(places, place, &arrival, error))
        return false;
    bw_window_arrive(window, arrival);
    window->place = place;
    char *name = bw_place_name(places, place);
    window->toasts.count = 0;
    bw_window_tell(window, BW_NOTE, "At %s (%u of %u)%s", name, place.number + 1, bw_place_count(places, place.kind),
                   arrival.flying ? ", flying: there is nowhere to stand" : "");
    free(name);
    return true;
}

static void step_place(bw_viewer *window, bool forwards)
{
    const bw_level *level = window->visit->level;
    const bw_leaf *leaf = &level->bsp.leaves[bw_leaf_at(&level->bsp, window->walker.view.eye)];
    bw_place place = window->place;
    // The count starts from where the eye is, unless it has not moved since the last step.
    if (place.kind <= BW_PLACE_CLUSTER && (!window->walker.pinned || place.number == BW_NONE))
        place.number = (uint32_t)(place.kind == BW_PLACE_AREA ? leaf->area : leaf->cluster);
    uint32_t count = bw_place_count(level->places, place.kind);
    bw_error error;
    bw_error_set(&error, BW_USAGE, "This map has no %ss", bw_place_kind_names[place.kind]);
    for (uint32_t tries = 0; tries < BW_MIN(count, MAX_PASSED_OVER); tries++) {
        if (forwards)
            place.number = place.number + 1 < count ? place.number + 1 : 0;
        else
            place.number = place.number - 1 < count ? place.number - 1 : count - 1;
        if (bw_window_go_to(window, place, &error))
            return;
    }
    bw_window_toast(window, "%s", error.message);
}

void bw_window_next_place(bw_viewer *window)
{
    step_place(window, true);
}

void bw_window_previous_place(bw_viewer *window)
{
    step_place(window, false);
}

void bw_window_next_place_kind(bw_viewer *window)
{
    window->place = (bw_place){(window->place.kind + 1) % BW_PLACE_KINDS, BW_NONE};
    window->toasts.count = 0;
    bw_window_toast(window, "Stepping through %ss: this map has %u", bw_place_kind_names[window->place.kind],
                    bw_place_count(window->visit->level->places, window->place.kind));
}
