#include "files/sound_file.h"

const bw_file *bw_find_sound_file_where(bw_files *files, bw_text name, bw_file_filter *accepts, const void *context)
{
    static const char *const extensions[] = {"", ".wav", ".ogg", ".opus", ".mp3"};
    const char *const folders[] = {"", bw_files_profile(files)->files.sounds};
    const bw_file *file = NULL;
    for (size_t folder = 0; folder < BW_COUNT(folders) && folders[folder]; folder++) {
        for (size_t i = 0; i < BW_COUNT(extensions) && !file; i++) {
            bw_text stem = i ? bw_path_stem(name) : name;
            char *path = bw_format("%s%.*s%s", folders[folder], BW_TEXT_ARGS(stem), extensions[i]);
            file = bw_files_find(files, path);
            file = file && accepts && !accepts(context, file) ? NULL : file;
            free(path);
        }
    }
    return file;
}

const bw_file *bw_find_sound_file(bw_files *files, bw_text name)
{
    return bw_find_sound_file_where(files, name, NULL, NULL);
}
