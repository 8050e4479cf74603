#include "files/entry.h"

#include "files/archive.h"

bool bw_normalize_name(char *name)
{
    char *out = name;
    for (const char *part = name; *part;) {
        size_t length = strcspn(part, "/\\");
        const char *next = part + length + (part[length] != '\0');
        if (length == 2 && part[0] == '.' && part[1] == '.')
            return false;
        if (length > 1 || (length == 1 && part[0] != '.')) {
            if (out != name)
                *out++ = '/';
            memmove(out, part, length);
            out += length;
        }
        part = next;
    }
    *out = '\0';
    return out != name;
}

bool bw_name_matches(const char *name, bw_text folder, const char *extension)
{
    bw_text whole = bw_text_of(name);
    if (folder.length && (whole.length <= folder.length || name[folder.length] != '/' ||
                          !bw_text_equal((bw_text){name, folder.length}, folder)))
        return false;
    return bw_text_ends(whole, extension);
}

bool bw_is_package(bw_text path)
{
    return bw_text_ends(path, ".dpk") || bw_text_ends(path, ".dpkdir");
}

bool bw_is_unpacked_archive(bw_text path)
{
    return bw_text_ends(path, ".pk3dir") || bw_text_ends(path, ".dpkdir");
}

char *bw_file_describe(const bw_file *file)
{
    return bw_format("%s%c%s", file->pack, file->loose ? '/' : ':', file->name);
}

char *bw_file_disk_path(const bw_file *file)
{
    return file->loose ? bw_file_describe(file) : bw_format("%s", bw_entry_of(file)->archive->disk_path);
}
