/// Which game a map is for.
#pragma once

#include "level/level.h"

const bw_profile *bw_recognise_game(const bw_level *level);
