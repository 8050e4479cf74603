#include "cli/progress.h"

#include "base/os.h"

enum { BAR_WIDTH = 30, LABEL_BYTES = 36 };

void bw_progress_show(const char *label, uint32_t done, uint32_t total)
{
    if (!bw_os_is_terminal(stderr) || !total)
        return;
    char bar[BAR_WIDTH + 1] = "", safe[LABEL_BYTES];
    for (uint64_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i * total < (uint64_t)done * BAR_WIDTH ? '#' : '-';
    bw_printable(safe, sizeof safe, bw_text_of(label));
    fprintf(stderr, "\r\033[K[%s] %3.0f%% %s", bar, 100.0 * done / total, safe);
}

void bw_progress_clear(void)
{
    if (bw_os_is_terminal(stderr))
        fputs("\r\033[K", stderr);
}
