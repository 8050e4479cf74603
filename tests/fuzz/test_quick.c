// A short, seeded pass over every fuzzing target. The sanitizers and the targets' own checks are its judges.
#include "fuzz/fuzz.h"
#include "support/test.h"

enum { CUTS = 10, MUTATIONS = 20, CHANGES = 3, SPARE = 256 };

// The copy is of the exact size, so that the sanitizers see a read past its end.
static bool run_on_copy(const fuzz_target *target, const uint8_t *data, size_t size)
{
    bw_bytes copy = {bw_duplicate(data, size, 1), size};
    bool accepted = target->run(copy);
    free(copy.data);
    return accepted;
}

static void survives_damage(void **state)
{
    const fuzz_target *target = *state;
    bw_random random = {1};
    for (seed_list seed = target->seeds(); seed->data; seed++) {
        assert_true(run_on_copy(target, seed->data, seed->size));
        for (size_t cut = 0; cut < CUTS; cut++)
            run_on_copy(target, seed->data, seed->size * cut / CUTS);
        bw_bytes changed = {.data = keep(bw_alloc(seed->size + SPARE, 1))};
        for (int i = 0; i < MUTATIONS; i++) {
            memcpy(changed.data, seed->data, changed.size = seed->size);
            if (i % 2)
                changed.data[bw_random_below(&random, (uint32_t)changed.size)] = (uint8_t)bw_random_next(&random);
            for (int change = 0; change < CHANGES; change++)
                changed.size = fuzz_mutate(changed, seed->size + SPARE, target->is_text, &random);
            run_on_copy(target, changed.data, changed.size);
        }
    }
}

int main(void)
{
    fuzz_start();
    int failures = 0;
    for (const fuzz_target *listed = fuzz_targets; listed->name; listed++) {
        fuzz_target target = *listed;
        const struct CMUnitTest tests[] = {{target.name, survives_damage, NULL, NULL, &target}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
