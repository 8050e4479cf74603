#include "render/uploads.h"

#include "base/os.h"

#define MIN_UPLOAD_SECONDS 0.008
#define MAX_UPLOAD_SECONDS 0.05

static void upload_styles(const bw_gpu_mesh *gpu, const bw_mesh *mesh, GLuint location, GLenum usage)
{
    static const void *const offsets[2 * BW_FURTHER_STYLES] = {
        (const void *)offsetof(bw_vertex_styles, lightmaps[0]), (const void *)offsetof(bw_vertex_styles, lightmaps[1]),
        (const void *)offsetof(bw_vertex_styles, lightmaps[2]), (const void *)offsetof(bw_vertex_styles, colours[0]),
        (const void *)offsetof(bw_vertex_styles, colours[1]),   (const void *)offsetof(bw_vertex_styles, colours[2]),
    };
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[2]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->styles.count * sizeof(bw_vertex_styles)), mesh->styles.items,
                 usage);
    for (GLuint i = 0; i < BW_COUNT(offsets); i++) {
        bool is_colour = i >= BW_FURTHER_STYLES;
        glEnableVertexAttribArray(location + i);
        glVertexAttribPointer(location + i, is_colour ? 4 : 2, is_colour ? GL_UNSIGNED_BYTE : GL_FLOAT, is_colour,
                              sizeof(bw_vertex_styles), offsets[i]);
    }
}

void bw_upload_mesh(bw_gpu_mesh *gpu, const bw_mesh *mesh, GLenum usage)
{
    static const struct {
        GLint size;
        GLenum type;
        const void *offset;
    } attributes[] = {
        {3, GL_FLOAT, (const void *)offsetof(bw_mesh_vertex, position)},
        {4, GL_FLOAT, (const void *)offsetof(bw_mesh_vertex, texture)},
        {3, GL_FLOAT, (const void *)offsetof(bw_mesh_vertex, normal)},
        {3, GL_FLOAT, (const void *)offsetof(bw_mesh_vertex, pivot)},
        {4, GL_UNSIGNED_BYTE, (const void *)offsetof(bw_mesh_vertex, colour)},
        {4, GL_UNSIGNED_BYTE, (const void *)offsetof(bw_mesh_vertex, face_colour)},
        {4, GL_UNSIGNED_BYTE, (const void *)offsetof(bw_mesh_vertex, cluster_colour)},
    };
    if (!gpu->vertex_array) {
        glGenVertexArrays(1, &gpu->vertex_array);
        glGenBuffers(BW_COUNT(gpu->buffers), gpu->buffers);
    }
    glBindVertexArray(gpu->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertices.count * sizeof(bw_mesh_vertex)), mesh->vertices.items,
                 usage);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->indices.count * sizeof(uint32_t)), mesh->indices.items,
                 usage);
    for (GLuint i = 0; i < BW_COUNT(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].size, attributes[i].type, attributes[i].type != GL_FLOAT,
                              sizeof(bw_mesh_vertex), attributes[i].offset);
    }
    if (mesh->styles.count)
        upload_styles(gpu, mesh, BW_COUNT(attributes), usage);
}

static void apply_anisotropy(const bw_uploads *uploads)
{
    if (GLEW_EXT_texture_filter_anisotropic)
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, uploads->anisotropy);
}

static GLuint upload_image(const bw_uploads *uploads, bw_image image, bool clamped)
{
    GLuint handle;
    glGenTextures(1, &handle);
    glBindTexture(GL_TEXTURE_2D, handle);
    // The filter comes first, since from it the driver guesses how many levels to allocate.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, image.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    if (image.levels > 1)
        apply_anisotropy(uploads);
    for (uint32_t level = 0; level < image.levels; level++) {
        uint32_t width = BW_MAX(image.width >> level, 1), height = BW_MAX(image.height >> level, 1);
        glTexImage2D(GL_TEXTURE_2D, (GLint)level, GL_RGBA8, (GLsizei)width, (GLsizei)height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.pixels);
        image.pixels += (size_t)4 * width * height;
    }
    return handle;
}

bw_uploads bw_uploads_create(bw_scene *scene)
{
    bw_uploads uploads = {.scene = scene, .anisotropy = 1};
    bw_upload_mesh(&uploads.mesh, &scene->mesh, GL_STATIC_DRAW);
    uint8_t grey[] = {96, 96, 96, 255, 96, 96, 96, 255, 96, 96, 96, 255};
    uploads.placeholder = upload_image(&uploads, (bw_image){grey, 2, 1, 2}, false);
    uploads.lightmap_placeholder = upload_image(&uploads, (bw_image){grey, 2, 1, 1}, true);
    return uploads;
}

static void free_mesh(const bw_gpu_mesh *gpu)
{
    glDeleteBuffers(BW_COUNT(gpu->buffers), gpu->buffers);
    glDeleteVertexArrays(1, &gpu->vertex_array);
}

void bw_uploads_free(bw_uploads *uploads)
{
    for (uint32_t i = 0; i < bw_texture_count(uploads->scene->textures); i++)
        glDeleteTextures(1, &bw_texture_at(uploads->scene->textures, i)->handle);
    glDeleteTextures(1, &uploads->placeholder);
    glDeleteTextures(1, &uploads->lightmap_placeholder);
    free_mesh(&uploads->mesh);
    free_mesh(&uploads->stream);
}

static void replace_image(const bw_uploads *uploads, bw_texture *texture, bw_image image)
{
    if (!image.pixels)
        return;
    glDeleteTextures(1, &texture->handle);
    texture->handle = upload_image(uploads, image, texture->clamped);
    free(image.pixels);
}

void bw_upload_until(bw_uploads *uploads, const bw_texture *wanted)
{
    bw_image image;
    for (bw_texture *texture; wanted->pending && (texture = bw_textures_take(uploads->scene->textures, true, &image));)
        replace_image(uploads, texture, image);
}

void bw_upload_images(bw_uploads *uploads, bool wait)
{
    bw_textures *textures = uploads->scene->textures;
    if (!bw_textures_pending(textures))
        return;
    // Upload for as long as the last frame took, within limits, so that slow frames do not delay the images.
    double now = bw_os_seconds(),
           deadline = now + fmin(fmax(now - uploads->last_upload, MIN_UPLOAD_SECONDS), MAX_UPLOAD_SECONDS);
    bw_image image;
    for (bw_texture *texture;
         (wait || bw_os_seconds() < deadline) && (texture = bw_textures_take(textures, wait, &image));)
        replace_image(uploads, texture, image);
    uploads->last_upload = bw_os_seconds();
}

void bw_uploads_set_anisotropy(bw_uploads *uploads, float samples)
{
    uploads->anisotropy = fmaxf(samples, 1);
    for (uint32_t i = 0; i < bw_texture_count(uploads->scene->textures); i++) {
        const bw_texture *texture = bw_texture_at(uploads->scene->textures, i);
        if (texture->handle && texture->mipmapped) {
            glBindTexture(GL_TEXTURE_2D, texture->handle);
            apply_anisotropy(uploads);
        }
    }
}
