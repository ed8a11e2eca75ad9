#include "rules/autopilot.h"

#define MENU_SECONDS 1.5f
#define PATIENCE (180 * TICKS_PER_SECOND)

typedef struct waypoint {
    gso_vec2 place;
    int buttons; /* to press on arriving */
    bool walks;  /* there */
} waypoint;

static const waypoint route[] = {
    {{-12.5f, 30}, .walks = true},
    {{-9.5f, 26}},
    {{-5.8f, 22.2f}},
    {{0, 20}},
    {{7, 22}, BUTTON_JUMP},
    {{15, 22.5f}},
    {{22, 20}},
    {{29, 18.2f}},
    {{28, 15}},
    {{22, 9}},
    {{16, 5.5f}},
    {{9, 2.5f}},
    {{4, 3.6f}},
    {{-3, 2.8f}, BUTTON_BACK},
    {{-9, 3.3f}},
    {{-19, 3.3f}},
    {{-9, 3.3f}},
    {{-2, 1}},
    {{1, -4.5f}},
    {{7, -5.5f}},
    {{14, -10.5f}},
    {{22, -17.5f}},
    {{26, -21.2f}},
    {{28.5f, -23.5f}, .walks = true},
    {{23, -28.5f}},
    {{14, -29.3f}},
    {{9, -29.5f}},
    {{1, -28.5f}},
    {{-1, -32}},
    {{-2.6f, -48.5f}},
    {{-1, -32}},
    {{-2, -27.5f}},
    {{-9, -25}, BUTTON_JUMP},
    {{-19, -25}},
    {{-29, -28}},
};

static game_input follow_route(autopilot *self, const game *state)
{
    const waypoint *next = &route[self->waypoint];
    const gso_vec2 place = on_map(state->hero.position);
    const float turn = gso_angle_difference(state->camera.heading, heading_to(place, next->place));
    const float push = FULL_PUSH * (next->walks ? WALK_SPEED / RUN_SPEED : 1.0f);
    game_input input = {
        .right = (int)(-push * sinf(turn)),
        .forward = (int)(push * cosf(turn)),
        .look_right = (int)(clamp(-0.035f * turn, -0.04f, 0.04f) * LOOK_UNITS_PER_RADIAN),
    };
    if (gso_vec2_distance(place, next->place) < 0.7f) {
        input.pressed = next->buttons | BUTTON_USE * (state->in_reach != NOTHING_IN_REACH);
        self->waypoint += self->waypoint + 1 < GSO_COUNT(route);
    }
    return input;
}

bool autopilot_steer(autopilot *self, const game *state, game_input *input)
{
    const bool has_waited = state->phase_seconds >= MENU_SECONDS;
    *input = (game_input){0};
    if (state->phase == PHASE_PLAYING) {
        *input = follow_route(self, state);
    } else if (has_waited && (state->phase == PHASE_TITLE || state->phase == PHASE_PAUSED)) {
        *input = (game_input){.pressed = BUTTON_CONFIRM, .pointed = 1};
    }
    return !(state->phase == PHASE_WON && has_waited) && self->ticks++ < PATIENCE;
}
