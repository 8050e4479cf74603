#include "app/lines.h"
#include "app/verb.h"
#include "play/game.h"

#include <stdio.h>

typedef struct {
    bool starts;
    bw_vec3 origin;
    uint32_t ticks;
    bw_command command;
} step;

typedef BW_ARRAY(step) script;

static bool is_whole(double number, double low, double high)
{
    return number >= low && number <= high && number == floor(number);
}

static bool read_step(const bw_lines *lines, step *read, bw_error *error)
{
    double numbers[6];
    *read = (step){.starts = bw_text_is(lines->words[0], "start")};
    if (lines->count != (read->starts ? 4 : 6))
        return bw_lines_expected(lines, "`start x y z` or `TICKS forward right up pitch yaw`", error);
    if (!bw_lines_numbers(lines, read->starts, lines->count - read->starts, numbers, error))
        return false;
    if (read->starts) {
        read->origin = (bw_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
        return true;
    }
    if (!is_whole(numbers[0], 0, UINT32_MAX))
        return bw_lines_expected(lines, "a whole number of ticks, 0 or more", error);
    for (int i = 1; i <= 3; i++)
        if (!is_whole(numbers[i], -127, 127))
            return bw_lines_expected(lines, "moves that are whole numbers from -127 to 127", error);
    read->ticks = (uint32_t)numbers[0];
    read->command = (bw_command){(int8_t)numbers[1], (int8_t)numbers[2], (int8_t)numbers[3],
                                 (float)numbers[4],  (float)numbers[5],  0};
    return true;
}

static bool read_script(script *steps, bw_error *error)
{
    bw_lines lines;
    bool fine = bw_lines_open(&lines, NULL, error);
    for (step next; fine && bw_lines_next(&lines) && (fine = read_step(&lines, &next, error));)
        BW_PUSH(*steps, next);
    bw_lines_close(&lines);
    return fine;
}

static void play(const bw_level *level, bw_rules rules, const script *steps)
{
    bw_game *game = NULL;
    for (uint32_t i = 0; i < steps->count; i++) {
        const step *next = &steps->items[i];
        if (next->starts || !game) {
            bw_game_destroy(game);
            game = bw_game_create(&level->bsp, &level->entities, level->collision, rules);
        }
        if (next->starts)
            bw_game_place(game, next->origin);
        for (uint32_t tick = 0; tick < next->ticks; tick++)
            bw_game_tick(game, next->command);
        bw_player_state player = bw_game_player(game);
        bw_vec3 velocity = bw_add(player.velocity, (bw_vec3){0}); // which turns -0 into 0
        printf("%.4f %.4f %.4f %.3f %.3f %.3f %d\n", player.origin.x, player.origin.y, player.origin.z, velocity.x,
               velocity.y, velocity.z, player.on_ground);
    }
    bw_game_destroy(game);
}

static int run(const bw_args *args)
{
    bw_error error;
    uint32_t body = BW_BODY_BOX;
    if (!bw_args_choice(args, "--body", bw_body_names, &body, &error))
        return bw_report(&error);
    bw_rules rules = {.no_entities = bw_args_has(args, "--no-entities"),
                      .noclip = bw_args_has(args, "--noclip"),
                      .body = (bw_body)body};
    bw_level_request request = {.map = args->operands.items[0], .with_collision = true};
    bw_level *level = bw_load_level(args, request, &error);
    if (level)
        bw_print_notes(level->notes, &(uint32_t){0});
    script steps = {0};
    bool read = level && read_script(&steps, &error);
    if (read)
        play(level, rules, &steps);
    free(steps.items);
    if (level)
        bw_level_close(level);
    return read ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--no-entities", NULL, "no movers, triggers or inline models"},
    {"--noclip", NULL, "fly through everything"},
    {"--body", "box|sphere|point", "the shape that collides (default box)"},
    {0},
};

const bw_verb bw_verb_replay = {
    .name = "replay",
    .operands = "MAP < script",
    .summary = "run scripted movement",
    .details = "`start x y z` begins a fresh game with the player's origin there; without it, play starts at the\n"
               "first spawn point. `TICKS forward right up pitch yaw` holds that input for so many 8 ms ticks;\n"
               "the moves are -127..127. Each line is answered with `x y z vx vy vz on_ground`.\n"
               "\n"
               "Examples:\n"
               "  echo '125 127 0 0 0 90' | bspwalk replay oa_dm1\n"
               "  bspwalk replay oa_dm3 --body sphere < route.txt\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {options, bw_game_options},
    .run = run,
};
