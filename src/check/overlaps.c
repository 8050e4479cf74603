// Z-fighting. Each triangle is clipped to the neighbours that lie in its plane and have another material. What is left
// is a fault if it is more than a sliver, and a player sees it.
#include "base/polygon.h"
#include "check/sight.h"

#define SAME_PLANE 0.02f
#define LEAST_AREA 32.0
#define LEAST_WIDTH 1.5
#define SEEN_FROM 768.0f
#define LEAST_SOLID_ANGLE 5e-4 // about 200 pixels of a picture that is 1280 wide

typedef struct {
    const bw_drawn_triangle *one, *other;
    bw_vec3 centre, normal;
    double area;
} overlap;

typedef BW_ARRAY(overlap) overlap_list;

static const bw_material *material_of(const bw_check_run *run, const bw_drawn_triangle *triangle)
{
    return run->checker->shader_materials[run->level->bsp.faces[triangle->face].shader];
}

// An offset or a deform takes a face out of its plane, and the sky is behind everything.
static bool may_fight(const bw_material *material)
{
    return material->stage_count && material->sort == BW_SORT_OPAQUE && !material->polygon_offset &&
           !material->deform_count && !material->is_sky && material->sides != BW_DRAW_BACK;
}

static bool find_overlap(const bw_drawn_triangle *one, const bw_drawn_triangle *other, bw_vec3 normal, overlap *result)
{
    const bw_vec3 *ours = one->shape.corners, *theirs = other->shape.corners;
    for (int i = 0; i < 3; i++)
        if (fabsf(bw_dot(bw_sub(theirs[i], ours[0]), normal)) > SAME_PLANE)
            return false;
    if (bw_dot(bw_front_of(&other->shape), normal) <= 0)
        return false;
    bw_polygon shared;
    shared.count = 3;
    for (int i = 0; i < 3; i++)
        shared.points[i] = bw_to_dvec3(theirs[i]);
    for (int i = 0; i < 3; i++) {
        bw_dvec3 start = bw_to_dvec3(ours[i]), edge = bw_dsub(bw_to_dvec3(ours[(i + 1) % 3]), start);
        bw_dvec3 outwards = bw_dnormalize(bw_dcross(bw_to_dvec3(normal), edge));
        if (!bw_polygon_clip(&shared, (bw_dplane){outwards, bw_ddot(outwards, start)}, 0.01))
            return false;
    }
    double area = bw_dlength(bw_polygon_area_vector(shared.points, shared.count)), perimeter = 0;
    bw_dvec3 sum = {0};
    for (uint32_t i = 0; i < shared.count; i++) {
        perimeter += bw_dlength(bw_dsub(shared.points[(i + 1) % shared.count], shared.points[i]));
        sum = bw_dadd(sum, shared.points[i]);
    }
    *result = (overlap){one, other, bw_to_vec3(bw_dscale(sum, 1.0 / shared.count)), normal, area};
    return area >= LEAST_AREA && 2 * area / perimeter >= LEAST_WIDTH;
}

static overlap_list find_overlaps(const bw_check_run *run)
{
    bw_triangle_tree *tree = &run->sight->tree;
    overlap_list found = {0};
    bw_triangle_list near = {0};
    for (uint32_t i = 0; i < tree->triangles.count && found.count < BW_LIMIT_OVERLAPS && bw_sight_may_work(run); i++) {
        const bw_drawn_triangle *one = &tree->triangles.items[i];
        const bw_material *material = material_of(run, one);
        bw_vec3 front = bw_front_of(&one->shape);
        if (!may_fight(material) || bw_length(front) < 2 * LEAST_AREA)
            continue;
        bw_triangles_in_box(tree, bw_bounds_expand(bw_triangle_bounds(&one->shape), SAME_PLANE), &near);
        for (uint32_t j = 0; j < near.count && found.count < BW_LIMIT_OVERLAPS; j++) {
            const bw_drawn_triangle *other = &tree->triangles.items[near.items[j]];
            overlap each;
            if (other > one && material_of(run, other) != material && may_fight(material_of(run, other)) &&
                find_overlap(one, other, bw_normalize(front), &each))
                BW_PUSH(found, each);
        }
    }
    free(near.items);
    return found;
}

// Largest first.
static int compare_overlaps(const void *first, const void *second)
{
    const overlap *a = first, *b = second;
    if (a->area != b->area)
        return a->area > b->area ? -1 : 1;
    return a->one != b->one ? (a->one > b->one) - (a->one < b->one) : (a->other > b->other) - (a->other < b->other);
}

static double solid_angle(const overlap *each, bw_vec3 eye)
{
    bw_vec3 way = bw_sub(eye, each->centre);
    return each->area * bw_dot(bw_normalize(way), each->normal) / bw_dot(way, way);
}

// A small overlap is lost in the picture from where a player stands.
static bw_view closer_view(const bw_check_run *run, bw_vec3 eye, const overlap *each)
{
    float wanted = fmaxf(32, 4 * (float)sqrt(each->area)), distance = bw_length(bw_sub(eye, each->centre));
    bw_vec3 closer = bw_whole_units(bw_lerp(each->centre, eye, fminf(wanted / distance, 1)));
    return bw_view_towards(bw_has_room_for_eye(run, closer) ? closer : eye, each->centre);
}

// `reported` has the pairs of faces that are known already.
static void report_overlap(bw_check_run *run, const overlap *each, bw_string_map *reported)
{
    const bw_drawn_triangle *early = each->one->face < each->other->face ? each->one : each->other;
    const bw_drawn_triangle *late = early == each->one ? each->other : each->one;
    const char *names[] = {material_of(run, early)->name, material_of(run, late)->name};
    bw_text pair = bw_text_of(bw_run_format(run, "%u %u", early->face, late->face));
    bw_vec3 eye;
    if (bw_string_map_find(reported, pair) != BW_NONE ||
        !bw_point_is_seen(run, each->centre, each->normal, SEEN_FROM, &eye) ||
        solid_angle(each, eye) < LEAST_SOLID_ANGLE)
        return;
    *bw_string_map_slot(reported, pair) = 0;
    bw_view view = closer_view(run, eye, each);
    bool swapped = strcmp(names[0], names[1]) > 0;
    bw_site site = {.face = &run->level->bsp.faces[late->face], .view = &view};
    bw_report_fault(run, (bw_fault){BW_WARNING, "z-fighting", names[swapped], .site = site},
                    "%s and %s overlap in one plane at %ld %ld %ld, so they flicker, or one hides the other; "
                    "cut or caulk one",
                    names[swapped], names[!swapped], lroundf(each->centre.x), lroundf(each->centre.y),
                    lroundf(each->centre.z));
}

void bw_check_overlaps(bw_check_run *run)
{
    bw_sight_renew_work(run->sight);
    overlap_list found = find_overlaps(run);
    bw_sort(found.items, found.count, sizeof *found.items, compare_overlaps);
    bw_sight_renew_work(run->sight);
    bw_string_map reported = {0};
    for (uint32_t i = 0; i < found.count && bw_sight_may_work(run); i++)
        report_overlap(run, &found.items[i], &reported);
    bw_string_map_free(&reported);
    free(found.items);
}
