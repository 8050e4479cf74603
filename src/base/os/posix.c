// Linux, macOS and other POSIX systems.
#define _GNU_SOURCE
#include "base/os/system.h"

#include "base/lexer.h"
#include "base/limits.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

#ifdef __APPLE__
#include <xlocale.h>
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif

const bool bw_os_open_files_are_locked = false;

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
        .written_nanoseconds = (int64_t)((uint64_t)info.st_mtim.tv_sec * 1000000000 + (uint64_t)info.st_mtim.tv_nsec),
    };
}

int bw_system_open(const char *path, bw_open_mode mode)
{
    static const int flags[] = {O_RDONLY, O_WRONLY, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW};
    return open(path, flags[mode] | O_CLOEXEC, 0666);
}

bool bw_system_may(const char *path, bool write)
{
    // Root may write anything, but a file that has no write permission at all is not meant to be replaced.
    struct stat info;
    errno = EACCES;
    return !(write && stat(path, &info) == 0 && !(info.st_mode & 0222)) && access(path, write ? W_OK : R_OK) == 0;
}

bool bw_system_sync(int file)
{
#ifdef F_FULLFSYNC
    // On macOS, fsync leaves the data in the drive's cache.
    if (fcntl(file, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(file) == 0;
}

bool bw_system_replace(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0)
        chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}

bool bw_system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

void bw_os_remove(const char *path)
{
    unlink(path);
}

bw_strings bw_system_list(const char *folder)
{
    bw_strings names = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    for (const struct dirent *entry; (entry = readdir(listing));)
        BW_PUSH(names, bw_format("%s", entry->d_name));
    closedir(listing);
    return names;
}

char *bw_os_real_path(const char *path)
{
    return realpath(path, NULL);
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

uint32_t bw_os_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) == 0)
        return (uint32_t)CPU_COUNT(&usable);
#endif
    return (uint32_t)BW_MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

void bw_os_show_error(const char *message)
{
    fprintf(stderr, "bspwalk: %s\n", message);
}

// Mesa maps its cache's index from a sparse file. On a full disk, the first write to that raises SIGBUS.
static void disable_shader_cache_if_full(void)
{
    enum { LEAST_ROOM = 16 << 20 };
    const char *chosen = getenv("MESA_SHADER_CACHE_DIR");
    char *cache = chosen ? bw_format("%s", chosen) : bw_os_user_folder(BW_FOLDER_CACHE);
    if (!cache)
        return;
    char *folder = bw_format("%s/mesa_shader_cache", cache), *existing = bw_existing_part(folder);
    struct statvfs disk;
    if (statvfs(existing, &disk) == 0 && (uint64_t)disk.f_bavail * disk.f_frsize < LEAST_ROOM)
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    free(existing);
    free(folder);
    free(cache);
}

bw_arguments bw_os_init_process(int argc, char **argv)
{
    disable_shader_cache_if_full();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // libzip converts each entry's date, and without TZ the C library checks this file every time.
    setenv("TZ", ":/etc/localtime", 0);
    return (bw_arguments){argc, argv};
}

void bw_os_tune_heap(void)
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    enum { RESERVED = 192 << 20, LARGEST_IN_HEAP = 32 << 20, USUAL_PADDING = 1 << 20, HUGE_PAGE = 2 << 20 };
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVED);
    // One padded request makes the heap claim its addresses now; none is backed by memory until it is used.
    uintptr_t start = ((uintptr_t)sbrk(0) + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    mallopt(M_TOP_PAD, RESERVED);
    void *volatile request = malloc(HUGE_PAGE);
    mallopt(M_TOP_PAD, USUAL_PADDING);
    free(request);
    uintptr_t end = (uintptr_t)sbrk(0);
    if (end > start)
        madvise((void *)start, end - start, MADV_HUGEPAGE);
#endif
}

char *bw_os_font(bw_font_face face)
{
    static const char *const folders[] = {"/usr/share/fonts/truetype/dejavu",
                                          "/usr/share/fonts/dejavu-sans-fonts",
                                          "/usr/share/fonts/dejavu-sans-mono-fonts",
                                          "/usr/share/fonts/dejavu",
                                          "/usr/share/fonts/TTF",
                                          "/usr/share/fonts/truetype",
                                          "/usr/local/share/fonts/dejavu",
                                          "/System/Library/Fonts/Supplemental"};
    static const char *const names[][BW_FONT_FACES] = {
        {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"},
        {"Verdana.ttf", "Verdana Bold.ttf", "Andale Mono.ttf"},
    };
    for (size_t i = 0; i < BW_COUNT(names) * BW_COUNT(folders); i++) {
        char *path = bw_format("%s/%s", folders[i % BW_COUNT(folders)], names[i / BW_COUNT(folders)][face]);
        if (bw_os_stat(path).kind == BW_PATH_FILE)
            return path;
        free(path);
    }
    return NULL;
}

// A value of user-dirs.dirs: "$HOME/NAME" or an absolute path, with the shell's backslashes. The home folder itself
// means that the user has no such folder.
static char *expand_user_dir(bw_text value, const char *home)
{
    bool below_home = bw_text_starts(value, "$HOME/");
    size_t first = below_home ? strlen("$HOME") : 0;
    if (value.length < first + 2 || value.start[first] != '/')
        return NULL;
    bw_buffer path = {0};
    bw_buffer_print(&path, "%s", below_home ? home : "");
    for (size_t i = first; i < value.length; i++) {
        if (value.start[i] == '\\' && i + 1 < value.length)
            i++;
        bw_buffer_add(&path, value.start + i, 1);
    }
    return path.items;
}

// Desktops give Pictures and Documents names in the user's language, and list them in user-dirs.dirs.
static char *read_user_dir(const char *key, const char *home)
{
    const char *config = getenv("XDG_CONFIG_HOME");
    char *file =
        config && *config ? bw_format("%s/user-dirs.dirs", config) : bw_format("%s/.config/user-dirs.dirs", home);
    char *found = NULL;
    bw_bytes bytes = {0};
    if (bw_os_stat(file).kind == BW_PATH_FILE && bw_os_read(file, BW_LIMIT_SETTINGS_BYTES, &bytes, NULL)) {
        bw_decode_text(&bytes);
        bw_lexer lexer =
            bw_lexer_start(bw_text_of_bytes(bytes), (bw_syntax){.punctuation = "=", .hash_comments = true});
        for (bw_token token; bw_lex(&lexer, &token);) {
            if (bw_token_is(token, key) && bw_lex_on_line(&lexer, &token) && bw_token_is(token, "=") &&
                bw_lex_on_line(&lexer, &token)) {
                free(found);
                found = expand_user_dir(token.text, home);
            }
        }
    }
    free(bytes.data);
    free(file);
    return found;
}

char *bw_os_user_folder(bw_user_folder folder)
{
    static const struct {
        const char *variable, *below_home, *user_dir;
    } folders[] = {
        [BW_FOLDER_HOME] = {"HOME", "", NULL},
#ifdef __APPLE__
        [BW_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", "/Library/Application Support", NULL},
        [BW_FOLDER_CACHE] = {"XDG_CACHE_HOME", "/Library/Caches", NULL},
        [BW_FOLDER_DATA] = {"XDG_DATA_HOME", "/Library/Application Support", NULL},
#else
        [BW_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", "/.config", NULL},
        [BW_FOLDER_CACHE] = {"XDG_CACHE_HOME", "/.cache", NULL},
        [BW_FOLDER_DATA] = {"XDG_DATA_HOME", "/.local/share", NULL},
#endif
        [BW_FOLDER_PICTURES] = {NULL, "/Pictures", "XDG_PICTURES_DIR"},
        [BW_FOLDER_DOCUMENTS] = {NULL, "/Documents", "XDG_DOCUMENTS_DIR"},
        [BW_FOLDER_APP_DATA] = {NULL, "/Library/Application Support", NULL},
    };
    const char *chosen = folders[folder].variable ? getenv(folders[folder].variable) : NULL, *home = getenv("HOME");
    if (chosen && *chosen)
        return bw_format("%s", chosen);
    if (!home || !*home)
        return NULL;
    char *listed = folders[folder].user_dir ? read_user_dir(folders[folder].user_dir, home) : NULL;
    return listed ? listed : bw_format("%s%s", home, folders[folder].below_home);
}

static bw_strings paths_below(const char *root, const char *const *paths, size_t count)
{
    bw_strings joined = {0};
    for (size_t i = 0; root && i < count; i++)
        BW_PUSH(joined, bw_format("%s/%s", root, paths[i]));
    return joined;
}

bw_strings bw_os_install_folders(void)
{
#ifdef __APPLE__
    static const char *const paths[] = {"Applications", "opt/homebrew/share", "usr/local/share"};
#else
    static const char *const paths[] = {
        "usr/local/games", "usr/local/share/games", "usr/local/share", "opt", "usr/share/games", "usr/share"};
#endif
    const char *root = getenv("BSPWALK_SYSTEM_ROOT");
    return paths_below(root ? root : "", paths, BW_COUNT(paths));
}

static void add_below_data(bw_strings *folders, const char *path)
{
    char *data = bw_os_user_folder(BW_FOLDER_DATA);
    if (data)
        BW_PUSH(*folders, bw_format("%s/%s", data, path));
    free(data);
}

bw_strings bw_os_flatpak_folders(void)
{
    bw_strings folders = {0};
    const char *root = getenv("BSPWALK_SYSTEM_ROOT");
    add_below_data(&folders, "flatpak/app");
    BW_PUSH(folders, bw_format("%s/var/lib/flatpak/app", root ? root : ""));
    return folders;
}

bw_strings bw_os_steam_folders(void)
{
    static const char *const paths[] = {".steam/steam", ".local/share/Steam",
                                        ".var/app/com.valvesoftware.Steam/.local/share/Steam",
                                        "snap/steam/common/.local/share/Steam", "Library/Application Support/Steam"};
    const char *home = getenv("HOME");
    bw_strings folders = paths_below(home && *home ? home : NULL, paths, BW_COUNT(paths));
    add_below_data(&folders, "Steam");
    return folders;
}
