/// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdint.h>

void bw_progress_show(const char *label, uint32_t done, uint32_t total);
/// Call before printing anything else.
void bw_progress_clear(void);
