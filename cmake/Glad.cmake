# Generates the GL loaders with glad 2, unless this is a source tarball, which has them.

set(GESSO_GL_EXTENSIONS
    GL_ARB_base_instance
    GL_ARB_bindless_texture
    GL_ARB_buffer_storage
    GL_ARB_clear_texture
    GL_ARB_clip_control
    GL_ARB_draw_buffers_blend
    GL_ARB_ES3_compatibility
    GL_ARB_get_program_binary
    GL_ARB_gpu_shader_int64
    GL_ARB_robustness
    GL_ARB_sample_shading
    GL_ARB_texture_compression_bptc
    GL_ARB_viewport_array
    GL_EXT_base_instance
    GL_EXT_buffer_storage
    GL_EXT_clip_control
    GL_EXT_clip_cull_distance
    GL_EXT_color_buffer_float
    GL_EXT_color_buffer_half_float
    GL_EXT_depth_clamp
    GL_EXT_disjoint_timer_query
    GL_EXT_draw_elements_base_vertex
    GL_EXT_float_blend
    GL_EXT_multi_draw_indirect
    GL_EXT_robustness
    GL_EXT_sRGB_write_control
    GL_EXT_texture_compression_bptc
    GL_EXT_texture_compression_rgtc
    GL_EXT_texture_compression_s3tc
    GL_EXT_texture_compression_s3tc_srgb
    GL_EXT_texture_filter_anisotropic
    GL_EXT_texture_norm16
    GL_EXT_texture_sRGB
    GL_KHR_debug
    GL_KHR_parallel_shader_compile
    GL_KHR_robustness
    GL_KHR_shader_subgroup
    GL_KHR_texture_compression_astc_ldr
    GL_NV_bindless_texture
    GL_NV_gpu_shader5
    GL_NV_shader_atomic_int64
    GL_OES_draw_buffers_indexed
    GL_OES_draw_elements_base_vertex
    GL_OES_sample_shading
    GL_OES_texture_float_linear
    GL_OES_texture_view
)

# Sets GESSO_GLAD. glad 1 has the same command name, and is told apart by its lack of --merge.
function(gesso_find_installed_glad)
    find_program(GESSO_GLAD glad)
    set(passed_over "")
    while(GESSO_GLAD AND NOT GESSO_GLAD IN_LIST passed_over)
        execute_process(COMMAND "${GESSO_GLAD}" --help OUTPUT_VARIABLE help ERROR_QUIET)
        if(help MATCHES "--merge")
            return()
        endif()
        message(STATUS "Passing over ${GESSO_GLAD}, which is not a working glad 2")
        list(APPEND passed_over "${GESSO_GLAD}")
        get_filename_component(folder "${GESSO_GLAD}" DIRECTORY)
        list(APPEND CMAKE_IGNORE_PATH "${folder}")
        unset(GESSO_GLAD)
        unset(GESSO_GLAD CACHE)
        find_program(GESSO_GLAD glad)
    endwhile()
    unset(GESSO_GLAD CACHE)
endfunction()

# Sets `result` to the command that runs glad.
function(gesso_find_glad result)
    gesso_find_installed_glad()
    if(GESSO_GLAD AND NOT GESSO_FETCH_DEPENDENCIES)
        set(${result} "${GESSO_GLAD}" PARENT_SCOPE)
        return()
    endif()
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    execute_process(COMMAND "${Python3_EXECUTABLE}" -c "import jinja2" RESULT_VARIABLE lacks_jinja)
    if(lacks_jinja)
        message(FATAL_ERROR "Gesso needs glad 2: install python3-glad, or run `pip install glad2`, "
                            "or build from Gesso's source tarball, which needs no Python")
    endif()
    gesso_fetch(glad https://github.com/Dav1dde/glad.git v2.0.2 source)
    set(${result} "${CMAKE_COMMAND}" -E env "PYTHONPATH=${source}" PYTHONDONTWRITEBYTECODE=1
        "${Python3_EXECUTABLE}" -m glad PARENT_SCOPE)
endfunction()

# Adds the target gesso-loader-<name>, which writes <name>/include/glad/gl.h and <name>/src/gl.c in
# GESSO_LOADERS_DIR. Further arguments go to glad's C generator.
function(gesso_add_loader name api)
    set(folder "${GESSO_LOADERS_DIR}/${name}")
    set(files "${folder}/src/gl.c" "${folder}/include/glad/gl.h")
    if(GESSO_GLAD_COMMAND)
        list(JOIN GESSO_GL_EXTENSIONS "," extensions)
        add_custom_command(
            OUTPUT ${files}
            COMMAND ${GESSO_GLAD_COMMAND} --reproducible --quiet --api ${api} --merge
                    --extensions ${extensions} --out-path "${folder}" c ${ARGN}
            COMMENT "Generating a GL loader"
            VERBATIM)
    endif()
    add_custom_target(gesso-loader-${name} DEPENDS ${files})
    add_dependencies(gesso-loaders gesso-loader-${name})
endfunction()

if(EXISTS "${PROJECT_SOURCE_DIR}/generated")
    set(GESSO_LOADERS_DIR "${PROJECT_SOURCE_DIR}/generated")
else()
    set(GESSO_LOADERS_DIR "${PROJECT_BINARY_DIR}/generated")
    gesso_find_glad(GESSO_GLAD_COMMAND)
endif()
add_custom_target(gesso-loaders)
gesso_add_loader(engine gl:core=4.6,gles2=3.2 --mx)
gesso_add_loader(host gl:compatibility=4.6,gles2=3.2)

# gesso-raw-gl: an ordinary global loader, <glad/gl.h>, for the tests, benchmarks and examples that
# make GL calls of their own, as a host would.
function(gesso_add_raw_gl)
    if(TARGET gesso-raw-gl)
        return()
    endif()
    add_library(gesso-raw-gl STATIC "${GESSO_LOADERS_DIR}/host/src/gl.c")
    add_dependencies(gesso-raw-gl gesso-loader-host)
    target_include_directories(gesso-raw-gl SYSTEM PUBLIC "${GESSO_LOADERS_DIR}/host/include")
    target_compile_options(gesso-raw-gl PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endfunction()
