// Linked into sanitized programs that use OpenGL, so that the leak check reports only this project's leaks.
#include <dlfcn.h>

// A driver that is unloaded takes its globals with it, and all that they point to then looks lost.
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer looks for these names
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus-1.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier)
