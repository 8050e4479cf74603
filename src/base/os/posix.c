// Files, clocks and the process, for POSIX systems.
#define _GNU_SOURCE
#include "base/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bw_path_state bw_os_stat(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return (bw_path_state){0};
    return (bw_path_state){
        .kind = S_ISREG(info.st_mode)   ? BW_PATH_FILE
                : S_ISDIR(info.st_mode) ? BW_PATH_FOLDER
                                        : BW_PATH_OTHER,
        .size = (uint64_t)info.st_size,
        .identity = info.st_ino,
        .changed_nanoseconds = (int64_t)info.st_ctim.tv_sec * 1000000000 + info.st_ctim.tv_nsec,
    };
}

static bool fail_with_errno(bw_error *error, const char *action, const char *path)
{
    return bw_fail(error, errno == ENOENT ? BW_NOT_FOUND : BW_IO, "%s: cannot %s: %s", path, action, strerror(errno));
}

bool bw_os_check_access(const char *path, bw_error *error)
{
    return access(path, R_OK) == 0 || (errno != EACCES && errno != ELOOP) || fail_with_errno(error, "open", path);
}

static bool read_all(int file, const char *name, size_t limit, bw_bytes *bytes, bw_error *error)
{
    struct stat info;
    size_t expected = fstat(file, &info) == 0 && S_ISREG(info.st_mode) ? (size_t)info.st_size : 0, capacity = 0;
    while (expected <= limit && bytes->size <= limit) {
        if (bytes->size == capacity) {
            capacity = BW_MIN(BW_MAX(expected, 2 * capacity + 4096), limit) + 1;
            bytes->data = bw_resize(bytes->data, capacity + 1, 1);
        }
        ssize_t got = read(file, bytes->data + bytes->size, capacity - bytes->size);
        if (got < 0 && errno != EINTR)
            return fail_with_errno(error, "read", name);
        if (got == 0) {
            bytes->data[bytes->size] = 0;
            return true;
        }
        bytes->size += (size_t)BW_MAX(got, 0);
    }
    return bw_fail(error, BW_LIMIT, "%s: larger than the limit of %.4g MiB", name, (double)limit / (1 << 20));
}

bool bw_os_read(const char *path, size_t limit, bw_bytes *bytes, bw_error *error)
{
    *bytes = (bw_bytes){0};
    int file = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (file < 0)
        return fail_with_errno(error, "open", path);
    bool done = read_all(file, path ? path : "standard input", limit, bytes, error);
    if (path)
        close(file);
    if (!done) {
        free(bytes->data);
        *bytes = (bw_bytes){0};
    }
    return done;
}

// Takes over the file, and closes it.
static bool write_all(int file, const uint8_t *data, size_t size, bool durable)
{
    bool done = true;
    while (done && size) {
        ssize_t written = write(file, data, size);
        done = written >= 0 || errno == EINTR;
        data += BW_MAX(written, 0);
        size -= (size_t)BW_MAX(written, 0);
    }
    // Some file systems cannot sync.
    if (done && (!durable || fsync(file) == 0 || errno == EINVAL))
        return close(file) == 0;
    int cause = errno;
    close(file);
    errno = cause;
    return false;
}

static bool replace_file(const char *path, const void *data, size_t size, bool durable)
{
    // The file's own name may be too long to add to. The address of `path` tells this process's threads apart.
    int folder_length = (int)(bw_path_base(bw_text_of(path)).start - path);
    char *temporary = bw_format("%.*sbspwalk-%ld-%zx.part", folder_length, path, (long)getpid(), (size_t)&path);
    struct stat old;
    int file = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file >= 0 && stat(path, &old) == 0)
        fchmod(file, old.st_mode & 0777);
    bool done = file >= 0 && write_all(file, data, size, durable) && rename(temporary, path) == 0;
    int cause = errno;
    if (!done && file >= 0)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return done;
}

static bool write_file(const char *path, const void *data, size_t size, bool durable, bw_error *error)
{
    // A device or a pipe must be written to, not replaced.
    if (bw_os_stat(path).kind == BW_PATH_OTHER) {
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return (file >= 0 && write_all(file, data, size, false)) || fail_with_errno(error, "write", path);
    }
    char *target = bw_os_real_path(path); // so that a link stays a link
    bool done = replace_file(target ? target : path, data, size, durable) || fail_with_errno(error, "write", path);
    free(target);
    return done;
}

bool bw_os_write(const char *path, const void *data, size_t size, bw_error *error)
{
    return write_file(path, data, size, false, error);
}

bool bw_os_write_durably(const char *path, const void *data, size_t size, bw_error *error)
{
    return write_file(path, data, size, true, error);
}

bool bw_os_make_folder(const char *path, bw_error *error)
{
    if (!*path || bw_os_stat(path).kind == BW_PATH_FOLDER)
        return true;
    char *parent = bw_text_copy(bw_path_folder(bw_text_of(path)));
    bool done = strlen(parent) == strlen(path) || bw_os_make_folder(parent, error);
    free(parent);
    if (!done || mkdir(path, 0777) == 0)
        return done;
    return (errno == EEXIST && bw_os_stat(path).kind == BW_PATH_FOLDER) ||
           fail_with_errno(error, "make the folder", path);
}

void bw_os_remove(const char *path)
{
    unlink(path);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bw_strings bw_os_list(const char *folder)
{
    bw_strings names = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            BW_PUSH(names, bw_format("%s", entry->d_name));
    closedir(listing);
    bw_sort(names.items, names.count, sizeof *names.items, compare_strings);
    return names;
}

char *bw_os_real_path(const char *path)
{
    return realpath(path, NULL);
}

bool bw_os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

double bw_os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void bw_os_sleep(double seconds)
{
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

double bw_os_read_decimal(bw_text digits)
{
    char buffer[64] = "",
         *string = digits.length < sizeof buffer ? memcpy(buffer, digits.start, digits.length) : bw_text_copy(digits);
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0); // a static object in every C library: this is cheap
    double number = strtod_l(string, NULL, c_locale);
    freelocale(c_locale);
    if (string != buffer)
        free(string);
    return number;
}

void bw_os_init_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // libzip converts each entry's date, and without TZ the C library checks this file every time.
    setenv("TZ", ":/etc/localtime", 0);
}
