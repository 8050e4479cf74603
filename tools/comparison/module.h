/// What the three ioquake3 modules share: the engine's call gate, and the job, which engine.py puts in the environment.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef intptr_t (*gate)(intptr_t call, ...);

// The engine looks for these two names. It passes vmMain twelve more numbers, which none of the modules needs.
void dllEntry(gate given);
intptr_t vmMain(int call);

extern gate engine;

/// JOB_NAME, or "".
const char *job_text(const char *name);
int job_number(const char *name);

/// Opens the file that JOB_NAME names, or ends the engine.
FILE *job_file(const char *name, const char *mode);
