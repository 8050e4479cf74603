// Windows. Paths are UTF-8 everywhere else, and become UTF-16 here.
#include "base/os/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <shlobj.h>

const bool bw_os_open_files_are_locked = true;

wchar_t *bw_to_wide(const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = BW_NEW(wchar_t, (size_t)length + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static char *to_utf8(const wchar_t *wide)
{
    int length = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = BW_NEW(char, (size_t)length + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, length, NULL, NULL);
    return text;
}

/// With forward slashes, and without the prefix of a long path.
static char *from_system_path(const wchar_t *wide)
{
    bool is_share = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    char *path = to_utf8(wide + (is_share ? 6 : wcsncmp(wide, L"\\\\?\\", 4) == 0 ? 4 : 0));
    for (char *at = path; *at; at++)
        *at = *at == '\\' || (is_share && at == path) ? '/' : *at;
    return path;
}

/// The absolute path, with the prefix that lifts the limit of 260 characters.
static wchar_t *to_system_path(const char *path)
{
    // The folder of "C:\map.bsp" is "C:", which by itself would mean the current folder on that drive.
    char *whole = bw_format(strlen(path) == 2 && path[1] == ':' ? "%s/" : "%s", path);
    wchar_t *wide = bw_to_wide(whole);
    DWORD length = GetFullPathNameW(wide, 0, NULL, NULL) + 1;
    wchar_t *full = BW_NEW(wchar_t, length), *prefixed = BW_NEW(wchar_t, (size_t)length + 8);
    GetFullPathNameW(wide, length, full, NULL);
    bool is_rooted = wcsncmp(full, L"\\\\", 2) == 0, is_share = is_rooted && full[2] != L'?' && full[2] != L'.';
    wcscpy(prefixed, is_share ? L"\\\\?\\UNC" : is_rooted || !*full ? L"" : L"\\\\?\\");
    wcscat(prefixed, full + is_share);
    free(whole);
    free(wide);
    free(full);
    return prefixed;
}

/// Frees a path that a call has used, and sets errno if the call failed.
static bool finish(bool done, wchar_t *path)
{
    DWORD cause = GetLastError();
    free(path);
    if (done)
        return true;
    bool missing = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND || cause == ERROR_INVALID_NAME;
    errno = missing                            ? ENOENT
            : cause == ERROR_ALREADY_EXISTS    ? EEXIST
            : cause == ERROR_DISK_FULL         ? ENOSPC
            : cause == ERROR_SHARING_VIOLATION ? EBUSY
            : cause == ERROR_ACCESS_DENIED     ? EACCES
                                               : EIO;
    return false;
}

/// Other programs may do anything to the file meanwhile.
static HANDLE open_handle(const char *path, DWORD access, DWORD creation)
{
    wchar_t *wide = to_system_path(path);
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, creation,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return finish(file != INVALID_HANDLE_VALUE, wide) ? file : NULL;
}

bw_path_state bw_os_stat(const char *path)
{
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file)
        return (bw_path_state){0};
    BY_HANDLE_FILE_INFORMATION info;
    FILE_BASIC_INFO times;
    bw_path_state state = {.kind = BW_PATH_OTHER};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info) &&
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        // Times count 100 ns from 1601. Some file systems keep no time of change.
        int64_t changed = BW_MAX(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart) - 116444736000000000;
        int64_t written = times.LastWriteTime.QuadPart - 116444736000000000;
        state =
            (bw_path_state){.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? BW_PATH_FOLDER : BW_PATH_FILE,
                            .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                            .identity = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                            .changed_nanoseconds = (int64_t)((uint64_t)changed * 100),
                            .written_nanoseconds = (int64_t)((uint64_t)written * 100)};
    }
    CloseHandle(file);
    return state;
}

int bw_system_open(const char *path, bw_open_mode mode)
{
    HANDLE file = open_handle(path, mode == BW_OPEN_READ ? GENERIC_READ : GENERIC_WRITE,
                              mode == BW_OPEN_NEW ? CREATE_ALWAYS : OPEN_EXISTING);
    return file ? _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT) : -1;
}

bool bw_system_may(const char *path, bool write)
{
    HANDLE file = open_handle(path, write ? FILE_WRITE_DATA : GENERIC_READ, OPEN_EXISTING);
    return file && CloseHandle(file);
}

bool bw_system_sync(int file)
{
    return _commit(file) == 0;
}

bool bw_system_replace(const char *from, const char *to)
{
    wchar_t *source = to_system_path(from), *target = to_system_path(to);
    // A virus scanner or an indexer may hold either file for a moment.
    bool done = MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING);
    for (int tries = 0; !done && tries < 10; tries++) {
        Sleep(15);
        done = MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING);
    }
    done = finish(done, target);
    free(source);
    return done;
}

bool bw_system_make_folder(const char *path)
{
    wchar_t *wide = to_system_path(path);
    return finish(CreateDirectoryW(wide, NULL), wide);
}

void bw_os_remove(const char *path)
{
    wchar_t *wide = to_system_path(path);
    finish(DeleteFileW(wide), wide);
}

bw_strings bw_system_list(const char *folder)
{
    char *pattern = bw_format("%s/*", folder);
    wchar_t *wide = to_system_path(pattern);
    bw_strings names = {0};
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    if (listing != INVALID_HANDLE_VALUE) {
        do
            BW_PUSH(names, to_utf8(entry.cFileName));
        while (FindNextFileW(listing, &entry));
        FindClose(listing);
    }
    free(wide);
    free(pattern);
    return names;
}

char *bw_os_real_path(const char *path)
{
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file)
        return NULL;
    DWORD length = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    // Some drives, such as those in memory, cannot give a final path.
    wchar_t *wide = length ? BW_NEW(wchar_t, (size_t)length + 1) : to_system_path(path);
    if (length)
        GetFinalPathNameByHandleW(file, wide, length + 1, 0);
    CloseHandle(file);
    char *real = from_system_path(wide);
    free(wide);
    return real;
}

static char *variable(const wchar_t *name)
{
    const wchar_t *value = _wgetenv(name);
    return value && *value ? from_system_path(value) : NULL;
}

char *bw_os_user_folder(bw_user_folder folder)
{
    if (folder != BW_FOLDER_PICTURES && folder != BW_FOLDER_DOCUMENTS)
        return variable(folder == BW_FOLDER_HOME    ? L"USERPROFILE"
                        : folder == BW_FOLDER_CACHE ? L"LOCALAPPDATA"
                                                    : L"APPDATA");
    // These two may have been moved, as OneDrive does.
    wchar_t path[MAX_PATH];
    int which = folder == BW_FOLDER_PICTURES ? CSIDL_MYPICTURES : CSIDL_PERSONAL;
    return SHGetFolderPathW(NULL, which, NULL, SHGFP_TYPE_CURRENT, path) == S_OK ? from_system_path(path) : NULL;
}

/// Adds a path below the folder that a variable names, or below BSPWALK_SYSTEM_ROOT if that is set.
static void add_below(bw_strings *folders, const wchar_t *name, const char *below)
{
    char *root = variable(_wgetenv(L"BSPWALK_SYSTEM_ROOT") ? L"BSPWALK_SYSTEM_ROOT" : name);
    if (root)
        BW_PUSH(*folders, bw_format("%s%s", root, below));
    free(root);
}

bw_strings bw_os_install_folders(void)
{
    bw_strings folders = {0};
    add_below(&folders, L"ProgramFiles", "");
    add_below(&folders, L"ProgramFiles(x86)", "");
    add_below(&folders, L"SystemDrive", "/Games");
    add_below(&folders, L"SystemDrive", "/GOG Games");
    add_below(&folders, L"SystemDrive", "");
    return folders;
}

bw_strings bw_os_flatpak_folders(void)
{
    return (bw_strings){0};
}

bw_strings bw_os_steam_folders(void)
{
    bw_strings folders = {0};
    wchar_t path[1024];
    DWORD size = sizeof path;
    if (!_wgetenv(L"BSPWALK_SYSTEM_ROOT") &&
        RegGetValueW(HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath", RRF_RT_REG_SZ, NULL, path, &size) == 0)
        BW_PUSH(folders, from_system_path(path));
    add_below(&folders, L"ProgramFiles(x86)", "/Steam");
    return folders;
}

char *bw_os_font(bw_font_face face)
{
    static const char *const names[][BW_FONT_FACES] = {{"segoeui", "segoeuib", "consola"},
                                                       {"arial", "arialbd", "cour"}};
    char *windows = variable(L"SystemRoot"), *path = NULL;
    for (size_t i = 0; windows && i < BW_COUNT(names) && !path; i++) {
        char *tried = bw_format("%s/Fonts/%s.ttf", windows, names[i][face]);
        path = bw_os_real_path(tried);
        free(tried);
    }
    free(windows);
    return path;
}

uint32_t bw_os_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

double bw_os_seconds(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

void bw_os_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1000 + 0.5));
}

double bw_os_read_decimal(bw_text digits)
{
    // MinGW's strtod rounds correctly, where the system's _strtod_l does not, but it wants the locale's point.
    char *string = bw_text_copy(digits), *point = strchr(string, '.');
    if (point)
        *point = *localeconv()->decimal_point;
    double number = __mingw_strtod(string, NULL);
    free(string);
    return number;
}

void bw_os_show_error(const char *message)
{
    fprintf(stderr, "bspwalk: %s\n", message);
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN)
        return;
    wchar_t *wide = bw_to_wide(message);
    MessageBoxW(NULL, wide, L"bspwalk", MB_ICONERROR);
    free(wide);
}

// The C library's own reader of the command line. It expands patterns such as *.pk3, which a Windows shell does not.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand, int *new_mode);

bw_arguments bw_os_init_process(int argc, char **argv)
{
    // This is a console program, so that a terminal waits for it and gets its exit code. A console that no other
    // process has was made for a double-click, and is closed. The manifest stops Windows 11 from making one at all.
    DWORD processes[2], mode;
    if (GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) && GetConsoleProcessList(processes, 2) == 1) {
        FreeConsole();
        SetStdHandle(STD_ERROR_HANDLE, NULL);
    }
    SetConsoleOutputCP(CP_UTF8);
    for (int file = 0; file < 3; file++)
        _setmode(file, _O_BINARY);

    wchar_t **wide, **environment;
    int count, new_mode = 0;
    if (__wgetmainargs(&count, &wide, &environment, 1, &new_mode) != 0)
        return (bw_arguments){argc, argv};
    char **items = BW_NEW(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        items[i] = to_utf8(wide[i]);
    return (bw_arguments){count, items};
}

void bw_os_tune_heap(void)
{
}
