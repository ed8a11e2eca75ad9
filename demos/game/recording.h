/* The input of every tick, in a text file. Each line is `TICKS STEER BUTTONS`: so many ticks with
 * that input. Blank lines, and lines that start with #, are skipped. */
#ifndef PRISM_RECORDING_H
#define PRISM_RECORDING_H

#include "rules.h"

/* Starts zeroed. */
typedef struct recording {
    game_input *inputs;
    size_t count;
    size_t capacity;
} recording;

/* Each returns false after saying why on standard error. */
bool recording_add(recording *tape, game_input input);
bool recording_load(recording *tape, const char *path);
bool recording_save(const recording *tape, const char *path);

void recording_free(recording *tape);

#endif
