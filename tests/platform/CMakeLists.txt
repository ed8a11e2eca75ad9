if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

gesso_add_test(headless SOURCES colors.c)
gesso_add_test(many CPU)
gesso_add_test(no_driver CPU)
gesso_add_test(threads SOURCES colors.c LIBRARIES Threads::Threads)

find_program(GESSO_XVFB Xvfb)
find_program(GESSO_XDOTOOL xdotool)
if(TARGET gesso::window AND GESSO_XVFB AND GESSO_XDOTOOL)
    gesso_add_program(test-platform-window
        SOURCES test_window.c colors.c window_fixture.c
        LIBRARIES gesso-test-support gesso::window glfw)
    gesso_register_on_profiles(window
        "${PROJECT_SOURCE_DIR}/tests/support/with_display.sh" $<TARGET_FILE:test-platform-window>)
    gesso_add_program(test-platform-events
        SOURCES test_events.c window_fixture.c LIBRARIES gesso-test-support gesso::window glfw)
    gesso_register_test(platform.events ""
        "${PROJECT_SOURCE_DIR}/tests/support/with_display.sh" $<TARGET_FILE:test-platform-events>)
    gesso_note_optional_part("tests of windows (Xvfb, xdotool)" ON)
else()
    gesso_note_optional_part("tests of windows (Xvfb, xdotool)" OFF)
endif()

# The hidden-window backend is built into this program, where it takes the place of EGL's. The
# program also stands in for two of GLFW's functions, which takes a shared library.
if(NOT TARGET glfw)
    find_package(glfw3 3.3 QUIET)
endif()
if(TARGET glfw)
    get_target_property(glfw_type glfw TYPE)
endif()
pkg_check_modules(HOST_SDL QUIET IMPORTED_TARGET sdl2)
if(TARGET gesso::window AND glfw_type STREQUAL SHARED_LIBRARY AND GESSO_XVFB AND HOST_SDL_FOUND)
    set(platform "${PROJECT_SOURCE_DIR}/platform")
    gesso_add_program(test-platform-foreign_host
        SOURCES test_foreign_host.c colors.c "${platform}/headless/headless.c"
            "${platform}/headless/hidden_window.c" "${platform}/window/current.c"
        LIBRARIES gesso-test-support gesso::window glfw PkgConfig::HOST_SDL)
    target_include_directories(test-platform-foreign_host PRIVATE "${platform}")
    set(command "${PROJECT_SOURCE_DIR}/tests/support/with_display.sh"
        $<TARGET_FILE:test-platform-foreign_host>)
    gesso_register_test(platform.foreign_host.glx __EGL_VENDOR_LIBRARY_FILENAMES=none ${command})
    gesso_register_test(platform.foreign_host.egl SDL_VIDEO_X11_FORCE_EGL=1 ${command})
    gesso_register_test(platform.foreign_host.mixed TEST_MIXED_APIS=1 ${command})
endif()

# This one stands in for GLFW's gamepads and watches its cursors.
if(TARGET gesso::window AND glfw_type STREQUAL SHARED_LIBRARY AND GESSO_XVFB)
    gesso_add_program(test-platform-devices
        SOURCES test_devices.c window_fixture.c LIBRARIES gesso-test-support gesso::window glfw)
    gesso_register_test(platform.devices ""
        "${PROJECT_SOURCE_DIR}/tests/support/with_display.sh" $<TARGET_FILE:test-platform-devices>)
endif()
