#pragma once

#include "base/memory.h"

/// The four words of the MD4 digest, XORed together (Quake III: Com_BlockChecksum). A bot file holds its map's.
uint32_t bw_block_checksum(bw_bytes bytes);
