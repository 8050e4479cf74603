/// `info --entities`: each entity's keys, links and modes of play.
#pragma once

#include "cli/verb.h"

json_t *bw_entities_json(const bw_level *level);
void bw_print_entities(const bw_level *level);
