/* Keyboard, mouse, gamepad and dropped files. */
#include "support.h"
#include "window/state.h"

static gso_window *owner_of(GLFWwindow *glfw)
{
    return glfwGetWindowUserPointer(glfw);
}

static void set_key(gso_window *window, int key, bool down)
{
    if (key >= 0 && key < GSO_KEY_LIMIT && window->down[key] != down) {
        window->down[key] = down;
        (down ? window->arriving.pressed : window->arriving.released)[key] = true;
    }
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    set_key(owner_of(glfw), key, action != GLFW_RELEASE);
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    (void)modifiers;
    set_key(owner_of(glfw), GSO_MOUSE_LEFT + button, action != GLFW_RELEASE);
}

static void on_character(GLFWwindow *glfw, unsigned code_point)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    gso_window_events *events = &owner_of(glfw)->arriving;
    const unsigned trailing =
        (unsigned)((code_point > 0x7F) + (code_point > 0x7FF) + (code_point > 0xFFFF));
    size_t length = strlen(events->text);
    if (length + trailing + 2 > sizeof events->text) {
        return;
    }
    events->text[length++] = (char)(leads[trailing] | code_point >> (6 * trailing));
    for (unsigned index = trailing; index-- > 0;) {
        events->text[length++] = (char)(0x80 | (code_point >> (6 * index) & 0x3F));
    }
}

static void on_pointer(GLFWwindow *glfw, double x, double y)
{
    gso_window *window = owner_of(glfw);
    if (window->knows_pointer) {
        window->arriving.mouse_delta.x += (float)x - window->pointer.x;
        window->arriving.mouse_delta.y += (float)y - window->pointer.y;
    }
    window->pointer = (gso_vec2){(float)x, (float)y};
    window->knows_pointer = true;
}

static void on_scroll(GLFWwindow *glfw, double x, double y)
{
    owner_of(glfw)->arriving.scroll.x += (float)x;
    owner_of(glfw)->arriving.scroll.y += (float)y;
}

static void on_damage(GLFWwindow *glfw)
{
    owner_of(glfw)->arriving.damaged = true;
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths)
{
    gso_window *window = owner_of(glfw);
    size_t size = (size_t)count * sizeof(char *);
    for (int index = 0; index < count; index++) {
        size += strlen(paths[index]) + 1;
    }
    char **copies = count > 0 ? platform_allocate(&window->allocator, size) : NULL;
    if (!copies) {
        return;
    }
    char *next = (char *)(copies + count);
    for (int index = 0; index < count; index++) {
        copies[index] = memcpy(next, paths[index], strlen(paths[index]) + 1);
        next += strlen(next) + 1;
    }
    platform_free(window->allocator, window->arriving.dropped_paths);
    window->arriving.dropped_paths = copies;
    window->arriving.dropped_count = count;
}

void gso_window_listen(gso_window *window)
{
    glfwSetWindowUserPointer(window->glfw, window);
    glfwSetKeyCallback(window->glfw, on_key);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetCharCallback(window->glfw, on_character);
    glfwSetCursorPosCallback(window->glfw, on_pointer);
    glfwSetScrollCallback(window->glfw, on_scroll);
    glfwSetWindowRefreshCallback(window->glfw, on_damage);
    glfwSetDropCallback(window->glfw, on_drop);
}

#ifndef __EMSCRIPTEN__ /* its GLFW has no gamepad mappings */
static void poll_gamepad(gso_window *window)
{
    GLFWgamepadstate state = {0};
    bool found = false;
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST && !found; joystick++) {
        found = glfwGetGamepadState(joystick, &state);
    }
    for (int button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; button++) {
        set_key(window, GSO_GAMEPAD_A + button, state.buttons[button] == GLFW_PRESS);
    }
    for (int axis = 0; axis < GSO_AXIS_COUNT; axis++) {
        const bool is_trigger = found && axis >= GSO_AXIS_LEFT_TRIGGER;
        window->axes[axis] = is_trigger ? state.axes[axis] * 0.5f + 0.5f : state.axes[axis];
    }
}
#endif

void gso_window_take_events(gso_window *window)
{
#ifndef __EMSCRIPTEN__
    poll_gamepad(window);
#endif
    platform_free(window->allocator, window->current.dropped_paths);
    window->current = window->arriving;
    window->arriving = (gso_window_events){0};
}

static bool is_key(const gso_window *window, int *key)
{
    *key = *key >= 'a' && *key <= 'z' ? *key - 'a' + 'A' : *key;
    return window && *key >= 0 && *key < GSO_KEY_LIMIT;
}

bool gso_window_key_down(const gso_window *window, int key)
{
    return is_key(window, &key) && window->down[key];
}

bool gso_window_key_pressed(const gso_window *window, int key)
{
    return is_key(window, &key) && window->current.pressed[key];
}

bool gso_window_key_released(const gso_window *window, int key)
{
    return is_key(window, &key) && window->current.released[key];
}

float gso_window_gamepad_axis(const gso_window *window, gso_gamepad_axis axis)
{
    return window && (unsigned)axis < GSO_AXIS_COUNT ? window->axes[axis] : 0.0f;
}

void gso_window_capture_mouse(gso_window *window, bool captured)
{
    if (window) {
        glfwSetInputMode(window->glfw, GLFW_CURSOR,
                         captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        window->knows_pointer = false;
    }
}
