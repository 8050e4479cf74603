// A queue of images to decode. Workers start when there is a request, and end when the queue is empty.
#include "scene/textures.h"

#include "base/arena.h"
#include "base/limits.h"
#include "base/string_map.h"
#include "base/thread.h"
#include "bsp/brightness.h"

typedef BW_ARRAY(bw_texture *) texture_list;

typedef struct {
    bw_textures *textures;
    bw_thread *thread;
    bool busy;
} worker;

struct bw_textures {
    bw_files *files;
    bw_notes *notes;
    bw_arena arena;
    texture_list all;
    bw_string_map by_name, by_file;
    uint32_t pending, worker_count;

    bw_mutex *mutex; ///< guards the rest
    texture_list queue, decoded;
    uint32_t next_queued;
    uint64_t decoded_bytes;
    worker workers[BW_MAX_WORKERS];
};

bw_textures *bw_textures_create(bw_files *files, bw_notes *notes)
{
    bw_textures *textures = BW_NEW(bw_textures, 1);
    textures->files = files;
    textures->notes = notes;
    textures->mutex = bw_mutex_create();
    // The thread that draws has work of its own, and helps when it has none.
    uint32_t cores = bw_worker_count();
    textures->worker_count = BW_MAX(cores - 1, 1);
    return textures;
}

void bw_textures_destroy(bw_textures *textures)
{
    if (!textures)
        return;
    bw_mutex_lock(textures->mutex);
    textures->next_queued = textures->queue.count;
    bw_mutex_unlock(textures->mutex);
    for (uint32_t i = 0; i < textures->worker_count; i++)
        bw_thread_join(textures->workers[i].thread);
    for (uint32_t i = 0; i < textures->all.count; i++) {
        free(textures->all.items[i]->image.pixels);
        free(textures->all.items[i]->refresh_failure);
    }
    bw_mutex_destroy(textures->mutex);
    bw_string_map_free(&textures->by_name);
    bw_string_map_free(&textures->by_file);
    bw_arena_free(&textures->arena);
    free(textures->all.items);
    free(textures->queue.items);
    free(textures->decoded.items);
    free(textures);
}

static uint32_t add(bw_textures *textures, bw_texture texture)
{
    texture.number = textures->all.count;
    BW_PUSH(textures->all, bw_arena_copy(&textures->arena, &texture, 1, sizeof texture));
    return texture.number;
}

// "wall" and "wall.tga" are two names to Quake III, but need be decoded only once.
static uint32_t find_or_add(bw_textures *textures, const bw_image_use *use)
{
    uint32_t *known = bw_string_map_slot(&textures->by_file, bw_text_of(use->file ? use->file->name : ""));
    const bw_texture *same_file = *known == BW_NONE ? NULL : textures->all.items[*known];
    if (!same_file || same_file->clamped != use->clamped || same_file->mipmapped != use->mipmapped)
        *known = add(textures, (bw_texture){.file = use->file, .clamped = use->clamped, .mipmapped = use->mipmapped});
    return *known;
}

bw_texture *bw_texture_for(bw_textures *textures, const bw_image_use *use)
{
    uint32_t *known = bw_string_map_slot(&textures->by_name, bw_text_of(use->file ? use->name : ""));
    if (*known == BW_NONE)
        *known = find_or_add(textures, use->file ? use : &(bw_image_use){.mipmapped = true});
    return textures->all.items[*known];
}

bw_texture *bw_lightmap_texture(bw_textures *textures, const bw_file *file, bw_image pixels, uint32_t light_shift)
{
    uint32_t index =
        add(textures, (bw_texture){.file = file, .clamped = true, .light_shift = light_shift, .image = pixels});
    return textures->all.items[index];
}

uint32_t bw_texture_count(const bw_textures *textures)
{
    return textures->all.count;
}

bw_texture *bw_texture_at(const bw_textures *textures, uint32_t index)
{
    return textures->all.items[index];
}

static bool reserve_memory(bw_textures *textures, size_t bytes, size_t released)
{
    bw_mutex_lock(textures->mutex);
    textures->decoded_bytes += (uint64_t)bytes - released;
    bool fits = textures->decoded_bytes <= BW_LIMIT_TEXTURE_BYTES;
    bw_mutex_unlock(textures->mutex);
    if (!fits)
        bw_notes_add(textures->notes, BW_ERROR, "texture-limit", "textures",
                     "the level's images pass the limit of %u MiB; the rest are placeholders",
                     (unsigned)(BW_LIMIT_TEXTURE_BYTES >> 20));
    return fits;
}

static void read_file(bw_textures *textures, bw_texture *texture)
{
    bw_image *image = &texture->image;
    bw_error error;
    if (!reserve_memory(textures, 0, 0))
        return;
    if (!bw_image_load(textures->files, texture->file, texture->mipmapped, image, &error)) {
        if (texture->bytes)
            texture->refresh_failure = bw_duplicate(&error, 1, sizeof error);
        else if (error.status == BW_UNSUPPORTED)
            bw_notes_add(textures->notes, BW_WARNING, "unsupported-image", texture->file->name, "%s", error.message);
        else
            bw_notes_add(textures->notes, BW_ERROR, "bad-image", texture->file->name, "%s", error.message);
        *image = (bw_image){0};
        return;
    }
    size_t bytes = (size_t)4 * image->width * image->height;
    bool fits = reserve_memory(textures, bytes, texture->bytes);
    texture->bytes = fits ? bytes : 0;
    if (!fits) {
        free(image->pixels);
        *image = (bw_image){0};
    }
}

static void decode(bw_textures *textures, bw_texture *texture)
{
    bw_image *image = &texture->image;
    if (texture->file)
        read_file(textures, texture);
    if (texture->refresh_failure)
        return;
    if (!image->pixels) {
        *image = bw_image_placeholder();
    } else if (texture->light_shift) {
        for (uint8_t *pixel = image->pixels, *end = pixel + (size_t)4 * image->width * image->height; pixel < end;
             pixel += 4)
            bw_overbright_shift(pixel, texture->light_shift, pixel);
    }
}

// The mutex is held, except while decoding.
static bool decode_next(bw_textures *textures)
{
    if (textures->next_queued == textures->queue.count)
        return false;
    bw_texture *texture = textures->queue.items[textures->next_queued++];
    bw_mutex_unlock(textures->mutex);
    decode(textures, texture);
    bw_mutex_lock(textures->mutex);
    BW_PUSH(textures->decoded, texture);
    bw_mutex_broadcast(textures->mutex);
    return true;
}

static void work(void *context)
{
    worker *self = context;
    bw_mutex_lock(self->textures->mutex);
    while (decode_next(self->textures))
        continue;
    self->busy = false;
    bw_mutex_unlock(self->textures->mutex);
}

void bw_texture_request(bw_textures *textures, bw_texture *texture)
{
    if (texture->requested)
        return;
    texture->requested = texture->pending = true;
    textures->pending++;

    worker *idle = NULL;
    bw_mutex_lock(textures->mutex);
    BW_PUSH(textures->queue, texture);
    for (uint32_t i = 0; i < textures->worker_count && !idle; i++)
        idle = textures->workers[i].busy ? NULL : &textures->workers[i];
    if (idle)
        idle->busy = true;
    bw_mutex_unlock(textures->mutex);

    if (idle) {
        bw_thread_join(idle->thread);
        idle->textures = textures;
        idle->thread = bw_thread_start(work, idle);
    }
}

void bw_texture_refresh(bw_textures *textures, bw_texture *texture)
{
    free(texture->refresh_failure);
    texture->refresh_failure = NULL;
    texture->requested = false;
    bw_texture_request(textures, texture);
}

void bw_textures_help(bw_textures *textures)
{
    work(&(worker){.textures = textures});
}

bw_texture *bw_textures_take(bw_textures *textures, bool wait, bw_image *image)
{
    if (!textures->pending)
        return NULL;
    bw_mutex_lock(textures->mutex);
    while (wait && !textures->decoded.count)
        if (!decode_next(textures))
            bw_mutex_wait(textures->mutex);
    bw_texture *texture = textures->decoded.count ? textures->decoded.items[--textures->decoded.count] : NULL;
    bw_mutex_unlock(textures->mutex);
    if (texture) {
        *image = texture->image;
        texture->image = (bw_image){0};
        texture->pending = false;
        textures->pending--;
    }
    return texture;
}

uint32_t bw_textures_pending(const bw_textures *textures)
{
    return textures->pending;
}
