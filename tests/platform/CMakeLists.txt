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
        SOURCES test_window.c colors.c LIBRARIES gesso-test-support gesso::window glfw)
    gesso_register_on_profiles(window
        "${PROJECT_SOURCE_DIR}/tests/support/with_display.sh" $<TARGET_FILE:test-platform-window>)
    gesso_note_optional_part("tests of windows (Xvfb, xdotool)" ON)
else()
    gesso_note_optional_part("tests of windows (Xvfb, xdotool)" OFF)
endif()
