// Tuning of glibc's heap. It affects only speed, so another system may leave it empty.
#define _GNU_SOURCE
#include "base/os.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

void bw_os_tune_heap(void)
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    enum { RESERVED = 192 << 20, LARGEST_IN_HEAP = 32 << 20, USUAL_PADDING = 1 << 20, HUGE_PAGE = 2 << 20 };
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVED);
    // One padded request makes the heap claim its addresses now; none is backed by memory until it is used.
    uintptr_t start = ((uintptr_t)sbrk(0) + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    mallopt(M_TOP_PAD, RESERVED);
    void *volatile request = malloc(HUGE_PAGE);
    mallopt(M_TOP_PAD, USUAL_PADDING);
    free(request);
    uintptr_t end = (uintptr_t)sbrk(0);
    if (end > start)
        madvise((void *)start, end - start, MADV_HUGEPAGE);
#endif
}
