// Icons and labels are placed greedily, the most important first. An icon with no room shrinks to a dot, and a label
// with none is left out, so zooming in shows more.
#include "ui/minimap.h"

#include "game/items.h"
#include "game/spawn.h"
#include "ui/captions.h"

#define COLOUR_INK ((bw_colour){12, 14, 18, 255})

enum { ICON_SIDE = 17, SMALL_ICON_SIDE = 9, DOT_SIDE = 5, MAX_PLACED = 400, MAX_LABELS = 60 };
enum { SMALLEST_WITH_LEGEND = 600, SCALE_BAR_WIDTH = 160 };

// Where icons overlap, the earlier kind is the one drawn whole.
typedef enum { RED_FLAG, BLUE_FLAG, TELEPORTER, POWER_UP, WEAPON, ARMOUR, PAD, HEALTH, SPAWN, AMMO, KINDS } icon_kind;

static const struct {
    bw_legend_row row;
    const char *letters; ///< NULL for a small icon
    bool round;
} kinds[KINDS] = {
    [RED_FLAG] = {{0xff4646ffU, "Red flag"}, "F", false}, [BLUE_FLAG] = {{0x4682ffffU, "Blue flag"}, "F", false},
    [POWER_UP] = {{0xff8cdcffU, "Power-up"}, "P", true},  [WEAPON] = {{0xff9632ffU, "Weapon"}, "W", false},
    [ARMOUR] = {{0xffeb50ffU, "Armour"}, "A", true},      [TELEPORTER] = {{0xb482ffffU, "Teleporter"}, "T", true},
    [PAD] = {{0x50e6dcffU, "Jump pad"}, "J", true},       [HEALTH] = {{0x64dc50ffU, "Health"}, "+", true},
    [SPAWN] = {{0xffffffffU, "Spawn point"}, NULL, true}, [AMMO] = {{0xa0825affU, "Ammunition"}, NULL, false},
};

// What players call them. NULL makes a small icon.
static const struct {
    const char *class_name, *letters;
} abbreviations[] = {
    {"weapon_shotgun", "SG"},   {"weapon_machinegun", "MG"}, {"weapon_grenadelauncher", "GL"},
    {"weapon_lightning", "LG"}, {"weapon_railgun", "RG"},    {"weapon_rocketlauncher", "RL"},
    {"weapon_plasmagun", "PG"}, {"weapon_bfg", "BFG"},       {"weapon_nailgun", "NG"},
    {"weapon_chaingun", "CG"},  {"item_armor_body", "RA"},   {"item_armor_combat", "YA"},
    {"item_health_mega", "MH"}, {"item_quad", "Q"},          {"item_armor_shard", NULL},
    {"item_armor_small", NULL}, {"item_health_small", NULL},
};

typedef struct {
    bw_canvas *canvas;
    const bw_minimap *minimap;
    bw_rect placed[MAX_PLACED];
    uint32_t placed_count, label_count;
} layout;

// KINDS if it has no icon.
static icon_kind kind_of(const bw_level *level, const bw_entity *entity)
{
    static const struct {
        const char *class_name;
        icon_kind kind;
    } classes[] = {{"team_CTF_redflag", RED_FLAG}, {"team_CTF_blueflag", BLUE_FLAG}, {"item_flag_team1", RED_FLAG},
                   {"item_flag_team2", BLUE_FLAG}, {"trigger_teleport", TELEPORTER}, {"trigger_push", PAD}};
    static const icon_kind items[] = {[BW_NOT_AN_ITEM] = KINDS,  [BW_ITEM_HEALTH] = HEALTH, [BW_ITEM_ARMOUR] = ARMOUR,
                                      [BW_ITEM_WEAPON] = WEAPON, [BW_ITEM_AMMO] = AMMO,     [BW_ITEM_OTHER] = POWER_UP};
    for (size_t i = 0; i < BW_COUNT(classes); i++)
        if (strcmp(entity->class_name, classes[i].class_name) == 0)
            return classes[i].kind;
    return bw_is_spawn_class(&level->bsp, entity->class_name) ? SPAWN : items[bw_item_kind_of(entity)];
}

static const char *letters_of(const bw_entity *entity, icon_kind kind)
{
    for (size_t i = 0; i < BW_COUNT(abbreviations); i++)
        if (strcmp(entity->class_name, abbreviations[i].class_name) == 0)
            return abbreviations[i].letters;
    return kinds[kind].letters;
}

// The entity's place, as a rectangle of no size. False if it is out of play, out of the picture or above the cut.
static bool locate(const bw_canvas *canvas, const bw_minimap *minimap, const bw_entity *entity, bw_rect *at)
{
    bw_vec3 point = bw_entity_vector(entity, "origin", (bw_vec3){0});
    if (entity->model != BW_NONE) {
        bw_bounds box = bw_bounds_translate(minimap->level->bsp.models[entity->model].bounds, point);
        point = bw_bounds_centre(box);
        point.z = box.min.z;
    }
    return bw_entity_in_play(entity) && bw_project_to_canvas(canvas, &minimap->camera, point, at);
}

static bool claim(layout *plan, bw_rect rect)
{
    for (uint32_t i = 0; i < plan->placed_count; i++)
        if (bw_rects_overlap(rect, plan->placed[i]))
            return false;
    if (plan->placed_count == MAX_PLACED)
        return false;
    plan->placed[plan->placed_count++] = rect;
    return true;
}

static void draw_badge(bw_canvas *canvas, bw_rect rect, icon_kind kind)
{
    float radius = kinds[kind].round ? rect.height : 2;
    bw_canvas_box(canvas, bw_rect_inset(rect, -1, -1), radius + 1, COLOUR_INK);
    bw_canvas_box(canvas, rect, radius, bw_opaque_colour(kinds[kind].row.colour));
}

static void draw_icon(layout *plan, bw_rect at, icon_kind kind, const char *letters)
{
    bw_text text = bw_text_of(letters ? letters : "");
    float width = fmaxf(bw_canvas_measure(plan->canvas, BW_FONT_BOLD, text) + 4, ICON_SIDE);
    bw_rect full = bw_rect_centred(at, width, ICON_SIDE), small = bw_rect_centred(at, SMALL_ICON_SIDE, SMALL_ICON_SIDE),
            dot = bw_rect_centred(at, DOT_SIDE, DOT_SIDE);
    if (letters && claim(plan, full)) {
        draw_badge(plan->canvas, full, kind);
        bw_canvas_text(plan->canvas, full, 0.5f, (bw_pen){BW_FONT_BOLD, COLOUR_INK}, text);
    } else if (claim(plan, small)) {
        draw_badge(plan->canvas, small, kind);
    } else if (claim(plan, dot)) {
        draw_badge(plan->canvas, dot, kind);
    }
}

// Adds a row to `legend` for each kind that is in the picture.
static void draw_icons(layout *plan, bw_debug_draw *legend)
{
    const bw_level *level = plan->minimap->level;
    icon_kind *entity_kinds = BW_NEW(icon_kind, level->entities.count);
    for (uint32_t i = 0; i < level->entities.count; i++)
        entity_kinds[i] = kind_of(level, &level->entities.items[i]);
    for (icon_kind kind = 0; kind < KINDS; kind++) {
        bool seen = false;
        for (uint32_t i = 0; i < level->entities.count; i++) {
            bw_rect at;
            if (entity_kinds[i] == kind && locate(plan->canvas, plan->minimap, &level->entities.items[i], &at)) {
                draw_icon(plan, at, kind, letters_of(&level->entities.items[i], kind));
                seen = true;
            }
        }
        if (seen)
            BW_PUSH(legend->legend, kinds[kind].row);
    }
    free(entity_kinds);
}

static void draw_captions(layout *plan)
{
    bw_canvas *canvas = plan->canvas;
    const bw_debug_draw *debug = plan->minimap->debug;
    for (uint32_t i = 0; i < debug->captions.count && plan->label_count < MAX_LABELS; i++) {
        bw_caption caption = debug->captions.items[i];
        caption.y -= ICON_SIDE / 2.0f / canvas->height;
        bw_rect rect = bw_caption_rect(canvas, &caption);
        // The margin keeps most of the plan in sight.
        if (!claim(plan, (bw_rect){rect.x - BW_LINE, rect.y - BW_LINE, rect.width + 2 * BW_LINE, 2 * BW_LINE}))
            continue;
        bw_draw_caption(canvas, rect, &caption);
        plan->label_count++;
    }
}

static void dim_scenery(bw_canvas *canvas, const bw_minimap *minimap)
{
    const bw_colour shade = {0, 0, 0, 230};
    bw_bounds played = bw_bounds_expand(minimap->played, 32);
    bw_rect low, high, rest = {0, 0, canvas->width, canvas->height};
    bw_project_to_canvas(canvas, &minimap->camera, played.min, &low);
    bw_project_to_canvas(canvas, &minimap->camera, played.max, &high);
    bw_canvas_box(canvas, bw_rect_take_top(&rest, bw_clamp(high.y, 0, rest.height)), 0, shade);
    bw_canvas_box(canvas, bw_rect_take_bottom(&rest, bw_clamp(canvas->height - low.y, 0, rest.height)), 0, shade);
    bw_canvas_box(canvas, bw_rect_take_left(&rest, bw_clamp(low.x, 0, rest.width)), 0, shade);
    bw_canvas_box(canvas, bw_rect_take_right(&rest, bw_clamp(canvas->width - high.x, 0, rest.width)), 0, shade);
}

float bw_scale_bar_units(float units)
{
    return exp2f(floorf(log2f(units)));
}

static void draw_scale_bar(bw_canvas *canvas, bw_rect room, const bw_camera *camera)
{
    float units_per_point = 2 * camera->half_width / canvas->width;
    float units = bw_scale_bar_units(fminf(SCALE_BAR_WIDTH, room.width / 3) * units_per_point);
    if (!(units > 0 && units < FLT_MAX) || room.height < 4 * BW_BAR)
        return;
    char text[32];
    snprintf(text, sizeof text, "%g units", units);
    float length = units / units_per_point, width = bw_canvas_measure(canvas, BW_FONT_BODY, bw_text_of(text));
    bw_rect row = bw_rect_take_bottom(&room, BW_BAR),
            card = bw_rect_take_left(&row, length + width + BW_GAP + 2 * BW_PADDING);
    bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_CARD);
    card = bw_rect_inset(card, BW_PADDING, 0);
    bw_rect bar = bw_rect_centred(bw_rect_take_left(&card, length), length, 10);
    bw_canvas_box(canvas, bw_rect_centred(bar, length, 2), 0, BW_COLOUR_TEXT);
    bw_canvas_box(canvas, bw_rect_take_left(&bar, 1), 0, BW_COLOUR_TEXT);
    bw_canvas_box(canvas, bw_rect_take_right(&bar, 1), 0, BW_COLOUR_TEXT);
    bw_canvas_text(canvas, card, 1, BW_PEN_BODY, bw_text_of(text));
}

static bool has_meaning(const bw_debug_draw *legend, const char *meaning)
{
    for (uint32_t i = 0; i < legend->legend.count; i++)
        if (strcmp(legend->legend.items[i].meaning, meaning) == 0)
            return true;
    return false;
}

void bw_draw_minimap(bw_canvas *canvas, bw_rect room, const bw_minimap *minimap)
{
    layout plan = {.canvas = canvas, .minimap = minimap};
    bw_debug_draw legend = {0};
    // A leak's line ends outside the level.
    if (!minimap->level->leak.count)
        dim_scenery(canvas, minimap);
    if (minimap->icons)
        draw_icons(&plan, &legend);
    draw_captions(&plan);
    for (uint32_t i = 0; i < minimap->debug->legend.count; i++)
        if (!has_meaning(&legend, minimap->debug->legend.items[i].meaning))
            BW_PUSH(legend.legend, minimap->debug->legend.items[i]);
    // In a small picture the legend would hide what it explains.
    if (canvas->width >= SMALLEST_WITH_LEGEND)
        bw_draw_legend(canvas, room, &legend);
    draw_scale_bar(canvas, room, &minimap->camera);
    bw_debug_draw_free(&legend);
}

const bw_entity *bw_minimap_entity_at(const bw_canvas *canvas, const bw_minimap *minimap, float x, float y)
{
    const bw_entity *nearest = NULL;
    float least = ICON_SIDE * 0.6f;
    for (uint32_t i = 0; minimap->icons && i < minimap->level->entities.count; i++) {
        const bw_entity *entity = &minimap->level->entities.items[i];
        bw_rect at;
        if (kind_of(minimap->level, entity) != KINDS && locate(canvas, minimap, entity, &at) &&
            hypotf(at.x - x, at.y - y) < least) {
            least = hypotf(at.x - x, at.y - y);
            nearest = entity;
        }
    }
    return nearest;
}
