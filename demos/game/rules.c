#include "rules.h"

#include <math.h>

#define PADDLE_SPEED 13.0f
#define FASTEST_BALL 15.0f
#define STEPS_IN_TICK 4 /* so that the ball cannot pass through a corner */

/* A digit is how many hits a brick takes. */
static const struct level {
    const char *name;
    float speed;
    const char *rows[BRICK_ROWS];
} levels[LEVEL_COUNT] = {
    {"Spectrum",
     8.0f,
     {" 1111111 ", "111111111", "111111111", "111111111", " 1111111 ", "         "}},
    {"Diamond",
     9.0f,
     {"    2    ", "  11211  ", "111222111", "111222111", "  11211  ", "    2    "}},
    {"Fortress",
     10.0f,
     {"2 2 2 2 2", "222222222", "2 11111 2", "2 11111 2", "2 11111 2", "2222 2222"}},
};

const char *level_name(int level)
{
    return levels[level].name;
}

gso_vec2 brick_center(int brick)
{
    const int row = brick / BRICK_COLUMNS;
    const int column = brick % BRICK_COLUMNS - BRICK_COLUMNS / 2;
    return (gso_vec2){BRICK_WIDTH * (float)column, FIELD_FAR_END + 2.2f + BRICK_DEPTH * (float)row};
}

static void hold_ball(game *state)
{
    state->ball_is_held = true;
    state->ball = (gso_vec2){state->paddle, PADDLE_LINE - BALL_RADIUS};
    state->speed = levels[state->level].speed;
    state->streak = 0;
}

static void set_up_level(game *state, int level)
{
    state->level = level;
    state->level_serial++;
    state->paddle = 0.0f;
    for (int brick = 0; brick < BRICK_COUNT; brick++) {
        const char mark = levels[level].rows[brick / BRICK_COLUMNS][brick % BRICK_COLUMNS];
        state->brick_strength[brick] = mark == ' ' ? 0 : mark - '0';
    }
    hold_ball(state);
}

static void enter(game *state, game_phase phase)
{
    state->phase = phase;
    state->choice = 0;
    if (phase == PHASE_TITLE) {
        state->score = 0;
        state->lives = STARTING_LIVES;
        set_up_level(state, 0);
    }
}

game game_start(void)
{
    game state = {.struck_brick = -1};
    enter(&state, PHASE_TITLE);
    return state;
}

const char *const *game_menu(const game *state)
{
    static const char *const title[] = {"Play", "Next level", "Quit", NULL};
    static const char *const paused[] = {"Resume", "Give up", NULL};
    static const char *const onward[] = {"Continue", NULL};
    switch (state->phase) {
    case PHASE_TITLE:
        return title;
    case PHASE_PAUSED:
        return paused;
    case PHASE_CLEARED:
    case PHASE_WON:
    case PHASE_LOST:
        return onward;
    default:
        return NULL;
    }
}

static void choose(game *state)
{
    const bool at_title = state->phase == PHASE_TITLE;
    if (at_title && state->choice == 1) {
        set_up_level(state, (state->level + 1) % LEVEL_COUNT);
    } else if (at_title) {
        enter(state, state->choice == 0 ? PHASE_PLAYING : PHASE_QUIT);
    } else if (state->phase == PHASE_CLEARED) {
        set_up_level(state, state->level + 1);
        enter(state, PHASE_PLAYING);
    } else {
        const bool resumes = state->phase == PHASE_PAUSED && state->choice == 0;
        enter(state, resumes ? PHASE_PLAYING : PHASE_TITLE);
    }
}

static void use_menu(game *state, const char *const *menu, unsigned pressed)
{
    if ((pressed & BUTTON_UP) && state->choice > 0) {
        state->choice--;
    }
    if ((pressed & BUTTON_DOWN) && menu[state->choice + 1]) {
        state->choice++;
    }
    if (pressed & BUTTON_CONFIRM) {
        choose(state);
    } else if ((pressed & BUTTON_BACK) && state->phase == PHASE_PAUSED) {
        enter(state, PHASE_PLAYING);
    }
}

/* Sends the ball away, with `sideways` metres across for each metre forward. */
static void launch(game *state, float sideways)
{
    const float length = sqrtf(sideways * sideways + 1.0f);
    state->heading = (gso_vec2){sideways / length, -1.0f / length};
    state->ball_is_held = false;
    state->streak = 0;
}

static void bounce_off_walls_and_paddle(game *state)
{
    const gso_vec2 ball = state->ball;
    if (fabsf(ball.x) > FIELD_HALF_WIDTH - BALL_RADIUS) {
        state->heading.x = copysignf(state->heading.x, -ball.x);
    }
    if (ball.y < FIELD_FAR_END + BALL_RADIUS) {
        state->heading.y = fabsf(state->heading.y);
    }
    const float along_paddle = (ball.x - state->paddle) / (PADDLE_HALF_WIDTH + BALL_RADIUS);
    if (state->heading.y > 0.0f && fabsf(ball.y - PADDLE_LINE) < BALL_RADIUS &&
        fabsf(along_paddle) <= 1.0f) {
        launch(state, 1.6f * along_paddle);
        state->speed = fminf(state->speed + 0.25f, FASTEST_BALL);
    }
}

static void bounce_off_bricks(game *state)
{
    for (int brick = 0; brick < BRICK_COUNT; brick++) {
        const gso_vec2 center = brick_center(brick);
        const gso_vec2 offset = {state->ball.x - center.x, state->ball.y - center.y};
        const float across = 0.5f * BRICK_WIDTH + BALL_RADIUS - fabsf(offset.x);
        const float along = 0.5f * BRICK_DEPTH + BALL_RADIUS - fabsf(offset.y);
        float *speed = across < along ? &state->heading.x : &state->heading.y;
        const bool approaches = *speed * (across < along ? offset.x : offset.y) < 0.0f;
        if (state->brick_strength[brick] > 0 && across > 0.0f && along > 0.0f && approaches) {
            *speed = -*speed;
            state->brick_strength[brick]--;
            state->score += 10 * ++state->streak;
            state->struck_brick = brick;
            return;
        }
    }
}

static void judge(game *state)
{
    int strength = 0;
    for (int brick = 0; brick < BRICK_COUNT; brick++) {
        strength += state->brick_strength[brick];
    }
    if (strength == 0) {
        state->score += 100 * state->lives;
        enter(state, state->level + 1 < LEVEL_COUNT ? PHASE_CLEARED : PHASE_WON);
    } else if (state->ball.y > FIELD_NEAR_END) {
        hold_ball(state);
        enter(state, --state->lives > 0 ? PHASE_PLAYING : PHASE_LOST);
    }
}

static void play(game *state, game_input input)
{
    const float steer = (float)input.steer / FULL_STEER;
    const float reach = FIELD_HALF_WIDTH - PADDLE_HALF_WIDTH;
    const float moved = state->paddle + steer * PADDLE_SPEED / TICKS_PER_SECOND;
    state->paddle = fminf(fmaxf(moved, -reach), reach);
    if (state->ball_is_held) {
        hold_ball(state);
        if (input.pressed & BUTTON_CONFIRM) {
            launch(state, 0.2f + 0.5f * steer);
        }
        return;
    }
    for (int step = 0; step < STEPS_IN_TICK; step++) {
        const float distance = state->speed / (TICKS_PER_SECOND * STEPS_IN_TICK);
        state->ball.x += state->heading.x * distance;
        state->ball.y += state->heading.y * distance;
        bounce_off_walls_and_paddle(state);
        bounce_off_bricks(state);
    }
    judge(state);
}

void game_tick(game *state, game_input input)
{
    const char *const *menu = game_menu(state);
    state->struck_brick = -1;
    if (menu) {
        use_menu(state, menu, input.pressed);
    } else if (state->phase == PHASE_PLAYING && (input.pressed & BUTTON_BACK)) {
        enter(state, PHASE_PAUSED);
    } else if (state->phase == PHASE_PLAYING) {
        play(state, input);
    }
}
