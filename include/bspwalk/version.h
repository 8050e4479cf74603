/// The release that these headers belong to. The build reads its version here.
#ifndef BSPWALK_VERSION_H
#define BSPWALK_VERSION_H

#define BW_VERSION_MAJOR 0
#define BW_VERSION_MINOR 2
#define BW_VERSION_PATCH 0

/// One number that rises with each release, for `#if BW_VERSION_NUMBER >= 10200` (1.2.0).
#define BW_VERSION_NUMBER (BW_VERSION_MAJOR * 10000 + BW_VERSION_MINOR * 100 + BW_VERSION_PATCH)

#endif
