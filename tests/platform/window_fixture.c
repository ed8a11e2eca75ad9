#include "window_fixture.h"

#include <stdio.h>
#include <stdlib.h>

int open_window(void **state)
{
    gso_error error;
    *state = gso_window_create(&(gso_window_desc){"gesso-test", 64, 48, .no_vsync = true}, &error);
    if (!*state) {
        print_error("%s\n", error.message);
    }
    return *state && gso_window_next_frame(*state) ? 0 : -1;
}

int close_window(void **state)
{
    gso_window_destroy(*state);
    return 0;
}

void xdotool(gso_window *window, const char *commands)
{
    char line[1024];
    snprintf(line, sizeof line, "xdotool %s", commands);
    assert_int_equal(system(line), 0);
    /* The server answers a question only after the events that it had before it. */
    glfwGetWindowPos(gso_window_glfw(window), NULL, NULL);
}
