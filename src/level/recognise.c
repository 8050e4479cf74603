#include "level/recognise.h"

static bool has_class(const bw_entities *entities, const char *const *classes)
{
    for (uint32_t i = 0; classes && i < entities->count; i++)
        if (bw_names_hold(classes, entities->items[i].class_name))
            return true;
    return false;
}

const bw_profile *bw_recognise_game(const bw_level *level)
{
    for (const bw_profile *profile = bw_profiles; profile->name; profile++)
        if (has_class(&level->entities, profile->signs.classes))
            return profile;
    const bw_profile *profile = bw_profiles;
    while (profile->signs.format != level->bsp.format)
        profile++;
    return profile;
}
