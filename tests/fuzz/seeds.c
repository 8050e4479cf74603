// Small, valid inputs that between them use most of each format.
#include "fuzz/fuzz.h"
#include "image/image.h"
#include "support/map_text.h"
#include "support/model_texts.h"
#include "support/pk3.h"
#include "support/texture_files.h"

#include <turbojpeg.h>

#define SEEDS(...) \
    keep(bw_duplicate((bw_bytes[]){__VA_ARGS__, {0}}, 1, sizeof((bw_bytes[]){__VA_ARGS__}) + sizeof(bw_bytes)))
#define BYTES(...) copy_of((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define LOOK(name) STYLE(.shader = "textures/" name, .lightmap = -3)

static bw_bytes copy_of(const void *data, size_t size)
{
    return (bw_bytes){keep(bw_duplicate(data, size, 1)), size};
}

static bw_bytes text(const char *string)
{
    return copy_of(string, strlen(string));
}

static void add_movers(builder *level)
{
    static const char *const movers[][13] = {
        {"classname", "func_door", "angle", "90", "speed", "100", "lip", "8", "wait", "0.1", "team", "t"},
        {"classname", "func_train", "target", "corner", "speed", "300", "origin", "0 0 0"},
        {"classname", "func_rotating", "speed", "90", "spawnflags", "4", "model2", "models/thing.md3"},
        {"classname", "trigger_push", "target", "there", "wait", "0.1", "random", "0", "targetname", "relay"},
    };
    for (size_t i = 0; i < BW_COUNT(movers); i++) {
        add_entity_pairs(level, movers[i], true);
        add_box(level, BOX(40 - 12 * (float)i, -32, 0, 48, 32, 64), LOOK("a"));
        end_model(level);
    }
}

static builder *furnished(void)
{
    static const bw_vec3 arch[] = {{0, 64, 0},  {32, 64, 40}, {64, 64, 0},   {0, 96, 0},  {32, 96, 40},
                                   {64, 96, 0}, {0, 128, 0},  {32, 128, 40}, {64, 128, 0}};
    static const bw_vec3 pane[] = {{90, 32, 0}, {90, -32, 0}, {90, -32, 64}, {90, 32, 64}};
    static const bw_vec3 ceiling[] = {{-99, -99, 120}, {-99, 99, 120}, {99, 99, 120}, {99, -99, 120}};
    static const bw_vec3 sprite[] = {{70, 32, 0}, {70, 8, 0}, {70, 8, 64}, {70, 32, 64}};
    builder *level = builder_create();
    set_worldspawn(level, "message", "Seed", "gridsize", "256 256 256", "gravity", "800");
    add_box(level, BOX(-128, -128, -16, 128, 128, 0), LOOK("layers"));
    add_patch(level, arch, 3, 3, LOOK("waves"));
    add_polygon(level, pane, 4, LOOK("mirror"));
    add_polygon(level, ceiling, 4, LOOK("sky"));
    add_polygon(level, sprite, 4, LOOK("sprite"));
    add_fog(level, BOX(-128, -128, 0, 0, 0, 32), "textures/fog");
    add_split(level, (bw_plane){{1, 0, 0}, 64});
    add_split(level, (bw_plane){{0, 0.6f, 0.8f}, 16});
    set_grid_light(level, (bw_grid_cell){0});
    add_entity(level, "classname", "info_player_deathmatch", "origin", "0 0 24", "angle", "0");
    add_entity(level, "classname", "misc_portal_surface", "origin", "80 0 32");
    add_entity(level, "classname", "weapon_railgun", "origin", "-64 0 24", "spawnflags", "0");
    add_entity(level, "classname", "target_location", "origin", "0 0 64", "message", "Hall", "targetname", "there");
    add_entity(level, "classname", "path_corner", "origin", "0 9 0", "targetname", "corner", "target", "next");
    add_entity(level, "classname", "path_corner", "origin", "9 0 0", "targetname", "next", "target", "corner");
    add_movers(level);
    return level;
}

seed_list bsp_seeds(void)
{
    builder *lit = builder_create();
    add_brush(lit, BOX(-64, -64, -64, 64, 64, 0), &(bw_plane){{1, 0, 2}, 0}, 1, STYLE(.shader = "textures/layers"));
    bw_bsp other = builder_finish(furnished());
    other.format = (bw_bsp_format)(other.format + 1);
    bw_bytes in_other_format = bsp_bytes(&other);
    bw_bsp_free(&other);
    return SEEDS(level_bytes(furnished()), in_other_format, level_bytes(lit));
}

seed_list entity_seeds(void)
{
    bw_bsp bsp = builder_finish(furnished());
    bw_bytes own = text(bsp.entity_text);
    bw_bsp_free(&bsp);
    const char *start = WORLD(""), *spawn = map_point("info_player_start", AT(0, 0, 24));
    const char *chains =
        JOIN(ENTITY("trigger_multiple", KEY("model", "*4") KEY("target", "a") KEY("wait", "0.1") KEY("random", "0")),
             ENTITY("target_delay", KEY("targetname", "a") KEY("target", "b") KEY("delay", "0.1") KEY("random", "0")),
             ENTITY("target_relay", KEY("targetname", "b") KEY("target", "c") KEY("spawnflags", "4")),
             ENTITY("func_timer", KEY("target", "c") KEY("wait", "0.2") KEY("random", "0.1") KEY("spawnflags", "1")),
             ENTITY("func_plat", KEY("model", "*1") KEY("height", "32") KEY("speed", "200") KEY("targetname", "c")),
             ENTITY("func_button", KEY("model", "*2") KEY("angles", "0 90 0") KEY("lip", "4") KEY("target", "a")),
             ENTITY("target_push", KEY("targetname", "c") KEY("speed", "500") KEY("angle", "-1")));
    const char *sights =
        JOIN(ENTITY("func_bobbing", KEY("model", "*1") KEY("height", "8") KEY("speed", "4") KEY("phase", "0.5")),
             ENTITY("func_pendulum", KEY("model", "*2") KEY("speed", "30") KEY("phase", "0") KEY("origin", "0 0 9")),
             ENTITY("trigger_teleport", KEY("model", "*4") KEY("target", "far")),
             ENTITY("misc_teleporter_dest", KEY("targetname", "far") KEY("origin", "-64 0 32") KEY("angle", "0")),
             ENTITY("misc_portal_surface", KEY("origin", "80 0 32") KEY("target", "eye")),
             ENTITY("misc_portal_camera",
                    KEY("targetname", "eye") KEY("origin", "0 0 64") KEY("roll", "9") KEY("target", "far")),
             ENTITY("misc_gamemodel", KEY("model", "models/thing.md3") KEY("origin", "9 0 9") KEY("modelscale", "2")),
             ENTITY("target_speaker", KEY("noise", "sound/a.wav") KEY("origin", "0 0 9")));
    return SEEDS(own, text(JOIN(start, spawn, chains)), text(JOIN(start, spawn, sights)));
}

seed_list shader_seeds(void)
{
    return SEEDS(text(
        "textures/layers // a comment\n{\n sort 3\n polygonOffset\n clampTime 9\n q3map_lightImage textures/a\n"
        " {\n map $lightmap\n rgbGen identity\n tcGen lightmap\n }\n"
        " {\n animMap 2 textures/a textures/a\n blendFunc GL_DST_COLOR GL_ZERO\n rgbGen wave noise 0 1 0 1\n"
        " tcMod scroll 1 2\n tcMod rotate 30\n tcMod turb 0 1 0 1\n tcMod stretch sin 1 0.5 0 1\n }\n"
        " {\n clampMap textures/a\n blendFunc add\n alphaFunc GE128\n alphaGen wave square 0 1 0 1\n depthFunc equal\n"
        " tcGen vector ( 1 0 0 ) ( 0 1 0 )\n tcMod transform 1 0 0 1 0 0\n tcMod scale 2 2\n }\n}\n"
        "textures/waves\n{\n cull none\n surfaceparm trans\n q3map_surfaceLight 300\n tessSize 64\n"
        " deformVertexes wave 64 triangle 0 4 0 1\n deformVertexes move 1 0 0 sawtooth 0 4 0 1\n"
        " deformVertexes bulge 1 2 3\n"
        " {\n map textures/a\n blendFunc blend\n rgbGen const ( 1 0 0 )\n alphaGen const 0.5\n tcGen environment\n "
        "}\n}\n"
        "textures/mirror\n{\n portal\n {\n map textures/a\n blendFunc blend\n alphaGen portal 256\n depthWrite\n }\n}\n"
        "textures/sky\n{\n surfaceparm sky\n skyParms textures/a 512 -\n q3map_sun 1 1 1 100 30 60\n"
        " {\n map textures/a\n }\n}\n"
        "textures/sprite\n{\n deformVertexes autosprite2\n deformVertexes normal 1 2\n"
        " {\n map textures/a\n rgbGen vertex\n }\n}\n"
        "textures/fog\n{\n surfaceparm fog\n surfaceparm nonsolid\n fogParms ( 1 1 1 ) 256\n}\n"));
}

seed_list map_seeds(void)
{
    const char *room = map_room(BOX(-32, -32, 0, 32, 32, 64), "a");
    const char *patch = "{\npatchDef2\n{\nwaves\n( 3 3 0 0 0 )\n(\n( ( 0 0 8 0 0 ) ( 0 8 8 0 0.5 ) ( 0 16 8 0 1 ) )\n"
                        "( ( 8 0 20 0.5 0 ) ( 8 8 20 0.5 0.5 ) ( 8 16 20 0.5 1 ) )\n"
                        "( ( 16 0 8 1 0 ) ( 16 8 8 1 0.5 ) ( 16 16 8 1 1 ) )\n)\n}\n}\n";
    const char *valve = JOIN("{\n", map_sides(BOX(0, 0, 0, 8, 8, 8), "sky [ 0 1 0 8 ] [ -1 0 0 4 ] 30 2 1"), "}\n");
    const char *primitive =
        JOIN("{\nbrushDef\n{\n", map_sides(BOX(-9, -9, 0, 0, 0, 9), "( ( 0.1 0 0 ) ( 0 0.1 0 ) ) fog 0 0 0"), "}\n}\n");
    const char *lamp = ENTITY("light", KEY("origin", "0 0 48") KEY("light", "200") KEY("_color", "1 1 0.5"));
    const char *model =
        ENTITY("misc_model", KEY("model", "models/thing.md3") KEY("origin", "0 0 9") KEY("modelscale", "2")
                                 KEY("spawnflags", "2") KEY("_remap", "*;textures/a"));
    const char *keys = KEY("ambient", "9") KEY("gridsize", "64 64 64") KEY("_lightmapscale", "1");
    return SEEDS(text(JOIN(WORLD(room), lamp)), text(JOIN(WORLD(keys, valve, patch), lamp, model)),
                 text(JOIN(WORLD(primitive, valve), ENTITY("func_door", KEY("origin", "1 2 3"), valve), lamp)));
}

static const uint8_t four_texels[16] = {1, 20, 3, 40, 5, 60, 7, 80, 9, 100};

static bw_bytes small_png(void)
{
    const char *path = path_in(scratch_folder(), "seed.png");
    bw_png_save(path, four_texels, 2, 2, 4, NULL);
    return read_bytes(path);
}

static bw_bytes small_jpeg(void)
{
    unsigned long size = tjBufSize(2, 2, TJSAMP_420);
    uint8_t *file = keep(bw_alloc(size, 1));
    tjhandle encoder = tjInitCompress();
    tjCompress2(encoder, four_texels, 2, 0, 2, TJPF_RGBA, &file, &size, TJSAMP_420, 50, TJFLAG_NOREALLOC);
    tjDestroy(encoder);
    return (bw_bytes){file, size};
}

seed_list image_seeds(void)
{
    uint8_t bmp[66] = {'B', 'M', 66, [10] = 62, [14] = 40, [18] = 2, [22] = 1, [26] = 1, [28] = 8, [58] = 9, [62] = 1};
    uint8_t pcx[128 + 4 + 769] = {10, 5, 1, 8, [8] = 1, [10] = 1, [65] = 1, 2, [128] = 0xc2, 1, 2, 3, 12};
    return SEEDS(tga_bytes(3, 2, (const uint32_t[]){1, 2, 3, 4, 5, 6}), copy_of(pcx, sizeof pcx), small_png(),
                 small_jpeg(), webp_bytes(), copy_of(bmp, sizeof bmp),
                 BYTES(0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 32, 0x82, 1, 2, 3, 0, 4, 5, 6),
                 BYTES(0, 1, 1, 0, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 1, 2, 3, 4, 5, 6, 0, 1),
                 BYTES(0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 1, 2));
}

seed_list dds_seeds(void)
{
    bw_bytes data = copy_of(four_texels, sizeof four_texels);
    return SEEDS(dds_bytes(7, 3, 4, "DXT1", data), dds_bytes(4, 4, 5, "DXT2", data), dds_bytes(1, 2, 5, "DXT5", data),
                 dds_bytes(2, 2, 0x41, "", data));
}

seed_list ktx_seeds(void)
{
    bw_bytes data = copy_of(four_texels, sizeof four_texels);
    return SEEDS(ktx_bytes(3, 7, 0, 0x8d64, data), ktx_bytes(2, 2, 0x1401, 0x1907, data),
                 ktx_bytes(3, 2, 0x8363, 0x1907, data));
}

seed_list md3_seeds(void)
{
    // As words: a header, then a surface's header, material, triangle, texture coordinates and three points.
    static const uint32_t words[] = {0x33504449,        15,       [19] = 1, 0, 1,         0,   0,        0,   108, 344,
                                     [27] = 0x33504449, [45] = 1, 1,        3, 1,         176, 108,      188, 212, 236,
                                     [54] = 'a',        [71] = 0, 1,        2, [80] = 64, 0,   64 << 16, 0,   0,   64};
    return SEEDS(copy_of(words, sizeof words));
}

seed_list obj_seeds(void)
{
    return SEEDS(text(SQUARE_OBJ SQUARE_MTL));
}

seed_list ase_seeds(void)
{
    return SEEDS(text(SQUARE_ASE));
}

seed_list archive_seeds(void)
{
    const packed_file *files =
        PACKED(TEXT_FILE("wrap/scripts/a.shader", "aaaaaaaaaaaaaaaa {}"), TEXT_FILE("wrap/maps/a.bsp", "IBSP"),
               TEXT_FILE("__MACOSX/._a", ""), LINK_FILE("wrap/scripts/b.shader", "../scripts/./a.shader"),
               LINK_FILE("wrap/scripts/c.shader", "c.shader"));
    return SEEDS(pk3_bytes(files, 0), pk3_bytes(files, ZIP_STORED), pk3_bytes(files, ZIP_64 | ZIP_DATA_DESCRIPTORS),
                 pk3_bytes(PACKED(BYTES_FILE("inner.pk3", pk3_bytes(files, ZIP_STORED))), ZIP_STORED));
}

seed_list settings_seeds(void)
{
    return SEEDS(
        text("# Settings\nversion = 1\nfov = 100\nvsync = off\nmsaa = 4\nkey.forward = W, Up\nkey.quit = Ctrl+Q\n"),
        text("version = 1\r\n1 = 0 0 50 10 90 2.5\r\nlast = (1 2 3) : 90 # there\r\n"));
}

seed_list line_seeds(void)
{
    return SEEDS(text("0 0 50 10 90\n1 2 3 4 5 6.5 # late\n"), text("(1 2 3) : 90"),
                 text("start 0 0 24\n9 127 0 0 0 90\n"),
                 text("0 0 0 1 1 1 ray\n0 0 0 1 1 1 sphere 8\n0 0 0 1 1 1 box -1 -1 -1 1 1 1\n"));
}
