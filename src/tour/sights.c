// Scores views without drawing them. A panorama is a fan of rays all round an eye. A ray is worth more if it goes far,
// and ends on something that is lit, detailed, unlike its neighbours' and not yet shown.
#include "base/random.h"
#include "bsp/light_grid.h"
#include "game/items.h"
#include "game/state.h"
#include "tour/take.h"

#define CELL_SIDE 160.0f
#define RAY_LENGTH 8192.0f
#define TOO_NEAR 112.0f
#define WELL_AWAY 600.0f
#define WELL_LIT 0.8f
#define DETAILED 80.0f // vertices in a cell
#define SKY_VALUE 0.1f
#define DOWNWARD_BIAS 5.0f // degrees; the floor is near, so it scores low, but a picture needs it
#define ROW_DEGREES 10.0f
#define COLUMN_DEGREES 10.0f

enum { CELLS = 1 << 17, COLUMNS = 36, ROWS = 7, HALF_VIEW = 4, LONGEST_PAN = 6, PANORAMAS = 7 };

struct bw_sights {
    const bw_bsp *bsp;
    bw_obstacles solids;
    bw_grid_layout grid;
    bw_brightness brightness;
    bw_vec3 middle, axis; ///< between the teams' flags; the axis is zero without them
    /// By a hash of the cell. Cells that collide share an entry, which only blurs a score.
    float detail[CELLS];
    uint8_t times_shown[CELLS];
};

typedef struct {
    float values[COLUMNS][ROWS];
    uint32_t cells[COLUMNS][ROWS]; ///< for `times_shown`; BW_NONE for the sky
} panorama;

static uint32_t cell_at(bw_vec3 point)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash =
            bw_hash64(hash + (uint64_t)(int64_t)floorf(bw_clamp(bw_component(point, axis), -1e9f, 1e9f) / CELL_SIDE));
    return (uint32_t)(hash % CELLS);
}

// A map for two teams is usually mirrored or turned about its middle, and showing one half shows both.
static uint32_t shown_cell_at(const bw_sights *sights, bw_vec3 point)
{
    bw_vec3 offset = bw_sub(point, sights->middle), across = bw_cross(sights->axis, bw_up(1));
    bw_vec3 folded = {fabsf(bw_dot(offset, sights->axis)), fabsf(bw_dot(offset, across)), point.z};
    return cell_at(bw_length(sights->axis) > 0 ? folded : point);
}

static void find_symmetry(bw_sights *sights, const bw_entities *entities)
{
    uint32_t red = bw_entities_find(entities, 0, "classname", "team_CTF_redflag");
    uint32_t blue = bw_entities_find(entities, 0, "classname", "team_CTF_blueflag");
    if (red == BW_NONE || blue == BW_NONE)
        return;
    bw_vec3 from = bw_entity_vector(&entities->items[red], "origin", (bw_vec3){0});
    bw_vec3 to = bw_entity_vector(&entities->items[blue], "origin", (bw_vec3){0});
    sights->middle = bw_lerp(from, to, 0.5f);
    sights->axis = bw_normalize((bw_vec3){to.x - from.x, to.y - from.y, 0});
}

bw_sights *bw_sights_create(const bw_level *level, const bw_game *game)
{
    const bw_bsp *bsp = &level->bsp;
    const bw_entity *world = bw_worldspawn(&level->entities);
    bw_sights *sights = BW_NEW(bw_sights, 1);
    sights->bsp = bsp;
    sights->solids = game->obstacles;
    sights->solids.mask = BW_CONTENTS_SOLID | BW_CONTENTS_LAVA | BW_CONTENTS_SLIME;
    sights->grid = bw_grid_layout_of(bsp->models[0].bounds, world);
    sights->brightness = bw_brightness_of(&bsp->profile->light, world);
    find_symmetry(sights, &level->entities);
    for (uint32_t i = 0; i < bsp->vertex_count; i++)
        sights->detail[cell_at(bsp->vertices[i].position)]++;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const bw_entity *entity = &level->entities.items[i];
        bw_item_kind kind = bw_item_kind_of(entity);
        if (kind == BW_ITEM_WEAPON || kind == BW_ITEM_OTHER)
            sights->detail[cell_at(bw_entity_vector(entity, "origin", (bw_vec3){0}))] += DETAILED;
    }
    return sights;
}

static float pitch_of_row(int row)
{
    return ROW_DEGREES * ((float)row - (ROWS - 1) / 2.0f);
}

static float light_on(const bw_sights *sights, const bw_hit *hit)
{
    bw_grid_light light =
        bw_grid_light_at(sights->bsp, &sights->grid, sights->brightness, bw_add_scaled(hit->end, hit->normal, 24));
    bw_vec3 sum =
        bw_add_scaled(light.ambient, light.directed, 0.3f + 0.7f * fmaxf(bw_dot(hit->normal, light.direction), 0));
    return hit->contents & BW_CONTENTS_LAVA ? 1 : fmaxf(sum.x, fmaxf(sum.y, sum.z));
}

static float value_of(const bw_sights *sights, const bw_hit *hit, uint32_t cell)
{
    float distance = hit->fraction * RAY_LENGTH;
    if (distance < TOO_NEAR)
        return -0.5f * (1 - distance / TOO_NEAR);
    float lit = 0.05f + 0.95f * fminf(light_on(sights, hit) / WELL_LIT, 1);
    float detail = 0.3f + 0.7f * sqrtf(fminf(sights->detail[cell_at(hit->end)] / DETAILED, 1));
    return fminf(distance / WELL_AWAY, 1) * lit * detail / (1 + 2 * (float)sights->times_shown[cell]);
}

static panorama panorama_at(const bw_sights *sights, bw_vec3 eye)
{
    panorama result;
    uint32_t brushes[COLUMNS][ROWS];
    float clearness = bw_obstacle_contents(&sights->solids, eye, BW_MASK_LIQUID | BW_CONTENTS_FOG) ? 0.6f : 1;
    for (int column = 0; column < COLUMNS; column++) {
        for (int row = 0; row < ROWS; row++) {
            bw_vec3 ray = bw_angles_to_axes((bw_vec3){pitch_of_row(row), COLUMN_DEGREES * (float)column, 0}).forward;
            bw_hit hit = bw_trace_obstacles(&sights->solids, (bw_shape){0}, eye, bw_add_scaled(eye, ray, RAY_LENGTH));
            bool is_sky = hit.kind == BW_HIT_NOTHING || hit.surface_flags & BW_SURFACE_SKY;
            uint32_t cell = result.cells[column][row] = is_sky ? BW_NONE : shown_cell_at(sights, hit.end);
            uint32_t brush = brushes[column][row] = is_sky ? BW_NONE : hit.index;
            int repeats = (row && brushes[column][row - 1] == brush) + (column && brushes[column - 1][row] == brush);
            float value = is_sky ? SKY_VALUE : value_of(sights, &hit, cell);
            result.values[column][row] = value > 0 ? clearness * value * (1 - 0.25f * (float)repeats) : value;
        }
    }
    return result;
}

static int column_of(float yaw)
{
    return (int)lroundf(remainderf(yaw, 360) / COLUMN_DEGREES + COLUMNS) % COLUMNS;
}

/// The middle of the picture counts most. `pitch`, if not NULL, gets the pitch of what is best in it.
static float score_towards(const panorama *around, float yaw, float *pitch)
{
    float sum = 0, weights = 0, good = 1e-3f, moment = 0;
    for (int offset = -HALF_VIEW, middle = column_of(yaw) + COLUMNS; offset <= HALF_VIEW; offset++) {
        float weight = 1 - 0.125f * (float)abs(offset);
        for (int row = 0; row < ROWS; row++) {
            float value = weight * around->values[(middle + offset) % COLUMNS][row];
            sum += value;
            weights += weight;
            good += fmaxf(value, 0);
            moment += fmaxf(value, 0) * pitch_of_row(row);
        }
    }
    if (pitch)
        *pitch = moment / good + DOWNWARD_BIAS;
    return fmaxf(sum / weights, 0);
}

float bw_view_score(const bw_sights *sights, bw_view view)
{
    panorama around = panorama_at(sights, view.eye);
    return score_towards(&around, view.yaw, NULL);
}

float bw_best_view_score(const bw_sights *sights, bw_vec3 eye)
{
    panorama around = panorama_at(sights, eye);
    float best = 0;
    for (int column = 0; column < COLUMNS; column++)
        best = fmaxf(best, score_towards(&around, COLUMN_DEGREES * (float)column, NULL));
    return best;
}

static int key_of_panorama(int index)
{
    return index * (BW_TAKE_KEYS - 1) / (PANORAMAS - 1);
}

float bw_take_aim(bw_take *take, const bw_sights *sights)
{
    panorama around[PANORAMAS];
    float scores[PANORAMAS][COLUMNS];
    for (int i = 0; i < PANORAMAS; i++) {
        int key = key_of_panorama(i);
        around[i] = panorama_at(sights, take->keys[key].eye);
        bw_vec3 motion = bw_sub(take->keys[BW_MIN(key + 1, BW_TAKE_KEYS - 1)].eye, take->keys[BW_MAX(key - 1, 0)].eye);
        for (int column = 0; column < COLUMNS; column++) {
            float yaw = COLUMN_DEGREES * (float)column;
            float ahead = bw_dot(bw_normalize(motion), bw_angles_to_axes((bw_vec3){0, yaw, 0}).forward);
            // Looking aside is fine, but a visitor does not walk backwards.
            scores[i][column] = score_towards(&around[i], yaw, NULL) * fminf(0.85f + 0.5f * ahead, 1) + 1e-4f;
        }
    }
    float best = 0, first_yaw = 0, turn = 0;
    for (int column = 0; column < COLUMNS; column++) {
        for (int pan = -LONGEST_PAN; pan <= LONGEST_PAN; pan++) {
            // The harmonic mean, so that one bad moment spoils a take.
            float inverses = 0;
            for (int i = 0; i < PANORAMAS; i++)
                inverses +=
                    1 / scores[i][column_of(COLUMN_DEGREES * ((float)column + (float)(pan * i) / (PANORAMAS - 1)))];
            float score = PANORAMAS / inverses * (1 - 0.01f * (float)abs(pan));
            if (score > best)
                best = score, first_yaw = COLUMN_DEGREES * (float)column, turn = COLUMN_DEGREES * (float)pan;
        }
    }
    float first_pitch, last_pitch;
    score_towards(&around[0], first_yaw, &first_pitch);
    score_towards(&around[PANORAMAS - 1], first_yaw + turn, &last_pitch);
    for (bw_view *key = take->keys; key < take->keys + BW_TAKE_KEYS; key++) {
        key->pitch = first_pitch + (last_pitch - first_pitch) * (float)key->time;
        key->yaw = first_yaw + turn * (float)key->time;
    }
    return best;
}

void bw_sights_mark_shown(bw_sights *sights, const bw_take *take)
{
    uint8_t *seen = BW_NEW(uint8_t, CELLS);
    for (const bw_view *key = take->keys; key < take->keys + BW_TAKE_KEYS; key++) {
        panorama around = panorama_at(sights, key->eye);
        for (int offset = -HALF_VIEW; offset <= HALF_VIEW; offset++) {
            const uint32_t *cells = around.cells[(column_of(key->yaw) + COLUMNS + offset) % COLUMNS];
            for (int row = 0; row < ROWS; row++)
                if (cells[row] != BW_NONE)
                    seen[cells[row]] = 1;
        }
    }
    for (size_t i = 0; i < CELLS; i++)
        sights->times_shown[i] += seen[i];
    free(seen);
}
