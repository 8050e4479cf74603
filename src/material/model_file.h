/// Models in the formats that q3map2 bakes into a map: MD3, OBJ and ASE. Each is read into the form of an MD3.
#pragma once

#include "files/files.h"
#include "material/md3.h"

/// The error does not name the file. After a failure `model` is empty.
bool bw_model_file_read(bw_md3 *model, bw_files *files, const bw_file *file, bw_error *error);

/// The same from text. `name` is the model's path, by which its materials are named and an OBJ's MTL files found.
bool bw_obj_read(bw_md3 *model, bw_text text, const char *name, bw_files *files, bw_error *error);
bool bw_ase_read(bw_md3 *model, bw_text text, const char *name, bw_error *error);
