#include "base/os.h"
#include "cli/verb.h"

int main(int argc, char **argv)
{
    bw_arguments arguments = bw_os_init_process(argc, argv);
    return bw_run(arguments.count, arguments.items);
}
