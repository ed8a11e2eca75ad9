/* The input of a game, tick by tick, and its file. docs/adventure.md has the format. */
#ifndef WICK_RULES_RECORDING_H
#define WICK_RULES_RECORDING_H

#include "rules/input.h"

#include <gesso/base.h>

/* It starts zeroed. */
typedef struct recording {
    game_input *inputs;
    int count;
    int capacity;
} recording;

bool recording_add(recording *self, game_input input, gso_error *error);
void recording_free(recording *self);

/* A failure leaves it empty. */
bool recording_load(recording *self, const char *path, gso_error *error);
bool recording_save(const recording *self, const char *path, gso_error *error);

#endif
