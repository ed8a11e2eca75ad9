set(staging samples.c staging.c ../scene/fixtures.c)
gesso_add_test(parse CPU SOURCES samples.c)
gesso_add_test(geometry SOURCES ${staging})
gesso_add_test(models SOURCES ${staging})
gesso_add_test(exported SOURCES ${staging})
gesso_add_test(memory SOURCES samples.c)
gesso_add_test(corpus INTERNAL)

if(GESSO_HAS_MESHOPT)
    target_compile_definitions(test-gltf-geometry PRIVATE TEST_HAS_MESHOPT)
    target_include_directories(test-gltf-geometry SYSTEM PRIVATE ${GESSO_MESHOPT_INCLUDE_DIR})
    target_link_libraries(test-gltf-geometry PRIVATE ${GESSO_MESHOPT_LIBRARY})
endif()

if(UNIX AND TARGET gesso-cli)
    gesso_add_test(command SOURCES samples.c)
    target_compile_definitions(test-gltf-command PRIVATE
        TEST_GESSO_COMMAND="$<TARGET_FILE:gesso-cli>")
    add_dependencies(test-gltf-command gesso-cli)
endif()
if(UNIX AND TARGET gesso-view)
    gesso_register_on_profiles(viewer
        "${CMAKE_CURRENT_SOURCE_DIR}/drive_viewer.sh" $<TARGET_FILE:gesso-view>)
endif()
