#include "support/scratch.h"

#include "base/limits.h"
#include "base/os.h"
#include "support/test.h"

#include <ftw.h>
#include <unistd.h>

static struct {
    BW_ARRAY(void *) blocks;
    char *root;
    unsigned folder_count;
} scratch;

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info, (void)kind, (void)place;
    return remove(path) != 0 && rmdir(path) != 0;
}

static void clean_up(void)
{
    if (scratch.root)
        nftw(scratch.root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    for (uint32_t i = 0; i < scratch.blocks.count; i++)
        free(scratch.blocks.items[i]);
    free(scratch.blocks.items);
}

void *keep(void *block)
{
    if (!scratch.blocks.count)
        atexit(clean_up);
    BW_PUSH(scratch.blocks, block);
    return block;
}

const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = bw_format_list(format, arguments);
    va_end(arguments);
    return keep(text);
}

static void make_folder(const char *path)
{
    bw_error error;
    if (!bw_os_make_folder(path, &error))
        fail_msg("%s", error.message);
}

const char *scratch_folder(void)
{
    if (!scratch.root) {
        const char *temporary = getenv("TMPDIR") ? getenv("TMPDIR") : getenv("TEMP");
        const char *root = text_of("%s/bspwalk-test-%d-%.0f", temporary && *temporary ? temporary : "/tmp",
                                   (int)getpid(), bw_os_seconds() * 1e6);
        assert_int_equal(bw_os_stat(root).kind, BW_PATH_MISSING);
        make_folder(root);
        scratch.root = keep(bw_os_real_path(root));
    }
    const char *folder = text_of("%s/%u", scratch.root, scratch.folder_count++);
    make_folder(folder);
    return folder;
}

const char *path_in(const char *folder, const char *name)
{
    return text_of("%s/%s", folder, name);
}

const char *write_bytes(const char *folder, const char *name, bw_bytes bytes)
{
    const char *path = path_in(folder, name);
    make_folder(keep(bw_text_copy(bw_path_folder(bw_text_of(path)))));
    bw_error error;
    if (!bw_os_write(path, bytes.data, bytes.size, &error))
        fail_msg("%s", error.message);
    return path;
}

const char *write_text(const char *folder, const char *name, const char *text)
{
    return write_bytes(folder, name, (bw_bytes){keep(bw_format("%s", text)), strlen(text)});
}

bw_bytes read_bytes(const char *path)
{
    bw_bytes bytes;
    bw_error error;
    if (!bw_os_read(path, BW_LIMIT_FILE_BYTES, &bytes, &error))
        fail_msg("%s", error.message);
    keep(bytes.data);
    return bytes;
}

bw_bytes tga_bytes(uint32_t width, uint32_t height, const uint32_t *pixels)
{
    const uint8_t header[18] = {
        [2] = 2, [12] = (uint8_t)width, (uint8_t)(width >> 8), (uint8_t)height, (uint8_t)(height >> 8), 32, 8};
    bw_buffer file = {0};
    bw_buffer_add(&file, header, sizeof header);
    for (size_t row = height; row--;) {
        for (size_t column = 0; column < width; column++) {
            uint32_t pixel = pixels[row * width + column];
            const uint8_t bgra[] = {(uint8_t)(pixel >> 8), (uint8_t)(pixel >> 16), (uint8_t)(pixel >> 24),
                                    (uint8_t)pixel};
            bw_buffer_add(&file, bgra, sizeof bgra);
        }
    }
    return (bw_bytes){keep(file.items), file.count};
}

const char *write_plain_tga(const char *folder, const char *name, uint32_t colour)
{
    return write_bytes(folder, name, tga_bytes(2, 2, (const uint32_t[]){colour, colour, colour, colour}));
}

const char *hide_installed_games(void)
{
    const char *root = scratch_folder();
    setenv("HOME", root, 1);
    setenv("BSPWALK_SYSTEM_ROOT", root, 1);
    unsetenv("XDG_CACHE_HOME");
    unsetenv("XDG_DATA_HOME");
    return root;
}

const char *openarena_folder(void)
{
    static const char *const places[] = {"/usr/share/games/openarena/baseoa", "/usr/share/openarena/baseoa",
                                         "Z:/usr/share/games/openarena/baseoa"};
    for (size_t i = 0; i < BW_COUNT(places); i++)
        if (bw_os_stat(path_in(places[i], "pak1-maps.pk3")).kind == BW_PATH_FILE)
            return places[i];
    const char *ci = getenv("CI");
    if (ci && strcmp(ci, "true") == 0)
        fail_msg("OpenArena's maps are not installed");
    skip();
    return "";
}
