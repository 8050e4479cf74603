#include "support/soak.h"

#include "game/player.h"
#include "game/spawn.h"
#include "support/brute.h"

#include <stdio.h>

#define NEIGHBOURHOOD 96.0f

enum { WALK_TICKS = 2500 };

typedef struct {
    brute_world all;
    brute_world near; // the same, but only the brushes that touch `region`
    bw_bounds region;
} witness;

void vary_command(bw_command *command, bw_random *random)
{
    static const int8_t forwards[] = {127, 127, 127, 127, 127, 60, 0, -127}, others[] = {0, 0, 0, 0, 0, 127, 127, -127};
    if (bw_random_below(random, 24))
        return;
    command->forward = forwards[bw_random_below(random, BW_COUNT(forwards))];
    command->right = others[bw_random_below(random, BW_COUNT(others))];
    command->up = others[bw_random_below(random, BW_COUNT(others))];
    command->pitch = bw_random_between(random, -60, 60);
    command->yaw += bw_random_between(random, -50, 50);
}

static void look_around(witness *seen, bw_bounds needed)
{
    bw_bounds both = bw_bounds_union(needed, seen->region);
    if (bw_length(bw_sub(both.min, seen->region.min)) == 0 && bw_length(bw_sub(both.max, seen->region.max)) == 0)
        return;
    seen->region = bw_bounds_expand(needed, NEIGHBOURHOOD);
    seen->near.brushes.count = 0;
    for (uint32_t i = 0; i < seen->all.brushes.count; i++)
        if (bw_bounds_overlap(seen->region, seen->all.brushes.items[i].bounds))
            BW_PUSH(seen->near.brushes, seen->all.brushes.items[i]);
}

/// Whether a line enters and leaves the brush, by sides whose normals have a dot product below `facing`.
static bool pierces(const brute_world *world, const brute_brush *brush, bw_vec3 from, bw_vec3 to, double facing)
{
    double enter = 0, leave = 1;
    bw_dvec3 in = {0}, out = {0};
    for (uint32_t i = 0; i < brush->source->side_count; i++) {
        bw_dplane side = brute_side(world, brush, i);
        double start = bw_dplane_distance(side, bw_to_dvec3(from)), end = bw_dplane_distance(side, bw_to_dvec3(to));
        if (start > 0 && end > 0)
            return false;
        if (start > 0 && start / (start - end) > enter) {
            enter = start / (start - end);
            in = side.normal;
        } else if (end > 0 && start / (start - end) < leave) {
            leave = start / (start - end);
            out = side.normal;
        }
    }
    return enter < leave && bw_ddot(in, out) < facing;
}

/// Whether a way up, across and down, no higher than a step, misses the brush altogether.
static bool steps_over(const brute_world *world, const brute_brush *brush, bw_vec3 from, bw_vec3 to)
{
    for (int quarters = 1; quarters <= 4 * (int)BW_STEP_HEIGHT; quarters++) {
        float height = from.z + (float)quarters / 4;
        bw_vec3 up = {from.x, from.y, height}, across = {to.x, to.y, height};
        if (!pierces(world, brush, from, up, INFINITY) && !pierces(world, brush, up, across, INFINITY) &&
            !pierces(world, brush, across, to, INFINITY))
            return true;
    }
    return false;
}

/// A tick's path may bend round a corner, so its chord counts only if it goes between sides that face apart.
static bool passes_through(const brute_world *world, bw_vec3 from, bw_vec3 to)
{
    for (uint32_t i = 0; i < world->brushes.count; i++)
        if (pierces(world, &world->brushes.items[i], from, to, -0.5) &&
            !steps_over(world, &world->brushes.items[i], from, to))
            return true;
    return false;
}

static bool is_inside(const witness *seen, bw_player_state state)
{
    bw_shape shape =
        bw_player_shape(&seen->all.bsp->profile->player, &(bw_player){.body = state.body, .crouched = state.crouched});
    return brute_overlaps_any(&seen->near, shape, state.origin, 0);
}

/// Ends early if the player falls out of the level. Returns how many ticks it ran.
static uint64_t walk(const bw_level *level, bw_game *game, witness *seen, uint64_t ticks, bw_random *random,
                     soak_result *result)
{
    bw_command command = {.yaw = bw_random_between(random, 0, 360)};
    bw_player_state before = bw_game_player(game);
    look_around(seen, bw_bounds_expand((bw_bounds){before.origin, before.origin}, 34));
    if (is_inside(seen, before))
        return 1;
    for (uint64_t tick = 1; tick <= ticks; tick++) {
        vary_command(&command, random);
        bw_game_tick(game, command);
        bw_player_state after = bw_game_player(game);
        look_around(seen,
                    bw_bounds_expand(bw_bounds_add_point((bw_bounds){before.origin, before.origin}, after.origin), 34));
        bool inside = is_inside(seen, after), through = passes_through(&seen->near, before.origin, after.origin);
        result->ticks++;
        result->inside += inside;
        result->through += through;
        if (inside || through)
            fprintf(stderr, "%s: the %s went %s a brush, from %.9g %.9g %.9g to %.9g %.9g %.9g\n", level->name,
                    bw_body_names[after.body], inside ? "into" : "through", before.origin.x, before.origin.y,
                    before.origin.z, after.origin.x, after.origin.y, after.origin.z);
        if (inside || after.origin.z < level->bsp.models[0].bounds.min.z)
            return tick;
        before = after;
    }
    return ticks;
}

void soak(const bw_level *level, bw_body body, uint64_t ticks, uint64_t seed, soak_result *result)
{
    witness seen = {.all = brute_create(&level->bsp), .region = bw_bounds_empty()};
    seen.near =
        (brute_world){.bsp = &level->bsp, .faces.items = seen.all.faces.items, .points.items = seen.all.points.items};
    bw_spawns spawns = bw_find_spawns(&level->bsp, &level->entities);
    bw_game *game =
        bw_game_create(&level->bsp, &level->entities, level->collision, (bw_rules){.no_entities = true, .body = body});
    bw_random random = {seed};
    while (ticks) {
        bw_game_place(game, spawns.items[bw_random_below(&random, spawns.count)].origin);
        ticks -= walk(level, game, &seen, BW_MIN(ticks, WALK_TICKS), &random, result);
    }
    bw_game_destroy(game);
    free(spawns.items);
    free(seen.near.brushes.items);
    brute_free(&seen.all);
}
