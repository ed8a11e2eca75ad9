/* Where GL and GLES differ: which features each version and extension brings. */
#include "gl/internal.h"

static unsigned feature_if(bool present, unsigned features)
{
    return present ? features : 0;
}

static unsigned desktop_features(gso_gl *gl)
{
    GladGLContext *api = &gl->api;
    const int version = gl->version;
    unsigned features = GSO_GL_DESKTOP | GSO_GL_SRGB_CONTROL | GSO_GL_CLIP_DISTANCES |
                        GSO_GL_DEPTH_CLAMP | GSO_GL_SAMPLE_MASK | GSO_GL_INDEXED_MASKS |
                        GSO_GL_TIMESTAMPS | GSO_GL_BASE_VERTEX;
    features |= feature_if(version >= 40,
                           GSO_GL_INDIRECT_DRAW | GSO_GL_SAMPLE_SHADING | GSO_GL_INDEXED_BLEND);
    features |= feature_if(version >= 41 || api->ARB_viewport_array, GSO_GL_VIEWPORT_ARRAY);
    features |= feature_if(version >= 42, GSO_GL_TEXTURE_STORAGE | GSO_GL_BLOCK_PIXEL_STORE);
    features |= feature_if(version >= 42 || api->ARB_base_instance, GSO_GL_BASE_INSTANCE);
    features |= feature_if(version >= 43, GSO_GL_COMPUTE | GSO_GL_INVALIDATE | GSO_GL_MULTI_DRAW);
    features |= feature_if(version >= 43 || api->ARB_ES3_compatibility, GSO_GL_FIXED_RESTART);
    features |= feature_if(version >= 43 || api->KHR_debug, GSO_GL_DEBUG);
    features |= feature_if(version >= 44, GSO_GL_QUERY_BUFFER);
    features |= feature_if(version >= 44 || api->ARB_buffer_storage, GSO_GL_BUFFER_STORAGE);
    features |= feature_if(version >= 44 || api->ARB_clear_texture, GSO_GL_CLEAR_TEXTURE);
    features |= feature_if(version >= 45 || api->ARB_clip_control, GSO_GL_CLIP_CONTROL);
    features |= feature_if(version >= 46, GSO_GL_OFFSET_CLAMP);

    /* Gesso uses neither of these two, but a host on GL 3.3 may have left their state set. */
    features |= feature_if(api->ARB_sample_shading, GSO_GL_SAMPLE_SHADING);
    if (version < 40 && api->ARB_draw_buffers_blend) {
        api->BlendFuncSeparatei = api->BlendFuncSeparateiARB;
        api->BlendEquationi = api->BlendEquationiARB;
        api->BlendEquationSeparatei = api->BlendEquationSeparateiARB;
        features |= GSO_GL_INDEXED_BLEND;
    }
    if (version >= 45 || api->KHR_robustness) {
        features |= GSO_GL_RESET_STATUS;
    } else if (api->ARB_robustness) {
        api->GetGraphicsResetStatus = api->GetGraphicsResetStatusARB;
        features |= GSO_GL_RESET_STATUS;
    }
    if (gso_gl_get_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) {
        gl->pixel_transfer =
            (void(GLAD_API_PTR *)(GLenum, GLfloat))gl->desc.get_proc_address("glPixelTransferf");
        features |= GSO_GL_COMPATIBILITY;
    }
    return features;
}

/* What ES 3.2 has in its core, earlier versions may have under suffixed names. */
static unsigned alias_es_32_functions(GladGLContext *api)
{
    unsigned features = feature_if(api->OES_sample_shading, GSO_GL_SAMPLE_SHADING);
    if (api->OES_draw_buffers_indexed && api->IsEnablediOES) {
        api->Enablei = api->EnableiOES;
        api->Disablei = api->DisableiOES;
        api->IsEnabledi = api->IsEnablediOES;
        api->ColorMaski = api->ColorMaskiOES;
        api->BlendFuncSeparatei = api->BlendFuncSeparateiOES;
        api->BlendEquationi = api->BlendEquationiOES;
        api->BlendEquationSeparatei = api->BlendEquationSeparateiOES;
        features |= GSO_GL_INDEXED_MASKS | GSO_GL_INDEXED_BLEND;
    }
    api->DrawElementsInstancedBaseVertex = api->OES_draw_elements_base_vertex
                                               ? api->DrawElementsInstancedBaseVertexOES
                                               : api->DrawElementsInstancedBaseVertexEXT;
    features |= feature_if(api->DrawElementsInstancedBaseVertex != NULL, GSO_GL_BASE_VERTEX);
    if (api->KHR_debug) {
        api->DebugMessageCallback = api->DebugMessageCallbackKHR;
        api->GetPointerv = api->GetPointervKHR;
        api->ObjectLabel = api->ObjectLabelKHR;
        api->PushDebugGroup = api->PushDebugGroupKHR;
        api->PopDebugGroup = api->PopDebugGroupKHR;
        features |= GSO_GL_DEBUG;
    }
    if (api->KHR_robustness || api->EXT_robustness) {
        api->GetGraphicsResetStatus =
            api->KHR_robustness ? api->GetGraphicsResetStatusKHR : api->GetGraphicsResetStatusEXT;
        features |= GSO_GL_RESET_STATUS;
    }
    return features;
}

/* Extensions that ES only has under a suffix. */
static unsigned alias_es_extensions(GladGLContext *api)
{
    unsigned features = 0;
    if (api->EXT_buffer_storage) {
        api->BufferStorage = api->BufferStorageEXT;
        features |= GSO_GL_BUFFER_STORAGE;
    }
    /* A browser may list an extension that Emscripten has no functions for. */
    if (api->EXT_clip_control && api->ClipControlEXT) {
        api->ClipControl = api->ClipControlEXT;
        features |= GSO_GL_CLIP_CONTROL;
    }
    if (api->EXT_disjoint_timer_query && api->QueryCounterEXT) {
        api->QueryCounter = api->QueryCounterEXT;
        api->GetQueryObjectui64v = api->GetQueryObjectui64vEXT;
        features |= GSO_GL_TIMESTAMPS;
    }
    if (api->EXT_base_instance && api->DrawArraysInstancedBaseInstanceEXT &&
        api->DrawElementsInstancedBaseVertexBaseInstanceEXT) {
        api->DrawArraysInstancedBaseInstance = api->DrawArraysInstancedBaseInstanceEXT;
        api->DrawElementsInstancedBaseVertexBaseInstance =
            api->DrawElementsInstancedBaseVertexBaseInstanceEXT;
        features |= GSO_GL_BASE_INSTANCE;
    }
    if (api->EXT_multi_draw_indirect && api->MultiDrawArraysIndirectEXT &&
        api->MultiDrawElementsIndirectEXT) {
        api->MultiDrawArraysIndirect = api->MultiDrawArraysIndirectEXT;
        api->MultiDrawElementsIndirect = api->MultiDrawElementsIndirectEXT;
        features |= GSO_GL_MULTI_DRAW;
    }
    return features;
}

static unsigned es_features(gso_gl *gl)
{
    GladGLContext *api = &gl->api;
    unsigned features = GSO_GL_TEXTURE_STORAGE | GSO_GL_INVALIDATE;
#ifndef __EMSCRIPTEN__ /* in WebGL2 it is always on, and the switch is an error */
    features |= GSO_GL_FIXED_RESTART;
#endif
    features |=
        feature_if(gl->version >= 31, GSO_GL_COMPUTE | GSO_GL_INDIRECT_DRAW | GSO_GL_SAMPLE_MASK);
    features |= feature_if(api->EXT_sRGB_write_control, GSO_GL_SRGB_CONTROL);
    features |= feature_if(api->EXT_clip_cull_distance, GSO_GL_CLIP_DISTANCES);
    features |= feature_if(api->EXT_depth_clamp, GSO_GL_DEPTH_CLAMP);
    features |= alias_es_extensions(api);
    if (gl->version < 32) {
        return features | alias_es_32_functions(api);
    }
    return features | GSO_GL_DEBUG | GSO_GL_RESET_STATUS | GSO_GL_SAMPLE_SHADING |
           GSO_GL_INDEXED_MASKS | GSO_GL_INDEXED_BLEND | GSO_GL_BASE_VERTEX;
}

/* What the floor profiles give up. Aids to debugging stay, as they change no picture. */
static unsigned features_above_the_floor(bool desktop)
{
    const unsigned shared = GSO_GL_COMPUTE | GSO_GL_INDIRECT_DRAW | GSO_GL_BUFFER_STORAGE |
                            GSO_GL_BASE_INSTANCE | GSO_GL_MULTI_DRAW;
    if (desktop) {
        return shared | GSO_GL_TEXTURE_STORAGE | GSO_GL_CLEAR_TEXTURE | GSO_GL_INVALIDATE;
    }
    return shared | GSO_GL_DEPTH_CLAMP | GSO_GL_SRGB_CONTROL | GSO_GL_BASE_VERTEX;
}

void gso_gl_detect_features(gso_gl *gl)
{
    const bool desktop = gso_gl_has(gl, GSO_GL_DESKTOP);
    gl->driver = desktop ? desktop_features(gl) : es_features(gl);
    gl->driver |= feature_if(gl->api.KHR_parallel_shader_compile, GSO_GL_PARALLEL_COMPILE);
    gl->driver |= feature_if(gl->desc.debug && gso_gl_has(gl, GSO_GL_DEBUG), GSO_GL_DEBUG_OUTPUT);
    const char *renderer = (const char *)gl->api.GetString(GL_RENDERER);
    gl->driver |=
        feature_if(renderer && strstr(renderer, "llvmpipe") == renderer, GSO_GL_COMPILES_BLITS);

    const gso_profile asked = gl->desc.profile;
    if (asked == GSO_PROFILE_GL33 || asked == GSO_PROFILE_GLES30) {
        gl->usable = gl->driver & ~features_above_the_floor(desktop);
        gl->glsl_version = desktop ? 330 : 300;
        gl->capabilities.profile = desktop ? GSO_PROFILE_GL33 : GSO_PROFILE_GLES30;
    } else {
        gl->usable = gl->driver;
        gl->glsl_version = gl->version * 10;
        gl->capabilities.profile = desktop ? GSO_PROFILE_GL : GSO_PROFILE_GLES;
    }
}
