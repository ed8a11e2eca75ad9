if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()

if(GESSO_SANITIZE MATCHES fuzzer)
    add_subdirectory(fuzz)
    return()
endif()

if(PKG_CONFIG_FOUND)
    pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
endif()
if(NOT CMOCKA_FOUND OR NOT TARGET gesso::headless)
    gesso_note_optional_part("tests (CMocka)" OFF)
    return()
endif()
gesso_note_optional_part("tests (CMocka)" ON)

# There are some 200 programs, which gold links in under half the time.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold GESSO_HAS_GOLD)
if(GESSO_HAS_GOLD AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=gold)
endif()

add_subdirectory(support)

# Runs that are labelled `thorough`, which keeps them out of a plain `./dev test`: the tests that
# repeat others' work many times over, and the slowest tests on every profile but `gl`. The latter
# are also labelled `slow` on every profile, which CI omits on ANGLE and the newest llvmpipe.
set(gesso_repetitive_tests core.faults core.guest core.recovery scene.random_edits
    robustness.walk robustness.soak robustness.soak_effects robustness.combinations
    composite.large platform.many)
set(gesso_slow_tests
    gltf.corpus svg.corpus composite.layers composite.tiling composite.graph composite.filters
    composite.geometry composite.numbers compute.sort compute.fft compute.reduce scene.drawing
    scene.random_edits scene.grading scene.lens scene.bounce_light scene.reflections scene.cutouts
    scene.lamp_shadows scene.prepare scene.steady_play scene.depth_output adventure.play
    particles.particle_looks particles.ribbons core.guest core.recovery gltf.command canvas.copies
    robustness.soak_effects robustness.combinations)

# Tests of scenes also run with the compute rasteriser, in runs that end in `.compute`. Those are all
# `thorough` and `slow`. The ones of slow tests are `lengthy` too, which CI omits, but for these.
set(gesso_computed_folders scene animation particles simplify gltf)
set(gesso_lengthy_exceptions scene.cutouts scene.depth_output scene.drawing scene.steady_play
    robustness.combinations)

# All runs but these are labelled `sanitized`, for `./dev sanitize`. The other two profiles run the
# same C, and the long tests repeat the paths of shorter ones.
set(gesso_unsanitized_runs "\\.(gl33|gles|compute)$|^(gltf\\.corpus|scene\\.random_edits)\\.gles30$")
string(APPEND gesso_unsanitized_runs "|^robustness\\.(combinations|soak_effects)\\.")

# gesso_add_test(<name> [CPU] [INTERNAL] [SOURCES ...] [LIBRARIES ...] [PROFILES ...])
#
# Builds test_<name>.c, labelled with its folder's name. It runs once for each profile, or for those
# named, or just once with CPU. An INTERNAL test includes the engine's private headers, so it needs
# a static build.
function(gesso_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "CPU;INTERNAL" "" "SOURCES;LIBRARIES;PROFILES")
    if(arg_INTERNAL AND BUILD_SHARED_LIBS)
        return()
    endif()
    get_filename_component(label "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    set(target test-${label}-${name})
    gesso_add_program(${target}
        SOURCES test_${name}.c ${arg_SOURCES}
        LIBRARIES gesso-test-support ${arg_LIBRARIES})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
    if(arg_INTERNAL)
        target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/engine")
        target_include_directories(${target} SYSTEM PRIVATE ${GESSO_HEADER_LIBRARY_DIRS})
    endif()
    if(arg_CPU)
        gesso_register_test(${label}.${name} "" ${target})
    elseif(arg_PROFILES)
        foreach(profile IN LISTS arg_PROFILES)
            gesso_register_test(${label}.${name}.${profile} GESSO_PROFILE=${profile} ${target})
        endforeach()
        gesso_register_computed(${name} ${target})
    else()
        gesso_register_on_profiles(${name} ${target})
    endif()
endfunction()

# gesso_register_on_profiles(<name> <command>...) runs a command once for each profile.
function(gesso_register_on_profiles name)
    get_filename_component(label "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    foreach(profile gl gl33 gles gles30)
        gesso_register_test(${label}.${name}.${profile} GESSO_PROFILE=${profile} ${ARGN})
    endforeach()
    gesso_register_computed(${name} ${ARGN})
endfunction()

function(gesso_register_computed name)
    get_filename_component(label "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    if(label IN_LIST gesso_computed_folders AND NOT name MATCHES "^rasterizer")
        gesso_register_test(${label}.${name}.gl.compute "GESSO_PROFILE=gl;GESSO_RASTER=compute" ${ARGN})
    endif()
endfunction()

# gesso_register_test(<test> <environment> <command>...). A command that exits with 77 is skipped.
# Tests draw few pixels with many shaders, so llvmpipe is told not to spend time optimising them.
function(gesso_register_test test environment)
    get_filename_component(label "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    string(REGEX MATCH "^[^.]+\\.[^.]+" program ${test})
    if(program IN_LIST gesso_repetitive_tests OR test MATCHES "\\.compute$"
            OR (program IN_LIST gesso_slow_tests AND NOT test MATCHES "\\.gl$"))
        list(APPEND label thorough)
    endif()
    if(program IN_LIST gesso_slow_tests OR test MATCHES "\\.compute$")
        list(APPEND label slow)
    endif()
    if(test MATCHES "\\.compute$" AND NOT program IN_LIST gesso_lengthy_exceptions
            AND (program IN_LIST gesso_slow_tests OR program IN_LIST gesso_repetitive_tests))
        list(APPEND label lengthy)
    endif()
    if(NOT test MATCHES "${gesso_unsanitized_runs}")
        list(APPEND label sanitized)
    endif()
    add_test(NAME ${test} COMMAND ${ARGN})
    set_tests_properties(${test} PROPERTIES
        LABELS "${label}"
        ENVIRONMENT "GALLIVM_PERF=nopt;${environment}"
        SKIP_RETURN_CODE 77
        TIMEOUT 900)
endfunction()

foreach(folder base image core kit compute composite canvas scene gltf testing
        platform robustness demos svg adventure docs release web)
    add_subdirectory(${folder})
endforeach()
