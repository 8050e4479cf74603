/// A scene's compiled programs, and the choice between a pass's specialised one and the general one.
#pragma once

#include "draw/draw_list.h"
#include "render/state.h"

/// A compiled program, and the uniforms that it holds now, so that they are sent only when they change.
typedef struct {
    bool tried;
    bw_program_key program_key;
    GLuint handle; ///< 0 if the driver refused it
    GLint uniforms_at, view_uniforms_at;
    uint64_t view_uniforms;
    float *uniforms;
    BW_ARRAY(uint64_t) variants; ///< the states that it has drawn with, since a driver may compile it again for each
} bw_program;

typedef struct {
    const bw_scene *scene;
    bool in_software;
    BW_ARRAY(bw_program) specialised; ///< indexed by bw_pass.program_index
    bw_program depth, general;
    BW_ARRAY(bw_program) inherited; ///< from the previous level, and not yet needed

    bw_program_choice choice; ///< this frame's
    bool may_compile;         ///< this frame has time for one more specialised program
    double slowest_compile;   ///< in seconds, of this level's; 0 before the first
    bw_view last_view;
    double last_moved;
} bw_programs;

bw_programs bw_programs_create(const bw_scene *scene);
void bw_programs_free(bw_programs *programs);

/// Takes what `earlier` has compiled.
void bw_programs_inherit(bw_programs *programs, bw_programs *earlier);

/// Call it after the frame's draws have been listed.
void bw_programs_begin_frame(bw_programs *programs, const bw_frame *frame);

/// What a driver refuses is left undrawn, with a warning.
GLuint bw_programs_link(const bw_programs *programs, const char *source);
/// It leaves the program bound.
void bw_programs_compile(const bw_programs *programs, bw_program *program, bw_gl_state *state);

typedef enum {
    BW_USE_GENERAL,
    BW_USE_SPECIALISED,
    BW_USE_NEW_SPECIALISED, ///< the caller times the draw, and tells bw_programs_compiled
} bw_program_use;

/// All of a draw's passes go the same way, so that their depths agree.
bw_program_use bw_programs_choose(bw_programs *programs, const bw_draw *draw);
void bw_programs_compiled(bw_programs *programs, double seconds);

/// Whether the optional depth pass is worth its program.
bool bw_programs_use_depth(bw_programs *programs);
