#include "window_fixture.h"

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
