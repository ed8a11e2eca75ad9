# The checks of the window's input, which run only in a browser.
if(EMSCRIPTEN)
    gesso_add_program(test-web-window SOURCES "${CMAKE_CURRENT_LIST_DIR}/window.c" LIBRARIES gesso::window)
    gesso_make_page(test-web-window)
    target_compile_options(test-web-window PRIVATE -Wno-pedantic)
    set_target_properties(test-web-window PROPERTIES
        EXCLUDE_FROM_ALL ON
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
endif()
