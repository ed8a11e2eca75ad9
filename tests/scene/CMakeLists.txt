foreach(name animation drawing lights materials nodes output texture_units)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()

foreach(name costs discard far_places fitted_planes mirrored_skins passes prepare queries seams)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()
foreach(name bounce_light fog occlusion reflections)
    gesso_add_test(${name} SOURCES fixtures.c yard.c)
endforeach()
gesso_add_test(shadow_cache SOURCES fixtures.c shadow_play.c)
gesso_add_test(random_edits SOURCES sandbox.c sandbox_edits.c PROFILES gl gles30)
gesso_add_test(box_tree INTERNAL PROFILES gl)
gesso_add_test(dirty_bits CPU INTERNAL)
gesso_add_test(rows CPU INTERNAL)
gesso_add_test(keyframes SOURCES fixtures.c PROFILES gl)
gesso_add_test(moves SOURCES fixtures.c PROFILES gl)
gesso_add_test(short_vectors SOURCES fixtures.c PROFILES gl)

# The stand-in for a host needs EGL.
if(GESSO_EGL_LIBRARY)
    gesso_add_test(depth_output SOURCES fixtures.c LIBRARIES gesso-test-core)
endif()

gesso_add_test(level SOURCES fixtures.c "${PROJECT_SOURCE_DIR}/demos/bench/level.c"
    PROFILES gl gles30)
target_include_directories(test-scene-level PRIVATE "${PROJECT_SOURCE_DIR}/demos/bench")
