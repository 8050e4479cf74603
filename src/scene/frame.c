#include "scene/frame.h"

#include <stddef.h>

const char *const bw_mode_names[] = {"lit", "lightmap", "fullbright", "flat", "normals", "clusters", "overdraw", NULL};
const char *const bw_wireframe_names[] = {"off", "overlay", "through", NULL};
