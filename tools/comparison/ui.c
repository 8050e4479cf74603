// A menu that shows nothing; the engine draws no frame without one.
#include "module.h"

enum { ON_VERSION = 0, VERSION = 6 };

intptr_t vmMain(int call)
{
    return call == ON_VERSION ? VERSION : 0;
}
