/* Gesso's own framebuffers. */
#include "base/error.h"
#include "gl/internal.h"

static void attach_renderbuffer(gso_gl *gl, gso_gl_framebuffer *framebuffer, int slot)
{
    gso_gl_attachment *attachment = &framebuffer->attachments[slot];
    gl->api.GenRenderbuffers(1, &attachment->renderbuffer);
    gl->api.BindRenderbuffer(GL_RENDERBUFFER, attachment->renderbuffer);
    gl->api.RenderbufferStorageMultisample(
        GL_RENDERBUFFER, framebuffer->samples > 1 ? framebuffer->samples : 0,
        gso_gl_format_of(attachment->format)->internal, framebuffer->width, framebuffer->height);
    gl->api.FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, gso_gl_attachment_point(framebuffer, slot),
                                    GL_RENDERBUFFER, attachment->renderbuffer);
}

/* Builds the framebuffer that is drawn into, or the one that samples are resolved into. */
static gso_result build(gso_gl *gl, gso_gl_framebuffer *framebuffer, bool for_resolving)
{
    uint32_t *name = for_resolving ? &framebuffer->resolve_name : &framebuffer->name;
    gl->api.GenFramebuffers(1, name);
    gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, *name);
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        const gso_gl_attachment *attachment = &framebuffer->attachments[slot];
        if (attachment->texture && (for_resolving || framebuffer->samples <= 1)) {
            gso_gl_attach_texture(gl, GL_DRAW_FRAMEBUFFER,
                                  gso_gl_attachment_point(framebuffer, slot), attachment->texture,
                                  attachment->level, attachment->layer);
        } else if (gso_gl_resolves_by_program(gl, framebuffer, slot)) {
            GSO_TRY(gso_gl_attach_samples(gl, framebuffer, slot));
        } else if (attachment->format != GSO_FORMAT_DEFAULT && !for_resolving) {
            attach_renderbuffer(gl, framebuffer, slot);
        }
    }
    gso_gl_select_draw_buffers(gl, framebuffer->color_count);
    if (framebuffer->color_count == 0) {
        gso_gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER, *name);
        gl->api.ReadBuffer(GL_NONE);
    }
    const gso_result result = gso_gl_check(gl);
    if (result != GSO_OK) {
        return result;
    }
    const GLenum status = gl->api.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ? GSO_OK : GSO_ERROR_UNSUPPORTED;
}

gso_result gso_gl_framebuffer_create(gso_gl *gl, gso_gl_framebuffer *framebuffer, const char *label)
{
    assert(!framebuffer->from_host && framebuffer->name == 0 && framebuffer->resolve_name == 0);
    const bool has_textures =
        framebuffer->attachments[0].texture || framebuffer->attachments[GSO_GL_DEPTH_SLOT].texture;
    gso_result result = build(gl, framebuffer, false);
    if (result == GSO_OK && framebuffer->samples > 1 && has_textures) {
        result = build(gl, framebuffer, true);
    }
    if (result != GSO_OK) {
        gso_gl_framebuffer_delete(gl, framebuffer);
        return result;
    }
    gso_gl_label(gl, GL_FRAMEBUFFER, framebuffer->name, label);
    return GSO_OK;
}

static void delete_name(gso_gl *gl, uint32_t *name)
{
    if (*name != 0 && !gl->lost) {
        gl->api.DeleteFramebuffers(1, name);
        gso_gl_note_deleted(gl, GL_FRAMEBUFFER, *name);
    }
    *name = 0;
}

void gso_gl_framebuffer_delete(gso_gl *gl, gso_gl_framebuffer *framebuffer)
{
    assert(!framebuffer->from_host);
    delete_name(gl, &framebuffer->name);
    delete_name(gl, &framebuffer->resolve_name);
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        uint32_t *renderbuffer = &framebuffer->attachments[slot].renderbuffer;
        if (*renderbuffer != 0 && !gl->lost) {
            gl->api.DeleteRenderbuffers(1, renderbuffer);
            gso_gl_note_deleted(gl, GL_RENDERBUFFER, *renderbuffer);
        }
        *renderbuffer = 0;
        gso_gl_texture_delete(gl,
                              &(gso_gl_texture){framebuffer->attachments[slot].samples_texture});
        framebuffer->attachments[slot].samples_texture = 0;
    }
}
