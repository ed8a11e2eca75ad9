/* Keyboard, mouse and dropped files. */
#include "support.h"
#include "window/system.h"

#include <assert.h>

static gso_window *owner_of(GLFWwindow *glfw)
{
    return glfwGetWindowUserPointer(glfw);
}

void gso_window_set_key(gso_window *window, int key, bool down)
{
    if (key >= 0 && key < GSO_KEY_LIMIT && window->down[key] != down) {
        window->down[key] = down;
        (down ? window->arriving.pressed : window->arriving.released)[key] = true;
    }
}

static void change_key(gso_window *window, int key, int layout_key, int action, int modifiers)
{
    static_assert(GSO_MODIFIER_SHIFT == GLFW_MOD_SHIFT && GSO_MODIFIER_ALT == GLFW_MOD_ALT &&
                      GSO_MODIFIER_CONTROL == GLFW_MOD_CONTROL &&
                      GSO_MODIFIER_SUPER == GLFW_MOD_SUPER,
                  "the modifiers are GLFW's");
    const gso_window_event event = {
        .type = action == GLFW_RELEASE ? GSO_EVENT_KEY_UP : GSO_EVENT_KEY_DOWN,
        .key = key,
        .layout_key = layout_key,
        .repeat = action == GLFW_REPEAT,
        .modifiers = (unsigned)modifiers & (2 * GSO_MODIFIER_SUPER - 1),
    };
    gso_window_set_key(window, key, action != GLFW_RELEASE);
    gso_window_queue_event(window, event);
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    if (key != GLFW_KEY_UNKNOWN) {
        change_key(owner_of(glfw), key, gso_system_layout_key(key), action, modifiers);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    change_key(owner_of(glfw), GSO_MOUSE_LEFT + button, GSO_MOUSE_LEFT + button, action, modifiers);
}

static void encode_utf8(unsigned code_point, char *text)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const unsigned trailing =
        (unsigned)((code_point > 0x7F) + (code_point > 0x7FF) + (code_point > 0xFFFF));
    *text++ = (char)(leads[trailing] | code_point >> (6 * trailing));
    for (unsigned index = trailing; index-- > 0;) {
        *text++ = (char)(0x80 | (code_point >> (6 * index) & 0x3F));
    }
}

static void on_character(GLFWwindow *glfw, unsigned code_point)
{
    gso_window *window = owner_of(glfw);
    gso_window_event event = {GSO_EVENT_TEXT, .code_point = code_point};
    encode_utf8(code_point, event.text);
    gso_window_queue_event(window, event);

    char *typed = window->arriving.text;
    if (strlen(typed) + strlen(event.text) < sizeof window->arriving.text) {
        memcpy(typed + strlen(typed), event.text, strlen(event.text) + 1);
    }
}

static void on_pointer(GLFWwindow *glfw, double x, double y)
{
    gso_window *window = owner_of(glfw);
    gso_window_event event = {GSO_EVENT_MOUSE_MOVE};
    if (window->knows_pointer) {
        event.delta = (gso_vec2){(float)x - window->pointer.x, (float)y - window->pointer.y};
    }
    window->arriving.mouse_delta.x += event.delta.x;
    window->arriving.mouse_delta.y += event.delta.y;
    window->pointer = (gso_vec2){(float)x, (float)y};
    window->knows_pointer = true;
    gso_window_queue_event(window, event);
}

static void on_scroll(GLFWwindow *glfw, double x, double y)
{
    owner_of(glfw)->arriving.scroll.x += (float)x;
    owner_of(glfw)->arriving.scroll.y += (float)y;
    gso_window_queue_event(owner_of(glfw),
                           (gso_window_event){GSO_EVENT_SCROLL, .delta = {(float)x, (float)y}});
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
    gso_system_listen();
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
