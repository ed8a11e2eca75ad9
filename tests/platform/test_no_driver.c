/* EGL reads its list of drivers once, so this has a process to itself. */
#include "test.h"

#include <stdlib.h>

static void having_no_driver_is_explained(void **state)
{
    (void)state;
    const test_path empty_folder = test_temporary_path("");
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    setenv("__EGL_VENDOR_LIBRARY_DIRS", empty_folder.text, 1);
    gso_error error;
    assert_null(gso_headless_create(&(gso_headless_desc){0}, &error));
    assert_error(&error, error.code, GSO_ERROR_PLATFORM, "EGL lists no devices");
    int count = -1;
    assert_error(&error, gso_headless_list_devices(NULL, 0, &count, &error), GSO_ERROR_PLATFORM,
                 "NVIDIA_DRIVER_CAPABILITIES");
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(having_no_driver_is_explained)};
    return RUN_CPU_TESTS(tests);
}
