/* All that a player can do in one tick. It is whole numbers, so that a recording is exact. */
#ifndef WICK_RULES_INPUT_H
#define WICK_RULES_INPUT_H

#define TICKS_PER_SECOND 60
#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)

#define FULL_PUSH 100
#define LOOK_UNITS_PER_RADIAN 1000
#define MAX_LOOK 3000
#define MAX_MENU_ENTRIES 4

enum {
    BUTTON_JUMP = 1 << 0,
    BUTTON_USE = 1 << 1,
    BUTTON_CONFIRM = 1 << 2,
    BUTTON_BACK = 1 << 3,
    BUTTON_UP = 1 << 4,
    BUTTON_DOWN = 1 << 5,
    ALL_BUTTONS = (1 << 6) - 1
};

typedef struct game_input {
    int right; /* these two are as the camera sees them, up to FULL_PUSH */
    int forward;
    int look_right;
    int look_down;
    int pressed; /* the buttons that went down */
    int pointed; /* the menu entry that the mouse moved onto, from 1 */
} game_input;

#endif
