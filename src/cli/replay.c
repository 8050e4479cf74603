#include "cli/replay_script.h"
#include "cli/verb.h"

typedef struct {
    const bw_level *level;
    bw_rules rules;
    bw_game *game; ///< NULL before the first line
} replay;

static bool play(void *context, const bw_lines *lines, bw_error *error)
{
    replay *state = context;
    bw_replay_step next;
    if (!bw_read_replay_step(lines, &next, error))
        return false;
    if (next.starts || !state->game) {
        bw_game_destroy(state->game);
        state->game = bw_game_start(state->level, state->rules);
    }
    if (next.starts)
        bw_game_place(state->game, next.origin);
    for (uint32_t tick = 0; tick < next.ticks; tick++)
        bw_game_tick(state->game, next.command);
    bw_player_state player = bw_game_player(state->game);
    bw_vec3 velocity = bw_add(player.velocity, (bw_vec3){0}); // which turns -0 into 0
    printf("%.4f %.4f %.4f %.3f %.3f %.3f %d\n", player.origin.x, player.origin.y, player.origin.z, velocity.x,
           velocity.y, velocity.z, player.on_ground);
    return true;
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
    bw_level *level = bw_level_from_args(args, request, &error);
    if (level)
        bw_print_notes(level->notes, &(uint32_t){0});
    replay state = {level, rules, NULL};
    bool read = level && bw_lines_answer(play, &state, &error);
    bw_game_destroy(state.game);
    bw_level_close(level);
    return read ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--no-entities", NULL, "no movers, triggers or inline models"},
    {"--noclip", NULL, "fly through everything"},
    {"--body", "box|sphere|point", "the shape that collides (default box)"},
    {"--plain", NULL, "trace by the textbook tree walk, which is slower"},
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
               "  echo '125 127 0 0 0 180' | bspwalk replay oa_dm1\n"
               "  bspwalk replay oa_dm3 --body sphere < route.txt\n",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, bw_game_options},
    .run = run,
};
