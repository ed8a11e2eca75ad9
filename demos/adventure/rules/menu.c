#include "rules/menu.h"

const menu *menu_of(const game *state)
{
    static const menu menus[PHASE_QUIT + 1] = {
        [PHASE_TITLE] =
            {3, {{"Play", MENU_PLAY}, {"Fullscreen", MENU_FULLSCREEN}, {"Quit", MENU_QUIT}}},
        [PHASE_PAUSED] = {4,
                          {{"Resume", MENU_PLAY},
                           {"Start again", MENU_RESTART},
                           {"Fullscreen", MENU_FULLSCREEN},
                           {"Quit", MENU_QUIT}}},
        [PHASE_WON] =
            {3, {{"Wander on", MENU_PLAY}, {"Play again", MENU_RESTART}, {"Quit", MENU_QUIT}}},
    };
    return &menus[state->phase];
}

static void choose(game *state, menu_action action)
{
    if (action == MENU_RESTART) {
        const int cuts = state->cuts;
        *state = game_start(state->scenery);
        state->cuts = cuts + 1;
    }
    if (action == MENU_FULLSCREEN) {
        state->switches_screen = true;
    } else {
        game_enter_phase(state, action == MENU_QUIT ? PHASE_QUIT : PHASE_PLAYING);
    }
}

void menu_tick(game *state, game_input input)
{
    const menu *shown = menu_of(state);
    if (shown->count == 0) {
        return;
    }
    const int step = !!(input.pressed & BUTTON_DOWN) - !!(input.pressed & BUTTON_UP);
    state->choice = (state->choice + step + shown->count) % shown->count;
    if (input.pointed >= 1 && input.pointed <= shown->count) {
        state->choice = input.pointed - 1;
    }
    if (input.pressed & BUTTON_CONFIRM) {
        choose(state, shown->entries[state->choice].action);
    } else if (input.pressed & BUTTON_BACK && state->phase == PHASE_PAUSED) {
        choose(state, MENU_PLAY);
    }
}
