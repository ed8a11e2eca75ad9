/* The whole state of a game, which only input changes. Nothing in rules/ draws or needs a context.
 *
 * The island's beacon has gone out. Wick gathers five embers, and carries them up to light it. */
#ifndef WICK_RULES_GAME_H
#define WICK_RULES_GAME_H

#include "rules/camera.h"
#include "rules/crowd.h"
#include "rules/hero.h"
#include "rules/input.h"

#define EMBER_COUNT 5
#define BEACON_SHOT_SECONDS 4.5f /* the ending shows the beacon, and then the village */
#define ENDING_SECONDS 10.0f

/* What is within reach is an ember's index, or one of these. */
#define BEACON_IN_REACH EMBER_COUNT
#define NOTHING_IN_REACH (-1)

typedef enum phase {
    PHASE_TITLE,
    PHASE_PLAYING,
    PHASE_PAUSED,
    PHASE_ENDING,
    PHASE_WON,
    PHASE_QUIT
} phase;

typedef struct game {
    const layout *scenery;
    phase phase;
    float phase_seconds;
    int choice;           /* in the phase's menu */
    bool switches_screen; /* this tick chose to enter or leave fullscreen */
    int cuts;             /* how often the view has jumped */
    int played_ticks;     /* until the beacon was lit */

    hero hero;
    camera camera;
    crowd crowd;
    bool taken[EMBER_COUNT];
    int taken_count;
    bool beacon_is_lit;
    float lit_seconds;
    int in_reach;
} game;

gso_vec3 ember_position(int ember);
gso_vec3 beacon_door(void);

/* `scenery` is kept. */
game game_start(const layout *scenery);
void game_tick(game *self, game_input input);

/* A moment between two ticks, for a display that is not in step with them. */
game game_between(const game *earlier, const game *later, float amount);

#endif
