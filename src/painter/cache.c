// The file is little-endian 64-bit words: magic, version, key, each node's plane as four doubles, and a checksum.
#include "painter/cache.h"

#include "base/limits.h"
#include "base/os.h"
#include "base/random.h"

#define MAGIC UINT64_C(0x524544524f505342) // "BSPORDER"
enum { VERSION = 1, WORD = 8, HEADER_WORDS = 3, PLANE_WORDS = 4 };

char *bw_painter_cache_path(const char *map_name)
{
    char *cache = bw_os_user_folder(BW_FOLDER_CACHE);
    char *path = cache ? bw_format("%s/bspwalk/%.200s.order", cache, bw_path_base(bw_text_of(map_name)).start) : NULL;
    free(cache);
    return path;
}

// Sums, so that the order of the triangles, which depends on the installed materials, plays no part.
static uint64_t key_of(bw_triangles input)
{
    uint64_t key = input.count;
    for (uint32_t i = 0; i < input.count; i++) {
        uint64_t corners = 0;
        for (int corner = 0; corner < 3; corner++) {
            uint32_t bits[3];
            memcpy(bits, &input.triangles[i].corners[corner], sizeof bits);
            corners += bw_hash64(bw_hash64((uint64_t)bits[0] << 32 | bits[1]) + bits[2]);
        }
        key += bw_hash64(corners);
    }
    return key;
}

static uint64_t word_at(bw_bytes bytes, size_t word)
{
    uint64_t value = 0;
    for (size_t i = 0; i < WORD; i++)
        value |= (uint64_t)bytes.data[word * WORD + i] << (8 * i);
    return value;
}

static void put_word(bw_bytes *bytes, uint64_t value)
{
    for (int i = 0; i < WORD; i++)
        bytes->data[bytes->size++] = (uint8_t)(value >> (8 * i));
}

static uint64_t checksum_of(bw_bytes bytes, size_t words)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < words; i++)
        sum = bw_hash64(sum + word_at(bytes, i) + 1);
    return sum;
}

bw_bytes bw_painter_cache_encode(const bw_painter_tree *tree, bw_triangles input)
{
    size_t words = HEADER_WORDS + (size_t)PLANE_WORDS * tree->nodes.count;
    bw_bytes bytes = {bw_alloc(words + 2, WORD), 0};
    put_word(&bytes, MAGIC);
    put_word(&bytes, VERSION);
    put_word(&bytes, key_of(input));
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        uint64_t plane[PLANE_WORDS];
        memcpy(plane, &tree->nodes.items[i].plane, sizeof plane);
        for (int j = 0; j < PLANE_WORDS; j++)
            put_word(&bytes, plane[j]);
    }
    put_word(&bytes, checksum_of(bytes, words));
    return bytes;
}

bw_painter_tree *bw_painter_cache_decode(bw_bytes bytes, bw_triangles input)
{
    if (bytes.size < (HEADER_WORDS + 1) * WORD || bytes.size % (PLANE_WORDS * WORD))
        return NULL;
    size_t words = bytes.size / WORD - 1, count = (words - HEADER_WORDS) / PLANE_WORDS;
    if (word_at(bytes, 0) != MAGIC || word_at(bytes, 1) != VERSION || word_at(bytes, 2) != key_of(input) ||
        word_at(bytes, words) != checksum_of(bytes, words))
        return NULL;
    bw_dplane *planes = BW_NEW(bw_dplane, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t plane[PLANE_WORDS];
        for (size_t j = 0; j < PLANE_WORDS; j++)
            plane[j] = word_at(bytes, HEADER_WORDS + PLANE_WORDS * i + j);
        memcpy(&planes[i], plane, sizeof plane);
    }
    bw_painter_tree *tree = bw_painter_tree_rebuild(input, planes, (uint32_t)count);
    free(planes);
    return tree;
}

bool bw_painter_cache_save(const char *path, const bw_painter_tree *tree, bw_triangles input, bw_error *error)
{
    bw_bytes bytes = bw_painter_cache_encode(tree, input);
    bool saved = bw_os_make_folder_for(path, error) && bw_os_write(path, bytes.data, bytes.size, error);
    free(bytes.data);
    return saved;
}

bw_painter_tree *bw_painter_cache_load(const char *path, bw_triangles input)
{
    bw_bytes bytes;
    if (bw_os_stat(path).kind != BW_PATH_FILE || !bw_os_read(path, BW_LIMIT_FILE_BYTES, &bytes, NULL))
        return NULL;
    bw_painter_tree *tree = bw_painter_cache_decode(bytes, input);
    free(bytes.data);
    return tree;
}
