/* The steps that all work on framebuffers shares: attaching, aiming and copying. */
#include "gl/internal.h"

void gso_gl_attach_texture(gso_gl *gl, GLenum target, GLenum attachment,
                           const gso_gl_texture *texture, int level, int layer)
{
    assert(!texture || (texture->name != 0 && level < texture->level_count));
    gso_gl_unbind_image(gl, texture);
    if (!texture || texture->kind == GSO_TEXTURE_2D) {
        gl->api.FramebufferTexture2D(target, attachment, GL_TEXTURE_2D, texture ? texture->name : 0,
                                     level);
    } else if (texture->kind == GSO_TEXTURE_CUBE) {
        gl->api.FramebufferTexture2D(target, attachment,
                                     GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer, texture->name,
                                     level);
    } else {
        gl->api.FramebufferTextureLayer(target, attachment, texture->name, level, layer);
    }
}

GLenum gso_gl_attachment_point(const gso_gl_framebuffer *framebuffer, int slot)
{
    if (slot != GSO_GL_DEPTH_SLOT) {
        return GL_COLOR_ATTACHMENT0 + (GLenum)slot;
    }
    const bool stencil = gso_format_describe(framebuffer->attachments[slot].format)->has_stencil;
    return stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

void gso_gl_select_draw_buffers(gso_gl *gl, int count)
{
    assert(count >= 0 && count <= GSO_MAX_COLOR_ATTACHMENTS);
    GLenum buffers[GSO_MAX_COLOR_ATTACHMENTS] = {GL_NONE};
    for (int slot = 0; slot < count; slot++) {
        buffers[slot] = GL_COLOR_ATTACHMENT0 + (GLenum)slot;
    }
    gl->api.DrawBuffers(count > 0 ? count : 1, buffers);
}

void gso_gl_attach_to_scratch(gso_gl *gl, GLenum target, const gso_gl_texture *texture, int level,
                              int layer)
{
    const int scratch = target == GL_DRAW_FRAMEBUFFER ? GSO_SCRATCH_DRAW : GSO_SCRATCH_READ;
    gso_gl_bind_framebuffer(gl, target, gl->scratch_framebuffers[scratch]);
    gso_gl_attach_texture(gl, target, GL_COLOR_ATTACHMENT0, texture, level, layer);
}

void gso_gl_detach_from_scratch(gso_gl *gl, GLenum target)
{
    gso_gl_attach_to_scratch(gl, target, NULL, 0, 0);
}

gso_rect gso_gl_stored_rect(const gso_gl_framebuffer *framebuffer, gso_rect rect)
{
    if (framebuffer->bottom_up) {
        rect.y = framebuffer->height - rect.y - rect.height;
    }
    return rect;
}

void gso_gl_aim_at(gso_gl *gl, const gso_gl_framebuffer *framebuffer, gso_rect scissor)
{
    gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffer->name);
    gso_gl_set_scissor(gl, gso_gl_stored_rect(framebuffer, scissor));
    gso_gl_set_switch(gl, GSO_SWITCH_SRGB,
                      !framebuffer->from_host ||
                          framebuffer->attachments[0].format == GSO_FORMAT_RGBA8_SRGB);
}

void gso_gl_blit_in_place(gso_gl *gl, gso_rect box, GLbitfield buffers)
{
    const int right = box.x + box.width;
    const int end = box.y + box.height;
    gso_gl_set_scissor(gl, box);
    gl->api.BlitFramebuffer(box.x, box.y, right, end, box.x, box.y, right, end, buffers,
                            GL_NEAREST);
}
