/// Compiling a .map with the assets that a level in its place would have.
#pragma once

#include "level/level.h"

/// Compiles the file `request->map`, and adds its warnings to `notes`. Uses none of the request's `with_` fields.
bool bw_compile_file(const bw_level_request *request, bw_compile_settings settings, bw_notes *notes,
                     bw_compiled *result, bw_error *error);
