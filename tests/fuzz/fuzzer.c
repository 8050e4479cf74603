// libFuzzer's way into the targets: `fuzzer --target=NAME [--seeds=FOLDER] ...`. With no target, it lists them.
#include "cli/verb.h"
#include "fuzz/fuzz.h"

#include <stdio.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

// The build leaves the built-in level out.
const bw_embedded bw_builtin_archive = {0};

static const fuzz_target *target = fuzz_targets;

static const char *option(int argc, char **argv, const char *prefix)
{
    for (int i = 1; i < argc; i++)
        if (bw_text_starts(bw_text_of(argv[i]), prefix))
            return argv[i] + strlen(prefix);
    return "";
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const char *name = option(*argc, *argv, "--target="), *folder = option(*argc, *argv, "--seeds=");
    while (target->name && strcmp(target->name, name) != 0)
        target++;
    if (!target->name) {
        for (target = fuzz_targets; target->name; target++)
            puts(target->name);
        exit(*name ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    fuzz_start();
    seed_list seeds = target->seeds();
    for (int i = 0; *folder && seeds[i].data; i++)
        write_bytes(folder, text_of("seed-%d", i), seeds[i]);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bw_bytes input = {bw_duplicate(data, size, 1), size};
    target->run(input);
    free(input.data);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    bw_random random = {seed};
    if (bw_random_below(&random, 3) == 0)
        return LLVMFuzzerMutate(data, size, room);
    return fuzz_mutate((bw_bytes){data, size}, room, target->is_text, &random);
}
