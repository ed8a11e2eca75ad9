add_library(gesso-test-combinations STATIC
    combinations/actor.c
    combinations/actor_material.c
    combinations/attempts.c
    combinations/combination.c
    combinations/overlay.c
    combinations/own_draws.c
    combinations/shot.c
    combinations/shot_compare.c
    combinations/stage.c
    combinations/view.c
)
gesso_configure_target(gesso-test-combinations)
target_link_libraries(gesso-test-combinations PUBLIC gesso-test-core)

# The walk loses its context, and a hidden window cannot make another.
if(NOT GESSO_HEADLESS_USES_GLFW)
    gesso_add_test(walk PROFILES gl gles30
        SOURCES walk.c walk_core.c walk_effects.c walk_layers.c walk_paths.c
        LIBRARIES gesso-test-core)
endif()
gesso_add_test(floor PROFILES gles30)
if(TARGET gesso-game-parts AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    gesso_add_test(soak PROFILES gl
        SOURCES soak.c ../canvas/block_font.c ../gltf/samples.c LIBRARIES gesso-game-parts)
    gesso_add_test(soak_effects PROFILES gl SOURCES soak.c LIBRARIES gesso-test-combinations)
    set_property(TEST robustness.soak_effects.gl APPEND PROPERTY LABELS lengthy)
endif()

# It needs EGL for its host. Two seeds keep it working, and ./dev soak tries many.
if(GESSO_EGL_LIBRARY AND NOT GESSO_HEADLESS_USES_GLFW)
    gesso_add_test(combinations PROFILES gles30 LIBRARIES gesso-test-combinations
        SOURCES combinations/check_contexts.c combinations/check_hardships.c
            combinations/check_views.c)
    set_property(TEST robustness.combinations.gles30 APPEND PROPERTY ENVIRONMENT GESSO_SEEDS=4)
    gesso_register_test(robustness.combinations.gl.compute
        "GESSO_PROFILE=gl;GESSO_RASTER=compute;GESSO_SEEDS=13" test-robustness-combinations)
endif()
