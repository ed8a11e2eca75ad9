#include "base/numbers.h"
#include "gl/internal.h"

GLenum gso_gl_comparison(gso_comparison comparison)
{
    static const GLenum functions[] = {
        [GSO_COMPARE_OFF] = GL_ALWAYS,         [GSO_COMPARE_NEVER] = GL_NEVER,
        [GSO_COMPARE_LESS] = GL_LESS,          [GSO_COMPARE_EQUAL] = GL_EQUAL,
        [GSO_COMPARE_LESS_EQUAL] = GL_LEQUAL,  [GSO_COMPARE_GREATER] = GL_GREATER,
        [GSO_COMPARE_NOT_EQUAL] = GL_NOTEQUAL, [GSO_COMPARE_GREATER_EQUAL] = GL_GEQUAL,
        [GSO_COMPARE_ALWAYS] = GL_ALWAYS,
    };
    return functions[comparison];
}

static GLint minification(const gso_sampler_desc *desc)
{
    static const GLint with_mipmaps[2][2] = {
        [GSO_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST},
        [GSO_FILTER_NEAREST] = {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST},
    };
    if (desc->no_mipmaps) {
        return desc->min_filter == GSO_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST;
    }
    return with_mipmaps[desc->min_filter][desc->mipmap_filter];
}

gso_result gso_gl_sampler_create(gso_gl *gl, const gso_sampler_desc *desc, uint32_t *name)
{
    static const GLint wraps[] = {
        [GSO_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [GSO_WRAP_REPEAT] = GL_REPEAT,
        [GSO_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    const GladGLContext *api = &gl->api;
    api->GenSamplers(1, name);
    api->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER, minification(desc));
    api->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER,
                           desc->mag_filter == GSO_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST);
    api->SamplerParameteri(*name, GL_TEXTURE_WRAP_S, wraps[desc->wrap_u]);
    api->SamplerParameteri(*name, GL_TEXTURE_WRAP_T, wraps[desc->wrap_v]);
    api->SamplerParameteri(*name, GL_TEXTURE_WRAP_R, wraps[desc->wrap_w]);
    if (desc->compare != GSO_COMPARE_OFF) {
        api->SamplerParameteri(*name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        api->SamplerParameteri(*name, GL_TEXTURE_COMPARE_FUNC,
                               (GLint)gso_gl_comparison(desc->compare));
    }
    const int anisotropy = gso_min_int(desc->max_anisotropy, gl->capabilities.max_anisotropy);
    if (anisotropy > 1) {
        api->SamplerParameterf(*name, GL_TEXTURE_MAX_ANISOTROPY_EXT, (GLfloat)anisotropy);
    }
    gso_gl_label(gl, GL_SAMPLER, *name, desc->label);
    const gso_result result = gso_gl_check(gl);
    if (result != GSO_OK) {
        gso_gl_sampler_delete(gl, name);
    }
    return result;
}

void gso_gl_sampler_delete(gso_gl *gl, uint32_t *name)
{
    if (*name != 0 && !gl->lost) {
        gl->api.DeleteSamplers(1, name);
        gso_gl_note_deleted(gl, GL_SAMPLER, *name);
    }
    *name = 0;
}
