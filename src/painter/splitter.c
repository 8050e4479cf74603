// Splitter selection: the candidate plane with the fewest splits now, plus an estimate of those to come.
//
// A polygon's plane runs on through everything else, so the cheapest cuts early on are often planes of no polygon:
// axial ones between objects. Both kinds compete, and are scored on a sample of the fragments.
#include "painter/fragments.h"

/// The cuts still to come in a list of n fragments are reckoned as this share of n log2 n.
#define LATER_CUTS 0.06f
enum { MAX_SAMPLED = 1024, CANDIDATES = 48, FEWEST_FOR_AXIAL = 6, SAMPLE_CORNERS = 4 };

/// The sample, as rows of four corners in floats round `origin`, so that scoring vectorises. A fragment with more
/// corners is scored by four of them.
typedef struct {
    bw_dvec3 origin;
    uint32_t count;
    float scale; ///< how many fragments each stands for
    float x[SAMPLE_CORNERS][MAX_SAMPLED], y[SAMPLE_CORNERS][MAX_SAMPLED], z[SAMPLE_CORNERS][MAX_SAMPLED];
} sample;

static void take_sample(sample *taken, bw_fragments fragments, const bw_point_pool *pool)
{
    taken->origin = pool->items[fragments.items[0].first_point];
    taken->count = BW_MIN(fragments.count, MAX_SAMPLED);
    taken->scale = (float)fragments.count / (float)taken->count;
    for (uint32_t i = 0; i < taken->count; i++) {
        bw_fragment fragment = fragments.items[(uint64_t)i * fragments.count / taken->count];
        for (uint32_t corner = 0; corner < SAMPLE_CORNERS; corner++) {
            bw_vec3 point = bw_to_vec3(bw_dsub(
                pool->items[fragment.first_point + corner * fragment.point_count / SAMPLE_CORNERS], taken->origin));
            taken->x[corner][i] = point.x;
            taken->y[corner][i] = point.y;
            taken->z[corner][i] = point.z;
        }
    }
}

static float later_cuts(float count)
{
    return count > 1 ? LATER_CUTS * count * log2f(count) : 0;
}

static float cost_of(const sample *taken, bw_dplane plane, bool holds_a_fragment)
{
    const float epsilon = (float)BW_PAINTER_EPSILON, offset = (float)bw_dplane_distance(plane, taken->origin);
    bw_vec3 normal = bw_to_vec3(plane.normal);
    int32_t fronts = 0, backs = 0, cuts = 0;
    for (uint32_t i = 0; i < taken->count; i++) {
        int32_t front = 0, back = 0;
        for (int corner = 0; corner < SAMPLE_CORNERS; corner++) {
            float height = normal.x * taken->x[corner][i] + normal.y * taken->y[corner][i] +
                           normal.z * taken->z[corner][i] + offset;
            front |= height > epsilon;
            back |= height < -epsilon;
        }
        fronts += front;
        backs += back;
        cuts += front & back;
    }
    if (!holds_a_fragment && (fronts == cuts || backs == cuts))
        return FLT_MAX;
    return taken->scale * (float)cuts + later_cuts(taken->scale * (float)fronts) +
           later_cuts(taken->scale * (float)backs);
}

static bool separates(bw_fragments fragments, const bw_point_pool *pool, bw_dplane plane)
{
    unsigned seen = 0, both = 1U << BW_SIDE_FRONT | 1U << BW_SIDE_BACK;
    for (uint32_t i = 0; i < fragments.count && (seen & both) != both; i++)
        seen |= 1U << bw_polygon_classify(pool->items + fragments.items[i].first_point, fragments.items[i].point_count,
                                          plane, BW_PAINTER_EPSILON);
    return (seen & both) == both;
}

bw_dplane bw_choose_splitter(bw_triangles input, bw_fragments fragments, const bw_point_pool *pool, bw_random *random)
{
    sample taken;
    take_sample(&taken, fragments, pool);
    bw_dplane best = {0}, plane;
    float least = FLT_MAX;
    uint32_t candidates = BW_MIN(fragments.count, CANDIDATES), start = bw_random_below(random, fragments.count);
    for (uint32_t i = 0; i < candidates; i++) {
        bw_fragment fragment = fragments.items[(start + (uint64_t)i * fragments.count / candidates) % fragments.count];
        bw_triangle_plane(&input.triangles[fragment.triangle], &plane);
        float cost = cost_of(&taken, plane, true);
        if (cost < least)
            least = cost, best = plane;
    }
    for (uint32_t i = 0; fragments.count >= FEWEST_FOR_AXIAL && i < 2 * candidates; i++) {
        bw_fragment fragment = fragments.items[bw_random_below(random, fragments.count)];
        plane.normal = bw_to_dvec3(bw_axis_vector((int)(i % 3), 1));
        plane.distance =
            bw_ddot(plane.normal, pool->items[fragment.first_point + bw_random_below(random, fragment.point_count)]);
        float cost = cost_of(&taken, plane, false);
        if (cost < least && separates(fragments, pool, plane))
            least = cost, best = plane;
    }
    return best;
}
