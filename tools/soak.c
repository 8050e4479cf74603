// Walks at random over many maps with each body, and counts the ticks that end inside a brush or pass through one.
#include "support/soak.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    double ticks;
    if (argc < 3 || !bw_parse_number(bw_text_of(argv[1]), &ticks) || ticks < 1 || ticks > 1e15) {
        fputs("Usage: soak TICKS MAP...\nEach body walks for TICKS ticks, shared among the maps.\n", stderr);
        return 2;
    }
    soak_result results[BW_BODY_COUNT] = {0};
    for (int i = 2; i < argc; i++) {
        bw_error error;
        bw_level *level = bw_level_load(&(bw_level_request){.map = argv[i], .with_collision = true}, &error);
        if (!level) {
            fprintf(stderr, "soak: %s\n", error.message);
            return 3;
        }
        for (bw_body body = 0; body < BW_BODY_COUNT; body++) {
            double left = ticks - (double)results[body].ticks;
            soak(level, body, (uint64_t)ceil(left / (argc - i)), (uint64_t)i, &results[body]);
        }
        bw_level_close(level);
    }
    uint64_t faults = 0;
    for (bw_body body = 0; body < BW_BODY_COUNT; body++) {
        printf("%-7s%" PRIu64 " ticks on %d maps: %" PRIu64 " ended inside a brush, %" PRIu64 " passed through one\n",
               bw_body_names[body], results[body].ticks, argc - 2, results[body].inside, results[body].through);
        faults += results[body].inside + results[body].through;
    }
    return faults > 0;
}
