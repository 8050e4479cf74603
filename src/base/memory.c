#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { EXIT_NO_MEMORY = 3 };

_Noreturn void bw_out_of_memory(size_t count, size_t size)
{
    fprintf(stderr, "bspwalk: out of memory (%.0f bytes were needed)\n", (double)count * (double)size);
    _Exit(EXIT_NO_MEMORY);
}

void *bw_alloc(size_t count, size_t size)
{
    void *block = calloc(BW_MAX(count, 1), BW_MAX(size, 1));
    if (!block)
        bw_out_of_memory(count, size);
    return block;
}

void *bw_resize(void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        bw_out_of_memory(count, size);
    void *resized = realloc(block, BW_MAX(bytes, 1));
    if (!resized)
        bw_out_of_memory(count, size);
    return resized;
}

void *bw_duplicate(const void *block, size_t count, size_t size)
{
    void *copy = bw_resize(NULL, count, size);
    if (count)
        memcpy(copy, block, count * size);
    return copy;
}

char *bw_format_list(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)BW_MAX(length, 0) + 1;
    char *text = bw_alloc(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *bw_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = bw_format_list(format, arguments);
    va_end(arguments);
    return text;
}

void *bw_grow(void *items, uint32_t *capacity, size_t needed, size_t size)
{
    if (needed > UINT32_MAX / 2)
        bw_out_of_memory(needed, size);
    *capacity = (uint32_t)BW_MAX(needed + needed / 2, 8);
    return bw_resize(items, *capacity, size);
}

void bw_buffer_add(bw_buffer *buffer, const void *data, size_t size)
{
    BW_RESERVE(*buffer, size + 1);
    if (size)
        memcpy(buffer->items + buffer->count, data, size);
    buffer->count += (uint32_t)size;
    buffer->items[buffer->count] = '\0';
}

void bw_buffer_print(bw_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = bw_format_list(format, arguments);
    va_end(arguments);
    bw_buffer_add(buffer, text, strlen(text));
    free(text);
}

void bw_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
