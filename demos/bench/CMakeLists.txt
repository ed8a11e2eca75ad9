if(NOT TARGET gesso::headless OR NOT UNIX)
    return()
endif()

gesso_add_raw_gl()
gesso_add_program(gesso-bench INSTALL
    SOURCES
        cases.c
        cubes_raw.c
        drawings.c
        draws.c
        draws_raw.c
        figure.c
        filters.c
        frames.c
        growth/animation.c
        growth/canvas.c
        growth/case.c
        growth/files.c
        growth/scene.c
        growth/world.c
        harness.c
        icon_designs.c
        labels.c
        layers.c
        level.c
        level_geometry.c
        level_raw.c
        level_shaders.c
        level_view.c
        lighting.c
        main.c
        matmul.c
        measure.c
        particles.c
        paths.c
        paths_cairo.c
        pictures.c
        primitives.c
        queries.c
        raw_gl.c
        real_scenes.c
        report.c
        scenes.c
        sprites.c
        sprites_raw.c
        sprites_sdl.c
        startup.c
        town.c
        transfer.c
    LIBRARIES gesso::headless gesso-demo-common gesso-raw-gl ${GESSO_EGL_LIBRARY})
target_include_directories(gesso-bench SYSTEM PRIVATE ${GESSO_EGL_INCLUDE_DIR})

# The two processes that the startup case times.
gesso_add_program(gesso-bench-startup INSTALL SOURCES first_frame.c LIBRARIES gesso::headless)
gesso_add_program(gesso-bench-startup-raw INSTALL
    SOURCES first_frame_raw.c LIBRARIES gesso-raw-gl ${GESSO_EGL_LIBRARY})
target_include_directories(gesso-bench-startup-raw SYSTEM PRIVATE ${GESSO_EGL_INCLUDE_DIR})
add_dependencies(gesso-bench gesso-bench-startup gesso-bench-startup-raw)

# Only such a library's headers are used: it is loaded when the baseline runs.
function(gesso_bench_add_loaded_baseline source definition header_folder)
    if(header_folder AND GESSO_WITH_OPTIONAL)
        set_source_files_properties(${source} PROPERTIES
            COMPILE_DEFINITIONS ${definition}
            COMPILE_OPTIONS "-isystem${header_folder}")
        target_link_libraries(gesso-bench PRIVATE ${CMAKE_DL_LIBS})
    endif()
endfunction()
find_path(GESSO_SDL2_INCLUDE_DIR SDL_render.h PATH_SUFFIXES SDL2)
gesso_bench_add_loaded_baseline(sprites_sdl.c BENCH_HAS_SDL "${GESSO_SDL2_INCLUDE_DIR}")
find_path(GESSO_CAIRO_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo)
gesso_bench_add_loaded_baseline(paths_cairo.c BENCH_HAS_CAIRO "${GESSO_CAIRO_INCLUDE_DIR}")

gesso_add_program(gesso-bench-chart SOURCES chart.c LIBRARIES gesso::headless)
target_include_directories(gesso-bench-chart SYSTEM PRIVATE ${GESSO_HEADER_LIBRARY_DIRS})

target_include_directories(gesso-bench SYSTEM PRIVATE ${GESSO_HEADER_LIBRARY_DIRS})
if(PKG_CONFIG_FOUND)
    pkg_check_modules(BENCH_PIXMAN QUIET IMPORTED_TARGET pixman-1)
endif()
if(BENCH_PIXMAN_FOUND)
    target_compile_definitions(gesso-bench PRIVATE BENCH_HAS_PIXMAN)
    target_link_libraries(gesso-bench PRIVATE PkgConfig::BENCH_PIXMAN)
endif()
