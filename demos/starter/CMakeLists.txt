# A project to copy: a picture, a program that saves it, and a render test that guards it.
cmake_minimum_required(VERSION 3.21)
project(starter C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(GESSO_URL "" CACHE STRING "Gesso's git repository, to fetch it instead of finding it installed")
set(GESSO_TAG HEAD CACHE STRING "The commit to fetch. Pin it.")
if(GESSO_URL)
    if(NOT WIN32 AND NOT APPLE) # there, a headless context is a hidden window
        option(GESSO_BUILD_WINDOW "Build gesso::window, which needs GLFW" OFF)
    endif()
    option(GESSO_BUILD_CLI "Build the gesso program, as bin/gesso" OFF)
    include(FetchContent)
    FetchContent_Declare(gesso GIT_REPOSITORY "${GESSO_URL}" GIT_TAG "${GESSO_TAG}")
    FetchContent_MakeAvailable(gesso)
    if(TARGET gesso-cli)
        set_target_properties(gesso-cli PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    endif()
else()
    find_package(gesso 0.2 REQUIRED COMPONENTS headless)
endif()

add_library(badge STATIC badge.c)
target_link_libraries(badge PUBLIC gesso::headless)

add_executable(starter main.c)
target_link_libraries(starter PRIVATE badge)

enable_testing()
add_executable(test_badge test_badge.c)
target_link_libraries(test_badge PRIVATE badge)
gesso_add_render_test(NAME badge COMMAND test_badge PROFILES gl gles30)

# The gesso program can check any file that another program has written.
if(TARGET gesso::cli)
    add_test(NAME save_badge COMMAND starter)
    add_test(NAME saved_badge COMMAND gesso::cli
        compare badge.png "${PROJECT_SOURCE_DIR}/goldens/badge.png" --tolerance 2d)
    set_tests_properties(save_badge PROPERTIES FIXTURES_SETUP saved)
    set_tests_properties(saved_badge PROPERTIES FIXTURES_REQUIRED saved DEPENDS badge.gles30)
endif()
