/// Parsing one stage. stage.c has its keywords, stage_images.c those that name its images, and layers.c turns another
/// game's lit stage into Quake III's: the image, the light, and a glow or decal.
#pragma once

#include "material/parser.h"

/// An unlit image that goes over a lit one.
typedef struct {
    bw_image_use image; ///< no file if there is none
    bool by_alpha;      ///< else it is added
} bw_overlay;

/// A stage being read. What depends on several keywords is settled at its closing brace.
typedef struct {
    bw_stage stage;
    bool has_image, has_tcgen, has_alpha_gen, forces_depth_write, takes_vertex_alpha, tcmods_ended;
    float texel[4]; ///< the colour of its built-in image
    bool is_lightmap, is_portal_view, clamped;
    bool lit;
    bool dropped;     ///< it is an effect that is not drawn
    bool is_optional; ///< it is dropped unless it has an image to draw
    bw_overlay overlay;
} bw_stage_state;

bw_stage_state bw_start_stage(void);
/// Reads from after a stage's opening brace to its closing one.
bw_stage_state bw_parse_stage(bw_parser *parser);

/// One opaque stage that shows the image.
bw_stage bw_plain_stage(bw_arena *arena, bw_image_use image);

/// The keywords of stage_images.c.
void bw_read_map(bw_parser *parser, bw_stage_state *to);
void bw_read_lightmap(bw_parser *parser, bw_stage_state *to);
void bw_read_anim_map(bw_parser *parser, bw_stage_state *to);
void bw_read_video_map(bw_parser *parser, bw_stage_state *to);
void bw_read_material(bw_parser *parser, bw_stage_state *to);
void bw_read_celshade(bw_parser *parser, bw_stage_state *to);
void bw_read_diffuse_map(bw_parser *parser, bw_stage_state *to);
void bw_read_glow_map(bw_parser *parser, bw_stage_state *to);
/// Takes the next argument if it is one of Daemon's kinds of stage.
bool bw_accept_stage_kind(bw_parser *parser, bw_stage_state *to);

/// The keywords of stage_colours.c.
void bw_read_rgb_gen(bw_parser *parser, bw_stage_state *to);
void bw_read_alpha_gen(bw_parser *parser, bw_stage_state *to);

/// Qfusion draws a decal by its alpha if it has any.
bw_overlay bw_decal_of(bw_files *files, bw_image_use image);
/// The glow or decal that the game finds by adding a suffix to the image's name.
bw_overlay bw_find_overlay(const bw_parser *parser, bw_image_use image);

/// Adds the stage to the parser's, with its light and overlay.
void bw_add_layers(bw_parser *parser, const bw_stage_state *from);
/// Applies the dialects' rules for the stages as a whole.
void bw_finish_layers(bw_parser *parser);
