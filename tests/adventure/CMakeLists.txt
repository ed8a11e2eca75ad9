gesso_add_test(rules CPU LIBRARIES gesso-adventure-parts)
gesso_add_test(recording CPU LIBRARIES gesso-adventure-parts)
gesso_add_test(play LIBRARIES gesso-adventure-parts)

# It loads the game once more, so a plain run leaves it out.
if(TARGET gesso-test-shell AND TARGET gesso-adventure)
    gesso_add_test(program PROFILES gl LIBRARIES gesso-test-shell)
    add_dependencies(test-adventure-program gesso-adventure)
    set_property(TEST adventure.program.gl APPEND PROPERTY LABELS thorough)
endif()

if(TARGET test-platform-devices AND TARGET test-platform-events)
    if(NOT TARGET glfw)
        find_package(glfw3 3.3 QUIET)
    endif()
    gesso_add_program(test-adventure-controls
        SOURCES test_controls.c ../platform/window_fixture.c
            "${PROJECT_SOURCE_DIR}/demos/adventure/controls.c"
        LIBRARIES gesso-test-support gesso-adventure-parts gesso::window glfw)
    gesso_register_test(adventure.controls ""
        "${PROJECT_SOURCE_DIR}/tests/support/with_display.sh" $<TARGET_FILE:test-adventure-controls>)
endif()
