/// Cancelling long work from another thread. The work reads a flag that its starter owns, and that is never cleared.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

/// Work with a NULL flag is never cancelled.
static inline bool bw_cancelled(const atomic_bool *cancel)
{
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}
