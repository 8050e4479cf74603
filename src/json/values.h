/// JSON values from the project's own types.
#pragma once

#include "base/vec.h"

#include <jansson.h>

/// A string from text in any encoding.
json_t *bw_json_text(const char *text);
json_t *bw_json_vector(bw_vec3 vector);
