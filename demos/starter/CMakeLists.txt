# A project to copy: a picture, a program that saves it, and a render test that guards it.
cmake_minimum_required(VERSION 3.21)
project(starter C)

set(GESSO_URL "" CACHE STRING "Gesso's git repository, to fetch it instead of finding it installed")
set(GESSO_TAG HEAD CACHE STRING "The commit to fetch. Pin it.")
if(GESSO_URL)
    include(FetchContent)
    FetchContent_Declare(gesso GIT_REPOSITORY "${GESSO_URL}" GIT_TAG "${GESSO_TAG}")
    FetchContent_MakeAvailable(gesso)
else()
    find_package(gesso 0.1 REQUIRED COMPONENTS headless)
endif()

add_library(badge STATIC badge.c)
target_link_libraries(badge PUBLIC gesso::headless)

add_executable(starter main.c)
target_link_libraries(starter PRIVATE badge)

enable_testing()
add_executable(test_badge test_badge.c)
target_link_libraries(test_badge PRIVATE badge)
gesso_add_render_test(NAME badge COMMAND test_badge PROFILES gl gles30)
