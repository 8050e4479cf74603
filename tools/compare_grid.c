// compare_grid MAP... compares bspwalk's search for the roomiest point with a grid of samples, over every cluster.
//
// The grid is the method of The Dark Mod's teleportArea: samples spread over the cluster's bounds, of which those in
// the cluster are scored by the shortest of six axis rays. Both points are then judged by their true clearance.
#include "base/os.h"
#include "bsp/locate.h"
#include "level/level.h"
#include "places/places.h"
#include "places/roomiest.h"

#define RAY_LENGTH 65536.0f
enum { GRID_SIDE = 10 };

typedef struct {
    uint32_t clusters, grid_found, search_found;
    uint32_t search_missed, search_worse, unproven;
    double log_ratios, worst_ratio; ///< of the grid's clearance to the search's, where both have a point
    double grid_seconds, search_seconds;
} tally;

static float shortest_ray(const bw_collision *world, bw_vec3 point)
{
    float shortest = 1;
    for (int i = 0; i < 6 && shortest > 0; i++) {
        bw_vec3 end = bw_add(point, bw_axis_vector(i / 2, i % 2 ? RAY_LENGTH : -RAY_LENGTH));
        bw_hit hit = bw_trace(world, (bw_shape){0}, point, end, BW_MASK_PLAYER);
        shortest = hit.start_solid ? 0 : fminf(shortest, hit.fraction);
    }
    return shortest;
}

static bool grid_point(const bw_level *level, const bw_region *region, bw_vec3 *best)
{
    float best_score = 0;
    bw_vec3 step = bw_scale(bw_sub(region->bounds.max, region->bounds.min), 1.0f / GRID_SIDE);
    for (int i = 0; i < GRID_SIDE * GRID_SIDE * GRID_SIDE; i++) {
        int x = i % GRID_SIDE, y = i / GRID_SIDE % GRID_SIDE, z = i / (GRID_SIDE * GRID_SIDE);
        bw_vec3 point = bw_add(region->bounds.min, (bw_vec3){((float)x + 0.5f) * step.x, ((float)y + 0.5f) * step.y,
                                                             ((float)z + 0.5f) * step.z});
        float score = level->bsp.leaves[bw_leaf_at(&level->bsp, point)].cluster == region->number
                          ? shortest_ray(level->collision, point)
                          : 0;
        if (score > best_score)
            best_score = score, *best = point;
    }
    return best_score > 0;
}

static void compare(const bw_level *level, const bw_region *region, tally *count)
{
    bw_vec3 point = {0};
    double start = bw_os_seconds();
    bool found = grid_point(level, region, &point);
    double middle = bw_os_seconds();
    bw_roomiest_result room = bw_roomiest(&level->bsp, level->collision, region, BW_ROOMIEST_BUDGET);
    count->search_seconds += bw_os_seconds() - middle;
    count->grid_seconds += middle - start;

    double clearance = found ? bw_clearance(level->collision, point) : 0;
    found = clearance >= BW_MIN_CLEARANCE;
    count->clusters++;
    count->grid_found += found;
    count->search_found += room.found;
    count->search_missed += found && !room.found;
    count->unproven += !room.proven;
    if (found && room.found) {
        count->search_worse += room.clearance < 0.98 * clearance;
        count->log_ratios += log(clearance / room.clearance);
        count->worst_ratio = fmax(count->worst_ratio, clearance / room.clearance);
    }
}

static bool compare_map(const char *map, tally *count)
{
    bw_error error;
    bw_level *level = bw_level_load(&(bw_level_request){.map = map, .with_collision = true}, &error);
    const bw_leaf_hulls *hulls = level ? bw_places_leaf_hulls(level->places, &error) : NULL;
    for (uint32_t cluster = 0; hulls && cluster < level->bsp.cluster_count; cluster++) {
        bw_region region = bw_region_of(hulls, BW_CLUSTER, (int32_t)cluster);
        compare(level, &region, count);
    }
    bool compared = hulls != NULL;
    if (!compared)
        fprintf(stderr, "compare_grid: %s\n", error.message);
    bw_level_close(level);
    return compared;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: compare_grid MAP...\n", stderr);
        return 2;
    }
    tally all = {0};
    for (int i = 1; i < argc; i++)
        if (!compare_map(argv[i], &all))
            return 3;
    printf("%u clusters\n", all.clusters);
    printf("grid    a point in %u, with %.1f%% of the search's clearance (at most %.1f%%), %.3f ms each\n",
           all.grid_found, 100 * exp(all.log_ratios / (all.grid_found - all.search_missed)), 100 * all.worst_ratio,
           1000 * all.grid_seconds / all.clusters);
    printf("search  a point in %u; missed %u, worse by over 2%% in %u, at its limit in %u, %.3f ms each\n",
           all.search_found, all.search_missed, all.search_worse, all.unproven,
           1000 * all.search_seconds / all.clusters);
    return all.search_missed || all.search_worse;
}
