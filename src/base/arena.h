/// An arena (bump) allocator: many small allocations that are freed together. Not for use by two threads at once.
#pragma once

#include "base/text.h"

/// Empty when zeroed.
typedef struct {
    struct bw_arena_block *newest;
} bw_arena;

/// Zeroed, and aligned for any type.
void *bw_arena_alloc(bw_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *bw_arena_copy(bw_arena *arena, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));
/// A copy that ends with a NUL.
char *bw_arena_text(bw_arena *arena, bw_text text) __attribute__((returns_nonnull));
void bw_arena_free(bw_arena *arena);
