gesso_add_test(walk SOURCES walk.c walk_core.c walk_layers.c LIBRARIES gesso-test-core)
gesso_add_test(floor PROFILES gles30)
if(TARGET gesso-game-parts AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    gesso_add_test(soak PROFILES gl
        SOURCES ../canvas/block_font.c ../gltf/samples.c LIBRARIES gesso-game-parts)
endif()
