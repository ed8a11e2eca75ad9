if(NOT TARGET gesso-cli OR NOT UNIX)
    return()
endif()

add_library(gesso-test-shell STATIC shell.c)
gesso_configure_target(gesso-test-shell)
target_link_libraries(gesso-test-shell PRIVATE gesso-test-support)
target_compile_definitions(gesso-test-shell PRIVATE
    "PROGRAM_FOLDER=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\""
    "WITH_DISPLAY=\"${PROJECT_SOURCE_DIR}/tests/support/with_display.sh\"")

gesso_add_test(programs PROFILES gl gles30 LIBRARIES gesso-test-shell)
gesso_add_test(image LIBRARIES gesso-test-shell)
gesso_add_test(files CPU LIBRARIES gesso-test-shell)
gesso_add_test(pipes CPU LIBRARIES gesso-test-shell)
gesso_add_test(character_screen PROFILES gl LIBRARIES gesso-test-shell)
gesso_add_test(inspect PROFILES gl SOURCES ../gltf/samples.c LIBRARIES gesso-test-shell)
gesso_add_test(render PROFILES gl SOURCES ../gltf/samples.c LIBRARIES gesso-test-shell)
