#include "module.h"

gate engine;

void dllEntry(gate given)
{
    engine = given;
}

const char *job_text(const char *name)
{
    char variable[32];
    snprintf(variable, sizeof variable, "JOB_%s", name);
    const char *value = getenv(variable);
    return value ? value : "";
}

int job_number(const char *name)
{
    return (int)strtol(job_text(name), NULL, 10);
}

FILE *job_file(const char *name, const char *mode)
{
    FILE *file = fopen(job_text(name), mode);
    if (!file) {
        perror(name);
        _exit(3);
    }
    return file;
}
