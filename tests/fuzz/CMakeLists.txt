# Programs for libFuzzer, which tools/fuzz.sh runs. What they find becomes a test of its module.
foreach(name cache cameras cube draco environment glsl gltf image ktx2 meshopt path probes svg)
    gesso_add_program(fuzz-${name} SOURCES fuzz_${name}.c LIBRARIES gesso::headless)
    target_include_directories(fuzz-${name} PRIVATE "${PROJECT_SOURCE_DIR}/engine")
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(fuzz-svg PRIVATE ../canvas/block_font.c)
