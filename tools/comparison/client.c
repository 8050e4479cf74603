// A client module that makes the engine draw given views or answer given traces, then exit.
// It loads the map and nothing else, so its timings are the engine at its best.
#include "module.h"

#include <GL/gl.h>
#include <math.h>
#include <time.h>

enum { ON_INIT = 0, ON_COMMAND = 2, ON_DRAW = 3 };
enum {
    SEND_COMMAND = 14,
    UPDATE_SCREEN = 17,
    LOAD_COLLISION = 18,
    COUNT_MODELS = 19,
    BOX_TRACE = 25,
    LOAD_WORLD = 36,
    CLEAR_SCENE = 40,
    ADD_ENTITY = 41,
    RENDER_SCENE = 44
};
enum { PLAYER_SOLID = 0x10001, PORTAL_ENTITY = 7, MAX_PORTALS = 256 };

typedef struct {
    float eye[3], pitch, yaw, time;
} job_view;
typedef struct {
    float from[3], to[3], low[3], high[3];
} job_query;
typedef struct {
    int all_solid, start_solid;
    float fraction, end[3], normal[3];
    int rest[5];
} engine_hit;
typedef struct {
    int x, y, width, height;
    float fov_x, fov_y, eye[3], axis[3][3];
    int milliseconds, flags;
    char closed_areas[32], text[256];
} engine_scene;
typedef struct {
    int type, before_axis[6];
    float axis[3][3];
    int scaled;
    float surface[3];
    int spin;
    float camera[3];
    int swing;
    float unused;
    int roll, rest[8];
} engine_portal;

static engine_portal portals[MAX_PORTALS];
static int portal_count, width, height, job_sent;
static const job_view *current;

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void read_portals(void)
{
    FILE *file = job_file("PORTALS", "r");
    while (portal_count < MAX_PORTALS) {
        engine_portal *p = &portals[portal_count];
        float *fields[] = {p->surface, p->camera, p->axis[0], p->axis[1], p->axis[2]};
        if (fscanf(file, "%d %d %d", &p->spin, &p->swing, &p->roll) != 3)
            break;
        for (int i = 0; i < 15; i++)
            if (fscanf(file, "%f", &fields[i / 3][i % 3]) != 1)
                _exit(3);
        p->type = PORTAL_ENTITY;
        portal_count++;
    }
    fclose(file);
}

static void draw(const job_view *view)
{
    float pitch = view->pitch * (float)M_PI / 180, yaw = view->yaw * (float)M_PI / 180;
    float sp = sinf(pitch), cp = cosf(pitch), sy = sinf(yaw), cy = cosf(yaw);
    engine_scene scene = {
        .width = width,
        .height = height,
        .fov_x = 90,
        .fov_y = 2 * atanf((float)height / (float)width) * 180 / (float)M_PI,
        .eye = {view->eye[0], view->eye[1], view->eye[2]},
        .axis = {{cp * cy, cp * sy, -sp}, {-sy, cy, 0}, {sp * cy, sp * sy, cp}},
        .milliseconds = (int)lroundf(view->time * 1000),
    };
    engine(CLEAR_SCENE);
    for (int i = 0; i < portal_count; i++)
        engine(ADD_ENTITY, &portals[i]);
    engine(RENDER_SCENE, &scene);
}

static void show(const job_view *view)
{
    current = view;
    engine(UPDATE_SCREEN);
    glFinish();
}

// The engine never clears colour, so a hole in the level would show the previous view.
static void clear_picture(void)
{
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void save_picture(int number)
{
    char path[4096];
    size_t row = (size_t)width * 3;
    unsigned char *pixels = malloc(row * (size_t)height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    snprintf(path, sizeof path, "%s/%04d.ppm", job_text("OUT"), number);
    FILE *file = fopen(path, "wb");
    if (!file)
        _exit(3);
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (int y = height - 1; y >= 0; y--)
        fwrite(pixels + row * (size_t)y, 1, row, file);
    fclose(file);
    free(pixels);
}

static void *read_records(size_t size, int *count)
{
    FILE *file = job_file("IN", "rb");
    fseek(file, 0, SEEK_END);
    *count = (int)((size_t)ftell(file) / size);
    rewind(file);
    void *records = calloc((size_t)*count + 1, size);
    if (fread(records, size, (size_t)*count, file) != (size_t)*count)
        _exit(3);
    fclose(file);
    return records;
}

static void run_views(FILE *report, int save)
{
    int count, rounds = job_number("ROUNDS");
    job_view *views = read_records(sizeof *views, &count);
    for (int i = 0; i < count; i++) { // also the warm-up
        if (save)
            clear_picture();
        show(&views[i]);
        if (i == 0)
            fprintf(report, "%.6f\n", seconds());
        if (save)
            save_picture(i);
    }
    for (int i = 0; i < count * rounds; i++) {
        double start = seconds();
        show(&views[i % count]);
        fprintf(report, "%.9f\n", seconds() - start);
    }
    current = NULL;
    free(views);
}

static void run_traces(FILE *report)
{
    int count, rounds = job_number("ROUNDS");
    job_query *queries = read_records(sizeof *queries, &count);
    engine_hit *answers = calloc((size_t)count + 1, sizeof *answers);
    double best = INFINITY, gate_cost = INFINITY;
    for (int round = 0; round < rounds; round++) {
        double start = seconds();
        for (int i = 0; i < count; i++)
            engine(BOX_TRACE, &answers[i], queries[i].from, queries[i].to, queries[i].low, queries[i].high, (intptr_t)0,
                   (intptr_t)PLAYER_SOLID);
        double middle = seconds();
        for (int i = 0; i < count; i++)
            engine(COUNT_MODELS);
        best = fmin(best, middle - start);
        gate_cost = fmin(gate_cost, seconds() - middle);
    }
    fprintf(report, "%.9f\n", best - gate_cost);
    for (const engine_hit *a = answers; a < answers + count; a++)
        fprintf(report, "%.7f %.4f %.4f %.4f %.5f %.5f %.5f %d %d\n", a->fraction, a->end[0], a->end[1], a->end[2],
                a->normal[0], a->normal[1], a->normal[2], a->start_solid, a->all_solid);
    free(answers);
    free(queries);
}

intptr_t vmMain(int call)
{
    int tracing = !strcmp(job_text("KIND"), "trace");
    if (call == ON_INIT) {
        width = job_number("WIDTH");
        height = job_number("HEIGHT");
        engine(LOAD_COLLISION, job_text("MAP"));
        if (!tracing)
            engine(LOAD_WORLD, job_text("MAP"));
        read_portals();
    } else if (call == ON_DRAW && current) {
        draw(current);
    } else if (call == ON_DRAW && !job_sent) {
        job_sent = 1; // frames can be forced only from a console command, not from inside a frame
        engine(SEND_COMMAND, "run_job\n");
    } else if (call == ON_COMMAND && job_sent) {
        FILE *report = job_file("REPORT", "w");
        if (tracing)
            run_traces(report);
        else
            run_views(report, !strcmp(job_text("KIND"), "shot"));
        fclose(report);
        _exit(0);
    }
    return 0;
}
