add_library(gesso-test-core STATIC
    drawing.c
    workload.c
    workloads.c
    ../canvas/block_font.c
    ../canvas/paths_workload.c
    ../canvas/workload.c
    ../composite/workload.c
    ../compute/workload.c
    ../scene/data_workload.c
    ../scene/effects_workload.c
    ../scene/effects_yard.c
    ../scene/indirect_workload.c
    ../scene/particles/workload.c
    ../scene/workload.c
    ../scene/workload_inset.c
    ../svg/workload.c
)
gesso_configure_target(gesso-test-core)
target_include_directories(gesso-test-core PUBLIC .)
target_link_libraries(gesso-test-core PUBLIC gesso-test-support)

foreach(name basis binding buffer commands compressed descs draw drivers floor helpers lent lifetime redraw revision source target texture)
    gesso_add_test(${name} LIBRARIES gesso-test-core)
endforeach()
gesso_add_test(tiles SOURCES tiler.c LIBRARIES gesso-test-core PROFILES gles30)

# These need EGL, for the stand-in for a host, or backtrace().
if(GESSO_EGL_LIBRARY)
    target_sources(gesso-test-core PRIVATE host.c host_random.c host_snapshot.c)
    target_link_libraries(gesso-test-core PUBLIC ${GESSO_EGL_LIBRARY})
    foreach(name guest recovery reload target_copy wrap)
        gesso_add_test(${name} LIBRARIES gesso-test-core)
    endforeach()
    gesso_add_test(faults LIBRARIES gesso-test-core PROFILES gl gles30)
    foreach(name guest recovery faults)
        gesso_register_test(core.${name}.gl.compute "GESSO_PROFILE=gl;GESSO_RASTER=compute" test-core-${name})
    endforeach()
endif()
gesso_add_test(bindless PROFILES gl gles)
