#include "render/ui_pass.h"

#include "render/gl.h"

typedef struct {
    float x, y, u, v;
    bw_colour colour;
} ui_vertex;

struct bw_ui_pass {
    GLuint program, layout, buffer, atlas, picture;
    GLint picture_size, is_picture;
    uint32_t atlas_revision;
    BW_ARRAY(ui_vertex) vertices;
};

bw_ui_pass *bw_ui_pass_create(bw_error *error)
{
    GLuint program = bw_gl_program(bw_gl_source("ui.glsl"), error);
    if (!program)
        return NULL;
    bw_ui_pass *pass = BW_NEW(bw_ui_pass, 1);
    pass->program = program;
    pass->picture_size = glGetUniformLocation(program, "picture_size");
    pass->is_picture = glGetUniformLocation(program, "is_picture");

    glGenVertexArrays(1, &pass->layout);
    glGenBuffers(1, &pass->buffer);
    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(ui_vertex), NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ui_vertex), (void *)(4 * sizeof(float)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);

    glGenTextures(1, &pass->atlas);
    glBindTexture(GL_TEXTURE_2D, pass->atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenTextures(1, &pass->picture);
    glBindTexture(GL_TEXTURE_2D, pass->picture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return pass;
}

void bw_ui_pass_destroy(bw_ui_pass *pass)
{
    if (!pass)
        return;
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->layout);
    glDeleteBuffers(1, &pass->buffer);
    glDeleteTextures(1, &pass->atlas);
    glDeleteTextures(1, &pass->picture);
    free(pass->vertices.items);
    free(pass);
}

void bw_ui_pass_clear(bw_colour colour)
{
    glClearColor((float)colour.red / UINT8_MAX, (float)colour.green / UINT8_MAX, (float)colour.blue / UINT8_MAX, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void add_quad(bw_ui_pass *pass, const bw_quad *quad)
{
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (size_t i = 0; i < BW_COUNT(corners); i++) {
        int x = corners[i][0] ? quad->width - quad->trim.right : quad->trim.left;
        int y = corners[i][1] ? quad->height - quad->trim.bottom : quad->trim.top;
        BW_PUSH(pass->vertices,
                (ui_vertex){(float)(quad->x + x), (float)(quad->y + y),
                            (float)quad->u + (float)x / (float)quad->width * (float)quad->atlas_width,
                            (float)quad->v + (float)y / (float)quad->height * (float)quad->atlas_height, quad->colour});
    }
}

static void bind_atlas(bw_ui_pass *pass, bw_atlas atlas)
{
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, pass->atlas);
    if (atlas.revision != pass->atlas_revision)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, BW_ATLAS_SIDE, (GLsizei)atlas.rows, 0, GL_RED, GL_UNSIGNED_BYTE,
                     atlas.texels);
    pass->atlas_revision = atlas.revision;
}

static void draw_quads(uint32_t first, uint32_t end)
{
    glDrawArrays(GL_TRIANGLES, (GLint)(6 * first), (GLsizei)(6 * (end - first)));
}

// Pictures are few and small, so they are sent afresh each time.
static void draw_picture(const bw_ui_pass *pass, const bw_quad *quad, uint32_t number)
{
    glBindTexture(GL_TEXTURE_2D, pass->picture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, quad->atlas_width, quad->atlas_height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 quad->picture);
    glUniform1i(pass->is_picture, true);
    draw_quads(number, number + 1);
    glUniform1i(pass->is_picture, false);
    glBindTexture(GL_TEXTURE_2D, pass->atlas);
}

void bw_ui_pass_draw(bw_ui_pass *pass, const bw_canvas *canvas)
{
    if (!canvas->quads.count)
        return;
    pass->vertices.count = 0;
    for (uint32_t i = 0; i < canvas->quads.count; i++)
        add_quad(pass, &canvas->quads.items[i]);

    glViewport(0, 0, (GLsizei)canvas->pixel_width, (GLsizei)canvas->pixel_height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(pass->program);
    glUniform2f(pass->picture_size, (float)canvas->pixel_width, (float)canvas->pixel_height);
    bind_atlas(pass, bw_font_atlas(canvas->font));

    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pass->vertices.count * sizeof(ui_vertex)), pass->vertices.items,
                 GL_STREAM_DRAW);
    uint32_t first = 0;
    for (uint32_t i = 0; i < canvas->quads.count; i++) {
        if (canvas->quads.items[i].picture) {
            draw_quads(first, i);
            draw_picture(pass, &canvas->quads.items[i], i);
            first = i + 1;
        }
    }
    draw_quads(first, canvas->quads.count);
}
