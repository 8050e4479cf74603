// Reading and writing whole files, on the descriptors that every system's C library has.
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64
#include "base/os/system.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

// Windows counts the bytes of one read or write in an int.
#define LARGEST_TRANSFER ((size_t)1 << 30)

static bool fail_with_errno(bw_error *error, const char *action, const char *path)
{
    return bw_fail(error, errno == ENOENT ? BW_NOT_FOUND : BW_IO, "%s: cannot %s: %s", path, action, strerror(errno));
}

bool bw_os_check_access(const char *path, bw_error *error)
{
    return bw_system_may(path, false) || (errno != EACCES && errno != ELOOP) || fail_with_errno(error, "open", path);
}

bool bw_os_check_writable(const char *path, bw_error *error)
{
    return bw_os_stat(path).kind == BW_PATH_MISSING || bw_system_may(path, true) ||
           fail_with_errno(error, "write", path);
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
        ssize_t got = read(file, bytes->data + bytes->size, (unsigned)BW_MIN(capacity - bytes->size, LARGEST_TRANSFER));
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
    int file = path ? bw_system_open(path, BW_OPEN_READ) : STDIN_FILENO;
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

bool bw_os_read_some(void *data, size_t room, size_t *size, bw_error *error)
{
    ssize_t got;
    do
        got = read(STDIN_FILENO, data, (unsigned)BW_MIN(room, LARGEST_TRANSFER));
    while (got < 0 && errno == EINTR);
    *size = (size_t)BW_MAX(got, 0);
    return got >= 0 || fail_with_errno(error, "read", "standard input");
}

bool bw_write_fully(int file, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file, (const uint8_t *)data + done, (unsigned)BW_MIN(size - done, LARGEST_TRANSFER));
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)BW_MAX(written, 0);
    }
    return true;
}

// Takes over the file, and closes it.
static bool write_all(int file, const uint8_t *data, size_t size, bool durable)
{
    bool done = bw_write_fully(file, data, size);
    // Some file systems cannot sync.
    if (done && (!durable || bw_system_sync(file) || errno == EINVAL))
        return close(file) == 0;
    int cause = errno;
    close(file);
    errno = cause;
    return false;
}

char *bw_os_temporary_for(const char *path)
{
    char *target = bw_os_real_path(path);
    path = target ? target : path;
    // The file's own name may be too long to add to. The address of `path` tells this process's threads apart.
    int folder_length = (int)(bw_path_base(bw_text_of(path)).start - path);
    char *temporary = bw_format("%.*sbspwalk-%ld-%zx.part", folder_length, path, (long)getpid(), (size_t)&path);
    free(target);
    return temporary;
}

bool bw_os_replace(const char *temporary, const char *path, bw_error *error)
{
    char *target = bw_os_real_path(path); // so that a link stays a link
    bool done = bw_system_replace(temporary, target ? target : path) || fail_with_errno(error, "write", path);
    free(target);
    return done;
}

static bool replace_file(const char *path, const void *data, size_t size, bool durable, bw_error *error)
{
    char *temporary = bw_os_temporary_for(path);
    int file = bw_system_open(temporary, BW_OPEN_NEW);
    bool done = ((file >= 0 && write_all(file, data, size, durable)) || fail_with_errno(error, "write", path)) &&
                bw_os_replace(temporary, path, error);
    if (!done && file >= 0)
        bw_os_remove(temporary);
    free(temporary);
    return done;
}

char *bw_existing_part(const char *path)
{
    char *part = bw_format("%s", path);
    for (size_t before = SIZE_MAX; strlen(part) < before && *part && bw_os_stat(part).kind == BW_PATH_MISSING;) {
        before = strlen(part);
        part[bw_path_folder(bw_text_of(part)).length] = '\0';
    }
    if (*part)
        return part;
    free(part);
    return bw_format("%s", *path == '/' ? "/" : ".");
}

// Permissions do not tell of a full disk or of a file system such as /proc, so this writes a file.
static bool try_folder(const char *folder, const char *name, bw_error *error)
{
    char *existing = bw_existing_part(folder);
    char *trial = bw_format("%s/bspwalk-%ld-%zx.part", existing, (long)getpid(), (size_t)&folder);
    int file = bw_system_open(trial, BW_OPEN_NEW);
    bool fine = (file >= 0 && write_all(file, (const uint8_t *)"", 1, false)) ||
                bw_fail(error, BW_IO, "%s: cannot write in %s: %s", name, existing, strerror(errno));
    if (file >= 0)
        bw_os_remove(trial);
    free(trial);
    free(existing);
    return fine;
}

bool bw_os_check_output_folder(const char *folder, bw_error *error)
{
    return try_folder(folder, folder, error);
}

bool bw_os_check_output(const char *path, bw_error *error)
{
    bw_path_kind kind = bw_os_stat(path).kind;
    if (kind == BW_PATH_FOLDER)
        return bw_fail(error, BW_IO, "%s: cannot write: it is a folder", path);
    char *target = bw_os_real_path(path), *folder = bw_text_copy(bw_path_folder(bw_text_of(target ? target : path)));
    bool fine = bw_os_check_writable(path, error) && (kind == BW_PATH_OTHER || try_folder(folder, path, error));
    free(folder);
    free(target);
    return fine;
}

static bool write_file(const char *path, const void *data, size_t size, bool durable, bw_error *error)
{
    if (!path) {
        fwrite(data, 1, size, stdout);
        return true;
    }
    // A device or a pipe must be written to, not replaced.
    if (bw_os_stat(path).kind == BW_PATH_OTHER) {
        int file = bw_system_open(path, BW_OPEN_DEVICE);
        return (file >= 0 && write_all(file, data, size, false)) || fail_with_errno(error, "write", path);
    }
    return bw_os_check_writable(path, error) && replace_file(path, data, size, durable, error);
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
    if (!done || bw_system_make_folder(path))
        return done;
    return (errno == EEXIST && bw_os_stat(path).kind == BW_PATH_FOLDER) ||
           fail_with_errno(error, "make the folder", path);
}

bool bw_os_make_folder_for(const char *file, bw_error *error)
{
    char *folder = bw_text_copy(bw_path_folder(bw_text_of(file)));
    bool made = bw_os_make_folder(folder, error);
    free(folder);
    return made;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bw_strings bw_os_list(const char *folder)
{
    bw_strings names = bw_system_list(folder);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], ".") != 0 && strcmp(names.items[i], "..") != 0)
            names.items[kept++] = names.items[i];
        else
            free(names.items[i]);
    }
    names.count = kept;
    bw_sort(names.items, names.count, sizeof *names.items, compare_strings);
    return names;
}

FILE *bw_os_open_at(const char *path, uint64_t offset)
{
    int file = bw_system_open(path, BW_OPEN_READ);
    FILE *stream = file >= 0 && lseek(file, (off_t)offset, SEEK_SET) >= 0 ? fdopen(file, "rb") : NULL;
    if (!stream && file >= 0)
        close(file);
    return stream;
}

bool bw_os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}
