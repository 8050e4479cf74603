// The BVH's two kernels for x86-64 processors that have AVX2. They repeat portable.c operation for operation.
#include "collision/bvh/trace.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

AVX2 static inline __m256 crossings(const float *row, float from, float inverse)
{
    return (_mm256_loadu_ps(row) - from) * inverse;
}

// For each set of lanes, their numbers in order, a byte each.
#define PLACED(set, lane) \
    ((uint64_t)((set) >> (lane)&1) * (lane) << 8 * __builtin_popcount((set) & ((1 << (lane)) - 1)))
#define ROW(set)                                                                                           \
    (PLACED(set, 1) | PLACED(set, 2) | PLACED(set, 3) | PLACED(set, 4) | PLACED(set, 5) | PLACED(set, 6) | \
     PLACED(set, 7))
#define ROWS_4(set) ROW(set), ROW((set) + 1), ROW((set) + 2), ROW((set) + 3)
#define ROWS_16(set) ROWS_4(set), ROWS_4((set) + 4), ROWS_4((set) + 8), ROWS_4((set) + 12)
#define ROWS_64(set) ROWS_16(set), ROWS_16((set) + 16), ROWS_16((set) + 32), ROWS_16((set) + 48)
static const uint64_t lane_lists[256] = {ROWS_64(0), ROWS_64(64), ROWS_64(128), ROWS_64(192)};

/// Writes eight values, of which the chosen lanes' come first.
AVX2 static inline void store_lanes(void *out, __m256 values, uint32_t lanes)
{
    __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)lane_lists[lanes]));
    _mm256_storeu_ps(out, _mm256_permutevar8x32_ps(values, order));
}

AVX2 static inline bw_queue_counts test_boxes(const bw_bvh_node *node, const bw_slab_ray *slab_ray,
                                              const bw_sweep *sweep, bw_bvh_queue *queue, bw_queue_counts counts)
{
    __m256 in[3], out[3];
    for (int axis = 0; axis < 3; axis++) {
        in[axis] =
            crossings(node->bounds[slab_ray->near_row[axis]], slab_ray->near_from[axis], slab_ray->inverse[axis]);
        out[axis] = crossings(node->bounds[slab_ray->far_row[axis]], slab_ray->far_from[axis], slab_ray->inverse[axis]);
    }
    __m256 entry = _mm256_max_ps(_mm256_max_ps(in[0], _mm256_setzero_ps()), _mm256_max_ps(in[1], in[2]));
    __m256 exit = _mm256_min_ps(_mm256_min_ps(out[0], _mm256_set1_ps(sweep->limit)), _mm256_min_ps(out[1], out[2]));
    __m256i contents = _mm256_loadu_si256((const __m256i *)node->contents) & _mm256_set1_epi32((int)sweep->mask);
    __m256 unwanted = _mm256_castsi256_ps(_mm256_cmpeq_epi32(contents, _mm256_setzero_si256()));
    __m256 wanted = _mm256_andnot_ps(unwanted, _mm256_cmp_ps(entry, exit, _CMP_LE_OQ));
    __m256 children = _mm256_castsi256_ps(_mm256_loadu_si256((const __m256i *)node->children));
    // BW_BVH_LEAF is the sign bit.
    uint32_t nodes = (uint32_t)_mm256_movemask_ps(_mm256_andnot_ps(children, wanted));
    uint32_t convexes = (uint32_t)_mm256_movemask_ps(_mm256_and_ps(children, wanted));
    store_lanes(queue->nodes + counts.nodes, children, nodes);
    store_lanes(queue->convexes + counts.convexes, children, convexes);
    store_lanes(queue->entries + counts.convexes, entry, convexes);
    return (bw_queue_counts){counts.nodes + (uint32_t)__builtin_popcount(nodes),
                             counts.convexes + (uint32_t)__builtin_popcount(convexes)};
}

AVX2 static inline __m256 dot(__m256 x, __m256 y, __m256 z, const bw_vec3 *v)
{
    return x * v->x + y * v->y + z * v->z;
}

AVX2 static inline __m256 magnitude(__m256 v)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), v);
}

/// The least of the lanes, in every lane.
AVX2 static inline __m256 least(__m256 v)
{
    v = _mm256_min_ps(v, _mm256_permute2f128_ps(v, v, 1));
    v = _mm256_min_ps(v, _mm256_permute_ps(v, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_min_ps(v, _mm256_permute_ps(v, _MM_SHUFFLE(2, 3, 0, 1)));
}

AVX2 static inline bool clip_sides(const bw_plane_block *blocks, uint32_t side_count, const bw_sweep *sweep,
                                   bw_clip_result *clip)
{
    const __m256 zero = _mm256_setzero_ps(), skin = _mm256_set1_ps(BW_SKIN);
    __m256 enter = _mm256_set1_ps(-1), leave = _mm256_set1_ps(1), entered = zero, ends_outside = zero;
    __m256 sides = _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7);
    for (uint32_t first = 0; first < side_count; first += BW_LANES, blocks++, sides += (float)BW_LANES) {
        __m256 x = _mm256_loadu_ps(blocks->x), y = _mm256_loadu_ps(blocks->y), z = _mm256_loadu_ps(blocks->z);
        __m256 distance =
            _mm256_loadu_ps(blocks->distance) + dot(magnitude(x), magnitude(y), magnitude(z), &sweep->extents);
        __m256 start = dot(x, y, z, &sweep->from) - distance, end = dot(x, y, z, &sweep->to) - distance;
        __m256 entering = _mm256_cmp_ps(start, zero, _CMP_GT_OQ), outside = _mm256_cmp_ps(end, zero, _CMP_GT_OQ);
        if (!_mm256_testz_ps(entering, _mm256_cmp_ps(end, _mm256_min_ps(start, skin), _CMP_GE_OQ)))
            return false;
        __m256 at = (start + _mm256_blendv_ps(skin, -skin, entering)) / (start - end);
        __m256 clamped = _mm256_max_ps(at, zero);
        __m256 later = _mm256_and_ps(entering, _mm256_cmp_ps(clamped, enter, _CMP_GT_OQ));
        enter = _mm256_blendv_ps(enter, clamped, later);
        entered = _mm256_blendv_ps(entered, sides, later);
        leave = _mm256_blendv_ps(leave, _mm256_min_ps(at, leave), _mm256_andnot_ps(entering, outside));
        ends_outside = _mm256_or_ps(ends_outside, outside);
    }
    __m256 latest = -least(-enter);
    clip->enter = latest[0];
    clip->leave = least(leave)[0];
    clip->side = (uint32_t)least(_mm256_blendv_ps(sides, entered, _mm256_cmp_ps(enter, latest, _CMP_EQ_OQ)))[0];
    clip->ends_outside = _mm256_movemask_ps(ends_outside) != 0;
    return true;
}

AVX2 static void search(const bw_collision *world, int32_t root, bw_sweep *sweep)
{
    bw_bvh_search_with(world, root, sweep, test_boxes, clip_sides);
}

#endif

bw_bvh_search *bw_fastest_bvh_search(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        return search;
#endif
    return bw_bvh_search_portable;
}
