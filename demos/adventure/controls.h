/* Turns the keyboard, the mouse and any gamepad into the game's input. */
#ifndef WICK_CONTROLS_H
#define WICK_CONTROLS_H

#include "rules/game.h"

#include <gesso/window.h>

/* What has gathered since the last tick, so that a frame without a tick loses nothing. */
typedef struct controls {
    gso_vec2 push;
    gso_vec2 look;
    int pressed;
    int pointed;
    bool wants_mouse;
    bool had_mouse;
    float stick_height; /* a frame ago, as a flick moves through a menu */
} controls;

/* Call it once a frame. It also captures the mouse for play, and frees it for a menu. */
void controls_read(controls *self, gso_window *window, const game *state);
game_input controls_take(controls *self);

#endif
