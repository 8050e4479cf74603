// A server module. For `move` it hosts the packaged game module and feeds it scripted input;
// for every other job it is an empty game that only lets the local client in.
#include "module.h"

#include <dlfcn.h>
#include <math.h>
#include <stdarg.h>

enum { ON_INIT = 0, ON_CONNECT = 2, ON_BEGIN = 3, ON_COMMAND = 6, ON_THINK = 7, ON_FRAME = 8 };
enum {
    GET_WORD = 9,
    LOCATE_DATA = 15,
    SEND_TO_CLIENT = 17,
    GET_USER_INFO = 20,
    UNLINK = 31,
    GET_INPUT = 36,
    GET_TOKEN = 37
};
enum { TICK_MS = 8, IN_AIR = 1023 };

typedef struct {
    int time, angles[3], buttons;
    unsigned char weapon;
    signed char forward, right, up;
} engine_input;
typedef struct {
    int command_time, kind, bob, flags, flag_time;
    float origin[3], velocity[3];
    int weapon_time, gravity, speed, angle_offset[3], ground;
} engine_player;

static intptr_t (*game)(int call, int, int, int, int, int, int, int, int, int, int, int, int);
static engine_player *player;
static char *entities;
static intptr_t entity_count, entity_size;
static engine_input input;
static FILE *tokens;
static int now;

static intptr_t tell(int call, int a0, int a1)
{
    return game(call, a0, a1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

// Stands between the game and the engine, answering for a client that is not there.
static intptr_t relay(intptr_t call, ...)
{
    intptr_t a[12];
    va_list list;
    va_start(list, call);
    for (int i = 0; i < 12; i++)
        a[i] = va_arg(list, intptr_t);
    va_end(list);
    switch ((int)call) {
    case SEND_TO_CLIENT:
        return 0;
    case GET_WORD:
        snprintf((char *)a[1], (size_t)(int)a[2], "god");
        return 0;
    case GET_USER_INFO:
        snprintf((char *)a[1], (size_t)(int)a[2], "\\name\\walker\\ip\\localhost");
        return 0;
    case GET_INPUT:
        *(engine_input *)a[1] = input;
        return 0;
    case GET_TOKEN:
        if (!fgets((char *)a[0], (int)a[1], tokens))
            return 0;
        ((char *)a[0])[strcspn((char *)a[0], "\n")] = 0;
        return 1;
    case LOCATE_DATA:
        entities = (char *)a[0];
        entity_count = (int)a[1];
        entity_size = (int)a[2];
        player = (engine_player *)a[3];
        break;
    }
    return engine(call, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11]);
}

// A fresh game, with the player at rest at `origin`.
static void restart(const float origin[3])
{
    for (intptr_t i = 0; i < entity_count; i++)
        engine(UNLINK, entities + i * entity_size);
    rewind(tokens);
    now = 0;
    tell(ON_INIT, now, 0);
    while (now < 400)
        tell(ON_FRAME, now += 100, 0); // entities find their targets
    input = (engine_input){.time = now};
    if (tell(ON_CONNECT, 0, 1) || !player)
        _exit(3);
    tell(ON_BEGIN, 0, 0);
    tell(ON_COMMAND, 0, 0); // "god": nothing hurts
    memcpy(player->origin, origin, sizeof player->origin);
    memset(player->velocity, 0, sizeof player->velocity);
    player->flags = player->flag_time = 0;
    player->ground = IN_AIR;
}

static void tick(const int keys[3], float pitch, float yaw)
{
    input = (engine_input){.time = now += TICK_MS,
                           .forward = (signed char)keys[0],
                           .right = (signed char)keys[1],
                           .up = (signed char)keys[2]};
    input.angles[0] = (int)lroundf(pitch * 65536 / 360) - player->angle_offset[0];
    input.angles[1] = (int)lroundf(yaw * 65536 / 360) - player->angle_offset[1];
    tell(ON_THINK, 0, 0);
    tell(ON_FRAME, now, 0);
}

static void replay(void)
{
    void *library = dlopen(job_text("GAME"), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!library) {
        fprintf(stderr, "%s\n", dlerror());
        _exit(3);
    }
    void (*enter)(gate given);
    *(void **)&enter = dlsym(library, "dllEntry");
    *(void **)&game = dlsym(library, "vmMain");
    enter(relay);
    tokens = job_file("TOKENS", "r");
    FILE *script = job_file("IN", "r"), *report = job_file("REPORT", "w");
    char line[256];
    while (fgets(line, sizeof line, script)) {
        float at[3], pitch, yaw;
        int ticks, keys[3];
        if (sscanf(line, "start %f %f %f", &at[0], &at[1], &at[2]) == 3)
            restart(at);
        else if (player && sscanf(line, "%d %d %d %d %f %f", &ticks, &keys[0], &keys[1], &keys[2], &pitch, &yaw) == 6)
            while (ticks-- > 0)
                tick(keys, pitch, yaw);
        else
            continue;
        fprintf(report, "%.4f %.4f %.4f %.3f %.3f %.3f %d\n", player->origin[0], player->origin[1], player->origin[2],
                player->velocity[0], player->velocity[1], player->velocity[2], player->ground != IN_AIR);
    }
    fclose(report);
    _exit(0);
}

intptr_t vmMain(int call)
{
    static char nobody[2][64 * 1024];
    if (call == ON_INIT && !strcmp(job_text("KIND"), "move"))
        replay();
    if (call == ON_INIT)
        engine(LOCATE_DATA, nobody[0], (intptr_t)8, (intptr_t)1024, nobody[1], (intptr_t)1024);
    return 0;
}
