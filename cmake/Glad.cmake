# Generates GL loaders with glad 2.

find_program(GESSO_GLAD glad)

set(GESSO_GL_EXTENSIONS
    GL_ARB_buffer_storage
    GL_ARB_clear_texture
    GL_ARB_clip_control
    GL_ARB_ES3_compatibility
    GL_ARB_get_program_binary
    GL_ARB_gpu_shader_int64
    GL_ARB_robustness
    GL_ARB_texture_compression_bptc
    GL_ARB_viewport_array
    GL_EXT_buffer_storage
    GL_EXT_clip_control
    GL_EXT_clip_cull_distance
    GL_EXT_color_buffer_float
    GL_EXT_color_buffer_half_float
    GL_EXT_depth_clamp
    GL_EXT_disjoint_timer_query
    GL_EXT_draw_buffers_indexed
    GL_EXT_float_blend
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
    GL_OES_draw_buffers_indexed
    GL_OES_texture_float_linear
)

# Writes <folder>/include/glad/gl.h and <folder>/src/gl.c. Further arguments go to glad's C generator.
function(gesso_generate_glad folder api)
    if(NOT GESSO_GLAD)
        message(FATAL_ERROR "glad 2 was not found. Install python3-glad, or: pip install glad2")
    endif()
    list(JOIN GESSO_GL_EXTENSIONS "," extensions)
    add_custom_command(
        OUTPUT "${folder}/src/gl.c" "${folder}/include/glad/gl.h"
        COMMAND "${GESSO_GLAD}" --reproducible --quiet --api ${api} --merge
                --extensions ${extensions} --out-path "${folder}" c ${ARGN}
        COMMENT "Generating a GL loader"
        VERBATIM)
endfunction()

# gesso-raw-gl: an ordinary global loader, <glad/gl.h>, for the tests, benchmarks and examples that
# make GL calls of their own, as a host would.
function(gesso_add_raw_gl)
    if(TARGET gesso-raw-gl)
        return()
    endif()
    set(folder "${PROJECT_BINARY_DIR}/raw-gl")
    gesso_generate_glad("${folder}" gl:compatibility=4.6,gles2=3.2)
    add_library(gesso-raw-gl STATIC "${folder}/src/gl.c")
    target_include_directories(gesso-raw-gl SYSTEM PUBLIC "${folder}/include")
    target_compile_options(gesso-raw-gl PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endfunction()
