/// Parsing one definition. parser.c reads arguments; definition.c, stage.c and hints.c each have a table of keywords,
/// whose entries say which dialects have them.
#pragma once

#include "base/arena.h"
#include "material/material.h"
#include "material/script.h"

typedef BW_ARRAY(bw_note) bw_note_list;

typedef struct {
    bw_files *files;
    uint32_t dialects;
    bw_arena *arena;     ///< for all that the material and its notes point to
    bw_note_list *notes; ///< their messages are not yet safe to print
    bw_material *material;
    const bw_materials *materials; ///< for templates

    const bw_file *script; ///< where the text being read is from
    bw_buffer expansion;   ///< that text, if it is a template's
    uint32_t template_depth;
    bw_lexer lexer;
    bw_token keyword; ///< the one whose arguments are being read
    uint32_t warning_count;
    bool rejected, no_mipmaps;
    BW_ARRAY(bw_sun) suns;

    bw_stage stages[BW_MAX_STAGES]; ///< those to draw
    uint32_t stage_count, written_stage_count;
    bool stages_ended; ///< one had no image

    bw_image_use implicit_image; ///< to be lit as if it had no script
    bool implicit_mask, implicit_blend;
    bw_image_use glow; ///< from a `glowMap` outside the stages
} bw_parser;

enum { BW_ANY_GAME = 0 }; ///< in place of a table entry's dialects

/// Whether the game reads something that belongs to these dialects.
static inline bool bw_in_dialect(uint32_t game_dialects, uint32_t dialects)
{
    return dialects == BW_ANY_GAME || (game_dialects & dialects);
}

/// Fills in the material, which has its name and definitions. False if Quake III would reject it.
bool bw_parse_definition(bw_parser *parser, const bw_script_entry *entry);

/// The winning definition of a name, and its script. NULL if there is none.
const bw_script_entry *bw_find_definition(const bw_materials *materials, bw_text name, const bw_file **file);

/// Qfusion's `if` and `template`, in directives.c.
void bw_read_if(bw_parser *parser);
void bw_read_template(bw_parser *parser);

/// Whether the word can start a line inside a definition.
bool bw_is_keyword(bw_text word);
bool bw_is_stage_keyword(bw_text word);
/// Whether the word is for an editor, a compiler or another engine.
bool bw_is_foreign_keyword(bw_text word);
/// `text`, which tells what Quake III makes of a fault, or nothing if the game has another parser.
const char *bw_if_quake_3(uint32_t dialects, const char *text);

/// Reads the line of a keyword that is in bw_compile_hints. False if it is some other keyword.
bool bw_parse_hint(bw_parser *parser);

/// The keywords for skies and fog, in sky.c.
void bw_read_sky_parms(bw_parser *parser);
void bw_read_sky_sides(bw_parser *parser);
void bw_read_fog_parms(bw_parser *parser);
void bw_read_fog_vars(bw_parser *parser);

/// Applies a surfaceparm. An unknown one is some compiler's own, and does nothing.
void bw_apply_surface_parameter(bw_material *material, uint32_t dialects, bw_text word);
/// Gives one of the editors' tools its usual flags. False if the name is not a tool's.
bool bw_apply_tool(bw_material *material, const bw_profile *profile, const char *name);

/// Adds a note, with the script, line and material before its message.
void bw_parser_note(bw_parser *parser, bw_severity severity, const char *code, const char *subject, const char *format,
                    ...) BW_PRINTF(5, 6);
#define bw_parser_warn(parser, ...) \
    bw_parser_note(parser, BW_WARNING, "broken-script", (parser)->material->name, __VA_ARGS__)

/// Skips the line of a keyword that no table has.
void bw_skip_unknown(bw_parser *parser);

/// Arguments end with the keyword's line, or at a brace.
bool bw_optional_argument(bw_parser *parser, bw_text *word);
/// Reads a number as Quake III does, but warns of a decimal comma.
float bw_parse_argument(bw_parser *parser, bw_text word);
void bw_skip_arguments(bw_parser *parser);

/// These warn and return false if the arguments run out.
bool bw_read_word(bw_parser *parser, bw_text *word);
bool bw_read_numbers(bw_parser *parser, float *numbers, uint32_t count);
bool bw_read_vector(bw_parser *parser, bw_vec3 *vector);
bool bw_read_wave(bw_parser *parser, bw_wave *wave);
/// A wave's four numbers, with no shape before them.
bool bw_read_wave_numbers(bw_parser *parser, bw_wave *wave);

/// A table of these ends with a NULL word.
typedef struct {
    const char *word;
    int value;
} bw_keyword;

/// The word's value, or -1.
int bw_find_keyword(const bw_keyword *table, bw_text word);
int bw_find_keyword_or_warn(bw_parser *parser, const bw_keyword *table, bw_text word);
/// bw_find_keyword_or_warn on the next argument.
int bw_read_keyword(bw_parser *parser, const bw_keyword *table);

/// The same for words that only some games have.
typedef struct {
    const char *word;
    int value;
    uint32_t dialects;
} bw_dialect_keyword;

int bw_find_dialect_keyword(const bw_parser *parser, const bw_dialect_keyword *table, bw_text word);
/// Looks for the next argument among the game's own words, and then among Quake III's.
int bw_read_either_keyword(bw_parser *parser, const bw_dialect_keyword *own, const bw_keyword *table);

/// Looks for an image, and notes it if it is missing.
bw_image_use bw_use_image(bw_parser *parser, bw_text name, bool clamped);
/// Reads a line that names the implicit image. With no name, or `-`, it is the material's own.
void bw_read_implicit_image(bw_parser *parser);
