# The walk loses its context, and a hidden window cannot make another.
if(NOT GESSO_HEADLESS_USES_GLFW)
    gesso_add_test(walk PROFILES gl gles30
        SOURCES walk.c walk_core.c walk_layers.c walk_paths.c LIBRARIES gesso-test-core)
endif()
gesso_add_test(floor PROFILES gles30)
if(TARGET gesso-game-parts AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    gesso_add_test(soak PROFILES gl
        SOURCES ../canvas/block_font.c ../gltf/samples.c LIBRARIES gesso-game-parts)
endif()
