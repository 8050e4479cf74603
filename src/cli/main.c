#include "base/os.h"
#include "cli/verb.h"

int main(int count, char **words)
{
    bw_os_start_program();
    return bw_run(count, words);
}
