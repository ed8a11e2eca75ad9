#include "support.h"
#include "window/system.h"

void gso_system_listen(void)
{
}

int gso_system_layout_key(int key)
{
    const char *name = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : NULL;
    const int character = name ? (unsigned char)name[0] : 0;
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + 'A';
    }
    return character > ' ' && character <= '~' ? character : key;
}

bool gso_system_read_gamepad(int device, gso_gamepad_reading *reading)
{
    GLFWgamepadstate state;
    if (!glfwGetGamepadState(device, &state)) {
        return false;
    }
    const char *name = glfwGetGamepadName(device);
    snprintf(reading->name, sizeof reading->name, "%s", name ? name : "");
    for (int button = 0; button < GSO_BUTTON_COUNT; button++) {
        reading->buttons |= (unsigned)(state.buttons[button] == GLFW_PRESS) << button;
    }
    for (int axis = 0; axis < GSO_AXIS_COUNT; axis++) {
        const bool is_trigger = axis >= GSO_AXIS_LEFT_TRIGGER;
        reading->axes[axis] = is_trigger ? state.axes[axis] * 0.5f + 0.5f : state.axes[axis];
    }
    return true;
}

bool gso_system_is_fullscreen(const gso_window *window)
{
    return glfwGetWindowMonitor(window->glfw) != NULL;
}

/* Empty if it has just been unplugged. */
static gso_rect area_of(GLFWmonitor *monitor)
{
    const GLFWvidmode *mode = glfwGetVideoMode(monitor);
    gso_rect area = {0, 0, mode ? mode->width : 0, mode ? mode->height : 0};
    glfwGetMonitorPos(monitor, &area.x, &area.y);
    return area;
}

static GLFWmonitor *monitor_at(int x, int y)
{
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int index = 0; index < count; index++) {
        const gso_rect area = area_of(monitors[index]);
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height) {
            return monitors[index];
        }
    }
    return glfwGetPrimaryMonitor();
}

static bool enter_fullscreen(gso_window *window)
{
    gso_rect *place = &window->windowed;
    glfwGetWindowPos(window->glfw, &place->x, &place->y);
    glfwGetWindowSize(window->glfw, &place->width, &place->height);
    GLFWmonitor *monitor = monitor_at(place->x + place->width / 2, place->y + place->height / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
    return mode != NULL;
}

static void leave_fullscreen(gso_window *window)
{
    gso_rect place = window->windowed;
    if (place.width == 0) {
        const gso_rect area = area_of(glfwGetWindowMonitor(window->glfw));
        place = (gso_rect){area.x + area.width / 6, area.y + area.height / 6, area.width * 2 / 3,
                           area.height * 2 / 3};
    }
    glfwSetWindowMonitor(window->glfw, NULL, place.x, place.y, place.width, place.height,
                         GLFW_DONT_CARE);
}

bool gso_system_set_fullscreen(gso_window *window, bool fullscreen)
{
    if (fullscreen) {
        return enter_fullscreen(window);
    }
    leave_fullscreen(window);
    return true;
}

const char *gso_system_get_clipboard(void)
{
    return glfwGetClipboardString(NULL);
}

void gso_system_set_clipboard(const char *text)
{
    glfwSetClipboardString(NULL, text);
}

bool gso_system_has_captured_mouse(const gso_window *window)
{
    return glfwGetInputMode(window->glfw, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

void gso_system_apply_cursor_mode(gso_window *window)
{
    const int free_mode =
        window->cursor == GSO_CURSOR_HIDDEN ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL;
    glfwSetInputMode(window->glfw, GLFW_CURSOR,
                     window->captures_mouse ? GLFW_CURSOR_DISABLED : free_mode);
}

/* With no cursor of its own, a window shows the arrow. */
void gso_system_show_cursor(gso_window *window, gso_cursor cursor)
{
    static const int shapes[GSO_CURSOR_COUNT] = {
        [GSO_CURSOR_TEXT] = GLFW_IBEAM_CURSOR,
        [GSO_CURSOR_CROSSHAIR] = GLFW_CROSSHAIR_CURSOR,
        [GSO_CURSOR_HAND] = GLFW_HAND_CURSOR,
        [GSO_CURSOR_RESIZE_HORIZONTAL] = GLFW_HRESIZE_CURSOR,
        [GSO_CURSOR_RESIZE_VERTICAL] = GLFW_VRESIZE_CURSOR,
    };
    if (shapes[cursor] && !window->standard_cursors[cursor]) {
        window->standard_cursors[cursor] = glfwCreateStandardCursor(shapes[cursor]);
    }
    glfwSetCursor(window->glfw, window->standard_cursors[cursor]);
}

bool gso_system_show_cursor_image(gso_window *window, const gso_image *image, int x, int y)
{
    GLFWcursor *created =
        glfwCreateCursor(&(GLFWimage){image->width, image->height, image->pixels}, x, y);
    if (created) {
        glfwSetCursor(window->glfw, created);
        glfwDestroyCursor(window->image_cursor);
        window->image_cursor = created;
    }
    return created != NULL;
}

void gso_system_free_cursors(gso_window *window)
{
    glfwDestroyCursor(window->image_cursor);
    for (int cursor = 0; cursor < GSO_CURSOR_COUNT; cursor++) {
        glfwDestroyCursor(window->standard_cursors[cursor]);
    }
}
