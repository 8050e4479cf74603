/// Twins of the POSIX calls that tests make, for Windows.
#pragma once

#ifdef _WIN32

#include <stddef.h>

/// HOME and the XDG variables set the Windows variables that have their meaning.
int setenv(const char *name, const char *value, int replace);
int unsetenv(const char *name);

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);

/// Skips the test, and says why.
int skip_on_windows(const char *reason);

#define symlink(target, path) ((void)(target), (void)(path), skip_on_windows("making a link needs a privilege"))
#define mkfifo(path, mode) ((void)(path), skip_on_windows("there are no pipes among files"))

/// A folder below BSPWALK_SYSTEM_ROOT in which games are installed.
#define SYSTEM_GAMES "Games/"

/// For the start of a test that cannot run on Windows.
#define NEEDS_POSIX(reason) skip_on_windows(reason)

#else

#define SYSTEM_GAMES "usr/share/games/"
#define NEEDS_POSIX(reason) ((void)0)

#endif
