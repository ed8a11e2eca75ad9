/* The game itself, with no drawing. It advances in fixed ticks and uses only exactly rounded
 * arithmetic, so the same input always gives the same game. */
#ifndef PRISM_RULES_H
#define PRISM_RULES_H

#include <gesso/base.h>

enum {
    TICKS_PER_SECOND = 60,
    LEVEL_COUNT = 3,
    BRICK_COLUMNS = 9,
    BRICK_ROWS = 6,
    BRICK_COUNT = BRICK_COLUMNS * BRICK_ROWS,
    STARTING_LIVES = 3,
    FULL_STEER = 100
};

/* The field, in metres. x runs to the right, and y toward the player. */
#define FIELD_HALF_WIDTH 7.0f
#define FIELD_FAR_END (-9.0f)
#define FIELD_NEAR_END 8.0f
#define PADDLE_LINE 6.0f
#define PADDLE_HALF_WIDTH 1.4f
#define BALL_RADIUS 0.28f
#define BRICK_WIDTH 1.4f
#define BRICK_DEPTH 0.9f

enum {
    BUTTON_CONFIRM = 1 << 0,
    BUTTON_BACK = 1 << 1,
    BUTTON_UP = 1 << 2,
    BUTTON_DOWN = 1 << 3
};

typedef struct game_input {
    int steer;        /* from -FULL_STEER to FULL_STEER */
    unsigned pressed; /* buttons, in this tick */
} game_input;

typedef enum game_phase {
    PHASE_TITLE,
    PHASE_PLAYING,
    PHASE_PAUSED,
    PHASE_CLEARED,
    PHASE_WON,
    PHASE_LOST,
    PHASE_QUIT
} game_phase;

typedef struct game {
    game_phase phase;
    int choice; /* in the menu */
    int level;
    int level_serial; /* rises whenever a level is set up */
    int score;
    int lives;
    int streak; /* bricks since the ball last touched the paddle */
    int brick_strength[BRICK_COUNT];
    float paddle;
    bool ball_is_held;
    gso_vec2 ball;
    gso_vec2 heading; /* of unit length */
    float speed;
    int struck_brick; /* in the latest tick, or -1 */
} game;

game game_start(void);
void game_tick(game *state, game_input input);

/* The entries of the menu that is showing, ended by NULL; or NULL while playing. */
const char *const *game_menu(const game *state);

const char *level_name(int level);
gso_vec2 brick_center(int brick);

#endif
