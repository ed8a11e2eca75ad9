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

menu_action menu_tick(game *state, game_input input)
{
    const menu *shown = menu_of(state);
    if (shown->count == 0) {
        return MENU_NOTHING;
    }
    const int step = !!(input.pressed & BUTTON_DOWN) - !!(input.pressed & BUTTON_UP);
    state->choice = (state->choice + step + shown->count) % shown->count;
    if (input.pointed >= 1 && input.pointed <= shown->count) {
        state->choice = input.pointed - 1;
    }
    if (input.pressed & BUTTON_CONFIRM) {
        return shown->entries[state->choice].action;
    }
    return input.pressed & BUTTON_BACK && state->phase == PHASE_PAUSED ? MENU_PLAY : MENU_NOTHING;
}
