/* A small window for each test, named gesso-test. */
#ifndef GESSO_TESTS_PLATFORM_WINDOW_FIXTURE_H
#define GESSO_TESTS_PLATFORM_WINDOW_FIXTURE_H

#include "test.h"

#include <gesso/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

int open_window(void **state);
int close_window(void **state);

/* Runs xdotool. All the input that it sends has arrived by the next frame, however busy the
 * machine. */
void xdotool(gso_window *window, const char *commands);

#define WINDOW_TEST(function) cmocka_unit_test_setup_teardown(function, open_window, close_window)

/* Takes frames until the condition holds, for half a minute at most. */
#define await(window, condition)                                                                   \
    for (int waits = 0; !(condition); waits++) {                                                   \
        assert_in_range(waits, 0, 3000);                                                           \
        gso_window_wait(window, 0.01);                                                             \
        assert_true(gso_window_next_frame(window));                                                \
    }

#endif
