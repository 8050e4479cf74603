/// What the files of this folder share while they fill in a release.
#pragma once

#include "base/string_map.h"
#include "pack/release.h"

#define BW_GENERATED "generated"

typedef struct {
    bw_release *release;
    bw_level *level;
    const char *bare_name; ///< the map's name without the folder of "mp/NAME"
    bw_materials *stock_materials;
    bw_string_map packed, stock, missing;         ///< the paths that are in each list
    bw_string_map materials, definitions, models; ///< those that have been visited
    bw_buffer script;                             ///< the custom definitions
    bw_buffer script_sources;
    bw_string_map seen_sources;
    size_t bytes;
    bw_error error; ///< the first failure; nothing is read after it
} bw_collector;

/// Text that lasts as long as the release.
const char *bw_release_format(bw_release *release, const char *format, ...) BW_PRINTF(2, 3);
const char *bw_release_describe(bw_release *release, const bw_file *file);

/// Adds the name, which must outlive the set. False if it was there.
bool bw_first_visit(bw_string_map *set, const char *name);
/// Whether collecting has failed or was cancelled.
bool bw_collector_stopped(bw_collector *collector);
/// A failure stops the collector.
bool bw_collector_read(bw_collector *collector, const bw_file *file, bw_bytes *bytes);

/// Takes over `bytes`. The first file of a path stays.
void bw_collect_bytes(bw_collector *collector, const char *path, const char *from, bw_bytes bytes);
/// Lists the file as stock if the base game has the same, and else packs it. Returns whether it is packed. NULL is
/// ignored.
bool bw_collect_file(bw_collector *collector, const bw_file *file);
void bw_collect_stock(bw_collector *collector, const bw_file *file);
/// A release that lacks an `essential` file is not fit to be written.
void bw_collect_missing(bw_collector *collector, const char *name, const char *user, bool essential);
/// Warns that the base game has something else by this name.
void bw_warn_of_override(bw_collector *collector, const char *kind, const char *name, const bw_file *stock);
/// Packs text as FOLDER/NAME.EXTENSION, named after the map; or with a suffix, if the base game has that file.
void bw_collect_script(bw_collector *collector, const char *folder, const char *extension, const char *from,
                       bw_text text);

/// An image with its companions, such as a normal map. NULL is ignored.
void bw_collect_image(bw_collector *collector, const bw_file *file);
/// A material's definition and images. Unless it is `essential`, it may lack images.
void bw_collect_material(bw_collector *collector, const char *name, const char *user, bool essential);
/// With no `user`, it is not listed if it is missing: the name may be something other than a sound's.
void bw_collect_sound(bw_collector *collector, bw_text name, const char *user);

/// The materials of faces and fogs, and the world's sky box.
void bw_collect_surfaces(bw_collector *collector);
/// Models, sounds, music and replacement materials.
void bw_collect_entities(bw_collector *collector);
/// What is named after the map, such as its bot file, lightmaps and levelshot; and its readme and licence.
void bw_collect_map_files(bw_collector *collector);
void bw_collect_arena_entry(bw_collector *collector);

/// Where the game looks for the map's picture, without an extension.
const char *bw_levelshot_name(bw_release *release);
