# gesso_add_example(<name> [WINDOW]) builds <name>.c as bin/examples/<name>.
function(gesso_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WINDOW" "" "")
    if(NOT TARGET gesso::headless OR (arg_WINDOW AND NOT TARGET gesso::window))
        return()
    endif()
    gesso_add_program(example-${name}
        SOURCES ${name}.c
        LIBRARIES gesso::headless $<$<BOOL:${arg_WINDOW}>:gesso::window>)
    set_target_properties(example-${name} PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/examples")
endfunction()

gesso_add_example(all_pairs)
gesso_add_example(canvas_tour)
gesso_add_example(compositor_tour)
gesso_add_example(first_picture)
gesso_add_example(kernel_assert)
gesso_add_example(lantern)
gesso_add_example(lighting_tour)
gesso_add_example(model_player WINDOW)
gesso_add_example(particles WINDOW)
gesso_add_example(paths_tour)
gesso_add_example(prime_sieve)
gesso_add_example(scene_tour)
gesso_add_example(svg_tour)
gesso_add_example(tiled_matmul)
gesso_add_example(triangle WINDOW)
gesso_add_example(wallpaper WINDOW)

add_subdirectory(animation)
add_subdirectory(character)
add_subdirectory(drawing)
add_subdirectory(effects)
add_subdirectory(hosts)
add_subdirectory(tutorial)
add_subdirectory(window)
