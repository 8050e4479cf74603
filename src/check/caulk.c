// Caulk that a player can see. Rays go out at random from where players' eyes can be. One that reaches a caulked side
// of a brush has found a hole, unless something is drawn on the way or the brush is there to make a model solid.
#include "base/random.h"
#include "bsp/locate.h"
#include "check/sight.h"

#define RANGE 1024.0f
#define HOLE_RADIUS 3.0f
#define HOLE_ANGLE 0.025f // and in radians
#define COVER_DEPTH 16.0f // a curve or a model this far behind a side is taken to cover it
enum { RAYS = 1 << 16, RAYS_PER_EYE = 2048 };

typedef struct {
    float score; ///< 0 for none
    bw_vec3 eye, point;
    uint32_t shader;
} hole;

static bool is_caulk(const bw_shader *shader)
{
    return shader->surface_flags & BW_SURFACE_NO_DRAW && !(shader->surface_flags & BW_SURFACE_SKY) &&
           bw_text_is(bw_path_base(bw_text_of(shader->name)), "caulk");
}

// A detail brush with no drawn side is meant to be invisible: it makes a model or a curve solid.
static bool only_clips(const bw_check_run *run, const bw_brush *brush, bw_vec3 inside)
{
    const bw_bsp *bsp = &run->level->bsp;
    if (bsp->leaves[bw_leaf_at(bsp, inside)].cluster < 0)
        return false;
    for (uint32_t i = 0; i < brush->side_count; i++)
        if (!(bsp->shaders[bsp->sides[brush->first_side + i].shader].surface_flags & BW_SURFACE_NO_DRAW))
            return false;
    return true;
}

// Whether the ray from `eye` ends on caulk with nothing drawn there.
static bool finds_hole(const bw_check_run *run, bw_vec3 eye, bw_vec3 direction, bw_hit *hit)
{
    const bw_level *level = run->level;
    bw_triangle_tree *tree = &run->sight->tree;
    *hit = bw_trace(level->collision, (bw_shape){0}, eye, bw_add_scaled(eye, direction, RANGE), BW_CONTENTS_SOLID);
    if (hit->kind != BW_HIT_BRUSH || hit->start_solid || hit->shader >= level->bsp.shader_count ||
        !is_caulk(&level->bsp.shaders[hit->shader]))
        return false;
    float facing = -bw_dot(direction, hit->normal);
    if (facing < 0.2f ||
        bw_segment_meets_triangle(tree, eye, bw_add_scaled(hit->end, direction, COVER_DEPTH / facing), false))
        return false;
    bool is_void = !bw_segment_meets_triangle(tree, eye, bw_add_scaled(eye, direction, 65536), false);
    return is_void ||
           (!only_clips(run, &level->bsp.brushes[hit->index], bw_sub(hit->end, bw_scale(hit->normal, 0.5f))));
}

// A crack between two faces is no caulk fault, so the rays round this one must find the hole too.
static bool is_wide(const bw_check_run *run, bw_vec3 eye, bw_hit centre)
{
    bw_axes across = bw_angles_to_axes(bw_direction_to_angles(centre.normal));
    float radius = fmaxf(HOLE_RADIUS, HOLE_ANGLE * centre.fraction * RANGE);
    for (int i = 0; i < 4; i++) {
        bw_vec3 offset = {0, i & 1 ? radius : -radius, i & 2 ? radius : -radius};
        bw_hit hit;
        if (!finds_hole(run, eye, bw_normalize(bw_sub(bw_add(centre.end, bw_rotate(across, offset)), eye)), &hit))
            return false;
    }
    return true;
}

static bw_vec3 random_direction(bw_random *random)
{
    float z = bw_random_between(random, -1, 1), turn = bw_random_between(random, 0, 2 * (float)BW_PI);
    float level = sqrtf(1 - z * z);
    return (bw_vec3){level * cosf(turn), level * sinf(turn), z};
}

static void cast_rays(const bw_check_run *run, hole *holes)
{
    const bw_origins *eyes = &run->sight->eyes;
    uint32_t count = BW_MIN(RAYS, eyes->count * RAYS_PER_EYE);
    bw_random random = {0};
    for (uint32_t i = 0; i < count && bw_sight_may_work(run); i++) {
        bw_vec3 eye = eyes->items[(uint64_t)i * eyes->count / count], direction = random_direction(&random);
        bw_hit hit;
        if (!finds_hole(run, eye, direction, &hit))
            continue;
        float score = -bw_dot(direction, hit.normal) / (1 + fabsf(hit.fraction * RANGE - 128) / 128);
        if (score > holes[hit.index].score && is_wide(run, eye, hit))
            holes[hit.index] = (hole){score, eye, hit.end, hit.shader};
    }
}

static void report_hole(bw_check_run *run, const hole *holes, uint32_t brush)
{
    const hole *found = &holes[brush];
    const bw_source_sites *sources = &run->level->sources.brushes;
    const char *name = run->level->bsp.shaders[found->shader].name;
    bw_view view = bw_view_towards(found->eye, found->point);
    bw_site site = {.view = &view, .line = brush < sources->count ? sources->items[brush].line : 0};
    bw_report_fault(run, (bw_fault){BW_WARNING, "visible-caulk", name, .site = site},
                    "a player can see through the caulk at %ld %ld %ld; give that side of the brush a texture",
                    lroundf(found->point.x), lroundf(found->point.y), lroundf(found->point.z));
}

void bw_check_caulk(bw_check_run *run)
{
    const bw_bsp *bsp = &run->level->bsp;
    bool has_caulk = false;
    for (uint32_t i = 0; i < bsp->shader_count; i++)
        has_caulk |= is_caulk(&bsp->shaders[i]);
    if (!has_caulk)
        return;
    hole *holes = BW_NEW(hole, bsp->brush_count);
    bw_sight_renew_work(run->sight);
    cast_rays(run, holes);
    // The clearest gives the finding its view.
    uint32_t best = 0;
    for (uint32_t i = 0; i < bsp->brush_count; i++)
        best = holes[i].score > holes[best].score ? i : best;
    for (uint32_t i = 0; i < bsp->brush_count; i++)
        if (holes[(best + i) % bsp->brush_count].score > 0)
            report_hole(run, holes, (best + i) % bsp->brush_count);
    free(holes);
}
