// The linker takes this only while the folder has no light.c.
#include "compile/light.h"

bool bw_light(bw_bsp *bsp, const bw_light_options *options, bw_error *error)
{
    (void)bsp, (void)error;
    bw_notes_add(options->notes, BW_WARNING, "unlit", "", "this build has no light stage");
    return true;
}
