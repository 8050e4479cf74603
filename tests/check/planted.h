/// Levels with a fault planted in them, and what a check makes of them.
#pragma once

#include "check/check.h"
#include "collision/collision.h"
#include "support/builder.h"
#include "support/test.h"

#define PILLAR BOX(100, -32, 0, 164, 32, 128)

static inline bw_bytes small_tga(void)
{
    return tga_bytes(2, 2, (const uint32_t[]){1, 2, 3, 4});
}

/// A folder with the image that a plain room needs.
static inline const char *sound_folder(void)
{
    const char *folder = scratch_folder();
    write_bytes(folder, "textures/test/plain.tga", small_tga());
    return folder;
}

/// A room with nothing wrong, and a pillar of that shader.
static inline builder *sound_room(const char *pillar_shader)
{
    builder *level = plain_room();
    add_box(level, PILLAR, STYLE(.shader = pillar_shader));
    set_grid_light(level, (bw_grid_cell){.ambient = {64, 64, 64}});
    return level;
}

static inline bw_level *load_level(const char *folder, const char *map)
{
    bw_error error;
    bw_level_request request = {
        .map = map, .games = &folder, .game_count = 1, .with_materials = true, .with_collision = true};
    bw_level *level = bw_level_load(&request, &error);
    if (!level) {
        fail_msg("%s", error.message);
        abort(); // not reached, which cmocka does not declare
    }
    return level;
}

typedef struct {
    const char *summary; ///< "SEVERITY CODE SUBJECT;" for each finding
    const char *messages;
    const char *release; ///< "CODE;" for each note of a file that a release lacks; these are not in the other fields
    bool has_view;
    bw_view view; ///< of the first finding
    uint32_t left_out;
} outcome;

/// Frees both.
static inline outcome run_checker(bw_checker *checker, bw_level *level)
{
    bw_findings findings = bw_checker_run(checker);
    outcome result = {.summary = "", .messages = "", .release = "", .left_out = findings.left_out};
    for (uint32_t i = findings.count; i--;) {
        bw_finding each = findings.items[i];
        if (bw_names_hold((const char *const[]){"missing-arena", "missing-bot-file", "missing-levelshot", NULL},
                          each.code)) {
            result.release = text_of("%s;%s", each.code, result.release);
            continue;
        }
        result.summary =
            text_of("%s %s %s;%s", bw_severity_name(each.severity), each.code, each.subject, result.summary);
        result.messages = text_of("%s\n%s", each.message, result.messages);
        result.has_view = each.has_view;
        result.view = each.view;
        if (each.has_view)
            assert_false(bw_point_contents(level->collision, each.view.eye) & BW_CONTENTS_SOLID);
    }
    bw_findings_free(&findings);
    bw_checker_destroy(checker);
    bw_level_close(level);
    return result;
}

static inline outcome check_file(const char *folder, const char *map)
{
    bw_level *level = load_level(folder, map);
    bw_notes_add(level->notes, BW_WARNING, "driver", "OpenGL", "a visit's troubles are not the map's");
    return run_checker(bw_checker_create(level), level);
}

static inline outcome check_file_for_all(const char *folder, const char *map)
{
    bw_level *level = load_level(folder, map);
    bw_checker *checker = bw_checker_create(level);
    bw_checker_report_all(checker);
    return run_checker(checker, level);
}

static inline outcome check_level(const char *folder, builder *level)
{
    return check_file(folder, write_level(folder, "maps/planted.bsp", level));
}

/// Frees the map.
static inline outcome check_bsp(const char *folder, bw_bsp *bsp)
{
    const char *path = write_bytes(folder, "maps/planted.bsp", bsp_bytes(bsp));
    bw_bsp_free(bsp);
    return check_file(folder, path);
}

/// The eye is inside the room and outside the box, and the middle of its picture is on the box.
static inline void assert_looks_at(outcome result, bw_bounds box)
{
    assert_true(result.has_view);
    bw_vec3 eye = result.view.eye,
            forward = bw_angles_to_axes((bw_vec3){result.view.pitch, result.view.yaw, 0}).forward;
    assert_true(bw_bounds_overlap(BOX(-256, -256, 0, 256, 256, 128), (bw_bounds){eye, eye}));
    int steps = 0;
    for (bw_vec3 at = eye; steps < 400 && !bw_bounds_overlap(box, (bw_bounds){at, at}); at = bw_add(at, forward))
        steps++;
    assert_in_range(steps, 32, 399);
}
