/// Fuzzy matching of a query against a name.
#pragma once

/// Higher is better, and 0 is no match. Each word of `query`, in any order and case, must be in `name`: as part of it,
/// as an abbreviation, or with one typo. Failing that it may be in `keywords`, for a lower score. With no word, all
/// match alike.
float bw_fuzzy_match(const char *query, const char *name, const char *keywords);
