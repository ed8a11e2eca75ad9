gesso_add_library(gesso gesso)
target_include_directories(gesso PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(gesso SYSTEM PRIVATE ${GESSO_HEADER_LIBRARY_DIRS})
if(EMSCRIPTEN)
    target_link_options(gesso INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
endif()

set(glad_dir "${GESSO_LOADERS_DIR}/engine")
add_dependencies(gesso gesso-loader-engine)
target_sources(gesso PRIVATE "${glad_dir}/src/gl.c")
target_include_directories(gesso SYSTEM PRIVATE "${glad_dir}/include")
set_source_files_properties("${glad_dir}/src/gl.c" PROPERTIES
    COMPILE_OPTIONS "$<IF:$<BOOL:${MSVC}>,/w,-w>")
# Renamed, so that a host's own glad cannot be linked in their place.
target_compile_definitions(gesso PRIVATE
    gladLoadGLContext=gso_glad_load_gl
    gladLoadGLContextUserPtr=gso_glad_load_gl_with
    gladLoadGLES2Context=gso_glad_load_gles
    gladLoadGLES2ContextUserPtr=gso_glad_load_gles_with)

file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
add_custom_command(
    OUTPUT builtin_shaders.c
    COMMAND "${CMAKE_COMMAND}" "-DSHADER_DIR=${PROJECT_SOURCE_DIR}/shaders"
            -DOUTPUT=builtin_shaders.c -P "${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake"
    DEPENDS ${shader_files} "${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake"
    COMMENT "Embedding the shaders"
    VERBATIM)
target_sources(gesso PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/builtin_shaders.c")

add_subdirectory(base)
add_subdirectory(image)
add_subdirectory(gl)
add_subdirectory(core)
add_subdirectory(kit)
add_subdirectory(compute)
add_subdirectory(composite)
add_subdirectory(canvas)
add_subdirectory(svg)
add_subdirectory(scene)
add_subdirectory(gltf)
add_subdirectory(testing)
