/// A target for each parser, which goes on to use what was parsed. test_quick.c and fuzzer.c drive the same ones.
#pragma once

#include "base/random.h"
#include "support/scratch.h"

/// Valid inputs to start from. The list ends with one that has no data, and needs no freeing.
typedef const bw_bytes *seed_list;

typedef struct {
    const char *name;
    /// Returns whether the input was accepted. Unlike a file's contents, `input` has no NUL after it.
    bool (*run)(bw_bytes input);
    seed_list (*seeds)(void);
    bool is_text;
} fuzz_target;

/// Ends with a NULL name.
extern const fuzz_target fuzz_targets[];

/// Makes the files that the targets work among. Call it first.
void fuzz_start(void);

/// Puts an extreme number in the place of one of the input's own, or in text may swap a word for another. Blind changes
/// to bytes seldom do either. Returns the new size, which is at most `room`.
size_t fuzz_mutate(bw_bytes input, size_t room, bool is_text, bw_random *random);

/// The game folder that holds the assets which the seeds name.
const char *fuzz_folder(void);
/// Writes a file there, and returns its path until the next call.
const char *fuzz_write(const char *name, bw_bytes bytes);

bool fuzz_bsp(bw_bytes input);
bool fuzz_entities(bw_bytes input);
bool fuzz_shader(bw_bytes input);
bool fuzz_map(bw_bytes input);

seed_list bsp_seeds(void);
seed_list entity_seeds(void);
seed_list shader_seeds(void);
seed_list map_seeds(void);
seed_list image_seeds(void);
seed_list dds_seeds(void);
seed_list ktx_seeds(void);
seed_list md3_seeds(void);
seed_list obj_seeds(void);
seed_list ase_seeds(void);
seed_list archive_seeds(void);
seed_list settings_seeds(void);
seed_list line_seeds(void);
