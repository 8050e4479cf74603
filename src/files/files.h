/// The virtual file system (Quake III: the search paths of files.c).
///
/// A search path is a list of mounts, from the highest priority down. A mount is a folder with its pk3s, or one
/// archive. A name is looked up in each mount in turn, without regard to case: loose files first, and then the pk3s
/// from the last in the alphabet to the first. The first copy found wins. Any thread may search and read.
#pragma once

#include "base/embedded.h"
#include "base/notes.h"
#include "base/text.h"
#include "files/watch.h"
#include "profile/profile.h"

typedef struct bw_files bw_files;

/// One copy of a file. It lasts as long as its search path.
typedef struct {
    const char *name; ///< as stored, with `/` between its parts, less a folder that wraps a whole archive
    const char *pack; ///< the path of the archive or folder that holds it
    bool loose;       ///< it is the file `pack`/`name` on disk
} bw_file;

typedef BW_ARRAY(const bw_file *) bw_file_list;

/// `notes`, which may be NULL, is told of archives that cannot be read, and must outlive the search path.
bw_files *bw_files_create(bw_notes *notes);
void bw_files_destroy(bw_files *files);

/// The game by whose rules scripts and images on this path are found and read; Quake III until it is set.
void bw_files_set_profile(bw_files *files, const bw_profile *profile);
const bw_profile *bw_files_profile(const bw_files *files);

/// Adds a game folder, with its archives, below all that were added before. Not while other threads search.
void bw_files_add_folder(bw_files *files, const char *folder);
/// The same for one archive, with any pk3s that it holds.
bool bw_files_add_archive(bw_files *files, const char *path, bw_error *error);
/// The same for an archive that is compiled into the program.
bool bw_files_add_embedded(bw_files *files, const bw_embedded *archive, bw_error *error);
/// The same for all that `other` has, without listing anything again. The two may be destroyed in either order.
void bw_files_add_shared(bw_files *files, const bw_files *other);
/// The same, last of all, for a game that may have nothing to do with the rest. Lists start with its files, so that its
/// scripts, of which the last wins, override none of the others.
void bw_files_add_fallback(bw_files *files, const bw_files *other);

/// Leaves the files of this archive out of every search, in whichever mount it is. It need not exist.
void bw_files_exclude(bw_files *files, const char *archive);

/// A folder's dpk packages are all on the path, so that their maps can be found. This leaves only those that the game
/// would load, and puts them first: the profile's base package and then `pack`, the map's, each followed by its DEPS.
/// If `pack` is NULL or no package, they all stay or all go, as the profile has packages or not. Call it last.
void bw_files_select_packages(bw_files *files, const char *pack);

/// From now on, tells `watch` of each archive that is added, each loose file that is read, and each place where a new
/// file would change an answer. `watch` may be NULL, and must outlive the search path.
void bw_files_set_watch(bw_files *files, bw_watch *watch);

/// Tells `notes` too of the archives that could not be read.
void bw_files_report(const bw_files *files, bw_notes *notes);

/// The winning copy, or NULL. `\`, `./` and doubled slashes are normalized; no name reaches outside the search path.
const bw_file *bw_files_find(bw_files *files, const char *name);
/// The place on the search path of the mount that holds the file, from 0 for the highest.
uint32_t bw_files_rank(const bw_files *files, const bw_file *file);
/// The next copy down that `file` hides, or NULL.
const bw_file *bw_files_overridden_by(bw_files *files, const bw_file *file);

/// The winning copies below `folder` (at any depth) that end with `extension`: pack by pack from the highest priority
/// down, and in directory order within one. Free its `items`.
bw_file_list bw_files_list(bw_files *files, const char *folder, const char *extension);

/// The file that a link in an archive leads to on this search path, or `file` if it is no link. NULL on failure.
const bw_file *bw_files_follow_links(bw_files *files, const bw_file *file, bw_error *error);

/// Follows links. Fails once this search path has spent BW_LIMIT_LEVEL_BYTES, since a small archive can hold any number
/// of huge files. `file` may come from another search path.
bool bw_files_read(bw_files *files, const bw_file *file, size_t limit, bw_bytes *bytes, bw_error *error);
/// Counts what was decoded from a file against that limit too.
void bw_files_count_decoded(bw_files *files, uint64_t bytes);

/// Whether it ends with ".dpk" or ".dpkdir".
bool bw_is_package(bw_text path);
/// Whether it ends with ".pk3dir" or ".dpkdir".
bool bw_is_unpacked_archive(bw_text path);

/// "pak0.pk3:scripts/a.shader" with the archive's whole path, or a loose file's path. Free it.
char *bw_file_describe(const bw_file *file);
/// The file on disk that holds it: itself or an archive. Free it.
char *bw_file_disk_path(const bw_file *file);
