#include "material/model_file.h"

#include "base/limits.h"

bool bw_model_file_read(bw_md3 *model, bw_files *files, const bw_file *file, bw_error *error)
{
    *model = (bw_md3){0};
    bw_text name = bw_text_of(file->name);
    bool is_obj = bw_text_ends(name, ".obj"), is_text = is_obj || bw_text_ends(name, ".ase");
    if (!is_text && !bw_text_ends(name, ".md3"))
        return bw_fail(error, BW_UNSUPPORTED, "only MD3, OBJ and ASE models are supported");
    bw_bytes bytes;
    if (!bw_files_read(files, file, is_text ? BW_LIMIT_TEXT_BYTES : BW_LIMIT_FILE_BYTES, &bytes, error))
        return false;
    if (is_text)
        bw_decode_text(&bytes);
    bool read = is_obj    ? bw_obj_read(model, bw_text_of_bytes(bytes), file->name, files, error)
                : is_text ? bw_ase_read(model, bw_text_of_bytes(bytes), file->name, error)
                          : bw_md3_read(model, bytes.data, bytes.size, error);
    free(bytes.data);
    return read;
}
