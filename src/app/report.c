#include "app/report.h"

#include "app/args.h"
#include "base/os.h"
#include "check/check.h"

#include <stdio.h>

int bw_report(const bw_error *error)
{
    bw_os_show_error(error->message);
    return error->status == BW_USAGE ? BW_EXIT_USAGE : error->status == BW_NO_DISPLAY ? BW_EXIT_DISPLAY : BW_EXIT_FILE;
}

bw_severity bw_severity_outside_check(bw_note note)
{
    return note.severity == BW_ERROR && strcmp(note.code, "leak") != 0 ? BW_WARNING : note.severity;
}

void bw_print_note(bw_note note)
{
    fprintf(stderr, "bspwalk: %s: %s\n", bw_severity_name(bw_severity_outside_check(note)), note.message);
}

void bw_print_notes(const bw_notes *notes, uint32_t *printed)
{
    for (; *printed < bw_notes_count(notes); ++*printed)
        bw_print_note(bw_notes_get(notes, *printed));
}
