#include "json/values.h"

#include "base/text.h"

json_t *bw_json_text(const char *text)
{
    char *safe = bw_printable_copy(bw_text_of(text));
    json_t *string = json_string(safe);
    free(safe);
    return string;
}

json_t *bw_json_vector(bw_vec3 vector)
{
    return json_pack("[fff]", (double)vector.x, (double)vector.y, (double)vector.z);
}
