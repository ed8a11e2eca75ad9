/* The game of docs/tutorial.md, which needs no window. */
#ifndef GAME_H
#define GAME_H

#include <gesso/gesso.h>

typedef struct controls {
    float right;   /* from -1 to 1 */
    float forward; /* likewise */
    bool jump;
} controls;

void game_start(gso_context *context);
void game_update(controls input, float seconds);
void game_draw(gso_target target);

#endif
