#include "support/map_text.h"

#include "support/test.h"

const char *join_texts(const char *const *texts)
{
    bw_buffer whole = {0};
    for (; *texts; texts++)
        bw_buffer_add(&whole, *texts, strlen(*texts));
    return keep(whole.items);
}

const char *map_point(const char *class_name, bw_vec3 origin)
{
    return text_of("{\n\"classname\" \"%s\"\n\"origin\" \"%g %g %g\"\n}\n", class_name, origin.x, origin.y, origin.z);
}

const char *map_plane(bw_vec3 normal, float distance)
{
    bw_dvec3 n = bw_to_dvec3(normal), a = bw_dscale(n, distance / bw_ddot(n, n));
    bw_dvec3 across = bw_dcross(n, n.x != 0 || n.y != 0 ? (bw_dvec3){0, 0, 64} : (bw_dvec3){64, 0, 0});
    bw_dvec3 b = bw_dadd(a, bw_dcross(n, across)), c = bw_dadd(a, across);
    return text_of("( %.12g %.12g %.12g ) ( %.12g %.12g %.12g ) ( %.12g %.12g %.12g )", a.x, a.y, a.z, b.x, b.y, b.z,
                   c.x, c.y, c.z);
}

const char *map_sides(bw_bounds box, const char *rest)
{
    bw_buffer text = {0};
    for (int axis = 0; axis < 3; axis++) {
        bw_buffer_print(&text, "%s %s\n", map_plane(bw_axis_vector(axis, 1), bw_component(box.max, axis)), rest);
        bw_buffer_print(&text, "%s %s\n", map_plane(bw_axis_vector(axis, -1), -bw_component(box.min, axis)), rest);
    }
    return keep(text.items);
}

const char *map_box(bw_bounds box, const char *texture)
{
    return JOIN("// brush\n{\n", map_sides(box, text_of("%s 0 0 0 1 1 0 0 0", texture)), "}\n");
}

const char *map_detail(bw_bounds box, const char *texture)
{
    return JOIN("// brush\n{\n", map_sides(box, text_of("%s 0 0 0 1 1 134217728 0 0", texture)), "}\n");
}

const char *map_room(bw_bounds inside, const char *texture)
{
    const char *text = "";
    for (int axis = 0; axis < 3; axis++) {
        bw_bounds low = bw_bounds_expand(inside, 16), high = low;
        bw_vec3 across = bw_axis_vector(axis, bw_component(bw_sub(inside.max, inside.min), axis) + 16);
        low.max = bw_sub(low.max, across);
        high.min = bw_add(high.min, across);
        text = JOIN(text, map_box(low, texture), map_box(high, texture));
    }
    return text;
}

compiled compile_text(const char *folder, const char *text, bw_compile_settings settings)
{
    bw_notes *notes = bw_notes_create();
    bw_files *files = bw_files_create(notes);
    bw_files_add_folder(files, folder);
    bw_compile_options options = {"test.map", files, bw_materials_create(files, notes), notes, settings};
    compiled level = {.notes = ""};
    bw_map_file source;
    bw_error error;
    if (!bw_map_file_read(&source, bw_text_of(text), &error) || !bw_compile(&source, &options, &level.result, &error))
        fail_msg("%s", error.message);
    bw_bytes file = level.result.file;
    if (file.size && !(bw_bsp_read(&level.bsp, file.data, file.size, &error) &&
                       bw_entities_parse(&level.entities, level.bsp.entity_text, level.bsp.model_count, &error)))
        fail_msg("%s", error.message);
    for (uint32_t i = 0; i < bw_notes_count(notes); i++)
        if (strcmp(bw_notes_get(notes, i).code, "missing-image") != 0)
            level.notes = JOIN(level.notes, bw_notes_get(notes, i).message, "\n");
    bw_map_file_free(&source);
    bw_materials_destroy(options.materials);
    bw_files_destroy(files);
    bw_notes_destroy(notes);
    return level;
}

void compiled_free(compiled *level)
{
    bw_bsp_free(&level->bsp);
    bw_entities_free(&level->entities);
    bw_compiled_free(&level->result);
}
