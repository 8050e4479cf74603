/// All that is known of a picked surface, brush or entity, as lines of text.
#pragma once

#include "inspect/pick.h"
#include "inspect/thumbnails.h"

/// Its strings are safe to show.
typedef struct {
    const char *name;
    const char *value; ///< NULL for a heading
    const char *brief; ///< the same without the folders that lead to a game's files; it may have several lines
    bw_image picture;  ///< or no pixels
    bool is_error, is_link;
    uint32_t entity; ///< that a link leads to, in bw_all_entities
} bw_property;

typedef struct {
    BW_ARRAY(bw_property) list;
    bw_arena arena;
} bw_properties;

/// The pictures belong to `thumbnails`. `trigger` is an unseen one in front of the surface, to link to, or BW_NONE.
bw_properties bw_properties_of(const bw_scene *scene, const bw_pick *pick, uint32_t trigger, bw_thumbnails *thumbnails);
void bw_properties_free(bw_properties *properties);

/// A line for each, with whole paths. Free it.
char *bw_properties_text(const bw_properties *properties);
