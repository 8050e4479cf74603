#include "cli/replay_script.h"

static bool is_whole(double number, double low, double high)
{
    return number >= low && number <= high && number == floor(number);
}

bool bw_read_replay_step(const bw_lines *lines, bw_replay_step *read, bw_error *error)
{
    double numbers[6];
    *read = (bw_replay_step){.starts = bw_text_is(lines->words[0], "start")};
    if (lines->count != (read->starts ? 4 : 6))
        return bw_lines_expected(lines, "`start x y z` or `TICKS forward right up pitch yaw`", error);
    if (!bw_lines_numbers(lines, read->starts, lines->count - read->starts, numbers, error))
        return false;
    if (read->starts) {
        read->origin = (bw_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
        return true;
    }
    if (!is_whole(numbers[0], 0, UINT32_MAX))
        return bw_lines_expected(lines, "a whole number of ticks, 0 or more", error);
    for (int i = 1; i <= 3; i++)
        if (!is_whole(numbers[i], -127, 127))
            return bw_lines_expected(lines, "moves that are whole numbers from -127 to 127", error);
    read->ticks = (uint32_t)numbers[0];
    read->command = (bw_command){(int8_t)numbers[1], (int8_t)numbers[2], (int8_t)numbers[3],
                                 (float)numbers[4],  (float)numbers[5],  0};
    return true;
}
