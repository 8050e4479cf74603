/// The names of dpk packages: NAME_VERSION.dpk, with perhaps _CHECKSUM after the version.
#pragma once

#include "base/text.h"

typedef struct {
    bw_text name, version;
} bw_package_name;

bw_package_name bw_package_name_of(const char *path);

/// By name, and then from the oldest version to the newest, in Debian's order (deb-version(7)).
int bw_compare_packages(bw_package_name a, bw_package_name b);
