/// A file for libzip to read that is open only while it is being read, so that another program may replace it.
#pragma once

#include <stdio.h>
#include <zip.h>

/// `*stream` is NULL or the open file. The caller may close it and set it to NULL between any two calls to libzip.
/// It and `path` must outlive the source.
zip_source_t *bw_zip_source_create(const char *path, uint64_t size, FILE **stream, zip_error_t *cause);
