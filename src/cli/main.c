#include "base/os.h"
#include "cli/verb.h"

int main(int argc, char **argv)
{
    bw_os_init_process();
    return bw_run(argc, argv);
}
