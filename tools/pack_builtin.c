// pack_builtin fast|full ASSETS IMAGES OUT.pk3 OUT.c compiles the built-in level, packs it with its script, images and
// sounds, and writes the pack again as C. Any warning from the compiler fails the build.
#include "base/limits.h"
#include "base/os.h"
#include "compile/compile.h"

#include <zip.h>

#define SOURCE "maps/builtin.map"
#define COMPILED "maps/builtin.bsp"

enum { BYTES_IN_LINE = 1024, NOON_IN_1980 = 315576000 };

static bool report_notes(const bw_notes *notes, bw_error *error)
{
    uint32_t warnings = 0;
    for (uint32_t i = 0; i < bw_notes_count(notes); i++) {
        fprintf(stderr, "pack_builtin: %s\n", bw_notes_get(notes, i).message);
        warnings += bw_notes_get(notes, i).severity != BW_NOTE;
    }
    return !warnings || bw_fail(error, BW_CORRUPT, "the level must compile without warnings");
}

static bool compile(bw_files *files, bool fast, bw_compiled *result, bw_error *error)
{
    const bw_file *file = bw_files_find(files, SOURCE);
    if (!file)
        return bw_fail(error, BW_NOT_FOUND, SOURCE ": no such file among the assets");
    bw_bytes text;
    if (!bw_files_read(files, file, BW_LIMIT_FILE_BYTES, &text, error))
        return false;
    bw_notes *notes = bw_notes_create();
    bw_compile_options options = {SOURCE, files, bw_materials_create(files, notes), notes, {.fast = fast}};
    bw_map_file source;
    bool done = bw_map_file_read(&source, bw_text_of_bytes(text), error) &&
                bw_compile(&source, &options, result, error) && report_notes(notes, error);
    bw_map_file_free(&source);
    bw_materials_destroy(options.materials);
    bw_notes_destroy(notes);
    free(text.data);
    return done || bw_fail_in(error, SOURCE);
}

// Takes over `data`, which may be NULL after a failure. The date is fixed so that the pack is the same each time.
static bool add_entry(zip_t *zip, const char *name, zip_source_t *data)
{
    zip_int64_t index = data ? zip_file_add(zip, name, data, 0) : -1;
    if (index < 0) {
        zip_source_free(data);
        return false;
    }
    return zip_file_set_mtime(zip, (zip_uint64_t)index, NOON_IN_1980, 0) == 0 &&
           zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_DOS, 0) == 0 &&
           zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, 6) == 0;
}

static bool add_folder(zip_t *zip, bw_files *files, const char *folder)
{
    bw_file_list list = bw_files_list(files, folder, "");
    bool added = true;
    for (uint32_t i = 0; i < list.count && added; i++) {
        char *path = bw_file_disk_path(list.items[i]);
        added = add_entry(zip, list.items[i]->name, zip_source_file(zip, path, 0, -1));
        free(path);
    }
    free(list.items);
    return added;
}

static bool write_pack(const char *path, bw_files *files, bw_bytes map, bw_error *error)
{
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (!zip)
        return bw_fail(error, BW_IO, "%s: cannot be made", path);
    if (add_entry(zip, COMPILED, zip_source_buffer(zip, map.data, map.size, 0)) && add_folder(zip, files, "scripts") &&
        add_folder(zip, files, "textures") && add_folder(zip, files, "sound") && zip_close(zip) == 0)
        return true;
    bw_error_set(error, BW_IO, "%s: %s", path, zip_strerror(zip));
    zip_discard(zip);
    return false;
}

// Compilers read one long string many times faster than a list of numbers.
static bool write_source(const char *path, const char *pack_path, bw_error *error)
{
    bw_bytes pack;
    if (!bw_os_read(pack_path, BW_LIMIT_FILE_BYTES, &pack, error))
        return false;
    bw_buffer text = {0};
    bw_buffer_print(&text, "#include \"base/embedded.h\"\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                           "static const uint8_t bytes[] = \"");
    for (size_t i = 0; i < pack.size; i++) {
        const char *digits = "0123456789abcdef";
        bw_buffer_add(&text, (char[]){'\\', 'x', digits[pack.data[i] >> 4], digits[pack.data[i] & 15]}, 4);
        if ((i + 1) % BYTES_IN_LINE == 0)
            bw_buffer_print(&text, "\"\n\"");
    }
    bw_buffer_print(&text, "\";\nconst bw_embedded bw_builtin_archive = {\"@builtin\", bytes, sizeof bytes - 1};\n");
    bool written = bw_os_write(path, text.items, text.count, error);
    free(text.items);
    free(pack.data);
    return written;
}

int main(int argc, char **argv)
{
    if (argc != 6) {
        fputs("usage: pack_builtin fast|full ASSETS IMAGES OUT.pk3 OUT.c\n", stderr);
        return EXIT_FAILURE;
    }
    const char *quality = argv[1], *assets = argv[2], *images = argv[3], *pack = argv[4], *source = argv[5];
    bw_files *files = bw_files_create(NULL);
    bw_files_add_folder(files, assets);
    bw_files_add_folder(files, images);
    bw_error error;
    bw_compiled level = {0};
    bool done = compile(files, strcmp(quality, "fast") == 0, &level, &error) &&
                write_pack(pack, files, level.file, &error) && write_source(source, pack, &error);
    if (!done)
        fprintf(stderr, "pack_builtin: %s\n", error.message);
    bw_compiled_free(&level);
    bw_files_destroy(files);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
