gesso_add_raw_gl()
add_library(gesso-test-support STATIC
    checks.c files.c fixture.c gl_spy.c gl_spy_floor.c gl_spy_objects.c gl_spy_shaders.c)
gesso_configure_target(gesso-test-support)
target_include_directories(gesso-test-support PUBLIC "${PROJECT_SOURCE_DIR}/tests" .)
target_link_libraries(gesso-test-support PUBLIC gesso::headless gesso-raw-gl PkgConfig::CMOCKA)

# In every test program, so that it takes the place of the system's functions.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(gesso-test-interpose OBJECT interpose.c)
    gesso_configure_target(gesso-test-interpose)
    target_link_libraries(gesso-test-support INTERFACE
        $<TARGET_OBJECTS:gesso-test-interpose> ${CMAKE_DL_LIBS})
    add_dependencies(gesso-test-support gesso-test-interpose)
endif()
