#include "material/placed_model.h"

#include "base/memory.h"

bool bw_places_model(const bw_profile *profile, const bw_entity *entity)
{
    return entity->model == BW_NONE && (bw_text_is(bw_text_of(entity->class_name), "misc_gamemodel") ||
                                        bw_names_hold(profile->classes.models, entity->class_name));
}

// A misc_model is already among the faces, and editors leave `model` keys that no game reads.
const char *bw_placed_model_name(const bw_profile *profile, const bw_entity *entity)
{
    const char *name = NULL;
    if (bw_text_starts(bw_text_of(entity->class_name), "func_"))
        name = bw_entity_value(entity, "model2");
    else if (bw_places_model(profile, entity))
        name = bw_entity_value(entity, "model");
    return name && *name ? name : NULL;
}

const bw_file *bw_find_placed_model(bw_files *files, const char *name)
{
    const bw_file *file = bw_files_find(files, name);
    if (file || !(bw_files_profile(files)->dialects & BW_DIALECT_WOLFENSTEIN))
        return file;
    // Wolfenstein ships most of its models compressed, and its maps still name the MD3.
    char *compressed = bw_format("%.*s.mdc", BW_TEXT_ARGS(bw_path_stem(bw_text_of(name))));
    file = bw_files_find(files, compressed);
    free(compressed);
    return file;
}

const char *bw_other_model_format(const bw_file *file, bw_bytes bytes)
{
    // Engines go by the signature, whatever the file is called.
    static const char *const signatures[][2] = {
        {"IDP3", NULL},          {"INTERQUAKEMODEL", "IQM"},
        {"IDPC", "MDC"},         {"IDP2", "MD2"},
        {"IDPO", "MDL"},         {"RDM5", "MDR"},
        {"2LGM", "GLM"},         {"MDSW", "MDS"},
        {"MDMW", "MDM"},         {"MD5Version", "MD5"},
        {"ZYMOTICMODEL", "ZYM"}, {"DARKPLACESMODEL", "DPM"},
        {"ACTRHEAD", "PSK"},     {"*3DSMAX_ASCII", "ASE"},
        {"IBSP", "BSP"},
    };
    for (size_t i = 0; i < BW_COUNT(signatures); i++)
        if (bw_text_starts(bw_text_of_bytes(bytes), signatures[i][0]))
            return signatures[i][1];
    return bw_text_ends(bw_text_of(file->name), ".obj") ? "OBJ" : NULL;
}
