/// How well a few typed letters stand for a name.
#pragma once

/// Higher is better, and 0 is no match. Each word of `typed`, in any order and case, must be in `name`: as part of it,
/// as an abbreviation, or with one slip. Failing that it may be in `keywords`, for less. With no word, all match alike.
float bw_match(const char *typed, const char *name, const char *keywords);
