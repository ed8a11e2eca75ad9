# tools/web.sh builds this twice, and runs it.
set(showcase "${PROJECT_SOURCE_DIR}/demos/showcase")
gesso_add_program(test-web-frames
    SOURCES
        frames.c
        ../canvas/paths_workload.c
        ../canvas/workload.c
        ../composite/workload.c
        ../compute/workload.c
        ../core/workload.c
        ../scene/effects_workload.c
        ../scene/effects_yard.c
        ../scene/indirect_workload.c
        ../scene/particles/workload.c
        ../scene/workload.c
        ../scene/workload_inset.c
        ../svg/workload.c
        "${showcase}/picture.c"
        "${showcase}/world.c"
    LIBRARIES gesso::$<IF:$<BOOL:${EMSCRIPTEN}>,window,headless>)
target_include_directories(test-web-frames PRIVATE ../support "${showcase}")
target_compile_definitions(test-web-frames PRIVATE WORKLOAD_WITHOUT_TEXT)
set_target_properties(test-web-frames PROPERTIES
    EXCLUDE_FROM_ALL ON
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
if(EMSCRIPTEN)
    gesso_make_page(test-web-frames)
    target_compile_options(test-web-frames PRIVATE -Wno-pedantic)
    set(spy "${CMAKE_CURRENT_SOURCE_DIR}/provoking_vertex.js")
    set_target_properties(test-web-frames PROPERTIES LINK_DEPENDS "${spy}")
    target_link_options(test-web-frames PRIVATE "SHELL:--pre-js \"${spy}\""
        "SHELL:--embed-file \"${PROJECT_BINARY_DIR}/native@native\"")
endif()
include(window.cmake OPTIONAL)
