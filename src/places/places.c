#include "places/places.h"

#include "base/string_map.h"
#include "base/suggest.h"
#include "base/thread.h"
#include "bsp/locate.h"
#include "game/game.h"
#include "game/items.h"
#include "game/spawn.h"
#include "places/roomiest.h"

#define ITEM_GAP 96.0f

const char *const bw_place_kind_names[BW_PLACE_KINDS] = {"area", "cluster", "spawn", "location", "item"};

typedef struct {
    const char *name;
    uint32_t repeat; ///< 1 for the first of its name
    bw_vec3 origin;
    int32_t cluster;
} landmark;

typedef BW_ARRAY(landmark) landmarks;

struct bw_places {
    const bw_bsp *bsp;
    bw_standing standing;
    bw_leaf_hulls hulls;
    bw_mutex *hulls_lock;
    bw_spawns spawns;
    landmarks locations, items;
    bw_arena names;
};

// Without Quake III's colour codes, such as ^1.
static const char *strip_colour_codes(bw_arena *arena, const char *message)
{
    char *name = bw_printable_copy(bw_text_of(message)), *to = name;
    for (const char *from = name; *from; from++)
        if (from[0] == '^' && from[1] && from[1] != '^')
            from++;
        else
            *to++ = *from;
    const char *kept = bw_arena_text(arena, bw_text_trimmed((bw_text){name, (size_t)(to - name)}));
    free(name);
    return kept;
}

static void add_landmark(bw_places *places, landmarks *list, bw_string_map *repeats, const bw_entity *entity,
                         const char *name)
{
    landmark mark = {.name = strip_colour_codes(&places->names, name),
                     .origin = bw_entity_vector(entity, "origin", (bw_vec3){0})};
    if (!*mark.name)
        return;
    uint32_t *repeat = bw_string_map_slot(repeats, bw_text_of(mark.name));
    mark.repeat = *repeat = *repeat == BW_NONE ? 1 : *repeat + 1;
    mark.cluster = places->bsp->leaves[bw_leaf_at(places->bsp, mark.origin)].cluster;
    BW_PUSH(*list, mark);
}

bw_places *bw_places_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world)
{
    bw_places *places = BW_NEW(bw_places, 1);
    places->bsp = bsp;
    places->hulls_lock = bw_mutex_create();
    places->standing = bw_standing_create(bsp, entities, world);
    places->spawns = bw_find_spawns(bsp, entities);
    bw_string_map repeats = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        const char *message = bw_entity_value(entity, "message");
        if (message && strcmp(entity->class_name, "target_location") == 0)
            add_landmark(places, &places->locations, &repeats, entity, message);
        else if (bw_item_kind_of(entity) != BW_NOT_AN_ITEM && bw_entity_in_play(entity))
            add_landmark(places, &places->items, &repeats, entity, entity->class_name);
    }
    bw_string_map_free(&repeats);
    return places;
}

void bw_places_destroy(bw_places *places)
{
    if (!places)
        return;
    bw_standing_free(&places->standing);
    bw_leaf_hulls_free(&places->hulls);
    bw_mutex_destroy(places->hulls_lock);
    bw_arena_free(&places->names);
    free(places->spawns.items);
    free(places->locations.items);
    free(places->items.items);
    free(places);
}

const bw_leaf_hulls *bw_places_leaf_hulls(bw_places *places, bw_error *error)
{
    bw_mutex_lock(places->hulls_lock);
    bool built = places->hulls.bsp || bw_leaf_hulls_build(&places->hulls, places->bsp, error);
    bw_mutex_unlock(places->hulls_lock);
    return built ? &places->hulls : NULL;
}

const bw_standing *bw_places_standing(const bw_places *places)
{
    return &places->standing;
}

uint32_t bw_place_count(const bw_places *places, bw_place_kind kind)
{
    const uint32_t counts[BW_PLACE_KINDS] = {places->bsp->area_count, places->bsp->cluster_count, places->spawns.count,
                                             places->locations.count, places->items.count};
    return counts[kind];
}

static const landmark *landmark_of(const bw_places *places, bw_place place)
{
    return &(place.kind == BW_PLACE_ITEM ? places->items : places->locations).items[place.number];
}

char *bw_place_name(const bw_places *places, bw_place place)
{
    if (place.kind < BW_PLACE_LOCATION)
        return bw_format("%s:%u", bw_place_kind_names[place.kind], place.number);
    const landmark *mark = landmark_of(places, place);
    return mark->repeat > 1 ? bw_format("%s:%u", mark->name, mark->repeat) : bw_format("%s", mark->name);
}

static bool find_numbered(const bw_places *places, bw_place_kind kind, bw_text digits, bw_place *place, bw_error *error)
{
    const char *word = bw_place_kind_names[kind];
    uint32_t count = bw_place_count(places, kind);
    double number;
    if (!count)
        return bw_fail(error, BW_USAGE, "has no %ss", word);
    if (!bw_parse_number(bw_text_trimmed(digits), &number) || number != floor(number) || number < 0 || number >= count)
        return bw_fail(error, BW_USAGE, "has no %s:%.*s; its %ss are 0 to %u", word, BW_TEXT_ARGS(digits), word,
                       count - 1);
    *place = (bw_place){kind, (uint32_t)number};
    return true;
}

// With `shortened`, an item's class is compared without its first word.
static bool find_named(const bw_places *places, bw_text wanted, bool shortened, bw_place *place)
{
    for (place->kind = shortened ? BW_PLACE_ITEM : BW_PLACE_LOCATION; place->kind < BW_PLACE_KINDS; place->kind++) {
        for (place->number = 0; place->number < bw_place_count(places, place->kind); place->number++) {
            char *name = bw_place_name(places, *place), *rest = strchr(name, '_');
            bool found = bw_text_is(wanted, shortened && rest ? rest + 1 : name);
            free(name);
            if (found)
                return true;
        }
    }
    return false;
}

static bool fail_unknown(const bw_places *places, const char *name, bw_error *error)
{
    bw_suggestions suggestions = {.typed = name};
    for (bw_place place = {BW_PLACE_LOCATION, 0}; place.kind < BW_PLACE_KINDS; place.kind++)
        for (place.number = 0; place.number < bw_place_count(places, place.kind); place.number++)
            if (landmark_of(places, place)->repeat == 1)
                bw_suggestions_add(&suggestions, landmark_of(places, place)->name);
    char *hint = bw_suggestions_text(&suggestions);
    bw_error_set(error, BW_USAGE, "has no place \"%.100s\"%s", name,
                 *hint ? hint : "; give area:N, cluster:N, spawn:N, or a name from `bspwalk areas MAP --places`");
    free(hint);
    return false;
}

bool bw_place_find(const bw_places *places, const char *name, bw_place *place, bw_error *error)
{
    bw_text wanted = bw_text_trimmed(bw_text_of(name));
    if (find_named(places, wanted, false, place) || find_named(places, wanted, true, place))
        return true;
    const char *colon = memchr(wanted.start, ':', wanted.length);
    for (bw_place_kind kind = 0; colon && kind < BW_PLACE_KINDS; kind++)
        if (bw_text_is(bw_text_trimmed((bw_text){wanted.start, (size_t)(colon - wanted.start)}),
                       bw_place_kind_names[kind]))
            return find_numbered(places, kind, bw_text_of(colon + 1), place, error);
    return fail_unknown(places, name, error);
}

static bw_destination destination_at(const bw_places *places, bw_vec3 point, bool on_ground)
{
    point.z += on_ground ? places->bsp->profile->player.eye : 0;
    return (bw_destination){{.eye = point, .yaw = bw_longest_view_yaw(places->standing.world, point)}, !on_ground};
}

static bool region_destination(bw_places *places, bw_place place, bw_destination *destination, bw_error *error)
{
    if (!bw_places_leaf_hulls(places, error))
        return false;
    bw_region region =
        bw_region_of(&places->hulls, place.kind == BW_PLACE_AREA ? BW_AREA : BW_CLUSTER, (int32_t)place.number);
    bw_vec3 origin;
    if (bw_standing_spot_in(&places->standing, &region, &origin)) {
        *destination = destination_at(places, origin, true);
        return true;
    }
    bw_roomiest_result room = bw_roomiest(places->bsp, places->standing.world, &region, BW_ROOMIEST_BUDGET);
    if (!room.found)
        return bw_fail(error, BW_USAGE, "%s %u has no free space", bw_place_kind_names[place.kind], place.number);
    *destination = destination_at(places, room.point, false);
    return true;
}

// For a location the view is at the point. For an item it is a little way off, looking at it.
static bw_destination landmark_destination(const bw_places *places, bw_vec3 point, bool is_item)
{
    bw_vec3 origin;
    bool on_ground = bw_standing_spot_near(&places->standing, point, is_item ? ITEM_GAP : 0, &origin);
    bw_destination destination = destination_at(places, on_ground ? origin : point, on_ground);
    if (is_item && !on_ground) {
        bw_vec3 away =
            bw_add_scaled(point, bw_angles_to_axes((bw_vec3){-15, destination.view.yaw, 0}).forward, ITEM_GAP);
        destination.view.eye =
            bw_trace(places->standing.world, (bw_shape){.radius = 8}, point, away, BW_CONTENTS_SOLID).end;
    }
    bw_vec3 towards = bw_sub(point, destination.view.eye);
    if (is_item && hypotf(towards.x, towards.y) > 1) {
        destination.view.pitch = bw_direction_to_angles(towards).x;
        destination.view.yaw = bw_direction_to_angles(towards).y;
    }
    return destination;
}

bool bw_place_destination(bw_places *places, bw_place place, bw_destination *destination, bw_error *error)
{
    if (place.kind < BW_PLACE_SPAWN)
        return region_destination(places, place, destination, error);
    if (place.kind == BW_PLACE_SPAWN)
        *destination = (bw_destination){.view = bw_spawn_view(places->bsp, places->spawns.items[place.number])};
    else
        *destination = landmark_destination(places, landmark_of(places, place)->origin, place.kind == BW_PLACE_ITEM);
    return true;
}

const char *bw_location_at(const bw_places *places, bw_vec3 eye)
{
    int32_t cluster = places->bsp->leaves[bw_leaf_at(places->bsp, eye)].cluster;
    const char *name = NULL;
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < places->locations.count; i++) {
        const landmark *mark = &places->locations.items[i];
        float distance = bw_length(bw_sub(mark->origin, eye));
        if (distance < nearest && bw_cluster_visible(places->bsp, cluster, mark->cluster))
            nearest = distance, name = mark->name;
    }
    return name;
}
