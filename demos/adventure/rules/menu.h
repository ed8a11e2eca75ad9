/* What the menus offer, and choosing from them. */
#ifndef WICK_RULES_MENU_H
#define WICK_RULES_MENU_H

#include "rules/game.h"

typedef enum menu_action {
    MENU_NOTHING,
    MENU_PLAY,
    MENU_RESTART,
    MENU_FULLSCREEN,
    MENU_QUIT
} menu_action;

typedef struct menu {
    int count; /* 0 in a phase that has none */
    struct {
        const char *label;
        menu_action action;
    } entries[MAX_MENU_ENTRIES];
} menu;

const menu *menu_of(const game *state);

/* Moves the choice, and returns what was chosen. */
menu_action menu_tick(game *state, game_input input);

#endif
