#include "base/os.h"
#include "cli/verb.h"

int main(int count, char **words)
{
    bw_os_init_process();
    return bw_run(count, words);
}
