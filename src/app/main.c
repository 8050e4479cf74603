#include "app/verb.h"
#include "base/os.h"

int main(int count, char **words)
{
    bw_os_start_program();
    return bw_run(count, words);
}
