/// Allocation and growing arrays. Sizes are checked before they get here, so running out of memory ends the process
/// (with a message and exit code 3) and no caller tests for NULL. Release everything with free().
#pragma once

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define BW_COUNT(array) (sizeof(array) / sizeof *(array))
#define BW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BW_MAX(a, b) ((a) > (b) ? (a) : (b))

/// A file's contents. One NUL follows them, which `size` leaves out.
typedef struct {
    uint8_t *data;
    size_t size;
} bw_bytes;

/// For an allocation that a library failed to make.
_Noreturn void bw_out_of_memory(size_t count, size_t size);

/// Zeroed, and never NULL, even for a count of 0.
void *bw_alloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
/// Like realloc: new bytes are not zeroed.
void *bw_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *bw_duplicate(const void *block, size_t count, size_t size) __attribute__((malloc, returns_nonnull));
char *bw_format(const char *format, ...) BW_PRINTF(1, 2) __attribute__((returns_nonnull));
char *bw_format_list(const char *format, va_list arguments) BW_PRINTF(1, 0) __attribute__((returns_nonnull));

#define BW_NEW(type, count) ((type *)bw_alloc(count, sizeof(type)))

/// A growing array, empty when zeroed. Free its `items`.
#define BW_ARRAY(type)            \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/// Makes room for `extra` more items, and leaves `items` not NULL. Like BW_PUSH, it evaluates `array` more than once.
#define BW_RESERVE(array, extra)                                                                             \
    ((size_t)(array).count + (extra) > (array).capacity || !(array).items                                    \
         ? (void)((array).items = bw_grow((array).items, &(array).capacity, (size_t)(array).count + (extra), \
                                          sizeof *(array).items))                                            \
         : (void)0)

#define BW_PUSH(array, ...) (BW_RESERVE(array, 1), (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

void *bw_grow(void *items, uint32_t *capacity, size_t needed, size_t size) __attribute__((returns_nonnull));

/// Bytes or text being written. A NUL always follows what was added.
typedef BW_ARRAY(char) bw_buffer;

void bw_buffer_add(bw_buffer *buffer, const void *data, size_t size);
void bw_buffer_print(bw_buffer *buffer, const char *format, ...) BW_PRINTF(2, 3);

/// qsort, which also accepts an empty array that is NULL.
void bw_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
