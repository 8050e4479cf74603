#include "base/arena.h"

#include "base/memory.h"

#include <string.h>

enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };

struct bw_arena_block {
    struct bw_arena_block *older;
    size_t used, size; ///< in units
    max_align_t units[];
};

void *bw_arena_alloc(bw_arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        bytes = SIZE_MAX / 2; // fails below, as out of memory
    size_t units = (bytes + sizeof(max_align_t) - 1) / sizeof(max_align_t);
    struct bw_arena_block *block = arena->newest;
    if (!block || block->size - block->used < units) {
        size_t usual = block ? BW_MIN(2 * block->size * sizeof(max_align_t), LARGEST_BLOCK) : FIRST_BLOCK;
        size_t capacity = BW_MAX(units, usual / sizeof(max_align_t));
        block = bw_alloc(1, sizeof *block + capacity * sizeof(max_align_t));
        block->older = arena->newest;
        block->size = capacity;
        arena->newest = block;
    }
    block->used += units;
    return block->units + block->used - units;
}

void *bw_arena_copy(bw_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = bw_arena_alloc(arena, count, size);
    if (count)
        memcpy(copy, items, count * size);
    return copy;
}

char *bw_arena_text(bw_arena *arena, bw_text text)
{
    char *copy = bw_arena_alloc(arena, text.length + 1, 1);
    if (text.length)
        memcpy(copy, text.start, text.length);
    return copy;
}

void bw_arena_free(bw_arena *arena)
{
    while (arena->newest) {
        struct bw_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
