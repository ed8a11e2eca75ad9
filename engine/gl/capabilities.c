/* Fills in the public capabilities from the driver's strings, extensions and limits. */
#include "base/numbers.h"
#include "gl/internal.h"

#include <stdio.h>
#include <string.h>

static const char *keep_string(gso_gl *gl, int index, GLenum name)
{
    const char *value = (const char *)gl->api.GetString(name);
    snprintf(gl->strings[index], GSO_GL_STRING_SIZE, "%s", value ? value : "");
    return gl->strings[index];
}

static bool names_a_software_renderer(const char *renderer)
{
    static const char *const names[] = {
        "llvmpipe",          "softpipe",     "SwiftShader", "Software Rasterizer",
        "Software Renderer", "Basic Render", "GDI Generic",
    };
    for (int index = 0; index < GSO_COUNT(names); index++) {
        if (strstr(renderer, names[index])) {
            return true;
        }
    }
    return false;
}

static void detect_identity(gso_gl *gl, gso_capabilities *capabilities)
{
    capabilities->vendor = keep_string(gl, 0, GL_VENDOR);
    capabilities->renderer = keep_string(gl, 1, GL_RENDERER);
    capabilities->version = keep_string(gl, 2, GL_VERSION);
    snprintf(gl->strings[3], GSO_GL_STRING_SIZE, "%d %s", gl->glsl_version,
             gso_gl_has(gl, GSO_GL_DESKTOP) ? "core" : "es");
    capabilities->glsl_version = gl->strings[3];
    capabilities->software = names_a_software_renderer(capabilities->renderer);
}

static bool has_subgroups(gso_gl *gl)
{
    const GLint needed =
        GL_SUBGROUP_FEATURE_BASIC_BIT_KHR | GL_SUBGROUP_FEATURE_VOTE_BIT_KHR |
        GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR | GL_SUBGROUP_FEATURE_ARITHMETIC_BIT_KHR |
        GL_SUBGROUP_FEATURE_SHUFFLE_BIT_KHR | GL_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT_KHR;
    return gl->api.KHR_shader_subgroup &&
           (gso_gl_get_integer(gl, GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_COMPUTE_SHADER_BIT) &&
           (gso_gl_get_integer(gl, GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
}

static bool has_timers(gso_gl *gl)
{
    GLint bits = 0;
    if (gso_gl_has(gl, GSO_GL_TIMESTAMPS)) {
        gl->api.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    }
    return bits > 0;
}

static bool has_program_binaries(gso_gl *gl)
{
#ifdef __EMSCRIPTEN__
    (void)gl;
    return false;
#else
    const bool has_calls =
        !gso_gl_has(gl, GSO_GL_DESKTOP) || gl->version >= 41 || gl->api.ARB_get_program_binary;
    return has_calls && gso_gl_get_integer(gl, GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
#endif
}

static void detect_switches(gso_gl *gl, gso_capabilities *capabilities)
{
    const GladGLContext *api = &gl->api;
    const bool desktop = gso_gl_has(gl, GSO_GL_DESKTOP);
    capabilities->compute = gso_gl_may_use(gl, GSO_GL_COMPUTE);
    capabilities->subgroups = capabilities->compute && has_subgroups(gl);
    capabilities->float64 = desktop && gl->glsl_version >= 400;
    capabilities->int64 = capabilities->float64 && api->ARB_gpu_shader_int64;
    capabilities->atomics64 =
        capabilities->compute && capabilities->int64 && api->NV_shader_atomic_int64;
    capabilities->bindless_textures = capabilities->compute && gso_gl_detect_bindless(gl);
    capabilities->indirect = gso_gl_may_use(gl, GSO_GL_COMPUTE | GSO_GL_INDIRECT_DRAW);
    capabilities->base_vertex = gso_gl_may_use(gl, GSO_GL_BASE_VERTEX);
    capabilities->base_instance = gso_gl_may_use(gl, GSO_GL_BASE_INSTANCE);
    /* ANGLE on Vulkan adds the base instance of an indirect draw to gl_InstanceID. */
    capabilities->multi_draw =
        capabilities->indirect && !strstr(capabilities->renderer, "ANGLE") &&
        gso_gl_may_use(gl, GSO_GL_MULTI_DRAW | GSO_GL_BASE_VERTEX | GSO_GL_BASE_INSTANCE);
    /* On zink a fence now and then signals before its work is done. Mapping anew does wait. */
    capabilities->persistent_mapping =
        gso_gl_may_use(gl, GSO_GL_BUFFER_STORAGE) && !strstr(capabilities->renderer, "zink");
    capabilities->shared_index_buffers = gl->glsl_version != 300;
    capabilities->float_targets = desktop || gl->glsl_version >= 320 || api->EXT_color_buffer_float;
    capabilities->half_float_targets =
        capabilities->float_targets || api->EXT_color_buffer_half_float;
    capabilities->float_blending = desktop || (capabilities->float_targets && api->EXT_float_blend);
    capabilities->float_filtering = desktop || api->OES_texture_float_linear;
    capabilities->depth_clamp = gso_gl_may_use(gl, GSO_GL_DEPTH_CLAMP);
    capabilities->timers = has_timers(gl);
    capabilities->program_binaries = has_program_binaries(gl);
    capabilities->reset_notification =
        gso_gl_has(gl, GSO_GL_RESET_STATUS) &&
        gso_gl_get_integer(gl, GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET;
}

static int capped(gso_gl *gl, GLenum name, int cap)
{
    return gso_min_int(gso_gl_get_integer(gl, name), cap);
}

static size_t size_limit(gso_gl *gl, GLenum name)
{
    GLint64 value = 0;
    gl->api.GetInteger64v(name, &value);
    return (uint64_t)value > (uint64_t)PTRDIFF_MAX ? (size_t)PTRDIFF_MAX : (size_t)value;
}

static void detect_graphics_limits(gso_gl *gl, gso_capabilities *capabilities)
{
    const int size = gl->desc.max_texture_size > 0 ? gl->desc.max_texture_size : INT32_MAX;
    capabilities->max_texture_size =
        capped(gl, GL_MAX_TEXTURE_SIZE, capped(gl, GL_MAX_RENDERBUFFER_SIZE, size));
    capabilities->max_cube_size = capped(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE, size);
    capabilities->max_volume_size = capped(gl, GL_MAX_3D_TEXTURE_SIZE, size);
    capabilities->max_array_layers = gso_gl_get_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    capabilities->max_samples = gso_max_int(gso_gl_get_integer(gl, GL_MAX_SAMPLES), 1);
    capabilities->max_color_attachments =
        capped(gl, GL_MAX_DRAW_BUFFERS, GSO_MAX_COLOR_ATTACHMENTS);
    capabilities->max_textures_per_stage =
        capped(gl, GL_MAX_TEXTURE_IMAGE_UNITS, GSO_GL_MAX_TEXTURE_UNITS / 2);
    capabilities->max_vertex_attributes =
        capped(gl, GL_MAX_VERTEX_ATTRIBS, GSO_MAX_VERTEX_ATTRIBUTES);
    capabilities->max_fragment_uniform_vectors =
        gso_gl_get_integer(gl, GL_MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4;
    capabilities->max_anisotropy = gl->api.EXT_texture_filter_anisotropic
                                       ? gso_gl_get_integer(gl, GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)
                                       : 1;
    capabilities->max_uniform_blocks_per_stage =
        capped(gl, GL_MAX_FRAGMENT_UNIFORM_BLOCKS, GSO_GL_MAX_BINDINGS / 2);
    capabilities->max_uniform_block_size = size_limit(gl, GL_MAX_UNIFORM_BLOCK_SIZE);
    capabilities->uniform_offset_alignment = size_limit(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
}

static void detect_compute_limits(gso_gl *gl, gso_capabilities *capabilities)
{
    const int most = GSO_GL_MAX_BINDINGS;
    capabilities->max_compute_storage_blocks =
        capped(gl, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, most);
    capabilities->max_vertex_storage_blocks = capped(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, most);
    capabilities->max_fragment_storage_blocks =
        capped(gl, GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS, most);
    capabilities->max_compute_images = capped(gl, GL_MAX_COMPUTE_IMAGE_UNIFORMS, most);
    capabilities->max_textures_per_stage =
        capped(gl, GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS, capabilities->max_textures_per_stage);
    capabilities->max_group_invocations =
        gso_gl_get_integer(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    for (GLuint axis = 0; axis < 3; axis++) {
        gl->api.GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis,
                              &capabilities->max_group_size[axis]);
        gl->api.GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis,
                              &capabilities->max_group_count[axis]);
    }
    if (capabilities->subgroups) {
        capabilities->subgroup_size = gso_gl_get_integer(gl, GL_SUBGROUP_SIZE_KHR);
    }
    capabilities->max_shared_memory = size_limit(gl, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    capabilities->max_storage_block_size = size_limit(gl, GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    capabilities->storage_offset_alignment =
        size_limit(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
}

/* Numbers are 4 bytes each, and are held in a storage block or else one to a texel. */
static size_t element_limit(const gso_capabilities *capabilities)
{
    if (capabilities->compute) {
        return gso_min_size(capabilities->max_storage_block_size / 4, (size_t)1 << 30);
    }
    const size_t side = (size_t)gso_min_int(capabilities->max_texture_size, 8192);
    return side * side;
}

/* The cards with NVIDIA's GH100 chip, on NVIDIA's own driver. Only a few of its multiprocessors run
 * vertex and fragment shaders. "H20" also finds the H200. */
static bool is_faster_with_compute(const char *renderer)
{
    static const char *const names[] = {"NVIDIA H100", "NVIDIA H20", "NVIDIA H800", "NVIDIA GH200"};
    for (int index = 0; index < GSO_COUNT(names); index++) {
        if (strstr(renderer, names[index]) == renderer) {
            return true;
        }
    }
    return false;
}

/* Compute takes memory of its own, which a budget may have no room for. */
static void choose_rasterizer(const gso_gl_desc *desc, gso_capabilities *capabilities)
{
    const gso_rasterizer asked = desc->rasterizer;
    const bool gains = capabilities->compute && !desc->has_budget &&
                       is_faster_with_compute(capabilities->renderer);
    const gso_rasterizer fastest = gains ? GSO_RASTERIZER_COMPUTE : GSO_RASTERIZER_HARDWARE;
    capabilities->rasterizer_forced = asked != GSO_RASTERIZER_DEFAULT;
    capabilities->rasterizer = (uint8_t)(capabilities->rasterizer_forced ? asked : fastest);
}

void gso_gl_detect_capabilities(gso_gl *gl)
{
    gso_capabilities *capabilities = &gl->capabilities;
    *capabilities = (gso_capabilities){.profile = capabilities->profile};
    detect_identity(gl, capabilities);
    detect_switches(gl, capabilities);
    detect_graphics_limits(gl, capabilities);
    if (capabilities->compute) {
        detect_compute_limits(gl, capabilities);
    }
    capabilities->max_element_count = element_limit(capabilities);
    choose_rasterizer(&gl->desc, capabilities);

    gl->texture_unit_count =
        capped(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, GSO_GL_MAX_TEXTURE_UNITS);
    gl->draw_buffer_count = capped(gl, GL_MAX_DRAW_BUFFERS, GSO_GL_MAX_DRAW_BUFFERS);
    gl->viewport_count = gso_gl_has(gl, GSO_GL_VIEWPORT_ARRAY)
                             ? capped(gl, GL_MAX_VIEWPORTS, GSO_GL_MAX_VIEWPORTS)
                             : 1;
}
