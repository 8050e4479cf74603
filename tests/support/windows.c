#include "support/scratch.h"
#include "support/test.h"

#ifdef _WIN32

#include <windows.h>

static void set_variable(const char *name, const char *value)
{
    wchar_t entry[2048];
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text_of("%s=%s", name, value), -1, entry, BW_COUNT(entry)));
    _wputenv(entry);
}

int setenv(const char *name, const char *value, int replace)
{
    (void)replace;
    set_variable(name, value);
    if (strcmp(name, "HOME") == 0) {
        set_variable("USERPROFILE", value);
        set_variable("APPDATA", *value ? path_in(value, ".config") : "");
        set_variable("LOCALAPPDATA", *value ? path_in(value, ".cache") : "");
    }
    if (*value && strcmp(name, "XDG_CONFIG_HOME") == 0)
        set_variable("APPDATA", value);
    if (*value && strcmp(name, "XDG_CACHE_HOME") == 0)
        set_variable("LOCALAPPDATA", value);
    return 0;
}

int unsetenv(const char *name)
{
    return setenv(name, "", 1);
}

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size)
{
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp((const char *)bytes + at, part, part_size) == 0)
            return (char *)bytes + at;
    return NULL;
}

int skip_on_windows(const char *reason)
{
    print_message("Not on Windows: %s\n", reason);
    skip();
    return -1;
}

#endif
