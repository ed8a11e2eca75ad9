/* Gamepads, which are polled once in each frame. */
#include "support.h"
#include "window/system.h"

static void queue_connection(gso_window *window, int number, gso_window_event_type type)
{
    gso_window_queue_event(window, (gso_window_event){type, .gamepad = number});
}

static void queue_buttons(gso_window *window, int number)
{
    const gso_gamepad_slot *slot = &window->gamepads[number];
    for (int button = 0; button < GSO_BUTTON_COUNT; button++) {
        const bool down = slot->reading.buttons >> button & 1;
        const gso_window_event event = {down ? GSO_EVENT_KEY_DOWN : GSO_EVENT_KEY_UP,
                                        .key = GSO_GAMEPAD_A + button,
                                        .layout_key = GSO_GAMEPAD_A + button, .gamepad = number};
        if (down != (slot->earlier_buttons >> button & 1)) {
            gso_window_queue_event(window, event);
        }
    }
}

static void update_slot(gso_window *window, int number)
{
    gso_gamepad_slot *slot = &window->gamepads[number];
    slot->earlier_buttons = slot->reading.buttons;
    slot->reading = (gso_gamepad_reading){0};
    if (!slot->connected) {
        return;
    }
    slot->connected = gso_system_read_gamepad(slot->device, &slot->reading);
    queue_buttons(window, number);
    if (!slot->connected) {
        queue_connection(window, number, GSO_EVENT_GAMEPAD_DISCONNECTED);
    }
}

static const gso_gamepad_slot *slot_of_device(const gso_window *window, int device)
{
    for (int number = 0; number < GSO_MAX_GAMEPADS; number++) {
        if (window->gamepads[number].connected && window->gamepads[number].device == device) {
            return &window->gamepads[number];
        }
    }
    return NULL;
}

static void look_for_device(gso_window *window, int device)
{
    int number = 0;
    while (number < GSO_MAX_GAMEPADS && window->gamepads[number].connected) {
        number++;
    }
    gso_gamepad_reading reading = {0};
    if (number < GSO_MAX_GAMEPADS && gso_system_read_gamepad(device, &reading)) {
        window->gamepads[number] = (gso_gamepad_slot){true, device, reading};
        queue_connection(window, number, GSO_EVENT_GAMEPAD_CONNECTED);
        queue_buttons(window, number);
    }
}

/* The calls that take no number follow the gamepad that the system lists first. */
static void show_as_keys(gso_window *window)
{
    const gso_gamepad_slot *first = NULL;
    for (int device = 0; device < GSO_SYSTEM_GAMEPAD_DEVICES && !first; device++) {
        first = slot_of_device(window, device);
    }
    const gso_gamepad_reading reading = first ? first->reading : (gso_gamepad_reading){0};
    for (int button = 0; button < GSO_BUTTON_COUNT; button++) {
        gso_window_set_key(window, GSO_GAMEPAD_A + button, reading.buttons >> button & 1);
    }
    memcpy(window->axes, reading.axes, sizeof window->axes);
}

void gso_window_poll_gamepads(gso_window *window)
{
    for (int number = 0; number < GSO_MAX_GAMEPADS; number++) {
        update_slot(window, number);
    }
    for (int device = 0; device < GSO_SYSTEM_GAMEPAD_DEVICES; device++) {
        if (!slot_of_device(window, device)) {
            look_for_device(window, device);
        }
    }
    show_as_keys(window);
}

float gso_window_gamepad_axis(const gso_window *window, gso_gamepad_axis axis)
{
    return window && (unsigned)axis < GSO_AXIS_COUNT ? window->axes[axis] : 0.0f;
}

static const gso_gamepad_slot *slot_of(const gso_window *window, int gamepad)
{
    static const gso_gamepad_slot none;
    return window && (unsigned)gamepad < GSO_MAX_GAMEPADS ? &window->gamepads[gamepad] : &none;
}

static unsigned bit_of(gso_key button)
{
    return button >= GSO_GAMEPAD_A && button <= GSO_GAMEPAD_LEFT ? 1U << (button - GSO_GAMEPAD_A)
                                                                 : 0;
}

bool gso_gamepad_is_connected(const gso_window *window, int gamepad)
{
    return slot_of(window, gamepad)->connected;
}

const char *gso_gamepad_name(const gso_window *window, int gamepad)
{
    return slot_of(window, gamepad)->reading.name;
}

bool gso_gamepad_down(const gso_window *window, int gamepad, gso_key button)
{
    return slot_of(window, gamepad)->reading.buttons & bit_of(button);
}

bool gso_gamepad_pressed(const gso_window *window, int gamepad, gso_key button)
{
    const gso_gamepad_slot *slot = slot_of(window, gamepad);
    return slot->reading.buttons & ~slot->earlier_buttons & bit_of(button);
}

bool gso_gamepad_released(const gso_window *window, int gamepad, gso_key button)
{
    const gso_gamepad_slot *slot = slot_of(window, gamepad);
    return ~slot->reading.buttons & slot->earlier_buttons & bit_of(button);
}

float gso_gamepad_get_axis(const gso_window *window, int gamepad, gso_gamepad_axis axis)
{
    return (unsigned)axis < GSO_AXIS_COUNT ? slot_of(window, gamepad)->reading.axes[axis] : 0.0f;
}
