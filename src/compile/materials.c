// The map's materials, and the projection of their textures on to brush sides (q3map2: ShaderInfoForShader,
// QuakeTextureVecs). A projection is given in texels, so each material's image is loaded for its size.
#include "base/thread.h"
#include "compile/state.h"
#include "image/image.h"

enum { MISSING_IMAGE_SIDE = 64 };

static void add_material(bw_compile_state *state, const char *name)
{
    const bw_compile_options *options = state->options;
    if (strlen(name) >= BW_NAME_BYTES)
        bw_notes_add(options->notes, BW_WARNING, "long-name", name,
                     "%s: the name %s is cut to the %d letters that a map holds", options->name, name,
                     BW_NAME_BYTES - 1);
    BW_PUSH(state->materials, (bw_map_material){name, bw_material_named(options->materials, name), MISSING_IMAGE_SIDE,
                                                MISSING_IMAGE_SIDE});
}

uint32_t bw_map_material_index(bw_compile_state *state, bw_text name)
{
    for (uint32_t i = 0; i < state->materials.count; i++)
        if (bw_text_is(name, state->materials.items[i].name))
            return i;
    add_material(state, bw_arena_text(&state->arena, name));
    return state->materials.count - 1;
}

bool bw_is_drawn(const bw_compile_state *state, uint32_t material)
{
    return !(bw_material_at(state, material)->surface_flags & (BW_SURFACE_NO_DRAW | BW_SURFACE_HINT | BW_SURFACE_SKIP));
}

static const bw_file *editor_image(bw_files *files, const bw_material *material, const char *name)
{
    const char *names[] = {material->hints.editor_image, name, material->hints.light_image};
    const bw_file *file = NULL;
    for (size_t i = 0; !file && i < BW_COUNT(names); i++)
        file = names[i] ? bw_image_find(files, names[i]) : NULL;
    for (uint32_t i = 0; !file && i < material->stage_count; i++)
        file = material->stages[i].frame_count ? material->stages[i].frames[0].file : NULL;
    return file;
}

static void measure_image(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    bw_compile_state *state = context;
    if (bw_compile_cancelled(context))
        return;
    bw_map_material *material = &state->materials.items[index];
    const bw_file *file =
        bw_is_drawn(state, index) ? editor_image(state->options->files, material->parsed, material->name) : NULL;
    bw_image image;
    if (file && bw_image_load(state->options->files, file, false, &image, NULL)) {
        material->width = image.width;
        material->height = image.height;
        free(image.pixels);
    }
}

void bw_load_map_materials(bw_compile_state *state)
{
    for (uint32_t i = 0; i < state->source->materials.count; i++)
        add_material(state, state->source->materials.items[i]);
    bw_parallel_for(state->materials.count, measure_image, state);
}

// The texture is projected along the nearest axis, and turned in the plane of the other two.
static void legacy_axes(bw_dvec3 normal, double degrees, bw_dvec3 axes[2])
{
    const double tie = 1e-4;
    bool along_z = fabs(normal.z) + tie >= BW_MAX(fabs(normal.x), fabs(normal.y));
    bool along_x = !along_z && fabs(normal.x) + tie >= fabs(normal.y);
    bw_dvec3 right = bw_to_dvec3(bw_axis_vector(along_x ? 1 : 0, 1)),
             up = bw_to_dvec3(bw_axis_vector(along_z ? 1 : 2, 1));
    double sine = sin(degrees * BW_RADIANS_PER_DEGREE), cosine = cos(degrees * BW_RADIANS_PER_DEGREE);
    axes[0] = bw_dadd_scaled(bw_dscale(right, cosine), up, sine);
    axes[1] = bw_dadd_scaled(bw_dscale(right, sine), up, -cosine);
}

void bw_texture_planes(const bw_compile_state *state, uint32_t side, bw_dplane planes[2])
{
    const bw_texdef *texdef = state->sides.items[side].texdef;
    const bw_map_material *material = &state->materials.items[state->sides.items[side].material];
    bw_dvec3 normal = bw_side_plane(state, side).normal, axes[2] = {texdef->axes[0], texdef->axes[1]}, across, up;
    bw_plane_axes(normal, &across, &up);
    if (texdef->kind == BW_TEXDEF_LEGACY)
        legacy_axes(normal, texdef->degrees, axes);
    for (int i = 0; i < 2; i++) {
        double texels = i ? material->height : material->width, scale = texdef->scale[i] != 0 ? texdef->scale[i] : 1;
        if (texdef->kind == BW_TEXDEF_PRIMITIVE)
            planes[i] = (bw_dplane){bw_dadd_scaled(bw_dscale(across, axes[i].x), up, -axes[i].y), -axes[i].z};
        else
            planes[i] = (bw_dplane){bw_dscale(axes[i], 1 / (scale * texels)), -texdef->shift[i] / texels};
    }
}
