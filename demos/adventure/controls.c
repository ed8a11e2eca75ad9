#include "controls.h"

#include "hud/menus.h"

#define DEAD_ZONE 0.18f
#define MOUSE_RADIANS_PER_UNIT 0.0028f
#define TURN_RADIANS_PER_SECOND 2.4f

static int buttons_of(int key)
{
    switch (key) {
    case GSO_KEY_SPACE:
    case GSO_GAMEPAD_A:
        return BUTTON_JUMP | BUTTON_CONFIRM;
    case 'E':
    case GSO_KEY_ENTER:
        return BUTTON_USE | BUTTON_CONFIRM;
    case GSO_GAMEPAD_X:
    case GSO_GAMEPAD_B:
        return BUTTON_USE;
    case GSO_KEY_ESCAPE:
    case GSO_GAMEPAD_START:
        return BUTTON_BACK;
    case 'W':
    case GSO_KEY_UP:
    case GSO_GAMEPAD_UP:
        return BUTTON_UP;
    case 'S':
    case GSO_KEY_DOWN:
    case GSO_GAMEPAD_DOWN:
        return BUTTON_DOWN;
    default:
        return 0;
    }
}

static int entry_under(const gso_window_frame *frame, const game *state, gso_vec2 mouse)
{
    return menus_entry_at(state, (gso_vec2){(float)frame->width, (float)frame->height}, mouse);
}

static void read_event(controls *self, gso_window *window, const game *state,
                       const gso_window_event *event)
{
    const gso_window_frame *frame = gso_window_get_frame(window);
    const int entry = entry_under(frame, state, event->mouse);
    const bool is_press = event->type == GSO_EVENT_KEY_DOWN && !event->repeat;
    if (event->type == GSO_EVENT_MOUSE_MOVE && gso_window_has_captured_mouse(window)) {
        self->look = gso_vec2_add(self->look, gso_vec2_scale(event->delta, MOUSE_RADIANS_PER_UNIT));
    } else if (event->type == GSO_EVENT_MOUSE_MOVE && !(self->pressed & BUTTON_CONFIRM)) {
        self->pointed = entry;
    } else if (is_press && event->key == GSO_MOUSE_LEFT) {
        self->pointed = entry;
        self->pressed |= entry ? BUTTON_CONFIRM : BUTTON_USE;
    } else if (is_press && event->key == GSO_KEY_F1 + 10) {
        gso_window_set_fullscreen(window, !gso_window_is_fullscreen(window));
    } else if (event->type == GSO_EVENT_KEY_DOWN) {
        self->pressed |=
            buttons_of(event->key) & (event->repeat ? BUTTON_UP | BUTTON_DOWN : ALL_BUTTONS);
    }
}

/* The sum over every gamepad, so that any of them plays. */
static gso_vec2 read_sticks(const gso_window *window, gso_gamepad_axis across,
                            gso_gamepad_axis down)
{
    gso_vec2 sum = {0};
    for (int gamepad = 0; gamepad < GSO_MAX_GAMEPADS; gamepad++) {
        const gso_vec2 stick = {gso_gamepad_get_axis(window, gamepad, across),
                                gso_gamepad_get_axis(window, gamepad, down)};
        const float reach =
            clamp((gso_vec2_length(stick) - DEAD_ZONE) / (0.95f - DEAD_ZONE), 0.0f, 1.0f);
        sum = gso_vec2_add(sum, gso_vec2_scale(gso_vec2_normalize(stick), reach));
    }
    return sum;
}

static gso_vec2 read_keys(const gso_window *window, int left, int right, int up, int down)
{
    return gso_vec2_normalize(
        (gso_vec2){(float)(gso_window_key_down(window, right) - gso_window_key_down(window, left)),
                   (float)(gso_window_key_down(window, down) - gso_window_key_down(window, up))});
}

static void hold_mouse(controls *self, gso_window *window, const game *state)
{
    const gso_window_frame *frame = gso_window_get_frame(window);
    const bool plays = state->phase == PHASE_PLAYING;
    /* A browser keeps Escape to itself, and only lets the mouse go. */
    const bool has_mouse = gso_window_has_captured_mouse(window) && frame->focused;
    if (plays && self->had_mouse && !has_mouse) {
        self->pressed |= BUTTON_BACK;
    }
    self->had_mouse = has_mouse && plays;
    if (self->wants_mouse != plays) {
        self->wants_mouse = plays;
        gso_window_capture_mouse(window, plays);
    }
    gso_window_set_cursor(window, entry_under(frame, state, frame->mouse) ? GSO_CURSOR_HAND
                                                                          : GSO_CURSOR_ARROW);
}

void controls_read(controls *self, gso_window *window, const game *state)
{
    const gso_window_frame *frame = gso_window_get_frame(window);
    for (int index = 0; index < gso_window_event_count(window); index++) {
        read_event(self, window, state, gso_window_get_event(window, index));
    }
    hold_mouse(self, window, state);

    const bool walks = gso_window_key_down(window, GSO_KEY_LEFT_SHIFT) ||
                       gso_window_key_down(window, GSO_KEY_RIGHT_SHIFT);
    const gso_vec2 stick = read_sticks(window, GSO_AXIS_LEFT_X, GSO_AXIS_LEFT_Y);
    const gso_vec2 keys = read_keys(window, 'A', 'D', 'W', 'S');
    self->push = gso_vec2_add(stick, gso_vec2_scale(keys, walks ? WALK_SPEED / RUN_SPEED : 1.0f));
    if (fabsf(stick.y) > 0.5f && fabsf(self->stick_height) <= 0.5f) {
        self->pressed |= stick.y < 0.0f ? BUTTON_UP : BUTTON_DOWN;
    }
    self->stick_height = stick.y;

    const gso_vec2 turn =
        gso_vec2_add(read_sticks(window, GSO_AXIS_RIGHT_X, GSO_AXIS_RIGHT_Y),
                     read_keys(window, GSO_KEY_LEFT, GSO_KEY_RIGHT, GSO_KEY_UP, GSO_KEY_DOWN));
    const float radians = TURN_RADIANS_PER_SECOND * (float)frame->delta_time;
    self->look = gso_vec2_add(self->look, (gso_vec2){radians * turn.x, 0.5f * radians * turn.y});
}

static int whole(float value, float unit, int most)
{
    return (int)lroundf(clamp(value * unit, (float)-most, (float)most));
}

game_input controls_take(controls *self)
{
    const game_input input = {
        .right = whole(self->push.x, FULL_PUSH, FULL_PUSH),
        .forward = whole(-self->push.y, FULL_PUSH, FULL_PUSH),
        .look_right = whole(self->look.x, LOOK_UNITS_PER_RADIAN, MAX_LOOK),
        .look_down = whole(self->look.y, LOOK_UNITS_PER_RADIAN, MAX_LOOK),
        .pressed = self->pressed,
        .pointed = self->pointed,
    };
    self->look = (gso_vec2){0};
    self->pressed = 0;
    self->pointed = 0;
    return input;
}
