#include "app/view_options.h"

#include <stdio.h>

enum { LARGEST_SIDE = 16384 };

const char *const bw_blend_names[] = {"game", "exact", NULL};

const bw_option bw_view_options[] = {
    {"--at", "VIEW", "look from \"x y z pitch yaw [time]\""},
    {"--goto", "PLACE", "start at area:N, cluster:N, spawn:N, or a location, item or bookmark"},
    {"--size", "WxH", "the picture's size"},
    {"--fov", "DEGREES", "the field of view across (90)"},
    {"--mode", "MODE", "lit, lightmap, fullbright, flat, normals, clusters, overdraw or painter"},
    {"--blend", "ORDER", "of see-through surfaces: game, or exact for far to near"},
    {"--wireframe", "HOW", "off, overlay, or through walls"},
    {"--show", "LIST", "overlays: any of clips,triggers,entities,leaves,areas,slopes,detail,hints,portals"},
    {"--occlusion", "WHEN", "drop hidden triangles on the CPU: on, off, or auto for a software renderer"},
    {"--programs", "KIND", "shaders: general starts soonest, specialised draws fastest, gradual does both"},
    {"--no-pvs", NULL, "draw every cluster"},
    {"--plain", NULL, "cull and trace by the textbook tree walks, which are slower"},
    {"--no-entities", NULL, "leave out inline models and items"},
    {0},
};

static bool read_view(const bw_lines *lines, bw_view *view, bw_error *error)
{
    double numbers[6] = {0};
    if (lines->count != 5 && lines->count != 6)
        return bw_lines_expected(lines, "x y z pitch yaw [time]", error);
    if (!bw_lines_numbers(lines, 0, lines->count, numbers, error))
        return false;
    *view = (bw_view){
        {(float)numbers[0], (float)numbers[1], (float)numbers[2]}, (float)numbers[3], (float)numbers[4], numbers[5]};
    return true;
}

// Rewrites "(x y z) : yaw" as a view. Some games print the map's name first.
static char *from_viewpos(bw_text text)
{
    bw_lexer lexer = bw_lexer_start(text, (bw_syntax){.punctuation = "():", .hash_comments = true});
    bw_token token, words[BW_LINE_WORDS];
    uint32_t count = 0;
    while (bw_lex(&lexer, &token) && !bw_token_is(token, "("))
        continue;
    while (count < BW_LINE_WORDS && bw_lex_on_line(&lexer, &words[count]))
        count++;
    if (count != 6 || !bw_token_is(words[3], ")") || !bw_token_is(words[4], ":"))
        return NULL;
    return bw_format("%.*s %.*s %.*s 0 %.*s", BW_TEXT_ARGS(words[0].text), BW_TEXT_ARGS(words[1].text),
                     BW_TEXT_ARGS(words[2].text), BW_TEXT_ARGS(words[5].text));
}

bool bw_parse_view(const char *name, const char *text, bw_view *view, bw_error *error)
{
    char *rewritten = from_viewpos(bw_text_of(text));
    bw_lines lines;
    bw_lines_of_text(&lines, name, rewritten ? rewritten : text);
    bool read = bw_lines_next(&lines) && read_view(&lines, view, NULL);
    bw_lines_close(&lines);
    free(rewritten);
    return read || bw_fail(error, BW_USAGE, "%s needs \"x y z pitch yaw [time]\", not \"%.100s\"", name, text);
}

static void add_shortest(bw_buffer *line, double number, bool is_float)
{
    enum { MAX_DECIMALS = 9 };
    char text[64];
    for (int decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
        double back;
        snprintf(text, sizeof text, "%.*f", decimals, number + 0.0); // adding 0 turns -0 into 0
        if (bw_parse_number(bw_text_of(text), &back) && (is_float ? (float)back : back) == number) {
            bw_buffer_print(line, "%s%s", line->count ? " " : "", text);
            return;
        }
    }
    bw_buffer_print(line, "%s%.*g", line->count ? " " : "", is_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG, number);
}

char *bw_format_view(bw_view view)
{
    const float numbers[] = {view.eye.x, view.eye.y, view.eye.z, view.pitch, view.yaw};
    bw_buffer line = {0};
    for (size_t i = 0; i < BW_COUNT(numbers); i++)
        add_shortest(&line, numbers[i], true);
    if (view.time != 0)
        add_shortest(&line, view.time, false);
    return line.items;
}

bool bw_read_views(const char *path, bw_views *views, bw_error *error)
{
    *views = (bw_views){0};
    bw_lines lines;
    bool read = bw_lines_open(&lines, path, error);
    while (read && bw_lines_next(&lines)) {
        bw_view view;
        char *viewpos = from_viewpos(lines.text);
        read = (viewpos && bw_parse_view(lines.name, viewpos, &view, NULL)) || read_view(&lines, &view, error);
        free(viewpos);
        if (read)
            BW_PUSH(*views, view);
    }
    if (read && !views->count)
        read = bw_fail(error, BW_CORRUPT, "%s: holds no views", lines.name);
    bw_lines_close(&lines);
    return read;
}

static bool read_side(bw_text text, uint32_t *side)
{
    double number;
    if (!bw_parse_number(text, &number) || number < 1 || number > LARGEST_SIDE || number != floor(number))
        return false;
    *side = (uint32_t)number;
    return true;
}

static bool read_size(const char *text, bw_frame *frame, bw_error *error)
{
    size_t cross = strcspn(text, "xX");
    if (text[cross] && read_side((bw_text){text, cross}, &frame->width) &&
        read_side(bw_text_of(text + cross + 1), &frame->height))
        return true;
    return bw_fail(error, BW_USAGE, "--size needs WxH, each from 1 to %d, not \"%s\"", LARGEST_SIDE, text);
}

static bool read_shown(const char *list, bw_frame *frame, bw_error *error)
{
    bw_lexer lexer = bw_lexer_start(bw_text_of(list), (bw_syntax){.punctuation = ","});
    for (bw_token word; bw_lex(&lexer, &word);) {
        uint32_t show = 0;
        while (bw_show_names[show] && !bw_token_is(word, bw_show_names[show]))
            show++;
        if (bw_show_names[show])
            frame->overlays |= 1U << show;
        else if (!bw_token_is(word, ","))
            return bw_fail(error, BW_USAGE,
                           "--show takes clips, triggers, entities, leaves, areas, slopes, detail, hints and portals, "
                           "not \"%.*s\"",
                           BW_TEXT_ARGS(word.text));
    }
    return true;
}

bool bw_read_view_options(const bw_args *args, bw_frame *frame, bw_error *error)
{
    const char *at = bw_args_value(args, "--at"), *size = bw_args_value(args, "--size");
    double fov = frame->fov;
    uint32_t mode = frame->mode, wireframe = frame->wireframe, blend = frame->exact_blend, occlusion = frame->occlusion;
    uint32_t programs = frame->programs;
    if ((at && !bw_parse_view("--at", at, &frame->view, error)) || (size && !read_size(size, frame, error)) ||
        !bw_args_number(args, "--fov", 1, 170, &fov, error) ||
        !bw_args_choice(args, "--mode", bw_mode_names, &mode, error) ||
        !bw_args_choice(args, "--blend", bw_blend_names, &blend, error) ||
        !bw_args_choice(args, "--occlusion", bw_occlusion_names, &occlusion, error) ||
        !bw_args_choice(args, "--programs", bw_program_choice_names, &programs, error) ||
        !bw_args_choice(args, "--wireframe", bw_wireframe_names, &wireframe, error))
        return false;
    if (at && bw_args_has(args, "--goto"))
        return bw_fail(error, BW_USAGE, "give either --at or --goto, not both");
    for (uint32_t i = 0; i < args->names.count; i++)
        if (strcmp(args->names.items[i], "--show") == 0 && !read_shown(args->values.items[i], frame, error))
            return false;
    frame->exact_blend = blend;
    frame->fov = (float)fov;
    frame->mode = (bw_mode)mode;
    frame->wireframe = (bw_wireframe)wireframe;
    frame->occlusion = (bw_occlusion_mode)occlusion;
    frame->programs = (bw_program_choice)programs;
    frame->plain |= bw_args_has(args, "--plain");
    frame->no_pvs |= bw_args_has(args, "--no-pvs");
    frame->no_entities |= bw_args_has(args, "--no-entities");
    return true;
}
