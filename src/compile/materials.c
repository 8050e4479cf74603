// Materials, and how their textures lie on brushes.
#include "base/thread.h"
#include "compile/state.h"
#include "image/image.h"

enum { MISSING_IMAGE_SIDE = 64 };

static void add_paint(bw_draft *draft, const char *name)
{
    const bw_compile_options *options = draft->options;
    if (strlen(name) >= BW_NAME_BYTES)
        bw_notes_add(options->notes, BW_WARNING, "long-name", name,
                     "%s: the name %s is cut to the %d letters that a map holds", options->name, name,
                     BW_NAME_BYTES - 1);
    BW_PUSH(draft->paints, (bw_map_material){name, bw_material_named(options->materials, name), MISSING_IMAGE_SIDE,
                                             MISSING_IMAGE_SIDE});
}

uint32_t bw_paint_named(bw_draft *draft, bw_text name)
{
    for (uint32_t i = 0; i < draft->paints.count; i++)
        if (bw_text_is(name, draft->paints.items[i].name))
            return i;
    add_paint(draft, bw_arena_text(&draft->arena, name));
    return draft->paints.count - 1;
}

bool bw_paint_is_drawn(const bw_draft *draft, uint32_t paint)
{
    return !(bw_paint_material(draft, paint)->surface_flags & (BW_SURFACE_NO_DRAW | BW_SURFACE_HINT | BW_SURFACE_SKIP));
}

static const bw_file *editor_image(bw_files *files, const bw_map_material *paint)
{
    const bw_material *material = paint->material;
    const char *names[] = {material->hints.editor_image, paint->name, material->hints.light_image};
    const bw_file *file = NULL;
    for (size_t i = 0; !file && i < BW_COUNT(names); i++)
        file = names[i] ? bw_image_find(files, names[i]) : NULL;
    for (uint32_t i = 0; !file && i < material->stage_count; i++)
        file = material->stages[i].frame_count ? material->stages[i].frames[0].file : NULL;
    return file;
}

static void measure_paint(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    bw_draft *draft = context;
    bw_map_material *paint = &draft->paints.items[index];
    const bw_file *file = bw_paint_is_drawn(draft, index) ? editor_image(draft->options->files, paint) : NULL;
    bw_image image;
    if (file && bw_image_load(draft->options->files, file, false, &image, NULL)) {
        paint->width = image.width;
        paint->height = image.height;
        free(image.pixels);
    }
}

void bw_load_paints(bw_draft *draft)
{
    for (uint32_t i = 0; i < draft->source->materials.count; i++)
        add_paint(draft, draft->source->materials.items[i]);
    bw_parallel_for(draft->paints.count, measure_paint, draft);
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

void bw_texture_planes(const bw_draft *draft, uint32_t side, bw_dplane planes[2])
{
    const bw_mapping *mapping = draft->sides.items[side].mapping;
    const bw_map_material *paint = &draft->paints.items[draft->sides.items[side].paint];
    bw_dvec3 normal = bw_side_plane(draft, side).normal, axes[2] = {mapping->axes[0], mapping->axes[1]}, across, up;
    bw_plane_axes(normal, &across, &up);
    if (mapping->kind == BW_MAPPING_LEGACY)
        legacy_axes(normal, mapping->degrees, axes);
    for (int i = 0; i < 2; i++) {
        double texels = i ? paint->height : paint->width, scale = mapping->scale[i] != 0 ? mapping->scale[i] : 1;
        if (mapping->kind == BW_MAPPING_PRIMITIVE)
            planes[i] = (bw_dplane){bw_dadd_scaled(bw_dscale(across, axes[i].x), up, -axes[i].y), -axes[i].z};
        else
            planes[i] = (bw_dplane){bw_dscale(axes[i], 1 / (scale * texels)), -mapping->shift[i] / texels};
    }
}
