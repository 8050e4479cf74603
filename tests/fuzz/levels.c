// The targets whose input ends up in a level, which is then played, explored and drawn.
#include "check/check.h"
#include "draw/draw_list.h"
#include "fuzz/fuzz.h"
#include "game/game.h"
#include "level/compile_map.h"
#include "places/places.h"
#include "support/builder.h"
#include "support/soak.h"

#include <stdio.h>

static void trace_through(const bw_level *level, bw_random *random)
{
    static const bw_shape shapes[] = {{.radius = 0}, {.radius = 16}, {.box = {{-15, -15, -24}, {15, 15, 32}}}};
    for (size_t i = 0; i < 4 * BW_COUNT(shapes); i++) {
        bw_vec3 to = {bw_random_between(random, -300, 300), bw_random_between(random, -300, 300),
                      bw_random_between(random, -50, 150)};
        bw_hit hit = bw_trace(level->collision, shapes[i % BW_COUNT(shapes)], AT(0, 0, 60), to, UINT32_MAX);
        if (!(hit.fraction >= 0 && hit.fraction <= 1))
            abort();
        bw_point_contents(level->collision, to);
    }
}

static void visit_places(bw_level *level)
{
    for (bw_place_kind kind = 0; kind < BW_PLACE_KINDS; kind++) {
        for (bw_place place = {kind, 0}; place.number < BW_MIN(bw_place_count(level->places, kind), 1);
             place.number++) {
            bw_destination arrival;
            char *name = bw_place_name(level->places, place);
            bw_place_find(level->places, name, &(bw_place){0}, NULL);
            if (bw_place_destination(level->places, place, &arrival, NULL))
                bw_location_at(level->places, arrival.view.eye);
            free(name);
        }
    }
}

// The last frame has every overlay, and is in a mode that the input's own bytes choose.
static void draw(bw_level *level, bw_game *game, bw_random *random)
{
    bw_scene *scene = bw_scene_create(level, true, NULL);
    bw_draw_list list = {0};
    bw_frame frame = {.width = 64, .height = 48, .fov = 120, .snapshot = bw_game_snapshot(game, 0.5f)};
    for (int turn = 0; scene && turn < 3; turn++) {
        frame.view = (bw_view){turn ? bw_game_eye(game, 1) : AT(-40, 0, 50), 10, 120 * (float)turn, 1.3 * turn};
        if (turn == 2) {
            frame.mode = (bw_mode)bw_random_below(random, BW_MODE_COUNT);
            frame.exact_blend = bw_random_below(random, 2);
            frame.overlays = (1U << BW_SHOW_COUNT) - 1;
        }
        bw_scene_prepare(scene, &frame);
        bw_cull_frame(&list.visible, scene, &frame);
        for (frame.occlusion = BW_OCCLUSION_ON; frame.occlusion <= BW_OCCLUSION_OFF; frame.occlusion++) {
            bw_build_draw_list(&list, scene, &frame);
            bw_prepare_draws(&list, scene, frame.view.time);
        }
    }
    bw_draw_list_free(&list);
    bw_scene_destroy(scene);
}

static void check(bw_level *level)
{
    bw_checker *checker = bw_checker_create(level);
    bw_findings findings = bw_checker_run(checker);
    bw_findings_free(&findings);
    bw_checker_destroy(checker);
}

static bw_random random_from(bw_bytes input)
{
    bw_random random = {0};
    for (size_t i = 0; i < input.size; i++)
        random.state = random.state * 31 + input.data[i];
    return random;
}

static bool use_level(bw_bytes file, bw_random random, uint32_t ticks)
{
    const char *folder = fuzz_folder();
    bw_level_request request = {.map = fuzz_write("maps/input.bsp", file),
                                .games = &folder,
                                .game_count = 1,
                                .with_materials = true,
                                .with_collision = true};
    bw_level *level = bw_level_load(&request, NULL);
    if (!level)
        return false;
    bw_rules rules = {.visitor = bw_random_below(&random, 2), .body = (bw_body)bw_random_below(&random, BW_BODY_COUNT)};
    bw_game *game = bw_game_create(&level->bsp, &level->entities, level->collision, rules);
    bw_command command = {.forward = 127};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        bw_game_tick(game, command);
        vary_command(&command, &random);
    }
    bw_game_use(game, 0, 0);
    trace_through(level, &random);
    draw(level, game, &random);
    // These cost as much as all the rest, so only some inputs get them.
    if (bw_random_below(&random, 4) == 0) {
        visit_places(level);
        check(level);
    }
    bw_game_destroy(game);
    bw_level_close(level);
    return true;
}

bool fuzz_bsp(bw_bytes input)
{
    return use_level(input, random_from(input), 10);
}

static bw_bytes furnished_level(void)
{
    static bw_bytes file;
    if (!file.data)
        file = bsp_seeds()[0];
    return file;
}

bool fuzz_entities(bw_bytes input)
{
    bw_bsp bsp;
    if (!bw_bsp_read(&bsp, furnished_level().data, furnished_level().size, NULL))
        abort();
    bw_bsp changed = bsp;
    char *text = bw_text_copy(bw_text_of_bytes(input));
    changed.entity_text = text;
    bw_bytes file = bw_bsp_write(&changed);
    bool accepted = use_level(file, random_from(input), 60);
    free(file.data);
    free(text);
    bw_bsp_free(&bsp);
    return accepted;
}

bool fuzz_shader(bw_bytes input)
{
    // Its name outranks the script that is always there.
    fuzz_write("scripts/z.shader", input);
    bool accepted = use_level(furnished_level(), random_from(input), 0);
    remove(fuzz_write("scripts/z.shader", (bw_bytes){input.data, 0}));
    return accepted;
}

bool fuzz_map(bw_bytes input)
{
    const char *folder = fuzz_folder();
    bw_random random = random_from(input);
    bw_level_request request = {.map = fuzz_write("maps/input.map", input), .games = &folder, .game_count = 1};
    bw_compile_settings settings = {.fast = true, .unlit = bw_random_below(&random, 4), .with_portal_file = true};
    bw_notes *notes = bw_notes_create();
    bw_compiled result;
    bool accepted = bw_compile_file(&request, settings, notes, &result, NULL);
    bw_notes_destroy(notes);
    if (!accepted)
        return false;
    // Whatever the compiler writes, the reader must take.
    bw_bsp bsp;
    bw_error error;
    if (!bw_bsp_read(&bsp, result.file.data, result.file.size, &error)) {
        fprintf(stderr, "the compiled map is refused: %s\n", error.message);
        abort();
    }
    bw_bsp_free(&bsp);
    bw_compiled_free(&result);
    return true;
}
