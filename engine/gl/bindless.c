/* Bindless textures. A handle freezes the parameters of its texture, which a host may still want to
 * set, and keeps its sampler alive. So each is made of a view and a sampler of its own. */
#include "gl/internal.h"

bool gso_gl_detect_bindless(gso_gl *gl)
{
    GladGLContext *api = &gl->api;
    if (gso_gl_has(gl, GSO_GL_DESKTOP)) {
        return api->ARB_bindless_texture && api->NV_gpu_shader5;
    }
    api->GetTextureSamplerHandleARB = api->GetTextureSamplerHandleNV;
    api->MakeTextureHandleResidentARB = api->MakeTextureHandleResidentNV;
    api->MakeTextureHandleNonResidentARB = api->MakeTextureHandleNonResidentNV;
    api->TextureView = api->TextureViewOES;
    return api->NV_bindless_texture && api->NV_gpu_shader5 && api->OES_texture_view;
}

gso_result gso_gl_bindless_create(gso_gl *gl, const gso_gl_texture *texture,
                                  const gso_sampler_desc *sampler, gso_gl_bindless *bindless)
{
    assert(texture->kind == GSO_TEXTURE_2D && bindless->handle == 0);
    gso_result result = gso_gl_sampler_create(gl, sampler, &bindless->sampler);
    if (result == GSO_OK) {
        gl->api.GenTextures(1, &bindless->view);
        gl->api.TextureView(bindless->view, GL_TEXTURE_2D, texture->name,
                            gso_gl_format_of(texture->format)->internal, 0,
                            (GLuint)texture->level_count, 0, 1);
        bindless->handle = gl->api.GetTextureSamplerHandleARB(bindless->view, bindless->sampler);
        gl->api.MakeTextureHandleResidentARB(bindless->handle);
        result = gso_gl_check(gl);
    }
    if (result != GSO_OK) {
        gso_gl_bindless_delete(gl, bindless);
    }
    return result;
}

void gso_gl_bindless_delete(gso_gl *gl, gso_gl_bindless *bindless)
{
    if (bindless->handle != 0 && !gl->lost) {
        gl->api.MakeTextureHandleNonResidentARB(bindless->handle);
    }
    gso_gl_texture_delete(gl, &(gso_gl_texture){.name = bindless->view});
    gso_gl_sampler_delete(gl, &bindless->sampler);
    *bindless = (gso_gl_bindless){0};
}
