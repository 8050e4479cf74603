#include "bsp/brightness.h"

#include "base/lexer.h"

#define SRGB_GAMMA 2.2f
#define MAX_SCALE 255.0f // the faintest stored light is white by then
enum { MAX_BITS = 3 };

// As in q3map2, the last of these switches counts.
static bool asks_for_srgb(const char *command_line)
{
    bool srgb = false;
    bw_lexer lexer = bw_lexer_start(bw_text_of(command_line), (bw_syntax){.punctuation = ";"});
    for (bw_token token; bw_lex(&lexer, &token);) {
        if (bw_token_is(token, "-sRGB") || bw_token_is(token, "-sRGBlight"))
            srgb = true;
        else if (bw_token_is(token, "-nosRGB") || bw_token_is(token, "-nosRGBlight"))
            srgb = false;
    }
    return srgb;
}

bw_brightness bw_brightness_of(const bw_profile_light *game, const bw_entity *worldspawn)
{
    float scale = game->scale_key ? bw_entity_number(worldspawn, game->scale_key, 0) : 0;
    if (scale > 0)
        return (bw_brightness){0, fminf(scale, MAX_SCALE)};

    bw_brightness brightness = {game->shift, game->scale};
    if (game->bits_key && bw_entity_value(worldspawn, game->bits_key)) {
        float whole = exp2f(floorf(bw_clamp(bw_entity_number(worldspawn, game->bits_key, 0), 0, MAX_BITS)));
        brightness.scale = fminf(whole, game->scale);
        brightness.shift = (uint32_t)ilogbf(whole / brightness.scale);
    }
    // The game multiplies such light once it is linear. On stored values that is nearly a smaller factor.
    const char *command_line = game->srgb_key ? bw_entity_value(worldspawn, game->srgb_key) : NULL;
    if (command_line && asks_for_srgb(command_line))
        return (bw_brightness){0, powf(ldexpf(brightness.scale, (int)brightness.shift), 1 / SRGB_GAMMA)};
    return brightness;
}
