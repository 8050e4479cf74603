// A compile that is cancelled at each of its stages. The sanitizers' run of this looks for lost memory.
#include "compile/rooms.h"
#include "level/compile_map.h"

typedef struct {
    const char *stage;
    atomic_bool cancel;
    uint32_t later_work;
} canceller;

static void cancel_at_stage(void *context, const char *label, uint32_t done, uint32_t total)
{
    canceller *state = context;
    // "faces" is announced even if it is then skipped, and a loop reports its end even if it did nothing.
    state->later_work += state->cancel && done < total && strcmp(label, "faces") != 0 && strcmp(label, "tree") != 0;
    if (strcmp(label, state->stage) == 0)
        state->cancel = true;
}

TEST(no_stage_follows_the_one_that_was_cancelled)
{
    static const char *const stages[] = {"brushes", "tree",  "visibility", "faces",
                                         "colours", "light", "bounce",     "light grid"};
    hide_installed_games();
    setenv("BSPWALK_THREADS", "1", 1);
    const char *path =
        write_text(scratch_folder(), "a.map", JOIN(WORLD(ROOM), SPAWN, map_point("light", AT(0, 0, 64))));
    for (size_t i = 0; i < BW_COUNT(stages); i++) {
        canceller at = {.stage = stages[i]};
        bw_compile_settings settings = {.progress = cancel_at_stage, .progress_context = &at, .cancel = &at.cancel};
        bw_compiled result;
        bw_error error;
        assert_false(bw_compile_file(&(bw_level_request){.map = path}, settings, NULL, &result, &error));
        assert_contains(error.message, "a.map: the compile was cancelled");
        assert_null(result.file.data);
        assert_int_equal(at.later_work, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_stage_follows_the_one_that_was_cancelled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
